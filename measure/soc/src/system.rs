//! The configurations of the system.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use secant_curve::CurveId;
use secant_fpga_sim::Config;
use secant_fpga_sim::tools::{Sources, files_in, rtl_files};
use secant_harness::shell::{output, root};

/// The top module.
pub const TOP: &str = "secant_ulx3s";

/// What the CPU has beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Software,
    Zbc,
    Unit(Config),
}

impl System {
    /// Those of the manual.
    pub const ALL: [Self; 5] = [
        Self::Software,
        Self::Zbc,
        Self::Unit(Config::Montgomery { width: 32 }),
        Self::Unit(Config::Montgomery { width: 64 }),
        Self::Unit(Config::Coprocessor { digit: 28, lanes: 1, bits: 163 }),
    ];

    /// Reads what `Display` wrote. A coprocessor has one lane.
    pub fn named(name: &str) -> Result<Self> {
        let plain = [Self::Software, Self::Zbc].into_iter().find(|system| system.to_string() == name);
        let system = plain.or_else(|| Config::from_name(name).filter(|config| config.lanes() == 1).map(Self::Unit));
        system
            .with_context(|| format!("there is no system {name}; try software, zbc, montgomery-w32 or coprocessor-d28"))
    }

    /// The curves that it is measured on. Its bitstream has the first.
    pub fn curves(self) -> &'static [CurveId] {
        match self {
            Self::Software => &[CurveId::P256, CurveId::Sect163r2],
            Self::Zbc => &[CurveId::Sect163r2],
            Self::Unit(Config::Montgomery { .. }) => &[CurveId::P256],
            Self::Unit(config) => config.curves(),
        }
    }

    /// Its name in records.
    pub fn implementation(self) -> String {
        if self == Self::Software { "secant".to_owned() } else { format!("secant/{self}") }
    }

    pub fn parameters(self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Software => vec![("ZBC", 0)],
            Self::Zbc => vec![("ZBC", 1)],
            Self::Unit(config) => config.parameters().into_iter().filter(|&(name, _)| name != "LANES").collect(),
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Software => f.write_str("software"),
            Self::Zbc => f.write_str("zbc"),
            Self::Unit(config) => config.fmt(f),
        }
    }
}

/// The folder with the programs of a tool, which is fetched on first use.
pub fn installed(tool: &str) -> Result<PathBuf> {
    Ok(output(Command::new(root().join(".ci/install")).arg(tool))?.trim().into())
}

/// Ours, and PicoRV32 from its package.
pub fn sources() -> Result<Sources> {
    const PRINT: &str = "import pythondata_cpu_picorv32 as cpu; print(open(cpu.data_file('picorv32.v')).read())";
    let cpu = output(Command::new(installed("picorv32")?.join("python")).args(["-c", PRINT]))?;
    Ok([rtl_files()?, files_in(&root().join("hw/soc"))?, vec![("picorv32.v".to_owned(), cpu)]].concat())
}
