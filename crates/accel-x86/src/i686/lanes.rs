//! What the generated code needs beyond single intrinsics.
//!
//! A 32-bit lane is the low half of a 64-bit one, where PMULUDQ reads it; the high half holds leftovers. Each function
//! needs SSE2, and as many valid limbs behind a pointer as its name or its parameter says.

#![allow(unsafe_op_in_unsafe_fn, reason = "each body is nothing but intrinsics under the module's contract")]

use core::arch::asm;
use core::arch::x86::*;

/// Carry-less products of the low 64 bits of registers.
pub(super) trait Multiplier: Copy {
    fn mul(self, a: __m128i, b: __m128i) -> __m128i;
    fn square(self, a: __m128i) -> __m128i;
}

#[inline(always)]
pub(super) unsafe fn constant(low: u64, high: u64) -> __m128i {
    _mm_set_epi64x(high.cast_signed(), low.cast_signed())
}

/// Returns `a`, and makes the optimiser forget where it came from.
#[inline]
#[target_feature(enable = "sse2")]
unsafe fn barrier(mut a: __m128i) -> __m128i {
    asm!("/* {} */", inout(xmm_reg) a, options(nomem, nostack, preserves_flags));
    a
}

/// Without the barrier LLVM would reorder the sums, start every product at once, and spill them.
#[inline(always)]
pub(super) unsafe fn mul_add(sum: __m128i, a: __m128i, b: __m128i) -> __m128i {
    barrier(_mm_add_epi64(sum, _mm_mul_epu32(a, b)))
}

/// All ones in the negative lanes, as a value that the optimiser cannot turn into a comparison.
#[inline(always)]
pub(super) unsafe fn sign(a: __m128i) -> __m128i {
    barrier(_mm_srai_epi32::<31>(a))
}

#[inline(always)]
pub(super) unsafe fn load_word<const LIMBS: usize>(limbs: *const u32) -> __m128i {
    if LIMBS == 2 { _mm_loadl_epi64(limbs.cast()) } else { _mm_cvtsi32_si128(limbs.read().cast_signed()) }
}

#[inline(always)]
pub(super) unsafe fn store_word<const LIMBS: usize>(limbs: *mut u32, word: __m128i) {
    if LIMBS == 2 { _mm_storel_epi64(limbs.cast(), word) } else { limbs.write(_mm_cvtsi128_si32(word).cast_unsigned()) }
}

#[inline(always)]
pub(super) unsafe fn load1(first: *const u32, second: *const u32) -> [__m128i; 1] {
    [_mm_unpacklo_epi64(load_word::<1>(first), load_word::<1>(second))]
}

/// Exactly eight bytes from each place. LLVM copies elements in pieces of that size, and a load that spans two recent
/// stores waits for them to reach the cache.
#[inline]
#[target_feature(enable = "sse2")]
pub(super) unsafe fn load2(first: *const u32, second: *const u32) -> [__m128i; 2] {
    let both;
    asm!(
        "movq {0}, qword ptr [{1}]",
        "movhps {0}, qword ptr [{2}]",
        out(xmm_reg) both,
        in(reg) first,
        in(reg) second,
        options(pure, readonly, nostack, preserves_flags),
    );
    [both, _mm_srli_epi64::<32>(both)]
}

#[inline(always)]
pub(super) unsafe fn load4(first: *const u32, second: *const u32) -> [__m128i; 4] {
    let ([a, b], [c, d]) = (load2(first, second), load2(first.add(2), second.add(2)));
    [a, b, c, d]
}

#[inline(always)]
pub(super) unsafe fn load_quad(limbs: *const u32) -> __m128i {
    load2(limbs, limbs.add(2))[0]
}

/// Two lanes of `a` and then two of `b`, each named by two bits.
#[inline(always)]
pub(super) unsafe fn shuffle<const LANES: i32>(a: __m128i, b: __m128i) -> __m128i {
    _mm_castps_si128(_mm_shuffle_ps::<LANES>(_mm_castsi128_ps(a), _mm_castsi128_ps(b)))
}

#[inline(always)]
pub(super) unsafe fn store1(first: *mut u32, second: *mut u32, [a]: [__m128i; 1]) {
    store_word::<1>(first, a);
    store_word::<1>(second, _mm_srli_si128::<8>(a));
}

#[inline(always)]
pub(super) unsafe fn store2(first: *mut u32, second: *mut u32, [a, b]: [__m128i; 2]) {
    store_word::<2>(first, _mm_unpacklo_epi32(a, b));
    store_word::<2>(second, _mm_unpackhi_epi32(a, b));
}

#[inline(always)]
pub(super) unsafe fn store4(first: *mut u32, second: *mut u32, [a, b, c, d]: [__m128i; 4]) {
    _mm_storeu_si128(first.cast(), _mm_unpacklo_epi64(_mm_unpacklo_epi32(a, b), _mm_unpacklo_epi32(c, d)));
    _mm_storeu_si128(second.cast(), _mm_unpacklo_epi64(_mm_unpackhi_epi32(a, b), _mm_unpackhi_epi32(c, d)));
}
