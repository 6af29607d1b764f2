//! Variable-base multiplication on binary curves, by López and Dahab's form of the Montgomery ladder, as
//! Guo and Schaumont's coprocessor uses it.
//!
//! Two points whose difference is P have a sum whose x needs only their x's and P's. With x = X/Z, the sum has
//! Z = (X₀Z₁ + X₁Z₀)² and X = x(P)·Z + X₀Z₁·X₁Z₀, and a double has Z = X²Z² and X = X⁴ + bZ⁴.

use secant_field::Product::{Mul, Square};
use secant_field::binary::BinaryField;
use secant_field::{Choice, Field, overwrite, products};

use super::digits::Digits;
use super::steps::Steps;
use crate::group::{BinaryGroup, Element, MaskOf};
use crate::point::{Affine, Projective};

/// A point without its y: x = X/Z.
#[derive(Clone, Copy)]
struct XOnly<E> {
    x: E,
    z: E,
}

/// k·P. The ladder holds jP and (j + 1)P, where j is the bits read so far of m, the odd one of k and
/// n − k. A step reads one bit.
///
/// They are held as they came out of the last step, the even one first, which saves sorting them.
pub struct MontgomeryLadder<G: BinaryGroup, K> {
    curve: G,
    scalar: K,
    base: Affine<Element<G>>,
    pair: [XOnly<Element<G>>; 2],
    last_bit: MaskOf<G>,
    place: usize,
}

impl<G: BinaryGroup, K: Digits<Mask = MaskOf<G>>> MontgomeryLadder<G, K> {
    /// Starts from infinity and `base`, so that leading zeros cost what other bits do.
    #[inline(always)]
    pub fn new(curve: G, scalar: K, base: &Affine<Element<G>>) -> Self {
        let f = curve.field();
        let pair = [XOnly { x: f.one(), z: f.zero() }, XOnly { x: base.x, z: f.one() }];
        Self { curve, place: scalar.bits(), scalar, base: *base, pair, last_bit: MaskOf::<G>::FALSE }
    }

    /// Leaves all the steps to the field, if it has a way.
    fn run_in_kernel(&mut self) -> bool {
        let (f, scalar, steps) = (self.curve.field(), &self.scalar, self.place);
        let swaps = |step: usize| scalar.odd_bit(steps - 1 - step) ^ scalar.odd_bit(steps - step);
        let Some([x0, z0, x1, z1]) = f.ladder((&self.base.x, self.curve.b().as_ref()), steps, &swaps) else {
            return false;
        };
        (self.pair, self.place) = ([XOnly { x: x0, z: z0 }, XOnly { x: x1, z: z1 }], 0);
        true
    }

    /// (j + 1)P if `is_upper`, else jP.
    #[inline(always)]
    fn point(&self, is_upper: MaskOf<G>) -> XOnly<Element<G>> {
        let (f, is_odd, [even, odd]) = (self.curve.field(), is_upper ^ self.last_bit, &self.pair);
        XOnly { x: f.select(is_odd, &odd.x, &even.x), z: f.select(is_odd, &odd.z, &even.z) }
    }
}

impl<G: BinaryGroup, K: Digits<Mask = MaskOf<G>>> Steps<G> for MontgomeryLadder<G, K> {
    /// The point that the bit names is doubled, and the other becomes the sum of the two. The sum is symmetric, so only
    /// the doubling has to choose its operand.
    ///
    /// Costs 6M + 5S, or 5M + 4S when b = 1. Infinity (Z = 0) needs no special case.
    fn step(&mut self) -> bool {
        let Some(place) = self.place.checked_sub(1) else { return false };
        if cfg!(backend_adx) && self.place == self.scalar.bits() && self.run_in_kernel() {
            return true;
        }
        self.place = place;
        let curve = self.curve;
        let f = curve.field();
        f.enter(
            #[inline(always)]
            || {
                let bit = self.scalar.odd_bit(place);
                let (XOnly { x, z }, [even, odd]) = (self.point(bit), &self.pair);
                products!(f, xx = Square(&x), zz = Square(&z));
                products!(f, left = Mul(&even.x, &odd.z), right = Mul(&odd.x, &even.z), twice_z = Mul(&xx, &zz));
                let difference = f.add(&left, &right);
                if let Some(b) = curve.b() {
                    products!(f, sum_z = Square(&difference), xxxx = Square(&xx), zzzz = Square(&zz));
                    products!(f, cross = Mul(&left, &right), scaled = Mul(&self.base.x, &sum_z), bz = Mul(&b, &zzzz));
                    self.pair =
                        [XOnly { x: f.add(&xxxx, &bz), z: twice_z }, XOnly { x: f.add(&scaled, &cross), z: sum_z }];
                } else {
                    products!(f, sum_z = Square(&difference), twice_x = Square(&f.add(&xx, &zz)));
                    products!(f, cross = Mul(&left, &right), scaled = Mul(&self.base.x, &sum_z));
                    self.pair = [XOnly { x: twice_x, z: twice_z }, XOnly { x: f.add(&scaled, &cross), z: sum_z }];
                }
                self.last_bit = bit;
            },
        );
        true
    }

    fn with_output_x<R>(&self, user: impl FnOnce(&Projective<Element<G>>) -> R) -> R {
        let [_, XOnly { x, z }] = self.pair;
        user(&Projective { x, y: x, z })
    }

    fn with_output<R>(&self, user: impl FnOnce(&Projective<Element<G>>) -> R) -> R {
        user(&self.product())
    }
}

impl<G: BinaryGroup, K: Digits<Mask = MaskOf<G>>> MontgomeryLadder<G, K> {
    /// The two points and the base determine the result's y. With D = xZ₀Z₁,
    ///
    /// y(mP)·DZ₀ = y·DZ₀ + (X₀ + xZ₀)((X₀ + xZ₀)(X₁ + xZ₁) + (x² + y)Z₀Z₁),
    ///
    /// and λ = x + y/x then has the denominator DZ₀X₀. It runs once, so it takes its products one at a time, which
    /// keeps the code small.
    ///
    /// m is odd, so it is never n − 1, and (m + 1)P is finite. For m = n, which stands for k = 0, Z₀ = 0 gives infinity.
    fn product(&self) -> Projective<Element<G>> {
        let f = self.curve.field();
        let mul = |a: &Element<G>, b: &Element<G>| {
            f.enter(
                #[inline(always)]
                || f.mul(a, b),
            )
        };
        let (Affine { x, y }, [high, low]) = (&self.base, &self.pair);
        let (xx, zz) = (mul(x, x), mul(&low.z, &high.z));
        let (left, right) = (f.add(&low.x, &mul(x, &low.z)), f.add(&high.x, &mul(x, &high.z)));
        let numerator = f.add(&mul(&left, &right), &mul(&f.add(&xx, y), &zz));
        let d = mul(x, &zz);
        let (dx, dz) = (mul(&d, &low.x), mul(&d, &low.z));
        let (result_x, scaled_y) = (mul(&dx, &low.x), f.add(&mul(y, &dz), &mul(&left, &numerator)));
        let (lambda, z) = (f.add(&result_x, &mul(&scaled_y, &low.z)), mul(&dx, &low.z));
        // The opposite point has λ + 1.
        Projective { x: result_x, y: f.select(self.scalar.is_odd(), &lambda, &f.add(&lambda, &z)), z }
    }
}

impl<G: BinaryGroup, K> Drop for MontgomeryLadder<G, K> {
    fn drop(&mut self) {
        let ([even, odd], base) = (&mut self.pair, &mut self.base);
        for element in [&mut even.x, &mut even.z, &mut odd.x, &mut odd.z, &mut base.x, &mut base.y] {
            self.curve.field().wipe(element);
        }
        overwrite(&mut self.last_bit, MaskOf::<G>::FALSE);
    }
}
