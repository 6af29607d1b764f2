//! The protocols on a device that works, and on one that lies.

use std::task::Poll;

use secant::digest::Digest;
use secant::hazmat::{Point, Scalar};
use secant::offload::{Job, Offload, OffloadError, Offloaded};
use secant::sha2::{Sha256, Sha512};
use secant::{Curve, CurveId, Error, P256, P384, Sect163k1};
use secant_oracle::{hard, nonce};

use crate::examples::own_peripheral::{Driver, Fault};
use crate::support::*;

pub fn own_peripheral() {
    let curve = oracle::<P256>();
    hard::check(4, (hard::nonzero_below(&curve.order), 0..5u32), |(d, latency)| {
        let mut unit = Offloaded::new(Driver::default());
        unit.device().registers.latency = latency;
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
        assert_eq!(unit.device().registers.scalar, [0; 32]);
    });
}

pub fn errors_leave_the_device_usable() {
    let (mut unit, key) = (Offloaded::new(Driver::default()), some_key::<P256>());
    assert_eq!(unit.public_key(&some_key::<P384>()), Err(OffloadError::Unsupported(CurveId::P384)));
    assert_eq!(unit.sign_prehash(&key, &[1; 15]), Err(Error::DigestTooShort.into()));
    assert_eq!(unit.verify_prehash(&key.public_key(), &[1; 15], &key.sign(b"")), Err(Error::DigestTooShort.into()));

    unit.device().registers.latency = u32::MAX;
    assert_eq!(unit.sign(&key, b""), Err(OffloadError::Device(Fault::Timeout)));
    let mut abandoned = unit.start_public_key(&key).unwrap();
    assert!(unit.poll(&mut abandoned).is_pending());
    assert_eq!(unit.public_key(&key), Err(OffloadError::Device(Fault::Busy)));
    unit.wipe().unwrap();

    unit.device().registers.latency = 0;
    let mut derivation = unit.start_public_key(&key).unwrap();
    assert_eq!(unit.poll(&mut derivation), Poll::Ready(Ok(key.public_key())));
    assert_eq!(unit.poll(&mut derivation), Poll::Ready(Err(OffloadError::Finished)));
}

/// A device for one curve with a cofactor, whose results pass through `change` with the number of their job.
struct Scripted {
    jobs: usize,
    room: usize,
    change: fn(usize, Point<Sect163k1>) -> [[u8; 21]; 2],
}

fn coordinates(point: Point<Sect163k1>) -> [[u8; 21]; 2] {
    [*point.x().unwrap(), *point.y().unwrap()]
}

impl Offload for Scripted {
    type Error = ();
    type Ticket = [[u8; 21]; 2];

    fn supports(&self, curve: CurveId) -> bool {
        curve == Sect163k1::id()
    }

    fn capacity(&self) -> usize {
        2
    }

    fn submit(&mut self, job: &Job<'_>) -> Result<Self::Ticket, ()> {
        let point = Point::from_coordinates(job.x(), job.y()).unwrap();
        assert_eq!(job.is_generator(), point == Point::generator());
        self.room = self.room.checked_sub(1).ok_or(())?;
        self.jobs += 1;
        Ok((self.change)(self.jobs, &point * &Scalar::from_bytes(job.scalar()).unwrap()))
    }

    fn poll(&mut self, ticket: &Self::Ticket, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), ()>> {
        x.copy_from_slice(&ticket[0]);
        y.copy_from_slice(&ticket[1]);
        self.room += 1;
        Poll::Ready(Ok(()))
    }

    fn wipe(&mut self) -> Result<(), ()> {
        Err(())
    }
}

pub fn costs_are_as_documented() {
    let (key, peer) = (some_key::<Sect163k1>(), secret::<Sect163k1>(&5u8.into()).public_key());
    let mut device = Scripted { jobs: 0, room: 2, change: |_, point| coordinates(point) };
    let digest = Sha512::new_with_prefix(b"image");
    assert_eq!(Offloaded::new(&mut device).sign_digest(&key, digest.clone()), Ok(key.sign_digest(digest)));
    assert_eq!(device.jobs, 4);
    let mut device = Offloaded::new(device).without_signature_check();
    assert_eq!(device.sign(&key, b"image"), Ok(key.sign(b"image")));
    assert_eq!(device.cofactor_diffie_hellman(&key, &peer), Ok(key.cofactor_diffie_hellman(&peer)));
    assert_eq!(device.wipe(), Err(OffloadError::Device(())));
    assert_eq!(device.into_device().jobs, 6);
}

/// Other operations may hold some of its places. With none of our jobs in it, there is nothing to wait for.
pub fn a_full_device_is_waited_for() {
    let key = some_key::<Sect163k1>();
    let sign = |room| Offloaded::new(Scripted { jobs: 0, room, change: |_, point| coordinates(point) }).sign(&key, b"");
    assert_eq!([sign(1), sign(0)], [Ok(key.sign(b"")), Err(OffloadError::Device(()))]);
}

pub fn wrong_points_are_caught() {
    let key = some_key::<Sect163k1>();
    let sign = |change| Offloaded::new(Scripted { jobs: 0, room: 2, change }).sign(&key, b"image");
    assert_eq!(sign(|_, _| [[0; 21]; 2]), Err(OffloadError::InvalidPoint(Error::PointNotOnCurve)));
    assert_eq!(sign(|_, _| [[0xff; 21]; 2]), Err(OffloadError::InvalidPoint(Error::CoordinateOutOfRange)));
    let of_order_two = |_, _| [[0; 21], std::array::from_fn(|place| u8::from(place == 20))];
    assert_eq!(sign(of_order_two), Err(OffloadError::InvalidPoint(Error::PointNotInSubgroup)));

    fn doubling<const JOB: usize>(job: usize, point: Point<Sect163k1>) -> [[u8; 21]; 2] {
        coordinates(if job == JOB || JOB == 0 { &point + &point } else { point })
    }
    for change in [doubling::<0>, doubling::<1>, doubling::<2>, doubling::<3>, doubling::<4>] {
        assert_eq!(sign(change), Err(OffloadError::WrongResult));
    }
}

/// A device for P-256 that answers every job with the point whose x is 0.
struct Stuck;

impl Offload for Stuck {
    type Error = ();
    type Ticket = ();

    fn supports(&self, _: CurveId) -> bool {
        true
    }

    fn submit(&mut self, _: &Job<'_>) -> Result<(), ()> {
        Ok(())
    }

    fn poll(&mut self, (): &(), x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), ()>> {
        x.fill(0);
        y.copy_from_slice(&*Point::<P256>::lift_x(x).unwrap().y().unwrap());
        Poll::Ready(Ok(()))
    }

    fn wipe(&mut self) -> Result<(), ()> {
        Ok(())
    }
}

/// r is 0, and with a digest of 0 so is s.
pub fn zero_signatures_are_withheld() {
    let mut device = Offloaded::new(Stuck).without_signature_check();
    for digest in [[1; 32], [0; 32]] {
        assert_eq!(device.sign_prehash(&some_key::<P256>(), &digest), Err(OffloadError::WrongResult));
    }
}

pub fn errors_name_their_cause() {
    for (error, cause) in [
        (OffloadError::Input(Error::DigestTooShort), "the digest is shorter"),
        (OffloadError::Device("no reply"), "no reply"),
        (OffloadError::Unsupported(CurveId::P384), "does not have the curve secp384r1"),
        (OffloadError::InvalidPoint(Error::PointNotOnCurve), "answer is invalid: the point is not on the curve"),
        (OffloadError::WrongResult, "answer is wrong"),
        (OffloadError::Finished, "already given"),
    ] {
        assert!(error.to_string().contains(cause), "{error:?} does not say {cause:?}");
    }
}
