//! The products of each step in the four lanes of AVX-512.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each is an intrinsic whose instruction `cpu` vouches for")]

use core::arch::x86_64::*;

use secant_field::binary::{Binary, Carryless, Polynomial};
use secant_field::{Field, Limbs, Mask, overwrite};

use super::{Constants, Element};
use crate::cpu::{Adx, Avx512};
use crate::lanes::vector::Vector;

type Four<P> = <<P as Polynomial>::Limbs as Limbs>::Of<__m512i>;

/// A step takes two multiplications and a squaring, in four lanes each. Its points are (X₀ : Z₀) and
/// (X₁ : Z₁), and (x : z) is the one that it doubles:
///
/// 1. l = X₁Z₀, r = X₀Z₁, xz and z².
/// 2. The squares of l + r, x, xz and z². The first is the next Z₁, and the third the next Z₀.
/// 3. Z₁ times the base's x, and lr, whose sum is the next X₁; x⁴ and bz⁴, whose sum is the next X₀.
#[inline(never)]
pub(super) fn ladder<P: Polynomial>(
    cpu: Avx512,
    (base, b): Constants<'_, P>,
    steps: usize,
    swaps: &dyn Fn(usize) -> Mask,
) -> [Element<P>; 4] {
    let f = Binary::<P, Avx512>::new(cpu);
    cpu.enter(
        #[inline(always)]
        || {
            let (zero, one) = (f.zero(), f.one());
            let spread = |words: &Element<P>| f.element(|place| unsafe { _mm512_broadcast_i32x4(words[place]) });
            let (base, b) = (spread(base), b.map_or(one, spread));
            let constants = shuffle::<P>(cpu, &base, order(cpu, [0, 0, 0, 4]), &b);
            // Lane 0 of these is point 1, and lane 2 is point 0.
            let mut xs = shuffle::<P>(cpu, &base, order(cpu, [0, 0, 4, 4]), &one);
            let mut zs = shuffle::<P>(cpu, &one, order(cpu, [0, 0, 4, 4]), &zero);

            for step in 0..steps {
                // The secret chooses lanes within registers, which takes the same time either way.
                let is_odd = Carryless::splat(cpu, swaps(step).limb());
                let choose = |odd, even| Vector::select(cpu, is_odd, order(cpu, odd), order(cpu, even));
                let left = shuffle::<P>(cpu, &xs, choose([0, 2, 0, 4], [0, 2, 2, 6]), &zs);
                let right = shuffle::<P>(cpu, &zs, choose([2, 0, 0, 0], [2, 0, 2, 2]), &zs);
                let first = f.mul(&left, &right);

                let others = shuffle::<P>(cpu, &first, order(cpu, [1, 6, 2, 3]), &left);
                zs = f.square(&f.element(
                    #[inline(always)]
                    |place| unsafe { _mm512_mask_xor_epi64(others[place], 1, others[place], first[place]) },
                ));

                let left = shuffle::<P>(cpu, &zs, order(cpu, [0, 4, 1, 3]), &first);
                let right = f.element(
                    #[inline(always)]
                    |place| unsafe {
                        let r = _mm512_mask_blend_epi64(0b1100, constants[place], first[place]);
                        _mm512_mask_blend_epi64(0b11_0000, r, left[place])
                    },
                );
                let last = f.mul(&left, &right);
                xs = f.add(&last, &shuffle::<P>(cpu, &last, order(cpu, [1, 0, 3, 2]), &last));
            }

            let one_lane = Binary::<P, Adx>::new(cpu.into());
            let points = [(&xs, 2), (&zs, 2), (&xs, 0), (&zs, 0)].map(|(four, lane)| {
                let words = shuffle::<P>(cpu, four, order(cpu, [lane; 4]), four);
                one_lane.element(|place| unsafe { _mm512_castsi512_si128(words[place]) })
            });
            overwrite(&mut xs, zero);
            overwrite(&mut zs, zero);
            points
        },
    )
}

/// For [`shuffle`]: the lane that each lane takes, where 4 to 7 are the second operand's.
#[inline(always)]
fn order(cpu: Avx512, [a, b, c, d]: [u64; 4]) -> __m512i {
    cpu.gather([2 * a, 2 * a + 1, 2 * b, 2 * b + 1, 2 * c, 2 * c + 1, 2 * d, 2 * d + 1])
}

#[inline(always)]
fn shuffle<P: Polynomial>(cpu: Avx512, first: &Four<P>, order: __m512i, second: &Four<P>) -> Four<P> {
    Binary::<P, Avx512>::new(cpu).element(
        #[inline(always)]
        |place| unsafe { _mm512_permutex2var_epi64(first[place], order, second[place]) },
    )
}
