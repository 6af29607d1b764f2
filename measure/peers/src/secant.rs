//! Secant, through its public API but for `field-mul`.

use std::hint::black_box;

use secant::dynamic::{CurveJob, with_curve};
use secant::{Curve, PointForm, PublicKey, SecretKey, Signature};
use secant_curve::group::SingleGroup;
use secant_curve::{Arithmetic, GroupJob, Guard, curves};
use secant_field::{Field, Limbs};

use crate::case::{CHAIN, Case, Cases, Entry, Label};

pub fn entries(cases: &Cases) -> Vec<Entry> {
    with_curve(cases.curve, Entries(cases)).expect("every curve is on")
}

/// The same entries with the back end `x86-adx` forced, if the CPU has it. Their time includes switching to it and back.
#[cfg(feature = "fastest")]
pub fn on_adx(library: &'static str, entries: Vec<Entry>) -> Vec<Entry> {
    use secant::Backend;

    let Some((_, Some(adx))) = Backend::compiled().find(|&(name, _)| name == "x86-adx") else { return Vec::new() };
    let forced = |Entry { label, mut task }| {
        let usual = Backend::current();
        let task = Box::new(move |index| {
            adx.force();
            task(index);
            usual.force();
        });
        Entry { label: Label { library, ..label }, task }
    };
    entries.into_iter().map(forced).collect()
}

/// Verification with the key's table made beforehand.
#[cfg(feature = "fastest")]
pub fn prepared(cases: &Cases) -> Vec<Entry> {
    struct Prepared<'a>(&'a Cases);

    impl CurveJob for Prepared<'_> {
        type Output = Entry;

        fn run<C: Curve>(self) -> Entry {
            let key = |case: &Case| PublicKey::<C>::from_sec1(&case.public).unwrap().prepare();
            self.0.entry(
                ("secant/prepared", "verify"),
                self.0.prepare(|case| (key(case), case.digest, Signature::from_der(&case.signature).unwrap())),
                |(key, digest, signature)| key.verify_prehash(digest, signature),
                |verdict| vec![verdict.is_ok().into()],
            )
        }
    }
    vec![with_curve(cases.curve, Prepared(cases)).expect("every curve is on")]
}

/// The result of the chain of multiplications.
pub fn chain_result(cases: &Cases) -> Vec<u8> {
    timed_chain(cases)()[72 - cases.curve.field_len()..].to_vec()
}

/// Runs the chain, and gives its result in as many bytes as the longest field has.
fn timed_chain(cases: &Cases) -> Box<dyn Fn() -> [u8; 72]> {
    struct Prepare<'a>(&'a Cases);

    impl curves::CurveJob for Prepare<'_> {
        type Output = Box<dyn Fn() -> [u8; 72]>;

        fn run<C: Arithmetic>(self) -> Self::Output {
            let chain = Chain::<C::Coordinate>::new(self.0);
            Box::new(move || {
                let mut bytes = [0; 72];
                C::with_group(&Guard::enter(), black_box(chain)).write_be_bytes(&mut bytes);
                bytes
            })
        }
    }
    curves::with_curve(cases.curve, Prepare(cases)).expect("every curve is on")
}

struct Entries<'a>(&'a Cases);

impl CurveJob for Entries<'_> {
    type Output = Vec<Entry>;

    fn run<C: Curve>(self) -> Vec<Entry> {
        let cases = self.0;
        let secret = |case: &Case| SecretKey::<C>::from_bytes(&case.secret).unwrap();
        let public = |bytes: &[u8]| PublicKey::<C>::from_sec1(bytes).unwrap();
        let chain = timed_chain(cases);
        vec![
            cases.entry(
                ("secant", "keygen"),
                cases.prepare(secret),
                |key| key.public_key(),
                |key| key.to_sec1(PointForm::Uncompressed).to_vec(),
            ),
            cases.entry(
                ("secant", "ecdh"),
                cases.prepare(|case| (secret(case), public(&case.peer))),
                |(key, peer)| key.diffie_hellman(peer),
                |shared| shared.as_ref().to_vec(),
            ),
            cases.entry(
                ("secant", "sign"),
                cases.prepare(|case| (secret(case), case.digest)),
                |(key, digest)| key.sign_prehash(digest),
                |signature| signature.unwrap().to_der().to_vec(),
            ),
            cases.entry(
                ("secant", "verify"),
                cases
                    .prepare(|case| (public(&case.public), case.digest, Signature::from_der(&case.signature).unwrap())),
                |(key, digest, signature)| key.verify_prehash(digest, signature),
                |verdict| vec![verdict.is_ok().into()],
            ),
            Entry {
                label: Label { library: "secant", op: "field-mul", operations: CHAIN },
                task: Box::new(move |_| _ = black_box(chain())),
            },
        ]
    }
}

#[derive(Clone, Copy)]
struct Chain<U>(U, U);

impl<U: Limbs> Chain<U> {
    fn new(cases: &Cases) -> Self {
        let (a, b) = cases.factors();
        Self(U::from_be_bytes(a), U::from_be_bytes(b))
    }
}

impl<U: Limbs> GroupJob<U> for Chain<U> {
    type Output = U;

    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl secant_curve::mul::SingleMethod<G>) -> U {
        let f = group.field();
        let (mut product, factor) = (f.import(&self.0), f.import(&self.1));
        f.enter(
            #[inline(always)]
            || {
                for _ in 0..CHAIN {
                    product = f.mul(&product, &factor);
                }
            },
        );
        f.export(&product)
    }
}
