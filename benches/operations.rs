//! Field, point and protocol operations, on every curve and every back end that the CPU has:
//! `cargo bench -- P-256/protocol`. docs/benchmarks.md has the rest.

mod algebra;
#[cfg(any(feature = "x25519", feature = "ed25519"))]
mod curve25519;
mod filter;
mod instructions;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

use criterion::measurement::Measurement;
use criterion::{BenchmarkFilter, BenchmarkGroup, Criterion};
use secant::dynamic::{CurveJob, with_curve};
use secant::hazmat::{Point, Scalar};
use secant::{Backend, Curve, CurveId, PointForm, PublicKey, SecretKey, hardened};
use secant_counter::Counter;
use secant_curve::group::SingleGroup;
use secant_curve::{Affine, Arithmetic, GroupJob, Guard};
use secant_field::{Field, Limbs};

use self::algebra::Add;
use self::filter::Filter;
use self::instructions::Instructions;

fn main() -> ExitCode {
    let outcome = match Counter::open() {
        None if std::env::var("CROSS_RUNNER").is_ok_and(|runner| runner.starts_with("qemu")) => {
            Err("`cross` runs this under QEMU, where time means nothing: `cargo xtask bench` counts instructions"
                .into())
        }
        None => run(Criterion::default()),
        // A count has no noise to average away.
        Some(counter) => run(Criterion::default()
            .with_measurement(Instructions(counter))
            .sample_size(10)
            .nresamples(1001)
            .warm_up_time(Duration::from_millis(50))
            .measurement_time(Duration::from_millis(500))),
    };
    outcome.inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run<M: Measurement + 'static>(criterion: Criterion<M>) -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = criterion.configure_from_args().with_benchmark_filter(BenchmarkFilter::AcceptAll);
    let mut filter = Filter::among(&std::env::args().collect::<Vec<_>>())?;
    let mut built = Vec::new();
    let mut on_each_backend = |names: &[&'static str], work: &dyn Fn(Benchmarks<'_, M>) -> bool| {
        let mut is_built = false;
        for backend in Backend::compiled().filter_map(|(_, backend)| backend) {
            backend.force();
            is_built = work(Benchmarks { group: criterion.benchmark_group(names[0]), names, filter: &mut filter });
        }
        built.extend(is_built.then_some(names[0]));
    };
    for &id in CurveId::ALL {
        on_each_backend(&[&[id.name()], id.aliases()].concat(), &|benchmarks| with_curve(id, benchmarks).is_ok());
    }
    let schemes: &[(&str, List)] = &[
        #[cfg(feature = "x25519")]
        ("x25519", curve25519::x25519),
        #[cfg(feature = "ed25519")]
        ("ed25519", curve25519::ed25519),
    ];
    for &(name, list) in schemes {
        on_each_backend(&[name], &|mut benchmarks| {
            benchmarks.add_all(list);
            true
        });
    }
    criterion.final_summary();
    if filter.has_matched {
        return Ok(());
    }
    let (text, built) = (filter.text(), built.join(", "));
    Err(format!(
        "no benchmark matches {text:?}; a name is like P-256/protocol/sign/portable, and this build has {built}"
    )
    .into())
}

/// Names some benchmarks.
type List = fn(Add<'_>);

/// Those of one curve, on the current back end.
struct Benchmarks<'a, M: Measurement> {
    group: BenchmarkGroup<'a, M>,
    names: &'a [&'a str],
    filter: &'a mut Filter,
}

impl<M: Measurement> Benchmarks<'_, M> {
    /// Takes a trait object, so that criterion's code is compiled once rather than for each curve.
    fn add(&mut self, name: &str, operation: &mut dyn FnMut()) {
        let name = format!("{name}/{}{}", Backend::current(), if cfg!(feature = "small") { "+small" } else { "" });
        if self.filter.admits(self.names, &name) {
            self.group.bench_function(name, |bencher| bencher.iter(&mut *operation));
        }
    }

    fn add_all(&mut self, list: List) {
        list(&mut |name, operation| self.add(name, operation));
    }
}

impl<M: Measurement> CurveJob for Benchmarks<'_, M> {
    type Output = ();

    fn run<C: Curve>(mut self) {
        secant_curve::curves::with_curve(C::id(), &mut self);
        self.add_all(algebra::fields::<C>);
        self.add_all(algebra::points::<C>);
        #[cfg(feature = "p256")]
        if C::id() == CurveId::P256 {
            self.add_all(algebra::hashing);
        }

        #[cfg(feature = "secp256k1")]
        if C::id() == CurveId::Secp256k1 {
            self.add_all(algebra::schnorr);
        }

        let k = Scalar::<C>::reduce_nonzero(&[0xa7; 80]);
        let p = Point::mul_generator(&k);
        self.add("point/mul", &mut || _ = black_box(black_box(&p) * &k));
        self.add("point/mul-generator", &mut || _ = black_box(Point::mul_generator(black_box(&k))));

        let (key, digest) = (SecretKey::try_from(k).expect("k is not 0"), [0x5a; 32]);
        let (public, signature) = (key.public_key(), key.sign_prehash(&digest).expect("32 bytes are enough"));
        let compressed = public.to_sec1(PointForm::Compressed);
        self.add("point/decompress", &mut || _ = black_box(PublicKey::<C>::from_sec1(black_box(&compressed))));
        self.add("protocol/keygen", &mut || _ = black_box(black_box(&key).public_key()));
        self.add("protocol/ecdh", &mut || _ = black_box(key.diffie_hellman(black_box(&public))));
        self.add("protocol/sign", &mut || _ = black_box(key.sign_prehash(black_box(&digest))));
        self.add("protocol/verify", &mut || _ = black_box(public.verify_prehash(black_box(&digest), &signature)));
        let prepared = public.prepare();
        self.add("protocol/prepare", &mut || _ = black_box(black_box(&public).prepare()));
        self.add("protocol/verify-prepared", &mut || {
            _ = black_box(prepared.verify_prehash(black_box(&digest), &signature))
        });

        let rng = &mut algebra::generator();
        self.add("hardened/keygen", &mut || _ = black_box(hardened::public_key(rng, &key).unwrap()));
        self.add("hardened/ecdh", &mut || _ = black_box(hardened::diffie_hellman(rng, &key, &public).unwrap()));
        self.add("hardened/sign", &mut || _ = black_box(hardened::sign_prehash(rng, &key, &digest).unwrap()));
        self.add("hardened/verify", &mut || hardened::verify_prehash(&public, &digest, &signature).check().unwrap());
    }
}

impl<M: Measurement> secant_curve::curves::CurveJob for &mut Benchmarks<'_, M> {
    type Output = ();

    fn run<C: Arithmetic>(self) {
        C::with_group(&Guard::enter(), Formulas(self, C::GENERATOR));
    }
}

/// The operations below the public API. Each feeds on its own result.
struct Formulas<'b, 'a, M: Measurement, U>(&'b mut Benchmarks<'a, M>, Affine<U>);

impl<M: Measurement, U: Limbs> GroupJob<U> for Formulas<'_, '_, M, U> {
    type Output = ();

    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl secant_curve::mul::SingleMethod<G>) {
        let (Self(benchmarks, generator), f) = (self, group.field());
        let (mut x, y) = (f.import(&generator.x), f.import(&generator.y));
        let addend = group.addend(&Affine { x, y });
        benchmarks.add("field/mul", &mut || x = f.mul(&x, &y));
        benchmarks.add("field/square", &mut || x = f.square(&x));
        benchmarks.add("field/invert", &mut || x = f.invert(&x));

        let mut sum = group.projective(&addend);
        benchmarks.add("point/double", &mut || group.double(&mut sum, 1));
        benchmarks.add("point/add", &mut || group.add_distinct(&mut sum, &addend));
    }
}
