//! Ways to drive the screens. A test target includes this with `#[path = "../support/mod.rs"] mod support;`.

// Each target uses its own share of it.
#![allow(dead_code, unused_imports)]

mod driver;
mod files;
#[cfg(unix)]
mod pty;
mod typist;

pub use driver::{Driver, Gesture, context, gestures};
pub use files::{folder, names, run};
#[cfg(unix)]
pub use pty::Pty;
pub use typist::{NEVER_ASK, Typescript};

/// The binary, with no mod, and with its saves in this folder.
pub fn duskwalk(saves: &std::path::Path) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_duskwalk"));
    command.env_remove("DUSKWALK_DATA").env("DUSKWALK_SAVES", saves);
    command
}
