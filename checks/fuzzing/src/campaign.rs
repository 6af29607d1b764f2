//! One target, built for some curves, under the real `cargo fuzz`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use secant_harness::shell::{self, cargo, root, target_dir};
use secant_registry::Subject;

/// What the library is built with.
#[derive(Clone, Default)]
pub struct Aim {
    /// All that the target knows, if there are none.
    pub curves: Vec<Subject>,
    /// The size-first build.
    pub is_small: bool,
    /// The limbs of a microcontroller.
    pub has_narrow_limbs: bool,
}

/// The targets that need a feature of the fuzz package, and the only curves that they know, if they have their own.
const SPECIAL: [(&str, &str, &[&str]); 6] = [
    ("boot_image", "boot", &["p256", "ed25519"]),
    ("capi", "capi", &[]),
    ("curve25519", "curve25519", &["x25519", "ed25519"]),
    ("bip340", "bip340", &["secp256k1"]),
    ("hashing", "hashing", &["p256", "p384", "p521"]),
    ("offload_message", "dsp", &[]),
];

impl Aim {
    /// Cargo's options for a build of these targets.
    pub(crate) fn features(&self, targets: &[&str]) -> Result<Vec<String>> {
        let (mut features, all) =
            (Vec::from_iter(self.is_small.then(|| "secant/small".to_owned())), Subject::all().collect());
        for target in targets {
            let special = SPECIAL.iter().find(|(name, ..)| name == target);
            let own = special.map_or(&[][..], |&(_, _, own)| own);
            let is_known =
                |curve: &Subject| if own.is_empty() { curve.curve().is_some() } else { own.contains(&curve.feature()) };
            let curves: &Vec<Subject> = if self.curves.is_empty() { &all } else { &self.curves };
            if !curves.iter().any(is_known) {
                let known = if own.is_empty() { "a prime or a binary curve".to_owned() } else { own.join(" or ") };
                bail!("the target {target} needs {known}");
            }
            features.extend(special.map(|(_, feature, _)| feature.to_string()));
            let package = if *target == "capi" { "secant-capi" } else { "secant" };
            features.extend(
                curves.iter().filter(|curve| is_known(curve)).map(|curve| format!("{package}/{}", curve.feature())),
            );
            features.extend(
                (*target == "capi" && curves.iter().any(|curve| curve.curve().is_none()))
                    .then(|| "curve25519".to_owned()),
            );
        }
        Ok(vec!["--no-default-features".to_owned(), format!("--features={}", features.join(","))])
    }

    /// The user's own flags are kept.
    pub(crate) fn flags(&self, more: &str) -> String {
        let limbs = if self.has_narrow_limbs { "--cfg secant_limb32" } else { "" };
        format!("{} {limbs} {more}", std::env::var("RUSTFLAGS").unwrap_or_default())
    }
}

/// The names of all targets.
pub(crate) fn targets() -> Result<Vec<String>> {
    let names = fs::read_dir(root().join("fuzz/fuzz_targets"))?
        .map(|entry| Ok(entry?.path().file_stem().unwrap_or_default().display().to_string()));
    let mut names = names.collect::<Result<Vec<String>>>()?;
    names.sort();
    Ok(names)
}

/// A run of one target.
pub struct Campaign<'a> {
    /// Its name.
    pub target: &'a str,
    /// Its build.
    pub aim: Aim,
    /// Whether AddressSanitizer watches, which makes it several times slower.
    pub is_sanitized: bool,
}

impl Campaign<'_> {
    /// Fuzzes for this long, or until it is stopped. A target seeds its own corpus. `arguments` go to libFuzzer.
    pub fn run(&self, seconds: Option<u32>, arguments: &[String]) -> Result<()> {
        let outcome = shell::run(self.fuzzing(root(), seconds)?.args(arguments));
        if outcome.is_err() {
            bail!("`cargo fuzz` has failed. If it names an input above, run this command again with --minimise INPUT.");
        }
        Ok(())
    }

    /// Shortens an input that fails.
    pub fn minimise(&self, input: &Path) -> Result<()> {
        shell::run(self.cargo_fuzz(root(), "tmin")?.arg(std::path::absolute(input)?))
    }

    pub(crate) fn fuzzing(&self, checkout: &Path, seconds: Option<u32>) -> Result<Command> {
        let dictionary = match self.target {
            "pem" => Some("pem"),
            "adapters" | "curve25519" | "der" | "signature" => Some("der"),
            _ => None,
        };
        let mut command = self.cargo_fuzz(checkout, "run")?;
        command.arg("--").args(dictionary.map(|name| format!("-dict=fuzz/dictionaries/{name}.dict")));
        command.args(seconds.map(|seconds| format!("-max_total_time={seconds}")));
        Ok(command)
    }

    fn cargo_fuzz(&self, checkout: &Path, action: &str) -> Result<Command> {
        let known = targets()?;
        ensure!(
            known.iter().any(|name| name == self.target),
            "there is no target {}; there are {}",
            self.target,
            known.join(", ")
        );
        let features = self.aim.features(&[self.target])?;
        let is_installed = cargo().args(["fuzz", "--version"]).output()?.status.success();
        ensure!(is_installed, "run `cargo install --locked cargo-fuzz` first");

        // Other flags rebuild everything, so each set has its folder.
        let sanitizer = if self.is_sanitized { "address" } else { "none" };
        let folder =
            target_dir().join(format!("fuzz-{sanitizer}{}", if self.aim.has_narrow_limbs { "-limb32" } else { "" }));
        let mut command = cargo();
        command
            .current_dir(checkout)
            .args(["fuzz", action, "--sanitizer", sanitizer, "--codegen-units=16", "--target-dir"])
            .arg(folder);
        command.args(features).arg(self.target).env("RUSTFLAGS", self.aim.flags(""));
        // Rust's sanitizers are unstable.
        command.envs(self.is_sanitized.then_some(("RUSTC_BOOTSTRAP", "1")));
        Ok(command)
    }
}
