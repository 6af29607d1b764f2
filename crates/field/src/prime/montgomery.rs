//! The prime field over a [`Kernel`].

use super::field::PrimeField;
use super::formulas::Formulas;
use super::kernel::{Cios, Kernel};
use super::modulus::Modulus;
use super::power::{pow, raise};
use super::{divstep, euclid};
use crate::field::{Field, Product};
use crate::limb::Limb;
use crate::limb::barrier;
use crate::limbs::Limbs;
use crate::mask::Mask;

/// Whether inverses come from Fermat's theorem, which takes a tenth of the code, but needs a prime modulus.
pub const INVERTS_BY_FERMAT: bool = cfg!(feature = "small");

/// The bits of the exponent in one step of such an inversion. On a Cortex-M4 that is at most 25,000 cycles for P-256.
const BITS_PER_STEP: usize = 16;

/// The integers modulo p. An element a is held as a·R mod p, fully reduced, where R is 2 to the width of `U`.
///
/// The modulus is passed by reference, so all moduli of one length share the portable code.
#[derive(Clone, Copy)]
pub struct Montgomery<'m, U, K = Cios> {
    modulus: &'m Modulus<U>,
    kernel: K,
}

impl<'m, U, K> Montgomery<'m, U, K> {
    /// The field that computes modulo `modulus` with `kernel`.
    pub const fn new(modulus: &'m Modulus<U>, kernel: K) -> Self {
        Self { modulus, kernel }
    }
}

impl<U: Limbs, K: Kernel<U>> Montgomery<'_, U, K> {
    /// a/b, and 0 for b = 0. The result is in the form that `a` has if `b` is canonical.
    pub fn divide(&self, a: &U, b: &U) -> U {
        if INVERTS_BY_FERMAT {
            return self.mul(a, &self.invert(&self.import(b)));
        }
        #[cfg(division_kernel)]
        if let Some(quotient) = super::looped::divide(self.modulus, a, b) {
            return quotient;
        }
        divstep::divide(self.modulus, a, b)
    }

    /// The same for public numbers. Euclid's algorithm is as small as Fermat's, and three times as fast. The kernel on
    /// UMAAL is nine times as fast again, for 200 bytes more.
    pub fn divide_vartime(&self, a: &U, b: &U) -> U {
        #[cfg(division_kernel)]
        if let Some(quotient) = super::looped::divide(self.modulus, a, b) {
            return quotient;
        }
        if INVERTS_BY_FERMAT {
            euclid::divide_vartime(self.modulus.value(), a, b)
        } else {
            divstep::divide_vartime(self.modulus, a, b)
        }
    }

    /// p − 2.
    #[inline(always)]
    fn fermat_exponent(&self) -> U {
        let mut exponent = *self.modulus.value();
        (0..2).for_each(|_| _ = exponent.subtract(U::STATIC[1]));
        exponent
    }
}

impl<U: Limbs, K: Kernel<U>> Field for Montgomery<'_, U, K> {
    type Limbs = U;
    type Element = U;
    type Mask = Mask;

    #[inline(always)]
    fn is_serial(&self) -> bool {
        !K::HAS_LANES
    }

    #[inline(always)]
    fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        self.kernel.enter(work)
    }

    #[inline(always)]
    fn load(&self, stored: &U) -> U {
        *stored
    }

    /// With [`Cios`] it also reduces: the argument may be any number below R.
    fn import(&self, canonical: &U) -> U {
        self.mul(self.modulus.r_squared(), canonical)
    }

    fn export(&self, a: &U) -> U {
        self.mul(a, U::STATIC[1])
    }

    fn is_canonical(&self, limbs: &U) -> bool {
        limbs.is_below(self.modulus.value()).declassify()
    }

    /// On a microcontroller the barrier keeps the compiler from calling `memset`.
    #[inline(always)]
    fn zero(&self) -> U {
        if cfg!(target_os = "none") { U::in_place(|_| barrier(0)) } else { U::ZERO }
    }

    #[inline(always)]
    fn one(&self) -> U {
        *self.modulus.r()
    }

    #[inline(always)]
    fn add(&self, a: &U, b: &U) -> U {
        self.kernel.add(self.modulus, a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &U, b: &U) -> U {
        self.kernel.sub(self.modulus, a, b)
    }

    #[inline(always)]
    fn neg(&self, a: &U) -> U {
        self.sub(U::STATIC[0], a)
    }

    #[inline(always)]
    fn mul(&self, a: &U, b: &U) -> U {
        self.kernel.mul(self.modulus, a, b)
    }

    #[inline(always)]
    fn square(&self, a: &U) -> U {
        self.kernel.square(self.modulus, a)
    }

    #[inline(always)]
    fn pair(&self, a: Product<'_, U>, b: Product<'_, U>) -> (U, U) {
        match self.kernel.pair(a, b) {
            Some(both) => both,
            None => (self.product(a), self.product(b)),
        }
    }

    /// Two squares go together where they can, since lanes skip the repeated cross products only if both do.
    #[inline(always)]
    fn triple(&self, a: Product<'_, U>, b: Product<'_, U>, c: Product<'_, U>) -> (U, U, U) {
        if let (Product::Square(_), Product::Square(_)) = (b, c) {
            let (a, (b, c)) = (self.product(a), self.pair(b, c));
            (a, b, c)
        } else {
            let (a, b) = self.pair(a, b);
            (a, b, self.product(c))
        }
    }

    fn invert(&self, a: &U) -> U {
        if INVERTS_BY_FERMAT {
            return pow(self, a, &self.fermat_exponent());
        }
        // R²/(a·R) is the Montgomery form of 1/a.
        self.divide(self.modulus.r_squared(), a)
    }

    /// By Fermat's theorem the inverse is a^(p − 2), and `progress` counts the bits of that exponent from the top.
    #[inline(always)]
    fn invert_step(&self, a: &U, inverse: &mut U, progress: &mut usize) -> bool {
        if !INVERTS_BY_FERMAT {
            *inverse = self.invert(a);
            return true;
        }
        if *progress == 0 {
            *inverse = self.one();
        }
        let top = self.modulus.bits() - *progress;
        let bottom = top.saturating_sub(BITS_PER_STEP);
        raise(self, inverse, a, &self.fermat_exponent(), bottom..top);
        *progress += top - bottom;
        bottom == 0
    }

    #[inline(always)]
    fn is_zero(&self, a: &U) -> Mask {
        a.is_zero()
    }

    #[inline(always)]
    fn select(&self, mask: Mask, if_true: &U, if_false: &U) -> U {
        self.kernel.select(mask, if_true, if_false)
    }

    #[inline(always)]
    fn wipe(&self, a: &mut U) {
        a.wipe();
    }

    #[inline(always)]
    fn look_up(&self, table: &[[U; 2]], index: Limb) -> [U; 2] {
        self.kernel.look_up(table, index)
    }

    #[inline(always)]
    fn look_up_stored(&self, table: &[[U; 2]], index: Limb) -> [U; 2] {
        self.kernel.look_up(table, index)
    }
}

impl<U: Limbs, K: Kernel<U>> PrimeField for Montgomery<'_, U, K> {
    #[inline(always)]
    fn formulas(&self) -> Option<Formulas<U>> {
        self.kernel.formulas()
    }

    const NEGATE_IF: Option<fn(&mut U, Mask)> = K::NEGATE_IF;

    #[inline(always)]
    fn modulus(&self) -> &Modulus<U> {
        self.modulus
    }

    #[inline(always)]
    fn store(&self, a: &U) -> U {
        *a
    }

    /// Loading would copy the operands in vector registers, which stalls on limbs that were just written one by one.
    #[inline(always)]
    fn stored_product(&self, a: &U, b: Option<&U>) -> U {
        match b {
            Some(b) => self.mul(a, b),
            None => self.square(a),
        }
    }

    #[inline(always)]
    fn half(&self, a: &U) -> U {
        self.kernel.half(self.modulus, a)
    }
}
