//! `guest measure TARGET [CURVE...]` prints records: in instructions under the counter, and otherwise in time.
//! `guest profile TARGET [CURVE...]` runs the keygens and ECDHs, but for OpenSSL's, between the tracer's markers, and names each.

mod case;
#[cfg(target_arch = "aarch64")]
mod graviola;
mod library;
#[cfg(target_pointer_width = "32")]
mod methods;
mod openssl;
mod x25519;

use std::collections::BTreeMap;
use std::hint::black_box;

use secant::CurveId;
use secant::dynamic::with_curve;
use secant_counter::Counter;
use secant_record::Record;
use secant_timer::Task;

use self::case::{CHAIN, COUNTED_INPUTS, Entry};

const ROUNDS: usize = 40;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [mode, target, curves @ ..] = arguments.as_slice() else { panic!("usage: MODE TARGET [CURVE...]") };
    let counter = Counter::open();
    let is_wanted = |subject: &str| curves.is_empty() || curves.iter().any(|name| name == subject);
    let run = |subject: &str, entries: Vec<Entry<'_>>| match &mode[..] {
        "profile" => profile(subject, entries),
        _ => measure(target, subject, entries, counter.as_ref()),
    };
    for &id in CurveId::ALL.iter().filter(|id| is_wanted(id.name())) {
        let Ok(cases) = with_curve(id, library::Draw) else { continue };
        let mut entries = with_curve(id, library::Entries(&cases)).expect("the curve is on");
        #[cfg(target_pointer_width = "32")]
        entries.extend(methods::entries(id, &cases));
        #[cfg(target_arch = "aarch64")]
        entries.extend(graviola::entries(id, &cases));
        if mode != "profile" {
            entries.extend(openssl::entries(id, &cases));
        }
        run(id.name(), entries);
    }
    if is_wanted("x25519") {
        run("x25519", x25519::entries());
    }
}

fn measure(target: &str, subject: &str, entries: Vec<Entry<'_>>, counter: Option<&Counter>) {
    let (labels, mut tasks): (Vec<_>, Vec<_>) = entries.into_iter().map(|e| ((e.implementation, e.op), e.task)).unzip();
    let (unit, values) = match counter {
        None => ("ns", secant_timer::time(&mut tasks, ROUNDS)),
        Some(counter) => {
            let count = |task: &mut Task<'_>| counter.count(&mut || (0..COUNTED_INPUTS).for_each(&mut *task));
            ("instructions", tasks.iter_mut().map(|task| count(task) as f64 / COUNTED_INPUTS as f64).collect())
        }
    };
    // What was measured in two forms under one name counts at its best.
    let mut best: BTreeMap<_, f64> = BTreeMap::new();
    for ((implementation, op), value) in labels.iter().zip(values) {
        best.entry((op, implementation)).and_modify(|best| *best = best.min(value)).or_insert(value);
    }
    for ((op, implementation), value) in best {
        let value = if *op == "field-mul" { value / CHAIN as f64 } else { value.round() };
        println!("{}", Record { target, subject, op, implementation, unit, value });
    }
}

fn profile(subject: &str, entries: Vec<Entry<'_>>) {
    for mut entry in entries.into_iter().filter(|entry| ["keygen", "ecdh"].contains(&entry.op)) {
        secant_trace_begin();
        (entry.task)(0);
        secant_trace_end();
        println!("{subject} {} {}", entry.op, entry.implementation);
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
fn secant_trace_begin() {
    black_box(1u8);
}

#[unsafe(no_mangle)]
#[inline(never)]
fn secant_trace_end() {
    black_box(2u8);
}
