//! x86-64 with BMI2 and ADX, in Intel's syntax.
//!
//! The overflow flag is modelled only as ADOX's carry, so signed arithmetic leaves it undefined.

use std::fmt;

use super::mnemonic::mnemonic;
use crate::kernel::domain::{Domain, Logic, Shift};
use crate::kernel::instruction;
use crate::kernel::state::{Flag, Label, Register, State};

/// MULX's implicit factor.
pub const RDX: Register = Register::Physical(2);
/// The stack pointer.
pub const RSP: Register = Register::Physical(4);

/// A source, or a destination if it is no immediate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A register.
    Register(Register),
    /// A constant. Only MOV takes one that does not fit 32 signed bits.
    Immediate(u64),
    /// The word that lies so many words above the address in a register.
    Memory(Register, usize),
}

/// An operation that replaces x, given y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// y. It keeps the flags.
    Mov,
    /// y if the carry is set. It keeps the flags.
    Cmovc,
    /// x + y.
    Add,
    /// x + y + carry.
    Adc,
    /// The same, but it keeps the overflow flag.
    Adcx,
    /// x + y + overflow, which carries into the overflow flag and keeps the carry.
    Adox,
    /// x − y.
    Sub,
    /// x − y − carry.
    Sbb,
    /// x & y. It clears both flags.
    And,
    /// x ^ y. It clears both flags.
    Xor,
    /// The low word of x·y.
    Imul,
}

/// An instruction. Its destination comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// An operation on x and y.
    Binary(Op, Operand, Operand),
    /// −x. The carry is set unless x is 0.
    Neg(Register),
    /// x << count.
    Shl(Register, u32),
    /// x >> count.
    Shr(Register, u32),
    /// x >> count, with the low bits of the second register coming in.
    Shrd(Register, Register, u32),
    /// The high and the low word of RDX times the operand. It keeps the flags.
    Mulx(Register, Register, Operand),
    /// The sum of two registers. It keeps the flags.
    Lea(Register, Register, Register),
    /// The address so many words above the one in the second register. It keeps the flags.
    Address(Register, Register, usize),
    /// Sets the carry, and keeps the overflow flag.
    Stc,
    /// Goes on at the label if the carry is set.
    Jc(Label),
    /// Goes on at the label.
    Jmp(Label),
    /// The same, after pushing the address to come back to.
    Call(Label),
    /// Pops that address, and goes there.
    Ret,
}

/// A core. Costs are latencies, from LLVM 14's model of it.
#[derive(Clone, Copy, Debug)]
pub enum Core {
    /// Intel's Skylake.
    Skylake,
}

impl Operand {
    fn read<D: Domain>(self, d: &D, state: &impl State<D>) -> D::Word {
        match self {
            Self::Register(register) => state.get(register),
            Self::Immediate(value) => d.constant(value),
            Self::Memory(base, place) => state.load(d.offset(state.get(base), 8 * place as i64)),
        }
    }

    fn write<D: Domain>(self, d: &D, state: &mut impl State<D>, value: D::Word) {
        match self {
            Self::Register(register) => state.set(register, value),
            Self::Immediate(_) => panic!("an immediate is no destination"),
            Self::Memory(base, place) => state.store(d.offset(state.get(base), 8 * place as i64), value),
        }
    }

    fn renamed(self, rename: impl Fn(Register) -> Register) -> Self {
        match self {
            Self::Register(register) => Self::Register(rename(register)),
            Self::Immediate(_) => self,
            Self::Memory(base, place) => Self::Memory(rename(base), place),
        }
    }
}

impl Op {
    /// Sets the flags, and gives the new x.
    fn apply<D: Domain>(self, d: &D, state: &mut impl State<D>, x: Operand, y: D::Word) -> D::Word {
        let clear = d.bit(false);
        match self {
            Self::Mov => y,
            Self::Cmovc => d.select(state.flag(Flag::Carry), y, x.read(d, state)),
            Self::Adcx | Self::Adox => {
                let flag = if self == Self::Adcx { Flag::Carry } else { Flag::Overflow };
                let (sum, carry) = d.add(x.read(d, state), y, state.flag(flag));
                state.set_flag(flag, Some(carry));
                sum
            }
            Self::Add | Self::Adc | Self::Sub | Self::Sbb => {
                let (x, carry) =
                    (x.read(d, state), matches!(self, Self::Adc | Self::Sbb).then(|| state.flag(Flag::Carry)));
                let step = if matches!(self, Self::Add | Self::Adc) { D::add } else { D::sub };
                let (result, carry) = step(d, x, y, carry.unwrap_or(clear));
                set_flags(state, Some(carry), None);
                result
            }
            Self::And | Self::Xor => {
                set_flags(state, Some(clear), Some(clear));
                d.logic(if self == Self::And { Logic::And } else { Logic::Xor }, x.read(d, state), y)
            }
            Self::Imul => {
                set_flags(state, None, None);
                d.mul(x.read(d, state), y)[0]
            }
        }
    }
}

fn set_flags<D: Domain>(state: &mut impl State<D>, carry: Option<D::Bit>, overflow: Option<D::Bit>) {
    state.set_flag(Flag::Carry, carry);
    state.set_flag(Flag::Overflow, overflow);
}

impl instruction::Instruction for Instruction {
    type Core = Core;

    const WORD_BITS: u32 = 64;
    const REGISTERS: usize = 16;
    const STACK_POINTER: Register = RSP;

    /// A virtual register is a named operand of `asm!`.
    fn name(register: Register) -> String {
        match register {
            Register::Physical(number @ ..8) => {
                ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"][number].to_owned()
            }
            Register::Physical(number) => format!("r{number}"),
            Register::Virtual(number) => format!("{{r{number}}}"),
        }
    }

    fn execute<D: Domain>(&self, d: &D, state: &mut impl State<D>) {
        let (x, value, carry) = match *self {
            Self::Binary(op, x, y) => {
                let y = y.read(d, state);
                let value = op.apply(d, state, x, y);
                return x.write(d, state, value);
            }
            Self::Mulx(high, low, factor) => {
                let product = d.mul(state.get(RDX), factor.read(d, state));
                state.set(low, product[0]);
                return state.set(high, product[1]);
            }
            Self::Lea(sum, x, y) => return state.set(sum, d.wrapping_add(state.get(x), state.get(y))),
            Self::Address(x, base, place) => return state.set(x, d.offset(state.get(base), 8 * place as i64)),
            Self::Stc => return state.set_flag(Flag::Carry, Some(d.bit(true))),
            Self::Jc(label) => return state.branch(state.flag(Flag::Carry), label),
            Self::Jmp(label) => return state.branch(d.bit(true), label),
            Self::Call(label) => {
                let (back, top) = (state.call(label), d.offset(state.get(RSP), -8));
                state.set(RSP, top);
                return state.store(top, back);
            }
            Self::Ret => {
                state.leave(state.load(state.get(RSP)));
                return state.set(RSP, d.offset(state.get(RSP), 8));
            }
            Self::Neg(x) => {
                let (value, borrow) = d.sub(d.constant(0), state.get(x), d.bit(false));
                (x, value, borrow)
            }
            Self::Shl(x, count) => (x, d.shift(Shift::Left, state.get(x), count), d.test(state.get(x), 64 - count)),
            Self::Shr(x, count) => (x, d.shift(Shift::Right, state.get(x), count), d.test(state.get(x), count - 1)),
            Self::Shrd(x, above, count) => {
                (x, d.funnel([state.get(x), state.get(above)], count), d.test(state.get(x), count - 1))
            }
        };
        state.set(x, value);
        set_flags(state, Some(carry), None);
    }

    fn cycles(&self, Core::Skylake: Core, _: Option<&Self>, _: bool) -> u32 {
        let loading = |operand: Operand| if let Operand::Memory(..) = operand { 5 } else { 0 };
        match *self {
            Self::Binary(Op::Mov, _, y) => loading(y).max(1),
            Self::Binary(Op::Imul, _, y) => 3 + loading(y),
            Self::Binary(_, x, y) => 1 + loading(x) + loading(y),
            Self::Mulx(_, _, factor) => 4 + loading(factor),
            Self::Shrd(..) | Self::Call(_) => 3,
            Self::Ret => 7,
            Self::Neg(_) | Self::Shl(..) | Self::Shr(..) | Self::Lea(..) | Self::Address(..) => 1,
            Self::Stc | Self::Jc(_) | Self::Jmp(_) => 1,
        }
    }

    fn renamed(&self, r: impl Fn(Register) -> Register) -> Self {
        match *self {
            Self::Binary(op, x, y) => Self::Binary(op, x.renamed(&r), y.renamed(&r)),
            Self::Neg(x) => Self::Neg(r(x)),
            Self::Stc | Self::Jc(_) | Self::Jmp(_) | Self::Call(_) | Self::Ret => *self,
            Self::Shl(x, count) => Self::Shl(r(x), count),
            Self::Shr(x, count) => Self::Shr(r(x), count),
            Self::Shrd(x, above, count) => Self::Shrd(r(x), r(above), count),
            Self::Mulx(high, low, factor) => Self::Mulx(r(high), r(low), factor.renamed(&r)),
            Self::Lea(sum, x, y) => Self::Lea(r(sum), r(x), r(y)),
            Self::Address(x, base, place) => Self::Address(r(x), r(base), place),
        }
    }
}

fn name(register: Register) -> String {
    <Instruction as instruction::Instruction>::name(register)
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Register(register) => f.write_str(&name(register)),
            Self::Immediate(value) if value.cast_signed().unsigned_abs() < 256 => write!(f, "{}", value.cast_signed()),
            Self::Immediate(value) => write!(f, "{value:#x}"),
            Self::Memory(base, place) => write!(f, "qword ptr [{} + {}]", name(base), 8 * place),
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Binary(op, x, y) => write!(f, "{} {x}, {y}", mnemonic(op)),
            Self::Stc => f.write_str("stc"),
            Self::Jc(label) => write!(f, "jc {label}"),
            Self::Jmp(label) => write!(f, "jmp {label}"),
            Self::Call(label) => write!(f, "call {label}"),
            Self::Ret => f.write_str("ret"),
            Self::Address(x, base, place) => write!(f, "lea {}, [{} + {}]", name(x), name(base), 8 * place),
            Self::Neg(x) => write!(f, "neg {}", name(x)),
            Self::Shl(x, count) => write!(f, "shl {}, {count}", name(x)),
            Self::Shr(x, count) => write!(f, "shr {}, {count}", name(x)),
            Self::Shrd(x, above, count) => write!(f, "shrd {}, {}, {count}", name(x), name(above)),
            Self::Mulx(high, low, factor) => write!(f, "mulx {}, {}, {factor}", name(high), name(low)),
            Self::Lea(sum, x, y) => write!(f, "lea {}, [{} + {}]", name(sum), name(x), name(y)),
        }
    }
}
