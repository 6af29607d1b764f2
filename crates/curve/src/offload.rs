//! Point multiplication on another processor.
//!
//! A round trip to a DSP or a coprocessor costs more than a field multiplication, so devices take whole point
//! multiplications, as canonical bytes.

use core::task::{Poll, Waker};

use crate::catalogue::CurveId;

/// One point multiplication: `scalar`·(`x`, `y`). All numbers are big-endian and of full width.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    curve: CurveId,
    scalar: &'a [u8],
    x: &'a [u8],
    y: &'a [u8],
    is_generator: bool,
}

impl<'a> Job<'a> {
    /// The caller vouches for what the accessors promise.
    #[doc(hidden)]
    pub fn new(curve: CurveId, scalar: &'a [u8], x: &'a [u8], y: &'a [u8], is_generator: bool) -> Self {
        Self { curve, scalar, x, y, is_generator }
    }

    /// The curve, which is one that the device said it supports.
    pub fn curve(&self) -> CurveId {
        self.curve
    }

    /// The scalar, in [1, n − 1], in [`CurveId::scalar_len`] bytes. Treat it as secret.
    pub fn scalar(&self) -> &'a [u8] {
        self.scalar
    }

    /// The first coordinate of a point of order n, in [`CurveId::field_len`] bytes. The point is a secret in one job:
    /// that which checks the result of a key agreement.
    pub fn x(&self) -> &'a [u8] {
        self.x
    }

    /// The point's second coordinate.
    pub fn y(&self) -> &'a [u8] {
        self.y
    }

    /// Whether the point is the curve's generator, for devices that have a faster way with it.
    pub fn is_generator(&self) -> bool {
        self.is_generator
    }
}

/// A device that multiplies points.
///
/// # What the library assumes of a driver
///
/// - No method waits for the device without a bound, and every job ends, in a product or in an error.
/// - Jobs that are outstanding together have different tickets, so a driver whose ticket is `()` has a capacity of 1.
///   A ticket may be used again once its job has ended or been wiped.
/// - A job that has ended frees its place at once, and a `submit` that fails takes none.
/// - `submit` fails when the device is full, and leaves the jobs in it alone. The library keeps each operation within
///   the capacity, but not several together.
/// - The device has one user at a time: nothing else submits to it or wipes it.
/// - No scalar or product is left in the device once its job has ended, or after `wipe`. A driver calls `wipe` when it
///   is dropped, since the library may only have borrowed it.
///
/// Jobs may end in any order, and at the first `poll`. The library polls no ticket after its job has ended, unless the
/// driver was wiped or replaced without its knowledge. It does not assume that a product is right.
pub trait Offload {
    /// What can go wrong with the device or the link.
    type Error;
    /// Names a job from `submit` until `poll` has given its result.
    type Ticket;

    /// Whether the device can work on `curve`.
    fn supports(&self, curve: CurveId) -> bool;

    /// How many jobs can be outstanding at once. It may change at any time, and 0 counts as 1.
    fn capacity(&self) -> usize {
        1
    }

    /// Starts a job, or queues it.
    fn submit(&mut self, job: &Job<'_>) -> Result<Self::Ticket, Self::Error>;

    /// Starts or queues one job for the sum of two products, as verification needs, if the device has such a job. Its
    /// scalars are public. The job may give up on any operands by writing zeros for both coordinates, and must where
    /// the sum is infinity. The library then submits the two products.
    fn submit_sum(&mut self, _terms: &[Job<'_>; 2]) -> Option<Result<Self::Ticket, Self::Error>> {
        None
    }

    /// Once the job is done, writes the product's coordinates, big-endian, to `x` and `y`, which are each
    /// [`CurveId::field_len`] bytes long. A job that takes too long must end in an error.
    fn poll(&mut self, ticket: &Self::Ticket, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), Self::Error>>;

    /// Asks for `waker` to be woken when a job next ends or times out, even one that is yet to be submitted. A driver
    /// with an interrupt keeps it for the handler. The default wakes it at once, so that the task yields and polls again.
    fn register_waker(&mut self, waker: &Waker) {
        waker.wake_by_ref();
    }

    /// Abandons every outstanding job, and erases scalars and results from the device and the link.
    fn wipe(&mut self) -> Result<(), Self::Error>;
}

impl<D: Offload + ?Sized> Offload for &mut D {
    type Error = D::Error;
    type Ticket = D::Ticket;

    fn supports(&self, curve: CurveId) -> bool {
        D::supports(self, curve)
    }

    fn capacity(&self) -> usize {
        D::capacity(self)
    }

    fn submit(&mut self, job: &Job<'_>) -> Result<D::Ticket, D::Error> {
        D::submit(self, job)
    }

    fn submit_sum(&mut self, terms: &[Job<'_>; 2]) -> Option<Result<D::Ticket, D::Error>> {
        D::submit_sum(self, terms)
    }

    fn poll(&mut self, ticket: &D::Ticket, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), D::Error>> {
        D::poll(self, ticket, x, y)
    }

    fn register_waker(&mut self, waker: &Waker) {
        D::register_waker(self, waker);
    }

    fn wipe(&mut self) -> Result<(), D::Error> {
        D::wipe(self)
    }
}
