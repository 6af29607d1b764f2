//! One Montgomery ladder on a binary curve, with the products of each step side by side.
//!
//! The ladder is that of figure 1 in Guo and Schaumont, "Optimized System-on-Chip Integration of a Programmable ECC
//! Coprocessor", in the x-only coordinates that they take from López and Dahab.

mod four;
mod two;

use core::arch::x86_64::__m128i;

use secant_field::binary::{Kernel, Polynomial, WordByWord};
use secant_field::{Limbs, Mask};

use super::carryless::Halves;
use crate::cpu::{Adx, Avx512, Vpclmul};

/// The kernel that multiplies on PCLMULQDQ, and runs ladders in the widest registers that it has the proof for.
#[derive(Clone, Copy)]
pub enum Ladders {
    /// Two lanes, with a PCLMULQDQ for each.
    Adx(Adx),
    /// Two lanes.
    Vpclmul(Vpclmul),
    /// Four lanes.
    Avx512(Avx512),
}

type Element<P> = <<P as Polynomial>::Limbs as Limbs>::Of<__m128i>;
/// The base's x, and b unless it is 1.
type Constants<'a, P> = (&'a Element<P>, Option<&'a Element<P>>);

impl<P: Polynomial> Kernel<P, Adx> for Ladders {
    #[inline(always)]
    fn mul(&self, cpu: Adx, a: &Element<P>, b: &Element<P>) -> Element<P> {
        Kernel::<P, Adx>::mul(&WordByWord, cpu, a, b)
    }

    #[inline(always)]
    fn square(&self, cpu: Adx, a: &Element<P>) -> Element<P> {
        Kernel::<P, Adx>::square(&WordByWord, cpu, a)
    }

    #[inline(always)]
    fn ladder(
        &self,
        constants: Constants<'_, P>,
        steps: usize,
        swaps: &dyn Fn(usize) -> Mask,
    ) -> Option<[Element<P>; 4]> {
        match *self {
            // In shorter fields the moves between the halves cost what the shared work saves.
            Self::Adx(_) if const { P::Limbs::LEN < 7 } => None,
            Self::Adx(cpu) => Some(two::ladder::<P, _>(Halves(cpu), constants, steps, swaps)),
            Self::Vpclmul(cpu) => Some(two::ladder::<P, _>(cpu, constants, steps, swaps)),
            Self::Avx512(cpu) => Some(four::ladder::<P>(cpu, constants, steps, swaps)),
        }
    }
}
