//! What a kernel takes, gives and may change. The interpreter holds it to that.
//!
//! Besides what its contract lists, a kernel may change the flags, its virtual registers and the stack below the stack
//! pointer. It reads only its operands and what it wrote, and no branch or address depends on a secret.

use super::function::{Function, Kind};
use super::instruction::Instruction;
use super::state::Register;

/// Where a number is. Its lowest word comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// In memory, at the address that this register holds on entry.
    Behind(Register),
    /// In these registers.
    In(Vec<Register>),
}

/// A way to call a kernel.
pub struct Convention {
    /// The register for the result's address if there is a result, and then those for the operands.
    pub arguments: &'static [Register],
    /// The registers that a callee need not restore.
    pub clobbers: &'static [Register],
    /// The register that holds the return address.
    pub link: Register,
}

/// A function, and where its numbers are.
#[derive(Clone, Debug)]
pub struct Contract {
    /// What it computes.
    pub function: Function,
    /// Where each of the function's operands is.
    pub operands: Vec<Place>,
    /// Where the result goes.
    pub result: Place,
    /// The operands, by index, whose address the result may have. It overlaps no operand in any other way.
    pub overlaps: Vec<usize>,
    /// The physical registers that it need not restore.
    pub clobbers: Vec<Register>,
    /// The register that holds the return address, or `None` for inline code, which runs off its end.
    pub link: Option<Register>,
}

impl Contract {
    /// The contract of a routine that is called by `convention`, and that can work in place.
    pub fn called(function: Function, convention: &Convention) -> Self {
        let kinds = || function.operands.iter().map(|&(_, kind)| kind).enumerate();
        let has_result = function.result_words() > 0;
        let place = |(index, kind): (usize, Kind)| {
            let register = convention.arguments[index + usize::from(has_result)];
            if kind.is_word() { Place::In(vec![register]) } else { Place::Behind(register) }
        };
        let numbers = kinds().filter(|(_, kind)| matches!(kind, Kind::Residue | Kind::Number));
        Self {
            operands: kinds().map(place).collect(),
            result: if has_result { Place::Behind(convention.arguments[0]) } else { Place::In(Vec::new()) },
            overlaps: numbers.map(|(index, _)| index).collect(),
            clobbers: convention.clobbers.to_vec(),
            link: Some(convention.link),
            function,
        }
    }

    /// The contract of code that the compiler puts inline, and whose result is in registers.
    pub fn inline(function: Function, operands: Vec<Place>, result: Vec<Register>, clobbers: Vec<Register>) -> Self {
        Self { function, operands, result: Place::In(result), overlaps: Vec::new(), clobbers, link: None }
    }

    /// The contract as a list, a line for each item.
    pub fn describe<I: Instruction>(&self) -> Vec<String> {
        let names = |registers: &[Register]| registers.iter().map(|&r| I::name(r)).collect::<Vec<_>>().join(", ");
        let whereabouts = |place: &Place| match place {
            Place::Behind(Register::Virtual(_)) => "in memory".to_owned(),
            Place::Behind(pointer) => format!("at the address in {}", I::name(*pointer)),
            Place::In(registers) if registers.is_empty() => "in place".to_owned(),
            Place::In(registers) if matches!(registers[0], Register::Virtual(_)) => "in registers".to_owned(),
            Place::In(registers) => format!("in {}", names(registers)),
        };
        let function = &self.function;
        let mut lines =
            vec![format!("Result, {}: {}.", whereabouts(&self.result), function.describe_result(I::WORD_BITS))];
        for (&(name, kind), place) in function.operands.iter().zip(&self.operands) {
            lines.push(format!("`{name}`, {}: {}.", whereabouts(place), function.describe_operand(kind, I::WORD_BITS)));
        }
        lines.extend(function.prime.as_ref().map(|p| format!("p = {p:#x}.")));
        let overlaps: Vec<String> =
            self.overlaps.iter().map(|&index| format!("`{}`", function.operands[index].0)).collect();
        lines.extend(match overlaps[..] {
            [] if matches!(&self.result, Place::In(words) if words.is_empty() || self.link.is_some()) => None,
            [] => Some("The result overlaps no operand.".to_owned()),
            _ => Some(format!("The result may have the address of {}.", overlaps.join(" or "))),
        });
        let own = self.link.is_none().then(|| "the registers that the compiler gives it".to_owned());
        let clobbers: Vec<String> = self.clobbers.iter().map(|&register| I::name(register)).chain(own).collect();
        lines.push(format!("Clobbers {}, the flags, and the stack below its pointer.", clobbers.join(", ")));
        lines
    }
}
