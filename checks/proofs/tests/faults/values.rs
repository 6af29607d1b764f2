//! Wrong values on each instruction set.

use secant_kernelgen::isa::{aarch64, armv6m, armv7m, rv32, x86};
use secant_kernelgen::kernel::code::Kernel;
use secant_kernelgen::kernel::function::Formula::{AddDistinct, Double};
use secant_kernelgen::kernel::function::Operation::{self, *};
use secant_kernelgen::kernel::instruction::Instruction;
use secant_kernelgen::kernels::{self, Group};

use crate::mutants::{Edit, assert_refused, mutant, mutants, pick, refusal};
use crate::samples::Pair;

const P256: &str = "secp256r1";

/// Whether two kernels for P-256 agree on hard operands.
fn agree<I: Instruction>(right: &Kernel<I>, other: &Kernel<I>) -> bool {
    let function = &right.contract.function;
    let top = (function.prime.as_ref().unwrap() >> (256 - I::WORD_BITS)).try_into().unwrap();
    Pair::new([right, other]).agree_at_the_edges(function.words, top)
}

/// The faults of one instruction set.
struct Faults<I> {
    groups: Vec<Group<I>>,
    dropped_carry: Edit<I>,
    swapped_registers: Edit<I>,
    wrong_constant: Edit<I>,
    /// In every place, it leaves the last subtraction of P-256's sum undone, or never takes it back.
    no_final_subtraction: Edit<I>,
    /// In its last place, it loses the second borrow of a difference modulo 2^255 − 19.
    rare_carry: Edit<I>,
}

impl<I: Instruction> Faults<I> {
    fn are_refused(&self) {
        let product = pick(&self.groups, P256, Mul);
        assert_eq!(refusal(&[&product]), None);
        for edit in [self.dropped_carry, self.swapped_registers, self.wrong_constant] {
            let mutant = mutant(&product, edit);
            assert!(!agree(&product, &mutant) && refusal(&[&mutant]).is_some());
        }

        let right = pick(&self.groups, P256, Add);
        let mut sum = right.clone();
        while let Some(next) = { mutants(&sum, self.no_final_subtraction).next() } {
            sum = next;
        }
        assert!(!agree(&right, &sum) && refusal(&[&sum]).is_some());

        self.rare_carry_is_refused();
        self.no_fault_is_proved(&product);
    }

    fn rare_carry_is_refused(&self) {
        let difference = pick(&self.groups, "curve25519", Sub);
        // A subroutine that the kernel does not call may come after the fault's place.
        let is_wrong = |mutant: &Kernel<I>| {
            // 0 − (2^256 − 1) borrows twice.
            !Pair::new([&difference, mutant])
                .agree(|index| if index < difference.contract.function.words { 0 } else { u64::MAX })
        };
        let mutant = mutants(&difference, self.rare_carry).rfind(is_wrong).expect("the fault has a place");
        let (pair, mut random) = (Pair::new([&difference, &mutant]), fastrand::Rng::with_seed(0));
        assert!((0..1_000_000).all(|_| pair.agree(|_| random.u64(..))));
        assert_refused(&[&mutant], "not shown to be congruent");
    }

    /// Whichever carry is dropped or instruction left out, a product that is still proved is still right.
    fn no_fault_is_proved(&self, product: &Kernel<I>) {
        let most = if std::env::var("FULL").is_ok_and(|full| full == "true") { 200 } else { 4 };
        let spread = |edit: Edit<I>| mutants(product, edit).step_by(mutants(product, edit).count().div_ceil(most));
        for mutant in spread(self.dropped_carry).chain(spread(|_| Some(Vec::new()))) {
            assert!(refusal(&[&mutant]).is_some() || agree(product, &mutant));
        }
    }
}

#[test]
#[ignore = "needs z3"]
fn on_x86() {
    use x86::Instruction::{Binary, Mulx};
    use x86::Op::{Adc, Add, And, Cmovc, Mov};
    use x86::Operand::Immediate;

    Faults {
        groups: kernels::adx(),
        dropped_carry: |i| if let Binary(Adc, x, y) = *i { Some(vec![Binary(Add, x, y)]) } else { None },
        swapped_registers: |i| if let Mulx(x, y, z) = *i { Some(vec![Mulx(y, x, z)]) } else { None },
        wrong_constant: |i| match *i {
            Binary(Mov, x, Immediate(y @ 2..)) => Some(vec![Binary(Mov, x, Immediate(y ^ 2))]),
            _ => None,
        },
        no_final_subtraction: |i| matches!(i, Binary(Cmovc, ..)).then(Vec::new),
        rare_carry: |i| if let Binary(And, x, _) = *i { Some(vec![Binary(And, x, Immediate(0))]) } else { None },
    }
    .are_refused();
}

#[test]
#[ignore = "needs z3"]
fn on_aarch64() {
    use aarch64::Instruction::{Binary, CselBorrow, LdrLiteral};
    use aarch64::Op::{Adcs, Adds, And, Subs};

    Faults {
        groups: kernels::aarch64(),
        dropped_carry: |i| if let Binary(Adcs, z, x, y) = *i { Some(vec![Binary(Adds, z, x, y)]) } else { None },
        swapped_registers: |i| if let Binary(Subs, z, x, y) = *i { Some(vec![Binary(Subs, z, y, x)]) } else { None },
        wrong_constant: |i| if let LdrLiteral(z, value) = *i { Some(vec![LdrLiteral(z, value ^ 2)]) } else { None },
        no_final_subtraction: |i| if let CselBorrow(z, x, _) = *i { Some(vec![Binary(And, z, x, x)]) } else { None },
        rare_carry: |i| if let CselBorrow(z, ..) = *i { Some(vec![LdrLiteral(z, 0)]) } else { None },
    }
    .are_refused();
}

fn umaal(is_small: bool) -> Vec<Group<armv7m::Instruction>> {
    vec![kernels::own_umaal(secant_registry::named("P-256").unwrap(), is_small).unwrap(), kernels::folded_umaal()]
}

#[test]
#[ignore = "needs z3"]
fn on_cortex_m4() {
    use armv7m::Instruction::{Binary, Movw, Multiply};
    use armv7m::Op::{Adcs, Adds, And, Sbc, Sbcs};
    use armv7m::Operand::Immediate;

    Faults {
        groups: umaal(false),
        dropped_carry: |i| if let Binary(Adcs, z, x, y) = *i { Some(vec![Adds.of(z, x, y)]) } else { None },
        swapped_registers: |i| {
            if let Multiply(op, [x, y], z) = *i { Some(vec![Multiply(op, [y, x], z)]) } else { None }
        },
        wrong_constant: |i| if let Binary(Sbcs, z, x, Immediate(0)) = *i { Some(vec![Sbcs.of(z, x, 2)]) } else { None },
        no_final_subtraction: |i| match *i {
            Binary(Sbc, z, ..) | Binary(Sbcs, z, _, Immediate(0)) => Some(vec![Movw(z, 0)]),
            _ => None,
        },
        rare_carry: |i| if let Binary(And, z, ..) = *i { Some(vec![Movw(z, 0)]) } else { None },
    }
    .are_refused();
}

#[test]
#[ignore = "needs z3"]
fn on_cortex_m0_and_m3() {
    use armv6m::Instruction::{Adds, Binary, Movs, Subs};
    use armv6m::Op::{Adcs, Ands};

    Faults {
        groups: kernels::armv6m(false),
        dropped_carry: |i| if let Binary(Adcs, x, y) = *i { Some(vec![Adds(x, x, y)]) } else { None },
        swapped_registers: |i| if let Subs(z, x, y) = *i { Some(vec![Subs(z, y, x)]) } else { None },
        wrong_constant: |i| if let Movs(z, 1) = *i { Some(vec![Movs(z, 3)]) } else { None },
        no_final_subtraction: |i| matches!(i, Binary(Ands, ..)).then(Vec::new),
        rare_carry: |i| if let Binary(Ands, z, _) = *i { Some(vec![Movs(z, 0)]) } else { None },
    }
    .are_refused();
}

#[test]
#[ignore = "needs z3"]
fn on_rv32() {
    use rv32::Instruction::{Addi, Binary, Lui};
    use rv32::Op::{And, Sltu, Sub};
    use rv32::ZERO;

    Faults {
        groups: kernels::rv32(),
        dropped_carry: |i| if let Binary(Sltu, z, ..) = *i { Some(vec![Lui(z, 0)]) } else { None },
        swapped_registers: |i| if let Binary(Sub, z, x, y) = *i { Some(vec![Binary(Sub, z, y, x)]) } else { None },
        wrong_constant: |i| if let Addi(z, ZERO, value) = *i { Some(vec![Addi(z, ZERO, value ^ 2)]) } else { None },
        no_final_subtraction: |i| if let Binary(And, z, ..) = *i { Some(vec![Lui(z, 0)]) } else { None },
        rare_carry: |i| if let Binary(And, z, ..) = *i { Some(vec![Lui(z, 0)]) } else { None },
    }
    .are_refused();
}

/// Sums that are not reduced, or wrongly, and a product whose operands break the bound that it relies on.
#[test]
#[ignore = "needs z3"]
fn bounds() {
    use secant_kernelgen::kernel::function::Kind;

    for (prime, lost, cause) in [
        ("secp224r1", x86::Op::Cmovc, "not shown to be below p"),
        ("secp521r1", x86::Op::Sbb, "not shown to be congruent"),
    ] {
        let mut sum = pick(&kernels::adx(), prime, Add);
        sum.code
            .lines
            .retain(|line| !matches!(line.instruction(), Some(x86::Instruction::Binary(op, ..)) if *op == lost));
        assert_refused(&[&sum], cause);
    }

    let mut product = kernels::cios().kernels.swap_remove(7);
    assert_eq!(refusal(&[&product]), None);
    product.contract.function.operands[0].1 = Kind::Number;
    assert_refused(&[&product], "the result is not shown");
}

#[test]
#[ignore = "needs z3"]
fn formulas() {
    use armv7m::Instruction::{Binary, Data};
    use armv7m::Op::Subs;
    use armv7m::Operand::Immediate;

    let groups = umaal(true);
    let kernel = |operation: Operation| pick(&groups, "secp256r1-small", operation);
    let [mul, sub, half, double, add] = &[Mul, Sub, Half, Formula(Double), Formula(AddDistinct)].map(kernel);
    for formula in [double, add] {
        assert_eq!(refusal(&[mul, sub, half, formula]), None);
        assert_refused(&[sub, half, formula], "it needs Mul");
    }
    // A line of the formula loads another coordinate.
    let other_slot: Edit<_> = |i| match i {
        Data(bytes) if bytes.len() > 1 => Some(vec![Data([&[bytes[0] ^ 0x80], &bytes[1..]].concat())]),
        _ => None,
    };
    assert_refused(&[mul, sub, half, &mutant(add, other_slot)], "it does not compute its steps");
    assert!(mutants(double, other_slot).all(|mutant| refusal(&[mul, sub, half, &mutant]).is_some()));
    // The loop counts in twos.
    let twos: Edit<_> = |i| if let Binary(Subs, z, x, Immediate(1)) = *i { Some(vec![Subs.of(z, x, 2)]) } else { None };
    assert_refused(&[mul, sub, half, &mutants(double, twos).next_back().unwrap()], "SecretBranch");
}

#[test]
#[ignore = "takes seconds unless it is optimised"]
fn selections_and_carryless_products() {
    use armv7m::Bytewise::Sel;
    use armv7m::Instruction::{Binary, Bytes, Multiply};
    use armv7m::Long::{Umlal, Umull};
    use armv7m::Op::And;
    use armv7m::Operand::Immediate;

    let select = pick(&kernels::umaal(), "n8", Select);
    assert_eq!(refusal(&[&select]), None);
    let swapped =
        mutant(&select, |i| if let Bytes(Sel, z, x, y) = *i { Some(vec![Bytes(Sel, z, y, x)]) } else { None });
    assert_refused(&[&swapped], "it takes the wrong words");

    let product = &kernels::spaced().kernels[0];
    assert_eq!(refusal(&[product]), None);
    let lost: Edit<_> = |i| if let Multiply(Umlal, z, x) = *i { Some(vec![Multiply(Umull, z, x)]) } else { None };
    // One more bit lets a carry cross a gap.
    let wide: Edit<_> = |i| {
        if let Binary(And, z, x, Immediate(y)) = *i { Some(vec![Binary(And, z, x, Immediate(y | 2))]) } else { None }
    };
    for edit in [lost, wide] {
        assert_refused(&[&mutant(product, edit)], "not shown to be the product");
    }
}

#[test]
#[ignore = "takes seconds unless it is optimised"]
fn a_scan_that_misses_an_entry() {
    use armv6m::Instruction::SubsByte;
    use secant_kernelgen::isa::arm::R2;

    let scan = pick(&kernels::armv6m(true), "secp160r1", LookUp(2));
    assert_refused(
        &[&mutant(&scan, |i| (*i == SubsByte(R2, 1)).then(|| vec![SubsByte(R2, 2)]))],
        "it does not find entry 1",
    );
}
