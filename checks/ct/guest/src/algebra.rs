//! The field and point types that protocols are built from.

use core::hint::black_box;

use secant::field::{BinaryCurve, BinaryField, Field, FieldElement};
use secant::hazmat::{FixedBase, HashToCurve, Point, ProjectivePoint, Scalar, encode_to_curve};
use secant::resumable::Multiplication;
use secant::subtle::{ConditionallySelectable, ConstantTimeEq};
use secant::{Curve, PointForm, hpke};

use crate::case::Visitor;
use crate::operations::{finish, peer, visit_each};

/// Visits what every curve has.
pub fn algebra_operations<C: Curve>(visit: Visitor<'_>) {
    visit_each::<C>(&[("algebra", algebra::<C>), ("products", products::<C>)], visit);
}

/// The secret n − 1 makes an addition cancel, and so a term's point infinity. The secret 1 makes it a doubling.
fn algebra<C: Curve>(secret: &[u8]) {
    let (k, g) = (Scalar::<C>::reduce(secret), ProjectivePoint::<C>::generator());
    let p = FixedBase::new(&peer()).mul(&k);
    let sum = ProjectivePoint::conditional_select(&(p + g), &-p.double(), p.ct_eq(&g) & k.ct_eq(&Scalar::ONE));
    black_box(ProjectivePoint::multi_mul([(&k, sum)]));

    let Some(Ok(x)) = ProjectivePoint::batch_to_affine(&[p, sum]).next().map(|point| point.x()) else {
        panic!("the first point is finite")
    };
    let Ok(x) = FieldElement::<C>::from_bytes((*x).as_ref()) else { panic!("x is in range") };
    let y = FieldElement::conditional_select(&(x * x.square() - x), &(-x).invert(), x.is_zero());
    black_box((y.to_bytes(), (x + y).sqrt(), x.ct_eq(&y)));
}

/// The two forms of k·P that have their own ends. A sum in steps differs only in having a second term.
fn products<C: Curve>(secret: &[u8]) {
    let k = Scalar::<C>::reduce(secret);
    black_box((ProjectivePoint::<C>::generator() * &k).to_affine());
    finish(Multiplication::new(&k, &Point::generator()));
}

/// Visits what only a binary curve has.
pub fn binary_operations<C: BinaryCurve>(visit: Visitor<'_>) {
    visit_each::<C>(&[("traces", traces::<C>)], visit);
}

/// Visits what only P-256, P-384 and P-521 have.
pub fn nist_operations<C: HashToCurve + hpke::Kem>(visit: Visitor<'_>) {
    visit_each::<C>(&[("hashing", hashing::<C>)], visit);
}

fn traces<C: BinaryCurve>(secret: &[u8]) {
    let Some(&low) = secret.last_chunk() else { panic!("a secret has eight bytes") };
    let x = FieldElement::<C>::from(u64::from_be_bytes(low)).invert();
    black_box((x.trace(), x.half_trace()));
}

/// Encapsulation runs the same derivation as its opposite, on a key from `keygen`.
fn hashing<C: HashToCurve + hpke::Kem>(secret: &[u8]) {
    assert!(black_box(encode_to_curve::<C>(secret, b"tag")).is_ok());
    let point = peer::<C>().to_sec1(PointForm::Uncompressed);
    assert!(black_box(hpke::derive_key::<C>(secret).and_then(|key| hpke::decapsulate(&key, &point, None))).is_ok());
}

/// Visits BIP-340's keys and signing. The three secrets give both parities of y.
#[cfg(bip340)]
pub fn schnorr_operations<C: Curve>(visit: Visitor<'_>) {
    fn schnorr(secret: &[u8]) {
        let key = secant::SecretKey::from_bytes(secret).unwrap_or_else(|_| panic!("the secrets are in range"));
        let signature = secant::bip340::SigningKey::new(&key).sign_hedged(&mut crate::Repeating(secret), b"sighash");
        assert!(black_box(signature).is_ok());
    }
    visit_each::<C>(&[("bip340", schnorr)], visit);
}
