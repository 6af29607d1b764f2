//! Turns Verilog and a bench in C++ into a shared library or a program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::tools::{Sources, cached, run, write_files};

const RUNTIME: &str = "#include <verilated.cpp>\n#include <verilated_save.cpp>\n#include <verilated_threads.cpp>\n";
const VERILATOR_FLAGS: &str =
    "--cc --prefix Vmodel --Mdir . -Wall -O3 --savable --timescale 1ns/1ps --x-assign unique --x-initial unique";
const COMPILER_FLAGS: &str = "-std=c++17 -Wall -Werror -O2 -fPIC -fvisibility=hidden -pthread";

/// A design with its bench.
#[derive(Debug)]
pub struct Model {
    /// Each module is in the file of its name. Files that end in `.vlt` configure Verilator.
    pub sources: Sources,
    /// The top module.
    pub top: &'static str,
    /// Its parameters.
    pub parameters: Vec<(&'static str, usize)>,
    /// It includes `<model.h>`, which has the class `Vmodel`.
    pub bench: &'static str,
}

impl Model {
    /// For a bench that has a `main`.
    pub fn program(&self, name: &str) -> Result<PathBuf> {
        self.build(name, &[])
    }

    pub(crate) fn library(&self, name: &str) -> Result<PathBuf> {
        self.build(&format!("{name}.so"), &["-shared"])
    }

    fn build(&self, file: &str, flags: &[&str]) -> Result<PathBuf> {
        let includes =
            Path::new(run(Command::new("verilator").args(["--getenv", "VERILATOR_ROOT"]))?.trim()).join("include");
        let versions = [run(Command::new("verilator").arg("--version"))?, run(Command::new("g++").arg("--version"))?];
        // Verilator's own code, written or generated, comes in as system headers: its warnings are not ours to fix.
        let compiler = |folder: &Path| {
            let mut command = Command::new("g++");
            command.current_dir(folder).args(COMPILER_FLAGS.split(' '));
            for path in [folder, &includes, &includes.join("vltstd")] {
                command.arg("-isystem").arg(path);
            }
            command
        };

        let runtime = cached("runtime.o", &format!("{versions:?} {COMPILER_FLAGS} {RUNTIME}"), |folder| {
            fs::write(folder.join("runtime.cpp"), RUNTIME)?;
            run(compiler(folder).args(["-c", "runtime.cpp"])).map(drop)
        })?;

        cached(file, &format!("{:?} {VERILATOR_FLAGS} {self:?}", runtime.file_name()), |folder| {
            write_files(folder, &self.sources)?;
            let mut verilator = Command::new("verilator");
            verilator.current_dir(folder).args(VERILATOR_FLAGS.split(' '));
            verilator.args(self.parameters.iter().map(|(name, value)| format!("-G{name}={value}")));
            verilator.args(self.sources.iter().map(|(name, _)| name).filter(|name| name.ends_with(".vlt")));
            run(verilator.arg(format!("{}.v", self.top)))?;

            let mut model = String::new();
            for entry in fs::read_dir(folder)? {
                let name = entry?.file_name().to_string_lossy().into_owned();
                if name.ends_with(".cpp") {
                    model += &format!("#include <{name}>\n");
                }
            }
            fs::write(folder.join("model.h"), model)?;
            fs::write(folder.join("bench.cpp"), self.bench)?;
            run(compiler(folder).args(flags).args(["bench.cpp", "-o", file]).arg(&runtime)).map(drop)
        })
    }
}
