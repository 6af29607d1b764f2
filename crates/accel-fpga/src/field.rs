//! The fields that a coprocessor can be built for.

use core::fmt::Debug;

/// A value of the coprocessor's parameter `BITS`. A firmware links only the program of the field that it names.
pub trait Field: Constants {}

/// GF(2^163), for sect163k1, sect163r1 and sect163r2.
#[derive(Clone, Copy, Debug)]
pub struct Gf163;

/// GF(2^233), for sect233k1 and sect233r1.
#[derive(Clone, Copy, Debug)]
pub struct Gf233;

/// GF(2^283), for sect283k1 and sect283r1.
#[derive(Clone, Copy, Debug)]
pub struct Gf283;

/// No other crate can name this, and so none can add a field.
pub trait Constants {
    const BITS: usize;
    /// The lower terms of the polynomial.
    const TERMS: &[usize];
    const ID: [u8; 4] = *b"SECF";
    const PROGRAM: &[u16];
    const WORDS: usize = Self::BITS.div_ceil(32);
    const ZERO: Self::Bytes;
    type Bytes: AsRef<[u8]> + AsMut<[u8]> + Copy + Debug;
}

impl Field for Gf163 {}
impl Field for Gf233 {}
impl Field for Gf283 {}

impl Constants for Gf163 {
    const BITS: usize = 163;
    const TERMS: &[usize] = &[7, 6, 3, 0];
    const ID: [u8; 4] = *b"SECB";
    const PROGRAM: &[u16] = &include!("../generated/coprocessor.rs");
    const ZERO: Self::Bytes = [0; _];
    type Bytes = [u8; 21];
}

impl Constants for Gf233 {
    const BITS: usize = 233;
    const TERMS: &[usize] = &[74, 0];
    const PROGRAM: &[u16] = &include!("../generated/coprocessor_233.rs");
    const ZERO: Self::Bytes = [0; _];
    type Bytes = [u8; 30];
}

impl Constants for Gf283 {
    const BITS: usize = 283;
    const TERMS: &[usize] = &[12, 7, 5, 0];
    const PROGRAM: &[u16] = &include!("../generated/coprocessor_283.rs");
    const ZERO: Self::Bytes = [0; _];
    type Bytes = [u8; 36];
}
