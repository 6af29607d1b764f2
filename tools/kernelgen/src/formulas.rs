//! The point formulas, as steps of a machine with one accumulator. `group/weierstrass.rs` and `curve25519` in
//! `secant-curve` derive them, and give the same results.
//!
//! Each line runs from left to right in the accumulator, so its parentheses are only for the reader. In Montgomery form
//! no line adds: a difference needs one correction by p where a sum needs two, and one routine fewer is linked.

use std::collections::BTreeMap;

use secant_registry::Form;

use crate::kernel::function::{Formula, Function, Operation};

/// The loop runs `times` times, and leaves at `count`. The slope is negated, and so is w = −a·z⁴.
const DOUBLE: &str = "
    w = (z²)² · minus_a
    loop
    z = y · z
    yy = y²
    xyy = yy · x
    yyyy = yy²
    xx = x²
    slope = (w − xx) / 2 − xx
    x = slope² − xyy − xyy
    y = (x − xyy) · slope − yyyy
    count
    w = w · yyyy
    repeat";

const DOUBLE_WITHOUT_A: &str = "
    loop
    z = y · z
    yy = y²
    xyy = yy · x
    yyyy = yy²
    xx = x²
    slope = xx / 2 − xx − xx
    x = slope² − xyy − xyy
    y = (x − xyy) · slope − yyyy
    count
    repeat";

const ADD_DISTINCT: &str = "
    zz = z²
    r = zz · z · qy − y
    h = zz · qx − x
    z = h · z
    hh = h²
    hhh = hh · h
    y = hhh · y
    xhh = hh · x
    x = r² − hhh − xhh − xhh
    y = (xhh − x) · r − y";

const ADD_CO_Z: &str = "
    rise = qy − y
    run = qx − x
    run_squared = run²
    x = run_squared · x
    right = run_squared · qx
    y = (right − x) · y
    qx = rise² − x − right
    qy = (x − qx) · rise − y";

const RESCALE: &str = "
    tt = t²
    y = tt · t · y
    x = tt · x";

/// The sum is the same whichever point comes first, so only the doubling has to choose. Each of its choices has a mask of
/// its own, so that a glitch in one gives nonsense, which hardened X25519 notices, and not the wrong point's double.
const LADDER_STEP: &str = "
    a = x2 + z2
    b = x2 − z2
    c = x3 + z3
    d = x3 − z3
    da = d · a
    bb = (d if mask else b)²
    aa = (c if again else a)²
    e = aa − bb
    z2 = (bb + 121666 × e) · e
    x2 = aa · bb
    cb = c · b
    x3 = (cb + da)²
    z3 = (da − cb)² · u";

const EDWARDS_DOUBLE: &str = "
    loop
    xx = x²
    yy = y²
    h = yy + xx
    g = yy − xx
    e = (x + y)² − h
    zz = z²
    f = zz + zz − g
    x = f · e
    z = f · g
    y = g · h
    count
    repeat";

const EDWARDS_ADD: &str = "
    c = e · h · dxy
    g = c + z
    f = z − c
    a = (y − x) · minus
    b = (y + x) · plus
    h = b + a
    e = b − a
    x = e · f
    z = f · g
    y = g · h";

/// The names of the numbers behind each argument, the result's first if there is one, and the lines.
fn description(&Function { operation, form, .. }: &Function) -> (&'static [&'static [&'static str]], &'static str) {
    const FIELD: &[&[&str]] = &[&["result"], &["a"], &["b"]];
    const EDWARDS: &[&str] = &["x", "y", "z", "e", "h"];
    match operation {
        Operation::Mul => (FIELD, "result = a · b"),
        Operation::Square => (FIELD, "result = a²"),
        Operation::Add if form == Form::Folded => (FIELD, "result = a + b"),
        Operation::Add => (FIELD, "minus_b = b − b − b \n result = a − minus_b"),
        Operation::Sub => (FIELD, "result = a − b"),
        Operation::Half => (FIELD, "result = a / 2"),
        Operation::Formula(Formula::Double) => (&[&["x", "y", "z"], &["minus_a"]], DOUBLE),
        Operation::Formula(Formula::DoubleWithoutA) => (&[&["x", "y", "z"]], DOUBLE_WITHOUT_A),
        Operation::Formula(Formula::AddDistinct) => (&[&["x", "y", "z"], &["qx", "qy"]], ADD_DISTINCT),
        Operation::Formula(Formula::AddCoZ) => (&[&["run"], &["x"], &["y"], &["qx", "qy"]], ADD_CO_Z),
        Operation::Formula(Formula::Rescale) => (&[&["x"], &["y"], &["t"]], RESCALE),
        Operation::Formula(Formula::LadderStep) => (&[&["x2", "z2", "x3", "z3"], &["u"]], LADDER_STEP),
        Operation::Formula(Formula::EdwardsDouble) => (&[EDWARDS], EDWARDS_DOUBLE),
        Operation::Formula(Formula::EdwardsAdd) => (&[EDWARDS, &["plus", "minus", "dxy"]], EDWARDS_ADD),
        _ => panic!("{operation:?} is no formula"),
    }
}

/// The argument that says how often the loop of a Weierstrass doubling runs.
pub const TIMES: usize = 2;

/// Where a number is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// The argument that points to it, or `None` for the stack.
    pub argument: Option<usize>,
    /// How many numbers come before it there.
    pub element: usize,
}

/// What the machine does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Nothing: it is the line that the next steps are for.
    Line(&'static str),
    /// Fills the accumulator.
    Load(Slot),
    /// Copies it.
    Store(Slot),
    /// An operation on the accumulator, and on this slot if it takes two numbers. A selection keeps the accumulator if
    /// its mask is set.
    Apply(Operation, Option<Slot>),
    /// Nothing: it is where `Repeat` goes.
    Loop,
    /// Takes 1 from the formula's count, and ends the formula if that leaves 0.
    Count,
    /// Goes back to `Loop`.
    Repeat,
}

/// The steps of an operation. A machine that does not square multiplies instead.
pub fn steps(function: &Function, can_square: bool) -> Vec<Step> {
    let (arguments, text) = description(function);
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    let slots = slots(arguments, &lines);
    // The slot whose number the accumulator has.
    let (mut steps, mut held) = (Vec::new(), None);
    for line in lines {
        let (target, first, rest) = match words(line)[..] {
            ["loop"] => {
                steps.push(Step::Loop);
                held = None;
                continue;
            }
            [word] => {
                steps.push(if word == "count" { Step::Count } else { Step::Repeat });
                continue;
            }
            [target, "=", first, ref rest @ ..] => (slots[target], slots[first], rest.to_vec()),
            _ => panic!("`{line}` is no assignment"),
        };
        steps.push(Step::Line(line));
        steps.extend((held.replace(first) != Some(first)).then_some(Step::Load(first)));
        let mut rest = &rest[..];
        while !rest.is_empty() {
            let (operation, operand);
            (operation, operand, rest) = operator(rest).unwrap_or_else(|| panic!("`{line}` has an unknown operator"));
            match (operation, held.take()) {
                (Operation::Square, copy) if !can_square => {
                    steps.extend(copy.is_none().then_some(Step::Store(target)));
                    steps.push(Step::Apply(Operation::Mul, copy.or(Some(target))));
                }
                _ => steps.push(Step::Apply(operation, operand.map(|name| slots[name]))),
            }
        }
        steps.push(Step::Store(target));
        held = Some(target);
    }
    steps
}

/// The same, cut into what comes before the loop, the loop up to where it may end, and what prepares its next round. A
/// formula with no loop is all in the second.
pub fn stretches(function: &Function) -> [Vec<Step>; 3] {
    let mut start = steps(function, true);
    let between = start.split_off(start.iter().position(|&step| step == Step::Count).unwrap_or(start.len()));
    let body = start.split_off(start.iter().position(|&step| step == Step::Loop).unwrap_or(0));
    [start, body, between]
}

/// The operation that `words` start with, the name of its second operand, and the words that follow.
fn operator<'a, 'w>(words: &'a [&'w str]) -> Option<(Operation, Option<&'w str>, &'a [&'w str])> {
    Some(match *words {
        ["²", ref rest @ ..] => (Operation::Square, None, rest),
        ["/", "2", ref rest @ ..] => (Operation::Half, None, rest),
        ["·", name, ref rest @ ..] => (Operation::Mul, Some(name), rest),
        ["−", name, ref rest @ ..] => (Operation::Sub, Some(name), rest),
        ["+", factor, "×", name, ref rest @ ..] => (Operation::ScaleAdd(factor.parse().ok()?), Some(name), rest),
        ["+", name, ref rest @ ..] => (Operation::Add, Some(name), rest),
        ["if", _, "else", name, ref rest @ ..] => (Operation::Select, Some(name), rest),
        _ => return None,
    })
}

/// Every slot that the steps write or read.
pub fn used_slots(steps: &[Step]) -> impl Iterator<Item = Slot> {
    steps.iter().filter_map(|&step| match step {
        Step::Load(slot) | Step::Store(slot) | Step::Apply(_, Some(slot)) => Some(slot),
        _ => None,
    })
}

/// How many numbers the steps keep on the stack.
pub fn temporaries(steps: &[Step]) -> usize {
    used_slots(steps).filter(|slot| slot.argument.is_none()).map(|slot| slot.element + 1).max().unwrap_or(0)
}

fn words(line: &str) -> Vec<&str> {
    let words =
        line.split([' ', '(', ')']).flat_map(|word| word.strip_suffix('²').map_or([word, ""], |base| [base, "²"]));
    words.filter(|word| !word.is_empty()).collect()
}

/// A name that is no argument's takes the first place on the stack whose last name no later line has.
fn slots(arguments: &[&[&'static str]], lines: &[&'static str]) -> BTreeMap<&'static str, Slot> {
    let mut slots = BTreeMap::new();
    for (argument, names) in arguments.iter().enumerate() {
        slots.extend((0..).zip(*names).map(|(element, &name)| (name, Slot { argument: Some(argument), element })));
    }
    let mut stack: Vec<&str> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let [target, "=", ..] = words(line)[..] else { continue };
        slots.entry(target).or_insert_with(|| {
            let is_needed = |name: &str| lines[index + 1..].iter().any(|line| words(line).contains(&name));
            let element = stack.iter().position(|name| !is_needed(name)).unwrap_or(stack.len());
            stack.resize(stack.len().max(element + 1), target);
            stack[element] = target;
            Slot { argument: None, element }
        });
    }
    slots
}
