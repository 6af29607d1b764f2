//! A point formula as one block, in which each field operation goes from memory to memory.
//!
//! Between blocks of their own the compiler copies operands about, and reaches them through pointers. Here an operation
//! reads a number where the last one stored it.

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

/// Emits a field operation on numbers in memory, and gives its result in registers.
type Apply<'a> = &'a dyn Fn(&mut Routine, Operation, &[Vec<Value>]) -> Vec<Value>;

struct Fusion<'a> {
    code: Routine,
    apply: Apply<'a>,
    /// The address of each argument that has one.
    pointers: BTreeMap<usize, Value>,
    /// The words of each slot that outlives a stretch.
    homes: BTreeMap<Slot, Vec<Value>>,
    /// The masks or the count, on the stack.
    words: Vec<Value>,
}

/// The kernel for a formula that works in place.
pub fn kernel(function: Function, apply: Apply) -> Kernel<Instruction> {
    let loops = function.operands.iter().any(|&(_, kind)| kind == Kind::Count);
    let mut stretches = stretches(&function).map(|steps| tasks(&steps));

    let mut fusion = Fusion::new(function, apply);
    for source in stretches.iter().flatten().flat_map(|task| &task.sources) {
        if let &Source::Slot(slot) = source {
            fusion.homes.entry(slot).or_insert_with(|| fusion.code.number_on_stack());
        }
    }
    stretches
        .iter_mut()
        .flatten()
        .for_each(|task| task.home = task.home.filter(|slot| fusion.homes.contains_key(slot)));

    let [start, body, between] = &stretches;
    fusion.stretch(start);
    fusion.keep_pointers_of(body.iter().chain(between));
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
    fusion.code.finish(&[])
}

impl<'a> Fusion<'a> {
    fn new(function: Function, apply: Apply<'a>) -> Self {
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
            let home = |element| (Slot { argument: Some(argument), element }, code.limbs_after(pointer, element * n));
            homes.extend((0..count).map(home));
            pointers.insert(argument, pointer);
        }
        words.iter().for_each(|&word| code.spill(word));
        Self { code, apply, pointers, homes, words }
    }

    fn stretch(&mut self, tasks: &[Task]) {
        let (code, order, mut results) = (&mut self.code, order(tasks), BTreeMap::<Source, Vec<Value>>::new());
        let selections = (0..tasks.len()).filter(|&index| tasks[index].operation == Operation::Select);
        let masks: BTreeMap<usize, Vec<Value>> = selections.zip(self.words.iter().map(|&mask| vec![mask])).collect();
        for (position, &index) in order.iter().enumerate() {
            let Task { line, operation, sources, home } = &tasks[index];
            let limbs = |source: &Source| match *source {
                Source::Slot(slot) => &self.homes[&slot],
                Source::Task(other) => tasks[other].home.map_or_else(|| &results[source], |slot| &self.homes[&slot]),
            };
            let operands: Vec<Vec<Value>> = sources.iter().map(limbs).chain(masks.get(&index)).cloned().collect();
            code.stage(&format!("{line}: {}.", operation.name()));
            let result = code.in_one_stage(|code| (self.apply)(code, *operation, &operands));

            let is_needed =
                |source: &Source| order[position + 1..].iter().any(|&later| tasks[later].sources.contains(source));
            let spent = results.extract_if(.., |source, _| !is_needed(source));
            spent.flat_map(|(_, limbs)| limbs).for_each(|limb| code.free(limb));
            if let Some(slot) = home {
                for (&place, limb) in self.homes[slot].iter().zip(result) {
                    code.op(Mov, [place, limb]);
                    code.free(limb);
                }
            } else {
                result.iter().for_each(|&limb| code.spill(limb));
                results.insert(Source::Task(index), result);
            }
        }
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
