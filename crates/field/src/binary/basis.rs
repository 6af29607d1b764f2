//! The binary field over a [`Kernel`], in a polynomial basis.

use core::marker::PhantomData;

use super::carryless::Carryless;
use super::field::BinaryField;
use super::kernel::{Kernel, WordByWord};
use super::polynomial::Polynomial;
use super::spaced::Spaced;
use super::words::{Words, add_shifted, unrolls};
use crate::field;
use crate::field::{Field, Index};
use crate::limb::LIMB_BITS;
use crate::limbs::{Array, Limbs};
use crate::unrolled::unrolled;

/// The polynomials over GF(2) modulo `P`, on the multiplier `C`.
///
/// An element may use every bit of its words: folding at a word boundary is cheaper than at x^m, so the last few
/// bits are reduced only for comparison and export.
#[derive(Clone, Copy)]
pub struct Binary<P, C = Spaced, K = WordByWord> {
    multiplier: C,
    kernel: K,
    polynomial: PhantomData<P>,
}

impl<P: Polynomial, C: Carryless> Binary<P, C> {
    /// The field that multiplies with `multiplier`.
    pub const fn new(multiplier: C) -> Self {
        Self::with_kernel(multiplier, WordByWord)
    }
}

impl<P: Polynomial, C: Carryless, K> Binary<P, C, K> {
    /// The field that leaves products to `kernel`, and the rest to `multiplier`.
    pub const fn with_kernel(multiplier: C, kernel: K) -> Self {
        // A fold then lands wholly below the limb that it came from, so no shifted word falls outside a product.
        const { assert!(P::DEGREE % 2 == 1 && P::TERMS[0] + LIMB_BITS <= P::DEGREE) };
        const { assert!(P::Limbs::LEN == P::DEGREE.div_ceil(LIMB_BITS)) };
        const { assert!(P::TRACE_TERMS[P::TRACE_TERMS.len() - 1] < P::DEGREE) };
        Self { multiplier, kernel, polynomial: PhantomData }
    }

    pub(crate) fn multiplier(&self) -> C {
        self.multiplier
    }

    /// The element whose words `word` gives.
    #[inline(always)]
    pub fn element(&self, word: impl Fn(usize) -> C::Word) -> Words<P, C> {
        let mut words = Words::<P, C>::filled(self.multiplier.splat(0));
        unrolled!(if unrolls::<P>(), place in 0..P::Limbs::LEN => {
            words[place] = word(place);
        });
        words
    }

    /// The same element with a degree below m.
    #[cfg_attr(not(feature = "small"), inline(always))]
    #[cfg_attr(feature = "small", inline(never))]
    pub fn reduced(&self, a: &Words<P, C>) -> Words<P, C> {
        let c = self.multiplier;
        let (last, used) = (P::Limbs::LEN - 1, P::DEGREE % LIMB_BITS);
        let mut words = *a;
        let excess = c.shr(words[last], used);
        words[last] = c.xor(words[last], c.shl(excess, used));
        for &term in P::TERMS {
            add_shifted(c, words.as_mut(), excess, term);
        }
        words
    }
}

impl<P: Polynomial, C: Carryless, K: Kernel<P, C>> Field for Binary<P, C, K> {
    type Limbs = P::Limbs;
    type Element = Words<P, C>;
    type Mask = C::Mask;

    #[inline(always)]
    fn is_serial(&self) -> bool {
        true
    }

    #[inline(always)]
    fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        self.multiplier.enter(work)
    }

    #[inline(always)]
    fn load(&self, stored: &P::Limbs) -> Self::Element {
        self.element(
            #[inline(always)]
            |place| self.multiplier.splat(stored[place]),
        )
    }

    #[inline(always)]
    fn import(&self, canonical: &P::Limbs) -> Self::Element {
        self.load(canonical)
    }

    fn export(&self, a: &Self::Element) -> P::Limbs {
        let words = self.reduced(a);
        P::Limbs::from_fn(|place| self.multiplier.first_lane(words[place]))
    }

    fn is_canonical(&self, limbs: &P::Limbs) -> bool {
        limbs.shr(P::DEGREE).is_zero().declassify()
    }

    #[inline(always)]
    fn one(&self) -> Self::Element {
        self.load(&P::Limbs::ONE)
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    #[cfg_attr(feature = "small", inline(never))]
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.element(
            #[inline(always)]
            |place| self.multiplier.xor(a[place], b[place]),
        )
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.add(a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.kernel.mul(self.multiplier, a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Self::Element) -> Self::Element {
        self.kernel.square(self.multiplier, a)
    }

    /// Itoh–Tsujii: 1/a = (a^(2^(m−1) − 1))², and a^(2^k − 1) for k = m − 1 is built along the bits of k.
    ///
    /// Costs m − 1 squarings and at most 13 multiplications.
    fn invert(&self, a: &Self::Element) -> Self::Element {
        let goal = P::DEGREE - 1;
        let mut power = *a;
        for place in (0..goal.ilog2()).rev() {
            power = self.mul(&self.square_times(&power, goal >> (place + 1)), &power);
            if (goal >> place) & 1 == 1 {
                power = self.mul(&self.square_times(&power, 1), a);
            }
        }
        self.square_times(&power, 1)
    }

    #[inline(always)]
    fn is_zero(&self, a: &Self::Element) -> C::Mask {
        let words = self.reduced(a);
        let mut all = self.multiplier.is_zero(words[0]);
        for place in 1..P::Limbs::LEN {
            all = all & self.multiplier.is_zero(words[place]);
        }
        all
    }

    #[cfg_attr(not(feature = "small"), inline(always))]
    #[cfg_attr(feature = "small", inline(never))]
    fn select(&self, mask: C::Mask, if_true: &Self::Element, if_false: &Self::Element) -> Self::Element {
        self.element(
            #[inline(always)]
            |place| self.multiplier.select(mask, if_true[place], if_false[place]),
        )
    }

    #[inline(always)]
    fn look_up_stored(&self, table: &[[P::Limbs; 2]], index: Index<Self>) -> [Self::Element; 2] {
        match self.multiplier.scan(table, index) {
            Some([x, y]) => [self.load(&x), self.load(&y)],
            None => field::scan(
                self,
                table,
                index,
                #[inline(always)]
                |stored| self.load(stored),
            ),
        }
    }
}

impl<P: Polynomial, C: Carryless, K: Kernel<P, C>> BinaryField for Binary<P, C, K> {
    const DEGREE: usize = P::DEGREE;

    #[inline(always)]
    fn store(&self, a: &Self::Element) -> P::Limbs {
        let mut limbs = P::Limbs::ZERO;
        unrolled!(if unrolls::<P>(), place in 0..P::Limbs::LEN => {
            limbs[place] = self.multiplier.first_lane(a[place]);
        });
        limbs
    }

    fn square_times(&self, a: &Self::Element, times: usize) -> Self::Element {
        self.enter(
            #[inline(always)]
            || {
                let mut power = *a;
                for _ in 0..times {
                    power = self.square(&power);
                }
                power
            },
        )
    }

    #[inline(always)]
    fn ladder(
        &self,
        constants: (&Self::Element, Option<&Self::Element>),
        steps: usize,
        swaps: &dyn Fn(usize) -> C::Mask,
    ) -> Option<[Self::Element; 4]> {
        self.kernel.ladder(constants, steps, swaps)
    }

    /// The trace is linear, and 1 on only two or three powers of x.
    fn trace(&self, a: &Self::Element) -> C::Mask {
        let c = self.multiplier;
        let words = self.reduced(a);
        let mut sum = c.splat(0);
        for term in P::TRACE_TERMS {
            // Every term is below the degree, as the constructor has checked.
            if let Some(&word) = words.as_ref().get(term / LIMB_BITS) {
                sum = c.xor(sum, c.shr(word, term % LIMB_BITS));
            }
        }
        !c.is_zero(c.shl(sum, LIMB_BITS - 1))
    }
}
