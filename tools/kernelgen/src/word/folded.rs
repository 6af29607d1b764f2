//! Arithmetic modulo 2^255 − 19, on any numbers of 256 bits.

use super::long::Factors;
use super::numbers::extended;
use super::program::Sign::{Minus, Plus};
use super::program::{Base, Program, Step, Word, ZERO};
use super::tuning::Tuning;
use crate::kernel::domain::{Logic, Shift};
use crate::kernel::function::{FOLD_255, FOLD_256, Function, Operation};

/// The program for one of [`Operation::FOLDED`] or a selection, for a core with 64-bit words and many registers.
pub fn inline(function: &Function) -> Program {
    let mut code = Program::new(64);
    code.result = match function.operation {
        Operation::Add | Operation::Sub | Operation::Select => code.by_selections(function),
        _ => code.folded(function, |code, factors| match factors {
            Factors::Product(a, b) => code.product_by_rows(a, b),
            Factors::Square(a) => code.square_by_rows(a),
        }),
    };
    code
}

/// The same as a routine of a 32-bit core, where a selection's mask is in the memory.
pub fn routine(function: &Function, tuning: Tuning) -> Program {
    let mut code = Program::new(32);
    let result = code.folded(function, |code, factors| code.long(tuning, factors));
    code.store(&Base::Result.words(0..function.words), &result);
    code
}

impl Program {
    fn folded(&mut self, function: &Function, long: impl Fn(&mut Self, Factors) -> Vec<Word>) -> Vec<Word> {
        let (n, fold) = (function.words, Word::Constant(FOLD_256.into()));
        let [a, b] = [0, 1].map(|operand| Base::Operand(operand).words(0..n));
        match function.operation {
            Operation::Mul | Operation::Square => {
                let is_square = function.operation == Operation::Square;
                let product = long(self, if is_square { Factors::Square(&a) } else { Factors::Product(&a, &b) });
                self.fold(&product[..n], &product[n..], FOLD_256)
            }
            Operation::ScaleAdd(factor) => self.fold(&a, &b, factor),
            Operation::Add => {
                self.stage("Add.");
                let mut sum = self.sum(&extended(&a), &b);
                self.stage("Add 38 if that carried. If this carries too, the low word has room to do it again.");
                let first = self.compute(|product| Step::LowProduct(product, [sum[n], fold]));
                sum = self.sum(&extended(&sum[..n]), &[first]);
                let second = self.compute(|product| Step::LowProduct(product, [sum[n], fold]));
                [&self.sum(&sum[..1], &[second]), &sum[1..n]].concat()
            }
            Operation::Sub => {
                self.stage("Subtract.");
                let (difference, borrow) = self.difference(&a, &b);
                self.stage("Subtract 38 if that borrowed. If this borrows too, the low word has room to do it again.");
                let first = self.logic(Logic::And, borrow, fold);
                let (difference, borrow) = self.difference(&difference, &[first]);
                let second = self.logic(Logic::And, borrow, fold);
                [&self.chain(Minus, &difference[..1], &[second]).0, &difference[1..]].concat()
            }
            Operation::Select => {
                self.stage("Flip the bits of b that differ from a, under the mask.");
                let mask = self.held(Word::Memory(Base::Operand(2), 0));
                let select = |(x, y)| {
                    let y = self.held(y);
                    let difference = self.logic(Logic::Xor, x, y);
                    let flips = self.logic(Logic::And, difference, mask);
                    self.logic(Logic::Xor, flips, y)
                };
                a.into_iter().zip(b).map(select).collect()
            }
            other => panic!("{other:?} is no operation in folded form"),
        }
    }

    /// A sum, a difference or a selection, on a core that can select by its carry flag. The mask comes in a register.
    fn by_selections(&mut self, &Function { operation, words, .. }: &Function) -> Vec<Word> {
        let [a, b] = &[0, 1].map(|operand| Base::Operand(operand).words(0..words));
        if operation == Operation::Select {
            self.stage("Subtract the mask from 0, and select by the borrow.");
            self.arguments = self.values(1);
            let borrow = self.link(Minus, [ZERO, Word::Value(self.arguments[0])], None, None);
            return a.iter().zip(b).map(|(&x, &y)| self.compute(|value| Step::Select(value, borrow, [x, y]))).collect();
        }
        let fold = Word::Constant(FOLD_256.into());
        let (sign, choices) = if operation == Operation::Add { (Plus, [ZERO, fold]) } else { (Minus, [fold, ZERO]) };
        self.stage("Run one carry chain over both.");
        let (mut words, mut carry) = self.chain(sign, a, b);
        for length in [a.len(), 1] {
            let (amends, rest) = (self.compute(|value| Step::Select(value, carry, choices)), words.split_off(length));
            self.stage(if length > 1 {
                "Make up for a carry with 38."
            } else {
                "If that carries too, the low word has room."
            });
            (words, carry) = self.chain(sign, &words, &[amends]);
            words.extend(rest);
        }
        words
    }

    /// `lower` + `factor`·`upper`.
    ///
    /// The top word goes first, so that what it has from bit 255 up can be the first carry of the one pass over the
    /// others. Their last carry is at most the factor, and the top word has lost its high bit by then, so the result fits.
    fn fold(&mut self, lower: &[Word], upper: &[Word], factor: u32) -> Vec<Word> {
        let (last, factor, bits) = (lower.len() - 1, Word::Constant(factor.into()), self.word_bits - 1);
        self.stage("Sum the top words, and take 19 times what that has from bit 255 up.");
        let sum = self.multiply_add(&lower[last..], factor, &upper[last..]);
        let (excess, doubled) = if self.word_bits == 64 {
            // A shift across words would take the multiplier's turn on a Cortex-A72.
            let doubled = self.sum(&sum, &sum);
            (doubled[1], Some(doubled[0]))
        } else {
            (self.compute(|excess| Step::Funnel(excess, [sum[0], sum[1]], bits)), None)
        };
        let carry = self.compute(|carry| Step::LowProduct(carry, [excess, Word::Constant(FOLD_255.into())]));

        self.stage("Carry that through the sum of the other words.");
        if let Some(doubled) = doubled {
            let top = self.shifted_down(&[doubled], 1)[0];
            let (lows, highs): (Vec<Word>, Vec<Word>) =
                upper[..last].iter().map(|&word| self.product(word, factor).into()).unzip();
            let sum = self.sum(&[&lower[..last], &[top]].concat(), &lows);
            return self.sum(&sum, &[&[carry], &highs[..]].concat());
        }
        // On Thumb-1 two shifts are a seventh of the cost of building the mask.
        let doubled = self.shift(Shift::Left, sum[0], 1);
        let top = self.shift(Shift::Right, doubled, 1);
        let row = self.multiply_add_carrying(&lower[..last], factor, &upper[..last], carry);
        [&row[..last], &self.sum(&row[last..], &[top])].concat()
    }
}
