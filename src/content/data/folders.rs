//! Telling what a folder on disk holds.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{DataFile, holds_definitions};
use crate::content::layer::{Layer, MANIFEST, top_folders};

/// The `.ron` files directly in a folder, by name. Hidden files are editors' leavings, and are passed over.
pub fn ron_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if !hidden && is_ron(&path) && path.is_file() {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

pub fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

/// Whether a folder holds any definitions.
pub fn is_mod(folder: &Path) -> bool {
    let is_telling = |file: &DataFile| holds_definitions(file) || file.path == MANIFEST;
    folder.is_dir() && Layer::open(folder).all_files().iter().any(is_telling)
}

/// The mod just above or below a folder in which the game would find nothing.
pub(super) fn meant_for(folder: &Path) -> Option<PathBuf> {
    let has_data = |top: &Path| {
        is_mod(top)
            || top_folders().any(|name| top.join(name).is_dir())
            || !Layer::open(top).files("maps").is_empty()
    };
    if has_data(folder) {
        None
    } else if top_folders().any(|name| folder.ends_with(name)) {
        ron_files(folder).ok()?.first().map(|_| folder.join(".."))
    } else {
        fs::read_dir(folder)
            .ok()?
            .flatten()
            .map(|entry| entry.path())
            .filter(|below| below.is_dir() && has_data(below))
            .min()
    }
}
