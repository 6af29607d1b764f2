//! The operations that a prime-field back end supplies, and their portable form.

use super::formulas::Formulas;
use super::modulus::Modulus;
use crate::field::Product;
use crate::limb::{LIMB_BITS, Limb, add_carry, no_carry, sub_borrow};
use crate::limbs::Limbs;
use crate::mask::{Choice, Mask};
use crate::table;
use crate::unrolled::unrolled;

/// Beside generated kernels the portable code serves only scalars, and had better be short.
const UNROLLS: bool = !cfg!(any(umaal, routines)) && !cfg!(feature = "small");

/// Arithmetic modulo p. Operands and results are below p unless a method says otherwise.
///
/// A kernel that is written for one prime ignores `modulus`.
pub trait Kernel<U: Limbs>: Copy {
    /// Whether [`pair`](Self::pair) gives anything.
    const HAS_LANES: bool = false;

    /// See [`PrimeField::formulas`](super::PrimeField::formulas).
    #[inline(always)]
    fn formulas(&self) -> Option<Formulas<U>> {
        None
    }

    /// See [`PrimeField::NEGATE_IF`](super::PrimeField::NEGATE_IF).
    const NEGATE_IF: Option<fn(&mut U, Mask)> = None;

    /// See [`Field::enter`](crate::Field::enter).
    ///
    /// On bare metal the formulas are calls themselves, whose arguments cost less to pass than a closure's.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    #[cfg_attr(target_os = "none", inline(always))]
    fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// a·b/R.
    fn mul(&self, modulus: &Modulus<U>, a: &U, b: &U) -> U;

    /// a²/R.
    #[inline(always)]
    fn square(&self, modulus: &Modulus<U>, a: &U) -> U {
        self.mul(modulus, a, a)
    }

    /// Two independent products, from a kernel that has lanes.
    #[inline(always)]
    fn pair(&self, _first: Product<'_, U>, _second: Product<'_, U>) -> Option<(U, U)> {
        None
    }

    /// a + b.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn add(&self, modulus: &Modulus<U>, a: &U, b: &U) -> U {
        if const { !UNROLLS } {
            let mut sum = *a;
            let carry = sum.add_if(!Mask::FALSE, b);
            let borrow = sum.subtract(modulus.value());
            sum.add_if(borrow & !carry, modulus.value());
            return sum;
        }
        let (sum, carry) = chain(a, add_carry, |place| b[place]);
        subtract_once(modulus.value(), &sum, carry)
    }

    /// a − b.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn sub(&self, modulus: &Modulus<U>, a: &U, b: &U) -> U {
        if const { !UNROLLS } {
            let mut difference = *a;
            let borrow = difference.subtract(b);
            difference.add_if(borrow, modulus.value());
            return difference;
        }
        let (difference, borrow) = chain(a, sub_borrow, |place| b[place]);
        add_masked(&difference, modulus.value(), borrow).0
    }

    /// a/2.
    #[inline]
    fn half(&self, modulus: &Modulus<U>, a: &U) -> U {
        let (mut half, carry) = add_masked(a, modulus.value(), Mask::from_low_bit(a[0]));
        unrolled!(if UNROLLS, place in 0..U::LEN => {
            let above = if place + 1 < U::LEN { half[place + 1] } else { carry.limb() };
            half[place] = (half[place] >> 1) | (above << (LIMB_BITS - 1));
        });
        half
    }

    /// `if_true` or `if_false`, without a branch.
    #[inline(always)]
    fn select(&self, mask: Mask, if_true: &U, if_false: &U) -> U {
        U::select(mask, if_true, if_false)
    }

    /// See [`Field::look_up`](crate::Field::look_up).
    #[inline(always)]
    fn look_up(&self, table: &[[U; 2]], index: Limb) -> [U; 2] {
        table::scan(table, index)
    }
}

/// The kernel for any odd modulus: coarsely integrated operand scanning, at 2n² + n limb products.
/// Its second factor may be any number below R.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cios;

impl<U: Limbs> Kernel<U> for Cios {
    #[cfg(umaal)]
    #[inline(always)]
    fn mul(&self, modulus: &Modulus<U>, a: &U, b: &U) -> U {
        super::looped::mul(modulus, a, b)
    }

    #[cfg(not(umaal))]
    #[inline(never)]
    fn mul(&self, modulus: &Modulus<U>, a: &U, b: &U) -> U {
        use crate::multiplier::{mul_add, mul_low};

        let p = modulus.value();
        // Each round sets t to (t + a·limb + p·q)/radix, with q chosen to make the division exact. It stays below 2p,
        // so `top` is a single bit.
        let (mut t, mut top) = (U::ZERO, no_carry());
        for &limb in b.as_ref() {
            let (low, mut product_carry) = mul_add(a[0], limb, t[0], 0);
            let q = mul_low(low, modulus.neg_inverse());
            let (_, mut reduction_carry) = mul_add(p[0], q, low, 0);
            unrolled!(if UNROLLS, below in 0..U::LEN - 1 => {
                let place = below + 1;
                let sum;
                (sum, product_carry) = mul_add(a[place], limb, t[place], product_carry);
                (t[below], reduction_carry) = mul_add(p[place], q, sum, reduction_carry);
            });
            (t[U::LEN - 1], top) = add_carry(product_carry, reduction_carry, top);
        }
        subtract_once(p, &t, Mask::from_low_bit(top))
    }
}

/// Reduces `low` + `carry`·R, which is below 2p.
#[inline(always)]
pub(super) fn subtract_once<U: Limbs>(p: &U, low: &U, carry: Mask) -> U {
    if const { !UNROLLS } {
        let (reduced, borrow) = low.sub(p);
        return add_masked(&reduced, p, borrow & !carry).0;
    }
    let (mut reduced, borrow) = chain(low, sub_borrow, |place| p[place]);
    let keeps = borrow & !carry;
    unrolled!(if UNROLLS, place in 0..U::LEN => {
        reduced[place] = keeps.select(low[place], reduced[place]);
    });
    reduced
}

#[inline(always)]
fn add_masked<U: Limbs>(a: &U, p: &U, mask: Mask) -> (U, Mask) {
    if const { UNROLLS } {
        chain(a, add_carry, |place| p[place] & mask.limb())
    } else {
        let mut sum = *a;
        let carry = sum.add_if(mask, p);
        (sum, carry)
    }
}

/// A carry chain, and its last carry.
#[inline(always)]
fn chain<U: Limbs>(a: &U, step: impl Fn(Limb, Limb, Limb) -> (Limb, Limb), b: impl Fn(usize) -> Limb) -> (U, Mask) {
    let (mut result, mut carry) = (*a, no_carry());
    unrolled!(if UNROLLS, place in 0..U::LEN => {
        (result[place], carry) = step(a[place], b(place), carry);
    });
    (result, Mask::from_low_bit(carry))
}
