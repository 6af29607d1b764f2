//! The operations of a measured image, called in the emulator.

use anyhow::{Context, Result, ensure};
use secant_firmware_checks::case::Case;
use secant_harness::firmware::{self, Priority, ROOM};
use secant_harness::target::Target;
use secant_registry::Subject;

use crate::emulator::{Machine, Program, Stop};

/// Where the firmware's `Inputs` and `Report` lie, above its variables.
const INPUTS: usize = 0x1000;
const REPORT: usize = 0x1800;

pub type Inputs = [Vec<u8>; 7];

/// The plain and the hardened operations of one curve, built by the recipe of docs/firmware.md.
pub struct Image {
    pub target: Target,
    pub subject: Subject,
    pub program: Program,
}

impl Image {
    pub fn build(target: Target, subject: Subject) -> Result<Self> {
        let operations: Vec<String> = Self::operations(subject)
            .iter()
            .flat_map(|name| [false, true].map(|is_hardened| function(name, is_hardened)))
            .collect();
        let path = firmware::image(
            target,
            Priority::Speed,
            &[subject],
            &operations.iter().map(String::as_str).collect::<Vec<_>>(),
        )?;
        Ok(Self { target, subject, program: Program::load(&path)? })
    }

    pub fn operations(subject: Subject) -> &'static [&'static str] {
        match subject {
            Subject::Curve(_) => &["keygen", "ecdh", "sign", "verify"],
            Subject::X25519 => &["keygen", "ecdh"],
            Subject::Ed25519 => &["keygen", "sign", "verify"],
        }
    }

    /// Clears what a plain operation has left on the stack, as a hardened one does itself.
    pub fn clear_stack(&self, machine: &mut Machine<'_>) {
        let top = (machine.stack_pointer() - self.program.ram_start) as usize;
        machine.ram[REPORT + 12 + ROOM..top].fill(0);
    }

    /// Takes `machine` to the start of an operation. Ed25519 signs with the key that it has made last, so it makes one.
    pub fn start(&self, machine: &mut Machine<'_>, operation: &str, is_hardened: bool, inputs: &Inputs) -> Result<()> {
        if (self.subject, operation) == (Subject::Ed25519, "sign") {
            self.start(machine, "keygen", false, inputs)?;
            ensure!(finish(machine) == Stop::Returned, "no key was made");
            // The public key is no secret, and must not tell one key's traces from another's.
            let made = result(machine).context("no key was made")?.to_vec();
            let kept = machine.ram.windows(made.len()).position(|bytes| bytes == made).context("no key is kept")?;
            machine.ram[kept..][..made.len()].copy_from_slice(&inputs[Case::PUBLIC]);
            // Words of it are left in the registers too.
            machine.registers.fill(0);
        }
        let (name, inputs) = (function(operation, is_hardened), firmware::inputs(inputs));
        let entry = *self.program.entries(&name).first().with_context(|| format!("the image lacks {name}"))?;
        machine.ram[INPUTS..][..inputs.len()].copy_from_slice(&inputs);
        machine.ram[REPORT..][..12 + ROOM].fill(0);
        let start = self.program.ram_start;
        machine.call(entry, [INPUTS, REPORT].map(|offset| start + offset as u32));
        Ok(())
    }
}

fn function(operation: &str, is_hardened: bool) -> String {
    format!(
        "{operation}{}",
        if is_hardened {
            "_hardened"
        } else if operation == "verify" {
            "_once"
        } else {
            ""
        }
    )
}

/// Runs a machine that has had no fault to its end.
pub fn finish(machine: &mut Machine<'_>) -> Stop {
    loop {
        if let Err(stop) = machine.step(&mut ()) {
            return stop;
        }
    }
}

/// What an operation that has returned gave, unless it refused.
pub fn result<'m>(machine: &'m Machine<'_>) -> Option<&'m [u8]> {
    let length = u32::from_le_bytes(*machine.ram[REPORT + 8..].first_chunk()?) as usize;
    (machine.returned_value() & 1 == 1).then(|| &machine.ram[REPORT + 12..][..length.min(ROOM)])
}
