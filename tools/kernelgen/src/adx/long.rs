//! Products and squares in full.

use super::routine::{Routine, Value};
use super::rows::{add_both_carries, add_row};
use crate::isa::x86::Op::*;

/// The product of the next two operands, which have n words.
pub fn product(code: &mut Routine, n: usize) -> Vec<Value> {
    product_with(code, n, |_, _| {})
}

/// The same, with a step after each row. That gets the word which the row has completed, and those above it.
pub fn product_with(code: &mut Routine, n: usize, after_row: impl FnMut(&mut Routine, &[Value])) -> Vec<Value> {
    let (a, b) = (code.pointer(), code.pointer());
    let a_limbs = code.limbs_at(a);
    code.park(b);
    let load = |code: &mut Routine, place| {
        code.load_rdx_through(b, place);
        if place + 1 == n {
            code.free(b);
        }
    };
    let product = rows(code, &a_limbs, load, after_row);
    code.free(a);
    product
}

/// The product of two numbers in memory.
pub fn product_of(code: &mut Routine, a: &[Value], b: &[Value]) -> Vec<Value> {
    rows(code, a, |code, place| code.op(Mov, [Value::Rdx, b[place]]), |_, _| {})
}

/// `a` times a number of its length, whose words `load` puts in RDX.
fn rows(
    code: &mut Routine,
    a: &[Value],
    load: impl Fn(&mut Routine, usize),
    mut after_row: impl FnMut(&mut Routine, &[Value]),
) -> Vec<Value> {
    let mut product = Vec::new();
    for place in 0..a.len() {
        code.stage("Add a times the next word of b.");
        load(code, place);
        add_row(code, &mut product, place, a);
        after_row(code, &product[place..]);
        code.park(product[place]);
    }
    product
}

/// The square of the next operand.
pub fn square(code: &mut Routine, n: usize) -> Vec<Value> {
    let a = code.pointer();
    let product = square_of(code, &code.limbs_at(a)[..n]);
    code.free(a);
    product
}

pub fn square_of(code: &mut Routine, a_limbs: &[Value]) -> Vec<Value> {
    code.stage("Sum the cross products, once each.");
    // They start at limb 1.
    let mut cross = Vec::new();
    for place in 0..a_limbs.len() - 1 {
        code.op(Mov, [Value::Rdx, a_limbs[place]]);
        add_row(code, &mut cross, 2 * place, &a_limbs[place + 1..]);
        code.park(cross[2 * place]);
        code.park(cross[2 * place + 1]);
    }

    code.stage("Double them in one carry chain, and add the squares of the words in the other.");
    let mut product = Vec::new();
    code.clear_flags();
    for &limb in a_limbs {
        code.op(Mov, [Value::Rdx, limb]);
        let (low, high) = code.mulx(Value::Rdx);
        for part in [low, high] {
            let place: usize = product.len();
            if let Some(&twice) = place.checked_sub(1).and_then(|place| cross.get(place)) {
                code.unpark(twice);
                code.op(Adcx, [twice, twice]);
                code.op(Adox, [part, twice]);
                code.free(twice);
            } else if place > 0 {
                add_both_carries(code, part);
            }
            code.park(part);
            product.push(part);
        }
    }
    product
}
