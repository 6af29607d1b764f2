//! Spells a program as ARMv7 NEON assembly, since the intrinsics are unstable.
//!
//! A narrow value or a word takes a D register, and a wide value a Q register.

mod registers;

use std::collections::HashMap;

use self::registers::{Code, Operand, Part};
use super::program::{Op, Program, Step, Value};

pub fn function(program: &Program) -> String {
    let mut lowering = Lowering { program, code: Code::default(), homes: HashMap::new(), step: 0 };
    for (index, step) in program.needed_steps() {
        lowering.step = index;
        let results = lowering.lower(step);
        lowering.homes.extend(results.into_iter().enumerate().map(|(result, home)| (Value(index, result), home)));
    }
    let (lines, constants) = lowering.code.allocate();

    let text: String = lines
        .iter()
        .map(|line| line.replace('{', "{{").replace('}', "}}"))
        .fold(String::new(), |text, line| text + &format!("            \"{line}\",\n"));
    let arguments = program.outputs.iter().chain(program.inputs).enumerate();
    let mut operands: String =
        arguments.map(|(index, name)| format!("            inout(\"r{index}\") {name} => _,\n")).collect();
    let mut table = String::new();
    if !constants.is_empty() {
        let entries: String = constants.iter().map(|constant| format!("        {constant:#018x},\n")).collect();
        table = format!("    const CONSTANTS: &[u64; {}] = &[\n{entries}    ];\n", constants.len());
        operands += "            in(\"r12\") CONSTANTS,\n";
    }
    format!(
        "
#[inline(never)]
pub(super) unsafe fn {}({}) {{
{table}    // SAFETY: it touches only its arguments and its own frame, and restores what the C ABI preserves. The caller
    // vouches for the outputs and the instructions.
    unsafe {{
        core::arch::asm!(
            \".fpu neon\",
{text}{operands}            clobber_abi(\"C\"),
        );
    }}
}}
",
        program.name,
        program.parameters(),
    )
}

struct Lowering<'p> {
    program: &'p Program,
    code: Code,
    homes: HashMap<Value, Operand>,
    step: usize,
}

impl Lowering<'_> {
    fn lower(&mut self, Step { op, operands: values }: &Step) -> Vec<Operand> {
        let operands: Vec<Operand> = values.iter().map(|value| self.homes[value]).collect();
        let sign = |is_signed| if is_signed { 's' } else { 'u' };
        let narrow = |this: &mut Self, template: &str| this.code.define(1, template, &operands);
        let wide = |this: &mut Self, template: &str| this.code.define(2, template, &operands);
        vec![match *op {
            Op::Load(places, count) => return self.load(places.map(|(name, _)| self.pointer(name)), count),
            Op::Store(places) => return self.store(places.map(|(name, _)| self.pointer(name)), values),
            Op::Constant([low, high]) => self.code.constant(&[u64::from(high) << 32 | u64::from(low)]),
            Op::Add => narrow(self, "vadd.i32 %0, %1, %2"),
            Op::Sub => narrow(self, "vsub.i32 %0, %1, %2"),
            Op::And => narrow(self, "vand %0, %1, %2"),
            Op::MulLow => narrow(self, "vmul.i32 %0, %1, %2"),
            Op::Shl(count) => narrow(self, &format!("vshl.i32 %0, %1, #{count}")),
            Op::Shr(count) => narrow(self, &format!("vshr.u32 %0, %1, #{count}")),
            Op::AddShr(count) => self.update(&format!("vsra.u32 %0, %1, #{count}"), values),
            Op::AddSign => self.update("vsra.s32 %0, %1, #31", values),
            Op::Sign => narrow(self, "vshr.s32 %0, %1, #31"),
            Op::Insert(count) => self.update(&format!("vsli.32 %0, %1, #{count}"), values),
            Op::Select => self.update("vbit %0, %1, %2", &[values[2], values[1], values[0]]),
            Op::Raise => narrow(self, "vshl.i64 %0, %1, #32"),
            Op::Lower => narrow(self, "vshr.u64 %0, %1, #32"),
            Op::Broadcast(lane) => Operand { lane: Some(lane), ..operands[0] },
            Op::LoadQuad(_) | Op::QuadConstant(_) | Op::Slide(_) | Op::Pick(_) => {
                panic!("{} is for SSE2", self.program.name)
            }

            Op::WideConstant(lanes) => self.code.constant(&lanes),
            Op::Mul { is_signed } => wide(self, &format!("vmull.{}32 %0, %1, %2", sign(is_signed))),
            Op::MulAdd { is_signed } => self.update(&format!("vmlal.{}32 %0, %1, %2", sign(is_signed)), values),
            Op::WideAdd => wide(self, "vadd.i64 %0, %1, %2"),
            Op::WideSub => wide(self, "vsub.i64 %0, %1, %2"),
            Op::WideAddShr(count) => self.update(&format!("vsra.u64 %0, %1, #{count}"), values),
            Op::WideShr(count) => wide(self, &format!("vshr.u64 %0, %1, #{count}")),
            Op::Narrow(0) => narrow(self, "vmovn.i64 %0, %1"),
            Op::Narrow(count) => narrow(self, &format!("vshrn.i64 %0, %1, #{count}")),
            Op::StoreWide((name, _)) => return self.write("vst1.64 {%0}", &self.pointer(name), operands[0]),

            Op::LoadWord((name, _), 2) => narrow(self, &format!("vld1.32 {{%0}}, [{}]!", self.pointer(name))),
            Op::LoadWord((name, _), _) => {
                let word = narrow(self, "vmov.i32 %0, #0");
                self.code.modify(&format!("vld1.32 {{%0[0]}}, [{}]", self.pointer(name)), &[word], &[]);
                word
            }
            Op::StoreWord((name, _), limbs) => {
                let template = if limbs == 2 { "vst1.32 {%0}" } else { "vst1.32 {%0[0]}" };
                return self.write(template, &self.pointer(name), operands[0]);
            }
            Op::WordXor => narrow(self, "veor %0, %1, %2"),
            Op::WordShl(count) => narrow(self, &format!("vshl.i64 %0, %1, #{count}")),
            Op::WordShr(count) => narrow(self, &format!("vshr.u64 %0, %1, #{count}")),
            Op::Carryless => self.carryless(&operands),
            Op::Spread => wide(self, "vmull.p8 %0, %1, %1"),
            Op::WideXor => wide(self, "veor %0, %1, %2"),
            Op::LowWord => operands[0].half(Part::Low),
            Op::HighWord => operands[0].half(Part::High),
        }]
    }

    /// The core register that points into an argument. It advances with each access.
    fn pointer(&self, name: &str) -> String {
        let index = self.program.outputs.iter().chain(self.program.inputs).position(|&other| other == name);
        format!("r{}", index.expect("the name is an argument's"))
    }

    /// A register that holds `value` and may be overwritten: its own, unless something else still needs that.
    fn scratch_copy(&mut self, value: Value) -> Operand {
        let (home, steps) = (self.homes[&value], &self.program.steps);
        let is_needed = |step: &Step| step.operands.contains(&value);
        let is_lent = |step: &Step| matches!(step.op, Op::Broadcast(_)) && is_needed(step);
        if steps[self.step + 1..].iter().any(is_needed) || steps.iter().any(is_lent) {
            self.code.define(self.code.width(home), "vmov %0, %1", &[home])
        } else {
            home
        }
    }

    /// An instruction whose first operand is also its result.
    fn update(&mut self, template: &str, values: &[Value]) -> Operand {
        let result = self.scratch_copy(values[0]);
        let others: Vec<Operand> = values[1..].iter().map(|value| self.homes[value]).collect();
        self.code.modify(template, &[result], &others);
        result
    }

    fn write(&mut self, template: &str, pointer: &str, value: Operand) -> Vec<Operand> {
        self.code.modify(&format!("{template}, [{pointer}]!"), &[], &[value]);
        Vec::new()
    }

    fn load(&mut self, pointers: [String; 2], count: usize) -> Vec<Operand> {
        if count == 1 {
            let both = self.code.define(1, &format!("vld1.32 {{%0[]}}, [{}]!", pointers[0]), &[]);
            self.code.modify(&format!("vld1.32 {{%0[1]}}, [{}]!", pointers[1]), &[both], &[]);
            return vec![both];
        }
        let rows = pointers.map(|pointer| self.code.define(count / 2, &format!("vld1.32 {{%0}}, [{pointer}]!"), &[]));
        self.code.modify("vtrn.32 %0, %1", &rows, &[]);
        match count {
            2 => rows.to_vec(),
            _ => [Part::Low, Part::High].iter().flat_map(|&part| rows.map(|row| row.half(part))).collect(),
        }
    }

    fn store(&mut self, pointers: [String; 2], values: &[Value]) -> Vec<Operand> {
        let rows: Vec<Operand> = values.iter().map(|&value| self.scratch_copy(value)).collect();
        rows.chunks_exact(2).for_each(|pair| self.code.modify("vtrn.32 %0, %1", pair, &[]));
        for (lane, pointer) in pointers.iter().enumerate() {
            if let [both] = rows[..] {
                self.write(&format!("vst1.32 {{%0[{lane}]}}"), pointer, both);
            }
            for pair in rows.chunks_exact(2) {
                self.write("vst1.32 {%0}", pointer, pair[lane]);
            }
        }
        Vec::new()
    }

    /// 64-bit carry-less products from VMULL.P8, after Câmara, Gouvêa, López and Dahab, "Fast Software
    /// Polynomial Multiplication on ARM Processors Using the NEON Engine".
    ///
    /// Against an operand rotated by k bytes, lane i holds aᵢ·bᵢ₊ₖ, which belongs k bytes above the lane, or 8 − k below
    /// if the index wrapped. Putting lanes in their place is linear, so here it is done once for the whole sum. Each
    /// product costs 23 instructions, and the sum 14 more.
    fn carryless(&mut self, factors: &[Operand]) -> Operand {
        let code = &mut self.code;
        let xor = |code: &mut Code, sum: Option<Operand>, term| {
            Some(sum.map_or(term, |sum| code.define(2, "veor %0, %1, %2", &[sum, term])))
        };
        let mut total = None;
        for distance in 0..=4 {
            let mut sum = None;
            for pair in factors.chunks(2) {
                // At distances 0 and 4, rotating the other operand would give the same products again.
                let orders = &[[pair[0], pair[1]], [pair[1], pair[0]]][..if distance % 4 == 0 { 1 } else { 2 }];
                let rotation = format!("vext.8 %0, %1, %1, #{distance}");
                let mut rotate = |word| if distance == 0 { word } else { code.define(1, &rotation, &[word]) };
                let rotated: Vec<_> = orders.iter().map(|&[x, y]| [x, rotate(y)]).collect();
                let products: Vec<_> = rotated.iter().map(|pair| code.define(2, "vmull.p8 %0, %1, %2", pair)).collect();
                sum = products.into_iter().fold(sum, |sum, product| xor(code, sum, product));
            }
            let mut sum = sum.expect("there is a product");
            if distance > 0 {
                // The wrapped lanes are the top `distance` of the high half. They move to the low half.
                let (low, high) = (sum.half(Part::Low), sum.half(Part::High));
                code.modify("veor %0, %0, %1", &[low], &[high]);
                if distance == 4 {
                    code.modify("vmov.i32 %0, #0", &[high], &[]);
                } else {
                    let unwrapped = code.constant(&[u64::MAX >> (16 * distance)]);
                    code.modify("vand %0, %0, %1", &[high], &[unwrapped]);
                    code.modify("veor %0, %0, %1", &[low], &[high]);
                }
                sum = code.define(2, &format!("vext.8 %0, %1, %1, #{}", 16 - distance), &[sum]);
            }
            total = xor(code, total, sum);
        }
        total.expect("there are distances")
    }
}
