//! Synthesis, cached.

use std::fs;
use std::process::Command;

use anyhow::Result;
use secant_fpga_sim::Config;
use secant_fpga_sim::tools::{cached, rtl_files, run, write_files};

/// What `commands` write to the file `output`, once `config` has been read and elaborated. The modules in `opaque`
/// stay black boxes.
pub fn synthesize(config: Config, opaque: &[&str], commands: &str) -> Result<String> {
    let files = rtl_files()?;
    let mut script = String::new();
    for module in files.iter().filter_map(|(name, _)| name.strip_suffix(".v")) {
        script += &format!("read_verilog {} {module}.v; ", if opaque.contains(&module) { "-lib" } else { "" });
    }
    let top = config.top();
    let settings: String = config.parameters().iter().map(|(name, value)| format!("-set {name} {value} ")).collect();
    script += &format!("chparam {settings}{top}; hierarchy -check -top {top}; {commands}");

    let version = run(Command::new("yosys").arg("-V"))?;
    let path = cached("output", &format!("{version} {script} {files:?}"), |folder| {
        write_files(folder, &files)?;
        run(Command::new("yosys").current_dir(folder).args(["-q", "-p", &script])).map(drop)
    })?;
    Ok(fs::read_to_string(path)?)
}
