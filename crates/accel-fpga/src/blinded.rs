//! The coprocessor with a program that resists power analysis.

use core::task::Poll;

use rand_core::TryCryptoRng;
use secant_curve::CurveId;
use secant_curve::offload::{Job, Offload};
use zeroize::Zeroizing;

use crate::bus::Bus;
use crate::coprocessor::{Coprocessor, write_part};
use crate::device::{B, SCALAR, Ticket, X, Y, check_lengths};
use crate::error::Error;
use crate::field::{Constants, Gf163};

const BITS: usize = Gf163::BITS;
const PROGRAM: &[u16] = &include!("../generated/blinded.rs");
const LOW_SCALAR: usize = 5;
const SCALE: usize = 6;

/// The bytes of r in k + r·n. The orders are 2^162 and 82 bits more, so r must be well over 80 bits long to cover the
/// zeros in between. With 160 bits the sum just fits two registers.
const BLINDING_LEN: usize = 20;
const BLINDED_LEN: usize = (2 * BITS).div_ceil(8);

/// The unchanged [`Coprocessor`] for GF(2^163), with a program that takes a blinded scalar and random coordinates. A job takes twice
/// as long.
///
/// The bus carries only the blinded scalar. The CPU still handles the bare one, here and in the protocols.
#[derive(Debug)]
pub struct BlindedCoprocessor<T, R> {
    plain: Coprocessor<T>,
    rng: R,
}

impl<T: Bus, R: TryCryptoRng> BlindedCoprocessor<T, R> {
    /// Identifies the device, wipes it and loads the program. Each job draws 40 bytes from `rng`.
    pub fn new(bus: T, rng: R) -> Result<Self, Error> {
        Ok(Self { plain: Coprocessor::with_program(bus, PROGRAM)?, rng })
    }

    /// Wipes the device, as dropping the driver does, and gives the bus and the generator back.
    pub fn into_parts(self) -> (T, R) {
        (self.plain.into_bus(), self.rng)
    }

    /// A number that is not 0.
    fn draw(&mut self) -> Result<Zeroizing<[u8; BLINDING_LEN]>, Error> {
        let mut bytes = Zeroizing::new([0; _]);
        self.rng.try_fill_bytes(&mut *bytes).map_err(|_| Error::Generator)?;
        if bytes.iter().fold(0, |any, byte| any | byte) == 0 { Err(Error::Generator) } else { Ok(bytes) }
    }
}

impl<T: Bus, R: TryCryptoRng> Offload for BlindedCoprocessor<T, R> {
    type Error = Error;
    type Ticket = Ticket;

    fn supports(&self, curve: CurveId) -> bool {
        self.plain.supports(curve)
    }

    fn capacity(&self) -> usize {
        self.plain.capacity()
    }

    fn submit(&mut self, job: &Job<'_>) -> Result<Ticket, Error> {
        let curve = job.curve();
        if !self.supports(curve) {
            return Err(Error::Unsupported(curve));
        }
        check_lengths(job)?;
        let (blinded, scale) = (blind(job.scalar(), &*self.draw()?, curve.parameters().order), self.draw()?);

        let (polls, device) = (2 * self.plain.poll_limit(), &mut self.plain.device);
        let lane = device.prepare_one()?;
        for (register, number) in [(X, job.x()), (Y, job.y()), (B, curve.parameters().b), (SCALE, &*scale)] {
            device.write(lane, register, number, Gf163::WORDS);
        }
        for (register, lowest) in [(SCALAR, BITS), (LOW_SCALAR, 0)] {
            write_part::<Gf163>(&mut device.bus, lane, register, &*blinded, lowest, BITS);
        }
        Ok(device.run(1 << lane, 0, curve, polls))
    }

    fn poll(&mut self, ticket: &Ticket, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), Error>> {
        self.plain.poll(ticket, x, y)
    }

    fn wipe(&mut self) -> Result<(), Error> {
        self.plain.wipe()
    }
}

/// k + r·n, a column at a time. All are big-endian. Products of bytes take a fixed time wherever short products do.
fn blind(k: &[u8], r: &[u8], n: &[u8]) -> Zeroizing<[u8; BLINDED_LEN]> {
    let byte = |number: &[u8], place: usize| number.iter().nth_back(place).map_or(0, |&byte| u32::from(byte));
    let (mut sum, mut column) = (Zeroizing::new([0; _]), 0);
    for (place, digit) in sum.iter_mut().rev().enumerate() {
        column += byte(k, place) + (0..=place).map(|low| byte(r, low) * byte(n, place - low)).sum::<u32>();
        (*digit, column) = (column as u8, column >> 8);
    }
    sum
}
