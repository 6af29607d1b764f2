//! `cargo xtask measure`: runs a suite, which is a program under `measure/` that prints records.

use anyhow::{Result, ensure};
use secant_record::{Lines, Record};

use crate::shell::{cargo, output, root};

/// The suites that time other libraries beside Secant on this machine. They share one package.
const PEER_SUITES: [&str; 2] = ["host", "fastest"];

pub fn run(suite: &str, json: bool, arguments: &[String]) -> Result<()> {
    let lines = if suite == "mcu" { crate::firmware::measure::records(arguments)? } else { package(suite, arguments)? };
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

fn package(suite: &str, arguments: &[String]) -> Result<String> {
    let has_peers = PEER_SUITES.contains(&suite);
    let package = root().join("measure").join(if has_peers { "peers" } else { suite });
    ensure!(package.join("src/main.rs").exists(), "there is no suite named {suite}");

    let mut command = cargo();
    command.args(["run", "--release", "--quiet", "--manifest-path"]).arg(package.join("Cargo.toml"));
    command.args((suite == "fastest").then_some("--features=fastest")).arg("--");
    output(command.args(has_peers.then_some(suite)).args(arguments))
}

/// Markdown, with a column for each implementation.
fn table(records: &[Record]) -> String {
    let key = |record: &Record| [record.target, record.subject, record.op, record.unit].map(str::to_owned);
    let (mut keys, mut implementations) = (Vec::new(), Vec::new());
    for record in records {
        if !keys.contains(&key(record)) {
            keys.push(key(record));
        }
        if !implementations.contains(&record.implementation) {
            implementations.push(record.implementation);
        }
    }

    let header = ["target", "subject", "op", "unit"].iter().chain(&implementations).map(|&name| name.to_owned());
    let mut rows: Vec<Vec<String>> = vec![header.collect()];
    for row_key in keys {
        let cell = |name: &&str| {
            let record = records.iter().find(|record| key(record) == row_key && record.implementation == *name);
            record.map_or(String::new(), |record| record.value.to_string())
        };
        rows.push(row_key.iter().cloned().chain(implementations.iter().map(cell)).collect());
    }

    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells: Vec<String> = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    rows.iter().map(line).collect()
}
