//! A few point multiplications on their way through a device.

use core::task::Poll;

use secant_curve::Affine;
use secant_field::{Array, Limbs, overwrite};
use zeroize::Zeroizing;

use super::{Job, Offload, OffloadError, Outcome};
use crate::buffer::to_array;
use crate::scalar::Scalar;
use crate::{Backend, Curve};

pub(super) type Point<C> = Affine<<C as secant_curve::Arithmetic>::Coordinate>;

/// One multiplication. The numbers are fields throughout, because the unused part of an enum would carry copies from
/// the stack that no drop wipes.
struct Product<C: Curve, D: Offload> {
    k: Scalar<C>,
    /// The operand, and then the result.
    point: Point<C>,
    state: State<D::Ticket>,
}

enum State<Ticket> {
    Waiting,
    Submitted(Ticket),
    Done,
}

/// `N` multiplications, of which as many run at once as the device allows.
pub(super) struct Products<C: Curve, D: Offload, const N: usize> {
    products: [Product<C, D>; N],
    /// The first failure. It is held back until no job is left in the device.
    failure: Option<OffloadError<D::Error>>,
    is_finished: bool,
}

impl<C: Curve, D: Offload, const N: usize> Products<C, D, N> {
    /// Submits the first job. A scalar of 0 needs none, and gives infinity.
    pub fn start(device: &mut D, terms: [(Scalar<C>, Point<C>); N]) -> Outcome<Self, D> {
        if !device.supports(C::ID) {
            return Err(OffloadError::Unsupported(C::ID));
        }
        let mut products = Self { products: terms.map(Product::new), failure: None, is_finished: false };
        products.submit(device)?;
        Ok(products)
    }

    pub fn poll(&mut self, device: &mut D) -> Poll<Outcome<[Point<C>; N], D>> {
        if self.is_finished {
            return Poll::Ready(Err(OffloadError::Finished));
        }
        for product in &mut self.products {
            if let State::Submitted(ticket) = &product.state
                && let Poll::Ready(outcome) = collect::<C, D>(device, ticket)
            {
                product.state = State::Done;
                match outcome {
                    Ok(point) => product.point = point,
                    Err(failure) => _ = self.failure.get_or_insert(failure),
                }
            }
        }
        if self.failure.is_none() {
            self.failure = self.submit(device).err();
        }
        if self.outstanding() > 0 {
            return Poll::Pending;
        }
        self.is_finished = true;
        Poll::Ready(self.failure.take().map_or_else(|| Ok(self.products.each_ref().map(|product| product.point)), Err))
    }

    fn outstanding(&self) -> usize {
        self.products.iter().filter(|product| matches!(product.state, State::Submitted(_))).count()
    }

    /// Fails only if the device refuses a job while it has none of ours: otherwise it may merely be full.
    fn submit(&mut self, device: &mut D) -> Outcome<(), D> {
        let mut outstanding = self.outstanding();
        for product in &mut self.products {
            let Product { k, point: p, state: State::Waiting } = product else { continue };
            if outstanding >= device.capacity().max(1) {
                break;
            }
            let (k, [x, y]) = (k.to_bytes(), [&p.x, &p.y].map(to_array::<C::FieldBytes>));
            match device.submit(&Job::new(C::ID, (*k).as_ref(), x.as_ref(), y.as_ref(), *p == C::GENERATOR)) {
                Ok(ticket) => product.state = State::Submitted(ticket),
                Err(error) if outstanding == 0 => return Err(OffloadError::Device(error)),
                Err(_) => break,
            }
            outstanding += 1;
        }
        Ok(())
    }
}

/// A job's result, validated.
fn collect<C: Curve, D: Offload>(device: &mut D, ticket: &D::Ticket) -> Poll<Outcome<Point<C>, D>> {
    let mut bytes = Zeroizing::new([C::FieldBytes::filled(0); 2]);
    let [x, y] = &mut *bytes;
    device.poll(ticket, x.as_mut(), y.as_mut()).map(|outcome| {
        outcome.map_err(OffloadError::Device)?;
        let point = Affine { x: Limbs::from_be_bytes(x.as_ref()), y: Limbs::from_be_bytes(y.as_ref()) };
        C::validate(Backend::current(), &point).map_err(|invalid| OffloadError::InvalidPoint(invalid.into()))?;
        Ok(point)
    })
}

impl<C: Curve, D: Offload> Product<C, D> {
    fn new((k, p): (Scalar<C>, Point<C>)) -> Self {
        let (point, state) = if k.is_zero() { (Affine::INFINITY, State::Done) } else { (p, State::Waiting) };
        Self { k, point, state }
    }
}

/// A shared secret is among the results.
impl<C: Curve, D: Offload> Drop for Product<C, D> {
    fn drop(&mut self) {
        overwrite(&mut self.point, Affine::INFINITY);
    }
}
