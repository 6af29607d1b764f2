//! What the tests share.

use libtest_mimic::Trial;
use secant_fpga_sim::{Config, Driver, Product, Simulator};

/// More cycles than any wipe takes.
pub const WIPE_CYCLES: u64 = 2060;

pub fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

pub fn is_coprocessor(config: Config) -> bool {
    matches!(config, Config::Coprocessor { .. })
}

/// The coprocessor of the paper, and of the first release.
pub fn has_163_bits(config: Config) -> bool {
    matches!(config, Config::Coprocessor { bits: 163, .. })
}

/// The two configurations that take the long tests.
pub fn is_fast(config: Config) -> bool {
    matches!(config, Config::Coprocessor { digit: 82, lanes: 1, bits: 163 } | Config::Montgomery { width: 64 })
}

pub fn simulate(config: Config) -> Simulator {
    Simulator::new(config).unwrap_or_else(|error| panic!("{error:#}"))
}

pub fn attach(config: Config) -> (Simulator, Box<Driver>) {
    let simulator = simulate(config);
    (simulator.clone(), config.driver(simulator).unwrap())
}

/// A product on the configuration's smallest curve.
pub fn sample(config: Config, index: u32) -> Product {
    Product::sample(config.curves()[0], index)
}

pub fn assemble(source: &str) -> Vec<u16> {
    secant_fpga_asm::assemble(source).unwrap()
}
