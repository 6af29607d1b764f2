//! Lays out the board's memory, names the curve of the programs that have only one, and lists the
//! operations of a measured image.

use std::path::PathBuf;
use std::{env, fs};

/// QEMU loads the whole program into RAM, so nothing needs copying or clearing.
const RISCV: &str = "
ENTRY(_start)
SECTIONS {
    . = 0x80000000;
    .text : { KEEP(*(.text.start)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
    .data : { *(.data .data.* .sdata .sdata.*) }
    .bss : { *(.bss .bss.* .sbss .sbss.*) }
    _stack_start = 0x81000000;
    /DISCARD/ : { *(.eh_frame) }
}";

fn main() -> std::io::Result<()> {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let (target, out) = (variable("TARGET"), PathBuf::from(variable("OUT_DIR")));
    if target.starts_with("riscv") {
        fs::write(out.join("link.x"), RISCV)?;
    } else if let Some(board) = env::var_os("SECANT_BOARD") {
        let memory = PathBuf::from(board).join("memory.x");
        fs::copy(&memory, out.join("memory.x"))?;
        println!("cargo::rustc-cfg=board\ncargo::rerun-if-changed={}", memory.display());
    } else {
        // The Cortex-M33 starts in the secure world, which has other addresses.
        let [flash, ram] =
            if target.starts_with("thumbv8m") { ["0x10000000", "0x38000000"] } else { ["0", "0x20000000"] };
        // Other libraries keep their tables in RAM.
        let room = if target.starts_with("thumbv7em") { "1M" } else { "128K" };
        let memory =
            format!("MEMORY {{ FLASH : ORIGIN = {flash}, LENGTH = 4M\nRAM : ORIGIN = {ram}, LENGTH = {room} }}");
        fs::write(out.join("memory.x"), memory)?;
    }
    fs::write(
        out.join("curve.rs"),
        format!("type C = secant::{};", env::var("SECANT_CURVE").unwrap_or("P256".to_owned())),
    )?;
    let operations = env::var("SECANT_OPERATIONS").unwrap_or("keygen, ecdh, sign, verify".to_owned());
    let has_futures = operations.contains("_polled");
    fs::write(
        out.join("operations.rs"),
        format!("const OPERATIONS: &[image::Operation] = &[{operations}]; const HAS_FUTURES: bool = {has_futures};"),
    )?;
    println!("cargo::rustc-check-cfg=cfg(board)\ncargo::rerun-if-env-changed=SECANT_BOARD");
    println!("cargo::rerun-if-env-changed=SECANT_OPERATIONS");
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-env-changed=SECANT_CURVE");
    println!("cargo::rerun-if-env-changed=SECANT_LIBRARIES");
    for library in env::split_paths(&variable("SECANT_LIBRARIES")).filter(|path| path.is_file()) {
        println!("cargo::rustc-link-arg-bin=foreign={0}\ncargo::rerun-if-changed={0}", library.display());
    }
    Ok(())
}
