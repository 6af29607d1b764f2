//! Power analysis of the coprocessor, where a cycle's sample is the number of bits that toggle in the RTL.

use std::convert::Infallible;

use anyhow::{Result, ensure};
use rand_core::{TryCryptoRng, TryRng, utils};
use secant_accel_fpga::BlindedCoprocessor;
use secant_curve::CurveId;
use secant_fpga_sim::cpu_sequenced::issue;
use secant_fpga_sim::{Config, Driver, Exposed, Product, Simulator};
use secant_harness::shell::parallel;
use secant_oracle::{BigUint, Curve};
use secant_record::plot::Panel;

use crate::report::Report;
use crate::statistics::{BATCH, FEWEST_TRACES, Moments, TTest};

const CURVE: CurveId = CurveId::Sect163r2;
/// The paper measures its bit-serial multiplier.
const BIT_SERIAL: Config = Config::Coprocessor { digit: 1, lanes: 1, bits: 163 };
const TESTED: Config = Config::Coprocessor { digit: 28, lanes: 1, bits: 163 };

/// The bits that the figure shows.
const KEY: u32 = 0b1101_0011_1001;
/// The cycles that a controller takes between two point operations.
const PAUSE: u64 = 60;

/// In López and Dahab's coordinates with a = 1, on (r5, r6, r7). The point that is added is (r0, r1), and b is r3.
const DOUBLE: &str = "square r8 r5; square r9 r7; mul r7 r8 r9; square r8 r8; square r9 r9; mul r9 r9 r3; add r5 r8 r9; \
    square r6 r6; add r6 r6 r7; add r6 r6 r9; mul r6 r6 r5; mul r9 r9 r7; add r6 r6 r9";
const ADD: &str = "square r8 r7; mul r9 r1 r8; add r9 r9 r6; mul r10 r0 r7; add r10 r10 r5; mul r11 r7 r10; square r10 r10; \
    add r8 r8 r11; mul r10 r10 r8; square r7 r11; mul r11 r11 r9; square r5 r9; add r5 r5 r10; add r5 r5 r11; mul r8 r0 r7; \
    add r8 r8 r5; add r11 r11 r7; mul r6 r11 r8; square r8 r7; add r9 r0 r1; mul r8 r8 r9; add r6 r6 r8";

/// Figure 12 of Guo and Schaumont's paper. No program can branch on a bit, so the CPU steers the double-and-add.
pub fn figure(report: &mut Report) -> Result<Vec<Panel>> {
    let (curve, simulator) = (Curve::new(CURVE), Simulator::new(BIT_SERIAL)?);
    simulator.set_latency(3);
    let mut device = Exposed::new(BIT_SERIAL, simulator.clone());
    let (x, y) = curve.generator.clone().expect("G is finite");
    [(0, &x), (1, &y), (3, &curve.b), (5, &x), (6, &y), (7, &1u8.into())]
        .iter()
        .for_each(|&(register, value)| device.write(register, value));
    let [double, add] = [DOUBLE, ADD].map(|source| secant_fpga_asm::assemble(&source.replace(';', "\n")));
    let (double, add) = (double?, add?);
    let branching = simulator.toggles(|| {
        for place in (0..KEY.ilog2()).rev() {
            for operation in [&double].into_iter().chain((KEY >> place & 1 == 1).then_some(&add)) {
                operation.iter().for_each(|&instruction| issue(&mut device, instruction));
                simulator.idle(PAUSE);
            }
        }
    });
    let (f, z) = (&curve.field, device.read(7));
    let sum = Some((f.div(&device.read(5), &z), f.div(&device.read(6), &f.square(&z))));
    ensure!(sum == curve.mul_generator(&KEY.into()), "the double-and-add is wrong");

    let mut driver = BIT_SERIAL.driver(simulator.clone())?;
    let product = Product::of_generator(CURVE, BigUint::from(KEY) << (162 - KEY.ilog2() - 1));
    let mut ladder = trace(&simulator, &mut *driver, &product)?;
    ladder.truncate(branching.len());

    let [read, unread] = [&branching, &ladder].map(|trace| read_key(trace));
    println!("coprocessor, one trace of the key {KEY:b}: double-and-add shows {read:b}, and the ladder {unread:b}");
    report.require(read == KEY && unread <= 2, "the bits must show in the double-and-add alone");
    let panel = |label: String, trace: Vec<u32>| {
        let values =
            trace.chunks(20).map(|cycles| f64::from(cycles.iter().sum::<u32>()) / cycles.len() as f64).collect();
        Panel { label, values, threshold: None }
    };
    Ok(vec![
        panel(format!("Double-and-add: a short burst doubles and a long one adds, which reads {read:b}"), branching),
        panel("The ladder, on the same bits".to_owned(), ladder),
    ])
}

/// Cuts a trace at its pauses. A doubling has four products and an addition eight.
fn read_key(trace: &[u32]) -> u32 {
    let bursts = trace.split(|&toggles| toggles == 0).filter(|burst| burst.len() > 100);
    bursts.fold(1, |key, burst| if burst.len() < 6 * 163 { key << 1 } else { key | 1 })
}

/// From the start of a job to its interrupt. The operands have crossed the bus before that.
fn trace(simulator: &Simulator, driver: &mut Driver, product: &Product) -> Result<Vec<u32>> {
    let ticket = product.submit(driver)?;
    let toggles = simulator.toggles(|| simulator.sleep());
    product.wait(simulator, driver, &ticket)?;
    Ok(toggles)
}

/// Tests the standard program on the fewest traces, and the blinded one on `times` as many.
pub fn check(times: usize, report: &mut Report) -> Result<Vec<Panel>> {
    let mut panels = Vec::new();
    for (is_blinded, batches, name) in [(false, 1, "standard"), (true, times, "blinded")] {
        let sets = parallel(&[0, 1], |&set| run_set(is_blinded, set, batches))?;
        let test = TTest([sets[0].clone(), sets[1].clone()]);
        let label = format!("{TESTED}, {name} program, {} traces", batches * FEWEST_TRACES);
        let (values, threshold) = (test.values(), test.threshold());
        report.leakage(&format!("{label}, t-test"), is_blinded, &values, threshold, |cycle| format!("cycle {cycle}"));
        panels.push(Panel { label, values, threshold: Some(threshold) });
    }
    Ok(panels)
}

/// A fixed scalar against random ones. The standard program has a fixed point. So has the blinded one, or its result
/// would be random whatever it did, but its trace ends where that result is made affine.
fn run_set(is_blinded: bool, set: u64, batches: usize) -> Result<[Moments; 2]> {
    /// The ladder's cycles: 326 steps of six products and 13 other cycles.
    const LADDER: usize = 326 * (6 * 6 + 13);
    let (simulator, mut rng) = (Simulator::new(TESTED)?, fastrand::Rng::with_seed(secant_oracle::hard::seed() + set));
    let mut driver: Box<Driver> = if is_blinded {
        Box::new(BlindedCoprocessor::new(simulator.clone(), Seeded(rng.fork()))?)
    } else {
        TESTED.driver(simulator.clone())?
    };
    let (fixed, mut classes) = (Product::sample(CURVE, 0), <[Moments; 2]>::default());
    ensure!(fixed.run(&simulator, &mut *driver)? == fixed.expected(), "the product is wrong");
    for batch in 0..2 * batches {
        let run = |_| {
            let random = BigUint::from_bytes_be(&[(); 32].map(|()| rng.u8(..))) % Curve::new(CURVE).order;
            let scalar = if batch % 2 == 0 { fixed.scalar.clone() } else { random };
            let mut trace = trace(&simulator, &mut *driver, &Product { scalar, ..fixed.clone() })?;
            trace.truncate(LADDER);
            Ok(trace)
        };
        classes[batch % 2].add(&(0..BATCH).map(run).collect::<Result<Vec<_>>>()?);
    }
    Ok(classes)
}

/// A generator that repeats from one run to the next.
struct Seeded(fastrand::Rng);

impl TryRng for Seeded {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.fill(bytes);
        Ok(())
    }
}

impl TryCryptoRng for Seeded {}
