//! Files of other kinds are named in the error. The command's tests add those that OpenSSL writes.

use hex_literal::hex;
use secant::Error::{self, Encrypted, MalformedKey, NoKey, NotSecret, OtherAlgorithm, OtherEncoding};
use secant::{P256, PointForm, SecretKey};

use crate::support::*;

const CERTIFICATE: Error = OtherEncoding("a certificate or a request for one");
const OPENSSH: Error = OtherEncoding("an OpenSSH key");
const PARAMETERS: Error = OtherEncoding("a curve's parameters with no key");

fn refusal(file: impl AsRef<[u8]>) -> Error {
    SecretKey::<P256>::from_key_file(file.as_ref()).unwrap_err()
}

/// The label decides, although the body is a good key.
pub fn by_label() {
    for (label, cause) in [
        ("EC PARAMETERS", PARAMETERS),
        ("ENCRYPTED PRIVATE KEY", Encrypted),
        ("RSA PRIVATE KEY", OtherAlgorithm("RSA")),
        ("DSA PRIVATE KEY", OtherAlgorithm("DSA")),
        ("OPENSSH PRIVATE KEY", OPENSSH),
        ("PGP PRIVATE KEY BLOCK", OtherEncoding("an OpenPGP block")),
        ("TRUSTED CERTIFICATE", CERTIFICATE),
        ("CERTIFICATE REQUEST", CERTIFICATE),
        ("X509 CRL", NoKey),
    ] {
        assert_eq!(refusal(pem(label, &some_key::<P256>().to_pkcs8_der(), 64)), cause, "{label}");
    }
}

pub fn by_structure() {
    let (zero, of_len) = (integer(0u8), |len: usize| der(2, &[&vec![1; len]]));
    let algorithm = |oid: &[u8]| sequence(&[&der(6, &[oid])]);
    let pkcs8 = |oid: &[u8]| sequence(&[&zero, &algorithm(oid), &der(4, &[&[7; 32]])]);
    let spki = |oid: &[u8]| sequence(&[&algorithm(oid), &bit_string(&[7; 32])]);
    for (file, cause) in [
        (sequence(&[&of_len(79), &of_len(79)]), OtherEncoding("a signature")),
        (sequence(&[&of_len(80), &of_len(3)]), OtherAlgorithm("RSA")),
        (sequence(&[&zero, &of_len(64).repeat(8)]), OtherAlgorithm("RSA")),
        (sequence(&[&zero, &of_len(64).repeat(5)]), OtherAlgorithm("DSA")),
        (sequence(&[&zero, &of_len(64).repeat(8)])[..350].to_vec(), OtherAlgorithm("RSA")),
        (sequence(&[&integer(3u8), &sequence(&[])]), OtherEncoding("a PKCS#12 bundle")),
        (sequence(&[&sequence(&[&zero])]), CERTIFICATE),
        (sequence(&[&zero, &sequence(&[&zero])]), MalformedKey),
        (sequence(&[&algorithm(&hex!("2a864886f70d01050d")), &der(4, &[&[7; 32]])]), Encrypted),
        (der(6, &[&hex!("2a8648ce3d030107")]), PARAMETERS),
        (sequence(&[&integer(1u8), &algorithm(&hex!("2a8648ce3d0101"))]), PARAMETERS),
    ] {
        assert_eq!(refusal(&file), cause, "{file:02x?}");
    }
    for (oid, name) in [
        (&hex!("2a864886f70d010101")[..], "RSA"),
        (&hex!("2a8648ce380401"), "DSA"),
        (&hex!("2a864886f70d010301"), "finite-field DH"),
        (&hex!("2a8648ce3e0201"), "finite-field DH"),
        (&hex!("2b656e"), "X25519"),
        (&hex!("2b656f"), "X448"),
        (&hex!("2b6570"), "Ed25519"),
        (&hex!("2b6571"), "Ed448"),
        (&hex!("2b6572"), "an unknown one"),
    ] {
        assert_eq!([pkcs8(oid), spki(oid)].map(refusal), [OtherAlgorithm(name); 2]);
    }
    // A key that is too long to decode is named all the same.
    let long = sequence(&[&zero, &algorithm(&hex!("2a864886f70d010101")), &der(4, &[&[7; 2000]])]);
    assert_eq!(refusal(pem("PRIVATE KEY", &long, 64)), OtherAlgorithm("RSA"));
}

pub fn by_content() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let text = some_key::<P256>().to_pkcs8_pem().to_string();
    let marked = format!("\u{feff}{text}");
    for file in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), utf16(&text, u16::to_le_bytes)] {
        assert_eq!(refusal(file), OtherEncoding("UTF-16 text"));
    }
    let lines: Vec<&str> = text.lines().collect();
    for (file, cause) in [
        (lines[1..lines.len() - 1].join("\n"), OtherEncoding("base64 without PEM's BEGIN and END lines")),
        ("c0".repeat(20), OtherEncoding("bare hexadecimal")),
        ("\u{feff} {\"kty\": \"EC\"}".into(), OtherEncoding("JSON, such as a JWK")),
        ("ecdsa-sha2-nistp256 AAAA".into(), OPENSSH),
        ("PuTTY-User-Key-File-3: ecdsa-sha2-nistp256".into(), OtherEncoding("a PuTTY key")),
    ] {
        assert_eq!(refusal(&file), cause, "{file}");
    }
    for nearly in ["c0ffee", "Mmmm", "More than forty characters, but not all are digits", "\x06 starts DER too"] {
        assert_eq!(refusal(nearly), NoKey, "{nearly}");
    }
}

/// Whatever the order, the error is that of the block that is most like a private key; of equals, the first.
pub fn the_most_telling_block_is_named() {
    let block = |label| pem(label, &[7; 30], 64);
    let public = some_key::<P256>().public_key().to_spki_pem(PointForm::Compressed).to_string();
    let rising = [
        (block("X509 CRL"), NoKey),
        (block("CERTIFICATE"), CERTIFICATE),
        (public.clone(), NotSecret),
        (block("ENCRYPTED PRIVATE KEY"), Encrypted),
    ];
    for ((lower, _), (higher, cause)) in rising.iter().zip(&rising[1..]) {
        assert_eq!([format!("{lower}{higher}"), format!("{higher}{lower}")].map(refusal), [*cause; 2]);
    }
    assert_eq!(refusal(block("RSA PRIVATE KEY") + &public), OtherAlgorithm("RSA"));
}
