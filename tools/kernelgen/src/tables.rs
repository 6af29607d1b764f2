//! The files of each crate: its kernels, and the types and trait implementations that give them to the library.

mod aarch64;
mod bindings;
mod field;
mod formulas;
mod radix;
mod routines;
mod text;
mod two_lanes;
mod x86;

use crate::file::File;

pub fn files() -> Vec<File> {
    [field::files(), routines::files(), radix::files(), x86::files(), aarch64::files(), two_lanes::files()].concat()
}
