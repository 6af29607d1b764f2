//! The public field and point types, and the hardened operations, against the oracle, on every curve and back end.

#![cfg_attr(not(feature = "default"), allow(dead_code, reason = "some tests need a certain curve"))]

mod fields;
mod hardened;
mod hashing;
mod points;
#[cfg(feature = "secp256k1")]
mod secp256k1;

use libtest_mimic::{Arguments, Trial};
use secant::dynamic::{CurveJob, with_curve};
use secant::{Backend, Curve, CurveId};
use secant_oracle::BigUint;

type Test = (&'static str, fn());

struct OnEveryCurve;

impl CurveJob for OnEveryCurve {
    type Output = Vec<Test>;

    fn run<C: Curve>(self) -> Vec<Test> {
        vec![
            ("fields::arithmetic", fields::arithmetic::<C>),
            ("fields::roots", fields::roots::<C>),
            ("fields::encoding", fields::encoding::<C>),
            ("fields::parameters", fields::parameters::<C>),
            ("hardened::agree_with_oracle", hardened::agree_with_oracle::<C>),
            ("hardened::exceptional_shares", hardened::exceptional_shares::<C>),
            ("points::addition_is_complete", points::addition_is_complete::<C>),
            ("points::batches", points::batches::<C>),
            ("points::products", points::products::<C>),
            ("points::sums_of_products", points::sums_of_products::<C>),
        ]
    }
}

/// What only some curves have can be named only in a build that is known to have them.
fn on_named_curves() -> Vec<(CurveId, Test)> {
    vec![
        #[cfg(feature = "p256")]
        (CurveId::P256, ("hashing::agrees_with_oracle", hashing::agrees_with_oracle::<secant::P256>)),
        #[cfg(feature = "default")]
        (CurveId::P384, ("hashing::agrees_with_oracle", hashing::agrees_with_oracle::<secant::P384>)),
        #[cfg(feature = "default")]
        (CurveId::P521, ("hashing::agrees_with_oracle", hashing::agrees_with_oracle::<secant::P521>)),
        #[cfg(feature = "secp256k1")]
        (CurveId::Secp256k1, ("split_scalars", secp256k1::split_scalars)),
        #[cfg(feature = "secp256k1")]
        (CurveId::Secp256k1, ("schnorr_agrees_with_oracle", secp256k1::schnorr_agrees_with_oracle)),
        #[cfg(feature = "secp256k1")]
        (CurveId::Secp256k1, ("schnorr_names_each_cause", secp256k1::schnorr_names_each_cause)),
        #[cfg(feature = "sect163k1")]
        (CurveId::Sect163k1, ("fields::traces", fields::traces::<secant::Sect163k1>)),
        #[cfg(feature = "default")]
        (CurveId::Sect233k1, ("fields::traces", fields::traces::<secant::Sect233k1>)),
        #[cfg(feature = "default")]
        (CurveId::Sect283k1, ("fields::traces", fields::traces::<secant::Sect283k1>)),
        #[cfg(feature = "default")]
        (CurveId::Sect409k1, ("fields::traces", fields::traces::<secant::Sect409k1>)),
        #[cfg(feature = "default")]
        (CurveId::Sect571k1, ("fields::traces", fields::traces::<secant::Sect571k1>)),
    ]
}

fn main() {
    let mut tests = on_named_curves();
    for &id in CurveId::ALL {
        // A build for an emulator may have only some of the curves.
        tests.extend(with_curve(id, OnEveryCurve).into_iter().flatten().map(|test| (id, test)));
    }
    let mut trials = hashing::vectors();
    #[cfg(feature = "secp256k1")]
    trials.push(secp256k1::vectors());
    for (backend_name, backend) in Backend::compiled() {
        for &(id, (name, test)) in &tests {
            let run = move || {
                backend.ok_or("this CPU lacks the back end")?.force();
                assert_eq!(Backend::current().name(), backend_name);
                test();
                Ok(())
            };
            trials.push(Trial::test(format!("{backend_name}::{id}::{name}"), run).with_ignored_flag(backend.is_none()));
        }
    }
    // The choice of back end holds for the whole process.
    libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials).exit();
}

fn oracle<C: Curve>() -> secant_oracle::Curve {
    secant_oracle::Curve::new(C::id())
}

fn number(bytes: impl AsRef<[u8]>) -> BigUint {
    BigUint::from_bytes_be(bytes.as_ref())
}
