//! What the two schemes may ask of the curve. None is generic, so the arithmetic is compiled once, in this crate.

use secant_field::Field;
use secant_field::prime::folded::Number;

use super::comb::Combing;
use super::constants::Scalar;
use super::dispatch::{BuiltIn, on_field};
use super::edwards::{Affine, Edwards};
use super::interleaved::{Interleaved, Terms};
use super::ladder::Ladder;
use super::prepared::{KeyTable, TwoCombs};
use super::steps::run;
use crate::guard::Guard;

/// The u of k·P, for a clamped k and any u. It is 0 if P has small order.
#[cfg(feature = "x25519")]
#[inline(never)]
pub fn mul_u(guard: &Guard, k: &Number, u: &Number) -> [Number; 1] {
    on_field!(guard, |f| run(f, &mut Ladder::new(f, k, u)))
}

/// The u of k·B.
#[cfg(feature = "x25519")]
#[inline(never)]
pub fn mul_base_u(guard: &Guard, k: &Scalar) -> [Number; 1] {
    on_field!(guard, |f| run(f, &mut Combing::<_, 1>::new(f, k)))
}

/// k·B.
#[cfg(feature = "ed25519")]
#[inline(never)]
pub fn mul_base(guard: &Guard, k: &Scalar) -> Affine {
    on_field!(guard, |f| run(f, &mut Combing::<_, 2>::new(f, k)))
}

/// s·B − h·`key`.
#[cfg(feature = "ed25519")]
#[inline(never)]
pub fn commitment_vartime(guard: &Guard, terms: &Terms, key: &Affine) -> Affine {
    on_field!(guard, |f| super::steps::run_vartime(f, &mut Interleaved::new(f, terms, key)))
}

/// The same for a prepared key. If its table is damaged, the result is not on the curve.
#[cfg(feature = "ed25519")]
#[inline(never)]
pub fn prepared_commitment_vartime(guard: &Guard, terms: &Terms, key: KeyTable<'_>) -> Affine {
    on_field!(guard, |f| super::steps::run_vartime(f, &mut TwoCombs::new(f, terms, key)))
}

/// Writes the table of `key`. It runs once for a key, so the built-in back end serves.
#[cfg(feature = "ed25519")]
pub fn prepare_vartime(_: &Guard, key: &Affine, table: &mut [u8; KeyTable::LEN]) {
    KeyTable::write_vartime(BuiltIn::default(), key, table);
}

/// The canonical x of an encoded point, if there is one.
#[cfg(feature = "ed25519")]
#[inline(never)]
pub fn decompress_vartime(guard: &Guard, encoded: &Number) -> Option<Number> {
    on_field!(guard, |f| Edwards(f).decompress_vartime(encoded))
}

/// Whether a public point satisfies the Edwards equation.
#[cfg(feature = "ed25519")]
pub fn is_on_curve(_: &Guard, point: &Affine) -> bool {
    Edwards(BuiltIn::default()).is_on_curve(point)
}

/// a + b, a − b, a·b, a² and 1/a in canonical form, for tests of the back end's field.
#[doc(hidden)]
pub fn field_answers(guard: &Guard, a: &Number, b: &Number) -> [Number; 5] {
    on_field!(guard, |f| [f.add(a, b), f.sub(a, b), f.mul(a, b), f.square(a), f.invert(a)].map(|x| f.export(&x)))
}
