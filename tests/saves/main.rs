#[path = "../support/mod.rs"]
mod support;
// This target uses its own share of it.
#[allow(dead_code)]
#[path = "../rules/varied.rs"]
mod varied;

mod fixtures;
mod folder;
mod honesty;
mod limits;
mod mangled;
mod players;
#[cfg(unix)]
mod process;
mod replays;
mod screens;
mod snapshots;
mod versions;
