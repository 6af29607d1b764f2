//! As much of Thumb-2 as Secant's firmware has.

use super::operation::{ALWAYS, CONDITIONS, Kind, Operation, PC, SINK, Shift, ZERO, number};

const LINK: u8 = 14;

fn register(name: &str) -> Option<u8> {
    match name {
        "sp" => Some(13),
        "lr" => Some(LINK),
        "pc" => Some(PC),
        _ => name.strip_prefix('r')?.parse().ok(),
    }
}

fn shift(name: &str) -> Option<Shift> {
    let shifts = [Shift::Left, Shift::Right, Shift::Arithmetic, Shift::Rotate, Shift::Extend];
    ["lsl", "lsr", "asr", "ror", "rrx"].iter().position(|&other| other == name).map(|index| shifts[index])
}

/// A mnemonic is a name, perhaps an `s`, perhaps a condition, and perhaps a width.
pub fn decode(address: u32, mnemonic: &str, operands: &str) -> Option<Operation> {
    let (mnemonic, operands) = (mnemonic.split('.').next()?, operands.split(['@', '<']).next()?.trim());
    let words: Vec<&str> =
        operands.split([',', ' ', '[', ']', '{', '}', '!']).filter(|word| !word.is_empty()).collect();
    let conditional =
        CONDITIONS.iter().zip(0..).filter_map(|(name, index)| Some((mnemonic.strip_suffix(name)?, index)));
    let operation = [(mnemonic, ALWAYS)].into_iter().chain(conditional).find_map(|(name, condition)| {
        let setting = || Some(Operation { sets_flags: true, ..compute(name.strip_suffix('s')?, &words)? });
        let plain = compute(name, &words).or_else(|| access(name, &words, operands)).or_else(|| control(name, &words));
        Some(Operation { condition, ..plain.or_else(setting)? })
    })?;

    // The program counter reads four ahead, and as the base of a constant's address it is rounded down.
    let ahead = |operation: Operation, by: u32| Operation { number: operation.number.wrapping_add(by), ..operation };
    Some(match operation {
        Operation { a: PC, b: ZERO, .. } => ahead(Operation { a: ZERO, ..operation }, (address + 4) & !3),
        Operation { a: PC, .. } => ahead(Operation { a: ZERO, ..operation }, address + 4),
        Operation { b: PC, .. } => ahead(Operation { b: ZERO, ..operation }, address + 4),
        _ => operation,
    })
}

/// Adds a number, or a register that may be shifted.
fn with_second(operation: Operation, words: &[&str]) -> Option<Operation> {
    Some(match *words {
        [] => operation,
        [value] if value.starts_with('#') => Operation { number: number(value)?, ..operation },
        [b] => Operation { b: register(b)?, ..operation },
        [b, "rrx"] => Operation { b: register(b)?, shift: Shift::Extend, amount: 1, ..operation },
        [b, name, by] => Operation { b: register(b)?, shift: shift(name)?, amount: number(by)? as u8, ..operation },
        _ => return None,
    })
}

fn compute(name: &str, words: &[&str]) -> Option<Operation> {
    let (new, at) = (Operation::new, |index: usize| register(words.get(index)?));
    let unary = |kind| with_second(Operation { d: at(0)?, ..new(kind) }, &words[1..]);
    // With two operands, the first is a source too.
    let binary = |kind| {
        let first = usize::from(words.len() > 2);
        with_second(Operation { d: at(0)?, a: at(first)?, ..new(kind) }, &words[first + 1..])
    };
    let test = |kind| with_second(Operation { a: at(0)?, sets_flags: true, ..new(kind) }, &words[1..]);
    let product = |kind, [a, b]: [usize; 2], c| Some(Operation { d: at(0)?, a: at(a)?, b: at(b)?, c, ..new(kind) });
    let field =
        |kind, a, amount: u32, c: u32| Some(Operation { d: at(0)?, a, amount: amount as u8, c: c as u8, ..new(kind) });
    let value = |index: usize| number(words.get(index)?);
    match name {
        "mov" | "movw" => unary(Kind::Or),
        "mvn" => unary(Kind::OrNot),
        "movt" => Some(Operation { d: at(0)?, a: at(0)?, number: value(1)? << 16, ..new(Kind::Pack) }),
        "adr" => Some(Operation { d: at(0)?, a: PC, number: value(1)?, ..new(Kind::Add) }),
        "rev" => unary(Kind::ReverseBytes),
        "rev16" | "revsh" => unary(Kind::ReverseHalves(name == "revsh")),
        "uxtb16" => unary(Kind::EvenBytes),
        "rbit" => unary(Kind::ReverseBits),
        "clz" => unary(Kind::LeadingZeros),
        "add" | "addw" => binary(Kind::Add),
        "adc" => binary(Kind::AddWithCarry),
        "sub" | "subw" => binary(Kind::Subtract),
        "sbc" => binary(Kind::SubtractWithCarry),
        "rsb" => binary(Kind::ReverseSubtract),
        "and" => binary(Kind::And),
        "orr" => binary(Kind::Or),
        "eor" => binary(Kind::Xor),
        "bic" => binary(Kind::AndNot),
        "orn" => binary(Kind::OrNot),
        "uadd8" => binary(Kind::AddBytes),
        "ssub16" => binary(Kind::SubtractHalves),
        "sel" => binary(Kind::Select),
        "pkhbt" => binary(Kind::Pack),
        "lsl" | "lsr" | "asr" | "ror" => binary(Kind::ShiftBy(shift(name)?, 255)),
        "rrx" => Some(Operation { shift: Shift::Extend, amount: 1, ..unary(Kind::Or)? }),
        "cmp" => test(Kind::Subtract),
        "cmn" => test(Kind::Add),
        "tst" => test(Kind::And),
        "teq" => test(Kind::Xor),
        "mul" => product(Kind::Multiply(true), [1, 2], ZERO),
        "mla" | "mls" => product(Kind::Multiply(name == "mla"), [1, 2], at(3)?),
        "smulbb" => product(Kind::MultiplyHalves, [1, 2], ZERO),
        "smlabb" => product(Kind::MultiplyHalves, [1, 2], at(3)?),
        "umull" | "umlal" | "smull" | "smlal" => {
            product(Kind::MultiplyLong(name.starts_with('s'), name.ends_with("lal")), [2, 3], at(1)?)
        }
        "umaal" => product(Kind::Umaal, [2, 3], at(1)?),
        "uxtb" | "uxth" | "sxtb" | "sxth" => field(
            Kind::Extract(name.starts_with('s')),
            at(1)?,
            value(3).unwrap_or(0),
            if name.ends_with('b') { 8 } else { 16 },
        ),
        "uxtab" | "uxtah" | "sxtab" | "sxtah" => {
            binary(Kind::AddExtended(if name.ends_with('b') { 8 } else { 16 }, name.starts_with('s')))
        }
        "ubfx" | "sbfx" => field(Kind::Extract(name == "sbfx"), at(1)?, value(2)?, value(3)?),
        "bfi" => field(Kind::Insert, at(1)?, value(2)?, value(3)?),
        "bfc" => field(Kind::Insert, ZERO, value(1)?, value(2)?),
        _ => None,
    }
}

fn access(name: &str, words: &[&str], text: &str) -> Option<Operation> {
    let list = |kind, base, writes_back, names: &[&str]| {
        let number = names.iter().try_fold(0, |list, name| Some(list | 1 << register(name)?.min(15)))?;
        Some(Operation { a: register(base)?, writes_back, number, ..Operation::new(kind) })
    };
    let single = |kind, registers: usize| {
        let (d, c, a) = (register(words[0])?, register(words[registers - 1])?, register(words.get(registers)?)?);
        let is_post_indexed = text.contains("],");
        let writes_back = is_post_indexed || text.ends_with('!');
        with_second(
            Operation { d, c, a, writes_back, is_post_indexed, ..Operation::new(kind) },
            &words[registers + 1..],
        )
    };
    match name {
        "push" => list(Kind::StoreList(false), "sp", true, words),
        "pop" => list(Kind::LoadList(true), "sp", true, words),
        "ldm" | "ldmdb" => list(Kind::LoadList(name == "ldm"), words[0], text.contains('!'), &words[1..]),
        "stm" | "stmdb" => list(Kind::StoreList(name == "stm"), words[0], text.contains('!'), &words[1..]),
        "ldr" => single(Kind::Load(4), 1),
        "ldrh" => single(Kind::Load(2), 1),
        "ldrb" => single(Kind::Load(1), 1),
        "ldrsh" => single(Kind::LoadSigned(2), 1),
        "ldrsb" => single(Kind::LoadSigned(1), 1),
        "ldrd" => single(Kind::LoadPair, 2),
        "str" => single(Kind::Store(4), 1),
        "strh" => single(Kind::Store(2), 1),
        "strb" => single(Kind::Store(1), 1),
        "strd" => single(Kind::StorePair, 2),
        _ => None,
    }
}

fn control(name: &str, words: &[&str]) -> Option<Operation> {
    let (new, link) = (Operation::new, if name.starts_with("bl") { LINK } else { SINK });
    Some(match (name, words) {
        ("b" | "bl", [to]) => Operation { d: link, number: number(to)?, ..new(Kind::Jump) },
        ("bx" | "blx", [to]) => Operation { d: link, a: register(to)?, ..new(Kind::Jump) },
        ("cbz" | "cbnz", [a, to]) => {
            Operation { a: register(a)?, number: number(to)?, ..new(Kind::Branch((name == "cbnz").into())) }
        }
        ("tbb" | "tbh", ["pc", index @ ..]) => {
            with_second(Operation { a: PC, ..new(Kind::TableBranch(if name == "tbb" { 1 } else { 2 })) }, index)?
        }
        // Interrupts are never on.
        ("mrs", [d, _]) => Operation { d: register(d)?, ..new(Kind::Or) },
        ("msr", ["msp", _]) => new(Kind::Launch),
        ("wfi", _) => new(Kind::Sleep),
        ("nop" | "msr" | "cpsid" | "cpsie" | "dmb" | "dsb" | "isb", _) => new(Kind::Nothing),
        ("udf" | "trap" | "bkpt", _) => new(Kind::Undefined),
        (_, [_]) if name.starts_with("it") && name[2..].chars().all(|letter| "te".contains(letter)) => {
            Operation { amount: name.len() as u8 - 1, ..new(Kind::IfThen) }
        }
        _ => return None,
    })
}
