//! The fixed-base tables of `secant_curve::mul::Comb`, in three sizes for each curve.

use secant_oracle::{BigUint, Curve, Field, Point, power_of_two, to_bytes};

use crate::file::File;

#[derive(Clone, Copy)]
pub struct Shape {
    blocks: usize,
    teeth: usize,
    spacing: usize,
}

impl Shape {
    pub fn covering(bits: usize, blocks: usize, teeth: usize) -> Self {
        Self { blocks, teeth, spacing: bits.div_ceil(blocks * teeth) }
    }

    pub fn length(self) -> usize {
        self.blocks * self.teeth * self.spacing
    }

    /// As the library's `Shape`.
    pub fn expression(self, exceptional: usize) -> String {
        let Self { blocks, teeth, spacing } = self;
        format!("Shape {{ blocks: {blocks}, teeth: {teeth}, spacing: {spacing}, exceptional: {exceptional} }}")
    }

    /// The places of the terms that one addition takes.
    fn places(self, block: usize, offset: usize) -> impl Iterator<Item = usize> {
        (0..self.teeth).map(move |tooth| (block * self.teeth + tooth) * self.spacing + offset)
    }
}

/// Tables of 4, a few dozen and a few hundred points. The last takes the block count that wastes the fewest additions.
///
/// The middle one has `blocks` combs.
pub fn tiers(bits: usize, blocks: usize) -> [(&'static str, Shape); 3] {
    let large = (7..=12).rev().map(|blocks| Shape::covering(bits, blocks, 6)).min_by_key(|shape| shape.length());
    [
        ("Small", Shape::covering(bits, 1, 3)),
        ("Medium", Shape::covering(bits, blocks, 5)),
        ("Large", large.expect("the range is not empty")),
    ]
}

/// A curve's tables: the files, and the expressions of type `Comb` that include them.
pub struct Tables {
    pub files: Vec<File>,
    /// For each `Tier`, by name.
    pub tiers: Vec<(&'static str, String)>,
    /// For `LaneComb` and `FlatComb`.
    pub x86_combs: Option<[String; 2]>,
}

pub fn tables(entry: &secant_registry::Curve) -> Tables {
    let (curve, bits) = (Curve::new(entry), entry.order_bits());
    // Four combs would save a prime curve a tenth of k·G, for a seventh more flash in all.
    let tiers = tiers(bits, if entry.is_binary() { 4 } else { 2 });
    let flat = Shape::covering(bits, bits.div_ceil(7), 7);
    let longest = tiers.iter().map(|(_, shape)| shape.length()).fold(flat.length(), usize::max);
    let powers: Vec<Point> =
        std::iter::successors(Some(curve.generator.clone()), |p| Some(curve.add(p, p))).take(longest + 1).collect();

    // A coordinate takes whole limbs, so its size, and with it the Montgomery radix, can depend on the limb width.
    let [narrow, wide] = [32, 64].map(|limb| entry.field.bits().next_multiple_of(limb));
    let mut files = Vec::new();
    let mut comb = |name: &str, shape: Shape, exceptional: usize| {
        let points = entries(&powers, shape, |p, q| curve.add(p, q), |p| curve.negate(p));
        let mut include = |width: usize| {
            let (file, bytes) = (format!("{}-{width}.bin", name.to_lowercase()), serialize(&curve, &points, width));
            let limbs = included(&file, &bytes);
            files.push((format!("crates/curve/generated/{entry}/{file}"), bytes));
            limbs
        };
        let limbs = if narrow == wide {
            include(wide)
        } else {
            format!(
                "if LIMB_BITS == 64 {{\n            {}\n        }} else {{\n            {}\n        }}",
                include(wide),
                include(narrow)
            )
        };
        let shape = shape.expression(exceptional);
        format!("Comb::new(\n        {shape},\n        {bits},\n        {limbs},\n    )")
    };
    let tiers = tiers.map(|(tier, shape)| (tier, comb(tier, shape, exceptional(&curve.order, shape)))).to_vec();
    // The first has its own order of additions, of which only the last is exceptional.
    let x86_combs = entry.methods.has_x86_combs.then(|| {
        [
            comb("lanes", Shape { blocks: 4, teeth: 8, spacing: 8 }, 1),
            comb("flat", flat, exceptional(&curve.order, flat)),
        ]
    });
    Tables { files, tiers, x86_combs }
}

/// An expression for the limbs of a file that has these bytes.
pub fn included(file: &str, bytes: &[u8]) -> String {
    format!("&const {{ Table::<{{ {} / LIMB_BYTES }}>::from_le_bytes(include_bytes!({file:?})) }}.0", bytes.len())
}

/// Each block's sums, from `powers[i]` = 2^i·G. Entry 0 has only its last tooth positive, and setting bit i of the
/// index turns tooth i from minus to plus, which adds it twice.
pub fn entries<P: Clone>(powers: &[P], shape: Shape, add: impl Fn(&P, &P) -> P, negate: impl Fn(&P) -> P) -> Vec<P> {
    let mut table = Vec::new();
    for block in 0..shape.blocks {
        let mut places: Vec<usize> = shape.places(block, 0).collect();
        let last = powers[places.pop().expect("a comb has teeth")].clone();
        let mut sums = vec![places.iter().fold(last, |sum, &place| add(&sum, &negate(&powers[place])))];
        for place in places {
            let flipped: Vec<P> = sums.iter().map(|sum| add(sum, &powers[place + 1])).collect();
            sums.extend(flipped);
        }
        table.extend(sums);
    }
    table
}

/// The points as addends in stored form, with coordinates of `width` bits.
fn serialize(curve: &Curve, points: &[Point], width: usize) -> Vec<u8> {
    let stored = |point: &Point| {
        let (x, y) = point.as_ref().expect("no entry is infinity");
        match &curve.field {
            Field::Prime(p) => [(x << width) % p, (y << width) % p],
            Field::Binary(_) => [x.clone(), x ^ curve.field.div(y, x)],
        }
    };
    points.iter().flat_map(stored).flat_map(|number| to_bytes(&number, width / 8).into_iter().rev()).collect()
}

/// How many of the last additions need the complete formula.
///
/// An addition has equal or opposite operands only if, for some choice of signs, the terms taken up to and including
/// it sum to a multiple of n. Only the few multiples within their reach need be tried.
fn exceptional(order: &BigUint, shape: Shape) -> usize {
    let additions = (0..shape.spacing).rev().flat_map(|offset| (0..shape.blocks).map(move |block| (block, offset)));
    let mut taken = BigUint::ZERO;
    for (done, (block, offset)) in additions.enumerate() {
        taken += shape.places(block, offset).map(power_of_two).sum::<BigUint>();
        let terms = &taken >> offset;
        // Σ ±2^i is twice the positive terms minus all of them. It is never 0, and its negatives mirror its positives.
        let multiples = std::iter::successors(Some(order.clone()), |multiple| Some(multiple + order));
        let is_reached = multiples.take_while(|multiple| *multiple <= terms).any(|multiple| {
            let twice_positive = multiple + &terms;
            !twice_positive.bit(0) && (twice_positive >> 1u8) | &terms == terms
        });
        if is_reached {
            return shape.blocks * shape.spacing - done;
        }
    }
    unreachable!("the last addition takes all the terms, and those can sum to n")
}
