//! The two units that run programs.

use super::program::Program;
use super::{neon, sse2};

pub struct Unit {
    /// NEON has sixteen of 128 bits, and SSE2 eight.
    pub has_many_registers: bool,
    /// A program as a Rust function.
    pub spell: fn(&Program) -> String,
}

pub const NEON: Unit = Unit { has_many_registers: true, spell: neon::function };
pub const SSE2: Unit = Unit { has_many_registers: false, spell: sse2::function };
