//! Calls a kernel on the values of any domain, and holds it to its contract's frame.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::code::{Kernel, Line};
use super::contract::Place;
use super::domain::Domain;
use super::instruction::Instruction;
use super::state::{Flag, Label, Register, State};

/// Where the stack starts. The result and the operands lie above it, `SPACING` bytes apart.
const STACK_TOP: u64 = 0x1000_0000;
const SPACING: u64 = 0x0100_0000;
const CODE: u64 = 0x4000_0000;
const RETURN_ADDRESS: u64 = 0x0800_0001;
/// Far more lines than any kernel runs.
const LONGEST_RUN: usize = 1 << 20;

/// A way in which a kernel broke its contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An address, or the stack pointer, depends on a secret.
    SecretAddress,
    /// A branch depends on a secret.
    SecretBranch,
    /// It read a word that is neither an operand's nor one that it wrote. Raising the stack pointer past a word
    /// loses it, as an interrupt would.
    StrayLoad,
    /// It wrote outside its result and its own stack.
    StrayStore,
    /// It read a flag that has no value.
    UndefinedFlag(Flag),
    /// It did not restore a register.
    NotRestored(Register),
    /// It left some of the result unwritten.
    UnwrittenResult,
    /// It did not end, or did not end by going back to its caller.
    NoReturn,
}

/// What a call gave.
pub struct Outcome<'k, I, W> {
    /// The words of the result, and then of each operand that is updated.
    pub result: Vec<W>,
    /// The instructions that ran, and whether each branched or returned.
    pub trace: Vec<(&'k I, bool)>,
    /// The most bytes of stack that it held.
    pub stack: u64,
}

impl<I: Instruction, W> Outcome<'_, I, W> {
    /// The cost of the trace. The call itself is not part of that.
    pub fn cycles(&self, core: I::Core) -> u32 {
        let before = std::iter::once(None).chain(self.trace.iter().map(|&(instruction, _)| Some(instruction)));
        let costs = self.trace.iter().zip(before);
        costs.map(|(&(instruction, is_taken), before)| instruction.cycles(core, before, is_taken)).sum()
    }
}

/// Where a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    /// In a register.
    Register(Register),
    /// At an address.
    Memory(u64),
}

/// The machine at a branch whose condition is not public. No flag outlives it, so this is all of its state.
pub struct Fork<'m, D: Domain> {
    /// The line of the branch.
    pub line: usize,
    /// Its condition.
    pub is_taken: D::Bit,
    /// Every word that can be read. A proof by induction replaces them.
    pub words: BTreeMap<Location, &'m mut D::Word>,
}

/// Says whether such a branch is taken, or else refuses it.
pub type Guide<'g, D> = &'g mut dyn FnMut(Fork<D>) -> Option<bool>;

/// Runs `kernel` on the words of its operands. With an `overlap`, the result has the address of that operand.
pub fn call<'k, I: Instruction, D: Domain>(
    d: &D,
    kernel: &'k Kernel<I>,
    operands: &[Vec<D::Word>],
    overlap: Option<usize>,
) -> Result<Outcome<'k, I, D::Word>, Fault> {
    call_guided(d, kernel, operands, overlap.as_slice(), &mut |_| None)
}

/// The same with a guide, and with any number of operands at the result's address. Those must have the same words.
pub fn call_guided<'k, I: Instruction, D: Domain>(
    d: &D,
    kernel: &'k Kernel<I>,
    operands: &[Vec<D::Word>],
    overlaps: &[usize],
    guide: Guide<D>,
) -> Result<Outcome<'k, I, D::Word>, Fault> {
    let Kernel { contract, code } = kernel;
    assert!(d.bits() == I::WORD_BITS && operands.len() == contract.operands.len(), "the call suits the kernel");
    let mut machine = Machine::new(d, I::REGISTERS, I::STACK_POINTER);
    let (result_address, result_words) = (STACK_TOP + SPACING, contract.function.result_words());
    let address_of = |index| result_address + if overlaps.contains(&index) { 0 } else { SPACING * (index as u64 + 1) };
    for (index, (place, words)) in contract.operands.iter().zip(operands).enumerate() {
        machine.pass(place, address_of(index), words);
    }
    if let Place::Behind(pointer) = contract.result {
        machine.set(pointer, d.constant(result_address));
        machine.allow_writing(result_address, result_words);
    }
    for (index, words) in contract.function.updates() {
        machine.allow_writing(address_of(index), words);
    }
    if let Some(link) = contract.link {
        machine.set(link, d.constant(RETURN_ADDRESS));
    }

    let on_entry = machine.physical.clone();
    let trace = machine.run(&code.lines, guide)?;
    if machine.has_returned != contract.link.is_some() {
        return Err(Fault::NoReturn);
    }
    let mut preserved = (0..I::REGISTERS).filter(|&number| !contract.clobbers.contains(&Register::Physical(number)));
    if let Some(number) = preserved.find(|&number| machine.physical[number] != on_entry[number]) {
        return Err(Fault::NotRestored(Register::Physical(number)));
    }

    let registers = if let Place::In(registers) = &contract.result { &registers[..] } else { &[] };
    let written = machine.result.iter().map(|address| machine.memory.get(address).copied());
    let result: Option<_> = registers.iter().map(|&register| machine.held(register)).chain(written).collect();
    Ok(Outcome { result: result.ok_or(Fault::UnwrittenResult)?, trace, stack: STACK_TOP - machine.lowest })
}

enum Target<Bit> {
    Label(Label),
    /// The same if a condition holds that is not public.
    Undecided(Bit, Label),
    /// The address after a call. Its low bit, which on Arm names the instruction set, does not count.
    Return(u64),
}

struct Machine<'d, D: Domain> {
    d: &'d D,
    physical: Vec<D::Word>,
    virtuals: Vec<Option<D::Word>>,
    flags: BTreeMap<Flag, Option<D::Bit>>,
    /// The words that may be read, by address.
    memory: BTreeMap<u64, D::Word>,
    /// The addresses outside the stack that may be written.
    result: Vec<u64>,
    stack_pointer: Register,
    /// The stack pointer's value, and the least that it has had.
    stack: u64,
    lowest: u64,
    /// Where the last instruction branched to.
    target: Option<Target<D::Bit>>,
    /// The address after the instruction that is running.
    following: u64,
    has_returned: bool,
    /// The first fault. The instruction goes on with arbitrary values, and the run ends after it.
    fault: Cell<Option<Fault>>,
}

impl<'d, D: Domain> Machine<'d, D> {
    fn new(d: &'d D, registers: usize, stack_pointer: Register) -> Self {
        let mut machine = Self {
            d,
            physical: (0..registers).map(|_| d.arbitrary()).collect(),
            virtuals: Vec::new(),
            flags: BTreeMap::new(),
            memory: BTreeMap::new(),
            result: Vec::new(),
            stack_pointer,
            stack: STACK_TOP,
            lowest: STACK_TOP,
            target: None,
            following: CODE,
            has_returned: false,
            fault: Cell::new(None),
        };
        machine.set(stack_pointer, d.constant(STACK_TOP));
        machine
    }

    fn word_bytes(&self) -> u64 {
        u64::from(self.d.bits() / 8)
    }

    /// Puts an operand in its place. If that is in memory, it is at `address`.
    fn pass(&mut self, place: &Place, address: u64, words: &[D::Word]) {
        match place {
            Place::In(registers) => registers.iter().zip(words).for_each(|(&register, &word)| self.set(register, word)),
            Place::Behind(pointer) => {
                self.set(*pointer, self.d.constant(address));
                self.memory.extend((address..).step_by(self.word_bytes() as usize).zip(words.iter().copied()));
            }
        }
    }

    fn allow_writing(&mut self, address: u64, words: usize) {
        self.result.extend((address..).step_by(self.word_bytes() as usize).take(words));
    }

    /// Makes the constants among the lines readable, and gives the address after each line. An instruction takes a word.
    fn lay_out<I: Instruction>(&mut self, lines: &[Line<I>]) -> Vec<u64> {
        let (mut ends, mut end, mut words) = (Vec::new(), CODE, BTreeMap::new());
        for line in lines {
            match line.instruction().map(I::data) {
                Some(Some(bytes)) => {
                    for &byte in bytes {
                        let place = end % self.word_bytes();
                        *words.entry(end - place).or_insert(0) |= u64::from(byte) << (8 * place);
                        end += 1;
                    }
                }
                Some(None) => end = end.next_multiple_of(self.word_bytes()) + self.word_bytes(),
                None => {}
            }
            ends.push(end);
        }
        self.memory.extend(words.into_iter().map(|(address, word)| (address, self.d.constant(word))));
        ends
    }

    fn run<'k, I: Instruction>(&mut self, lines: &'k [Line<I>], guide: Guide<D>) -> Result<Vec<(&'k I, bool)>, Fault> {
        let (mut trace, mut next, ends) = (Vec::new(), 0, self.lay_out(lines));
        while next < lines.len() && !self.has_returned {
            next += 1;
            let Some(instruction) = lines[next - 1].instruction() else { continue };
            self.following = ends[next - 1];
            instruction.execute(self.d, self);
            self.fault.get().or((trace.len() == LONGEST_RUN).then_some(Fault::NoReturn)).map_or(Ok(()), Err)?;
            if let Some(Target::Undecided(is_taken, label)) = self.target {
                let is_taken = guide(self.fork(next - 1, is_taken)).ok_or(Fault::SecretBranch)?;
                self.target = is_taken.then_some(Target::Label(label));
            }
            trace.push((instruction, self.target.is_some() || self.has_returned));
            let is = |target| move |&index: &usize| matches!(lines[index], Line::Label(label) if label == target);
            let found = match self.target.take() {
                None | Some(Target::Undecided(..)) => Some(next),
                Some(Target::Label(label @ Label::Loop(_))) => (0..next).rfind(is(label)),
                Some(Target::Label(label @ Label::Ahead(_))) => (next..lines.len()).find(is(label)),
                Some(Target::Label(label)) => (0..lines.len()).rfind(is(label)),
                Some(Target::Return(address)) => ends.iter().position(|&end| end == address & !1).map(|call| call + 1),
            };
            next = found.ok_or(Fault::NoReturn)?;
        }
        Ok(trace)
    }

    fn fork(&mut self, line: usize, is_taken: D::Bit) -> Fork<'_, D> {
        self.flags.clear();
        let physical = (0..).map(Register::Physical).zip(&mut self.physical);
        let virtuals = (0..).map(Register::Virtual).zip(&mut self.virtuals);
        let registers = physical.chain(virtuals.filter_map(|(register, word)| Some((register, word.as_mut()?))));
        let memory = self.memory.iter_mut().map(|(&address, word)| (Location::Memory(address), word));
        let words = registers.map(|(register, word)| (Location::Register(register), word)).chain(memory).collect();
        Fork { line, is_taken, words }
    }

    fn held(&self, register: Register) -> Option<D::Word> {
        match register {
            Register::Physical(number) => Some(self.physical[number]),
            Register::Virtual(number) => self.virtuals.get(number).copied().flatten(),
        }
    }

    /// `value`, with `fault` noted if there is none.
    fn require<T>(&self, value: Option<T>, fault: Fault) -> Option<T> {
        if value.is_none() {
            self.fault.set(self.fault.get().or(Some(fault)));
        }
        value
    }

    fn address(&self, word: D::Word) -> Option<u64> {
        self.require(self.d.public(word), Fault::SecretAddress)
    }
}

impl<D: Domain> State<D> for Machine<'_, D> {
    fn get(&self, register: Register) -> D::Word {
        self.held(register).unwrap_or_else(|| self.d.arbitrary())
    }

    fn set(&mut self, register: Register, value: D::Word) {
        match register {
            Register::Physical(number) => self.physical[number] = value,
            Register::Virtual(number) => {
                self.virtuals.resize(self.virtuals.len().max(number + 1), None);
                self.virtuals[number] = Some(value);
            }
        }
        if register == self.stack_pointer
            && let Some(stack) = self.address(value)
        {
            self.memory = self.memory.split_off(&stack);
            (self.stack, self.lowest) = (stack, self.lowest.min(stack));
        }
    }

    fn flag(&self, flag: Flag) -> D::Bit {
        let value = self.flags.get(&flag).copied().flatten();
        self.require(value, Fault::UndefinedFlag(flag)).unwrap_or_else(|| self.d.bit(false))
    }

    fn set_flag(&mut self, flag: Flag, value: Option<D::Bit>) {
        self.flags.insert(flag, value);
    }

    fn load(&self, address: D::Word) -> D::Word {
        let word = self.address(address).and_then(|address| self.memory.get(&address).copied());
        self.require(word, Fault::StrayLoad).unwrap_or_else(|| self.d.arbitrary())
    }

    fn store(&mut self, address: D::Word, value: D::Word) {
        let is_own = |address: &u64| (self.stack..STACK_TOP).contains(address) || self.result.contains(address);
        let address = self.address(address).filter(is_own).filter(|address| address % self.word_bytes() == 0);
        if let Some(address) = self.require(address, Fault::StrayStore) {
            self.memory.insert(address, value);
        }
    }

    fn branch(&mut self, is_taken: D::Bit, label: Label) {
        self.target = match self.d.public(self.d.widen(is_taken)) {
            Some(value) => (value == 1).then_some(Target::Label(label)),
            None => Some(Target::Undecided(is_taken, label)),
        };
    }

    fn call(&mut self, label: Label) -> D::Word {
        self.target = Some(Target::Label(label));
        self.d.constant(self.following)
    }

    fn leave(&mut self, address: D::Word) {
        match self.require(self.d.public(address), Fault::NoReturn) {
            Some(RETURN_ADDRESS) => self.has_returned = true,
            address => self.target = address.map(Target::Return),
        }
    }
}
