//! u·G + v·Q for public u, v and Q, in variable time, with the doublings shared.

use secant_field::{Field, Limbs};

use super::comb::CombRef;
use super::digits::Recoded;
use super::multiples::Multiples;
use super::sliding::{Digit, ENTRIES, MOST_DOUBLINGS, digit_below_vartime};
use super::steps::Steps;
use super::terms::PublicTerms;
use crate::group::{Element, Jacobian, LimbsOf, SingleGroup};
use crate::point::{Addend, Affine, Projective};

/// A second public scalar, for a point whose multiples follow from those of Q.
pub trait PublicImage<G: Jacobian> {
    /// The place of its next digit.
    fn next_place(&self) -> Option<usize>;

    /// The addend of its digit at `place`, if it has one, and whether that is positive. `entries` are Q's multiples.
    fn take(&mut self, curve: &G, place: usize, entries: &[Addend<Element<G>>]) -> Option<(Addend<Element<G>>, bool)>;
}

impl<G: Jacobian> PublicImage<G> for () {
    #[inline(always)]
    fn next_place(&self) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn take(&mut self, _: &G, _: usize, _: &[Addend<Element<G>>]) -> Option<(Addend<Element<G>>, bool)> {
        None
    }
}

/// A step is a run of doublings and the additions that follow it.
///
/// v takes sliding windows, and u joins in through its comb during the last few doublings. Every addition
/// branches to handle its exceptional cases, since whoever chooses Q can bring any of them about.
pub struct Interleaved<G: Jacobian, S: Limbs, T, I = ()> {
    curve: G,
    comb: T,
    u: Recoded<S>,
    v: S,
    image: I,
    table: Multiples<G, ENTRIES>,
    is_filled: bool,
    next: Option<Digit>,
    sum: Projective<Element<G>>,
    /// Whether the sum is on the table's curve. It crosses over when the other kind of addition comes.
    is_entered: bool,
    place: usize,
}

impl<G: Jacobian, S: Limbs, T: CombRef<LimbsOf<G>>, I: PublicImage<G>> Interleaved<G, S, T, I> {
    /// Adds a multiple of an `image` of Q too. The first step builds the table.
    #[inline(never)]
    pub fn new(curve: G, terms: &PublicTerms<'_, S, T>, image: I, q: &Affine<Element<G>>) -> Self {
        let next = digit_below_vartime(terms.v, terms.order.bits() + 1);
        let above_image = image.next_place().map_or(0, |place| place + 1);
        // In the order of the fields, which lets LLVM build each where it will lie.
        Self {
            curve,
            comb: terms.comb,
            u: Recoded::new(terms.u, terms.order),
            v: *terms.v,
            image,
            table: Multiples::unfilled(curve, q),
            is_filled: false,
            next,
            sum: curve.infinity(),
            is_entered: false,
            place: next.map_or(0, |digit| digit.place + 1).max(terms.comb.shape.spacing).max(above_image),
        }
    }
}

impl<G: Jacobian + SingleGroup, S: Limbs, T: CombRef<LimbsOf<G>>, I: PublicImage<G>> Steps<G>
    for Interleaved<G, S, T, I>
{
    #[inline(never)]
    fn step(&mut self) -> bool {
        if !core::mem::replace(&mut self.is_filled, true) {
            self.table.fill(&mut self.sum);
            // That used the sum as scratch space, and this makes it infinity again.
            self.curve.field().wipe(&mut self.sum.z);
            return true;
        }
        if self.place == 0 {
            return false;
        }
        let (table, comb, sum) = (&self.table, self.comb, &mut self.sum);
        let place = (self.place.min(comb.shape.spacing) - 1)
            .max(self.next.map_or(0, |digit| digit.place))
            .max(self.image.next_place().unwrap_or(0))
            .max(self.place.saturating_sub(MOST_DOUBLINGS));
        let curve = if self.is_entered { &table.curve } else { &self.curve };
        curve.double(sum, self.place - place);
        self.place = place;

        let mut add = |addend: &Addend<Element<G>>, is_positive: bool| {
            if !core::mem::replace(&mut self.is_entered, true) {
                table.enter(sum);
            }
            table.curve.add_signed_vartime(sum, addend, is_positive);
        };
        if let Some(digit) = self.next.filter(|digit| digit.place == place) {
            #[allow(clippy::modulo_one, reason = "it is there to spare the bounds check")]
            add(&table.entries[digit.index % ENTRIES], digit.positive);
            self.next = digit_below_vartime(&self.v, place);
        }
        if let Some((addend, is_positive)) = self.image.take(&table.curve, place, &table.entries) {
            add(&addend, is_positive);
        }
        if place < comb.shape.spacing {
            if core::mem::take(&mut self.is_entered) {
                table.leave(sum);
            }
            comb.add_vartime(&self.curve, &self.u, place, sum);
        }
        true
    }

    #[inline(always)]
    fn with_output<R>(&self, user: impl FnOnce(&Projective<Element<G>>) -> R) -> R {
        user(&self.sum)
    }
}
