//! One file of the shipped data or of a mod.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use crate::content::files::{FILE_LIMIT, read_bytes};
use crate::content::{Diagnostics, Id, MAP_FOLDERS, Source};

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFile {
    /// From the top of the data folder, such as `maps/gatehouse.ron`.
    pub path: String,
    /// Where it is, if it comes from a mod's folder.
    pub on_disk: Option<PathBuf>,
    /// What messages call it and its bytes, if they are in memory already.
    held: Option<(String, Arc<[u8]>)>,
}

impl DataFile {
    pub(super) fn shipped(path: &str) -> Option<Self> {
        SHIPPED.get_file(path).map(|_| Self { path: path.to_owned(), on_disk: None, held: None })
    }

    /// The shipped files in a folder and below it, by path. The folder may be the top, `""`.
    pub(super) fn shipped_in(folder: &str) -> Vec<Self> {
        let top = if folder.is_empty() { Some(&SHIPPED) } else { SHIPPED.get_dir(folder) };
        let files = top.into_iter().flat_map(below);
        let mut paths: Vec<_> = files.map(|file| file.path().to_string_lossy().replace('\\', "/")).collect();
        paths.sort();
        paths.iter().filter_map(|path| Self::shipped(path)).collect()
    }

    pub fn on_disk(path: &str, file: PathBuf) -> Self {
        Self { path: path.to_owned(), on_disk: Some(file), held: None }
    }

    pub(in crate::content) fn held(path: &str, name: &str, bytes: Arc<[u8]>) -> Self {
        Self { path: path.to_owned(), on_disk: None, held: Some((name.to_owned(), bytes)) }
    }

    pub fn is_modded(&self) -> bool {
        self.on_disk.is_some() || self.held.is_some()
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match (&self.held, &self.on_disk) {
            (Some((name, _)), _) => name.clone(),
            (None, Some(file)) => file.to_string_lossy().into_owned(),
            (None, None) => self.path.clone(),
        }
    }

    pub(in crate::content) fn bytes(&self) -> Result<Arc<[u8]>, Diagnostics> {
        Ok(match (&self.held, &self.on_disk) {
            (Some((_, bytes)), _) => bytes.clone(),
            (None, Some(file)) => read_bytes(file, FILE_LIMIT)?.into(),
            (None, None) => SHIPPED.get_file(&self.path).map_or(&[][..], File::contents).into(),
        })
    }

    pub fn read(&self) -> Result<Source, Diagnostics> {
        Source::decode(&self.name(), &self.bytes()?)
    }

    /// Whether the game comes with a file of this name.
    pub fn is_shipped(&self) -> bool {
        SHIPPED.get_file(&self.path).is_some()
    }

    /// What a campaign calls it: its path without its top folder or its ending.
    pub fn id(&self) -> Id {
        crate::content::load::stem(&self.path)
    }

    /// The file's name without its folder or ending.
    pub fn stem(&self) -> &str {
        Path::new(&self.path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&self.path)
    }
}

impl Source {
    /// Whether it has the text of the shipped file at this path.
    pub(in crate::content) fn is_as_shipped(&self, path: &str) -> bool {
        SHIPPED.get_file(path).is_some_and(|file| has_text(file, self))
    }

    /// The path of the shipped map or lesson that has this very text.
    pub(in crate::content) fn shipped_map(&self) -> Option<String> {
        let mut maps = MAP_FOLDERS.iter().filter_map(|folder| SHIPPED.get_dir(folder)).flat_map(below);
        maps.find(|file| has_text(file, self)).map(|file| file.path().to_string_lossy().replace('\\', "/"))
    }
}

fn has_text(file: &File, source: &Source) -> bool {
    file.contents_utf8().is_some_and(|text| text.lines().eq(source.text.lines()))
}

pub(super) fn all_shipped() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    below(&SHIPPED).into_iter().map(|file| (file.path(), file.contents()))
}

fn below(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(below)).collect()
}
