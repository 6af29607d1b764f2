//! The pieces of Rust that several tables have.

use secant_registry::{CURVE25519, prime_fields};

use crate::file::{File, HEADER};
use crate::kernel::function::Operation;
use crate::names::{capitalised, words};

pub fn file(path: impl Into<String>, text: &str) -> File {
    (path.into(), format!("{HEADER}{text}").into_bytes())
}

/// A module whose code is in the file `path`.rs beside this one, after the lines of `prelude`.
pub fn module(name: &str, path: &str, prelude: &[&str]) -> String {
    let prelude: String = prelude.iter().map(|line| format!("    {line}\n")).collect();
    format!("\nmod {name} {{\n{prelude}    include!(\"{path}.rs\");\n}}\n")
}

/// A method that is always inlined.
pub fn method(signature: &str, body: &str) -> String {
    method_with("inline(always)", signature, body)
}

pub fn method_with(attribute: &str, signature: &str, body: &str) -> String {
    let body: String = body.lines().map(|line| format!("        {line}\n")).collect();
    format!("    #[{attribute}]\n    {signature} {{\n{body}    }}\n")
}

pub fn implementation(head: &str, methods: impl IntoIterator<Item = String>) -> String {
    format!("\nimpl {head} {{\n{}}}\n", methods.into_iter().collect::<Vec<_>>().join("\n"))
}

/// The signature of a kernel trait's method for `operation`, with this pattern for its modulus. A folded kernel has none.
pub fn kernel_signature(operation: Operation, number: &str, modulus: Option<&str>) -> String {
    let modulus = modulus.map_or(String::new(), |pattern| format!(", {pattern}: &Modulus<{number}>"));
    let operands: String = operation.operands().iter().map(|(name, _)| format!(", {name}: &{number}")).collect();
    format!("fn {}(&self{modulus}{operands}) -> {number}", operation.name())
}

/// A call of the kernel for `operation` in `module`, on that method's operands.
pub fn kernel_call(module: &str, operation: Operation) -> String {
    let operands: Vec<&str> = operation.operands().iter().map(|&(name, _)| name).collect();
    format!("{module}::{}({})", operation.name(), operands.join(", "))
}

/// A field that has inline kernels of its own on the 64-bit targets.
pub struct OwnField {
    /// The curve that it is named after.
    pub curve: &'static str,
    pub words: usize,
    pub is_folded: bool,
}

impl OwnField {
    pub fn all() -> impl Iterator<Item = Self> {
        let own =
            prime_fields().map(|(curve, _)| Self { curve: curve.name, words: words(curve, 64), is_folded: false });
        own.chain([Self { curve: CURVE25519.name, words: 4, is_folded: true }])
    }

    pub fn number(&self) -> String {
        format!("[u64; {}]", self.words)
    }

    /// Its operations, each with the signature of its method.
    pub fn methods(&self) -> [(Operation, String); 5] {
        let operations = if self.is_folded { Operation::FOLDED } else { Operation::MODULAR };
        operations
            .map(|operation| (operation, kernel_signature(operation, &self.number(), (!self.is_folded).then_some("_"))))
    }

    /// The signature of `select` and the call of its kernel in `module`, if it has one.
    pub fn select(&self, module: &str) -> Option<[String; 2]> {
        let number = self.number();
        let signature =
            format!("fn select(&self, mask: secant_field::Mask, if_true: &{number}, if_false: &{number}) -> {number}");
        self.is_folded.then(|| [signature, format!("{module}::select(if_true, if_false, mask.limb())")])
    }

    /// The head of the implementation that has them.
    pub fn head(&self) -> String {
        let kernel = if self.is_folded { "folded::Kernel".to_owned() } else { format!("Kernel<{}>", self.number()) };
        format!("{kernel} for {}", capitalised(self.curve))
    }
}
