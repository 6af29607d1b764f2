//! The configurations that are tested and measured.

use std::fmt;

use secant_curve::CurveId;

/// An accelerator with its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Config {
    /// `secant_coprocessor`.
    Coprocessor {
        /// `DIGIT`.
        digit: usize,
        /// `LANES`.
        lanes: usize,
        /// `BITS`.
        bits: usize,
    },
    /// `secant_montgomery`.
    Montgomery {
        /// `WIDTH`.
        width: usize,
    },
}

impl Config {
    /// Those of the manual.
    pub fn all() -> impl Iterator<Item = Self> {
        let shapes = [(1, 1), (4, 1), (8, 1), (16, 1), (28, 1), (55, 1), (82, 1), (82, 2), (82, 8)];
        let coprocessors = shapes.map(|(digit, lanes)| Self::Coprocessor { digit, lanes, bits: 163 });
        let longer = [233, 283].map(|bits| Self::Coprocessor { digit: 28, lanes: 1, bits });
        coprocessors.into_iter().chain(longer).chain([8, 16, 32, 64].map(|width| Self::Montgomery { width }))
    }

    /// Reads what `Display` wrote, for any values of the parameters.
    pub fn from_name(name: &str) -> Option<Self> {
        if let Some(width) = name.strip_prefix("montgomery-w") {
            return Some(Self::Montgomery { width: width.parse().ok()? });
        }
        let shape = name.strip_prefix("coprocessor-d")?;
        let (shape, bits) = shape.split_once("-b").unwrap_or((shape, "163"));
        let (digit, lanes) = shape.split_once('x').unwrap_or((shape, "1"));
        Some(Self::Coprocessor { digit: digit.parse().ok()?, lanes: lanes.parse().ok()?, bits: bits.parse().ok()? })
    }

    /// The top module.
    pub fn top(self) -> &'static str {
        match self {
            Self::Coprocessor { .. } => "secant_coprocessor",
            Self::Montgomery { .. } => "secant_montgomery",
        }
    }

    /// The top module's parameters.
    pub fn parameters(self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Coprocessor { digit, lanes, bits } => vec![("DIGIT", digit), ("LANES", lanes), ("BITS", bits)],
            Self::Montgomery { width } => vec![("WIDTH", width)],
        }
    }

    /// How many datapaths it has.
    pub fn lanes(self) -> usize {
        if let Self::Coprocessor { lanes, .. } = self { lanes } else { 1 }
    }

    /// The curves that are measured, the smallest first.
    pub fn curves(self) -> &'static [CurveId] {
        match self {
            Self::Coprocessor { bits: 233, .. } => &[CurveId::Sect233r1],
            Self::Coprocessor { bits: 283, .. } => &[CurveId::Sect283r1],
            Self::Coprocessor { .. } => &[CurveId::Sect163r2],
            Self::Montgomery { .. } => &[CurveId::P192, CurveId::P256, CurveId::P384],
        }
    }
}

impl fmt::Display for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coprocessor { digit, lanes, bits } => {
                write!(f, "coprocessor-d{digit}")?;
                if *lanes > 1 {
                    write!(f, "x{lanes}")?;
                }
                if *bits == 163 { Ok(()) } else { write!(f, "-b{bits}") }
            }
            Self::Montgomery { width } => write!(f, "montgomery-w{width}"),
        }
    }
}
