//! `data/` is built into the binary, so adding or changing a file there must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=data");
}
