//! PEM: any text is read as [`der`](crate::der) asks, and any DER gives the same key inside PEM as outside.

use base64ct::{Base64, Encoding};
use secant::{Curve, PointForm, PublicKey};

use crate::support::{Seeds, curve, element, on_curve, some_key};

/// The byte that chooses that curve, where the build has it.
const P256: u8 = 3;

/// Panics if `input` shows a fault.
pub fn check(input: &[u8]) {
    crate::der::check(input);
    on_curve!(curve(P256), wrapped(input) -> ());
}

fn wrapped<C: Curve>(input: &[u8]) {
    if let [columns, der @ ..] = input
        && der.len() < 512
        && !der.contains(&b'-')
        // Parameters before a key are read from DER, but in PEM they have a block of their own.
        && !has_parameters_first(der)
    {
        let digits = Base64::encode_string(der);
        let lines: Vec<&[u8]> = digits.as_bytes().chunks(usize::from(*columns).max(1)).collect();
        let file =
            [b"-----BEGIN PUBLIC KEY-----\r\n", &*lines.join(&b" \r\n"[..]), b"\n-----END PUBLIC KEY-----"].concat();
        assert_eq!(PublicKey::<C>::from_key_file(&file).ok(), PublicKey::from_key_file(der).ok());
    }
}

fn has_parameters_first(der: &[u8]) -> bool {
    let first_len = match *der {
        [_, len @ ..=0x7f, ..] => 2 + usize::from(len),
        [_, 0x81, len, ..] => 3 + usize::from(len),
        [_, 0x82, high, low, ..] => 4 + usize::from(u16::from_be_bytes([high, low])),
        _ => return false,
    };
    der.get(first_len) == Some(&0x30)
}

/// Clean files, and files as other programs leave them.
pub fn seeds() -> Seeds {
    on_curve!(curve(P256), seeds_on(&[]) -> Seeds)
}

fn seeds_on<C: Curve>(_: &[u8]) -> Seeds {
    let key = some_key::<C>();
    let (secret, public) = (key.to_sec1_pem().to_string(), key.public_key().to_spki_pem(PointForm::Hybrid).to_string());
    let bare = element(0x30, &[&element(2, &[&[1]]), &element(4, &[(*key.to_bytes()).as_ref()])]);
    let texts = [
        block("EC PARAMETERS", &element(6, &[C::id().oid()])) + &block("EC PRIVATE KEY", &bare),
        key.to_pkcs8_pem().to_string(),
        format!("\u{feff}Bag Attributes\n{}", secret.replace('\n', "\r\n")),
        format!("-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n{public}{secret}"),
        secret.replacen("-\n", "-\nProc-Type: 4,ENCRYPTED\n\n", 1),
        secret.replace("EC PRIVATE", "OPENSSH PRIVATE"),
        "ecdsa-sha2-nistp256 AAAA".to_owned(),
        format!("{}{secret}", &public[1..]),
        public,
    ];
    let wrapped = [&[7], &*key.public_key().to_spki_der(PointForm::Compressed)].concat();
    texts.into_iter().map(String::into_bytes).chain([wrapped]).collect()
}

fn block(label: &str, der: &[u8]) -> String {
    format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", Base64::encode_string(der))
}
