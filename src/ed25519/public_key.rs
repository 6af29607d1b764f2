//! Public keys, and verification.

use core::fmt;

use digest::FixedOutput;
use digest::consts::U64;
use secant_curve::Guard;
use secant_curve::curve25519::{
    self, Affine, Number, encode, from_bytes, has_small_order, is_canonical, to_bytes, y_of,
};
use secant_field::declassify;
use sha2::Sha512;

use super::message::Message;
use super::signature::Signature;
use super::verifier::Verifier;
use crate::buffer::debug;
use crate::error::{Error, require};
use crate::key_file::rfc8410::Scheme;
use crate::key_file::{KeyDer, KeyPem};
use crate::raw_key::exactly;

/// A public key: 32 bytes that encode a point of the curve. Two are equal if their bytes are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey {
    encoded: Number,
    x: Number,
}

impl PublicKey {
    /// Reads exactly 32 bytes. This takes a square root, which costs a fifteenth of a verification.
    ///
    /// # Errors
    ///
    /// [`Error::PointNotOnCurve`] if no point has this y.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let encoded = from_bytes(exactly(bytes)?);
        Ok(Self {
            encoded,
            x: curve25519::decompress_vartime(&Guard::enter(), &encoded).ok_or(Error::PointNotOnCurve)?,
        })
    }

    /// The bytes that it was read from.
    #[inline]
    pub fn to_bytes(&self) -> [u8; 32] {
        to_bytes(&self.encoded)
    }

    /// The key as SPKI DER.
    pub fn to_spki_der(&self) -> KeyDer {
        Scheme::Ed25519.spki(&self.to_bytes())
    }

    /// The key as SPKI PEM, labelled `PUBLIC KEY`.
    pub fn to_spki_pem(&self) -> KeyPem {
        self.to_spki_der().to_pem("PUBLIC KEY")
    }

    pub(super) fn derived(point: &Affine) -> Self {
        let point = declassify(*point);
        Self { encoded: encode(&point), x: point[0] }
    }

    #[inline(always)]
    pub(super) fn point(&self) -> Affine {
        [self.x, y_of(&self.encoded)]
    }
}

/// Verification, which handles public values only and takes variable time.
impl PublicKey {
    /// Checks a signature by the [default rule](super#which-signatures-are-valid).
    pub fn verify<'m>(&self, message: impl Into<Message<'m>>, signature: &Signature) -> Result<(), Error> {
        self.verifier(message, signature).finish()
    }

    /// [`check_strict`](Self::check_strict), and then [`verify`](Self::verify).
    pub fn verify_strict<'m>(&self, message: impl Into<Message<'m>>, signature: &Signature) -> Result<(), Error> {
        self.check_strict(signature)?;
        self.verify(message, signature)
    }

    /// What the strict rule adds, for use before a verification in any form. **It does not verify the signature.**
    ///
    /// # Errors
    ///
    /// [`Error::CoordinateOutOfRange`] if the key or R is not canonical, and [`Error::PointOfSmallOrder`].
    pub fn check_strict(&self, signature: &Signature) -> Result<(), Error> {
        [&self.encoded, &signature.r].into_iter().try_for_each(|point| {
            require(is_canonical(point), Error::CoordinateOutOfRange)?;
            require(!has_small_order(point), Error::PointOfSmallOrder)
        })
    }

    /// Starts to check a signature of a message that comes in pieces. `start` is the first, and may be empty.
    pub fn verifier<'a, 'm>(&'a self, start: impl Into<Message<'m>>, signature: &'a Signature) -> Verifier<'a, Self> {
        self.verifier_with_hash(Sha512::default(), start, signature)
    }

    /// The same on another SHA-512, such as a chip's own, which must not have been fed yet.
    #[inline(always)]
    pub fn verifier_with_hash<'a, 'm, H: FixedOutput<OutputSize = U64>>(
        &'a self,
        hash: H,
        start: impl Into<Message<'m>>,
        signature: &'a Signature,
    ) -> Verifier<'a, Self, H> {
        Verifier::new(hash, self, &self.to_bytes(), &start.into(), signature)
    }
}

impl<H: FixedOutput<OutputSize = U64>> Verifier<'_, PublicKey, H> {
    /// Whether the signature is valid for all the pieces.
    #[inline(always)]
    pub fn finish(self) -> Result<(), Error> {
        let (key, signature, terms) = (self.key, self.signature, self.terms());
        signature.verdict(&curve25519::commitment_vartime(&Guard::enter(), &terms, &key.point()))
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(f, "ed25519::PublicKey", &self.to_bytes())
    }
}
