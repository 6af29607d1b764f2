//! Runs ECDH and verification from bytes to bytes, and prints each result with its cycles:
//!
//! ```text
//! ecdh 5b1f… cycles 123456 waiting 200 asleep 9000
//! ```
//!
//! The first round includes an accelerator's jobs with known answers. A last line says whether all was as expected.

#![no_std]
#![no_main]

#[cfg(feature = "offloaded")]
mod offloaded;
#[cfg(not(feature = "offloaded"))]
mod software;
mod system;

use core::fmt::{self, Write};
use core::hint::black_box;

use secant::{PublicKey, SecretKey, Signature};

#[cfg(feature = "offloaded")]
use self::offloaded::{Engine, Failure};
#[cfg(not(feature = "offloaded"))]
use self::software::{Engine, Failure};
use self::system::Uart;

/// From the oracle.
struct Case {
    secret: &'static [u8],
    peer: &'static [u8],
    shared: &'static [u8],
    /// A signature by the peer.
    signature: &'static [u8],
    digest: &'static [u8],
    is_valid: bool,
}

// The curve `C`, a coprocessor's `Field`, and `CASES`.
include!(env!("SECANT_CASES"));

/// The CPU starts here, with its stack pointer set.
#[unsafe(no_mangle)]
#[unsafe(link_section = ".text.start")]
extern "C" fn start() -> ! {
    match self_test() {
        Ok(true) => print(format_args!("self-test passed")),
        Ok(false) => print(format_args!("self-test failed: a result is wrong")),
        Err(cause) => print(format_args!("self-test failed: {cause}")),
    }
    system::halt()
}

fn self_test() -> Result<bool, Failure> {
    let (mut engine, mut has_passed) = (Engine::new()?, true);
    for case in black_box(CASES) {
        let (shared, cost) = measured(&mut engine, |engine| {
            engine.agree(&SecretKey::from_exact_bytes(case.secret)?, &PublicKey::from_sec1(case.peer)?)
        })?;
        let digits = fmt::from_fn(|f| shared.as_ref().iter().try_for_each(|byte| write!(f, "{byte:02x}")));
        print(format_args!("ecdh {digits} {cost}"));

        let (is_valid, cost) = measured(&mut engine, |engine| {
            engine.verifies(&PublicKey::from_sec1(case.peer)?, case.digest, &Signature::from_bytes(case.signature)?)
        })?;
        print(format_args!("verify {is_valid} {cost}"));
        has_passed &= shared.as_ref() == case.shared && is_valid == case.is_valid;
    }
    Ok(has_passed)
}

#[inline(never)]
fn measured<T>(engine: &mut Engine, work: impl Fn(&mut Engine) -> Result<T, Failure>) -> Result<(T, Cost), Failure> {
    let counters = |engine: &Engine| [system::cycles(), system::waiting_cycles(), engine.asleep];
    let before = counters(engine);
    let result = black_box(black_box(work)(engine))?;
    let after = counters(engine);
    Ok((result, Cost(core::array::from_fn(|index| after[index].wrapping_sub(before[index])))))
}

struct Cost([u32; 3]);

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [cycles, waiting, asleep] = self.0;
        write!(f, "cycles {cycles} waiting {waiting} asleep {asleep}")
    }
}

fn print(line: fmt::Arguments<'_>) {
    // The UART cannot fail.
    _ = write!(Uart, "{line}\r\n");
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    print(format_args!("self-test failed: a panic"));
    system::halt()
}
