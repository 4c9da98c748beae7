//! Works out what each file is, and checks it as that.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::location::Location;
use super::strays::{Home, meant_folder, unread};
use super::{Checked, Loaded};
use crate::content::layer::{MANIFEST, is_meant_as_ron, is_zip};
use crate::content::{Data, Diagnostic, Diagnostics, Layer, MAP_FOLDERS, Severity, Source};

pub struct Checker {
    data: Data,
    /// The names that hints may put in braces.
    commands: Vec<&'static str>,
    /// By the folder of its mod. Its mistakes are told with the first file that needs it.
    contents: BTreeMap<Option<PathBuf>, Loaded>,
    told: BTreeSet<String>,
}

impl Checker {
    pub fn new(data: Data) -> Self {
        Self { data, commands: Vec::new(), contents: BTreeMap::new(), told: BTreeSet::new() }
    }

    pub fn knowing(self, commands: Vec<&'static str>) -> Self {
        Self { commands, ..self }
    }

    /// The path itself, or if it is a folder, each RON file under it.
    pub fn files(path: &Path) -> Result<Vec<PathBuf>, Diagnostics> {
        if !path.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let mut files = Vec::new();
        let refuse = |message: String| Diagnostics::about_file(&path.to_string_lossy(), message);
        gather(path, &mut files).map_err(|error| refuse(format!("cannot read it: {error}")))?;
        if files.is_empty() {
            Err(refuse("there is no .ron file in this folder".to_owned()))
        } else {
            Ok(files)
        }
    }

    /// A mistake in a campaign's map spoils the whole mod too, and is told only once.
    pub fn check(&mut self, file: &Path) -> Checked {
        let checked = self.examine(file);
        let fresh = checked.diagnostics.iter().filter(|found| self.told.insert(found.to_string()));
        Checked { diagnostics: fresh.cloned().collect(), ..checked }
    }

    /// The mods under which a file is judged.
    pub fn data_for(&self, file: &Path) -> Data {
        self.data_under(Location::of(file).root.as_deref())
    }

    /// All that is wrong with one mod of this data: its definitions, its maps and its scenes.
    pub fn judge(&self, data: &Data, layer: &Layer) -> Diagnostics {
        let mut found = Diagnostics::default();
        let loaded = Loaded::for_author(data, layer, &mut found);
        for folder in MAP_FOLDERS.into_iter().chain(["scenes"]) {
            for file in layer.files(folder) {
                found.append(match file.read() {
                    Ok(source) if folder == "scenes" => loaded.review_scene(&source),
                    Ok(source) => loaded.review_map(source, &self.commands).diagnostics,
                    Err(unread) => unread,
                });
            }
        }
        let mut told = BTreeSet::new();
        found.iter().filter(|found| told.insert(found.to_string())).cloned().collect()
    }

    fn examine(&mut self, file: &Path) -> Checked {
        let mut checked = Checked::default();
        if is_zip(file) && file.is_file() {
            let layer = Layer::open(file);
            checked.diagnostics = unread(&layer);
            if layer.trouble().is_none() && is_empty(&layer) {
                checked.diagnostics.append(Diagnostics::about_file(&file.to_string_lossy(), EMPTY));
            }
            checked.diagnostics.append(self.judge(&self.data.clone().with_layer(layer.clone()), &layer));
            return Checked {
                replacements: replacements(&layer),
                files_inside: layer.all_files().len(),
                ..checked
            };
        }
        let source = match self.data.read(file) {
            Ok(source) => source,
            Err(diagnostics) => return Checked { diagnostics, ..checked },
        };
        let Location { root, path, folders } = Location::of(file);
        let loaded = self.content(root.as_deref(), &mut checked);
        let top_folder = path.as_deref().and_then(|path| path.split('/').next());
        let home = match top_folder {
            Some("scenes") => Home::Scenes,
            Some(top_folder) if !MAP_FOLDERS.contains(&top_folder) => return checked,
            _ => Home::of(&source, folders.iter().map(String::as_str)),
        };
        let is_in = |top_folders: &[&str]| {
            folders.iter().any(|folder| top_folders.contains(&folder.to_lowercase().as_str()))
        };
        let has_manifest = root.as_deref().is_some_and(|root| Layer::open(root).file(MANIFEST).is_some());
        let is_astray = match home {
            Home::Maps => path.is_none() && (has_manifest || is_in(&MAP_FOLDERS)),
            Home::Scenes => path.is_none() && has_manifest,
            Home::Folder(_) | Home::Top(_) => {
                root.is_some() || folders.first().is_some_and(|it| meant_folder(it).is_some())
            }
        };
        checked.diagnostics.append(is_astray.then(|| home.warning(&source.name)).into_iter().collect());
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let found = match home {
            Home::Scenes => loaded.review_scene(&source),
            Home::Maps => {
                let Checked { diagnostics, map, .. } = loaded.review_map(source, &self.commands);
                checked.map = map;
                diagnostics
            }
            Home::Top(MANIFEST) => source.parse::<crate::content::Manifest>().err().unwrap_or_default(),
            Home::Top(path) => self.check_stray(source, path.to_owned(), root.as_deref(), &loaded),
            Home::Folder(folder) => {
                self.check_stray(source, format!("{folder}/{name}"), root.as_deref(), &loaded)
            }
        };
        checked.diagnostics.append(found);
        checked
    }

    fn data_under(&self, root: Option<&Path>) -> Data {
        root.into_iter().fold(self.data.clone(), Data::with_mod)
    }

    fn content(&mut self, root: Option<&Path>, checked: &mut Checked) -> Loaded {
        let key = root.map(|root| fs::canonicalize(root).unwrap_or_else(|_| root.to_owned()));
        if let Some(loaded) = self.contents.get(&key) {
            return loaded.clone();
        }
        let data = self.data_under(root);
        let loaded = match root {
            Some(root) => {
                let layer = data
                    .mods()
                    .iter()
                    .rfind(|layer| layer.path == root)
                    .cloned()
                    .unwrap_or_else(|| Layer::open(root));
                checked.replacements = replacements(&layer);
                Loaded::for_author(&data, &layer, &mut checked.diagnostics)
            }
            None => Loaded::of(&data, &mut checked.diagnostics),
        };
        self.contents.entry(key).or_insert(loaded).clone()
    }

    /// Definitions that lie where the game would not look for them are checked as if they were at `path`.
    fn check_stray(
        &self,
        source: Source,
        path: String,
        root: Option<&Path>,
        without: &Loaded,
    ) -> Diagnostics {
        let name = crate::content::printable(&source.name);
        let (_, found) = self.data_under(root).check(Some((path, source)));
        let is_news =
            |found: &&Diagnostic| without.is_sound && found.severity == Severity::Error || found.file == name;
        found.iter().filter(is_news).cloned().collect()
    }
}

pub(super) const EMPTY: &str = "there is nothing here that the game would read";

/// A manifest alone counts for something only if it brings in other mods.
pub(super) fn is_empty(layer: &Layer) -> bool {
    layer.all_files().iter().all(|file| file.path == MANIFEST) && layer.needs().is_empty()
}

fn replacements(layer: &Layer) -> Vec<String> {
    layer.replacements().iter().map(|line| format!("{} {line}.", layer.name())).collect()
}

/// Links to folders are not followed, since they may lead round in a circle.
fn gather(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        if name.starts_with('.') {
            continue;
        } else if entry.file_type()?.is_dir() {
            gather(&path, files)?;
        } else if is_meant_as_ron(&name) && path.is_file() {
            files.push(path);
        }
    }
    Ok(())
}
