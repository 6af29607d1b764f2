//! X25519 and Ed25519 in every library. Keys are parsed beforehand, where an API allows that.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each passes arrays of the lengths that AWS-LC takes")]

use ed25519_dalek::{Signer, Verifier};
use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};
use graviola::signing::eddsa::{Ed25519SigningKey, Ed25519VerifyingKey};
use secant::dynamic::KeyType;
use secant::{ed25519, x25519};

use crate::case::{BATCH, Case, Cases, Entry};
use crate::secant::on_adx;

type Schemes = Cases<KeyType>;
type Library = fn(&Schemes) -> Vec<Entry>;

pub fn entries(scheme: KeyType) -> Vec<Entry> {
    let cases = Cases {
        curve: scheme,
        all: (0..BATCH).map(|_| draw(scheme)).collect(),
        is_valid: |case, signature| signature == case.signature,
    };
    let [own, others]: [Library; 2] =
        if scheme == KeyType::X25519 { [secant_x25519, peers_x25519] } else { [secant_ed25519, peers_ed25519] };
    [own(&cases), on_adx("secant/adx", own(&cases)), others(&cases)].into_iter().flatten().collect()
}

fn draw(scheme: KeyType) -> Case {
    let [secret, other, message] = [(); 3].map(|()| {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).expect("the system has a generator");
        bytes
    });
    let (key, signer) =
        (x25519::SecretKey::from_bytes(&secret).unwrap(), ed25519::SecretKey::from_bytes(&secret).unwrap());
    let peer = x25519::SecretKey::from_bytes(&other).unwrap().public_key();
    Case {
        secret: secret.into(),
        public: if scheme == KeyType::X25519 { key.public_key().to_bytes() } else { signer.public_key().to_bytes() }
            .into(),
        peer: peer.to_bytes().into(),
        shared: key.diffie_hellman(&peer).unwrap().as_ref().into(),
        message,
        digest: message,
        signature: signer.sign(&message).to_bytes().into(),
    }
}

fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.try_into().unwrap()
}

fn verdict(is_valid: bool) -> Vec<u8> {
    vec![is_valid.into()]
}

fn secant_x25519(cases: &Schemes) -> Vec<Entry> {
    let keys = || {
        cases.prepare(|case| {
            (x25519::SecretKey::from_bytes(&case.secret).unwrap(), x25519::PublicKey::from_bytes(&case.peer).unwrap())
        })
    };
    vec![
        cases.entry(("secant", "keygen"), keys(), |(key, _)| key.public_key().to_bytes(), Vec::from),
        cases.entry(("secant", "ecdh"), keys(), |(key, peer)| *key.diffie_hellman(peer).unwrap().as_bytes(), Vec::from),
    ]
}

fn peers_x25519(cases: &Schemes) -> Vec<Entry> {
    let bytes = || cases.prepare(|case| (array::<32>(&case.secret), array::<32>(&case.peer)));
    let graviola =
        || bytes().iter().map(|(key, peer)| (StaticPrivateKey::from_array(key), PublicKey::from_array(peer))).collect();
    let dalek = || {
        bytes()
            .into_iter()
            .map(|(key, peer)| (x25519_dalek::StaticSecret::from(key), x25519_dalek::PublicKey::from(peer)))
            .collect()
    };
    let filled = |fill: &dyn Fn(*mut u8)| {
        let mut result = [0; 32];
        fill(result.as_mut_ptr());
        result
    };
    vec![
        cases.entry(("graviola", "keygen"), graviola(), |(key, _)| key.public_key().as_bytes(), Vec::from),
        cases.entry(("graviola", "ecdh"), graviola(), |(key, peer)| key.diffie_hellman(peer).unwrap().0, Vec::from),
        cases.entry(
            ("dalek", "keygen"),
            dalek(),
            |(key, _)| x25519_dalek::PublicKey::from(&*key).to_bytes(),
            Vec::from,
        ),
        cases.entry(("dalek", "ecdh"), dalek(), |(key, peer)| key.diffie_hellman(peer).to_bytes(), Vec::from),
        cases.entry(
            ("aws-lc", "keygen"),
            bytes(),
            move |(key, _)| filled(&|public| unsafe { aws_lc_sys::X25519_public_from_private(public, key.as_ptr()) }),
            Vec::from,
        ),
        cases.entry(
            ("aws-lc", "ecdh"),
            bytes(),
            move |(key, peer)| filled(&|shared| _ = unsafe { aws_lc_sys::X25519(shared, key.as_ptr(), peer.as_ptr()) }),
            Vec::from,
        ),
    ]
}

fn secant_ed25519(cases: &Schemes) -> Vec<Entry> {
    let key = |case: &Case| ed25519::SecretKey::from_bytes(&case.secret).unwrap();
    let claim = |case: &Case| (key(case).public_key(), case.message, array::<64>(&case.signature));
    vec![
        cases.entry(
            ("secant", "keygen"),
            cases.prepare(|case| case.secret.clone()),
            |seed| ed25519::SecretKey::from_bytes(seed).unwrap().public_key().to_bytes(),
            Vec::from,
        ),
        cases.entry(
            ("secant", "sign"),
            cases.prepare(|case| (key(case), case.message)),
            |(key, message)| key.sign(&*message).to_bytes(),
            Vec::from,
        ),
        cases.entry(
            ("secant", "verify"),
            cases.prepare(claim),
            |(key, message, signature)| {
                key.verify(&*message, &ed25519::Signature::from_bytes(signature).unwrap()).is_ok()
            },
            verdict,
        ),
    ]
}

fn peers_ed25519(cases: &Schemes) -> Vec<Entry> {
    let seeds = || cases.prepare(|case| array::<32>(&case.secret));
    let signed = |case: &Case| (case.message, array::<64>(&case.signature));
    let aws_lc_keys = |seed: &[u8; 32]| {
        let (mut public, mut private) = ([0; 32], [0; 64]);
        unsafe { aws_lc_sys::ED25519_keypair_from_seed(public.as_mut_ptr(), private.as_mut_ptr(), seed.as_ptr()) };
        (public, private)
    };
    let dalek = |case: &Case| ed25519_dalek::SigningKey::from_bytes(&array(&case.secret));
    vec![
        cases.entry(
            ("graviola", "keygen"),
            seeds(),
            |seed| Ed25519SigningKey::from_bytes(seed).unwrap().public_key().as_bytes(),
            Vec::from,
        ),
        cases.entry(
            ("graviola", "sign"),
            cases.prepare(|case| (Ed25519SigningKey::from_bytes(&case.secret).unwrap(), case.message)),
            |(key, message)| key.sign(message),
            Vec::from,
        ),
        cases.entry(
            ("graviola", "verify"),
            cases.prepare(|case| (Ed25519VerifyingKey::from_bytes(&case.public).unwrap(), signed(case))),
            |(key, (message, signature))| key.verify(signature, message).is_ok(),
            verdict,
        ),
        cases.entry(
            ("dalek", "keygen"),
            seeds(),
            |seed| ed25519_dalek::SigningKey::from_bytes(seed).verifying_key().to_bytes(),
            Vec::from,
        ),
        cases.entry(
            ("dalek", "sign"),
            cases.prepare(|case| (dalek(case), case.message)),
            |(key, message)| key.sign(message).to_bytes(),
            Vec::from,
        ),
        cases.entry(
            ("dalek", "verify"),
            cases.prepare(|case| (dalek(case).verifying_key(), signed(case))),
            |(key, (message, signature))| key.verify(message, &ed25519_dalek::Signature::from_bytes(signature)).is_ok(),
            verdict,
        ),
        cases.entry(("aws-lc", "keygen"), seeds(), move |seed| aws_lc_keys(seed).0, Vec::from),
        cases.entry(
            ("aws-lc", "sign"),
            cases.prepare(|case| (aws_lc_keys(&array(&case.secret)).1, case.message)),
            |(key, message)| {
                let mut signature = [0; 64];
                unsafe {
                    aws_lc_sys::ED25519_sign(signature.as_mut_ptr(), message.as_ptr(), message.len(), key.as_ptr())
                };
                signature
            },
            Vec::from,
        ),
        cases.entry(
            ("aws-lc", "verify"),
            cases.prepare(|case| (array::<32>(&case.public), signed(case))),
            |(key, (message, signature))| unsafe {
                aws_lc_sys::ED25519_verify(message.as_ptr(), message.len(), signature.as_ptr(), key.as_ptr()) == 1
            },
            verdict,
        ),
    ]
}
