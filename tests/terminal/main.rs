//! The screens, and the terminal that they are shown on.

mod keys;
#[cfg(unix)]
mod process;
#[path = "../support/mod.rs"]
mod support;
