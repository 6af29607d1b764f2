//! Lists the curves that `cargo xtask ct` asks for, so that an operation is compiled only where it will run.

use std::path::Path;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    let mut entries = String::new();
    println!("cargo::rustc-check-cfg=cfg(x25519, ed25519, bip340)");
    // Each variable holds names of curve types or of those two modules, with spaces between them.
    for (variable, operations) in [("SECANT_CT_WHOLE", "every_operation"), ("SECANT_CT_KERNELS", "kernel_operations")] {
        println!("cargo::rerun-if-env-changed={variable}");
        for curve in env::var(variable).unwrap_or_default().split_whitespace() {
            entries += &if curve.ends_with("25519") {
                println!("cargo::rustc-cfg={curve}");
                format!("({curve:?}, crate::curve25519::{curve}::every_operation),")
            } else {
                format!("(secant::CurveId::{curve}.name(), {operations}::<secant::{curve}>),")
            };
        }
    }
    for curve in
        env::var("SECANT_CT_WHOLE").unwrap_or_default().split_whitespace().filter(|curve| !curve.ends_with("25519"))
    {
        let family = match curve {
            "P256" | "P384" | "P521" => Some("nist_operations"),
            "Secp256k1" => {
                println!("cargo::rustc-cfg=bip340");
                Some("schnorr_operations")
            }
            _ => curve.starts_with("Sect").then_some("binary_operations"),
        };
        for operations in family.into_iter().chain(["algebra_operations"]) {
            entries += &format!("(secant::CurveId::{curve}.name(), crate::algebra::{operations}::<secant::{curve}>),");
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("curves.rs"), format!("&[{entries}]"))
}
