//! The operations that a binary-field back end may supply whole.

use super::carryless::Carryless;
use super::polynomial::Polynomial;
use super::spaced::Spaced;
use super::words::Words;
use super::{blocks, product};
use crate::limb::LIMB_BITS;

/// Products modulo `P`, for a multiplier that does not work limb by limb. Operands and results may use every bit of
/// their words.
pub trait Kernel<P: Polynomial, C: Carryless = Spaced>: Copy {
    /// a·b.
    fn mul(&self, multiplier: C, a: &Words<P, C>, b: &Words<P, C>) -> Words<P, C>;

    /// a².
    fn square(&self, multiplier: C, a: &Words<P, C>) -> Words<P, C>;

    /// See [`BinaryField::ladder`](super::BinaryField::ladder).
    #[inline(always)]
    fn ladder(
        &self,
        _: (&Words<P, C>, Option<&Words<P, C>>),
        _: usize,
        _: &dyn Fn(usize) -> C::Mask,
    ) -> Option<[Words<P, C>; 4]> {
        None
    }
}

/// The kernel that builds a product from those of single words.
#[derive(Clone, Copy, Debug)]
pub struct WordByWord;

impl<P: Polynomial, C: Carryless> Kernel<P, C> for WordByWord {
    #[inline(always)]
    fn mul(&self, multiplier: C, a: &Words<P, C>, b: &Words<P, C>) -> Words<P, C> {
        multiplier.enter(
            #[inline(always)]
            || {
                if const { LIMB_BITS == 32 } {
                    blocks::mul::<P, C>(multiplier, a, b)
                } else {
                    product::mul::<P, C>(multiplier, a, b)
                }
            },
        )
    }

    #[inline(always)]
    fn square(&self, multiplier: C, a: &Words<P, C>) -> Words<P, C> {
        multiplier.enter(
            #[inline(always)]
            || {
                if const { LIMB_BITS == 32 } {
                    blocks::square::<P, C>(multiplier, a)
                } else {
                    product::square::<P, C>(multiplier, a)
                }
            },
        )
    }
}
