//! A chart of stacked horizontal bars, as SVG.

use std::fmt::{self, Display};

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [&str; 6] = ["#0072b2", "#56b4e9", "#009e73", "#e69f00", "#cc79a7", "#999999"];

const WIDTH: f64 = 780.0;
const BARS_LEFT: f64 = 290.0;
const LONGEST_BAR: f64 = 420.0;
const BARS_TOP: f64 = 58.0;
const ROW: f64 = 17.0;
const GROUP_GAP: f64 = 8.0;

/// One row.
pub struct Bar {
    /// What stands to its left.
    pub label: String,
    /// One for each part.
    pub values: Vec<f64>,
}

/// No text may hold `<` or `&`.
pub struct Chart<'c> {
    /// It should name the unit.
    pub title: &'c str,
    /// The legend; empty if bars have one part.
    pub parts: &'c [&'c str],
    /// Of the total after each bar.
    pub decimals: usize,
    /// A gap parts each from the next.
    pub groups: Vec<Vec<Bar>>,
}

/// Opens a white picture with a title.
pub(crate) fn begin(f: &mut fmt::Formatter<'_>, [width, height]: [f64; 2], title: &str) -> fmt::Result {
    let frame = format!(r#"width="{width}" height="{height}""#);
    writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {frame} font-family="sans-serif" font-size="12">"#)?;
    writeln!(f, r#"<title>{title}</title><rect {frame} fill="white"/>"#)?;
    writeln!(f, r#"<text x="10" y="20" font-weight="bold">{title}</text>"#)
}

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = |bar: &Bar| bar.values.iter().sum::<f64>();
        let scale = LONGEST_BAR / self.groups.iter().flatten().map(total).fold(0.0, f64::max);
        let height = BARS_TOP + self.groups.iter().map(|group| group.len() as f64 * ROW + GROUP_GAP).sum::<f64>();
        let rectangle = |x: f64, y: f64, width: f64, colour: &str| {
            format!(r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="13" fill="{colour}"/>"#)
        };

        begin(f, [WIDTH, height], self.title)?;
        for (index, (part, colour)) in self.parts.iter().zip(COLOURS).enumerate() {
            let x = 10.0 + 125.0 * index as f64;
            writeln!(f, r#"{}<text x="{}" y="43">{part}</text>"#, rectangle(x, 32.0, 13.0, colour), x + 18.0)?;
        }

        let mut y = BARS_TOP;
        for group in &self.groups {
            for bar in group {
                let (mut x, baseline) = (BARS_LEFT, y + 11.0);
                write!(f, r#"<text x="{}" y="{baseline}" text-anchor="end">{}</text>"#, x - 6.0, bar.label)?;
                for (value, colour) in bar.values.iter().zip(COLOURS).filter(|(value, _)| **value > 0.0) {
                    f.write_str(&rectangle(x, y, value * scale, colour))?;
                    x += value * scale;
                }
                writeln!(f, r#"<text x="{:.1}" y="{baseline}">{:.*}</text>"#, x + 5.0, self.decimals, total(bar))?;
                y += ROW;
            }
            y += GROUP_GAP;
        }
        writeln!(f, "</svg>")
    }
}
