//! What Secant is tested against: textbook arithmetic on `num-bigint`, in affine coordinates and variable time.
//!
//! It shares the curves' parameters with the library, and no arithmetic.

#![forbid(unsafe_code)]

mod curve;
mod field;
pub mod hard;
mod nonce;
pub mod vectors;

pub use curve::{Curve, Point};
pub use field::Field;
pub use nonce::{nonce, nonce_with_hash};
pub use num_bigint::BigUint;
use secant_field::Limbs;

/// `number` in exactly `width` big-endian bytes, which it must fit.
pub fn to_bytes(number: &BigUint, width: usize) -> Vec<u8> {
    let bytes = number.to_bytes_be();
    [vec![0; width - bytes.len()], bytes].concat()
}

/// `number` as the library's limbs, which it must fit.
pub fn to_limbs<U: Limbs>(number: &BigUint) -> U {
    U::from_be_bytes(&to_bytes(number, size_of::<U>()))
}

/// The number in the library's limbs.
pub fn from_limbs<U: Limbs>(limbs: &U) -> BigUint {
    limbs.as_ref().iter().rev().fold(BigUint::ZERO, |number, &limb| (number << secant_field::LIMB_BITS) + limb)
}

/// 2^exponent.
pub fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}
