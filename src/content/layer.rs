//! One mod: a folder, or a zip that is read whole into memory.

mod zipped;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use zipped::Zipped;

use super::files::read_bytes;
use super::{CONTENT_FILES, CONTENT_FOLDERS, DataFile, Diagnostics, Id, MAP_FOLDERS, Text, is_ron};

pub const MANIFEST: &str = "mod.ron";
/// Maps may lie this many folders deep.
const DEEPEST: usize = 4;
/// A folder with more files than this is no mod, and the rest are not looked at.
const MOST_SEEN: usize = 50_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Mod", default, deny_unknown_fields)]
pub struct Manifest {
    pub name: Text,
    pub version: Text,
    pub about: Text,
    pub author: Text,
    #[serde(alias = "license")]
    pub licence: Text,
    pub url: Text,
    /// The names of the mods that must lie beneath it.
    pub needs: Vec<Id>,
}

/// By whole path, the text that an editor holds in place of what is on disk.
pub(super) type Unsaved = Arc<BTreeMap<PathBuf, Arc<str>>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub path: PathBuf,
    /// `None` for a folder.
    zipped: Option<Arc<Result<Zipped, Diagnostics>>>,
    pub(super) unsaved: Unsaved,
}

impl Layer {
    pub fn open(path: &Path) -> Self {
        let unzip = || Zipped::read(path, &read_bytes(path, zipped::LIMIT)?);
        Self {
            path: path.to_owned(),
            zipped: path.is_file().then(unzip).map(Arc::new),
            unsaved: Unsaved::default(),
        }
    }

    /// The bytes of this mod as one zip, and the mod that they read back as. Messages call both by the same path.
    pub fn packed(&self) -> Result<(Vec<u8>, Self), Diagnostics> {
        let bytes = zipped::write(self)?;
        let zipped = Some(Arc::new(Ok(Zipped::read(&self.path, &bytes)?)));
        Ok((bytes, Self { zipped, ..self.clone() }))
    }

    /// Whether it is a zip that packing a mod of this name could have written, with nothing added since.
    pub fn is_a_packed(&self, id: &Id) -> bool {
        let is_tidy = |zipped: &Zipped| zipped.litter == 0 && self.unread().is_empty();
        self.zipped.as_deref().is_some_and(|zipped| zipped.as_ref().is_ok_and(is_tidy))
            && self.file(MANIFEST).is_some()
            && self.id() == *id
    }

    pub fn folder(&self) -> Option<&Path> {
        self.zipped.is_none().then_some(&self.path)
    }

    /// Why it cannot be read, if it cannot.
    pub fn trouble(&self) -> Option<Diagnostics> {
        let Some(zipped) = &self.zipped else {
            let message = format!("cannot read this data folder: {}", fs::read_dir(&self.path).err()?);
            return Some(Diagnostics::about_file(&self.path.to_string_lossy(), message));
        };
        zipped.as_ref().as_ref().err().cloned()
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

    pub fn id(&self) -> Id {
        Id::new(self.name().as_str())
    }

    pub fn needs(&self) -> Vec<Id> {
        self.manifest().map(|manifest| manifest.needs).unwrap_or_default()
    }

    /// Its name and its version.
    pub fn title(&self) -> Text {
        Text::new(&format!("{} {}", self.name(), self.manifest().unwrap_or_default().version))
    }

    fn stem(&self) -> Text {
        let real = || fs::canonicalize(&self.path).unwrap_or_default();
        let named = if self.path.file_name().is_some() { self.path.clone() } else { real() };
        let name = if is_zip(&named) { named.file_stem() } else { named.file_name() };
        let name = Text::new(&name.unwrap_or_default().to_string_lossy());
        if name.as_str().is_empty() { Text::new("mod") } else { name }
    }

    pub fn file(&self, path: &str) -> Option<DataFile> {
        self.files(top_of(path)).into_iter().find(|file| file.path == path)
    }

    /// The files that the game reads in one of its folders.
    pub fn files(&self, folder: &str) -> Vec<DataFile> {
        self.listing(|top| top.eq_ignore_ascii_case(folder)).into_iter().filter_map(as_read).collect()
    }

    /// Every file that the game reads from it.
    pub fn all_files(&self) -> Vec<DataFile> {
        self.listing(|top| top_named(top).is_some()).into_iter().filter_map(as_read).collect()
    }

    /// The files that look meant for the game, and lie where it does not read them.
    pub fn unread(&self) -> Vec<DataFile> {
        let mut files = self.listing(|_| true);
        files.retain(|file| is_meant_as_ron(&file.path) && as_read(file.clone()).is_none());
        files
    }

    /// The files at or under those of its top entries that are wanted, by their paths as they are spelt.
    fn listing(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<DataFile> {
        let name = |path: &str| format!("{}/{path}", self.path.display());
        if let Some(zipped) = self.zipped.as_deref() {
            let files =
                zipped.iter().flat_map(|zipped| &zipped.files).filter(|(path, _)| is_wanted(top_of(path)));
            return files.map(|(path, bytes)| DataFile::held(path, &name(path), bytes.clone())).collect();
        }
        let mut paths = Vec::new();
        walk(&self.path, "", &is_wanted, &mut paths);
        let mut files: BTreeMap<_, _> =
            paths.into_iter().map(|(path, file)| (path.clone(), DataFile::on_disk(&path, file))).collect();
        let whole = std::path::absolute(&self.path).unwrap_or_default();
        for (file, text) in self.unsaved.iter() {
            let Ok(within) = file.strip_prefix(&whole) else { continue };
            let path = within.to_string_lossy().replace('\\', "/");
            if is_wanted(top_of(&path)) {
                let on_disk = self.path.join(within);
                let mut file = DataFile::held(&path, &on_disk.to_string_lossy(), text.as_bytes().into());
                file.on_disk = Some(on_disk);
                files.insert(path, file);
            }
        }
        files.into_values().collect()
    }
}

/// The folders that a mod may have.
pub fn top_folders() -> impl Iterator<Item = &'static str> + Clone {
    CONTENT_FOLDERS.iter().chain(&MAP_FOLDERS).chain(&["scenes"]).copied()
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Notepad adds `.txt`, and Windows then hides it.
pub fn is_meant_as_ron(name: &str) -> bool {
    is_ron(Path::new(name)) || name.to_lowercase().ends_with(".ron.txt")
}

pub(super) fn top_of(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// The folder or lone file of a mod that has this name in any letter case.
fn top_named(name: &str) -> Option<&'static str> {
    top_folders()
        .chain(CONTENT_FILES.iter().copied())
        .chain([MANIFEST])
        .find(|top| top.eq_ignore_ascii_case(name))
}

/// The path by which the game knows a file that lies here in a mod, if it reads it.
pub fn path_as_read(path: &str) -> Option<String> {
    let top = top_named(top_of(path))?;
    let depths = match top {
        _ if MAP_FOLDERS.contains(&top) => 1..=1 + DEEPEST,
        _ if is_ron(Path::new(top)) => 0..=0,
        _ => 1..=1,
    };
    (is_ron(Path::new(path)) && depths.contains(&path.matches('/').count()))
        .then(|| format!("{top}{}", &path[top.len()..]))
}

fn as_read(mut file: DataFile) -> Option<DataFile> {
    file.path = path_as_read(&file.path)?;
    Some(file)
}

/// Hidden files are editors' leavings, and are passed over.
fn walk(folder: &Path, within: &str, is_wanted: &dyn Fn(&str) -> bool, found: &mut Vec<(String, PathBuf)>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || !is_wanted(&name) || found.len() > MOST_SEEN {
            continue;
        }
        let (path, file) = (format!("{within}{name}"), entry.path());
        if file.is_file() {
            found.push((path, file));
        } else if within.matches('/').count() <= 2 + DEEPEST {
            walk(&file, &format!("{path}/"), &|_| true, found);
        }
    }
}
