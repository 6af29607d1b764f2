//! A point formula as one block, in which each field operation goes from memory to memory.
//!
//! Between blocks of its own the compiler copies operands about and reaches them through pointers. Here an operation
//! reads a number where the last one stored it, and they run in the order that keeps the CPU from waiting.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::folded;
use super::routine::{Routine, Value};
use crate::formulas::{Slot, Step, steps};
use crate::isa::x86::Instruction;
use crate::isa::x86::Op::Mov;
use crate::kernel::code::Kernel;
use crate::kernel::function::{Function, Kind, Operation};

/// The index of an argument, and that of a number behind it.
type Home = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Argument(Home),
    /// The result of the task with this index.
    Task(usize),
}

struct Task {
    line: &'static str,
    operation: Operation,
    sources: Vec<Source>,
    /// Where the formula leaves its result, unless it only passes through the stack.
    home: Option<Home>,
}

/// The kernel for a formula of Curve25519. If that has a loop it runs one round, since no x86 kernel branches.
pub fn kernel(formula: Operation) -> Kernel<Instruction> {
    let mut function = Function::folded(formula, 64);
    function.operands.retain(|&(_, kind)| kind != Kind::Count);
    let (tasks, n) = (tasks(&function), function.words);
    let mut code = Routine::new(function.clone());
    let argument = |&(_, kind): &(_, Kind)| if kind.is_word() { code.word() } else { code.pointer() };
    let arguments: Vec<Value> = function.operands.iter().map(argument).collect();
    let at = |code: &Routine, (argument, element): Home| code.limbs_after(arguments[argument], element * n);

    let selections = (0..tasks.len()).filter(|&index| tasks[index].operation == Operation::Select);
    let masks: BTreeMap<usize, Value> =
        selections.zip(function.word_operands()).map(|(i, j)| (i, arguments[j])).collect();
    masks.values().for_each(|&mask| code.spill(mask));

    let (order, mut results) = (order(&tasks), BTreeMap::<Source, Vec<Value>>::new());
    for (position, &index) in order.iter().enumerate() {
        let Task { line, operation, sources, home } = &tasks[index];
        let limbs = |source: &Source| {
            if let Source::Argument(home) = *source { at(&code, home) } else { results[source].clone() }
        };
        let operands: Vec<Vec<Value>> =
            sources.iter().map(limbs).chain(masks.get(&index).map(|&mask| vec![mask])).collect();
        code.stage(&format!("{line}: {}.", operation.name()));
        let result = code.in_one_stage(|code| folded::apply(code, *operation, &operands));

        let is_needed =
            |source: &Source| order[position + 1..].iter().any(|&later| tasks[later].sources.contains(source));
        results
            .extract_if(.., |source, _| !is_needed(source))
            .flat_map(|(_, limbs)| limbs)
            .for_each(|limb| code.free(limb));
        let stored = home.map_or(result.clone(), |home| at(&code, home));
        for (&place, limb) in stored.iter().zip(result) {
            if home.is_some() {
                code.op(Mov, [place, limb]);
                code.free(limb);
            } else {
                code.spill(limb);
            }
        }
        results.insert(Source::Task(index), stored);
    }
    code.finish(&[])
}

/// The operations of one round, each after those whose results it takes.
fn tasks(function: &Function) -> Vec<Task> {
    let (mut tasks, mut stored) = (Vec::<Task>::new(), BTreeMap::new());
    let (mut line, mut accumulator) = ("", None);
    for step in steps(function, true) {
        let read = |slot: Slot| {
            let argument = slot.argument.map(|argument| Source::Argument((argument, slot.element)));
            stored.get(&(slot.argument, slot.element)).copied().or(argument)
        };
        match step {
            Step::Line(text) => line = text,
            Step::Load(slot) => accumulator = read(slot),
            Step::Store(slot) => stored.extend(accumulator.map(|source| ((slot.argument, slot.element), source))),
            Step::Apply(operation, slot) => {
                let sources = accumulator.into_iter().chain(slot.and_then(read)).collect();
                accumulator = Some(Source::Task(tasks.len()));
                tasks.push(Task { line, operation, sources, home: None });
            }
            Step::Loop | Step::Count | Step::Repeat => {}
        }
    }
    for ((argument, element), source) in stored {
        if let Source::Task(index) = source {
            tasks[index].home = argument.map(|argument| (argument, element));
        }
    }
    tasks
}

/// The cycles until the next operation can start, and until the result is there, as timed on an AMD Zen 5.
fn cycles(operation: Operation) -> (u32, u32) {
    match operation {
        Operation::Mul => (24, 36),
        Operation::Square => (19, 33),
        Operation::ScaleAdd(_) => (6, 18),
        Operation::Select => (2, 3),
        _ => (4, 13),
    }
}

/// A CPU looks only about one product ahead. So the next task is the one that can start first, or of several the one
/// that heads the longest chain. None overwrites an argument that is still to be read.
fn order(tasks: &[Task]) -> Vec<usize> {
    let takes = |task: usize, source: Source| tasks[task].sources.contains(&source);
    let waits_for = |task: usize, other: usize| {
        let overwrites = tasks[task].home.is_some_and(|home| takes(other, Source::Argument(home)));
        takes(task, Source::Task(other)) || overwrites && other != task
    };
    let (all, mut chains) = (0..tasks.len(), vec![0; tasks.len()]);
    for task in all.clone().rev() {
        let rest = all.clone().filter(|&later| waits_for(later, task)).map(|later| chains[later]).max();
        chains[task] = cycles(tasks[task].operation).1 + rest.unwrap_or(0);
    }

    let (mut order, mut ends, mut now) = (Vec::new(), BTreeMap::new(), 0);
    while order.len() < tasks.len() {
        let left = || all.clone().filter(|task| !order.contains(task));
        let start =
            |task: usize| tasks[task].sources.iter().filter_map(|source| ends.get(source).copied()).fold(now, u32::max);
        let ready = left().filter(|&task| left().all(|other| !waits_for(task, other)));
        let task =
            ready.min_by_key(|&task| (start(task), Reverse(chains[task]))).expect("the steps' own order would do");
        let (start, (busy, latency)) = (start(task), cycles(tasks[task].operation));
        ends.insert(Source::Task(task), start + latency);
        now = start + busy;
        order.push(task);
    }
    order
}
