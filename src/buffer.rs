//! Encodings of variable length, without an allocator.

use core::fmt;
use core::ops::Deref;

use secant_field::Limbs;
use zeroize::Zeroize;

use crate::curve::{Bytes, Curve, Internals};

pub(crate) const INTEGER: u8 = 0x02;
pub(crate) const SEQUENCE: u8 = 0x30;

/// The first `len` bytes of an array. Only `try_push` raises `len`, and never past the array's end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Buffer<B> {
    bytes: B,
    len: usize,
}

impl<B: Bytes> Buffer<B> {
    pub fn new() -> Self {
        const { assert!(size_of::<B>() <= u16::MAX as usize, "`nest` writes lengths of up to two bytes") };
        Self { bytes: B::filled(0), len: 0 }
    }

    pub fn as_slice(&self) -> &[u8] {
        self.bytes.as_ref().get(..self.len).unwrap_or(&[])
    }

    /// Appends a byte, and says whether there was room for it.
    pub fn try_push(&mut self, byte: u8) -> bool {
        let Some(slot) = self.bytes.as_mut().get_mut(self.len) else { return false };
        *slot = byte;
        self.len += 1;
        true
    }

    /// Appends bytes that fit: [`Encoded`] and the key writers assert at compile time that their longest output does.
    pub fn extend(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let had_room = self.try_push(byte);
            debug_assert!(had_room);
        }
    }

    /// Appends a DER element whose contents `write` appends.
    pub fn nest(&mut self, tag: u8, write: impl FnOnce(&mut Self)) {
        self.extend(&[tag]);
        let start = self.len;
        write(self);
        let [high, low] = ((self.len - start) as u16).to_be_bytes();
        let length: &[u8] = match (high, low) {
            (0, ..0x80) => &[low],
            (0, _) => &[0x81, low],
            _ => &[0x82, high, low],
        };
        for mut byte in length.iter().copied().rev() {
            self.extend(&[0]);
            for slot in self.bytes.as_mut().iter_mut().take(self.len).skip(start) {
                core::mem::swap(slot, &mut byte);
            }
        }
    }

    /// Appends a DER element.
    pub fn element(&mut self, tag: u8, contents: &[u8]) {
        self.nest(tag, |buffer| buffer.extend(contents));
    }
}

impl<B: Bytes> Zeroize for Buffer<B> {
    fn zeroize(&mut self) {
        self.bytes.zeroize();
    }
}

/// A point or a DER signature, as bytes. It dereferences to `[u8]`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Encoded<C: Curve>(pub(crate) BufferOf<C>);

type BufferOf<C> = Buffer<<C as Internals>::Buffer>;

impl<C: Curve> Deref for Encoded<C> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // A point has a tag. A signature has three bytes of header, and for each integer two more and a sign byte.
        const {
            assert!(2 * size_of::<C::FieldBytes>() < size_of::<C::Buffer>());
            assert!(2 * size_of::<C::ScalarBytes>() + 9 <= size_of::<C::Buffer>());
        }
        self.0.as_slice()
    }
}

impl<C: Curve> AsRef<[u8]> for Encoded<C> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl<C: Curve> fmt::Debug for Encoded<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// A number as a big-endian array.
#[cfg_attr(target_os = "none", inline(always))]
pub(crate) fn to_array<B: Bytes>(number: &impl Limbs) -> B {
    number.to_be_bytes()
}

/// A public number without its leading zeros.
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) fn trim(mut number: &[u8]) -> &[u8] {
    while let [0, rest @ ..] = number {
        number = rest;
    }
    number
}

/// Writes `name(bytes in hex)`.
#[cfg(any(feature = "secp256k1", feature = "x25519", feature = "ed25519"))]
pub(crate) fn debug(f: &mut fmt::Formatter<'_>, name: &str, bytes: &[u8]) -> fmt::Result {
    write!(f, "{name}(")?;
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
    f.write_str(")")
}
