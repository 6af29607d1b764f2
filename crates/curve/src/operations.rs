//! The operations of [`Arithmetic`](crate::Arithmetic) as jobs: canonical numbers in, canonical numbers out.

#![allow(dead_code, reason = "only a curve's feature brings these into use")]

use secant_field::prime::Modulus;
use secant_field::{Choice, Field, Limbs, Mask};

use crate::domain::{CombOf, Domain, Point};
use crate::group::{Element, Group, LimbsOf, SingleGroup};
use crate::job::GroupJob;
use crate::mul::{KeyTable, PublicTerms, Shape, SingleMethod, Steps, TwoCombs};
use crate::point::{Affine, Invalid, Projective};
use crate::scalar::{Claim, PublicScalar, SecretScalar};

#[inline(never)]
pub(crate) fn import<G: Group>(group: &G, p: &Affine<LimbsOf<G>>) -> Affine<Element<G>> {
    Affine { x: group.field().import(&p.x), y: group.field().import(&p.y) }
}

#[inline(never)]
pub(crate) fn export<G: Group>(group: &G, p: &Affine<Element<G>>) -> Affine<LimbsOf<G>> {
    Affine { x: group.field().export(&p.x), y: group.field().export(&p.y) }
}

/// The canonical x of a finite point.
pub(crate) fn export_x<G: Group>(group: &G, p: &Projective<Element<G>>) -> LimbsOf<G> {
    let f = group.field();
    f.export(&f.mul(&p.x, &f.invert(&group.x_denominator(p))))
}

/// Whether p is finite with x ≡ r (mod n): the last comparison of every verification.
///
/// Trying r, r + n and so on saves an inversion. The cofactor is at most 4, so at most five of them fit the field.
#[inline(never)]
pub(crate) fn has_x_vartime<G: SingleGroup, S: Limbs>(
    group: &G,
    p: &Projective<Element<G>>,
    r: &S,
    order: &Modulus<S>,
) -> bool {
    let f = group.field();
    if f.is_zero(&p.z).declassify() {
        return false;
    }
    let denominator = group.x_denominator(p);
    let mut candidate = *r;
    loop {
        let x: LimbsOf<G> = candidate.resize();
        let fits = candidate.as_ref().iter().skip(LimbsOf::<G>::LEN).all(|&limb| limb == 0);
        if !(fits && f.is_canonical(&x)) {
            return false;
        }
        if f.equals(&f.mul(&f.import(&x), &denominator), &p.x).declassify() {
            return true;
        }
        if candidate.add_if(!Mask::FALSE, order.value()).declassify() {
            return false;
        }
    }
}

pub(crate) struct MulGenerator<'a, C: Domain>(pub &'a SecretScalar<C>);

impl<C: Domain> GroupJob<C::Coordinate> for MulGenerator<'_, C> {
    type Output = Point<C>;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(
        self,
        group: G,
        method: impl SingleMethod<G>,
    ) -> Point<C> {
        export(&group, &group.affine(&method.mul_generator(group, self.0.recoded(), CombOf::<C>::default())))
    }
}

pub(crate) struct Mul<'a, C: Domain>(pub &'a SecretScalar<C>, pub &'a Point<C>);

impl<C: Domain> GroupJob<C::Coordinate> for Mul<'_, C> {
    type Output = Point<C>;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(
        self,
        group: G,
        method: impl SingleMethod<G>,
    ) -> Point<C> {
        let Self(k, p) = self;
        export(&group, &group.affine(&method.product(group, k.recoded(), &import(&group, p)).run()))
    }
}

pub(crate) struct MulX<'a, C: Domain>(pub &'a SecretScalar<C>, pub &'a Point<C>);

impl<C: Domain> GroupJob<C::Coordinate> for MulX<'_, C> {
    type Output = C::Coordinate;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(
        self,
        group: G,
        method: impl SingleMethod<G>,
    ) -> C::Coordinate {
        let Self(k, p) = self;
        let mut steps = method.product(group, k.recoded(), &import(&group, p));
        while steps.step() {}
        steps.with_output_x(|product| export_x(&group, product))
    }
}

pub(crate) struct Add<'a, U>(pub &'a Affine<U>, pub &'a Affine<U>);

impl<U: Limbs> GroupJob<U> for Add<'_, U> {
    type Output = Affine<U>;

    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl SingleMethod<G>) -> Affine<U> {
        let Self(p, q) = self;
        let mut sum = group.projective(&group.addend(&import(&group, p)));
        group.add(&mut sum, &group.addend(&import(&group, q)));
        let sum = export(&group, &group.affine(&sum));
        Affine::select(p.is_infinity(), q, &Affine::select(q.is_infinity(), p, &sum))
    }
}

/// It multiplies only to change form, so the built-in back end serves, and spares the others a copy.
pub(crate) fn negate<G: Group>(group: &G, p: &Affine<LimbsOf<G>>) -> Affine<LimbsOf<G>> {
    export(group, &group.negate(&import(group, p)))
}

pub(crate) struct HoldsVartime<'a, C: Domain>(pub &'a Claim<'a, C>);

impl<C: Domain> GroupJob<C::Coordinate> for HoldsVartime<'_, C> {
    type Output = bool;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(self, group: G, method: impl SingleMethod<G>) -> bool {
        let mut sum = method.double_mul_vartime(group, &self.0.terms(), &import(&group, self.0.key));
        while sum.step() {}
        sum.with_output(|sum| has_x_vartime(&group, sum, &self.0.r.0, C::order()))
    }
}

pub(crate) struct DoubleMulVartime<'a, C: Domain>(pub &'a [PublicScalar<C>; 2], pub &'a Point<C>);

impl<C: Domain> GroupJob<C::Coordinate> for DoubleMulVartime<'_, C> {
    type Output = Point<C>;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(
        self,
        group: G,
        method: impl SingleMethod<G>,
    ) -> Point<C> {
        let Self([u, v], q) = self;
        let terms = PublicTerms { u: &u.0, v: &v.0, order: C::order(), comb: CombOf::<C, true>::default() };
        export(&group, &group.affine(&method.double_mul_vartime(group, &terms, &import(&group, q)).run()))
    }
}

/// The shape of a [`KeyTable`] on the curve `C`.
pub(crate) const fn key_shape<C: Domain>() -> Shape {
    const { KeyTable::shape(C::ID.parameters().order_bits()) }
}

/// It runs once for a key, so the built-in back end serves, and spares the others a copy.
pub(crate) fn prepare_vartime<C: Domain, G>(group: &G, key: &Point<C>, table: &mut [u8])
where
    G: SingleGroup<Field: Field<Limbs = C::Coordinate>>,
{
    KeyTable::write_vartime(group, &key_shape::<C>(), &import(group, key), table);
}

pub(crate) struct HoldsPreparedVartime<'a, C: Domain>(pub &'a Claim<'a, C, KeyTable<'a>>);

impl<C: Domain> GroupJob<C::Coordinate> for HoldsPreparedVartime<'_, C> {
    type Output = bool;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(self, group: G, _: impl SingleMethod<G>) -> bool {
        let mut sum = TwoCombs::new(group, &self.0.terms(), self.0.key, key_shape::<C>());
        while sum.step() {}
        sum.with_output(|sum| has_x_vartime(&group, sum, &self.0.r.0, C::order()))
    }
}

pub(crate) struct SumHasXVartime<'a, C: Domain>(pub &'a [Point<C>; 2], pub &'a PublicScalar<C>);

impl<C: Domain> GroupJob<C::Coordinate> for SumHasXVartime<'_, C> {
    type Output = bool;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(self, group: G, _: impl SingleMethod<G>) -> bool {
        let (Self(terms, r), mut sum) = (self, group.infinity());
        for term in terms.iter().filter(|&term| *term != Affine::INFINITY) {
            group.add_vartime(&mut sum, &group.addend(&import(&group, term)));
        }
        has_x_vartime(&group, &sum, &r.0, C::order())
    }
}

pub(crate) struct Validate<'a, U>(pub &'a Affine<U>);

impl<U: Limbs> GroupJob<U> for Validate<'_, U> {
    type Output = Result<(), Invalid>;

    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl SingleMethod<G>) -> Self::Output {
        require(group.field().is_canonical(&self.0.x) && group.field().is_canonical(&self.0.y), Invalid::OutOfRange)?;
        let p = import(&group, self.0);
        require(group.is_on_curve(&p), Invalid::NotOnCurve)?;
        require(group.is_in_subgroup(&p), Invalid::NotInSubgroup)
    }
}

pub(crate) struct Decompress<'a, U>(pub &'a U, pub bool);

impl<U: Limbs> GroupJob<U> for Decompress<'_, U> {
    type Output = Result<Affine<U>, Invalid>;

    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl SingleMethod<G>) -> Self::Output {
        let Self(x, bit) = self;
        require(group.field().is_canonical(x), Invalid::OutOfRange)?;
        let x = group.field().import(x);
        let p = Affine { x, y: group.solve_y(&x).ok_or(Invalid::NotOnCurve)? };
        require(group.is_in_subgroup(&p), Invalid::NotInSubgroup)?;
        let is_opposite = group.compression_bit(&p) ^ Mask::from_low_bit(bit.into());
        Ok(export(&group, &Affine { x, y: group.field().select(is_opposite, &group.negate(&p).y, &p.y) }))
    }
}

pub(crate) struct CompressionBit<'a, U>(pub &'a Affine<U>);

impl<U: Limbs> GroupJob<U> for CompressionBit<'_, U> {
    type Output = bool;

    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl SingleMethod<G>) -> bool {
        group.compression_bit(&import(&group, self.0)).declassify()
    }
}

fn require(holds: bool, otherwise: Invalid) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(otherwise) }
}
