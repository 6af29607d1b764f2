//! Secant's development commands: `cargo xtask --help`.

mod bench;
mod fuzz;
mod generate;
mod measure;
mod physical;
mod prove;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use secant_ct::Coverage;
use secant_firmware_checks::{answers, boot, link};
use secant_harness::setup;
use secant_harness::target::Target;
use secant_packaging::{package, portability};
use secant_registry::Subject;

/// Secant's development commands.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the criterion benchmarks on a target
    Bench(bench::Options),
    /// Measure cycles on a Cortex-M board through probe-rs, beside the modelled ones
    #[command(disable_help_flag = true)]
    Board {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Verify an MCUboot image on an emulated Cortex-M4; exits with 0 for accepted and 1 for refused
    Boot {
        /// A P-256, P-384 or Ed25519 public key, as PEM or DER
        #[arg(long)]
        key: PathBuf,
        /// What `imgtool sign` wrote
        image: PathBuf,
    },
    /// Build the C library with CMake, and test it from C, under Mbed TLS, and against micro-ecc
    Capi {
        /// Only eight curves, and no build for RISC-V
        #[arg(long)]
        sample: bool,
    },
    /// Draw the docs' charts of speed and size
    Chart {
        /// What `cargo xtask measure fastest --json` or `mcu --json` printed
        records: PathBuf,
    },
    /// Check release machine code for constant time
    Ct {
        /// Only these targets
        #[arg(value_parser = Target::named)]
        targets: Vec<Target>,
        /// Only these curves
        #[arg(long, value_parser = Subject::named, value_delimiter = ',')]
        curve: Vec<Subject>,
        /// Only this optimisation level
        #[arg(long, value_parser = ["3", "s", "z"])]
        opt_level: Option<String>,
        /// Every kernel of every back end at least once, and a few of the profiles that firmware ships
        #[arg(long)]
        sample: bool,
        /// Every curve on every target, and every other profile on every target with some of the curves
        #[arg(long, conflicts_with = "sample")]
        pairs: bool,
        /// Run the statistical test of timing instead, on this machine, which should be quiet
        #[arg(long)]
        timing: bool,
    },
    /// Lint the library with no feature, with each alone, and with all
    Features,
    /// Build one fuzz target, seed it, and run it under `cargo fuzz`
    Fuzz(fuzz::Options),
    /// Report which lines of the library the fuzzers' seeds and corpora reach
    FuzzCoverage(fuzz::Build),
    /// Plant three faults in a copy of the library, and see that the fuzzers find each
    FuzzPlanted,
    /// Write the tables and kernels under the `generated` folders
    Generate {
        /// Write nothing, and fail if a file is out of date
        #[arg(long)]
        check: bool,
    },
    /// Check that firmware links only what it calls, with no formatting or panic code
    LinkCheck,
    /// Test bare-metal firmware under QEMU against the oracle
    Firmware {
        /// The boards; all of them if none is named
        #[arg(value_parser = Target::named)]
        targets: Vec<Target>,
        /// Only these curves
        #[arg(long, value_parser = Subject::named, value_delimiter = ',')]
        curve: Vec<Subject>,
        /// Test the size-first build
        #[arg(long)]
        small: bool,
    },
    /// Rank the textbook algorithms for a binary curve on a target, by instructions and memory
    Study {
        /// A binary curve, such as B-163
        curve: String,
        /// A target, such as riscv32 or cortex-m4
        target: String,
        /// Only these methods of their layers; docs/study.md lists them
        methods: Vec<String>,
        /// List every mix, and not only the best
        #[arg(long)]
        all: bool,
    },
    /// Run a suite of measurements, and print a table
    Measure {
        /// The suite; docs/performance.md lists them
        suite: String,
        /// Print one record a line instead
        #[arg(long)]
        json: bool,
        /// Arguments for the suite
        #[arg(last = true)]
        arguments: Vec<String>,
    },
    /// Package the published crates, and use them from outside the checkout
    Package {
        /// Skip the builds of the command, which take minutes
        #[arg(long)]
        quick: bool,
    },
    /// Try faults and power analysis on the plain and the hardened operations, in simulation
    #[command(disable_help_flag = true)]
    Physical {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the default features for soft-float, kernel and 16-bit targets
    Portability,
    /// Prove the generated kernels for every input, and print a table of verdicts
    Prove {
        /// Only the kernels that have these names in the table, such as secp256r1, curve25519 or cios
        groups: Vec<String>,
    },
    /// Install the toolchains, emulators, solver and Rust targets that the other commands need
    Setup {
        /// Only what these targets need
        #[arg(value_parser = Target::named)]
        targets: Vec<Target>,
        /// Install nothing, and fail with a list if something is missing
        #[arg(long)]
        check: bool,
    },
    /// Run the oracle properties and the conformance vectors on a target
    Test {
        /// Such as armv7, aarch64, i686 or cortex-m4
        #[arg(value_parser = Target::named)]
        target: Target,
        /// Only these curves
        #[arg(long, value_parser = Subject::named, value_delimiter = ',')]
        curve: Vec<Subject>,
        /// Run one case in this many
        #[arg(long)]
        sample: Option<usize>,
    },
}

fn main() -> Result<ExitCode> {
    let outcome = match Task::parse() {
        Task::Bench(options) => bench::run(&options),
        Task::Board { arguments } => measure::board(&arguments),
        Task::Boot { key, image } => return Ok(boot::run(&key, &image)),
        Task::Capi { sample } => secant_capi_checks::check(sample),
        Task::Chart { records } => measure::chart(&records),
        Task::Ct { targets, curve, opt_level, sample, pairs, timing } => {
            let coverage = if sample {
                Coverage::Sample
            } else if pairs {
                Coverage::Pairs
            } else {
                Coverage::All
            };
            secant_ct::run(&secant_ct::Options { targets, curves: curve, opt_level, coverage, timing })
        }
        Task::Fuzz(options) => fuzz::run(options),
        Task::FuzzCoverage(build) => secant_fuzzing::coverage::report(&build.into()),
        Task::FuzzPlanted => secant_fuzzing::planted::check(),
        Task::Generate { check } => generate::run(check),
        Task::Features => package::features(),
        Task::Package { quick } => package::check(quick),
        Task::LinkCheck => link::check(),
        Task::Firmware { targets, curve, small } => answers::check(&targets, &curve, small),
        Task::Study { curve, target, methods, all } => measure::study(curve, target, methods, all),
        Task::Measure { suite, json, arguments } => measure::run(&suite, json, &arguments),
        Task::Physical { arguments } => physical::run(&arguments),
        Task::Portability => portability::check(),
        Task::Prove { groups } => prove::run(&groups),
        Task::Setup { targets, check } => setup::run(&targets, check),
        Task::Test { target, curve, sample } if target.is_board() => {
            ensure!(sample.is_none(), "for a board, set SECANT_SAMPLE instead of --sample");
            answers::check(&[target], &curve, false)
        }
        Task::Test { target, curve, sample } => secant_cross::check(target, &curve, sample),
    };
    outcome.map(|()| ExitCode::SUCCESS)
}
