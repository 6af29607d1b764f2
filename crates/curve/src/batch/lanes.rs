//! The ordinary multiplications, on a field with one item in each lane.

use core::array;

use secant_field::Limbs;
use secant_field::lanes::{Lanes, MOST_LANES};
use zeroize::Zeroizing;

use super::chunk::{CHUNK, Chunk};
use super::digits::LaneDigits;
use crate::domain::{Domain, Point};
use crate::group::{Element, Group};
use crate::job::LaneJob;
use crate::mul::{Combing, Method, PublicTerms, Steps};
use crate::point::{Affine, Projective};
use crate::scalar::{Claim, SecretScalar};

/// The lanes' results: X, Y and Z of each item, in canonical form.
pub(super) type Sums<C> = Zeroizing<[[<C as Domain>::Coordinate; 3]; CHUNK]>;

/// k·p of each item, or k·G if there are no points.
pub(super) struct Products<'a, C: Domain>(pub &'a Chunk<SecretScalar<C>>, pub Option<&'a [Point<C>; CHUNK]>);

impl<C: Domain> LaneJob<C::Coordinate> for Products<'_, C> {
    type Output = Sums<C>;

    fn run<G: Group<Field: Lanes<Limbs = C::Coordinate>>>(self, group: G, method: impl Method<G>) -> Sums<C> {
        let Self(k, points) = self;
        in_rounds::<C, G>(&group, k.count(), |items| {
            let k = LaneDigits::new(items.map(|item| k[item].as_ref()), C::order());
            match points {
                None => Combing::new(group, k, C::comb()).run(),
                Some(points) => method.mul(group, k, &import(&group, items.map(|item| &points[item]))).run(),
            }
        })
    }
}

/// u·G + v·key of each claim, by the method of [`Chained`](crate::mul::Chained).
///
/// The additions are incomplete, since lanes cannot branch. One that meets an exceptional case gives Z = 0, and every
/// later formula keeps that.
pub(super) struct ClaimedSums<'a, C: Domain>(pub &'a Chunk<Claim<'a, C>>);

impl<C: Domain> LaneJob<C::Coordinate> for ClaimedSums<'_, C> {
    type Output = Sums<C>;

    fn run<G: Group<Field: Lanes<Limbs = C::Coordinate>>>(self, group: G, method: impl Method<G>) -> Sums<C> {
        let (Self(claims), comb) = (self, C::comb());
        let v = claims.map(Limbs::ONE, |item| {
            PublicTerms { u: &claims[item].u.0, v: &claims[item].v.0, order: C::order(), comb }.halved_v()
        });
        in_rounds::<C, G>(&group, claims.count(), |items| {
            let u = LaneDigits::new(items.map(|item| &claims[item].u.0), C::order());
            let v = LaneDigits::new(items.map(|item| &v[item]), C::order());
            let mut sum = method.mul(group, v, &import(&group, items.map(|item| claims[item].key))).run();
            for offset in (0..comb.shape.spacing).rev() {
                for block in 0..comb.shape.blocks {
                    group.add_distinct(&mut sum, &comb.addend(&group, &u, block, offset));
                }
                if offset > 0 {
                    group.double(&mut sum, 1);
                }
            }
            sum
        })
    }
}

/// Runs `multiply` on the indices of as many items as there are lanes, until `count` are done. Idle lanes get other
/// items or filler, and what they compute is not used.
#[inline(always)]
fn in_rounds<C: Domain, G: Group<Field: Lanes<Limbs = C::Coordinate>>>(
    group: &G,
    count: usize,
    multiply: impl Fn([usize; MOST_LANES]) -> Projective<Element<G>>,
) -> Sums<C> {
    let mut sums = Zeroizing::new([[Limbs::ZERO; 3]; CHUNK]);
    for (first, slots) in (0..count).step_by(G::Field::LANES).zip(sums.chunks_mut(G::Field::LANES)) {
        let sum = multiply(array::from_fn(|lane| (first + lane) % CHUNK));
        let lanes = Zeroizing::new([&sum.x, &sum.y, &sum.z].map(|coordinate| group.field().export_lanes(coordinate)));
        for (lane, slot) in slots.iter_mut().enumerate() {
            *slot = lanes.each_ref().map(|coordinate| coordinate[lane]);
        }
    }
    sums
}

fn import<U, G: Group<Field: Lanes<Limbs = U>>>(group: &G, points: [&Affine<U>; MOST_LANES]) -> Affine<Element<G>> {
    let f = group.field();
    Affine { x: f.import_lanes(points.map(|p| &p.x)), y: f.import_lanes(points.map(|p| &p.y)) }
}
