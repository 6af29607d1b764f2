//! Hard operands within a contract, and what the oracle makes of them.

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::{BoxedStrategy, Just, Strategy, any, prop_oneof};
use proptest::sample::select;
use secant_kernelgen::isa::armv7m;
use secant_kernelgen::kernel::code::Kernel;
use secant_kernelgen::kernel::concrete::{Concrete, Tracked};
use secant_kernelgen::kernel::domain::Domain;
use secant_kernelgen::kernel::function::{Formula, Function, Kind, Operation};
use secant_kernelgen::kernel::instruction::Instruction;
use secant_kernelgen::kernel::interpreter::{Fault, Outcome, call};
use secant_kernelgen::kernels::{self, Group};
use secant_oracle::{BigUint, Field, hard, power_of_two};
use secant_registry::Form;

use crate::formulas;

const CASES: u32 = 64;

/// The operands of one call, each as one number, and its result.
#[derive(Debug, PartialEq)]
pub struct Case {
    /// Each number, and its length in words.
    operands: Vec<(BigUint, usize)>,
    result: BigUint,
}

#[derive(Debug, PartialEq)]
pub enum Failure {
    Fault(Fault),
    WrongResult(Case),
}

/// The kernel's own prime. If it takes any: the registry's primes and orders of its length, and any odd number.
fn moduli(function: &Function, word_bits: usize) -> BoxedStrategy<BigUint> {
    if let Some(p) = &function.prime {
        return Just(p.clone()).boxed();
    }
    let primes = secant_registry::prime_fields().map(|(_, field)| field.modulus);
    let known = primes.chain(secant_registry::curves().map(|curve| curve.order)).map(BigUint::from_bytes_be);
    let known: Vec<BigUint> = known.filter(|p| (p.bits() as usize).div_ceil(word_bits) == function.words).collect();
    let odd = hard::nonzero_below(&power_of_two(function.words * word_bits - 1)).prop_map(|half| 2u8 * half + 1u8);
    if known.is_empty() { odd.boxed() } else { prop_oneof![select(known), odd].boxed() }
}

/// The bound on an element, and the R that it is scaled by.
fn bound_and_scale(function: &Function, p: &BigUint, radix: &BigUint) -> (BigUint, BigUint) {
    if function.form == Form::Folded { (radix.clone(), 1u8.into()) } else { (p.clone(), radix % p) }
}

/// Any coordinates will do, since a formula is a list of polynomials. Some cases repeat one, as equal points would.
fn formula_cases(formula: Formula, function: &Function, word_bits: usize) -> Vec<Case> {
    let (n, p) = (function.words, function.prime.as_ref().expect("a formula is for one prime"));
    let (f, r) = (Field::Prime(p.clone()), power_of_two(n * word_bits));
    let (bound, scale) = bound_and_scale(function, p, &r);
    let joined = |all: &[BigUint]| all.iter().rfold(BigUint::ZERO, |sum, x| sum * &r + x);
    let cases = RefCell::new(Vec::new());
    hard::check(CASES / 2, (vec(hard::below(&bound), 8), 1..4usize, 0..12usize), |(mut numbers, times, repeated)| {
        if repeated < 3 {
            numbers[repeated + 2] = numbers[0].clone();
        }
        let mut rest = &numbers[..];
        let operand = |&(_, kind): &(&str, Kind)| match kind {
            Kind::Coordinates(count) | Kind::Updated(count) => (joined(rest.split_off(..count).unwrap()), count * n),
            Kind::Count => (times.into(), 1),
            Kind::Mask => (BigUint::from(if times == 1 { u64::MAX } else { 0 }), 1),
            _ => (BigUint::ZERO, 0),
        };
        let operands = function.operands.iter().map(operand).collect();
        let values = std::array::from_fn(|index| f.div(&numbers[index], &scale));
        let results: Vec<_> = formulas::results(formula, &f, values, times).iter().map(|x| f.mul(x, &scale)).collect();
        cases.borrow_mut().push(Case { operands, result: joined(&results) });
    });
    cases.into_inner()
}

pub fn cases(function: &Function, word_bits: usize) -> Vec<Case> {
    if let Operation::Formula(formula) = function.operation {
        return formula_cases(formula, function, word_bits);
    }
    let (n, r) = (function.words, power_of_two(function.words * word_bits));
    let kinds: Vec<Kind> = function.operands.iter().map(|&(_, kind)| kind).collect();
    let is_folded = function.form == Form::Folded;
    let count = if let Operation::LookUp(count) = function.operation { count } else { 2 };
    let numbers = moduli(function, word_bits).prop_flat_map(|p| {
        let is_residue = |index: usize| matches!(kinds.get(index), Some(Kind::Residue | Kind::Updated(_)));
        let bound = |index: usize| if is_residue(index) && !is_folded { p.clone().max(8u8.into()) } else { r.clone() };
        (Just(p.clone()), hard::below(&bound(0)), hard::below(&bound(1)))
    });
    // Tables of one entry and of the most, with the index at either end and between.
    let indices = prop_oneof![1 => Just(0), 1 => Just(255), 6 => 0..20usize];
    let indices = indices.prop_flat_map(|last| (Just(last), prop_oneof![Just(0), Just(last), 0..=last]));

    let cases = RefCell::new(Vec::new());
    hard::check(CASES, (numbers, indices, any::<bool>()), |((p, a, b), (last, index), coin)| {
        let f = Field::Prime(p.clone());
        let within = |number, index: usize| {
            if kinds.get(index) == Some(&Kind::Residue) && !is_folded { f.reduce(number) } else { number }
        };
        let (a, mut b, scale) = (within(a, 0), within(b, 1), bound_and_scale(function, &p, &r).1);
        // Half of the time b is made for a hard result instead, since that is what strains the last subtraction.
        match function.operation {
            // These leave a sum or a difference just beyond 256 bits, or just within, and make it carry twice.
            Operation::Add if coin && is_folded => b = (&r * 2u8 - 1u8 - &a - b % 77u8) % &r,
            Operation::Sub if coin && is_folded => b = (&r + &a + 38u8 - b % 77u8) % &r,
            Operation::Mul if coin => b = f.div(&f.mul(&b, &scale), &a),
            Operation::Add if coin => b = f.sub(&b, &a),
            Operation::Sub if coin => b = f.sub(&a, &b),
            Operation::Divide if b.modinv(&p).is_none() => b = BigUint::ZERO,
            _ => {}
        }
        let y = f.reduce(a.clone()).max(1u8.into());
        let entry = |index: usize| (((&b * &r + &a) * &r + &b) * (2 * index + 1) + index) % r.pow(count as u32);
        let operand = |&(name, kind): &(&str, Kind)| match kind {
            Kind::Residue | Kind::Number => (if name == "a" { a.clone() } else { b.clone() }, n),
            Kind::Modulus => {
                let radix = power_of_two(word_bits);
                (&p + (&radix - p.modinv(&radix).unwrap()) * &r, n + 1)
            }
            Kind::Mask => (BigUint::from(if coin { u64::MAX } else { 0 }), 1),
            Kind::Table => {
                ((0..=last).map(|index| entry(index) << (count * n * word_bits * index)).sum(), count * n * (last + 1))
            }
            Kind::Index => (index.into(), 1),
            Kind::LastIndex => (last.into(), 1),
            Kind::Unused => (BigUint::ZERO, 0),
            Kind::Updated(_) => (y.clone(), n),
            Kind::Coordinates(_) | Kind::Count => unreachable!("only a formula has these"),
        };
        let result = match function.operation {
            Operation::Mul => f.div(&f.mul(&a, &b), &scale),
            Operation::Square => f.div(&f.square(&a), &scale),
            Operation::Add => f.add(&a, &b),
            Operation::Sub => f.sub(&a, &f.reduce(b.clone())),
            Operation::ScaleAdd(k) => f.add(&a, &(&b * k)),
            Operation::Half => f.div(&a, &2u8.into()),
            Operation::Divide => b.modinv(&p).map_or(BigUint::ZERO, |inverse| f.mul(&a, &inverse)),
            Operation::NegateIf if coin => &p - &y,
            Operation::NegateIf => y.clone(),
            Operation::Select => if coin { &a } else { &b }.clone(),
            Operation::LookUp(_) => entry(index),
            // No product reaches this polynomial's degree.
            Operation::CarrylessProduct => Field::binary(2 * n * word_bits, &[]).mul(&a, &b),
            Operation::Formula(_) => unreachable!("it has cases of its own"),
        };
        cases.borrow_mut().push(Case { operands: function.operands.iter().map(operand).collect(), result });
    });
    cases.into_inner()
}

fn words<I: Instruction>(number: &BigUint, count: usize) -> impl Iterator<Item = u64> {
    let words =
        if I::WORD_BITS == 64 { number.to_u64_digits() } else { number.iter_u32_digits().map(u64::from).collect() };
    words.into_iter().chain(std::iter::repeat(0)).take(count)
}

/// The words of the least number that is congruent to `element`.
fn reduced<I: Instruction>(element: &[u64], function: &Function) -> Vec<u64> {
    let number = element.iter().rfold(BigUint::ZERO, |sum, &word| (sum << I::WORD_BITS) + word);
    words::<I>(&(number % function.prime.as_ref().unwrap()), element.len()).collect()
}

pub fn run<'k, I: Instruction>(
    kernel: &'k Kernel<I>,
    case: &Case,
    overlap: Option<usize>,
) -> Result<Outcome<'k, I, Tracked<u64>>, Fault> {
    let d = Concrete::new(I::WORD_BITS);
    let operand = |((number, count), (_, kind)): (&(BigUint, usize), &(&str, Kind))| {
        words::<I>(number, *count)
            .map(|word| if kind.is_public() { d.constant(word) } else { d.secret(word) })
            .collect()
    };
    let operands: Vec<Vec<_>> = case.operands.iter().zip(&kernel.contract.function.operands).map(operand).collect();
    call(&d, kernel, &operands, overlap)
}

/// Runs the kernel on every case, with its result in each allowed place by turns.
pub fn verdict<I: Instruction>(kernel: &Kernel<I>) -> Result<(), Failure> {
    let function = &kernel.contract.function;
    let overlaps = [None].into_iter().chain(kernel.contract.overlaps.iter().copied().map(Some)).cycle();
    let length = function.result_words() + function.updates().map(|(_, words)| words).sum::<usize>();
    for (case, overlap) in cases(function, I::WORD_BITS as usize).into_iter().zip(overlaps) {
        let result = run(kernel, &case, overlap).map_err(Failure::Fault)?.result;
        let mut result: Vec<u64> = result.iter().map(|word| word.value).collect();
        if function.form == Form::Folded && function.operation != Operation::Select {
            result = result.chunks(function.words).flat_map(|element| reduced::<I>(element, function)).collect();
        }
        if !result.into_iter().eq(words::<I>(&case.result, length)) {
            return Err(Failure::WrongResult(case));
        }
    }
    Ok(())
}

/// The kernels on UMAAL that P-256 has to itself.
pub fn p256(is_small: bool) -> Vec<Group<armv7m::Instruction>> {
    Vec::from_iter(kernels::own_umaal(secant_registry::named("P-256").unwrap(), is_small))
}

/// A kernel by its group and its operation.
pub fn find<I>(groups: Vec<Group<I>>, name: &str, operation: Operation) -> Kernel<I> {
    let mut kernels = groups.into_iter().filter(|group| group.name == name).flat_map(|group| group.kernels);
    kernels.find(|kernel| kernel.contract.function.operation == operation).unwrap()
}
