//! u·G + v·Q for public u and v, where Q has a comb of its own. Only a tenth of the doublings is left.

use secant_field::{Field, LIMB_BITS, Limbs, declassify};

use super::comb::{CombRef, Shape};
use super::digits::Recoded;
use super::steps::Steps;
use super::terms::PublicTerms;
use crate::group::{Element, LimbsOf, SingleGroup};
use crate::point::{Addend, Affine, Projective};

const BLOCKS: usize = 2;
const TEETH: usize = 5;
const PER_BLOCK: usize = 1 << (TEETH - 1);
/// How many entries are decoded beforehand. A verification takes each about twice, and a 64-bit core has the stack for all.
const DECODED: usize = if LIMB_BITS == 64 { BLOCKS * PER_BLOCK } else { 0 };

/// The comb's table for Q: its addends in order, each as two canonical big-endian coordinates of equal length.
///
/// Users store it, so neither the shape nor the form may change, and neither depends on the target.
#[derive(Clone, Copy)]
pub struct KeyTable<'t>(pub &'t [u8]);

impl KeyTable<'_> {
    /// The number of coordinates.
    pub const COORDINATES: usize = 2 * BLOCKS * PER_BLOCK;

    /// The shape for an order of `bits`. It is a constant, since small cores divide by a call.
    pub const fn shape(bits: usize) -> Shape {
        Shape { blocks: BLOCKS, teeth: TEETH, spacing: bits.div_ceil(BLOCKS * TEETH), exceptional: 0 }
    }

    /// Writes the table of `q`, which has order n. Costs a whole multiplication's doublings, and 42 inversions.
    ///
    /// No sum is infinity: within a block it is an odd multiple of the first tooth, and far below n.
    pub fn write_vartime<G: SingleGroup>(group: &G, shape: &Shape, q: &Affine<Element<G>>, table: &mut [u8]) {
        let (f, addend) = (group.field(), |p: &Projective<Element<G>>| group.addend(&group.affine(p)));
        let mut power = group.projective(&group.addend(q));
        let mut coordinates = table.chunks_mut((table.len() / Self::COORDINATES).max(1));
        for _ in 0..BLOCKS {
            let mut teeth = [[f.zero(); 2]; TEETH];
            for tooth in &mut teeth {
                *tooth = addend(&power);
                group.double(&mut power, shape.spacing);
            }
            // The last tooth is always positive.
            for signs in PER_BLOCK..2 * PER_BLOCK {
                let mut sum = group.infinity();
                for (place, tooth) in teeth.iter().enumerate() {
                    group.add_signed_vartime(&mut sum, tooth, (signs >> place) & 1 == 1);
                }
                for (element, bytes) in addend(&sum).iter().zip(&mut coordinates) {
                    f.export(element).write_be_bytes(bytes);
                }
            }
        }
    }

    /// Whether the first entry is a point of the curve. That fails for erased flash, and for another curve's table.
    pub fn starts_on_curve<G: SingleGroup>(&self, group: &G) -> bool {
        let f = group.field();
        (0..2).all(|index| f.is_canonical(&self.coordinate(index)))
            && group.is_on_curve(&group.scale(&group.projective(&self.addend(group, 0)), &f.one()))
    }

    #[inline(never)]
    fn addend<G: SingleGroup>(&self, group: &G, index: usize) -> Addend<Element<G>> {
        [0, 1].map(|part| group.field().import(&self.coordinate(2 * index + part)))
    }

    /// An index has one bit fewer than there are teeth, so it lies within its block, and the slice is never empty.
    fn coordinate<U: Limbs>(&self, index: usize) -> U {
        let width = self.0.len() / Self::COORDINATES;
        debug_assert!(index < Self::COORDINATES);
        U::from_be_bytes(self.0.get(index * width..(index + 1) * width).unwrap_or(&[]))
    }
}

/// A step is a doubling, and what both combs add at one place.
pub struct TwoCombs<'t, G: SingleGroup, S: Limbs, T> {
    group: G,
    comb: T,
    u: Recoded<S>,
    table: KeyTable<'t>,
    decoded: [Addend<Element<G>>; DECODED],
    shape: Shape,
    v: Recoded<S>,
    sum: Projective<Element<G>>,
    place: usize,
}

impl<'t, G: SingleGroup, S: Limbs, T: CombRef<LimbsOf<G>>> TwoCombs<'t, G, S, T> {
    /// `shape` is that of `table`.
    #[inline(always)]
    pub fn new(group: G, terms: &PublicTerms<'_, S, T>, table: KeyTable<'t>, shape: Shape) -> Self {
        let (u, v) = (Recoded::new(terms.u, terms.order), Recoded::new(terms.v, terms.order));
        let place = shape.spacing.max(terms.comb.shape.spacing);
        let decoded = core::array::from_fn(|index| table.addend(&group, index));
        Self { group, comb: terms.comb, u, table, decoded, shape, v, sum: group.infinity(), place }
    }
}

impl<G: SingleGroup, S: Limbs, T: CombRef<LimbsOf<G>>> Steps<G> for TwoCombs<'_, G, S, T> {
    fn step(&mut self) -> bool {
        let Some(place) = self.place.checked_sub(1) else { return false };
        self.place = place;
        self.group.double(&mut self.sum, 1);
        if place < self.comb.shape.spacing {
            self.comb.add_vartime(&self.group, &self.u, place, &mut self.sum);
        }
        for block in (0..BLOCKS).filter(|_| place < self.shape.spacing) {
            let (index, positive) = self.shape.digit(&self.v, block, place);
            let index = block * PER_BLOCK + declassify(index) as usize;
            let addend = self.decoded.get(index).copied().unwrap_or_else(|| self.table.addend(&self.group, index));
            self.group.add_signed_vartime(&mut self.sum, &addend, positive.declassify());
        }
        true
    }

    #[inline(always)]
    fn with_output<R>(&self, user: impl FnOnce(&Projective<Element<G>>) -> R) -> R {
        user(&self.sum)
    }
}
