//! The accelerators' RTL under Verilator, as a bus for the real drivers.
//!
//! Verilator runs when a [`Simulator`] is first made, and not when this crate is built. Its output is cached.

mod build;
mod config;
pub mod cpu_sequenced;
mod driver;
mod exposed;
mod simulator;
pub mod tools;

pub use build::Model;
pub use config::Config;
pub use driver::{Driver, Product};
pub use exposed::Exposed;
pub use simulator::Simulator;
