//! ECDH and ECDSA with their point multiplications on another processor: a DSP, an FPGA or a crypto peripheral.
//!
//! | The driver is | It implements | The protocols run on |
//! |---|---|---|
//! | A call that blocks | [`BlockingDriver`] | `Offloaded::new(Blocking(driver))` |
//! | An `async fn` | [`AsyncDriver`] | [`AsyncOffloaded`] |
//! | A queue that is polled, or that raises an interrupt | [`Offload`] | [`Offloaded`] |
//!
//! The results are the same as on the CPU.
//! The device sees private keys and nonces, so it must be trusted to keep them. Its results are checked:
//!
//! - **Always**, a point that comes back must be in the group, and must not be the operand. One that repeats the result
//!   before it gets the full check. A job with a known answer runs on first use, and again after any error but a
//!   refused input. These checks catch a device that gets every product wrong from the start. They can miss a fault
//!   that depends on the scalar, such as a stuck bit or one wrong entry in a table, and a fault that sets in later. A
//!   wrong public key, shared secret or verdict is then released.
//! - **The full check** proves each product with two more multiplications. Signing has it by default, and the other
//!   operations after [`Offloaded::with_full_check`]. It is a check against faults: a device that is built to cheat can
//!   pass it.
//!
//! Stop using a device that gives [`OffloadError::WrongResult`]. The signatures that it still gets right are those
//! whose nonces escape the fault, and enough nonces with such a bias give away the key.
//!
//! ```
//! use secant::offload::{Offload, OffloadError, Offloaded};
//! use secant::{P256, SecretKey};
//!
//! fn prove<D: Offload>(driver: D, key: &SecretKey<P256>) -> Result<(), OffloadError<D::Error>> {
//!     let mut device = Offloaded::new(driver);
//!     let signature = device.sign(key, b"challenge")?;
//!
//!     let mut pending = device.start_public_key(key)?;
//!     let public = loop {
//!         match device.poll(&mut pending) {
//!             core::task::Poll::Ready(result) => break result?,
//!             core::task::Poll::Pending => { /* other work */ }
//!         }
//!     };
//!     device.verify(&public, b"challenge", &signature)
//! }
//! ```

mod awaited;
mod blocking;
mod error;
mod number;
mod operation;
mod parked;
mod product;
mod products;
mod session;
mod sum;
mod wire;

use core::task::Poll;

use digest::Digest;
pub use secant_curve::offload::{Job, Offload};

pub use self::awaited::AsyncOffloaded;
pub use self::blocking::{Blocking, BlockingDriver};
pub use self::error::OffloadError;
use self::error::Outcome;
pub use self::operation::{Agreement, KeyDerivation, Operation, Signing, Verification};
pub use self::parked::AsyncDriver;
use self::session::Session;
use crate::curve::{Curve, HashFunction, PublicScalar};
use crate::ecdh::SharedSecret;
use crate::ecdsa::equations::digest_scalar;
use crate::ecdsa::signature::Signature;
use crate::public_key::PublicKey;
use crate::secret_key::SecretKey;

/// The protocols, on the device `D`.
///
/// Each operation comes as a call that blocks, and as a `start_` call whose result is [polled](Self::poll). As many
/// can be under way as the device has room for. One that is dropped half-way keeps its place in the device until
/// [`wipe`](Self::wipe). One that is still under way when eight more have started gets the full check, and so do those
/// beside it.
#[derive(Debug)]
pub struct Offloaded<D>(Session<D>);

impl<D: Offload> Offloaded<D> {
    /// Takes a driver, or a mutable reference to one.
    pub fn new(device: D) -> Self {
        Self(Session::new(device))
    }

    /// Gives every product the full check, for three point multiplications in place of each one.
    #[must_use]
    pub fn with_full_check(mut self) -> Self {
        (self.0.checks_all, self.0.checks_signatures) = (true, true);
        self
    }

    /// Releases signatures without the full check, for one point multiplication in place of three.
    ///
    /// **One wrong signature beside the right one for the same message gives away the private key.**
    #[must_use]
    pub fn without_signature_check(mut self) -> Self {
        self.0.checks_signatures = false;
        self
    }

    /// The driver. The caller might wipe or replace it, so the operations that are under way get the full check.
    ///
    /// For another device, make a new `Offloaded`, which tests it before its first use.
    pub fn device(&mut self) -> &mut D {
        self.0.doubt_all();
        &mut self.0.device
    }

    /// Gives the driver back.
    pub fn into_device(self) -> D {
        self.0.device
    }

    /// Erases the device's secrets. Every operation under way ends in [`OffloadError::Stale`].
    pub fn wipe(&mut self) -> Outcome<(), D> {
        self.0.abandon_all();
        self.0.device.wipe().map_err(OffloadError::Device).inspect_err(|_| self.0.forget_tests())
    }

    /// Advances an operation that was started here, without waiting for the device.
    pub fn poll<O: Operation<D>>(&mut self, operation: &mut O) -> Poll<Outcome<O::Output, D>> {
        let progress = operation.advance(&mut self.0);
        // Anyone can send a bad signature, and that must not make more work.
        if matches!(&progress, Poll::Ready(Err(error)) if !matches!(error, OffloadError::Input(_))) {
            self.0.forget_tests();
        }
        progress
    }

    /// Polls an operation to its end. The driver's timeout bounds the wait.
    pub fn wait<O: Operation<D>>(&mut self, mut operation: O) -> Outcome<O::Output, D> {
        loop {
            if let Poll::Ready(outcome) = self.poll(&mut operation) {
                return outcome;
            }
        }
    }

    /// Awaits the end of an operation. Between polls the task sleeps until the driver
    /// [wakes it](Offload::register_waker).
    ///
    /// If the future is dropped half-way, its job keeps its place in the device until [`wipe`](Self::wipe).
    pub async fn finish<O: Operation<D>>(&mut self, mut operation: O) -> Outcome<O::Output, D> {
        core::future::poll_fn(|context| {
            // First, so that a job which ends just after it was polled is not missed.
            self.0.device.register_waker(context.waker());
            self.poll(&mut operation)
        })
        .await
    }

    /// Starts [`public_key`](Self::public_key).
    pub fn start_public_key<C: Curve>(&mut self, key: &SecretKey<C>) -> Outcome<KeyDerivation<C, D>, D> {
        KeyDerivation::start(&mut self.0, key)
    }

    /// Starts [`diffie_hellman`](Self::diffie_hellman).
    pub fn start_diffie_hellman<C: Curve>(
        &mut self,
        key: &SecretKey<C>,
        peer: &PublicKey<C>,
    ) -> Outcome<Agreement<C, D>, D> {
        Agreement::start(&mut self.0, &key.0, peer)
    }

    /// Starts [`cofactor_diffie_hellman`](Self::cofactor_diffie_hellman).
    pub fn start_cofactor_diffie_hellman<C: Curve>(
        &mut self,
        key: &SecretKey<C>,
        peer: &PublicKey<C>,
    ) -> Outcome<Agreement<C, D>, D> {
        Agreement::start(&mut self.0, &key.0.times_cofactor(), peer)
    }

    /// Starts [`sign_digest`](Self::sign_digest).
    pub fn start_sign_digest<C: Curve, H: HashFunction>(
        &mut self,
        key: &SecretKey<C>,
        digest: H,
    ) -> Outcome<Signing<C, D>, D> {
        Signing::start::<H>(&mut self.0, key, PublicScalar::<C>::from_digest(&digest.finalize()))
    }

    /// Starts [`sign_prehash`](Self::sign_prehash).
    pub fn start_sign_prehash<C: Curve>(&mut self, key: &SecretKey<C>, prehash: &[u8]) -> Outcome<Signing<C, D>, D> {
        Signing::start::<C::Hash>(&mut self.0, key, digest_scalar::<C>(prehash)?)
    }

    /// Starts [`verify_prehash`](Self::verify_prehash).
    pub fn start_verify_prehash<C: Curve>(
        &mut self,
        key: &PublicKey<C>,
        prehash: &[u8],
        signature: &Signature<C>,
    ) -> Outcome<Verification<C, D>, D> {
        Verification::start(&mut self.0, key, &digest_scalar::<C>(prehash)?, signature)
    }

    /// [`SecretKey::public_key`], in one point multiplication.
    pub fn public_key<C: Curve>(&mut self, key: &SecretKey<C>) -> Outcome<PublicKey<C>, D> {
        self.start_public_key(key).and_then(|operation| self.wait(operation))
    }

    /// [`SecretKey::diffie_hellman`], in one point multiplication.
    pub fn diffie_hellman<C: Curve>(&mut self, key: &SecretKey<C>, peer: &PublicKey<C>) -> Outcome<SharedSecret<C>, D> {
        self.start_diffie_hellman(key, peer).and_then(|operation| self.wait(operation))
    }

    /// [`SecretKey::cofactor_diffie_hellman`], in one point multiplication.
    pub fn cofactor_diffie_hellman<C: Curve>(
        &mut self,
        key: &SecretKey<C>,
        peer: &PublicKey<C>,
    ) -> Outcome<SharedSecret<C>, D> {
        self.start_cofactor_diffie_hellman(key, peer).and_then(|operation| self.wait(operation))
    }

    /// [`SecretKey::sign`], in three point multiplications: the nonce's, and two to check it.
    pub fn sign<C: Curve>(&mut self, key: &SecretKey<C>, message: &[u8]) -> Outcome<Signature<C>, D> {
        self.sign_digest(key, C::Hash::new_with_prefix(message))
    }

    /// [`SecretKey::sign_digest`].
    pub fn sign_digest<C: Curve, H: HashFunction>(
        &mut self,
        key: &SecretKey<C>,
        digest: H,
    ) -> Outcome<Signature<C>, D> {
        self.start_sign_digest(key, digest).and_then(|operation| self.wait(operation))
    }

    /// [`SecretKey::sign_prehash`].
    pub fn sign_prehash<C: Curve>(&mut self, key: &SecretKey<C>, prehash: &[u8]) -> Outcome<Signature<C>, D> {
        self.start_sign_prehash(key, prehash).and_then(|operation| self.wait(operation))
    }

    /// [`PublicKey::verify`], in two point multiplications, or in [one job for both](Offload::submit_sum).
    pub fn verify<C: Curve>(&mut self, key: &PublicKey<C>, message: &[u8], signature: &Signature<C>) -> Outcome<(), D> {
        self.verify_digest(key, C::Hash::new_with_prefix(message), signature)
    }

    /// [`PublicKey::verify_digest`].
    pub fn verify_digest<C: Curve, H: Digest>(
        &mut self,
        key: &PublicKey<C>,
        digest: H,
        signature: &Signature<C>,
    ) -> Outcome<(), D> {
        self.verify_prehash(key, &digest.finalize(), signature)
    }

    /// [`PublicKey::verify_prehash`].
    pub fn verify_prehash<C: Curve>(
        &mut self,
        key: &PublicKey<C>,
        prehash: &[u8],
        signature: &Signature<C>,
    ) -> Outcome<(), D> {
        self.start_verify_prehash(key, prehash, signature).and_then(|operation| self.wait(operation))
    }
}
