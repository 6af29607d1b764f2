//! The field over a [`Kernel`].

use super::kernel::{Kernel, Number};
use crate::field::Field;
use crate::limb::{LIMB_BITS, Limb, barrier};
use crate::limbs::{Array, Limbs};
use crate::mask::Mask;
use crate::prime::kernel::Cios;
use crate::prime::modulus::Modulus;
use crate::prime::montgomery::{INVERTS_BY_FERMAT, Montgomery};

const P: Number = {
    let mut p = [Limb::MAX; _];
    (p[0], p[Number::LEN - 1]) = (p[0] - 18, Limb::MAX >> 1);
    p
};

/// The exponents of the inverse and of the square root both start with this many ones.
const ONES: usize = 250;
const ROUNDS: usize = ONES.ilog2() as usize;

/// The integers modulo 2^255 − 19. The stored form of an element is the element.
#[derive(Clone, Copy, Default)]
pub struct Folded<K>(pub K);

/// For its divisions.
const CANONICAL: Montgomery<'_, Number> = Montgomery::new(&const { Modulus::new(P).expect("p is odd") }, Cios);

impl<K: Kernel> Folded<K> {
    /// [`invert`](Field::invert), for a public element.
    #[inline(always)]
    pub fn invert_vartime(&self, a: &Number) -> Number {
        if INVERTS_BY_FERMAT || LIMB_BITS < 64 {
            return self.invert(a);
        }
        CANONICAL.divide_vartime(Number::STATIC[1], &self.export(a))
    }

    /// a^((p − 5)/8), from which a square root is one product away.
    pub fn power_for_root(&self, a: &Number) -> Number {
        let mut power = *a;
        (0..ROUNDS).for_each(|round| self.lengthen_run(a, &mut power, round));
        self.append_bits(&mut power, 2, a);
        power
    }

    /// Takes a^(2^k − 1) to the same with k doubled, and one more if [`ONES`] has that bit. All the rounds together
    /// cost 249S + 12M.
    fn lengthen_run(&self, a: &Number, power: &mut Number, round: usize) {
        let (length, run) = (ONES >> (ROUNDS - 1 - round), *power);
        self.append_bits(power, length / 2, &run);
        if length % 2 == 1 {
            self.append_bits(power, 1, a);
        }
    }

    /// Shifts the exponent of `power` up by `count`, and adds that of `factor`.
    #[inline(never)]
    fn append_bits(&self, power: &mut Number, count: usize, factor: &Number) {
        self.enter(
            #[inline(always)]
            || {
                (0..count).for_each(|_| *power = self.square(power));
                *power = self.mul(power, factor);
            },
        );
    }
}

impl<K: Kernel> Field for Folded<K> {
    type Limbs = Number;
    type Element = Number;
    type Mask = Mask;

    #[inline(always)]
    fn is_serial(&self) -> bool {
        true
    }

    #[inline(always)]
    fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        self.0.enter(work)
    }

    #[inline(always)]
    fn load(&self, stored: &Number) -> Number {
        *stored
    }

    #[inline(always)]
    fn import(&self, canonical: &Number) -> Number {
        *canonical
    }

    /// An element is below 3p.
    #[inline(never)]
    fn export(&self, a: &Number) -> Number {
        let mut least = *a;
        for _ in 0..2 {
            let borrow = least.subtract(&P);
            least.add_if(borrow, &P);
        }
        least
    }

    fn is_canonical(&self, limbs: &Number) -> bool {
        limbs.is_below(&P).declassify()
    }

    /// On a microcontroller the barrier keeps the compiler from calling `memset`.
    #[inline(always)]
    fn zero(&self) -> Number {
        if cfg!(target_os = "none") { Number::in_place(|_| barrier(0)) } else { Number::ZERO }
    }

    #[inline(always)]
    fn one(&self) -> Number {
        *Number::STATIC[1]
    }

    #[inline(always)]
    fn add(&self, a: &Number, b: &Number) -> Number {
        self.0.add(a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &Number, b: &Number) -> Number {
        self.0.sub(a, b)
    }

    #[inline(always)]
    fn neg(&self, a: &Number) -> Number {
        self.sub(Number::STATIC[0], a)
    }

    #[inline(always)]
    fn mul(&self, a: &Number, b: &Number) -> Number {
        self.0.mul(a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Number) -> Number {
        self.0.square(a)
    }

    #[inline(always)]
    fn invert(&self, a: &Number) -> Number {
        let (mut inverse, mut progress) = (*a, 0);
        while !self.invert_step(a, &mut inverse, &mut progress) {}
        inverse
    }

    /// Divsteps are those of every other prime. By Fermat's theorem, the exponent p − 2 is 250 ones and then 01011.
    #[inline(always)]
    fn invert_step(&self, a: &Number, inverse: &mut Number, progress: &mut usize) -> bool {
        if !INVERTS_BY_FERMAT {
            *inverse = CANONICAL.divide(Number::STATIC[1], &self.export(a));
            return true;
        }
        match *progress {
            0 => *inverse = *a,
            round @ 1..=ROUNDS => self.lengthen_run(a, inverse, round - 1),
            step if step <= ROUNDS + 3 => self.append_bits(inverse, if step < ROUNDS + 3 { 2 } else { 1 }, a),
            _ => return true,
        }
        *progress += 1;
        false
    }

    #[inline(always)]
    fn is_zero(&self, a: &Number) -> Mask {
        self.export(a).is_zero()
    }

    #[inline(always)]
    fn select(&self, mask: Mask, if_true: &Number, if_false: &Number) -> Number {
        self.0.select(mask, if_true, if_false)
    }

    #[inline(always)]
    fn wipe(&self, a: &mut Number) {
        a.wipe();
    }
}
