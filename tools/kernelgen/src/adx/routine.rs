//! One `asm!` block under construction, with a register allocator that spills what it is told it may.

use std::collections::BTreeMap;

use crate::isa::x86::Instruction::{self, Address, Binary, Call, Lea, Mulx, Ret, Shrd};
use crate::isa::x86::{Op, Operand, RDX, RSP};
use crate::kernel::code::{Code, Kernel, Line};
use crate::kernel::contract::{self, Contract};
use crate::kernel::function::Function;
use crate::kernel::instruction::Instruction as _;
use crate::kernel::state::Label;
use crate::kernel::state::Register::{self, Virtual};

/// What the compiler can always give an `asm!` block besides RDX, with a frame pointer and a base pointer in use.
const REGISTERS: usize = 12;

/// An operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// MULX's implicit factor, which is never allocated.
    Rdx,
    Constant(u64),
    /// A limb behind the pointer in a register.
    Memory(usize, usize),
    /// Something that the allocator placed, by its number.
    Placed(usize),
}

impl Value {
    pub const ZERO: Self = Self::Constant(0);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Register(usize),
    Stack(usize),
    Freed,
}

pub struct Routine {
    function: Function,
    /// Where each operand starts out.
    operands: Vec<contract::Place>,
    code: Code<Instruction>,
    places: Vec<Place>,
    /// Values that may move to the stack. The last goes first.
    parked: Vec<Value>,
    constants: BTreeMap<u64, Value>,
    slots: usize,
}

impl Routine {
    pub fn new(function: Function) -> Self {
        let (operands, places, parked) = Default::default();
        Self { function, operands, code: Code::default(), places, parked, constants: BTreeMap::new(), slots: 0 }
    }

    pub fn stage(&mut self, title: &str) {
        self.code.stage(title);
    }

    /// Emits `work` without the titles of its stages, and frees all that it has made but its result.
    pub fn in_one_stage(&mut self, work: impl FnOnce(&mut Self) -> Vec<Value>) -> Vec<Value> {
        let (start, first) = (self.code.lines.len(), self.places.len());
        let result = work(self);
        self.code.lines.extract_if(start.., |line| matches!(line, Line::Stage(_))).for_each(drop);
        (first..self.places.len())
            .map(Value::Placed)
            .filter(|value| !result.contains(value))
            .for_each(|value| self.free(value));
        result
    }

    pub fn label(&mut self, label: Label) {
        self.code.label(label);
    }

    pub fn jump(&mut self, instruction: Instruction) {
        self.code.emit([instruction]);
    }

    /// Adds a kernel's code, for [`Self::call`].
    pub fn subroutine(&mut self, label: Label, kernel: &Kernel<Instruction>) {
        self.code.stage(format!("The subroutine for {}.", kernel.contract.function.operation.name()));
        self.code.label(label);
        self.code.emit(kernel.code.instructions().copied().chain([Ret]));
    }

    /// Calls a kernel that takes `pointers`, and gives its result. No other value may be in a register.
    pub fn call(
        &mut self,
        label: Label,
        Kernel { contract, .. }: &Kernel<Instruction>,
        pointers: &[Value],
    ) -> Vec<Value> {
        let passed = pointers.iter().map(|&pointer| contract::Place::Behind(self.in_register(pointer)));
        assert!(passed.eq(contract.operands.iter().cloned()), "the pointers are where the kernel takes them");
        pointers.iter().for_each(|&pointer| self.free(pointer));
        assert!(!self.places.iter().any(|place| matches!(place, Place::Register(_))), "a call keeps no register");
        self.code.emit([Call(label)]);

        let contract::Place::In(result) = &contract.result else { panic!("the result comes in registers") };
        let word = |register: &Register| {
            let &Virtual(register) = register else { panic!("a result's registers are the compiler's") };
            self.place(Place::Register(register))
        };
        result.iter().map(word).collect()
    }

    /// The address of a number in memory, in the register of the pointer that it lies behind, or else in a new one.
    pub fn address(&mut self, number: &[Value], pointer: Option<Value>) -> Value {
        let Operand::Memory(base, place) = self.operand(number[0]) else { panic!("the number is in memory") };
        let is_whole = (place..).zip(number).all(|(place, &word)| self.operand(word) == Operand::Memory(base, place));
        assert!(is_whole, "its words follow each other");
        let address = pointer.unwrap_or_else(|| self.fresh());
        let register = self.in_register(address);
        self.code.emit(((register, 0) != (base, place)).then_some(Address(register, base, place)));
        address
    }

    /// The next operand, passed by its address.
    pub fn pointer(&mut self) -> Value {
        let pointer = self.fresh();
        self.operands.push(contract::Place::Behind(self.in_register(pointer)));
        pointer
    }

    /// The next operand, passed in registers.
    pub fn limbs(&mut self) -> Vec<Value> {
        let limbs: Vec<Value> = (0..self.function.words).map(|_| self.fresh()).collect();
        self.operands.push(contract::Place::In(limbs.iter().map(|&limb| self.in_register(limb)).collect()));
        limbs
    }

    /// The next operand, which is one word.
    pub fn word(&mut self) -> Value {
        let word = self.fresh();
        self.operands.push(contract::Place::In(vec![self.in_register(word)]));
        word
    }

    /// The limbs behind a pointer that is not parked.
    pub fn limbs_at(&self, pointer: Value) -> Vec<Value> {
        self.limbs_after(pointer, 0)
    }

    /// Those of the number that starts so many words further up.
    pub fn limbs_after(&self, pointer: Value, words: usize) -> Vec<Value> {
        let register = self.register(pointer).expect("the pointer is in a register");
        (0..self.function.words).map(|place| Value::Memory(register, words + place)).collect()
    }

    /// Loads RDX with a limb behind a pointer that may be parked.
    pub fn load_rdx_through(&mut self, pointer: Value, place: usize) {
        if let Some(register) = self.register(pointer) {
            self.op(Op::Mov, [Value::Rdx, Value::Memory(register, place)]);
        } else {
            self.op(Op::Mov, [Value::Rdx, pointer]);
            self.code.emit([Binary(Op::Mov, Operand::Register(RDX), Operand::Memory(RDX, place))]);
        }
    }

    pub fn op(&mut self, op: Op, [x, y]: [Value; 2]) {
        self.code.emit([Binary(op, self.operand(x), self.operand(y))]);
    }

    /// An instruction that changes a value in a register.
    pub fn unary(&mut self, value: Value, instruction: impl FnOnce(Register) -> Instruction) {
        self.code.emit([instruction(self.in_register(value))]);
    }

    /// Shifts `limb` down, with the low bits of `above` coming in.
    pub fn shift_down(&mut self, limb: Value, above: Value, count: u32) {
        self.code.emit([Shrd(self.in_register(limb), self.in_register(above), count)]);
    }

    /// A carry chain over all of `limbs`, with zeros where `operands` runs out.
    pub fn chain(&mut self, [first, rest]: [Op; 2], limbs: &[Value], operands: &[Value]) {
        for (place, &limb) in limbs.iter().enumerate() {
            self.op(if place == 0 { first } else { rest }, [limb, operands.get(place).copied().unwrap_or(Value::ZERO)]);
        }
    }

    /// The low and the high limb of RDX·`factor`.
    pub fn mulx(&mut self, factor: Value) -> (Value, Value) {
        let (low, high) = (self.fresh(), self.fresh());
        self.code.emit([Mulx(self.in_register(high), self.in_register(low), self.operand(factor))]);
        (low, high)
    }

    /// Sets `sum` to x + y, and keeps the flags.
    pub fn sum_quietly(&mut self, sum: Value, [x, y]: [Value; 2]) {
        self.code.emit([Lea(self.in_register(sum), self.in_register(x), self.in_register(y))]);
    }

    /// Clears the carry and overflow flags, and ends the dependence on whatever set them.
    pub fn clear_flags(&mut self) {
        let scratch = self.fresh();
        self.op(Op::Xor, [scratch, scratch]);
        self.free(scratch);
    }

    pub fn set_carry(&mut self) {
        self.code.emit([Instruction::Stc]);
    }

    /// A copy in a register. The flags are kept.
    pub fn copy(&mut self, source: Value) -> Value {
        let copy = self.fresh();
        self.op(Op::Mov, [copy, source]);
        copy
    }

    /// The same of each limb.
    pub fn copies(&mut self, limbs: &[Value]) -> Vec<Value> {
        limbs.iter().map(|&limb| self.copy(limb)).collect()
    }

    /// A constant for the instructions that take no immediate. It is loaded once.
    pub fn constant(&mut self, number: u64) -> Value {
        self.constants.get(&number).copied().unwrap_or_else(|| {
            let value = self.copy(Value::Constant(number));
            self.park(value);
            self.constants.insert(number, value);
            value
        })
    }

    pub fn free_constants(&mut self) {
        std::mem::take(&mut self.constants).into_values().for_each(|value| self.free(value));
    }

    /// Lets `value` move to the stack, where it can still be a source operand.
    pub fn park(&mut self, value: Value) {
        if self.register(value).is_some() && !self.parked.contains(&value) {
            self.parked.push(value);
        }
    }

    /// Moves `value` from its register to the stack.
    pub fn spill(&mut self, value: Value) {
        let (Value::Placed(number), register) = (value, self.in_register(value)) else {
            panic!("RDX is never spilled")
        };
        self.places[number] = self.free_slot();
        self.pin(value);
        self.code.emit([Binary(Op::Mov, self.operand(value), Operand::Register(register))]);
    }

    /// The words of a new number on the stack, which has no value yet.
    pub fn number_on_stack(&mut self) -> Vec<Value> {
        let words = 0..self.function.words;
        let word = |_| {
            let slot = self.free_slot();
            self.place(slot)
        };
        words.map(word).collect()
    }

    /// Keeps `value` where it is.
    pub fn pin(&mut self, value: Value) {
        self.parked.retain(|&parked| parked != value);
    }

    /// Brings `value` into a register, and keeps it there.
    pub fn unpark(&mut self, value: Value) {
        self.pin(value);
        if let (Value::Placed(number), None) = (value, self.register(value)) {
            let Value::Placed(copy) = self.copy(value) else { unreachable!("a copy is placed") };
            self.places[number] = std::mem::replace(&mut self.places[copy], Place::Freed);
        }
    }

    pub fn free(&mut self, value: Value) {
        self.pin(value);
        if let Value::Placed(number) = value {
            self.places[number] = Place::Freed;
        }
    }

    /// The kernel that gives `result`.
    pub fn finish(mut self, result: &[Value]) -> Kernel<Instruction> {
        if self.slots > 0 {
            let moving = |op| vec![Binary(op, Operand::Register(RSP), Operand::Immediate(8 * self.slots as u64))];
            self.code.enclose(moving(Op::Sub), moving(Op::Add));
        }
        let result = result.iter().map(|&limb| self.in_register(limb)).collect();
        let uses_rdx = self.code.instructions().any(|instruction| instruction.effects().uses(RDX));
        let contract = Contract::inline(self.function, self.operands, result, Vec::from_iter(uses_rdx.then_some(RDX)));
        Kernel { contract, code: self.code }
    }

    fn free_slot(&mut self) -> Place {
        let slot = (0..).find(|&slot| !self.places.contains(&Place::Stack(slot))).unwrap_or(0);
        self.slots = self.slots.max(slot + 1);
        Place::Stack(slot)
    }

    /// A new value in the lowest free register, after a spill if there is none.
    fn fresh(&mut self) -> Value {
        let lowest = |code: &Self| (0..REGISTERS).find(|&register| !code.places.contains(&Place::Register(register)));
        if let (None, Some(&victim)) = (lowest(self), self.parked.last()) {
            self.spill(victim);
        }
        let register = lowest(self).expect("a value is parked whenever the registers run out");
        self.place(Place::Register(register))
    }

    fn place(&mut self, place: Place) -> Value {
        self.places.push(place);
        Value::Placed(self.places.len() - 1)
    }

    fn register(&self, value: Value) -> Option<usize> {
        let Value::Placed(number) = value else { return None };
        if let Place::Register(register) = self.places[number] { Some(register) } else { None }
    }

    fn in_register(&self, value: Value) -> Register {
        let Operand::Register(register) = self.operand(value) else { panic!("the instruction needs a register") };
        register
    }

    fn operand(&self, value: Value) -> Operand {
        match value {
            Value::Rdx => Operand::Register(RDX),
            Value::Constant(number) => Operand::Immediate(number),
            Value::Memory(register, place) => Operand::Memory(Virtual(register), place),
            Value::Placed(number) => match self.places[number] {
                Place::Register(register) => Operand::Register(Virtual(register)),
                Place::Stack(slot) => Operand::Memory(RSP, slot),
                Place::Freed => panic!("{:?} uses a value after freeing it", self.function.operation),
            },
        }
    }
}
