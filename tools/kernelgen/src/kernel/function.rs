//! What a kernel computes, and from what.

use num_bigint::BigUint;
use secant_registry::{CURVE25519, Form};

/// An operation on numbers of n words. In Montgomery form R is 2 to their width, and in folded form it is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// a·b/R mod p.
    Mul,
    /// a²/R mod p.
    Square,
    /// a + b mod p.
    Add,
    /// a − b mod p.
    Sub,
    /// a + k·b mod p, for this k.
    ScaleAdd(u32),
    /// a/2 mod p.
    Half,
    /// a/b mod p, and 0 for b = 0. Any other b is prime to p.
    Divide,
    /// Replaces y, which is not 0, by p − y if a mask says so.
    NegateIf,
    /// a or b, as a mask says.
    Select,
    /// An entry of a table, which has this many numbers in each.
    LookUp(usize),
    /// a·b in full, with no carries.
    CarrylessProduct,
    /// A point formula.
    Formula(Formula),
}

/// A formula of `secant-curve`, where it is derived: a method of `Group` or `Jacobian`, or one of Curve25519.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// `double`.
    Double,
    /// `double`, where the coefficient a is 0.
    DoubleWithoutA,
    /// `add_distinct`.
    AddDistinct,
    /// `add_co_z`.
    AddCoZ,
    /// `rescale`.
    Rescale,
    /// A step of Montgomery's ladder.
    LadderStep,
    /// Doubling in the Edwards form.
    EdwardsDouble,
    /// Addition in the Edwards form.
    EdwardsAdd,
}

/// An operand's shape and bounds. It is secret unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// n words, which in Montgomery form are below p.
    Residue,
    /// This many residues, one after another.
    Coordinates(usize),
    /// The same, which the kernel replaces.
    Updated(usize),
    /// A word that is not 0. It is public.
    Count,
    /// Any n words.
    Number,
    /// The n words of an odd p > 1, and then one word of −1/p. It is public.
    Modulus,
    /// A word of all ones or all zeros.
    Mask,
    /// Entries as long as the result.
    Table,
    /// A word that is at most the last index.
    Index,
    /// The table's last index, which is below 256. It is public.
    LastIndex,
    /// n words that are not read. They give a square the signature of a product.
    Unused,
}

/// The part of a contract that does not depend on the instruction set.
#[derive(Clone, Debug)]
pub struct Function {
    /// What it computes.
    pub operation: Operation,
    /// n.
    pub words: usize,
    /// p, if that is built into the code.
    pub prime: Option<BigUint>,
    /// How it holds the elements of a prime field.
    pub form: Form,
    /// Each operand's name and kind.
    pub operands: Vec<(&'static str, Kind)>,
}

impl Operation {
    /// The operations of a prime field.
    pub const MODULAR: [Self; 5] = [Self::Mul, Self::Square, Self::Add, Self::Sub, Self::Half];

    /// What Curve25519's formulas are made of.
    pub const FOLDED: [Self; 5] =
        [Self::Mul, Self::Square, Self::Add, Self::Sub, Self::ScaleAdd(CURVE25519.ladder_constant())];

    /// Those formulas.
    pub const FOLDED_FORMULAS: [Self; 3] =
        [Self::Formula(Formula::LadderStep), Self::Formula(Formula::EdwardsDouble), Self::Formula(Formula::EdwardsAdd)];

    /// The formulas of a curve. `has_a` is whether its coefficient a is not 0.
    pub fn formulas(has_a: bool) -> [Self; 4] {
        let double = if has_a { Formula::Double } else { Formula::DoubleWithoutA };
        [double, Formula::AddDistinct, Formula::AddCoZ, Formula::Rescale].map(Self::Formula)
    }

    /// The name of its kernel in the library.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mul => "mul",
            Self::Square => "square",
            Self::Add => "add",
            Self::Sub => "sub",
            Self::ScaleAdd(_) => "scale_add",
            Self::Half => "half",
            Self::Divide => "divide",
            Self::NegateIf => "negate_if",
            Self::Select => "select",
            Self::LookUp(_) => "look_up",
            Self::CarrylessProduct => "block_product",
            Self::Formula(Formula::Double | Formula::DoubleWithoutA | Formula::EdwardsDouble) => "double",
            Self::Formula(Formula::AddDistinct) => "add_distinct",
            Self::Formula(Formula::AddCoZ) => "add_co_z",
            Self::Formula(Formula::Rescale) => "rescale",
            Self::Formula(Formula::LadderStep) => "ladder_step",
            Self::Formula(Formula::EdwardsAdd) => "add_affine",
        }
    }

    /// The names and kinds of its operands, a modulus aside.
    pub fn operands(self) -> &'static [(&'static str, Kind)] {
        use Kind::*;

        match self {
            Self::Mul | Self::Add | Self::Sub | Self::ScaleAdd(_) | Self::Divide => &[("a", Residue), ("b", Residue)],
            Self::Square | Self::Half => &[("a", Residue)],
            Self::NegateIf => &[("y", Updated(1)), ("mask", Mask)],
            Self::Select => &[("a", Number), ("b", Number), ("mask", Mask)],
            Self::LookUp(_) => &[("table", Table), ("index", Index), ("last", LastIndex)],
            Self::CarrylessProduct => &[("a", Number), ("b", Number)],
            Self::Formula(Formula::Double) => &[("point", Updated(3)), ("minus_a", Coordinates(1)), ("times", Count)],
            Self::Formula(Formula::DoubleWithoutA) => &[("point", Updated(3)), ("minus_a", Unused), ("times", Count)],
            Self::Formula(Formula::AddDistinct) => &[("point", Updated(3)), ("q", Coordinates(2))],
            Self::Formula(Formula::AddCoZ) => &[("x", Updated(1)), ("y", Updated(1)), ("q", Updated(2))],
            Self::Formula(Formula::Rescale) => &[("x", Updated(1)), ("y", Updated(1)), ("t", Coordinates(1))],
            Self::Formula(Formula::LadderStep) => {
                &[("ladder", Updated(4)), ("u", Coordinates(1)), ("mask", Mask), ("again", Mask)]
            }
            Self::Formula(Formula::EdwardsDouble) => &[("point", Updated(5)), ("times", Count)],
            Self::Formula(Formula::EdwardsAdd) => &[("point", Updated(5)), ("q", Coordinates(3))],
        }
    }
}

impl Formula {
    fn describe(self) -> &'static str {
        match self {
            Self::Double => "the Jacobian `point` is doubled, `times` times, on a curve with the coefficient a",
            Self::DoubleWithoutA => "the Jacobian `point` is doubled, `times` times, on a curve with a = 0",
            Self::AddDistinct => "the affine `q` is added to the Jacobian `point`, unless that is infinity or `q`",
            Self::AddCoZ => "the factor by which their common Z grows, as (`x`, `y`) is added to `q` and rescaled",
            Self::Rescale => "(`x`, `y`) becomes (x·t², y·t³)",
            Self::LadderStep => {
                "P and Q in the `ladder`, whose difference has this `u`, become 2P (2Q under two equal masks) and P + Q"
            }
            Self::EdwardsDouble => "the `point` (X, Y, Z, E, H), with EH = XY/Z, is doubled, `times` times",
            Self::EdwardsAdd => "`q`, as ((y + x)/2, (y − x)/2, dxy), is added to the `point` (X, Y, Z, E, H)",
        }
    }
}

impl Kind {
    /// Whether it is a single word.
    pub fn is_word(self) -> bool {
        matches!(self, Self::Mask | Self::Index | Self::LastIndex | Self::Count)
    }

    /// Whether a branch or an address may depend on it.
    pub fn is_public(self) -> bool {
        matches!(self, Self::Modulus | Self::LastIndex | Self::Count)
    }
}

impl Function {
    /// `operation` modulo one prime.
    pub fn modulo(operation: Operation, prime: &BigUint, word_bits: u32) -> Self {
        let words = prime.bits().div_ceil(word_bits.into()) as usize;
        Self {
            operation,
            words,
            prime: Some(prime.clone()),
            form: Form::Montgomery,
            operands: operation.operands().to_vec(),
        }
    }

    /// `operation` modulo 2^255 − 19.
    pub fn folded(operation: Operation, word_bits: u32) -> Self {
        Self { form: Form::Folded, ..Self::modulo(operation, &BigUint::from_bytes_be(CURVE25519.modulus), word_bits) }
    }

    /// Another operation in the same field, which has a prime of its own.
    pub fn with(&self, operation: Operation) -> Self {
        Self { operation, operands: operation.operands().to_vec(), ..self.clone() }
    }

    /// The indices of the operands that are single words. A formula's counts and selections take them in turn.
    pub fn word_operands(&self) -> Vec<usize> {
        (0..self.operands.len()).filter(|&index| self.operands[index].1.is_word()).collect()
    }

    /// `operation` on numbers of one length. If it needs a modulus, that is its last operand.
    pub fn of_length(operation: Operation, words: usize) -> Self {
        let mut operands = operation.operands().to_vec();
        let is_modular = Operation::MODULAR.contains(&operation) || operation == Operation::Divide;
        operands.extend(is_modular.then_some(("modulus", Kind::Modulus)));
        Self { operation, words, prime: None, form: Form::Montgomery, operands }
    }

    /// If it is a square, the same with an unused b. A caller that passes a twice can then call a product instead.
    pub fn padded_if_square(mut self) -> Self {
        if self.operation == Operation::Square {
            self.operands.insert(1, ("b", Kind::Unused));
        }
        self
    }

    /// The length of the result.
    pub fn result_words(&self) -> usize {
        use Operation::*;

        match self.operation {
            Mul | Square | Add | Sub | ScaleAdd(_) | Half | Divide | Select | Formula(self::Formula::AddCoZ) => {
                self.words
            }
            LookUp(count) => count * self.words,
            CarrylessProduct => 2 * self.words,
            NegateIf | Formula(_) => 0,
        }
    }

    /// The index and the length of each operand that the kernel replaces.
    pub fn updates(&self) -> impl Iterator<Item = (usize, usize)> {
        let length = |kind| if let Kind::Updated(count) = kind { Some(count * self.words) } else { None };
        self.operands.iter().enumerate().filter_map(move |(index, &(_, kind))| Some((index, length(kind)?)))
    }

    /// The result, in words.
    pub fn describe_result(&self, word_bits: u32) -> String {
        let (radix, bound) = match self.form {
            Form::Montgomery => (format!("/2^{}", self.words * word_bits as usize), "below p"),
            Form::Folded => (String::new(), "not always below p"),
        };
        let value = match self.operation {
            Operation::Mul => format!("a·b{radix} mod p, {bound}"),
            Operation::Square => format!("a²{radix} mod p, {bound}"),
            Operation::Add => format!("a + b mod p, {bound}"),
            Operation::Sub => format!("a − b mod p, {bound}"),
            Operation::ScaleAdd(k) => format!("a + {k}·b mod p, {bound}"),
            Operation::Half => "a/2 mod p, below p".to_owned(),
            Operation::Divide => "a/b mod p, below p, where b is prime to p; or 0 for b = 0".to_owned(),
            Operation::NegateIf => return "`y`, which is not 0, becomes p − y if the mask is all ones".to_owned(),
            Operation::Select => "a if the mask is all ones, and b if it is 0".to_owned(),
            Operation::LookUp(_) => "the table's entry at the index".to_owned(),
            Operation::CarrylessProduct => "a·b, as polynomials over GF(2)".to_owned(),
            Operation::Formula(formula) => return formula.describe().to_owned(),
        };
        format!("{value}, in {} words", self.result_words())
    }

    /// An operand's shape and bounds, in words.
    pub fn describe_operand(&self, kind: Kind, word_bits: u32) -> String {
        let n = self.words;
        match kind {
            Kind::Residue if self.form == Form::Folded => format!("any {n} words"),
            Kind::Coordinates(count) if self.form == Form::Folded => format!("any {count} × {n} words"),
            Kind::Updated(count) if self.form == Form::Folded => format!("any {count} × {n} words; overlaps nothing"),
            Kind::Residue => format!("{n} words, below p"),
            Kind::Coordinates(count) => format!("{count} × {n} words, each below p"),
            Kind::Updated(count) => format!("{count} × {n} words, each below p before and after; overlaps nothing"),
            Kind::Count => "at least 1; public".to_owned(),
            Kind::Number => format!("any {n} words"),
            Kind::Modulus => format!("an odd p > 1 in {n} words, and then −1/p mod 2^{word_bits}; public"),
            Kind::Mask => "all ones, or 0".to_owned(),
            Kind::Table => format!("entries of {} words", self.result_words()),
            Kind::Index => "at most the last index".to_owned(),
            Kind::LastIndex => "the table's last index, below 256; public".to_owned(),
            Kind::Unused => "not read".to_owned(),
        }
    }
}

/// The divsteps that [`Operation::Divide`] takes on 32-bit words, from δ = 1/2 (Wuille, `safegcd-bounds`).
pub fn divsteps(words: usize) -> usize {
    (45907 * 32 * words + 26313).div_ceil(19929)
}

/// 2^255 mod p, in folded form.
pub const FOLD_255: u32 = 19;
/// 2^256 mod p.
pub const FOLD_256: u32 = 2 * FOLD_255;
