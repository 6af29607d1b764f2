//! Whole point formulas, from a kernel that can keep a number in registers from one operation to the next.

use core::num::NonZeroUsize;

/// A point in its family's projective coordinates. It is infinity exactly when `z` is 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Projective<E> {
    /// The first coordinate.
    pub x: E,
    /// The second.
    pub y: E,
    /// The denominator.
    pub z: E,
}

type AddCoZ<E> = fn(&mut E, &mut E, &mut [E; 2]) -> E;

/// Each gives just what the method of its name does in `secant-curve`'s `PrimeCurve`. The last two only build tables, and a
/// kernel may lack them.
pub struct Formulas<E> {
    /// It takes −a. If the curve that the kernel was made for has a = 0, it serves only such curves.
    pub double: fn(&mut Projective<E>, &E, NonZeroUsize),
    /// It takes the affine point second.
    pub add_distinct: fn(&mut Projective<E>, &[E; 2]),
    /// It takes the coordinates of p, and then q.
    pub add_co_z: Option<AddCoZ<E>>,
    /// It takes x, y and t.
    pub rescale: Option<fn(&mut E, &mut E, &E)>,
}
