//! Montgomery's ladder on v² = u³ + Au² + u and on its twist, as in RFC 7748, section 5.
//!
//! A point is (X : Z) with u = X/Z, and infinity has Z = 0. Its sign is not known, so two points can be added only if
//! their difference is. The ladder keeps mP and (m + 1)P, whose difference is always P.

use secant_field::prime::folded::{Folded, Kernel, Number};
use secant_field::{Choice, Field, Limbs, Mask, in_place, overwrite};

use super::steps::Steps;

/// Takes P and Q to 2P and P + Q, or under the mask to 2Q and P + Q. Costs 5M + 4S.
///
/// The sum is the same whichever comes first, so where the RFC swaps the points, only the doubling has to choose. No
/// case is exceptional but u = 0, where the sum is (0 : 0). That is a point of order 2, and the result is 0 as it should be.
///
/// One mask chooses X − Z and the other X + Z, so the result is nonsense unless they are equal.
#[inline(always)]
fn ladder_step<K: Kernel>(f: Folded<K>, points: &mut [Number; 4], u: &Number, masks: [Mask; 2]) {
    if let Some(formulas) = f.0.formulas() {
        return (formulas.ladder_step)(points, u, masks[0], masks[1]);
    }
    let [x2, z2, x3, z3] = points;
    let (b, a, d, c) = (f.sub(x2, z2), f.add(x2, z2), f.sub(x3, z3), f.add(x3, z3));
    let (minus, plus) = (f.select(masks[0], &d, &b), f.select(masks[1], &c, &a));
    let (bb, aa, da) = (f.square(&minus), f.square(&plus), f.mul(&d, &a));
    let (e, cb) = (f.sub(&aa, &bb), f.mul(&c, &b));
    let factor = f.0.scale_add(&bb, &e);
    *x2 = f.mul(&aa, &bb);
    let (difference, sum) = (f.sub(&da, &cb), f.add(&da, &cb));
    *z2 = f.mul(&factor, &e);
    let difference = f.square(&difference);
    *x3 = f.square(&sum);
    *z3 = f.mul(&difference, u);
}

/// The u of k·P, for a k below 2^255 that is even. A step is one bit.
pub struct Ladder<K> {
    field: Folded<K>,
    /// X and Z of the point that was doubled last, those of the other, the u of P, and k.
    numbers: [Number; 6],
    last_bit: Mask,
    place: usize,
}

impl<K: Kernel> Ladder<K> {
    /// It starts from infinity and P.
    #[inline(always)]
    pub fn new(field: Folded<K>, k: &Number, u: &Number) -> Self {
        let [zero, one] = Number::STATIC;
        let starts = [one, zero, u, one, u, k];
        Self { field, numbers: in_place(|index| *starts[index]), last_bit: Mask::FALSE, place: 255 }
    }

    /// The same for a k of so many `bits`, with the coordinates of both points multiplied by `scale`.
    #[cfg(feature = "hardened")]
    pub fn scaled(field: Folded<K>, k: &Number, bits: usize, u: &Number, scale: &Number) -> Self {
        let numbers = [*scale, Number::ZERO, field.mul(u, scale), *scale, *u, *k];
        Self { field, numbers, last_bit: Mask::FALSE, place: bits }
    }

    /// X and Z of the point that was doubled last, and those of the other.
    #[cfg(feature = "hardened")]
    #[inline(always)]
    pub fn points(&self) -> &[Number; 4] {
        let [points @ .., _, _] = &self.numbers;
        points
    }

    /// A step that is right only if `again` is what the ladder's own bits give, where there is one.
    ///
    /// A set bit doubles the larger multiple, and that is the one doubled last if the last bit was set too.
    #[inline(always)]
    pub fn step_beside(&mut self, again: Option<Mask>) -> bool {
        let (Some(place), [points @ .., u, k]) = (self.place.checked_sub(1), &mut self.numbers) else { return false };
        let bit = k.bit(place);
        let mask = bit ^ self.last_bit;
        ladder_step(self.field, points, u, [mask, again.unwrap_or(mask)]);
        (self.place, self.last_bit) = (place, bit);
        true
    }
}

impl<K: Kernel> Steps<1> for Ladder<K> {
    #[inline(always)]
    fn step(&mut self) -> bool {
        self.step_beside(None)
    }

    #[inline(always)]
    fn fractions(&self) -> ([&Number; 1], &Number) {
        ([&self.numbers[0]], &self.numbers[1])
    }
}

impl<K> Drop for Ladder<K> {
    fn drop(&mut self) {
        self.numbers.iter_mut().for_each(Limbs::wipe);
        overwrite(&mut self.last_bit, Mask::FALSE);
    }
}
