//! The coprocessor with the CPU as its sequencer: schemes A and B of Guo and Schaumont, for measurement only.
//!
//! The CPU steps through the standard program. Its own work takes no time, and it knows how long a product takes, so
//! it waits exactly as long as it must and never polls. Both schemes are thus at their best.

use secant_accel_fpga::Bus;
use secant_accel_fpga::registers::ISSUE;
use secant_fpga_asm::{assemble, opcode};
use secant_oracle::{BigUint, Curve, Point, power_of_two};

use crate::config::Config;
use crate::driver::Product;
use crate::exposed::Exposed;
use crate::simulator::Simulator;
use crate::tools::rtl;

const BITS: usize = 163;

/// Where the values live between instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// In the CPU's memory. The operands and the result of each field operation cross the bus.
    Cpu,
    /// In the coprocessor's registers. Only instructions cross the bus.
    Local,
}

/// The program of this name in `hw/programs`.
pub fn program(name: &str) -> Vec<u16> {
    let source = secant_fpga_asm::read(&rtl().with_file_name(format!("programs/{name}.s"))).expect("the file is there");
    assemble(&source).expect("a standard program")
}

/// A point multiplication on a coprocessor that is in its exposed mode.
pub fn multiply(device: &mut Exposed<Simulator>, storage: Storage, product: &Product) -> Point {
    let (x, y) = product.point.clone()?;
    let operands = [x, y, product.scalar.clone(), Curve::new(product.curve).b];
    match storage {
        Storage::Local => {
            operands.iter().enumerate().for_each(|(register, value)| device.write(register, value));
            trace().into_iter().for_each(|instruction| issue(device, instruction));
            Some((device.read(0), device.read(1)))
        }
        Storage::Cpu => {
            let mut memory = Memory::default();
            memory.values[..4].clone_from_slice(&operands);
            trace().into_iter().for_each(|instruction| memory.execute(device, instruction));
            let [x, y, ..] = memory.values;
            Some((x, y))
        }
    }
}

/// The datapath's instructions in a whole job, in order. They are the same for all operands.
fn trace() -> Vec<u16> {
    let program = program("coprocessor");
    let (mut trace, mut address, mut returns, mut counters) = (Vec::new(), 0, Vec::new(), [0; 2]);
    loop {
        let instruction = program[address];
        let (literal, bit_8) = (usize::from(instruction & 0xff), instruction >> 8 & 1 == 1);
        let counter = &mut counters[usize::from(instruction >> 11 & 1)];
        address += 1;
        match instruction >> 12 {
            opcode::HALT => return trace,
            opcode::JUMP => {
                returns.extend(bit_8.then_some(address));
                address = literal;
            }
            opcode::RETURN => address = returns.pop().expect("a call before the return"),
            opcode::COUNT => *counter = if bit_8 { BITS } else { literal },
            opcode::LOOP => {
                *counter -= 1;
                address = if *counter > 0 { literal } else { address };
            }
            _ => trace.push(instruction),
        }
    }
}

/// Executes one instruction.
///
/// An instruction of n cycles leaves the lane free for a transfer n + 3 cycles after its own.
pub fn issue(device: &mut Exposed<Simulator>, instruction: u16) {
    let Config::Coprocessor { digit, .. } = device.bus.config() else { panic!("only the coprocessor has schemes") };
    let cycles = if instruction >> 12 == opcode::MUL { BITS.div_ceil(digit) as u64 } else { 1 };
    device.bus.write(ISSUE, instruction.into());
    device.bus.idle((cycles + 3).saturating_sub(device.bus.latency()));
}

/// The program's state, when the CPU keeps it.
#[derive(Default)]
struct Memory {
    values: [BigUint; 16],
    flag: bool,
    last_turn: bool,
}

impl Memory {
    fn execute(&mut self, device: &mut Exposed<Simulator>, instruction: u16) {
        let [d, a, b] = [8, 4, 0].map(|place| usize::from(instruction >> place & 15));
        match instruction >> 12 {
            opcode::SET => self.values[d] = b.into(),
            opcode::SELECT => self.values[d] = self.values[if self.flag { a } else { b }].clone(),
            opcode::ZERO => self.flag = self.values[a] == BigUint::ZERO,
            opcode::TURN => {
                let bit = self.values[a].bit(BITS as u64 - 1);
                (self.flag, self.last_turn) = (bit != self.last_turn, bit);
                self.values[d] = (&self.values[a] << 1) % power_of_two(BITS);
            }
            _ => {
                device.write(a, &self.values[a]);
                if b != a {
                    device.write(b, &self.values[b]);
                }
                issue(device, instruction);
                self.values[d] = device.read(d);
            }
        }
    }
}
