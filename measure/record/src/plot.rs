//! Curves in panels, one above the other, as SVG.

use std::fmt::{self, Display};

use crate::chart::begin;

const WIDTH: usize = 780;
const LEFT: usize = 50;
/// How many points a curve is drawn with.
const POINTS: usize = 720;
const PANEL: usize = 130;
const HEIGHT: f64 = 90.0;

/// One curve. No text may hold `<` or `&`.
pub struct Panel {
    /// What stands above it.
    pub label: String,
    /// None is negative. Where there are more than points to draw, the greatest of each stretch is drawn.
    pub values: Vec<f64>,
    /// A level to mark.
    pub threshold: Option<f64>,
}

/// Each panel has its own scales.
pub struct Plot<'p> {
    /// It should name the units.
    pub title: &'p str,
    /// From the top.
    pub panels: Vec<Panel>,
}

impl Display for Plot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        begin(f, [WIDTH as f64, (35 + PANEL * self.panels.len()) as f64], self.title)?;
        for (index, Panel { label, values, threshold }) in self.panels.iter().enumerate() {
            let greatest = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
            let points: Vec<f64> = values.chunks(values.len().div_ceil(POINTS).max(1)).map(greatest).collect();
            let top = greatest(&points).max(2.0 * threshold.unwrap_or(0.5)).ceil();
            let base = (145 + PANEL * index) as f64;
            let y = |value: f64| base - HEIGHT * value / top;

            writeln!(f, r#"<text x="{LEFT}" y="{}">{label}</text>"#, base - HEIGHT - 8.0)?;
            for level in [0.0, top] {
                writeln!(f, r#"<text x="{}" y="{}" text-anchor="end">{level}</text>"#, LEFT - 6, y(level) + 4.0)?;
            }
            write!(f, r##"<polyline fill="none" stroke="#0072b2" points=""##)?;
            for (place, &value) in points.iter().enumerate() {
                write!(f, "{},{:.0} ", LEFT + place * POINTS / points.len(), y(value))?;
            }
            writeln!(f, r#""/><path d="M{LEFT} {}v{HEIGHT}h{POINTS}" fill="none" stroke="gray"/>"#, base - HEIGHT)?;
            if let Some(level) = *threshold {
                writeln!(f, r##"<path d="M{LEFT} {:.0}h{POINTS}" stroke="#d55e00" stroke-dasharray="4"/>"##, y(level))?;
            }
        }
        writeln!(f, "</svg>")
    }
}
