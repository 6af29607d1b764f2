//! The library on microcontrollers.

use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use secant_harness::firmware::{Lto, PROGRAMS, Priority, command, flash, image, symbols};
use secant_harness::shell::{self, output};
use secant_harness::target::Target;
use secant_registry::Subject;

use crate::cmake::{build, peers};
use crate::host;

pub(crate) const EXAMPLE_OUTPUT: &str = "SECANT_OK\nSECANT_ERROR_BAD_SIGNATURE\n";
/// What a verification may cost in C beyond what it costs in Rust, in bytes.
const ALLOWANCE: i64 = 300;

pub(crate) fn check(is_sample: bool) -> Result<()> {
    for (core, small) in [("cortex-m4", "OFF"), ("cortex-m0", "ON")] {
        let built = build("examples/c", &format!("example-{core}"), Some(core), &[format!("-DSECANT_SMALL={small}")])?;
        host::symbols(&built.join("secant/libsecant.a"))?;
        let printed = output(&mut Target::named(core)?.emulate(&[], &built.join("verify"), &[]))?;
        ensure!(printed == EXAMPLE_OUTPUT, "the example printed {printed:?} on {core}");
        println!("the example has passed on {core}");
    }
    if is_sample {
        println!("skipped: the build for RISC-V");
    } else {
        host::symbols(
            &build("crates/capi", "riscv32", Some("riscv32"), &["-DSECANT_CURVES=p256".to_owned()])?
                .join("libsecant.a"),
        )?;
    }

    let (target, p256) = (Target::named("cortex-m4")?, Subject::named("P-256").map_err(Error::msg)?);
    // The second knows all its lengths and drops the cause of a refusal, which a C library cannot.
    let [in_rust, least] =
        ["verify_as_in_c", "verify"].map(|name| flash(&image(target, Priority::Speed, &[p256], &[name])?));
    let (in_rust, least) = (in_rust?, least?);
    for curves in ["p256", if is_sample { "p256;secp256k1;x25519" } else { "all" }] {
        let program = foreign_image("secant", curves, &["verify"])?;
        let more = flash(&program)? - in_rust;
        println!("P-256 verification from C, in a library with the curves {curves}:");
        println!("    {more:+} bytes on the same call in Rust, and {:+} on the least one", more + in_rust - least);
        ensure!(more <= ALLOWANCE, "that is over {ALLOWANCE}");
        let unwanted = symbols(&program)?
            .into_iter()
            .find(|(name, _)| ["panic", "abort", "fmt", "sha2"].iter().any(|word| name.contains(word)));
        ensure!(unwanted.is_none(), "it links {unwanted:?}");
    }
    Ok(())
}

/// A measured image for Cortex-M4 with these `operations` on P-256, from `secant`, `micro-ecc` or `mbedtls`. Secant's
/// library is built with `curves`.
pub fn foreign_image(library: &str, curves: &str, operations: &[&str]) -> Result<PathBuf> {
    let settings = [peers()?, vec![format!("-DLIBRARY={library}"), format!("-DSECANT_CURVES={curves}")]].concat();
    let built = build("checks/capi/firmware", library, Some("cortex-m4"), &settings)?;
    let libraries = std::env::join_paths(["liboperations.a", "secant/libsecant.a"].map(|file| built.join(file)))?;
    let (mut command, program) = command(Target::named("cortex-m4")?, Lto::On, PROGRAMS, "foreign");
    shell::run(command.env("SECANT_LIBRARIES", libraries).env("SECANT_OPERATIONS", operations.join(", ")))?;
    Ok(program)
}
