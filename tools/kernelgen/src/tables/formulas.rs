//! Gives a group's point formulas to the library, as its kernel's method `formulas`.

use secant_registry::Form;

use super::text::method;
use crate::kernel::function::{Formula, Function, Kind, Operation};

/// Those that a prime's kernel may lack.
const OPTIONAL: [Operation; 2] = [Operation::Formula(Formula::AddCoZ), Operation::Formula(Formula::Rescale)];

/// How the routines of a group are called.
pub struct Calls<'a> {
    pub module: &'a str,
    /// The type of a number.
    pub number: &'a str,
    /// The comment above each call.
    pub safety: &'a str,
    /// What turns a count into the routine's argument.
    pub count: &'a str,
}

impl Calls<'_> {
    /// The method for those of `functions` that are formulas, unless none is.
    pub fn formulas<'f>(&self, functions: impl Iterator<Item = &'f Function>) -> Option<String> {
        let formulas: Vec<&Function> =
            functions.filter(|function| matches!(function.operation, Operation::Formula(_))).collect();
        let mut fields: String = formulas.iter().map(|formula| self.field(formula)).collect();
        let (path, parameter) = match formulas.first()?.form {
            Form::Folded => ("folded::Formulas", String::new()),
            Form::Montgomery => {
                let lacking =
                    OPTIONAL.iter().filter(|&&optional| formulas.iter().all(|formula| formula.operation != optional));
                fields.extend(lacking.map(|operation| format!("    {}: None,\n", operation.name())));
                ("Formulas", format!("<{}>", self.number))
            }
        };
        Some(method(
            &format!("fn formulas(&self) -> Option<{path}{parameter}>"),
            &format!("Some({path} {{\n{fields}}})"),
        ))
    }

    fn field(&self, Function { operation, operands, .. }: &Function) -> String {
        let (Self { module, safety, count, .. }, name) = (self, operation.name());
        let value = |&(name, kind): &(&str, Kind)| match kind {
            Kind::Mask => format!("{name}.limb()"),
            Kind::Count => format!("{name}{count}"),
            _ => name.to_owned(),
        };
        let names = Vec::from_iter(operands.iter().map(|&(name, _)| name)).join(", ");
        let closure = format!(
            "|{names}| unsafe {{ {module}::{name}({}) }}",
            Vec::from_iter(operands.iter().map(value)).join(", ")
        );
        format!(
            "    {safety}\n    {name}: {},\n",
            if OPTIONAL.contains(operation) { format!("Some({closure})") } else { closure }
        )
    }
}
