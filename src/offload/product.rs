//! One point multiplication, and the further jobs that check it.

use core::task::{Poll, ready};

use secant_curve::offload::Offload;
use secant_curve::{Affine, Arithmetic, Domain, Guard};
use secant_field::{Limbs, Mask};
use zeroize::{Zeroize, Zeroizing};

use super::error::{OffloadError, Outcome};
use super::session::{Path, Session};
use super::wire::{Term, fingerprint, receive};
use crate::curve::{AffinePoint, Curve, PublicScalar, SecretScalar};
use crate::ecdsa::nonce::with_nonces;
use crate::secret_key::SecretKey;

/// The job that is next, or in the device, on the way to R = k·P.
///
/// The full check is that t·(R + P) and −t·(k + 1)·P are opposites, for a t that is as secret as k. A wrong R moves the
/// first by t times its error, which no fault that is ignorant of t makes up for. The sum on the CPU keeps faults that
/// scale two of the products from cancelling out, and the sign keeps a result that is given twice from passing.
///
/// For k = −1 that sum would be infinity, which no job has, so P is subtracted instead.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// P/3, which two additions confirm. The scalar is of full length, and far from the ends of the range.
    KnownAnswer,
    /// k·P.
    Multiply,
    /// t·(R + P).
    RightSide,
    /// −t·(k + 1)·P.
    LeftSide,
    Done,
}

/// The numbers are fields throughout, because the unused part of an enum would carry copies from the stack that no drop
/// wipes.
pub(super) struct Product<C: Curve, D: Offload> {
    k: SecretScalar<C>,
    operand: AffinePoint<C>,
    pub result: AffinePoint<C>,
    t: SecretScalar<C>,
    /// R + P, and then t times that.
    right_side: AffinePoint<C>,
    /// Of k and the operand.
    fingerprint: u64,
    stage: Stage,
    ticket: Option<D::Ticket>,
}

impl<C: Curve, D: Offload> Product<C, D> {
    /// A scalar of 0 needs no job, and gives infinity.
    pub fn new(session: &Session<D>, k: SecretScalar<C>, operand: AffinePoint<C>) -> Self {
        let stage = match (k.is_zero(), session.is_tested::<C>(path::<C>(&operand))) {
            (true, _) => Stage::Done,
            (_, true) => Stage::Multiply,
            (_, false) => Stage::KnownAnswer,
        };
        let fingerprint = Term::<C>::new(&k, &operand).fingerprint();
        let (result, right_side) = (Affine::INFINITY, Affine::INFINITY);
        Self { k, operand, result, t: SecretScalar::<C>::ZERO, right_side, fingerprint, stage, ticket: None }
    }

    pub fn is_submitted(&self) -> bool {
        self.ticket.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.stage != Stage::Done && !self.is_submitted()
    }

    fn job_fingerprint(&self) -> u64 {
        self.fingerprint ^ self.stage as u64
    }

    pub fn submit(&mut self, session: &mut Session<D>) -> Result<(), D::Error> {
        let (scalar, point) = match self.stage {
            Stage::KnownAnswer => (third::<C>(), &self.operand),
            Stage::RightSide => (self.t.clone(), &self.right_side),
            Stage::LeftSide => (self.left_scalar(), &self.operand),
            Stage::Multiply | Stage::Done => (self.k.clone(), &self.operand),
        };
        self.ticket = Some(session.device.submit(&Term::<C>::new(&scalar, point).job())?);
        session.note(self.job_fingerprint());
        Ok(())
    }

    /// Takes the result of the job in the device, if there is one, and moves to the next stage.
    pub fn collect(&mut self, guard: &Guard, session: &mut Session<D>, is_checked: bool) -> Poll<Outcome<(), D>> {
        let Some(ticket) = &self.ticket else { return Poll::Pending };
        let mut point = Zeroizing::new(Affine::INFINITY);
        let outcome = ready!(receive::<C, D>(&mut session.device, ticket, &mut point));
        self.ticket = None;
        session.note(!self.job_fingerprint());
        outcome?;

        C::Arithmetic::validate(guard, &point).map_err(|invalid| OffloadError::InvalidPoint(invalid.into()))?;
        // A repeat can be right, as when one device plays both sides of an agreement, so it is checked and not refused.
        let is_repeat = session.is_repeat(self.job_fingerprint(), fingerprint::<C>(&point));
        self.stage = self.accept(guard, session, &point, is_checked || is_repeat).ok_or(OffloadError::WrongResult)?;
        Poll::Ready(Ok(()))
    }

    /// The next stage, unless `point` is wrong.
    fn accept(
        &mut self,
        guard: &Guard,
        session: &mut Session<D>,
        point: &AffinePoint<C>,
        is_checked: bool,
    ) -> Option<Stage> {
        let add = |p: &AffinePoint<C>, q: &AffinePoint<C>| C::Arithmetic::add(guard, p, q);
        match self.stage {
            Stage::KnownAnswer => (add(&add(point, point), point) == self.operand).then(|| {
                session.pass_test::<C>(path::<C>(&self.operand));
                Stage::Multiply
            }),
            Stage::Multiply if self.is_echo(point) => None,
            Stage::Multiply => {
                self.result = *point;
                if is_checked { self.begin_check(guard) } else { Some(Stage::Done) }
            }
            Stage::RightSide => {
                self.right_side = *point;
                Some(Stage::LeftSide)
            }
            Stage::LeftSide | Stage::Done => {
                // Two points of the curve that differ in y alone are opposites.
                let is_opposite = point.x.equals(&self.right_side.x) & !point.y.equals(&self.right_side.y);
                is_opposite.declassify().then_some(Stage::Done)
            }
        }
    }

    /// Only the scalars 1 and −1 leave x as it is.
    fn is_echo(&self, point: &AffinePoint<C>) -> bool {
        let keeps_x = self.k.as_ref().equals(&Limbs::ONE) | self.is_minus_one();
        (point.x.equals(&self.operand.x) & !keeps_x).declassify()
    }

    fn is_minus_one(&self) -> Mask {
        self.k.neg().as_ref().equals(&Limbs::ONE)
    }

    /// The next stage, unless the sum is infinity, which a right result never gives.
    ///
    /// In a signing k comes from the key and the digest, and so t does. The label is shorter than any hedge, so that t
    /// is the nonce of no signature.
    fn begin_check(&mut self, guard: &Guard) -> Option<Stage> {
        let (key, x) = (SecretKey(self.k.clone()), PublicScalar::<C>::from_coordinate(&self.operand.x));
        self.t = with_nonces::<C, C::Hash, _>(&key, &x, b"offload check", |t| Some(t.clone()));
        let addend = Affine::select(self.is_minus_one(), &C::Arithmetic::negate(guard, &self.operand), &self.operand);
        self.right_side = C::Arithmetic::add(guard, &self.result, &addend);
        (!self.right_side.is_infinity().declassify()).then_some(Stage::RightSide)
    }

    fn left_scalar(&self) -> SecretScalar<C> {
        let one = SecretScalar::<C>::ONE;
        let addend = SecretScalar::<C>::new(Limbs::select(self.is_minus_one(), one.neg().as_ref(), one.as_ref()));
        self.t.mul(&self.k.add(&addend)).neg()
    }
}

/// A shared secret is among the results.
impl<C: Curve, D: Offload> Drop for Product<C, D> {
    fn drop(&mut self) {
        self.result.zeroize();
        self.right_side.zeroize();
    }
}

pub(super) fn third<C: Curve>() -> SecretScalar<C> {
    SecretScalar::<C>::reduce(&[3]).invert()
}

fn path<C: Curve>(operand: &AffinePoint<C>) -> Path {
    if *operand == C::Arithmetic::GENERATOR { Path::Generator } else { Path::OtherPoint }
}
