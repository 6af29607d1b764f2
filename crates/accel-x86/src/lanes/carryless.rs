//! Binary fields on VPCLMULQDQ, which is PCLMULQDQ in each 128 bits of a register.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each is an intrinsic whose instruction `self` vouches for")]

use core::arch::x86_64::*;
use core::hint::black_box;
use core::mem::MaybeUninit;

use secant_field::binary::{Carryless, Polynomial};
use secant_field::lanes::{CarrylessLanes, LaneMask, MOST_LANES};

use super::vector::{Vector, mask_bytes};
use crate::cpu::{Adx, Avx512, Vpclmul};
use crate::pclmul::fold_in_pairs;

/// A word is the low half of each 128 bits. As with one lane, the high halves hold leftovers that nothing reads.
///
/// This is a macro because one impl of a foreign trait cannot cover several types.
macro_rules! carryless {
    ($cpu:ident on $vector:ident, $word:ident: $multiply:ident, $shift_bytes:ident, $widen:ident, $pack:ident,
     { $($own:item)* }) => {
        impl Carryless for $cpu {
            type Word = $word;
            type Wide = $word;
            type Mask = LaneMask;

            $($own)*

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $cpu::enter(self, work)
            }

            #[inline(always)]
            fn splat(self, limb: u64) -> $word {
                Vector::splat($vector::from(self), limb)
            }

            fn first_lane(self, word: $word) -> u64 {
                CarrylessLanes::scatter(self, word)[0]
            }

            #[inline(always)]
            fn xor(self, a: $word, b: $word) -> $word {
                Vector::xor($vector::from(self), a, b)
            }

            #[inline(always)]
            fn shl(self, word: $word, count: usize) -> $word {
                Vector::shl($vector::from(self), word, count)
            }

            #[inline(always)]
            fn shr(self, word: $word, count: usize) -> $word {
                Vector::shr($vector::from(self), word, count)
            }

            fn is_zero(self, word: $word) -> LaneMask {
                LaneMask::is_zero(CarrylessLanes::scatter(self, word))
            }

            #[inline(always)]
            fn select(self, mask: LaneMask, if_true: $word, if_false: $word) -> $word {
                let bytes = mask_bytes(mask);
                Vector::select(
                    $vector::from(self),
                    unsafe { $widen(_mm_unpacklo_epi8(bytes, bytes)) },
                    if_true,
                    if_false,
                )
            }

            #[inline(always)]
            fn mul(self, a: $word, b: $word) -> $word {
                unsafe { $multiply::<0>(a, b) }
            }

            #[inline(always)]
            fn mul_sums(self, [a, b]: [$word; 2], [c, d]: [$word; 2]) -> $word {
                let sums = unsafe { Carryless::xor(self, $pack(a, b), $pack(c, d)) };
                unsafe { $multiply::<0x10>(sums, sums) }
            }

            #[inline(always)]
            fn zero_wide(self) -> $word {
                Carryless::splat(self, 0)
            }

            #[inline(always)]
            fn xor_wide(self, a: $word, b: $word) -> $word {
                Carryless::xor(self, a, b)
            }

            #[inline(always)]
            fn low(self, wide: $word) -> $word {
                wide
            }

            #[inline(always)]
            fn high(self, wide: $word) -> $word {
                unsafe { $shift_bytes::<8>(wide) }
            }
        }

        impl CarrylessLanes for $cpu {
            const LANES: usize = size_of::<$word>() / 16;

            fn gather(self, [a, b, c, d, ..]: [u64; MOST_LANES]) -> $word {
                Vector::gather($vector::from(self), [a, 0, b, 0, c, 0, d, 0])
            }

            fn scatter(self, word: $word) -> [u64; MOST_LANES] {
                let [a, _, b, _, c, _, d, _] = Vector::scatter($vector::from(self), word);
                [a, b, c, d, 0, 0, 0, 0]
            }
        }
    };
}

carryless!(Vpclmul on Adx, __m256i: _mm256_clmulepi64_epi128, _mm256_bsrli_epi128, _mm256_cvtepi8_epi64, _mm256_unpacklo_epi64, {
    const REDUCES_BY_MULTIPLYING: bool = true;
});

carryless!(Avx512 on Avx512, __m512i: _mm512_clmulepi64_epi128, _mm512_bsrli_epi128, _mm512_cvtepi8_epi64, _mm512_unpacklo_epi64, {
    const REDUCES_BY_MULTIPLYING: bool = true;
});

/// Two lanes on a CPU without VPCLMULQDQ. Each takes its own PCLMULQDQ, and they share all additions and shifts.
#[derive(Clone, Copy)]
pub(super) struct Halves(pub Adx);

impl Halves {
    /// LLVM aligns a frame for a local and not for spilled registers, half of which would then straddle cache lines.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.enter(
            #[inline(always)]
            || {
                let aligned = MaybeUninit::<__m256i>::uninit();
                black_box(&aligned);
                work()
            },
        )
    }
}

impl From<Halves> for Adx {
    #[inline(always)]
    fn from(Halves(cpu): Halves) -> Self {
        cpu
    }
}

carryless!(Halves on Adx, __m256i: multiply_halves, _mm256_bsrli_epi128, _mm256_cvtepi8_epi64, _mm256_unpacklo_epi64, {
    const REDUCES_BY_MULTIPLYING: bool = false;
    const MULTIPLIES_IN_THIRDS: bool = true;

    /// A square is its root with a 0 after each bit. A shuffle looks that up for each nibble, within a register.
    #[inline(always)]
    fn square(self, a: __m256i) -> __m256i {
        let (low, high) = (0x1514_1110_0504_0100, 0x5554_5150_4544_4140);
        unsafe {
            let nibbles = _mm256_and_si256(_mm256_unpacklo_epi8(a, self.shr(a, 4)), _mm256_set1_epi8(0xf));
            _mm256_shuffle_epi8(_mm256_set_epi64x(high, low, high, low), nibbles)
        }
    }

    #[inline(always)]
    fn fold_in_pairs<P: Polynomial>(self, columns: &mut [__m256i]) -> bool {
        fold_in_pairs::<P, _, _>(
            self,
            columns,
            #[inline(always)]
            |below, above| unsafe { _mm256_alignr_epi8::<8>(above, below) },
        )
    }
});

/// What VPCLMULQDQ gives. The CPU must have PCLMULQDQ and AVX2.
#[inline(always)]
unsafe fn multiply_halves<const WORDS: i32>(a: __m256i, b: __m256i) -> __m256i {
    unsafe {
        let low = _mm_clmulepi64_si128::<WORDS>(_mm256_castsi256_si128(a), _mm256_castsi256_si128(b));
        let high = _mm_clmulepi64_si128::<WORDS>(_mm256_extracti128_si256::<1>(a), _mm256_extracti128_si256::<1>(b));
        _mm256_set_m128i(high, low)
    }
}
