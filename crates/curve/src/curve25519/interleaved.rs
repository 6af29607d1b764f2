//! s·B − h·A for public s, h and A, in variable time, with the doublings shared.

use secant_field::in_place;
use secant_field::prime::folded::{Folded, Kernel, Number};

use super::comb;
use super::constants::{PUBLIC_BASE, Subgroup};
use super::edwards::{Affine, Edwards, Point, ProjectiveAddend};
use super::steps::Steps;
use crate::domain::Order;
use crate::mul::Recoded;
use crate::mul::sliding::{Digit, ENTRIES, MOST_DOUBLINGS, digit_below_vartime};
use crate::scalar::PublicScalar;

/// The multipliers of a verification. A need not have order ℓ, so h counts as an integer.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The multiplier of B.
    pub s: PublicScalar<Subgroup>,
    /// The multiplier of −A.
    pub h: PublicScalar<Subgroup>,
}

/// A step is a run of doublings and the additions that follow it. h takes sliding windows, and s joins in through the
/// comb during the last doublings.
pub struct Interleaved<K> {
    group: Edwards<K>,
    s: Recoded<Number>,
    h: Number,
    /// A, 3A, 5A and so on.
    table: [ProjectiveAddend; ENTRIES],
    next: Option<Digit>,
    sum: Point,
    place: usize,
}

impl<K: Kernel> Interleaved<K> {
    /// The table costs 10M an entry.
    #[inline(never)]
    pub fn new(field: Folded<K>, terms: &Terms, [x, y]: &Affine) -> Self {
        let (group, next) = (Edwards(field), digit_below_vartime(&terms.h.0, Subgroup::order().bits() + 1));
        let mut multiple = group.point(x, y);
        let twice = (ENTRIES > 1).then(|| {
            let mut twice = multiple;
            group.double(&mut twice, 1);
            group.projective_addend(&twice)
        });
        // In the order of the fields, which lets LLVM build each where it will lie.
        Self {
            group,
            s: Recoded::new(&terms.s.0, Subgroup::order()),
            h: terms.h.0,
            table: in_place(|index| {
                if let Some(twice) = twice.as_ref().filter(|_| index > 0) {
                    group.add_projective_vartime(&mut multiple, twice, true);
                }
                group.projective_addend(&multiple)
            }),
            next,
            sum: group.neutral(),
            place: next.map_or(0, |digit| digit.place + 1).max(PUBLIC_BASE.shape.spacing),
        }
    }
}

impl<K: Kernel> Steps<2> for Interleaved<K> {
    #[inline(always)]
    fn step(&mut self) -> bool {
        let Some(place) = self.place.min(PUBLIC_BASE.shape.spacing).checked_sub(1) else { return false };
        let place = place.max(self.next.map_or(0, |digit| digit.place)).max(self.place.saturating_sub(MOST_DOUBLINGS));
        self.group.double(&mut self.sum, self.place - place);
        self.place = place;
        if let Some(digit) = self.next.filter(|digit| digit.place == place) {
            #[allow(clippy::modulo_one, reason = "it is there to spare the bounds check")]
            self.group.add_projective_vartime(&mut self.sum, &self.table[digit.index % ENTRIES], !digit.positive);
            self.next = digit_below_vartime(&self.h, place);
        }
        if place < PUBLIC_BASE.shape.spacing {
            comb::add_vartime(self.group, &self.s, place, &mut self.sum);
        }
        true
    }

    #[inline(always)]
    fn fractions(&self) -> ([&Number; 2], &Number) {
        ([&self.sum[0], &self.sum[1]], &self.sum[2])
    }
}
