//! Scalar multiplication.

#[cfg(feature = "hazmat")]
mod addends;
mod chained;
mod comb;
mod digits;
#[cfg(all(feature = "secp256k1", not(feature = "small")))]
mod endomorphism;
#[cfg(any(feature = "hardened", feature = "hazmat"))]
mod fixed_base;
#[cfg(backend_adx)]
mod flat_comb;
mod interleaved;
mod ladder;
#[cfg(backend_adx)]
mod lane_comb;
mod method;
mod multiples;
#[cfg(backend_adx)]
mod own_comb;
mod prepared;
pub(crate) mod sliding;
mod steps;
#[cfg(feature = "hazmat")]
mod straus;
mod terms;
mod windowed;

pub use chained::Chained;
pub use comb::{Comb, CombRef, Combing, Shape};
pub(crate) use comb::{TIER, Tier};
pub use digits::{Digits, Recoded};
#[cfg(all(feature = "secp256k1", not(feature = "small")))]
pub use endomorphism::Endomorphism;
#[cfg(any(feature = "hardened", feature = "hazmat"))]
pub use fixed_base::BaseTable;
/// The size-first build does without it.
#[cfg(feature = "small")]
pub use method::Windows as Endomorphism;
pub use method::{Ladder, Method, SingleMethod, Windows};
pub use prepared::{KeyTable, TwoCombs};
pub use steps::Steps;
#[cfg(feature = "hazmat")]
pub use straus::{multi_mul, multi_mul_vartime};
pub use terms::PublicTerms;
#[cfg(backend_adx)]
pub use {
    flat_comb::{FlatComb, is_flat},
    lane_comb::LaneComb,
    own_comb::OwnComb,
};
