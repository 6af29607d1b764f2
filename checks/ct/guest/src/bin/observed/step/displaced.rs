//! Executes one instruction on the CPU, from a copy that ends in a jump back: a debugger's displaced stepping.
//!
//! The trap flag would be simpler, but a trap takes microseconds, and hours for every case.

use std::arch::naked_asm;
use std::arch::x86_64::__cpuid_count;
use std::mem::offset_of;
use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;

use iced_x86::{Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, Register};

use super::registers::Registers;

/// An instruction and its copy.
pub struct Displaced {
    pub instruction: Instruction,
    copy: u64,
    /// The parts of XSAVE's state that it needs. Moving them is most of the cost of a step.
    components: u64,
}

/// Executable memory for the copies. An operand relative to the program counter reaches 2 GiB, so code that has none
/// within 1 GiB gets its own.
#[derive(Default)]
pub struct Pages(Vec<&'static mut [u8]>);

impl Pages {
    /// # Safety
    ///
    /// `address` is that of an instruction.
    pub unsafe fn displace(&mut self, address: u64) -> Displaced {
        const LONGEST: usize = 15;
        const JUMP_TO_FOLLOWING_ADDRESS: [u8; 6] = [0xff, 0x25, 0, 0, 0, 0];
        /// SSE, AVX and the three of AVX-512.
        const VECTOR_COMPONENTS: u64 = 0xe6;

        // SAFETY: code is followed by more of its mapping.
        let code = unsafe { std::slice::from_raw_parts(address as *const u8, LONGEST) };
        let mut decoder = Decoder::with_ip(64, code, address, DecoderOptions::NONE);
        let instruction = decoder.decode();
        let back = leave as *const () as u64;
        let bytes = [&code[..instruction.len()], &JUMP_TO_FOLLOWING_ADDRESS, &back.to_le_bytes()].concat();

        let copy = self.near(address).split_off_mut(..bytes.len()).expect("the pages have room");
        copy.copy_from_slice(&bytes);
        if instruction.is_ip_rel_memory_operand() {
            let distance = instruction.ip_rel_memory_address().wrapping_sub(copy[instruction.len()..].as_ptr() as u64);
            let distance = i32::try_from(distance.cast_signed()).expect("the pages are near the code");
            let field = decoder.get_constant_offsets(&instruction).displacement_offset();
            copy[field..][..4].copy_from_slice(&distance.to_le_bytes());
        }

        let mut factory = InstructionInfoFactory::new();
        let mut used = factory.info(&instruction).used_registers().iter().map(|used| used.register());
        let uses_vectors = used.any(|register| register.is_vector_register() || register.is_k());
        Displaced {
            instruction,
            copy: copy.as_ptr() as u64,
            components: if uses_vectors { VECTOR_COMPONENTS } else { 0 },
        }
    }

    fn near(&mut self, address: u64) -> &mut &'static mut [u8] {
        let known = self.0.iter().position(|free| address.abs_diff(free.as_ptr() as u64) < 1 << 30);
        let index = known.unwrap_or_else(|| {
            self.0.push(map_near(address));
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}

/// Below the program the kernel takes the hint. Below a library it may not, and then picks a place among them.
fn map_near(address: u64) -> &'static mut [u8] {
    const LENGTH: usize = 32 << 20;
    let hint = (address.saturating_sub(1 << 29) & !0xfff) as *mut libc::c_void;
    let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
    // SAFETY: the mapping is new, and is never removed.
    unsafe {
        let start = libc::mmap(hint, LENGTH, access, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0);
        assert_ne!(start, libc::MAP_FAILED, "{}", std::io::Error::last_os_error());
        std::slice::from_raw_parts_mut(start.cast(), LENGTH)
    }
}

/// The stepped program's registers, between its instructions.
#[repr(C, align(64))]
pub struct Context {
    /// In XSAVE's layout.
    vectors: [u8; 4096],
    pub registers: Registers,
}

impl Context {
    pub fn new() -> Self {
        const MXCSR: usize = 24;
        let mut vectors = [0; _];
        // Every exception is masked, as when a program starts.
        vectors[MXCSR..][..2].copy_from_slice(&0x1f80_u16.to_le_bytes());
        Self { vectors, registers: Registers::default() }
    }

    /// What one of AVX-512's mask registers holds.
    pub fn mask(&self, register: Register) -> u64 {
        /// Where XSAVE puts them differs between CPUs.
        static START: LazyLock<usize> = LazyLock::new(|| __cpuid_count(0xd, 5).ebx as usize);
        u64::from_le_bytes(self.vectors[*START..].as_chunks().0[register.number()])
    }

    /// # Safety
    ///
    /// The instruction is sound on these registers, and no other thread is stepping.
    pub unsafe fn execute(&mut self, Displaced { instruction, copy, components }: &Displaced) {
        let goes_on = instruction.flow_control() == FlowControl::Next || instruction.mnemonic() == Mnemonic::Syscall;
        assert!(goes_on, "cannot step over {:?}", instruction.code());
        // SAFETY: passed on from the caller.
        unsafe { enter(self, *copy, *components) }
    }
}

/// While an instruction has all the registers: the stepper's stack pointer, the copy's address, and the instruction's
/// stack pointer on the way back.
static PARKED: [AtomicUsize; 3] = [const { AtomicUsize::new(0) }; _];

/// Loads the context and jumps to the copy, from which [`leave`] returns to the caller.
#[unsafe(naked)]
unsafe extern "sysv64" fn enter(context: *mut Context, copy: u64, components: u64) {
    naked_asm!(
        r".irp kept, rbx, rbp, r12, r13, r14, r15, rdx, rdi",
        r"push \kept",
        r".endr",
        "mov [rip + {parked}], rsp",
        "mov [rip + {parked} + 8], rsi",
        "mov eax, edx",
        "xor edx, edx",
        "xrstor64 [rdi]",
        // The registers are popped from the context, with rbp standing in for rsp, which is loaded last.
        "lea rsp, [rdi + {registers}]",
        r".irp register, rax, rcx, rdx, rbx, rbp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15",
        r"pop \register",
        r".endr",
        "popfq",
        "mov rsp, [rsp - 8 * 13]",
        "jmp [rip + {parked} + 8]",
        parked = sym PARKED,
        registers = const offset_of!(Context, registers),
    )
}

/// Stores the context, and returns from [`enter`].
#[unsafe(naked)]
unsafe extern "sysv64" fn leave() {
    naked_asm!(
        "mov [rip + {parked} + 16], rsp",
        "mov rsp, [rip + {parked}]",
        "mov rsp, [rsp]",
        "lea rsp, [rsp + {end}]",
        "pushfq",
        r".irp register, r15, r14, r13, r12, r11, r10, r9, r8, rdi, rsi, rbp, [rip+{parked}+16], rbx, rdx, rcx, rax",
        r"push \register",
        r".endr",
        "mov rsp, [rip + {parked}]",
        "pop rdi",
        "pop rax",
        "xor edx, edx",
        "xsave64 [rdi]",
        "vzeroupper",
        r".irp kept, r15, r14, r13, r12, rbp, rbx",
        r"pop \kept",
        r".endr",
        "ret",
        parked = sym PARKED,
        end = const offset_of!(Context, registers) + size_of::<Registers>(),
    )
}
