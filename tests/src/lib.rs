//! What the test programs share: an offload device in software, which can be made odd or faulty.

use std::marker::PhantomData;
use std::task::Poll;

use secant::hazmat::{Point, Scalar};
use secant::offload::{Job, Offload};
use secant::{Curve, CurveId};

/// How a device works out a product.
pub type Multiply<C> = Box<dyn FnMut(&Scalar<C>, &Point<C>) -> Point<C>>;

/// How a driver names a job: by its place, which is used again, or not at all.
pub trait Ticket {
    /// The name of the job in this place.
    fn new(place: usize) -> Self;
    /// Where the job is.
    fn place(&self) -> usize;
}

impl Ticket for usize {
    fn new(place: usize) -> Self {
        place
    }

    fn place(&self) -> usize {
        *self
    }
}

impl Ticket for () {
    fn new(_: usize) {}

    fn place(&self) -> usize {
        0
    }
}

/// The device.
pub struct Unit<C: Curve, T = usize> {
    /// Its arithmetic.
    pub multiply: Multiply<C>,
    /// Whether it has a job for sums. That takes each product from `multiply`, and gives up on a sum of infinity.
    pub has_sums: bool,
    /// How many jobs it claims to hold.
    pub capacity: usize,
    /// How many it does hold.
    pub room: usize,
    /// How many polls the job with this number takes to be ready.
    pub latency: fn(usize) -> usize,
    /// How many jobs it has taken.
    pub jobs: usize,
    /// How many of its products were wrong.
    pub lies: usize,
    /// For each job that it holds, the polls to go and the product.
    pub places: Vec<Option<(usize, Point<C>)>>,
    /// How it names a job.
    pub ticket: PhantomData<T>,
}

impl<C: Curve, T> Unit<C, T> {
    /// A sound device that answers at once.
    pub fn with_room(room: usize) -> Self {
        let (multiply, places) = (Box::new(|k: &Scalar<C>, p: &Point<C>| p * k), Vec::new());
        Self {
            multiply,
            has_sums: false,
            capacity: room,
            room,
            latency: |_| 0,
            jobs: 0,
            lies: 0,
            places,
            ticket: PhantomData,
        }
    }
}

impl<C: Curve, T: Ticket> Unit<C, T> {
    fn take(&mut self, terms: &[Job<'_>]) -> Result<T, &'static str> {
        self.places.resize_with(self.room, || None);
        let place = self.places.iter().position(Option::is_none).ok_or("full")?;
        let mut sum = Point::infinity();
        for job in terms {
            let (k, point) =
                (Scalar::from_bytes(job.scalar()).unwrap(), Point::from_coordinates(job.x(), job.y()).unwrap());
            assert!(!k.is_zero() && job.is_generator() == (point == Point::generator()));
            let product = (self.multiply)(&k, &point);
            self.lies += usize::from(product != &point * &k);
            sum = if terms.len() == 1 { product } else { &sum + &product };
        }
        self.places[place] = Some(((self.latency)(self.jobs), sum));
        self.jobs += 1;
        Ok(T::new(place))
    }
}

impl<C: Curve, T: Ticket> Offload for Unit<C, T> {
    type Error = &'static str;
    type Ticket = T;

    fn supports(&self, curve: CurveId) -> bool {
        curve == C::id()
    }

    fn capacity(&self) -> usize {
        self.capacity
    }

    fn submit(&mut self, job: &Job<'_>) -> Result<T, Self::Error> {
        self.take(std::slice::from_ref(job))
    }

    fn submit_sum(&mut self, terms: &[Job<'_>; 2]) -> Option<Result<T, Self::Error>> {
        self.has_sums.then(|| self.take(terms))
    }

    fn poll(&mut self, ticket: &T, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), Self::Error>> {
        let (polls, product) = self.places.get_mut(ticket.place()).and_then(Option::take).ok_or("no such job")?;
        if polls > 0 {
            self.places[ticket.place()] = Some((polls - 1, product));
            return Poll::Pending;
        }
        for (bytes, coordinate) in [(x, product.x()), (y, product.y())] {
            bytes.fill(0);
            coordinate.into_iter().for_each(|coordinate| bytes.copy_from_slice((*coordinate).as_ref()));
        }
        Poll::Ready(Ok(()))
    }

    fn wipe(&mut self) -> Result<(), Self::Error> {
        self.places.clear();
        Ok(())
    }
}

/// The manual's example runs as a test.
#[cfg(all(doctest, feature = "p256"))]
#[doc = include_str!("../../docs/protocols.md")]
struct Protocols;

/// A generator that repeats from one run to the next.
pub fn seeded(mut state: u64) -> impl secant::rand_core::CryptoRng {
    secant::rng::from_fn(move |bytes| {
        for byte in bytes {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            *byte = ((state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8;
        }
    })
}
