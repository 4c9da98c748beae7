//! Writing a file, and why that may fail.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::content::{Diagnostics, printable, write_atomically};

/// Why something was not stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error("cannot write {path}: {cause}")]
    Unwritable { path: String, cause: String },
    #[error("the scores cannot be read, so they are left as they are: {}", .0.to_string().lines().next().unwrap_or_default())]
    Scores(Diagnostics),
    #[error("the puzzles' results cannot be read, so they are left as they are: {}", .0.to_string().lines().next().unwrap_or_default())]
    Puzzles(Diagnostics),
    #[error("{0} is in play in another copy of Duskwalk")]
    InPlay(String),
    #[error("the thread that writes saves has stopped")]
    Stopped,
}

impl Trouble {
    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |error| Self::Unwritable { path: printable(&path.to_string_lossy()), cause: error.to_string() }
    }
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), Trouble> {
    write_atomically(path, text).map_err(Trouble::writing(path))
}

/// Keeps other copies of the game from changing a file, for as long as the result is held.
pub(super) fn lock(file: &Path) -> Result<File, Trouble> {
    let path = file.with_extension("lock");
    let lock = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
    lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(Trouble::writing(&path))
}
