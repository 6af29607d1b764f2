//! Gives a group of naked functions to `secant-field`, as an implementation of its `Kernel`.

use secant_registry::Form;

use super::formulas::Calls;
use super::text::{implementation, kernel_signature, method, module};
use crate::kernel::code::{Kernel, Line};
use crate::kernel::function::{Function, Kind, Operation};
use crate::kernels::Group;
use crate::names::capitalised;

/// A signature whose result is a value. The C calling convention passes that by its address.
pub fn by_value(function: &Function) -> String {
    let number = format!("[u32; {}]", function.words);
    let parameter = |&(name, kind): &(&str, Kind)| match kind {
        Kind::Residue | Kind::Number | Kind::Unused | Kind::Coordinates(1) => format!("{name}: &{number}"),
        Kind::Coordinates(count) => format!("{name}: &[{number}; {count}]"),
        Kind::Updated(1) => format!("{name}: &mut {number}"),
        Kind::Updated(3) => format!("{name}: &mut crate::prime::formulas::Projective<{number}>"),
        Kind::Updated(count) => format!("{name}: &mut [{number}; {count}]"),
        Kind::Count => format!("{name}: core::num::NonZeroUsize"),
        Kind::Modulus => format!("{name}: &crate::prime::modulus::Modulus<{number}>"),
        Kind::Table => format!("{name}: *const [{number}; {}]", function.result_words() / function.words),
        Kind::Mask | Kind::Index => format!("{name}: u32"),
        Kind::LastIndex => format!("{name}: usize"),
    };
    let parameters: Vec<String> = function.operands.iter().map(parameter).collect();
    let result = match function.result_words() / function.words {
        0 => String::new(),
        1 => format!(" -> {number}"),
        count => format!(" -> [{number}; {count}]"),
    };
    format!("{}({}){result}", function.operation.name(), parameters.join(", "))
}

/// The type for a prime's own kernels.
pub fn kernel_type(curve: &str) -> String {
    let name = capitalised(curve);
    format!("\n/// The kernel for the prime of {curve}.\n#[derive(Clone, Copy, Debug, Default)]\npub struct {name};\n")
}

/// The module of a group whose file starts with `core`.
pub fn group_module<I>(group: &Group<I>, core: &str) -> String {
    let lint =
        "#![allow(improper_ctypes_definitions, reason = \"an array is returned through a pointer, as a struct is\")]";
    module(&group.name.replace('-', "_"), &format!("{core}-{}", group.name), &[lint])
}

/// The implementation for the type `kernel`, on that module. What the group lacks keeps its default.
pub fn binding<I>(group: &Group<I>, kernel: &str) -> String {
    const SAFETY: &str = "// SAFETY: the routine keeps to its contract, and the target has its instructions.";
    let (name, Function { words, prime, form, .. }) =
        (group.name.replace('-', "_"), &group.kernels[0].contract.function);
    let number = format!("[u32; {words}]");
    let (modulus, head) = match form {
        Form::Montgomery => (Some(if prime.is_some() { "_" } else { "modulus" }), format!("Kernel<{number}>")),
        Form::Folded => (None, "folded::Kernel".to_owned()),
    };
    // A kernel that starts at a label is only for other kernels to call.
    let called = group.kernels.iter().filter(|Kernel { code, .. }| !matches!(code.lines[0], Line::Label(_)));
    let called = called.map(|kernel| &kernel.contract.function);
    let mut items =
        Vec::from_iter(Calls { module: &name, number: &number, safety: SAFETY, count: "" }.formulas(called.clone()));
    for Function { operation, operands, .. } in called {
        let routine = format!("{name}::{}", operation.name());
        let names = operands.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        let (signature, body) = match operation {
            Operation::Formula(_) => continue,
            Operation::NegateIf => {
                let head = format!("const NEGATE_IF: Option<fn(&mut {number}, Mask)>");
                items.push(format!(
                    "    {SAFETY}\n    {head} = Some(|y, mask| unsafe {{ {routine}(y, mask.limb()) }});\n"
                ));
                continue;
            }
            Operation::Select => (
                format!("fn select(&self, mask: Mask, if_true: &{number}, if_false: &{number}) -> {number}"),
                format!("{SAFETY}\nunsafe {{ {routine}(if_true, if_false, mask.limb()) }}"),
            ),
            Operation::LookUp(count) => (
                format!("fn look_up(&self, table: &[[{number}; {count}]], index: u32) -> [{number}; {count}]"),
                format!(
                    "debug_assert!((1..=256).contains(&table.len()), \"an index has at most eight bits\");
match table.len() {{
    {SAFETY}
    count @ 1..=256 => unsafe {{ {routine}(table.as_ptr(), index, count - 1) }},
    _ => [[0; {words}]; {count}],
}}"
                ),
            ),
            _ => (kernel_signature(*operation, &number, modulus), format!("{SAFETY}\nunsafe {{ {routine}({names}) }}")),
        };
        items.push(method(&signature, &body));
    }
    implementation(&format!("{head} for {kernel}"), items)
}
