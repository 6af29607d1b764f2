//! Fixed-base multiplication by Hamburg's signed multi-comb, as libsecp256k1's `ecmult_gen` describes it after section
//! 3.3 of his "Fast and compact elliptic-curve cryptography".

use core::ops::Deref;

use secant_field::{Choice, Field, Limb, Limbs, declassify};

use super::digits::Digits;
use super::steps::Steps;
use crate::group::{Element, Group, LimbsOf, MaskOf, SingleGroup};
use crate::point::{Addend, Projective};

/// Which of a curve's three tables of G this build has.
#[allow(dead_code, reason = "only a curve's feature brings it into use")]
pub(crate) enum Tier {
    Small,
    Medium,
    Large,
}

#[allow(dead_code, reason = "only a curve's feature brings it into use")]
pub(crate) const TIER: Tier =
    match (cfg!(feature = "small"), cfg!(feature = "large-tables") || !cfg!(target_os = "none")) {
        (true, _) => Tier::Small,
        (false, false) => Tier::Medium,
        (false, true) => Tier::Large,
    };

/// How a comb reads a scalar.
///
/// The scalar's terms are cut into `blocks` runs. In each, a comb with `teeth` teeth set `spacing` apart picks out one
/// table entry, and then moves down a place. That makes `blocks`·`spacing` additions and `spacing` − 1 doublings.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// How many combs there are.
    pub blocks: usize,
    /// How many terms each takes at a time.
    pub teeth: usize,
    /// The distance between them.
    pub spacing: usize,
    /// How many of the last additions can meet equal points or infinity. The generator works this out from n.
    pub exceptional: usize,
}

impl Shape {
    /// The number of terms.
    #[inline(always)]
    pub const fn length(&self) -> usize {
        self.blocks * self.teeth * self.spacing
    }

    /// The entry of `block` and its sign, when the block's first tooth is `offset` places up.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn digit<K: Digits>(
        &self,
        scalar: &K,
        block: usize,
        offset: usize,
    ) -> (<K::Mask as Choice>::Index, K::Mask) {
        scalar.digit(block * self.teeth * self.spacing + offset, self.spacing, self.teeth, self.length())
    }
}

/// A table of sums of ±2^i·G, from `cargo xtask generate`.
#[derive(Clone, Copy, Debug)]
pub struct Comb<U: 'static> {
    /// How the table is read.
    pub shape: Shape,
    /// 2^(`teeth` − 1) addends for each block, in stored form.
    pub(super) entries: &'static [Addend<U>],
}

/// A way to reach a comb. A curve's own is an empty type, so that the compiler knows the shape, which saves firmware a few
/// hundred bytes.
pub trait CombRef<U: 'static>: Copy + Deref<Target = Comb<U>> {}

impl<U: 'static, T: Copy + Deref<Target = Comb<U>>> CombRef<U> for T {}

impl<const N: usize> Comb<[Limb; N]> {
    /// For use at compile time, where a table that is not whole, or is too short for an order of `bits`, stops the build.
    pub const fn new(shape: Shape, bits: usize, limbs: &'static [Limb]) -> Self {
        assert!(1 < shape.teeth && shape.teeth <= 8 && shape.length() >= bits);
        assert!(limbs.len() == (shape.blocks << (shape.teeth - 1)) * 2 * N);
        Self { shape, entries: limbs.as_chunks().0.as_chunks().0 }
    }
}

impl<U: Limbs> Comb<U> {
    /// What `block` adds when its first tooth is `offset` places up.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn addend<G: Group<Field: Field<Limbs = U>>>(
        &self,
        group: &G,
        scalar: &impl Digits<Mask = MaskOf<G>>,
        block: usize,
        offset: usize,
    ) -> Addend<Element<G>> {
        // Outside the kernel's own function, the compiler knows the shape.
        let (f, (index, positive), entries) =
            (group.field(), self.shape.digit(scalar, block, offset), self.block(block));
        f.enter(
            #[inline(always)]
            move || {
                let mut addend = f.look_up_stored(entries, index);
                group.negate_unless(positive, &mut addend);
                addend
            },
        )
    }

    /// Adds to any `sum` what all the blocks add at `offset`, for a public scalar and in variable time.
    pub fn add_vartime<G: SingleGroup<Field: Field<Limbs = U>>>(
        &self,
        group: &G,
        scalar: &impl Digits<Mask = MaskOf<G>>,
        offset: usize,
        sum: &mut Projective<Element<G>>,
    ) {
        for block in 0..self.shape.blocks {
            let (index, positive) = self.shape.digit(scalar, block, offset);
            // An index has one bit fewer than there are teeth, so it lies within the block.
            if let Some([x, y]) = self.block(block).get(declassify(index) as usize) {
                group.add_signed_vartime(sum, &[group.field().load(x), group.field().load(y)], positive.declassify());
            }
        }
    }

    /// No block lies past the table, as its constructor has checked, so the empty slice is never given.
    #[inline(always)]
    fn block(&self, block: usize) -> &[Addend<U>] {
        let bits = self.shape.teeth - 1;
        self.entries.get(block << bits..(block + 1) << bits).unwrap_or(&[])
    }
}

/// k·G. A step is one addition, and a doubling when the combs move.
pub struct Combing<G: Group, K, T> {
    group: G,
    scalar: K,
    comb: T,
    sum: Projective<Element<G>>,
    block: usize,
    offset: usize,
    additions_left: usize,
}

impl<G: Group, K: Digits<Mask = MaskOf<G>>, T: CombRef<LimbsOf<G>>> Combing<G, K, T> {
    /// Starts a multiplication of the point that `comb` was made from.
    pub fn new(group: G, scalar: K, comb: T) -> Self {
        let (offset, additions_left) = (comb.shape.spacing - 1, comb.shape.blocks * comb.shape.spacing);
        Self { group, scalar, comb, sum: group.infinity(), block: 0, offset, additions_left }
    }
}

#[cfg(feature = "hardened")]
impl<G: SingleGroup, K: Digits<Mask = MaskOf<G>>, T: CombRef<LimbsOf<G>>> Combing<G, K, T> {
    /// Does all the steps, with the sum's coordinates scaled by `blinding` from its first term on.
    pub fn run_blinded(&mut self, blinding: &Element<G>) -> Projective<Element<G>> {
        self.step();
        self.group.stretch(&mut self.sum, blinding);
        self.run()
    }
}

impl<G: Group, K: Digits<Mask = MaskOf<G>>, T: CombRef<LimbsOf<G>>> Steps<G> for Combing<G, K, T> {
    fn step(&mut self) -> bool {
        if self.additions_left == 0 {
            return false;
        }
        if self.block == self.comb.shape.blocks {
            self.group.double(&mut self.sum, 1);
            (self.block, self.offset) = (0, self.offset - 1);
        }
        let addend = self.comb.addend(&self.group, &self.scalar, self.block, self.offset);
        if self.additions_left == self.comb.shape.blocks * self.comb.shape.spacing {
            self.group.set(&mut self.sum, &addend);
        } else if self.additions_left <= self.comb.shape.exceptional {
            self.group.add(&mut self.sum, &addend);
        } else {
            self.group.add_distinct(&mut self.sum, &addend);
        }
        self.block += 1;
        self.additions_left -= 1;
        true
    }

    #[inline(always)]
    fn with_output<R>(&self, user: impl FnOnce(&Projective<Element<G>>) -> R) -> R {
        user(&self.sum)
    }
}

impl<G: Group, K, T> Drop for Combing<G, K, T> {
    fn drop(&mut self) {
        self.group.wipe(&mut self.sum);
    }
}
