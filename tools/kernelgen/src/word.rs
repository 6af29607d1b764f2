//! Word arithmetic with explicit carries, in which an algorithm is written once for several instruction sets.

mod aarch64;
mod armv6m;
pub mod field;
pub mod folded;
pub mod interleave;
mod long;
pub mod lowering;
pub mod montgomery;
mod numbers;
pub mod program;
mod reduction;
pub mod routine;
mod rows;
mod rv32;
pub mod tuning;
