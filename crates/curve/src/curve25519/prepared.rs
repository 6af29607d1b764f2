//! s·B − h·A for public s and h, where A has a comb of its own.

use secant_field::prime::folded::{Folded, Kernel, Number};
use secant_field::{Field, Limbs, declassify, in_place};

use super::comb;
use super::constants::{ORDER_BITS, PUBLIC_BASE, Subgroup};
use super::edwards::{Addend, Affine, Edwards, Point};
use super::encoding::{from_bytes, to_bytes};
use super::interleaved::Terms;
use super::steps::Steps;
use crate::domain::Order;
use crate::mul::{self, Recoded, Shape};

const SHAPE: Shape = mul::KeyTable::shape(ORDER_BITS);
const PER_BLOCK: usize = 1 << (SHAPE.teeth - 1);
const SUMS: usize = SHAPE.blocks * PER_BLOCK;

/// The comb's addends for A in order, and then A's own, each as three canonical numbers.
///
/// Users store it, so neither the shape nor the form may change, and neither depends on the target.
#[derive(Clone, Copy)]
pub struct KeyTable<'t>(pub &'t [u8; KeyTable::LEN]);

impl KeyTable<'_> {
    /// Its length in bytes.
    pub const LEN: usize = (SUMS + 1) * size_of::<Addend>();

    /// Costs a whole multiplication's doublings, and 33 inversions.
    pub(super) fn write_vartime<K: Kernel>(f: Folded<K>, [x, y]: &Affine, table: &mut [u8; KeyTable::LEN]) {
        let group = Edwards(f);
        let mut entries = table.as_chunks_mut::<32>().0.as_chunks_mut::<3>().0.iter_mut();
        let mut write = |p: &Point| {
            let [addend @ .., z] = group.projective_addend(p);
            let inverse = f.invert(&z);
            if let Some(entry) = entries.next() {
                *entry = addend.map(|number| to_bytes(&f.export(&group.product(&number, &inverse))));
            }
        };
        let mut power = group.point(x, y);
        for _ in 0..SHAPE.blocks {
            let teeth: [_; SHAPE.teeth] = in_place(|_| {
                let tooth = group.projective_addend(&power);
                group.double(&mut power, SHAPE.spacing);
                tooth
            });
            // The last tooth is always positive.
            for signs in PER_BLOCK..2 * PER_BLOCK {
                let mut sum = group.neutral();
                for (place, tooth) in teeth.iter().enumerate() {
                    group.add_projective_vartime(&mut sum, tooth, (signs >> place) & 1 == 1);
                }
                write(&sum);
            }
        }
        write(&group.point(x, y));
    }

    /// Every index lies within the table. The bound is there to spare the check.
    #[inline(never)]
    fn addend(&self, index: usize) -> Addend {
        in_place(|part| from_bytes(&self.0.as_chunks().0[3 * index.min(SUMS) + part]))
    }
}

/// A step is a doubling, and what both combs add at one place.
///
/// A comb reads only odd numbers. The usual way out, to take ℓ − h, would be wrong for an A outside the subgroup. So an
/// even h is rounded up, and A is added back at the end.
pub struct TwoCombs<'t, K> {
    group: Edwards<K>,
    s: Recoded<Number>,
    table: KeyTable<'t>,
    h: Recoded<Number>,
    is_rounded: bool,
    sum: Point,
    place: usize,
}

impl<'t, K: Kernel> TwoCombs<'t, K> {
    #[inline(always)]
    pub fn new(field: Folded<K>, terms: &Terms, table: KeyTable<'t>) -> Self {
        let (group, place) = (Edwards(field), SHAPE.spacing.max(PUBLIC_BASE.shape.spacing));
        let (s, h) = (Recoded::new(&terms.s.0, Subgroup::order()), Recoded::rounded_up(&terms.h.0, ORDER_BITS));
        Self { group, s, table, h, is_rounded: !terms.h.0.bit(0).declassify(), sum: group.neutral(), place }
    }
}

impl<K: Kernel> Steps<2> for TwoCombs<'_, K> {
    fn step(&mut self) -> bool {
        let Some(place) = self.place.checked_sub(1) else { return false };
        self.place = place;
        self.group.double(&mut self.sum, 1);
        if place < PUBLIC_BASE.shape.spacing {
            comb::add_vartime(self.group, &self.s, place, &mut self.sum);
        }
        for block in (0..SHAPE.blocks).filter(|_| place < SHAPE.spacing) {
            let (index, is_positive) = SHAPE.digit(&self.h, block, place);
            let addend = self.table.addend(block * PER_BLOCK + declassify(index) as usize);
            self.group.add_signed_vartime(&mut self.sum, &addend, !is_positive.declassify());
        }
        if place == 0 && self.is_rounded {
            self.group.add_signed_vartime(&mut self.sum, &self.table.addend(SUMS), true);
        }
        true
    }

    #[inline(always)]
    fn fractions(&self) -> ([&Number; 2], &Number) {
        ([&self.sum[0], &self.sum[1]], &self.sum[2])
    }
}
