//! The prime fields' programs for NEON and SSE2.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use num_bigint::BigUint;
use secant_kernelgen::vector::program::{Op, Place, Program, Step, Value};
use secant_radix::Shape;

use super::lane::{Lanes, Montgomery};
use crate::algebra::dyadic::Dyadic;
use crate::algebra::interval::Interval;
use crate::algebra::polynomial::Polynomial;
use crate::algebra::solver::Solver;

/// The width of the digits in a pair of Montgomery products.
const DIGIT_BITS: u32 = 29;

/// Two lanes, or four.
type Vector = Vec<Polynomial>;

/// The words of the arguments.
type Memory = BTreeMap<Place, Polynomial>;

/// Proves a Montgomery product or square in each lane.
pub fn prove_pair(program: &Program, p: &BigUint) -> Result<()> {
    let (solver, form) =
        (Solver::default(), Montgomery { p, bits: 32, digits: p.bits().div_ceil(32) as usize, bound: p.clone() });
    let mut run = Run::new(program, Lanes::new(&solver, DIGIT_BITS));
    let factors = [["a0", "b0"], ["a1", "b1"]].map(|names| {
        let factors = form.factors(&mut run.lanes, !program.inputs.contains(&names[1]));
        names.into_iter().zip(&factors).for_each(|(name, words)| run.pass(name, words));
        factors
    });
    run.prove(&|run| {
        ["first", "second"]
            .into_iter()
            .zip(&factors)
            .try_for_each(|(name, factors)| form.check(&run.lanes, factors, &run.output(name)))
    })
}

/// Proves a product in the redundant radix: digits up to the limit give such digits again.
pub fn prove_redundant<S: Shape>(program: &Program) -> Result<()> {
    let (solver, bits) = (Solver::default(), S::WIDTH as u32);
    let (run, [a, b]) = Run::on_digits::<S>(program, &solver);
    let p = S::P.iter().rfold(BigUint::ZERO, |high, &digit| (high << bits) + digit);
    run.prove(&|run| {
        let digits = run.output("product");
        let error =
            Polynomial::number(&digits, bits) - &(&Polynomial::number(&a, bits) * &Polynomial::number(&b, bits));
        ensure!(
            digits.len() == a.len() && run.lanes.ledger.expanded(&error).is_multiple_of(&p),
            "the result is not shown to be congruent"
        );
        for digit in &digits {
            ensure!(
                run.lanes.ledger.is_within(digit, &Interval::new(0, i128::from(S::LIMIT)))?,
                "a digit is not shown to be in range"
            );
        }
        Ok(())
    })
}

/// Proves the columns of the products of b by each half of a, which the scalar core then reduces.
pub fn prove_columns<S: Shape>(program: &Program) -> Result<()> {
    let solver = Solver::default();
    let (run, [a, b]) = Run::on_digits::<S>(program, &solver);
    let column = |column: usize, half: &[Polynomial]| {
        half.iter().enumerate().filter_map(|(place, digit)| Some(digit * b.get(column.checked_sub(place)?)?)).sum()
    };
    let expected: Vec<Polynomial> =
        (0..11).flat_map(|index| a.chunks(4).map(move |half| column(index, half))).collect();
    run.prove(&|run| {
        let sums = run.output("pairs");
        ensure!(
            sums.iter().map(|sum| run.lanes.ledger.expanded(sum)).eq(expected.iter().cloned()),
            "a column is not shown to be the sum"
        );
        Ok(())
    })
}

#[derive(Clone)]
struct Run<'a> {
    program: &'a Program,
    lanes: Lanes<'a>,
    memory: Memory,
    /// The results of the steps so far.
    values: Vec<Vec<Vector>>,
}

impl<'a> Run<'a> {
    fn new(program: &'a Program, lanes: Lanes<'a>) -> Self {
        Self { program, lanes, memory: Memory::new(), values: Vec::new() }
    }

    fn on_digits<S: Shape>(program: &'a Program, solver: &'a Solver) -> (Self, [Vec<Polynomial>; 2]) {
        let mut run = Self::new(program, Lanes::new(solver, 1));
        let factors = ["a", "b"].map(|name| {
            let digits = S::P.map(|_| run.lanes.ledger.free(Interval::new(0, i128::from(S::LIMIT))));
            run.pass(name, &digits);
            digits.to_vec()
        });
        (run, factors)
    }

    fn pass(&mut self, name: &'static str, words: &[Polynomial]) {
        self.memory.extend((0..).map(|place| (name, place)).zip(words.iter().cloned()));
    }

    /// The words of an argument, up to the first that was not written.
    fn output(&self, name: &'static str) -> Vec<Polynomial> {
        (0..).map_while(|place| self.memory.get(&(name, place)).cloned()).collect()
    }

    /// Runs the rest of the steps, with a case for each value of a selection's mask.
    fn prove(mut self, goal: &dyn Fn(&Self) -> Result<()>) -> Result<()> {
        for Step { op, operands } in &self.program.steps[self.values.len()..] {
            let value = |&Value(step, result): &Value| {
                self.values[step][result].iter().map(|lane| self.lanes.ledger.current(lane)).collect()
            };
            let operands: Vec<Vector> = operands.iter().map(value).collect();
            if *op == Op::Select
                && let Some(switch) = operands[0].iter().find_map(|mask| self.lanes.ledger.switch(mask))
            {
                let case = |lanes| Self { lanes, ..self.clone() }.prove(goal);
                return self.lanes.cases(switch).into_iter().try_for_each(case);
            }
            let results = self.step(*op, &operands)?;
            self.values.push(results);
        }
        goal(&self)
    }

    fn step(&mut self, op: Op, operands: &[Vector]) -> Result<Vec<Vector>> {
        let (zero, constant) = (Polynomial::default(), |value: u64| Polynomial::constant(i128::from(value)));
        let word = |(name, first): Place, offset: usize| {
            self.memory.get(&(name, first + offset)).cloned().context("it loads a stray word")
        };
        let lanes: Vec<&[Polynomial]> = operands.iter().map(Vec::as_slice).collect();
        let vector = match (op, &lanes[..]) {
            (Op::Load(places, count), []) => {
                return (0..count).map(|offset| places.iter().map(|&place| word(place, offset)).collect()).collect();
            }
            (Op::Store(places), _) => {
                for (offset, pair) in operands.iter().enumerate() {
                    self.store(places.map(|(name, first)| (name, first + offset)), pair, 32)?;
                }
                return Ok(Vec::new());
            }
            (Op::StoreWide((name, index)), [pair]) => {
                return self.store([0, 1].map(|lane| (name, 2 * index + lane)), pair, 64).map(|()| Vec::new());
            }
            (Op::Constant(values), []) => values.map(|value| constant(value.into())).into(),
            (Op::WideConstant(values), []) => values.map(constant).into(),
            (Op::Raise, [[low, _]]) => vec![zero, low.clone()],
            (Op::Lower, [[_, high]]) => vec![high.clone(), zero],
            (Op::Broadcast(lane), [pair @ [_, _]]) => vec![pair[lane].clone(); 2],
            (Op::LoadQuad(place), []) => (0..4).map(|offset| word(place, offset)).collect::<Result<_>>()?,
            (Op::QuadConstant(value), []) => vec![constant(value.into()); 4],
            (Op::Slide(count), [quad @ [_, _, _, _]]) => {
                let source = |lane: usize| quad.get(lane.checked_add_signed(-count)?).cloned();
                (0..4).map(|lane| source(lane).unwrap_or_default()).collect()
            }
            (Op::Pick([i, j]), [x @ [_, _, _, _], y @ [_, _, _, _]]) => vec![x[i].clone(), y[j].clone()],
            _ => {
                let takes_quads = matches!(op, Op::Add | Op::Sub | Op::And | Op::Shl(_) | Op::Shr(_));
                let width = lanes.first().filter(|_| takes_quads).map_or(2, |first| first.len());
                ensure!(lanes.iter().all(|operand| operand.len() == width), "an operand has the wrong number of lanes");
                let each = |lane: usize| in_lane(&mut self.lanes, op, &Vec::from_iter(lanes.iter().map(|x| &x[lane])));
                (0..width).map(each).collect::<Result<_>>()?
            }
        };
        Ok(vec![vector])
    }

    fn store(&mut self, places: [Place; 2], pair: &[Polynomial], bits: u32) -> Result<()> {
        ensure!(pair.len() == places.len(), "it stores a quad");
        for (place, value) in places.into_iter().zip(pair) {
            ensure!(self.program.outputs.contains(&place.0), "it stores to an input");
            self.memory.insert(place, self.lanes.unsigned(value, bits)?);
        }
        Ok(())
    }
}

/// The meaning of an operation that treats all lanes alike.
fn in_lane(lanes: &mut Lanes, op: Op, operands: &[&Polynomial]) -> Result<Polynomial> {
    let shifted_down = |lanes: &mut Lanes, value, bits, count: usize| {
        let value = lanes.unsigned(value, bits)?;
        lanes.cut(&value, count as u32).map(|division| division.quotient)
    };
    let product = |lanes: &mut Lanes, x, y, is_signed| {
        let read = if is_signed { Lanes::signed } else { Lanes::unsigned };
        anyhow::Ok(&read(lanes, x, 32)? * &read(lanes, y, 32)?)
    };
    Ok(match (op, operands) {
        (Op::Shl(count), &[x]) => x << count as i64,
        (Op::MulLow, &[x, y]) => x * y,
        (Op::Narrow(0), &[x]) => x.clone(),
        (Op::Insert(count), &[x, y]) => {
            let x = lanes.unsigned(x, 32)?;
            ensure!(lanes.ledger.is_within(&x, &Interval::unsigned(count as u32))?, "an insertion may meet other bits");
            x + &(y << count as i64)
        }
        (Op::And, &[x, mask]) => {
            let mask = mask.as_constant().and_then(|mask| mask.to_u64()).filter(|mask| (mask + 1).is_power_of_two());
            lanes.unsigned(x, mask.context("a mask is not of low bits")?.count_ones())?
        }
        (Op::Select, &[mask, x, y]) => match mask.as_constant() {
            Some(mask) if mask.is_zero() => y.clone(),
            Some(mask) if mask == (-1).into() => x.clone(),
            _ => bail!("a selection has no mask"),
        },
        (Op::Add | Op::WideAdd, &[x, y]) => x.clone() + y,
        (Op::Sub | Op::WideSub, &[x, y]) => x.clone() - y,
        (Op::Shr(count), &[x]) => lanes.upper_part(x, 32, count as u32)?,
        (Op::AddShr(count), &[x, y]) => shifted_down(lanes, y, 32, count)? + x,
        (Op::Sign, &[x]) => sign(lanes, x)?,
        (Op::AddSign, &[x, y]) => sign(lanes, y)? + x,
        (Op::Mul { is_signed }, &[x, y]) => product(lanes, x, y, is_signed)?,
        (Op::MulAdd { is_signed }, &[sum, x, y]) => product(lanes, x, y, is_signed)? + sum,
        (Op::Narrow(count), &[x]) => lanes.upper_part(x, 64, count as u32)?,
        (Op::WideShr(count), &[x]) => shifted_down(lanes, x, 64, count)?,
        (Op::WideAddShr(count), &[x, y]) => shifted_down(lanes, y, 64, count)? + x,
        _ => bail!("an operation has no place in a prime field"),
    })
}

/// −1 if the lane is negative, and otherwise 0. For a difference of digits, that is what it has above a digit.
fn sign(lanes: &mut Lanes, value: &Polynomial) -> Result<Polynomial> {
    let (value, radix) = (lanes.signed(value, 32)?, Dyadic::power(DIGIT_BITS));
    let is_small = lanes.ledger.is_within(&value, &Interval::new(-&radix, &radix - &1.into()))?;
    Ok(lanes.cut(&value, if is_small { DIGIT_BITS } else { 31 })?.quotient)
}
