//! The plot of docs/soc.md, from the records of `cargo xtask measure soc`: time against area, as SVG.

use std::fmt::{self, Display};

use crate::chart::begin;
use crate::record::Record;

const CURVES: [(&str, &str); 2] = [("secp256r1", "P-256"), ("sect163r2", "B-163")];
const OPERATIONS: [(&str, &str, &str); 2] = [("ecdh", "ECDH", "#0072b2"), ("verify", "Verification", "#e69f00")];

const PANEL: f64 = 390.0;
const SIDE: f64 = 300.0;
const BASE: f64 = 370.0;
const MOST_LUTS: f64 = 12_000.0;
/// From 1 ms up.
const DECADES: i32 = 3;

/// Each system is a pair of dots.
pub struct Plot<'r>(pub &'r [Record<'r>]);

impl Plot<'_> {
    fn panel(&self, f: &mut fmt::Formatter<'_>, left: f64, (subject, name): (&str, &str)) -> fmt::Result {
        let x = |luts: f64| left + SIDE * luts / MOST_LUTS;
        let y = |milliseconds: f64| BASE - SIDE * milliseconds.log10() / f64::from(DECADES);
        writeln!(f, r#"<text x="{left}" y="{}" font-weight="bold">{name}</text>"#, BASE - SIDE - 8.0)?;
        for level in (0..=DECADES).map(|decade| 10f64.powi(decade)) {
            writeln!(f, r##"<path d="M{left} {:.0}h{SIDE}" stroke="#cccccc"/>"##, y(level))?;
            writeln!(f, r#"<text x="{}" y="{:.0}" text-anchor="end">{level}</text>"#, left - 6.0, y(level) + 4.0)?;
        }
        for luts in [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| share * MOST_LUTS) {
            writeln!(f, r#"<text x="{}" y="{}" text-anchor="middle">{luts}</text>"#, x(luts), BASE + 16.0)?;
        }

        let on_cpu = self.0.iter().filter(|record| record.target == "picorv32");
        for area in on_cpu.clone().filter(|record| record.unit == "luts") {
            let times = on_cpu
                .clone()
                .filter(|r| (r.implementation, r.subject, r.unit) == (area.implementation, subject, "us"));
            for (op, _, colour) in OPERATIONS {
                let Some(time) = times.clone().find(|time| time.op == op) else { continue };
                let (x, y) = (x(area.value), y(time.value / 1e3));
                writeln!(f, r#"<circle cx="{x:.0}" cy="{y:.0}" r="4" fill="{colour}"/>"#)?;
                if op == "ecdh" {
                    let system = area.implementation.strip_prefix("secant/").unwrap_or("software");
                    writeln!(f, r#"<text x="{x:.0}" y="{:.0}" text-anchor="middle">{system}</text>"#, y + 17.0)?;
                }
            }
        }
        Ok(())
    }
}

impl Display for Plot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = "PicoRV32 on an ECP5: milliseconds, from simulated cycles at the routed clock, against LUTs";
        begin(f, [2.0 * PANEL, BASE + 30.0], title)?;
        for ((_, name, colour), x) in OPERATIONS.into_iter().zip([15, 95]) {
            writeln!(f, r#"<circle cx="{x}" cy="36" r="4" fill="{colour}"/><text x="{}" y="40">{name}</text>"#, x + 9)?;
        }
        CURVES.into_iter().zip([50.0, 50.0 + PANEL]).try_for_each(|(curve, left)| self.panel(f, left, curve))?;
        writeln!(f, "</svg>")
    }
}
