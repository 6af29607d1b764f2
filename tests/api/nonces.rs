//! RFC 6979 with a hash of the user's own.

use secant::digest::common::BlockSizeUser;
use secant::digest::consts::{U32, U67};
use secant::digest::{Digest, FixedOutput, HashMarker, Output, OutputSizeUser, Update};
use secant::sha2::Sha256;
use secant::{CurveId, P256};
use secant_oracle::nonce_with_hash;

use crate::support::*;

/// SHA-256, but HMAC pads its keys to a length that is no multiple of a word.
#[derive(Clone, Default)]
struct OddBlocks(Sha256);

impl HashMarker for OddBlocks {}

impl BlockSizeUser for OddBlocks {
    type BlockSize = U67;
}

impl OutputSizeUser for OddBlocks {
    type OutputSize = U32;
}

impl Update for OddBlocks {
    fn update(&mut self, bytes: &[u8]) {
        Update::update(&mut self.0, bytes);
    }
}

impl FixedOutput for OddBlocks {
    fn finalize_into(self, output: &mut Output<Self>) {
        *output = self.0.finalize();
    }
}

pub fn any_block_size() {
    let (key, digest) = (some_key::<P256>(), Sha256::digest(b"image"));
    let d = number(*key.to_bytes());
    let (r, s) = oracle::<P256>().sign(&d, &nonce_with_hash::<OddBlocks>(CurveId::P256, &d, &digest), &digest);
    assert_eq!(key.sign_digest(OddBlocks::new_with_prefix(b"image")), signature(&r, &s));
}
