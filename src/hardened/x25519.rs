//! Hardened X25519.

use rand_core::TryCryptoRng;
use secant_curve::curve25519::hardened::{self, Coordinates, Peer, Side, Twist};
use secant_curve::curve25519::{Number, Subgroup};
use secant_curve::hardened::{Factor, Product, Shares};
use secant_curve::{Guard, SecretScalar};

use super::random::{Source, split_key, unchanged};
use super::release::{Operation, anew, passed, release};
use crate::error::{Error, require};
use crate::raw_key::SecretBytes;
use crate::x25519::{PublicKey, SecretKey, SharedSecret};

/// A fresh key, and its public key.
#[inline(always)]
pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<(SecretKey, PublicKey), Error> {
    release(rng, Generation)
}

/// The public key of `key`.
#[inline(always)]
pub fn public_key<R: TryCryptoRng + ?Sized>(rng: &mut R, key: &SecretKey) -> Result<PublicKey, Error> {
    release(rng, Derivation(key))
}

/// What [`SecretKey::diffie_hellman`] gives, for any `peer`.
#[inline(always)]
pub fn diffie_hellman<R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    key: &SecretKey,
    peer: &PublicKey,
) -> Result<SharedSecret, Error> {
    release(rng, Agreement { key, peer })
}

struct Derivation<'a>(&'a SecretKey);

impl Operation for Derivation<'_> {
    type Number = Number;
    type State = Coordinates;
    type Output = PublicKey;

    const BLANK: Self::State = Product::BLANK;

    fn multiply(&self, guard: &Guard, random: &mut dyn Source, product: &mut Self::State) -> Result<(), Error> {
        hardened::mul_base(guard, random.blind_key(Factor::Last, &|| anew(&self.0).scalar())?, product);
        Ok(())
    }

    fn finish(&self, _: &mut dyn Source, product: &Self::State) -> Result<PublicKey, Error> {
        Ok(PublicKey::derived(&[passed(product)?[2]]))
    }
}

struct Generation;

impl Operation for Generation {
    type Number = Number;
    type State = ([SecretBytes; 2], Coordinates);
    type Output = (SecretKey, PublicKey);

    const BLANK: Self::State = ([const { SecretBytes([0; 32]) }; 2], Product::BLANK);

    fn multiply(&self, guard: &Guard, random: &mut dyn Source, (key, product): &mut Self::State) -> Result<(), Error> {
        *key = random.seed()?;
        let key = &key[0].0;
        hardened::mul_base(
            guard,
            random.blind_key(Factor::Last, &|| SecretKey::from_array(anew(&key)).scalar())?,
            product,
        );
        Ok(())
    }

    fn finish(&self, random: &mut dyn Source, (key, product): &Self::State) -> Result<Self::Output, Error> {
        let key = SecretKey::from_array(&unchanged(key)?.0);
        let public = Derivation(&key).finish(random, product)?;
        Ok((key, public))
    }
}

struct Agreement<'a> {
    key: &'a SecretKey,
    peer: &'a PublicKey,
}

impl Agreement<'_> {
    /// `None` if the peer, whose coordinate is `u`, lies on the other curve.
    fn multiply_on<S: Side>(
        &self,
        guard: &Guard,
        random: &mut dyn Source,
        u: &Number,
        product: &mut Product<Number, 1>,
    ) -> Option<Result<(), Error>> {
        let peer = Peer::<S>::new_vartime(guard, u)?;
        let mut multiply = || {
            require(!peer.has_small_order(), Error::ZeroSharedSecret)?;
            let key = || anew(&self.key).with_clamped(SecretScalar::<S>::reduce_single);
            let k = &mut { Shares::ZERO };
            random.share(&key, k)?;
            let (mask, masks) = (random.scalar::<S>()?, random.factors()?);
            let again = |factor: &SecretScalar<S>| split_key(&key, mask.clone()).times(factor);
            hardened::mul_u(guard, (k, &again), &masks, (&peer, &anew(&self.peer).0), product);
            Ok(())
        };
        Some(multiply())
    }
}

impl Operation for Agreement<'_> {
    type Number = Number;
    type State = Product<Number, 1>;
    type Output = SharedSecret;

    const BLANK: Self::State = Product::BLANK;

    fn multiply(&self, guard: &Guard, random: &mut dyn Source, product: &mut Self::State) -> Result<(), Error> {
        // Both inputs are read before any work, and again after it, since a stray store can change either.
        let (key, earlier, u) = (|| anew(&self.key).scalar(), &mut { Shares::ZERO }, anew(&self.peer).u());
        random.share(&key, earlier)?;
        let on_curve = self.multiply_on::<Subgroup>(guard, random, &u, product);
        on_curve
            .or_else(|| self.multiply_on::<Twist>(guard, random, &u, product))
            .unwrap_or(Err(Error::FaultDetected))?;
        random.share_again(&key, earlier, &mut { Shares::ZERO })
    }

    fn finish(&self, _: &mut dyn Source, product: &Self::State) -> Result<SharedSecret, Error> {
        SharedSecret::take(&mut { *passed(product)? })
    }
}
