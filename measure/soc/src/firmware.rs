//! Builds the firmware, with cases from the oracle.

use std::fs;

use anyhow::{Error, Result};
use secant_curve::CurveId;
use secant_fpga_sim::{Config, Product};
use secant_harness::firmware::hex;
use secant_harness::shell::{self, root, target_dir};
use secant_harness::target::Target;
use secant_oracle::{Curve, to_bytes};
use secant_registry::Subject;

use crate::system::System;

const RAM_BYTES: usize = 1 << 17;

/// The first round has an accelerator's jobs with known answers, the second is measured, and the third has a forgery.
const ROUNDS: u32 = 3;

pub struct Firmware {
    /// The RAM's contents, for `$readmemh`.
    pub hex: String,
    /// How each line of its results must start.
    pub answers: Vec<String>,
}

pub fn build(system: System, curve: CurveId) -> Result<Firmware> {
    let subject = Subject::named(curve.name()).map_err(Error::msg)?;
    let (cases, answers): (String, Vec<_>) = (0..ROUNDS).map(|round| case(curve, round)).unzip();
    let (target, unit, field) = match system {
        System::Software => ("riscv32", "", String::new()),
        System::Zbc => ("riscv32-zbc", "", String::new()),
        System::Unit(Config::Montgomery { .. }) => ("riscv32", "montgomery", String::new()),
        System::Unit(Config::Coprocessor { bits, .. }) => (
            "riscv32",
            "coprocessor",
            format!("#[cfg(feature = \"coprocessor\")]\nuse secant_accel_fpga::Gf{bits} as Field;"),
        ),
    };
    let name = subject.curve().map_or("", |entry| entry.type_name);
    let source = target_dir().join(format!("soc/{system}-{curve}.rs"));
    fs::create_dir_all(target_dir().join("soc"))?;
    fs::write(&source, format!("type C = secant::{name};\n{field}\nconst CASES: &[Case] = &[\n{cases}];\n"))?;

    let target = Target::named(target)?;
    let mut command = target.cargo("build", "soc", "");
    command.args(["--quiet", "--release", "--features", &format!("secant/{} {unit}", subject.feature())]);
    shell::run(
        command.arg("--manifest-path").arg(root().join("hw/soc/firmware/Cargo.toml")).env("SECANT_CASES", source),
    )?;

    let mut image = fs::read(target.program("soc", "secant-soc-firmware"))?;
    image.resize(RAM_BYTES, 0);
    let hex = image.as_chunks().0.iter().map(|&word| format!("{:08x}\n", u32::from_le_bytes(word))).collect();
    Ok(Firmware { hex, answers: answers.concat() })
}

/// Its source, and its two answers.
fn case(id: CurveId, round: u32) -> (String, [String; 2]) {
    let (curve, is_valid) = (Curve::new(id), round + 1 < ROUNDS);
    let [key, other, nonce, digest] = [0, 1, 2, 3].map(|index| Product::sample(id, 4 * round + index).scalar);
    let (peer, mut digest) = (curve.mul_generator(&other), to_bytes(&digest, id.scalar_len()));
    let (r, s) = curve.sign(&other, &nonce, &digest);
    digest[3] ^= u8::from(!is_valid);

    let [secret, r, s] = [&key, &r, &s].map(|number| to_bytes(number, id.scalar_len()));
    let shared = to_bytes(&curve.mul(&key, &peer).expect("the key is not 0").0, id.field_len());
    let (peer, signature) = (curve.encode(&peer), [r, s].concat());
    let source = format!(
        "    Case {{ secret: &{secret:?}, peer: &{peer:?}, shared: &{shared:?}, signature: &{signature:?}, \
         digest: &{digest:?}, is_valid: {is_valid} }},\n"
    );
    (source, [format!("ecdh {} ", hex(&shared)), format!("verify {is_valid} ")])
}
