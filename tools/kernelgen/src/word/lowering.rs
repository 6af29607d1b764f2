//! Turns word arithmetic into instructions on virtual registers, and those into an inline kernel.

use std::collections::BTreeMap;

use super::program::{Base, Carry, Program, Step, Value, Word};
use crate::kernel::code::{Code, Kernel};
use crate::kernel::contract::{Contract, Place};
use crate::kernel::function::Function;
use crate::kernel::instruction::Instruction;
use crate::kernel::state::Register;

/// An instruction set that word arithmetic suits.
pub trait Target: Instruction {
    /// A register that holds `word`, and that must not be changed. Getting it keeps the carry.
    fn source(lowering: &mut Lowering<Self>, word: Word) -> Register;
    /// Adds the instructions for a step that is neither a stage nor a call.
    fn lower(lowering: &mut Lowering<Self>, step: &Step);
}

/// Instructions under construction.
pub struct Lowering<I> {
    /// The instructions so far.
    pub code: Code<I>,
    /// The address of each operand.
    pub pointers: Vec<Register>,
    /// The address of a routine's result.
    pub destination: Register,
    /// How many links the present carry chain has had before this one.
    pub links: usize,
    /// How many steps after the present one read each value.
    readers: BTreeMap<Register, usize>,
    constants: BTreeMap<u64, Register>,
    count: usize,
}

impl From<Value> for Register {
    fn from(Value(number): Value) -> Self {
        Self::Virtual(number)
    }
}

impl From<Carry> for Register {
    fn from(Carry(number): Carry) -> Self {
        Self::Virtual(number)
    }
}

impl<I: Target> Lowering<I> {
    /// No instructions yet, for a program with so many operands in the memory.
    pub fn new(program: &Program, operands: usize) -> Self {
        assert_eq!(program.word_bits, I::WORD_BITS);
        let count = program.count + operands;
        let mut readers = BTreeMap::new();
        for word in program.steps.iter().flat_map(Step::sources).chain(&program.result) {
            if let &Word::Value(value) = word {
                *readers.entry(value.into()).or_default() += 1;
            }
        }
        let (pointers, destination) =
            ((program.count..count).map(Register::Virtual).collect(), Register::Virtual(count));
        Self {
            code: Code::default(),
            pointers,
            destination,
            links: 0,
            readers,
            constants: BTreeMap::new(),
            count: count + 1,
        }
    }

    /// Adds the instructions for a step.
    pub fn step(&mut self, step: &Step) {
        self.pass(step.sources());
        match *step {
            Step::Stage(title) => return self.code.stage(title),
            Step::Link(link) => self.links = if link.carry_in.is_some() { self.links + 1 } else { 0 },
            _ => {}
        }
        I::lower(self, step);
    }

    /// Notes that a step reads these words.
    pub fn pass(&mut self, words: &[Word]) {
        for word in words {
            if let &Word::Value(value) = word {
                self.readers.entry(value.into()).and_modify(|count| *count -= 1);
            }
        }
    }

    /// Whether no later step needs the register that the present one gets for `word`.
    pub fn is_spent(&self, word: Word) -> bool {
        match word {
            Word::Value(value) => self.readers[&value.into()] == 0,
            Word::Constant(_) => false,
            Word::Memory(..) | Word::Address(..) => true,
        }
    }

    /// The register that holds an address.
    pub fn pointer(&self, base: Base) -> Register {
        match base {
            Base::Operand(index) => self.pointers[index],
            Base::Result => self.destination,
            Base::Frame => I::STACK_POINTER,
        }
    }

    /// A new virtual register.
    pub fn fresh(&mut self) -> Register {
        self.count += 1;
        Register::Virtual(self.count - 1)
    }

    /// Adds the instruction that writes a new virtual register.
    pub fn define(&mut self, instruction: impl FnOnce(Register) -> I) -> Register {
        let register = self.fresh();
        self.code.emit([instruction(register)]);
        register
    }

    /// A register for each of the `words`.
    pub fn sources(&mut self, words: [Word; 2]) -> [Register; 2] {
        words.map(|word| I::source(self, word))
    }

    /// The register that `build` put a constant in, the first time that it was wanted.
    pub fn constant(&mut self, value: u64, build: impl FnOnce(&mut Self) -> Register) -> Register {
        let register = self.constants.get(&value).copied().unwrap_or_else(|| build(self));
        self.constants.insert(value, register);
        register
    }
}

/// `program` on virtual registers, for the compiler to allocate and put inline.
pub fn inline<I: Target>(function: Function, program: &Program) -> Kernel<I> {
    let mut lowering = Lowering::new(program, function.operands.len());
    program.steps.iter().for_each(|step| lowering.step(step));
    let result = program.result.iter().map(|&word| I::source(&mut lowering, word)).collect();
    let Lowering { code, pointers, .. } = lowering;
    // Single words come last, in the program's arguments.
    let numbers = pointers[..pointers.len() - program.arguments.len()].iter().copied().map(Place::Behind);
    let operands = numbers.chain(program.arguments.iter().map(|&word| Place::In(vec![word.into()]))).collect();
    Kernel { contract: Contract::inline(function, operands, result, Vec::new()), code }
}
