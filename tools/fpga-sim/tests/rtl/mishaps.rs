//! The drivers when things go wrong. A job ends in the right point or an error, and the next one works.

use std::cell::Cell;
use std::rc::Rc;
use std::task::Poll;

use secant_accel_fpga::registers::{COMMAND, WIPE, operand};
use secant_accel_fpga::{Bus, Coprocessor, Error, Montgomery, Refusal};
use secant_curve::CurveId;
use secant_curve::offload::Job;
use secant_fpga_sim::{Config, Driver, Product, Simulator};
use secant_oracle::Point;

use crate::support::{assemble, attach, is_coprocessor, sample, simulate};

pub fn a_reset_at_any_time(config: Config) {
    let (simulator, mut driver) = attach(config);
    let (product, start) = (sample(config, 0), simulator.cycles());
    let expected = Ok(product.expected());
    assert_eq!(product.run(&simulator, &mut *driver), expected);
    let length = simulator.cycles() - start;

    // 13 is prime to the latency, so resets fall in every cycle of a transfer.
    let during_transfers = (0..400).chain(length - 150..length).step_by(13);
    let mut failures = 0;
    for delay in during_transfers.chain((1..6).map(|sixth| length * sixth / 6)) {
        simulator.idle(1024);
        simulator.reset_after(delay);
        let outcome = product.run(&simulator, &mut *driver);
        assert!(outcome == expected || outcome == Err(Error::Reset), "after {delay} cycles: {outcome:?}");
        failures += usize::from(outcome.is_err());
    }
    assert!(failures >= 40, "only {failures} resets hit a job");
    assert_eq!(product.run(&simulator, &mut *driver), expected);

    simulator.reset_after(0);
    simulator.idle(1);
    assert_eq!(driver.wipe(), Ok(()));
    assert!(!simulator.interrupt());
}

/// A bus on which other code gets one turn, as an interrupt handler would.
#[derive(Clone)]
struct Shared {
    simulator: Simulator,
    /// The transfer before which it does.
    turn: Rc<Cell<u64>>,
    intrude: fn(&mut Simulator),
}

impl Shared {
    fn new(config: Config, intrude: fn(&mut Simulator)) -> Self {
        Self { simulator: simulate(config), turn: Rc::new(u64::MAX.into()), intrude }
    }

    fn simulator(&mut self) -> &mut Simulator {
        if self.simulator.transfers() == self.turn.get() {
            (self.intrude)(&mut self.simulator);
        }
        &mut self.simulator
    }

    /// Intrudes before each transfer of a job in turn.
    fn check(&self, driver: &mut Driver, product: &Product, is_fitting: fn(Error) -> bool) {
        let (simulator, expected) = (&self.simulator, product.expected());
        let mut run = || -> Result<Point, Error> {
            simulator.idle(1024);
            let ticket = product.submit(driver)?;
            // A wipe raises no interrupt, so this cannot sleep.
            loop {
                if let Poll::Ready(outcome) = product.poll(driver, &ticket) {
                    return outcome;
                }
                simulator.idle(if product.curve.is_binary() { 2000 } else { 60_000 });
            }
        };
        let start = simulator.transfers();
        assert_eq!(run(), Ok(expected.clone()));
        let (transfers, mut failures) = (simulator.transfers() - start, 0);
        for place in 0..transfers {
            self.turn.set(simulator.transfers() + place);
            match run() {
                Ok(point) => assert_eq!(point, expected, "before transfer {place}"),
                Err(error) => {
                    assert!(is_fitting(error), "before transfer {place}: {error}");
                    failures += 1;
                }
            }
        }
        assert!(failures >= transfers - 3, "only {failures} of {transfers} intrusions were noticed");
        assert_eq!(run(), Ok(expected));
    }
}

impl Bus for Shared {
    fn read(&mut self, offset: u16) -> u32 {
        self.simulator().read(offset)
    }

    fn write(&mut self, offset: u16, value: u32) {
        self.simulator().write(offset, value);
    }
}

/// It waits for the end, so the driver's next transfer does not find the device busy.
fn wipe(simulator: &mut Simulator) {
    simulator.write(COMMAND, WIPE);
    simulator.idle(1024);
}

fn follows_a_wipe(error: Error) -> bool {
    matches!(error, Error::Wiped | Error::Refused(Refusal::Denied))
}

pub fn a_wipe_at_any_time(config: Config) {
    let bus = Shared::new(config, wipe);
    bus.check(&mut *config.driver(bus.clone()).unwrap(), &sample(config, 0), follows_a_wipe);
}

pub fn a_split_job_at_any_time(config: Config) {
    let (bus, product) = (Shared::new(config, wipe), sample(config, 0));
    let mut driver = Coprocessor::new(bus.clone()).unwrap();
    driver.split_generator(Some(product.curve)).unwrap();
    bus.check(&mut driver, &Product::of_generator(product.curve, product.scalar), follows_a_wipe);
}

pub fn a_stray_transfer_at_any_time(config: Config) {
    let bus = Shared::new(config, |simulator| simulator.write(COMMAND, 0x99));
    let mut driver = config.driver(bus.clone()).unwrap();
    let product = sample(config, 0);
    bus.check(&mut *driver, &product, |error| error == Error::Refused(Refusal::UnknownCommand));

    let ticket = product.submit(&mut *driver).unwrap();
    bus.simulator.clone().write(operand(0, 2, 0), 1);
    assert_eq!(product.wait(&bus.simulator, &mut *driver, &ticket), Err(Error::Refused(Refusal::Busy)));
}

pub fn every_outstanding_job_is_told(config: Config) {
    let (simulator, mut driver) = attach(config);
    let (driver, product) = (&mut *driver, sample(config, 0));
    let [first, second] = [(); 2].map(|()| product.submit(driver).unwrap());
    simulator.reset_after(100);
    assert_eq!(product.wait(&simulator, driver, &first), Err(Error::Reset));
    assert_eq!(product.submit(driver).err(), Some(Error::Reset));
    assert_eq!(product.wait(&simulator, driver, &second), Err(Error::Reset));
    assert!(!simulator.interrupt());
    assert_eq!(product.run(&simulator, driver), Ok(product.expected()));
}

pub fn bad_programs_give_errors(config: Config) {
    let (simulator, product) = (simulate(config), sample(config, 0));
    let with_program = |program: Vec<u16>| -> Result<Box<Driver>, Error> {
        if is_coprocessor(config) {
            let mut driver = Coprocessor::new(simulator.clone())?;
            driver.load(program.leak()).map(|()| Box::new(driver) as _)
        } else {
            let mut driver = Montgomery::new(simulator.clone())?;
            driver.load(program.leak()).map(|()| Box::new(driver) as _)
        }
    };
    assert_eq!(with_program(vec![0; 257]).err(), Some(Error::ProgramTooLong));
    let mut driver = with_program(assemble("halt")).unwrap();
    assert_eq!(product.run(&simulator, &mut *driver), Ok(product.point.clone()));

    // The first runs into the traps behind it, and not into what is left of the standard program.
    for (source, error) in [("set r0, 1", Error::Fault), ("spin: jump spin", Error::Timeout)] {
        let mut driver = with_program(assemble(source)).unwrap();
        let ticket = product.submit(&mut *driver).unwrap();
        let outcome = (0..1 << 20).map(|_| product.poll(&mut *driver, &ticket)).find(Poll::is_ready);
        assert_eq!(outcome, Some(Poll::Ready(Err(error))));
        assert!(simulator.status().busy == 0 && !simulator.interrupt());
    }
}

pub fn bad_calls_give_errors(config: Config) {
    let (simulator, mut driver) = attach(config);
    let (driver, product) = (&mut *driver, sample(config, 0));
    for curve in [if is_coprocessor(config) { CurveId::P521 } else { CurveId::Sect163k1 }, CurveId::Sect233k1] {
        assert_eq!(Product::sample(curve, 0).submit(driver).err(), Some(Error::Unsupported(curve)));
    }
    assert_eq!(driver.submit(&Job::new(product.curve, &[1], &[2], &[3], false)).err(), Some(Error::WrongLength));

    let wiped = product.submit(driver).unwrap();
    assert_eq!(product.submit(driver).err(), Some(Error::Full));
    driver.wipe().unwrap();
    let ticket = product.submit(driver).unwrap();
    assert_eq!(product.poll(driver, &wiped), Poll::Ready(Err(Error::UnknownTicket)));
    assert_eq!(driver.poll(&ticket, &mut [0; 3], &mut []), Poll::Ready(Err(Error::WrongLength)));
    assert_eq!(product.wait(&simulator, driver, &ticket), Ok(product.expected()));
    assert_eq!(product.poll(driver, &ticket), Poll::Ready(Err(Error::UnknownTicket)));
}
