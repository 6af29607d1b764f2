//! Many multiplications at once: one in each lane where a back end has lanes, and otherwise in turn. Either way they
//! share one inversion.

#![allow(dead_code, reason = "only a curve's feature brings these into use")]

mod lanes;

use core::ops::{Deref, DerefMut};

use secant_field::lanes::invert_all;
use secant_field::prime::Modulus;
use secant_field::{Field, Limbs, overwrite};

pub use self::lanes::LaneJob;
use self::lanes::{ClaimsInLanes, InLanes, Method};
use crate::group::{Element, Projective, PublicGroup};
use crate::mul::{Comb, Combing, SecretScalar, Steps};
use crate::operations::{export, has_x, import};
use crate::{Affine, Arithmetic, Backend, GroupJob};

/// The most items in one call: enough to make the inversion small, and few enough for the stack.
pub const CHUNK: usize = if cfg!(target_os = "none") { 4 } else { 16 };

/// Up to [`CHUNK`] values and then filler, wiped when dropped. It dereferences to the array.
pub struct Chunk<T: Copy> {
    /// Private, because a `move` closure that named this field would capture a copy of it, which nothing wipes.
    items: [T; CHUNK],
    filler: T,
}

impl<T: Copy> Chunk<T> {
    /// The first of `values`, and then `filler`, which must be public.
    pub fn new(filler: T, values: impl IntoIterator<Item = T>) -> Self {
        let mut chunk = Self { items: [filler; CHUNK], filler };
        chunk.items.iter_mut().zip(values).for_each(|(item, value)| *item = value);
        chunk
    }
}

impl<T: Copy> Deref for Chunk<T> {
    type Target = [T; CHUNK];

    fn deref(&self) -> &[T; CHUNK] {
        &self.items
    }
}

impl<T: Copy> DerefMut for Chunk<T> {
    fn deref_mut(&mut self) -> &mut [T; CHUNK] {
        &mut self.items
    }
}

impl<T: Copy> Drop for Chunk<T> {
    fn drop(&mut self) {
        self.items.iter_mut().for_each(|item| overwrite(item, self.filler));
    }
}

/// What [`Arithmetic::double_mul_has_x`] takes: u, v, q and r.
pub type Claim<C> = (Scalar<C>, Scalar<C>, Point<C>, Scalar<C>);

type Scalar<C> = <C as Arithmetic>::Scalar;
type Point<C> = Affine<<C as Arithmetic>::Coordinate>;
/// The lanes' results, in canonical form.
type Sums<U> = Chunk<Projective<U>>;

/// See [`Arithmetic::mul_many`].
pub(crate) fn mul<C: Arithmetic>(backend: Backend, k: &[C::Scalar], p: Option<&[Point<C>]>) -> Chunk<Point<C>> {
    let method = p.map_or(Method::Fixed(C::comb()), Method::Variable);
    let sums = in_lanes::<C, _>(backend, k.len(), InLanes { k, order: C::order(), method });
    C::with_group(backend, Products { k, p, order: C::order(), comb: C::comb(), sums: sums.as_ref() })
}

/// See [`Arithmetic::double_mul_many`].
pub(crate) fn double_mul<C: Arithmetic>(backend: Backend, claims: &[Claim<C>]) -> [bool; CHUNK] {
    let claims = claims.get(..CHUNK).unwrap_or(claims);
    let sums = in_lanes::<C, _>(backend, claims.len(), ClaimsInLanes::<C>(claims));

    let mut verdicts = [false; CHUNK];
    for (index, (verdict, (u, v, q, r))) in verdicts.iter_mut().zip(claims).enumerate() {
        // A lane that met an exceptional case ends with Z = 0, and is done again with the formulas that handle it.
        *verdict = match sums.as_ref().map(|sums| &sums[index]) {
            Some(sum) if sum.z != Limbs::ZERO => C::with_group(backend, HasX(sum, r, C::order())),
            _ => C::double_mul_has_x(backend, u, v, q, r),
        };
    }
    verdicts
}

/// `None` if the back end has no lanes for this curve, or one item would have them to itself.
fn in_lanes<C: Arithmetic, J: LaneJob<C::Coordinate>>(backend: Backend, count: usize, job: J) -> Option<J::Output> {
    if count < 2 { None } else { C::with_lanes(backend, job) }
}

/// Takes the lanes' `sums`, or computes them, and makes them affine.
struct Products<'a, U: Copy, S> {
    k: &'a [S],
    p: Option<&'a [Affine<U>]>,
    order: &'a Modulus<S>,
    comb: &'a Comb,
    sums: Option<&'a Sums<U>>,
}

impl<U: Limbs, S: Limbs> GroupJob<U> for Products<'_, U, S> {
    type Output = Chunk<Affine<U>>;

    fn run<G: PublicGroup<Field: Field<Limbs = U>>>(self, group: G) -> Self::Output {
        let sum = |(index, k): (usize, &S)| match (self.sums, self.p.and_then(|points| points.get(index))) {
            (Some(sums), _) => import_projective(&group, &sums[index]),
            (None, Some(p)) => group.mul(SecretScalar::new(k, self.order), &import(&group, p)).run(),
            (None, None) => Combing::new(group, SecretScalar::new(k, self.order), self.comb).run(),
        };
        let sums = Chunk::new(group.infinity(), self.k.iter().enumerate().map(sum));
        let mut inverses = Chunk::new(group.field().zero(), sums.iter().map(|sum| sum.z));
        invert_all(group.field(), &mut inverses, self.k.len());
        let points = sums.iter().zip(&*inverses).take(self.k.len());
        Chunk::new(Affine::INFINITY, points.map(|(sum, inverse)| export(&group, &group.scale(sum, inverse))))
    }
}

struct HasX<'a, U, S>(&'a Projective<U>, &'a S, &'a Modulus<S>);

impl<U: Limbs, S: Limbs> GroupJob<U> for HasX<'_, U, S> {
    type Output = bool;

    fn run<G: PublicGroup<Field: Field<Limbs = U>>>(self, group: G) -> bool {
        has_x(&group, &import_projective(&group, self.0), self.1, self.2)
    }
}

fn import_projective<U, G: PublicGroup<Field: Field<Limbs = U>>>(
    group: &G,
    p: &Projective<U>,
) -> Projective<Element<G>> {
    let f = group.field();
    Projective { x: f.import(&p.x), y: f.import(&p.y), z: f.import(&p.z) }
}
