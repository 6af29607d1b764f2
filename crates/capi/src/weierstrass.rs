//! The functions of the prime and binary curves.

use secant::rand_core::TryCryptoRng;
use secant::resumable::{Agreement, KeyDerivation, Signing, Verification};
use secant::sha2::{Sha224, Sha256, Sha384, Sha512};
use secant::zeroize::Zeroizing;
use secant::{
    Curve, Error, FieldBytes, PointForm, PreparedBytes, PreparedKey, PublicKey, ScalarBytes, SecretKey, SharedSecret,
    Signature, SignatureBytes, hardened,
};

use crate::arguments::{Output, Place, read_twice, write_pair};
use crate::context::{Answer, Context, Roomy};
use crate::status::{Outcome, Status, in_place};
use crate::verdict::Slot;

#[inline(always)]
fn secret<C: Curve>(bytes: &[u8]) -> Outcome<SecretKey<C>> {
    Ok(SecretKey::from_exact_bytes(bytes)?)
}

#[inline(always)]
fn public<C: Curve>(bytes: &[u8]) -> Result<PublicKey<C>, Error> {
    PublicKey::from_sec1_exact(bytes, PointForm::Uncompressed)
}

/// It tells DER by its tag alone, which spares a verifier 240 bytes of parser.
#[inline(always)]
fn raw_signature<C: Curve>(bytes: &[u8]) -> Result<Signature<C>, Error> {
    match (bytes, size_of::<SignatureBytes<C>>()) {
        (_, expected) if bytes.len() == expected => {
            Signature::from_scalars(&bytes[..expected / 2], &bytes[expected / 2..])
        }
        ([0x30, ..], _) => Err(Error::SignatureIsDer),
        (_, expected) => Err(Error::Length { expected, found: bytes.len() }),
    }
}

/// A secret key's bytes, for where bytes of any kind are wanted.
struct KeyBytes<C: Curve>(Zeroizing<ScalarBytes<C>>);

impl<C: Curve> AsRef<[u8]> for KeyBytes<C> {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl<C: Curve> Answer for PublicKey<C> {
    const LENGTH: usize = 1 + 2 * size_of::<FieldBytes<C>>();

    fn write(&self, result: Output) -> Outcome {
        result.write(&self.to_sec1(PointForm::Uncompressed))
    }
}

impl<C: Curve> Answer for SharedSecret<C> {
    const LENGTH: usize = size_of::<FieldBytes<C>>();

    fn write(&self, result: Output) -> Outcome {
        result.write(self.as_ref())
    }
}

impl<C: Curve> Answer for Signature<C> {
    const LENGTH: usize = size_of::<SignatureBytes<C>>();

    fn write(&self, result: Output) -> Outcome {
        result.write(self.to_bytes().as_ref())
    }
}

pub fn generate_key<C: Curve>(rng: &mut impl TryCryptoRng, result: Output) -> Outcome {
    result.write((*SecretKey::<C>::generate(rng)?.to_bytes()).as_ref())
}

pub fn public_key<C: Curve>(key: &[u8], result: Output) -> Outcome {
    secret::<C>(key)?.public_key().write(result)
}

pub fn validate_public_key<C: Curve>(key: &[u8]) -> Outcome {
    Ok(public::<C>(key).map(drop)?)
}

pub fn compress<C: Curve>(key: &[u8], result: Output) -> Outcome {
    result.write(&public::<C>(key)?.to_sec1(PointForm::Compressed))
}

pub fn decompress<C: Curve>(key: &[u8], result: Output) -> Outcome {
    PublicKey::<C>::from_sec1_exact(key, PointForm::Compressed).write(result)
}

pub fn ecdh<C: Curve>(key: &[u8], peer: &[u8], result: Output) -> Outcome {
    secret::<C>(key)?.diffie_hellman(&public(peer)?).write(result)
}

pub fn cofactor_ecdh<C: Curve>(key: &[u8], peer: &[u8], result: Output) -> Outcome {
    secret::<C>(key)?.cofactor_diffie_hellman(&public(peer)?).write(result)
}

pub fn sign<C: Curve>(key: &[u8], message: &[u8], result: Output) -> Outcome {
    secret::<C>(key)?.sign(message).write(result)
}

pub fn sign_hash<C: Curve>(key: &[u8], hash: &[u8], result: Output) -> Outcome {
    secret::<C>(key)?.sign_prehash(hash).write(result)
}

pub fn sign_hash_with<C: Curve>(nonce_hash: i32, key: &[u8], hash: &[u8], result: Output) -> Outcome {
    let sign = match nonce_hash {
        224 => SecretKey::<C>::sign_prehash_with::<Sha224>,
        256 => SecretKey::sign_prehash_with::<Sha256>,
        384 => SecretKey::sign_prehash_with::<Sha384>,
        512 => SecretKey::sign_prehash_with::<Sha512>,
        _ => return Err(Status::UnknownHash),
    };
    sign(&secret(key)?, hash).write(result)
}

/// The library's hedged signing takes no generator that can fail, so a failure is noted beside it.
pub fn sign_hash_hedged<C: Curve>(rng: &mut impl TryCryptoRng, key: &[u8], hash: &[u8], result: Output) -> Outcome {
    let (key, mut has_failed) = (secret::<C>(key)?, false);
    let signature = key
        .sign_prehash_hedged(&mut secant::rng::from_fn(|bytes| has_failed |= rng.try_fill_bytes(bytes).is_err()), hash);
    if has_failed { Err(Status::GeneratorFailed) } else { signature.write(result) }
}

/// Reads a key and a signature for `verify`. They stay where they lie, since moves would cost 200 bytes of code.
#[inline(always)]
fn check<C: Curve, E: From<Error>>(
    key: &[u8],
    signature: &[u8],
    verify: impl FnOnce(&PublicKey<C>, &Signature<C>) -> Result<(), Error>,
) -> Result<(), E> {
    let key = public(key);
    let key = key.as_ref().map_err(|&error| E::from(error))?;
    Ok(verify(key, raw_signature(signature).as_ref().map_err(|&error| E::from(error))?)?)
}

#[inline(always)]
fn check_message<C: Curve, E: From<Error>>(key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), E> {
    check::<C, E>(key, signature, |key, signature| key.verify(message, signature))
}

#[inline(always)]
fn check_hash<C: Curve, E: From<Error>>(key: &[u8], hash: &[u8], signature: &[u8]) -> Result<(), E> {
    check::<C, E>(key, signature, |key, signature| key.verify_prehash(hash, signature))
}

pub fn verify<C: Curve>(key: &[u8], message: &[u8], signature: &[u8]) -> Outcome {
    check_message::<C, _>(key, message, signature)
}

pub fn verify_hash<C: Curve>(key: &[u8], hash: &[u8], signature: &[u8]) -> Outcome {
    check_hash::<C, _>(key, hash, signature)
}

pub fn prepare<C: Curve>(key: &[u8], result: Output) -> Outcome {
    result.write(public::<C>(key)?.prepare().as_bytes().as_ref())
}

pub fn verify_hash_prepared<C: Curve>(table: &[u8], hash: &[u8], signature: &[u8]) -> Outcome {
    if table.len() != size_of::<PreparedBytes<C>>() {
        return Err(Status::Length);
    }
    // SAFETY: the type is a transparent wrapper of that many bytes. A copy would not fit a bootloader's stack.
    let key = unsafe { &*table.as_ptr().cast::<PreparedKey<C>>() };
    Ok(key.verify_prehash(hash, &raw_signature(signature)?)?)
}

pub fn signature_to_der<C: Curve>(signature: &[u8], result: Output, written: Place<usize>) -> Outcome {
    let der = raw_signature::<C>(signature)?.to_der();
    result.write(&der).map(|()| written.write(der.len()))
}

pub fn signature_from_der<C: Curve>(der: &[u8], result: Output) -> Outcome {
    Signature::<C>::from_der(der).write(result)
}

pub fn hardened_generate_key<C: Curve>(rng: &mut impl TryCryptoRng, secret_key: Output, public_key: Output) -> Outcome {
    let pair = hardened::generate::<C, _>(rng);
    let (key, public) = in_place(&pair)?;
    write_pair((secret_key, || KeyBytes::<C>(key.to_bytes())), (public_key, || public.to_sec1(PointForm::Uncompressed)))
}

pub fn hardened_public_key<C: Curve>(rng: &mut impl TryCryptoRng, key: &[u8], result: Output) -> Outcome {
    let public = hardened::public_key(rng, &read_twice(key, secret::<C>)?);
    let public = in_place(&public)?;
    result.write_checked(|| public.to_sec1(PointForm::Uncompressed))
}

pub fn hardened_ecdh<C: Curve>(rng: &mut impl TryCryptoRng, key: &[u8], peer: &[u8], result: Output) -> Outcome {
    let shared = hardened::diffie_hellman(rng, &read_twice(key, secret::<C>)?, &public(peer)?);
    let shared = in_place(&shared)?;
    result.write_checked(|| shared)
}

fn write_signature<C: Curve>(signature: &Result<Signature<C>, Error>, result: Output) -> Outcome {
    let signature = in_place(signature)?;
    result.write_checked(|| signature.to_bytes())
}

pub fn hardened_sign<C: Curve>(rng: &mut impl TryCryptoRng, key: &[u8], message: &[u8], result: Output) -> Outcome {
    write_signature(&hardened::sign(rng, &read_twice(key, secret::<C>)?, message), result)
}

pub fn hardened_sign_hash<C: Curve>(rng: &mut impl TryCryptoRng, key: &[u8], hash: &[u8], result: Output) -> Outcome {
    write_signature(&hardened::sign_prehash(rng, &read_twice(key, secret::<C>)?, hash), result)
}

pub fn hardened_verify<C: Curve>(key: &[u8], message: &[u8], signature: &[u8], verdict: Slot) -> Outcome {
    verdict.fill(move || check_message::<C, _>(key, message, signature))
}

pub fn hardened_verify_hash<C: Curve>(key: &[u8], hash: &[u8], signature: &[u8], verdict: Slot) -> Outcome {
    verdict.fill(move || check_hash::<C, _>(key, hash, signature))
}

pub fn start_public_key<C: Curve + Roomy>(context: Context<C>, key: &[u8]) -> Outcome {
    context.start(|| Ok(KeyDerivation::<C>::new(&secret(key)?)))
}

pub fn start_ecdh<C: Curve + Roomy>(context: Context<C>, key: &[u8], peer: &[u8]) -> Outcome {
    context.start(|| Ok(Agreement::<C>::new(&secret(key)?, &public(peer)?)))
}

pub fn start_sign_hash<C: Curve + Roomy>(context: Context<C>, key: &[u8], hash: &[u8]) -> Outcome {
    context.start(|| Ok(Signing::<C>::new(&secret(key)?, hash)?))
}

pub fn start_verify_hash<C: Curve + Roomy>(context: Context<C>, key: &[u8], hash: &[u8], signature: &[u8]) -> Outcome {
    context.start(|| Ok(Verification::<C>::new(&public(key)?, hash, &raw_signature(signature)?)?))
}

pub use crate::context::{abort, step};
