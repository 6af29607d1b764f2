//! `cargo xtask chart`: the README's chart, from the records of `cargo xtask measure fastest`.

use crate::chart::{Bar, Chart};
use crate::record::Record;

/// The chart, or which curve lacks a record.
pub fn chart(records: &[Record]) -> Result<Chart<'static>, String> {
    let group = |curve: &str| {
        let bar = |is_wanted: fn(&str) -> bool| {
            let found = records.iter().filter(|r| (r.subject, r.op) == (curve, "ecdh") && is_wanted(r.implementation));
            let best =
                found.min_by(|a, b| a.value.total_cmp(&b.value)).ok_or_else(|| format!("{curve} lacks a record"))?;
            Ok(Bar { label: format!("{curve}, {}", best.implementation), values: vec![best.value / 1e3] })
        };
        // What most CPUs get comes first, and then what this one does.
        let kinds: [fn(&str) -> bool; 4] = [
            |name| !name.starts_with("secant"),
            |name| name == "secant/adx",
            |name| name == "secant",
            |name| name == "secant/batch",
        ];
        kinds.into_iter().map(bar).collect()
    };
    let groups = ["secp224r1", "secp256r1", "secp384r1", "secp521r1", "secp256k1"]
        .into_iter()
        .map(group)
        .collect::<Result<_, String>>()?;
    Ok(Chart { title: "ECDH on x86-64, beside the fastest other library: µs", parts: &[], decimals: 1, groups })
}
