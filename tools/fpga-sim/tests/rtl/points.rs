//! Point arithmetic against the oracle.

use std::cell::RefCell;
use std::collections::HashSet;

use secant_accel_fpga::registers::{self, PACE};
use secant_accel_fpga::{BlindedCoprocessor, Bus, Coprocessor, Error, Gf233, Gf283};
use secant_curve::CurveId;
use secant_curve::offload::Offload;
use secant_fpga_sim::cpu_sequenced::{self, Storage};
use secant_fpga_sim::{Config, Driver, Exposed, Product, Simulator};
use secant_oracle::hard::{check, nonzero_below};
use secant_oracle::{BigUint, Curve, Point, power_of_two};

use crate::support::{WIPE_CYCLES, attach, is_coprocessor, is_fast, sample, simulate};

const BINARY: [CurveId; 3] = [CurveId::Sect163k1, CurveId::Sect163r1, CurveId::Sect163r2];

/// Runs products on one curve. Each must be right, and take as many cycles as the others.
struct Runs<'a>(&'a Simulator, RefCell<(&'a mut Driver, HashSet<u64>)>);

impl<'a> Runs<'a> {
    fn new(simulator: &'a Simulator, driver: &'a mut Driver) -> Self {
        Self(simulator, RefCell::new((driver, HashSet::new())))
    }

    /// Returns the cycles.
    fn check(&self, product: &Product) -> u64 {
        let (simulator, (driver, times)) = (self.0, &mut *self.1.borrow_mut());
        // Lets the last job's wipe end.
        simulator.idle(WIPE_CYCLES);
        let start = simulator.cycles();
        assert_eq!(product.run(simulator, *driver), Ok(product.expected()), "{product:?}");
        times.insert(simulator.cycles() - start);
        assert_eq!(times.len(), 1, "cycle counts {times:?} after {product:?}");
        simulator.cycles() - start
    }

    fn check_hard(&self, curve: CurveId, cases: u32) {
        let oracle = Curve::new(curve);
        check(cases, (nonzero_below(&oracle.order), nonzero_below(&oracle.order)), |(scalar, log)| {
            self.check(&Product { curve, scalar, point: oracle.mul_generator(&log) });
        });
    }

    fn check_ends(&self, curve: CurveId) {
        let n = Curve::new(curve).order;
        // Where a ladder meets infinity, and where the scalar is negated or its leading bit comes from another multiple of n.
        let top = power_of_two(n.bits() as usize - 1);
        for scalar in [1u8.into(), 2u8.into(), 3u8.into(), &top - 1u8, &n >> 1, &top * 2u8 - &n] {
            self.check(&Product::of_generator(curve, &n - &scalar));
            self.check(&Product::of_generator(curve, scalar));
        }
    }
}

pub fn products_are_right_in_constant_time(config: Config) {
    let (simulator, mut driver) = attach(config);
    for (index, &curve) in config.curves().iter().enumerate() {
        let runs = Runs::new(&simulator, &mut *driver);
        runs.check_hard(curve, if is_fast(config) || is_coprocessor(config) { 8 } else { 1 });
        if index == 0 {
            runs.check_ends(curve);
        }
    }
}

pub fn every_supported_curve(config: Config) {
    let (simulator, mut driver) = attach(config);
    let supported: Vec<CurveId> = CurveId::ALL.iter().copied().filter(|&curve| driver.supports(curve)).collect();
    assert_eq!(
        supported.len(),
        match config {
            Config::Coprocessor { bits: 163, .. } => 3,
            Config::Coprocessor { .. } => 2,
            Config::Montgomery { .. } => 10,
        }
    );
    for curve in supported {
        let (runs, oracle) = (Runs::new(&simulator, &mut *driver), Curve::new(curve));
        runs.check_ends(curve);
        runs.check_hard(curve, 2);
        // Some x-only ladders fail on (0, √b). Where p = 3 mod 4, the root is a power.
        let p = oracle.field.size();
        let y = oracle.b.modpow(&((&p + 1u8) >> 2), &p);
        if !curve.is_binary() && oracle.contains(&BigUint::ZERO, &y) {
            runs.check(&Product { point: Some((BigUint::ZERO, y)), ..Product::sample(curve, 0) });
        }
    }
}

pub fn addition_and_inversion(config: Config) {
    let mut device = Exposed::new(config, simulate(config));
    // On these curves a is not 1.
    let (program, curve) = match config {
        Config::Coprocessor { bits: 233, .. } => ("coprocessor_233", CurveId::Sect233k1),
        Config::Coprocessor { bits: 283, .. } => ("coprocessor_283", CurveId::Sect283k1),
        _ => ("coprocessor", CurveId::Sect163r1),
    };
    device.load(&cpu_sequenced::program(program));
    let device = RefCell::new(device);
    let run = |entry, operands: &[(usize, &BigUint)]| {
        let device = &mut *device.borrow_mut();
        device.command(registers::open(1));
        operands.iter().for_each(|&(register, value)| device.write(register, value));
        assert_eq!(device.command(registers::run(1, entry)).done, 1);
        let result = (device.read(0), device.read(1));
        device.command(registers::release(1));
        result
    };

    let curve = Curve::new(curve);
    let add = |p: &Point, q: &Point| {
        let [(px, py), (qx, qy)] = [p, q].map(|point| point.clone().unwrap_or_default());
        let (x, y) = run(2, &[(0, &px), (1, &py), (4, &curve.a), (5, &qx), (6, &qy)]);
        assert_eq!((x != BigUint::ZERO).then_some((x, y)), curve.add(p, q), "{p:?} + {q:?}");
    };
    check(3, (nonzero_below(&curve.order), nonzero_below(&curve.order)), |(k, l)| {
        let (p, q) = (curve.mul_generator(&k), curve.mul_generator(&l));
        for (p, q) in [(&p, &q), (&p, &p), (&p, &curve.negate(&p)), (&p, &None), (&None, &q), (&None, &None)] {
            add(p, q);
        }
    });
    check(10, nonzero_below(&curve.field.size()), |x| assert_eq!(run(3, &[(0, &x)]).0, curve.field.invert(&x)));
    assert_eq!(run(3, &[]).0, BigUint::ZERO);
}

pub fn a_driver_finds_its_own_field_alone(config: Config) {
    let bus = || simulate(config);
    let errors = [
        Coprocessor::new(bus()).err(),
        Coprocessor::with_field(bus(), Gf233).err(),
        Coprocessor::with_field(bus(), Gf283).err(),
    ];
    assert_eq!(errors, [163, 233, 283].map(|bits| (bits != config.parameters()[2].1).then_some(Error::NotFound)));
}

pub fn every_scheme_agrees(config: Config) {
    let (mut simulator, mut driver) = attach(config);
    let product = sample(config, 0);
    let full_rate = Runs::new(&simulator, &mut *driver).check(&product);
    simulator.idle(16);
    simulator.write(PACE, 1);
    assert!(Runs::new(&simulator, &mut *driver).check(&product) > full_rate);

    let mut device = Exposed::new(config, simulator);
    // The other lanes only idle, and would make this slow.
    for storage in [Storage::Local, Storage::Cpu].into_iter().take(if config.lanes() == 1 { 2 } else { 1 }) {
        assert_eq!(cpu_sequenced::multiply(&mut device, storage, &product), product.expected(), "{storage:?}");
        assert_eq!(device.settle().refusal, None);
    }
}

pub fn lanes_run_separate_jobs(config: Config) {
    let (simulator, mut driver) = attach(config);
    assert_eq!(driver.capacity(), config.lanes());
    let mut products = (0..).map(|index| Product::sample(BINARY[index as usize % 3], index));
    let mut start = |driver: &mut Driver| {
        let product = products.next().unwrap();
        product.submit(driver).map(|ticket| (product, ticket))
    };
    let mut jobs: Vec<_> = (0..config.lanes()).map(|_| start(&mut *driver).unwrap()).collect();
    assert_eq!(start(&mut *driver).err(), Some(Error::Full));

    // The youngest job is collected first, and its lane starts again while the others wait to be read.
    let mut refills = 0..2;
    while let Some((product, ticket)) = jobs.pop() {
        assert_eq!(product.wait(&simulator, &mut *driver, &ticket), Ok(product.expected()));
        if refills.next().is_some() {
            jobs.insert(0, start(&mut *driver).unwrap());
        }
    }
}

pub fn a_split_scalar(config: Config) {
    let simulator = simulate(config);
    let mut driver = Coprocessor::new(simulator.clone()).unwrap();
    assert_eq!(driver.split_generator(Some(CurveId::P256)), Err(Error::Unsupported(CurveId::P256)));
    let part_bits = 163usize.div_ceil(config.lanes());
    for curve in [CurveId::Sect163r1, CurveId::Sect163r2] {
        driver.split_generator(Some(curve)).unwrap();
        assert_eq!(driver.capacity(), 1);
        let whole = Runs::new(&simulator, &mut driver).check(&Product::sample(curve, 0));

        let (runs, n) = (Runs::new(&simulator, &mut driver), Curve::new(curve).order);
        runs.check_ends(curve);
        // All parts but one are zero, so their products are infinity.
        for lane in 1..config.lanes() {
            let split = runs.check(&Product::of_generator(curve, power_of_two(lane * part_bits)));
            // With many lanes, their operands and additions cost more than the shorter ladder saves.
            assert!(split < whole || config.lanes() > 4, "{split} cycles against {whole}");
        }
        check(4, nonzero_below(&n), |scalar| _ = runs.check(&Product::of_generator(curve, scalar)));
    }
    // Another curve's generator takes one lane.
    let other = Product::of_generator(CurveId::Sect163k1, 5u8.into());
    let ticket = other.submit(&mut driver).unwrap();
    assert_eq!(driver.split_generator(Some(other.curve)), Err(Error::Full));
    assert_eq!(other.wait(&simulator, &mut driver, &ticket), Ok(other.expected()));
    driver.split_generator(None).unwrap();
    assert_eq!(driver.capacity(), config.lanes());
}

/// The greatest random bytes fill both registers, and the least leave the first nearly empty.
pub fn blinded_products(config: Config) {
    let simulator = simulate(config);
    for (byte, curve) in [0xff, 0x01, 0xa7].into_iter().zip(BINARY).take(if is_fast(config) { 3 } else { 1 }) {
        let mut driver =
            BlindedCoprocessor::new(simulator.clone(), secant::rng::from_fn(move |bytes| bytes.fill(byte))).unwrap();
        let runs = Runs::new(&simulator, &mut driver);
        runs.check_hard(curve, 2);
        runs.check_ends(curve);
    }
    let mut silent = BlindedCoprocessor::new(simulator.clone(), secant::rng::from_fn(|_| {})).unwrap();
    assert_eq!(sample(config, 0).run(&simulator, &mut silent), Err(Error::Generator));
    let mut failing = BlindedCoprocessor::new(simulator.clone(), secant::rng::try_from_fn(|_| Err(()))).unwrap();
    assert_eq!(sample(config, 0).run(&simulator, &mut failing), Err(Error::Generator));
}
