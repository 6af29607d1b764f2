//! Montgomery's rounds for p = R − 2^128 − 2^96 + 2^32 − 1, in shifts alone, which halves the wait from one q to the next.
//!
//! A round changes only the two words above its own, so it can follow the row of a product that completes that word. The
//! CPU then has the next row to work on while it waits.

use secant_oracle::power_of_two;

use super::long;
use super::reduce::{Prime, halves, subtract_once_with};
use super::routine::{Routine, Value};
use crate::isa::x86::Instruction::{Neg, Shl, Shr};
use crate::isa::x86::Op::*;

pub fn is(p: &Prime) -> bool {
    p.value == power_of_two(384) - power_of_two(128) - power_of_two(96) + power_of_two(32) - 1u8
}

/// The product of the next two operands, over R, modulo p.
pub fn product(code: &mut Routine, p: &Prime) -> Vec<Value> {
    let mut owed = None;
    let product = long::product_with(code, p.len(), |code, words| owed = Some(round(code, words, owed)));
    let (quotient, high) = product.split_at(p.len());
    settle(code, p, high, owed.expect("there is a row"), quotient)
}

/// The same for the square of the next one, whose rounds come after it.
pub fn square(code: &mut Routine, p: &Prime) -> Vec<Value> {
    let product = long::square(code, p.len());
    let (low, high) = halves(code, &product);
    // Each q belongs six words above its own, which is where the last two rounds subtract.
    let words = [low, low].concat();
    let owed = (0..p.len()).fold(None, |owed, place| Some(round(code, &words[place..], owed)));
    settle(code, p, low, owed.expect("there is a round"), high)
}

/// Replaces the first of `words` by the q for which adding q·p would clear it, and subtracts q·(R − p) from the next two.
/// The result is the negative of what they borrow, which is `owed` in the next round.
///
/// With t the low word of w·2^32, q is w + t less a carry c, and q·2^32 has the words t and h. So above its low word,
/// q·(R − p) is t − h − c + 2^64·(q + h).
fn round(code: &mut Routine, words: &[Value], owed: Option<Value>) -> Value {
    code.stage("Find the multiple q·p that clears the low word, and subtract q·(R − p).");
    let (q, t, h) = (words[0], code.copy(words[0]), Value::Rdx);
    code.unary(t, |x| Shl(x, 32));
    code.sum_quietly(h, [q, t]);
    code.unary(h, |x| Shr(x, 32));
    code.op(Add, [q, t]);
    code.op(Sbb, [t, h]);
    code.op(Sbb, [h, owed.unwrap_or(Value::ZERO)]);
    let borrows = owed.unwrap_or_else(|| code.copy(Value::ZERO));
    code.op(Sub, [words[2], q]);
    code.op(Sbb, [borrows, borrows]);
    code.chain([Sub, Sbb], &[words[1], words[2], borrows], &[t, h]);
    code.free(t);
    borrows
}

/// Pays what the last round owes, and adds up the product's upper half and the q's. `sum` is the one in registers.
fn settle(code: &mut Routine, p: &Prime, sum: &[Value], owed: Value, addend: &[Value]) -> Vec<Value> {
    code.stage("Add the q's and the product's upper half, less the last borrow.");
    code.unary(owed, Neg);
    code.chain([Sub, Sbb], &sum[2..], &[owed]);
    code.op(Sbb, [Value::Rdx, Value::Rdx]);
    code.chain([Add, Adc], &[sum, &[Value::Rdx]].concat(), addend);
    addend.iter().chain([&owed]).for_each(|&word| code.free(word));
    code.stage("Subtract p, unless that borrows.");
    subtract_once_with(code, p, sum, true);
    sum.to_vec()
}
