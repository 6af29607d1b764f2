//! Reads terms as integers.
//!
//! Each word becomes a polynomial, with a division for each carry, product and shift. A sum whose carry the code drops
//! is known only modulo the radix, until something needs its value: then the [`Ledger`] tries to show that the carries
//! which were dropped on the way add up to a constant. If it cannot, they stay as a variable, and the goal fails unless
//! it holds for any value of that. A mask splits the proof into two cases.

use std::rc::Rc;

use anyhow::{Error, Result, anyhow, bail, ensure};
use rustc_hash::FxHashMap;
use secant_kernelgen::kernel::domain::{Domain, Logic, Shift};

use crate::algebra::dyadic::Dyadic;
use crate::algebra::interval::Interval;
use crate::algebra::ledger::{Division, Effort, Ledger};
use crate::algebra::polynomial::{Polynomial, Variable};
use crate::term::{Node, Op, Term, Terms};

/// No kernel has more masks in a row than this, so a proof that meets more has lost its way.
const MOST_MASKS: usize = 8;

/// The words of a product that has a proof of its own.
#[derive(Clone)]
pub struct Product {
    /// The words of its factors.
    pub factors: [Vec<Term>; 2],
    /// Its words.
    pub words: Vec<Term>,
}

/// Some words, and what they are computed from.
pub struct Computation<'a> {
    /// All terms.
    pub terms: &'a Terms,
    /// The words that it starts from, and their values. Any other input or leftover may have any value.
    pub given: Vec<(Term, Polynomial)>,
    /// The products that it need not look into.
    pub products: &'a [Product],
    /// The words that it gives.
    pub results: &'a [Term],
}

/// Checks the values of the results in one case.
pub type Goal<'g> = &'g dyn Fn(&Ledger, &[Polynomial]) -> Result<()>;

#[derive(Clone)]
enum Value {
    Exact(Polynomial),
    /// The word is this, modulo the radix.
    Wrapped(Polynomial),
}

/// Why a term has no value yet.
enum Stop {
    /// It needs a case for each value of this variable.
    Split(Variable),
    Failure(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

impl Computation<'_> {
    /// Proves the goal in every case.
    pub fn prove(&self, ledger: Ledger, goal: Goal) -> Result<()> {
        let values: FxHashMap<_, _> =
            self.given.iter().map(|(term, value)| (*term, Rc::new(Value::Exact(value.clone())))).collect();
        let sources = |term| match self.product_of(term) {
            _ if values.contains_key(&term) => Some(Vec::new()),
            product => product.map(|product| product.factors.concat()),
        };
        let cone = self.terms.cone(self.results, sources);
        Case { computation: self, cone: &cone, bits: self.terms.bits(), ledger, values, masks: 0 }.prove(goal)
    }

    fn product_of(&self, term: Term) -> Option<&Product> {
        self.products.iter().find(|product| product.words.contains(&term))
    }
}

#[derive(Clone)]
struct Case<'a, 's> {
    computation: &'a Computation<'a>,
    /// The terms that the results depend on.
    cone: &'a [Term],
    bits: u32,
    ledger: Ledger<'s>,
    values: FxHashMap<Term, Rc<Value>>,
    /// How many splits led to it.
    masks: usize,
}

impl Case<'_, '_> {
    fn prove(mut self, goal: Goal) -> Result<()> {
        for &term in self.cone {
            match self.visit(term) {
                Ok(()) => {}
                Err(Stop::Failure(error)) => return Err(error),
                Err(Stop::Split(switch)) => {
                    ensure!(self.masks < MOST_MASKS, "there are too many cases");
                    let case = |ledger| Self { ledger, masks: self.masks + 1, ..self.clone() }.prove(goal);
                    return self.ledger.cases(switch).into_iter().try_for_each(case);
                }
            }
        }
        let results = self.all_exact(self.computation.results)?;
        goal(&self.ledger, &results).or_else(|error| if self.ledger.is_impossible()? { Ok(()) } else { Err(error) })
    }

    fn visit(&mut self, term: Term) -> Result<(), Stop> {
        if self.values.contains_key(&term) {
            return Ok(());
        }
        if let Some(product) = self.computation.product_of(term) {
            return Ok(self.product(product)?);
        }
        let value = match self.computation.terms.node(term) {
            Node::Constant(value) => Value::Exact(Polynomial::constant(i128::from(value))),
            Node::Input(_) | Node::Leftover(_) => Value::Exact(self.ledger.word()),
            Node::Apply(op, arguments) => self.apply(op, arguments)?,
        };
        self.values.insert(term, Rc::new(value));
        Ok(())
    }

    /// Its lower words are new variables, and its top word is what they leave.
    fn product(&mut self, Product { factors, words }: &Product) -> Result<()> {
        let [a, b] = [self.all_exact(&factors[0])?, self.all_exact(&factors[1])?];
        let mut values: Vec<Polynomial> = words[1..].iter().map(|_| self.ledger.word()).collect();
        let number = |words| Polynomial::number(words, self.bits);
        let top = &(&number(&a) * &number(&b) - &number(&values)) << -(values.len() as i64 * i64::from(self.bits));
        values.push(self.ledger.name(top, Interval::unsigned(self.bits)));
        self.values.extend(words.iter().zip(values).map(|(&word, value)| (word, Rc::new(Value::Exact(value)))));
        Ok(())
    }

    fn value(&self, term: Term) -> Result<Rc<Value>> {
        self.values.get(&term).cloned().ok_or_else(|| anyhow!("a product comes before its factors"))
    }

    fn exact(&mut self, term: Term) -> Result<Polynomial> {
        match &*self.value(term)? {
            Value::Exact(value) => Ok(self.ledger.current(value)),
            Value::Wrapped(value) => {
                let Division { quotient, remainder } = self.ledger.divide(value, self.bits, Effort::Search)?;
                // The low word of a product is a number in its own right, such as a word of Montgomery's quotient.
                if quotient.latest().is_none() || matches!(self.computation.terms.node(term), Node::Apply(Op::Low, _)) {
                    self.values.insert(term, Rc::new(Value::Exact(remainder.clone())));
                }
                Ok(remainder)
            }
        }
    }

    fn all_exact(&mut self, terms: &[Term]) -> Result<Vec<Polynomial>> {
        terms.iter().map(|&term| self.exact(term)).collect()
    }

    /// A number that is congruent to the word, with coefficients near 0. A mask, for one, is minus a bit.
    fn wrapped(&self, term: Term) -> Result<Polynomial> {
        let (Value::Exact(value) | Value::Wrapped(value)) = &*self.value(term)?;
        let half = Dyadic::power(self.bits - 1);
        let nearest = |c: &Dyadic| c - &(&(c + &half).quotient(self.bits) << self.bits.into());
        let value = self.ledger.current(value);
        let is_simple = value.latest().is_none() || self.ledger.switch(&value).is_some();
        Ok(if is_simple { value.terms().map(|(m, c)| (m.clone(), nearest(c))).collect() } else { value })
    }

    fn is_used(&self, op: Op, arguments: [Term; 3]) -> bool {
        self.computation.terms.find(op, arguments).is_some_and(|term| self.cone.binary_search(&term).is_ok())
    }

    fn apply(&mut self, op: Op, arguments @ [x, y, z]: [Term; 3]) -> Result<Value, Stop> {
        Ok(Value::Exact(match op {
            Op::Sum if !self.is_used(Op::Carry, arguments) => {
                return Ok(Value::Wrapped(self.wrapped(x)? + &self.wrapped(y)? + &self.wrapped(z)?));
            }
            Op::Difference if !self.is_used(Op::Borrow, arguments) => {
                return Ok(Value::Wrapped(self.wrapped(x)? - &self.wrapped(y)? - &self.wrapped(z)?));
            }
            Op::Low if !self.is_used(Op::High, arguments) => return Ok(Value::Wrapped(self.word_product(x, y)?)),
            Op::Sum | Op::Carry | Op::Difference | Op::Borrow | Op::Low | Op::High => {
                let total = match op {
                    Op::Sum | Op::Carry => self.exact(x)? + &self.exact(y)? + &self.exact(z)?,
                    Op::Difference | Op::Borrow => self.exact(x)? - &self.exact(y)? - &self.exact(z)?,
                    _ => self.word_product(x, y)?,
                };
                let Division { quotient, remainder } = self.cut(&total, self.bits)?;
                match op {
                    Op::Carry | Op::High => quotient,
                    Op::Borrow => Polynomial::default() - &quotient,
                    _ => remainder,
                }
            }
            Op::Logic(logic) => {
                if let Some((bit, width)) = self.masked_decrement(logic, x, y) {
                    let bit = self.exact(bit)?;
                    self.split_on(&bit)?;
                    // A case may leave the word just two values, of which one cannot occur.
                    let top = self.exact(x)?;
                    self.split_on(&top)?;
                    return Ok(Value::Exact(self.ledger.divide(&top, width, Effort::Search)?.remainder));
                }
                let operands = [self.exact(x)?, self.exact(y)?];
                self.logic(logic, operands)?
            }
            Op::Shift(shift, count) => self.shift(shift, x, count)?,
            Op::Select => {
                let (bit, [if_set, if_clear]) = (self.exact(z)?, [self.exact(x)?, self.exact(y)?]);
                // A bit or a mask needs no cases until it is used.
                let flags = [Polynomial::default(), Polynomial::constant(1), self.ones()];
                if !(flags.contains(&if_set) && flags.contains(&if_clear)) {
                    self.split_on(&bit)?;
                }
                &(if_set - &if_clear) * &bit + &if_clear
            }
            Op::IsZero => return Err(anyhow!("a result depends on a test for 0").into()),
        }))
    }

    /// A number is reduced modulo 2^m − 1 by subtracting a bit and masking its `top` word. What the mask drops follows
    /// from that bit. This gives the bit and the mask's width.
    fn masked_decrement(&self, logic: Logic, top: Term, mask: Term) -> Option<(Term, u32)> {
        let terms = self.computation.terms;
        let taken = |term, wanted| match terms.node(term) {
            Node::Apply(op, [_, y, z]) if op == wanted && matches!(terms.node(y), Node::Constant(0)) => Some(z),
            _ => None,
        };
        let (Logic::And, Node::Constant(mask)) = (logic, terms.node(mask)) else { return None };
        let bit = std::iter::successors(taken(top, Op::Difference), |&borrow| taken(borrow, Op::Borrow)).last()?;
        (mask.trailing_ones() == mask.count_ones()).then_some((bit, mask.count_ones()))
    }

    /// Goes on only if `value` is not one of two.
    fn split_on(&self, value: &Polynomial) -> Result<(), Stop> {
        self.ledger.switch(value).map_or(Ok(()), |switch| Err(Stop::Split(switch)))
    }

    fn word_product(&mut self, x: Term, y: Term) -> Result<Polynomial, Stop> {
        let factors = [self.exact(x)?, self.exact(y)?];
        factors.iter().try_for_each(|factor| self.split_on(factor))?;
        Ok(&factors[0] * &factors[1])
    }

    fn ones(&self) -> Polynomial {
        Polynomial::constant(Interval::unsigned(self.bits).high)
    }

    /// The bit that `value` is a mask of, if it is one.
    fn mask_bit(&self, value: &Polynomial) -> Option<Polynomial> {
        let switch = Polynomial::variable(self.ledger.switch(value)?);
        let Interval { low, high } = self.ledger.glance(&switch);
        let bits = [switch.clone() - &Polynomial::constant(low), Polynomial::constant(high) - &switch];
        bits.into_iter().find(|bit| bit * &self.ones() == *value)
    }

    fn cut(&mut self, value: &Polynomial, place: u32) -> Result<Division> {
        self.ledger.divide(value, place, Effort::Glance)
    }

    fn shift(&mut self, shift: Shift, word: Term, count: u32) -> Result<Polynomial, Stop> {
        let (x, bits) = (self.exact(word)?, self.bits);
        if shift != Shift::SignedRight && self.mask_bit(&x).is_some() {
            self.split_on(&x)?;
        }
        Ok(match shift {
            Shift::Left => self.cut(&(&x << count.into()), bits)?.remainder,
            Shift::Right => self.cut(&x, count)?.quotient,
            Shift::SignedRight if count == bits - 1 => &self.sign(word)? * &self.ones(),
            Shift::SignedRight => {
                let fill = Polynomial::constant(&Dyadic::power(bits) - &Dyadic::power(bits - count));
                let value = &self.sign(word)? * &fill + &self.cut(&x, count)?.quotient;
                self.ledger.name(value, Interval::unsigned(bits))
            }
        })
    }

    /// The top bit. If the word is a small signed number, that is whether it wrapped.
    fn sign(&mut self, word: Term) -> Result<Polynomial> {
        let half = Dyadic::power(self.bits - 1);
        if let Value::Wrapped(value) = &*self.value(word)?
            && self.ledger.is_within(value, &Interval::new(-&half, &half - &1.into()))?
        {
            return Ok(Polynomial::default() - &self.ledger.divide(value, self.bits, Effort::Search)?.quotient);
        }
        let x = self.exact(word)?;
        Ok(self.cut(&x, self.bits - 1)?.quotient)
    }

    fn logic(&mut self, logic: Logic, [x, y]: [Polynomial; 2]) -> Result<Polynomial, Stop> {
        let word = |value: &Polynomial| value.as_constant()?.to_u64();
        if let Some((x, y)) = word(&x).zip(word(&y)) {
            return Ok(Polynomial::constant(i128::from(Op::Logic(logic).evaluate(self.bits, [x, y, 0]))));
        }
        for (x, y) in [(&x, &y), (&y, &x)] {
            // A square masks every word by the top bit of another, which would be too many cases.
            let is_top_bit = |bit: &Polynomial| bit.latest().is_some_and(|variable| self.ledger.is_part(variable));
            match (logic, word(y), self.mask_bit(y)) {
                (Logic::And, _, Some(bit)) if is_top_bit(&bit) && x.latest().is_some() => {
                    return Ok(self.ledger.name(x * &bit, Interval::unsigned(self.bits)));
                }
                (_, _, Some(_)) => self.split_on(y)?,
                (_, Some(constant), _) if self.mask_bit(x).is_none() => {
                    if let Some(value) = self.with_constant(logic, x, constant)? {
                        return Ok(value);
                    }
                }
                _ => {}
            }
        }
        if logic != Logic::And && (self.are_disjoint(&x, &y)? || self.are_disjoint(&y, &x)?) {
            let is_bit = |value| Interval::unsigned(1).contains(&self.ledger.glance(value));
            let range = Interval::unsigned(if is_bit(&x) && is_bit(&y) { 1 } else { self.bits });
            return Ok(self.ledger.name(x + &y, range));
        }
        [x, y].iter().try_for_each(|operand| self.split_on(operand))?;
        Err(anyhow!("{logic:?} of two words is no arithmetic").into())
    }

    fn with_constant(&mut self, logic: Logic, x: &Polynomial, constant: u64) -> Result<Option<Polynomial>> {
        let (ones, width) = (self.computation.terms.ones(), constant.count_ones());
        let is_low = constant.trailing_ones() == width;
        Ok(match logic {
            Logic::And if constant == 0 => Some(Polynomial::default()),
            Logic::And if constant == ones => Some(x.clone()),
            Logic::And if is_low => Some(self.cut(x, width)?.remainder),
            Logic::And if constant.trailing_zeros() + width == self.bits => {
                Some(&self.cut(x, self.bits - width)?.quotient << (self.bits - width).into())
            }
            Logic::Or | Logic::Xor if constant == 0 => Some(x.clone()),
            Logic::Xor if constant == ones || is_low && Interval::unsigned(width).contains(&self.ledger.glance(x)) => {
                Some(Polynomial::constant(i128::from(constant)) - x)
            }
            _ => None,
        })
    }

    /// Whether `below` lies under the lowest bit that `above` can have, or they are bits that are never both set.
    fn are_disjoint(&self, above: &Polynomial, below: &Polynomial) -> Result<bool> {
        let Some(zeros) = above.terms().map(|(_, coefficient)| coefficient.exponent()).min() else {
            bail!("0 is no operand")
        };
        let bit = Interval::unsigned(1);
        if bit.contains(&self.ledger.glance(above)) && bit.contains(&self.ledger.glance(below)) {
            return self.ledger.is_within(&(above.clone() + below), &bit);
        }
        Ok(Interval::unsigned(zeros.try_into()?).contains(&self.ledger.glance(below)))
    }
}
