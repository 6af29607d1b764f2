//! The Montgomery unit's job for two products.

use secant::offload::Offloaded;
use secant::{P192, SecretKey};
use secant_curve::CurveId;
use secant_fpga_sim::{Config, Driver, Product, Simulator};
use secant_oracle::hard::{check, nonzero_below};
use secant_oracle::{BigUint, Curve, Point};

use crate::support::{attach, sample};

/// What the job gives, and what it should.
fn sum(simulator: &Simulator, driver: &mut Driver, [first, second]: [&Product; 2]) -> [Point; 2] {
    let ticket = first.submit_sum(second, driver).expect("the unit has the job").unwrap();
    [
        first.wait(simulator, driver, &ticket).unwrap(),
        Curve::new(first.curve).add(&first.expected(), &second.expected()),
    ]
}

/// A point whose logarithm is of full length.
fn unrelated(curve: CurveId) -> Point {
    Curve::new(curve).mul_generator(&Product::sample(curve, 5).scalar)
}

pub fn a_sum_is_right(config: Config) {
    let ((simulator, mut driver), first) = (attach(config), sample(config, 0));
    let second = Product { point: unrelated(first.curve), ..sample(config, 1) };
    let [found, expected] = sum(&simulator, &mut *driver, [&first, &second]);
    assert_eq!(found, expected);
}

pub fn sums_are_right_on_every_curve(config: Config) {
    let (simulator, driver) = attach(config);
    let driver = std::cell::RefCell::new(driver);
    for &curve in CurveId::ALL.iter().filter(|curve| !curve.is_binary()) {
        let (n, point) = (Curve::new(curve).order, unrelated(curve));
        check(3, (nonzero_below(&n), nonzero_below(&n)), |(u, v)| {
            let terms = [Product::of_generator(curve, u), Product { curve, scalar: v, point: point.clone() }];
            let [found, expected] = sum(&simulator, &mut **driver.borrow_mut(), terms.each_ref());
            assert_eq!(found, expected, "{terms:?}");
        });
    }
}

/// The keys 1, −1 and −2 spoil the table or the first step, and other small ones a later step.
pub fn related_points_are_declined_and_still_verify(config: Config) {
    let ((simulator, mut driver), curve) = (attach(config), CurveId::P192);
    let (oracle, zeros) = (Curve::new(curve), Some((BigUint::ZERO, BigUint::ZERO)));
    let first = Product::of_generator(curve, sample(config, 0).scalar);
    for small in 1..6u8 {
        for (log, must_decline) in [(small.into(), small == 1), (&oracle.order - small, small <= 2)] {
            let second = Product { point: oracle.mul_generator(&log), ..sample(config, 1) };
            let [found, expected] = sum(&simulator, &mut *driver, [&first, &second]);
            assert!(found == zeros || (found == expected && !must_decline), "{log}");

            let key = SecretKey::<P192>::from_bytes(&log.to_bytes_be()).unwrap();
            assert_eq!(Offloaded::new(&mut *driver).verify(&key.public_key(), b"image", &key.sign(b"image")), Ok(()));
        }
    }

    let log = sample(config, 1).scalar;
    let scalar = &oracle.order - &first.scalar * log.modinv(&oracle.order).unwrap() % &oracle.order;
    let opposite = Product { curve, scalar, point: oracle.mul_generator(&log) };
    assert_eq!(sum(&simulator, &mut *driver, [&first, &opposite]), [zeros, None]);
}
