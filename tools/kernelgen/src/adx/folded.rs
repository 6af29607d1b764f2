//! Arithmetic modulo 2^255 − 19 on MULX and ADX, on any numbers of four words.

use super::routine::{Routine, Value};
use super::{fused, long};
use crate::isa::x86::Instruction::{self, Shr};
use crate::isa::x86::Op::*;
use crate::kernel::code::Kernel;
use crate::kernel::function::{FOLD_255, FOLD_256, Function, Kind, Operation};

const N: usize = 4;

pub fn kernel(operation: Operation) -> Kernel<Instruction> {
    let mut code = Routine::new(Function::folded(operation, 64));
    let result = if matches!(operation, Operation::Mul | Operation::Square) {
        let product = if operation == Operation::Mul { long::product } else { long::square }(&mut code, N);
        reduce(&mut code, &product)
    } else {
        let operand = |&(_, kind): &(_, Kind)| if kind.is_word() { vec![code.word()] } else { code.limbs() };
        let operands: Vec<Vec<Value>> = operation.operands().iter().map(operand).collect();
        in_registers(&mut code, operation, &operands)
    };
    code.finish(&result)
}

pub fn formula(formula: Operation) -> Kernel<Instruction> {
    fused::kernel(Function::folded(formula, 64), &apply, &[])
}

/// An operation on numbers in memory.
fn apply(code: &mut Routine, operation: Operation, operands: &[Vec<Value>]) -> Vec<Value> {
    let product = match (operation, operands) {
        (Operation::Mul, [a, b]) => long::product_of(code, a, b),
        (Operation::Square, [a]) => long::square_of(code, a),
        _ => {
            let operands: Vec<Vec<Value>> = operands.iter().map(|limbs| code.copies(limbs)).collect();
            return in_registers(code, operation, &operands);
        }
    };
    reduce(code, &product)
}

fn reduce(code: &mut Routine, product: &[Value]) -> Vec<Value> {
    product.iter().for_each(|&limb| code.unpark(limb));
    fold(code, &product[..N], &product[N..], FOLD_256)
}

/// The result replaces one operand.
fn in_registers(code: &mut Routine, operation: Operation, operands: &[Vec<Value>]) -> Vec<Value> {
    match (operation, operands) {
        (Operation::ScaleAdd(factor), [a, b]) => fold(code, a, b, factor),
        (Operation::Add | Operation::Sub, [a, b]) => {
            let chain = if operation == Operation::Add { [Add, Adc] } else { [Sub, Sbb] };
            code.stage("Run one carry chain over both.");
            code.chain(chain, a, b);
            code.stage("Make up for a carry with 38. If that carries too, the low word has room to do it again.");
            for limbs in [&a[..], &a[..1]] {
                code.op(Sbb, [b[0], b[0]]);
                code.op(And, [b[0], Value::Constant(FOLD_256.into())]);
                code.chain(chain, limbs, &b[..1]);
            }
            a.clone()
        }
        (Operation::Select, [a, b, mask]) => {
            code.stage("Move the mask into the carry, and move the words if it is set.");
            code.op(Add, [mask[0], mask[0]]);
            code.chain([Cmovc, Cmovc], b, a);
            b.clone()
        }
        (other, _) => panic!("{other:?} is no operation in folded form"),
    }
}

/// `lower` + `factor`·`upper`, in the registers of `lower`.
///
/// The top word goes first, so that what it has from bit 255 up can join the high halves, in the place of one below
/// word 0. The top word has 63 bits by then, and gains at most the factor, so the result fits.
fn fold(code: &mut Routine, lower: &[Value], upper: &[Value], factor: u32) -> Vec<Value> {
    let top = lower[N - 1];
    code.stage("Sum the top words, and take 19 times what that has from bit 255 up.");
    code.op(Mov, [Value::Rdx, Value::Constant(factor.into())]);
    let (low, excess) = code.mulx(upper[N - 1]);
    code.chain([Add, Adc], &[top, excess], &[low]);
    [upper[N - 1], low].into_iter().for_each(|value| code.free(value));
    code.chain([Add, Adc], &[top, excess], &[top, excess]);
    code.unary(top, |x| Shr(x, 1));
    code.op(Imul, [excess, Value::Constant(FOLD_255.into())]);

    code.stage("Add the other low halves, which need not wait for that.");
    let mut highs = vec![excess];
    for (place, &word) in upper[..N - 1].iter().enumerate() {
        let (low, high) = code.mulx(word);
        code.op(if place == 0 { Add } else { Adc }, [lower[place], low]);
        [word, low].into_iter().for_each(|value| code.free(value));
        highs.push(high);
    }
    code.op(Adc, [top, Value::ZERO]);
    code.stage("Add the high halves.");
    code.chain([Add, Adc], lower, &highs);
    lower.to_vec()
}
