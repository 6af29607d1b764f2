//! BIP-340: signatures are the oracle's, and so is the verdict on any bytes.

use secant::bip340::{PublicKey, Signature, SigningKey};
use secant_oracle::bip340;

use crate::operands::{Operands, ordinary};
use crate::support::{Seeds, secret};

/// A key and a message are signed. The rest of the input is laid over the public key and the signature by XOR.
pub fn check(input: &[u8]) {
    let mut operands = Operands(input);
    let d = operands.nonzero_below(&secant_oracle::Curve::new("secp256k1").order);
    let (auxiliary, message) = ([operands.byte(); 32], operands.bytes(200));
    let (private, mut bytes) = (secret(&d), bip340::sign(&d, &auxiliary, message).concat());
    let key = SigningKey::new(&private);
    let signature =
        key.sign_hedged(&mut secant::rng::from_fn(|room| room.copy_from_slice(&auxiliary)), message).unwrap();
    assert_eq!([&key.public_key().to_bytes()[..], &signature.to_bytes()].concat(), bytes);
    assert_eq!(PublicKey::from(private.public_key()), secant::PublicKey::from(key.public_key()).into());

    bytes.iter_mut().rev().zip(operands.0).for_each(|(byte, flips)| *byte ^= flips);
    let (public, signature) = bytes.split_first_chunk().unwrap();
    let verdict = PublicKey::from_bytes(public).and_then(|key| key.verify(message, &Signature::from_bytes(signature)?));
    assert_eq!(verdict.is_ok(), bip340::verifies(public, message, signature.try_into().unwrap()));
    assert!(Signature::from_bytes(message).ok().is_none_or(|read| read.to_bytes() == message));
}

pub fn seeds() -> Seeds {
    vec![ordinary(41), ordinary(400)]
}
