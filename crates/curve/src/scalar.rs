//! The integers modulo a curve's order n, in canonical form. Secret and public ones have different types.

use secant_field::prime::{Cios, Montgomery, sqrt};
use secant_field::{Choice, Field, Limb, Limbs, Mask, declassify};

use crate::domain::{CombOf, Domain, Order, Point};
use crate::mul::{PublicTerms, Recoded};

/// A secret number below n. It is wiped when dropped, and all that it does is constant time.
#[derive(Clone)]
pub struct SecretScalar<C: Order>(C::Scalar);

/// A public number below n. Variable-time functions take no other kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicScalar<C: Order>(pub C::Scalar);

/// That u·G + v·`key` is finite, and has an x that is congruent to r modulo n.
#[derive(Clone, Copy)]
pub struct Claim<'a, C: Domain, K = &'a Point<C>> {
    /// The multiplier of G.
    pub u: PublicScalar<C>,
    /// The multiplier of the key.
    pub v: PublicScalar<C>,
    /// A point of order n, or its table.
    pub key: K,
    /// The x that is claimed.
    pub r: &'a PublicScalar<C>,
}

pub(crate) fn field<C: Order>() -> Montgomery<'static, C::Scalar> {
    Montgomery::new(C::order(), Cios)
}

/// a·b. The second may be any number of a scalar's width.
#[cfg_attr(target_os = "none", inline(never))]
fn product<C: Order>(a: &C::Scalar, b: &C::Scalar) -> C::Scalar {
    field::<C>().mul(&field::<C>().import(a), b)
}

/// Any number of a scalar's width, modulo n. A Montgomery product with R only reduces.
#[inline(always)]
fn reduced<C: Order>(number: &C::Scalar) -> C::Scalar {
    field::<C>().mul(C::order().r(), number)
}

/// Whether 0 < `number` < n.
#[cfg_attr(target_os = "none", inline(never))]
fn is_in_range<C: Order>(number: &C::Scalar) -> bool {
    (!number.is_zero() & number.is_below(C::order().value())).declassify()
}

/// The number in the leftmost bits of `bytes`, as many as n has: `bits2int` in RFC 6979.
fn leftmost_bits<C: Domain>(bytes: &[u8]) -> C::Scalar {
    let used = &bytes[..bytes.len().min(const { C::ID.scalar_len() })];
    let number = C::Scalar::from_be_bytes(used);
    if const { C::ID.parameters().order_bits().is_multiple_of(8) } {
        return number;
    }
    number.shr((8 * used.len()).saturating_sub(C::order().bits()))
}

impl<C: Order> SecretScalar<C> {
    /// 0.
    pub const ZERO: Self = Self(Limbs::ZERO);
    /// 1.
    pub const ONE: Self = Self(Limbs::ONE);

    /// Takes a number that is below n.
    #[inline(always)]
    pub fn new(number: C::Scalar) -> Self {
        debug_assert!(number.is_below(C::order().value()).declassify());
        Self(number)
    }

    /// Reads a big-endian number with any number of leading zeros. Reveals only whether it is below n.
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (excess, low) = bytes.split_at(bytes.len().saturating_sub(size_of::<C::Scalar>()));
        let scalar = Self(Limbs::from_be_bytes(low));
        (Mask::are_zero(excess.iter().copied()) & scalar.0.is_below(C::order().value())).declassify().then_some(scalar)
    }

    /// A big-endian number of any length, modulo n.
    pub fn reduce(bytes: &[u8]) -> Self {
        let f = field::<C>();
        // In base R, from the low end: finding the first digit's length would take a division.
        let (mut sum, mut power) = (Self::ZERO, f.one());
        for chunk in bytes.rchunks(size_of::<C::Scalar>()) {
            sum = sum.add(&Self(f.mul(&power, &Limbs::from_be_bytes(chunk))));
            power = f.import(&power);
        }
        sum
    }

    /// Any number of a scalar's width, modulo n.
    pub fn reduce_single(number: &C::Scalar) -> Self {
        Self(reduced::<C>(number))
    }

    /// The same for one of twice that width. Montgomery form multiplies by the radix.
    pub fn reduce_double([low, high]: &[C::Scalar; 2]) -> Self {
        Self::reduce_single(low).add(&Self(field::<C>().import(high)))
    }

    /// Makes the number public.
    #[inline(always)]
    pub fn declassify(&self) -> PublicScalar<C> {
        PublicScalar(declassify(self.0))
    }

    /// Whether it is 0. The answer is made public.
    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.0.is_zero().declassify()
    }

    /// The sum with a scalar of either kind.
    #[inline(always)]
    pub fn add(&self, other: &impl AsRef<C::Scalar>) -> Self {
        Self(field::<C>().add(&self.0, other.as_ref()))
    }

    /// The product with a scalar of either kind.
    #[inline(always)]
    pub fn mul(&self, other: &impl AsRef<C::Scalar>) -> Self {
        Self(product::<C>(&self.0, other.as_ref()))
    }

    /// The opposite.
    pub fn neg(&self) -> Self {
        Self(field::<C>().neg(&self.0))
    }

    /// The inverse, and 0 for 0.
    #[inline(always)]
    pub fn invert(&self) -> Self {
        Self(field::<C>().divide(C::Scalar::STATIC[1], &self.0))
    }

    /// A square root, and whether there is one.
    pub fn sqrt(&self) -> (Self, Mask) {
        let f = field::<C>();
        let (root, exists) = sqrt(&f, &f.import(&self.0));
        (Self(f.export(&root)), exists)
    }

    /// The digits that multiplications read.
    #[inline(always)]
    pub fn recoded(&self) -> Recoded<C::Scalar> {
        Recoded::new(&self.0, C::order())
    }
}

impl<C: Domain> SecretScalar<C> {
    /// The leftmost bits of `bytes`, as many as n has. Reveals only whether they are in [1, n − 1].
    #[inline(always)]
    pub fn from_leftmost_bits(bytes: &[u8]) -> Option<Self> {
        let scalar = Self(leftmost_bits::<C>(bytes));
        is_in_range::<C>(&scalar.0).then_some(scalar)
    }

    /// The big-endian number `high`‖`low` modulo n − 1, plus 1.
    ///
    /// n − 1 is even, which rules out Montgomery's method, so this is long division a bit at a time.
    pub fn reduce_nonzero(high: &[u8], low: &[u8]) -> Self {
        let mut modulus = *C::order().value();
        modulus[0] -= 1;
        let (below_modulus, rest) = high.split_at(high.len().min(const { C::ID.scalar_len() - 1 }));
        let mut remainder = Self(Limbs::from_be_bytes(below_modulus));
        for part in [rest, low] {
            for byte in part {
                for place in (0..8).rev() {
                    let before = remainder.0;
                    let carry = remainder.0.add_if(!Mask::FALSE, &before);
                    remainder.0[0] |= Limb::from(byte >> place) & 1;
                    let borrow = remainder.0.subtract(&modulus);
                    remainder.0.add_if(borrow & !carry, &modulus);
                }
            }
        }
        remainder.0.add_if(!Mask::FALSE, C::Scalar::STATIC[1]);
        remainder
    }

    /// h times the scalar, modulo n. That serves for the whole product because every point here has order n.
    pub fn times_cofactor(&self) -> Self {
        (1..const { C::ID.parameters().cofactor }).fold(self.clone(), |sum, _| sum.add(self))
    }
}

/// Reveals whether the two are equal, and nothing else.
impl<C: Order> PartialEq for SecretScalar<C> {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&other.0).declassify()
    }
}

impl<C: Order> Eq for SecretScalar<C> {}

impl<C: Order> Drop for SecretScalar<C> {
    fn drop(&mut self) {
        self.0.wipe();
    }
}

impl<C: Order> From<PublicScalar<C>> for SecretScalar<C> {
    fn from(scalar: PublicScalar<C>) -> Self {
        Self(scalar.0)
    }
}

impl<C: Order> AsRef<C::Scalar> for SecretScalar<C> {
    #[inline(always)]
    fn as_ref(&self) -> &C::Scalar {
        &self.0
    }
}

impl<C: Order> PublicScalar<C> {
    /// Whether it is in [1, n − 1]. A number that was just read need not even be below n.
    #[inline(always)]
    pub fn is_in_range(&self) -> bool {
        is_in_range::<C>(&self.0)
    }

    /// The opposite.
    pub fn neg(&self) -> Self {
        Self(field::<C>().neg(&self.0))
    }

    /// The product.
    #[inline(always)]
    pub fn mul(&self, other: &Self) -> Self {
        Self(product::<C>(&self.0, &other.0))
    }

    /// The inverse, and 0 for 0.
    #[inline(always)]
    pub fn invert_vartime(&self) -> Self {
        Self(field::<C>().divide_vartime(C::Scalar::STATIC[1], &self.0))
    }
}

impl<C: Domain> PublicScalar<C> {
    /// The scalar that a digest stands for: its leftmost bits, as many as n has, modulo n.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn from_digest(digest: &[u8]) -> Self {
        Self(reduced::<C>(&leftmost_bits::<C>(digest)))
    }

    /// The leftmost ⌊log₂ n⌋ bits of a digest, which SEC 4 takes. That is one fewer, so they are below n.
    pub fn from_digest_unreduced(digest: &[u8]) -> Self {
        Self(leftmost_bits::<C>(digest).shr((8 * digest.len() >= C::order().bits()).into()))
    }

    /// A coordinate modulo n, which this makes public.
    #[inline(always)]
    pub fn from_coordinate(x: &C::Coordinate) -> Self {
        const { assert!(C::Coordinate::LEN <= C::Scalar::LEN, "x would be cut") };
        Self(declassify(reduced::<C>(&x.resize())))
    }
}

impl<C: Order> AsRef<C::Scalar> for PublicScalar<C> {
    #[inline(always)]
    fn as_ref(&self) -> &C::Scalar {
        &self.0
    }
}

impl<C: Domain, K> Claim<'_, C, K> {
    #[inline(always)]
    pub(crate) fn terms(&self) -> PublicTerms<'_, C::Scalar, CombOf<C, true>> {
        PublicTerms { u: &self.u.0, v: &self.v.0, order: C::order(), comb: CombOf::default() }
    }
}
