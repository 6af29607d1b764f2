//! The register map of `docs/hardware-registers.md`. It is public for the project's tests and measurements only.

use crate::error::{Error, Refusal};

pub const ID: u16 = 0x00;
pub const VERSION: u16 = 0x04;
pub const CONFIG: u16 = 0x08;
pub const STATUS: u16 = 0x0c;
pub const COMMAND: u16 = 0x10;
pub const PROGRAM: u16 = 0x14;
pub const ISSUE: u16 = 0x18;
pub const PACE: u16 = 0x1c;
pub const LENGTH: u16 = 0x20;
pub const FACTOR_LOW: u16 = 0x28;
pub const FACTOR_HIGH: u16 = 0x2c;
pub const PART: u16 = 0x30;

pub const WIPE: u32 = 1;
pub const LOAD: u32 = 2;
pub const SEAL: u32 = 3;
pub const EXPOSE: u32 = 4;

/// The command that comes before a set of lanes' operands.
pub const fn open(lanes: u8) -> u32 {
    u32::from_le_bytes([5, lanes, 0, 0])
}

/// The command that starts a set of lanes at an entry point.
pub const fn run(lanes: u8, entry: u8) -> u32 {
    u32::from_le_bytes([6, lanes, entry, 0])
}

/// The command that wipes a set of lanes.
pub const fn release(lanes: u8) -> u32 {
    u32::from_le_bytes([7, lanes, 0, 0])
}

/// The offset of one word of a lane's register, the least significant being word 0.
pub const fn operand(lane: usize, register: usize, word: usize) -> u16 {
    (0x8000 | lane << 12 | register << 8 | word << 2) as u16
}

/// The status register. `busy`, `done` and `faulted` have a bit for each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub busy: u8,
    pub done: u8,
    pub faulted: u8,
    pub is_sealed: bool,
    /// The first refusal since all lanes were wiped.
    pub refusal: Option<Refusal>,
}

impl Status {
    /// Fails on a word that no device sends, such as the ones of a floating bus.
    pub fn decode(word: u32) -> Result<Self, Error> {
        let [busy, done, faulted, top] = word.to_le_bytes();
        let refusal = match top >> 4 {
            0 => None,
            1 => Some(Refusal::UnknownCommand),
            2 => Some(Refusal::Busy),
            3 => Some(Refusal::Denied),
            4 => Some(Refusal::BadAddress),
            5 => Some(Refusal::BadValue),
            _ => return Err(Error::NotFound),
        };
        Ok(Self { busy, done, faulted, is_sealed: top & 3 == 2, refusal })
    }

    /// Fails unless the device has its program, and has taken every transfer.
    pub(crate) fn healthy(self) -> Result<Self, Error> {
        match self.refusal {
            _ if !self.is_sealed => Err(Error::Reset),
            Some(refusal) => Err(Error::Refused(refusal)),
            None => Ok(self),
        }
    }
}
