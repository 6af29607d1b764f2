//! The two products of a verification in one job, on a device that has one.
//!
//! It gets the default checks alone. Whatever calls for the full check sends the products to the device one by one.

use core::task::{Poll, ready};

use secant_curve::offload::Offload;
use secant_curve::{Affine, Arithmetic, Guard};
use secant_field::Limbs;

use super::error::{OffloadError, Outcome};
use super::product::third;
use super::session::{Path, Receipt, Session};
use super::wire::{Term, fingerprint, receive};
use crate::curve::{AffinePoint, Curve, SecretScalar};

/// How the job ended. All of it is public.
pub(super) enum Answer<C: Curve> {
    Sum(AffinePoint<C>),
    /// The device gave up on these operands.
    Declined,
    /// The result may be right, but it is an operand, a repeat, or perhaps another job's.
    Doubtful,
}

pub(super) struct Sum<C: Curve, D: Offload> {
    pub terms: [(SecretScalar<C>, AffinePoint<C>); 2],
    /// Whether the job in the device is the one with a known answer: P/3 + 2Q/3.
    is_test: bool,
    fingerprint: u64,
    ticket: Option<D::Ticket>,
    receipt: Receipt,
}

impl<C: Curve, D: Offload> Sum<C, D> {
    /// Submits the first job, if these `terms` can go in one.
    pub fn start(session: &mut Session<D>, terms: &[(SecretScalar<C>, AffinePoint<C>); 2]) -> Outcome<Option<Self>, D> {
        let is_offered = session.device.supports(C::ID) && !session.lacks_sums::<C>();
        if session.checks_all || !is_offered || terms.iter().any(|(k, _)| k.is_zero()) {
            return Ok(None);
        }
        let is_test = !session.is_tested::<C>(Path::Sum);
        let mut this =
            Self { terms: terms.clone(), is_test, fingerprint: 0, ticket: None, receipt: Receipt::default() };
        let is_taken = this.submit(session).inspect_err(|_| session.forget_tests())?;
        Ok(is_taken.then(|| Self { receipt: session.enrol(), ..this }))
    }

    pub fn poll(&mut self, guard: &Guard, session: &mut Session<D>) -> Poll<Outcome<Answer<C>, D>> {
        if self.ticket.is_some() {
            session.admit(&self.receipt)?;
        }
        let progress = self.collect(guard, session);
        session.renew(&mut self.receipt);
        progress
    }

    /// Whether the device has such a job.
    fn submit(&mut self, session: &mut Session<D>) -> Outcome<bool, D> {
        let [(u, p), (v, q)] = &self.terms;
        let terms = if self.is_test {
            let third = third::<C>();
            [Term::<C>::new(&third, p), Term::new(&third.add(&third), q)]
        } else {
            [Term::new(u, p), Term::new(v, q)]
        };
        let ticket = session.device.submit_sum(&terms.each_ref().map(Term::job));
        self.ticket = ticket.transpose().map_err(OffloadError::Device)?;
        if self.ticket.is_some() {
            self.fingerprint = terms[0].fingerprint().rotate_left(1) ^ terms[1].fingerprint();
            session.note(self.fingerprint);
        } else {
            session.note_lack_of_sums::<C>();
        }
        Ok(self.ticket.is_some())
    }

    fn collect(&mut self, guard: &Guard, session: &mut Session<D>) -> Poll<Outcome<Answer<C>, D>> {
        let (ticket, mut sum) = (self.ticket.as_ref().ok_or(OffloadError::Finished)?, Affine::INFINITY);
        let outcome = ready!(receive::<C, D>(&mut session.device, ticket, &mut sum));
        self.ticket = None;
        session.note(!self.fingerprint);
        outcome?;

        if session.doubts(&self.receipt) {
            return Poll::Ready(Ok(Answer::Doubtful));
        }
        if sum.x == Limbs::ZERO && sum.y == Limbs::ZERO {
            return Poll::Ready(Ok(Answer::Declined));
        }
        C::Arithmetic::validate(guard, &sum).map_err(|invalid| OffloadError::InvalidPoint(invalid.into()))?;
        let [(_, p), (_, q)] = &self.terms;
        let is_suspect = session.is_repeat(self.fingerprint, fingerprint::<C>(&sum)) || [p.x, q.x].contains(&sum.x);
        if !self.is_test {
            return Poll::Ready(Ok(if is_suspect { Answer::Doubtful } else { Answer::Sum(sum) }));
        }

        let add = |p: &AffinePoint<C>, q: &AffinePoint<C>| C::Arithmetic::add(guard, p, q);
        if add(&add(&sum, &sum), &sum) != add(&add(q, q), p) {
            return Poll::Ready(Err(OffloadError::WrongResult));
        }
        session.pass_test::<C>(Path::Sum);
        self.is_test = false;
        if self.submit(session)? { self.collect(guard, session) } else { Poll::Ready(Ok(Answer::Declined)) }
    }
}
