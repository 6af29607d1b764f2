//! The peripherals of `secant_soc.v`.

use core::arch::asm;
use core::fmt;

const UART: *mut u32 = 0x8000_0000 as *mut u32;
const CYCLES: *const u32 = 0x8000_0000 as *const u32;
const WAITING_CYCLES: *const u32 = 0x8000_0004 as *const u32;

pub struct Uart;

impl fmt::Write for Uart {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // SAFETY: the system has this register.
        text.bytes().for_each(|byte| unsafe { UART.write_volatile(byte.into()) });
        Ok(())
    }
}

/// Since the reset, modulo 2^32.
pub fn cycles() -> u32 {
    // SAFETY: the system has this register.
    unsafe { CYCLES.read_volatile() }
}

/// Those in which the CPU waited for the accelerator's bus, or for a carry-less product.
pub fn waiting_cycles() -> u32 {
    // SAFETY: the system has this register.
    unsafe { WAITING_CYCLES.read_volatile() }
}

pub fn halt() -> ! {
    // SAFETY: PicoRV32 stops at this instruction.
    unsafe { asm!("ebreak", options(noreturn)) }
}
