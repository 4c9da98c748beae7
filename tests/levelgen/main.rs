#[path = "../support/mod.rs"]
mod support;

mod command;
mod heists;
mod moves;
mod seeds;
mod soundness;
mod strongrooms;
mod ways;

use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/levelgen").join(name)
}
