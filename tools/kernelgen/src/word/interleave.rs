//! Scheduling for AArch64. An in-order core waits between the links of a carry chain, and can multiply meanwhile.

use crate::isa::aarch64::Instruction::{self, Binary, Ldr};
use crate::isa::aarch64::Op;
use crate::kernel::code::{Code, Line};
use crate::kernel::instruction::{Instruction as _, Resource};
use crate::kernel::state::Flag;

/// Two loads, and the two halves of their product.
const PRODUCT: usize = 4;

/// Moves products of operands' words up into the last chain before them, one after each link, and at most `most` into
/// a chain. Each that moves keeps two more registers busy.
pub fn interleave(code: &mut Code<Instruction>, most: usize) {
    let lines = &mut code.lines;
    let continues_chain = |line: &Line<Instruction>| {
        line.instruction().is_some_and(|instruction| instruction.effects().reads.contains(&Resource::Flag(Flag::Carry)))
    };
    let mut start = 1;
    while start < lines.len() {
        // The links after a chain's first.
        let links = lines[start..].iter().take_while(|line| continues_chain(line)).count();
        let mut next = start + links + usize::from(matches!(lines.get(start + links), Some(Line::Stage(_))));
        for moved in 0..links.min(most) {
            let Some(product) = lines.get(next..next + PRODUCT) else { break };
            let product: Vec<_> = product.iter().filter_map(Line::instruction).collect();
            let [Ldr(..), Ldr(..), Binary(Op::Mul, ..), Binary(Op::Umulh, ..)] = product[..] else { break };
            next += PRODUCT;
            lines[start + moved * (PRODUCT + 1)..next].rotate_right(PRODUCT);
        }
        start = next.max(start + 1);
    }
}
