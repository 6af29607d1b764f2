//! `secant-accel-x86` on x86-64.

use secant_registry::{Curve, Horizontal, prime_fields};

use super::formulas::Calls;
use super::text::{OwnField, file, implementation, kernel_call, method, method_with, module};
use crate::adx::LONGEST_INLINE;
use crate::file::File;
use crate::isa::x86::Instruction;
use crate::kernel::function::Operation;
use crate::kernels::{Group, adx};
use crate::names::{capitalised, field_type, words};
use crate::rust::x86::function;
use crate::vector::lanes;

const FOLDER: &str = "crates/accel-x86/generated";

const SAFETY: &str = "// SAFETY: `self` holds the proof that the CPU has MULX and ADX.";

pub fn files() -> Vec<File> {
    let groups = adx();
    let functions = groups.iter().map(|group| (group.name.clone(), group.kernels.iter().map(function).collect()));
    let tables = [
        ("prime".to_owned(), OwnField::all().zip(&groups).map(|(field, group)| kernel(&field, group)).collect()),
        (
            "horizontal".to_owned(),
            prime_fields().filter_map(|(curve, field)| Some(horizontal(curve, field.kernels.horizontal?))).collect(),
        ),
        ("lanes-avx2".to_owned(), lanes::fields(29)),
        ("lanes-ifma".to_owned(), lanes::fields(52)),
    ];
    functions.chain(tables).map(|(name, text): (String, String)| file(format!("{FOLDER}/{name}.rs"), &text)).collect()
}

fn kernel(field @ &OwnField { curve, words: n, is_folded }: &OwnField, group: &Group<Instruction>) -> String {
    let (name, routines, number) = (capitalised(curve), curve.to_lowercase(), field.number());
    let entry = format!("[{number}; {}]", if is_folded { 3 } else { 2 });
    let arithmetic = field.methods().map(|(operation, signature)| {
        let is_called = n > LONGEST_INLINE && matches!(operation, Operation::Mul | Operation::Square);
        let call = kernel_call(&routines, operation);
        let body = format!("{SAFETY}\nunsafe {{ {call} }}");
        let attribute = if is_called { "inline(never)" } else { "inline(always)" };
        method_with(attribute, &signature, &body)
    });
    let others = [
        method("fn enter<R>(&self, work: impl FnOnce() -> R) -> R", "self.0.enter(work)"),
        method(&format!("fn look_up(&self, table: &[{entry}], index: u64) -> {entry}"), "scan(self.0, table, index)"),
    ];
    let select = field.select(&routines).map(|[signature, call]| {
        method(&signature, &format!("// SAFETY: every x86-64 has its instructions.\nunsafe {{ {call} }}"))
    });
    let calls = Calls { module: &routines, number: &number, safety: SAFETY, count: ".get() as u64" };
    let formulas = calls.formulas(group.kernels.iter().map(|kernel| &kernel.contract.function));
    format!(
        "{}
/// The kernel for the prime of {curve}.
#[derive(Clone, Copy, Debug)]
pub struct {name}(Adx);

impl {name} {{
    /// The kernel, for a CPU that can run it.
    pub const fn new(cpu: Adx) -> Self {{
        Self(cpu)
    }}
}}
{}",
        module(&routines, &routines, &[]),
        implementation(&field.head(), formulas.into_iter().chain(arithmetic).chain(select).chain(others)),
    )
}

fn horizontal(curve: &Curve, kernel: Horizontal) -> String {
    // A register has eight digits of 48 bits.
    let (name, limbs, registers) = (field_type(curve), words(curve, 64), words(curve, 8 * 48));
    format!(
        "\n/// The field of {curve}.\n\
         pub type {name}<'m> = Horizontal<'m, primes::{kernel:?}, [u64; {limbs}], crate::prime::{name}, {registers}>;\n"
    )
}
