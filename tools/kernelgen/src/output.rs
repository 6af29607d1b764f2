//! Brings the `generated` folders of a checkout up to date, or checks that they are.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::file::File;

/// What other tools write and check: the DSP's image, which `make` links, and the output of `secant-fpga-asm`.
const FROM_OTHER_TOOLS: &[&str] = &[
    "crates/accel-c64x-ffi/kernel/generated/secant-c64x.elf",
    "crates/accel-fpga/generated/blinded.rs",
    "crates/accel-fpga/generated/coprocessor_233.rs",
    "crates/accel-fpga/generated/coprocessor_283.rs",
    "crates/accel-fpga/generated/x_only.rs",
    "crates/accel-fpga/generated/coprocessor.rs",
    "crates/accel-fpga/generated/montgomery.rs",
];

/// Writes those of `files` that differ from what is under `root`, and then checks. It deletes nothing.
pub fn write(root: &Path, files: &[File]) -> Result<()> {
    for (name, contents) in stale(root, files) {
        let path = root.join(name);
        fs::create_dir_all(path.parent().context("a generated file has a folder")?)?;
        fs::write(&path, contents).with_context(|| format!("cannot write {name}"))?;
    }
    check(root, files)
}

/// Fails if one of `files` is out of date, or if a `generated` folder holds any other.
pub fn check(root: &Path, files: &[File]) -> Result<()> {
    let stale: Vec<&str> = stale(root, files).map(|(name, _)| name.as_str()).collect();
    ensure!(stale.is_empty(), "out of date; run `cargo xtask generate`:\n  {}", stale.join("\n  "));

    let expected =
        || files.iter().map(|(name, _)| name.as_str()).chain(FROM_OTHER_TOOLS.iter().copied()).map(Path::new);
    let is_orphan = |path: &PathBuf| expected().all(|known| known != path);
    let orphans: Vec<String> =
        present(root)?.into_iter().filter(is_orphan).map(|path| path.display().to_string()).collect();
    ensure!(orphans.is_empty(), "nothing generates these; delete them:\n  {}", orphans.join("\n  "));
    Ok(())
}

fn stale<'f>(root: &Path, files: &'f [File]) -> impl Iterator<Item = &'f File> {
    files.iter().filter(|(name, contents)| !fs::read(root.join(name)).is_ok_and(|present| present == *contents))
}

/// The files under any `generated` folder, from `root`. Hidden entries and Cargo's build folders are passed over.
fn present(root: &Path) -> Result<Vec<PathBuf>> {
    let is_source = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && name != "target" && !entry.path().join("CACHEDIR.TAG").exists()
    };
    let mut paths = Vec::new();
    for entry in WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_source) {
        let entry = entry?;
        let path = entry.path().strip_prefix(root)?;
        if entry.file_type().is_file() && path.iter().any(|part| part == "generated") {
            paths.push(path.to_owned());
        }
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_changed_and_leftover_files_are_named() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let file = |name: &str, text: &str| (name.to_owned(), text.as_bytes().to_vec());
        let complaint = |files: &[File]| check(root, files).unwrap_err().to_string();
        let files = [file("a/generated/one.rs", "1"), file("generated/b/two.rs", "2")];

        assert!(complaint(&files).starts_with("out of date"));
        write(root, &files).unwrap();
        write(root, &[&files[..], &[file("target/generated/built.rs", ""), file("a/own.rs", "")]].concat()).unwrap();
        check(root, &files).unwrap();

        assert!(complaint(&[file("a/generated/one.rs", "3"), files[1].clone()]).ends_with("`:\n  a/generated/one.rs"));
        assert!(complaint(&files[..1]).ends_with("delete them:\n  generated/b/two.rs"));
        assert!(write(root, &files[..1]).is_err() && root.join(&files[1].0).exists());
    }
}
