//! `cargo xtask bench`: the criterion benchmarks on one target. Where its programs run for real they measure time, and
//! under our QEMU they count instructions.

mod remote;
mod summary;

use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use cargo_config2::Config;
use secant_harness::shell::{self, root, target_dir};
use secant_harness::target::{Machine, TARGETS, Target, features, setting};
use secant_harness::tracer;
use secant_registry::Subject;

#[derive(clap::Args)]
pub struct Options {
    /// armv7, aarch64, i686, x86_64, or any of Rust's Linux triples
    target: String,
    /// Build only these curves
    #[arg(long, value_parser = Subject::named, value_delimiter = ',')]
    curve: Vec<Subject>,
    /// Run the size-first build too
    #[arg(long)]
    small: bool,
    /// Link statically, for a board whose C library is older than the toolchain's
    #[arg(long = "static")]
    is_static: bool,
    /// Run on this Linux board over ssh, and bring criterion's data back
    #[arg(long, value_name = "USER@HOST")]
    on: Option<String>,
    /// The command that reaches the board, with options such as a port or a key
    #[arg(long, default_value = "ssh", requires = "on")]
    ssh: String,
    /// Only build the program, and print its path
    #[arg(long, conflicts_with = "on")]
    no_run: bool,
    /// Arguments for criterion, such as a filter
    #[arg(last = true)]
    arguments: Vec<String>,
}

/// Whatever the user's variables and Cargo's configuration say of the target stays in force.
struct Bench<'a> {
    options: &'a Options,
    triple: &'a str,
    /// The target of ours that has the same architecture.
    relative: Option<Target>,
    config: Config,
}

pub fn run(options: &Options) -> Result<()> {
    let triple = Target::named(&options.target).map_or(&*options.target, |target| target.triple);
    ensure!(
        triple.contains("-linux-"),
        "{} is no Linux target, such as armv7 or armv7-unknown-linux-musleabihf; for Cortex-M there is `cargo xtask board`",
        options.target
    );
    let is_relative = |target: &Target| !target.is_board() && triple.starts_with(&format!("{}-", target.name));
    let relative = TARGETS.iter().copied().find(is_relative);
    let bench = Bench { options, triple, relative, config: Config::load_with_cwd(root())? };
    let programs = [false].into_iter().chain(options.small.then_some(true)).map(|is_small| bench.build(is_small));
    let programs = programs.collect::<Result<Vec<_>>>()?;
    if options.no_run {
        programs.iter().for_each(|program| println!("{}", program.display()));
        return Ok(());
    }
    bench.measure(&programs)
}

impl Bench<'_> {
    fn build(&self, is_small: bool) -> Result<PathBuf> {
        let mut command = shell::cargo();
        command.args(["bench", "--no-run", "--message-format=json-render-diagnostics", "--target", self.triple]);
        command.arg("--target-dir").arg(target_dir().join("cross")).args(["--package", "secant-benches"]);

        let curves = if self.options.curve.is_empty() { Subject::all().collect() } else { self.options.curve.clone() };
        let own = curves
            .iter()
            .map(|curve| curve.feature())
            .filter(|name| ["p256", "secp256k1", "x25519", "ed25519"].contains(name));
        let own: String = own.chain(is_small.then_some("small")).map(|name| format!("{name} ")).collect();
        command.args(["--no-default-features", "--features", &(own + &features(&curves))]);

        if self.options.is_static {
            let mut flags = self.config.rustflags(self.triple)?.unwrap_or_default();
            flags.push("-Ctarget-feature=+crt-static");
            command.env("CARGO_ENCODED_RUSTFLAGS", flags.encode()?);
        }
        let ours = self.relative.and_then(|target| match target.machine {
            Machine::Linux { toolchain, .. } if target.name != std::env::consts::ARCH => {
                Some(format!("{toolchain}-gcc"))
            }
            _ => None,
        });
        if let Some(linker) = ours.filter(|_| matches!(self.config.linker(self.triple), Ok(None))) {
            // Criterion has a few lines of C.
            let compiler = format!("CC_{}", self.triple.replace('-', "_"));
            command.envs(std::env::var_os(&compiler).is_none().then_some((compiler, &linker)));
            command.env(setting(self.triple, "LINKER"), &linker);
        }

        let executable =
            |line: &str| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into());
        shell::output(&mut command)?.lines().rev().find_map(executable).context("Cargo has named no program")
    }

    /// The words before the program, and whether they make it count instructions.
    fn runner(&self) -> Result<(Vec<std::ffi::OsString>, bool)> {
        if let Some(runner) = self.config.runner(self.triple)? {
            return Ok(([vec![runner.path.into()], runner.args].concat(), false));
        }
        let cause =
            || format!("nothing here runs {}: use --on, or set {}", self.triple, setting(self.triple, "RUNNER"));
        let target = self.relative.with_context(cause)?;
        let needs_no_loader = target.is_native() && (self.options.is_static || self.triple.contains("-musl"));
        let words = if needs_no_loader { Vec::new() } else { tracer::measuring(target)? };
        Ok((words.into_iter().map(Into::into).collect(), !target.is_native()))
    }

    fn measure(&self, programs: &[PathBuf]) -> Result<()> {
        let Options { on, ssh, arguments, .. } = self.options;
        let (runner, counts) = if on.is_some() { Default::default() } else { self.runner()? };
        let unit = if counts { "instructions" } else { "ns" };
        // Criterion compares each run with the last, which must have had the same machine and unit.
        let place = on.as_deref().unwrap_or(unit).replace(|c: char| !c.is_alphanumeric() && c != '.', "-");
        let home = std::env::var_os("CRITERION_HOME")
            .map_or_else(|| target_dir().join("criterion").join(self.triple).join(place), Into::into);
        let (home, start) = (std::path::absolute(home)?, SystemTime::now());
        std::fs::create_dir_all(&home)?;
        for program in programs {
            if let Some(host) = on {
                remote::run(ssh, host, program, arguments, &home)?;
            } else {
                let line = [&runner[..], &[program.into(), "--bench".into()]].concat();
                shell::run(Command::new(&line[0]).args(&line[1..]).args(arguments).env("CRITERION_HOME", &home))?;
            }
        }
        print!("{}", summary::since(start, &home, &self.options.target, unit)?);
        println!("Criterion's data are in {}", home.display());
        Ok(())
    }
}
