//! How the result of a secret operation reaches its caller.

use core::hint::black_box;
use core::mem::{ManuallyDrop, MaybeUninit};

use secant_curve::Guard;
use secant_curve::hardened::Product;
use secant_field::{Limbs, keeping_registers, overwrite};

use super::random::Source;
use crate::error::Error;

/// No stray value is likely to be this, as it would be to be `true`.
const AGREED: u32 = 0x5a69_c3a5;

/// What is cleared below the caller's frame: this many numbers, and this many words. `cargo xtask physical` checks on
/// microcontrollers that no operation goes deeper, and `tests/wiping.rs` on the host.
const STACK: [usize; 2] = if cfg!(target_os = "none") { [192, 384] } else { [1024, 4096] };
/// A binary field's product keeps more on the stack.
const BINARY_NUMBERS: usize = STACK[0] + 48;

/// A secret operation, in two parts.
pub(super) trait Operation {
    /// As long as a scalar, which decides how much stack the work takes.
    type Number: Limbs;
    /// What the first part leaves for the second. It has a [`Product`] that has not passed until the first has run.
    type State;
    type Output: PartialEq;

    const IS_BINARY: bool = false;

    /// It is a constant of zeros, so that no copying, and so no stray store, comes before the key is first read.
    const BLANK: Self::State;

    /// The multiplication, which checks itself.
    fn multiply(&self, guard: &Guard, random: &mut dyn Source, state: &mut Self::State) -> Result<(), Error>;

    /// All that follows it. This runs twice, and the results must agree.
    fn finish(&self, random: &mut dyn Source, state: &Self::State) -> Result<Self::Output, Error>;

    fn agree(first: &Self::Output, second: &Self::Output) -> bool {
        first == second
    }
}

/// An input of an operation, fetched anew. One fault then cannot change two readings alike.
#[inline(always)]
pub(super) fn anew<'a, T: ?Sized>(input: &&'a T) -> &'a T {
    black_box(input)
}

/// The product, unless it has failed its check or was never made.
#[inline(always)]
pub(super) fn passed<U: Limbs, const N: usize>(product: &Product<U, N>) -> Result<&[U; N], Error> {
    product.get().ok_or(Error::FaultDetected)
}

/// Runs `operation`. It is inlined, so that the result is checked where the caller will find it, and so that a call
/// that never happens leaves an error.
#[inline(always)]
pub(super) fn release<O: Operation>(mut rng: impl Source, operation: O) -> Result<O::Output, Error> {
    let (mut result, mut seal) = (Err(Error::FaultDetected), 0);
    keeping_registers(run_twice, &mut Call { operation, random: &mut rng, result: &mut result, seal: &mut seal });
    if O::IS_BINARY {
        clear_stack::<O::Number, BINARY_NUMBERS>()
    } else {
        clear_stack::<O::Number, { STACK[0] }>()
    }
    if seal != AGREED {
        withhold(&mut result);
    }
    result
}

/// All arguments are behind one pointer. If a fault changes that, nothing is written for the caller.
struct Call<'a, O: Operation> {
    operation: O,
    random: &'a mut dyn Source,
    result: &'a mut Result<O::Output, Error>,
    seal: &'a mut u32,
}

#[inline(never)]
fn run_twice<O: Operation>(call: &mut Call<'_, O>) {
    // Without `black_box` the compiler may pass the fields one by one. Nothing is dropped: the stack is cleared anyway,
    // and after the comparison a wipe with a stray pointer could hit the result.
    let (call, guard, mut state) = (black_box(call), Guard::enter(), ManuallyDrop::new(O::BLANK));
    let outcome = call.operation.multiply(&guard, call.random, &mut state);
    *call.result = outcome.and_then(|()| finish(call, &state));
    if black_box(&*call).result.is_ok() {
        match &*ManuallyDrop::new(finish(black_box(&mut *call), &state)) {
            Ok(again) if black_box(&*call).result.as_ref().is_ok_and(|first| O::agree(first, again)) => {
                overwrite(call.seal, AGREED)
            }
            Ok(_) => {}
            Err(cause) => *call.result = Err(*cause),
        }
    }
}

#[inline(never)]
fn finish<O: Operation>(call: &mut Call<'_, O>, state: &O::State) -> Result<O::Output, Error> {
    call.operation.finish(call.random, black_box(state))
}

/// Wipes a result that is not sealed, and keeps the cause if there is one.
#[inline(never)]
fn withhold<T>(result: &mut Result<T, Error>) {
    *result = Err(result.as_ref().err().copied().unwrap_or(Error::FaultDetected));
}

#[inline(never)]
fn clear_stack<N: Limbs, const NUMBERS: usize>() {
    black_box(&mut MaybeUninit::<([N; NUMBERS], [usize; STACK[1]])>::zeroed());
}
