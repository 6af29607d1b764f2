//! The keys, and what they agree on.

use core::fmt;

use rand_core::{CryptoRng, TryCryptoRng};
use secant_curve::Guard;
use secant_curve::curve25519::{self, Number, Scalar, clamped, from_bytes, to_bytes, y_of};
use secant_field::{Limbs, declassify};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::buffer::debug;
use crate::error::Error;
use crate::key_file::rfc8410::{self, Scheme};
use crate::key_file::{KeyDer, KeyPem, Wanted};
use crate::raw_key::{SecretBytes, exactly};

/// A private key: any 32 bytes. They are kept as they are, and clamped at each use.
///
/// It is wiped when dropped, prints nothing, and is compared in constant time.
#[derive(Clone, PartialEq, Eq)]
pub struct SecretKey(SecretBytes);

/// A public key: any 32 bytes. Two are equal if their bytes are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey(pub(crate) Number);

/// The result of a key agreement. It is wiped when dropped, prints nothing, and is compared in constant time.
///
/// Its bytes are not uniformly random: pass them through a key derivation function, together with both public keys.
#[derive(PartialEq, Eq)]
pub struct SharedSecret(SecretBytes);

impl SecretKey {
    /// A fresh key, from a generator that may fail.
    ///
    /// # Errors
    ///
    /// [`Error::GeneratorFailed`] if it says so, and [`Error::GeneratorGaveZeros`] if it seems not to be running.
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        SecretBytes::generate(rng).map(Self)
    }

    /// [`generate`](Self::generate) with no check: **a generator that gives only zeros yields a known key.**
    pub fn random<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let Ok(bytes) = SecretBytes::try_random(rng);
        Self(bytes)
    }

    /// Takes exactly 32 bytes.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        exactly(bytes).map(Self::from_array)
    }

    #[inline(always)]
    pub(crate) fn from_array(bytes: &[u8; 32]) -> Self {
        Self(SecretBytes::copied(bytes))
    }

    /// The bytes that it was made from.
    pub fn to_bytes(&self) -> Zeroizing<[u8; 32]> {
        Zeroizing::new(self.0.0)
    }

    /// The public key. Each call computes it anew.
    pub fn public_key(&self) -> PublicKey {
        let guard = Guard::enter();
        PublicKey::derived(&curve25519::mul_base_u(&guard, &self.scalar()))
    }

    /// The function X25519 on this key and `peer`.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroSharedSecret`] if `peer` has small order.
    #[inline]
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        let guard = Guard::enter();
        SharedSecret::take(&mut self.with_clamped(|k| curve25519::mul_u(&guard, k, &peer.u())))
    }

    /// Reads the contents of a key file: PKCS#8 by RFC 8410, as DER or PEM.
    ///
    /// It is as lenient as [`crate::SecretKey::from_key_file`]. A stored public part must match.
    pub fn from_key_file(file: &[u8]) -> Result<Self, Error> {
        rfc8410::read(file, Scheme::X25519, Wanted::Secret, Self::stored)
    }

    /// The key as PKCS#8 DER, as OpenSSL writes it.
    pub fn to_pkcs8_der(&self) -> KeyDer {
        Scheme::X25519.pkcs8(&self.0.0)
    }

    /// The key as PKCS#8 PEM, labelled `PRIVATE KEY`.
    pub fn to_pkcs8_pem(&self) -> KeyPem {
        self.to_pkcs8_der().to_pem("PRIVATE KEY")
    }

    fn stored(stored: &rfc8410::StoredKey<'_>) -> Result<Self, Error> {
        stored.secret_key(Self::from_bytes, |key| key.public_key().to_bytes())
    }

    #[inline(always)]
    pub(crate) fn with_clamped<R>(&self, user: impl FnOnce(&Number) -> R) -> R {
        let mut k = clamped(&self.0.0);
        let result = user(&k);
        k.wipe();
        result
    }

    /// The multiplier of the base point, whose order is ℓ.
    pub(crate) fn scalar(&self) -> Scalar {
        self.with_clamped(Scalar::reduce_single)
    }
}

impl PublicKey {
    /// Takes exactly 32 bytes.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(from_bytes(exactly(bytes)?)))
    }

    /// The bytes that it was made from.
    pub fn to_bytes(&self) -> [u8; 32] {
        to_bytes(&self.0)
    }

    /// Reads the contents of a key file: SPKI by RFC 8410, or anything that [`SecretKey::from_key_file`] reads.
    pub fn from_key_file(file: &[u8]) -> Result<Self, Error> {
        rfc8410::read(file, Scheme::X25519, Wanted::Any, |stored| match stored.public_only() {
            Some(bytes) => Self::from_bytes(bytes),
            None => Ok(SecretKey::stored(stored)?.public_key()),
        })
    }

    /// The key as SPKI DER.
    pub fn to_spki_der(&self) -> KeyDer {
        Scheme::X25519.spki(&self.to_bytes())
    }

    /// The key as SPKI PEM, labelled `PUBLIC KEY`.
    pub fn to_spki_pem(&self) -> KeyPem {
        self.to_spki_der().to_pem("PUBLIC KEY")
    }

    pub(crate) fn derived([u]: &[Number; 1]) -> Self {
        Self(declassify(*u))
    }

    #[inline(always)]
    pub(crate) fn u(&self) -> Number {
        y_of(&self.0)
    }
}

impl SharedSecret {
    /// Moves the secret out of `u`. Every way to agree ends here. Whether it is 0 depends on the peer's key alone.
    #[inline(always)]
    pub(crate) fn take([u]: &mut [Number; 1]) -> Result<Self, Error> {
        if u.is_zero().declassify() {
            return Err(Error::ZeroSharedSecret);
        }
        let secret = Self(SecretBytes(to_bytes(u)));
        u.wipe();
        Ok(secret)
    }

    /// The shared point's u, lowest byte first.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0.0
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").finish_non_exhaustive()
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(f, "x25519::PublicKey", &self.to_bytes())
    }
}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}

impl ZeroizeOnDrop for SecretKey {}
impl ZeroizeOnDrop for SharedSecret {}
