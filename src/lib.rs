//! Constant-time ECDSA and ECDH on 21 prime and binary curves, X25519 and Ed25519, with no standard library and no
//! allocator.
//!
//! ```
//! use secant::{P256, PointForm, PublicKey, SecretKey};
//!
//! # let mut rng = secant::rand_core::UnwrapErr(getrandom::SysRng);
//! let key = SecretKey::<P256>::generate(&mut rng)?;
//! let signature = key.sign(b"firmware");
//! key.public_key().verify(b"firmware", &signature)?;
//!
//! # let received = SecretKey::<P256>::random(&mut rng).public_key().to_sec1(secant::PointForm::Compressed);
//! let peer = PublicKey::<P256>::from_sec1_exact(&received, PointForm::Compressed)?;
//! let secret = key.diffie_hellman(&peer);
//! assert_eq!(secret.as_bytes().len(), 32);
//! # Ok::<(), secant::Error>(())
//! ```
//!
//! Start from [`SecretKey`], [`PublicKey`] and [`Signature`]. Each curve is a type and a Cargo feature; P-256 is on by
//! default. [`dynamic`] serves programs that learn the curve from a file.
//!
//! # Features
//!
//! | Feature | Effect |
//! |---|---|
//! | `p256` (default), `p384`, `sect283k1`, …, `all-curves` | Adds that curve. `secp256k1` adds the module `bip340` too |
//! | `x25519`, `ed25519` | Adds the module of that name. `all-curves` has both |
//! | `x86` (default) | Adds the x86 back ends, which are chosen at run time |
//! | `neon` (default) | Adds the ARMv7 NEON and AArch64 back ends, which are chosen at run time |
//! | `hardened` | Adds operations that resist power analysis and faults |
//! | `hazmat` | Adds field, scalar and point arithmetic, hashing to curves, ElGamal, and signing with a given nonce |
//! | `hpke` | Adds the key encapsulation of HPKE |
//! | `batch`, `rayon` | Adds many operations at once, on one thread or on all |
//! | `small` | Puts size before speed, with the same API and results |
//! | `large-tables` | Gives firmware the fixed-base tables that hosts use |
//! | `umaal` | Vouches that an ARMv8-M core, such as most Cortex-M33s, has the DSP extension |
//! | `signature`, `signature-2` | Implements the traits of `signature` 3 or 2, for raw and for DER signatures |
//! | `rand_core-09`, `rand_core-06` | Adds adapters for those generators to [`rng`] |
//! | `pkcs8`, `spki` | Implements those crates' traits, which need an allocator |
//! | `group` | Implements the traits of `ff` and `group` for the prime curves, in `hazmat` |
//! | `serde`, `defmt` | Implements those crates' traits for keys and signatures |

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "batch")]
pub mod batch;
#[cfg(feature = "secp256k1")]
pub mod bip340;
mod buffer;
#[cfg(feature = "hazmat")]
mod choice;
mod curve;
mod curves;
pub mod dynamic;
mod ecdh;
mod ecdsa;
pub mod ecmqv;
pub mod ecqv;
#[cfg(feature = "ed25519")]
pub mod ed25519;
mod error;
#[cfg(feature = "hazmat")]
pub mod field;
#[cfg(feature = "hardened")]
pub mod hardened;
#[cfg(feature = "hazmat")]
pub mod hazmat;
#[cfg(feature = "hpke")]
pub mod hpke;
mod key_file;
pub mod offload;
#[cfg(feature = "hazmat")]
mod operators;
mod public_key;
#[cfg(any(feature = "x25519", feature = "ed25519"))]
mod raw_key;
pub mod resumable;
pub mod rng;
mod secret_key;
mod traits;
#[cfg(feature = "x25519")]
pub mod x25519;

pub use buffer::Encoded;
pub use curve::{Curve, FieldBytes, HashFunction, PreparedBytes, ScalarBytes, SignatureBytes};
#[allow(unused_imports, reason = "no curve need be on")]
pub use curves::types::*;
pub use ecdh::SharedSecret;
#[cfg(any(feature = "signature", feature = "signature-2"))]
pub use ecdsa::der::{DerSignature, DerSigner, DerVerifier};
pub use ecdsa::prepared::PreparedKey;
pub use ecdsa::signature::Signature;
pub use error::Error;
pub use key_file::{KeyDer, KeyPem};
pub use public_key::{PointForm, PublicKey};
pub use secant_curve::{Backend, CurveId};
pub use secret_key::SecretKey;
#[cfg(feature = "signature")]
pub use signature;
#[cfg(feature = "hazmat")]
pub use subtle;
pub use {digest, rand_core, sha2, zeroize};
