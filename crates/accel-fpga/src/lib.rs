//! Drivers for Secant's two FPGA accelerators, whose Verilog is in the project's `hw` folder.
//!
//! [`Coprocessor`] multiplies points on the binary curves of 163, 233 or 283 bits, and [`Montgomery`] on the prime
//! curves. Both implement the offload trait, so `secant::offload::Offloaded` runs ECDH and ECDSA on them.
//!
//! ```no_run
//! use secant::offload::{OffloadError, Offloaded};
//! use secant::{P256, SecretKey, Signature};
//! use secant_accel_fpga::{Error, Mmio, Montgomery};
//!
//! fn sign(key: &SecretKey<P256>, message: &[u8]) -> Result<Signature<P256>, OffloadError<Error>> {
//!     // SAFETY: this system maps the unit here, uncached, and nothing else uses it.
//!     let bus = unsafe { Mmio::new(0x8001_0000 as *mut u32) };
//!     let unit = Montgomery::new(bus).map_err(OffloadError::Device)?;
//!     Offloaded::new(unit).sign(key, message)
//! }
//! ```
//!
//! The drivers need no clock. A transfer takes at least three of the device's cycles, so they bound every wait by
//! counting reads of the status register. A driver wipes its device when it is dropped.

#![no_std]
#![deny(unsafe_code)]

mod blinded;
mod bus;
mod coprocessor;
mod device;
mod error;
mod field;
mod montgomery;
#[doc(hidden)]
pub mod registers;

pub use blinded::BlindedCoprocessor;
pub use bus::{Bus, Mmio};
pub use coprocessor::Coprocessor;
pub use device::Ticket;
pub use error::{Error, Refusal};
pub use field::{Field, Gf163, Gf233, Gf283};
pub use montgomery::Montgomery;
