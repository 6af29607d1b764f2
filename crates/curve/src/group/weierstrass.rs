//! y² = x³ + ax + b over a prime field, in Jacobian coordinates: x = X/Z², y = Y/Z³.
//!
//! A line of slope m through (x₁, y₁) and (x₂, y₂) gives the sum x₃ = m² − x₁ − x₂, y₃ = m(x₁ − x₃) − y₁. Each formula
//! writes m as a fraction whose denominator is the new Z. x₃ then has the denominator Z² and y₃ has Z³, so nothing is
//! ever divided. No formula uses b.
//!
//! A field may have these formulas whole, in assembly: see [`PrimeField::formulas`].
//!
//! Costs are in multiplications (M) and squarings (S). "EFD" is Bernstein and Lange's Explicit-Formulas Database.

use core::num::NonZeroUsize;

use secant_field::Product::{Mul, Square};
use secant_field::prime::{Modulus, PrimeField, sqrt};
use secant_field::{Limb, Limbs, Mask, limbs_from_be, products};

use super::law::{Group, Jacobian, SingleGroup, select_sign};
use crate::parameters::{FieldSpec, Parameters};
use crate::point::{Addend, Affine, Projective};

/// A prime curve's field and coefficients, in stored form. They are negated, since subtracting is cheaper than adding.
#[derive(Clone, Copy, Debug)]
pub struct PrimeEquation<U> {
    /// The field's prime.
    pub modulus: Modulus<U>,
    /// `None` for 0.
    minus_a: Option<U>,
    minus_b: U,
}

impl<const N: usize> PrimeEquation<[Limb; N]> {
    /// For use at compile time, where parameters that are not a prime curve's stop the build.
    pub const fn new(parameters: &Parameters) -> Self {
        let FieldSpec::Prime(p) = parameters.field else { panic!("not a prime curve") };
        let modulus = Modulus::new(limbs_from_be(p)).expect("p is odd");
        let minus_a = match parameters.a {
            [0] => None,
            a => Some(modulus.opposite_montgomery_form(limbs_from_be(a))),
        };
        Self { modulus, minus_a, minus_b: modulus.opposite_montgomery_form(limbs_from_be(parameters.b)) }
    }
}

/// A prime curve of prime order.
#[derive(Clone, Copy)]
pub struct PrimeCurve<'e, F: PrimeField> {
    field: F,
    equation: &'e PrimeEquation<F::Limbs>,
    /// The equation's own −a, unless this is an [isomorphic curve](Jacobian::make_affine).
    minus_a: F::Element,
}

impl<'e, F: PrimeField> PrimeCurve<'e, F> {
    /// The curve with this equation. `field` must have the same modulus.
    #[inline(always)]
    pub fn new(field: F, equation: &'e PrimeEquation<F::Limbs>) -> Self {
        Self { field, equation, minus_a: field.load(equation.minus_a.as_ref().unwrap_or(&F::Limbs::ZERO)) }
    }

    /// A product outside the hot formulas, as a call rather than inline.
    fn product(&self, a: &F::Element, b: &F::Element) -> F::Element {
        self.field.enter(
            #[inline(always)]
            || self.field.mul(a, b),
        )
    }

    /// x³ + ax + b.
    fn right_side(&self, x: &F::Element) -> F::Element {
        let f = &self.field;
        f.sub(&self.product(&f.sub(&self.product(x, x), &self.minus_a), x), &f.load(&self.equation.minus_b))
    }
}

/// The formulas in field operations, for a field that does not have them whole.
impl<F: PrimeField> PrimeCurve<'_, F> {
    /// The tangent's slope is (3x² + a)/2y = (3X² + aZ⁴)/2YZ. With W = −aZ⁴ and L = (3X² − W)/2 that is L/YZ, so
    ///
    /// Z' = YZ, X' = L² − 2XY², Y' = L(XY² − X') − Y⁴, W' = WY⁴.
    ///
    /// Halving the numerator, as libsecp256k1's `gej_double` does, spares the usual factors of 2, 4 and 8. Carrying W
    /// from one doubling to the next (EFD, "modified Jacobian coordinates") makes every a cost what a = −3 does, with
    /// only three products in sequence.
    ///
    /// There is no exceptional case: Z = 0 stays so, and no point has Y = 0, since the order is odd.
    ///
    /// Costs 4M + 4S a doubling, and 2S to start; 3M + 4S when a = 0.
    #[cfg_attr(target_os = "none", inline(never))]
    fn portable_double(&self, p: &mut Projective<F::Element>, times: usize) {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                let has_a = self.equation.minus_a.is_some();
                let mut w = if has_a { f.mul(&self.minus_a, &f.square(&f.square(&p.z))) } else { self.minus_a };
                for remaining in (0..times).rev() {
                    double_once(f, p, &mut w, has_a && remaining > 0);
                }
            },
        );
    }

    /// With H = xZ² − X and R = yZ³ − Y the chord's slope is R/ZH (EFD, Jacobian additions with Z₂ = 1), so
    ///
    /// Z' = ZH, X' = R² − H³ − 2XH², Y' = R(XH² − X') − YH³.
    ///
    /// | Case | H | R | Result |
    /// |---|---|---|---|
    /// | p = −q | 0 | not 0 | Z' = 0, which is right |
    /// | p = q | 0 | 0 | Wrong: X' = Z' = 0 |
    /// | p is infinity | | | Wrong: Z' = 0 |
    ///
    /// Costs 8M + 3S.
    #[cfg_attr(target_os = "none", inline(never))]
    fn portable_add_distinct(&self, p: &mut Projective<F::Element>, q: &Addend<F::Element>) {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                let (h, r);
                // The block lets what follows reuse these stack slots.
                {
                    products!(f, zz = Square(&p.z), yz = Mul(&q[1], &p.z));
                    products!(f, qx = Mul(&q[0], &zz), qy = Mul(&yz, &zz));
                    h = f.sub(&qx, &p.x);
                    r = f.sub(&qy, &p.y);
                }
                products!(f, hh = Square(&h), rr = Square(&r), z = Mul(&p.z, &h));
                products!(f, xhh = Mul(&p.x, &hh), hhh = Mul(&h, &hh));
                p.x = f.sub(&f.sub(&rr, &f.add(&xhh, &xhh)), &hhh);
                products!(f, yhhh = Mul(&p.y, &hhh), rise = Mul(&r, &f.sub(&xhh, &p.x)));
                p.y = f.sub(&rise, &yhhh);
                p.z = z;
            },
        );
    }

    /// Meloni's addition (EFD, zadd-2007-m). The slope is rise/(run·Z), and p's rescaled coordinates fall out on the way.
    ///
    /// Costs 4M + 2S.
    #[cfg_attr(target_os = "none", inline(never))]
    fn portable_add_co_z(&self, px: &mut F::Element, py: &mut F::Element, q: &mut Addend<F::Element>) -> F::Element {
        let (f, [qx, qy]) = (&self.field, q);
        f.enter(
            #[inline(always)]
            || {
                let run = f.sub(qx, px);
                let rise = f.sub(qy, py);
                products!(f, run_squared = Square(&run), rise_squared = Square(&rise));
                products!(f, left = Mul(px, &run_squared), right = Mul(qx, &run_squared));
                *qx = f.sub(&f.sub(&rise_squared, &left), &right);
                products!(f, low = Mul(py, &f.sub(&right, &left)), high = Mul(&rise, &f.sub(&left, qx)));
                *qy = f.sub(&high, &low);
                (*px, *py) = (left, low);
                run
            },
        )
    }

    /// Costs 3M + 1S.
    #[cfg_attr(target_os = "none", inline(never))]
    fn portable_rescale(&self, x: &mut F::Element, y: &mut F::Element, t: &F::Element) {
        let f = &self.field;
        f.enter(
            #[inline(always)]
            || {
                products!(f, tt = Square(t), yt = Mul(y, t));
                products!(f, xtt = Mul(x, &tt), yttt = Mul(&yt, &tt));
                (*x, *y) = (xtt, yttt);
            },
        );
    }
}

/// One round of [`PrimeCurve::portable_double`]. Inside a loop LLVM would copy each result of an assembly kernel.
#[cfg_attr(not(target_os = "none"), inline(always))]
#[cfg_attr(target_os = "none", inline(never))]
fn double_once<F: PrimeField>(f: &F, p: &mut Projective<F::Element>, w: &mut F::Element, needs_w: bool) {
    products!(f, xx = Square(&p.x), yy = Square(&p.y), z = Mul(&p.y, &p.z));
    p.z = z;
    let slope = f.add(&f.half(&f.sub(&xx, w)), &xx);
    products!(f, xyy = Mul(&p.x, &yy), slope_squared = Square(&slope), yyyy = Square(&yy));
    p.x = f.sub(&slope_squared, &f.add(&xyy, &xyy));
    let run = f.sub(&xyy, &p.x);
    if needs_w && !f.is_serial() {
        products!(f, rise = Mul(&slope, &run), next_w = Mul(w, &yyyy));
        (p.y, *w) = (f.sub(&rise, &yyyy), next_w);
        return;
    }
    p.y = f.sub(&f.mul(&slope, &run), &yyyy);
    if needs_w {
        *w = f.mul(w, &yyyy);
    }
}

impl<F: PrimeField> Jacobian for PrimeCurve<'_, F> {
    #[inline(never)]
    fn multiply(&self, a: &mut F::Element, b: &F::Element) {
        *a = self.product(a, b);
    }

    /// (x, y) ↦ (xz², yz³) takes the curve to y² = x³ + az⁴·x + bz⁶. Costs 1M + 2S.
    #[inline(always)]
    fn make_affine(&mut self, z: &F::Element) {
        let zz = self.product(z, z);
        self.minus_a = self.product(&self.minus_a, &self.product(&zz, &zz));
    }

    #[inline(always)]
    fn wipe_isomorphism(&mut self) {
        self.field.wipe(&mut self.minus_a);
    }

    #[inline(always)]
    fn rescale(&self, x: &mut F::Element, y: &mut F::Element, t: &F::Element) {
        match self.field.formulas().and_then(|formulas| formulas.rescale) {
            Some(rescale) => rescale(x, y, t),
            None => self.portable_rescale(x, y, t),
        }
    }

    #[inline(always)]
    fn add_co_z(&self, px: &mut F::Element, py: &mut F::Element, q: &mut Addend<F::Element>) -> F::Element {
        match self.field.formulas().and_then(|formulas| formulas.add_co_z) {
            Some(add_co_z) => add_co_z(px, py, q),
            None => self.portable_add_co_z(px, py, q),
        }
    }
}

impl<F: PrimeField> Group for PrimeCurve<'_, F> {
    type Field = F;

    #[inline(always)]
    fn field(&self) -> &F {
        &self.field
    }

    #[inline(always)]
    fn double(&self, p: &mut Projective<F::Element>, times: usize) {
        match self.field.formulas() {
            Some(formulas) => NonZeroUsize::new(times).map_or((), |times| (formulas.double)(p, &self.minus_a, times)),
            None => self.portable_double(p, times),
        }
    }

    #[inline(always)]
    fn add_distinct(&self, p: &mut Projective<F::Element>, q: &Addend<F::Element>) {
        match self.field.formulas() {
            Some(formulas) => (formulas.add_distinct)(p, q),
            None => self.portable_add_distinct(p, q),
        }
    }

    #[inline(always)]
    fn opposite_y(&self, q: &Addend<F::Element>) -> F::Element {
        self.field.neg(&q[1])
    }

    /// No point has y = 0.
    #[inline(always)]
    fn negate_unless(&self, keeps: F::Mask, q: &mut Addend<F::Element>) {
        match F::NEGATE_IF {
            Some(negate_if) => negate_if(&mut q[1], !keeps),
            None => select_sign(self, keeps, q),
        }
    }

    #[inline(always)]
    fn addend(&self, p: &Affine<F::Element>) -> Addend<F::Element> {
        [p.x, p.y]
    }

    fn scale(&self, p: &Projective<F::Element>, inverse: &F::Element) -> Affine<F::Element> {
        let square = self.product(inverse, inverse);
        Affine { x: self.product(&p.x, &square), y: self.product(&self.product(&p.y, inverse), &square) }
    }

    #[inline(always)]
    fn x_denominator(&self, p: &Projective<F::Element>) -> F::Element {
        self.product(&p.z, &p.z)
    }

    fn negate(&self, p: &Affine<F::Element>) -> Affine<F::Element> {
        Affine { x: p.x, y: self.field.neg(&p.y) }
    }
}

impl<F: PrimeField<Mask = Mask>> SingleGroup for PrimeCurve<'_, F> {
    fn is_on_curve(&self, p: &Affine<F::Element>) -> bool {
        self.field.equals(&self.product(&p.y, &p.y), &self.right_side(&p.x)).declassify()
    }

    fn is_in_subgroup(&self, _: &Affine<F::Element>) -> bool {
        // The cofactor is 1.
        true
    }

    fn compression_bit(&self, p: &Affine<F::Element>) -> Mask {
        self.field.export(&p.y).bit(0)
    }

    fn solve_y(&self, x: &F::Element) -> Option<F::Element> {
        let (y, exists) = sqrt(&self.field, &self.right_side(x));
        exists.declassify().then_some(y)
    }
}
