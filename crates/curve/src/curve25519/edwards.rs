//! The group law on −x² + y² = 1 + dx²y²:
//!
//! (x₁, y₁) + (x₂, y₂) = ((x₁y₂ + y₁x₂)/(1 + dx₁x₂y₁y₂), (y₁y₂ + x₁x₂)/(1 − dx₁x₂y₁y₂)).
//!
//! d is no square, so no denominator is 0, and no case is exceptional. The formulas are those of RFC 8032, section 5.1.4.
//!
//! Each ends with x = E/G and y = H/F, which is (X : Y : Z) = (EF : GH : FG). An addition also needs T = XY/Z = EH. A
//! point keeps E and H apart, so only an addition pays for that product.

use core::num::NonZeroUsize;

use secant_field::prime::folded::{Folded, Kernel, Number};
use secant_field::{Field, Limbs, Mask, in_place};

use super::constants::{D, ROOT_OF_MINUS_ONE};
use super::encoding::y_of;

/// x and y.
pub type Affine = [Number; 2];
/// X, Y, Z, E and H.
pub type Point = [Number; 5];
/// (y + x)/2, (y − x)/2 and dxy. Halving spares an addition the doubling of Z.
pub type Addend = [Number; 3];
/// A point's addend times 2Z, and 2Z.
pub type ProjectiveAddend = [Number; 4];

/// The group, on a kernel. All is constant time unless its name ends in `_vartime`.
#[derive(Clone, Copy)]
pub struct Edwards<K>(pub Folded<K>);

impl<K: Kernel> Edwards<K> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn point(self, x: &Number, y: &Number) -> Point {
        let coordinates = [x, y, Number::STATIC[1], x, y];
        in_place(|index| *coordinates[index])
    }

    #[inline(always)]
    pub fn neutral(self) -> Point {
        self.point(Number::STATIC[0], Number::STATIC[1])
    }

    /// Each doubling costs 3M + 4S. By the curve's equation, the denominators are y² − x² and 2 − (y² − x²).
    #[inline(always)]
    pub fn double(self, p: &mut Point, times: usize) {
        let (f, Some(times)) = (self.0, NonZeroUsize::new(times)) else { return };
        if let Some(formulas) = self.0.0.formulas() {
            return (formulas.double)(p, times);
        }
        f.enter(
            #[inline(always)]
            || {
                for _ in 0..times.get() {
                    let [x, y, z, e, h] = p;
                    let (xx, yy, zz, sum) = (f.square(x), f.square(y), f.square(z), f.square(&f.add(x, y)));
                    let g = f.sub(&yy, &xx);
                    *h = f.add(&yy, &xx);
                    let below_y = f.sub(&f.add(&zz, &zz), &g);
                    *e = f.sub(&sum, h);
                    (*y, *z, *x) = (f.mul(&g, h), f.mul(&below_y, &g), f.mul(&below_y, e));
                }
            },
        );
    }

    /// Costs 7M. The products of the sums and of the differences give both numerators.
    #[inline(always)]
    pub fn add_affine(self, p: &mut Point, q: &Addend) {
        if let Some(formulas) = self.0.0.formulas() {
            return (formulas.add_affine)(p, q);
        }
        let (f, [x, y, z, e, h], [plus, minus, dxy]) = (self.0, p, q);
        f.enter(
            #[inline(always)]
            || {
                let t = f.mul(e, h);
                let (a, b, c) = (f.mul(&f.sub(y, x), minus), f.mul(&f.add(y, x), plus), f.mul(&t, dxy));
                (*e, *h) = (f.sub(&b, &a), f.add(&b, &a));
                let (below_x, below_y) = (f.add(z, &c), f.sub(z, &c));
                (*x, *y, *z) = (f.mul(e, &below_y), f.mul(&below_x, h), f.mul(&below_y, &below_x));
            },
        );
    }

    /// `q` if the mask is true, and otherwise its opposite, which has −x.
    #[inline(always)]
    pub fn with_sign(self, is_positive: Mask, [plus, minus, dxy]: &Addend) -> Addend {
        let (f, opposite) = (self.0, self.0.neg(dxy));
        [f.select(is_positive, plus, minus), f.select(is_positive, minus, plus), f.select(is_positive, dxy, &opposite)]
    }

    #[inline(never)]
    pub fn add_signed_vartime(self, p: &mut Point, q @ [plus, minus, dxy]: &Addend, is_positive: bool) {
        let opposite;
        let addend = if is_positive {
            q
        } else {
            opposite = [*minus, *plus, self.0.neg(dxy)];
            &opposite
        };
        self.add_affine(p, addend);
    }

    /// Costs 8M. The addend's Z joins that of `p`, which is all that an addition does with either.
    #[inline(always)]
    pub fn add_projective_vartime(self, p: &mut Point, [q @ .., z]: &ProjectiveAddend, is_positive: bool) {
        p[2] = self.product(&p[2], z);
        self.add_signed_vartime(p, q, is_positive);
    }

    #[inline(never)]
    pub fn projective_addend(self, [x, y, z, e, h]: &Point) -> ProjectiveAddend {
        let (f, dt) = (self.0, self.product(&self.product(e, h), &D));
        [f.add(y, x), f.sub(y, x), f.add(&dt, &dt), f.add(z, z)]
    }

    /// The x of the point that `encoded` stands for, if there is one. y may be p or more, and x may be 0 with either sign.
    pub fn decompress_vartime(self, encoded: &Number) -> Option<Number> {
        let (f, one, y) = (self.0, Number::STATIC[1], y_of(encoded));
        let yy = self.product(&y, &y);
        let x = self.root_of_ratio_vartime(&f.sub(&yy, one), &f.add(&self.product(&yy, &D), one))?;
        let is_opposite = f.export(&x).bit(0) ^ encoded.bit(255);
        Some(f.export(&if is_opposite.declassify() { f.neg(&x) } else { x }))
    }

    /// An x with x²v = u, if there is one.
    ///
    /// Since p ≡ 5 (mod 8), (uv)^((p + 3)/8) is a root of uv or of −uv, if uv has one. x is that over v.
    #[inline(always)]
    pub fn root_of_ratio_vartime(self, u: &Number, v: &Number) -> Option<Number> {
        let mut x = self.product(u, &self.0.power_for_root(&self.product(u, v)));
        for _ in 0..2 {
            if self.0.equals(&self.product(&self.product(&x, &x), v), u).declassify() {
                return Some(x);
            }
            x = self.product(&x, &ROOT_OF_MINUS_ONE);
        }
        None
    }

    pub fn is_on_curve(self, [x, y]: &Affine) -> bool {
        let (f, xx, yy) = (self.0, self.product(x, x), self.product(y, y));
        f.equals(&f.sub(&yy, &xx), &f.add(&self.product(&self.product(&xx, &yy), &D), Number::STATIC[1])).declassify()
    }

    /// A product as a call, for use outside the hot formulas.
    #[inline(always)]
    pub fn product(self, a: &Number, b: &Number) -> Number {
        #[cfg_attr(not(target_os = "none"), inline(never))]
        #[cfg_attr(target_os = "none", inline(always))]
        fn outlined<K: Kernel>(f: Folded<K>, a: &Number, b: &Number) -> Number {
            f.mul(a, b)
        }
        outlined(self.0, a, b)
    }
}
