//! A scalar, as the constant-time multiplications read it.

use secant_field::prime::Modulus;
use secant_field::{Choice, LIMB_BITS, Limb, Limbs, Mask, overwrite};

/// A scalar k in [0, n) for each lane, as whichever of k and n − k is odd. It is read a bit at a time, from public
/// positions.
pub trait Digits {
    /// A bit in each lane.
    type Mask: Choice;

    /// The bit length of n.
    fn bits(&self) -> usize;

    /// Whether k is odd. If not, a multiplication by the odd number gives the opposite of the product.
    fn is_odd(&self) -> Self::Mask;

    /// A bit of the odd number.
    fn odd_bit(&self, place: usize) -> Self::Mask;

    /// The `count` bits of the odd number at `first`, `first + stride` and so on, each flipped where `is_flipped`.
    #[inline(always)]
    fn gather(
        &self,
        first: usize,
        stride: usize,
        count: usize,
        is_flipped: Self::Mask,
    ) -> <Self::Mask as Choice>::Index {
        bit_by_bit(self, first, stride, count, is_flipped)
    }

    /// The `count` terms at `first`, `first + stride` and so on, as a table index and an overall sign, when k is written
    /// modulo n as a sum of ±2^i over all i < `length`.
    ///
    /// An odd number has exactly one such form, whose signs are its bits moved down by one under a leading plus. An
    /// even k takes the opposite signs of n − k. No term is zero, so no multiplication has an addition to skip.
    ///
    /// A table holds only the sums whose last term is positive; bit i of the index is the sign of term i in that sum.
    #[inline(always)]
    fn digit(
        &self,
        first: usize,
        stride: usize,
        count: usize,
        length: usize,
    ) -> (<Self::Mask as Choice>::Index, Self::Mask) {
        // Negating k flips every sign, so the index is the same for k and n − k.
        let last = first + (count - 1) * stride;
        let is_flipped = if last + 1 == length { Self::Mask::FALSE } else { !self.odd_bit(last + 1) };
        (self.gather(first + 1, stride, count - 1, is_flipped), self.is_odd() ^ is_flipped)
    }
}

#[inline(always)]
fn bit_by_bit<K: Digits + ?Sized>(
    k: &K,
    first: usize,
    stride: usize,
    count: usize,
    is_flipped: K::Mask,
) -> <K::Mask as Choice>::Index {
    K::Mask::index(
        count,
        #[inline(always)]
        |term| k.odd_bit(first + term * stride) ^ is_flipped,
    )
}

/// One scalar. It is wiped when dropped.
pub struct Recoded<S: Limbs> {
    odd: S,
    is_odd: Mask,
    bits: usize,
}

impl<S: Limbs> Recoded<S> {
    /// Takes k < n.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn new(k: &S, order: &Modulus<S>) -> Self {
        debug_assert!(k.is_below(order.value()).declassify());
        // n − k is n + !k + 1, and where it is odd the 1 cannot carry.
        let is_even = Mask::from_low_bit(!k[0]);
        let mut odd = S::from_fn(|place| k[place] ^ is_even.limb());
        odd.add_if(is_even, order.value());
        odd[0] |= 1;
        Self { odd, is_odd: !is_even, bits: order.bits() }
    }

    /// Takes k + 1 for an even k, of at most `bits` bits. It serves a point whose order need not be n.
    pub fn rounded_up(k: &S, bits: usize) -> Self {
        Self { odd: S::from_fn(|place| k[place] | Limb::from(place == 0)), is_odd: !Mask::FALSE, bits }
    }

    /// Takes ±`odd`, which has at most `bits` bits.
    pub fn signed(odd: &S, is_positive: Mask, bits: usize) -> Self {
        Self { odd: *odd, is_odd: is_positive, bits }
    }

    /// Whichever of k and n − k is odd.
    pub fn odd(&self) -> &S {
        &self.odd
    }

    /// A limb's worth of [`odd_bit`](Digits::odd_bit), from `place` up.
    #[inline(always)]
    pub fn odd_window(&self, place: usize) -> Limb {
        self.odd.window(place)
    }
}

impl<S: Limbs> Digits for Recoded<S> {
    type Mask = Mask;

    #[inline(always)]
    fn bits(&self) -> usize {
        self.bits
    }

    #[inline(always)]
    fn is_odd(&self) -> Mask {
        self.is_odd
    }

    #[inline(always)]
    fn odd_bit(&self, place: usize) -> Mask {
        self.odd.bit(place)
    }

    /// On a host they mostly lie within one limb's worth.
    #[inline(always)]
    fn gather(&self, first: usize, stride: usize, count: usize, is_flipped: Mask) -> Limb {
        if LIMB_BITS < 64 || stride * count > LIMB_BITS {
            return bit_by_bit(self, first, stride, count, is_flipped);
        }
        let window = self.odd.window(first) ^ is_flipped.limb();
        if stride == 1 {
            return window & ((1 << count) - 1);
        }
        (0..count).fold(0, |index, term| index | (window >> (term * (stride - 1)) & 1 << term))
    }
}

impl<S: Limbs> Drop for Recoded<S> {
    fn drop(&mut self) {
        self.odd.wipe();
        overwrite(&mut self.is_odd, Mask::FALSE);
    }
}
