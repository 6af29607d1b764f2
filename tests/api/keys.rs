//! Private keys, and points as SEC 1 writes them.

use secant::hazmat::{Point, Scalar};
use secant::{Curve, Error, PointForm, PublicKey, SecretKey};
use secant_oracle::{hard, to_bytes};

use crate::support::*;

/// With 1 and n − 1 the public key is ±G.
pub fn extreme_keys_work<C: Curve>() {
    let curve = oracle::<C>();
    let (g, twice) = (curve.generator.clone(), curve.add(&curve.generator, &curve.generator));
    let n = &curve.order;
    for (d, q) in [(n - 1u8, curve.negate(&g)), (n - 2u8, curve.negate(&twice)), (1u8.into(), g), (2u8.into(), twice)] {
        let key = secret::<C>(&d);
        assert_eq!((*key.to_bytes()).as_ref(), to_bytes(&d, C::id().scalar_len()));
        assert_eq!(key.public_key(), public(&q));
        assert_eq!(key.public_key().verify(b"image", &key.sign(b"image")), Ok(()));
        assert!(key.diffie_hellman(&some_key().public_key()) == some_key().diffie_hellman(&key.public_key()));
    }
}

pub fn scalars_out_of_range_are_refused<C: Curve>() {
    let n = oracle::<C>().order;
    // The last has excess bytes that would cancel in a sum or an exclusive or.
    let too_long = |excess: u16| (BigUint::from(excess) << 1024) + 1u8;
    for d in [BigUint::ZERO, n.clone(), &n + 1u8, too_long(1), too_long(0x8080)] {
        assert_eq!(SecretKey::<C>::from_bytes(&d.to_bytes_be()), Err(Error::ScalarOutOfRange));
    }
    assert_eq!(SecretKey::<C>::from_bytes(&[]), Err(Error::Empty));
    assert_eq!(SecretKey::<C>::from_bytes(&to_bytes(&5u8.into(), 200)), SecretKey::from_bytes(&[5]));
    assert_ne!(SecretKey::<C>::from_bytes(&[4]), SecretKey::from_bytes(&[5]));
}

/// Stuck generators too give a valid key.
pub fn random_keys_follow_fips_186<C: Curve>() {
    for (first, step) in [(0, 0), (255, 0), (9, 101)] {
        let drawn = (0..C::id().scalar_len() + 8).map(|i| (first as usize + i * step as usize) as u8);
        let expected = number(drawn.collect::<Vec<u8>>()) % (oracle::<C>().order - 1u8) + 1u8;
        assert_eq!(SecretKey::<C>::random(&mut Counter(first, step)), secret(&expected));
    }
}

pub fn points_in_all_forms<C: Curve>() {
    let curve = oracle::<C>();
    hard::check(12, hard::nonzero_below(&curve.order), |d| {
        let key = secret::<C>(&d).public_key();
        let (x, y) = (key.x(), key.y());
        let (x, y, bit) = (x.as_ref(), y.as_ref(), u8::from(curve.compression_bit(&number(x), &number(y))));
        assert_eq!((x.len(), y.len()), (C::id().field_len(), C::id().field_len()));
        for (form, bytes) in [
            (PointForm::Uncompressed, [&[4], x, y].concat()),
            (PointForm::Compressed, [&[2 + bit], x].concat()),
            (PointForm::Hybrid, [&[6 + bit], x, y].concat()),
        ] {
            assert_eq!(*key.to_sec1(form), bytes);
            assert_eq!(PublicKey::from_sec1(&bytes), Ok(key));
        }
        let opposite = public::<C>(&curve.negate(&Some((number(x), number(y)))));
        assert_eq!(PublicKey::from_sec1(&[&[3 - bit], x].concat()), Ok(opposite));
        assert_eq!(PublicKey::<C>::from_sec1(&[&[7 - bit], x, y].concat()), Err(Error::HybridBitMismatch));
    });
}

pub fn invalid_points_are_refused<C: Curve>() {
    let (curve, width) = (oracle::<C>(), C::id().field_len());
    let refusal = |bytes: &[u8]| PublicKey::<C>::from_sec1(bytes).unwrap_err();
    let (x, y) = curve.generator.clone().unwrap();
    let whole = curve.encode(&curve.generator);
    assert_eq!(refusal(&[]), Error::Empty);
    assert_eq!(refusal(&[0]), Error::PointAtInfinity);
    assert_eq!(refusal(&[0, 0]), Error::UnknownPointForm(0));
    assert_eq!(refusal(&[&[5], &whole[1..]].concat()), Error::UnknownPointForm(5));
    assert_eq!(refusal(&whole[..2 * width]), Error::Length { expected: 2 * width + 1, found: 2 * width });
    assert_eq!(refusal(&[&[2], &whole[1..]].concat()), Error::Length { expected: width + 1, found: 2 * width + 1 });
    assert_eq!(
        PublicKey::<C>::from_coordinates(&whole[1..=width], &[1]),
        Err(Error::Length { expected: width, found: 1 })
    );
    assert_eq!(refusal(&curve.encode(&Some((x.clone(), &y ^ BigUint::from(1u8))))), Error::PointNotOnCurve);
    assert_eq!(refusal(&curve.encode(&Some((BigUint::ZERO, BigUint::ZERO)))), Error::PointNotOnCurve);
    assert_eq!(refusal(&curve.encode(&Some((curve.field.size(), y)))), Error::CoordinateOutOfRange);
    assert_eq!(refusal(&curve.encode(&Some((x, curve.field.size())))), Error::CoordinateOutOfRange);

    let has_no_y = |x: &BigUint| match curve.is_binary() {
        true => curve.binary_point_at(x).is_none(),
        false => !curve.field.is_square(&curve.right_side(x)),
    };
    let x = (1u8..).map(BigUint::from).find(has_no_y).unwrap();
    assert_eq!(refusal(&[vec![2], to_bytes(&x, width)].concat()), Error::PointNotOnCurve);

    if curve.is_binary() {
        let root_of_b = (1..curve.field.size().bits() - 1).fold(curve.b.clone(), |power, _| curve.field.square(&power));
        let of_order_two = Some((BigUint::ZERO, root_of_b));
        let of_order_four = (curve.a == BigUint::ZERO).then(|| Some((1u8.into(), BigUint::ZERO)));
        for small in [of_order_two].into_iter().chain(of_order_four) {
            for (x, y) in [curve.add(&small, &curve.generator), small].map(Option::unwrap) {
                let [bytes, opposite] = [y.clone(), &x ^ y].map(|y| curve.encode(&Some((x.clone(), y))));
                for form in [&[&[2], &bytes[1..=width]].concat(), &bytes, &opposite] {
                    assert_eq!(refusal(form), Error::PointNotInSubgroup);
                }
            }
        }
    }
}

pub fn secrets_print_nothing<C: Curve>() {
    let key = some_key::<C>();
    let secrets = (key.diffie_hellman(&key.public_key()), Scalar::from(&key), Point::<C>::generator());
    assert_eq!(
        format!("{key:?} {secrets:?} {:?} {:?}", key.to_sec1_der(), key.to_pkcs8_pem()),
        "SecretKey { .. } (SharedSecret { .. }, Scalar { .. }, Point { .. }) KeyDer { .. } KeyPem { .. }"
    );
}

pub fn public_values_print_in_hexadecimal<C: Curve>() {
    let curve = oracle::<C>();
    let (point, name) = (number(curve.encode(&curve.generator)), C::id());
    assert_eq!(format!("{:?}", public::<C>(&curve.generator)), format!("PublicKey({name}, 0{point:x})"));
    let signature = signature::<C>(&1u8.into(), &0x2au8.into());
    assert_eq!(format!("{signature:?}"), format!("Signature({name}, 300602010102012a)"));
}
