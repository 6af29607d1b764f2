//! A point formula as one block, in which each field operation goes from memory to memory.
//!
//! Between blocks of their own the compiler copies operands about, and reaches them through pointers. Here an operation
//! reads a number where the last one stored it. Long products are subroutines inside the block, which save no register.

use std::collections::BTreeMap;

use super::routine::{Routine, Value};
use super::tasks::{Source, Task, order, tasks};
use crate::formulas::{Slot, stretches};
use crate::isa::x86::Instruction::{self, Jc, Jmp};
use crate::isa::x86::Op::{Mov, Sub};
use crate::kernel::code::Kernel;
use crate::kernel::function::{Function, Kind, Operation};
use crate::kernel::state::Label;

/// LLVM would read a label of ones and zeros as a number.
const ROUND: Label = Label::Loop(2);
const END: Label = Label::Ahead(3);
const AFTER_SUBROUTINES: Label = Label::Ahead(4);
const SUBROUTINES: [Label; 2] = [Label::Ahead(5), Label::Ahead(6)];

/// Emits a field operation on numbers in memory, and gives its result in registers.
type Apply<'a> = &'a dyn Fn(&mut Routine, Operation, &[Vec<Value>]) -> Vec<Value>;

/// Where a number is.
#[derive(Clone)]
enum Number {
    /// In these words.
    At(Vec<Value>),
    /// So many words above the address in a pointer that is on the stack.
    Behind(Value, usize),
}

impl Number {
    /// Its words, and the copy of a pointer that was loaded for them.
    fn reach(&self, code: &mut Routine) -> (Vec<Value>, Option<Value>) {
        match *self {
            Self::At(ref words) => (words.clone(), None),
            Self::Behind(pointer, words) => {
                let pointer = code.copy(pointer);
                (code.limbs_after(pointer, words), Some(pointer))
            }
        }
    }
}

struct Fusion<'a> {
    code: Routine,
    apply: Apply<'a>,
    /// The kernels that are called instead.
    called: &'a [Kernel<Instruction>],
    /// The address of each argument that has one.
    pointers: BTreeMap<usize, Value>,
    /// Each slot that outlives a stretch.
    homes: BTreeMap<Slot, Number>,
    /// The masks or the count, on the stack.
    words: Vec<Value>,
}

/// The kernel for a formula that works in place.
pub fn kernel(function: Function, apply: Apply, called: &[Kernel<Instruction>]) -> Kernel<Instruction> {
    let loops = function.operands.iter().any(|&(_, kind)| kind == Kind::Count);
    let mut stretches = stretches(&function).map(|steps| tasks(&steps));

    let mut fusion = Fusion::new(function, apply, called);
    for source in stretches.iter().flatten().flat_map(|task| &task.sources) {
        if let &Source::Slot(slot) = source {
            fusion.homes.entry(slot).or_insert_with(|| Number::At(fusion.code.number_on_stack()));
        }
    }
    stretches
        .iter_mut()
        .flatten()
        .for_each(|task| task.home = task.home.filter(|slot| fusion.homes.contains_key(slot)));

    let [start, body, between] = &stretches;
    fusion.stretch(start);
    if called.is_empty() {
        fusion.keep_pointers_of(body.iter().chain(between));
    }
    if loops {
        fusion.code.label(ROUND);
    }
    fusion.stretch(body);
    if loops {
        fusion.count();
        fusion.stretch(between);
        fusion.code.jump(Jmp(ROUND));
        fusion.code.label(END);
    }
    if !called.is_empty() {
        fusion.code.jump(Jmp(AFTER_SUBROUTINES));
        SUBROUTINES.into_iter().zip(called).for_each(|(label, kernel)| fusion.code.subroutine(label, kernel));
        fusion.code.label(AFTER_SUBROUTINES);
    }
    fusion.code.finish(&[])
}

impl<'a> Fusion<'a> {
    fn new(function: Function, apply: Apply<'a>, called: &'a [Kernel<Instruction>]) -> Self {
        let (operands, n) = (function.operands.clone(), function.words);
        let (mut code, mut homes, mut words) = (Routine::new(function), BTreeMap::new(), Vec::new());
        let mut pointers = BTreeMap::new();
        for (argument, (_, kind)) in operands.into_iter().enumerate() {
            if kind.is_word() {
                words.push(code.word());
                continue;
            }
            let pointer = code.pointer();
            let count = if let Kind::Coordinates(count) | Kind::Updated(count) = kind { count } else { 0 };
            let number = |words| match called {
                [] => Number::At(code.limbs_after(pointer, words)),
                _ => Number::Behind(pointer, words),
            };
            homes.extend((0..count).map(|element| (Slot { argument: Some(argument), element }, number(element * n))));
            pointers.insert(argument, pointer);
        }
        words.iter().chain(pointers.values().filter(|_| !called.is_empty())).for_each(|&word| code.spill(word));
        Self { code, apply, called, pointers, homes, words }
    }

    fn stretch(&mut self, tasks: &[Task]) {
        let (order, mut results) = (order(tasks), BTreeMap::<Source, Vec<Value>>::new());
        let selections = (0..tasks.len()).filter(|&index| tasks[index].operation == Operation::Select);
        let masks: BTreeMap<usize, Value> = selections.zip(self.words.iter().copied()).collect();
        for (position, &index) in order.iter().enumerate() {
            let Task { line, operation, sources, home } = &tasks[index];
            let number = |source: &Source| {
                let home = match *source {
                    Source::Slot(slot) => Some(slot),
                    Source::Task(other) => tasks[other].home,
                };
                home.map_or_else(|| Number::At(results[source].clone()), |slot| self.homes[&slot].clone())
            };
            let mask = masks.get(&index).map(|&mask| Number::At(vec![mask]));
            let operands: Vec<Number> = sources.iter().map(number).chain(mask).collect();
            self.code.stage(&format!("{line}: {}.", operation.name()));
            let result = self.operate(*operation, &operands);

            let code = &mut self.code;
            let is_needed =
                |source: &Source| order[position + 1..].iter().any(|&later| tasks[later].sources.contains(source));
            let spent = results.extract_if(.., |source, _| !is_needed(source));
            spent.flat_map(|(_, limbs)| limbs).for_each(|limb| code.free(limb));
            if let Some(slot) = home {
                let (places, pointer) = self.homes[slot].reach(code);
                places.into_iter().zip(&result).for_each(|(place, &limb)| code.op(Mov, [place, limb]));
                result.into_iter().chain(pointer).for_each(|value| code.free(value));
            } else {
                result.iter().for_each(|&limb| code.spill(limb));
                results.insert(Source::Task(index), result);
            }
        }
    }

    /// One field operation, whose result is in registers.
    fn operate(&mut self, operation: Operation, operands: &[Number]) -> Vec<Value> {
        let mut subroutines = SUBROUTINES.into_iter().zip(self.called);
        let subroutine = subroutines.find(|(_, kernel)| kernel.contract.function.operation == operation);
        self.code.in_one_stage(|code| match subroutine {
            Some((label, kernel)) => {
                let address = |number: &Number| {
                    let (words, pointer) = number.reach(code);
                    code.address(&words, pointer)
                };
                let addresses: Vec<Value> = operands.iter().map(address).collect();
                code.call(label, kernel, &addresses)
            }
            None => {
                let operands: Vec<Vec<Value>> = operands.iter().map(|number| number.reach(code).0).collect();
                (self.apply)(code, operation, &operands)
            }
        })
    }

    /// Frees the registers of the arguments that these tasks neither read nor write.
    fn keep_pointers_of<'t>(&mut self, tasks: impl Iterator<Item = &'t Task> + Clone) {
        let sources = tasks.clone().flat_map(|task| &task.sources);
        let read = sources.filter_map(|source| if let &Source::Slot(slot) = source { Some(slot) } else { None });
        let needed: Vec<usize> =
            read.chain(tasks.filter_map(|task| task.home)).filter_map(|slot| slot.argument).collect();
        for (_, pointer) in self.pointers.extract_if(.., |argument, _| !needed.contains(argument)) {
            self.code.free(pointer);
        }
    }

    fn count(&mut self) {
        let (code, count) = (&mut self.code, self.words[0]);
        code.stage("Count the round, and end if it was the last.");
        let left = code.copy(count);
        code.op(Sub, [left, Value::Constant(1)]);
        code.op(Mov, [count, left]);
        code.op(Sub, [left, Value::Constant(1)]);
        code.free(left);
        code.jump(Jc(END));
    }
}
