//! A sum of products, a step at a time.

use zeroize::Zeroize;

use super::{Coordinates, Inversion, Multiplication};
use crate::arithmetic::Arithmetic;
use crate::domain::Point;
use crate::group::{Complete, Element, Group};
use crate::guard::Guard;
use crate::mul::{SingleMethod, Steps};
use crate::operations::{export, import};
use crate::point::Projective;
use crate::scalar::SecretScalar;

/// Σ k·p over `N` terms. They take turns, so that there is one table at a time.
pub struct SumOfProducts<C: Arithmetic, const N: usize> {
    terms: [(SecretScalar<C>, Point<C>); N],
    /// How many products are in the sum.
    done: usize,
    current: Multiplication<C>,
    sum: Projective<Element<C::BuiltIn>>,
    inversion: Inversion<Coordinates<C>>,
}

fn start<C: Arithmetic>((k, p): &(SecretScalar<C>, Point<C>)) -> Multiplication<C> {
    C::Method::default().product(C::built_in(), k.recoded(), &import(&C::built_in(), p))
}

impl<C: Arithmetic, const N: usize> SumOfProducts<C, N> {
    /// The points are finite.
    pub fn new(_: &Guard, terms: [(SecretScalar<C>, Point<C>); N]) -> Self {
        const { assert!(N > 0) };
        let (group, current) = (C::built_in(), start(&terms[0]));
        Self { terms, done: 0, current, sum: group.infinity(), inversion: Inversion::new(*group.field()) }
    }

    /// One digit, or the addition of a product, or at last the inversion.
    pub fn step(&mut self, _: &Guard) -> Option<Point<C>> {
        let group = C::built_in();
        if self.done == N {
            return Some(export(&group, &group.scale(&self.sum, self.inversion.step(&self.sum.z)?)));
        }
        if !self.current.step() {
            self.current.with_output(|product| group.add_complete(&mut self.sum, product));
            self.done += 1;
            if let Some(term) = self.terms.get(self.done) {
                self.current = start(term);
            }
        }
        None
    }
}

impl<C: Arithmetic, const N: usize> Drop for SumOfProducts<C, N> {
    fn drop(&mut self) {
        C::built_in().wipe(&mut self.sum);
        for (_, point) in &mut self.terms {
            point.zeroize();
        }
    }
}
