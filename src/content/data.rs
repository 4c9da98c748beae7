//! The shipped `data/` folder, with a mod laid over it file by file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use include_dir::{Dir, File, include_dir};

use super::files::FileWatch;
use super::load::{CONTENT_FILES, CONTENT_FOLDERS, Scrutiny, load};
use super::{Content, Diagnostics, Source};

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

pub const MAP_FOLDERS: [&str; 2] = ["maps", "tutorial"];

/// Where content, maps and scenes come from. Nothing is read until it is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Data {
    /// Later mods lie over earlier ones.
    mods: Vec<PathBuf>,
}

/// One file of [`Data`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFile {
    /// From the top of the data folder, such as `maps/gatehouse.ron`.
    pub path: String,
    /// Where it is, if it comes from a mod.
    pub on_disk: Option<PathBuf>,
}

impl Data {
    /// The shipped data, under a mod if one is named.
    pub fn new(mod_folder: Option<&Path>) -> Self {
        Self { mods: mod_folder.into_iter().map(Path::to_owned).collect() }
    }

    /// This data under one more mod.
    pub fn with_mod(mut self, folder: &Path) -> Self {
        self.mods.push(folder.to_owned());
        self
    }

    /// If this map lies in the `maps` folder of a mod, puts that mod beneath the others.
    pub fn around_map(mut self, map: &Path) -> Self {
        let whole = std::path::absolute(map).unwrap_or_default();
        let top = whole.parent().filter(|folder| MAP_FOLDERS.iter().any(|name| folder.ends_with(name)));
        // Messages name files as the user did, where that can be.
        let typed = map.ancestors().nth(2).filter(|top| *top != Path::new(""));
        if let Some(top) = top.and_then(|folder| typed.or(folder.parent())).filter(|top| is_mod(top)) {
            self.mods.insert(0, top.to_owned());
        }
        self
    }

    pub fn top_mod(&self) -> Option<&Path> {
        self.mods.last().map(PathBuf::as_path)
    }

    /// Reads and verifies every definition.
    pub fn content(&self) -> Result<Arc<Content>, Diagnostics> {
        if self.mods.is_empty() {
            return Ok(Content::shipped());
        }
        let (content, diagnostics) = self.check(None);
        diagnostics.or_ok(content).map(Arc::new)
    }

    /// As much of the content as could be read, and all that is wrong with it. `extra` is one more
    /// file, with the path that it stands in for.
    pub fn check(&self, extra: Option<(String, Source)>) -> (Option<Content>, Diagnostics) {
        let mut diagnostics = Diagnostics::default();
        for folder in &self.mods {
            let message = match (fs::read_dir(folder), meant_for(folder)) {
                (Err(error), _) => format!("cannot read this data folder: {error}"),
                (_, Some(meant)) => {
                    format!("this is not the top of a mod: did you mean {}?", meant.display())
                }
                _ => continue,
            };
            diagnostics.append(Diagnostics::about_file(&folder.to_string_lossy(), message));
        }
        let mut sources = Vec::new();
        for file in self.definitions() {
            match file.read() {
                Ok(source) => sources.push((file.path, source)),
                Err(unread) => diagnostics.append(unread),
            }
        }
        sources.retain(|(path, _)| extra.as_ref().is_none_or(|(replaced, _)| path != replaced));
        sources.extend(extra);
        // What a mod changed outranks what it left as shipped, and what it added outranks both.
        sources.sort_by_key(|(path, source)| {
            (SHIPPED.get_file(path).is_none(), !Self::is_as_shipped(path, source))
        });
        let (content, found) = load(&sources, Scrutiny::Review);
        diagnostics.append(found);
        (content, diagnostics)
    }

    /// The files that make up the content.
    pub fn definitions(&self) -> impl Iterator<Item = DataFile> {
        let lone = CONTENT_FILES.iter().filter_map(|path| self.file(path));
        CONTENT_FOLDERS.iter().flat_map(|folder| self.files(folder)).chain(lone)
    }

    /// Watches a map, and whatever definitions are on disk.
    pub fn watch_with(&self, map: &Path, wake: impl Fn() + Send + 'static) -> FileWatch {
        let (data, map) = (self.clone(), map.to_owned());
        FileWatch::new(
            move || data.definitions().filter_map(|file| file.on_disk).chain([map.clone()]).collect(),
            wake,
        )
    }

    /// The maps to choose from: those that mods add, and then the shipped ones.
    pub fn maps(&self) -> Vec<DataFile> {
        let mut maps = self.files("maps");
        maps.sort_by_key(DataFile::is_shipped);
        maps
    }

    /// The `.ron` files in a folder such as `maps`, `tutorial` or `scenes`, by name.
    pub fn files(&self, folder: &str) -> Vec<DataFile> {
        let shipped = SHIPPED.get_dir(folder).into_iter().flat_map(Dir::files);
        let shipped = shipped.map(|file| (file.path().to_owned(), false));
        let modded = self.mods.iter().flat_map(|top| ron_files(&top.join(folder)).unwrap_or_default());
        let mut by_path = BTreeMap::new();
        for (file, is_modded) in shipped.chain(modded.map(|file| (file, true))) {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            by_path.insert(format!("{folder}/{name}"), is_modded.then_some(file));
        }
        by_path.into_iter().map(|(path, on_disk)| DataFile { path, on_disk }).collect()
    }

    /// The file at a path such as `scenes/pillars.ron`.
    pub fn file(&self, path: &str) -> Option<DataFile> {
        let on_disk = self.mods.iter().rev().map(|top| top.join(path)).find(|file| file.is_file());
        let exists = on_disk.is_some() || SHIPPED.get_file(path).is_some();
        exists.then(|| DataFile { path: path.to_owned(), on_disk })
    }

    /// Whether a file is a shipped one, or a copy that a mod left unchanged.
    pub(super) fn is_as_shipped(path: &str, source: &Source) -> bool {
        SHIPPED
            .get_file(path)
            .and_then(File::contents_utf8)
            .is_some_and(|text| text.lines().eq(source.text.lines()))
    }

    /// Every shipped file, as its path and its bytes.
    pub fn shipped_files() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        let files = SHIPPED.files().chain(SHIPPED.dirs().flat_map(Dir::files));
        files.map(|file| (file.path(), file.contents()))
    }
}

impl DataFile {
    pub fn read(&self) -> Result<Source, Diagnostics> {
        match (&self.on_disk, SHIPPED.get_file(&self.path)) {
            (Some(file), _) => Source::read(file),
            (None, Some(file)) => Source::decode(&self.path, file.contents()),
            (None, None) => Err(Diagnostics::about_file(&self.path, "no such file is shipped")),
        }
    }

    /// Whether the game comes with a file of this name.
    pub fn is_shipped(&self) -> bool {
        SHIPPED.get_file(&self.path).is_some()
    }

    /// The file's name without its folder or ending.
    pub fn stem(&self) -> &str {
        Path::new(&self.path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&self.path)
    }
}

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
    CONTENT_FILES.iter().any(|file| folder.join(file).is_file())
        || CONTENT_FOLDERS
            .iter()
            .any(|name| ron_files(&folder.join(name)).is_ok_and(|files| !files.is_empty()))
}

/// The mod just above or below a folder in which the game would find nothing.
fn meant_for(folder: &Path) -> Option<PathBuf> {
    let shelves = || CONTENT_FOLDERS.iter().chain(&MAP_FOLDERS).chain(&["scenes"]);
    let has_data = |top: &Path| is_mod(top) || shelves().any(|name| top.join(name).is_dir());
    if has_data(folder) {
        None
    } else if shelves().any(|name| folder.ends_with(name)) {
        ron_files(folder).ok()?.first().map(|_| folder.join(".."))
    } else {
        fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).filter(|below| has_data(below)).min()
    }
}
