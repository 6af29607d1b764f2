//! The protocols on a device that works, and on one that lies.

mod faults;
mod sharing;
mod sums;

use std::task::Poll;

use secant::digest::Digest;
use secant::offload::{Job, Offload, OffloadError, Offloaded};
use secant::sha2::{Sha256, Sha512};
use secant::{CurveId, Error, P256, P384, Sect163k1};
use secant_oracle::{hard, nonce};
use secant_tests::Unit;

pub use self::faults::*;
pub use self::sharing::*;
pub use self::sums::*;
use crate::support::*;

pub fn agrees_with_oracle() {
    let curve = oracle::<P256>();
    hard::check(4, (hard::nonzero_below(&curve.order), 0..3usize), |(d, pace)| {
        let latencies: [fn(usize) -> usize; 3] = [|_| 0, |_| 1, |job| job % 5];
        let mut unit = Offloaded::new(Unit::<P256> { latency: latencies[pace], ..Unit::with_room(1) });
        let (key, point, digest) = (secret::<P256>(&d), curve.mul_generator(&d), Sha256::digest(b"challenge"));
        let (r, s) = curve.sign(&d, &nonce(CurveId::P256, &d, &digest), &digest);

        assert_eq!(unit.public_key(&key), Ok(public(&point)));
        assert_eq!(number(unit.diffie_hellman(&key, &public(&point)).unwrap()), curve.mul(&d, &point).unwrap().0);
        assert_eq!(
            [unit.sign(&key, b"challenge"), unit.sign_prehash(&key, &digest)],
            [(); 2].map(|()| Ok(signature(&r, &s)))
        );
        assert_eq!(unit.verify(&key.public_key(), b"challenge", &signature(&r, &s)), Ok(()));
        assert_eq!(
            unit.verify_prehash(&key.public_key(), &[1; 32], &signature(&r, &s)),
            Err(Error::BadSignature.into())
        );
    });
}

pub fn errors_leave_the_device_usable() {
    let (mut unit, key) = (Offloaded::new(Unit::<P256>::with_room(1)), some_key::<P256>());
    assert_eq!(unit.public_key(&some_key::<P384>()), Err(OffloadError::Unsupported(CurveId::P384)));
    assert_eq!(unit.sign_prehash(&key, &[1; 15]), Err(Error::DigestTooShort.into()));
    assert_eq!(unit.verify_prehash(&key.public_key(), &[1; 15], &key.sign(b"")), Err(Error::DigestTooShort.into()));

    unit.device().latency = |_| usize::MAX;
    let mut lost = unit.start_sign_prehash(&key, &[1; 32]).unwrap();
    assert!(unit.poll(&mut lost).is_pending());
    unit.device().places.clear();
    assert_eq!(unit.wait(lost), Err(OffloadError::Device("no such job")));
    let mut abandoned = unit.start_public_key(&key).unwrap();
    assert!(unit.poll(&mut abandoned).is_pending());
    assert_eq!(unit.public_key(&key), Err(OffloadError::Device("full")));
    unit.wipe().unwrap();

    unit.device().latency = |_| 0;
    let mut derivation = unit.start_public_key(&key).unwrap();
    assert_eq!(unit.poll(&mut derivation), Poll::Ready(Ok(key.public_key())));
    assert_eq!(unit.poll(&mut derivation), Poll::Ready(Err(OffloadError::Finished)));
}

pub fn costs_are_as_documented() {
    let (key, peer) = (some_key::<Sect163k1>(), secret::<Sect163k1>(&5u8.into()).public_key());
    let (digest, signature) = (Sha512::new_with_prefix(b"image"), key.sign(b"image"));
    let costs = |device: &mut Offloaded<Unit<Sect163k1>>| {
        [0, 1, 2, 3].map(|operation| {
            assert!(match operation {
                0 => device.public_key(&key) == Ok(key.public_key()),
                1 => device.cofactor_diffie_hellman(&key, &peer) == Ok(key.cofactor_diffie_hellman(&peer)),
                2 => device.verify(&key.public_key(), b"image", &signature).is_ok(),
                _ => device.sign_digest(&key, digest.clone()) == Ok(key.sign_digest(digest.clone())),
            });
            std::mem::take(&mut device.device().jobs)
        })
    };
    let mut device = Offloaded::new(Unit::with_room(2));
    assert_eq!([costs(&mut device), costs(&mut device)], [[2, 2, 2, 3], [1, 1, 2, 3]]);
    let mut device = device.without_signature_check();
    assert_eq!(costs(&mut device), [1, 1, 2, 1]);
    assert_eq!(costs(&mut device.with_full_check()), [3, 3, 6, 3]);
}

/// Other operations may hold some of its places. With none of our jobs in it, there is nothing to wait for.
pub fn a_full_device_is_waited_for() {
    let key = some_key::<Sect163k1>();
    let verify = |room| {
        let unit = Unit::<Sect163k1> { capacity: 2, ..Unit::with_room(room) };
        Offloaded::new(unit).verify(&key.public_key(), b"", &key.sign(b""))
    };
    assert_eq!([verify(1), verify(0)], [Ok(()), Err(OffloadError::Device("full"))]);
}

/// A device that answers every job with these coordinates, takes a job even when it has one, and cannot be wiped.
struct Constant([[u8; 21]; 2]);

impl Offload for Constant {
    type Error = ();
    type Ticket = ();

    fn supports(&self, _: CurveId) -> bool {
        true
    }

    fn submit(&mut self, _: &Job<'_>) -> Result<(), ()> {
        Ok(())
    }

    fn poll(&mut self, (): &(), x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), ()>> {
        x.copy_from_slice(&self.0[0]);
        y.copy_from_slice(&self.0[1]);
        Poll::Ready(Ok(()))
    }

    fn wipe(&mut self) -> Result<(), ()> {
        Err(())
    }
}

pub fn invalid_points_are_caught() {
    let sign = |point| Offloaded::new(Constant(point)).sign(&some_key::<Sect163k1>(), b"image");
    assert_eq!(sign([[0; 21]; 2]), Err(OffloadError::InvalidPoint(Error::PointNotOnCurve)));
    assert_eq!(sign([[0xff; 21]; 2]), Err(OffloadError::InvalidPoint(Error::CoordinateOutOfRange)));
    let of_order_two = [[0; 21], std::array::from_fn(|place| u8::from(place == 20))];
    assert_eq!(sign(of_order_two), Err(OffloadError::InvalidPoint(Error::PointNotInSubgroup)));
}

pub fn an_overwritten_job_or_a_failed_wipe_ends_an_operation() {
    let mut device = Offloaded::new(Constant([[0; 21]; 2]));
    let [first, second] = [(); 2].map(|()| device.start_public_key(&some_key::<Sect163k1>()).unwrap());
    assert_eq!(device.wait(first), Err(OffloadError::Stale));
    assert_eq!(device.wipe(), Err(OffloadError::Device(())));
    assert_eq!(device.wait(second), Err(OffloadError::Stale));
}

pub fn errors_name_their_cause() {
    for (error, cause) in [
        (OffloadError::Input(Error::DigestTooShort), "the digest is shorter"),
        (OffloadError::Device("no reply"), "no reply"),
        (OffloadError::Unsupported(CurveId::P384), "does not have the curve secp384r1"),
        (OffloadError::InvalidPoint(Error::PointNotOnCurve), "answer is invalid: the point is not on the curve"),
        (OffloadError::WrongResult, "answer is wrong"),
        (OffloadError::Finished, "already given"),
        (OffloadError::Stale, "before a wipe"),
    ] {
        assert!(error.to_string().contains(cause), "{error:?} does not say {cause:?}");
    }
}
