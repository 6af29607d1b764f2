//! Simulated cycles, bus transfers included. Every result is checked against the oracle.

use anyhow::{Result, ensure};
use secant_accel_fpga::registers::{COMMAND, PACE, run};
use secant_accel_fpga::{Bus, Coprocessor};
use secant_curve::CurveId;
use secant_fpga_asm::assemble;
use secant_fpga_sim::cpu_sequenced::{self, Storage};
use secant_fpga_sim::{Config, Exposed, Product, Simulator};
use secant_oracle::{BigUint, Curve};

use crate::cost::{Cost, batch, cost, samples};
use crate::scaling;
use crate::subject::Subject;

pub fn measure(config: Config) -> Result<()> {
    match config {
        Config::Coprocessor { lanes: 1, bits: 163, .. } => schemes(config),
        Config::Coprocessor { digit, bits: 163, .. } => parallel(config, digit),
        Config::Coprocessor { .. } => point_mul(config, config.curves()[0]),
        Config::Montgomery { .. } => config.curves().iter().try_for_each(|&curve| montgomery(config, curve)),
    }
}

fn schemes(config: Config) -> Result<()> {
    let subject = Subject { config, curve: Some(CurveId::Sect163r2), op: "point-mul" };
    let report = |name, cost: Cost| {
        subject.report(name, "cycles", cost.cycles);
        subject.report(name, "transfers", cost.transfers);
    };
    let (mut simulator, products) = (Simulator::new(config)?, samples(1));
    let mut driver = config.driver(simulator.clone())?;
    report("secant", batch(&simulator, &mut *driver, &products)?);
    simulator.write(PACE, 1);
    report("secant/half-rate", batch(&simulator, &mut *driver, &products)?);
    simulator.write(PACE, 0);

    let mut device = Exposed::new(config, simulator.clone());
    for (name, storage) in [("secant/cpu-local-storage", Storage::Local), ("secant/cpu-storage", Storage::Cpu)] {
        let multiply = || {
            let point = cpu_sequenced::multiply(&mut device, storage, &products[0]);
            ensure!(point == products[0].expected(), "a wrong point from {name}");
            Ok(())
        };
        report(name, cost(&simulator, multiply)?);
    }
    Ok(())
}

fn parallel(config: Config, digit: usize) -> Result<()> {
    let (simulator, curve) = (Simulator::new(config)?, CurveId::Sect163r2);
    let mut driver = Coprocessor::new(simulator.clone())?;
    let jobs = batch(&simulator, &mut driver, &samples(config.lanes()))?;
    driver.split_generator(Some(curve))?;
    let split = batch(&simulator, &mut driver, &[Product::of_generator(curve, Product::sample(curve, 0).scalar)])?;

    // Two datapaths are the paper's parallel design, and stand beside the single one under its name.
    let (config, name) = match config.lanes() {
        2 => (Config::Coprocessor { digit, lanes: 1, bits: 163 }, "secant/two-jobs"),
        _ => (config, "secant/all-lanes"),
    };
    let subject = Subject { config, curve: Some(curve), op: "point-mul" };
    subject.report(name, "cycles", jobs.cycles);
    subject.report("secant/split-scalar", "cycles", split.cycles);
    if config.lanes() > 2 { scaling::measure(&simulator) } else { Ok(()) }
}

fn point_mul(config: Config, curve: CurveId) -> Result<()> {
    let cycles = Product::sample(curve, 0).cycles(config)?;
    Subject { config, curve: Some(curve), op: "point-mul" }.report("secant", "cycles", cycles as f64);
    Ok(())
}

fn montgomery(config: Config, curve: CurveId) -> Result<()> {
    point_mul(config, curve)?;

    let simulator = Simulator::new(config)?;
    let subject = Subject { config, curve: Some(curve), op: "field-mul" };
    let mut device = Exposed::new(config, simulator.clone());
    let single = Chain::new(&mut device, curve, 1);
    single.write(&mut device);
    let issued = cost(&simulator, || assemble(Chain::LINK).map(|program| device.issue(&program)).map_err(Into::into))?;
    single.check(&mut device)?;

    let chain = Chain::load(&mut device, curve, 200)?;
    let chained = cost(&simulator, || {
        chain.write(&mut device);
        device.bus.write(COMMAND, run(1, 0));
        simulator.sleep();
        chain.check(&mut device)
    })?;
    subject.report("secant", "cycles", chained.cycles / 200.0);
    subject.report("secant/cpu-issued", "cycles", issued.cycles);
    Ok(())
}

/// Montgomery products, each of which depends on the one before.
pub struct Chain {
    operands: [BigUint; 2],
    expected: BigUint,
}

impl Chain {
    const LINK: &str = "mul r0, r0, r1\n";

    /// Sets the modulus.
    fn new(device: &mut Exposed<impl Bus>, curve: CurveId, length: usize) -> Self {
        let curve = Curve::new(curve);
        let (field, (x, y)) = (&curve.field, curve.generator.expect("G is finite"));
        let factor = field.div(&y, &field.reduce(device.set_modulus(&field.size())));
        Self { expected: (0..length).fold(x.clone(), |product, _| field.mul(&product, &factor)), operands: [x, y] }
    }

    /// Loads the chain as a program, and sets the modulus.
    pub fn load(device: &mut Exposed<impl Bus>, curve: CurveId, length: usize) -> Result<Self> {
        device.load(&assemble(&(Self::LINK.repeat(length) + "halt"))?);
        Ok(Self::new(device, curve, length))
    }

    pub fn write(&self, device: &mut Exposed<impl Bus>) {
        self.operands.iter().enumerate().for_each(|(register, value)| device.write(register, value));
    }

    pub fn check(&self, device: &mut Exposed<impl Bus>) -> Result<()> {
        ensure!(device.read(0) == self.expected, "a wrong product");
        Ok(())
    }
}
