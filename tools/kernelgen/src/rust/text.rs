//! What the printers share.

use crate::kernel::contract::Contract;
use crate::kernel::function::Kind;
use crate::kernel::instruction::Instruction;

/// The contract as a doc comment, after a blank line.
pub fn documentation<I: Instruction>(contract: &Contract) -> String {
    contract.describe::<I>().iter().fold("\n".to_owned(), |text, line| text + &format!("/// - {line}\n"))
}

/// The signature of a function on 64-bit words and arrays of them.
pub fn signature(contract: &Contract) -> String {
    let function = &contract.function;
    let array = format!("[u64; {}]", function.words);
    let parameter = |&(name, kind): &(&str, Kind)| match kind {
        Kind::Updated(3) => format!("{name}: &mut secant_field::prime::Projective<{array}>"),
        Kind::Updated(count) => format!("{name}: &mut [{array}; {count}]"),
        Kind::Coordinates(count @ 2..) => format!("{name}: &[{array}; {count}]"),
        _ if kind.is_word() => format!("{name}: u64"),
        _ => format!("{name}: &{array}"),
    };
    let parameters: Vec<String> = function.operands.iter().map(parameter).collect();
    let result = if function.result_words() > 0 { format!(" -> {array}") } else { String::new() };
    format!("fn {}({}){result}", function.operation.name(), parameters.join(", "))
}

/// Each of the `lines` on its own, `depth` levels in.
pub fn indented(depth: usize, lines: &[String]) -> String {
    lines.iter().map(|line| format!("{}{line}\n", "    ".repeat(depth))).collect()
}
