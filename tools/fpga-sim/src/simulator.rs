//! One simulated device, behind a bus of fixed latency.

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::{CString, c_char, c_int, c_void};
use std::rc::Rc;
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::Result;
use libloading::Library;
use secant_accel_fpga::Bus;
use secant_accel_fpga::registers::{STATUS, Status};

use crate::build::Model;
use crate::config::Config;
use crate::tools::rtl_files;

/// The part of a transfer's latency that the slave takes.
const SLAVE_CYCLES: u64 = 3;

type Handle = *mut c_void;

/// The functions of `bench.cpp`.
#[derive(Clone, Copy)]
struct Functions {
    create: extern "C" fn(c_int) -> Handle,
    destroy: unsafe extern "C" fn(Handle),
    reset: unsafe extern "C" fn(Handle, u64),
    interrupt: unsafe extern "C" fn(Handle) -> bool,
    idle: unsafe extern "C" fn(Handle, u64, bool) -> u64,
    transfer: unsafe extern "C" fn(Handle, bool, u16, &mut u32) -> u64,
    save: unsafe extern "C" fn(Handle, *const c_char),
    watch: unsafe extern "C" fn(Handle),
    toggles: unsafe extern "C" fn(Handle, &mut usize) -> *const u32,
}

impl Functions {
    fn load(config: Config) -> Result<Self> {
        static LOADED: LazyLock<Mutex<HashMap<Config, Functions>>> = LazyLock::new(Mutex::default);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&functions) = loaded.get(&config) {
            return Ok(functions);
        }
        let (top, parameters) = (config.top(), config.parameters());
        let model = Model { sources: rtl_files()?, top, parameters, bench: include_str!("bench.cpp") };
        let path = model.library(&config.to_string())?;
        // SAFETY: the library is built from `bench.cpp`, whose functions have these types, and is never unloaded.
        let functions = unsafe {
            let library = Box::leak(Box::new(Library::new(path)?));
            Self {
                create: *library.get(b"bench_create")?,
                destroy: *library.get(b"bench_destroy")?,
                reset: *library.get(b"bench_reset")?,
                interrupt: *library.get(b"bench_interrupt")?,
                idle: *library.get(b"bench_idle")?,
                transfer: *library.get(b"bench_transfer")?,
                save: *library.get(b"bench_save")?,
                watch: *library.get(b"bench_watch")?,
                toggles: *library.get(b"bench_toggles")?,
            }
        };
        loaded.insert(config, functions);
        Ok(functions)
    }
}

struct Bench {
    config: Config,
    functions: Functions,
    /// From `create`, and live until the drop. `Rc` keeps it on one thread.
    handle: Handle,
    latency: Cell<u64>,
    cycles: Cell<u64>,
    transfers: Cell<u64>,
}

impl Drop for Bench {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and this is its last use.
        unsafe { (self.functions.destroy)(self.handle) }
    }
}

/// A device whose clock runs only during transfers and waits. Clones share it, so a driver can own one while its caller
/// watches the clock or interferes.
#[derive(Clone)]
pub struct Simulator(Rc<Bench>);

impl Simulator {
    /// A device just out of reset, with a bus latency of 9 cycles.
    pub fn new(config: Config) -> Result<Self> {
        let functions = Functions::load(config)?;
        let handle = (functions.create)(1);
        let (latency, cycles, transfers) = (9.into(), 0.into(), 0.into());
        let simulator = Self(Rc::new(Bench { config, functions, handle, latency, cycles, transfers }));
        simulator.reset_after(0);
        simulator.idle(1);
        Ok(simulator)
    }

    /// What it simulates.
    pub fn config(&self) -> Config {
        self.0.config
    }

    /// The cycles that each transfer takes.
    pub fn latency(&self) -> u64 {
        self.0.latency.get()
    }

    /// Sets them, to three or more.
    pub fn set_latency(&self, cycles: u64) {
        self.0.latency.set(cycles.max(SLAVE_CYCLES));
    }

    /// The cycles so far.
    pub fn cycles(&self) -> u64 {
        self.0.cycles.get()
    }

    /// The transfers so far.
    pub fn transfers(&self) -> u64 {
        self.0.transfers.get()
    }

    /// Will hold `rst` high for one cycle, after this many others. That may be in the middle of a transfer.
    pub fn reset_after(&self, cycles: u64) {
        // SAFETY: the handle is live.
        unsafe { (self.0.functions.reset)(self.0.handle, cycles) };
    }

    /// The level of `irq`.
    pub fn interrupt(&self) -> bool {
        // SAFETY: the handle is live.
        unsafe { (self.0.functions.interrupt)(self.0.handle) }
    }

    /// Lets time pass.
    pub fn idle(&self, cycles: u64) {
        self.pass(cycles, false);
    }

    /// Lets time pass until `irq` is high. Panics if that takes longer than any job.
    pub fn sleep(&self) {
        self.pass(1 << 28, true);
        assert!(self.interrupt(), "no interrupt came");
    }

    /// Reads the status register.
    pub fn status(&self) -> Status {
        Status::decode(self.transfer(false, STATUS, 0)).expect("a status word")
    }

    /// Every bit that the design holds, whether or not the bus can reach it.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        let file = tempfile::NamedTempFile::new()?;
        let path = CString::new(file.path().as_os_str().as_encoded_bytes())?;
        // SAFETY: the handle is live, and the string outlives the call.
        unsafe { (self.0.functions.save)(self.0.handle, path.as_ptr()) };
        Ok(std::fs::read(file.path())?)
    }

    /// How many bits of the design changed in each cycle of `work`, which must take at least one.
    pub fn toggles(&self, work: impl FnOnce()) -> Vec<u32> {
        let (Bench { functions, handle, .. }, mut cycles) = (&*self.0, 0);
        // SAFETY: the handle is live.
        unsafe { (functions.watch)(*handle) };
        work();
        // SAFETY: the handle is live, and the bench has that many counts.
        unsafe {
            let counts = (functions.toggles)(*handle, &mut cycles);
            assert!(cycles > 0, "no time has passed");
            std::slice::from_raw_parts(counts, cycles).to_vec()
        }
    }

    fn pass(&self, cycles: u64, wakes: bool) {
        // SAFETY: the handle is live.
        let passed = unsafe { (self.0.functions.idle)(self.0.handle, cycles, wakes) };
        self.0.cycles.update(|cycles| cycles + passed);
    }

    fn transfer(&self, writes: bool, offset: u16, mut word: u32) -> u32 {
        self.idle(self.latency() - SLAVE_CYCLES);
        // SAFETY: the handle is live.
        let passed = unsafe { (self.0.functions.transfer)(self.0.handle, writes, offset, &mut word) };
        assert!(passed > 0, "the transfer at {offset:#x} was not acknowledged");
        self.0.cycles.update(|cycles| cycles + passed);
        self.0.transfers.update(|transfers| transfers + 1);
        word
    }
}

impl Bus for Simulator {
    fn read(&mut self, offset: u16) -> u32 {
        self.transfer(false, offset, 0)
    }

    fn write(&mut self, offset: u16, value: u32) {
        self.transfer(true, offset, value);
    }
}
