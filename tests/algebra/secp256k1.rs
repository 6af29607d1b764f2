//! What only secp256k1 has: its endomorphism, and BIP-340.

use libtest_mimic::Trial;
use proptest::collection::vec;
use proptest::prelude::any;
use secant::bip340::{PublicKey, Signature, SigningKey};
use secant::hazmat::{Point, Scalar};
use secant::{Error, Secp256k1, SecretKey, rng};
use secant_oracle::hard::{check, nonzero_below};
use secant_oracle::{BigUint, bip340, power_of_two, to_bytes};

use crate::oracle;

fn hexadecimal(digits: &str) -> BigUint {
    BigUint::parse_bytes(digits.as_bytes(), 16).unwrap_or_default()
}

/// Scalars whose halves are tiny, or as long as they get, and those where a rounded quotient steps.
pub fn split_scalars() {
    let curve = oracle::<Secp256k1>();
    let (n, f) = (&curve.order, curve.scalars());
    let lambda = &hexadecimal("5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72");
    let basis = ["3086d221a7d46bcde86c90e49284eb15", "e4437ed6010e88286f547fa90abfe4c3"].map(hexadecimal);
    let (scalar, point) = (|k: &BigUint| Scalar::<Secp256k1>::reduce(&k.to_bytes_be()), Point::mul_generator);
    let base = scalar(&(lambda + 77u8));
    // The comb takes no part in the method, and has its own tests against the oracle.
    let holds = |k: &BigUint| {
        let (k, p) = (scalar(k), point(&base));
        assert_eq!(&p * &k, point(&(&base * &k)));
        let key = p.to_public_key().unwrap();
        if let Ok(r) = (&p * &k).x() {
            // With a digest of 0, verification multiplies the key by r/s alone.
            let r = Scalar::<Secp256k1>::reduce(&*r);
            let signature =
                secant::Signature::from_scalars(&r.to_bytes()[..], &(&r * &k.invert()).to_bytes()[..]).unwrap();
            assert_eq!(key.verify_prehash(&[0; 32], &signature), Ok(()));
        }
    };
    let signed = |value: i32| if value < 0 { n - value.unsigned_abs() } else { value.unsigned_abs().into() };
    let small = [-62, -32, -2, -1, 0, 1, 2, 31, 62];
    for (first, second) in small.into_iter().flat_map(|first| small.map(|second| (first, second))) {
        holds(&f.add(&signed(first), &f.mul(&signed(second), lambda)));
    }
    check(20, (nonzero_below(&power_of_two(125)), 0..2usize, 0..3u8), |(quotient, which, offset)| {
        holds(&(((quotient << 256) / &basis[which] + offset) % n));
    });
}

pub fn schnorr_agrees_with_oracle() {
    let n = oracle::<Secp256k1>().order;
    check(
        6,
        (nonzero_below(&n), any::<[u8; 32]>(), vec(any::<u8>(), 0..150), 0..512usize),
        |(d, auxiliary, message, bit)| {
            let secret = SecretKey::<Secp256k1>::from_bytes(&d.to_bytes_be()).unwrap();
            let (key, [public, expected]) = (SigningKey::new(&secret), bip340::sign(&d, &auxiliary, &message));
            let signature = key.sign_with_auxiliary(&auxiliary, &message).unwrap();
            assert_eq!([&key.public_key().to_bytes()[..], &signature.to_bytes()], [&public, &expected]);
            assert_eq!(
                key.sign_hedged(&mut rng::from_fn(|bytes| bytes.copy_from_slice(&auxiliary)), &message),
                Ok(signature)
            );
            assert_eq!([PublicKey::from_bytes(&public).unwrap(), secret.public_key().into()], [key.public_key(); 2]);
            assert_eq!(secant::PublicKey::from(key.public_key()).y()[31] & 1, 0);
            assert_eq!(key.public_key().verify(&message, &signature), Ok(()));

            let mut spoilt = signature.to_bytes();
            spoilt[bit / 8] ^= 1 << (bit % 8);
            assert!(
                Signature::from_bytes(&spoilt).and_then(|spoilt| key.public_key().verify(&message, &spoilt)).is_err()
            );
        },
    );
}

pub fn schnorr_names_each_cause() {
    let curve = oracle::<Secp256k1>();
    assert_eq!(PublicKey::from_bytes(&[2; 33]), Err(Error::Length { expected: 32, found: 33 }));
    assert_eq!(PublicKey::from_bytes(&[0; 32]), Err(Error::PointNotOnCurve));
    assert_eq!(PublicKey::from_bytes(&[0xff; 32]), Err(Error::CoordinateOutOfRange));
    assert_eq!(Signature::from_bytes(&[1; 65]), Err(Error::Length { expected: 64, found: 65 }));
    assert_eq!(Signature::from_bytes(&to_bytes(&curve.order, 64)), Err(Error::SignatureOutOfRange));
    let key = SigningKey::new(&SecretKey::from_bytes(&[7; 32]).unwrap());
    assert_eq!(key.sign_hedged(&mut rng::try_from_fn(|_| Err(())), b""), Err(Error::GeneratorFailed));
    assert_eq!(format!("{key:?}"), "SigningKey { .. }");
}

/// Without `SECANT_VECTORS` it shows as ignored. The oracle must pass them too.
pub fn vectors() -> Trial {
    let run = || {
        let folder = secant_oracle::vectors::folder().ok_or("needs SECANT_VECTORS")?;
        let text = std::fs::read_to_string(folder.join("bip340-test-vectors.csv"))?;
        assert_eq!(text.lines().count(), 1 + 19);
        for line in text.lines().skip(1) {
            let columns: Vec<&str> = line.split(',').collect();
            let bytes = |index: usize| match columns[index] {
                "" => Vec::new(),
                digits => to_bytes(&hexadecimal(digits), digits.len() / 2),
            };
            let ([secret, public, auxiliary, message, signature], is_valid) =
                ([1, 2, 3, 4, 5].map(bytes), columns[6] == "TRUE");
            let verdict = PublicKey::from_bytes(&public)
                .and_then(|key| key.verify(&message, &Signature::from_bytes(&signature)?));
            let by_oracle = bip340::verifies(public[..].try_into()?, &message, signature[..].try_into()?);
            assert_eq!([verdict.is_ok(), by_oracle], [is_valid; 2], "{line}");
            if let Ok(auxiliary) = auxiliary[..].try_into() {
                let key = SigningKey::new(&SecretKey::from_exact_bytes(&secret)?);
                assert_eq!(key.sign_with_auxiliary(auxiliary, &message)?.to_bytes()[..], signature, "{line}");
                assert_eq!(bip340::sign(&hexadecimal(columns[1]), auxiliary, &message), [public, signature]);
            }
        }
        Ok(())
    };
    Trial::test("bip340::vectors", run).with_ignored_flag(secant_oracle::vectors::folder().is_none())
}
