//! A batch of divsteps on 64-bit limbs, for the shortest chain of dependencies.

use super::matrix::Matrix;
use crate::multiplier::signed_mul_low;
use crate::unrolled::unrolled;

/// The steps in one run. A row of the run's matrix shares a limb with f or g, in three fields of `RUN` + 2 bits.
const RUN: usize = 19;
pub(super) const BATCH: usize = 3 * RUN;

/// `BATCH` steps on the low digits of f and g.
#[inline(always)]
pub(super) fn batch(zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let dot = |[u, v]: [i64; 2], x: i64, y: i64| signed_mul_low(u, x).wrapping_add(signed_mul_low(v, y));
    let [[mut u, mut v], [mut q, mut r]] = [[1, 0], [0, 1]];
    for _ in 0..BATCH / RUN {
        let [upper, lower] = run(zeta, f, g);
        (f, g) = (dot(upper, f, g) >> RUN, dot(lower, f, g) >> RUN);
        (u, v, q, r) = (dot(upper, u, q), dot(upper, v, r), dot(lower, u, q), dot(lower, v, r));
    }
    [[u, v], [q, r]]
}

/// `RUN` steps. The matrix starts as the identity times 2^`RUN` above the low bits of f and g, and is added, swapped
/// and halved along with them at no cost.
#[inline(always)]
fn run(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    const FIELD: usize = RUN + 2;
    const LOW: i64 = (1 << RUN) - 1;
    let mut f = (f & LOW) | (1 << (FIELD + RUN));
    let mut g = (g & LOW) | (1 << (2 * FIELD + RUN));
    unrolled!(if true, _step in 0..RUN => {
        (*zeta, f, g) = step(*zeta, f, g);
    });
    // The fields are signed, so each is rounded off to expose the ones above it.
    let above = |packed: i64| packed.wrapping_add(1 << (FIELD - 1)) >> FIELD;
    let row = |fields: i64| [fields.wrapping_sub(above(fields) << FIELD), above(fields)];
    [row(above(f)), row(above(g))]
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline(always)]
fn step(zeta: i64, f: i64, g: i64) -> (i64, i64, i64) {
    use crate::mask::Mask;

    let positive = Mask::from_high_bit(zeta.cast_unsigned()).limb().cast_signed();
    let odd = Mask::from_low_bit(g.cast_unsigned()).limb().cast_signed();
    let swap = positive & odd;
    let sum = g.wrapping_add((f ^ positive).wrapping_sub(positive) & odd);
    ((zeta ^ swap).wrapping_sub(1), f ^ ((f ^ g) & swap), sum >> 1)
}

/// The same by conditional moves, which no compiler promises. Each step then waits four cycles for the last, not six.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn step(zeta: i64, mut f: i64, g: i64) -> (i64, i64, i64) {
    let (mut sum, mut next) = (g.wrapping_add(f), zeta.wrapping_sub(1));
    // SAFETY: it changes only its outputs and the flags.
    unsafe {
        core::arch::asm!(
            "test {zeta}, {zeta}",
            "cmovs {sum}, {difference}",
            "shl {odd}, 63",
            "cmovns {sum}, {g}",
            "test {odd}, {zeta}",
            "cmovs {f}, {g}",
            "cmovs {next}, {opposite}",
            zeta = in(reg) zeta,
            g = in(reg) g,
            difference = in(reg) g.wrapping_sub(f),
            opposite = in(reg) (!zeta).wrapping_sub(1),
            odd = inout(reg) g => _,
            sum = inout(reg) sum,
            f = inout(reg) f,
            next = inout(reg) next,
            options(pure, nomem, nostack),
        );
    }
    (next, f, sum >> 1)
}

/// The same by conditional selections: nine instructions, not thirteen.
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
#[inline(always)]
fn step(mut zeta: i64, mut f: i64, g: i64) -> (i64, i64, i64) {
    let addend: i64;
    // SAFETY: it changes only its outputs and the flags.
    unsafe {
        core::arch::asm!(
            "tst {g}, #1",
            "csel {addend}, {f}, xzr, ne",
            // "Less" now means that the two swap.
            "ccmp {zeta}, #0, #0, ne",
            "cneg {addend}, {addend}, lt",
            "csel {f}, {g}, {f}, lt",
            "cinv {zeta}, {zeta}, lt",
            g = in(reg) g,
            addend = out(reg) addend,
            f = inout(reg) f,
            zeta = inout(reg) zeta,
            options(pure, nomem, nostack),
        );
    }
    (zeta.wrapping_sub(1), f, g.wrapping_add(addend) >> 1)
}

/// The same steps as [`batch`], on public numbers. While δ stays negative no step swaps, so one multiple of f cancels
/// several bits of g, and a shift then takes all its zeros at once.
#[inline(always)]
pub(super) fn batch_vartime(zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let ([[mut u, mut v], [mut q, mut r]], mut left) = ([[1i64, 0], [0, 1]], BATCH as u32);
    loop {
        let zeros = (g | 1 << left).trailing_zeros();
        (g, u, v, *zeta, left) = (g >> zeros, u << zeros, v << zeros, *zeta - i64::from(zeros), left - zeros);
        if left == 0 {
            return [[u, v], [q, r]];
        }
        if *zeta < 0 {
            (*zeta, f, g, u, v, q, r) = (!*zeta, g, f.wrapping_neg(), q, r, -u, -v);
        }
        // f·(f² − 2) is −1/f modulo 64.
        let bits = (*zeta + 1).min(left.min(6).into());
        let multiple = f.wrapping_mul(g).wrapping_mul(f.wrapping_mul(f).wrapping_sub(2)) & ((1 << bits) - 1);
        (g, q, r) = (g.wrapping_add(f.wrapping_mul(multiple)), q + u * multiple, r + v * multiple);
    }
}
