//! Each curve's type, and the field and method that it gets on each back end.

use secant_registry::{BinaryField, Curve, Field, Horizontal, PrimeField, curves};

use super::catalogue::title;
use super::comb::{Tables, tables};
use crate::file::{File, HEADER};
use crate::names::field_type;

/// What some back ends run a curve on.
struct Arm {
    /// The condition under which they are compiled.
    cfg: &'static str,
    /// A pattern of `Kind`.
    kinds: &'static str,
    /// An expression for the field.
    field: String,
    /// One for the method, unless it is the curve's usual one.
    method: Option<String>,
}

const ANY_ADX: &str = "Kind::Adx(cpu) | Kind::Vpclmul(cpu, _) | Kind::Avx512(cpu, _)";
const BEFORE_AVX512: &str = "Kind::Adx(cpu) | Kind::Vpclmul(cpu, _)";
/// Four lanes of a prime field lose to MULX where vector instructions take two cycles.
const WHERE_AVX2_WINS: &str = "Kind::Adx(cpu) | Kind::Vpclmul(cpu, _) if cpu.adds_in_one_cycle()";
const X86_LANES: &str = "secant_accel_x86::lanes";

fn arm(cfg: &'static str, kinds: &'static str, field: String) -> Arm {
    Arm { cfg, kinds, field, method: None }
}

/// The module of each curve, and `with_curve`.
pub fn list() -> File {
    let (mut modules, mut arms) = (String::new(), String::new());
    for curve @ Curve { name, type_name, feature, .. } in curves() {
        let (cfg, module) = (format!("#[cfg(feature = {feature:?})]"), name.to_lowercase());
        let advice = if curve.is_binary() || curve.security_bits() < 112 {
            " For talking to existing systems only."
        } else {
            ""
        };
        modules += &format!(
            "\n/// {}: {} bits of strength.{advice}\n{cfg}\n#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]\n\
             pub struct {type_name};\n\n{cfg}\nmod {module} {{\n    use super::*;\n\n    include!(\"{name}/curve.rs\");\n}}\n",
            title(curve),
            curve.security_bits(),
        );
        arms += &format!("        {cfg}\n        CurveId::{type_name} => Some(job.run::<{type_name}>()),\n");
    }
    let text = format!(
        "{HEADER}{modules}
/// Runs `job` on the curve `id`, unless its feature is off.
pub fn with_curve<J: CurveJob>(id: CurveId, job: J) -> Option<J::Output> {{
    match id {{
{arms}        _ => None,
    }}
}}
"
    );
    ("crates/curve/generated/curves.rs".to_owned(), text.into_bytes())
}

/// A curve's tables, and its implementation of `Arithmetic`.
pub fn files(curve: &Curve) -> Vec<File> {
    let Tables { mut files, tiers, x86_combs } = tables(curve);
    let (name, method) = (curve.type_name, format!("mul::{:?}", curve.methods.variable_base));
    let (family, built_in_type, built_in, [single, in_lanes]) = match &curve.field {
        Field::Prime(field) => (
            "Prime",
            format!("Montgomery<'static, Self::Coordinate, built_in::{}>", field_type(curve)),
            "Montgomery::new(&EQUATION.modulus, Default::default())",
            prime_arms(curve, field, &method),
        ),
        Field::Binary(field) => (
            "Binary",
            format!("Binary<binary::F{}, built_in::Multiplier>", field.degree),
            "Binary::new(Default::default())",
            binary_arms(field),
        ),
    };
    let arms = |arms: Vec<Arm>, [before, after]: [&str; 2]| -> String {
        let line = |Arm { cfg, kinds, field, method: own }| {
            let (group, method) = (format!("{family}Curve::new({field}, EQUATION)"), own.unwrap_or(method.clone()));
            format!(
                "            #[cfg({cfg})]\n            {kinds} => {before}job.run(\n                {group},\n                {method},\n            ){after},\n"
            )
        };
        arms.into_iter().map(line).collect()
    };
    let (single, in_lanes) = (arms(single, ["", ""]), arms(in_lanes, ["Some(", ")"]));
    let tiers: String = tiers.iter().map(|(tier, comb)| format!("    Tier::{tier} => {comb},\n")).collect();
    let (x86_combs, public_comb) = x86_combs.map_or_else(Default::default, |[lanes, flat]| {
        let table = |name: &str, comb: String| format!("\n#[cfg(backend_adx)]\nstatic {name}: Comb<Coordinate> =\n    {comb};\n");
        let method = "\n    #[cfg(backend_adx)]\n    fn public_comb() -> &'static Comb<Coordinate> {\n        &LANE_COMB\n    }\n";
        let check = "#[cfg(backend_adx)]\nconst _: () = assert!(mul::is_flat(FLAT_COMB.shape));\n";
        (table("LANE_COMB", lanes) + &table("FLAT_COMB", flat) + check, method)
    });
    let one = if curve.is_binary() { "limbs_from_be(&[1])" } else { "*EQUATION.modulus.r()" };
    let (field_bits, order_bits) = (curve.field.bits(), curve.order_bits());
    let text = format!(
        r#"{HEADER}
type Coordinate = [Limb; limbs_for({field_bits})];

const EQUATION: &{family}Equation<Coordinate> = &{family}Equation::new({name}::ID.parameters());

static COMB: Comb<Coordinate> = match TIER {{
{tiers}}};
{x86_combs}
impl Order for {name} {{
    type Scalar = [Limb; limbs_for({order_bits})];

    fn order() -> &'static Modulus<Self::Scalar> {{
        &const {{ Modulus::new(limbs_from_be(Self::ID.parameters().order)).expect("n is odd") }}
    }}
}}

impl Domain for {name} {{
    type Coordinate = Coordinate;

    const ID: CurveId = CurveId::{name};
    const GENERATOR: Point<Self> = Affine {{
        x: limbs_from_be(Self::ID.parameters().generator_x),
        y: limbs_from_be(Self::ID.parameters().generator_y),
    }};

    fn comb() -> &'static Comb<Coordinate> {{
        &COMB
    }}
{public_comb}}}

impl Arithmetic for {name} {{
    type BuiltIn = {family}Curve<'static, {built_in_type}>;
    type Method = {method};

    #[inline(always)]
    fn built_in() -> Self::BuiltIn {{
        {family}Curve::new({built_in}, EQUATION)
    }}

    #[inline(always)]
    fn with_group<J: GroupJob<Coordinate>>(guard: &Guard, job: J) -> J::Output {{
        match guard.kind() {{
{single}            _ => job.run(Self::built_in(), {method}),
        }}
    }}

    #[cfg(feature = "batch")]
    fn with_lanes<J: LaneJob<Coordinate>>(guard: &Guard, job: J) -> Option<J::Output> {{
        match guard.kind() {{
{in_lanes}            _ => None,
        }}
    }}
{OPERATIONS}}}

#[cfg(feature = "hazmat")]
impl Algebra for {name} {{
    const ONE: Coordinate = {one};
{ALGEBRA}}}
"#
    );
    files.push((format!("crates/curve/generated/{curve}/curve.rs"), text.into_bytes()));
    files
}

/// The arms for one point at a time, and those for a point in each lane.
fn prime_arms(curve: &Curve, PrimeField { kernels, .. }: &PrimeField, method: &str) -> [Vec<Arm>; 2] {
    let name = field_type(curve);
    let montgomery = |kernel: String| format!("Montgomery::new(&EQUATION.modulus, {kernel})");
    let (adx, ifma) = (
        montgomery(format!("secant_accel_x86::prime::{name}::new(cpu)")),
        format!("{X86_LANES}::ifma::{name}::new(wide)"),
    );
    let sse2 = |cpu: &str| format!("secant_accel_x86::i686::prime::{name}::field({cpu}, &EQUATION.modulus)");

    let mut single = vec![arm("backend_adx", ANY_ADX, adx.clone())];
    let horizontal = kernels.horizontal.map(|_| format!("{X86_LANES}::horizontal::{name}::new(wide, {adx})"));
    if kernels.horizontal == Some(Horizontal::P384) {
        // Its products are one long chain, and too short to make up for vector instructions of two cycles.
        let kinds = "Kind::Avx512(cpu, wide) if cpu.adds_in_one_cycle()";
        single.splice(..0, horizontal.map(|field| arm("backend_adx", kinds, field)));
    } else if horizontal.is_some() || curve.methods.has_x86_combs {
        let lanes = format!("mul::LaneComb {{ lanes: PrimeCurve::new({ifma}, EQUATION), comb: &LANE_COMB }}");
        let with = |comb: &str| curve.methods.has_x86_combs.then(|| format!("mul::OwnComb({method}, {comb})"));
        let method = with(&lanes);
        (single[0].kinds, single[0].method) = (BEFORE_AVX512, with("mul::FlatComb(|| &FLAT_COMB)"));
        single.push(Arm { method, ..arm("backend_adx", "Kind::Avx512(cpu, wide)", horizontal.unwrap_or(adx)) });
    }
    single.extend([
        arm("backend_i686", "Kind::Sse2(cpu)", sse2("cpu")),
        arm("backend_i686", "Kind::Pclmul(cpu)", sse2("cpu.into()")),
        arm(
            "backend_armv7",
            "Kind::Neon(cpu)",
            format!("secant_accel_neon::armv7::{name}::field(cpu, &EQUATION.modulus)"),
        ),
        arm(
            "backend_aarch64",
            "Kind::Umulh | Kind::Pmull(_)",
            montgomery(format!("secant_accel_neon::aarch64::prime::{name}")),
        ),
    ]);
    let in_lanes = vec![
        arm("backend_adx", WHERE_AVX2_WINS, format!("{X86_LANES}::avx2::{name}::new(cpu)")),
        arm("backend_adx", "Kind::Avx512(_, wide)", ifma),
    ];
    [single, if kernels.has_batch_lanes { in_lanes } else { Vec::new() }]
}

/// The same for a binary field. An AArch64 CPU with no PMULL has nothing better than the built-in back end.
fn binary_arms(BinaryField { degree, .. }: &BinaryField) -> [Vec<Arm>; 2] {
    let by_words = || format!("Binary::<binary::F{degree}, _>::new(cpu)");
    let with_kernel = |parts: &str| format!("Binary::<binary::F{degree}, _, _>::with_kernel({parts})");
    let with_ladders = |kind: &str| with_kernel(&format!("cpu, {X86_LANES}::Ladders::{kind}"));
    let single = vec![
        arm("backend_adx", "Kind::Adx(cpu)", with_ladders("Adx(cpu)")),
        arm("backend_adx", "Kind::Vpclmul(cpu, wide)", with_ladders("Vpclmul(wide)")),
        arm("backend_adx", "Kind::Avx512(cpu, wide)", with_ladders("Avx512(wide)")),
        arm("backend_i686", "Kind::Sse2(cpu)", with_kernel("Spaced, cpu")),
        arm("backend_i686", "Kind::Pclmul(cpu)", with_kernel("Spaced, cpu")),
        arm("backend_armv7", "Kind::Neon(cpu)", with_kernel("Spaced, cpu")),
        arm("backend_aarch64", "Kind::Pmull(cpu)", by_words()),
    ];
    [
        single,
        ["Kind::Vpclmul(_, cpu)", "Kind::Avx512(_, cpu)"].map(|kinds| arm("backend_adx", kinds, by_words())).into(),
    ]
}

/// The same for every curve. As default methods they would be compiled again in each crate that calls them.
const OPERATIONS: &str = r#"
    #[inline(never)]
    fn mul_generator(guard: &Guard, k: &SecretScalar<Self>) -> Point<Self> {
        Self::with_group(guard, operations::MulGenerator(k))
    }

    #[inline(never)]
    fn mul(guard: &Guard, k: &SecretScalar<Self>, p: &Point<Self>) -> Point<Self> {
        Self::with_group(guard, operations::Mul(k, p))
    }

    #[inline(never)]
    fn mul_x(guard: &Guard, k: &SecretScalar<Self>, p: &Point<Self>) -> Coordinate {
        Self::with_group(guard, operations::MulX(k, p))
    }

    fn add(guard: &Guard, p: &Point<Self>, q: &Point<Self>) -> Point<Self> {
        Self::with_group(guard, operations::Add(p, q))
    }

    fn negate(_: &Guard, p: &Point<Self>) -> Point<Self> {
        operations::negate(&Self::built_in(), p)
    }

    #[inline(never)]
    fn holds_vartime(guard: &Guard, claim: &Claim<'_, Self>) -> bool {
        Self::with_group(guard, operations::HoldsVartime(claim))
    }

    fn double_mul_vartime(guard: &Guard, scalars: &[PublicScalar<Self>; 2], q: &Point<Self>) -> Point<Self> {
        Self::with_group(guard, operations::DoubleMulVartime(scalars, q))
    }

    fn prepare_vartime(_: &Guard, key: &Point<Self>, table: &mut [u8]) {
        operations::prepare_vartime::<Self, _>(&Self::built_in(), key, table);
    }

    #[inline(never)]
    fn holds_prepared_vartime(guard: &Guard, claim: &Claim<'_, Self, KeyTable<'_>>) -> bool {
        Self::with_group(guard, operations::HoldsPreparedVartime(claim))
    }

    fn sum_has_x_vartime(guard: &Guard, products: &[Point<Self>; 2], r: &PublicScalar<Self>) -> bool {
        Self::with_group(guard, operations::SumHasXVartime(products, r))
    }

    #[inline(never)]
    fn validate(guard: &Guard, p: &Point<Self>) -> Result<(), Invalid> {
        Self::with_group(guard, operations::Validate(p))
    }

    fn decompress(guard: &Guard, x: &Coordinate, bit: bool) -> Result<Point<Self>, Invalid> {
        Self::with_group(guard, operations::Decompress(x, bit))
    }

    fn compression_bit(guard: &Guard, p: &Point<Self>) -> bool {
        Self::with_group(guard, operations::CompressionBit(p))
    }

    #[cfg(feature = "hardened")]
    #[inline(always)]
    fn mul_checked(
        guard: &Guard,
        blinding: hardened::Blinding<Self::Scalar>,
        base: hardened::Base<'_, Self>,
        product: &mut hardened::Product<Coordinate, 2>,
    ) {
        Self::with_group(guard, hardened::CheckedMul(blinding, base, product));
    }

    #[cfg(feature = "batch")]
    #[inline(never)]
    fn mul_many(
        guard: &Guard,
        k: &batch::Chunk<SecretScalar<Self>>,
        p: Option<&[Point<Self>; batch::CHUNK]>,
    ) -> batch::Points<Self> {
        batch::mul_many(guard, k, p)
    }

    #[cfg(feature = "batch")]
    #[inline(never)]
    fn hold_many_vartime(guard: &Guard, claims: &batch::Chunk<Claim<'_, Self>>) -> [bool; batch::CHUNK] {
        batch::hold_many_vartime(guard, claims)
    }
"#;

/// Likewise. Inlining a field product spares a call and two copies; debug builds keep the call, to save build time.
const ALGEBRA: &str = r#"
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field_product(a: &Coordinate, b: Option<&Coordinate>) -> Coordinate {
        Self::with_group(&Guard::enter_narrow(), elements::Product(a, b))
    }

    fn field_inverse(guard: &Guard, a: &Coordinate) -> Coordinate {
        Self::with_group(guard, elements::Inverse(a))
    }

    fn field_root(guard: &Guard, a: &Coordinate) -> (Coordinate, secant_field::Mask) {
        Self::with_group(guard, elements::Root(a))
    }

    fn lift(guard: &Guard, p: &Point<Self>) -> Stored<Self> {
        Self::with_group(guard, points::Lift::<Self>(p))
    }

    fn sum(guard: &Guard, p: &Stored<Self>, q: Option<&Stored<Self>>) -> Stored<Self> {
        Self::with_group(guard, points::Sum::<Self>(p, q))
    }

    fn to_affine(guard: &Guard, p: &Stored<Self>) -> Point<Self> {
        Self::with_group(guard, points::ToAffine::<Self>(p))
    }

    fn to_affine_many(guard: &Guard, points: &[Stored<Self>], affine: &mut [Point<Self>; AFFINE_BATCH]) {
        Self::with_group(guard, points::ToAffineMany::<Self>(points, affine))
    }

    fn mul_projective(guard: &Guard, k: &SecretScalar<Self>, p: &Stored<Self>) -> Stored<Self> {
        Self::with_group(guard, points::Mul(k, p))
    }

    fn multi_mul(guard: &Guard, terms: Terms<'_, &SecretScalar<Self>, Self>) -> Stored<Self> {
        Self::with_group(guard, points::MultiMul(terms))
    }

    fn multi_mul_vartime(guard: &Guard, terms: Terms<'_, PublicScalar<Self>, Self>) -> Stored<Self> {
        Self::with_group(guard, points::MultiMulVartime(terms))
    }

    fn fill_table(guard: &Guard, base: &Point<Self>, table: &mut mul::BaseTable<Coordinate>) {
        Self::with_group(guard, points::FillTable::<Self>(base, table))
    }

    fn mul_table(guard: &Guard, k: &SecretScalar<Self>, table: &mul::BaseTable<Coordinate>) -> Stored<Self> {
        Self::with_group(guard, points::MulTable(k, table))
    }
"#;
