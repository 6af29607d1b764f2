//! The state of a core, and what each operation does to it.

use super::operation::{ALWAYS, Kind, Operation, PC, SINK, Shift};
use super::program::{Program, RAM};

/// Where a function that was [called](Machine::call) returns to. No code is there.
const RETURN_ADDRESS: u32 = 0x7fff_fff0;
/// Arm's own registers, which read as 0 here and keep nothing.
const SYSTEM: u32 = 0xe000_0000;

/// Why a machine cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Returned,
    /// A bad address or instruction, which a real core would trap.
    Crashed,
    Asleep,
    /// It has started another program.
    Launched,
}

/// What sees the values that a core moves.
pub trait Probe {
    fn register(&mut self, _old: u32, _new: u32) {}

    fn bus(&mut self, _value: u32) {}
}

impl Probe for () {}

#[derive(Clone)]
pub struct Machine<'p> {
    pub program: &'p Program,
    pub registers: [u32; 64],
    pub ram: Box<[u8; RAM]>,
    negative: bool,
    zero: bool,
    carry: bool,
    overflow: bool,
    /// Arm's GE flags, as a mask of bytes.
    chosen: u32,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Self {
        let ram = program.ram.clone().try_into().expect("it has that length");
        Self { program, registers: [0; _], ram, negative: false, zero: false, carry: false, overflow: false, chosen: 0 }
    }

    /// The stack pointer, the link register, and the first argument's.
    fn convention(&self) -> [usize; 3] {
        if self.program.is_thumb { [13, 14, 0] } else { [2, 1, 10] }
    }

    /// Enters a function, with the stack at the top of the RAM. The other registers keep what they hold.
    pub fn call(&mut self, address: u32, arguments: [u32; 2]) {
        let [stack, link, first] = self.convention();
        self.registers[first..first + 2].copy_from_slice(&arguments);
        (self.registers[stack], self.registers[link]) = ((self.program.ram_start + RAM as u32) & !15, RETURN_ADDRESS);
        self.registers[usize::from(PC)] = address;
    }

    pub fn pc(&self) -> u32 {
        self.registers[usize::from(PC)] & !1
    }

    pub fn stack_pointer(&self) -> u32 {
        self.registers[self.convention()[0]]
    }

    /// Where the function that has just been entered will return to.
    pub fn link(&self) -> u32 {
        self.registers[self.convention()[1]] & !1
    }

    pub fn returned_value(&self) -> u32 {
        self.registers[self.convention()[2]]
    }

    #[inline(always)]
    pub fn next(&self) -> Result<&'p Operation, Stop> {
        let operation = self.program.operations.get(self.pc().wrapping_sub(self.program.flash_start) as usize / 2);
        operation.ok_or(if self.pc() == RETURN_ADDRESS { Stop::Returned } else { Stop::Crashed })
    }

    /// Passes over the next instruction. If that is an IT, the instructions that it governs lose their conditions.
    pub fn skip(&mut self) -> Result<(), Stop> {
        let skipped = self.next()?;
        self.registers[usize::from(PC)] = self.pc() + u32::from(skipped.size);
        let governed = if skipped.kind == Kind::IfThen { skipped.amount } else { 0 };
        (0..governed).try_for_each(|_| self.execute(&Operation { condition: ALWAYS, ..*self.next()? }, &mut ()))
    }

    #[inline(always)]
    pub fn step(&mut self, probe: &mut impl Probe) -> Result<(), Stop> {
        self.execute(self.next()?, probe)
    }

    #[inline(always)]
    fn execute(&mut self, op: &Operation, probe: &mut impl Probe) -> Result<(), Stop> {
        let after = self.pc() + u32::from(op.size);
        self.registers[usize::from(PC)] = after;
        if op.condition != ALWAYS && !holds(op.condition, [self.negative, self.zero, self.carry, self.overflow]) {
            return Ok(());
        }
        let (a, b) = (self.get(op.a), self.get(op.b));
        let (shifted, mut carry) =
            if op.shift == Shift::None { (b, self.carry) } else { self.shift(op.shift, b, op.amount.into()) };
        let second = shifted.wrapping_add(op.number);
        let result = match op.kind {
            Kind::Add => return self.add(op, a, second, false, probe),
            Kind::AddWithCarry => return self.add(op, a, second, self.carry, probe),
            Kind::Subtract => return self.add(op, a, !second, true, probe),
            Kind::SubtractWithCarry => return self.add(op, a, !second, self.carry, probe),
            Kind::ReverseSubtract => return self.add(op, !a, second, true, probe),
            Kind::And => a & second,
            Kind::Or => a | second,
            Kind::Xor => a ^ second,
            Kind::AndNot => a & !second,
            Kind::OrNot => a | !second,
            Kind::ShiftBy(shift, mask) => {
                let result;
                (result, carry) = self.shift(shift, a, second & u32::from(mask));
                result
            }
            Kind::IsBelow => (a < second).into(),
            Kind::IsLess => (a.cast_signed() < second.cast_signed()).into(),
            Kind::ReverseBytes => second.swap_bytes(),
            Kind::ReverseHalves(false) => second.swap_bytes().rotate_right(16),
            Kind::ReverseHalves(true) => extend(second.swap_bytes() >> 16, 16, true),
            Kind::ReverseBits => second.reverse_bits(),
            Kind::LeadingZeros => second.leading_zeros(),
            Kind::Extract(is_signed) => extend(a.rotate_right(op.amount.into()), op.c, is_signed),
            Kind::Insert => {
                let mask = extend(u32::MAX, op.c, false) << op.amount;
                self.get(op.d) & !mask | a << op.amount & mask
            }
            Kind::Pack => a & 0xffff | second & !0xffff,
            Kind::AddBytes => {
                let sums = [0, 1, 2, 3].map(|place| a.to_le_bytes()[place].overflowing_add(b.to_le_bytes()[place]));
                self.chosen = u32::from_le_bytes(sums.map(|(_, carries)| u8::from(carries).wrapping_neg()));
                u32::from_le_bytes(sums.map(|(sum, _)| sum))
            }
            Kind::SubtractHalves => {
                let [low, high] =
                    [0, 16].map(|place| extend(a >> place, 16, true).wrapping_sub(extend(b >> place, 16, true)));
                self.chosen = !(extend(low >> 31, 1, true) & 0xffff | extend(high >> 31, 1, true) << 16);
                low & 0xffff | high << 16
            }
            Kind::Select => a & self.chosen | b & !self.chosen,
            Kind::Multiply(adds) => {
                self.get(op.c).wrapping_add(a.wrapping_mul(if adds { b } else { b.wrapping_neg() }))
            }
            Kind::AddExtended(bits, is_signed) => {
                let top = b << (32 - bits);
                a.wrapping_add(if is_signed { (top as i32 >> (32 - bits)) as u32 } else { top >> (32 - bits) })
            }
            Kind::EvenBytes => b & 0x00ff_00ff,
            Kind::MultiplyHalves => self.get(op.c).wrapping_add_signed(i32::from(a as i16) * i32::from(b as i16)),
            Kind::MultiplyHigh(first, other) => (widen(a, first).wrapping_mul(widen(b, other)) >> 32) as u32,
            Kind::MultiplyLong(is_signed, adds) => {
                let before = if adds { u64::from(self.get(op.c)) << 32 | u64::from(self.get(op.d)) } else { 0 };
                self.set_high(op, widen(a, is_signed).wrapping_mul(widen(b, is_signed)).wrapping_add(before), probe)
            }
            Kind::Umaal => {
                let sum = u64::from(self.get(op.c)) + u64::from(self.get(op.d));
                self.set_high(op, u64::from(a) * u64::from(b) + sum, probe)
            }
            Kind::Load(bytes) => {
                let address = self.address(op, a, second, probe);
                self.load(address, bytes, probe)?
            }
            Kind::LoadSigned(bytes) => {
                let address = self.address(op, a, second, probe);
                extend(self.load(address, bytes, probe)?, 8 * bytes, true)
            }
            Kind::LoadPair => {
                let address = aligned(self.address(op, a, second, probe))?;
                let [low, high] = [self.load(address, 4, probe)?, self.load(address.wrapping_add(4), 4, probe)?];
                self.set(op.c, high, probe);
                low
            }
            Kind::Store(bytes) => {
                let (value, address) = (self.get(op.d), self.address(op, a, second, probe));
                return self.store(address, bytes, value, probe);
            }
            Kind::StorePair => {
                let address = aligned(self.address(op, a, second, probe))?;
                self.store(address, 4, self.get(op.d), probe)?;
                return self.store(address.wrapping_add(4), 4, self.get(op.c), probe);
            }
            Kind::LoadList(ascends) | Kind::StoreList(ascends) => return self.transfer_list(op, ascends, probe),
            Kind::Jump => {
                self.registers[usize::from(PC)] = a.wrapping_add(op.number);
                after | u32::from(self.program.is_thumb)
            }
            Kind::Branch(condition) => {
                let is_taken = holds(condition, sum_and_flags(a, !b, true).1);
                self.registers[usize::from(PC)] = if is_taken { op.number } else { after };
                return Ok(());
            }
            Kind::TableBranch(bytes) => {
                self.registers[usize::from(PC)] = after + 2 * self.load(second, bytes, probe)?;
                return Ok(());
            }
            Kind::Nothing | Kind::IfThen => return Ok(()),
            Kind::Undefined => return Err(Stop::Crashed),
            Kind::Sleep => return Err(Stop::Asleep),
            Kind::Launch => return Err(Stop::Launched),
        };
        if op.sets_flags {
            (self.negative, self.zero, self.carry) = (result >> 31 == 1, result == 0, carry);
        }
        self.set(op.d, result, probe);
        Ok(())
    }

    #[inline(always)]
    fn get(&self, register: u8) -> u32 {
        self.registers[usize::from(register % 64)]
    }

    #[inline(always)]
    fn set(&mut self, register: u8, value: u32, probe: &mut impl Probe) {
        let old = std::mem::replace(&mut self.registers[usize::from(register % 64)], value);
        if register < SINK {
            probe.register(old, value);
        }
    }

    /// Writes the high half of a product, and gives the low one.
    #[inline(always)]
    fn set_high(&mut self, op: &Operation, product: u64, probe: &mut impl Probe) -> u32 {
        self.set(op.c, (product >> 32) as u32, probe);
        product as u32
    }

    #[inline(always)]
    fn add(&mut self, op: &Operation, a: u32, b: u32, carry: bool, probe: &mut impl Probe) -> Result<(), Stop> {
        let (sum, flags) = sum_and_flags(a, b, carry);
        if op.sets_flags {
            [self.negative, self.zero, self.carry, self.overflow] = flags;
        }
        self.set(op.d, sum, probe);
        Ok(())
    }

    /// The shifted value, and the last bit that fell out.
    #[inline(always)]
    fn shift(&self, shift: Shift, value: u32, amount: u32) -> (u32, bool) {
        // With the value in the high half, the bit below it is that last one.
        let (high, split) = (u64::from(value) << 32, |wide: u64| ((wide >> 32) as u32, wide >> 31 & 1 == 1));
        match shift {
            _ if amount == 0 => (value, self.carry),
            Shift::None => (value, self.carry),
            Shift::Left => {
                let wide = u64::from(value) << amount.min(33);
                (wide as u32, wide >> 32 & 1 == 1)
            }
            Shift::Right => split(high >> amount.min(33)),
            Shift::Arithmetic => split((high.cast_signed() >> amount.min(32)).cast_unsigned()),
            Shift::Rotate => (value.rotate_right(amount), value.rotate_right(amount) >> 31 == 1),
            Shift::Extend => split(high >> 1 | u64::from(self.carry) << 63),
        }
    }

    #[inline(always)]
    fn address(&mut self, op: &Operation, base: u32, offset: u32, probe: &mut impl Probe) -> u32 {
        if op.writes_back {
            self.set(op.a, base.wrapping_add(offset), probe);
        }
        if op.is_post_indexed { base } else { base.wrapping_add(offset) }
    }

    #[inline(always)]
    fn transfer_list(&mut self, op: &Operation, ascends: bool, probe: &mut impl Probe) -> Result<(), Stop> {
        let (base, length, mut list) = (aligned(self.get(op.a))?, 4 * op.number.count_ones(), op.number);
        let moved = if ascends { base.wrapping_add(length) } else { base.wrapping_sub(length) };
        let mut address = if ascends { base } else { moved };
        while list != 0 {
            let register = if list == 1 << 15 { PC } else { list.trailing_zeros() as u8 };
            if let Kind::LoadList(_) = op.kind {
                let value = self.load(address, 4, probe)?;
                self.set(register, value, probe);
            } else {
                self.store(address, 4, self.get(register), probe)?;
            }
            (address, list) = (address.wrapping_add(4), list & (list - 1));
        }
        if op.writes_back {
            self.set(op.a, moved, probe);
        }
        Ok(())
    }

    #[inline(always)]
    fn load(&self, address: u32, bytes: u8, probe: &mut impl Probe) -> Result<u32, Stop> {
        let word =
            |memory: &[u8], start: u32| memory.get(address.wrapping_sub(start) as usize..)?.first_chunk().copied();
        let value = match word(&*self.ram, self.program.ram_start) {
            Some(word) => word,
            None => self.load_elsewhere(address, bytes)?,
        };
        let value = extend(u32::from_le_bytes(value), 8 * bytes, false);
        probe.bus(value);
        Ok(value)
    }

    fn load_elsewhere(&self, address: u32, bytes: u8) -> Result<[u8; 4], Stop> {
        let (mut word, Program { flash, flash_start, ram_start, .. }) = ([0; 4], self.program);
        let within =
            |memory: &'_ [u8], start: u32| address.wrapping_sub(start) as usize + usize::from(bytes) <= memory.len();
        match [(&flash[..], *flash_start), (&self.ram[..], *ram_start)]
            .into_iter()
            .find(|&(memory, start)| within(memory, start))
        {
            Some((memory, start)) => {
                word[..bytes.into()].copy_from_slice(&memory[(address - start) as usize..][..bytes.into()])
            }
            None if self.is_system(address) => {}
            None => return Err(Stop::Crashed),
        }
        Ok(word)
    }

    #[inline(always)]
    fn store(&mut self, address: u32, bytes: u8, value: u32, probe: &mut impl Probe) -> Result<(), Stop> {
        probe.bus(extend(value, 8 * bytes, false));
        let (offset, value) = (address.wrapping_sub(self.program.ram_start) as usize, value.to_le_bytes());
        let is_system = self.is_system(address);
        match self.ram.get_mut(offset..offset + usize::from(bytes)) {
            Some(place @ [_, _, _, _]) => place.copy_from_slice(&value),
            Some(place) => place.iter_mut().zip(value).for_each(|(place, byte)| *place = byte),
            None if is_system => {}
            None => return Err(Stop::Crashed),
        }
        Ok(())
    }

    fn is_system(&self, address: u32) -> bool {
        self.program.is_thumb && address & !0xf_ffff == SYSTEM
    }
}

/// The flags are negative, zero, carry and overflow.
#[inline(always)]
fn sum_and_flags(a: u32, b: u32, carry: bool) -> (u32, [bool; 4]) {
    let wide = u64::from(a) + u64::from(b) + u64::from(carry);
    let sum = wide as u32;
    (sum, [sum >> 31 == 1, sum == 0, wide >> 32 == 1, ((a ^ sum) & (b ^ sum)) >> 31 == 1])
}

/// An odd condition is the opposite of the one before it.
#[inline(always)]
fn holds(condition: u8, [negative, zero, carry, overflow]: [bool; 4]) -> bool {
    let cases =
        [zero, carry, negative, overflow, carry & !zero, negative == overflow, !zero & (negative == overflow), true];
    cases[usize::from(condition / 2 % 8)] != (condition % 2 == 1)
}

/// The low `bits` of `value`.
#[inline(always)]
fn extend(value: u32, bits: u8, is_signed: bool) -> u32 {
    let (top, spare) = (value << (32 - bits), 32 - bits);
    if is_signed { (top.cast_signed() >> spare).cast_unsigned() } else { top >> spare }
}

#[inline(always)]
fn widen(value: u32, is_signed: bool) -> u64 {
    if is_signed { i64::from(value.cast_signed()).cast_unsigned() } else { value.into() }
}

fn aligned(address: u32) -> Result<u32, Stop> {
    if address.is_multiple_of(4) { Ok(address) } else { Err(Stop::Crashed) }
}
