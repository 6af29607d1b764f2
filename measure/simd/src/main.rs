//! Measures Secant beside OpenSSL on ARMv7, AArch64 and 32-bit x86, and prints records. Run it with
//! `cargo xtask measure simd`; names of targets and of curves after `--` restrict it to those.

mod libcrypto;
mod pipeline;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use secant_harness::shell::{self, root};
use secant_harness::target::Target;
use secant_harness::tracer;
use secant_registry::Subject;

use self::pipeline::Model;

struct Platform {
    name: &'static str,
    /// Debian's names for the architecture, and for its library folder.
    debian: [&'static str; 2],
    models: &'static [Model],
}

const PLATFORMS: [Platform; 3] = [
    // LLVM has no model of the Cortex-A7 or A8. The A9's NEON unit issues in order and its integer core does not, so the
    // second model puts that unit beside an integer core that does, and whose multiplier is three times as fast.
    Platform {
        name: "armv7",
        debian: ["armhf", "arm-linux-gnueabihf"],
        models: &[
            Model { name: "cortex-a9", cores: ["cortex-a9"; 2] },
            Model { name: "cortex-r52+a9-neon", cores: ["cortex-r52", "cortex-a9"] },
        ],
    },
    Platform {
        name: "aarch64",
        debian: ["arm64", "aarch64-linux-gnu"],
        models: &[
            Model { name: "cortex-a55", cores: ["cortex-a55"; 2] },
            Model { name: "cortex-a72", cores: ["cortex-a72"; 2] },
        ],
    },
    Platform {
        name: "i686",
        debian: ["i386", "i386-linux-gnu"],
        models: &[Model { name: "atom", cores: ["atom"; 2] }],
    },
];

fn main() -> Result<()> {
    let mut curves = Vec::new();
    let mut platforms = Vec::new();
    for name in std::env::args().skip(1) {
        let (curve, platform) = (Subject::named(&name).ok(), PLATFORMS.iter().find(|platform| platform.name == name));
        ensure!(curve.is_some() || platform.is_some(), "{name} is neither a curve nor a target of this suite");
        curves.extend(curve.map(|curve| curve.name()));
        platforms.extend(platform);
    }
    if platforms.is_empty() {
        platforms.extend(&PLATFORMS);
    }

    for platform in platforms {
        let target = Target::named(platform.name)?;
        let guest = build_guest(target, platform)?;
        if target.name == "i686" {
            check_baselines_are_scalar(&guest)?;
        }
        let line = [tracer::measuring(target)?, vec![guest.display().to_string()]].concat();
        shell::run(Command::new(&line[0]).args(&line[1..]).args(["measure", target.name]).args(&curves))?;
        pipeline::simulate(target, platform.models, &guest, &curves)?;
    }
    Ok(())
}

/// Only on i686 could the compiler vectorise them, since the ARMv7 target does not promise NEON.
fn check_baselines_are_scalar(guest: &Path) -> Result<()> {
    let listing = shell::output(Command::new("llvm-objdump").arg("--disassemble").arg(guest))?;
    let is_baseline = |function: &&str| function.lines().next().is_some_and(|name| name.contains("radix..scalar"));
    let baselines: Vec<&str> = listing.split("\n\n").filter(is_baseline).collect();
    ensure!(baselines.len() == 6, "found {} of the 6 scalar methods", baselines.len());
    ensure!(baselines.iter().all(|code| !code.contains("%xmm")), "the compiler has vectorised a scalar method");
    Ok(())
}

fn build_guest(target: Target, platform: &Platform) -> Result<PathBuf> {
    let mut command = target.cargo("rustc", "simd", "");
    command.args(["--quiet", "--release", "--manifest-path"]).arg(root().join("measure/simd/guest/Cargo.toml"));
    shell::run(command.args(["--", "-L"]).arg(libcrypto::folder(platform.debian)?))?;
    Ok(target.program("simd", "secant-simd-guest"))
}
