//! Verification under a key whose table was made beforehand.

use core::fmt;

use digest::Digest;
use secant_curve::{Arithmetic, Guard, KeyTable};
use secant_field::Array;

use super::equations::{self, digest_scalar};
use super::signature::Signature;
use crate::curve::{Curve, PreparedBytes};
use crate::error::{Error, require};
use crate::public_key::PublicKey;

/// A public key as a table of its multiples, with which it verifies about twice as fast.
/// The gain is less on secp256k1, where a plain verification already has half the doublings.
///
/// Make one at run time with [`PublicKey::prepare`], or keep one in flash: `secant pubkey --format rust --prepared`
/// writes its bytes, which are the same on every target and in every release.
///
/// ```
/// use secant::{P256, PreparedKey, SecretKey};
///
/// # let key = SecretKey::<P256>::from_exact_bytes(&[7; 32])?;
/// # let signature = key.sign(b"firmware");
/// let prepared = key.public_key().prepare();
/// prepared.verify(b"firmware", &signature)?;
///
/// let stored: [u8; 2048] = *prepared.as_bytes();
/// PreparedKey::<P256>::from_trusted_bytes(stored).verify(b"firmware", &signature)?;
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct PreparedKey<C: Curve>(PreparedBytes<C>);

impl<C: Curve> PublicKey<C> {
    /// Makes the key's table, which costs about as much as three verifications.
    pub fn prepare(&self) -> PreparedKey<C> {
        let mut prepared = PreparedKey(PreparedBytes::<C>::filled(0));
        C::Arithmetic::prepare_vartime(&Guard::enter(), &self.0, AsMut::<[u8]>::as_mut(&mut prepared.0));
        prepared
    }
}

/// Verification gives what that of the [`PublicKey`] does, and takes variable time too.
impl<C: Curve> PreparedKey<C> {
    /// Takes what [`as_bytes`](Self::as_bytes) gave. It can initialise a `static`, which then lies in flash.
    ///
    /// The bytes stand for the key, so whoever can change them can sign. Each use checks only the first entry, which
    /// catches erased flash and another curve's table as [`Error::MalformedPreparedKey`]. To check the whole, compare it
    /// with the result of [`PublicKey::prepare`].
    pub const fn from_trusted_bytes(bytes: PreparedBytes<C>) -> Self {
        Self(bytes)
    }

    /// The table.
    pub const fn as_bytes(&self) -> &PreparedBytes<C> {
        &self.0
    }

    /// [`PublicKey::verify`].
    pub fn verify(&self, message: &[u8], signature: &Signature<C>) -> Result<(), Error> {
        self.verify_digest(C::Hash::new_with_prefix(message), signature)
    }

    /// [`PublicKey::verify_digest`].
    pub fn verify_digest<D: Digest>(&self, digest: D, signature: &Signature<C>) -> Result<(), Error> {
        self.verify_prehash(&digest.finalize(), signature)
    }

    /// [`PublicKey::verify_prehash`].
    pub fn verify_prehash(&self, prehash: &[u8], signature: &Signature<C>) -> Result<(), Error> {
        let (guard, e) = (Guard::enter(), digest_scalar::<C>(prehash)?);
        let claim = equations::claim(self.table()?, &e, signature, &signature.s.invert_vartime());
        equations::verdict(C::Arithmetic::holds_prepared_vartime(&guard, &claim))
    }

    pub(crate) fn table(&self) -> Result<KeyTable<'_>, Error> {
        let table = KeyTable(self.0.as_ref());
        require(table.starts_on_curve(&C::Arithmetic::built_in()), Error::MalformedPreparedKey).map(|()| table)
    }
}

impl<C: Curve> fmt::Debug for PreparedKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PreparedKey({}, ..)", C::ID)
    }
}
