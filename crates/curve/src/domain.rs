//! What is known of a curve at compile time.

use core::fmt::Debug;
use core::hash::Hash;
use core::ops::Deref;

use secant_field::Limbs;
use secant_field::prime::Modulus;

use crate::catalogue::CurveId;
use crate::mul::Comb;
use crate::point::Affine;

/// The prime order of a group, which is all that its scalars need to know.
pub trait Order: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// Holds a scalar. It is at least as wide as a coordinate.
    type Scalar: Limbs;

    /// n.
    fn order() -> &'static Modulus<Self::Scalar>;
}

/// A Weierstrass curve's constants, in the limbs of this target.
pub trait Domain: Order {
    /// Holds a coordinate.
    type Coordinate: Limbs;

    /// Which curve this is.
    const ID: CurveId;
    /// G.
    const GENERATOR: Point<Self>;

    /// The table of G.
    fn comb() -> &'static Comb<Self::Coordinate>;

    /// The one for public scalars. It may have more teeth, since its blocks are not scanned.
    #[inline(always)]
    fn public_comb() -> &'static Comb<Self::Coordinate> {
        Self::comb()
    }
}

/// A table of G on the curve `C`, in no bytes.
#[derive(Clone, Copy, Default)]
pub struct CombOf<C, const IS_PUBLIC: bool = false>(C);

impl<C: Domain, const IS_PUBLIC: bool> Deref for CombOf<C, IS_PUBLIC> {
    type Target = Comb<C::Coordinate>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        if IS_PUBLIC { C::public_comb() } else { C::comb() }
    }
}

/// A point of the curve `C`, in canonical coordinates.
pub type Point<C> = Affine<<C as Domain>::Coordinate>;
