//! A device worked by its registers, without a driver. In its exposed mode every operand can be read back, so this is
//! for tests and measurements only.

use secant_accel_fpga::Bus;
use secant_accel_fpga::registers::{self, COMMAND, STATUS, Status};
use secant_oracle::{BigUint, power_of_two};

use crate::config::Config;

/// Lane 0 of a device.
pub struct Exposed<B> {
    /// The way to it.
    pub bus: B,
    config: Config,
    /// The transfers that an operand takes, and the bits that each carries.
    transfers: usize,
    transfer_bits: usize,
}

impl<B: Bus> Exposed<B> {
    /// Wipes the device, and puts it in the exposed mode. The Montgomery unit then needs a modulus.
    pub fn new(config: Config, bus: B) -> Self {
        let transfers = config.curves()[0].field_len().div_ceil(4);
        let mut device = Self { bus, config, transfers, transfer_bits: 32 };
        device.command(registers::EXPOSE);
        device
    }

    /// Gives a command, and waits until no lane is busy.
    pub fn command(&mut self, command: u32) -> Status {
        self.bus.write(COMMAND, command);
        self.settle()
    }

    /// Loads and seals a program, and opens lane 0 for its operands. This ends the exposed mode.
    pub fn load(&mut self, program: &[u16]) {
        self.command(registers::LOAD);
        for (&instruction, address) in program.iter().zip(0..) {
            self.bus.write(registers::PROGRAM, address << 16 | u32::from(instruction));
        }
        self.command(registers::SEAL);
        self.command(registers::open(1));
    }

    /// Sets the Montgomery unit's length, factor and modulus for an odd `modulus`, and returns R.
    pub fn set_modulus(&mut self, modulus: &BigUint) -> BigUint {
        let Config::Montgomery { width } = self.config else { panic!("the coprocessor's field is fixed") };
        let words = (modulus.bits() as usize).div_ceil(width).max(3);
        self.transfer_bits = width.min(32);
        self.transfers = words * width / self.transfer_bits;

        let factor = power_of_two(64) - modulus.modinv(&power_of_two(64)).expect("an odd modulus");
        let factor = u64::try_from(factor).expect("below 2^64");
        self.bus.write(registers::LENGTH, words as u32);
        self.bus.write(registers::FACTOR_LOW, factor as u32);
        self.bus.write(registers::FACTOR_HIGH, (factor >> 32) as u32);
        self.write(15, modulus);
        power_of_two(words * width)
    }

    /// Writes a register.
    pub fn write(&mut self, register: usize, value: &BigUint) {
        for index in 0..self.transfers {
            let word = (value >> (index * self.transfer_bits)) % power_of_two(self.transfer_bits);
            self.bus.write(registers::operand(0, register, index), word.try_into().expect("at most 32 bits"));
        }
    }

    /// Reads a register.
    pub fn read(&mut self, register: usize) -> BigUint {
        let word = |index| BigUint::from(self.bus.read(registers::operand(0, register, index)));
        (0..self.transfers).map(word).zip((0..).step_by(self.transfer_bits)).map(|(word, place)| word << place).sum()
    }

    /// Executes instructions one by one.
    pub fn issue(&mut self, instructions: &[u16]) {
        for &instruction in instructions {
            self.bus.write(registers::ISSUE, instruction.into());
            self.settle();
        }
    }

    /// Waits until no lane is busy. Panics if that takes longer than any test's program.
    pub fn settle(&mut self) -> Status {
        let mut statuses = (0..1 << 20).map(|_| Status::decode(self.bus.read(STATUS)).expect("a status word"));
        statuses.find(|status| status.busy == 0).expect("the device stays busy")
    }
}
