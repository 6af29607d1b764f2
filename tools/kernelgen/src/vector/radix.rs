//! The vector forms of the methods in `secant-radix`, which states the bounds.
//!
//! Value i holds digits i and i + 4. Moving a number up a digit then renames three values and changes only the fourth,
//! so the multiplicand's reduction and the carries need not leave the vector unit.

use super::program::Op::*;
use super::program::{Program, Value};
use super::shape::Shape;
use super::streams;
use super::unit::Unit;

type Number = [Value; 4];

/// Loads b first, since NEON multiplies by a lane only from its first sixteen registers.
fn operands(code: &mut Program) -> [Number; 2] {
    let [b, a] = ["b", "a"].map(|name| code.load([(name, 0), (name, 4)], 4));
    [a, b].map(|values| std::array::from_fn(|place| values[place]))
}

/// The 64 products of intermediate reduction. As in the paper, the scalar core does the rest.
pub fn intermediate() -> Program {
    let mut code = Program::new("p192_column_pairs", &["pairs"], &["a", "b"], 8);
    code.output_type = "[[u64; 2]; 11]".to_owned();
    let [a, b] = operands(&mut code);
    let digits: Vec<Value> = (0..8).map(|row| code.op(Broadcast(row / 4), &[b[row % 4]])).collect();
    for column in 0..11usize {
        let places = column.saturating_sub(7)..4.min(column + 1);
        let sum = places.fold(None, |sum, place| Some(code.mul_add(sum, a[place], digits[column - place], false)));
        code.op(StoreWide(("pairs", column)), &[sum.expect("no column is empty")]);
    }
    code
}

pub fn multiplicand_name(shape: Shape) -> String {
    format!("{}_multiplicand", shape.name.to_lowercase())
}

pub fn multiplicand(shape: Shape, unit: &Unit) -> Program {
    let mut code = Program::new(&multiplicand_name(shape), &["product"], &["a", "b"], 8);
    let columns = if unit.has_many_registers { by_rows(&mut code, shape) } else { streams::columns(&mut code, shape) };
    let product = carry(&mut code, shape, columns);
    code.store([("product", 0), ("product", 4)], &product);
    code
}

/// The columns, a row at a time. Digits can be negative, so this needs signed products.
fn by_rows(code: &mut Program, shape: Shape) -> [Value; 4] {
    let [a, b] = operands(code);
    let (mut columns, mut rows) = (shape.first_columns(code), vec![a]);
    let digits: Vec<Value> = (0..8).map(|row| code.op(Broadcast(row / 4), &[b[row % 4]])).collect();
    for (row, &digit) in digits.iter().enumerate() {
        if row > 0 {
            next_row(code, shape, &mut rows);
        }
        for (column, factor) in columns.iter_mut().zip(rows[row]) {
            *column = Some(code.mul_add(*column, factor, digit, shape.subtracts));
        }
    }
    columns.map(|column| column.expect("there are rows"))
}

/// Moves the last row up a digit, and reduces it.
fn next_row(code: &mut Program, shape: Shape, rows: &mut Vec<Number>) {
    let last = rows.len() - 1;
    // No fold changes digits 5 to 7. Taking the top digit from where it last changed spares waiting for the last row.
    let source = if last < 4 { rows[0][3 - last] } else { rows[last - 3][0] };
    let top = code.op(Lower, &[source]);
    let mut row = [code.op(Raise, &[rows[last][3]]), rows[last][0], rows[last][1], rows[last][2]];
    fold(code, shape, &mut row, top, 0);
    rows.push(row);
}

/// Adds top·(2^MIDDLE ∓ 1) at digit `place`. The top is in lane 0.
fn fold(code: &mut Program, shape: Shape, number: &mut Number, top: Value, place: usize) {
    number[place] = code.op(if shape.subtracts { Sub } else { Add }, &[number[place], top]);
    let (middle, low_bits) = (place + shape.middle / shape.width, shape.width - shape.middle % shape.width);
    let low_piece = code.op(Shl(32 - low_bits), &[top]);
    for (place, piece, shift) in [(middle, low_piece, 32 - shape.width), (middle + 1, top, low_bits)] {
        let piece = if place < 4 { piece } else { code.op(Raise, &[piece]) };
        number[place % 4] = code.op(AddShr(shift), &[number[place % 4], piece]);
    }
}

/// Cuts each column into three pieces, and adds each to the digit where it belongs. No carry waits for another.
fn carry(code: &mut Program, shape: Shape, columns: [Value; 4]) -> Number {
    let mut piece = |shift: usize| {
        columns.map(|column| {
            let bits = code.op(Narrow(shift), &[column]);
            if shift == 32 { bits } else { code.with(And, bits, shape.mask()) }
        })
    };
    let (low, middle, upper_half) = (piece(0), piece(shape.width), piece(32));
    let high = 2 * shape.width - 32;

    let mut number = low;
    for place in 1..4 {
        number[place] = code.op(Add, &[number[place], middle[place - 1]]);
        if place > 1 {
            number[place] = code.op(AddShr(high), &[number[place], upper_half[place - 2]]);
        }
    }
    // Lane 0 of each is bound for digit 4 or 5, and lane 1 overflows.
    let spills = [code.op(AddShr(high), &[middle[3], upper_half[2]]), code.op(Shr(high), &[upper_half[3]])];
    for (place, spill) in spills.into_iter().enumerate() {
        let (raised, top) = (code.op(Raise, &[spill]), code.op(Lower, &[spill]));
        number[place] = code.op(Add, &[number[place], raised]);
        if shape.loan()[place] != 0 {
            let loan = code.op(Constant([shape.loan()[place], 0]), &[]);
            number[place] = code.op(Add, &[number[place], loan]);
        }
        fold(code, shape, &mut number, top, place);
    }
    number
}
