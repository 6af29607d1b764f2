//! The methods that a curve can choose from.

use secant_field::Limbs;

use super::chained::Chained;
use super::comb::{CombRef, Combing};
use super::digits::{Digits, Recoded};
use super::interleaved::Interleaved;
use super::ladder::MontgomeryLadder;
use super::steps::Steps;
use super::terms::PublicTerms;
use super::windowed::Windowed;
use crate::group::{BinaryGroup, Element, Group, Jacobian, LimbsOf, MaskOf, SingleGroup};
use crate::point::{Affine, Projective};

/// How the points of `G` are multiplied, with or without lanes.
pub trait Method<G: Group>: Copy {
    /// The state of k·p.
    type Mul<K: Digits<Mask = MaskOf<G>>>: Steps<G>;

    /// Starts k·p in constant time, for a finite p and 0 ≤ k < n.
    fn mul<K: Digits<Mask = MaskOf<G>>>(&self, group: G, k: K, p: &Affine<Element<G>>) -> Self::Mul<K>;
}

/// What a method adds for one point at a time.
pub trait SingleMethod<G: SingleGroup>: Method<G> {
    /// The state of k·p, for a k as long as n.
    type Product<S: Limbs>: Steps<G>;
    /// The state of u·G + v·q.
    type DoubleMul<S: Limbs, T: CombRef<LimbsOf<G>>>: Steps<G>;

    /// Starts what [`mul`](Method::mul) does, for such a k.
    fn product<S: Limbs>(&self, group: G, k: Recoded<S>, p: &Affine<Element<G>>) -> Self::Product<S>;

    /// Starts u·G + v·q, for a finite q.
    fn double_mul_vartime<S: Limbs, T: CombRef<LimbsOf<G>>>(
        &self,
        group: G,
        terms: &PublicTerms<'_, S, T>,
        q: &Affine<Element<G>>,
    ) -> Self::DoubleMul<S, T>;

    /// k·G in constant time, where `comb` is the table of G.
    #[inline(always)]
    fn mul_generator<S: Limbs>(
        &self,
        group: G,
        k: Recoded<S>,
        comb: impl CombRef<LimbsOf<G>>,
    ) -> Projective<Element<G>> {
        Combing::new(group, k, comb).run()
    }
}

/// Fixed windows for secret scalars, and sliding ones for public scalars.
#[derive(Clone, Copy, Default)]
pub struct Windows;

impl<G: Jacobian> Method<G> for Windows {
    type Mul<K: Digits<Mask = MaskOf<G>>> = Windowed<G, K>;

    #[inline(always)]
    fn mul<K: Digits<Mask = MaskOf<G>>>(&self, group: G, k: K, p: &Affine<Element<G>>) -> Windowed<G, K> {
        Windowed::new(group, k, p)
    }
}

impl<G: Jacobian + SingleGroup> SingleMethod<G> for Windows {
    type Product<S: Limbs> = Windowed<G, Recoded<S>>;
    type DoubleMul<S: Limbs, T: CombRef<LimbsOf<G>>> = Interleaved<G, S, T>;

    #[inline(always)]
    fn product<S: Limbs>(&self, group: G, k: Recoded<S>, p: &Affine<Element<G>>) -> Self::Product<S> {
        self.mul(group, k, p)
    }

    #[inline(always)]
    fn double_mul_vartime<S: Limbs, T: CombRef<LimbsOf<G>>>(
        &self,
        group: G,
        terms: &PublicTerms<'_, S, T>,
        q: &Affine<Element<G>>,
    ) -> Interleaved<G, S, T> {
        Interleaved::new(group, terms, (), q)
    }
}

/// The Montgomery ladder for all scalars. On a binary curve it is as fast as windows, and needs no table.
#[derive(Clone, Copy, Default)]
pub struct Ladder;

impl<G: BinaryGroup> Method<G> for Ladder {
    type Mul<K: Digits<Mask = MaskOf<G>>> = MontgomeryLadder<G, K>;

    #[inline(always)]
    fn mul<K: Digits<Mask = MaskOf<G>>>(&self, group: G, k: K, p: &Affine<Element<G>>) -> MontgomeryLadder<G, K> {
        MontgomeryLadder::new(group, k, p)
    }
}

impl<G: BinaryGroup + SingleGroup> SingleMethod<G> for Ladder {
    type Product<S: Limbs> = MontgomeryLadder<G, Recoded<S>>;
    type DoubleMul<S: Limbs, T: CombRef<LimbsOf<G>>> = Chained<G, S, T, MontgomeryLadder<G, Recoded<S>>>;

    #[inline(always)]
    fn product<S: Limbs>(&self, group: G, k: Recoded<S>, p: &Affine<Element<G>>) -> Self::Product<S> {
        self.mul(group, k, p)
    }

    fn double_mul_vartime<S: Limbs, T: CombRef<LimbsOf<G>>>(
        &self,
        group: G,
        terms: &PublicTerms<'_, S, T>,
        q: &Affine<Element<G>>,
    ) -> Self::DoubleMul<S, T> {
        Chained::new(group, terms, |v| MontgomeryLadder::new(group, v, q))
    }
}
