//! The driver of `secant_montgomery`.

use core::task::Poll;

use secant_curve::CurveId;
use secant_curve::catalogue::FieldSpec;
use secant_curve::offload::{Job, Offload};

use crate::bus::Bus;
use crate::device::{A, B, Device, SCALAR, Ticket, X, Y, check_lengths};
use crate::error::Error;
use crate::registers;

const PROGRAM: &[u16] = &include!("../generated/montgomery.rs");
const PRODUCT: u8 = 0;
const SUM: u8 = 1;
/// For version 1.0 of the unit.
const X_ONLY: &[u16] = &include!("../generated/x_only.rs");

const MODULUS: usize = 15;
const ORDER: usize = 3;
/// The scalar, x and y of each term of a sum.
const TERMS: [[usize; 3]; 2] = [[SCALAR, X, Y], [3, 4, 5]];

/// Room for eight times the longest order.
const RECODED_LEN: usize = 66;

/// The Montgomery unit, for every prime curve. It takes one job at a time.
///
/// P-521 needs a width of at least 16 bits, and version 1.1 of the hardware.
#[derive(Debug)]
pub struct Montgomery<T> {
    device: Device<T>,
    /// Whether it runs [`PROGRAM`]. Every other program takes plain operands.
    takes_aligned_scalars: bool,
}

/// A lane that has its settings and its modulus.
struct Prepared {
    lane: usize,
    /// Of an operand.
    bits: usize,
    transfers: usize,
    polls: u32,
}

impl<T: Bus> Montgomery<T> {
    /// Identifies the device, wipes it and loads the standard program.
    pub fn new(bus: T) -> Result<Self, Error> {
        let mut device = Device::find(bus, *b"SECM")?;
        device.transfer_len = match device.size {
            8 => 1,
            16 => 2,
            32 | 64 => 4,
            _ => return Err(Error::NotFound),
        };
        let takes_aligned_scalars = device.minor_version > 0;
        device.load(if takes_aligned_scalars { PROGRAM } else { X_ONLY })?;
        Ok(Self { device, takes_aligned_scalars })
    }

    /// Abandons the job, wipes the device and loads another program. It must take its operands and leave its product
    /// as `x_only.s` does, and may time out if it is more than twice as slow.
    pub fn load(&mut self, program: &'static [u16]) -> Result<(), Error> {
        let outcome = self.device.load(program);
        self.takes_aligned_scalars &= outcome == Err(Error::ProgramTooLong);
        outcome
    }

    /// Wipes the device, as dropping the driver does, and gives the bus back.
    pub fn into_bus(self) -> T {
        self.device.into_bus()
    }

    fn modulus(&self, curve: CurveId) -> Option<&'static [u8]> {
        match curve.parameters().field {
            FieldSpec::Prime(p) if p.len() <= self.device.operand_transfers * self.device.transfer_len => Some(p),
            _ => None,
        }
    }

    fn prepare(&mut self, curve: CurveId, jobs: &[Job<'_>]) -> Result<Prepared, Error> {
        let p = self.modulus(curve).ok_or(Error::Unsupported(curve))?;
        jobs.iter()
            .try_for_each(|job| if job.curve() == curve { check_lengths(job) } else { Err(Error::WrongLength) })?;
        // secp160r1's order is longer than its prime.
        let (device, factor) = (&mut self.device, negated_inverse(p));
        let words = (8 * curve.field_len().max(curve.scalar_len())).div_ceil(device.size);
        let (lane, bits) = (device.prepare_one()?, words * device.size);
        let transfers = bits / (8 * device.transfer_len);

        device.bus.write(registers::LENGTH, words as u32);
        device.bus.write(registers::FACTOR_LOW, factor as u32);
        device.bus.write(registers::FACTOR_HIGH, (factor >> 32) as u32);
        if self.takes_aligned_scalars {
            device.bus.write(registers::PART, curve.parameters().order_bits() as u32);
        }
        device.write(lane, MODULUS, p, transfers);
        // A job takes under 64(words + 2)² cycles a bit, and a poll at least three.
        Ok(Prepared { lane, bits, transfers, polls: 43 * bits as u32 * (words as u32 + 2).pow(2) })
    }

    /// Fills a register with the bits of `number` that lie below `end`, and with zeros after them. Branches only on
    /// places.
    fn write_aligned(&mut self, to: &Prepared, register: usize, number: &[u8], end: usize) {
        let byte = |index: usize| number.iter().nth_back(index.wrapping_sub(to.bits / 8)).copied().unwrap_or(0);
        let window = |index: usize| (u16::from_le_bytes([byte(index), byte(index + 1)]) >> (end % 8)) as u8;
        let Device { bus, transfer_len, .. } = &mut self.device;
        for index in 0..to.transfers {
            let bytes = (0..*transfer_len).rev().map(|place| window(end / 8 + index * *transfer_len + place));
            bus.write(
                registers::operand(to.lane, register, index),
                bytes.fold(0, |word, byte| word << 8 | u32::from(byte)),
            );
        }
    }

    fn start_sum(&mut self, terms: &[Job<'_>; 2]) -> Result<Ticket, Error> {
        let curve = terms[0].curve();
        let (to, parameters) = (self.prepare(curve, terms)?, curve.parameters());
        let bits = parameters.order_bits();
        for ((term, [scalar, x, y]), leading_bit) in terms.iter().zip(TERMS).zip([bits + 1, 0]) {
            self.write_aligned(&to, scalar, &recoded(term.scalar(), parameters.order, leading_bit), bits + 1);
            self.device.write(to.lane, x, term.x(), to.transfers);
            self.device.write(to.lane, y, term.y(), to.transfers);
        }
        Ok(self.device.run(1 << to.lane, SUM, curve, to.polls))
    }
}

impl<T: Bus> Offload for Montgomery<T> {
    type Error = Error;
    type Ticket = Ticket;

    fn supports(&self, curve: CurveId) -> bool {
        self.modulus(curve).is_some()
    }

    fn submit(&mut self, job: &Job<'_>) -> Result<Ticket, Error> {
        let (curve, parameters) = (job.curve(), job.curve().parameters());
        let to = self.prepare(curve, core::slice::from_ref(job))?;
        for (register, number) in [(A, parameters.a), (X, job.x()), (Y, job.y())] {
            self.device.write(to.lane, register, number, to.transfers);
        }
        if self.takes_aligned_scalars {
            self.write_aligned(&to, ORDER, parameters.order, parameters.order_bits());
            self.write_aligned(&to, SCALAR, job.scalar(), parameters.order_bits());
        } else {
            self.device.write(to.lane, B, parameters.b, to.transfers);
            self.device.write(to.lane, SCALAR, job.scalar(), to.transfers);
        }
        Ok(self.device.run(1 << to.lane, PRODUCT, curve, to.polls))
    }

    fn submit_sum(&mut self, terms: &[Job<'_>; 2]) -> Option<Result<Ticket, Error>> {
        self.takes_aligned_scalars.then(|| self.start_sum(terms))
    }

    fn poll(&mut self, ticket: &Ticket, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), Error>> {
        self.device.poll(ticket, x, y)
    }

    fn wipe(&mut self) -> Result<(), Error> {
        self.device.wipe()
    }
}

/// The least odd number that is a public `scalar` plus a multiple of `order`, and has its `leading_bit` set. For a bit
/// that is at most one above the order's length, that takes at most five additions. All are big-endian.
fn recoded(scalar: &[u8], order: &[u8], leading_bit: usize) -> [u8; RECODED_LEN] {
    let add = |sum: &mut [u8; RECODED_LEN], term: &[u8]| {
        let mut carry = 0;
        for (digit, &byte) in sum.iter_mut().rev().zip(term.iter().rev().chain(core::iter::repeat(&0))) {
            [*digit, carry] = (u16::from(*digit) + u16::from(byte) + u16::from(carry)).to_le_bytes();
        }
    };
    let has = |sum: &[u8], bit: usize| sum.iter().nth_back(bit / 8).is_none_or(|byte| byte >> (bit % 8) & 1 == 1);
    let mut sum = [0; RECODED_LEN];
    add(&mut sum, scalar);
    while !(has(&sum, 0) && has(&sum, leading_bit)) {
        add(&mut sum, order);
    }
    sum
}

/// −1/p mod 2^64. An odd number is its own inverse modulo 8, and each of Newton's steps doubles the bits that are right.
fn negated_inverse(p: &[u8]) -> u64 {
    let low = p.iter().fold(0u64, |low, &byte| low << 8 | u64::from(byte));
    (0..5).fold(low, |inverse, _| inverse.wrapping_mul(2u64.wrapping_sub(low.wrapping_mul(inverse)))).wrapping_neg()
}

const _: () = {
    let mut curves = CurveId::ALL;
    while let [curve, rest @ ..] = curves {
        assert!(curve.is_binary() || curve.parameters().order_bits() + 3 <= 8 * RECODED_LEN);
        curves = rest;
    }
};
