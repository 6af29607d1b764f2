//! Scalars and points as the bytes that a driver takes and gives.

use core::task::Poll;

use digest::Digest;
use secant_curve::offload::{Job, Offload};
use secant_curve::{Affine, Domain};
use secant_field::{Array, Limbs, declassify};
use zeroize::Zeroizing;

use super::error::{OffloadError, Outcome};
use crate::buffer::to_array;
use crate::curve::{AffinePoint, Curve, SecretScalar};

/// A scalar and the point that it multiplies.
pub(super) struct Term<C: Curve> {
    scalar: Zeroizing<C::ScalarBytes>,
    point: Zeroizing<[C::FieldBytes; 2]>,
    is_generator: bool,
}

impl<C: Curve> Term<C> {
    #[inline(always)]
    pub fn new(scalar: &SecretScalar<C>, point: &AffinePoint<C>) -> Self {
        let is_generator = point.equals(&C::Arithmetic::GENERATOR).declassify();
        Self { scalar: Zeroizing::new(to_array(scalar.as_ref())), point: to_bytes::<C>(point), is_generator }
    }

    pub fn job(&self) -> Job<'_> {
        Job::new(C::ID, (*self.scalar).as_ref(), self.point[0].as_ref(), self.point[1].as_ref(), self.is_generator)
    }

    pub fn fingerprint(&self) -> u64 {
        hash::<C>((*self.scalar).as_ref(), &self.point)
    }
}

/// Polls a job, and writes the two numbers that it gives to `point`. They are not validated.
pub(super) fn receive<C: Curve, D: Offload>(
    device: &mut D,
    ticket: &D::Ticket,
    point: &mut AffinePoint<C>,
) -> Poll<Outcome<(), D>> {
    let mut bytes = Zeroizing::new([C::FieldBytes::filled(0); 2]);
    let [x, y] = &mut *bytes;
    device.poll(ticket, x.as_mut(), y.as_mut()).map_err(OffloadError::Device).map_ok(|()| {
        *point = Affine { x: Limbs::from_be_bytes(x.as_ref()), y: Limbs::from_be_bytes(y.as_ref()) };
    })
}

/// Of a result.
pub(super) fn fingerprint<C: Curve>(point: &AffinePoint<C>) -> u64 {
    hash::<C>(&[], &to_bytes::<C>(point))
}

fn to_bytes<C: Curve>(point: &AffinePoint<C>) -> Zeroizing<[C::FieldBytes; 2]> {
    Zeroizing::new([&point.x, &point.y].map(to_array))
}

/// 64 bits of a hash. Like a public key, they serve only to confirm a guess at the whole secret.
fn hash<C: Curve>(scalar: &[u8], [x, y]: &[C::FieldBytes; 2]) -> u64 {
    let mut hash = C::Hash::new_with_prefix(b"offload fingerprint");
    [scalar, x.as_ref(), y.as_ref()].iter().for_each(|part| hash.update(part));
    declassify(hash.finalize().iter().fold(0, |last, &byte| last << 8 | u64::from(byte)))
}
