//! Prime fields on MULX and ADX: a kernel for each curve's prime, from `cargo xtask generate`.
//!
//! The prime is built into the code, which lets a sparse one skip most of its reduction.

use secant_field::prime::{Formulas, Kernel, Modulus, folded};

use crate::cpu::Adx;
use crate::table::scan;

include!("../generated/prime.rs");
