//! A method whose multiples of G come from a table and a loop of their own.

use secant_field::Limbs;

use super::comb::CombRef;
use super::digits::{Digits, Recoded};
use super::method::{Method, SingleMethod};
use super::terms::PublicTerms;
use crate::group::{Element, Group, LimbsOf, MaskOf, SingleGroup};
use crate::point::{Affine, Projective};

/// A way to k·G in constant time.
pub trait BaseMethod<G: SingleGroup>: Copy {
    /// k·G.
    fn mul<S: Limbs>(&self, group: G, k: &Recoded<S>) -> Projective<Element<G>>;
}

/// The method `M`, but with `B` for k·G.
#[derive(Clone, Copy)]
pub struct OwnComb<M, B>(pub M, pub B);

impl<G: Group, M: Method<G>, B: Copy> Method<G> for OwnComb<M, B> {
    type Mul<K: Digits<Mask = MaskOf<G>>> = M::Mul<K>;

    #[inline(always)]
    fn mul<K: Digits<Mask = MaskOf<G>>>(&self, group: G, k: K, p: &Affine<Element<G>>) -> M::Mul<K> {
        self.0.mul(group, k, p)
    }
}

impl<G: SingleGroup, M: SingleMethod<G>, B: BaseMethod<G>> SingleMethod<G> for OwnComb<M, B> {
    type Product<S: Limbs> = M::Product<S>;
    type DoubleMul<S: Limbs, T: CombRef<LimbsOf<G>>> = M::DoubleMul<S, T>;

    #[inline(always)]
    fn product<S: Limbs>(&self, group: G, k: Recoded<S>, p: &Affine<Element<G>>) -> M::Product<S> {
        self.0.product(group, k, p)
    }

    #[inline(always)]
    fn double_mul_vartime<S: Limbs, T: CombRef<LimbsOf<G>>>(
        &self,
        group: G,
        terms: &PublicTerms<'_, S, T>,
        q: &Affine<Element<G>>,
    ) -> M::DoubleMul<S, T> {
        self.0.double_mul_vartime(group, terms, q)
    }

    #[inline(always)]
    fn mul_generator<S: Limbs>(&self, group: G, k: Recoded<S>, _: impl CombRef<LimbsOf<G>>) -> Projective<Element<G>> {
        self.1.mul(group, &k)
    }
}
