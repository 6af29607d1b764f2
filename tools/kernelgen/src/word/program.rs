//! Straight-line arithmetic on words of one width, in which each value is assigned once.

use std::rc::Rc;

use num_bigint::BigUint;

use crate::kernel::domain::{Logic, Shift};
use crate::kernel::state::Label;

/// A word that a step computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub usize);

/// The carry of an addition, or the borrow of a subtraction. It shares its numbers with the values.
///
/// On most instruction sets it is a flag, so only the next steps may read it: the next link of its chain, or
/// selections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carry(pub usize);

/// Where some words of the memory start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// The operand with this index.
    Operand(usize),
    /// A routine's result.
    Result,
    /// A routine's own stack.
    Frame,
}

impl Base {
    /// Some of its words.
    pub fn words(self, places: std::ops::Range<usize>) -> Vec<Word> {
        places.map(|place| Word::Memory(self, place)).collect()
    }
}

/// A source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// A constant.
    Constant(u64),
    /// A word of the memory, by its index. It is loaded anew for each use.
    Memory(Base, usize),
    /// The address of such a word.
    Address(Base, usize),
    /// What an earlier step computed.
    Value(Value),
}

/// The constant 0.
pub const ZERO: Word = Word::Constant(0);

/// Whether a chain adds or subtracts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// x + y + carry.
    Plus,
    /// x − y − borrow.
    Minus,
}

/// One word of a sum or a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Which of the two it is.
    pub sign: Sign,
    /// x and y.
    pub sources: [Word; 2],
    /// The carry in, which the first link of a chain lacks.
    pub carry_in: Option<Carry>,
    /// The result, unless only the carry is wanted.
    pub result: Option<Value>,
    /// The carry out.
    pub carry_out: Carry,
}

/// A step. What it computes comes first.
#[derive(Clone)]
pub enum Step {
    /// Says what the next steps do.
    Stage(&'static str),
    /// A link of a carry chain.
    Link(Link),
    /// The low and the high word of x·y.
    Product([Value; 2], [Word; 2]),
    /// The low word of x·y.
    LowProduct(Value, [Word; 2]),
    /// An operation on each bit of x and y. It keeps the carry.
    Logic(Logic, Value, [Word; 2]),
    /// x, shifted by a count above 0.
    Shift(Shift, Value, Word, u32),
    /// The low word of the number `[low, high]`, shifted down by a count above 0.
    Funnel(Value, [Word; 2], u32),
    /// All ones if x is odd, and otherwise 0.
    OddMask(Value, Word),
    /// x if a subtraction borrowed or an addition did not carry, and otherwise y.
    Select(Value, Carry, [Word; 2]),
    /// x, in a register. It keeps the carry.
    Copy(Value, Word),
    /// Writes x to the memory. It keeps the carry.
    Store(Base, usize, Word),
    /// The result of a subroutine on these arguments.
    Call(Vec<Value>, Label, Rc<Program>, Vec<Word>),
}

impl Step {
    /// The words that it reads.
    pub fn sources(&self) -> &[Word] {
        match self {
            Self::Stage(_) => &[],
            Self::Link(Link { sources, .. })
            | Self::Product(_, sources)
            | Self::LowProduct(_, sources)
            | Self::Logic(_, _, sources)
            | Self::Funnel(_, sources, _)
            | Self::Select(_, _, sources) => sources,
            Self::Shift(_, _, word, _) | Self::OddMask(_, word) | Self::Copy(_, word) | Self::Store(_, _, word) => {
                std::slice::from_ref(word)
            }
            Self::Call(.., arguments) => arguments,
        }
    }

    /// The values that it computes.
    pub fn results(&self) -> &[Value] {
        match self {
            Self::Stage(_) | Self::Store(..) => &[],
            Self::Link(link) => link.result.as_slice(),
            Self::Product(halves, _) => halves,
            Self::LowProduct(value, _)
            | Self::Logic(_, value, _)
            | Self::Shift(_, value, ..)
            | Self::Funnel(value, ..)
            | Self::OddMask(value, _)
            | Self::Select(value, ..)
            | Self::Copy(value, _) => std::slice::from_ref(value),
            Self::Call(results, ..) => results,
        }
    }
}

/// Steps, and the words of their result.
pub struct Program {
    /// The width of a word.
    pub word_bits: u32,
    /// The steps.
    pub steps: Vec<Step>,
    /// A subroutine's operands, if they come in registers. Otherwise it gets the address of its result, and then those
    /// of its operands.
    pub arguments: Vec<Value>,
    /// The result, lowest word first, unless the steps store it.
    pub result: Vec<Word>,
    /// How many values and carries there are.
    pub count: usize,
    /// How many words of [`Base::Frame`] there are.
    pub locals: usize,
}

impl Program {
    /// A program with no steps.
    pub fn new(word_bits: u32) -> Self {
        Self { word_bits, steps: Vec::new(), arguments: Vec::new(), result: Vec::new(), count: 0, locals: 0 }
    }

    /// The words of a constant, without leading zeros.
    pub fn words_of(&self, number: &BigUint) -> Vec<Word> {
        match self.word_bits {
            32 => number.iter_u32_digits().map(|word| Word::Constant(word.into())).collect(),
            _ => number.iter_u64_digits().map(Word::Constant).collect(),
        }
    }

    /// Begins a stage.
    pub fn stage(&mut self, title: &'static str) {
        self.steps.push(Step::Stage(title));
    }

    /// Adds the step that computes one new value.
    pub fn compute(&mut self, step: impl FnOnce(Value) -> Step) -> Word {
        let value = Value(self.number());
        self.steps.push(step(value));
        Word::Value(value)
    }

    /// The low and the high word of x·y. It takes no step if one of them is the constant 0.
    pub fn product(&mut self, x: Word, y: Word) -> [Word; 2] {
        if x == ZERO || y == ZERO {
            return [ZERO; 2];
        }
        let halves = [self.number(), self.number()].map(Value);
        self.steps.push(Step::Product(halves, [x, y]));
        halves.map(Word::Value)
    }

    /// `left` ± `right` over the length of `left`, and the last carry.
    pub fn chain(&mut self, sign: Sign, left: &[Word], right: &[Word]) -> (Vec<Word>, Carry) {
        let (mut words, mut carry) = (Vec::new(), None);
        for (place, &x) in left.iter().enumerate() {
            let result = Value(self.number());
            carry = Some(self.link(sign, [x, right.get(place).copied().unwrap_or(ZERO)], carry, Some(result)));
            words.push(Word::Value(result));
        }
        (words, carry.expect("a chain has a link"))
    }

    /// Adds one link of a chain, and gives its carry.
    pub fn link(&mut self, sign: Sign, sources: [Word; 2], carry_in: Option<Carry>, result: Option<Value>) -> Carry {
        let carry_out = Carry(self.number());
        self.steps.push(Step::Link(Link { sign, sources, carry_in, result, carry_out }));
        carry_out
    }

    /// New values, which no step computes yet.
    pub fn values(&mut self, count: usize) -> Vec<Value> {
        (0..count).map(|_| Value(self.number())).collect()
    }

    /// New words of the stack.
    pub fn buffer(&mut self, length: usize) -> Vec<Word> {
        self.locals += length;
        Base::Frame.words(self.locals - length..self.locals)
    }

    /// Writes `words` to `places`, which are words of the memory.
    pub fn store(&mut self, places: &[Word], words: &[Word]) {
        for (&place, &word) in places.iter().zip(words).filter(|(place, word)| place != word) {
            let Word::Memory(base, place) = place else { panic!("only the memory can be written") };
            self.steps.push(Step::Store(base, place, word));
        }
    }

    /// The address of `words`. Unless they lie together in the memory, it is that of a copy.
    pub fn address(&mut self, words: &[Word]) -> Word {
        match words[0] {
            Word::Memory(base, start) if base.words(start..start + words.len()) == words => Word::Address(base, start),
            _ => {
                let buffer = self.buffer(words.len());
                self.store(&buffer, words);
                self.address(&buffer)
            }
        }
    }

    /// Calls `callee`, and gives the result that it leaves in registers.
    pub fn call(&mut self, label: Label, callee: &Rc<Self>, arguments: Vec<Word>) -> Vec<Word> {
        let results = self.values(callee.result.len());
        self.steps.push(Step::Call(results.clone(), label, callee.clone(), arguments));
        results.into_iter().map(Word::Value).collect()
    }

    fn number(&mut self) -> usize {
        self.count += 1;
        self.count - 1
    }
}
