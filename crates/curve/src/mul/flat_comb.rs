//! One fixed-base multiplication with no doubling, from a table that has a block for every digit.
//!
//! With only additions, Z is needed only as Z² and Z³, and keeping those saves a squaring in each (EFD, "XYZZ
//! coordinates"). The formula is otherwise that of [`Group::add_distinct`](crate::group::Group::add_distinct).

use secant_field::{Field, Limbs};

use super::comb::{Comb, Shape};
use super::digits::Recoded;
use super::own_comb::BaseMethod;
use crate::group::{Element, Jacobian, LimbsOf, SingleGroup};
use crate::point::Projective;

/// The table of G that this function gives. Its spacing is 1. Unlike a reference, a function lets the compiler know it.
#[derive(Clone, Copy)]
pub struct FlatComb<T>(pub T);

impl<G: Jacobian + SingleGroup, T: Copy + Fn() -> &'static Comb<LimbsOf<G>>> BaseMethod<G> for FlatComb<T> {
    /// Costs 8M + 2S a block.
    fn mul<S: Limbs>(&self, group: G, k: &Recoded<S>) -> Projective<Element<G>> {
        let (Self(comb), f) = (*self, group.field());
        let Shape { blocks, spacing, exceptional, .. } = comb().shape;
        debug_assert!(spacing == 1);
        let mut sum = f.enter(
            #[inline(always)]
            || {
                let ([mut x, mut y], mut zz, mut zzz) = (comb().addend(&group, k, 0, 0), f.one(), f.one());
                for block in 1..blocks - exceptional {
                    let [qx, qy] = comb().addend(&group, k, block, 0);
                    let (h, r) = (f.sub(&f.mul(&qx, &zz), &x), f.sub(&f.mul(&qy, &zzz), &y));
                    let (hh, rr) = (f.square(&h), f.square(&r));
                    let (xhh, hhh) = (f.mul(&x, &hh), f.mul(&h, &hh));
                    zz = f.mul(&zz, &hh);
                    x = f.sub(&f.sub(&rr, &f.add(&xhh, &xhh)), &hhh);
                    let yhhh = f.mul(&y, &hhh);
                    y = f.sub(&f.mul(&r, &f.sub(&xhh, &x)), &yhhh);
                    zzz = f.mul(&zzz, &hhh);
                }
                // The same point, with Z² in the place of Z.
                Projective { x: f.mul(&x, &zz), y: f.mul(&y, &zzz), z: zz }
            },
        );
        (blocks - exceptional..blocks).for_each(|block| group.add(&mut sum, &comb().addend(&group, k, block, 0)));
        sum
    }
}
