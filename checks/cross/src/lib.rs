//! `cargo xtask test`: this package's tests and the conformance vectors on one Linux target, under QEMU unless this
//! machine is that target.

#![forbid(unsafe_code)]

use std::process::Command;

use anyhow::Result;
use secant_harness::shell;
use secant_harness::target::{Target, features};
use secant_registry::Subject;

/// A CPU that lacks the instructions of the target's last back end.
struct LesserCpu {
    target: &'static str,
    model: &'static str,
    /// Bits of `AT_HWCAP` to hide, where QEMU has no model without the instructions.
    hidden: u64,
}

const LESSER_CPUS: [LesserCpu; 3] = [
    // As in Tegra 2.
    LesserCpu { target: "armv7", model: "cortex-a9,neon=off", hidden: 0 },
    // As in the Raspberry Pi 4.
    LesserCpu { target: "aarch64", model: "cortex-a72", hidden: 1 << 4 },
    // The first Atom: SSE2, and no PCLMULQDQ.
    LesserCpu { target: "i686", model: "n270", hidden: 0 },
];

/// Tests these curves, or all if there are none. With a `stride` it runs one case in that many.
pub fn check(target: Target, curves: &[Subject], stride: Option<usize>) -> Result<()> {
    let mut curves = target.chosen(curves);
    // Detection multiplies on a Weierstrass curve, since those have kernels in every back end. This is the
    // shortest with vectors.
    if curves.iter().all(|subject| subject.curve().is_none()) {
        curves.extend(Subject::all().find(|subject| subject.feature() == "p192"));
    }
    // One program tests both schemes.
    let has_25519 = curves.iter().any(|subject| subject.curve().is_none());
    let features = features(&curves) + if has_25519 { "secant-tests/curve25519" } else { "" };
    let tests = |names: &[&str], runner: &[String], backends: &[&str]| -> Command {
        let mut command = target.cargo("test", "cross", "");
        command.args(["--package=secant-cross", "--package=secant-tests", "--no-default-features"]);
        command.args(["--features", &features]);
        let named = curves.iter().filter(|subject| ["p256", "secp256k1", "sect163k1"].contains(&subject.feature()));
        command.args(named.map(|subject| format!("--features=secant-tests/{}", subject.feature())));
        command.args(names.iter().flat_map(|name| ["--test", name]));
        if !runner.is_empty() {
            command.env(target.setting("RUNNER"), runner.join(" "));
        }
        command.env("SECANT_BACKENDS", backends.join(","));
        command.envs(stride.map(|stride| ("SECANT_SAMPLE", stride.to_string())));
        command
    };

    // `detection` fails unless every back end is there, so none of the other tests is skipped for lack of one.
    let runner = if target.name == std::env::consts::ARCH { Vec::new() } else { target.emulator() };
    let names = ["algebra", "detection", "methods", "oracle", "vectors", "curve25519"];
    shell::run(&mut tests(&names[..5 + usize::from(has_25519)], &runner, target.backends))?;

    for cpu in LESSER_CPUS.iter().filter(|cpu| cpu.target == target.name && !runner.is_empty()) {
        // QEMU goes by the last `-cpu`.
        let runner = [&runner[..], &["-cpu".to_owned(), cpu.model.to_owned()]].concat();
        let mut command = tests(&["detection"], &runner, &target.backends[..target.backends.len() - 1]);
        shell::run(command.env("SECANT_HIDDEN_HWCAP", cpu.hidden.to_string()))?;
    }

    // The target's usual CPU has no DIT bit, so the code that sets one needs a newer CPU.
    if target.name == "aarch64" && !runner.is_empty() {
        let mut command = target.cargo("test", "cross", "");
        command.args(["--package=secant-field", "--lib", "timing"]);
        shell::run(command.env(target.setting("RUNNER"), runner.join(" ") + " -cpu max"))?;
    }
    Ok(())
}
