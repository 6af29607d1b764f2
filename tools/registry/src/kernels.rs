//! Which kernels a curve runs on each platform, for the checks that must reach every one.

use crate::curve::Curve;
use crate::field::{Field, Portable, PrimeField, TwoLanes, Umaal};

/// A back end, on the cores that share its kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    /// Compiled Rust on 64-bit limbs.
    Portable64,
    /// Compiled Rust on 32-bit limbs, as on RV32 with no multiplier.
    Portable32,
    /// Cortex-M0, M3 and M23, and RV32 with a multiplier.
    Routines,
    /// Cortex-M4, M7, M33 and ARMv7-A.
    Umaal,
    /// RV32 with carry-less multiplication.
    Zbc,
    /// ARMv7 with NEON.
    Neon,
    /// AArch64 with no PMULL.
    Aarch64,
    /// AArch64 with PMULL.
    Pmull,
    /// 32-bit x86 with SSE2.
    Sse2,
    /// 32-bit x86 with PCLMULQDQ.
    Pclmul,
    /// x86-64 with ADX and AVX2.
    Adx,
    /// The same with VPCLMULQDQ.
    Vpclmul,
    /// The same with AVX-512 IFMA.
    Avx512,
}

impl Platform {
    /// The width of a limb.
    pub const fn limb_bits(self) -> usize {
        match self {
            Self::Portable64 | Self::Aarch64 | Self::Pmull | Self::Adx | Self::Vpclmul | Self::Avx512 => 64,
            _ => 32,
        }
    }
}

impl Curve {
    /// The names of the kernels that the curve's two fields run on `platform`, in the speed-first build.
    ///
    /// Within one target, equal names are the same machine code. A generic kernel has a name for each length.
    pub fn kernels(&self, platform: Platform) -> Vec<String> {
        let mut names = match self.field {
            Field::Prime(field) => self.prime_kernels(&field, platform),
            Field::Binary(field) => binary_kernels(platform).iter().map(|k| format!("{k} f{}", field.degree)).collect(),
        };
        names.push(format!("cios {}", self.order_bits().div_ceil(platform.limb_bits())));
        names
    }

    fn prime_kernels(&self, field: &PrimeField, platform: Platform) -> Vec<String> {
        let kernels = &field.kernels;
        let limbs = self.field.bits().div_ceil(platform.limb_bits());
        let (own, shared) = (|kind: &str| format!("{kind} {self}"), |kind: &str| format!("{kind} {limbs}"));
        let portable = |sparse: &str| if kernels.portable == Portable::Cios { shared("cios") } else { own(sparse) };
        let umaal = if kernels.umaal == Umaal::AnyModulus { shared("umaal") } else { own("umaal") };
        let two_lanes = |choice: TwoLanes, scalar: String| match choice {
            TwoLanes::Paired => vec![own("paired"), scalar],
            TwoLanes::MultiplicandP192 | TwoLanes::MultiplicandP224 => vec![own("multiplicand")],
            TwoLanes::Unused => vec![scalar],
        };
        let adx_and = |others: &[(bool, &str)]| {
            let others = others.iter().filter(|&&(is_used, _)| is_used).map(|(_, kind)| own(kind));
            others.chain([own("adx")]).collect()
        };
        match platform {
            Platform::Portable64 => vec![shared("cios")],
            Platform::Portable32 => vec![portable("sparse")],
            Platform::Routines | Platform::Zbc => {
                vec![if field.is_sparse() { own("routines") } else { shared("routines") }]
            }
            Platform::Umaal => vec![umaal],
            Platform::Neon => two_lanes(kernels.neon, umaal),
            Platform::Sse2 | Platform::Pclmul => two_lanes(kernels.sse2, portable("sparse")),
            Platform::Aarch64 | Platform::Pmull => vec![own("umulh")],
            Platform::Adx | Platform::Vpclmul => adx_and(&[(kernels.has_batch_lanes, "avx2-lanes")]),
            Platform::Avx512 => adx_and(&[
                (kernels.has_batch_lanes, "ifma-lanes"),
                (kernels.horizontal.is_some(), "ifma-horizontal"),
                (self.methods.has_x86_combs, "ifma-comb"),
            ]),
        }
    }
}

fn binary_kernels(platform: Platform) -> &'static [&'static str] {
    use Platform::*;

    match platform {
        Portable64 | Portable32 | Routines | Umaal | Aarch64 => &["spaced"],
        Zbc => &["zbc"],
        Neon => &["vmull"],
        Pmull => &["pmull"],
        Sse2 => &["pmuludq"],
        Pclmul | Adx => &["pclmul"],
        Vpclmul => &["pclmul", "vpclmul-lanes"],
        Avx512 => &["pclmul", "avx512-ladder", "avx512-lanes"],
    }
}
