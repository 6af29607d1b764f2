//! libsecp256k1 through its C functions, since the Rust wrappers blind the context again after each secret operation.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each passes a live context, and buffers of the right lengths")]

use std::ffi::{c_int, c_uchar, c_void};
use std::ptr::{null, null_mut};

use secant::{CurveId, Secp256k1};
use secp256k1_sys::*;

use crate::case::{Case, Cases, Entry};

/// In the place of the hash that ECDH ends with.
unsafe extern "C" fn copy_x(output: *mut c_uchar, x: *const c_uchar, _: *const c_uchar, _: *mut c_void) -> c_int {
    unsafe { output.copy_from_nonoverlapping(x, 32) };
    1
}

pub fn entries(cases: &Cases) -> Vec<Entry> {
    if cases.curve != CurveId::Secp256k1 {
        return Vec::new();
    }
    let context = unsafe { secp256k1_context_create(SECP256K1_START_NONE) }.as_ptr();
    let point = |bytes: &[u8]| unsafe {
        let mut point = PublicKey::new();
        assert_eq!(secp256k1_ec_pubkey_parse(context, &mut point, bytes.as_ptr(), bytes.len()), 1);
        point
    };
    // It accepts only the lower of the two values of s.
    let signature = |case: &Case| unsafe {
        let (mut parsed, raw) = (Signature::new(), secant::Signature::<Secp256k1>::from_der(&case.signature).unwrap());
        assert_eq!(
            secp256k1_ecdsa_signature_parse_compact(context, &mut parsed, raw.to_low_s().to_bytes().as_ptr()),
            1
        );
        parsed
    };
    vec![
        cases.entry(
            ("libsecp256k1", "keygen"),
            cases.prepare(|case| case.secret.clone()),
            move |secret| unsafe {
                let mut point = PublicKey::new();
                assert_eq!(secp256k1_ec_pubkey_create(context, &mut point, secret.as_ptr()), 1);
                point
            },
            |point| unsafe {
                let mut bytes = vec![0; 65];
                secp256k1_ec_pubkey_serialize(context, bytes.as_mut_ptr(), &mut 65, &point, SECP256K1_SER_UNCOMPRESSED);
                bytes
            },
        ),
        cases.entry(
            ("libsecp256k1", "ecdh"),
            cases.prepare(|case| (case.secret.clone(), point(&case.peer))),
            move |(secret, peer)| unsafe {
                let mut shared = [0; 32];
                assert_eq!(
                    secp256k1_ecdh(context, shared.as_mut_ptr(), peer, secret.as_ptr(), Some(copy_x), null_mut()),
                    1
                );
                shared
            },
            Vec::from,
        ),
        cases.entry(
            ("libsecp256k1", "sign"),
            cases.prepare(|case| (case.secret.clone(), case.digest)),
            move |(secret, digest)| unsafe {
                let mut signature = Signature::new();
                assert_eq!(
                    secp256k1_ecdsa_sign(context, &mut signature, digest.as_ptr(), secret.as_ptr(), None, null()),
                    1
                );
                signature
            },
            |signature| unsafe {
                let (mut bytes, mut length) = ([0; 72], 72);
                secp256k1_ecdsa_signature_serialize_der(context, bytes.as_mut_ptr(), &mut length, &signature);
                bytes[..length].to_vec()
            },
        ),
        cases.entry(
            ("libsecp256k1", "verify"),
            cases.prepare(|case| (point(&case.public), case.digest, signature(case))),
            move |(key, digest, signature)| unsafe { secp256k1_ecdsa_verify(context, signature, digest.as_ptr(), key) },
            |verdict| vec![verdict as u8],
        ),
    ]
}
