//! Table look-ups on AVX2.

use core::arch::x86_64::*;

use secant_field::Limbs;

use crate::cpu::Adx;
use crate::lanes::vector::Vector;

/// The entry at a secret index. All entries are read. The masks are made in the vector unit, which LLVM would not do.
#[inline(always)]
pub fn scan<U: Limbs, const K: usize>(cpu: Adx, table: &[[U; K]], index: u64) -> [U; K] {
    const { assert!(size_of::<U>() == 8 * U::LEN && K * U::LEN >= 4 && K * U::LEN <= 20) };
    cpu.enter(
        #[inline(always)]
        // SAFETY: `cpu` proves AVX2. Each access is of 32 bytes within an entry, and any bytes make limbs.
        || unsafe {
            let (mut words, mut distance) = ([_mm256_setzero_si256(); 5], _mm256_set1_epi64x(index.cast_signed()));
            // Four at a time share the loop's own work.
            let (groups, rest) = table.as_chunks::<4>();
            for group in groups {
                for (entry, place) in group.iter().zip(0..) {
                    take(cpu, &mut words, entry, _mm256_cmpeq_epi64(distance, _mm256_set1_epi64x(place)));
                }
                distance = _mm256_sub_epi64(distance, _mm256_set1_epi64x(4));
            }
            for (entry, place) in rest.iter().zip(0..) {
                take(cpu, &mut words, entry, _mm256_cmpeq_epi64(distance, _mm256_set1_epi64x(place)));
            }
            let mut found = [U::ZERO; K];
            for (word, offset) in words.into_iter().zip(offsets::<[U; K]>()) {
                _mm256_storeu_si256(found.as_mut_ptr().byte_add(offset).cast(), word);
            }
            found
        },
    )
}

/// Where the registers of an entry start. The last may overlap the one before it.
#[inline(always)]
fn offsets<E>() -> impl Iterator<Item = usize> {
    (0..size_of::<E>().div_ceil(32)).map(|register| (32 * register).min(size_of::<E>() - 32))
}

#[inline(always)]
fn take<U: Limbs, const K: usize>(cpu: Adx, words: &mut [__m256i; 5], entry: &[U; K], mask: __m256i) {
    let mask = cpu.opaque(mask);
    for (word, offset) in words.iter_mut().zip(offsets::<[U; K]>()) {
        // SAFETY: `cpu` proves AVX2, and the 32 bytes lie within the entry.
        *word = unsafe {
            _mm256_or_si256(*word, _mm256_and_si256(_mm256_loadu_si256(entry.as_ptr().byte_add(offset).cast()), mask))
        };
    }
}
