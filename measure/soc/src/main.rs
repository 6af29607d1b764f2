//! `cargo xtask measure soc [-- units | run | route [NAME…]]`. `docs/soc.md` has the methods.
//!
//! `units` routes accelerators alone, `run` simulates systems, and `route` routes them too and writes their
//! bitstreams. With no argument it does all three, for the configurations of the manual.

mod firmware;
mod route;
mod simulation;
mod system;

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use secant_fpga_sim::tools::rtl_files;
use secant_fpga_sim::{Config, Product};
use secant_harness::shell::{parallel, target_dir};
use secant_record::Record;

use self::firmware::Firmware;
use self::route::{Routed, route};
use self::simulation::{Cost, simulate};
use self::system::{System, TOP, sources};

const UNITS: [&str; 4] = ["coprocessor-d28-b283", "coprocessor-d28", "montgomery-w64", "montgomery-w32"];
const BOARD_MEGAHERTZ: f64 = 25.0;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = arguments.iter().skip(1).map(String::as_str).collect();
    match arguments.first().map(String::as_str) {
        None => units(&[]).and_then(|()| systems(&[], true)),
        Some("units") => units(&names),
        Some(task @ ("run" | "route")) => systems(&names, task == "route"),
        Some(other) => bail!("there is no `{other}` to do: choose units, run or route"),
    }
}

fn units(names: &[&str]) -> Result<()> {
    let named = |name: &&str| Config::from_name(name).with_context(|| format!("no configuration is named {name}"));
    let configs: Vec<Config> =
        if names.is_empty() { &UNITS } else { names }.iter().map(named).collect::<Result<_>>()?;
    let sources = rtl_files()?;
    let routed = parallel(&configs, |config| route(&sources, config.top(), &config.parameters()))?;
    for (config, routed) in configs.into_iter().zip(routed) {
        report_area(&format!("ecp5/{config}"), "secant", &routed);
        // In the record of a product, the curve names the coprocessor's field.
        let target = &match config {
            Config::Coprocessor { digit, lanes, .. } => {
                format!("ecp5/{}", Config::Coprocessor { digit, lanes, bits: 163 })
            }
            _ => format!("ecp5/{config}"),
        };
        for &curve in config.curves() {
            let cycles = Product::sample(curve, 0).cycles(config)? as f64;
            for (unit, value) in [("cycles", cycles), ("us", cycles / routed.megahertz)] {
                let (subject, op) = (curve.name(), "point-mul");
                println!("{}", Record { target, subject, op, implementation: "secant", unit, value });
            }
        }
    }
    Ok(())
}

fn systems(names: &[&str], routes: bool) -> Result<()> {
    let mut systems: Vec<System> = names.iter().map(|name| System::named(name)).collect::<Result<_>>()?;
    if systems.is_empty() {
        systems.extend(System::ALL);
    }
    // The builds share their folder, so they go one at a time.
    let build = |&system: &System| system.curves().iter().map(|&curve| firmware::build(system, curve)).collect();
    let firmware: Vec<Vec<Firmware>> = systems.iter().map(build).collect::<Result<_>>()?;

    parallel(&Vec::from_iter(systems.into_iter().zip(firmware)), |(system, firmware)| {
        let costs = firmware.iter().map(|firmware| simulate(*system, firmware)).collect::<Result<Vec<_>>>()?;
        let megahertz = routes.then(|| route_system(*system, &firmware[0])).transpose()?;
        for (curve, costs) in system.curves().iter().zip(costs) {
            for (op, cost) in ["first-ecdh", "first-verify", "ecdh", "verify"].into_iter().zip(costs) {
                report_cost(*system, curve.name(), op, cost, megahertz);
            }
        }
        Ok(())
    })
    .map(drop)
}

/// Writes the bitstream, and gives the highest clock rate.
fn route_system(system: System, firmware: &Firmware) -> Result<f64> {
    let sources = [sources()?, vec![("firmware.hex".to_owned(), firmware.hex.clone())]].concat();
    let routed = route(&sources, TOP, &system.parameters())?;
    ensure!(routed.megahertz > BOARD_MEGAHERTZ, "{system} reaches only {:.1} MHz", routed.megahertz);
    report_area("picorv32", &system.implementation(), &routed);
    let bitstream = target_dir().join(format!("soc/ulx3s-{system}.bit"));
    fs::copy(&routed.bitstream, &bitstream)?;
    eprintln!("the bitstream is {}", bitstream.display());
    Ok(routed.megahertz)
}

fn report_area(target: &str, implementation: &str, routed: &Routed) {
    for (unit, value) in routed.cells.into_iter().chain([("MHz", routed.megahertz)]) {
        println!("{}", Record { target, subject: "any", op: "area", implementation, unit, value });
    }
}

fn report_cost(system: System, subject: &str, op: &str, Cost { all, bus, unit }: Cost, megahertz: Option<f64>) {
    let cycles = [("cycles", all), ("cpu-cycles", all - bus - unit), ("bus-cycles", bus), ("unit-cycles", unit)];
    for (unit, value) in cycles.into_iter().chain(megahertz.map(|rate| ("us", all / rate))) {
        println!(
            "{}",
            Record { target: "picorv32", subject, op, implementation: &system.implementation(), unit, value }
        );
    }
}
