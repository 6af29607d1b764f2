//! Curve25519's constants, and the tables of its base point.

use std::collections::BTreeSet;

use secant_oracle::BigUint;
use secant_oracle::curve25519::{Curve25519, Point, le_bytes};
use secant_registry::CURVE25519;

use super::comb::{Shape, entries, included, tiers};
use crate::file::{File, HEADER};

const FOLDER: &str = "crates/curve/generated/curve25519";

pub fn files() -> Vec<File> {
    let (curve, mut files) = (Curve25519::default(), Vec::new());
    let (f, bits) = (&curve.field, curve.order.bits() as usize);
    let (tiers, public) = (tiers(bits, 3), Shape::covering(bits, 2, 8));
    let longest = tiers.iter().map(|(_, shape)| shape.length()).fold(public.length(), usize::max);
    let powers: Vec<Point> =
        std::iter::successors(Some(curve.base.clone()), |p| Some(curve.add(p, p))).take(longest + 1).collect();

    let half = f.invert(&2u8.into());
    let addend = |[x, y]: &Point| [f.mul(&f.add(y, x), &half), f.mul(&f.sub(y, x), &half), f.mul(&curve.d, &(x * y))];
    let mut table = |name: &str, shape: Shape| {
        let points = entries(&powers, shape, |p, q| curve.add(p, q), |p| curve.negate(p));
        let bytes: Vec<u8> = points.iter().flat_map(addend).flat_map(|number| le_bytes(&number)).collect();
        let file = format!("{}.bin", name.to_lowercase());
        let (shape, limbs) = (shape.expression(0), included(&file, &bytes));
        files.push((format!("{FOLDER}/{file}"), bytes));
        format!("BaseTable::new(\n        {shape},\n        ORDER_BITS,\n        {limbs},\n    )")
    };
    let arms: String = tiers.map(|(tier, shape)| format!("    Tier::{tier} => {},\n", table(tier, shape))).concat();
    let public = table("public", public);

    let number = |number: &BigUint| format!("limbs_from_be(&hex!(\"{number:064x}\"))");
    let small_order: BTreeSet<BigUint> = curve.torsion().into_iter().map(|[_, y]| y).collect();
    let text = format!(
        "{HEADER}
/// ℓ.
const ORDER: Number = {};
/// Its length.
pub const ORDER_BITS: usize = {bits};
/// The coefficient d of the Edwards form.
pub const D: Number = {};
/// The prime ℓ′, where the twist has 4ℓ′ points.
pub const TWIST_ORDER: Number = {};
/// The base point B.
pub const BASE_POINT: [Number; 2] = [
    {},
    {},
];
/// A square root of −1.
pub const ROOT_OF_MINUS_ONE: Number = {};
/// The y of the eight points whose order divides 8.
pub const SMALL_ORDER_Y: [Number; {}] = [
{}];

const _: () = assert!(LADDER_CONSTANT == {});

/// The table of B.
pub static BASE: BaseTable = match TIER {{
{arms}}};

/// The one for public scalars. On a host it has more teeth, since its blocks are not scanned.
pub static PUBLIC_BASE: &BaseTable = match (TIER, secant_field::LIMB_BITS) {{
    (Tier::Large, 64) => &{public},
    _ => &BASE,
}};
",
        number(&curve.order),
        number(&curve.d),
        // A curve and its twist have 2p + 2 points between them.
        number(&((f.size() + 1u8 - 4u8 * &curve.order) / 2u8)),
        number(&curve.base[0]),
        number(&curve.base[1]),
        number(&curve.root_of_minus_one()),
        small_order.len(),
        small_order.iter().map(|y| format!("    {},\n", number(y))).collect::<String>(),
        CURVE25519.ladder_constant(),
    );
    files.push((format!("{FOLDER}/constants.rs"), text.into_bytes()));
    files
}
