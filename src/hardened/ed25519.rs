//! Hardened Ed25519.

use rand_core::TryCryptoRng;
use secant_curve::Guard;
use secant_curve::curve25519::hardened::{self, Coordinates};
use secant_curve::curve25519::{Number, Scalar, Subgroup, to_bytes};
use secant_curve::hardened::{Factor, Product, Shares};
use sha2::Sha512;

use super::random::{Source, twice, unchanged};
use super::release::{Operation, anew, passed, release};
use super::signing::Committed;
use super::verdict::Verdict;
use crate::ed25519::message::{to_scalar, update};
use crate::ed25519::secret_key::{Secrets, commitment, response};
use crate::ed25519::{Message, PublicKey, SecretKey, Signature};
use crate::error::{Error, require};
use crate::raw_key::SecretBytes;

/// A fresh key.
#[inline(always)]
pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<SecretKey, Error> {
    release(rng, Derivation(None))
}

/// What [`SecretKey::from_bytes`] gives. The scheme hashes the bare seed, which no blinding can hide, so keep the key
/// rather than make it again for each signature.
#[inline(always)]
pub fn from_seed<R: TryCryptoRng + ?Sized>(rng: &mut R, seed: &[u8; 32]) -> Result<SecretKey, Error> {
    release(rng, Derivation(Some(seed)))
}

/// Signs `message`. The nonce is hedged, so no two signatures are alike. Any verifier accepts them.
#[inline(always)]
pub fn sign<'m, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    key: &SecretKey,
    message: impl Into<Message<'m>>,
) -> Result<Signature, Error> {
    release(rng, Signing { key, message: &message.into() })
}

/// [`PublicKey::verify`], with the hashing.
#[inline(always)]
pub fn verify<'m>(key: &PublicKey, message: impl Into<Message<'m>>, signature: &Signature) -> Verdict {
    let message = message.into();
    Verdict::of(move || key.verify(message, signature))
}

/// Of a given seed, or of a fresh one.
struct Derivation<'a>(Option<&'a [u8; 32]>);

impl Operation for Derivation<'_> {
    type Number = Number;
    /// The seed, the scalar that was multiplied, and the product.
    type State = ([SecretBytes; 2], Shares<Subgroup>, Coordinates);
    type Output = SecretKey;

    const BLANK: Self::State = ([const { SecretBytes([0; 32]) }; 2], Shares::ZERO, Product::BLANK);

    fn multiply(&self, guard: &Guard, random: &mut dyn Source, state: &mut Self::State) -> Result<(), Error> {
        let (seed, multiplied, product) = state;
        *seed = self.0.map_or_else(|| random.seed(), |given| Ok(twice(SecretBytes::copied(given))))?;
        random.share(&|| Secrets::expand::<Sha512>(&seed[0].0).scalar.clone(), multiplied)?;
        hardened::mul_base(
            guard,
            random.blind(Factor::Last, multiplied, &|term| anew(&&*multiplied).plus(term))?,
            product,
        );
        Ok(())
    }

    fn finish(&self, random: &mut dyn Source, (seed, multiplied, product): &Self::State) -> Result<SecretKey, Error> {
        let ([point @ .., _], seed) = (passed(product)?, unchanged(seed)?);
        require(self.0.is_none_or(|given| SecretBytes::copied(given) == *seed), Error::FaultDetected)?;
        let key = Secrets::expand::<Sha512>(&seed.0).into_key(point);
        random.share_again(&|| key.secrets.scalar.clone(), multiplied, &mut { Shares::ZERO }).map(|()| key)
    }

    /// Keys that are equal need only have the same seed.
    fn agree(first: &SecretKey, second: &SecretKey) -> bool {
        first.secrets == second.secrets && first.public_key() == second.public_key()
    }
}

struct Signing<'a> {
    key: &'a SecretKey,
    message: &'a Message<'a>,
}

impl Signing<'_> {
    fn key(&self) -> Scalar {
        anew(&self.key).secrets.scalar.clone()
    }
}

impl Operation for Signing<'_> {
    type Number = Number;
    type State = Committed<Subgroup, Coordinates>;
    type Output = Signature;

    const BLANK: Self::State = Committed::blank(Product::BLANK);

    /// One share of the nonce is random, and the other is a hash of the first, the message and a share of the key.
    /// Either alone makes the sum safe. The key's own prefix is not used, since hashing it would show it.
    fn multiply(&self, guard: &Guard, random: &mut dyn Source, state: &mut Self::State) -> Result<(), Error> {
        let Committed { key, nonce, commitment } = state;
        random.share(&|| self.key(), key)?;
        let (hedge, mut hash) = (random.scalar::<Subgroup>()?, Sha512::default());
        self.message.start(&mut hash, [&to_bytes(key.0[0].as_ref()), &to_bytes(hedge.as_ref())]);
        update(&mut hash, self.message.bytes);
        *nonce = twice(Shares([to_scalar(hash), hedge]));
        hardened::mul_base(guard, random.blind(Factor::Last, &nonce[0], &|term| nonce[1].plus(term))?, commitment);
        Ok(())
    }

    /// The equation is linear, so it runs on each share of the key and the nonce.
    fn finish(&self, random: &mut dyn Source, state: &Self::State) -> Result<Signature, Error> {
        let ([point @ .., _], message) = (passed(&state.commitment)?, anew(&self.message));
        let key = &mut { Shares::ZERO };
        random.share_again(&|| self.key(), &state.key, key)?;
        let r = commitment(point);
        let mut challenge = anew(&self.key).challenge_hash(message, &r);
        update(&mut challenge, message.bytes);
        let (h, k) = (to_scalar(challenge), state.nonce()?);
        Ok(Signature { r, s: response(&key.0[0], &h, &k.0[0]).add(&response(&key.0[1], &h, &k.0[1])).declassify() })
    }
}
