//! The real drivers, with big integers in and out.

use std::task::Poll;

use secant_accel_fpga::{Bus, Coprocessor, Error, Gf233, Gf283, Montgomery, Ticket};
use secant_curve::CurveId;
use secant_curve::offload::{Job, Offload};
use secant_oracle::{BigUint, Curve, Point, to_bytes};

use crate::config::Config;
use crate::simulator::Simulator;

/// Either driver.
pub type Driver = dyn Offload<Error = Error, Ticket = Ticket>;

impl Config {
    /// This accelerator's driver, on `bus`.
    pub fn driver(self, bus: impl Bus + 'static) -> Result<Box<Driver>, Error> {
        Ok(match self {
            Self::Coprocessor { bits: 233, .. } => Box::new(Coprocessor::with_field(bus, Gf233)?),
            Self::Coprocessor { bits: 283, .. } => Box::new(Coprocessor::with_field(bus, Gf283)?),
            Self::Coprocessor { .. } => Box::new(Coprocessor::new(bus)?),
            Self::Montgomery { .. } => Box::new(Montgomery::new(bus)?),
        })
    }
}

/// A point multiplication to be done.
#[derive(Clone, Debug)]
pub struct Product {
    /// The curve.
    pub curve: CurveId,
    /// In [1, n − 1].
    pub scalar: BigUint,
    /// Of order n.
    pub point: Point,
}

impl Product {
    /// `scalar`·G.
    pub fn of_generator(curve: CurveId, scalar: BigUint) -> Self {
        Self { curve, scalar, point: Curve::new(curve).generator }
    }

    /// An ordinary product, with a scalar of full length and a point that is not G. Each `index` gives another.
    pub fn sample(curve: CurveId, index: u32) -> Self {
        let oracle = Curve::new(curve);
        let scalar = BigUint::from(index + 3).modpow(&1001u32.into(), &oracle.order);
        Self { curve, scalar, point: oracle.mul_generator(&(index + 2).into()) }
    }

    /// The oracle's answer.
    pub fn expected(&self) -> Point {
        Curve::new(self.curve).mul(&self.scalar, &self.point)
    }

    /// Hands it to a driver.
    pub fn submit(&self, driver: &mut Driver) -> Result<Ticket, Error> {
        self.as_job(|job| driver.submit(&job))
    }

    /// Hands its sum with `other` to a driver.
    pub fn submit_sum(&self, other: &Self, driver: &mut Driver) -> Option<Result<Ticket, Error>> {
        self.as_job(|first| other.as_job(|second| driver.submit_sum(&[first, second])))
    }

    fn as_job<T>(&self, take: impl FnOnce(Job<'_>) -> T) -> T {
        let (x, y) = self.point.as_ref().expect("a point of order n");
        let [x, y] = [x, y].map(|coordinate| to_bytes(coordinate, self.curve.field_len()));
        let scalar = to_bytes(&self.scalar, self.curve.scalar_len());
        take(Job::new(self.curve, &scalar, &x, &y, self.point == Curve::new(self.curve).generator))
    }

    /// Asks once for the result.
    pub fn poll(&self, driver: &mut Driver, ticket: &Ticket) -> Poll<Result<Point, Error>> {
        let [mut x, mut y] = [(); 2].map(|()| vec![0; self.curve.field_len()]);
        driver.poll(ticket, &mut x, &mut y).map_ok(|()| Some((BigUint::from_bytes_be(&x), BigUint::from_bytes_be(&y))))
    }

    /// Sleeps until the interrupt, and asks for the result, as often as it takes.
    pub fn wait(&self, simulator: &Simulator, driver: &mut Driver, ticket: &Ticket) -> Result<Point, Error> {
        loop {
            simulator.sleep();
            if let Poll::Ready(outcome) = self.poll(driver, ticket) {
                return outcome;
            }
        }
    }

    /// What it takes on an idle device, from the driver's first transfer to its last. The result is checked.
    pub fn cycles(&self, config: Config) -> anyhow::Result<u64> {
        let simulator = Simulator::new(config)?;
        let mut driver = config.driver(simulator.clone())?;
        let start = simulator.cycles();
        anyhow::ensure!(self.run(&simulator, &mut *driver)? == self.expected(), "a wrong point for {self:?}");
        Ok(simulator.cycles() - start)
    }

    /// Submits it and waits.
    pub fn run(&self, simulator: &Simulator, driver: &mut Driver) -> Result<Point, Error> {
        let ticket = self.submit(driver)?;
        self.wait(simulator, driver, &ticket)
    }
}
