//! What the curve formulas need of a binary field, beyond what any field has.

use crate::field::Field;

/// A field of characteristic two and odd degree m.
pub trait BinaryField: Field {
    /// m.
    const DEGREE: usize;

    /// A form that [`load`](Field::load) reads. It need not be fully reduced.
    fn store(&self, a: &Self::Element) -> Self::Limbs {
        self.export(a)
    }

    /// a^(2^times).
    fn square_times(&self, a: &Self::Element, times: usize) -> Self::Element;

    /// Whether the trace a + a² + a⁴ + … + a^(2^(m−1)) is 1; otherwise it is 0.
    fn trace(&self, a: &Self::Element) -> Self::Mask;

    /// The half-trace h = a + a⁴ + a¹⁶ + … + a^(2^(m−1)), for which h² + h = a + trace(a).
    fn half_trace(&self, a: &Self::Element) -> Self::Element {
        (0..Self::DEGREE / 2).fold(*a, |sum, _| self.add(&self.square_times(&sum, 2), a))
    }

    /// The square root, a^(2^(m−1)).
    fn sqrt(&self, a: &Self::Element) -> Self::Element {
        self.square_times(a, Self::DEGREE - 1)
    }

    /// All the steps of a Montgomery ladder, if the field can do each step's products side by side.
    ///
    /// It takes the base's x and the curve's b unless that is 1. The rungs start as infinity and the base, and end as
    /// X₀, Z₀, X₁ and Z₁. Each step makes rung 1 their sum, and rung 0 twice itself, or twice rung 1 if `swaps` says so of
    /// that step.
    #[inline(always)]
    fn ladder(
        &self,
        _constants: (&Self::Element, Option<&Self::Element>),
        _steps: usize,
        _swaps: &dyn Fn(usize) -> Self::Mask,
    ) -> Option<[Self::Element; 4]> {
        None
    }
}
