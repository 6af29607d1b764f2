//! Arithmetic modulo p = 2^m − 1, where a power of two only rotates the m bits.

use super::reduce::Prime;
use super::routine::{Routine, Value};
use super::rows::add_row;
use crate::isa::x86::Instruction::{Shl, Shr};
use crate::isa::x86::Op::*;

/// The bits of the top word, if p has this form.
pub fn top_bits(p: &Prime) -> Option<u32> {
    let (top, rest) = p.limbs.split_last()?;
    (rest.iter().all(|&limb| limb == u64::MAX) && top.checked_add(1)?.is_power_of_two()).then(|| top.count_ones())
}

/// The Montgomery product of the next two operands, which have n words.
pub fn product(code: &mut Routine, bits: u32, n: usize) -> Vec<Value> {
    let (a, b) = (code.pointer(), code.pointer());
    let a_limbs = code.limbs_at(a);
    code.park(b);
    reduced_rows(code, bits, n, |code, window, place| {
        code.stage("Add a times the next word of b.");
        code.load_rdx_through(b, place);
        add_row(code, window, 0, &a_limbs);
    })
}

/// The Montgomery square of the next one. 2a fits n words, so the cross products come out doubled.
pub fn square(code: &mut Routine, bits: u32, n: usize) -> Vec<Value> {
    let a = code.pointer();
    let a_limbs = code.limbs_at(a);
    code.stage("Double all but the low word.");
    let double = |(index, &limb)| {
        let twice = code.copy(limb);
        code.op(if index == 0 { Add } else { Adc }, [twice, twice]);
        code.park(twice);
        twice
    };
    let mut doubled: Vec<Value> = a_limbs[1..].iter().enumerate().map(double).collect();
    reduced_rows(code, bits, n, |code, window, place| {
        code.stage("Add the next word times itself and twice the words above it.");
        if let (1.., Some(lowest)) = (place, doubled.get_mut(place)) {
            // It must not have the bit that it took from the word below.
            code.free(*lowest);
            *lowest = code.copy(a_limbs[place + 1]);
            code.sum_quietly(*lowest, [*lowest; 2]);
            code.park(*lowest);
        }
        code.op(Mov, [Value::Rdx, a_limbs[place]]);
        add_row(code, window, place, &[&[Value::Rdx], &doubled[place..]].concat());
        doubled.get(place).into_iter().for_each(|&spent| code.free(spent));
    })
}

/// Reduces after each of n rows, so that no word waits on the stack. A `row` adds to a window of n words, and one more.
///
/// The multiple q of p that clears the low word is that word itself, and q·p = q·2^m − q. The top word has little more
/// than `bits` bits, so nothing is carried out of it.
fn reduced_rows(
    code: &mut Routine,
    bits: u32,
    n: usize,
    mut row: impl FnMut(&mut Routine, &mut Vec<Value>, usize),
) -> Vec<Value> {
    let mut window = Vec::new();
    for place in 0..n {
        row(code, &mut window, place);
        code.stage("Move the low word up by the length of p.");
        let q = window.remove(0);
        code.op(Mov, [Value::Rdx, q]);
        code.unary(q, |x| Shl(x, bits));
        code.unary(Value::Rdx, |x| Shr(x, 64 - bits));
        if place == 0 {
            // This word ends as the lowest, where `settle` wants the 1.
            code.op(Add, [Value::Rdx, Value::Constant(1)]);
        }
        code.chain([Add, Adc], &window[n - 2..], &[q, Value::Rdx]);
        code.free(q);
    }
    settle(code, bits, &window, Value::Rdx);
    window
}

/// `sum` + `addend` mod p.
pub fn add(code: &mut Routine, bits: u32, sum: &[Value], addend: &[Value], scratch: Value) {
    code.set_carry();
    code.chain([Adc, Adc], sum, addend);
    settle(code, bits, sum, scratch);
}

/// Reduces a number below 2p, to which 1 has been added.
///
/// That reaches 2^m if the number reaches p. Then dropping that bit subtracts p, and otherwise the 1 goes again.
fn settle(code: &mut Routine, bits: u32, limbs: &[Value], scratch: Value) {
    code.stage("Take the 1 away again, unless the sum has outgrown p.");
    code.op(Mov, [scratch, limbs[limbs.len() - 1]]);
    code.op(Sub, [scratch, Value::Constant(1 << bits)]);
    subtract_borrow(code, bits, limbs);
}

/// Subtracts the borrow, and keeps m bits. After a subtraction that has wrapped, that adds p.
pub fn subtract_borrow(code: &mut Routine, bits: u32, limbs: &[Value]) {
    code.chain([Sbb, Sbb], limbs, &[]);
    code.op(And, [limbs[limbs.len() - 1], Value::Constant((1 << bits) - 1)]);
}

/// Rotates the m bits down by one.
pub fn half(code: &mut Routine, bits: u32, limbs: &[Value]) {
    let (top, lowest) = (limbs[limbs.len() - 1], code.copy(limbs[0]));
    code.op(And, [lowest, Value::Constant(1)]);
    code.unary(lowest, |x| Shl(x, bits));
    code.op(Add, [top, lowest]);
    for pair in limbs.windows(2) {
        code.shift_down(pair[0], pair[1], 1);
    }
    code.unary(top, |x| Shr(x, 1));
}
