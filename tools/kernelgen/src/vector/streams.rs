//! The columns of multiplicand reduction on SSE2, whose registers are too few for a row and its sums.
//!
//! Each row is the last one moved up a digit, so place j of row r depends on r − j, and on whether the digit has passed
//! the two places where a top digit is folded in. That makes three *streams* of digits: before, between and after those
//! places. A quad holds four digits of a stream, so one operation reduces four rows, and no row waits for the last.
//!
//! Quad q has the digit for r − j = 4(q − 1) − i in lane i. The first two are the halves of a, the upper one first. What
//! leaves the last stream at the top enters the first one, two quads later.
//!
//! The compiler chooses what to spill, so the order of the steps moves the time by a tenth. This one was timed on Zen 5.

use std::mem::replace;

use super::program::Op::*;
use super::program::{Program, Value};
use super::shape::Shape;

/// Added to every digit of a multiplicand that may be negative, since products are unsigned.
const BIAS: u32 = 1 << 31;

/// The quads of the streams.
struct Streams([Vec<Value>; 3]);

/// The sums of the products of the rows of a by the digits of b. Sum i has columns i and i + 4.
pub fn columns(code: &mut Program, shape: Shape) -> [Value; 4] {
    let b = [0, 4].map(|first| code.op(LoadQuad(("b", first)), &[]));
    let digits: Vec<Value> = (0..8).map(|row| code.op(Pick([row % 4; 2]), &[b[row / 4]; 2])).collect();
    let streams = Streams::of_a(code, shape);

    let mut columns = shape.first_columns(code);
    if shape.subtracts {
        let error = bias_error(code, b);
        columns = columns.map(|column| column.map(|column| code.op(WideSub, &[column, error])));
    }
    // By diagonals, which take the quads in the order in which they are ready.
    for diagonal in 0..11usize {
        for (place, column) in columns.iter_mut().enumerate().rev() {
            if let Some(row @ ..8) = (diagonal + place).checked_sub(3) {
                let [(low, i), (high, j)] = [place, place + 4].map(|place| streams.digit(shape, row, place));
                let pair = code.op(Pick([i, j]), &[low, high]);
                *column = Some(code.mul_add(*column, pair, digits[row], false));
            }
        }
    }
    columns.map(|column| column.expect("there are rows"))
}

/// BIAS·Σ bⱼ, which the bias adds to every column.
fn bias_error(code: &mut Program, b: [Value; 2]) -> Value {
    let fourths = code.op(Add, &b);
    let [even, odd] = [[0, 2], [1, 3]].map(|lanes| code.op(Pick(lanes), &[fourths; 2]));
    let halves = code.op(Add, &[even, odd]);
    // The sum of all eight would not fit a lane.
    let [low, high] = [0, 1].map(|lane| code.op(Broadcast(lane), &[halves]));
    let bias = code.op(Constant([BIAS; 2]), &[]);
    let error = code.mul_add(None, bias, low, false);
    code.mul_add(Some(error), bias, high, false)
}

impl Streams {
    fn of_a(code: &mut Program, shape: Shape) -> Self {
        let [upper, lower] = [4, 0].map(|first| code.op(LoadQuad(("a", first)), &[]));
        let (starts, bias) = (starts(shape), shape.subtracts.then(|| code.op(QuadConstant(BIAS), &[])));
        let mut streams = [(); 3].map(|()| vec![upper]);
        // For each stream, the pieces that its last quad took a part of.
        let mut earlier = [None; 3];

        for quad in 1..4 {
            let mut digits = match (quad, bias) {
                (1, _) => lower,
                (_, Some(bias)) => code.op(Sub, &[bias, streams[2][quad - 2]]),
                (_, None) => streams[2][quad - 2],
            };
            streams[0].push(digits);
            for stream in (1..3).filter(|&stream| quad <= quad_of(7, starts[stream])) {
                // A top digit's piece lands at the stream's first place, so its quads straddle the stream's.
                let later = (quad < 3).then(|| piece(code, shape, streams[2][quad - 1], stream == 1));
                let start = starts[stream].cast_signed();
                for (pieces, lanes) in [(later, start - 4), (replace(&mut earlier[stream], later), start)] {
                    if let (Some(pieces), ..4) = (pieces, lanes) {
                        let pieces = if lanes == 0 { pieces } else { code.op(Slide(lanes), &[pieces]) };
                        digits = code.op(Add, &[digits, pieces]);
                    }
                }
                streams[stream].push(digits);
            }
        }
        // The later quads have the bias already.
        if let Some(bias) = bias {
            let early = streams.iter_mut().flat_map(|stream| &mut stream[..2]);
            early.for_each(|quad| *quad = code.op(Add, &[*quad, bias]));
        }
        Self(streams)
    }

    /// The quad and the lane of a row's digit.
    fn digit(&self, shape: Shape, row: usize, place: usize) -> (Value, usize) {
        let stream = starts(shape).partition_point(|&start| start <= place) - 1;
        (self.0[stream][quad_of(row, place)], (8 + place - row) % 4)
    }
}

/// One of the two pieces of `tops`·2^middle, cut at a digit's boundary.
fn piece(code: &mut Program, shape: Shape, tops: Value, is_lower: bool) -> Value {
    let shift = shape.middle % shape.width;
    if !is_lower {
        return code.op(Shr(shape.width - shift), &[tops]);
    }
    let (shifted, mask) = (code.op(Shl(shift), &[tops]), code.op(QuadConstant(shape.mask()), &[]));
    code.op(And, &[shifted, mask])
}

/// The lowest place of each stream.
fn starts(shape: Shape) -> [usize; 3] {
    [0, shape.middle / shape.width, shape.middle / shape.width + 1]
}

fn quad_of(row: usize, place: usize) -> usize {
    (7 + row - place) / 4
}
