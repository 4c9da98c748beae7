//! The screens, and the terminal that they are shown on.

mod contrast;
mod decoding;
mod games;
#[cfg(unix)]
mod jobs;
mod keys;
mod knowing;
mod leaks;
mod look;
mod mashing;
mod nights;
mod plans;
mod playing;
#[cfg(unix)]
mod process;
mod reading;
#[cfg(unix)]
mod sequences;
mod settings;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminals;
mod themes;
mod traps;
#[cfg(unix)]
mod whole_game;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
