//! What the curve formulas need of a prime field, beyond what any field has.

use super::formulas::Formulas;
use super::modulus::Modulus;
use crate::field::Field;

/// Negates an element in place if the mask is true.
pub type Negation<F> = fn(&mut <F as Field>::Element, <F as Field>::Mask);

/// A field of odd characteristic.
pub trait PrimeField: Field {
    /// The point formulas, if the field has faster or shorter ones than its operations make.
    #[inline(always)]
    fn formulas(&self) -> Option<Formulas<Self::Element>> {
        None
    }

    /// For elements that are not 0, if the field has a faster way than to select between two.
    const NEGATE_IF: Option<Negation<Self>> = None;

    /// The characteristic.
    fn modulus(&self) -> &Modulus<Self::Limbs>;

    /// The stored form, which is the canonical form of a·R.
    #[inline]
    fn store(&self, a: &Self::Element) -> Self::Limbs {
        self.export(&self.mul(a, &self.load(self.modulus().r_squared())))
    }

    /// a·b, or a² if there is no b, all in stored form.
    #[inline]
    fn stored_product(&self, a: &Self::Limbs, b: Option<&Self::Limbs>) -> Self::Limbs {
        self.store(&self.mul(&self.load(a), &self.load(b.unwrap_or(a))))
    }

    /// a/2.
    fn half(&self, a: &Self::Element) -> Self::Element;
}
