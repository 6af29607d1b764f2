//! A stretch of a formula as field operations, in the order that keeps an x86 CPU from waiting.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::formulas::{Slot, Step};
use crate::kernel::function::Operation;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// What the slot has when the stretch starts.
    Slot(Slot),
    /// The result of the task with this index.
    Task(usize),
}

pub struct Task {
    pub line: &'static str,
    pub operation: Operation,
    pub sources: Vec<Source>,
    /// The slot that has its result when the stretch ends.
    pub home: Option<Slot>,
}

/// The operations of some steps, each after those whose results it takes.
pub fn tasks(steps: &[Step]) -> Vec<Task> {
    let (mut tasks, mut stored) = (Vec::<Task>::new(), BTreeMap::new());
    let (mut line, mut accumulator) = ("", None);
    for &step in steps {
        let read = |slot: Slot| stored.get(&slot).copied().unwrap_or(Source::Slot(slot));
        match step {
            Step::Line(text) => line = text,
            Step::Load(slot) => accumulator = Some(read(slot)),
            Step::Store(slot) => stored.extend(accumulator.map(|source| (slot, source))),
            Step::Apply(operation, slot) => {
                let sources = accumulator.into_iter().chain(slot.map(read)).collect();
                accumulator = Some(Source::Task(tasks.len()));
                tasks.push(Task { line, operation, sources, home: None });
            }
            Step::Loop | Step::Count | Step::Repeat => {}
        }
    }
    for (slot, source) in stored {
        if let Source::Task(index) = source {
            tasks[index].home = Some(slot);
        }
    }
    tasks
}

/// The cycles until the next operation can start, and until the result is there, as timed modulo 2^255 − 19 on an AMD
/// Zen 5. Only their proportions matter.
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
/// that heads the longest chain. None overwrites a slot that is still to be read.
pub fn order(tasks: &[Task]) -> Vec<usize> {
    let takes = |task: usize, source: Source| tasks[task].sources.contains(&source);
    let waits_for = |task: usize, other: usize| {
        let overwrites = tasks[task].home.is_some_and(|home| takes(other, Source::Slot(home)));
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
