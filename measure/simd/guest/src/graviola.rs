//! graviola, which carries s2n-bignum's assembly, with keys parsed beforehand.

use graviola::key_agreement::{p256, p384};
use secant::CurveId;

use crate::case::{Case, Entry};

pub fn entries(id: CurveId, cases: &[Case]) -> Option<Entry<'_>> {
    macro_rules! ecdh {
        ($curve:ident) => {{
            let parse = |case: &Case| {
                let key = $curve::StaticPrivateKey::from_bytes(&case.secret).unwrap();
                (key, $curve::PublicKey::from_x962_uncompressed(&case.peer).unwrap())
            };
            let keys: Vec<_> = cases.iter().map(parse).collect();
            Entry::new("graviola", "ecdh", move |i| {
                keys[i].0.diffie_hellman(&keys[i].1).unwrap().0[..] == cases[i].shared
            })
        }};
    }
    match id {
        CurveId::P256 => Some(ecdh!(p256)),
        CurveId::P384 => Some(ecdh!(p384)),
        _ => None,
    }
}
