//! X25519, and on AArch64 graviola's beside it.

use secant::x25519::SecretKey;

use crate::case::Entry;

const SECRET: [u8; 32] = [0xa7; 32];

/// Every index stands for the same case, since no step depends on the keys.
pub fn entries() -> Vec<Entry<'static>> {
    let [key, peer] = [SECRET, [0x5a; 32]].map(|bytes| SecretKey::from_bytes(&bytes).unwrap());
    let (shared, peer) = (*peer.diffie_hellman(&key.public_key()).unwrap().as_bytes(), peer.public_key());
    vec![
        Entry::new("secant", "ecdh", move |_| *key.diffie_hellman(&peer).unwrap().as_bytes() == shared),
        #[cfg(target_arch = "aarch64")]
        {
            use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};

            let (key, peer) = (StaticPrivateKey::from_array(&SECRET), PublicKey::from_array(&peer.to_bytes()));
            Entry::new("graviola", "ecdh", move |_| key.diffie_hellman(&peer).unwrap().0 == shared)
        },
    ]
}
