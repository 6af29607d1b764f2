//! What an instruction does.

/// Registers beyond the 32 that an instruction can name.
pub const ZERO: u8 = 32;
pub const SINK: u8 = 33;
pub const PC: u8 = 34;

/// Arm's conditions by their numbers. A RISC-V branch compares `a` with `b` first.
pub const CONDITIONS: [&str; 14] = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"];
pub const ALWAYS: u8 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    None,
    Left,
    Right,
    Arithmetic,
    Rotate,
    /// Right by one, through the carry.
    Extend,
}

/// The second operand is `b`, shifted by `amount`, plus `number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// No instruction starts here, or it is one that traps.
    Undefined,
    Nothing,
    /// The program has ended, by sleeping or by starting another.
    Sleep,
    Launch,
    /// Makes the next `amount` instructions conditional. They carry their conditions themselves.
    IfThen,
    Add,
    AddWithCarry,
    Subtract,
    SubtractWithCarry,
    ReverseSubtract,
    And,
    Or,
    Xor,
    AndNot,
    OrNot,
    /// Shifts `a` by the second operand, of which these bits count.
    ShiftBy(Shift, u8),
    IsBelow,
    IsLess,
    /// A function of the second operand.
    ReverseBytes,
    /// The bytes of each half change places. With the sign, the low half fills the word.
    ReverseHalves(bool),
    ReverseBits,
    LeadingZeros,
    /// The `c` bits of `a` from `amount` up, with or without their sign.
    Extract(bool),
    /// Puts the low `c` bits of `a` into `d` from `amount` up.
    Insert,
    /// The low half of `a`, and the high half of the second operand.
    Pack,
    /// The sums of the bytes, whose carries choose what `Select` takes from `a`.
    AddBytes,
    /// The differences of the signed halves. Those that are not negative choose `a`.
    SubtractHalves,
    Select,
    /// c + a·b, or c − a·b.
    Multiply(bool),
    /// `a` plus so many low bits of the second operand, with a sign or not.
    AddExtended(u8, bool),
    /// Bytes 0 and 2 of the second operand.
    EvenBytes,
    /// c plus the product of the signed low halves of a and b.
    MultiplyHalves,
    /// The high half of a·b, where each factor has a sign or not.
    MultiplyHigh(bool, bool),
    /// `c`:`d` = a·b, with a sign or not, and plus `c`:`d` or not.
    MultiplyLong(bool, bool),
    /// `c`:`d` = a·b + c + d.
    Umaal,
    /// Of this many bytes. The address is `a`, plus the second operand unless that is added afterwards.
    Load(u8),
    LoadSigned(u8),
    Store(u8),
    /// Of `d` and `c`.
    LoadPair,
    StorePair,
    /// Of the registers in `number`, upwards from `a`, or ending just below it.
    LoadList(bool),
    StoreList(bool),
    /// To `a` + `number`, with the return address in `d`.
    Jump,
    /// To `number`, if `a` and `b` meet this condition.
    Branch(u8),
    /// Forwards by twice the entry of this many bytes.
    TableBranch(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub kind: Kind,
    pub size: u8,
    pub condition: u8,
    pub sets_flags: bool,
    pub d: u8,
    pub a: u8,
    pub b: u8,
    pub c: u8,
    pub shift: Shift,
    pub amount: u8,
    /// Whether an access moves `a`, and whether it does so afterwards.
    pub writes_back: bool,
    pub is_post_indexed: bool,
    pub number: u32,
}

impl Operation {
    pub const fn new(kind: Kind) -> Self {
        Self {
            kind,
            size: 2,
            condition: ALWAYS,
            sets_flags: false,
            d: SINK,
            a: ZERO,
            b: ZERO,
            c: ZERO,
            shift: Shift::None,
            amount: 0,
            writes_back: false,
            is_post_indexed: false,
            number: 0,
        }
    }
}

/// A number as `llvm-objdump` prints it.
pub fn number(text: &str) -> Option<u32> {
    let text = text.trim_start_matches('#');
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.parse::<i64>().ok().map(|number| number as u32),
    }
}
