//! Every scalar kernel that the registry calls for. The generated files and the tests both take them from here.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use secant_registry::{CURVE25519, Curve, Field, Umaal, prime_fields};

use crate::in_memory::calls;
use crate::in_memory::looping::Looping;
use crate::isa::{aarch64, armv6m, armv7m, rv32, x86};
use crate::kernel::code::Kernel;
use crate::kernel::function::{Function, Operation};
use crate::names::{module_name, words};
use crate::word::interleave::interleave;
use crate::word::program::Program;
use crate::word::tuning::{Tuned, Tuning};
use crate::word::{field, folded, lowering, montgomery, routine};
use crate::{adx, cortex_m, thumb1};

/// The most limbs that a number of the library has: see `Limbs` in `secant-field`, which has every length up to this.
const LONGEST_NUMBER: usize = 18;

/// The kernels of one generated file.
pub struct Group<I> {
    /// The curve whose prime they are for, or their length.
    pub name: String,
    /// The kernels.
    pub kernels: Vec<Kernel<I>>,
}

fn each_prime<I>(kernels: impl Fn(&BigUint) -> Vec<Kernel<I>>) -> Vec<Group<I>> {
    let primes = prime_fields().map(|(curve, field)| (module_name(curve), BigUint::from_bytes_be(field.modulus)));
    primes.map(|(name, p)| Group { name, kernels: kernels(&p) }).collect()
}

fn each_length<I>(lengths: impl Iterator<Item = usize>, kernels: impl Fn(usize) -> Vec<Kernel<I>>) -> Vec<Group<I>> {
    lengths.collect::<BTreeSet<_>>().into_iter().map(|n| Group { name: format!("n{n}"), kernels: kernels(n) }).collect()
}

fn curve25519<I>(kernels: Vec<Kernel<I>>) -> Group<I> {
    Group { name: CURVE25519.name.to_owned(), kernels }
}

type OwnKernels<I> = fn(&[Function], Tuning) -> Vec<Kernel<I>>;

/// On a 32-bit core, the `operations` for each sparse prime, for the length of each other, and for Curve25519. A sparse
/// prime's come from `own`, and with its curve's formulas.
fn routines<I: Looping>(own: OwnKernels<I>, operations: &[Operation], tuning: Tuning) -> Vec<Group<I>> {
    let (sparse, dense): (Vec<_>, Vec<_>) = prime_fields().partition(|(_, field)| field.is_sparse());
    let own = sparse.into_iter().map(|(curve, field)| {
        let function = |&operation| Function::modulo(operation, &BigUint::from_bytes_be(field.modulus), 32);
        let functions: Vec<_> = operations.iter().chain(&Operation::formulas(curve.a != [0])).map(function).collect();
        Group { name: module_name(curve), kernels: own(&functions, tuning) }
    });
    let folded =
        operations.iter().filter(|&&operation| operation != Operation::Half).chain(&Operation::FOLDED_FORMULAS);
    let folded: Vec<Function> = folded.map(|&operation| Function::folded(operation, 32)).collect();
    let kernel = |function: Function| routine::kernel(function.clone(), &field::program(&function, tuning));
    let shared = each_length(dense.into_iter().map(|(curve, _)| words(curve, 32)), |n| {
        operations.iter().map(|&operation| kernel(Function::of_length(operation, n))).collect()
    });
    own.chain(shared).chain([curve25519(calls::kernels(&folded, tuning))]).collect()
}

/// For each prime, on x86-64 with ADX. The short and sparse ones have their doubling and addition whole. The others were
/// no faster that way.
pub fn adx() -> Vec<Group<x86::Instruction>> {
    let folded = Operation::FOLDED.into_iter().chain([Operation::Select]).map(adx::folded::kernel);
    let folded = folded.chain(Operation::FOLDED_FORMULAS.map(adx::folded::formula));
    let own = prime_fields().map(|(curve, field)| {
        // The other two only build tables.
        let [double, add_distinct, ..] = Operation::formulas(curve.a != [0]);
        let formulas: &[_] = if field.is_sparse() { &[double, add_distinct] } else { &[] };
        Group { name: module_name(curve), kernels: adx::kernels(&BigUint::from_bytes_be(field.modulus), formulas) }
    });
    own.chain([curve25519(folded.collect())]).collect()
}

/// For each prime, on AArch64.
pub fn aarch64() -> Vec<Group<aarch64::Instruction>> {
    let kernel = |function: Function, program: fn(&Function) -> Program| {
        let mut kernel = lowering::inline(function.clone(), &program(&function));
        // More would make the compiler spill, and numbers of over six words leave no register free.
        interleave(&mut kernel.code, if function.words <= 6 { 2 } else { 0 });
        kernel
    };
    let modular = |function: &Function| montgomery::program(function, 64);
    let mut groups =
        each_prime(|p| Operation::MODULAR.map(|operation| kernel(Function::modulo(operation, p, 64), modular)).into());
    let folded = Operation::FOLDED.into_iter().chain([Operation::Select]);
    groups.push(curve25519(folded.map(|operation| kernel(Function::folded(operation, 64), folded::inline)).collect()));
    groups
}

/// On Armv6-M, and on the Cortex-M3, whose long multiplications end early: in the speed-first build, or else in the
/// size-first one, where a square is a product and even the product of two words is a subroutine.
pub fn armv6m(is_small: bool) -> Vec<Group<armv6m::Instruction>> {
    let tuning = armv6m::Instruction::TUNING;
    let mut groups = if is_small {
        let operations = [Operation::Mul, Operation::Add, Operation::Sub, Operation::Half];
        routines(thumb1::bytecode::kernels, &operations, Tuning { longest_inline: 1, ..tuning })
    } else {
        routines(calls::kernels, &Operation::MODULAR, tuning)
    };
    for Group { name, kernels } in &mut groups {
        let count = if name == CURVE25519.name { 3 } else { 2 };
        kernels.push(thumb1::look_up::look_up(kernels[0].contract.function.words, count));
    }
    groups
}

/// On RV32 with a multiplier, in the speed-first build.
pub fn rv32() -> Vec<Group<rv32::Instruction>> {
    routines(calls::kernels, &Operation::MODULAR, rv32::Instruction::TUNING)
}

/// On UMAAL, for the length of each prime that has none of its own.
pub fn umaal() -> Vec<Group<armv7m::Instruction>> {
    let shared = prime_fields().filter(|(_, field)| field.kernels.umaal == Umaal::AnyModulus);
    each_length(shared.map(|(curve, _)| words(curve, 32)), cortex_m::any_modulus::kernels)
}

/// On UMAAL, for the prime of `curve` if it has its own: in the speed-first build, or else in the size-first one.
pub fn own_umaal(curve: &Curve, is_small: bool) -> Option<Group<armv7m::Instruction>> {
    let Field::Prime(field) = curve.field else { return None };
    let kernels = if is_small { cortex_m::own_prime::small } else { cortex_m::own_prime::fast };
    let is_served = !is_small || cortex_m::own_prime::has_formulas(words(curve, 32));
    (field.kernels.umaal == Umaal::Sparse && is_served).then(|| Group {
        name: module_name(curve) + if is_small { "-small" } else { "" },
        kernels: kernels(&BigUint::from_bytes_be(field.modulus), curve.a != [0]),
    })
}

/// On UMAAL, for Curve25519, in both builds.
pub fn folded_umaal() -> Group<armv7m::Instruction> {
    curve25519(cortex_m::folded::kernels())
}

/// The looped product on UMAAL, for every length. It serves the scalar fields and the size-first build.
pub fn cios() -> Group<armv7m::Instruction> {
    Group { name: "cios".to_owned(), kernels: (1..=LONGEST_NUMBER).map(cortex_m::cios::kernel).collect() }
}

/// Division by divsteps, for the length of each prime and order up to `longest`.
fn divisions<I>(kernel: fn(usize) -> Kernel<I>, longest: usize) -> Group<I> {
    let orders = secant_registry::curves().map(|curve| curve.order_bits().div_ceil(32));
    let lengths: BTreeSet<usize> = orders.chain(prime_fields().map(|(curve, _)| words(curve, 32))).collect();
    Group { name: "divide".to_owned(), kernels: lengths.range(..=longest).copied().map(kernel).collect() }
}

/// Division on UMAAL.
pub fn divide() -> Group<armv7m::Instruction> {
    divisions(cortex_m::divide::kernel, cortex_m::divide::LONGEST)
}

/// Division on Armv6-M, in the speed-first build.
pub fn armv6m_divide() -> Group<armv6m::Instruction> {
    divisions(thumb1::divide::kernel, LONGEST_NUMBER)
}

/// The carry-less product on UMULL and UMLAL, for every binary field.
pub fn spaced() -> Group<armv7m::Instruction> {
    Group { name: "spaced".to_owned(), kernels: vec![cortex_m::spaced::block_product()] }
}
