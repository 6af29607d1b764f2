//! What each fuzz target checks, and the valid inputs that it starts from. docs/fuzzing.md says how to run them.

pub mod adapters;
pub mod algebra;
#[cfg(feature = "bip340")]
pub mod bip340;
#[cfg(feature = "boot")]
pub mod boot_image;
#[cfg(feature = "capi")]
pub mod capi;
#[cfg(feature = "curve25519")]
pub mod curve25519;
pub mod der;
mod device;
pub mod field;
pub mod group;
#[cfg(feature = "hashing")]
pub mod hashing;
pub mod lanes;
pub mod offload_faults;
#[cfg(feature = "dsp")]
pub mod offload_message;
mod operands;
pub mod pem;
pub mod point;
pub mod protocols;
pub mod routes;
pub mod signature;
mod support;

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{fs, io};

pub use support::Seeds;

/// A target's name, its check and its seeds.
pub type Target = (&'static str, fn(&[u8]), fn() -> Seeds);

/// Every target of this build.
pub const TARGETS: &[Target] = &[
    ("adapters", adapters::check, adapters::seeds),
    ("algebra", algebra::check, algebra::seeds),
    #[cfg(feature = "bip340")]
    ("bip340", bip340::check, bip340::seeds),
    #[cfg(feature = "boot")]
    ("boot_image", boot_image::check, boot_image::seeds),
    #[cfg(feature = "capi")]
    ("capi", capi::check, capi::seeds),
    #[cfg(feature = "curve25519")]
    ("curve25519", curve25519::check, curve25519::seeds),
    ("der", der::check, der::seeds),
    ("field", field::check, field::seeds),
    ("group", group::check, group::seeds),
    #[cfg(feature = "hashing")]
    ("hashing", hashing::check, hashing::seeds),
    ("lanes", lanes::check, lanes::seeds),
    ("offload_faults", offload_faults::check, offload_faults::seeds),
    #[cfg(feature = "dsp")]
    ("offload_message", offload_message::check, offload_message::seeds),
    ("pem", pem::check, pem::seeds),
    ("point", point::check, point::seeds),
    ("protocols", protocols::check, protocols::seeds),
    ("routes", routes::check, routes::seeds),
    ("signature", signature::check, signature::seeds),
];

/// The inputs in a folder, such as `regressions`, of one target.
pub fn stored(folder: &str, target: &str) -> io::Result<Seeds> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(target);
    if !folder.exists() {
        return Ok(Vec::new());
    }
    fs::read_dir(folder)?.map(|entry| fs::read(entry?.path())).collect()
}

/// Writes a target's seeds and regression inputs to its corpus, before libFuzzer reads that. Their names are their
/// hashes, so builds with other curves add to them.
pub fn seed(target: &str, seeds: fn() -> Seeds) {
    let write = || {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        [seeds(), stored("regressions", target)?].concat().iter().try_for_each(|seed| {
            let mut hasher = DefaultHasher::new();
            hasher.write(seed);
            fs::write(folder.join(format!("seed-{:016x}", hasher.finish())), seed)
        })
    };
    write().unwrap_or_else(|error| eprintln!("the corpus cannot be seeded: {error}"));
}
