//! Binary fields on PCLMULQDQ.

use core::arch::x86_64::*;

use secant_field::binary::{Carryless, Polynomial};
use secant_field::{Limbs, Mask, written_out};

use crate::cpu::Adx;
use crate::table;

/// A word is the low half of a vector register. The high half holds leftovers that nothing reads, so that taking the
/// low word of a product is free.
#[allow(clippy::undocumented_unsafe_blocks, reason = "each is an intrinsic whose instruction `self` vouches for")]
impl Carryless for Adx {
    type Word = __m128i;
    type Wide = __m128i;
    type Mask = Mask;

    const REDUCES_BY_MULTIPLYING: bool = true;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        Adx::enter(self, work)
    }

    #[inline(always)]
    fn splat(self, limb: u64) -> __m128i {
        unsafe { _mm_cvtsi64_si128(limb.cast_signed()) }
    }

    #[inline(always)]
    fn first_lane(self, word: __m128i) -> u64 {
        unsafe { _mm_cvtsi128_si64(word) }.cast_unsigned()
    }

    #[inline(always)]
    fn xor(self, a: __m128i, b: __m128i) -> __m128i {
        unsafe { _mm_xor_si128(a, b) }
    }

    #[inline(always)]
    fn shl(self, word: __m128i, count: usize) -> __m128i {
        unsafe { _mm_sll_epi64(word, self.splat(count as u64)) }
    }

    #[inline(always)]
    fn shr(self, word: __m128i, count: usize) -> __m128i {
        unsafe { _mm_srl_epi64(word, self.splat(count as u64)) }
    }

    #[inline(always)]
    fn is_zero(self, word: __m128i) -> Mask {
        Mask::is_zero(self.first_lane(word))
    }

    #[inline(always)]
    fn select(self, mask: Mask, if_true: __m128i, if_false: __m128i) -> __m128i {
        self.xor(if_false, unsafe { _mm_and_si128(self.splat(mask.limb()), self.xor(if_true, if_false)) })
    }

    #[inline(always)]
    fn scan<U: Limbs>(self, table: &[[U; 2]], index: u64) -> Option<[U; 2]> {
        Some(table::scan(self, table, index))
    }

    #[inline(always)]
    fn mul(self, a: __m128i, b: __m128i) -> __m128i {
        unsafe { _mm_clmulepi64_si128::<0>(a, b) }
    }

    #[inline(always)]
    fn fold_in_pairs<P: Polynomial>(self, columns: &mut [__m128i]) -> bool {
        fold_in_pairs::<P, _, _>(
            self,
            columns,
            #[inline(always)]
            |below, above| unsafe { _mm_alignr_epi8::<8>(above, below) },
        )
    }

    #[inline(always)]
    fn zero_wide(self) -> __m128i {
        unsafe { _mm_setzero_si128() }
    }

    #[inline(always)]
    fn xor_wide(self, a: __m128i, b: __m128i) -> __m128i {
        self.xor(a, b)
    }

    #[inline(always)]
    fn low(self, wide: __m128i) -> __m128i {
        wide
    }

    #[inline(always)]
    fn high(self, wide: __m128i) -> __m128i {
        unsafe { _mm_srli_si128::<8>(wide) }
    }
}

/// [`Carryless::fold_in_pairs`], where a shift moves both halves of a column. `straddle` gives the high half of one column
/// and the low half of another.
///
/// A pair of words is a column and half of each neighbour. It lands wholly below itself, so pairs go from the top down.
#[inline(always)]
pub(crate) fn fold_in_pairs<P: Polynomial, C: Carryless<Word = W, Wide = W>, W: Copy>(
    c: C,
    columns: &mut [W],
    straddle: impl Fn(W, W) -> W,
) -> bool {
    const { assert!(P::TERMS[0] + 128 < P::DEGREE) };
    let (n, pairs) = (P::Limbs::LEN, P::Limbs::LEN.div_ceil(2));
    written_out(
        pairs,
        #[inline(always)]
        |step| {
            let place = n + 2 * (pairs - 1 - step);
            let above = columns.get(place + 1).copied().unwrap_or(c.zero_wide());
            let pair = c.xor(columns[place], straddle(columns[place - 1], above));
            for term in P::TERMS {
                let exponent = 64 * place - P::DEGREE + term;
                let (place, shift) = (exponent / 64, exponent % 64);
                columns[place] = c.xor(columns[place], c.shl(pair, shift));
                columns[place + 1] = c.xor(columns[place + 1], c.shr(pair, 64 - shift));
            }
        },
    );
    true
}
