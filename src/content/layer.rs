//! One mod: a folder, or a zip that is read whole into memory.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::files::{FILE_LIMIT, read_bytes};
use super::{CONTENT_FOLDERS, DataFile, Diagnostics, Id, MAP_FOLDERS, Text, is_ron, ron_files};

pub const MANIFEST: &str = "mod.ron";
/// The most bytes in a zip, and in all that it unpacks to.
pub const ZIP_LIMIT: u64 = 64 << 20;
pub const MOST_ZIPPED: usize = 2000;
const LONGEST_PATH: usize = 200;
/// Maps may lie this many folders deep.
const DEEPEST: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Mod", default, deny_unknown_fields)]
pub struct Manifest {
    pub name: Text,
    pub version: Text,
    pub about: Text,
    /// The names of the mods that must lie beneath it.
    pub needs: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub path: PathBuf,
    /// `None` for a folder.
    zipped: Option<Result<Zipped, Diagnostics>>,
}

type Zipped = BTreeMap<String, Arc<[u8]>>;

impl Layer {
    pub fn open(path: &Path) -> Self {
        Self { path: path.to_owned(), zipped: path.is_file().then(|| unzip(path)) }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.zipped.is_none().then_some(&self.path)
    }

    /// Why it cannot be read, if it is a zip that cannot.
    pub fn trouble(&self) -> Option<&Diagnostics> {
        self.zipped.as_ref()?.as_ref().err()
    }

    /// One with no manifest, or no name in it, goes by the name of its file.
    pub fn manifest(&self) -> Result<Manifest, Diagnostics> {
        let mut manifest: Manifest =
            self.file(MANIFEST).map_or(Ok(Manifest::default()), |file| file.read()?.parse())?;
        if manifest.name.as_str().is_empty() {
            manifest.name = self.stem();
        }
        Ok(manifest)
    }

    pub fn name(&self) -> Text {
        self.manifest().map_or_else(|_| self.stem(), |manifest| manifest.name)
    }

    fn stem(&self) -> Text {
        let whole = std::path::absolute(&self.path).unwrap_or_default();
        Text::new(&whole.file_stem().unwrap_or_default().to_string_lossy())
    }

    pub fn file(&self, path: &str) -> Option<DataFile> {
        match &self.zipped {
            None => Some(self.path.join(path))
                .filter(|file| file.is_file())
                .map(|file| DataFile::on_disk(path, file)),
            Some(zipped) => {
                Some(DataFile::zipped(path, &self.path, zipped.as_ref().ok()?.get(path)?.clone()))
            }
        }
    }

    /// The `.ron` files in one of its folders. Those of maps may be in any case, and have folders within.
    pub fn files(&self, folder: &str) -> Vec<DataFile> {
        let holds_maps = MAP_FOLDERS.contains(&folder);
        let is_it = |name: &str| name == folder || (holds_maps && name.eq_ignore_ascii_case(folder));
        let Some(zipped) = &self.zipped else {
            let tops = std::fs::read_dir(&self.path)
                .into_iter()
                .flatten()
                .flatten()
                .filter(|entry| is_it(&entry.file_name().to_string_lossy()));
            return tops
                .flat_map(|top| below(&top.path(), folder, if holds_maps { DEEPEST } else { 0 }))
                .collect();
        };
        let listed = zipped.iter().flatten().filter_map(|(path, bytes)| {
            let (_, within) = path
                .split_once('/')
                .filter(|&(top, within)| is_it(top) && (holds_maps || !within.contains('/')))?;
            Some(DataFile::zipped(&format!("{folder}/{within}"), &self.path, bytes.clone()))
        });
        listed.collect()
    }

    /// Every file that the game would read from it.
    pub fn all_files(&self) -> Vec<DataFile> {
        let lone = super::CONTENT_FILES.iter().chain([&MANIFEST]).filter_map(|path| self.file(path));
        shelves().flat_map(|folder| self.files(folder)).chain(lone).collect()
    }
}

/// The folders that a mod may have.
pub(super) fn shelves() -> impl Iterator<Item = &'static str> {
    CONTENT_FOLDERS.iter().chain(&MAP_FOLDERS).chain(&["scenes"]).copied()
}

fn below(folder: &Path, path: &str, depth: usize) -> Vec<DataFile> {
    let path_of = |file: &Path| format!("{path}/{}", file.file_name().unwrap_or_default().to_string_lossy());
    let mut files: Vec<_> = ron_files(folder)
        .unwrap_or_default()
        .into_iter()
        .map(|file| DataFile::on_disk(&path_of(&file), file))
        .collect();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        if depth > 0 && entry.path().is_dir() && !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(below(&entry.path(), &path_of(&entry.path()), depth - 1));
        }
    }
    files
}

fn unzip(path: &Path) -> Result<Zipped, Diagnostics> {
    let refuse = |why: String| Diagnostics::about_file(&path.to_string_lossy(), why);
    let unreadable = |error: &dyn std::fmt::Display| {
        refuse(format!("a mod is a folder or a zip, and this cannot be read as a zip: {error}"))
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(read_bytes(path, ZIP_LIMIT)?))
        .map_err(|error| unreadable(&error))?;
    if archive.len() > MOST_ZIPPED {
        return Err(refuse(format!("it holds {} files, and the limit is {MOST_ZIPPED}", archive.len())));
    }
    let (mut files, mut room) = (Zipped::new(), ZIP_LIMIT);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| unreadable(&error))?;
        let name =
            String::from_utf8_lossy(entry.name_raw()).replace('\\', "/").trim_start_matches("./").to_owned();
        if name.len() > LONGEST_PATH {
            return Err(refuse(format!("a path in it is over {LONGEST_PATH} bytes long")));
        }
        if name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == "..") {
            return Err(refuse(format!("the path {name:?} leads out of the mod")));
        }
        if is_ron(Path::new(&name)) && !name.split('/').any(|part| part.starts_with('.')) {
            let (mut bytes, most) = (Vec::new(), room.min(FILE_LIMIT));
            entry.take(most + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
            if bytes.len() as u64 > most {
                return Err(refuse(format!(
                    "it unpacks too large: the limits are {} MiB a file and {} MiB in all",
                    FILE_LIMIT >> 20,
                    ZIP_LIMIT >> 20
                )));
            }
            room -= bytes.len() as u64;
            files.insert(name, bytes.into());
        }
    }
    // Zipping a folder puts its name before every path.
    let top = files
        .keys()
        .next()
        .and_then(|path| Some(path.split_once('/')?.0.to_owned()))
        .filter(|top| !shelves().any(|shelf| shelf.eq_ignore_ascii_case(top)));
    let unwrapped = top.and_then(|top| {
        files
            .iter()
            .map(|(path, bytes)| Some((path.strip_prefix(&format!("{top}/"))?.to_owned(), bytes.clone())))
            .collect()
    });
    Ok(unwrapped.unwrap_or(files))
}
