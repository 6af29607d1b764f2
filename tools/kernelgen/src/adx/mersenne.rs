//! Arithmetic modulo p = 2^m − 1, where a power of two only rotates the m bits.

use super::reduce::Prime;
use super::routine::{Routine, Value};
use crate::isa::x86::Instruction::{Shl, Shr};
use crate::isa::x86::Op::*;

/// The bits of the top word, if p has this form.
pub fn top_bits(p: &Prime) -> Option<u32> {
    let (top, rest) = p.limbs.split_last()?;
    (rest.iter().all(|&limb| limb == u64::MAX) && top.checked_add(1)?.is_power_of_two()).then(|| top.count_ones())
}

/// `product`/R mod p. R is 2^(m + s), so cut the product into L + 2^s·M + R·H, with s bits in L and m in M. The quotient
/// is M + H + 2^(m − s)·L, and H is below 2^(m − s), so the last two only lie side by side.
pub fn montgomery(code: &mut Routine, bits: u32, product: &[Value]) -> Vec<Value> {
    let (n, shift) = (product.len() / 2, 64 - bits);
    let (low, high) = product.split_at(n);
    assert!(2 * bits < 64, "L straddles the top two words");

    code.stage("Rotate the lower half down by the bits that R has beyond p.");
    code.op(Mov, [Value::Rdx, low[0]]);
    for pair in low.windows(2) {
        code.shift_down(pair[0], pair[1], shift);
    }
    code.unary(low[n - 1], |x| Shr(x, shift));
    // H has no bit in its top word.
    code.free(high[n - 1]);
    code.unary(Value::Rdx, |x| Shl(x, bits));
    let top = code.copy(Value::Rdx);
    code.unary(top, |x| Shr(x, shift));
    code.unary(Value::Rdx, |x| Shl(x, bits));
    code.op(Add, [Value::Rdx, high[n - 2]]);

    code.stage("Add the upper half.");
    add(code, bits, low, &[&high[..n - 2], &[Value::Rdx, top]].concat(), top);
    low.to_vec()
}

/// `sum` + `addend` mod p. `scratch` may be the addend's top word.
///
/// The sum plus 1 reaches 2^m if the sum reaches p. Then dropping that bit subtracts p, and otherwise the 1 goes again.
pub fn add(code: &mut Routine, bits: u32, sum: &[Value], addend: &[Value], scratch: Value) {
    let top = sum[sum.len() - 1];
    code.set_carry();
    code.chain([Adc, Adc], sum, addend);
    code.stage("Take the 1 away again, unless the sum has outgrown p.");
    code.op(Mov, [scratch, top]);
    code.op(Sub, [scratch, Value::Constant(1 << bits)]);
    subtract_borrow(code, bits, sum);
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
