//! Links a plain image of the RAM.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x\ncargo::rustc-link-arg=--oformat=binary\ncargo::rerun-if-changed=link.x");
}
