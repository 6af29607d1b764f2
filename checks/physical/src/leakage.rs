//! Modelled power traces of the firmware, and the two tests on them.
//!
//! An instruction gives four samples with no noise: the Hamming weight of the registers that it writes, their distance
//! from what they held, and the same two for the values that it puts on the data bus.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use secant_firmware_checks::case::Case;
use secant_harness::shell::parallel;
use secant_oracle::curve25519::Curve25519;
use secant_oracle::{BigUint, power_of_two, to_bytes};
use secant_record::plot::Panel;
use sha2::{Digest, Sha512};

use crate::calls::spans;
use crate::emulator::{Machine, Probe, Stop};
use crate::image::{Image, Inputs, result};
use crate::report::Report;
use crate::statistics::{BATCH, Correlation, FEWEST_TRACES, Moments, TTest};

const MODELS: usize = 4;

#[derive(Default)]
struct Power {
    samples: [u32; MODELS],
    bus: u32,
}

impl Probe for Power {
    #[inline(always)]
    fn register(&mut self, old: u32, new: u32) {
        self.samples[0] += new.count_ones();
        self.samples[1] += (old ^ new).count_ones();
    }

    #[inline(always)]
    fn bus(&mut self, value: u32) {
        self.samples[2] += value.count_ones();
        self.samples[3] += (std::mem::replace(&mut self.bus, value) ^ value).count_ones();
    }
}

/// ECDH or signing, on a key that is fixed or random. All else that is secret is random in both classes.
struct Experiment<'a> {
    image: &'a Image,
    operation: &'a str,
    is_hardened: bool,
    case: Case,
}

/// Tests the plain operation on the fewest traces, and the hardened one on `times` as many.
pub fn check(image: &Image, operation: &str, times: usize, report: &mut Report) -> Result<()> {
    let name = format!("{} {} {operation}", image.target.name, image.subject);
    for (is_hardened, batches) in [(false, 1), (true, times)] {
        let experiment = Experiment { image, operation, is_hardened, case: Case::new(image.subject, 0) };
        let (start, traces) = (experiment.start(&mut fastrand::Rng::with_seed(0), true)?.0, batches * FEWEST_TRACES);
        let (window, loads) = experiment.windows(&start)?;
        let covered = |mut values: Vec<f64>| {
            for (step, samples) in values.chunks_mut(MODELS).enumerate() {
                if !window.contains(&step) || loads.iter().any(|load| load.contains(&step)) {
                    samples.fill(0.0);
                }
            }
            values
        };
        let place = |sample: usize| {
            let mut machine = start.clone();
            (0..sample / MODELS).for_each(|_| _ = machine.step(&mut ()));
            format!("{}, step {}, model {}", image.program.place(machine.pc()), sample / MODELS, sample % MODELS)
        };

        let mut sets = parallel(&[0, 1], |&set| experiment.run_set(set, batches))?;
        let (second, first) = (sets.remove(1), sets.remove(0));
        let test = TTest([first.0, second.0]);
        let (values, threshold) = (covered(test.values()), test.threshold());
        let label = format!("{name}, {}, {traces} traces", if is_hardened { "hardened" } else { "plain" });
        report.leakage(&format!("{label}, t-test"), is_hardened, &values, threshold, place);
        if is_hardened {
            let bare: usize = loads.iter().map(Range::len).sum();
            println!(
                "    {} instructions are covered, and {bare} in {} loads of the key are not",
                window.len() - bare,
                loads.len()
            );
        }
        report.panels.push(Panel { label: label.clone(), values, threshold: Some(threshold) });

        if operation == "sign" {
            let [mut fixed, mut control] = first.1;
            fixed.merge(&second.1[0]);
            control.merge(&second.1[1]);
            let (values, threshold) = (covered(fixed.values_beyond(&control)), fixed.threshold());
            report.leakage(&format!("{label}, correlation"), is_hardened, &values, threshold, place);
            if !is_hardened {
                let peak = (0..values.len())
                    .max_by(|&a, &b| values[a].total_cmp(&values[b]))
                    .context("there are no samples")?;
                let bits = experiment.bits_found(peak)?;
                println!("    {bits} of the key's low 32 bits fit better than their opposites");
                report.require(bits >= 24, &format!("{label}: too few bits are found"));
            }
        }
    }
    Ok(())
}

impl<'a> Experiment<'a> {
    /// A run at its start. A fixed peer would make the shared secret itself differ between the classes.
    fn start(&self, rng: &mut fastrand::Rng, is_fixed: bool) -> Result<(Machine<'a>, Inputs)> {
        let mut inputs = self.case.inputs.clone();
        for field in [Case::DIGEST, Case::SEED].into_iter().chain((!is_fixed).then_some(Case::SECRET)) {
            rng.fill(&mut inputs[field]);
        }
        if let Some(entry) = self.image.subject.curve() {
            let curve = secant_oracle::Curve::new(entry);
            let key = BigUint::from_bytes_be(&inputs[Case::SECRET]) % &curve.order;
            inputs[Case::SECRET] = to_bytes(&key, entry.scalar_len());
            inputs[Case::PEER] = curve.encode(&curve.mul_generator(&rng.u32(1..1 << 20).into()))[1..].to_vec();
        } else if self.operation == "ecdh" {
            inputs[Case::PEER] = peer_like(&inputs[Case::PEER], rng);
        }
        let mut machine = Machine::new(&self.image.program);
        self.image.start(&mut machine, self.operation, self.is_hardened, &inputs)?;
        // Ed25519's key comes from the plain call. Moving a hash copies the unused part of its buffer, and would show that.
        self.image.clear_stack(&mut machine);
        Ok((machine, inputs))
    }

    /// The steps that are tested, and those among them that are not.
    fn windows(&self, start: &Machine<'_>) -> Result<(Range<usize>, Vec<Range<usize>>)> {
        if !self.is_hardened {
            return Ok((0..usize::MAX, Vec::new()));
        }
        let loads = [spans(start, "split_key_afresh"), spans(start, "split_key")].concat();
        let first = loads.first().context("the key is never loaded")?.start;
        Ok((first..crate::glitches::hardened_window(start)?.end, loads))
    }

    /// Writes a trace, and gives the public factor that a signature multiplies the key by.
    fn trace(&self, rng: &mut fastrand::Rng, is_fixed: bool, trace: &mut Vec<u8>) -> Result<u32> {
        let ((mut machine, inputs), mut power) = (self.start(rng, is_fixed)?, Power::default());
        trace.clear();
        let stop = loop {
            if let Err(stop) = machine.step(&mut power) {
                break stop;
            }
            trace.extend_from_slice(&std::mem::take(&mut power.samples).map(|sample| sample.min(255) as u8));
        };
        let result = result(&machine).filter(|_| stop == Stop::Returned).context("the operation has failed")?;
        Ok(if self.operation == "sign" { self.public_factor(&inputs, result) } else { 0 })
    }

    /// The sums of one set: for each class, those of its traces, and those that correlate them with the fixed key.
    fn run_set(&self, set: u64, batches: usize) -> Result<([Moments; 2], [Correlation; 2])> {
        let mut rng = fastrand::Rng::with_seed(secant_oracle::hard::seed() + set);
        let (mut classes, mut correlation): ([Moments; 2], [Correlation; 2]) = Default::default();
        let (mut traces, key, mut length) = (vec![Vec::new(); BATCH], self.key_word(), None);
        for batch in 0..2 * batches {
            let is_fixed = batch % 2 == 0;
            let factors: Vec<u32> =
                traces.iter_mut().map(|trace| self.trace(&mut rng, is_fixed, trace)).collect::<Result<_>>()?;
            ensure!(
                traces.iter().all(|trace| trace.len() == *length.get_or_insert(trace.len())),
                "the traces differ in length"
            );
            classes[batch % 2].add(&traces);
            if self.operation == "sign" {
                correlation[batch % 2]
                    .add(&traces, &factors.iter().map(|&factor| self.predict(key, factor)).collect::<Vec<_>>());
            }
        }
        Ok((classes, correlation))
    }

    /// How many bits of the key's word explain the sample better than their opposites, on fresh traces.
    fn bits_found(&self, sample: usize) -> Result<usize> {
        let (mut rng, mut trace) = (fastrand::Rng::with_seed(secant_oracle::hard::seed() + 2), Vec::new());
        let mut run = |_| Ok((self.trace(&mut rng, true, &mut trace)?, vec![trace[sample]]));
        let (factors, samples): (Vec<u32>, Vec<Vec<u8>>) = (0..2 * BATCH).map(&mut run).collect::<Result<_>>()?;
        let fit = |guess: u32| {
            let mut correlation = Correlation::default();
            correlation.add(&samples, &factors.iter().map(|&factor| self.predict(guess, factor)).collect::<Vec<_>>());
            correlation.values()[0]
        };
        Ok((0..32).filter(|bit| fit(self.key_word()) > fit(self.key_word() ^ 1 << bit)).count())
    }

    /// The weight of the first product in r·d, or in Ed25519's h·a. RISC-V writes its halves one at a time.
    fn predict(&self, key: u32, factor: u32) -> u32 {
        let product = u64::from(key) * u64::from(factor);
        if self.image.program.is_thumb { product.count_ones() } else { (product as u32).count_ones() }
    }

    /// The low word of the fixed key, in the Montgomery form that the product takes.
    fn key_word(&self) -> u32 {
        let secret = &self.case.inputs[Case::SECRET];
        let (key, order) = match self.image.subject.curve() {
            Some(entry) => (BigUint::from_bytes_be(secret), secant_oracle::Curve::new(entry).order),
            None => {
                let hash = BigUint::from_bytes_le(&Sha512::digest(secret)[..32]);
                ((hash % power_of_two(254)) >> 3u8 << 3u8 | power_of_two(254), Curve25519::default().order)
            }
        };
        low_word(&((key << order.bits().next_multiple_of(32)) % order))
    }

    /// The low word of r, or of h.
    fn public_factor(&self, inputs: &Inputs, signature: &[u8]) -> u32 {
        let r = &signature[..signature.len() / 2];
        if self.image.subject.curve().is_some() {
            return low_word(&BigUint::from_bytes_be(r));
        }
        let hash = Sha512::digest([r, &inputs[Case::PUBLIC], &inputs[Case::DIGEST]].concat());
        low_word(&(BigUint::from_bytes_le(&hash) % BigUint::from_bytes_be(secant_registry::CURVE25519.order)))
    }
}

fn low_word(number: &BigUint) -> u32 {
    number.iter_u32_digits().next().unwrap_or(0)
}

/// A random X25519 key that takes the same public branches as `first`, so that the traces stay in step. Those follow
/// from the fourth-power character of u³ + Au² + u.
fn peer_like(first: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let f = Curve25519::default().field;
    let character = |u: &[u8]| {
        let u = BigUint::from_bytes_le(u);
        (((&u + secant_registry::CURVE25519.a) * &u + 1u8) * &u).modpow(&(f.size() >> 2u8), &f.size())
    };
    let wanted = character(first);
    let random = || (0..32).map(|place| rng.u8(..) >> (place / 31)).collect::<Vec<u8>>();
    std::iter::repeat_with(random).find(|u| character(u) == wanted).expect("the search has no end")
}
