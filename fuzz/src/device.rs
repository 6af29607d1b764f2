//! An offload device that is the CPU itself, with a fault if one is wanted.

use std::task::Poll;

use secant::hazmat::{Point, Scalar};
use secant::offload::{AsyncDriver, BlockingDriver, Job, Offload};
use secant::{Curve, CurveId, Error};

/// Gives the product of a job from its scalar and its point.
pub struct Device<'a, C: Curve>(pub Box<Multiply<'a, C>>);

type Multiply<'a, C> = dyn FnMut(Scalar<C>, Point<C>) -> Point<C> + 'a;

impl<C: Curve> Device<'_, C> {
    pub fn sound() -> Self {
        Self(Box::new(|k, point| point * k))
    }

    fn product(&mut self, job: &Job<'_>) -> Result<Point<C>, Error> {
        Ok(self.0(Scalar::from_bytes(job.scalar())?, Point::from_coordinates(job.x(), job.y())?))
    }
}

impl<C: Curve> BlockingDriver for Device<'_, C> {
    type Error = Error;

    fn supports(&self, curve: CurveId) -> bool {
        curve == C::id()
    }

    fn multiply(&mut self, job: &Job<'_>, x: &mut [u8], y: &mut [u8]) -> Result<(), Error> {
        write(&self.product(job)?, x, y)
    }
}

impl<C: Curve> AsyncDriver for Device<'_, C> {
    type Error = Error;

    fn supports(&self, curve: CurveId) -> bool {
        curve == C::id()
    }

    async fn multiply(&mut self, job: &Job<'_>, x: &mut [u8], y: &mut [u8]) -> Result<(), Error> {
        BlockingDriver::multiply(self, job, x, y)
    }
}

/// As a driver of its own, it also has the job for a sum. A ticket is the result, and `None` gives the job up.
impl<C: Curve> Offload for Device<'_, C> {
    type Error = Error;
    type Ticket = Option<Point<C>>;

    fn supports(&self, curve: CurveId) -> bool {
        curve == C::id()
    }

    fn submit(&mut self, job: &Job<'_>) -> Result<Self::Ticket, Error> {
        self.product(job).map(Some)
    }

    fn submit_sum(&mut self, [first, second]: &[Job<'_>; 2]) -> Option<Result<Self::Ticket, Error>> {
        let sum = self.product(first).and_then(|first| Ok(first + self.product(second)?));
        Some(sum.map(|sum| sum.x().is_ok().then_some(sum)))
    }

    fn poll(&mut self, result: &Self::Ticket, x: &mut [u8], y: &mut [u8]) -> Poll<Result<(), Error>> {
        x.fill(0);
        y.fill(0);
        Poll::Ready(result.as_ref().map_or(Ok(()), |point| write(point, x, y)))
    }

    fn wipe(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

fn write<C: Curve>(point: &Point<C>, x: &mut [u8], y: &mut [u8]) -> Result<(), Error> {
    x.copy_from_slice((*point.x()?).as_ref());
    y.copy_from_slice((*point.y()?).as_ref());
    Ok(())
}
