//! The operations that a back end supplies, and their portable form.

use core::num::NonZeroUsize;

use crate::limb::{LIMB_BITS, Limb, limbs_for, no_carry};
use crate::limbs::Limbs;
use crate::mask::{Choice, Mask};
use crate::multiplier::{mul_add, mul_low};
use crate::prime::schoolbook;
use crate::table;

/// An element, or a scalar of the curve.
pub type Number = [Limb; limbs_for(256)];

/// (A + 2)/4, for the coefficient A of Curve25519.
pub const LADDER_CONSTANT: Limb = 121_666;

/// 2^255 mod p, and 2^256 mod p.
const FOLD_255: Limb = 19;
const FOLD_256: Limb = 2 * FOLD_255;

/// Each gives just what the function of its name does in `secant-curve`'s `curve25519`.
pub struct Formulas {
    /// It takes the two points, the u of their difference, and, twice, whether to double the second.
    pub ladder_step: fn(&mut [Number; 4], &Number, Mask, Mask),
    /// It takes how often.
    pub double: fn(&mut [Number; 5], NonZeroUsize),
    /// It takes the addend second.
    pub add_affine: fn(&mut [Number; 5], &[Number; 3]),
}

/// Arithmetic modulo p. Operands and results are any numbers of 256 bits.
pub trait Kernel: Copy {
    /// The point formulas, if it has faster ones than its operations make.
    #[inline(always)]
    fn formulas(&self) -> Option<Formulas> {
        None
    }

    /// See [`prime::Kernel::enter`](crate::prime::Kernel::enter).
    #[cfg_attr(not(target_os = "none"), inline(never))]
    #[cfg_attr(target_os = "none", inline(always))]
    fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// a·b.
    fn mul(&self, a: &Number, b: &Number) -> Number;

    /// a².
    #[inline(always)]
    fn square(&self, a: &Number) -> Number {
        self.mul(a, a)
    }

    /// a + b.
    fn add(&self, a: &Number, b: &Number) -> Number;

    /// a − b.
    fn sub(&self, a: &Number, b: &Number) -> Number;

    /// a + [`LADDER_CONSTANT`]·b.
    #[inline]
    fn scale_add(&self, a: &Number, b: &Number) -> Number {
        fold(|place| a[place], |place| b[place], LADDER_CONSTANT)
    }

    /// `if_true` or `if_false`, without a branch.
    #[inline(always)]
    fn select(&self, mask: Mask, if_true: &Number, if_false: &Number) -> Number {
        Number::select(mask, if_true, if_false)
    }

    /// The entry at a secret index. All entries are read.
    #[inline(always)]
    fn look_up(&self, table: &[[Number; 3]], index: Limb) -> [Number; 3] {
        table::scan(table, index)
    }
}

/// The kernel in compiled Rust.
#[derive(Clone, Copy, Debug, Default)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn mul(&self, a: &Number, b: &Number) -> Number {
        reduce(&schoolbook::product(a, b))
    }

    #[cfg(not(feature = "small"))]
    #[inline(never)]
    fn square(&self, a: &Number) -> Number {
        reduce(&schoolbook::square(a))
    }

    /// A second carry leaves a number below 38.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn add(&self, a: &Number, b: &Number) -> Number {
        let mut sum = *a;
        let carry = sum.add_if(!Mask::FALSE, b);
        let carry = sum.add_if(!Mask::FALSE, &folded(carry));
        sum[0] = sum[0].wrapping_add(carry.limb() & FOLD_256);
        sum
    }

    /// A second borrow leaves a number within 38 of 2^256.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn sub(&self, a: &Number, b: &Number) -> Number {
        let mut difference = *a;
        let borrow = difference.subtract(b);
        let borrow = difference.subtract(&folded(borrow));
        difference[0] = difference[0].wrapping_sub(borrow.limb() & FOLD_256);
        difference
    }
}

/// What a carry out of the top limb is worth.
#[inline(always)]
fn folded(carry: Mask) -> Number {
    Number::from_fn(|place| if place == 0 { carry.limb() & FOLD_256 } else { 0 })
}

#[inline(always)]
fn reduce(product: &[Limb; 2 * Number::LEN]) -> Number {
    fold(|place| product[place], |place| product[Number::LEN + place], FOLD_256)
}

/// `lower` + `factor`·`upper`.
///
/// The top limb goes first, so that what it has from bit 255 up can be the first carry of the one pass over the others.
/// Their last carry is at most the factor, and the top limb has lost its high bit by then, so the result fits.
#[inline(always)]
fn fold(lower: impl Fn(usize) -> Limb, upper: impl Fn(usize) -> Limb, factor: Limb) -> Number {
    const TOP: usize = Number::LEN - 1;
    let (top, above) = mul_add(upper(TOP), factor, lower(TOP), no_carry());
    let (mut sum, mut carry) = (Number::ZERO, mul_low((above << 1) | (top >> (LIMB_BITS - 1)), FOLD_255));
    for (place, limb) in sum[..TOP].iter_mut().enumerate() {
        (*limb, carry) = mul_add(upper(place), factor, lower(place), carry);
    }
    sum[TOP] = (top & (Limb::MAX >> 1)).wrapping_add(carry);
    sum
}
