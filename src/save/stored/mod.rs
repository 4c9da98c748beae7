//! The types on disk. They mirror the engine's but are apart from them, so that a change to the engine
//! stops the build here instead of silently changing a format. Restoring one validates it.

#[macro_use]
mod mirror;
mod records;
mod rows;
mod script;
mod snapshot;
mod soundness;
mod values;

use std::fmt;

pub use records::{Action, LogLine, Pace};
pub use snapshot::Snapshot;

use crate::content::Content;
use crate::content::script::is_default;
use crate::grid::Size;

/// The form on disk of the engine's `T`.
pub trait Stores<T> {
    fn store(value: &T, content: &Content) -> Self;
    fn restore(&self, setting: Setting) -> Result<T, Flaw>;
}

/// What names and positions are checked against.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub content: &'a Content,
    pub size: Size,
}

/// Why well-formed RON is still not a state that the game can be in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The way to the value, such as `.monsters[3].pose`.
    path: String,
    cause: String,
}

impl Flaw {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { path: String::new(), cause: cause.to_string() }
    }

    pub fn in_field(self, name: &str) -> Self {
        Self { path: format!(".{name}{}", self.path), ..self }
    }

    pub fn at(self, index: impl fmt::Display) -> Self {
        Self { path: format!("[{index}]{}", self.path), ..self }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in `{}`, {}", self.path.trim_start_matches('.'), self.cause)
    }
}

/// Fails, blaming a field, unless something holds.
pub fn ensure(holds: bool, field: &str, cause: &str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::new(cause).in_field(field)) }
}

/// Restores a field, and names it in any flaw.
pub fn field<T>(name: &str, stored: &impl Stores<T>, setting: Setting) -> Result<T, Flaw> {
    stored.restore(setting).map_err(|flaw| flaw.in_field(name))
}
