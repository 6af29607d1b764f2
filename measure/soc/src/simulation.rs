//! The firmware on the system, under Verilator.

use std::fs;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use secant_fpga_sim::Model;
use secant_fpga_sim::tools::run;

use crate::firmware::Firmware;
use crate::system::{System, TOP, sources};

/// The cycles of one operation.
#[derive(Clone, Copy)]
pub struct Cost {
    pub all: f64,
    pub bus: f64,
    pub unit: f64,
}

/// One cost for each line of results, all of which must be the oracle's. The UART's text goes to standard error.
pub fn simulate(system: System, firmware: &Firmware) -> Result<Vec<Cost>> {
    let model =
        Model { sources: sources()?, top: TOP, parameters: system.parameters(), bench: include_str!("bench.cpp") };
    let (program, folder) = (model.program(&system.to_string())?, tempfile::tempdir()?);
    fs::write(folder.path().join("firmware.hex"), &firmware.hex)?;
    let text = run(Command::new(program).current_dir(&folder))?;
    eprint!("{text}");

    let mut lines = text.lines();
    let cost = |answer: &String| {
        let words =
            lines.next().and_then(|line| line.strip_prefix(answer)).map(|rest| rest.split(' ').collect::<Vec<_>>());
        let Some(["cycles", all, "waiting", waiting, "asleep", asleep]) = words.as_deref() else {
            bail!("the oracle expects `{answer}`");
        };
        let (all, waiting, asleep) = (all.parse()?, waiting.parse()?, asleep.parse()?);
        // The instruction has no bus: the CPU waits for the unit itself.
        Ok(if system == System::Zbc {
            Cost { all, bus: 0.0, unit: waiting }
        } else {
            Cost { all, bus: waiting, unit: asleep }
        })
    };
    let costs = firmware.answers.iter().map(cost).collect::<Result<_>>()?;
    ensure!(lines.eq(["self-test passed"]), "the firmware's own test has not passed");
    Ok(costs)
}
