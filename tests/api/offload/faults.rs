//! A device that answers with the wrong point of the group.

use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;
use secant::hazmat::{Point, Scalar};
use secant::offload::{OffloadError, Offloaded};
use secant::{Curve, Error, P256, SecretKey, Sect163k1, Signature};
use secant_oracle::hard;
use secant_tests::{Multiply, Unit};

use crate::support::*;

#[derive(Clone, Copy, Debug)]
enum Fault {
    Scaled,
    Negated,
    Shifted,
    Echoed,
    Fixed,
    /// The scalar's register has this bit stuck at this value.
    Stuck(u8, bool),
    /// The entry for this digit is wrong in the table for this pair of the scalar's bits.
    WrongTable(u8, u8),
}

/// Which of a device's two ways to multiply has the fault.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Path {
    Generator,
    Other,
    Both,
}

impl Fault {
    fn on<C: Curve>(self, path: Path) -> Multiply<C> {
        let other = Point::mul_generator(&Scalar::reduce(b"another point"));
        Box::new(move |k, p| {
            let (product, mut bits) = (p * k, number(*k.to_bytes()));
            match self {
                _ if path == if *p == Point::generator() { Path::Other } else { Path::Generator } => product,
                Self::Scaled => &product + &product,
                Self::Negated => -&product,
                Self::Shifted => &product + &other,
                Self::Echoed => p.clone(),
                Self::Fixed => other.clone(),
                Self::Stuck(bit, value) => {
                    bits.set_bit(bit.into(), value);
                    p * &Scalar::reduce(&bits.to_bytes_be())
                }
                Self::WrongTable(pair, digit) if (bits >> (2 * pair)) % 4u8 == digit.into() => &product + &other,
                Self::WrongTable(..) => product,
            }
        })
    }
}

type Device<C> = Offloaded<Unit<C>>;

fn faulty<C: Curve>(fault: Fault, path: Path) -> Device<C> {
    Offloaded::new(Unit { multiply: fault.on(path), ..Unit::with_room(2) })
}

/// One that has passed its known-answer jobs.
fn proven<C: Curve>() -> Device<C> {
    let (mut device, key) = (Offloaded::new(Unit::with_room(2)), secret::<C>(&77u8.into()));
    device.verify(&key.public_key(), b"", &key.sign(b"")).unwrap();
    device
}

const SIGN: usize = 3;

/// Runs one of the four operations. It must agree with the CPU, or fail because a job went wrong. The same error in
/// both jobs of a check can cancel out, but only when the product itself is right.
#[track_caller]
fn assert_no_lie_passes<C: Curve>(device: &mut Device<C>, operation: usize, key: &SecretKey<C>) {
    let (before, peer) = (device.device().lies, some_key::<C>().public_key());
    let agrees = match operation {
        0 => device.public_key(key).map(|public| public == key.public_key()),
        1 => device.diffie_hellman(key, &peer).map(|secret| secret == key.diffie_hellman(&peer)),
        2 => device.verify(&key.public_key(), b"image", &key.sign(b"image")).map(|()| true),
        _ => device.sign(key, b"image").map(|signature| signature == key.sign(b"image")),
    };
    let is_caught = device.device().lies > before && agrees == Err(OffloadError::WrongResult);
    assert!(is_caught || agrees == Ok(true), "operation {operation} gives {agrees:?}");
}

fn key_from<C: Curve>(seed: u64) -> SecretKey<C> {
    SecretKey::try_from(Scalar::reduce_nonzero(&seed.to_be_bytes().repeat(9))).unwrap()
}

/// The full check catches every steady fault, even one that sets in after the known-answer jobs. By default signing has
/// it, and the other operations catch the faults that spoil every product from the start.
pub fn steady_faults_release_nothing() {
    steady_faults::<P256>();
    steady_faults::<Sect163k1>();
}

fn steady_faults<C: Curve>() {
    let path = proptest::sample::select(&[Path::Generator, Path::Other, Path::Both][..]);
    hard::check(4, ([path.clone(), path.clone(), path], any::<(u64, bool)>(), 0..80u8, 0..4u8), |case| {
        let (paths, (seed, value), place, digit) = case;
        let gross = [Fault::Scaled, Fault::Negated, Fault::Shifted, Fault::Echoed, Fault::Fixed];
        let subtle = [Fault::Stuck(2 * place, value), Fault::WrongTable(place, digit)];
        for (index, fault) in gross.into_iter().chain(subtle).enumerate() {
            let (key, path) = (key_from::<C>(seed), paths[index % 3]);
            for operation in 0..4 {
                let mut late = if operation == SIGN { proven() } else { proven().with_full_check() };
                late.device().multiply = fault.on(path);
                assert_no_lie_passes(&mut late, operation, &key);
                if index < gross.len() {
                    assert_no_lie_passes(&mut faulty(fault, path), operation, &key);
                }
            }
        }
    });
}

/// These two passed a check that verified the signature on the device, with a public key from the device.
pub fn a_fault_cannot_agree_with_itself() {
    let mut device = faulty::<P256>(Fault::Scaled, Path::Generator);
    assert_eq!(device.sign(&some_key::<P256>(), b"image"), Err(OffloadError::WrongResult));

    let mut caught = 0;
    for seed in 0..12 {
        let mut device = proven::<P256>();
        device.device().multiply = Fault::Stuck(7, false).on(Path::Both);
        assert_no_lie_passes(&mut device, SIGN, &key_from(seed));
        caught += usize::from(device.device().lies > 0);
    }
    assert!(caught >= 6);
}

/// Two wrong signs cancel out in a check that multiplies R itself, so this tries each choice of jobs to get one.
pub fn wrong_signs_do_not_cancel() {
    for k in [Scalar::ONE, -Scalar::<P256>::ONE, Scalar::from(77)] {
        let key = SecretKey::try_from(k).unwrap();
        for wrong_jobs in 0..8 {
            let (mut device, rest) = (proven::<P256>().with_full_check(), Cell::new(wrong_jobs));
            device.device().multiply =
                Box::new(move |k, p| if rest.replace(rest.get() / 2) % 2 == 1 { -(p * k) } else { p * k });
            assert_no_lie_passes(&mut device, 0, &key);
        }
    }
}

/// An unclocked unit, from the start or from some time on.
pub fn an_echo_forges_nothing() {
    let (key, peer) = (some_key::<P256>(), key_from::<P256>(1).public_key());
    let sum = &Point::generator() + &Point::from(peer);
    let forgery = Signature::from_scalars(&*sum.x().unwrap(), &[1]).unwrap();
    for build in [|| Offloaded::new(Unit::with_room(1)), proven::<P256>] {
        let [mut verifier, mut agreer] = [build(), build()];
        verifier.device().multiply = Fault::Echoed.on(Path::Both);
        agreer.device().multiply = Box::new(|_, p| -p);
        assert_eq!(verifier.verify(&peer, b"anything", &forgery), Err(OffloadError::WrongResult));
        assert_eq!(agreer.diffie_hellman(&key, &peer), Err(OffloadError::WrongResult));
    }
}

/// A unit that has stopped, with its last result still in its registers.
pub fn a_repeat_is_refused() {
    let (key, peer) = (some_key::<P256>(), key_from(1).public_key());
    for operation in 0..4 {
        let (mut device, is_running, mut last) = (proven::<P256>(), Rc::new(Cell::new(true)), Point::infinity());
        let switch = is_running.clone();
        device.device().multiply = Box::new(move |k, p| {
            if is_running.get() {
                last = p * k;
            }
            last.clone()
        });
        assert_no_lie_passes(&mut device, operation, &key);
        switch.set(false);
        for _ in 0..2 {
            assert_eq!(device.diffie_hellman(&key, &peer), Err(OffloadError::WrongResult));
        }
    }
}

pub fn true_echoes_and_repeats_pass() {
    let (one, [a, b]) = (Scalar::<P256>::reduce(&[1]), [1, 2].map(key_from::<P256>));
    for mut device in [proven(), proven().with_full_check()] {
        for key in [-&one, one.clone(), &one + &one].map(|k| SecretKey::try_from(k).unwrap()) {
            (0..2).for_each(|operation| assert_no_lie_passes(&mut device, operation, &key));
        }
        for (key, peer) in [(&a, &b), (&a, &b), (&b, &a)] {
            assert_eq!(device.diffie_hellman(key, &peer.public_key()), Ok(a.diffie_hellman(&b.public_key())));
        }
    }
}

/// The default checks miss a fault that sets in later, until the device fails in some way.
pub fn an_error_brings_back_the_known_answer() {
    let failures: [fn(&mut Device<Sect163k1>); 3] = [
        |device| assert_eq!(device.sign(&some_key::<Sect163k1>(), b""), Err(OffloadError::WrongResult)),
        |device| {
            let operation = device.start_public_key(&some_key::<Sect163k1>()).unwrap();
            device.device().places.clear();
            assert_eq!(device.wait(operation), Err(OffloadError::Device("no such job")));
        },
        |device| {
            device.device().room = 0;
            assert_eq!(device.public_key(&some_key::<Sect163k1>()), Err(OffloadError::Device("full")));
            device.device().room = 1;
        },
    ];
    for fail in failures {
        let (mut device, key) = (proven::<Sect163k1>(), some_key::<Sect163k1>());
        device.device().multiply = Fault::Scaled.on(Path::Both);
        assert_eq!(device.verify(&key.public_key(), b"", &key.sign(b"")), Err(Error::BadSignature.into()));
        assert!(device.public_key(&key).is_ok_and(|public| public != key.public_key()));
        fail(&mut device);
        assert_eq!(device.public_key(&key), Err(OffloadError::WrongResult));
    }
}

/// Each of the four jobs of a first signing, alone.
pub fn one_wrong_job_is_caught() {
    for wrong in 0..4 {
        let mut jobs = 0..;
        let multiply: Multiply<Sect163k1> =
            Box::new(move |k, p| if jobs.next() == Some(wrong) { p * &(k + k) } else { p * k });
        let mut device = Offloaded::new(Unit::<_> { multiply, ..Unit::with_room(2) });
        assert_eq!(device.sign(&some_key::<Sect163k1>(), b"image"), Err(OffloadError::WrongResult));
        assert_eq!(device.sign(&some_key(), b"image"), Ok(some_key::<Sect163k1>().sign(b"image")));
    }
}

/// r is 0, and with a digest of 0 so is s.
pub fn zero_signatures_are_withheld() {
    for digest in [[1; 32], [0; 32]] {
        let mut device = proven::<P256>().without_signature_check();
        device.device().multiply = Box::new(|_, _| Point::lift_x(&[0; 32]).unwrap());
        assert_eq!(device.sign_prehash(&some_key::<P256>(), &digest), Err(OffloadError::WrongResult));
    }
}
