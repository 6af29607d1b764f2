//! ECDH and ECDSA through the drivers: against the CPU, and on the conformance vectors.

use std::path::Path;

use libtest_mimic::Trial;
use secant::digest::Digest;
use secant::offload::{OffloadError, Offloaded};
use secant::sha2::{Sha224, Sha256, Sha384, Sha512};
use secant::{
    Curve, CurveId, Error, P192, P224, P256, P384, P521, PublicKey, SecretKey, Sect163k1, Sect163r2, Sect233r1,
    Sect283r1, Signature,
};
use secant_fpga_sim::{Config, Driver, Product, Simulator};
use secant_oracle::to_bytes;
use secant_oracle::vectors::{self, Case, File};
use sha1::Sha1;

use crate::support::{attach, is_fast, trial};

pub fn results_equal_the_cpus(config: Config) {
    match config {
        Config::Coprocessor { bits: 233, .. } => compare::<Sect233r1>(config),
        Config::Coprocessor { bits: 283, .. } => compare::<Sect283r1>(config),
        Config::Coprocessor { .. } => compare::<Sect163r2>(config),
        Config::Montgomery { .. } => compare::<P192>(config),
    }
}

fn compare<C: Curve>(config: Config) {
    let (simulator, mut driver) = attach(config);
    // The shortest latency polls most often, and so comes nearest to the driver's timeout.
    simulator.set_latency(3);
    let mut device = Offloaded::new(&mut *driver);
    let secret = |index| to_bytes(&Product::sample(C::id(), index).scalar, C::id().scalar_len());
    let [key, peer] = [0, 1].map(|index| SecretKey::<C>::from_bytes(&secret(index)).unwrap());
    let signature = device.sign(&key, b"firmware").unwrap();
    assert_eq!(signature, key.sign(b"firmware"));
    assert_eq!(device.verify(&key.public_key(), b"firmware", &signature), Ok(()));
    assert_eq!(device.verify(&key.public_key(), b"malware", &signature), Err(OffloadError::Input(Error::BadSignature)));
    let shared = device.diffie_hellman(&key, &peer.public_key()).unwrap();
    assert_eq!(shared.as_ref(), peer.diffie_hellman(&key.public_key()).as_ref());
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    KeyPair,
    Signing,
    Verification,
    CofactorEcdh,
    Rfc6979,
}

/// The files that call for point multiplications, and how many cases each has for a curve.
const FILES: [(Kind, File, usize); 5] = [
    (Kind::KeyPair, vectors::KEY_PAIR, 10),
    (Kind::Signing, vectors::SIGNATURE_GENERATION, 75),
    (Kind::Verification, vectors::SIGNATURE_VERIFICATION, 75),
    (Kind::CofactorEcdh, vectors::COFACTOR_ECDH, 25),
    (Kind::Rfc6979, vectors::RFC_6979, 10),
];

type Check = fn(Kind, &Case, &Simulator, &mut Driver) -> bool;

/// The fast configurations take every case. The others take one of each file on their smallest curve, and one key pair
/// on each other curve.
pub fn vector_trials(config: Config) -> Vec<Trial> {
    let primes: &[(CurveId, Check)] = &[
        (CurveId::P192, holds::<P192>),
        (CurveId::P224, holds::<P224>),
        (CurveId::P256, holds::<P256>),
        (CurveId::P384, holds::<P384>),
        (CurveId::P521, holds::<P521>),
    ];
    let curves: &[(CurveId, Check)] = match config {
        Config::Coprocessor { bits: 233, .. } => &[(CurveId::Sect233r1, holds::<Sect233r1>)],
        Config::Coprocessor { bits: 283, .. } => &[(CurveId::Sect283r1, holds::<Sect283r1>)],
        Config::Coprocessor { .. } => {
            &[(CurveId::Sect163k1, holds::<Sect163k1>), (CurveId::Sect163r2, holds::<Sect163r2>)]
        }
        Config::Montgomery { width: 8 } => &primes[..4],
        Config::Montgomery { .. } => primes,
    };
    let for_curve = |&(curve, check): &(CurveId, Check)| {
        let extent = if is_fast(config) { "all" } else { "sample" };
        let run = move || run_vectors(config, curve, check, &vectors::folder().expect("SECANT_VECTORS"));
        trial(format!("{config}::vectors::{curve}::{extent}"), run).with_ignored_flag(vectors::folder().is_none())
    };
    curves.iter().rev().map(for_curve).collect()
}

fn run_vectors(config: Config, curve: CurveId, check: Check, folder: &Path) {
    let (simulator, mut driver) = attach(config);
    let files = if is_fast(config) || curve == config.curves()[0] { &FILES[..] } else { &FILES[..1] };
    for &(kind, file, count) in files {
        let mut cases = file.read(folder);
        cases.retain(|case| case.curve == curve);
        assert_eq!(cases.len(), count, "cases in {}", file.name);
        if !is_fast(config) {
            // A wrong point would also refuse a bad signature.
            cases.retain(|case| !matches!(kind, Kind::Verification) || case.passes());
            cases.truncate(1);
        }
        for case in cases.iter().step_by(secant_oracle::hard::stride()) {
            assert!(check(kind, case, &simulator, &mut *driver), "{kind:?}: {case:?}");
        }
    }
}

fn holds<C: Curve>(kind: Kind, case: &Case, simulator: &Simulator, driver: &mut Driver) -> bool {
    let coordinate = |name| to_bytes(&case.number(name), C::id().field_len());
    let public = |x, y| PublicKey::<C>::from_coordinates(&coordinate(x), &coordinate(y));
    let secret = |name| SecretKey::<C>::from_bytes(&case.bytes(name)).unwrap();
    let mut device = Offloaded::new(driver);
    match kind {
        Kind::KeyPair => device.public_key(&secret("d")).unwrap() == public("Qx", "Qy").unwrap(),
        Kind::CofactorEcdh => {
            let shared = device.cofactor_diffie_hellman(&secret("dIUT"), &public("QCAVSx", "QCAVSy").unwrap());
            shared.unwrap().as_ref() == coordinate("ZIUT")
        }
        // The nonce is given, so the device's share of the signature is r.
        Kind::Signing | Kind::Rfc6979 => {
            let (x, _) =
                Product::of_generator(C::id(), case.number("k")).run(simulator, *device.device()).unwrap().unwrap();
            x % secant_oracle::Curve::new(C::id()).order
                == case.number(if let Kind::Signing = kind { "R" } else { "r" })
        }
        Kind::Verification => {
            let inputs = public("Qx", "Qy").ok().zip(Signature::from_scalars(&case.bytes("R"), &case.bytes("S")).ok());
            match inputs.map(|(key, signature)| device.verify_prehash(&key, &digest(case), &signature)) {
                Some(Ok(())) => case.passes(),
                None | Some(Err(OffloadError::Input(Error::BadSignature))) => !case.passes(),
                Some(Err(error)) => panic!("{error}"),
            }
        }
    }
}

fn digest(case: &Case) -> Vec<u8> {
    let message = case.bytes("Msg");
    match case.hash.as_str() {
        "SHA-1" => Sha1::digest(message).to_vec(),
        "SHA-224" => Sha224::digest(message).to_vec(),
        "SHA-256" => Sha256::digest(message).to_vec(),
        "SHA-384" => Sha384::digest(message).to_vec(),
        "SHA-512" => Sha512::digest(message).to_vec(),
        other => panic!("unknown hash {other}"),
    }
}
