//! Montgomery reduction, in the cheapest way that the prime allows.
//!
//! A round takes n limbs w, chooses q so that w + q·p ends in a zero limb, and drops that limb. The rest is again n
//! limbs. After n rounds the low half of the product has become a number no larger than p, and the high half is added.

use secant_oracle::{BigUint, power_of_two};

use super::routine::{Routine, Value};
use super::rows::{add_masked, add_row};
use crate::isa::x86::Instruction::{Neg, Shl, Shr};
use crate::isa::x86::Op::*;
use crate::word::montgomery::neg_inverse;

pub struct Prime {
    pub value: BigUint,
    pub limbs: Vec<u64>,
}

impl Prime {
    pub fn len(&self) -> usize {
        self.limbs.len()
    }
}

/// A product's lower half, which this brings into registers, and its upper one, which may wait on the stack.
pub fn halves<'v>(code: &mut Routine, product: &'v [Value]) -> (&'v [Value], &'v [Value]) {
    let (low, high) = product.split_at(product.len() / 2);
    low.iter().for_each(|&limb| code.pin(limb));
    high.iter().for_each(|&limb| code.park(limb));
    low.iter().for_each(|&limb| code.unpark(limb));
    (low, high)
}

/// `product`/R mod p.
pub fn montgomery(code: &mut Routine, p: &Prime, product: &[Value]) -> Vec<Value> {
    let (low, high) = halves(code, product);
    if p.value == power_of_two(224) - power_of_two(96) + 1u8 {
        return p224(code, p, low, high);
    }

    let successor = (&p.value + 1u8).to_u64_digits();
    let is_sparse = successor[0] == 0 && successor.windows(2).all(|pair| pair.contains(&0));
    let head = u128::from(p.limbs[p.len() - 1]) + 1;
    let deficit = ((BigUint::from(head) << (64 * (p.len() - 1))) - &p.value).to_u64_digits();

    let mut window = low.to_vec();
    for _ in 0..p.len() {
        code.stage("Add the multiple of p that clears the low word, and drop that word.");
        if is_sparse {
            sparse_round(code, &successor, &mut window);
        } else if deficit.len() <= (p.len() / 2).max(2) {
            deficit_round(code, p, u64::try_from(head).ok(), &deficit, &mut window);
        } else {
            general_round(code, p, &mut window);
        }
        window.remove(0);
    }
    code.free_constants();

    code.stage("Add the product's upper half.");
    code.chain([Add, Adc], &window, high);
    high.iter().for_each(|&limb| code.free(limb));
    subtract_once(code, p, &window);
    window
}

/// p ends in a limb of 1, so the q for which the product less q·p ends in zeros is read off as the subtraction goes.
/// With s = q·2^32, that adds s one limb up and takes it away three limbs up. The result is in (−p, p).
fn p224(code: &mut Routine, p: &Prime, low: &[Value], high: &[Value]) -> Vec<Value> {
    code.stage("Subtract the multiple of p that clears the lower half.");
    // MULX shifts without touching the flags.
    code.op(Mov, [Value::Rdx, Value::Constant(1 << 32)]);
    let (first, mut above) = code.mulx(low[0]);
    let borrow = low[0];
    code.op(Sub, [low[3], first]);
    code.op(Sbb, [borrow, borrow]);
    code.park(borrow);

    let mut s = vec![first];
    for place in 1..4 {
        code.op(if place == 1 { Add } else { Adc }, [low[place], s[place - 1]]);
        if place == 1 {
            code.free(first);
        }
        let (limb, next) = code.mulx(low[place]);
        code.sum_quietly(limb, [limb, above]);
        code.free(low[place]);
        code.free(above);
        s.push(limb);
        above = next;
    }
    s.push(above);

    high.iter().for_each(|&limb| code.unpark(limb));
    code.chain([Adc, Adc], high, &s[3..]);
    code.unpark(borrow);
    code.unary(borrow, Neg);
    code.chain([Sbb, Sbb], high, &s[1..]);
    s[1..].iter().for_each(|&limb| code.free(limb));
    code.stage("Add p if that borrowed.");
    code.op(Sbb, [borrow, borrow]);
    add_masked(code, &p.limbs, high, borrow);
    high.to_vec()
}

/// Turns the low limb into q = −limb/p mod 2^64.
fn quotient(code: &mut Routine, p: &Prime, limb: Value) {
    match neg_inverse(&p.value, 64) {
        1 => {}
        u64::MAX => code.unary(limb, Neg),
        factor => {
            let factor = code.constant(factor);
            code.op(Imul, [limb, factor]);
        }
    }
}

/// Any prime: n products.
fn general_round(code: &mut Routine, p: &Prime, window: &mut Vec<Value>) {
    code.op(Mov, [Value::Rdx, window[0]]);
    quotient(code, p, Value::Rdx);
    let limbs: Vec<Value> = p.limbs.iter().map(|&limb| code.constant(limb)).collect();
    add_row(code, window, 0, &limbs);
    code.free(window[0]);
}

/// p + 1 ends in a zero limb and has no two non-zero limbs in a row, as in P-256. Then q is the low limb itself,
/// and the halves of q·(p + 1) never overlap.
fn sparse_round(code: &mut Routine, successor: &[u64], window: &mut Vec<Value>) {
    code.op(Mov, [Value::Rdx, window[0]]);
    code.free(window[0]);
    let first = successor.iter().position(|&limb| limb != 0).expect("p + 1 is not 0");
    let mut addend = vec![Value::ZERO; successor.len() + 1];
    for (place, &limb) in successor.iter().enumerate().filter(|&(_, &limb)| limb != 0) {
        (addend[place], addend[place + 1]) = times_rdx(code, limb);
    }
    let top = addend.pop().expect("the top limb of p is not 0");
    window.push(top);
    code.chain([Add, Adc], &window[first..], &addend[first..]);
    addend.iter().for_each(|&limb| code.free(limb));
}

/// p = head·2^(64(n−1)) − deficit, with a short deficit; a `head` of `None` stands for 2^64.
fn deficit_round(code: &mut Routine, p: &Prime, head: Option<u64>, deficit: &[u64], window: &mut Vec<Value>) {
    let q = window[0];
    quotient(code, p, q);
    code.op(Mov, [Value::Rdx, q]);

    if let Some(head) = head {
        code.free(q);
        let (low, high) = times_rdx(code, head);
        window.push(high);
        code.chain([Add, Adc], &window[p.len() - 1..], &[low]);
        code.free(low);
    } else {
        window.push(q);
    }

    // q·deficit without its low limb, which cancels the window's.
    let mut subtrahend: Vec<Value> = Vec::new();
    let mut is_carrying = false;
    for &limb in deficit {
        let (low, high) = if limb == 1 {
            (Value::Rdx, Value::ZERO)
        } else {
            let factor = code.constant(limb);
            code.mulx(factor)
        };
        match subtrahend.last_mut() {
            None => code.free(low),
            Some(last) if *last == Value::ZERO => *last = low,
            Some(last) => {
                code.op(if is_carrying { Adc } else { Add }, [*last, low]);
                code.free(low);
                is_carrying = true;
            }
        }
        subtrahend.push(high);
    }
    if let (true, Some(last)) = (is_carrying, subtrahend.last_mut()) {
        if *last == Value::ZERO {
            *last = code.copy(Value::ZERO);
        }
        code.op(Adc, [*last, Value::ZERO]);
    }
    code.chain([Sub, Sbb], &window[1..], &subtrahend);
    subtrahend.iter().for_each(|&limb| code.free(limb));
}

/// The low and high limb of RDX·`factor`. Shifts have a third of MULX's latency, but change the flags.
fn times_rdx(code: &mut Routine, factor: u64) -> (Value, Value) {
    if !factor.is_power_of_two() {
        let factor = code.constant(factor);
        return code.mulx(factor);
    }
    let (low, high, shift) = (code.copy(Value::Rdx), code.copy(Value::Rdx), factor.ilog2());
    code.unary(low, |x| Shl(x, shift));
    code.unary(high, |x| Shr(x, 64 - shift));
    (low, high)
}

/// Reduces a number below 2p, whose top bit is the carry flag.
pub fn subtract_once(code: &mut Routine, p: &Prime, limbs: &[Value]) {
    code.stage("Subtract p, unless that borrows.");
    let can_carry = p.limbs[p.len() - 1] >> 63 == 1;
    if can_carry {
        code.op(Mov, [Value::Rdx, Value::ZERO]);
        code.op(Adc, [Value::Rdx, Value::ZERO]);
    }
    subtract_once_with(code, p, limbs, can_carry);
}

/// The same with the top bit in RDX, if there is one. It adds R − p, and keeps the sum if that reaches R.
pub fn subtract_once_with(code: &mut Routine, p: &Prime, limbs: &[Value], has_top: bool) {
    let mut reduced = Vec::new();
    for (place, (&limb, &p_limb)) in limbs.iter().zip(&p.limbs).enumerate() {
        // p is odd, so negating it carries nothing out of the low limb.
        let sum = code.copy(Value::Constant(if place == 0 { p_limb.wrapping_neg() } else { !p_limb }));
        code.op(if place == 0 { Add } else { Adc }, [sum, limb]);
        code.park(sum);
        reduced.push(sum);
    }
    if has_top {
        code.op(Adc, [Value::Rdx, Value::Constant(u64::MAX)]);
    }
    for (&limb, &sum) in limbs.iter().zip(&reduced) {
        code.op(Cmovc, [limb, sum]);
    }
}
