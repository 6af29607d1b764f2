//! Finds the remainders that are no new number, such as the word that a round of Montgomery's reduction clears.

use super::dyadic::Dyadic;
use super::interval::Interval;
use super::polynomial::Polynomial;
use super::variables::Variables;

/// A quotient and a remainder of a division by 2^`bits`, if that remainder is a constant or a known variable. Both have
/// integer coefficients, as `dividend` must.
///
/// It replaces variables, from the latest back, and moves each multiple of 2^`bits` to the quotient as it appears.
/// `rewrite` may replace a polynomial by an equal one, and `divided` gives the parts of one that was divided before.
pub fn known_division(
    variables: &Variables,
    dividend: &Polynomial,
    bits: u32,
    rewrite: impl Fn(Polynomial) -> Polynomial,
    divided: impl Fn(&Polynomial) -> Option<[Polynomial; 2]>,
) -> Option<[Polynomial; 2]> {
    let (mut quotient, mut rest) = (Polynomial::default(), dividend.clone());
    loop {
        rest = rewrite(rest);
        let carried: Polynomial =
            rest.terms().map(|(monomial, c)| (monomial.clone(), Dyadic::quotient(c, bits))).collect();
        rest = rest - &(&carried << bits.into());
        quotient = quotient + &carried;
        if rest.terms().len() <= 1
            && rest.variables().count() <= 1
            && Interval::unsigned(bits).contains(&variables.range(&rest))
        {
            return Some([quotient, rest]);
        }
        if let Some([further, remainder]) = divided(&rest) {
            return Some([quotient + &further, remainder]);
        }
        let replaceable = rest.variables().filter(|&variable| variables[variable].integral.is_some());
        let next = replaceable.max_by_key(|&variable| (variables[variable].is_part, variable))?;
        // Nothing that is left to replace can cancel a later variable.
        if !variables[next].is_part && Some(next) < rest.latest() {
            return None;
        }
        rest = rest.substituted(next, variables[next].integral.as_ref()?);
    }
}
