//! Refuses an entry that names a kernel or a method which does not suit it.

use num_bigint::BigInt;

use crate::curve::{Curve, Multiplication};
use crate::field::{BinaryField, Field, Form, Horizontal, Portable, PrimeField, TwoLanes};
use crate::list::{curves, named};

impl Curve {
    /// What is wrong with the entry, if anything is. The generator writes nothing until every entry passes.
    pub fn check(&self) -> Result<(), String> {
        let is_twin = |other: &&Self| {
            other.names().any(|name| self.names().any(|own| own.eq_ignore_ascii_case(name)))
                || (other.type_name == self.type_name || other.feature == self.feature || other.oid == self.oid)
        };
        let outcome = match (&self.field, self.methods.variable_base) {
            _ if curves().filter(is_twin).count() > 1 => Err("it shares a name with another curve".to_owned()),
            _ if curves().nth(self.place).is_none_or(|other| other.name != self.name) => {
                Err("its place is taken, or is not the next".to_owned())
            }
            (Field::Prime(field), Multiplication::Windows) => self.check_prime(field),
            (Field::Prime(field), Multiplication::Endomorphism) => {
                require(self.name == "secp256k1", "the endomorphism is that of secp256k1").and(self.check_prime(field))
            }
            (Field::Binary(field), Multiplication::Ladder) if !self.methods.has_x86_combs => self.check_binary(field),
            _ => Err("its method is for the other kind of field".to_owned()),
        };
        outcome.map_err(|cause| format!("{self}: {cause}"))
    }

    fn check_binary(&self, BinaryField { degree, terms }: &BinaryField) -> Result<(), String> {
        require(degree % 2 == 1, "the half-trace needs an odd degree")?;
        require(terms.is_sorted_by(|a, b| a > b) && terms.ends_with(&[0]), "the terms must descend to 0")?;
        require(terms[0] + 64 <= degree / 64 * 64, "the terms must lie at least a limb below the last limb")?;
        let cofactor = if self.a == [0] { 4 } else { 2 };
        require(self.cofactor == cofactor, "the subgroup test needs cofactor 4 if a = 0, and otherwise 2")
    }

    fn check_prime(&self, PrimeField { modulus, form, kernels }: &PrimeField) -> Result<(), String> {
        require(*form == Form::Montgomery, "the Weierstrass formulas need Montgomery form")?;
        require(self.cofactor == 1, "a prime curve needs cofactor 1")?;
        let suits_lane_comb = self.order_bits() == 256 && kernels.has_batch_lanes;
        require(!self.methods.has_x86_combs || suits_lane_comb, "a lane comb needs batch lanes and 256 bits")?;

        if let Portable::Sparse(terms) = kernels.portable {
            let sum: BigInt = terms.iter().map(|&(sign, exponent)| BigInt::from(sign) << exponent).sum();
            require(sum.to_bytes_be().1 == *modulus, "the sparse kernel's terms do not sum to the prime")?;
            require(matches!(terms, [.., (1 | -1, 0)]), "the sparse kernel's last term must be 1 or −1")?;
            let fits = |&(_, exponent): &(i8, usize)| exponent == 0 || (exponent >= 32 && exponent % 32 <= 16);
            require(terms.iter().all(fits), "a sparse term must lie in the low half of a limb, and not in the first")?;
        }

        let written_for = |choice: TwoLanes| match choice {
            TwoLanes::MultiplicandP192 => Some("P-192"),
            TwoLanes::MultiplicandP224 => Some("P-224"),
            TwoLanes::Paired | TwoLanes::Unused => None,
        };
        let owners = [
            written_for(kernels.neon),
            written_for(kernels.sse2),
            kernels.horizontal.map(|kernel| if kernel == Horizontal::P384 { "P-384" } else { "P-521" }),
        ];
        owners.into_iter().flatten().try_for_each(|owner| {
            let is_same = matches!(named(owner)?.field, Field::Prime(other) if other.modulus == *modulus);
            require(is_same, &format!("it names a kernel for the prime of {owner}"))
        })
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::PrimeKernels;

    #[test]
    fn every_entry_passes() {
        assert_eq!(curves().try_for_each(Curve::check), Ok(()));
    }

    #[test]
    fn an_unknown_name_is_an_error() {
        assert_eq!(named("p-256").map(|curve| curve.name), Ok("secp256r1"));
        assert_eq!(named("P-265").unwrap_err(), "there is no curve \"P-265\"");
    }

    #[test]
    fn what_does_not_suit_a_curve_is_refused() {
        let curve = *named("secp256k1").unwrap();
        let Field::Prime(field) = curve.field else { panic!() };
        let with = |kernels| Curve { field: Field::Prime(PrimeField { kernels, ..field }), ..curve };
        let own = field.kernels;
        let binary =
            |degree, terms| Curve { field: Field::Binary(BinaryField { degree, terms }), ..*named("K-163").unwrap() };
        let faulty = [
            (binary(162, &[27, 0]), "odd degree"),
            (binary(163, &[3, 6, 7, 0]), "descend"),
            (binary(167, &[90, 0]), "a limb below"),
            (with(PrimeKernels { sse2: TwoLanes::MultiplicandP224, ..own }), "the prime of P-224"),
            (with(PrimeKernels { horizontal: Some(Horizontal::P521), ..own }), "the prime of P-521"),
            (with(PrimeKernels { portable: Portable::Sparse(&[(1, 256), (-1, 0)]), ..own }), "do not sum"),
            (Curve { methods: named("K-163").unwrap().methods, ..curve }, "other kind of field"),
            (Curve { methods: named("P-256").unwrap().methods, ..curve }, "lane comb"),
            (Curve { cofactor: 4, ..curve }, "cofactor 1"),
            (Curve { place: 0, ..curve }, "its place"),
            (Curve { feature: "p256", ..curve }, "shares a name"),
        ];
        for (curve, cause) in faulty {
            assert!(curve.check().unwrap_err().contains(cause), "{cause}");
        }
    }
}
