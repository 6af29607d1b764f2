//! A multiplication as a state with a step, so that it can be paused.

use secant_field::prime::folded::{Folded, Kernel, Number};
use secant_field::{Field, Limbs, in_place};

/// A multiplication whose result has `N` coordinates: u alone, or x and y.
pub trait Steps<const N: usize> {
    /// Does one step, and says whether there was one left to do.
    fn step(&mut self) -> bool;

    /// The numerators of the coordinates, and their denominator, once no step is left.
    fn fractions(&self) -> ([&Number; N], &Number);
}

/// Does all the steps, and gives the canonical coordinates. They are 0 if the denominator is.
#[inline(always)]
pub fn run<K: Kernel, const N: usize>(f: Folded<K>, steps: &mut impl Steps<N>) -> [Number; N] {
    run_with(f, steps, Folded::invert)
}

/// The same, where the result is public.
#[cfg(feature = "ed25519")]
#[inline(always)]
pub fn run_vartime<K: Kernel, const N: usize>(f: Folded<K>, steps: &mut impl Steps<N>) -> [Number; N] {
    run_with(f, steps, Folded::invert_vartime)
}

#[inline(always)]
fn run_with<K: Kernel, const N: usize>(
    f: Folded<K>,
    steps: &mut impl Steps<N>,
    invert: impl FnOnce(&Folded<K>, &Number) -> Number,
) -> [Number; N] {
    while steps.step() {}
    let (numerators, denominator) = steps.fractions();
    let mut inverse = invert(&f, denominator);
    let coordinates = scaled(f, numerators, &inverse);
    inverse.wipe();
    coordinates
}

/// The canonical coordinates, given the inverse of their denominator.
#[inline(always)]
pub fn scaled<K: Kernel, const N: usize>(f: Folded<K>, numerators: [&Number; N], inverse: &Number) -> [Number; N] {
    in_place(|index| f.export(&f.mul(numerators[index], inverse)))
}
