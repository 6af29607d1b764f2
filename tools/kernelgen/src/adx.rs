//! Montgomery arithmetic for one prime on MULX and ADX, whose two carry chains word arithmetic cannot express.
//!
//! A product is formed in full and then reduced. That lets a square skip the repeated cross products, and lets each
//! prime reduce in the way that suits its shape. A Mersenne prime is reduced between the rows instead.

pub mod folded;
pub mod fused;
mod long;
mod mersenne;
mod reduce;
mod routine;
mod rows;

use num_bigint::BigUint;

use self::reduce::Prime;
use self::routine::{Routine, Value};
use self::rows::add_masked;
use crate::isa::x86::Instruction::{self, Neg, Shr};
use crate::isa::x86::Op::*;
use crate::kernel::code::Kernel;
use crate::kernel::function::{Function, Operation};

pub fn kernels(p: &BigUint) -> Vec<Kernel<Instruction>> {
    let prime = Prime { limbs: p.to_u64_digits(), value: p.clone() };
    [mul, square, add, sub, half].map(|kernel| kernel(&prime)).into()
}

fn routine(operation: Operation, p: &Prime) -> Routine {
    Routine::new(Function::modulo(operation, &p.value, 64))
}

fn mul(p: &Prime) -> Kernel<Instruction> {
    reduced(routine(Operation::Mul, p), p, long::product, mersenne::product)
}

fn square(p: &Prime) -> Kernel<Instruction> {
    reduced(routine(Operation::Square, p), p, long::square, mersenne::square)
}

fn reduced(
    mut code: Routine,
    p: &Prime,
    long: fn(&mut Routine, usize) -> Vec<Value>,
    interleaved: fn(&mut Routine, u32, usize) -> Vec<Value>,
) -> Kernel<Instruction> {
    let result = if let Some(bits) = mersenne::top_bits(p) {
        interleaved(&mut code, bits, p.len())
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
    code.stage("Subtract.");
    code.chain([Sub, Sbb], &difference, &code.limbs_at(b));
    code.stage("Add p if that borrowed.");
    if let Some(bits) = mersenne::top_bits(p) {
        mersenne::subtract_borrow(&mut code, bits, &difference);
    } else {
        code.op(Sbb, [b, b]);
        add_masked(&mut code, &p.limbs, &difference, b);
    }
    code.finish(&difference)
}

fn half(p: &Prime) -> Kernel<Instruction> {
    let mut code = routine(Operation::Half, p);
    let limbs = code.limbs();
    if let Some(bits) = mersenne::top_bits(p) {
        code.stage("Rotate.");
        mersenne::half(&mut code, bits, &limbs);
        return code.finish(&limbs);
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
    add_masked(&mut code, &((&p.value + 1u8) >> 1u8).to_u64_digits(), &limbs, mask);
    code.finish(&limbs)
}
