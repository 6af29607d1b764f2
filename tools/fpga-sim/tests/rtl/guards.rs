//! The rules of the register map, on the bare bus.

use secant_accel_fpga::registers::{
    COMMAND, EXPOSE, ISSUE, LOAD, PACE, PROGRAM, SEAL, STATUS, WIPE, open, operand, release, run,
};
use secant_accel_fpga::{Bus, Coprocessor, Montgomery, Refusal};
use secant_fpga_sim::{Config, Driver, Exposed, Simulator};
use secant_oracle::BigUint;

use crate::support::{WIPE_CYCLES, assemble, attach, is_coprocessor, is_fast, sample, simulate};

/// Two runs that differ only in their secrets must leave the same bits everywhere, pipeline and scratch memory included.
pub fn a_wipe_leaves_no_trace(config: Config) {
    type Ending = fn(&mut Simulator);
    let endings: [(&str, Ending); 5] = [
        ("WIPE", |simulator| simulator.write(COMMAND, WIPE)),
        ("LOAD", |simulator| simulator.write(COMMAND, LOAD)),
        ("EXPOSE", |simulator| simulator.write(COMMAND, EXPOSE)),
        ("reset", |simulator| simulator.reset_after(0)),
        ("RELEASE", |simulator| {
            simulator.sleep();
            simulator.write(COMMAND, release(1));
        }),
    ];
    for (name, ending) in endings.into_iter().take(if is_fast(config) { 5 } else { 4 }) {
        let [first, second] = [0, 1].map(|index| {
            let (mut simulator, mut driver) = attach(config);
            sample(config, index).submit(&mut *driver).unwrap();
            // Well into the ladder.
            simulator.idle(if let Config::Montgomery { .. } = config { 40_000 } else { 2001 });
            let during = simulator.snapshot().unwrap();
            ending(&mut simulator);
            simulator.idle(WIPE_CYCLES);
            (during, simulator.snapshot().unwrap())
        });
        assert!(first.0 != second.0, "the snapshots do not show the secrets");
        assert!(first.1 == second.1, "{name} leaves a trace");
    }
}

pub fn secrets_cannot_be_read_back(config: Config) {
    // The registers that show a bit that is set, in any word that the map has room for.
    let visible = |bus: &mut Simulator| -> Vec<usize> {
        (0..16).filter(|&register| (0..64).any(|word| bus.read(operand(0, register, word)) != 0)).collect()
    };
    let fill = |device: &mut Exposed<Simulator>| (0..16).for_each(|register| device.write(register, &7u8.into()));
    let mut device = Exposed::new(config, simulate(config));
    fill(&mut device);
    assert_eq!(visible(&mut device.bus).len(), 16);
    device.command(WIPE);
    assert_eq!(visible(&mut device.bus), []);

    let slow = assemble("count c0, 255\n outer: count c1, 255\n inner: loop c1, inner\n loop c0, outer\n halt");
    device.load(&slow);
    fill(&mut device);
    assert_eq!(visible(&mut device.bus), [], "before the run");
    assert_eq!(device.settle().refusal, Some(Refusal::Denied));

    device.load(&slow);
    fill(&mut device);
    device.bus.write(COMMAND, run(1, 0));
    assert_eq!(visible(&mut device.bus), [], "during the run");
    assert_eq!(device.bus.status().busy, 1);
    assert_eq!(device.settle().done, 1);
    assert_eq!(visible(&mut device.bus), [0, 1], "after the run");

    device.load(&assemble("trap"));
    fill(&mut device);
    assert_eq!(device.command(run(1, 0)).faulted, 1);
    assert_eq!(visible(&mut device.bus), [], "after a fault");

    // A program that would publish the scalar finds it gone.
    device.load(&slow);
    fill(&mut device);
    device.load(&assemble("move r0, r2\n halt"));
    assert_eq!(device.command(run(1, 0)).done, 1);
    assert_eq!(device.read(0), BigUint::ZERO);
}

pub fn bad_transfers_are_refused(config: Config) {
    use Refusal::{BadAddress, BadValue, Busy, Denied, UnknownCommand};
    let (ready, running, done) = (None, Some(1), Some(0));
    let mut device = Exposed::new(config, simulate(config));
    let program = assemble("count c0, 200\n wait: loop c0, wait\n halt\n trap");
    for (stage, offset, value, refusal) in [
        (ready, COMMAND, 0, UnknownCommand),
        (ready, COMMAND, 8, UnknownCommand),
        (running, COMMAND, 0xff, UnknownCommand),
        (ready, COMMAND, run(0, 0), BadValue),
        (ready, COMMAND, run(3, 0), BadValue),
        (ready, COMMAND, open(2), BadValue),
        (ready, COMMAND, release(2), BadValue),
        (ready, STATUS, 0, BadAddress),
        (ready, 0x24, 0, BadAddress),
        (ready, 0x110, WIPE, BadAddress),
        (ready, operand(1, 0, 0), 0, BadAddress),
        (ready, operand(0, 0, 18), 0, BadAddress),
        (ready, COMMAND, SEAL, Denied),
        (ready, PROGRAM, 0, Denied),
        (ready, ISSUE, 0xb022, Denied),
        (running, operand(0, 0, 0), 1, Busy),
        (running, COMMAND, open(1), Busy),
        (running, COMMAND, run(1, 3), Busy),
        (running, COMMAND, release(1), Busy),
        (running, PROGRAM, 2 << 16, Busy),
        (running, ISSUE, 0xb022, Busy),
        (running, PACE, 1, Busy),
        (done, operand(0, 0, 0), 1, Denied),
        (done, COMMAND, run(1, 3), Denied),
    ] {
        let case = format!("{value:#x} to {offset:#x} at {stage:?}");
        device.load(&program);
        device.write(0, &42u8.into());
        if let Some(busy) = stage {
            device.bus.write(COMMAND, run(1, 0));
            device.bus.idle(if stage == done { 500 } else { 0 });
            assert_eq!(device.bus.status().busy, busy, "{case}");
        }
        device.bus.write(offset, value);
        assert!(device.bus.interrupt(), "{case}");
        assert_eq!(device.settle().refusal, Some(refusal), "{case}");
        if stage == ready {
            assert_eq!(device.command(run(1, 0)).done, 0, "a job started after {case}");
        } else {
            assert_eq!((device.settle().done, device.read(0)), (1, 42u8.into()), "the job suffered from {case}");
        }
        assert_eq!(device.command(WIPE).refusal, None, "{case}");
    }
}

pub fn illegal_programs_fault(config: Config) {
    let mut device = Exposed::new(config, simulate(config));
    let calls = |depth| (0..depth).map(|level| format!("call to{level}\n to{level}: ")).collect::<String>() + "halt";
    for (source, faults) in [
        ("halt".into(), false),
        (calls(3), false),
        (calls(4), true),
        ("trap".into(), true),
        ("return".into(), true),
        ("again: loop c0, again".into(), true),
        // One lane of several, or the only one, has no neighbour in step.
        ("link r0, r1\n halt".into(), true),
        ("count c0, 1\n".repeat(256), true),
    ] {
        device.load(&assemble(&source));
        let status = device.command(run(1, 0));
        assert_eq!((status.faulted == 1, status.done == 1), (faults, !faults), "{source}");
    }
    device.command(EXPOSE);
    device.issue(&assemble("halt"));
    assert_eq!(device.settle().faulted, 1, "the CPU issued a flow instruction");
}

pub fn the_interrupt_follows_the_job(config: Config) {
    assert!(simulate(config).interrupt(), "without a program");
    let (simulator, mut driver) = attach(config);
    let product = sample(config, 0);
    let ticket = product.submit(&mut *driver).unwrap();
    assert!(product.poll(&mut *driver, &ticket).is_pending() && !simulator.interrupt());
    simulator.sleep();
    assert!(product.poll(&mut *driver, &ticket).is_ready() && !simulator.interrupt());
}

pub fn a_driver_that_goes_leaves_no_trace(config: Config) {
    let left = |index, keeps_bus: bool| {
        let (simulator, product) = (simulate(config), sample(config, index));
        let leave_half_way = |driver: &mut Driver| {
            product.submit(driver).unwrap();
            simulator.idle(2001);
        };
        if !keeps_bus {
            leave_half_way(&mut *config.driver(simulator.clone()).unwrap());
        } else if is_coprocessor(config) {
            let mut driver = Coprocessor::new(simulator.clone()).unwrap();
            leave_half_way(&mut driver);
            assert_eq!(driver.into_bus().status().busy, 0);
        } else {
            let mut driver = Montgomery::new(simulator.clone()).unwrap();
            leave_half_way(&mut driver);
            assert_eq!(driver.into_bus().status().busy, 0);
        }
        simulator.snapshot().unwrap()
    };
    assert!(left(0, false) == left(1, false), "a drop leaves a trace");
    assert!(left(0, true) == left(1, true), "`into_bus` leaves a trace");
}
