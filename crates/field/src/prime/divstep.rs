//! Constant-time modular division by Bernstein and Yang's divsteps.
//!
//! A divstep maps (δ, f, g), with f odd, to (1 − δ, g, (g − f)/2) if δ > 0 and g is odd, and otherwise to
//! (1 + δ, f, (g + (g mod 2)·f)/2). From (1/2, p, a) it reaches g = 0 and f = ±gcd(p, a) within a known number of
//! steps. The next k steps depend only on the low k bits, so a batch of them runs on single limbs and yields a matrix,
//! which is then applied to the long numbers.
//!
//! The method is that of Bernstein and Yang, "Fast constant-time gcd computation and modular inversion" (2019). The start
//! at δ = 1/2, the batches and the ranges below follow `doc/safegcd_implementation.md` in libsecp256k1.
//!
//! Long numbers are held in signed digits of `BATCH` bits, so that dividing by 2^`BATCH` drops a digit. All digits but
//! the last are non-negative.

mod divide;
mod matrix;
#[cfg(not(all(target_pointer_width = "64", not(secant_limb32))))]
mod narrow;
#[cfg(all(target_pointer_width = "64", not(secant_limb32)))]
mod wide;

pub(super) use divide::divide;
#[cfg(not(all(target_pointer_width = "64", not(secant_limb32))))]
pub(super) use divide::divide as divide_vartime;
#[cfg(all(target_pointer_width = "64", not(secant_limb32)))]
pub(super) use divide::divide_vartime;
