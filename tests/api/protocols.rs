//! What the author of a protocol writes: operators on values, and multiplications in steps.

use std::task::Poll;

use secant::hazmat::{Point, ProjectivePoint, Scalar};
use secant::resumable::{LinearCombination, Multiplication, Resumable};
use secant::subtle::ConstantTimeEq;
use secant::{Curve, P256, SecretKey};
use secant_oracle::hard;

use crate::support::*;

pub fn operators_take_values() {
    let n = Scalar::<P256>::from;
    let mut k = n(6) * n(7) + n(3) - &n(1);
    k += Scalar::ONE;
    k -= &n(5);
    k *= -n(2);
    assert_eq!([&k + n(80), [n(2), n(3)].iter().product::<Scalar<_>>() - n(6)], [Scalar::ZERO, Scalar::ZERO]);
    assert_eq!([k.ct_eq(&-n(80)), k.ct_eq(&n(80))].map(bool::from), [true, false]);
    assert_eq!(number(*n(u64::MAX).to_bytes()), u64::MAX.into());
    assert_eq!(Scalar::random(&mut Counter(1, 37)), Scalar::from(&SecretKey::<P256>::random(&mut Counter(1, 37))));

    let (mut p, mut q) = (Point::generator() * n(3) + Point::generator(), ProjectivePoint::generator() * n(4));
    p -= Point::generator();
    q -= ProjectivePoint::generator();
    p *= &k;
    q *= &k;
    assert_eq!([-p, (-q).to_affine()], [240, 240].map(|k| Point::mul_generator(&n(k))));
}

/// The result, and how many steps it took.
fn finish<C: Curve>(mut operation: impl Resumable<Output = Point<C>>) -> (Point<C>, usize) {
    let steps = std::iter::repeat_with(|| operation.step()).take_while(Poll::is_pending).count();
    let Poll::Ready(result) = operation.step() else { panic!("a result is given again") };
    (result, steps)
}

pub fn products_in_steps<C: Curve>() {
    let (n, g) = (oracle::<C>().order, Point::<C>::generator());
    hard::check(2, (hard::below(&n), hard::below(&n)), |(a, b)| {
        let (a, b) = (scalar::<C>(&a), scalar::<C>(&b));
        let p = Point::mul_generator(&b);
        let (product, steps) = finish(Multiplication::new(&a, &p));
        assert_eq!(product, Point::mul_generator(&(&a * &b)));
        // With an endomorphism, a step takes a digit of each half of the scalar.
        let bits_a_step = if C::ID == secant::CurveId::Secp256k1 { 10 } else { 5 };
        assert!(steps > n.bits() as usize / bits_a_step);
        // The second product is the first, its opposite, and infinity.
        for (k, q, times) in [(&a * &b, &g, 2), (-&a, &p, 0), (b.clone(), &Point::infinity(), 1)] {
            assert_eq!(finish(LinearCombination::new(&a, &p, &k, q)).0, &product * Scalar::from(times));
        }
    });
}
