//! Spells a program as SSE2 intrinsics, and leaves the registers to the compiler.
//!
//! Narrow lanes are the low halves of the 64-bit lanes, where PMULUDQ reads them, and a word is the low 64-bit lane.
//! The other bits hold leftovers that nothing reads. Functions that are not intrinsics are in `i686/lanes.rs`.

use super::program::{Op, Program, Step, Value};

pub fn function(program: &Program) -> String {
    let is_carryless = program.steps.iter().any(|step| matches!(step.op, Op::Carryless | Op::Spread));
    let multiplier = if is_carryless { ", multiplier: impl Multiplier" } else { "" };
    let name = |Value(step, result): Value| match program.steps[step].op {
        Op::Load(..) => format!("v{step}[{result}]"),
        _ => format!("v{step}"),
    };
    let statement = |(index, step): (usize, &Step)| {
        let binding = if step.is_store() { String::new() } else { format!("let v{index} = ") };
        let operands: Vec<String> = step.operands.iter().copied().map(name).collect();
        format!("        {binding}{};\n", expression(step.op, &operands))
    };
    let body: String = program.needed_steps().map(statement).collect();
    format!(
        "
#[inline(always)]
pub(super) unsafe fn {}({}{multiplier}) {{
    // SAFETY: every access is within an argument, and the caller vouches for the outputs and the instructions.
    unsafe {{
{body}    }}
}}
",
        program.name,
        program.parameters(),
    )
}

fn expression(op: Op, operands: &[String]) -> String {
    let [x, y, z] = [0, 1, 2].map(|index| operands.get(index).map_or("", String::as_str));
    let source = |(name, first)| format!("{name}.as_ptr().add({first})");
    let destination = |(name, first)| format!("{name}.cast::<u32>().add({first})");
    match op {
        Op::Load(places, count) => format!("load{count}({})", places.map(source).join(", ")),
        Op::Store(places) => {
            format!("store{}({}, [{}])", operands.len(), places.map(destination).join(", "), operands.join(", "))
        }
        Op::Constant([low, high]) => format!("constant({low:#x}, {high:#x})"),
        Op::Add => format!("_mm_add_epi32({x}, {y})"),
        Op::Sub => format!("_mm_sub_epi32({x}, {y})"),
        Op::And => format!("_mm_and_si128({x}, {y})"),
        Op::Shl(count) => format!("_mm_slli_epi32::<{count}>({x})"),
        Op::Shr(count) => format!("_mm_srli_epi32::<{count}>({x})"),
        Op::AddShr(count) => format!("_mm_add_epi32({x}, _mm_srli_epi32::<{count}>({y}))"),
        Op::AddSign => format!("_mm_add_epi32({x}, _mm_srai_epi32::<31>({y}))"),
        Op::Sign => format!("sign({x})"),
        Op::Insert(count) => format!("_mm_or_si128({x}, _mm_slli_epi32::<{count}>({y}))"),
        Op::Select => format!("_mm_xor_si128({z}, _mm_and_si128({x}, _mm_xor_si128({y}, {z})))"),
        Op::Raise => format!("_mm_slli_si128::<8>({x})"),
        Op::Lower | Op::HighWord => format!("_mm_srli_si128::<8>({x})"),
        Op::Broadcast(lane) => format!("_mm_shuffle_epi32::<{:#04x}>({x})", 0xaa * lane),

        Op::LoadQuad(place) => format!("load_quad({})", source(place)),
        Op::QuadConstant(value) => format!("_mm_set1_epi32({value:#x}_u32.cast_signed())"),
        Op::Slide(lanes @ 0..) => format!("_mm_slli_si128::<{}>({x})", 4 * lanes),
        Op::Slide(lanes) => format!("_mm_srli_si128::<{}>({x})", -4 * lanes),
        Op::Pick([i, j]) => format!("shuffle::<{:#04x}>({x}, {y})", 0x05 * i + 0x50 * j),

        Op::WideConstant([low, high]) => format!("constant({low:#x}, {high:#x})"),
        Op::Mul { is_signed: true } | Op::MulAdd { is_signed: true } => panic!("SSE2 has no signed product"),
        Op::Mul { .. } | Op::MulLow => format!("_mm_mul_epu32({x}, {y})"),
        Op::MulAdd { .. } => format!("mul_add({x}, {y}, {z})"),
        Op::WideAdd => format!("_mm_add_epi64({x}, {y})"),
        Op::WideSub => format!("_mm_sub_epi64({x}, {y})"),
        Op::WideAddShr(count) => format!("_mm_add_epi64({x}, _mm_srli_epi64::<{count}>({y}))"),
        Op::Narrow(0) | Op::LowWord => x.to_owned(),
        Op::WideShr(count) | Op::Narrow(count) | Op::WordShr(count) => format!("_mm_srli_epi64::<{count}>({x})"),
        Op::StoreWide((name, index)) => format!("_mm_storeu_si128({name}.cast::<__m128i>().add({index}), {x})"),

        Op::LoadWord(place, limbs) => format!("load_word::<{limbs}>({})", source(place)),
        Op::StoreWord(place, limbs) => format!("store_word::<{limbs}>({}, {x})", destination(place)),
        Op::WordXor | Op::WideXor => format!("_mm_xor_si128({x}, {y})"),
        Op::WordShl(count) => format!("_mm_slli_epi64::<{count}>({x})"),
        Op::Carryless => {
            let products = operands.chunks(2).map(|pair| format!("multiplier.mul({})", pair.join(", ")));
            products.reduce(|sum, product| format!("_mm_xor_si128({sum}, {product})")).expect("there is a product")
        }
        Op::Spread => format!("multiplier.square({x})"),
    }
}
