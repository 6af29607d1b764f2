//! Key agreement.

use secant::hazmat::Point;
use secant::{Curve, P256};
use secant_oracle::{hard, to_bytes};

use crate::support::*;

pub fn agrees_with_oracle<C: Curve>() {
    let curve = oracle::<C>();
    hard::check(2, (hard::nonzero_below(&curve.order), hard::nonzero_below(&curve.order)), |(d, e)| {
        let (key, peer) = (secret::<C>(&d), secret::<C>(&e).public_key());
        let plain = curve.mul_generator(&(d * e % &curve.order));
        let with_cofactor = curve.mul(&curve.cofactor.into(), &plain);
        let x = |point: secant_oracle::Point| to_bytes(&point.unwrap().0, C::id().field_len());
        assert_eq!(key.diffie_hellman(&peer).as_ref(), x(plain));
        assert_eq!(key.cofactor_diffie_hellman(&peer).as_bytes().as_ref(), x(with_cofactor));
        assert_eq!(key.diffie_hellman(&peer) == key.cofactor_diffie_hellman(&peer), curve.cofactor == 1);
    });
}

pub fn keeps_leading_zeros<C: Curve>() {
    let curve = oracle::<C>();
    let multiples = std::iter::successors(Some(curve.generator.clone()), |p| Some(curve.add(p, &curve.generator)));
    let short = |(_, x): &(u32, BigUint)| x.bits() as usize <= 8 * (C::id().field_len() - 1);
    let (d, x) = (1u32..).zip(multiples.map(|point| point.unwrap().0)).find(short).unwrap();
    let shared = secret::<C>(&d.into()).diffie_hellman(&public(&curve.generator));
    assert_eq!(shared.as_ref(), to_bytes(&x, C::id().field_len()));
}

/// With the key 1, the secret is the peer's x, so it can be chosen.
pub fn every_byte_is_compared() {
    let shared = |x: &[u8; 32]| {
        let peer = Point::<P256>::lift_x(x).ok()?.to_public_key().ok()?;
        Some(secret(&1u8.into()).diffie_hellman(&peer))
    };
    let x = some_key::<P256>().public_key().x();
    let original = shared(&x).unwrap();
    assert_eq!(shared(&x).unwrap(), original);
    // Equal differences in two bytes would cancel in an exclusive or.
    for start in 0..32 {
        for len in 1..=2 {
            let changed = (1..=255).find_map(|difference| {
                let mut x = x;
                x.iter_mut().skip(start).take(len).for_each(|byte| *byte ^= difference);
                shared(&x)
            });
            assert_ne!(changed.unwrap(), original);
        }
    }
}
