//! The field operations of [`Algebra`](super::Algebra) as jobs.

use secant_field::limb::barrier;
use secant_field::{Field, Limbs, Mask};

use crate::group::SingleGroup;
use crate::job::GroupJob;
use crate::mul::SingleMethod;

pub(crate) struct Product<'a, U>(pub &'a U, pub Option<&'a U>);

impl<U: Limbs> GroupJob<U> for Product<'_, U> {
    type Output = U;

    #[inline(always)]
    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl SingleMethod<G>) -> U {
        // The caller would move it in vector registers, which stalls on limbs that were just written one by one.
        let product = group.stored_product(self.0, self.1);
        if cfg!(backend_adx) { U::from_fn(|place| barrier(product[place])) } else { product }
    }
}

pub(crate) struct Inverse<'a, U>(pub &'a U);

impl<U> GroupJob<U> for Inverse<'_, U> {
    type Output = U;

    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl SingleMethod<G>) -> U {
        group.store(&group.field().invert(&group.field().load(self.0)))
    }
}

pub(crate) struct Root<'a, U>(pub &'a U);

impl<U> GroupJob<U> for Root<'_, U> {
    type Output = (U, Mask);

    fn run<G: SingleGroup<Field: Field<Limbs = U>>>(self, group: G, _: impl SingleMethod<G>) -> (U, Mask) {
        let (root, exists) = group.sqrt(&group.field().load(self.0));
        (group.store(&root), exists)
    }
}
