//! Multiples of the base point B, by the signed multi-comb of [`crate::mul::Combing`].

use secant_field::prime::folded::{Folded, Kernel, Number};
use secant_field::{Field, Limbs, declassify};

use super::constants::{BASE, PUBLIC_BASE, Scalar};
use super::edwards::{Addend, Edwards, Point};
use super::steps::Steps;
use crate::mul::Recoded;

/// k·B: as x and y, or for `N` = 1 as the u of the Montgomery form. A step is one addition, and a doubling when the
/// combs move.
pub struct Combing<K, const N: usize> {
    group: Edwards<K>,
    scalar: Recoded<Number>,
    sum: Point,
    block: usize,
    /// How many places are left, with the present one.
    places: usize,
}

impl<K: Kernel, const N: usize> Combing<K, N> {
    #[inline(always)]
    pub fn new(field: Folded<K>, k: &Scalar) -> Self {
        let group = Edwards(field);
        Self { group, scalar: k.recoded(), sum: group.neutral(), block: 0, places: BASE.shape.spacing }
    }

    /// Does all the steps from `neutral`, which is that point in any coordinates.
    #[cfg(feature = "hardened")]
    pub fn run_from(field: Folded<K>, scalar: Recoded<Number>, neutral: Point) -> Point {
        let mut combing = Self { group: Edwards(field), scalar, sum: neutral, block: 0, places: BASE.shape.spacing };
        while combing.advance() {}
        combing.sum
    }

    #[inline(always)]
    fn advance(&mut self) -> bool {
        let Some(offset) = self.places.checked_sub(1) else { return false };
        add_block(self.group, &self.scalar, self.block, offset, &mut self.sum);
        self.block += 1;
        if self.block == BASE.shape.blocks {
            (self.block, self.places) = (0, offset);
            self.group.double(&mut self.sum, offset.min(1));
        }
        true
    }
}

/// It is apart from the state, so that firmware with both schemes has it once.
#[inline(never)]
fn add_block<K: Kernel>(group: Edwards<K>, scalar: &Recoded<Number>, block: usize, offset: usize, sum: &mut Point) {
    let addend: Addend = group.0.enter(
        #[inline(always)]
        || {
            let (index, is_positive) = BASE.shape.digit(scalar, block, offset);
            group.with_sign(is_positive, &group.0.0.look_up(BASE.block(block), index))
        },
    );
    group.add_affine(sum, &addend);
}

impl<K: Kernel> Steps<2> for Combing<K, 2> {
    #[inline(always)]
    fn step(&mut self) -> bool {
        self.advance()
    }

    #[inline(always)]
    fn fractions(&self) -> ([&Number; 2], &Number) {
        ([&self.sum[0], &self.sum[1]], &self.sum[2])
    }
}

/// u = (1 + y)/(1 − y). The last step leaves Z + Y and Z − Y in the places of E and H, which are done with.
impl<K: Kernel> Steps<1> for Combing<K, 1> {
    #[inline(always)]
    fn step(&mut self) -> bool {
        self.advance() || {
            let (f, [_, y, z, numerator, denominator]) = (self.group.0, &mut self.sum);
            (*numerator, *denominator) = (f.add(z, y), f.sub(z, y));
            false
        }
    }

    #[inline(always)]
    fn fractions(&self) -> ([&Number; 1], &Number) {
        ([&self.sum[3]], &self.sum[4])
    }
}

impl<K, const N: usize> Drop for Combing<K, N> {
    fn drop(&mut self) {
        self.sum.iter_mut().for_each(Limbs::wipe);
    }
}

/// Adds what all the blocks add at `offset`, for a public scalar.
#[inline(always)]
pub fn add_vartime<K: Kernel>(group: Edwards<K>, scalar: &Recoded<Number>, offset: usize, sum: &mut Point) {
    for block in 0..PUBLIC_BASE.shape.blocks {
        let (index, is_positive) = PUBLIC_BASE.shape.digit(scalar, block, offset);
        // An index has one bit fewer than there are teeth, so it lies within the block.
        if let Some(addend) = PUBLIC_BASE.block(block).get(declassify(index) as usize) {
            group.add_signed_vartime(sum, addend, is_positive.declassify());
        }
    }
}
