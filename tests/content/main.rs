//! What modders touch: maps, content files, the checker and the editor.

mod authoring;
mod commands;
mod definitions;
mod drawing;
mod editing;
mod editor;
mod filing;
mod limits;
mod lsp;
mod mangling;
#[cfg(unix)]
mod manual;
mod maps;
mod mashing;
mod mechanisms;
mod mistakes;
#[cfg(unix)]
mod process;
mod puzzles;
mod reach;
mod requests;
mod rooms;
mod selecting;
#[path = "../support/shapes.rs"]
#[expect(dead_code, reason = "the benchmark uses the other shapes")]
mod shapes;
mod stealth;
#[path = "../support/mod.rs"]
mod support;
mod trying;
mod watching;
mod writing;

use duskwalk::content::{Blueprint, Content, parse_map};

/// A map whose rows are written side by side.
fn picture(rows: &str, fields: &str) -> Blueprint {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let map = parse_map("picture.ron", &format!("(rows: {rows:?}, {fields})"), &Content::shipped());
    map.unwrap_or_else(|wrong| panic!("{wrong}"))
}

/// The same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |more| more.parse().unwrap());
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
