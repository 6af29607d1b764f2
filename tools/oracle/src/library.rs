//! Between the oracle's values and the library's.

// Inlining the conversions at each call would only slow the tests' build.

use num_bigint::BigUint;
use secant_curve::curves::{CurveJob, with_curve};
use secant_curve::mul::Shape;
use secant_curve::{Arithmetic, CurveId, Domain, PublicScalar, SecretScalar};
use secant_field::Limbs;

use crate::curve::Curve;
use crate::number::{power_of_two, to_bytes};

/// `number` as the library's limbs, which it must fit.
#[inline(never)]
pub fn to_limbs<U: Limbs>(number: &BigUint) -> U {
    U::from_be_bytes(&to_bytes(number, size_of::<U>()))
}

/// The number in the library's limbs.
#[inline(never)]
pub fn from_limbs<U: Limbs>(limbs: &U) -> BigUint {
    limbs.as_ref().iter().rev().fold(BigUint::ZERO, |number, &limb| (number << secant_field::LIMB_BITS) + limb)
}

/// `number` as a secret scalar. It must be below n.
pub fn to_secret<C: Domain>(number: &BigUint) -> SecretScalar<C> {
    SecretScalar::new(to_limbs(number))
}

/// The same as a public one.
pub fn to_public<C: Domain>(number: &BigUint) -> PublicScalar<C> {
    PublicScalar(to_limbs(number))
}

/// u, v and j for which the sum in u·G + v·j·G is opposite to the comb's first addend, and then equal to it. With u = 1
/// that addend has all its terms negative. The curve's feature must be on.
pub fn meeting_the_comb(id: CurveId) -> [[BigUint; 3]; 2] {
    struct ShapeOfComb;

    impl CurveJob for ShapeOfComb {
        type Output = Shape;

        fn run<C: Arithmetic>(self) -> Shape {
            C::public_comb().shape
        }
    }

    let (n, comb) = (Curve::new(id).order, with_curve(id, ShapeOfComb).expect("the curve is on"));
    let entry = (0..comb.teeth).map(|tooth| power_of_two(tooth * comb.spacing)).sum::<BigUint>() % &n;
    [entry.clone(), n - entry].map(|j| [BigUint::from(1u8), power_of_two(comb.spacing - 1), j])
}
