//! The operations on the accelerator, with the CPU asleep until its interrupt.

use core::arch::asm;
use core::task::Poll;

use secant::offload::{OffloadError, Offloaded, Operation};
use secant::{Error, PublicKey, SecretKey, SharedSecret, Signature};
use secant_accel_fpga::Mmio;

use crate::{C, system};

#[cfg(feature = "montgomery")]
type Driver = secant_accel_fpga::Montgomery<Mmio>;
#[cfg(feature = "coprocessor")]
type Driver = secant_accel_fpga::Coprocessor<Mmio, crate::Field>;

pub type Failure = OffloadError<secant_accel_fpga::Error>;

pub struct Engine {
    device: Offloaded<Driver>,
    /// The cycles so far.
    pub asleep: u32,
}

impl Engine {
    pub fn new() -> Result<Self, Failure> {
        // SAFETY: the system maps the accelerator here, and there is one engine.
        let bus = unsafe { Mmio::new(0x8001_0000 as *mut u32) };
        #[cfg(feature = "montgomery")]
        let driver = Driver::new(bus);
        #[cfg(feature = "coprocessor")]
        let driver = Driver::with_field(bus, crate::Field);
        Ok(Self { device: Offloaded::new(driver.map_err(OffloadError::Device)?), asleep: 0 })
    }

    pub fn agree(&mut self, key: &SecretKey<C>, peer: &PublicKey<C>) -> Result<SharedSecret<C>, Failure> {
        let operation = self.device.start_diffie_hellman(key, peer)?;
        self.finish(operation)
    }

    pub fn verifies(&mut self, key: &PublicKey<C>, digest: &[u8], signature: &Signature<C>) -> Result<bool, Failure> {
        let operation = self.device.start_verify_prehash(key, digest, signature)?;
        match self.finish(operation) {
            Err(OffloadError::Input(Error::BadSignature)) => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }

    fn finish<O: Operation<Driver>>(&mut self, mut operation: O) -> Result<O::Output, Failure> {
        loop {
            let start = system::cycles();
            // SAFETY: this is PicoRV32's `waitirq`. All interrupts are masked, so it only waits for the line.
            unsafe { asm!(".insn r 0x0b, 4, 4, zero, zero, zero") };
            self.asleep = self.asleep.wrapping_add(system::cycles().wrapping_sub(start));
            if let Poll::Ready(outcome) = self.device.poll(&mut operation) {
                return outcome;
            }
        }
    }
}
