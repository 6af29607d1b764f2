//! Hardened key generation, ECDH and ECDSA.

use core::marker::PhantomData;

use digest::Digest;
use rand_core::TryCryptoRng;
use secant_curve::hardened::{Base, Factor, Product, Shares};
use secant_curve::{Affine, Arithmetic, Guard, Order};
use secant_field::declassify;

use super::random::{Source, reduced, twice, unchanged};
use super::release::{Operation, anew, passed, release};
use super::signing::Committed;
use super::verdict::Verdict;
use crate::buffer::to_array;
use crate::curve::{Coordinate, Curve, PublicScalar, SecretScalar};
use crate::ecdh::SharedSecret;
use crate::ecdsa::equations::{self, digest_scalar};
use crate::ecdsa::nonce::with_nonces;
use crate::ecdsa::signature::Signature;
use crate::error::{Error, require};
use crate::public_key::PublicKey;
use crate::secret_key::SecretKey;

type Number<C> = <<C as crate::curve::Internals>::Arithmetic as Order>::Scalar;

/// A fresh key, and its public key.
#[inline(always)]
pub fn generate<C: Curve, R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<(SecretKey<C>, PublicKey<C>), Error> {
    release(rng, Generation(PhantomData))
}

/// The public key of `key`.
#[inline(always)]
pub fn public_key<C: Curve, R: TryCryptoRng + ?Sized>(rng: &mut R, key: &SecretKey<C>) -> Result<PublicKey<C>, Error> {
    release(rng, Derivation(key))
}

/// What [`SecretKey::diffie_hellman`] gives.
#[inline(always)]
pub fn diffie_hellman<C: Curve, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    key: &SecretKey<C>,
    peer: &PublicKey<C>,
) -> Result<SharedSecret<C>, Error> {
    release(rng, Agreement { key, peer, scalar: Clone::clone })
}

/// What [`SecretKey::cofactor_diffie_hellman`] gives.
#[inline(always)]
pub fn cofactor_diffie_hellman<C: Curve, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    key: &SecretKey<C>,
    peer: &PublicKey<C>,
) -> Result<SharedSecret<C>, Error> {
    release(rng, Agreement { key, peer, scalar: SecretScalar::<C>::times_cofactor })
}

/// Signs `message`, with the curve's [default hash](Curve::Hash). The nonce is hedged, so no two signatures are alike.
#[inline(always)]
pub fn sign<C: Curve, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    key: &SecretKey<C>,
    message: &[u8],
) -> Result<Signature<C>, Error> {
    release(rng, Signing { key, input: message, to_scalar: |message| digest_scalar::<C>(&C::Hash::digest(message)) })
}

/// Signs a digest that was computed elsewhere. It must have 16 bytes or more.
#[inline(always)]
pub fn sign_prehash<C: Curve, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    key: &SecretKey<C>,
    prehash: &[u8],
) -> Result<Signature<C>, Error> {
    release(rng, Signing { key, input: prehash, to_scalar: digest_scalar::<C> })
}

/// [`PublicKey::verify`], twice, with the hashing.
#[inline(always)]
pub fn verify<C: Curve>(key: &PublicKey<C>, message: &[u8], signature: &Signature<C>) -> Verdict {
    Verdict::of(move || key.verify(message, signature))
}

/// [`PublicKey::verify_prehash`], twice. A fault in the caller's own hashing is not noticed: see [`Verdict::of`].
#[inline(always)]
pub fn verify_prehash<C: Curve>(key: &PublicKey<C>, prehash: &[u8], signature: &Signature<C>) -> Verdict {
    Verdict::of(move || key.verify_prehash(prehash, signature))
}

struct Derivation<'a, C: Curve>(&'a SecretKey<C>);

impl<C: Curve> Operation for Derivation<'_, C> {
    type Number = Number<C>;
    type State = Product<Coordinate<C>, 2>;
    type Output = PublicKey<C>;

    const IS_BINARY: bool = C::ID.is_binary();
    const BLANK: Self::State = Product::BLANK;

    fn multiply(&self, guard: &Guard, random: &mut dyn Source, product: &mut Self::State) -> Result<(), Error> {
        C::Arithmetic::mul_checked(
            guard,
            random.blind_key(Factor::Last, &|| anew(&self.0).0.clone())?,
            Base::Generator,
            product,
        );
        Ok(())
    }

    fn finish(&self, _: &mut dyn Source, product: &Self::State) -> Result<PublicKey<C>, Error> {
        let [x, y] = declassify(*passed(product)?);
        Ok(PublicKey(Affine { x, y }))
    }
}

struct Generation<C>(PhantomData<C>);

impl<C: Curve> Operation for Generation<C> {
    type Number = Number<C>;
    type State = ([SecretKey<C>; 2], Product<Coordinate<C>, 2>);
    type Output = (SecretKey<C>, PublicKey<C>);

    const IS_BINARY: bool = C::ID.is_binary();
    const BLANK: Self::State = ([const { SecretKey(SecretScalar::<C>::ZERO) }; 2], Product::BLANK);

    /// Two draws are added, so that a fault in one leaves the key as good. A key of 0 fails the check.
    fn multiply(&self, guard: &Guard, random: &mut dyn Source, (key, product): &mut Self::State) -> Result<(), Error> {
        *key = twice(SecretKey(random.scalar()?.add(&random.scalar::<C::Arithmetic>()?)));
        Derivation(&key[0]).multiply(guard, random, product)
    }

    fn finish(&self, random: &mut dyn Source, (key, product): &Self::State) -> Result<Self::Output, Error> {
        let key = unchanged(key)?;
        reduced(&key.0)?;
        Ok((key.clone(), Derivation(key).finish(random, product)?))
    }
}

struct Agreement<'a, C: Curve> {
    key: &'a SecretKey<C>,
    peer: &'a PublicKey<C>,
    scalar: fn(&SecretScalar<C>) -> SecretScalar<C>,
}

impl<C: Curve> Operation for Agreement<'_, C> {
    type Number = Number<C>;
    type State = Product<Coordinate<C>, 2>;
    type Output = SharedSecret<C>;

    const IS_BINARY: bool = C::ID.is_binary();
    const BLANK: Self::State = Product::BLANK;

    fn multiply(&self, guard: &Guard, random: &mut dyn Source, product: &mut Self::State) -> Result<(), Error> {
        let blinding = random.blind_key(Factor::First, &|| (self.scalar)(&anew(&self.key).0))?;
        C::Arithmetic::mul_checked(guard, blinding, Base::Point([&anew(&self.peer).0, &anew(&self.peer).0]), product);
        Ok(())
    }

    fn finish(&self, _: &mut dyn Source, product: &Self::State) -> Result<SharedSecret<C>, Error> {
        Ok(SharedSecret::take(&mut { passed(product)?[0] }))
    }
}

struct Signing<'a, C: Curve> {
    key: &'a SecretKey<C>,
    input: &'a [u8],
    to_scalar: fn(&[u8]) -> Result<PublicScalar<C>, Error>,
}

impl<C: Curve> Signing<'_, C> {
    fn key(&self) -> SecretScalar<C> {
        anew(&self.key).0.clone()
    }

    fn digest(&self) -> Result<PublicScalar<C>, Error> {
        (self.to_scalar)(anew(&self.input))
    }
}

impl<C: Curve> Operation for Signing<'_, C> {
    type Number = Number<C>;
    /// The digest is kept too, since a stray store can change the message in the caller's memory.
    type State = (Committed<C::Arithmetic, Product<Coordinate<C>, 2>>, Option<PublicScalar<C>>);
    type Output = Signature<C>;

    const IS_BINARY: bool = C::ID.is_binary();
    const BLANK: Self::State = (Committed::blank(Product::BLANK), None);

    /// One share of the nonce is random, and the other comes from RFC 6979 with the first as its hedge. Either alone
    /// makes the sum safe. The hash gets a share of the key, which is as secret as the key if the generator is known.
    fn multiply(&self, guard: &Guard, random: &mut dyn Source, state: &mut Self::State) -> Result<(), Error> {
        let (Committed { key, nonce, commitment }, digest) = state;
        random.share(&|| self.key(), key)?;
        let (e, share, hedge) =
            (digest.insert(self.digest()?), SecretKey(key.0[0].clone()), random.scalar::<C::Arithmetic>()?);
        let hedge_bytes: C::ScalarBytes = to_array(hedge.as_ref());
        let derived = with_nonces::<C, C::Hash, _>(&share, e, hedge_bytes.as_ref(), |k| Some(k.clone()));
        *nonce = twice(Shares([derived, hedge]));
        C::Arithmetic::mul_checked(
            guard,
            random.blind(Factor::Last, &nonce[0], &|term| nonce[1].plus(term))?,
            Base::Generator,
            commitment,
        );
        Ok(())
    }

    /// The key, the digest and the nonce are all multiplied by one random t. An r or s of 0 is far likelier to be a
    /// fault than chance.
    fn finish(&self, random: &mut dyn Source, (state, digest): &Self::State) -> Result<Signature<C>, Error> {
        let e = self.digest()?;
        require(digest.as_ref() == Some(&e), Error::FaultDetected)?;
        let ([x, _], t) = (passed(&state.commitment)?, random.scalar()?);
        let key = &mut { Shares::ZERO };
        random.share_again(&|| self.key(), &state.key, key)?;
        let (key, e) = (SecretKey(key.times(&t)), t.mul(&e));
        equations::signature(&key, &e, x, &state.nonce()?.times(&t).invert()).ok_or(Error::FaultDetected)
    }
}
