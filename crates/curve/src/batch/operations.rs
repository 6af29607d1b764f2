//! The batch operations of [`Arithmetic`], which finish what the lanes began or do without them.

use secant_field::lanes::invert_all;
use secant_field::{Field, Limbs};
use zeroize::Zeroizing;

use super::chunk::{CHUNK, Chunk, Points};
use super::lanes::{ClaimedSums, Products, Sums};
use crate::arithmetic::Arithmetic;
use crate::domain::{Domain, Point};
use crate::group::{Element, SingleGroup};
use crate::guard::Guard;
use crate::job::{GroupJob, LaneJob};
use crate::mul::{SingleMethod, Steps};
use crate::operations::{export, has_x_vartime, import};
use crate::point::{Affine, Projective};
use crate::scalar::{self, Claim, PublicScalar, SecretScalar};

/// The inverse of each scalar, for one inversion and five products each.
pub fn inverses<C: Domain>(scalars: &Chunk<SecretScalar<C>>) -> Chunk<SecretScalar<C>> {
    let f = scalar::field::<C>();
    let mut elements = Zeroizing::new(*scalars.map(Limbs::ZERO, |item| f.import(scalars[item].as_ref())));
    invert_all(&f, &mut elements, scalars.count());
    scalars.map(SecretScalar::ZERO, |item| SecretScalar::new(f.export(&elements[item])))
}

/// See [`Arithmetic::mul_many`].
pub(crate) fn mul_many<C: Arithmetic>(
    guard: &Guard,
    k: &Chunk<SecretScalar<C>>,
    p: Option<&[Point<C>; CHUNK]>,
) -> Points<C> {
    let sums = in_lanes::<C, _>(guard, k.count(), Products(k, p));
    C::with_group(guard, AffineProducts(Products(k, p), sums.as_ref()))
}

/// See [`Arithmetic::hold_many_vartime`].
pub(crate) fn hold_many_vartime<C: Arithmetic>(guard: &Guard, claims: &Chunk<Claim<'_, C>>) -> [bool; CHUNK] {
    let sums = in_lanes::<C, _>(guard, claims.count(), ClaimedSums(claims));
    // A lane that met an exceptional case ends with Z = 0, and is done again with the formulas that handle it.
    *claims.map(false, |item| match sums.as_ref().map(|sums| &sums[item]) {
        Some(sum @ [.., z]) if *z != Limbs::ZERO => C::with_group(guard, HasXVartime(sum, claims[item].r)),
        _ => C::holds_vartime(guard, &claims[item]),
    })
}

/// `None` if the back end has no lanes for this curve, or one item would have them to itself.
fn in_lanes<C: Arithmetic, J: LaneJob<C::Coordinate>>(guard: &Guard, count: usize, job: J) -> Option<J::Output> {
    if count < 2 { None } else { C::with_lanes(guard, job) }
}

/// Takes the lanes' sums, or computes them, and makes them affine.
struct AffineProducts<'a, C: Domain>(Products<'a, C>, Option<&'a Sums<C>>);

impl<C: Domain> GroupJob<C::Coordinate> for AffineProducts<'_, C> {
    type Output = Points<C>;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(
        self,
        group: G,
        method: impl SingleMethod<G>,
    ) -> Points<C> {
        let (Self(Products(k, points), from_lanes), f) = (self, group.field());
        let mut sums = *k.map(group.infinity(), |item| match (from_lanes, points) {
            (Some(sums), _) => import_projective(&group, &sums[item]),
            (None, Some(points)) => method.product(group, k[item].recoded(), &import(&group, &points[item])).run(),
            (None, None) => method.mul_generator(group, k[item].recoded(), C::comb()),
        });
        let mut inverses = sums.each_ref().map(|sum| sum.z);
        invert_all(f, &mut inverses, k.count());
        let points = k.map(Affine::INFINITY, |item| export(&group, &group.scale(&sums[item], &inverses[item])));
        sums.iter_mut().for_each(|sum| group.wipe(sum));
        inverses.iter_mut().for_each(|inverse| f.wipe(inverse));
        Zeroizing::new(*points)
    }
}

struct HasXVartime<'a, C: Domain>(&'a [C::Coordinate; 3], &'a PublicScalar<C>);

impl<C: Domain> GroupJob<C::Coordinate> for HasXVartime<'_, C> {
    type Output = bool;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(self, group: G, _: impl SingleMethod<G>) -> bool {
        has_x_vartime(&group, &import_projective(&group, self.0), &self.1.0, C::order())
    }
}

fn import_projective<U, G: SingleGroup<Field: Field<Limbs = U>>>(
    group: &G,
    [x, y, z]: &[U; 3],
) -> Projective<Element<G>> {
    let f = group.field();
    Projective { x: f.import(x), y: f.import(y), z: f.import(z) }
}
