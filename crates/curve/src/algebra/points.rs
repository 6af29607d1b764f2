//! The point operations of [`Algebra`](super::Algebra) as jobs.

use secant_field::lanes::invert_all;
use secant_field::{Field, Limbs};

use super::{AFFINE_BATCH, Stored, Terms};
use crate::domain::{Domain, Point};
use crate::group::{Element, LimbsOf, SingleGroup};
use crate::job::GroupJob;
use crate::mul::{BaseTable, Recoded, Shape, SingleMethod, Steps, multi_mul, multi_mul_vartime};
use crate::operations::{export, import};
use crate::point::Projective;
use crate::scalar::{PublicScalar, SecretScalar};

#[inline(never)]
fn load<G: SingleGroup>(group: &G, p: &Projective<LimbsOf<G>>) -> Projective<Element<G>> {
    let f = group.field();
    Projective { x: f.load(&p.x), y: f.load(&p.y), z: f.load(&p.z) }
}

#[inline(never)]
fn store<G: SingleGroup>(group: &G, p: &Projective<Element<G>>) -> Projective<LimbsOf<G>> {
    Projective { x: group.store(&p.x), y: group.store(&p.y), z: group.store(&p.z) }
}

/// The multiplications need a finite point, so k·∞ is computed as 0·G.
fn finite<C: Domain, G>(group: &G, k: &SecretScalar<C>, p: &Stored<C>) -> (Recoded<C::Scalar>, Projective<Element<G>>)
where
    G: SingleGroup<Field: Field<Limbs = C::Coordinate>>,
{
    let mut p = load(group, p);
    let is_infinity = group.field().is_zero(&p.z);
    group.assign(&mut p, is_infinity, &group.lift(&import(group, &C::GENERATOR)));
    (SecretScalar::<C>::new(Limbs::select(is_infinity, &Limbs::ZERO, k.as_ref())).recoded(), p)
}

const fn shape<C: Domain>() -> Shape {
    const { BaseTable::<C::Coordinate>::shape(C::ID.parameters().order_bits()) }
}

/// Declares a job from its operands, its result, and its body on a group and a method. A closure cannot be generic.
macro_rules! job {
    ($name:ident($($operand:ident: $type:ty),*) -> $output:ty, |$group:ident, $method:pat_param| $body:expr) => {
        pub(crate) struct $name<'a, C: Domain>($(pub $type),*);

        impl<C: Domain> GroupJob<C::Coordinate> for $name<'_, C> {
            type Output = $output;

            fn run<G>(self, $group: G, $method: impl SingleMethod<G>) -> $output
            where
                G: SingleGroup<Field: Field<Limbs = C::Coordinate>>,
            {
                let Self($($operand),*) = self;
                $body
            }
        }
    };
}

job!(Lift(p: &'a Point<C>) -> Stored<C>, |group, _| store(&group, &group.lift(&import(&group, p))));

job!(Sum(p: &'a Stored<C>, q: Option<&'a Stored<C>>) -> Stored<C>, |group, _| {
    let mut sum = load(&group, p);
    match q {
        Some(q) => group.add_complete(&mut sum, &load(&group, q)),
        None => group.double(&mut sum, 1),
    }
    store(&group, &sum)
});

job!(ToAffine(p: &'a Stored<C>) -> Point<C>, |group, _| export(&group, &group.affine(&load(&group, p))));

job!(ToAffineMany(points: &'a [Stored<C>], affine: &'a mut [Point<C>; AFFINE_BATCH]) -> (), |group, _| {
    let (f, count) = (group.field(), points.len().min(AFFINE_BATCH));
    let mut inverses = [f.zero(); AFFINE_BATCH];
    (0..count).for_each(|index| inverses[index] = f.load(&points[index].z));
    invert_all(f, &mut inverses, count);
    for index in 0..count {
        affine[index] = export(&group, &group.scale(&load(&group, &points[index]), &inverses[index]));
        f.wipe(&mut inverses[index]);
    }
});

job!(Mul(k: &'a SecretScalar<C>, p: &'a Stored<C>) -> Stored<C>, |group, method| {
    let (k, p) = finite(&group, k, p);
    store(&group, &method.product(group, k, &group.affine(&p)).run())
});

job!(MultiMulVartime(terms: Terms<'a, PublicScalar<C>, C>) -> Stored<C>, |group, _| {
    let terms = terms.map(|(k, p)| (k.0, load(&group, &p))).filter(|(_, p)| !group.field().is_zero(&p.z).declassify());
    store(&group, &multi_mul_vartime(&group, C::order().bits(), terms))
});

job!(FillTable(base: &'a Point<C>, table: &'a mut BaseTable<C::Coordinate>) -> (), |group, _| {
    table.fill(&group, &shape::<C>(), &group.lift(&import(&group, base)))
});

job!(MulTable(k: &'a SecretScalar<C>, table: &'a BaseTable<C::Coordinate>) -> Stored<C>, |group, _| {
    store(&group, &table.mul(&group, &shape::<C>(), &k.recoded(), None))
});

pub(crate) struct MultiMul<'a, 'k, C: Domain>(pub Terms<'a, &'k SecretScalar<C>, C>);

impl<C: Domain> GroupJob<C::Coordinate> for MultiMul<'_, '_, C> {
    type Output = Stored<C>;

    fn run<G: SingleGroup<Field: Field<Limbs = C::Coordinate>>>(self, group: G, _: impl SingleMethod<G>) -> Stored<C> {
        store(&group, &multi_mul(&group, C::order().bits(), self.0.map(|(k, p)| finite(&group, k, &p))))
    }
}
