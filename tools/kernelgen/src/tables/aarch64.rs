//! `secant-accel-neon` on AArch64.

use super::text::{OwnField, file, implementation, kernel_call, method, module};
use crate::file::File;
use crate::kernel::function::Operation;
use crate::kernels;
use crate::names::capitalised;
use crate::rust::aarch64::{function, products};

const FOLDER: &str = "crates/accel-neon/generated/aarch64";

/// A longer product is called rather than inlined, so that a doubling and an addition fit a cache of 32 KiB together.
const LONGEST_INLINE: usize = 6;

pub fn files() -> Vec<File> {
    let functions =
        kernels::aarch64().into_iter().map(|group| (group.name, group.kernels.iter().map(function).collect()));
    let table = module("products", "products", &[]) + &OwnField::all().map(|field| kernel(&field)).collect::<String>();
    let texts = functions.chain([("prime".to_owned(), table), ("products".to_owned(), products())]);
    texts.map(|(name, text)| file(format!("{FOLDER}/{name}.rs"), &text)).collect()
}

fn kernel(field @ &OwnField { curve, words, .. }: &OwnField) -> String {
    let (name, routines) = (capitalised(curve), curve.to_lowercase());
    let methods = field.methods().map(|(operation, signature)| {
        let call = kernel_call(&routines, operation);
        let is_called = words > LONGEST_INLINE && matches!(operation, Operation::Mul | Operation::Square);
        method(&signature, &if is_called { format!("outlined(move || {call})") } else { call })
    });
    let select = field.select(&routines).map(|[signature, call]| method(&signature, &call));
    let prelude = [
        "#![allow(unused_assignments, unused_variables, reason = \"a reduction adds a limb only for its carry\")]",
        "use super::products::{product, scale};",
    ];
    format!(
        "{}\n/// The kernel for the prime of {curve}.\n#[derive(Clone, Copy, Debug)]\npub struct {name};\n{}",
        module(&routines, &routines, &prelude),
        implementation(&field.head(), methods.into_iter().chain(select)),
    )
}
