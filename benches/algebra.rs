//! The public field and point types. `field/public-mul` is `field/mul` as a user reaches it.

use std::hint::black_box;

use secant::field::{Field, FieldElement};
use secant::hazmat::{FixedBase, Point, ProjectivePoint, Scalar};
use secant::{Curve, PublicKey, SecretKey};

/// Takes a benchmark's name and its operation.
pub type Add<'a> = &'a mut dyn FnMut(&str, &mut dyn FnMut());

/// Stands in for a generator, at next to no cost. Constant-time code takes as long whatever it gives.
pub fn generator() -> impl secant::rand_core::CryptoRng {
    secant::rng::from_fn(|bytes| bytes.fill(black_box(0xa7)))
}

/// Each feeds on its own result.
pub fn fields<C: Curve>(add: Add<'_>) {
    let (mut x, y) = (FieldElement::<C>::from(3).invert(), FieldElement::from(7).invert());
    add("field/public-mul", &mut || x *= &y);
    add("field/public-square", &mut || x = x.square());
    add("field/public-add", &mut || x += &y);
    add("field/public-invert", &mut || x = x.invert());
    add("field/public-sqrt", &mut || _ = black_box(black_box(&y).sqrt()));
}

pub fn points<C: Curve>(add: Add<'_>) {
    let k = Scalar::<C>::from(7).invert();
    let key = SecretKey::try_from(k.clone()).expect("k is not 0");
    let (public, signature) = (key.public_key(), key.sign_prehash(&[0x5a; 32]).expect("32 bytes are enough"));
    let (affine, p, table) = (Point::from(public), ProjectivePoint::from(public).double(), FixedBase::new(&public));
    let mut sum = p.double();
    add("projective/add", &mut || sum += &p);
    add("projective/double", &mut || sum = sum.double());
    add("projective/mul", &mut || _ = black_box(black_box(&p) * &k));
    add("projective/to-affine", &mut || _ = black_box(black_box(&p).to_affine()));
    add("projective/to-affine-32", &mut || {
        ProjectivePoint::batch_to_affine(black_box(&[p; 32])).for_each(|point| _ = black_box(point))
    });
    add("projective/table", &mut || _ = black_box(FixedBase::new(black_box(&public))));
    add("projective/mul-table", &mut || _ = black_box(table.mul(black_box(&k))));

    let scalars: Vec<Scalar<C>> = (1..=16).map(|term| Scalar::from(1009 * term).invert()).collect();
    for count in [2, 16] {
        let terms = || black_box(&scalars[..count]).iter().zip(std::iter::successors(Some(p), |p| Some(p.double())));
        add(&format!("projective/multi-mul-{count}"), &mut || _ = black_box(ProjectivePoint::multi_mul(terms())));
        add(&format!("projective/multi-mul-vartime-{count}"), &mut || {
            _ = black_box(ProjectivePoint::multi_mul_vartime(terms()))
        });
    }
    add("point/double-mul-vartime", &mut || {
        _ = black_box(Point::double_mul_vartime(black_box(&scalars[0]), &k, &affine))
    });
    let id = public.recovery_id_prehash(&[0x5a; 32], &signature).expect("the signature is good");
    add("protocol/recover", &mut || _ = black_box(PublicKey::recover_prehash(black_box(&[0x5a; 32]), &signature, id)));
}

/// What not every curve has, on P-256.
#[cfg(feature = "p256")]
pub fn hashing(add: Add<'_>) {
    use secant::{P256, PointForm, hazmat, hpke};

    add("protocol/hash-to-curve", &mut || _ = black_box(hazmat::hash_to_curve::<P256>(black_box(b"message"), b"tag")));
    let key = hpke::derive_key::<P256>(&[0xa7; 32]).expect("32 bytes are enough");
    let point = key.public_key().to_sec1(PointForm::Uncompressed);
    add("protocol/hpke-decapsulate", &mut || _ = black_box(hpke::decapsulate(&key, black_box(&point), None)));
}

#[cfg(feature = "secp256k1")]
pub fn schnorr(add: Add<'_>) {
    let key = secant::bip340::SigningKey::new(&secant::SecretKey::from_bytes(&[0xa7; 32]).unwrap());
    let sign = || black_box(&key).sign_with_auxiliary(&[0; 32], &[0x5a; 32]).unwrap();
    let (public, signature) = (key.public_key(), sign());
    add("bip340/sign", &mut || _ = black_box(sign()));
    add("bip340/verify", &mut || black_box(&public).verify(&[0x5a; 32], &signature).unwrap());
}
