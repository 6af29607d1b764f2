//! `cargo xtask measure`: runs a suite, which is a program under `measure/` that prints records.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Error, Result, ensure};
use secant_harness::shell::{self, cargo, output, root, target_dir};
use secant_record::{Lines, fastest, mcu, soc, table};

/// The suites that time other libraries beside Secant on this machine. They share one package.
const PEER_SUITES: [&str; 2] = ["host", "fastest"];

pub fn run(suite: &str, json: bool, arguments: &[String]) -> Result<()> {
    let lines = package(suite, arguments)?;
    if json || lines.is_empty() {
        print!("{lines}");
        return Ok(());
    }
    print!("{}", table(&Lines::parse(&lines)?.records()));
    Ok(())
}

/// `cargo xtask study`, which is a further command of that suite's program.
pub fn study(curve: String, target: String, methods: Vec<String>, all: bool) -> Result<()> {
    let command = if all { "rank-all" } else { "rank" };
    print!("{}", package("study", &[vec![command.to_owned(), curve, target], methods].concat())?);
    Ok(())
}

/// `cargo xtask board`, which is a further command of the suite `mcu`.
pub fn board(arguments: &[String]) -> Result<()> {
    let mut command = cargo();
    shell::run(command.args(["build", "--quiet", "--package", "secant-measure-mcu"]))?;
    shell::run(Command::new(target_dir().join("debug/secant-measure-mcu")).arg("board").args(arguments))
}

/// `cargo xtask chart`.
pub fn chart(records: &Path) -> Result<()> {
    let text = fs::read_to_string(records).with_context(|| format!("cannot read {}", records.display()))?;
    let lines = Lines::parse(&text)?;
    let records = lines.records();
    let write = |name: &str, svg: String| fs::write(root().join(format!("docs/plots/{name}.svg")), svg);
    if records.iter().any(|record| record.target == "picorv32") {
        return Ok(write("soc", soc::Plot(&records).to_string())?);
    }
    let charts = if records.iter().any(|record| record.unit == "flash") {
        vec![("mcu-cycles", mcu::cycles(&records)), ("mcu-flash", mcu::flash(&records))]
    } else {
        vec![("fastest", fastest::chart(&records))]
    };
    charts.into_iter().try_for_each(|(name, chart)| Ok(write(name, chart.map_err(Error::msg)?.to_string())?))
}

fn package(suite: &str, arguments: &[String]) -> Result<String> {
    let has_peers = PEER_SUITES.contains(&suite);
    let package = root().join("measure").join(if has_peers { "peers" } else { suite });
    ensure!(package.join("src/main.rs").exists(), "there is no suite named {suite}");

    let mut command = cargo();
    command.args(["run", "--release", "--quiet", "--manifest-path"]).arg(package.join("Cargo.toml"));
    command.args((suite == "fastest").then_some("--features=fastest")).arg("--");
    output(command.args(has_peers.then_some(suite)).args(arguments))
}
