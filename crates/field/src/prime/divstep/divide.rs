//! Batches of divsteps, applied to long numbers.

use super::matrix::Matrix;
#[cfg(not(all(target_pointer_width = "64", not(secant_limb32))))]
use super::narrow::{BATCH, batch};
#[cfg(all(target_pointer_width = "64", not(secant_limb32)))]
use super::wide::{BATCH, batch};
use crate::limb::{LIMB_BITS, SignedDoubleLimb, SignedLimb};
use crate::limbs::{Array, Limbs};
use crate::mask::Mask;
use crate::multiplier::{mul_low_bits, signed_mul_low, signed_mul_wide};
use crate::prime::modulus::Modulus;

const DIGIT_MASK: SignedLimb = (1 << BATCH) - 1;

type Digits<U> = <U as Limbs>::Double<SignedLimb>;

/// `numerator`/`denominator` mod p, or 0 if the denominator is 0. Both are below p.
#[inline(never)]
pub(crate) fn divide<U: Limbs>(modulus: &Modulus<U>, numerator: &U, denominator: &U) -> U {
    in_batches(modulus, numerator, denominator, batch, |_| false)
}

/// The same for public numbers, in half the time where limbs have 64 bits.
#[cfg(all(target_pointer_width = "64", not(secant_limb32)))]
#[inline(never)]
pub(crate) fn divide_vartime<U: Limbs>(modulus: &Modulus<U>, numerator: &U, denominator: &U) -> U {
    in_batches(modulus, numerator, denominator, super::wide::batch_vartime, |g| g.iter().all(|&digit| digit == 0))
}

/// Once g is 0 further steps change nothing, so it may stop when `has_ended` says so.
#[inline(always)]
fn in_batches<U: Limbs>(
    modulus: &Modulus<U>,
    numerator: &U,
    denominator: &U,
    batch: impl Fn(&mut SignedLimb, SignedLimb, SignedLimb) -> Matrix,
    has_ended: impl Fn(&[SignedLimb]) -> bool,
) -> U {
    let p = to_digits(modulus.value());
    let (mut f, mut g) = (p, to_digits(denominator));
    // Modulo p, d·denominator = f·numerator and e·denominator = g·numerator. Both stay in (−2p, p).
    let (mut d, mut e) = (Digits::<U>::filled(0), to_digits(numerator));
    // −(δ + 1/2), which is negative exactly when δ is positive.
    let mut zeta = -1;

    // From δ = 1/2, (45907·bits + 26313)/19929 steps suffice (Wuille, `safegcd-bounds`). This is the same, rounded up.
    let steps = ((2359 * modulus.bits() as u32) >> 10) as usize + 2;
    let mut done = 0;
    while done < steps && !has_ended(g.as_ref()) {
        let matrix = batch(&mut zeta, f[0], g[0]);
        // The next batch waits only for these.
        transform::<U>(&matrix, &mut f, &mut g, |sum, _, _| sum);
        let multiples = [multiple_of_p(modulus, matrix[0], &d, &e), multiple_of_p(modulus, matrix[1], &d, &e)];
        transform::<U>(&matrix, &mut d, &mut e, |sum, row, place| add_product(sum, multiples[row], p[place]));
        done += BATCH;
    }

    debug_assert!(g.as_ref().iter().all(|&digit| digit == 0), "the steps suffice");
    // Now f = ±1, unless the denominator was 0 and d is too.
    let (d_is_negative, f_is_negative) = (sign::<U>(&d), sign::<U>(&f));
    add_then_negate::<U>(&mut d, &p, d_is_negative, f_is_negative);
    let d_is_negative = sign::<U>(&d);
    add_then_negate::<U>(&mut d, &p, d_is_negative, 0);
    from_digits(&d)
}

/// The m for which u·d + v·e + m·p is divisible by 2^`BATCH`, with a quotient in (−2p, p).
#[inline(always)]
fn multiple_of_p<U: Limbs>(modulus: &Modulus<U>, [u, v]: [SignedLimb; 2], d: &Digits<U>, e: &Digits<U>) -> SignedLimb {
    // Adding p to whichever of d and e is negative brings both into (−p, p). The rest of m is in (−2^BATCH, 0].
    let lift = (u & sign::<U>(d)).wrapping_add(v & sign::<U>(e));
    let low = signed_mul_low(u, d[0]).wrapping_add(signed_mul_low(v, e[0]));
    let cancelling = mul_low_bits::<BATCH>(low.cast_unsigned(), modulus.neg_inverse());
    lift.wrapping_sub(lift.wrapping_sub(cancelling.cast_signed()) & DIGIT_MASK)
}

/// Sets (x, y) to (matrix·(x, y) + a correction)/2^`BATCH`, which must be exact. `correct` adds one digit of that to a
/// row's sum.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn transform<U: Limbs>(
    &[[u, v], [q, r]]: &Matrix,
    x: &mut Digits<U>,
    y: &mut Digits<U>,
    correct: impl Fn(SignedDoubleLimb, usize, usize) -> SignedDoubleLimb,
) {
    let mut upper = correct(add_product(signed_mul_wide(u, x[0]), v, y[0]), 0, 0);
    let mut lower = correct(add_product(signed_mul_wide(q, x[0]), r, y[0]), 1, 0);
    debug_assert!((upper | lower) as SignedLimb & DIGIT_MASK == 0, "the division is exact");
    for place in 1..digit_count::<U>() {
        upper = correct(add_product(add_product(upper >> BATCH, u, x[place]), v, y[place]), 0, place);
        lower = correct(add_product(add_product(lower >> BATCH, q, x[place]), r, y[place]), 1, place);
        (x[place - 1], y[place - 1]) = (upper as SignedLimb & DIGIT_MASK, lower as SignedLimb & DIGIT_MASK);
    }
    x[digit_count::<U>() - 1] = (upper >> BATCH) as SignedLimb;
    y[digit_count::<U>() - 1] = (lower >> BATCH) as SignedLimb;
}

#[inline(always)]
fn add_product(sum: SignedDoubleLimb, a: SignedLimb, b: SignedLimb) -> SignedDoubleLimb {
    sum.wrapping_add(signed_mul_wide(a, b))
}

/// Adds p to x if `add` is all ones, then negates it if `negate` is.
#[inline(never)]
fn add_then_negate<U: Limbs>(x: &mut Digits<U>, p: &Digits<U>, add: SignedLimb, negate: SignedLimb) {
    let mut carry: SignedLimb = 0;
    for place in 0..digit_count::<U>() {
        let digit = (x[place].wrapping_add(p[place] & add) ^ negate).wrapping_sub(negate).wrapping_add(carry);
        carry = digit >> BATCH;
        x[place] = if place + 1 < digit_count::<U>() { digit & DIGIT_MASK } else { digit };
    }
}

/// All ones if x is negative, else zero.
#[inline(always)]
fn sign<U: Limbs>(x: &Digits<U>) -> SignedLimb {
    Mask::from_high_bit(x[digit_count::<U>() - 1].cast_unsigned()).limb().cast_signed()
}

/// The last digit has room to spare for the sign and the factor of two.
const fn digit_count<U: Limbs>() -> usize {
    (U::LEN * LIMB_BITS + 1).div_ceil(BATCH)
}

fn to_digits<U: Limbs>(number: &U) -> Digits<U> {
    let mut digits = Digits::<U>::filled(0);
    for place in 0..digit_count::<U>() {
        digits[place] = number.window(place * BATCH).cast_signed() & DIGIT_MASK;
    }
    digits
}

fn from_digits<U: Limbs>(digits: &Digits<U>) -> U {
    let digit = |place: usize| digits.as_ref().get(place).map_or(0, |digit| digit.cast_unsigned());
    // Each limb starts as many bits further into its digit as a digit is short.
    let (mut number, mut place, mut shift) = (U::ZERO, 0, 0);
    for limb in number.as_mut() {
        if shift >= BATCH {
            (place, shift) = (place + 1, shift - BATCH);
        }
        *limb = (digit(place) >> shift) | (digit(place + 1) << (BATCH - shift));
        if const { !BATCH.is_multiple_of(LIMB_BITS - BATCH) } && 2 * BATCH - shift < LIMB_BITS {
            *limb |= digit(place + 2) << (2 * BATCH - shift);
        }
        (place, shift) = (place + 1, shift + LIMB_BITS - BATCH);
    }
    number
}
