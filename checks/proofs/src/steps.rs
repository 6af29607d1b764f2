//! Runs the generator's steps of a formula on any kind of number.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use secant_kernelgen::formulas::{Slot, Step, stretches};
use secant_kernelgen::kernel::function::{Function, Kind, Operation};

/// Computes an operation on one number or two.
pub type Apply<'a, T> = &'a dyn Fn(Operation, &[T]) -> Result<T>;

/// The steps of a formula. One that has no loop is all body.
pub struct Program<'f> {
    function: &'f Function,
    /// What comes before the loop.
    pub start: Vec<Step>,
    /// The loop, up to where it may end.
    pub body: Vec<Step>,
    /// What prepares its next round.
    pub between: Vec<Step>,
}

/// The number in each slot that has one.
#[derive(Clone)]
pub struct Slots<T>(pub BTreeMap<Slot, T>);

impl<'f> Program<'f> {
    pub fn new(function: &'f Function) -> Self {
        let [start, body, between] = stretches(function);
        Self { function, start, body, between }
    }

    /// The slots of the operands that `count` gives a number of elements for.
    fn operand_slots(&self, count: impl Fn(Kind) -> usize) -> Vec<Slot> {
        let arguments = (usize::from(self.function.result_words() > 0)..).zip(&self.function.operands);
        arguments
            .flat_map(|(argument, &(_, kind))| {
                (0..count(kind)).map(move |element| Slot { argument: Some(argument), element })
            })
            .collect()
    }

    /// The slots that have a number on entry.
    pub fn inputs(&self) -> Vec<Slot> {
        self.operand_slots(|kind| if let Kind::Coordinates(count) | Kind::Updated(count) = kind { count } else { 0 })
    }

    /// Those of the result, and then of the operands that are replaced.
    pub fn outputs(&self) -> Vec<Slot> {
        let updated = self.operand_slots(|kind| if let Kind::Updated(count) = kind { count } else { 0 });
        (self.function.result_words() > 0)
            .then_some(Slot { argument: Some(0), element: 0 })
            .into_iter()
            .chain(updated)
            .collect()
    }
}

impl<T: Clone> Slots<T> {
    pub fn read(&self, slots: &[Slot]) -> Result<Vec<T>> {
        slots.iter().map(|slot| self.0.get(slot).cloned().context("the steps read an empty slot")).collect()
    }

    /// The accumulator starts empty. A selection goes by `is_masked`.
    pub fn run(&mut self, steps: &[Step], is_masked: bool, apply: Apply<T>) -> Result<()> {
        let mut accumulator = Vec::new();
        for &step in steps {
            match step {
                Step::Load(slot) => accumulator = self.read(&[slot])?,
                Step::Store(slot) => {
                    drop(self.0.insert(slot, accumulator.first().context("nothing is loaded")?.clone()))
                }
                Step::Apply(Operation::Select, _) if is_masked => {}
                Step::Apply(Operation::Select, Some(slot)) => accumulator = self.read(&[slot])?,
                Step::Apply(operation, slot) => {
                    accumulator.extend(self.read(slot.as_slice())?);
                    accumulator = vec![apply(operation, &accumulator)?];
                }
                Step::Line(_) | Step::Loop | Step::Count | Step::Repeat => {}
            }
        }
        Ok(())
    }
}
