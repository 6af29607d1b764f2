//! An AArch64 kernel as Rust, with a block of `asm!` for each carry chain.
//!
//! The compiler allocates the registers between the blocks. It also gets the instructions that use no flag as plain
//! expressions, so that it can turn the products by a sparse prime's limbs into shifts.

use std::collections::BTreeMap;

use secant_registry::Form;

use super::text::{documentation, indented, signature};
use crate::isa::aarch64::Instruction::{self, *};
use crate::isa::aarch64::{Op, XZR};
use crate::kernel::code::{Kernel, Line};
use crate::kernel::contract::Place;
use crate::kernel::instruction::{Instruction as _, Resource, registers};
use crate::kernel::state::Flag;
use crate::kernel::state::Register::{self, Virtual};

/// A block is not `pure`, so that blocks stay in order: LLVM would otherwise start every product at once, and spill
/// them.
const OPTIONS: &str = "options(nomem, nostack)";
const SAFETY: &str = "// SAFETY: these are base instructions that touch only their operands and the flags.";

/// The two functions that the kernels call for a MUL and the UMULH after it.
pub fn products() -> String {
    let [low, high] =
        [(Op::Mul, 0), (Op::Umulh, 1)].map(|(op, half)| Binary(op, Virtual(half), Virtual(2), Virtual(3)));
    format!(
        "
/// The low and the high limb of a·b.
#[inline(always)]
pub(super) fn product(a: u64, b: u64) -> (u64, u64) {{
    let (low, high);
    {SAFETY}
    unsafe {{
        core::arch::asm!(
            \"{low}\",
            \"{high}\",
            out(reg) low, lateout(reg) high, in(reg) a, in(reg) b, {OPTIONS},
        );
    }}
    (low, high)
}}

/// The same for a constant, which the compiler may find a cheaper way to multiply by.
#[inline(always)]
pub(super) fn scale(a: u64, constant: u64) -> (u64, u64) {{
    (a.wrapping_mul(constant), (u128::from(a).wrapping_mul(constant.into()) >> 64) as u64)
}}
"
    )
}

pub fn function(Kernel { contract, code }: &Kernel<Instruction>) -> String {
    let mut body = Body { spares_operands: contract.function.form == Form::Folded, ..Body::default() };
    for (&(name, _), place) in contract.function.operands.iter().zip(&contract.operands) {
        let register = match place {
            Place::Behind(pointer) => *pointer,
            Place::In(word) => word[0],
        };
        body.expressions.insert(register, name.to_owned());
    }
    let mut lines = code.lines.iter().peekable();
    while let Some(line) = lines.next() {
        match *line {
            Line::Stage(ref title) => body.statement(format!("// {title}")),
            Line::Label(_) => panic!("no AArch64 instruction branches"),
            Line::Instruction(instruction @ Binary(Op::Mul | Op::Umulh, ..)) if is_within_chain(lines.clone()) => {
                body.chain.push(instruction)
            }
            Line::Instruction(Binary(Op::Mul, low, x, y)) => {
                let is_high = |next: &&Line<_>| match **next {
                    Line::Instruction(Binary(Op::Umulh, _, a, b)) => (a, b) == (x, y),
                    _ => false,
                };
                let high = lines.next_if(is_high).and_then(Line::instruction).map(destination);
                body.product(low, high, [x, y]);
            }
            Line::Instruction(instruction) => body.instruction(instruction),
        }
    }
    let Place::In(result) = &contract.result else { panic!("the result is in registers") };
    let result: Vec<String> = result.iter().map(|&word| body.expression(word)).collect();
    body.statement(format!("[{}]", result.join(", ")));
    let documentation = documentation::<Instruction>(contract);
    format!("{documentation}#[inline(always)]\npub(super) {} {{\n{}}}\n", signature(contract), indented(1, &body.lines))
}

/// Whether the next of the `rest` that is neither a load nor a product reads the carry.
fn is_within_chain<'c>(rest: impl Iterator<Item = &'c Line<Instruction>>) -> bool {
    let mut others =
        rest.filter_map(Line::instruction).filter(|next| !matches!(next, Ldr(..) | Binary(Op::Mul | Op::Umulh, ..)));
    others.next().is_some_and(|next| next.effects().reads.contains(&Resource::Flag(Flag::Carry)))
}

fn destination(instruction: &Instruction) -> Register {
    registers(&instruction.effects().writes).next().unwrap_or(XZR)
}

#[derive(Default)]
struct Body {
    lines: Vec<String>,
    /// The registers that have no variable, and what stands for each.
    expressions: BTreeMap<Register, String>,
    /// The instructions so far of a chain that is not printed yet.
    chain: Vec<Instruction>,
    /// Whether a result gets a register of its own where it would replace an operand's word. Curve25519's formulas take
    /// both the sum and the difference of two numbers, so the compiler would copy one of them.
    spares_operands: bool,
}

impl Body {
    fn expression(&self, register: Register) -> String {
        match (self.expressions.get(&register), register) {
            (Some(expression), _) => expression.clone(),
            (None, Virtual(number)) => format!("v{number}"),
            (None, XZR) => "0".to_owned(),
            (None, _) => panic!("the compiler chooses the registers"),
        }
    }

    fn statement(&mut self, line: String) {
        self.end_chain();
        self.lines.push(line);
    }

    fn bind(&mut self, register: Register, value: String) {
        self.statement(format!("let {} = {value};", self.expression(register)));
    }

    fn product(&mut self, low: Register, high: Option<Register>, factors: [Register; 2]) {
        let [x, y] = factors.map(|factor| self.expression(factor));
        let Some(high) = high else { return self.bind(low, format!("{x}.wrapping_mul({y})")) };
        let function = if y.starts_with("0x") { "scale" } else { "product" };
        self.statement(format!("let ({}, {}) = {function}({x}, {y});", self.expression(low), self.expression(high)));
    }

    fn instruction(&mut self, instruction: Instruction) {
        let (register, expression) = match instruction {
            Ldr(register, pointer, place) => (register, format!("{}[{place}]", self.expression(pointer))),
            LdrLiteral(register, value) => (register, format!("{value:#x}_u64")),
            Binary(Op::And, register, x, y) => (register, format!("{} & {}", self.expression(x), self.expression(y))),
            Extr(register, high, low, count) => {
                let parts = [(high, format!("<< {}", 64 - count)), (low, format!(">> {count}"))];
                let parts = parts.iter().filter(|(word, _)| *word != XZR);
                let parts: Vec<String> =
                    parts.map(|(word, shift)| format!("{} {shift}", self.expression(*word))).collect();
                return self.bind(register, parts.join(" | "));
            }
            // The compiler must not see that a mask has only two values.
            Sbfx(register, x, 0, 1) => {
                return self.bind(register, format!("secant_field::Mask::from_low_bit({}).limb()", self.expression(x)));
            }
            _ => {
                if !instruction.effects().reads.contains(&Resource::Flag(Flag::Carry)) {
                    self.end_chain();
                }
                return self.chain.push(instruction);
            }
        };
        self.expressions.insert(register, expression);
    }

    fn end_chain(&mut self) {
        let chain = std::mem::take(&mut self.chain);
        if chain.is_empty() {
            return;
        }
        let mut block = Block::default();
        let is_spared = |source: Register| self.spares_operands && self.expressions.contains_key(&source);
        let template: Vec<String> =
            chain.iter().map(|instruction| format!("\"{}\",", block.place(instruction, &chain, is_spared))).collect();
        let operand =
            |&[input, output]: &[Option<Register>; 2]| match [input, output].map(|r| r.map(|r| self.expression(r))) {
                [Some(input), Some(output)] => format!("inout(reg) {input} => {output}"),
                [Some(input), None] => format!("in(reg) {input}"),
                [None, output] => format!("out(reg) {}", output.expect("an operand is read or written")),
            };
        let operands: Vec<String> = block.operands.iter().map(operand).collect();
        let outputs = block.operands.iter().filter_map(|&[_, output]| output);
        let declarations: Vec<String> =
            outputs.map(|output| format!("let {}: u64;", self.expression(output))).collect();

        self.lines.extend([declarations.join(" "), SAFETY.to_owned(), "unsafe { core::arch::asm!(".to_owned()]);
        let arguments = template.into_iter().chain([format!("{}, {OPTIONS},", operands.join(", "))]);
        self.lines.extend(arguments.map(|argument| format!("    {argument}")));
        self.lines.push(") };".to_owned());
    }
}

/// The operands of one block: for each, the value that it starts with, and the one that it ends with.
#[derive(Default)]
struct Block {
    operands: Vec<[Option<Register>; 2]>,
}

impl Block {
    /// `instruction` on the block's operands. A result replaces a source, so that a chain needs no more registers
    /// than its sources do.
    fn place(
        &mut self,
        instruction: &Instruction,
        chain: &[Instruction],
        is_spared: impl Fn(Register) -> bool,
    ) -> Instruction {
        match *instruction {
            Binary(op @ (Op::Mul | Op::Umulh), result, x, y) => {
                let [x, y] = [x, y].map(|factor| {
                    let known = self.operands.iter().position(|&operand| operand == [Some(factor), None]);
                    known.map_or_else(|| self.add(factor, None), Virtual)
                });
                Binary(op, self.add(XZR, Some(result)), x, y)
            }
            Binary(op, XZR, x, y) => Binary(op, XZR, self.add(x, None), self.add(y, None)),
            Binary(op, result, x, y) if x == y && x != XZR => {
                let operand = self.add(x, Some(result));
                Binary(op, operand, operand, operand)
            }
            Binary(op, result, x, y) if is_spared(x) => {
                Binary(op, self.add(XZR, Some(result)), self.add(x, None), self.add(y, None))
            }
            CselBorrow(result, x, y) if is_spared(x) || is_spared(y) => {
                CselBorrow(self.add(XZR, Some(result)), self.add(x, None), self.add(y, None))
            }
            // A source that a selection will read has to last, so the other one is replaced.
            Binary(op, result, x, y) => {
                let keeps_x = chain.iter().any(|other| matches!(*other, CselBorrow(_, kept, _) if kept == x));
                let [replaced, kept] = if keeps_x { [y, x] } else { [x, y] };
                let (result, kept) = (self.add(replaced, Some(result)), self.add(kept, None));
                let replaced = if replaced == XZR { XZR } else { result };
                if keeps_x { Binary(op, result, kept, replaced) } else { Binary(op, result, replaced, kept) }
            }
            CselBorrow(result, x, y) => {
                let kept = self.operands.iter().position(|&operand| operand == [Some(x), None]);
                let replaced = self.operands.iter().position(|&[_, output]| output == Some(y));
                let (kept, replaced) = kept.zip(replaced).expect("a selection follows the chain of its sources");
                self.operands[replaced][1] = Some(result);
                CselBorrow(Virtual(replaced), Virtual(kept), Virtual(replaced))
            }
            CsetCarry(result) => CsetCarry(self.add(XZR, Some(result))),
            Cmp(x, y) => Cmp(self.add(x, None), y),
            _ => panic!("{instruction} has no place in a carry chain"),
        }
    }

    fn add(&mut self, input: Register, output: Option<Register>) -> Register {
        if input == XZR && output.is_none() {
            return XZR;
        }
        self.operands.push([(input != XZR).then_some(input), output]);
        Virtual(self.operands.len() - 1)
    }
}
