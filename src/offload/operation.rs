//! Each protocol as a state that moves on when its points come back.

use core::task::{Poll, ready};

use secant_curve::offload::Offload;
use secant_curve::{Affine, Arithmetic, Domain, Guard};
use secant_field::declassify;

use super::error::{OffloadError, Outcome};
use super::products::Products;
use super::session::Session;
use super::sum::{Answer, Sum};
use crate::curve::{AffinePoint, Curve, HashFunction, PublicScalar, SecretScalar};
use crate::ecdh::SharedSecret;
use crate::ecdsa::equations;
use crate::ecdsa::nonce::with_nonces;
use crate::ecdsa::signature::Signature;
use crate::public_key::PublicKey;
use crate::secret_key::SecretKey;

/// An operation under way on the device `D`, for [`Offloaded::poll`](super::Offloaded::poll). Its secrets are wiped
/// when it is dropped.
pub trait Operation<D: Offload> {
    /// The result.
    type Output;

    #[doc(hidden)]
    fn advance(&mut self, session: &mut Session<D>) -> Poll<Outcome<Self::Output, D>>;
}

/// The derivation of a public key, under way.
#[must_use]
pub struct KeyDerivation<C: Curve, D: Offload>(Products<C, D, 1>);

impl<C: Curve, D: Offload> KeyDerivation<C, D> {
    pub(super) fn start(session: &mut Session<D>, key: &SecretKey<C>) -> Outcome<Self, D> {
        let _guard = Guard::enter();
        Products::start(session, [(&key.0, C::Arithmetic::GENERATOR)], session.checks_all).map(Self)
    }
}

impl<C: Curve, D: Offload> Operation<D> for KeyDerivation<C, D> {
    type Output = PublicKey<C>;

    fn advance(&mut self, session: &mut Session<D>) -> Poll<Outcome<PublicKey<C>, D>> {
        self.0.poll(&Guard::enter(), session).map_ok(|[point]| PublicKey(declassify(point)))
    }
}

/// A key agreement, under way.
#[must_use]
pub struct Agreement<C: Curve, D: Offload>(Products<C, D, 1>);

impl<C: Curve, D: Offload> Agreement<C, D> {
    pub(super) fn start(session: &mut Session<D>, scalar: &SecretScalar<C>, peer: &PublicKey<C>) -> Outcome<Self, D> {
        let _guard = Guard::enter();
        Products::start(session, [(scalar, peer.0)], session.checks_all).map(Self)
    }
}

impl<C: Curve, D: Offload> Operation<D> for Agreement<C, D> {
    type Output = SharedSecret<C>;

    fn advance(&mut self, session: &mut Session<D>) -> Poll<Outcome<SharedSecret<C>, D>> {
        self.0.poll(&Guard::enter(), session).map_ok(|[mut point]| SharedSecret::take(&mut point.x))
    }
}

/// A verification, under way.
#[must_use]
pub struct Verification<C: Curve, D: Offload> {
    route: Route<C, D>,
    signature: Signature<C>,
}

enum Route<C: Curve, D: Offload> {
    Together(Sum<C, D>),
    Apart(Products<C, D, 2>),
}

impl<C: Curve, D: Offload> Route<C, D> {
    fn apart(
        session: &mut Session<D>,
        terms: &[(SecretScalar<C>, AffinePoint<C>); 2],
        is_checked: bool,
    ) -> Outcome<Self, D> {
        Products::start(session, terms.each_ref().map(|(k, point)| (k, *point)), is_checked).map(Self::Apart)
    }

    /// Two points whose sum is that of the products.
    fn poll(&mut self, guard: &Guard, session: &mut Session<D>) -> Poll<Outcome<[AffinePoint<C>; 2], D>> {
        loop {
            *self = match self {
                Self::Apart(products) => return products.poll(guard, session),
                Self::Together(sum) => match ready!(sum.poll(guard, session))? {
                    Answer::Sum(point) => return Poll::Ready(Ok([point, Affine::INFINITY])),
                    Answer::Declined => Self::apart(session, &sum.terms, false)?,
                    Answer::Doubtful => Self::apart(session, &sum.terms, true)?,
                },
            };
        }
    }
}

impl<C: Curve, D: Offload> Verification<C, D> {
    pub(super) fn start(
        session: &mut Session<D>,
        key: &PublicKey<C>,
        e: &PublicScalar<C>,
        signature: &Signature<C>,
    ) -> Outcome<Self, D> {
        let _guard = Guard::enter();
        let claim = equations::claim(&key.0, e, signature, &signature.s.invert_vartime());
        let terms = [(claim.u.into(), C::Arithmetic::GENERATOR), (claim.v.into(), key.0)];
        let route = match Sum::start(session, &terms)? {
            Some(sum) => Route::Together(sum),
            None => Route::apart(session, &terms, session.checks_all)?,
        };
        Ok(Self { route, signature: *signature })
    }
}

impl<C: Curve, D: Offload> Operation<D> for Verification<C, D> {
    type Output = ();

    fn advance(&mut self, session: &mut Session<D>) -> Poll<Outcome<(), D>> {
        let guard = Guard::enter();
        let products = ready!(self.route.poll(&guard, session))?;
        Poll::Ready(Ok(equations::verdict(C::Arithmetic::sum_has_x_vartime(&guard, &products, &self.signature.r))?))
    }
}

/// A signing, under way.
#[must_use]
pub struct Signing<C: Curve, D: Offload> {
    key: SecretKey<C>,
    e: PublicScalar<C>,
    k: SecretScalar<C>,
    commitment: Products<C, D, 1>,
}

impl<C: Curve, D: Offload> Signing<C, D> {
    pub(super) fn start<H: HashFunction>(
        session: &mut Session<D>,
        key: &SecretKey<C>,
        e: PublicScalar<C>,
    ) -> Outcome<Self, D> {
        let _guard = Guard::enter();
        let k = with_nonces::<C, H, _>(key, &e, &[], |k| Some(k.clone()));
        let commitment = Products::start(session, [(&k, C::Arithmetic::GENERATOR)], session.checks_signatures)?;
        Ok(Self { key: key.clone(), e, k, commitment })
    }
}

impl<C: Curve, D: Offload> Operation<D> for Signing<C, D> {
    type Output = Signature<C>;

    fn advance(&mut self, session: &mut Session<D>) -> Poll<Outcome<Signature<C>, D>> {
        let guard = Guard::enter();
        let [commitment] = ready!(self.commitment.poll(&guard, session))?;
        // No nonce that anyone can find makes r or s zero, and trying again could go on for ever.
        Poll::Ready(
            equations::signature(&self.key, &self.e, &commitment.x, &self.k.invert()).ok_or(OffloadError::WrongResult),
        )
    }
}
