//! Which mod a file belongs to, and where in it the file lies.

use std::fs;
use std::path::{Path, PathBuf};

use super::strays::meant_folder;
use crate::content::layer::{MANIFEST, path_as_read};
use crate::content::{CONTENT_FOLDERS, Data, MAP_FOLDERS, is_mod};

pub(super) struct Location {
    /// The top of its mod.
    pub root: Option<PathBuf>,
    /// What the game calls it, if it reads it from there.
    pub path: Option<String>,
    /// The names of the folders round it within its mod, the nearest first. With no mod, just the nearest.
    pub folders: Vec<String>,
}

impl Location {
    pub fn of(file: &Path) -> Self {
        let tops: Vec<_> =
            std::iter::successors(Some(above(file)), |folder| Some(above(folder))).take(7).collect();
        let names: Vec<_> = tops.iter().map(|folder| name_of(folder)).collect();
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let path_under = |depth: usize| {
            path_as_read(&names[..depth].iter().fold(name.clone(), |path, folder| format!("{folder}/{path}")))
        };
        let is_on = |depth: usize, top_folders: &[&str]| {
            depth > 0 && top_folders.contains(&names[depth - 1].to_lowercase().as_str())
        };
        if let Some((depth, path)) = (0..tops.len()).find_map(|depth| Some((depth, path_under(depth)?))) {
            let makes_a_mod = depth == 0 || is_on(depth, CONTENT_FOLDERS);
            let is_redrawn = || Data::default().file(&path).is_some();
            let root = Some(tops[depth].clone()).filter(|top| makes_a_mod || is_mod(top) || is_redrawn());
            return Self { root, path: Some(path), folders: names[..depth].to_vec() };
        }
        // A folder further up may be a mod by chance, so it must have a manifest or hold the file in a folder that mods have.
        let depth = (0..tops.len()).find(|&depth| {
            let is_in_top_folder =
                is_on(depth, &MAP_FOLDERS) || (depth > 0 && meant_folder(&names[depth - 1]).is_some());
            (depth <= 2 && is_on(depth, CONTENT_FOLDERS))
                || ((depth == 0 || is_in_top_folder) && is_mod(&tops[depth]))
                || (depth <= 2 && tops[depth].join(MANIFEST).is_file())
        });
        let folders = names[..depth.unwrap_or(1)].to_vec();
        Self { root: depth.map(|depth| tops[depth].clone()), path: None, folders }
    }
}

/// The folder that holds a path, spelt as the path is.
fn above(path: &Path) -> PathBuf {
    match path.parent().filter(|_| path.file_name().is_some()) {
        Some(parent) if parent.as_os_str().is_empty() => ".".into(),
        Some(parent) => parent.to_owned(),
        None => path.join(".."),
    }
}

fn name_of(folder: &Path) -> String {
    let named = if folder.file_name().is_some() {
        folder.to_owned()
    } else {
        fs::canonicalize(folder).unwrap_or_default()
    };
    named.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
