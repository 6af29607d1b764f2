//! Field products for vector units.
//!
//! For the 128-bit units of 32-bit cores, each algorithm is written once, as a [`Program`](program::Program) on two
//! lanes, and is then spelled as ARMv7 NEON assembly and as SSE2 intrinsics. Only the rows of multiplicand reduction
//! differ between the two. [`lanes`] is for AVX2 and AVX-512.

pub mod binary;
pub mod lanes;
pub mod montgomery;
mod neon;
pub mod program;
pub mod radix;
pub mod shape;
mod sse2;
mod streams;
pub mod unit;
