//! A device whose faults the fuzzer chooses: no wrong signature is released, and with the full check nothing wrong at all.

use secant::hazmat::{Point, Scalar};
use secant::offload::{Blocking, Offload, OffloadError, Offloaded};
use secant::{Curve, Error};

use crate::device::Device;
use crate::operands::Operands;
use crate::support::{Seeds, some_key};

crate::support::by_first_byte!(secant::dynamic: Curve);

/// The first byte chooses the check and the driver. Each of the others is what becomes of one product, and they repeat.
fn check_on<C: Curve>(input: &[u8]) {
    let mut operands = Operands(input);
    let (choice, faults) = (operands.byte(), operands.0);
    let (mut faults, mut last) = (faults.iter().cycle(), Point::<C>::generator());
    let device = Device(Box::new(|k: Scalar<C>, point: Point<C>| {
        last = match faults.next().unwrap_or(&0) {
            1 => point,
            2 => last.clone(),
            3 => -(point * k),
            4 => point * (&k + &k),
            5 => point * (k + Scalar::ONE),
            6 => Point::mul_generator(&k),
            7 => Point::infinity(),
            _ => point * k,
        };
        last.clone()
    }));
    let is_full = choice & 1 == 1;
    if choice & 2 == 0 { check_driver::<C>(Blocking(device), is_full) } else { check_driver::<C>(device, is_full) }
}

fn check_driver<C: Curve>(driver: impl Offload<Error = Error>, is_full: bool) {
    let device = Offloaded::new(driver);
    let (mut device, key) = (if is_full { device.with_full_check() } else { device }, some_key::<C>());
    let (public, signature) = (key.public_key(), key.sign(b"image"));

    for round in 0..2 {
        match device.sign(&key, b"image") {
            Ok(found) => assert_eq!(found, signature),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
        // A fault can refuse a good signature, but it is never blamed on the key or the signature's form.
        if let Err(OffloadError::Input(cause)) = device.verify(&public, b"image", &signature) {
            assert!(cause == Error::BadSignature && !is_full);
        }
        if is_full {
            assert!(device.public_key(&key).ok().is_none_or(|found| found == public));
            assert!(device.diffie_hellman(&key, &public).ok().is_none_or(|found| found == key.diffie_hellman(&public)));
            assert!(device.verify(&public, b"another", &signature).is_err());
        }
        if round == 0 {
            device.wipe().unwrap();
        }
    }
}

#[allow(clippy::extra_unused_type_parameters, reason = "every target's seeds have this signature")]
fn seeds_on<C: Curve>() -> Seeds {
    vec![vec![1], vec![0, 0, 0, 4], vec![1, 0, 1, 0, 2, 7], vec![2], vec![2, 0, 0, 0, 0, 0, 7, 7]]
}
