//! Straight-line vector code in which each value is assigned once.
//!
//! A value is *narrow* (two 32-bit lanes), *wide* (two 64-bit lanes), or a *word* (one 64-bit polynomial). A product of
//! two words is wide. SSE2 also has *quads* (four 32-bit lanes), which take the narrow sums, masks and shifts.

/// The index of the step that computes it, and which of that step's results it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(pub usize, pub usize);

/// An argument's name, and the index of one of its 32-bit limbs.
pub type Place = (&'static str, usize);

/// Operands are named x, y and z, in order. Shift counts are never 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Op {
    /// 1, 2 or 4 narrow values, each lane from its own place. An argument's limbs are visited in order.
    Load([Place; 2], usize),
    /// The reverse, for as many values as there are operands.
    Store([Place; 2]),
    Constant([u32; 2]),
    Add,
    Sub,
    And,
    /// The low 32 bits of x·y.
    MulLow,
    Shl(usize),
    Shr(usize),
    /// x + (y >> count).
    AddShr(usize),
    /// x + (y >> 31), with y signed.
    AddSign,
    /// All ones where x is negative.
    Sign,
    /// x | (y << count), where x has no bits from `count` up.
    Insert(usize),
    /// y where x is all ones, and z where it is 0.
    Select,
    /// (0, x₀).
    Raise,
    /// (x₁, 0).
    Lower,
    /// One lane in both. Only the last factor of a wide product may be such a value.
    Broadcast(usize),

    /// A quad from four limbs.
    LoadQuad(Place),
    /// The same number in each lane.
    QuadConstant(u32),
    /// Moves a quad's lanes up by so many, or down, with zeros coming in.
    Slide(isize),
    /// The narrow value (xᵢ, yⱼ), from two quads.
    Pick([usize; 2]),

    WideConstant([u64; 2]),
    /// The wide product of two narrow values.
    Mul {
        is_signed: bool,
    },
    /// x + y·z.
    MulAdd {
        is_signed: bool,
    },
    WideAdd,
    WideSub,
    /// x + (y >> count).
    WideAddShr(usize),
    WideShr(usize),
    /// The low 32 bits of x >> count, for a count from 0 to 32.
    Narrow(usize),
    /// Stores a wide value as an element of the named argument. Elements are visited in order.
    StoreWide(Place),

    /// A word from 1 or 2 limbs.
    LoadWord(Place, usize),
    StoreWord(Place, usize),
    WordXor,
    WordShl(usize),
    WordShr(usize),
    /// The carry-less sum of the products of the operands, taken two at a time.
    Carryless,
    /// The carry-less square of a word.
    Spread,
    WideXor,
    LowWord,
    HighWord,
}

pub struct Step {
    pub op: Op,
    pub operands: Vec<Value>,
}

impl Step {
    pub fn is_store(&self) -> bool {
        matches!(self.op, Op::Store(_) | Op::StoreWide(_) | Op::StoreWord(..))
    }
}

/// One function.
pub struct Program {
    pub name: String,
    /// The names of the arguments that are written, then of those that are read.
    pub outputs: &'static [&'static str],
    pub inputs: &'static [&'static str],
    pub output_type: String,
    pub input_type: String,
    pub steps: Vec<Step>,
}

impl Program {
    /// A function on arrays of `limbs` limbs.
    pub fn new(name: &str, outputs: &'static [&'static str], inputs: &'static [&'static str], limbs: usize) -> Self {
        let array = format!("[u32; {limbs}]");
        Self {
            name: name.to_owned(),
            outputs,
            inputs,
            output_type: array.clone(),
            input_type: array,
            steps: Vec::new(),
        }
    }

    pub fn op(&mut self, op: Op, operands: &[Value]) -> Value {
        let is_constant = matches!(op, Op::Constant(_) | Op::QuadConstant(_) | Op::WideConstant(_));
        let known = is_constant.then(|| self.steps.iter().position(|step| step.op == op)).flatten();
        let index = known.unwrap_or_else(|| {
            self.steps.push(Step { op, operands: operands.to_vec() });
            self.steps.len() - 1
        });
        Value(index, 0)
    }

    /// `op` on x and a constant that is the same in both lanes.
    pub fn with(&mut self, op: Op, x: Value, constant: u32) -> Value {
        let constant = self.op(Op::Constant([constant; 2]), &[]);
        self.op(op, &[x, constant])
    }

    /// sum + x·y, where no sum is 0.
    pub fn mul_add(&mut self, sum: Option<Value>, x: Value, y: Value, is_signed: bool) -> Value {
        match sum {
            Some(sum) => self.op(Op::MulAdd { is_signed }, &[sum, x, y]),
            None => self.op(Op::Mul { is_signed }, &[x, y]),
        }
    }

    pub fn load(&mut self, places: [Place; 2], count: usize) -> Vec<Value> {
        let mut values = Vec::new();
        for (start, length) in runs(count) {
            let Value(step, _) = self.op(Op::Load(places.map(|(name, first)| (name, first + start)), length), &[]);
            values.extend((0..length).map(|result| Value(step, result)));
        }
        values
    }

    pub fn store(&mut self, places: [Place; 2], values: &[Value]) {
        for (start, length) in runs(values.len()) {
            self.op(Op::Store(places.map(|(name, first)| (name, first + start))), &values[start..][..length]);
        }
    }

    /// The steps by index, but for those whose value nothing reads.
    pub fn needed_steps(&self) -> impl Iterator<Item = (usize, &Step)> {
        let is_read = |index| self.steps.iter().flat_map(|step| &step.operands).any(|value| value.0 == index);
        self.steps.iter().enumerate().filter(move |&(index, step)| step.is_store() || is_read(index))
    }

    /// The function's parameters, in Rust.
    pub fn parameters(&self) -> String {
        let outputs = self.outputs.iter().map(|name| format!("{name}: *mut {}", self.output_type));
        let inputs = self.inputs.iter().map(|name| format!("{name}: &{}", self.input_type));
        outputs.chain(inputs).collect::<Vec<_>>().join(", ")
    }
}

/// Cuts `count` into runs of 4, 2 and 1: the start and the length of each.
fn runs(count: usize) -> Vec<(usize, usize)> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for length in [4, 2, 1] {
        while start + length <= count {
            runs.push((start, length));
            start += length;
        }
    }
    runs
}
