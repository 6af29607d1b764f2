//! The word-level multiplier that a binary-field back end supplies.

use super::polynomial::Polynomial;
use crate::limb::{DoubleLimb, Limb, halves};
use crate::limbs::Limbs;
use crate::mask::{Choice, Mask};
use crate::table;

/// Polynomials of one limb over GF(2), one in each lane.
pub trait Carryless: Copy {
    /// A limb in each lane, in the registers where the multiplier wants it.
    type Word: Copy;
    /// A product of two words.
    type Wide: Copy;
    /// A secret truth value in each lane.
    type Mask: Choice;

    /// Whether one multiplication costs less than the eight shifts and eight additions that it saves in a reduction.
    const REDUCES_BY_MULTIPLYING: bool;
    /// Whether the longest fields gain by a second level of Karatsuba's identity, which trades products for additions.
    const MULTIPLIES_IN_THIRDS: bool = false;

    /// See [`Field::enter`](crate::Field::enter).
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// `limb` in every lane.
    fn splat(self, limb: Limb) -> Self::Word;
    /// The limb in the first lane.
    fn first_lane(self, word: Self::Word) -> Limb;
    /// a + b.
    fn xor(self, a: Self::Word, b: Self::Word) -> Self::Word;
    /// A shift left by a public count below the limb width.
    fn shl(self, word: Self::Word, count: usize) -> Self::Word;
    /// A shift right by a public count below the limb width.
    fn shr(self, word: Self::Word, count: usize) -> Self::Word;
    /// Whether the word is zero.
    fn is_zero(self, word: Self::Word) -> Self::Mask;
    /// `if_true` or `if_false`, without a branch.
    fn select(self, mask: Self::Mask, if_true: Self::Word, if_false: Self::Word) -> Self::Word;

    /// The entry at a secret index, if there is one lane: then it is faster to scan limbs than words.
    #[inline(always)]
    fn scan<U: Limbs>(self, _table: &[[U; 2]], _index: <Self::Mask as Choice>::Index) -> Option<[U; 2]> {
        None
    }

    /// a·b.
    fn mul(self, a: Self::Word, b: Self::Word) -> Self::Wide;
    /// (a + c)(b + d). Where a register has room for two words, one addition serves both factors.
    #[inline(always)]
    fn mul_sums(self, [a, b]: [Self::Word; 2], [c, d]: [Self::Word; 2]) -> Self::Wide {
        self.mul(self.xor(a, c), self.xor(b, d))
    }
    /// a².
    #[inline(always)]
    fn square(self, a: Self::Word) -> Self::Wide {
        self.mul(a, a)
    }
    /// The product of two blocks of three words, if there is a better way to it than word by word.
    #[inline(always)]
    fn block_product(self, _a: &[Self::Word; 3], _b: &[Self::Word; 3]) -> Option<[[Self::Word; 3]; 2]> {
        None
    }
    /// Adds the upper half of a product's columns to the lower, modulo `P`, if a register can shift two words at once.
    #[inline(always)]
    fn fold_in_pairs<P: Polynomial>(self, _columns: &mut [Self::Wide]) -> bool {
        false
    }
    /// The zero product.
    fn zero_wide(self) -> Self::Wide;
    /// a + b.
    fn xor_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide;
    /// The low word of a product.
    fn low(self, wide: Self::Wide) -> Self::Word;
    /// The high word of a product.
    fn high(self, wide: Self::Wide) -> Self::Word;
}

/// A multiplier on the integer registers.
pub trait LimbMultiplier: Copy {
    /// Whether a product takes an instruction or two, rather than dozens.
    const IS_INSTRUCTION: bool;

    /// a·b.
    fn mul(a: Limb, b: Limb) -> DoubleLimb;
    /// a².
    fn square(a: Limb) -> DoubleLimb;
    /// See [`Carryless::block_product`].
    #[inline(always)]
    fn block_product(_a: &[Limb; 3], _b: &[Limb; 3]) -> Option<[[Limb; 3]; 2]> {
        None
    }
}

impl<M: LimbMultiplier> Carryless for M {
    type Word = Limb;
    type Wide = DoubleLimb;
    type Mask = Mask;

    const REDUCES_BY_MULTIPLYING: bool = M::IS_INSTRUCTION;

    #[inline(always)]
    fn splat(self, limb: Limb) -> Limb {
        limb
    }

    #[inline(always)]
    fn first_lane(self, word: Limb) -> Limb {
        word
    }

    #[inline(always)]
    fn xor(self, a: Limb, b: Limb) -> Limb {
        a ^ b
    }

    #[inline(always)]
    fn shl(self, word: Limb, count: usize) -> Limb {
        word << count
    }

    #[inline(always)]
    fn shr(self, word: Limb, count: usize) -> Limb {
        word >> count
    }

    #[inline(always)]
    fn is_zero(self, word: Limb) -> Mask {
        Mask::is_zero(word)
    }

    #[inline(always)]
    fn select(self, mask: Mask, if_true: Limb, if_false: Limb) -> Limb {
        mask.select(if_true, if_false)
    }

    #[inline(always)]
    fn scan<U: Limbs>(self, table: &[[U; 2]], index: Limb) -> Option<[U; 2]> {
        Some(table::scan(table, index))
    }

    #[inline(always)]
    fn mul(self, a: Limb, b: Limb) -> DoubleLimb {
        M::mul(a, b)
    }

    #[inline(always)]
    fn square(self, a: Limb) -> DoubleLimb {
        M::square(a)
    }

    #[inline(always)]
    fn block_product(self, a: &[Limb; 3], b: &[Limb; 3]) -> Option<[[Limb; 3]; 2]> {
        M::block_product(a, b)
    }

    #[inline(always)]
    fn zero_wide(self) -> DoubleLimb {
        0
    }

    #[inline(always)]
    fn xor_wide(self, a: DoubleLimb, b: DoubleLimb) -> DoubleLimb {
        a ^ b
    }

    #[inline(always)]
    fn low(self, wide: DoubleLimb) -> Limb {
        halves(wide).0
    }

    #[inline(always)]
    fn high(self, wide: DoubleLimb) -> Limb {
        halves(wide).1
    }
}
