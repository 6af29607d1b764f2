//! The 32 bytes that a key of X25519 or Ed25519 is.

use rand_core::TryCryptoRng;
use secant_field::{Mask, overwrite};

use crate::error::{Error, require};

/// Secret bytes. They are wiped when dropped, and compared in constant time.
#[derive(Clone)]
#[repr(align(4))]
pub(crate) struct SecretBytes(pub [u8; 32]);

impl SecretBytes {
    /// Fresh bytes, unless the generator fails or seems not to be running.
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        let bytes = Self::try_random(rng).map_err(|_| Error::GeneratorFailed)?;
        require(!Mask::are_zero(bytes.0).declassify(), Error::GeneratorGaveZeros)?;
        Ok(bytes)
    }

    pub fn try_random<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut bytes = Self([0; 32]);
        rng.try_fill_bytes(&mut bytes.0)?;
        Ok(bytes)
    }

    #[inline(always)]
    pub fn copied(bytes: &[u8; 32]) -> Self {
        Self(copied(bytes))
    }
}

impl PartialEq for SecretBytes {
    fn eq(&self, other: &Self) -> bool {
        Mask::are_zero((0..32).map(|place| self.0[place % 32] ^ other.0[place % 32])).declassify()
    }
}

impl Eq for SecretBytes {}

impl Drop for SecretBytes {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|byte| overwrite(byte, 0));
    }
}

/// A copy that links no `memcpy`, which for bytes of unknown alignment would be a third of a small X25519.
#[inline(always)]
pub(crate) fn copied<const N: usize>(bytes: &[u8; N]) -> [u8; N] {
    secant_field::in_place(|place| secant_field::limb::barrier(bytes[place].into()) as u8)
}

/// `bytes`, if there are exactly `N`.
#[inline(always)]
pub(crate) fn exactly<const N: usize>(bytes: &[u8]) -> Result<&[u8; N], Error> {
    require(!bytes.is_empty(), Error::Empty)?;
    bytes.try_into().map_err(|_| Error::Length { expected: N, found: bytes.len() })
}
