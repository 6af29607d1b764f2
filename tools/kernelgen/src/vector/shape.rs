//! The primes of `secant-radix`, whose `Shape` says what each constant is for.

use super::program::Op::WideConstant;
use super::program::{Program, Value};

/// A prime p = 2^(8·`width`) − 2^`middle` ± 1, with +1 if it `subtracts`.
#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    pub width: usize,
    pub middle: usize,
    pub subtracts: bool,
}

pub const SHAPES: [Shape; 2] = [
    Shape { name: "P192", width: 24, middle: 64, subtracts: false },
    Shape { name: "P224", width: 28, middle: 96, subtracts: true },
];

impl Shape {
    pub fn mask(self) -> u32 {
        (1 << self.width) - 1
    }

    pub fn loan(self) -> [u32; 2] {
        if self.subtracts { [2 << self.width, 1 << 9] } else { [0, 0] }
    }

    pub fn column_offset(self) -> [u64; 8] {
        if self.subtracts { self.multiple(1 << 35, self.loan()) } else { [0; 8] }
    }

    /// What the sums of columns i and i + 4 start at, unless that is 0.
    pub(super) fn first_columns(self, code: &mut Program) -> [Option<Value>; 4] {
        let offset = |place: usize| WideConstant([place, place + 4].map(|place| self.column_offset()[place]));
        [0, 1, 2, 3].map(|place| self.subtracts.then(|| code.op(offset(place), &[])))
    }

    /// factor·p − `less`, written with every digit close to factor·2^w: each digit lends `factor` to the one below.
    pub fn multiple(self, factor: u64, less: [u32; 2]) -> [u64; 8] {
        let mut digits = [(factor << self.width) - factor; 8];
        digits[self.middle / self.width] -= factor << (self.middle % self.width);
        digits[0] += if self.subtracts { 2 * factor } else { 0 };
        digits[0] -= u64::from(less[0]);
        digits[1] -= u64::from(less[1]);
        digits
    }
}
