//! The method of Gallant, Lambert and Vanstone on secp256k1, which halves the doublings.
//!
//! (x, y) ↦ (βx, y) multiplies every point by λ, where β and λ are cube roots of 1 modulo p and n. So k·P is
//! k₁·P + k₂·(λP) for any k₁ + k₂λ ≡ k, and those can be half as long as k. The constants and the rounding are those that
//! libsecp256k1 describes at `secp256k1_scalar_split_lambda`.

use secant_field::{Field, Limb, Limbs, Mask, limbs_for, limbs_from_be};

use super::comb::CombRef;
use super::digits::{Digits, Recoded};
use super::interleaved::{Interleaved, PublicImage};
use super::method::{Method, SingleMethod, Windows};
use super::sliding::{Digit, digit_below_vartime};
use super::terms::PublicTerms;
use super::windowed::{Image, Windowed};
use crate::group::{Element, Jacobian, LimbsOf, MaskOf, SingleGroup};
use crate::point::{Addend, Affine};

type Number = [Limb; limbs_for(256)];

const fn number(high: u128, low: u128) -> Number {
    let bytes = [high.to_be_bytes(), low.to_be_bytes()];
    limbs_from_be(bytes.as_flattened())
}

const BETA: Number = number(0x7ae96a2b_657c0710_6e64479e_ac3434e9, 0x9cf04975_12f58995_c1396c28_719501ee);

/// (a₁, −b) and (a₂, a₁) span the pairs that stand for 0. Every such pair but (0, 0) has a part of at least b.
const A1: Number = number(0, 0x3086d221_a7d46bcd_e86c90e4_9284eb15);
const A2: Number = number(1, 0x14ca50f7_a8e2f3f6_57c1108d_9d44cfd8);
const B: Number = number(0, 0xe4437ed6_010e8828_6f547fa9_0abfe4c3);

const HALF_BITS: usize = 130;

/// k₁ and k₂ for any k below n, each as an odd magnitude and whether it is positive.
///
/// They are (k, 0) less c₁ times the first pair and c₂ times the second, where c₁ ≈ ka₁/n and c₂ ≈ kb/n. Dividing by
/// 2^256 instead, rounding down and adding 1 where the parity calls for it leaves c₁ within 1.3 and c₂ within 2.2. So
/// both magnitudes are below 1.3a₁ + 2.2a₂ < 3b < 2^130.
fn split(k: &Number) -> [(Number, Mask); 2] {
    let low = |a: &Number, b: &Number| a.mul_wide(b)[0];
    // a₁ and b are odd and a₂ is even, so c₁ must differ from k in parity, and c₂ must not.
    let [mut c1, mut c2] = [(&A1, !k[0]), (&B, k[0])].map(|(factor, parity)| {
        let [_, mut c] = k.mul_wide(factor);
        c.add_if(Mask::from_low_bit(c[0] ^ parity), &Number::ONE);
        c
    });
    let mut halves = [k.sub(&low(&c1, &A1)).0.sub(&low(&c2, &A2)).0, low(&c1, &B).sub(&low(&c2, &A1)).0];
    let signed = halves.each_ref().map(|half| {
        let is_negative = half.bit(255);
        (Number::select(is_negative, &Number::ZERO.sub(half).0, half), !is_negative)
    });
    halves.iter_mut().chain([&mut c1, &mut c2]).for_each(Limbs::wipe);
    signed
}

/// What multiplies λP.
pub struct Half<G: Jacobian, K> {
    scalar: K,
    beta: Element<G>,
}

impl<G: Jacobian, K> Half<G, K> {
    fn new(curve: &G, scalar: K) -> Self {
        Self { scalar, beta: curve.field().import(&BETA.resize()) }
    }
}

impl<G: Jacobian + SingleGroup> Image<G, Recoded<Number>> for Half<G, Recoded<Number>> {
    #[inline(always)]
    fn scalar(&self) -> Option<(&Recoded<Number>, &Element<G>)> {
        Some((&self.scalar, &self.beta))
    }
}

/// A public k₂, with its sign relative to k₁.
pub struct Sliding {
    magnitude: Number,
    is_positive: bool,
    next: Option<Digit>,
}

impl<G: Jacobian> PublicImage<G> for Half<G, Sliding> {
    #[inline(always)]
    fn next_place(&self) -> Option<usize> {
        self.scalar.next.map(|digit| digit.place)
    }

    #[inline(always)]
    fn take(&mut self, curve: &G, place: usize, entries: &[Addend<Element<G>>]) -> Option<(Addend<Element<G>>, bool)> {
        let Sliding { magnitude, is_positive, next } = &mut self.scalar;
        let digit = next.filter(|digit| digit.place == place)?;
        *next = digit_below_vartime(magnitude, place);
        let mut addend = entries[digit.index % entries.len()];
        curve.multiply(&mut addend[0], &self.beta);
        Some((addend, digit.positive == *is_positive))
    }
}

/// [`Windows`] on both halves of a scalar.
#[derive(Clone, Copy, Default)]
pub struct Endomorphism;

impl<G: Jacobian> Method<G> for Endomorphism {
    type Mul<K: Digits<Mask = MaskOf<G>>> = Windowed<G, K>;

    #[inline(always)]
    fn mul<K: Digits<Mask = MaskOf<G>>>(&self, group: G, k: K, p: &Affine<Element<G>>) -> Windowed<G, K> {
        Windows.mul(group, k, p)
    }
}

impl<G: Jacobian + SingleGroup> SingleMethod<G> for Endomorphism {
    type Product<S: Limbs> = Windowed<G, Recoded<Number>, Half<G, Recoded<Number>>>;
    type DoubleMul<S: Limbs, T: CombRef<LimbsOf<G>>> = Interleaved<G, S, T, Half<G, Sliding>>;

    /// Two places or more above the last, each half of the sum and of a digit is below b together. So they are not a
    /// pair that stands for 0, and only the last step can be exceptional, as with one scalar.
    fn product<S: Limbs>(&self, group: G, k: Recoded<S>, p: &Affine<Element<G>>) -> Self::Product<S> {
        const { assert!(S::LEN == Number::LEN) };
        let mut odd: Number = k.odd().resize();
        let mut halves = split(&odd);
        let [first, second] =
            halves.each_ref().map(|(half, is_positive)| Recoded::signed(half, !(*is_positive ^ k.is_odd()), HALF_BITS));
        // An iterator over the pairs would divide by their size, which small cores do in variable time.
        let [(k1, _), (k2, _)] = &mut halves;
        [k1, k2, &mut odd].into_iter().for_each(Limbs::wipe);
        Windowed::with_image(group, first, Half::new(&group, second), p)
    }

    fn double_mul_vartime<S: Limbs, T: CombRef<LimbsOf<G>>>(
        &self,
        group: G,
        terms: &PublicTerms<'_, S, T>,
        q: &Affine<Element<G>>,
    ) -> Self::DoubleMul<S, T> {
        let [(first, is_positive), (magnitude, other)] =
            split(&terms.v.resize()).map(|(half, sign)| (half, sign.declassify()));
        let second = Sliding {
            magnitude,
            is_positive: is_positive == other,
            next: digit_below_vartime(&magnitude, HALF_BITS + 1),
        };
        let q = if is_positive { *q } else { group.negate(q) };
        Interleaved::new(group, &PublicTerms { v: &first.resize(), ..*terms }, Half::new(&group, second), &q)
    }
}
