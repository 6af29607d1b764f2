//! Schnorr signatures on secp256k1 with x-only keys, by BIP-340.
//!
//! ```
//! use secant::bip340::{PublicKey, Signature, SigningKey};
//! use secant::{Secp256k1, SecretKey};
//!
//! # let mut rng = secant::rand_core::UnwrapErr(getrandom::SysRng);
//! let key = SigningKey::new(&SecretKey::<Secp256k1>::generate(&mut rng)?);
//! let (public, signature) = (key.public_key().to_bytes(), key.sign_hedged(&mut rng, b"sighash")?.to_bytes());
//!
//! PublicKey::from_bytes(&public)?.verify(b"sighash", &Signature::from_bytes(&signature)?)?;
//! # Ok::<(), secant::Error>(())
//! ```

use core::fmt;

use digest::Digest;
use rand_core::TryCryptoRng;
use secant_curve::{Affine, Arithmetic, Guard, Order};
use secant_field::{Limbs, declassify};
use sha2::Sha256;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::buffer::{debug, to_array};
use crate::curve::{AffinePoint, Coordinate, Internals, PublicScalar, SecretScalar};
use crate::error::{Error, require};
use crate::{Secp256k1, SecretKey};

type Group = <Secp256k1 as Internals>::Arithmetic;
type Secret = SecretScalar<Secp256k1>;

/// A private key with its public key, which every signature needs. It is wiped when dropped, and prints nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct SigningKey {
    /// Negated where that gives the public point an even y.
    scalar: Secret,
    public: PublicKey,
}

/// An x-only public key: the point with that x and an even y.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey(AffinePoint<Secp256k1>);

/// A signature: the x of a point R, and a number s below the curve's order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature {
    r: Coordinate<Secp256k1>,
    s: PublicScalar<Secp256k1>,
}

impl SigningKey {
    /// Costs one multiplication, so keep the result for many signatures.
    pub fn new(key: &SecretKey<Secp256k1>) -> Self {
        let (scalar, point) = with_even_y(&Guard::enter(), &key.0);
        Self { scalar, public: PublicKey(point) }
    }

    /// The x-only public key.
    pub fn public_key(&self) -> PublicKey {
        self.public
    }

    /// Signs a message of any length, with fresh auxiliary bytes as the BIP recommends.
    ///
    /// # Errors
    ///
    /// [`Error::GeneratorFailed`] if the generator says so.
    pub fn sign_hedged<R: TryCryptoRng + ?Sized>(&self, rng: &mut R, message: &[u8]) -> Result<Signature, Error> {
        let mut auxiliary = Zeroizing::new([0; 32]);
        rng.try_fill_bytes(&mut *auxiliary).map_err(|_| Error::GeneratorFailed)?;
        self.sign_with_auxiliary(&auxiliary, message)
    }

    /// The same with the caller's `auxiliary` bytes. Any will do, zeros too: the signature is then deterministic.
    ///
    /// # Errors
    ///
    /// [`Error::UnusableNonce`] if the nonce is 0, for which nobody can find an input.
    pub fn sign_with_auxiliary(&self, auxiliary: &[u8; 32], message: &[u8]) -> Result<Signature, Error> {
        let (guard, key) = (Guard::enter(), self.public.to_bytes());
        let mut masked = Zeroizing::new(to_array::<[u8; 32]>(self.scalar.as_ref()));
        let mask = Zeroizing::new(tagged_hash(b"BIP0340/aux", &[auxiliary]));
        (0..32).for_each(|place| masked[place] ^= mask[place]);
        let nonce = Secret::reduce(&*Zeroizing::new(tagged_hash(b"BIP0340/nonce", &[&*masked, &key, message])));
        require(!nonce.is_zero(), Error::UnusableNonce)?;

        let (nonce, Affine { x: r, .. }) = with_even_y(&guard, &nonce);
        Ok(Signature { r, s: self.scalar.mul(&challenge(&r, &key, message)).add(&nonce).declassify() })
    }
}

impl PublicKey {
    /// Reads exactly 32 bytes.
    ///
    /// # Errors
    ///
    /// [`Error::CoordinateOutOfRange`] or [`Error::PointNotOnCurve`] if no point has that x.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        require(bytes.len() == 32, Error::Length { expected: 32, found: bytes.len() })?;
        Ok(Self(Group::decompress(&Guard::enter(), &Limbs::from_be_bytes(bytes), false)?))
    }

    /// x, big-endian.
    pub fn to_bytes(&self) -> [u8; 32] {
        to_array(&self.0.x)
    }

    /// Checks that s·G − e·P is R, where e is the hash of R, the key and `message`.
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        let scalars = [signature.s, challenge(&signature.r, &self.to_bytes(), message).neg()];
        let point = Group::double_mul_vartime(&Guard::enter(), &scalars, &self.0);
        require(point != Affine::INFINITY && point.x == signature.r && point.y[0] & 1 == 0, Error::BadSignature)
    }
}

/// Drops the sign of y.
impl From<crate::PublicKey<Secp256k1>> for PublicKey {
    fn from(crate::PublicKey(point): crate::PublicKey<Secp256k1>) -> Self {
        Self(if point.y[0] & 1 == 0 { point } else { Group::negate(&Guard::enter(), &point) })
    }
}

/// The point with an even y, to which `hazmat` can add a Taproot tweak.
impl From<PublicKey> for crate::PublicKey<Secp256k1> {
    fn from(key: PublicKey) -> Self {
        Self(key.0)
    }
}

impl Signature {
    /// Reads r‖s, in exactly 64 bytes.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureOutOfRange`] if s is not below the order. An r that is no x is left to verification.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let ([r, s], []) = bytes.as_chunks::<32>() else {
            return Err(Error::Length { expected: 64, found: bytes.len() });
        };
        let signature = Self { r: Limbs::from_be_bytes(r), s: secant_curve::PublicScalar(Limbs::from_be_bytes(s)) };
        require(signature.s.0.is_below(Group::order().value()).declassify(), Error::SignatureOutOfRange)?;
        Ok(signature)
    }

    /// r‖s.
    pub fn to_bytes(&self) -> [u8; 64] {
        secant_field::in_place(|place| if place < 32 { self.r.byte(31 - place) } else { self.s.0.byte(63 - place) })
    }
}

/// Whichever of k and −k has a multiple of G with an even y, and that multiple. Which one it is stays secret.
fn with_even_y(guard: &Guard, k: &Secret) -> (Secret, AffinePoint<Secp256k1>) {
    let point = Group::mul_generator(guard, k);
    let is_odd = point.y.bit(0);
    let even = Affine::select(is_odd, &Group::negate(guard, &point), &point);
    (Secret::new(Limbs::select(is_odd, k.neg().as_ref(), k.as_ref())), declassify(even))
}

fn challenge(r: &Coordinate<Secp256k1>, key: &[u8; 32], message: &[u8]) -> PublicScalar<Secp256k1> {
    PublicScalar::<Secp256k1>::from_digest(&tagged_hash(
        b"BIP0340/challenge",
        &[&to_array::<[u8; 32]>(r), key, message],
    ))
}

#[inline(never)]
fn tagged_hash(tag: &[u8], parts: &[&[u8]]) -> [u8; 32] {
    let (tag, mut hash) = (Sha256::digest(tag), Sha256::new());
    [&tag[..]; 2].iter().chain(parts).for_each(|part| hash.update(part));
    hash.finalize().into()
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").finish_non_exhaustive()
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(f, "bip340::PublicKey", &self.to_bytes())
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(f, "bip340::Signature", &self.to_bytes())
    }
}

impl ZeroizeOnDrop for SigningKey {}
