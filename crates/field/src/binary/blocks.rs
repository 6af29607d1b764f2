//! Multiplication and squaring on 32-bit limbs, where elements are long and word products are dear.
//!
//! Karatsuba's identity is used on two levels: on the three words of a block, and on the blocks of an element. With m
//! blocks that costs 3m(m + 1) word products: 18 for 163 bits and 36 for 283, where one level costs 21 and 45.

use super::block::{Block, block_product};
use super::carryless::Carryless;
use super::halves;
use super::polynomial::Polynomial;
use super::words::{Words, add_shifted, unrolls};
use crate::limb::{LIMB_BITS, Limb};
use crate::limbs::{Array, Limbs};
use crate::unrolled::unrolled;

/// Σ (aᵢ + aⱼ)(bᵢ + bⱼ)·X^(i+j) over i < j, plus (Σ aᵢbᵢ·X^i)(1 + X + … + X^(m−1)).
#[inline(always)]
pub(super) fn mul<P: Polynomial, C: Carryless>(c: C, a: &Words<P, C>, b: &Words<P, C>) -> Words<P, C> {
    let (m, a, b) = (block_count::<P>(), a.as_ref(), b.as_ref());
    let mut words = <P::Limbs as Limbs>::Double::<C::Word>::filled(c.splat(0));
    let sum = words.as_mut();
    if const { halves::pays::<C>(P::Limbs::LEN) } {
        halves::add_product::<P, C>(c, sum, a, b);
        return reduce::<P, C>(c, sum);
    }
    unrolled!(if unrolls::<P>(), i in 0..block_count::<P>(), at most 8 => {
        let [low, high] = block_product(c, &block(c, a, i), &block(c, b, i));
        add_at(c, sum, i, low);
        add_at(c, sum, i + 1, high);
    });
    // The second factor is (1 + X^m)/(1 + X).
    unrolled!(if unrolls::<P>(), k in 0..2 * block_count::<P>() - 1, at most 8 => {
        add_at(c, sum, k + 1, block(c, sum, k));
    });
    unrolled!(if unrolls::<P>(), k in 0..block_count::<P>(), at most 8 => {
        add_at(c, sum, k + m, block(c, sum, k));
    });
    unrolled!(if unrolls::<P>(), j in 0..block_count::<P>(), at most 8 => {
        unrolled!(if unrolls::<P>(), i in 0..block_count::<P>() - 1, at most 8 => {
            if i < j {
                let [low, high] = block_product(c, &two_blocks(c, a, i, j), &two_blocks(c, b, i, j));
                add_at(c, sum, i + j, low);
                add_at(c, sum, i + j + 1, high);
            }
        });
    });
    reduce::<P, C>(c, sum)
}

#[inline(always)]
pub(super) fn square<P: Polynomial, C: Carryless>(c: C, a: &Words<P, C>) -> Words<P, C> {
    let mut words = <P::Limbs as Limbs>::Double::<C::Word>::filled(c.splat(0));
    unrolled!(if unrolls::<P>(), i in 0..P::Limbs::LEN => {
        let square = c.square(a[i]);
        (words[2 * i], words[2 * i + 1]) = (c.low(square), c.high(square));
    });
    reduce::<P, C>(c, words.as_mut())
}

const fn block_count<P: Polynomial>() -> usize {
    P::Limbs::LEN.div_ceil(3)
}

/// The last block is padded with zeros.
#[cfg_attr(not(feature = "small"), inline(always))]
pub(super) fn block<C: Carryless>(c: C, words: &[C::Word], index: usize) -> Block<C> {
    let word = |place: usize| words.get(3 * index + place).copied().unwrap_or(c.splat(0));
    [word(0), word(1), word(2)]
}

/// The sum of two blocks.
#[inline(always)]
pub(super) fn two_blocks<C: Carryless>(c: C, words: &[C::Word], i: usize, j: usize) -> Block<C> {
    let mut sum = block(c, words, i);
    add_at(c, &mut sum, 0, block(c, words, j));
    sum
}

/// What falls past the end is dropped. It would have cancelled, and nothing below depends on it.
#[cfg_attr(not(feature = "small"), inline(always))]
fn add_at<C: Carryless>(c: C, words: &mut [C::Word], index: usize, block: Block<C>) {
    unrolled!(if true, place in 0..3, at most 8 => {
        if let Some(word) = words.get_mut(3 * index + place) {
            *word = c.xor(*word, block[place]);
        }
    });
}

/// Folds the upper n words into the lower n, from the top down.
#[inline(always)]
fn reduce<P: Polynomial, C: Carryless>(c: C, words: &mut [C::Word]) -> Words<P, C> {
    let n = P::Limbs::LEN;
    unrolled!(if true, step in 0..P::Limbs::LEN => {
        let place = n - 1 - step;
        let top = words[place + n];
        unrolled!(if true, term in 0..P::TERMS.len(), at most 8 => {
            if const { !folds_by_multiplying::<P, C>() } {
                add_shifted(c, words, top, (place + n) * LIMB_BITS - P::DEGREE + P::TERMS[term]);
            } else if let Some(&factor @ 1..) = const { fold::<P>() }.get(term) {
                if factor.is_power_of_two() {
                    add_shifted(c, words, top, (place + term) * LIMB_BITS + factor.ilog2() as usize);
                } else {
                    let folded = c.mul(top, c.splat(factor));
                    words[place + term] = c.xor(words[place + term], c.low(folded));
                    words[place + term + 1] = c.xor(words[place + term + 1], c.high(folded));
                }
            }
        });
    });
    let mut result = Words::<P, C>::filled(c.splat(0));
    result.as_mut().copy_from_slice(&words[..n]);
    result
}

/// A trinomial's two shifts cost no more than multiplying does.
const fn folds_by_multiplying<P: Polynomial, C: Carryless>() -> bool {
    C::REDUCES_BY_MULTIPLYING && P::TERMS.len() > 2
}

/// What x^(32n) is congruent to: the polynomial's lower terms times x^(32n − m).
const fn fold<P: Polynomial>() -> [Limb; 4] {
    let (mut fold, mut index) = ([0; 4], 0);
    while index < P::TERMS.len() {
        let exponent = P::TERMS[index] + P::Limbs::LEN * LIMB_BITS - P::DEGREE;
        fold[exponent / LIMB_BITS] |= 1 << (exponent % LIMB_BITS);
        index += 1;
    }
    fold
}
