#[path = "../support/mod.rs"]
mod support;

mod command;
mod debt;
mod heists;
mod house;
mod keepers;
mod lessons;
mod nights;
mod seeds;
mod soundness;
mod strongrooms;
mod vaults;
mod vetting;
mod wins;

use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/levelgen").join(name)
}
