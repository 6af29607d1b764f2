//! Variable-base multiplication by signed odd digits: Hamburg's recoding, as libsecp256k1's `ecmult_const` applies it
//! to fixed windows.

use secant_field::{Field, LIMB_BITS, built_in};

use super::digits::Digits;
use super::multiples::Multiples;
use super::steps::Steps;
use crate::group::{Element, Jacobian, MaskOf};
use crate::point::{Addend, Affine, Projective};

/// Five bits are fastest from 160 bits up, but a microcontroller's stack would rather hold half the table. Where
/// products are cheapest, the size-first build gives an eighth more cycles for 184 bytes of stack on P-256.
const WIDTH: usize = match (cfg!(feature = "small"), LIMB_BITS) {
    (true, _) if built_in::HAS_UMAAL => 2,
    (true, _) => 3,
    (false, 32) => 4,
    (false, _) => 5,
};
const ENTRIES: usize = 1 << (WIDTH - 1);

/// Rounds up to a multiple of `WIDTH`. Dividing by 3 takes instructions that `cargo xtask ct` allows nowhere on small
/// cores, so this multiplies by a reciprocal, which is exact up to 2^13.
const fn whole_digits(bits: usize) -> usize {
    (((bits + WIDTH - 1) as u32 * const { (1u32 << 16).div_ceil(WIDTH as u32) }) >> 16) as usize * WIDTH
}

/// A second scalar, for a point whose multiples are those of P with x times a factor.
pub trait Image<G: Jacobian, K> {
    /// The scalar, which is as long as the first, and the factor.
    fn scalar(&self) -> Option<(&K, &Element<G>)>;
}

impl<G: Jacobian, K> Image<G, K> for () {
    #[inline(always)]
    fn scalar(&self) -> Option<(&K, &Element<G>)> {
        None
    }
}

/// k·P, from the odd multiples of P. A step is `WIDTH` doublings and an addition.
///
/// An addition is exceptional if the sum so far is 0, the digit or its opposite, modulo n.
/// - The sum is 2^`WIDTH` times an odd number, and the digit is odd, so as integers none of those holds.
/// - Before the last digit both are far below n, so none holds modulo n either.
/// - The last addition meets the opposite for k = 0, and can meet the digit itself for a k near 0 or n. It is complete.
pub struct Windowed<G: Jacobian, K, I = ()> {
    scalar: K,
    image: I,
    table: Multiples<G, ENTRIES>,
    sum: Projective<Element<G>>,
    /// How many terms have been taken, from the top.
    done: usize,
}

impl<G: Jacobian, K: Digits<Mask = MaskOf<G>>> Windowed<G, K> {
    /// The first step builds the table.
    #[inline(always)]
    pub fn new(curve: G, scalar: K, p: &Affine<Element<G>>) -> Self {
        Self::with_image(curve, scalar, (), p)
    }
}

impl<G: Jacobian, K: Digits<Mask = MaskOf<G>>, I: Image<G, K>> Windowed<G, K, I> {
    /// The same, plus a multiple of an `image` of P.
    #[inline(always)]
    pub fn with_image(curve: G, scalar: K, image: I, p: &Affine<Element<G>>) -> Self {
        // In the order of the fields, which lets LLVM build each where it will lie.
        Self { scalar, image, table: Multiples::unfilled(curve, p), sum: curve.infinity(), done: 0 }
    }

    /// The multiple that the digit at `place` stands for.
    #[inline(never)]
    fn addend<const OF_IMAGE: bool>(&self, place: usize, length: usize) -> Addend<Element<G>> {
        let curve = &self.table.curve;
        curve.field().enter(
            #[inline(always)]
            || {
                let image = self.image.scalar().filter(|_| OF_IMAGE);
                let (index, positive) = image.map_or(&self.scalar, |image| image.0).digit(place, 1, WIDTH, length);
                let mut addend = curve.field().look_up(&self.table.entries, index);
                if let Some((_, factor)) = image {
                    addend[0] = curve.field().mul(&addend[0], factor);
                }
                curve.negate_unless(positive, &mut addend);
                addend
            },
        )
    }
}

impl<G: Jacobian, K: Digits<Mask = MaskOf<G>>, I: Image<G, K>> Steps<G> for Windowed<G, K, I> {
    #[inline(never)]
    fn step(&mut self) -> bool {
        let (is_first, length) = (self.done == 0, whole_digits(self.scalar.bits()));
        let Some(place) = length.checked_sub(self.done + WIDTH) else { return false };
        self.done += WIDTH;
        if is_first {
            self.table.fill(&mut self.sum);
        }

        let addend = self.addend::<false>(place, length);
        let image = self.image.scalar().map(|_| self.addend::<true>(place, length));
        let curve = &self.table.curve;
        if is_first {
            curve.set(&mut self.sum, &addend);
            image.iter().for_each(|addend| curve.add_distinct(&mut self.sum, addend));
            return true;
        }
        curve.double(&mut self.sum, WIDTH);
        if place > 0 {
            curve.add_distinct(&mut self.sum, &addend);
            image.iter().for_each(|addend| curve.add_distinct(&mut self.sum, addend));
        } else {
            curve.add(&mut self.sum, &addend);
            image.iter().for_each(|addend| curve.add(&mut self.sum, addend));
            self.table.leave(&mut self.sum);
        }
        true
    }

    #[inline(always)]
    fn with_output<R>(&self, user: impl FnOnce(&Projective<Element<G>>) -> R) -> R {
        user(&self.sum)
    }
}

impl<G: Jacobian, K, I> Drop for Windowed<G, K, I> {
    fn drop(&mut self) {
        self.table.curve.wipe(&mut self.sum);
        // The point can be secret too.
        self.table.wipe();
    }
}
