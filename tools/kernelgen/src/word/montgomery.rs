//! Arithmetic modulo one prime in Montgomery form, as straight code for a core with many registers and a carry flag.
//!
//! A product is formed in full and then reduced a word at a time: algorithm 14.32 of the Handbook of Applied
//! Cryptography, as the documentation of RustCrypto's `p256` states it. Words of the prime that are 0 cost nothing.

use num_bigint::BigUint;
use secant_oracle::power_of_two;

use super::numbers::extended;
use super::program::Sign::Minus;
use super::program::{Base, Program, Step, Word, ZERO};
use crate::kernel::function::{Function, Operation};

/// The program for one of [`Operation::MODULAR`], modulo the function's own prime.
pub fn program(function: &Function, word_bits: u32) -> Program {
    let p = function.prime.as_ref().expect("the prime is built into the code");
    let [a, b] = [0, 1].map(|operand| Base::Operand(operand).words(0..function.words));
    let mut field = Field { code: Program::new(word_bits), p };
    field.code.result = match function.operation {
        Operation::Mul | Operation::Square => {
            let is_square = function.operation == Operation::Square;
            let product = if is_square { field.code.square_by_rows(&a) } else { field.code.product_by_rows(&a, &b) };
            field.reduce(&product)
        }
        Operation::Add => field.add(&a, &b),
        Operation::Sub => field.code.sub_modulo(&a, &b, &field.code.words_of(p)),
        Operation::Half => field.half(&a),
        other => panic!("{other:?} is no operation of a prime field"),
    };
    field.code
}

/// −1/p modulo 2^`bits`.
pub fn neg_inverse(p: &BigUint, bits: u32) -> u64 {
    let radix = power_of_two(bits as usize);
    (&radix - p.modinv(&radix).expect("p is odd")).iter_u64_digits().sum()
}

struct Field<'p> {
    code: Program,
    p: &'p BigUint,
}

impl Field<'_> {
    fn add(&mut self, a: &[Word], b: &[Word]) -> Vec<Word> {
        self.code.stage("Add.");
        let sum = self.code.sum(&extended(a), b);
        self.subtract_once(&sum)
    }

    fn half(&mut self, a: &[Word]) -> Vec<Word> {
        self.code.stage("Halve, rounding down.");
        let is_odd = self.code.compute(|mask| Step::OddMask(mask, a[0]));
        let floor = self.code.shifted_down(a, 1);
        self.code.stage("Add (p + 1)/2 if a was odd.");
        self.code.add_masked(&floor, &self.code.words_of(&((self.p + 1u8) >> 1u8)), is_odd)
    }

    /// Reduces the lower half on its own, which never outgrows its words, and then adds the upper half.
    fn reduce(&mut self, product: &[Word]) -> Vec<Word> {
        let (lower, upper) = product.split_at(product.len() / 2);
        let neg_inverse = neg_inverse(self.p, self.code.word_bits);
        let mut deficit = self.code.words_of(&(power_of_two(lower.len() * self.code.word_bits as usize) - self.p));
        while deficit.pop_if(|word| *word == ZERO).is_some() {}
        let mut window = lower.to_vec();
        for _ in lower {
            self.code.stage("Add the multiple of p that clears the low word, and drop that word.");
            if deficit.len() <= lower.len() / 2 {
                self.deficit_round(&mut window, neg_inverse, &deficit);
            } else if neg_inverse == 1 {
                // q is the low word, and q·p = q·(p + 1) − q just drops it.
                let (q, rest) = (window.remove(0), self.code.words_of(&((self.p + 1u8) >> self.code.word_bits)));
                self.code.add_row(&mut window, 0, q, &rest);
            } else {
                let q = self.code.compute(|q| Step::LowProduct(q, [window[0], Word::Constant(neg_inverse)]));
                self.code.add_row(&mut window, 0, q, &self.code.words_of(self.p));
                window.remove(0);
            }
        }
        self.code.stage("Add the product's upper half.");
        let sum = self.code.sum(&extended(&window), upper);
        self.subtract_once(&sum)
    }

    /// Adding q·p is putting q on top and subtracting q·(R − p), which is short, and whose low word is the window's.
    fn deficit_round(&mut self, window: &mut Vec<Word>, neg_inverse: u64, deficit: &[Word]) {
        let low = window.remove(0);
        let q = self.code.compute(|q| Step::LowProduct(q, [low, Word::Constant(neg_inverse)]));
        let product =
            |&word: &Word| if word == Word::Constant(1) { (q, ZERO) } else { self.code.product(q, word).into() };
        let (lows, highs): (Vec<Word>, Vec<Word>) = deficit.iter().map(product).unzip();
        let subtrahend = self.code.sum(&highs, &lows[1..]);
        window.push(q);
        *window = self.code.chain(Minus, window, &subtrahend).0;
    }

    /// Reduces a number below 2p, whose last word is its carry.
    fn subtract_once(&mut self, number: &[Word]) -> Vec<Word> {
        self.code.stage("Subtract p, unless that borrows.");
        let (&top, words) = number.split_last().expect("there are words");
        let (difference, borrow) = self.code.chain(Minus, words, &self.code.words_of(self.p));
        let borrow = self.code.link(Minus, [top, ZERO], Some(borrow), None);
        let select = |(&word, reduced)| self.code.compute(|value| Step::Select(value, borrow, [word, reduced]));
        words.iter().zip(difference).map(select).collect()
    }
}
