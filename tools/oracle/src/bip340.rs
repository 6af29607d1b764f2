//! BIP-340's Schnorr signatures, step by step as its specification has them.

use num_bigint::BigUint;
use sha2::{Digest, Sha256};

use crate::curve::Curve;
use crate::number::to_bytes;

fn hash(tag: &str, parts: &[&[u8]]) -> BigUint {
    let tag = Sha256::digest(format!("BIP0340/{tag}"));
    BigUint::from_bytes_be(&Sha256::digest([&tag[..], &tag, &parts.concat()].concat()))
}

/// Whichever of k and −k has a multiple of G with an even y, and the bytes of its x.
fn normalised(curve: &Curve, k: &BigUint) -> (BigUint, Vec<u8>) {
    let (x, y) = curve.mul_generator(k).expect("k is not 0");
    (if y.bit(0) { &curve.order - k } else { k.clone() }, to_bytes(&x, 32))
}

/// The x-only public key of a private `key` in [1, n − 1], and its signature.
pub fn sign(key: &BigUint, auxiliary: &[u8; 32], message: &[u8]) -> [Vec<u8>; 2] {
    let curve = Curve::new("secp256k1");
    let (d, public) = normalised(&curve, key);
    let masked = to_bytes(&(&d ^ hash("aux", &[auxiliary])), 32);
    let (k, r) = normalised(&curve, &(hash("nonce", &[&masked, &public, message]) % &curve.order));
    let s = (k + hash("challenge", &[&r, &public, message]) * d) % &curve.order;
    [public, [r, to_bytes(&s, 32)].concat()]
}

/// Whether `signature` holds for `message` under the x-only key `public`.
pub fn verifies(public: &[u8; 32], message: &[u8], signature: &[u8; 64]) -> bool {
    let curve = Curve::new("secp256k1");
    let [x, r, s] = [public, &signature[..32], &signature[32..]].map(BigUint::from_bytes_be);
    let p = curve.field.size();
    let root = curve.right_side(&(&x % &p)).modpow(&((&p + 1u8) >> 2), &p);
    let y = if root.bit(0) { &p - root } else { root };
    if x >= p || !curve.contains(&x, &y) || s >= curve.order {
        return false;
    }
    let e = hash("challenge", &[&signature[..32], public, message]) % &curve.order;
    let sum = curve.add(&curve.mul_generator(&s), &curve.negate(&curve.mul(&e, &Some((x, y)))));
    sum.is_some_and(|(x, y)| x == r && !y.bit(0))
}
