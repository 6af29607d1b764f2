//! Unsigned numbers of a fixed length, as arrays of limbs with the least significant first.

use core::fmt::Debug;
use core::hash::Hash;
use core::ops::IndexMut;

use zeroize::Zeroize;

use crate::in_place::in_place;
use crate::limb::{LIMB_BITS, LIMB_BYTES, Limb, add_carry, barrier, no_carry, sub_borrow};
use crate::mask::{Choice, Mask};
use crate::multiplier::mul_add;

/// An array whose length is hidden, since stable Rust cannot compute with const generics.
pub trait Array<T>: Copy + AsRef<[T]> + AsMut<[T]> + IndexMut<usize, Output = T> {
    /// The array that holds `value` everywhere.
    fn filled(value: T) -> Self;

    /// See [`in_place`].
    fn in_place(item: impl FnMut(usize) -> T) -> Self;
}

impl<T: Copy, const N: usize> Array<T> for [T; N] {
    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }

    #[inline(always)]
    fn in_place(item: impl FnMut(usize) -> T) -> Self {
        in_place(item)
    }
}

/// A number of `LEN` limbs. All methods are constant time in the values; `==` is not.
///
/// On 32-bit targets the longer methods are calls, which saves firmware kilobytes. The kernels have their own loops.
pub trait Limbs: Array<Limb> + Eq + Hash + Debug + Zeroize + Send + Sync + 'static {
    /// The number of limbs.
    const LEN: usize;
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;

    /// 0 and 1 in static memory. A reference to a generic constant would be to a fresh copy on the stack.
    const STATIC: [&'static Self; 2];

    /// `LEN` of something else.
    type Of<T: Copy>: Array<T>;
    /// Twice `LEN` of something.
    type Double<T: Copy>: Array<T>;

    /// Reads a big-endian number of at most `size_of::<Self>()` bytes. Every caller has checked or cut the length.
    #[cfg_attr(target_os = "none", inline(always))]
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn from_be_bytes(mut bytes: &[u8]) -> Self {
        debug_assert!(bytes.len() <= size_of::<Self>());
        Self::in_place(move |_| {
            let Some((rest, &limb)) = bytes.split_last_chunk() else {
                return core::mem::take(&mut bytes).iter().fold(0, |top, &byte| (top << 8) | Limb::from(byte));
            };
            bytes = rest;
            Limb::from_be_bytes(limb)
        })
    }

    /// The low bytes, big-endian.
    #[inline(always)]
    fn to_be_bytes<B: Array<u8>>(&self) -> B {
        B::in_place(|index| self.byte(size_of::<B>() - 1 - index))
    }

    /// Writes the low `bytes.len()` bytes, big-endian.
    #[inline(never)]
    fn write_be_bytes(&self, bytes: &mut [u8]) {
        for (place, byte) in bytes.iter_mut().rev().enumerate() {
            *byte = self.byte(place);
        }
    }

    /// The same number at another length, cut if it does not fit.
    #[inline]
    fn resize<Other: Limbs>(&self) -> Other {
        let mut other = Other::ZERO;
        let common = Self::LEN.min(Other::LEN);
        other.as_mut()[..common].copy_from_slice(&self.as_ref()[..common]);
        other
    }

    /// The number whose limbs `limb` gives.
    fn from_fn(limb: impl FnMut(usize) -> Limb) -> Self;

    /// The limb at a public position; zero beyond the end.
    #[inline(always)]
    fn limb(&self, place: usize) -> Limb {
        self.as_ref().get(place).copied().unwrap_or(0)
    }

    /// The byte at a public position; zero beyond the end.
    #[inline(always)]
    fn byte(&self, place: usize) -> u8 {
        (self.limb(place / LIMB_BYTES) >> (place % LIMB_BYTES * 8)) as u8
    }

    /// The bit at a public position; false beyond the end.
    #[cfg_attr(not(feature = "small"), inline(always))]
    #[cfg_attr(feature = "small", inline(never))]
    fn bit(&self, place: usize) -> Mask {
        Mask::from_low_bit(self.limb(place / LIMB_BITS) >> (place % LIMB_BITS))
    }

    /// Adds `other` if `mask` is true, and says whether that carried.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn add_if(&mut self, mask: Mask, other: &Self) -> Mask {
        let mut carry = no_carry();
        for place in 0..Self::LEN {
            (self[place], carry) = if cfg!(umaal) {
                mul_add(other[place], barrier(mask.limb() & 1), self[place], carry)
            } else {
                add_carry(self[place], other[place] & mask.limb(), carry)
            };
        }
        Mask::from_low_bit(carry)
    }

    /// The lower and the upper half of the product.
    #[inline]
    fn mul_wide(&self, other: &Self) -> [Self; 2] {
        let (mut lower, mut upper) = (Self::ZERO, Self::ZERO);
        for row in 0..Self::LEN {
            let mut carry;
            (lower[row], carry) = mul_add(self[0], other[row], upper[0], 0);
            for place in 1..Self::LEN {
                (upper[place - 1], carry) = mul_add(self[place], other[row], upper[place], carry);
            }
            upper[Self::LEN - 1] = carry;
        }
        [lower, upper]
    }

    /// Subtracts `other`, and says whether that borrowed.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn subtract(&mut self, other: &Self) -> Mask {
        // A loop cannot keep a carry in the flags. UMAAL keeps it in a register, where it is the borrow's opposite.
        let opposite = Limb::from(cfg!(umaal));
        let mut carry = opposite | no_carry();
        for place in 0..Self::LEN {
            (self[place], carry) = if cfg!(umaal) {
                mul_add(!other[place], barrier(1), self[place], carry)
            } else {
                sub_borrow(self[place], other[place], carry)
            };
        }
        Mask::from_low_bit(carry ^ opposite)
    }

    /// The sum, wrapped, and whether it carried.
    #[inline(always)]
    fn add(&self, other: &Self) -> (Self, Mask) {
        let mut sum = *self;
        let carry = sum.add_if(!Mask::FALSE, other);
        (sum, carry)
    }

    /// The difference, wrapped, and whether it borrowed.
    #[inline(always)]
    fn sub(&self, other: &Self) -> (Self, Mask) {
        let mut difference = *self;
        let borrow = difference.subtract(other);
        (difference, borrow)
    }

    /// The limb's worth of bits from a public position up.
    #[inline(always)]
    fn window(&self, start: usize) -> Limb {
        let (place, bits) = (start / LIMB_BITS, start % LIMB_BITS);
        // Two shifts, because one by the full width is undefined.
        (self.limb(place) >> bits) | ((self.limb(place + 1) << 1) << (LIMB_BITS - 1 - bits))
    }

    /// The number shifted right by a public count.
    #[inline(always)]
    fn shr(&self, count: usize) -> Self {
        Self::from_fn(|place| self.window(place * LIMB_BITS + count))
    }

    /// Whether the number is zero.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn is_zero(&self) -> Mask {
        Mask::is_zero(self.as_ref().iter().fold(0, |any, limb| any | limb))
    }

    /// Whether the numbers are equal.
    #[inline]
    fn equals(&self, other: &Self) -> Mask {
        self.sub(other).0.is_zero()
    }

    /// Whether the number is less than `other`.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn is_below(&self, other: &Self) -> Mask {
        self.sub(other).1
    }

    /// Sets the number to zero even if nothing reads it again.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn wipe(&mut self) {
        self.zeroize();
    }

    /// `if_true` or `if_false`, without a branch.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn select(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        Self::from_fn(|place| mask.select(if_true[place], if_false[place]))
    }
}

macro_rules! lengths {
    ($($len:literal)*) => {$(
        impl Limbs for [Limb; $len] {
            const LEN: usize = $len;
            const ZERO: Self = [0; $len];
            const ONE: Self = limbs_from_be(&[1]);
            const STATIC: [&'static Self; 2] = {
                let shared: &[Limb; $len + 1] = &const { limbs_from_be(&[1]) };
                [shared.last_chunk().unwrap(), shared.first_chunk().unwrap()]
            };

            type Of<T: Copy> = [T; $len];
            type Double<T: Copy> = [T; 2 * $len];

            #[inline(always)]
            fn from_fn(limb: impl FnMut(usize) -> Limb) -> Self {
                core::array::from_fn(limb)
            }
        }
    )*};
}
lengths!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18);

/// [`Limbs::from_be_bytes`] for constants. A number that does not fit stops the build.
pub const fn limbs_from_be<const N: usize>(bytes: &[u8]) -> [Limb; N] {
    let mut number = [0; N];
    let mut place = 0;
    while place < bytes.len() {
        number[place / LIMB_BYTES] |= (bytes[bytes.len() - 1 - place] as Limb) << (place % LIMB_BYTES * 8);
        place += 1;
    }
    number
}
