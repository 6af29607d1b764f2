//! The multiplications of [`Arithmetic`], and the inversion of a scalar, a step at a time.
//!
//! Each `step` gives `None` until the work is done, and from then on the result. The state is laid out for the built-in
//! back end, so steps run there whichever one their guard has picked.

#[cfg(feature = "hazmat")]
mod sum;

use secant_field::Field;
use secant_field::prime::Montgomery;

#[cfg(feature = "hazmat")]
pub use self::sum::SumOfProducts;
use crate::arithmetic::Arithmetic;
use crate::domain::{CombOf, Domain, Order, Point};
use crate::group::Group;
use crate::guard::Guard;
use crate::mul::{Combing, KeyTable, Recoded, SingleMethod, Steps, TwoCombs};
use crate::operations::{export, has_x_vartime, import, key_shape};
use crate::scalar::{self, Claim, PublicScalar, SecretScalar};

type Digits<C> = Recoded<<C as Order>::Scalar>;
type Multiplication<C> =
    <<C as Arithmetic>::Method as SingleMethod<<C as Arithmetic>::BuiltIn>>::Product<<C as Order>::Scalar>;
type Coordinates<C> = <<C as Arithmetic>::BuiltIn as Group>::Field;

/// An inversion, which is one step unless the build puts size first.
pub(crate) struct Inversion<F: Field> {
    field: F,
    inverse: F::Element,
    progress: usize,
}

impl<F: Field> Inversion<F> {
    pub(crate) fn new(field: F) -> Self {
        Self { field, inverse: field.zero(), progress: 0 }
    }

    /// Every step takes the same `a`.
    pub(crate) fn step(&mut self, a: &F::Element) -> Option<&F::Element> {
        self.field.invert_step(a, &mut self.inverse, &mut self.progress).then_some(&self.inverse)
    }
}

impl<F: Field> Drop for Inversion<F> {
    fn drop(&mut self) {
        self.field.wipe(&mut self.inverse);
    }
}

/// [`SecretScalar::invert`], for a scalar of either kind.
pub struct Invert<C: Domain>(Inversion<Montgomery<'static, C::Scalar>>);

impl<C: Domain> Default for Invert<C> {
    fn default() -> Self {
        Self(Inversion::new(scalar::field::<C>()))
    }
}

impl<C: Domain> Invert<C> {
    /// Every step takes the same `k`.
    pub fn step(&mut self, _: &Guard, k: &impl AsRef<C::Scalar>) -> Option<SecretScalar<C>> {
        let f = self.0.field;
        let k = SecretScalar::<C>::new(f.import(k.as_ref()));
        self.0.step(k.as_ref()).map(|inverse| SecretScalar::new(f.export(inverse)))
    }
}

/// [`Arithmetic::mul_generator`].
pub struct MulGenerator<C: Arithmetic>(Combing<C::BuiltIn, Digits<C>, CombOf<C>>, Inversion<Coordinates<C>>);

impl<C: Arithmetic> MulGenerator<C> {
    /// Starts k·G.
    pub fn new(_: &Guard, k: &SecretScalar<C>) -> Self {
        Self(Combing::new(C::built_in(), k.recoded(), CombOf::default()), Inversion::new(*C::built_in().field()))
    }

    /// One addition, or at last the inversion.
    pub fn step(&mut self, _: &Guard) -> Option<Point<C>> {
        if self.0.step() {
            return None;
        }
        let group = C::built_in();
        self.0.with_output(|product| Some(export(&group, &group.scale(product, self.1.step(&product.z)?))))
    }
}

/// [`Arithmetic::mul_x`].
pub struct MulX<C: Arithmetic>(Multiplication<C>, Inversion<Coordinates<C>>);

impl<C: Arithmetic> MulX<C> {
    /// Starts k·p.
    pub fn new(_: &Guard, k: &SecretScalar<C>, p: &Point<C>) -> Self {
        let group = C::built_in();
        Self(C::Method::default().product(group, k.recoded(), &import(&group, p)), Inversion::new(*group.field()))
    }

    /// One digit, or at last the inversion.
    pub fn step(&mut self, _: &Guard) -> Option<C::Coordinate> {
        if self.0.step() {
            return None;
        }
        let group = C::built_in();
        let f = group.field();
        self.0.with_output_x(|product| Some(f.export(&f.mul(&product.x, self.1.step(&group.x_denominator(product))?))))
    }
}

/// The check of a claim, whose u·G + v·key comes from the steps `M`.
pub struct Check<C: Arithmetic, M> {
    sum: M,
    r: PublicScalar<C>,
}

/// [`Arithmetic::holds_vartime`].
pub type HoldsVartime<C> = Check<
    C,
    <<C as Arithmetic>::Method as SingleMethod<<C as Arithmetic>::BuiltIn>>::DoubleMul<
        <C as Order>::Scalar,
        CombOf<C, true>,
    >,
>;
/// [`Arithmetic::holds_prepared_vartime`].
pub type HoldsPreparedVartime<'t, C> =
    Check<C, TwoCombs<'t, <C as Arithmetic>::BuiltIn, <C as Order>::Scalar, CombOf<C, true>>>;

/// Starts [`Arithmetic::holds_vartime`].
pub fn holds_vartime<C: Arithmetic>(_: &Guard, claim: &Claim<'_, C>) -> HoldsVartime<C> {
    let key = import(&C::built_in(), claim.key);
    Check { sum: C::Method::default().double_mul_vartime(C::built_in(), &claim.terms(), &key), r: *claim.r }
}

/// Starts [`Arithmetic::holds_prepared_vartime`].
pub fn holds_prepared_vartime<'t, C: Arithmetic>(
    _: &Guard,
    claim: &Claim<'_, C, KeyTable<'t>>,
) -> HoldsPreparedVartime<'t, C> {
    Check { sum: TwoCombs::new(C::built_in(), &claim.terms(), claim.key, key_shape::<C>()), r: *claim.r }
}

impl<C: Arithmetic, M: Steps<C::BuiltIn>> Check<C, M> {
    /// A few doublings and additions, or at last whether the sum's x is r.
    pub fn step(&mut self, _: &Guard) -> Option<bool> {
        (!self.sum.step())
            .then(|| self.sum.with_output(|sum| has_x_vartime(&C::built_in(), sum, &self.r.0, C::order())))
    }
}
