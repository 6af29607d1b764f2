//! Times Secant beside other libraries on this machine, and prints records. Run it with `cargo xtask measure host` or
//! `fastest`. After `--`, curves' names restrict it to those, and a back end's name forces that one.

#[cfg(feature = "fastest")]
mod aws_lc;
mod batch;
mod case;
#[cfg(feature = "fastest")]
mod curve25519;
mod gmp;
#[cfg(feature = "fastest")]
mod graviola;
#[cfg(feature = "fastest")]
mod libsecp256k1;
mod openssl;
#[cfg(feature = "fastest")]
mod ring;
mod rustcrypto;
mod secant;

use ::secant::dynamic::KeyType;
use ::secant::{Backend, CurveId};
use secant_record::Record;

use self::case::{Cases, Entry};

const ROUNDS: usize = 40;

fn main() {
    let mut names: Vec<String> = std::env::args().skip(2).collect();
    for (name, backend) in Backend::compiled() {
        if names.extract_if(.., |argument| argument == name).count() > 0 {
            backend.unwrap_or_else(|| panic!("this CPU lacks {name}")).force();
        }
    }
    let is_fastest = std::env::args().nth(1).is_some_and(|suite| suite == "fastest");
    let named = names.iter().map(|name| KeyType::from_name(name).unwrap_or_else(|| panic!("no curve is named {name}")));
    let all = CurveId::ALL.iter().copied().map(KeyType::Curve).chain([KeyType::X25519, KeyType::Ed25519]);
    let subjects: Vec<KeyType> = if names.is_empty() { all.collect() } else { named.collect() };
    eprintln!("back end {}, beside {}", Backend::current(), ::openssl::version::version());

    for subject in subjects {
        let entries = entries(subject, is_fastest).into_iter();
        let subject =
            if let KeyType::Curve(id) = subject { id.name().to_owned() } else { subject.name().to_lowercase() };
        let (labels, mut tasks): (Vec<_>, Vec<_>) = entries.map(|Entry { label, task }| (label, task)).unzip();
        for (label, ns) in labels.iter().zip(secant_timer::time(&mut tasks, ROUNDS)) {
            let (target, subject, value) = (std::env::consts::ARCH, &subject[..], ns / label.operations as f64);
            let value = if value > 1000.0 { value.round() } else { value };
            println!("{}", Record { target, subject, op: label.op, implementation: label.library, unit: "ns", value });
        }
    }
}

fn entries(subject: KeyType, is_fastest: bool) -> Vec<Entry> {
    let on = |id, peers: &[fn(&Cases) -> Vec<Entry>]| {
        let cases = Cases::new(id);
        peers.iter().flat_map(|entries| entries(&cases)).collect()
    };
    match (subject, is_fastest) {
        #[cfg(feature = "fastest")]
        (KeyType::Curve(id), true) => on(
            id,
            &[
                secant::entries,
                |cases| secant::on_adx("secant/adx", secant::entries(cases)),
                |cases| secant::on_adx("secant/prepared", secant::prepared(cases)),
                |cases| secant::on_adx("secant/adx-batch", batch::entries(cases)),
                batch::entries,
                openssl::entries,
                aws_lc::entries,
                ring::entries,
                graviola::entries,
                libsecp256k1::entries,
            ],
        ),
        #[cfg(feature = "fastest")]
        (_, true) => curve25519::entries(subject),
        (KeyType::Curve(id), _) => {
            on(id, &[secant::entries, batch::entries, openssl::entries, rustcrypto::entries, gmp::entries])
        }
        _ => Vec::new(),
    }
}
