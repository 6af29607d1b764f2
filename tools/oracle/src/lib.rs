//! What Secant is tested against: textbook arithmetic on `num-bigint`, in variable time.
//!
//! It takes the curves' parameters from the registry, and shares no arithmetic with the library.

#![forbid(unsafe_code)]

pub mod bip340;
mod curve;
pub mod curve25519;
mod field;
pub mod hard;
mod hashing;
#[cfg(feature = "library")]
mod library;
mod nonce;
mod number;
pub mod vectors;

pub use curve::{Curve, Point};
pub use field::Field;
pub use hashing::hash_to_curve;
#[cfg(feature = "library")]
pub use library::{from_limbs, meeting_the_comb, to_limbs, to_public, to_secret};
pub use nonce::{digest, nonce, nonce_with_hash};
pub use num_bigint::BigUint;
pub use number::{power_of_two, to_bytes};
