//! The masks and factors of a hardened operation.

use core::hint::black_box;

use rand_core::TryCryptoRng;
use secant_curve::hardened::{Blinding, Factor, Shares, flush};
use secant_curve::{Order, SecretScalar};
use secant_field::{Limb, Limbs, Mask};

use crate::error::{Error, require};
#[cfg(any(feature = "x25519", feature = "ed25519"))]
use crate::raw_key::SecretBytes;

/// Room for the longest scalar.
const LONGEST_DRAW: usize = 72;

/// A generator of any type.
pub(super) trait Source {
    /// Fills at least eight bytes, or says why not.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error>;
}

impl<R: TryCryptoRng + ?Sized> Source for &mut R {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.try_fill_bytes(bytes).map_err(|_| Error::GeneratorFailed)?;
        // By words, which spares an operation a thousand cycles on a microcontroller.
        let (words, rest) = bytes.as_chunks();
        let any = words.iter().fold(0, |any, &word| any | Limb::from_ne_bytes(word));
        require(!(Mask::is_zero(any) & Mask::are_zero(rest.iter().copied())).declassify(), Error::GeneratorGaveZeros)
    }
}

impl dyn Source + '_ {
    /// Any number of a scalar's width.
    #[inline(never)]
    pub fn number<S: Limbs>(&mut self) -> Result<S, Error> {
        const { assert!(size_of::<S>() <= LONGEST_DRAW) };
        let bytes = &mut [0; LONGEST_DRAW][..size_of::<S>()];
        self.fill(bytes).map(|()| S::from_be_bytes(bytes))
    }

    /// A uniform scalar. Another 64 bits leave no bias when the number is reduced.
    #[inline(never)]
    pub fn scalar<O: Order>(&mut self) -> Result<SecretScalar<O>, Error> {
        let mut high = [0; 8];
        self.fill(&mut high)?;
        Ok(SecretScalar::reduce_double(&[self.number()?, Limbs::from_be_bytes(&high)]))
    }

    /// What c and the two scales of a multiplication are made from.
    pub fn factors<S: Limbs>(&mut self) -> Result<[S; 3], Error> {
        Ok([self.number()?, self.number()?, self.number()?])
    }

    /// A key of Curve25519, twice. Two draws are added, so that a fault in one leaves the key as good.
    #[cfg(any(feature = "x25519", feature = "ed25519"))]
    pub fn seed(&mut self) -> Result<[SecretBytes; 2], Error> {
        let mut draws = [[0; 32]; 2];
        draws.iter_mut().try_for_each(|draw| self.fill(draw))?;
        Ok(twice(SecretBytes(core::array::from_fn(|place| draws[0][place].wrapping_add(draws[1][place])))))
    }

    /// Writes fresh `shares` of what `key` gives. They are never moved, since a copy takes the words of both through
    /// the same registers, and their differences show.
    #[inline(always)]
    pub fn share<O: Order>(&mut self, key: &dyn Fn() -> SecretScalar<O>, shares: &mut Shares<O>) -> Result<(), Error> {
        split_key_afresh(key, self, shares)
    }

    /// The same, if the key is still what the `earlier` shares say. A stray store can change it in the caller's memory,
    /// and so an operation reads it before it does anything else.
    #[inline(never)]
    pub fn share_again<O: Order>(
        &mut self,
        key: &dyn Fn() -> SecretScalar<O>,
        earlier: &Shares<O>,
        shares: &mut Shares<O>,
    ) -> Result<(), Error> {
        self.share(key, shares)?;
        let mask = self.scalar()?;
        require(shares.plus(&mask) == earlier.plus(&mask), Error::FaultDetected)
    }

    /// What stands in for a key in a multiplication. The key is read twice.
    #[inline(never)]
    pub fn blind_key<O: Order>(
        &mut self,
        turn: Factor,
        key: &dyn Fn() -> SecretScalar<O>,
    ) -> Result<Blinding<O::Scalar>, Error> {
        let shares = &mut { Shares::ZERO };
        self.share(key, shares)?;
        let mask = self.scalar::<O>()?;
        self.blind(turn, shares, &|term| split_key(key, mask.clone()).plus(term))
    }

    /// The same for a secret that is in shares already. `again` adds another reading of it to its operand.
    #[inline(never)]
    pub fn blind<O: Order>(
        &mut self,
        turn: Factor,
        shares: &Shares<O>,
        again: &dyn Fn(&SecretScalar<O>) -> SecretScalar<O>,
    ) -> Result<Blinding<O::Scalar>, Error> {
        Ok(Blinding::new(shares, again, turn, &self.factors()?))
    }
}

/// One of the two places where a hardened operation handles the key itself. `cargo xtask physical` knows them by name.
#[inline(never)]
pub(super) fn split_key<O: Order>(key: &dyn Fn() -> SecretScalar<O>, mask: SecretScalar<O>) -> Shares<O> {
    split(key(), mask)
}

/// The other. The key is read before the mask is drawn, since a draw that goes astray could overwrite it.
#[inline(never)]
fn split_key_afresh<O: Order>(
    key: &dyn Fn() -> SecretScalar<O>,
    random: &mut dyn Source,
    shares: &mut Shares<O>,
) -> Result<(), Error> {
    let key = key();
    *shares = split(key, random.scalar()?);
    flush::<O>();
    Ok(())
}

#[inline(always)]
fn split<O: Order>(key: SecretScalar<O>, mask: SecretScalar<O>) -> Shares<O> {
    let shares = black_box(Shares::new(&key, mask));
    drop(key);
    flush::<O>();
    shares
}

/// What was drawn must last until an operation ends, and so is kept twice, as a product is.
pub(super) fn twice<T: Clone>(value: T) -> [T; 2] {
    [value.clone(), value]
}

/// What was kept [`twice`], if it is unchanged.
pub(super) fn unchanged<T: PartialEq>(copies: &[T; 2]) -> Result<&T, Error> {
    let [first, second] = black_box(copies);
    require(first == second, Error::FaultDetected).map(|()| first)
}

/// A fault may change a drawn scalar before it is kept, and do no harm, unless the scalar is then not below the order.
pub(super) fn reduced<O: Order>(scalar: &SecretScalar<O>) -> Result<(), Error> {
    require(scalar.add(&SecretScalar::<O>::ZERO) == *scalar, Error::FaultDetected)
}
