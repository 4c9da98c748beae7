//! The shipped `data/` folder, with mods laid over it.

mod clashes;
mod file;
mod folders;
mod index;
mod names;
mod replacements;
mod shadowed;
mod stack;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

pub use file::DataFile;
use folders::meant_for;
pub use folders::{is_mod, is_ron, ron_files};
use names::Rank;
pub use names::Scopes;

use super::files::{FileWatch, Owners, qualified};
use super::layer::{Layer, Unsaved, top_of};
use super::load::{CONTENT_FILES, CONTENT_FOLDERS, stem};
use super::{Content, Diagnostics, Id, Severity, Source};

pub const MAP_FOLDERS: [&str; 3] = ["maps", "tutorial", "puzzles"];

/// Where content, maps and scenes come from. Nothing is read until it is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Data {
    /// Later mods lie over earlier ones.
    mods: Vec<Layer>,
    /// Installed mods that do not load, each with its errors.
    set_aside: Vec<(Layer, Diagnostics)>,
    unsaved: Unsaved,
}

impl Data {
    /// The shipped data, under a mod if one is named.
    pub fn new(mod_folder: Option<&Path>) -> Self {
        Self::of(mod_folder.into_iter().map(Layer::open).collect())
    }

    pub fn of(mods: Vec<Layer>) -> Self {
        Self { mods, ..Self::default() }
    }

    /// As many of these mods as load together. The rest are set aside.
    pub fn of_those_that_load(mods: Vec<Layer>) -> Self {
        let errors = |is_in: &[bool]| {
            let chosen = mods.iter().zip(is_in).filter(|(_, is_in)| **is_in).map(|(layer, _)| layer.clone());
            let found = Self::of(chosen.collect()).content().err()?;
            Some(found.iter().filter(|it| it.severity == Severity::Error).cloned().collect::<Diagnostics>())
        };
        if errors(&vec![true; mods.len()]).is_none() {
            return Self::of(mods);
        }
        let (mut is_in, mut faults) = (vec![false; mods.len()], vec![None; mods.len()]);
        // One may use a later one's names without saying so, and then it loads in a later round.
        loop {
            let before = is_in.clone();
            for place in (0..mods.len()).filter(|&place| !before[place]) {
                is_in[place] = true;
                faults[place] = errors(&is_in);
                is_in[place] = faults[place].is_none();
            }
            if is_in == before {
                break;
            }
        }
        let mut data = Self::default();
        for (layer, fault) in mods.into_iter().zip(faults) {
            match fault {
                Some(errors) => data.set_aside.push((layer, errors)),
                None => data.mods.push(layer),
            }
        }
        data
    }

    pub fn mods(&self) -> &[Layer] {
        &self.mods
    }

    pub fn set_aside(&self) -> &[(Layer, Diagnostics)] {
        &self.set_aside
    }

    /// What to tell the player of the mods that are set aside.
    pub fn notice(&self) -> Option<String> {
        let notice = |(layer, errors): &(Layer, Diagnostics)| {
            let first = errors.iter().next().map(ToString::to_string).unwrap_or_default();
            format!(
                "The mod \"{}\" does not load, so the game goes on without it. Mend it or remove it.\n{first}",
                layer.name()
            )
        };
        self.set_aside.iter().map(notice).reduce(|all, next| format!("{all}\n\n{next}"))
    }

    /// This data under one more mod.
    pub fn with_mod(self, path: &Path) -> Self {
        self.with_layer(Layer::open(path))
    }

    pub fn with_layer(mut self, mut layer: Layer) -> Self {
        layer.unsaved = self.unsaved.clone();
        // An installed copy gives way to the one that is being worked on, but those that need it stay above.
        self.set_aside.retain(|(other, _)| !is_same(other, &layer));
        self.mods.retain(|other| !is_same(other, &layer));
        let id = layer.id();
        let dependant = self.mods.iter().position(|other| other.needs().contains(&id));
        self.mods.insert(dependant.unwrap_or(self.mods.len()), layer);
        self
    }

    pub fn without(&self, layer: &Layer) -> Self {
        Self { mods: self.mods.iter().filter(|other| *other != layer).cloned().collect(), ..self.clone() }
    }

    /// This data with an editor's text in place of the file at a whole path, which need not exist yet.
    pub fn with_unsaved(mut self, path: &Path, text: Arc<str>) -> Self {
        Arc::make_mut(&mut self.unsaved).insert(path.to_owned(), text);
        for layer in &mut self.mods {
            layer.unsaved = self.unsaved.clone();
        }
        self
    }

    /// A file anywhere, or the unsaved text that stands in for it.
    pub fn read(&self, path: &Path) -> Result<Source, Diagnostics> {
        match std::path::absolute(path).ok().and_then(|whole| self.unsaved.get(&whole)) {
            Some(text) => Ok(Source::new(&path.to_string_lossy(), text)),
            None => Source::read(path),
        }
    }

    /// If this map lies in the `maps` folder of a mod, puts that mod beneath the others.
    pub fn around_map(mut self, map: &Path) -> Self {
        let whole = std::path::absolute(map).unwrap_or_default();
        let is_for_maps = |folder: &Path| {
            folder
                .file_name()
                .is_some_and(|own| MAP_FOLDERS.iter().any(|name| own.eq_ignore_ascii_case(name)))
        };
        let Some(depth) = whole.ancestors().take(6).skip(1).position(is_for_maps) else { return self };
        // Messages name files as the user did, where that can be.
        let typed = map.ancestors().nth(depth + 2).filter(|top| *top != Path::new(""));
        if let Some(mut layer) =
            typed.or(whole.ancestors().nth(depth + 2)).filter(|top| is_mod(top)).map(Layer::open)
        {
            layer.unsaved = self.unsaved.clone();
            let needs = layer.needs();
            let lowest = self
                .mods
                .iter()
                .rposition(|other| needs.contains(&other.id()))
                .map_or(0, |needed| needed + 1);
            match self.mods.iter_mut().find(|other| is_same(other, &layer)) {
                Some(copy) => *copy = layer,
                None => self.mods.insert(lowest, layer),
            }
        }
        self
    }

    pub fn top_mod(&self) -> Option<&Path> {
        self.mods.last()?.folder()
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
        for place in 0..self.mods.len() {
            diagnostics.append(self.trouble_with(place).unwrap_or_default());
        }
        let (content, found) = self.loaded(extra);
        diagnostics.append(found);
        (content, diagnostics)
    }

    fn trouble_with(&self, place: usize) -> Option<Diagnostics> {
        let layer = &self.mods[place];
        let refuse = |message: String| Some(Diagnostics::about_file(&layer.path.to_string_lossy(), message));
        if let Some(trouble) = layer.trouble().or(layer.manifest().err()) {
            return Some(trouble);
        }
        if let Some(meant) = layer.folder().and_then(meant_for) {
            return refuse(format!("this is not the top of a mod: did you mean {}?", meant.display()));
        }
        let is_missing = |need: &Id| self.mods[..place].iter().all(|lower| lower.id() != *need);
        let need = layer.needs().into_iter().find(is_missing)?;
        refuse(format!(
            "it needs the mod \"{need}\" beneath it: install that, or name it in an earlier --data"
        ))
    }

    /// Every file of definitions, from the lowest layer to the highest.
    pub fn definitions(&self) -> impl Iterator<Item = DataFile> {
        let shipped = DataFile::shipped_in("").into_iter().filter(holds_definitions);
        shipped.chain(self.mods.iter().flat_map(definitions_of))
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
        // Those of the shipped campaigns are played there.
        maps.retain(|file| !file.is_shipped() || file.path.matches('/').count() == 1);
        maps.sort_by_key(DataFile::is_shipped);
        maps
    }

    /// The `.ron` files in a folder such as `maps`, `tutorial` or `scenes`, by name.
    pub fn files(&self, folder: &str) -> Vec<DataFile> {
        self.files_by_mod(folder).0.into_iter().map(|(_, file)| file).collect()
    }

    /// The files in a folder, each with the place of its mod, and for each mod the names that are its own though a
    /// lower mod has them. A file replaces one that is shipped or that a needed mod has.
    fn files_by_mod(&self, folder: &str) -> (Vec<(Option<usize>, DataFile)>, Vec<Owners>) {
        let shipped = DataFile::shipped_in(folder).into_iter();
        let mut files: BTreeMap<_, _> = shipped.map(|file| (stem(&file.path), (None, file))).collect();
        let (mut all, mut first) =
            (Vec::new(), BTreeMap::from_iter(files.keys().map(|name| (name.clone(), None))));
        for (place, (layer, rank)) in self.mods.iter().zip(Rank::of(&self.mods)).enumerate() {
            let mut owners: Owners = rank.inherited(&all);
            for mut file in layer.files(folder) {
                let name = stem(&file.path);
                let owner = *first.entry(name.clone()).or_insert(Some(place));
                if owner.is_some_and(|lower| lower != place && !rank.needs.contains(&lower)) {
                    owners.entry(name.clone()).or_insert_with(|| rank.id.clone());
                }
                if owners.contains_key(&name) {
                    file.path = format!("{folder}/{}.ron", qualified(name.as_str(), &owners));
                }
                let is_a_copy = || file.read().is_ok_and(|source| source.is_as_shipped(&file.path));
                let is_redrawn = |(_, lower): &(_, DataFile)| lower.is_modded() && lower.is_shipped();
                // An unchanged copy undoes nothing.
                if !(files.get(&name).is_some_and(is_redrawn) && is_a_copy()) {
                    files.insert(stem(&file.path), (Some(place), file));
                }
            }
            all.push(owners);
        }
        let mut files = Vec::from_iter(files.into_values());
        files.sort_by(|a, b| a.1.path.cmp(&b.1.path));
        (files, all)
    }

    /// The file at a path such as `scenes/pillars.ron`.
    pub fn file(&self, path: &str) -> Option<DataFile> {
        self.mods.iter().rev().find_map(|layer| layer.file(path)).or_else(|| DataFile::shipped(path))
    }

    /// Every shipped file, as its path and its bytes.
    pub fn shipped_files() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        file::all_shipped()
    }
}

fn holds_definitions(file: &DataFile) -> bool {
    CONTENT_FOLDERS.iter().chain(CONTENT_FILES).any(|top| *top == top_of(&file.path))
}

/// Within a mod, a new file outranks an edited one.
fn definitions_of(layer: &Layer) -> Vec<DataFile> {
    let mut files: Vec<_> = layer.all_files().into_iter().filter(holds_definitions).collect();
    files.sort_by_key(|file| !file.is_shipped());
    files
}

/// Whether two layers are one folder, or one is the other's packed copy.
fn is_same(one: &Layer, other: &Layer) -> bool {
    match (one.folder(), other.folder()) {
        (Some(one), Some(other)) => {
            fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
        }
        _ => one.id() == other.id(),
    }
}
