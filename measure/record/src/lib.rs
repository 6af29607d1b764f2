//! The record that every measurement is reported as: one line of JSON on standard output.

#![forbid(unsafe_code)]

pub mod chart;
pub mod fastest;
pub mod mcu;
pub mod plot;
mod record;
pub mod soc;
mod table;

pub use record::{Lines, NotARecord, Record};
pub use table::table;
