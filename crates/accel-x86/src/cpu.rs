//! Detection of three generations of x86-64's multiplication instructions. Each has all that the one before has.

use core::arch::x86_64::__cpuid;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::proof::proof;

cpufeatures::new!(all_but_adx, "avx2", "bmi1", "bmi2", "pclmulqdq");
cpufeatures::new!(adx, "adx");
cpufeatures::new!(vpclmul, "vpclmulqdq");
cpufeatures::new!(avx512, "avx512f", "avx512bw", "avx512vl", "avx512ifma");

proof!(
    /// Proof that the CPU has MULX, ADX, PCLMULQDQ and AVX2: Intel since Broadwell, and AMD since Zen.
    Adx,
    "adx",
    // Valgrind executes ADX but hides it from CPUID, and would otherwise check the portable code in its place.
    all_but_adx::get() && (adx::get() || cfg!(secant_observed))
);

proof!(
    /// Proof that it also has VPCLMULQDQ: Intel since Ice Lake, and AMD since Zen 3.
    Vpclmul,
    "vpclmulqdq",
    Adx::detect().is_some() && vpclmul::get()
);

proof!(
    /// Proof that it also has AVX-512 with IFMA: Intel's servers since Ice Lake, and AMD since Zen 4.
    Avx512,
    "vpclmulqdq,avx512f,avx512bw,avx512vl,avx512ifma",
    Vpclmul::detect().is_some() && avx512::get()
);

impl Adx {
    /// Whether a vector addition takes one cycle. From AMD's Zen 5, which is family 26, it takes two.
    ///
    /// Tests and the constant-time checks are always told so, to reach the code that depends on it on any CPU.
    #[inline]
    pub fn adds_in_one_cycle(self) -> bool {
        /// CPUID is slow, and slower still in a virtual machine. An SGX enclave may not use it.
        static FAMILY: AtomicU32 = AtomicU32::new(0);
        if cfg!(any(debug_assertions, secant_observed, target_env = "sgx")) {
            return true;
        }
        if FAMILY.load(Relaxed) == 0 {
            #[allow(unused_unsafe, reason = "newer compilers know that it is safe")]
            // SAFETY: every x86-64 has CPUID, and this leaf.
            let signature = unsafe { __cpuid(1) }.eax;
            FAMILY.store(((signature >> 8) & 0xf) + ((signature >> 20) & 0xff), Relaxed);
        }
        FAMILY.load(Relaxed) < 26
    }
}

impl From<Vpclmul> for Adx {
    #[inline(always)]
    fn from(_: Vpclmul) -> Self {
        Self(())
    }
}

impl From<Avx512> for Adx {
    #[inline(always)]
    fn from(_: Avx512) -> Self {
        Self(())
    }
}
