//! Montgomery arithmetic for one prime on MULX and ADX, whose two carry chains word arithmetic cannot express.
//!
//! A product is formed in full and then reduced. That lets a square skip the repeated cross products, and lets each
//! prime reduce in the way that suits its shape. A Mersenne prime and P-384's are reduced between the rows instead.

pub mod folded;
mod fused;
mod long;
mod mersenne;
mod p384;
mod reduce;
mod routine;
mod rows;
mod tasks;

use num_bigint::BigUint;

use self::reduce::Prime;
use self::routine::{Routine, Value};
use self::rows::add_masked;
use crate::isa::x86::Instruction::{self, Neg, Shr};
use crate::isa::x86::Op::*;
use crate::kernel::code::Kernel;
use crate::kernel::function::{Function, Operation};

/// A longer product is called rather than inlined, so that a whole point formula fits the CPU's cache of decoded
/// instructions.
pub const LONGEST_INLINE: usize = 4;

/// The field's operations, and these `formulas`.
pub fn kernels(p: &BigUint, formulas: &[Operation]) -> Vec<Kernel<Instruction>> {
    let prime = Prime { limbs: p.to_u64_digits(), value: p.clone() };
    let apply = |code: &mut Routine, operation, operands: &[Vec<Value>]| apply(code, &prime, operation, operands);
    let products = [mul, square].map(|kernel| kernel(&prime));
    let called = if prime.len() > LONGEST_INLINE { &products[..] } else { &[] };
    let formula = |&formula| fused::kernel(Function::modulo(formula, p, 64), &apply, called);
    let formulas: Vec<_> = formulas.iter().map(formula).collect();
    products.into_iter().chain([add, sub, half].map(|kernel| kernel(&prime))).chain(formulas).collect()
}

/// An operation of a formula, on numbers in memory.
fn apply(code: &mut Routine, p: &Prime, operation: Operation, operands: &[Vec<Value>]) -> Vec<Value> {
    let product = match (operation, operands) {
        (Operation::Mul, [a, b]) => long::product_of(code, a, b),
        (Operation::Square, [a]) => long::square_of(code, a),
        (Operation::Sub, [a, b]) => {
            let (difference, scratch) = (code.copies(a), code.copy(Value::ZERO));
            subtract(code, p, &difference, b, scratch);
            return difference;
        }
        (Operation::Half, [a]) => {
            let limbs = code.copies(a);
            halve(code, p, &limbs);
            return limbs;
        }
        (other, _) => panic!("{other:?} is no step of a formula in Montgomery form"),
    };
    reduce::montgomery(code, p, &product)
}

fn routine(operation: Operation, p: &Prime) -> Routine {
    Routine::new(Function::modulo(operation, &p.value, 64))
}

fn mul(p: &Prime) -> Kernel<Instruction> {
    reduced(routine(Operation::Mul, p), p, long::product, mersenne::product, p384::product)
}

fn square(p: &Prime) -> Kernel<Instruction> {
    reduced(routine(Operation::Square, p), p, long::square, mersenne::square, p384::square)
}

fn reduced(
    mut code: Routine,
    p: &Prime,
    long: fn(&mut Routine, usize) -> Vec<Value>,
    interleaved: fn(&mut Routine, u32, usize) -> Vec<Value>,
    in_shifts: fn(&mut Routine, &Prime) -> Vec<Value>,
) -> Kernel<Instruction> {
    let result = if let Some(bits) = mersenne::top_bits(p) {
        interleaved(&mut code, bits, p.len())
    } else if p384::is(p) {
        in_shifts(&mut code, p)
    } else {
        let product = long(&mut code, p.len());
        reduce::montgomery(&mut code, p, &product)
    };
    code.finish(&result)
}

fn add(p: &Prime) -> Kernel<Instruction> {
    let mut code = routine(Operation::Add, p);
    let (sum, b) = (code.limbs(), code.pointer());
    code.stage("Add.");
    if let Some(bits) = mersenne::top_bits(p) {
        let addend = code.limbs_at(b);
        mersenne::add(&mut code, bits, &sum, &addend, b);
        return code.finish(&sum);
    }
    code.chain([Add, Adc], &sum, &code.limbs_at(b));
    code.free(b);
    reduce::subtract_once(&mut code, p, &sum);
    code.finish(&sum)
}

fn sub(p: &Prime) -> Kernel<Instruction> {
    let mut code = routine(Operation::Sub, p);
    let (difference, b) = (code.limbs(), code.pointer());
    let subtrahend = code.limbs_at(b);
    subtract(&mut code, p, &difference, &subtrahend, b);
    code.finish(&difference)
}

fn subtract(code: &mut Routine, p: &Prime, difference: &[Value], subtrahend: &[Value], scratch: Value) {
    code.stage("Subtract.");
    code.chain([Sub, Sbb], difference, subtrahend);
    code.stage("Add p if that borrowed.");
    if let Some(bits) = mersenne::top_bits(p) {
        return mersenne::subtract_borrow(code, bits, difference);
    }
    code.op(Sbb, [scratch, scratch]);
    add_masked(code, &p.limbs, difference, scratch);
}

fn half(p: &Prime) -> Kernel<Instruction> {
    let mut code = routine(Operation::Half, p);
    let limbs = code.limbs();
    halve(&mut code, p, &limbs);
    code.finish(&limbs)
}

fn halve(code: &mut Routine, p: &Prime, limbs: &[Value]) {
    if let Some(bits) = mersenne::top_bits(p) {
        code.stage("Rotate.");
        return mersenne::half(code, bits, limbs);
    }
    code.stage("Halve, rounding down.");
    let mask = code.copy(limbs[0]);
    code.op(And, [mask, Value::Constant(1)]);
    code.unary(mask, Neg);
    for pair in limbs.windows(2) {
        code.shift_down(pair[0], pair[1], 1);
    }
    code.unary(limbs[p.len() - 1], |x| Shr(x, 1));
    code.stage("Add (p + 1)/2 if a was odd.");
    add_masked(code, &((&p.value + 1u8) >> 1u8).to_u64_digits(), limbs, mask);
}
