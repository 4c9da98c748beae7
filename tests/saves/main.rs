#[path = "../support/mod.rs"]
mod support;

mod fixtures;
mod folder;
mod mangled;
mod players;
#[cfg(unix)]
mod process;
mod replays;
mod screens;
mod snapshots;
mod versions;
