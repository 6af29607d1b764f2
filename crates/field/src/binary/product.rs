//! Multiplication, squaring and reduction on 64-bit limbs.

use super::blocks::{block, two_blocks};
use super::carryless::Carryless;
use super::polynomial::Polynomial;
use super::words::{Words, add_shifted, unrolls};
use crate::limb::{LIMB_BITS, Limb};
use crate::limbs::{Array, Limbs};
use crate::unrolled::unrolled;
use crate::written_out;

/// A product before reduction: entry k is two words wide and starts at word k, so that neighbours overlap.
type Columns<P, C> = <<P as Polynomial>::Limbs as Limbs>::Double<<C as Carryless>::Wide>;

/// The words of a third of an element.
type Third = [Limb; 3];

#[inline(always)]
pub(super) fn mul<P: Polynomial, C: Carryless>(c: C, a: &Words<P, C>, b: &Words<P, C>) -> Words<P, C> {
    let mut columns = if const { C::MULTIPLIES_IN_THIRDS && matches!(P::Limbs::LEN, 7 | 9) && !cfg!(feature = "small") }
    {
        in_thirds::<P, C>(c, a, b)
    } else {
        pairwise::<P::Limbs, C>(c, a, b)
    };
    reduce::<P, C>(c, &mut columns)
}

/// Karatsuba's identity on every pair of words: aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) + aᵢbᵢ + aⱼbⱼ.
///
/// Costs n(n + 1)/2 word products, and unlike the recursive form needs no padding for the odd lengths that NIST's
/// fields have.
#[inline(always)]
fn pairwise<U: Limbs, C: Carryless>(c: C, a: &U::Of<C::Word>, b: &U::Of<C::Word>) -> U::Double<C::Wide> {
    let n = U::LEN;
    let mut diagonal = U::Of::<C::Wide>::filled(c.zero_wide());
    let mut columns = U::Double::<C::Wide>::filled(c.zero_wide());
    // The sum of aᵢbᵢ over the i that take part in column k.
    let mut window = c.zero_wide();
    unrolled!(if true, k in 0..2 * U::LEN - 1 => {
        if k < n {
            diagonal[k] = c.mul(a[k], b[k]);
        }
        window = c.xor_wide(window, diagonal[if k < n { k } else { k - n }]);
        let mut column = window;
        for i in (k + 1).saturating_sub(n)..k.div_ceil(2) {
            column = c.xor_wide(column, c.mul_sums([a[i], b[i]], [a[k - i], b[k - i]]));
        }
        columns[k] = column;
    });
    columns
}

/// The same identity on blocks of three words, and again within each. Nine words cost 36 products and not 45. Seven cost
/// 25 and not 28, once the compiler has dropped those that the last block's zeros repeat.
#[inline(always)]
fn in_thirds<P: Polynomial, C: Carryless>(c: C, a: &Words<P, C>, b: &Words<P, C>) -> Columns<P, C> {
    let (a, b) = (a.as_ref(), b.as_ref());
    let first = pairwise::<Third, C>(c, &block(c, a, 0), &block(c, b, 0));
    let second = pairwise::<Third, C>(c, &block(c, a, 1), &block(c, b, 1));
    let mut third = <Third as Limbs>::Double::filled(c.zero_wide());
    match (a.get(6..), b.get(6..)) {
        (Some(&[a]), Some(&[b])) => third[0] = c.mul(a, b),
        _ => third = pairwise::<Third, C>(c, &block(c, a, 2), &block(c, b, 2)),
    }
    let low = pairwise::<Third, C>(c, &two_blocks(c, a, 0, 1), &two_blocks(c, b, 0, 1));
    let middle = pairwise::<Third, C>(c, &two_blocks(c, a, 0, 2), &two_blocks(c, b, 0, 2));
    let high = pairwise::<Third, C>(c, &two_blocks(c, a, 1, 2), &two_blocks(c, b, 1, 2));

    let mut columns = Columns::<P, C>::filled(c.zero_wide());
    written_out(
        5,
        #[inline(always)]
        |k| {
            let (first, second, third) = (first[k], second[k], third[k]);
            let below = c.xor_wide(first, second);
            let sums = [
                first,
                c.xor_wide(below, low[k]),
                c.xor_wide(c.xor_wide(below, third), middle[k]),
                c.xor_wide(c.xor_wide(second, third), high[k]),
                third,
            ];
            // What falls past the last column is 0.
            written_out(
                5,
                #[inline(always)]
                |index| {
                    if 3 * index + k < 2 * P::Limbs::LEN - 1 {
                        columns[3 * index + k] = c.xor_wide(columns[3 * index + k], sums[index]);
                    }
                },
            );
        },
    );
    columns
}

#[inline(always)]
pub(super) fn square<P: Polynomial, C: Carryless>(c: C, a: &Words<P, C>) -> Words<P, C> {
    let mut columns = Columns::<P, C>::filled(c.zero_wide());
    unrolled!(if unrolls::<P>(), i in 0..P::Limbs::LEN => {
        columns[2 * i] = c.square(a[i]);
    });
    reduce::<P, C>(c, &mut columns)
}

/// Folds the upper n words into the lower n, from the top down. With w the limb width, x^(wn) is congruent to the
/// polynomial's lower terms times x^(wn − m).
#[inline(always)]
fn reduce<P: Polynomial, C: Carryless>(c: C, columns: &mut Columns<P, C>) -> Words<P, C> {
    let n = P::Limbs::LEN;
    let mut words = <P::Limbs as Limbs>::Double::<C::Word>::filled(c.splat(0));
    let multiplies = const { C::REDUCES_BY_MULTIPLYING && fold_word::<P>() != 0 };
    if multiplies {
        let fold = c.splat(const { fold_word::<P>() });
        unrolled!(if unrolls::<P>(), step in 0..P::Limbs::LEN => {
            let place = n - 1 - step;
            columns[place] = c.xor_wide(columns[place], c.mul(word(c, columns.as_ref(), place + n), fold));
        });
    }
    if multiplies || c.fold_in_pairs::<P>(columns.as_mut()) {
        unrolled!(if unrolls::<P>(), place in 0..P::Limbs::LEN => {
            words[place] = word(c, columns.as_ref(), place);
        });
    } else {
        unrolled!(if unrolls::<P>(), place in 0..2 * P::Limbs::LEN => {
            words[place] = word(c, columns.as_ref(), place);
        });
        unrolled!(if unrolls::<P>(), step in 0..P::Limbs::LEN => {
            let place = n - 1 - step;
            let top = words[place + n];
            for &term in P::TERMS {
                add_shifted(c, words.as_mut(), top, (place + n) * LIMB_BITS - P::DEGREE + term);
            }
        });
    }
    let mut result = Words::<P, C>::filled(c.splat(0));
    result.as_mut().copy_from_slice(&words.as_ref()[..n]);
    result
}

/// What x^(wn) is congruent to, if that fits a limb, and otherwise 0.
const fn fold_word<P: Polynomial>() -> Limb {
    let padding = P::Limbs::LEN * LIMB_BITS - P::DEGREE;
    let (mut fold, mut index) = (0, 0);
    while P::TERMS[0] + padding < LIMB_BITS && index < P::TERMS.len() {
        fold |= 1 << (P::TERMS[index] + padding);
        index += 1;
    }
    fold
}

/// One word of a product, from the two columns that overlap there.
#[inline(always)]
fn word<C: Carryless>(c: C, columns: &[C::Wide], place: usize) -> C::Word {
    let low = c.low(columns[place]);
    if place == 0 { low } else { c.xor(low, c.high(columns[place - 1])) }
}
