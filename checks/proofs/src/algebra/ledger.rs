//! What is known of the integers in one case of a proof, and what follows from it.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::congruence::known_division;
use super::dyadic::Dyadic;
use super::expansion::Expansion;
use super::interval::Interval;
use super::polynomial::{Polynomial, Variable, merged, without};
use super::solver::Solver;
use super::variables::{Knowledge, Variables};

const FEW_CARRIES: i128 = 4;

/// A quotient and a remainder.
#[derive(Clone)]
pub struct Division {
    /// ⌊x/2^k⌋.
    pub quotient: Polynomial,
    /// x mod 2^k.
    pub remainder: Polynomial,
}

/// How hard to look for the bounds of a dividend.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    /// By the ranges of its variables. That will do where the code keeps both quotient and remainder.
    Glance,
    /// By all that is known.
    Search,
}

/// Variables, and facts about them. Every polynomial that it takes or gives has an integer value.
#[derive(Clone)]
pub struct Ledger<'s> {
    solver: &'s Solver,
    word_bits: u32,
    variables: Variables,
    /// Polynomials that are at least 0.
    facts: Vec<Rc<Polynomial>>,
    divisions: FxHashMap<(Rc<Polynomial>, u32), Rc<Division>>,
    /// A modulus that is an operand.
    modulus: Option<Polynomial>,
    /// Two variables, and what their product equals.
    product: Option<([Variable; 2], Polynomial)>,
}

impl<'s> Ledger<'s> {
    /// With nothing known.
    pub fn new(solver: &'s Solver, word_bits: u32) -> Self {
        let (variables, facts, divisions) = Default::default();
        Self { solver, word_bits, variables, facts, divisions, modulus: None, product: None }
    }

    /// A new variable within `range`.
    pub fn free(&mut self, range: Interval) -> Polynomial {
        self.variable(Knowledge { range, ..Knowledge::default() })
    }

    /// A new variable that holds a word.
    pub fn word(&mut self) -> Polynomial {
        self.free(Interval::unsigned(self.word_bits))
    }

    /// One variable for `value`, which is known to lie in `range`.
    pub fn name(&mut self, value: Polynomial, range: Interval) -> Polynomial {
        let own = self.glance(&value);
        if value.variables().count() <= 1 && range.contains(&own) {
            return value;
        }
        let (range, is_integral) = (range.meet(own), value.partition(0).1.is_zero());
        if range.width().is_zero() {
            let constant = Polynomial::constant(range.low);
            self.assume_zero(value - &constant);
            return constant;
        }
        let definition = Some(Rc::new(value));
        let integral = definition.clone().filter(|_| is_integral);
        Polynomial::variable(self.variables.push_name(Knowledge { range, definition, integral, is_part: false }))
    }

    fn variable(&mut self, knowledge: Knowledge) -> Polynomial {
        if knowledge.range.width().is_zero() {
            return Polynomial::constant(knowledge.range.low);
        }
        Polynomial::variable(self.variables.push(knowledge))
    }

    /// Assumes that `small` ≤ `large`.
    pub fn assume_at_most(&mut self, small: &Polynomial, large: &Polynomial) {
        self.facts.push(Rc::new(self.expanded(&(large.clone() - small))));
    }

    /// Assumes that `inverse`·`low` ≡ −1 modulo the radix, where `low` is the lowest word of `modulus`.
    pub fn assume_modulus(&mut self, modulus: &Polynomial, low: &Polynomial, inverse: &Polynomial) {
        self.modulus = Some(modulus.clone());
        let product = &self.word() << self.word_bits.into();
        let variable = |word: &Polynomial| word.latest().filter(|&latest| *word == Polynomial::variable(latest));
        let factors = variable(low).zip(variable(inverse));
        self.product = factors.map(|factors| (factors.into(), product - &Polynomial::constant(1)));
    }

    /// The variable that `value` follows from, if that has just two values.
    pub fn switch(&self, value: &Polynomial) -> Option<Variable> {
        value.only_variable().filter(|&variable| self.variables[variable].range.width() == 1.into())
    }

    /// Whether `variable` is a part of a word, such as its top bit.
    pub fn is_part(&self, variable: Variable) -> bool {
        self.variables[variable].is_part
    }

    /// The two cases of a [`switch`](Self::switch).
    pub fn cases(&self, switch: Variable) -> [Self; 2] {
        let Interval { low, high } = &self.variables[switch].range;
        [low, high].map(|value| {
            let mut case = self.clone();
            case.fix(switch, value);
            case
        })
    }

    /// Assumes that a variable has a value. If it names a sum that is then at one of its bounds, so is each addend.
    fn fix(&mut self, variable: Variable, value: &Dyadic) {
        let constant = Rc::new(Polynomial::constant(value.clone()));
        let (definition, integral) = (Some(constant.clone()), Some(constant.clone()));
        let fixed = Knowledge { range: Interval::point(value), definition, integral, is_part: true };
        let Some(sum) = std::mem::replace(&mut self.variables[variable], fixed).definition else { return };
        let (sum, bounds) = (self.current(&sum), self.variables.range(&sum));
        if (bounds.low != *value && bounds.high != *value) || sum.terms().any(|(monomial, _)| monomial.len() > 1) {
            return self.assume_zero(sum - &constant);
        }
        for (monomial, coefficient) in sum.terms() {
            if let [addend] = monomial[..] {
                let Interval { low, high } = self.variables[addend].range.clone();
                self.fix(addend, &if (bounds.low == *value) == coefficient.is_negative() { high } else { low });
            }
        }
    }

    /// Solves the equation for its latest free variable, whose range is then a fact about earlier ones.
    fn assume_zero(&mut self, mut zero: Polynomial) {
        while let Some(latest) = zero.latest()
            && let Some(definition) = &self.variables[latest].definition
        {
            zero = zero.substituted(latest, definition);
        }
        let (value, range) = match zero.solved() {
            Some((variable, value)) => {
                self.variables[variable].definition = Some(Rc::new(value.clone()));
                (value, self.variables[variable].range.clone())
            }
            None => (zero, Interval::default()),
        };
        self.assume_at_most(&Polynomial::constant(range.low), &value);
        self.assume_at_most(&value, &Polynomial::constant(range.high));
    }

    /// `value`, with the constants in it that this case has fixed.
    pub fn current(&self, value: &Polynomial) -> Polynomial {
        let fixed = value.variables().filter(|&v| self.variables[v].range.low == self.variables[v].range.high);
        fixed.fold(value.clone(), |value, v| {
            value.substituted(v, &Polynomial::constant(self.variables[v].range.low.clone()))
        })
    }

    /// `value` in free variables. Two values are equal if these are.
    pub fn expanded(&self, value: &Polynomial) -> Polynomial {
        Expansion::new(&self.variables, value).finish()
    }

    /// The bounds of `value` by the ranges of its variables.
    pub fn glance(&self, value: &Polynomial) -> Interval {
        self.variables.range(value).rounded_in()
    }

    /// Whether `value` can be shown to lie in `range`.
    pub fn is_within(&self, value: &Polynomial, range: &Interval) -> Result<bool> {
        let (known, Some(expanded)) = self.narrow(value, |known| range.contains(known)) else { return Ok(true) };
        Ok((known.low >= range.low || self.excludes(&expanded, Side::Below, &range.low)?)
            && (known.high <= range.high || self.excludes(&expanded, Side::Above, &range.high)?))
    }

    /// Whether the facts contradict each other, so that this case cannot occur.
    pub fn is_impossible(&self) -> Result<bool> {
        self.excludes(&Polynomial::default(), Side::Above, &(-1).into())
    }

    /// The bounds of `value` once they are good enough. If they never are: the best, and `value` in free variables.
    fn narrow(&self, value: &Polynomial, is_enough: impl Fn(&Interval) -> bool) -> (Interval, Option<Polynomial>) {
        let mut expansion = Expansion::new(&self.variables, value);
        let mut known = expansion.range().rounded_in();
        while !is_enough(&known) {
            if !expansion.step() {
                return (known, Some(expansion.finish()));
            }
            known = known.meet(expansion.range().rounded_in());
        }
        (known, None)
    }

    /// Whether the facts rule out that a value in free variables lies on one side of `limit`.
    fn excludes(&self, value: &Polynomial, side: Side, limit: &Dyadic) -> Result<bool> {
        if self.facts.is_empty() {
            return Ok(false);
        }
        let limit = Polynomial::constant(limit.clone());
        let excess = if side == Side::Above { value.clone() - &limit } else { limit - value };
        let mut rows: Vec<Polynomial> = self.facts.iter().map(|fact| self.expanded(fact)).collect();
        rows.push(excess - &Polynomial::constant(1));
        // The solver takes m·p for an unknown of its own, so it is told that this is at most p times m's bound.
        if let Some(p) = self.modulus.as_ref().map(|modulus| self.expanded(modulus))
            && let Some(top) = p.latest()
        {
            let terms = rows.iter().flat_map(Polynomial::terms);
            let cofactors: BTreeSet<_> = terms.filter_map(|(monomial, _)| without(monomial, top)).collect();
            for cofactor in cofactors {
                let bound = Polynomial::constant(self.variables.monomial_range(&cofactor).high);
                rows.push(&(bound - &Polynomial::from_iter([(cofactor, 1.into())])) * &p);
            }
        }
        self.solver.refutes(&rows, |monomial| self.variables.monomial_range(monomial))
    }

    /// The bounds of a dividend. It looks for those that settle the quotient, or that leave just two values.
    fn search(&self, dividend: &Polynomial, bits: u32) -> Result<Interval> {
        let is_settled = |known: &Interval| known.quotients(bits).width().is_zero();
        let (mut known, expanded) = self.narrow(dividend, is_settled);
        let (quotients, one) = (known.quotients(bits), Dyadic::from(1));
        let Some(expanded) = expanded.filter(|_| quotients.width() <= 2.into()) else { return Ok(known) };
        for multiple in [&quotients.low + &one, quotients.high].map(|quotient| &quotient << bits.into()) {
            let before = &multiple - &one;
            for limit in [&before, &multiple] {
                if !is_settled(&known) && known.low < *limit && self.excludes(&expanded, Side::Below, limit)? {
                    known.low = limit.clone();
                }
            }
            for limit in [&multiple, &before] {
                if !is_settled(&known) && known.high > *limit && self.excludes(&expanded, Side::Above, limit)? {
                    known.high = limit.clone();
                }
            }
        }
        Ok(known)
    }

    /// Divides by 2^`bits`. The dividend must have integer coefficients.
    pub fn divide(&mut self, dividend: &Polynomial, bits: u32, effort: Effort) -> Result<Division> {
        assert!(dividend.partition(0).1.is_zero(), "congruences need integer coefficients");
        let key = (Rc::new(self.current(dividend)), bits);
        if !self.divisions.contains_key(&key) {
            let division = self.new_division(&key.0, bits, effort)?;
            self.divisions.insert(key.clone(), Rc::new(division));
        }
        let Division { quotient, remainder } = &*self.divisions[&key];
        Ok(Division { quotient: self.current(quotient), remainder: self.current(remainder) })
    }

    fn new_division(&mut self, dividend: &Polynomial, bits: u32, effort: Effort) -> Result<Division> {
        let (shift, remainders) = (i64::from(bits), Interval::unsigned(bits));
        if let Some(switch) = self.switch(dividend) {
            return Ok(self.interpolated(dividend, switch, bits));
        }
        if let Some(division) = self.shifted_division(dividend, bits, effort)? {
            return Ok(division);
        }
        // A sum of a few carries is how the code finds out whether to subtract p, and so it always gets a search.
        let mut range = self.glance(dividend);
        if effort == Effort::Search || range.width() <= FEW_CARRIES.into() {
            range = self.search(dividend, bits)?;
        }
        let quotients = range.quotients(bits);
        if quotients.width().is_zero() {
            let multiple = &quotients.low << shift;
            let range = range.plus(&Interval::point(&-&multiple));
            let remainder = self.name(dividend.clone() - &Polynomial::constant(multiple), range);
            return Ok(Division { quotient: Polynomial::constant(quotients.low), remainder });
        }
        if range.width() == 1.into() {
            let named = self.name(dividend.clone(), range);
            return self.divide(&named, bits, Effort::Glance);
        }

        if effort == Effort::Search
            && let Some(division) = self.unwrapped_division(dividend, bits)?
        {
            return Ok(division);
        }

        let is_part = bits < self.word_bits;
        // Only the parts of a word are looked up.
        let divided = |rest: &Polynomial| {
            let key = (is_part && rest.terms().len() == 1).then(|| (Rc::new(rest.clone()), bits))?;
            self.divisions.get(&key).map(|known| [known.quotient.clone(), known.remainder.clone()])
        };
        let known = known_division(&self.variables, dividend, bits, |rest| self.with_product(rest), divided);
        let (integral, remainder) = known.map(|[quotient, remainder]| (Rc::new(quotient), remainder)).unzip();
        let fresh = remainder
            .is_none()
            .then(|| self.variables.push(Knowledge { range: remainders, is_part, ..Knowledge::default() }));
        let remainder = remainder.or(fresh.map(Polynomial::variable)).expect("it is known or fresh");
        let definition = Some(Rc::new(&(dividend.clone() - &remainder) << -shift));
        let quotient = self.variable(Knowledge { range: quotients, definition, integral, is_part });
        if let Some(fresh) = fresh {
            self.variables[fresh].integral = Some(Rc::new(dividend.clone() - &(&quotient << shift)));
        }
        Ok(Division { quotient, remainder })
    }

    /// If a dividend has only two values, its quotient lies on the line through theirs.
    fn interpolated(&self, dividend: &Polynomial, switch: Variable, bits: u32) -> Division {
        let Interval { low, high } = &self.variables[switch].range;
        let [first, second] = [low, high].map(|value| {
            let value = dividend.substituted(switch, &Polynomial::constant(value.clone())).as_constant();
            Polynomial::constant(value.expect("there is no other variable").quotient(bits))
        });
        let step = Polynomial::variable(switch) - &Polynomial::constant(low.clone());
        let quotient = &(second - &first) * &step + &first;
        Division { remainder: dividend.clone() - &(&quotient << bits.into()), quotient }
    }

    /// With 0 ≤ y < 2^j, ⌊(2^j·x + y)/2^k⌋ = ⌊x/2^(k − j)⌋. So all the ways to cut a word at one place agree.
    fn shifted_division(&mut self, dividend: &Polynomial, bits: u32, effort: Effort) -> Result<Option<Division>> {
        let exponents = dividend.terms().filter(|(monomial, _)| !monomial.is_empty()).map(|(_, c)| c.exponent());
        let exponents: BTreeSet<u32> = exponents.map(|exponent| exponent.min(bits.into()) as u32).collect();
        let parts = |&places: &u32| {
            let (multiple, rest) = dividend.partition(places);
            (places > 0 && Interval::unsigned(places).contains(&self.glance(&rest))).then_some((places, multiple, rest))
        };
        let Some((places, multiple, rest)) = exponents.iter().rev().find_map(parts) else {
            return Ok(None);
        };
        let x = &multiple << -i64::from(places);
        let Division { quotient, remainder } = if places == bits {
            Division { quotient: self.name(x.clone(), self.glance(&x)), remainder: Polynomial::default() }
        } else {
            self.divide(&x, bits - places, effort)?
        };
        let remainder = self.name((&remainder << places.into()) + &rest, Interval::unsigned(bits));
        Ok(Some(Division { quotient, remainder }))
    }

    /// The code may keep the carry out of a word in one sum, and drop it in another. So this tries the dividend with the
    /// carries of its words put back.
    fn unwrapped_division(&mut self, dividend: &Polynomial, bits: u32) -> Result<Option<Division>> {
        let carry = |variable| Some(self.variables[variable].integral.as_ref()?.partition(bits).0);
        let carries: Polynomial = dividend.variables().filter_map(carry).sum();
        let unwrapped = dividend.clone() - &carries;
        if carries.is_zero() || !self.search(&unwrapped, bits)?.quotients(bits).width().is_zero() {
            return Ok(None);
        }
        let Division { quotient, remainder } = self.divide(&unwrapped, bits, Effort::Search)?;
        Ok(Some(Division { quotient: quotient + &(&carries << -i64::from(bits)), remainder }))
    }

    /// `value`, with the product that is known replaced.
    fn with_product(&self, value: Polynomial) -> Polynomial {
        let Some(([x, y], product)) = &self.product else { return value };
        let term = |(monomial, c): (&_, &Dyadic)| match without(monomial, *x).and_then(|rest| without(&rest, *y)) {
            Some(rest) => product.terms().map(|(factor, d)| (merged(&rest, factor), c * d)).collect(),
            None => Polynomial::from_iter([(merged(monomial, &[]), c.clone())]),
        };
        value.terms().map(|(monomial, c)| term((&monomial[..], c))).sum()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Below,
    Above,
}
