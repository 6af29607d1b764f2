//! A driver, and what is remembered of it from one operation to the next.
//!
//! A ticket cannot be relied on to say whose job it names: it may be `()`, and a driver that was wiped or rebuilt hands
//! out the same ones again. So each operation holds a receipt, which only the session that wrote it honours. Sessions
//! cannot be numbered, because some cores have no atomics to count with. They are told apart by a fingerprint of the
//! jobs that they have run. Two with the same fingerprint have the same jobs under way, so that a mix-up does no harm.

use core::fmt;

use secant_curve::offload::Offload;

use super::error::{OffloadError, Outcome};
use crate::curve::Curve;

/// How many of the latest operations have their receipts on file.
const RECENT: u64 = 8;

/// The kinds of job, each of which has its own known answer.
#[derive(Clone, Copy)]
pub(super) enum Path {
    Generator,
    OtherPoint,
    Sum,
}

/// Ties an operation to its session.
#[derive(Clone, Copy, Default)]
pub struct Receipt {
    /// How many operations were started before it.
    number: u64,
    /// The session's history when the operation was last polled.
    history: u64,
}

/// Every fingerprint in it is public.
pub struct Session<D> {
    pub(super) device: D,
    pub(super) checks_signatures: bool,
    pub(super) checks_all: bool,
    /// The number of the next operation.
    next: u64,
    /// Operations below this number have lost their jobs.
    first_live: u64,
    /// Operations below this number may have been handed another job's result.
    first_trusted: u64,
    /// The fingerprint of every job that has been submitted or collected, in order.
    history: u64,
    recent: [u64; RECENT as usize],
    /// For each path, the curves on which the device has given the known answer.
    tested: [u32; 3],
    /// The curves on which it has said that it has no job for a sum. To ask again would cost an inversion.
    without_sums: u32,
    /// The fingerprints of the last job.
    last_operands: u64,
    last_result: u64,
}

impl<D: Offload> Session<D> {
    pub(super) fn new(device: D) -> Self {
        Self {
            device,
            checks_signatures: true,
            checks_all: false,
            next: 0,
            first_live: 0,
            first_trusted: 0,
            history: 0,
            recent: [0; _],
            tested: [0; _],
            without_sums: 0,
            last_operands: 0,
            last_result: 0,
        }
    }

    /// Writes the receipt of an operation whose first job the device has taken.
    pub(super) fn enrol(&mut self) -> Receipt {
        // With one place and one ticket, that job has taken the place of any other.
        if size_of::<D::Ticket>() == 0 && self.device.capacity() <= 1 {
            self.abandon_all();
        }
        let mut receipt = Receipt { number: self.next, history: 0 };
        self.next += 1;
        self.renew(&mut receipt);
        receipt
    }

    /// Decides whether an operation may poll the device. One that cannot be vouched for may, but it might take another
    /// operation's result, so all come into doubt.
    pub(super) fn admit(&mut self, receipt: &Receipt) -> Outcome<(), D> {
        let on_file = self.on_file(receipt).copied();
        if !(self.first_live..self.next).contains(&receipt.number) || on_file.is_some_and(|h| h != receipt.history) {
            return Err(OffloadError::Stale);
        }
        if on_file.is_none() || self.doubts(receipt) {
            self.doubt_all();
        }
        Ok(())
    }

    /// Brings a receipt up to date with the jobs that its operation has run.
    pub(super) fn renew(&mut self, receipt: &mut Receipt) {
        receipt.history = self.history;
        // One that is no longer on file is doubted for that.
        if let Some(history) = self.on_file(receipt) {
            *history = receipt.history;
        }
    }

    fn on_file(&mut self, receipt: &Receipt) -> Option<&mut u64> {
        (self.next.wrapping_sub(receipt.number) <= RECENT).then(|| &mut self.recent[(receipt.number % RECENT) as usize])
    }

    /// Adds the fingerprint of a job to the history. The rotation makes their order count.
    pub(super) fn note(&mut self, job: u64) {
        self.history = self.history.rotate_left(7).wrapping_add(job);
    }

    pub(super) fn abandon_all(&mut self) {
        self.first_live = self.next;
    }

    pub(super) fn doubt_all(&mut self) {
        self.first_trusted = self.next;
    }

    pub(super) fn doubts(&self, receipt: &Receipt) -> bool {
        receipt.number < self.first_trusted
    }

    pub(super) fn is_tested<C: Curve>(&self, path: Path) -> bool {
        self.tested[path as usize] & curve_bit::<C>() != 0
    }

    pub(super) fn pass_test<C: Curve>(&mut self, path: Path) {
        self.tested[path as usize] |= curve_bit::<C>();
    }

    pub(super) fn forget_tests(&mut self) {
        (self.tested, self.without_sums) = ([0; _], 0);
    }

    pub(super) fn lacks_sums<C: Curve>(&self) -> bool {
        self.without_sums & curve_bit::<C>() != 0
    }

    pub(super) fn note_lack_of_sums<C: Curve>(&mut self) {
        self.without_sums |= curve_bit::<C>();
    }

    /// Notes a result, and says whether other operands gave the same result just before. It stays a repeat however
    /// often it is tried again.
    pub(super) fn is_repeat(&mut self, operands: u64, result: u64) -> bool {
        if result != self.last_result {
            (self.last_operands, self.last_result) = (operands, result);
        }
        operands != self.last_operands
    }
}

fn curve_bit<C: Curve>() -> u32 {
    const { 1u32.checked_shl(C::ID as u32).expect("`tested` has no room for this curve") }
}

impl<D: fmt::Debug> fmt::Debug for Session<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.device.fmt(f)
    }
}
