//! The driver of `secant_coprocessor`.

use core::task::Poll;

use secant_curve::CurveId;
use secant_curve::catalogue::FieldSpec;
use secant_curve::offload::{Job, Offload};

use crate::bus::Bus;
use crate::device::{A, B, Device, MAX_LANES, SCALAR, Ticket, X, Y, check_lengths};
use crate::error::Error;
use crate::field::{Field, Gf163};
use crate::registers;

const WHOLE_JOB: u8 = 0;
const SPLIT_JOB: u8 = 1;

/// The coprocessor for binary curves over the field `F`. Each of its datapaths takes one job.
#[derive(Debug)]
pub struct Coprocessor<T, F: Field = Gf163> {
    pub(crate) device: Device<T>,
    split: Option<Split<F::Bytes>>,
}

/// The points 2^(w·lane)·G, for parts of w bits.
#[derive(Debug)]
struct Split<Bytes> {
    curve: CurveId,
    bases: [[Bytes; 2]; MAX_LANES],
}

impl<T: Bus> Coprocessor<T> {
    /// Identifies a device for GF(2^163), wipes it and loads the standard program.
    pub fn new(bus: T) -> Result<Self, Error> {
        Self::with_field(bus, Gf163)
    }
}

impl<T: Bus, F: Field> Coprocessor<T, F> {
    /// The same for any field. A device that was built for another is [not found](Error::NotFound).
    pub fn with_field(bus: T, _: F) -> Result<Self, Error> {
        Self::with_program(bus, F::PROGRAM)
    }

    pub(crate) fn with_program(bus: T, program: &'static [u16]) -> Result<Self, Error> {
        let mut device = Device::find(bus, F::ID)?;
        // The later fields share an identifier.
        if F::BITS > 163 && device.operand_transfers != F::WORDS {
            return Err(Error::NotFound);
        }
        device.load(program)?;
        Ok(Self { device, split: None })
    }

    /// Abandons every job, wipes the device and loads another program. It must take its operands and leave its product
    /// as the standard one does, and may time out if it is more than twice as slow.
    pub fn load(&mut self, program: &'static [u16]) -> Result<(), Error> {
        self.device.load(program)
    }

    /// From now on spreads each multiple of this curve's generator over all datapaths, if all are free. That trades
    /// throughput for latency, and the capacity becomes 1. `None` turns it off, as does having one datapath.
    ///
    /// Blocks for one point multiplication a datapath, to find their base points. No job may be outstanding.
    pub fn split_generator(&mut self, curve: Option<CurveId>) -> Result<(), Error> {
        self.split = match curve {
            Some(curve) if !self.supports(curve) => return Err(Error::Unsupported(curve)),
            Some(_) if !self.device.is_idle() => return Err(Error::Full),
            Some(curve) if self.device.lanes > 1 => Some(self.find_bases(curve)?),
            _ => None,
        };
        Ok(())
    }

    /// Wipes the device, as dropping the driver does, and gives the bus back.
    pub fn into_bus(self) -> T {
        self.device.into_bus()
    }

    fn find_bases(&mut self, curve: CurveId) -> Result<Split<F::Bytes>, Error> {
        let parameters = curve.parameters();
        let mut bases = [[F::ZERO; 2]; MAX_LANES];
        for (lane, [x, y]) in bases.iter_mut().enumerate().take(self.device.lanes) {
            let (place, mut power) = (lane * self.part_bits(), F::ZERO);
            for (index, byte) in power.as_mut().iter_mut().rev().enumerate() {
                *byte = u8::from(index == place / 8) << (place % 8);
            }
            let ticket = self.start_whole(curve, power.as_ref(), parameters.generator_x, parameters.generator_y)?;
            while self.device.poll(&ticket, x.as_mut(), y.as_mut())?.is_pending() {}
        }
        Ok(Split { curve, bases })
    }

    fn start_whole(&mut self, curve: CurveId, scalar: &[u8], x: &[u8], y: &[u8]) -> Result<Ticket, Error> {
        let lane = self.device.prepare_one()?;
        for (register, number) in [(X, x), (Y, y), (B, curve.parameters().b), (SCALAR, scalar)] {
            self.device.write(lane, register, number, F::WORDS);
        }
        Ok(self.device.run(1 << lane, WHOLE_JOB, curve, self.poll_limit()))
    }

    fn part_bits(&self) -> usize {
        F::BITS.div_ceil(self.device.lanes)
    }

    /// A job has under 7 products and 21 other cycles a bit, and a poll takes at least three cycles. So this is over
    /// twice the longest job, even at two cycles an instruction.
    pub(crate) fn poll_limit(&self) -> u32 {
        (7 * F::BITS * (F::BITS.div_ceil(self.device.size) + 4)) as u32
    }
}

impl<T: Bus, F: Field> Offload for Coprocessor<T, F> {
    type Error = Error;
    type Ticket = Ticket;

    fn supports(&self, curve: CurveId) -> bool {
        matches!(curve.parameters().field, FieldSpec::Binary { degree, terms } if degree == F::BITS && terms == F::TERMS)
    }

    fn capacity(&self) -> usize {
        if self.split.is_some() { 1 } else { self.device.lanes }
    }

    fn submit(&mut self, job: &Job<'_>) -> Result<Ticket, Error> {
        let curve = job.curve();
        if !self.supports(curve) {
            return Err(Error::Unsupported(curve));
        }
        check_lengths(job)?;
        let applies = |split: &&Split<_>| split.curve == curve && job.is_generator() && self.device.is_idle();
        let Some(split) = self.split.as_ref().filter(applies) else {
            return self.start_whole(curve, job.scalar(), job.x(), job.y());
        };

        let (lanes, part_bits, parameters) = (self.device.all_lanes(), self.part_bits(), curve.parameters());
        self.device.prepare(lanes)?;
        for (lane, [x, y]) in split.bases.iter().enumerate().take(self.device.lanes) {
            for (register, number) in [(X, x.as_ref()), (Y, y.as_ref()), (A, parameters.a), (B, parameters.b)] {
                self.device.write(lane, register, number, F::WORDS);
            }
            write_part::<F>(&mut self.device.bus, lane, SCALAR, job.scalar(), lane * part_bits, part_bits);
        }
        Ok(self.device.run(lanes, SPLIT_JOB, curve, self.poll_limit()))
    }

    fn poll(&mut self, ticket: &Ticket, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), Error>> {
        self.device.poll(ticket, x, y)
    }

    fn wipe(&mut self) -> Result<(), Error> {
        self.device.wipe()
    }
}

/// Writes a register whose top `bits` bits are the scalar's from `lowest` up, and zeros where the last part reaches past
/// its end. Branches only on places.
pub(crate) fn write_part<F: Field>(
    bus: &mut impl Bus,
    lane: usize,
    register: usize,
    scalar: &[u8],
    lowest: usize,
    bits: usize,
) {
    let bit = |place: usize| scalar.iter().nth_back(place / 8).map_or(0, |byte| byte >> (place % 8) & 1);
    for index in 0..F::WORDS {
        let places = (32 * index).max(F::BITS - bits)..(32 * index + 32).min(F::BITS);
        let word = places.fold(0, |word, place| word | u32::from(bit(lowest + place + bits - F::BITS)) << (place % 32));
        bus.write(registers::operand(lane, register, index), word);
    }
}
