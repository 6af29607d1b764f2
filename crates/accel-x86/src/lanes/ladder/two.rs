//! The products of each step in the two lanes of AVX2.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each is an intrinsic whose instruction `cpu` vouches for")]

use core::arch::x86_64::*;

use secant_field::binary::{Binary, Carryless, Polynomial};
use secant_field::{Field, Limbs, Mask, overwrite};

use super::{Constants, Element};
use crate::cpu::Adx;
use crate::lanes::carryless::Halves;
use crate::lanes::vector::Vector;

type Two<P> = <<P as Polynomial>::Limbs as Limbs>::Of<__m256i>;

/// A step takes three multiplications and two squarings in two lanes each, and a squaring in one. Its points are
/// [X₀, Z₀] and [Z₁, X₁], so that their product is [l, r] = [X₀Z₁, X₁Z₀]. With (x : z) the one that it doubles, the
/// next are [x⁴ + bz⁴, x²z²] and [(l + r)², lr + (l + r)² times the base's x]. For b = 1 one lane less is multiplied
/// and squared. The product of `rest` stands in each branch, between a square and its use.
#[inline(never)]
pub(super) fn ladder<P: Polynomial, C: Carryless<Word = __m256i> + Into<Adx>>(
    multiplier: C,
    (base, b): Constants<'_, P>,
    steps: usize,
    swaps: &dyn Fn(usize) -> Mask,
) -> [Element<P>; 4] {
    let cpu: Adx = multiplier.into();
    let (f, one_lane) = (Binary::<P, C>::new(multiplier), Binary::<P, Adx>::new(cpu));
    multiplier.enter(
        #[inline(always)]
        || {
            let (zero, one) = (one_lane.zero(), one_lane.one());
            let constants = b.map(|b| join::<P>(cpu, b, base));
            let mut points = [join::<P>(cpu, &one, &zero), join::<P>(cpu, &one, base)];

            for step in 0..steps {
                let [even, odd] = &points;
                let ([z1, x1], is_odd) = (split::<P>(cpu, odd), Vector::splat(cpu, swaps(step).limb()));
                let (crossed, upper) = (f.mul(even, odd), join::<P>(cpu, &x1, &z1));
                let squares = f.square(&f.element(
                    #[inline(always)]
                    |place| Vector::select(cpu, is_odd, upper[place], even[place]),
                ));
                let ([l, r], [xx, zz]) = (split::<P>(cpu, &crossed), split::<P>(cpu, &squares));
                let rest = [join::<P>(cpu, &xx, &l), join::<P>(cpu, &zz, &r)];
                let (x0, z0, x1, z1, lr);
                if let Some(constants) = &constants {
                    let [xxxx, zzzz] = split::<P>(cpu, &f.square(&squares));
                    z1 = one_lane.square(&one_lane.add(&l, &r));
                    [z0, lr] = split::<P>(cpu, &f.mul(&rest[0], &rest[1]));
                    let scaled = f.mul(&join::<P>(cpu, &zzzz, &z1), constants);
                    [x0, x1] = split::<P>(cpu, &f.add(&scaled, &join::<P>(cpu, &xxxx, &lr)));
                } else {
                    [x0, z1] = split::<P>(cpu, &f.square(&f.add(&rest[0], &rest[1])));
                    [z0, lr] = split::<P>(cpu, &f.mul(&rest[0], &rest[1]));
                    x1 = one_lane.add(&one_lane.mul(base, &z1), &lr);
                }
                points = [join::<P>(cpu, &x0, &z0), join::<P>(cpu, &z1, &x1)];
            }

            let ([x0, z0], [z1, x1]) = (split::<P>(cpu, &points[0]), split::<P>(cpu, &points[1]));
            overwrite(&mut points, [f.zero(); 2]);
            [x0, z0, x1, z1]
        },
    )
}

#[inline(always)]
fn join<P: Polynomial>(cpu: Adx, low: &Element<P>, high: &Element<P>) -> Two<P> {
    Binary::<P, _>::new(Halves(cpu)).element(
        #[inline(always)]
        |place| unsafe { _mm256_set_m128i(high[place], low[place]) },
    )
}

#[inline(always)]
fn split<P: Polynomial>(cpu: Adx, both: &Two<P>) -> [Element<P>; 2] {
    let f = Binary::<P, Adx>::new(cpu);
    [
        f.element(
            #[inline(always)]
            |place| unsafe { _mm256_castsi256_si128(both[place]) },
        ),
        f.element(
            #[inline(always)]
            |place| unsafe { _mm256_extracti128_si256::<1>(both[place]) },
        ),
    ]
}
