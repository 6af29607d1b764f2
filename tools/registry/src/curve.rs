//! What an entry says of a curve.

use std::fmt;

use crate::field::{Field, bit_length};

/// A curve. Numbers are big-endian, and have no leading zero byte unless they are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Curve {
    /// Its place in `CurveId`. Programs can see that, so a new curve takes the next one.
    pub place: usize,
    /// The name in SEC 2 or RFC 5639.
    pub name: &'static str,
    /// The name of its type, and of its `CurveId`.
    pub type_name: &'static str,
    /// The Cargo feature that adds it.
    pub feature: &'static str,
    /// NIST's and OpenSSL's names, where they differ.
    pub aliases: &'static [&'static str],
    /// The content octets of the object identifier.
    pub oid: &'static [u8],
    /// The field of the coordinates.
    pub field: Field,
    /// The coefficient a.
    pub a: &'static [u8],
    /// The coefficient b.
    pub b: &'static [u8],
    /// x(G).
    pub generator_x: &'static [u8],
    /// y(G).
    pub generator_y: &'static [u8],
    /// The prime order n of G. The scalar field is in Montgomery form, on each target's kernel for any modulus.
    pub order: &'static [u8],
    /// The number of points, divided by n.
    pub cofactor: u8,
    /// The hash where the user names none.
    pub hash: Hash,
    /// How its points are multiplied.
    pub methods: Methods,
}

/// A hash, by the name of its type in `sha2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hash {
    /// SHA-256.
    Sha256,
    /// SHA-384.
    Sha384,
    /// SHA-512.
    Sha512,
}

/// A curve's methods of multiplication. Multiples of G always come from a comb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Methods {
    /// The method for any other point.
    pub variable_base: Multiplication,
    /// Whether x86-64 has two more tables of G, of 118 KiB together: one with no doublings, and one whose places AVX-512
    /// IFMA runs side by side, which needs an order of exactly 256 bits. Verification reads the second on every back end.
    pub has_x86_combs: bool,
}

/// A method for k·P and u·G + v·Q, by the name of its type in `secant-curve`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multiplication {
    /// Signed windows in Jacobian coordinates.
    Windows,
    /// The same on both halves of a scalar, with the constants of secp256k1.
    Endomorphism,
    /// The López–Dahab ladder.
    Ladder,
}

pub(crate) const WINDOWS: Methods = Methods { variable_base: Multiplication::Windows, has_x86_combs: false };
pub(crate) const LADDER: Methods = Methods { variable_base: Multiplication::Ladder, has_x86_combs: false };

impl Curve {
    /// Its name, and then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    /// Whether it lies over GF(2^m).
    pub const fn is_binary(&self) -> bool {
        matches!(self.field, Field::Binary(_))
    }

    /// The width of a coordinate in bytes.
    pub const fn field_len(&self) -> usize {
        self.field.bits().div_ceil(8)
    }

    /// The width of a scalar in bytes.
    pub const fn scalar_len(&self) -> usize {
        self.order.len()
    }

    /// Its strength in bits, as SEC 2 rates it.
    pub const fn security_bits(&self) -> u32 {
        match self.field.bits() {
            ..192 => 80,
            192..224 => 96,
            224..256 => 112,
            256..384 => 128,
            384..512 => 192,
            _ => 256,
        }
    }

    /// The width of a scalar in bits.
    pub const fn order_bits(&self) -> usize {
        bit_length(self.order)
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
