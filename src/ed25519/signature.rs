//! Signatures.

use core::fmt;

use secant_curve::curve25519::{Affine, Number, Subgroup, encode, from_bytes};
use secant_curve::{Order, PublicScalar};
use secant_field::{Limbs, in_place};

use crate::buffer::debug;
use crate::error::{Error, require};
use crate::raw_key::exactly;

/// An Ed25519 signature: an encoded point R, and a number S below the group's order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature {
    pub(crate) r: Number,
    pub(crate) s: PublicScalar<Subgroup>,
}

impl Signature {
    /// Reads R‖S, in exactly 64 bytes.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureOutOfRange`] if S is not below the order.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let halves = exactly::<64>(bytes)?.as_chunks().0;
        let signature = Self { r: from_bytes(&halves[0]), s: PublicScalar(from_bytes(&halves[1])) };
        require(signature.s.0.is_below(Subgroup::order().value()).declassify(), Error::SignatureOutOfRange)?;
        Ok(signature)
    }

    /// R‖S.
    pub fn to_bytes(&self) -> [u8; 64] {
        in_place(|place| if place < 32 { self.r.byte(place) } else { self.s.0.byte(place - 32) })
    }

    /// The last comparison of every verification: whether S·B − h·A is written as R is.
    #[inline(always)]
    pub(super) fn verdict(&self, commitment: &Affine) -> Result<(), Error> {
        require(encode(commitment).equals(&self.r).declassify(), Error::BadSignature)
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(f, "ed25519::Signature", &self.to_bytes())
    }
}
