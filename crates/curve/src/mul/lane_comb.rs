//! One fixed-base multiplication, with a comb's eight places side by side in the lanes of a vector unit.

use secant_field::lanes::{LaneMask, Lanes, MOST_LANES};
use secant_field::{Field, Limbs};
use zeroize::Zeroizing;

use super::comb::Comb;
use super::digits::{Digits, Recoded};
use super::own_comb::BaseMethod;
use crate::group::{Element, Group, Jacobian, LimbsOf, SingleGroup};
use crate::point::Projective;

/// A lane-parallel comb.
#[derive(Clone, Copy)]
pub struct LaneComb<L: Group> {
    /// The same curve, on a field with lanes.
    pub lanes: L,
    /// A table of G whose spacing is the number of lanes, and whose length is exactly that of n.
    pub comb: &'static Comb<LimbsOf<L>>,
}

impl<G: Jacobian + SingleGroup, L: Group<Field: Lanes<Limbs = LimbsOf<G>>>> BaseMethod<G> for LaneComb<L> {
    /// Lane j sums what the blocks add at offset j, and Horner's rule joins the lanes.
    ///
    /// An addition is exceptional if one operand, their sum or their difference is a multiple of n. Each of those is a
    /// sum of distinct terms ±2^i, and so is not 0.
    /// - Within a lane the terms stop at 2^248, far short of n.
    /// - Joining lanes 7 to 1 leaves out the terms at offset 0, and halves the rest, so they stay below 2^255 < n.
    /// - Joining lane 0 takes every term. It meets opposite points for k = 0, which leaves Z = 0 and is right. It can
    ///   meet equal points, which leaves X = Z = 0, and then a doubling takes its place.
    fn mul<S: Limbs>(&self, group: G, k: &Recoded<S>) -> Projective<Element<G>> {
        let Self { lanes, comb } = self;
        debug_assert!(comb.shape.spacing == L::Field::LANES && comb.shape.length() == k.bits());
        let addend = |block: usize| comb.addend(lanes, &Offsets(k), block, 0);
        let mut sums = lanes.projective(&addend(0));
        (1..comb.shape.blocks).for_each(|block| lanes.add_distinct(&mut sums, &addend(block)));
        let coordinates = Zeroizing::new([&sums.x, &sums.y, &sums.z].map(|sum| lanes.field().export_lanes(sum)));
        lanes.wipe(&mut sums);

        let (f, [x, y, z]) = (group.field(), &*coordinates);
        let lane = |j: usize| Projective { x: f.import(&x[j]), y: f.import(&y[j]), z: f.import(&z[j]) };
        let mut sum = lane(L::Field::LANES - 1);
        for j in (1..L::Field::LANES - 1).rev() {
            group.double(&mut sum, 1);
            group.add_projective(&mut sum, &lane(j));
        }
        group.double(&mut sum, 1);

        let mut last = lane(0);
        group.add_projective(&mut sum, &last);
        group.double(&mut last, 1);
        let are_equal = f.is_zero(&sum.x) & f.is_zero(&sum.z);
        group.assign(&mut sum, are_equal, &last);
        group.wipe(&mut last);
        sum
    }
}

/// Lane j reads the scalar's terms j places further up.
struct Offsets<'k, S: Limbs>(&'k Recoded<S>);

impl<S: Limbs> Digits for Offsets<'_, S> {
    type Mask = LaneMask;

    #[inline(always)]
    fn bits(&self) -> usize {
        self.0.bits()
    }

    #[inline(always)]
    fn is_odd(&self) -> LaneMask {
        LaneMask::from_low_bits(self.0.is_odd().limb())
    }

    /// The last term is positive, as if the bit above the scalar were set.
    #[inline(always)]
    fn odd_bit(&self, place: usize) -> LaneMask {
        let leading = if place + MOST_LANES > self.bits() { 1 << (self.bits() - place) } else { 0 };
        LaneMask::from_bits(self.0.odd_window(place) as u8 | leading)
    }
}
