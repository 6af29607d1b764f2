//! An x86-64 kernel as one block of `asm!`, whose operands are its virtual registers.

use std::collections::BTreeSet;

use secant_registry::Form;

use super::text::{documentation, indented, signature};
use crate::isa::x86::{Instruction, RSP};
use crate::kernel::code::{Kernel, Line};
use crate::kernel::contract::{Contract, Place};
use crate::kernel::function::Kind;
use crate::kernel::instruction::{Instruction as _, Resource};
use crate::kernel::state::{Label, Register};

pub fn function(Kernel { contract, code }: &Kernel<Instruction>) -> String {
    let argument = |line: &Line<Instruction>| match line {
        Line::Stage(title) => format!("// {title}"),
        Line::Instruction(instruction) => format!("\"{instruction}\","),
        Line::Label(Label::Loop(number) | Label::Ahead(number)) => format!("\"{number}:\","),
        Line::Label(_) => panic!("no x86 kernel calls another"),
    };
    let mut arguments: Vec<String> = code.lines.iter().map(argument).collect();

    let effects = code.instructions().map(Instruction::effects);
    let used: BTreeSet<Resource> =
        effects.flat_map(|effects| effects.reads.into_iter().chain(effects.writes)).collect();
    for &resource in &used {
        if let Resource::Register(register @ Register::Virtual(number)) = resource {
            arguments.push(format!("r{number} = {},", binding(contract, register)));
        }
    }
    arguments.extend(contract.clobbers.iter().map(|&register| format!("out(\"{}\") _,", Instruction::name(register))));
    let is_formula = contract.function.result_words() == 0;
    let options = [
        // The compiler keeps impure blocks in order, and Curve25519's are written so that neighbours can overlap.
        (contract.function.form != Form::Folded && !is_formula).then_some("pure"),
        (!is_formula).then_some(if used.contains(&Resource::Memory) { "readonly" } else { "nomem" }),
        (!used.contains(&Resource::Register(RSP))).then_some("nostack"),
    ];
    arguments.push(format!("options({}),", Vec::from_iter(options.into_iter().flatten()).join(", ")));

    let (inline, before, after) = if is_formula {
        ("never", String::new(), "")
    } else {
        ("always", format!("    let mut result = [0; {}];\n", contract.function.words), "    result\n")
    };
    format!(
        "{}#[inline({inline})]
pub(super) unsafe {} {{
{before}    // SAFETY: it keeps to the contract above, and the caller vouches for the instructions.
    unsafe {{
        core::arch::asm!(
{}        );
    }}
{after}}}
",
        documentation::<Instruction>(contract),
        signature(contract),
        indented(3, &arguments),
    )
}

/// What a register starts with, and where it ends up.
fn binding(contract: &Contract, register: Register) -> String {
    let expression = |(name, kind): (&str, Kind), place: &Place| match place {
        Place::Behind(pointer) if *pointer != register => None,
        Place::Behind(_) if matches!(kind, Kind::Updated(_)) => Some(format!("core::ptr::from_mut({name})")),
        Place::Behind(_) => Some(format!("{name}.as_ptr()")),
        Place::In(words) if words[..] == [register] => Some(name.to_owned()),
        Place::In(words) => words.iter().position(|&word| word == register).map(|place| format!("{name}[{place}]")),
    };
    let output = expression(("result", Kind::Residue), &contract.result).unwrap_or_else(|| "_".to_owned());
    let mut operands = contract.function.operands.iter().zip(&contract.operands);
    match operands.find_map(|(&operand, place)| expression(operand, place)) {
        Some(input) => format!("inout(reg) {input} => {output}"),
        None => format!("out(reg) {output}"),
    }
}
