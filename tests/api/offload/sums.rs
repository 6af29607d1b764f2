//! A device with one job for both products of a verification.

use secant::hazmat::{Point, Scalar};
use secant::offload::{OffloadError, Offloaded};
use secant::{Curve, Error, P256, PublicKey, Sect163k1, Signature};
use secant_tests::{Multiply, Unit};

use crate::support::*;

fn device<C: Curve>() -> Offloaded<Unit<C>> {
    Offloaded::new(Unit { has_sums: true, latency: |job| job % 3, ..Unit::with_room(2) })
}

/// The jobs that a good signature of `digest` takes.
fn jobs<C: Curve>(device: &mut Offloaded<Unit<C>>, digest: u8) -> usize {
    let (key, before) = (some_key::<C>(), device.device().jobs);
    let signature = key.sign_prehash(&[digest; 32]).unwrap();
    assert_eq!(device.verify_prehash(&key.public_key(), &[digest; 32], &signature), Ok(()));
    device.device().jobs - before
}

pub fn a_verification_is_one_job() {
    let (mut device, key) = (device::<Sect163k1>(), some_key::<Sect163k1>());
    assert_eq!([1, 2].map(|digest| jobs(&mut device, digest)), [2, 1]);
    assert_eq!(device.verify(&key.public_key(), b"other", &key.sign(b"")), Err(Error::BadSignature.into()));
    // A digest of 0 leaves one product, which is the first of its kind.
    assert_eq!([3, 0].map(|digest| jobs(&mut device, digest)), [1, 2]);
    assert_eq!(jobs(&mut device.with_full_check(), 4), 7);
}

/// With r = −e/d the sum is infinity.
pub fn a_declined_sum_is_taken_apart() {
    let (mut device, key) = (device::<P256>(), some_key::<P256>());
    jobs(&mut device, 1);
    let r = -(Scalar::<P256>::reduce(&[7; 32]) * Scalar::reduce(&*key.to_bytes()).invert());
    let signature = Signature::from_scalars(&*r.to_bytes(), &[1]).unwrap();
    assert_eq!(device.verify_prehash(&key.public_key(), &[7; 32], &signature), Err(Error::BadSignature.into()));
    assert_eq!(device.device().jobs, 2 + 1 + 4);
}

pub fn a_faulty_sum_forges_nothing() {
    let key = some_key::<P256>().public_key();
    let forge = |point: &Point<P256>| Signature::from_scalars(&*point.x().unwrap(), &[1]).unwrap();
    let is_refused = |device: &mut Offloaded<Unit<P256>>, key: &PublicKey<P256>, point: &Point<P256>| {
        matches!(
            device.verify(key, b"anything", &forge(point)),
            Err(OffloadError::WrongResult | OffloadError::InvalidPoint(_))
        )
    };
    let only = |point: Point<P256>| -> Multiply<P256> {
        Box::new(move |_, p| if *p == Point::generator() { Point::infinity() } else { point.clone() })
    };

    // From the start: the sum of the operands, and one product alone.
    let faults: [Multiply<P256>; 2] =
        [Box::new(|_, p| p.clone()), Box::new(|k, p| if *p == Point::generator() { p * k } else { Point::infinity() })];
    for fault in faults {
        let mut device = device();
        device.device().multiply = fault;
        assert!(is_refused(&mut device, &key, &(&Point::generator() + &Point::from(key))));
    }

    // Later: either operand, or the last result.
    let last = (some_key::<P256>().sign_prehash(&[1; 32]).unwrap(), Scalar::<P256>::reduce(&[1; 32]));
    let [r, s] = [0, 1].map(|half| Scalar::<P256>::reduce(&last.0.to_bytes()[32 * half..][..32]));
    let last = &(&Point::mul_generator(&last.1) + &(&Point::from(key) * &r)) * &s.invert();
    for point in [Point::generator(), key.into(), last] {
        let mut device = device();
        jobs(&mut device, 1);
        device.device().multiply = only(point.clone());
        assert!(is_refused(&mut device, &key, &point));
    }
}

pub fn a_sum_belongs_to_its_session() {
    let (mut device, key) = (device::<Sect163k1>(), some_key::<Sect163k1>());
    let signature = key.sign_prehash(&[9; 32]).unwrap();
    let start =
        |device: &mut Offloaded<_>| device.start_verify_prehash(&key.public_key(), &[9; 32], &signature).unwrap();

    let wiped = start(&mut device);
    device.wipe().unwrap();
    assert_eq!(device.wait(wiped), Err(OffloadError::Stale));

    // The caller may have replaced the driver, so both products get the full check, after their known answers.
    let mut doubted = start(&mut device);
    let before = device.device().jobs;
    assert_eq!(std::iter::repeat_with(|| device.poll(&mut doubted)).find(|poll| poll.is_ready()), Some(Ok(()).into()));
    assert_eq!(device.device().jobs - before, 8);

    let mut finished = start(&mut device);
    while device.poll(&mut finished).is_pending() {}
    assert_eq!(device.poll(&mut finished), Err(OffloadError::Finished).into());
}
