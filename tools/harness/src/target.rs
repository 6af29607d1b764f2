//! The machines that Secant is tested on, and how to build for each and run on it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use secant_registry::{Curve, Platform, Subject};

use crate::shell::{cargo, root, target_dir};

/// A machine, with the flags that it is built for.
#[derive(Clone, Copy)]
pub struct Target {
    /// Its name on command lines and in records.
    pub name: &'static str,
    /// Rust's name for it.
    pub triple: &'static str,
    /// What a user would put in RUSTFLAGS.
    pub flags: &'static str,
    /// The back ends that a build has, slowest first.
    pub backends: &'static [&'static str],
    /// What runs its programs.
    pub machine: Machine,
}

/// What runs the programs of a target.
#[derive(Clone, Copy)]
pub enum Machine {
    /// A process under Linux.
    Linux {
        /// Debian's name for the toolchain.
        toolchain: &'static str,
        /// QEMU's name for the architecture.
        qemu: &'static str,
        /// The CPU to emulate.
        cpu: &'static str,
    },
    /// Bare metal, by the QEMU command.
    Board(&'static str),
}

const fn linux(
    name: &'static str,
    triple: &'static str,
    [toolchain, qemu, cpu]: [&'static str; 3],
    backends: &'static [&'static str],
) -> Target {
    Target { name, triple, flags: "", backends, machine: Machine::Linux { toolchain, qemu, cpu } }
}

const fn board(
    name: &'static str,
    triple: &'static str,
    command: &'static str,
    backends: &'static [&'static str],
) -> Target {
    Target { name, triple, flags: "", backends, machine: Machine::Board(command) }
}

const RV32: &str = "riscv32imac-unknown-none-elf";

/// Every target.
pub const TARGETS: &[Target] = &[
    linux("x86_64", "x86_64-unknown-linux-gnu", ["x86_64-linux-gnu", "x86_64", "max"], &["portable", "x86-adx"]),
    linux("i686", "i686-unknown-linux-gnu", ["i686-linux-gnu", "i386", "max"], &["portable", "x86-sse2", "x86-pclmul"]),
    linux(
        "aarch64",
        "aarch64-unknown-linux-gnu",
        ["aarch64-linux-gnu", "aarch64", "cortex-a53"],
        &["portable", "aarch64-mul", "aarch64-neon"],
    ),
    linux(
        "armv7",
        "armv7-unknown-linux-gnueabihf",
        ["arm-linux-gnueabihf", "arm", "cortex-a8"],
        &["arm-umaal", "armv7-neon"],
    ),
    // The micro:bit gets more memory than a real one, to hold all the curves at once.
    board(
        "cortex-m0",
        "thumbv6m-none-eabi",
        "qemu-system-arm -M microbit -global nrf51-soc.flash-size=0x400000 -global nrf51-soc.sram-size=0x20000",
        &["portable"],
    ),
    board("cortex-m3", "thumbv7m-none-eabi", "qemu-system-arm -M mps2-an385", &["portable"]),
    board("cortex-m4", "thumbv7em-none-eabihf", "qemu-system-arm -M mps2-an386", &["arm-umaal"]),
    Target {
        flags: "-C target-cpu=cortex-m33",
        ..board("cortex-m33", "thumbv8m.main-none-eabihf", "qemu-system-arm -M mps2-an505", &["arm-umaal"])
    },
    board("riscv32", RV32, "qemu-system-riscv32 -M virt -bios none -cpu rv32,zbc=false", &["portable"]),
    Target {
        flags: "-C target-feature=+zbc",
        ..board("riscv32-zbc", RV32, "qemu-system-riscv32 -M virt -bios none -cpu rv32,zbc=true", &["riscv-zbc"])
    },
    board(
        "riscv32i",
        "riscv32i-unknown-none-elf",
        "qemu-system-riscv32 -M virt -bios none -cpu rv32,m=false",
        &["portable"],
    ),
];

impl Target {
    /// The target with this name or triple.
    pub fn named(name: &str) -> Result<Self> {
        let names: Vec<&str> = TARGETS.iter().map(|target| target.name).collect();
        let found = TARGETS.iter().find(|target| target.name == name || target.triple == name);
        found.copied().with_context(|| format!("there is no target {name}; there are {}", names.join(", ")))
    }

    /// Further back ends, which only a real CPU can run, and not every one.
    pub fn unemulated_backends(self) -> &'static [&'static str] {
        if self.name == "x86_64" && self.is_native() { &["x86-vpclmul", "x86-avx512"] } else { &[] }
    }

    /// What checks take when nothing is named. With no multiplier, the long curves would take minutes each.
    pub fn subjects(self) -> Vec<Subject> {
        let is_short = |curve: &Curve| ["secp160r1", "secp192r1", "sect163k1"].contains(&curve.name);
        Subject::all().filter(|subject| self.name != "riscv32i" || subject.curve().is_none_or(is_short)).collect()
    }

    /// `named`, or the target's own subjects if that is empty.
    pub fn chosen(self, named: &[Subject]) -> Vec<Subject> {
        if named.is_empty() { self.subjects() } else { named.to_vec() }
    }

    /// Whose kernels one of its back ends runs.
    pub fn platform(self, backend: &str) -> Platform {
        match (self.name, backend) {
            ("x86_64" | "aarch64", "portable") => Platform::Portable64,
            ("cortex-m0" | "cortex-m3" | "riscv32", "portable") => Platform::Routines,
            (_, "portable") => Platform::Portable32,
            (_, "arm-umaal") => Platform::Umaal,
            (_, "riscv-zbc") => Platform::Zbc,
            (_, "armv7-neon") => Platform::Neon,
            (_, "aarch64-mul") => Platform::Aarch64,
            (_, "aarch64-neon") => Platform::Pmull,
            (_, "x86-sse2") => Platform::Sse2,
            (_, "x86-pclmul") => Platform::Pclmul,
            (_, "x86-adx") => Platform::Adx,
            (_, "x86-vpclmul") => Platform::Vpclmul,
            (_, "x86-avx512") => Platform::Avx512,
            _ => panic!("the kernels of the back end {backend} are not known"),
        }
    }

    /// Whether it has no operating system.
    pub fn is_board(self) -> bool {
        matches!(self.machine, Machine::Board(_))
    }

    /// Whether this machine runs the target's programs without an emulator.
    pub fn is_native(self) -> bool {
        let host = std::env::consts::ARCH;
        self.name == host || (self.name, host) == ("i686", "x86_64")
    }

    /// A Cargo command for this target. `variant` names the build folder, and goes with the further `flags`.
    pub fn cargo(self, subcommand: &str, variant: &str, flags: &str) -> Command {
        let mut command = cargo();
        command.args([subcommand, "--target", self.triple, "--target-dir"]).arg(self.folder(variant));
        command.env("RUSTFLAGS", format!("{} {flags}", self.flags));
        if let Machine::Linux { toolchain, .. } = self.machine
            && self.name != std::env::consts::ARCH
        {
            command.env(self.setting("LINKER"), format!("{toolchain}-gcc"));
        }
        command
    }

    /// The name of the variable that holds one of Cargo's settings for this target.
    pub fn setting(self, key: &str) -> String {
        setting(self.triple, key)
    }

    /// Where a release build puts `program`.
    pub fn program(self, variant: &str, program: &str) -> PathBuf {
        self.folder(variant).join(self.triple).join("release").join(program)
    }

    fn folder(self, variant: &str) -> PathBuf {
        target_dir().join(if self.flags.is_empty() { variant.to_owned() } else { format!("{variant}-{}", self.name) })
    }

    /// The emulator's command line, up to the program.
    pub fn emulator(self) -> Vec<String> {
        let line = match self.machine {
            Machine::Linux { qemu, cpu, .. } if self.name == std::env::consts::ARCH => {
                format!("qemu-{qemu} -cpu {cpu}")
            }
            Machine::Linux { toolchain, qemu, cpu } => format!("qemu-{qemu} -cpu {cpu} -L /usr/{toolchain}"),
            Machine::Board(command) => format!("{command} -display none -monitor none -serial none"),
        };
        line.split(' ').map(str::to_owned).collect()
    }

    /// Runs `program` under QEMU with further `options`.
    pub fn emulate(self, options: &[String], program: &Path, arguments: &[&str]) -> Command {
        let line = self.emulator();
        let mut command = Command::new(&line[0]);
        command.current_dir(root()).args(&line[1..]).args(options);
        if self.is_board() {
            let arguments: String = arguments.iter().map(|argument| format!(",arg={argument}")).collect();
            command.args([
                "-semihosting-config",
                &format!("enable=on,target=native,arg=firmware{arguments}"),
                "-kernel",
            ]);
            command.arg(program);
        } else {
            command.arg(program).args(arguments);
        }
        command
    }
}

/// The name of the variable that holds one of Cargo's settings for a `triple`.
pub fn setting(triple: &str, key: &str) -> String {
    format!("CARGO_TARGET_{}_{key}", triple.to_uppercase().replace(['-', '.'], "_"))
}

/// The features of `secant` that turn on these curves, for `--features`.
pub fn features(curves: &[impl Into<Subject> + Copy]) -> String {
    curves.iter().map(|&curve| format!("secant/{} ", curve.into().feature())).collect()
}
