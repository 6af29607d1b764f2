#![no_main]

use secant_fuzz::{bip340, seed};

libfuzzer_sys::fuzz_target!(init: seed("bip340", bip340::seeds), |input: &[u8]| bip340::check(input));
