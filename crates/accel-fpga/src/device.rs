//! What the two drivers share: the program, the lanes, and a job's way through them.
//!
//! A reset or a refused transfer leaves its mark in the status register, and holds the interrupt high. The driver
//! leaves the mark until the last outstanding job has been told, so no caller sleeps on a job that is gone.

use core::mem::ManuallyDrop;
use core::task::{Poll, ready};

use secant_curve::CurveId;
use secant_curve::offload::Job;

use crate::bus::Bus;
use crate::error::Error;
use crate::registers::{self, Status};

pub(crate) const MAX_LANES: usize = 8;
const MAJOR_VERSION: u16 = 1;
const PROGRAM_CAPACITY: usize = 256;
/// The longest wipe takes 2,048 cycles, and a read at least three.
const WIPE_POLLS: u32 = 1024;

// Where both programs take their operands, and leave the product.
pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const SCALAR: usize = 2;
pub(crate) const B: usize = 3;
pub(crate) const A: usize = 4;

/// Names a job until its result has been read.
#[derive(Debug)]
pub struct Ticket {
    lane: usize,
    serial: u32,
}

/// An outstanding job.
#[derive(Clone, Copy, Debug)]
struct Claim {
    serial: u32,
    lanes: u8,
    field_len: usize,
    polls_left: u32,
}

#[derive(Debug)]
pub(crate) struct Device<T> {
    pub bus: T,
    pub minor_version: u16,
    /// The digit size or the word width.
    pub size: usize,
    pub lanes: usize,
    /// How many bytes of an operand one transfer carries.
    pub transfer_len: usize,
    /// How many transfers fill an operand register.
    pub operand_transfers: usize,
    program: &'static [u16],
    /// By each job's first lane.
    claims: [Option<Claim>; MAX_LANES],
    serial: u32,
    /// `Drop` cannot ask more of `T` than the drivers' types do.
    on_drop: fn(&mut Self),
}

impl<T> Drop for Device<T> {
    fn drop(&mut self) {
        (self.on_drop)(self);
    }
}

impl<T: Bus> Device<T> {
    /// Identifies the device. It writes nothing, in case something else lives at this address.
    pub fn find(mut bus: T, id: [u8; 4]) -> Result<Self, Error> {
        if bus.read(registers::ID) != u32::from_be_bytes(id) {
            return Err(Error::NotFound);
        }
        let version = bus.read(registers::VERSION);
        let (major, minor_version) = ((version >> 16) as u16, version as u16);
        if major != MAJOR_VERSION {
            return Err(Error::Version { major });
        }
        let [size @ 1..=82, lanes @ 1..=MAX_LANES, operand_transfers, _] =
            bus.read(registers::CONFIG).to_le_bytes().map(usize::from)
        else {
            return Err(Error::NotFound);
        };
        let claims = [None; MAX_LANES];
        Ok(Self {
            bus,
            minor_version,
            size,
            lanes,
            transfer_len: 4,
            operand_transfers,
            program: &[],
            claims,
            serial: 0,
            on_drop: |_| {},
        })
    }

    pub fn load(&mut self, program: &'static [u16]) -> Result<(), Error> {
        if program.len() > PROGRAM_CAPACITY {
            return Err(Error::ProgramTooLong);
        }
        (self.program, self.claims) = (program, [None; MAX_LANES]);
        // The device is ours from here on. There is nobody to tell if its last wipe fails.
        self.on_drop = |device| _ = device.wipe();
        self.restart()
    }

    #[allow(unsafe_code, reason = "a field cannot be moved out of a type that has a `Drop`")]
    pub fn into_bus(self) -> T {
        let mut device = ManuallyDrop::new(self);
        (device.on_drop)(&mut device);
        // SAFETY: the device is neither used again nor dropped, so the bus has one owner.
        unsafe { core::ptr::read(&device.bus) }
    }

    pub fn wipe(&mut self) -> Result<(), Error> {
        self.claims = [None; MAX_LANES];
        self.bus.write(registers::COMMAND, registers::WIPE);
        if self.settle(u8::MAX)?.is_sealed { Ok(()) } else { self.restart() }
    }

    pub fn all_lanes(&self) -> u8 {
        u8::MAX >> (MAX_LANES - self.lanes)
    }

    pub fn free_lanes(&self) -> u8 {
        self.claims.iter().flatten().fold(self.all_lanes(), |free, claim| free & !claim.lanes)
    }

    pub fn is_idle(&self) -> bool {
        self.free_lanes() == self.all_lanes()
    }

    /// The first free lane, ready for operands.
    pub fn prepare_one(&mut self) -> Result<usize, Error> {
        let lane = (0..self.lanes).find(|lane| self.free_lanes() >> lane & 1 == 1).ok_or(Error::Full)?;
        self.prepare(1 << lane).map(|()| lane)
    }

    /// Waits until free `lanes` can take operands, and opens them. A mishap that cost no job is repaired without an
    /// error.
    pub fn prepare(&mut self, lanes: u8) -> Result<(), Error> {
        match self.settle(lanes).and_then(Status::healthy) {
            Err(_) if self.is_idle() => self.restart(),
            outcome => outcome.map(drop),
        }?;
        self.bus.write(registers::COMMAND, registers::open(lanes));
        Ok(())
    }

    /// Writes a big-endian number to the first `transfers` words of a register, with zeros above it. Both drivers count
    /// the words from the curve's widths, to which `check_lengths` holds a job.
    pub fn write(&mut self, lane: usize, register: usize, number: &[u8], transfers: usize) {
        debug_assert!(number.len() <= transfers * self.transfer_len);
        let mut chunks = number.rchunks(self.transfer_len);
        for index in 0..transfers {
            let word = chunks.next().unwrap_or(&[]).iter().fold(0, |word, &byte| word << 8 | u32::from(byte));
            self.bus.write(registers::operand(lane, register, index), word);
        }
    }

    /// Starts prepared lanes. The device refuses if it missed any operand, and the first poll then says so.
    pub fn run(&mut self, lanes: u8, entry: u8, curve: CurveId, polls: u32) -> Ticket {
        self.bus.write(registers::COMMAND, registers::run(lanes, entry));
        self.serial = self.serial.wrapping_add(1);
        let (lane, serial) = (lanes.trailing_zeros() as usize, self.serial);
        self.claims[lane] = Some(Claim { serial, lanes, field_len: curve.field_len(), polls_left: polls });
        Ticket { lane, serial }
    }

    pub fn poll(&mut self, ticket: &Ticket, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), Error>> {
        let claim = self.claims[ticket.lane].as_mut().filter(|claim| claim.serial == ticket.serial);
        let claim = claim.ok_or(Error::UnknownTicket)?;
        if x.len() != claim.field_len || y.len() != claim.field_len {
            return Poll::Ready(Err(Error::WrongLength));
        }
        claim.polls_left = claim.polls_left.saturating_sub(1);
        let Claim { lanes, polls_left, .. } = *claim;

        let outcome = match self.collect(ticket.lane, lanes, x, y) {
            Poll::Pending if polls_left == 0 => Err(Error::Timeout),
            progress => ready!(progress),
        };
        self.claims[ticket.lane] = None;
        if outcome.is_err() {
            x.fill(0);
            y.fill(0);
        }
        // Only a wipe of the whole device stops a lane that runs on.
        if outcome == Err(Error::Timeout) || (outcome.is_err() && self.is_idle()) {
            // The job's own error says more. If this fails too, `prepare` tries again and reports it.
            let _ = self.restart();
        } else {
            self.bus.write(registers::COMMAND, registers::release(lanes));
        }
        Poll::Ready(outcome)
    }

    fn collect(&mut self, lane: usize, lanes: u8, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), Error>> {
        ready!(self.progress(lanes))?;
        for (register, number) in [(X, x), (Y, y)] {
            for (index, chunk) in number.rchunks_mut(self.transfer_len).enumerate() {
                let word = self.bus.read(registers::operand(lane, register, index)).to_be_bytes();
                chunk.copy_from_slice(&word[4 - chunk.len()..]);
            }
        }
        // A reset or a wipe in between would have turned the rest of the words to zero.
        match self.progress(lanes) {
            Poll::Pending => Poll::Ready(Err(Error::Wiped)),
            outcome => outcome,
        }
    }

    fn progress(&mut self, lanes: u8) -> Poll<Result<(), Error>> {
        match self.status()?.healthy()? {
            status if status.faulted & lanes != 0 => Poll::Ready(Err(Error::Fault)),
            status if status.busy & lanes != 0 => Poll::Pending,
            status if status.done & lanes == lanes => Poll::Ready(Ok(())),
            _ => Poll::Ready(Err(Error::Wiped)),
        }
    }

    /// Wipes every lane and loads the program, with traps behind it.
    fn restart(&mut self) -> Result<(), Error> {
        self.bus.write(registers::COMMAND, registers::LOAD);
        self.settle(u8::MAX)?;
        for address in 0..PROGRAM_CAPACITY {
            let instruction = self.program.get(address).copied().unwrap_or(0);
            self.bus.write(registers::PROGRAM, (address as u32) << 16 | u32::from(instruction));
        }
        self.bus.write(registers::COMMAND, registers::SEAL);
        self.settle(u8::MAX)?.healthy().map(drop)
    }

    /// Waits out a wipe of `lanes`.
    fn settle(&mut self, lanes: u8) -> Result<Status, Error> {
        for _ in 0..WIPE_POLLS {
            let status = self.status()?;
            if status.busy & lanes == 0 {
                return Ok(status);
            }
        }
        Err(Error::Timeout)
    }

    fn status(&mut self) -> Result<Status, Error> {
        Status::decode(self.bus.read(registers::STATUS))
    }
}

pub(crate) fn check_lengths(job: &Job<'_>) -> Result<(), Error> {
    let curve = job.curve();
    let lengths = [job.scalar().len(), job.x().len(), job.y().len()];
    if lengths == [curve.scalar_len(), curve.field_len(), curve.field_len()] { Ok(()) } else { Err(Error::WrongLength) }
}
