//! Runs Verilator, the C++ compiler and Yosys, and keeps what they make by the hash of their input.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

/// The folder of the Verilog.
pub fn rtl() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../hw/rtl")
}

/// The name and text of each file, in a fixed order.
pub type Sources = Vec<(String, String)>;

/// The accelerators' Verilog.
pub fn rtl_files() -> Result<Sources> {
    files_in(&rtl())
}

/// The files of a folder, without those of the folders in it.
pub fn files_in(folder: &Path) -> Result<Sources> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            files.push((entry.file_name().to_string_lossy().into_owned(), fs::read_to_string(entry.path())?));
        }
    }
    files.sort();
    Ok(files)
}

/// Puts `sources` into a folder.
pub fn write_files(folder: &Path, sources: &Sources) -> Result<()> {
    Ok(sources.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?)
}

/// A command's standard output. The error has all that it printed.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(output.status.success(), "{command:?} failed:\n{out}{err}");
    Ok(out.into_owned())
}

/// The path of `file`, which `make` writes in an empty folder unless it has done so before for the same `inputs`.
///
/// The cache is `secant/hw` in `XDG_CACHE_HOME`, or in `~/.cache`.
pub fn cached(file: &str, inputs: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = base.context("neither XDG_CACHE_HOME nor HOME is set")?.join("secant/hw");
    let hash: String = Sha256::digest(inputs)[..12].iter().map(|byte| format!("{byte:02x}")).collect();
    let path = cache.join(format!("{hash}-{file}"));
    if !path.exists() {
        fs::create_dir_all(&cache)?;
        let folder = tempfile::tempdir_in(&cache)?;
        make(folder.path())?;
        // A rename is atomic, so another process sees the whole file or none.
        fs::rename(folder.path().join(file), &path)?;
    }
    Ok(path)
}
