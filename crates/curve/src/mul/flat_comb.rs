//! One fixed-base multiplication with no doubling, from a table that has a block for every digit.
//!
//! With only additions, Z is needed only as Z² and Z³, and keeping those saves a squaring in each (EFD, "XYZZ
//! coordinates"). The formula is otherwise that of [`Group::add_distinct`](crate::group::Group::add_distinct).

use core::hint::black_box;

use secant_field::{Field, Limb, Limbs, Mask};

use super::comb::{Comb, Shape};
use super::digits::Recoded;
use super::own_comb::BaseMethod;
use crate::group::{Element, Jacobian, LimbsOf, SingleGroup};
use crate::point::{Addend, Projective};

/// The table of G that this function gives, which [is flat](is_flat). Unlike a reference, a function lets the compiler
/// know it.
#[derive(Clone, Copy)]
pub struct FlatComb<T>(pub T);

/// Whether a table suits [`FlatComb`], where only the last addition is complete. The build asserts it of each table.
pub const fn is_flat(Shape { blocks, teeth, spacing, exceptional }: Shape) -> bool {
    blocks > 1 && 1 << (teeth - 1) == PARTS * PART && spacing == 1 && exceptional == 1
}

impl<G: Jacobian + SingleGroup, T: Copy + Fn() -> &'static Comb<LimbsOf<G>>> BaseMethod<G> for FlatComb<T> {
    /// Costs 8M + 2S a block. Each addition looks up the next one's addend between its products.
    fn mul<S: Limbs>(&self, group: G, k: &Recoded<S>) -> Projective<Element<G>> {
        let (Self(comb), f) = (*self, group.field());
        let (mut sum, next) = f.enter(
            #[inline(always)]
            || {
                let ([mut x, mut y], mut zz, mut zzz) = (comb().addend(&group, k, 0, 0), f.one(), f.one());
                let [mut qx, mut qy] = comb().addend(&group, k, 1, 0);
                let in_parts = comb().entries.as_chunks().0.as_chunks().0;
                for (ahead, parts) in in_parts.iter().enumerate().skip(2) {
                    let ((index, is_positive), mut next) = (comb().shape.digit(k, ahead, 0), [f.zero(); 2]);
                    let mut look_up = LookUp { field: f, parts, index, found: &mut next };
                    let h = look_up.after(0, f.sub(&f.mul(&qx, &zz), &x));
                    let r = look_up.after(1, f.sub(&f.mul(&qy, &zzz), &y));
                    let (hh, rr) = (look_up.after(2, f.square(&h)), f.square(&r));
                    let xhh = look_up.after(3, f.mul(&x, &hh));
                    let hhh = look_up.after(4, f.mul(&h, &hh));
                    zz = look_up.after(5, f.mul(&zz, &hh));
                    x = f.sub(&f.sub(&rr, &f.add(&xhh, &xhh)), &hhh);
                    let yhhh = look_up.after(6, f.mul(&y, &hhh));
                    y = look_up.after(7, f.sub(&f.mul(&r, &f.sub(&xhh, &x)), &yhhh));
                    zzz = f.mul(&zzz, &hhh);
                    group.negate_unless(is_positive, &mut next);
                    [qx, qy] = next;
                }
                // The same point, with Z² in the place of Z.
                (Projective { x: f.mul(&x, &zz), y: f.mul(&y, &zzz), z: zz }, [qx, qy])
            },
        );
        group.add(&mut sum, &next);
        sum
    }
}

/// The parts of a block.
const PARTS: usize = 8;
/// The entries in a part. The vector unit scans that many while a product ends.
const PART: usize = 8;

/// The scan of a block for the entry at a secret index, a part at a time.
struct LookUp<'a, F: Field> {
    field: &'a F,
    parts: &'a [[Addend<F::Limbs>; PART]; PARTS],
    index: Limb,
    found: &'a mut Addend<F::Element>,
}

impl<F: Field<Mask = Mask>> LookUp<'_, F> {
    /// Scans a part, and hands `result` on. What part 0 gives stays, unless the index lies in a later one.
    #[inline(always)]
    fn after(&mut self, part: usize, result: F::Element) -> F::Element {
        let (f, [old_x, old_y]) = (self.field, &*self.found);
        let [x, y] = f.look_up_stored(&self.parts[part], self.index % PART as Limb);
        let is_here = Mask::is_zero((self.index / PART as Limb) ^ part as Limb);
        *self.found = if part == 0 { [x, y] } else { [f.select(is_here, &x, old_x), f.select(is_here, &y, old_y)] };
        // The compiler would put all the scans off until their result is needed.
        black_box(&mut *self.found);
        result
    }
}
