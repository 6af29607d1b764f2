//! The datapaths, one instruction at a time, against the oracle.

use std::cell::RefCell;
use std::collections::HashSet;

use secant_accel_fpga::registers::{LENGTH, PART, WIPE};
use secant_accel_fpga::{Bus, Refusal};
use secant_fpga_sim::{Config, Exposed, Simulator};
use secant_oracle::hard::{below, check};
use secant_oracle::{BigUint, Curve, Field, power_of_two};

use crate::support::{assemble, simulate};

pub fn instructions_are_right_in_constant_time(config: Config) {
    let device = RefCell::new(Exposed::new(config, simulate(config)));
    let Config::Montgomery { width } = config else {
        let curve = config.curves()[0];
        return check_field(&device, &Curve::new(curve).field, curve.parameters().field_bits(), &1u8.into(), 100);
    };
    let check_modulus = |modulus: BigUint, cases| {
        let r = device.borrow_mut().set_modulus(&modulus);
        let inverse = r.modinv(&modulus).unwrap();
        check_field(&device, &Field::Prime(modulus), r.bits() as usize - 1, &inverse, cases);
    };
    config.curves().iter().for_each(|&curve| check_modulus(Curve::new(curve).field.size(), 20));
    // Every length, with moduli that need not be prime or fill their top word.
    for words in 3..=most_words(width) {
        let (top, least) = (power_of_two(words * width), power_of_two((words - 1) * width));
        check_modulus(&top - 1u8, 2);
        check(1, below(&(top - &least)), |offset| check_modulus((&least + offset) | BigUint::from(1u8), 2));
    }
}

fn most_words(width: usize) -> usize {
    521usize.div_ceil(width).min(64)
}

/// `scale` is the factor that a product picks up.
fn check_field(device: &RefCell<Exposed<Simulator>>, field: &Field, bits: usize, scale: &BigUint, cases: u32) {
    let program = assemble(
        "mul r2, r0, r1\n square r3, r0\n add r4, r0, r1\n sub r5, r0, r1\n set r6, 1\n\
         sub r7, r0, r0\n zero r7\n select r7, r0, r1\n zero r0\n select r8, r6, r1\n\
         move r9, r0\n bit r9\n select r10, r0, r1\n mul r1, r0, r1",
    );
    let times = RefCell::new(HashSet::new());
    check(cases, (below(&field.size()), below(&field.size())), |(a, b)| {
        let device = &mut *device.borrow_mut();
        // At the shortest latency, the polls see the end of an instruction most sharply.
        device.bus.set_latency(3);
        device.write(0, &a);
        device.write(1, &b);
        let start = device.bus.cycles();
        device.issue(&program);
        times.borrow_mut().insert(device.bus.cycles() - start);

        let product = field.mul(&field.mul(&a, &b), scale);
        let expected = [
            a.clone(),
            product.clone(),
            product,
            field.mul(&field.square(&a), scale),
            field.add(&a, &b),
            field.sub(&a, &b),
            1u8.into(),
            a.clone(),
            if a == BigUint::ZERO { 1u8.into() } else { b.clone() },
            (&a << 1) % power_of_two(bits),
            if a.bit(bits as u64 - 1) { a } else { b },
        ];
        for (register, value) in expected.iter().enumerate() {
            assert_eq!(&device.read(register), value, "r{register} in {field:?}");
        }
    });
    assert_eq!(times.borrow().len(), 1, "cycle counts {times:?}");
}

pub fn settings_are_checked(config: Config) {
    let most = most_words(config.parameters()[0].1) as u32;
    let mut device = Exposed::new(config, simulate(config));
    for (length, is_valid) in [(0, false), (2, false), (3, true), (most, true), (most + 1, false), (1 << 31 | 3, false)]
    {
        device.bus.write(LENGTH, length);
        assert_eq!(device.settle().refusal, (!is_valid).then_some(Refusal::BadValue), "length {length}");
        device.command(WIPE);
    }
    for (part, is_valid) in [(1023, true), (1024, false), (1 << 31, false)] {
        device.bus.write(PART, part);
        assert_eq!(device.settle().refusal, (!is_valid).then_some(Refusal::BadValue), "part {part}");
        device.command(WIPE);
    }
}
