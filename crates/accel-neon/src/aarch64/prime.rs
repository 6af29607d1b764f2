//! Prime fields on MUL and UMULH: a kernel for each curve's prime, from `cargo xtask generate`.

use secant_field::prime::{Kernel, Modulus, folded};

/// Runs `work` as a function of its own. Being generic, it is compiled only for the curves that a program uses.
///
/// Long products are called in this way, so that a point formula fits a small core's instruction cache.
#[inline(never)]
fn outlined<R>(work: impl FnOnce() -> R) -> R {
    work()
}

include!("../../generated/aarch64/prime.rs");
