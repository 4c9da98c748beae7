//! The shipped `data/` folder, with a mod laid over it file by file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use include_dir::{Dir, File, include_dir};

use super::files::{FileWatch, nearest};
use super::layer::{Layer, shelves};
use super::load::{CONTENT_FILES, CONTENT_FOLDERS, Scrutiny, load, stem};
use super::mods::id_of;
use super::{Campaign, Content, Diagnostic, Diagnostics, Id, Severity, Source};

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

pub const MAP_FOLDERS: [&str; 2] = ["maps", "tutorial"];

/// Where content, maps and scenes come from. Nothing is read until it is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Data {
    /// Later mods lie over earlier ones.
    mods: Vec<Layer>,
}

/// One file of [`Data`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFile {
    /// From the top of the data folder, such as `maps/gatehouse.ron`.
    pub path: String,
    /// Where it is, if it comes from a mod.
    pub on_disk: Option<PathBuf>,
    /// The zip and its bytes, if it comes from a packed mod.
    zipped: Option<(PathBuf, Arc<[u8]>)>,
}

/// The shipped definitions that the first release had. They name nothing in any other file, so a mod
/// written then can be played over them alone.
const FIRST_RELEASE: [&str; 17] = [
    "terrain/keep.ron",
    "lights/keep.ron",
    "items/keep.ron",
    "tools/thief.ron",
    "talents/thief.ron",
    "monsters/creatures.ron",
    "monsters/watch.ron",
    "rooms/caves.ron",
    "rooms/cellars.ron",
    "rooms/chapel.ron",
    "rooms/ends.ron",
    "rooms/garden.ron",
    "rooms/house.ron",
    "rooms/roofs.ron",
    "rooms/vault.ron",
    "rules.ron",
    "floors.ron",
];

impl Data {
    /// The shipped data, under a mod if one is named.
    pub fn new(mod_folder: Option<&Path>) -> Self {
        Self::of(mod_folder.into_iter().map(Layer::open).collect())
    }

    pub fn of(mods: Vec<Layer>) -> Self {
        Self { mods }
    }

    pub fn mods(&self) -> &[Layer] {
        &self.mods
    }

    /// This data under one more mod.
    pub fn with_mod(mut self, folder: &Path) -> Self {
        let layer = Layer::open(folder);
        // An installed copy gives way to the one that is being worked on.
        self.mods.retain(|other| !is_same(other, &layer));
        self.mods.push(layer);
        self
    }

    /// If this map lies in the `maps` folder of a mod, puts that mod beneath the others.
    pub fn around_map(mut self, map: &Path) -> Self {
        let whole = std::path::absolute(map).unwrap_or_default();
        let is_shelf = |folder: &Path| {
            folder
                .file_name()
                .is_some_and(|own| MAP_FOLDERS.iter().any(|name| own.eq_ignore_ascii_case(name)))
        };
        let Some(depth) = whole.ancestors().take(6).skip(1).position(is_shelf) else { return self };
        // Messages name files as the user did, where that can be.
        let typed = map.ancestors().nth(depth + 2).filter(|top| *top != Path::new(""));
        if let Some(layer) =
            typed.or(whole.ancestors().nth(depth + 2)).filter(|top| is_mod(top)).map(Layer::open)
        {
            let needs = layer.manifest().map(|manifest| manifest.needs).unwrap_or_default();
            let lowest = self
                .mods
                .iter()
                .rposition(|other| needs.contains(&id_of(other)))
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
        (0..self.mods.len())
            .for_each(|index| diagnostics.append(self.trouble_with(index).unwrap_or_default()));
        let mut sources = Vec::new();
        for file in self.definitions() {
            match file.read() {
                Ok(source) => sources.push((file.is_modded(), file.path, source)),
                Err(unread) => diagnostics.append(unread),
            }
        }
        sources.retain(|(is_modded, path, _)| {
            extra.as_ref().is_none_or(|(replaced, _)| path != replaced || (path == "rules.ron" && !is_modded))
        });
        sources.extend(extra.map(|(path, source)| (true, path, source)));
        // What a mod changed outranks what it left as shipped.
        sources.sort_by_key(|(_, path, source)| path != "rules.ron" && !Self::is_as_shipped(path, source));

        let judge = |sources: Vec<&(bool, String, Source)>| {
            load(
                &self.with_maps(
                    sources.into_iter().map(|(_, path, source)| (path.clone(), source.clone())).collect(),
                ),
                Scrutiny::Review,
            )
        };
        let (mut content, mut found) = judge(sources.iter().collect());
        if found.has_errors() && self.mods.iter().any(could_be_of_the_first_release) {
            let (older, mut told) = judge(
                sources
                    .iter()
                    .filter(|(is_modded, path, _)| *is_modded || FIRST_RELEASE.contains(&path.as_str()))
                    .collect(),
            );
            if let Some(cause) =
                found.iter().find(|it| it.severity == Severity::Error).filter(|_| !told.has_errors())
            {
                let message = format!(
                    "the mod does not fit the newer shipped files, so it is played without them: {}",
                    cause.message
                );
                told.append(Diagnostic { severity: Severity::Warning, message, ..cause.clone() }.into());
                (content, found) = (older, told);
            }
        }
        diagnostics.append(found);
        diagnostics.append(self.clashes());
        (content, diagnostics)
    }

    fn trouble_with(&self, index: usize) -> Option<Diagnostics> {
        let layer = &self.mods[index];
        let refuse = |message: String| Some(Diagnostics::about_file(&layer.path.to_string_lossy(), message));
        match layer.folder().map(|folder| (fs::read_dir(folder), meant_for(folder))) {
            Some((Err(error), _)) => return refuse(format!("cannot read this data folder: {error}")),
            Some((_, Some(meant))) => {
                return refuse(format!("this is not the top of a mod: did you mean {}?", meant.display()));
            }
            _ => {}
        }
        let needs = match layer.manifest() {
            Ok(manifest) => manifest.needs,
            Err(mistakes) => return Some(mistakes),
        };
        match needs.iter().find(|&need| self.mods[..index].iter().all(|lower| id_of(lower) != *need)) {
            Some(need) => refuse(format!(
                "it needs the mod \"{need}\" beneath it: install that, or name it in an earlier --data"
            )),
            None => layer.trouble().cloned(),
        }
    }

    /// Adds the maps that the campaigns among these files play.
    fn with_maps(&self, mut sources: Vec<(String, Source)>) -> Vec<(String, Source)> {
        let campaigns = sources
            .iter()
            .filter(|(path, _)| path.starts_with("campaigns/"))
            .filter_map(|(_, source)| source.parse::<Campaign>().ok());
        let wanted: BTreeSet<_> =
            campaigns.flat_map(|campaign| campaign.stages).filter_map(|stage| stage.map).collect();
        let files = self.files("maps");
        let stems: Vec<_> = files.iter().map(|file| stem(&file.path)).collect();
        // In place of one that is missing goes the nearest, for the message to name.
        let found = |map: &Id| match stems.iter().find(|&stem| stem == map) {
            Some(stem) => Some(stem.as_str()),
            None => nearest(map.as_str(), stems.iter().map(Id::as_str)),
        };
        let wanted: BTreeSet<_> = wanted.iter().filter_map(found).collect();
        let maps = files.iter().filter(|file| wanted.contains(stem(&file.path).as_str()));
        sources.extend(maps.filter_map(|file| Some((file.path.clone(), file.read().ok()?))));
        sources
    }

    /// The files that make up the content, from the lowest layer to the highest. A mod's file replaces the shipped
    /// one of its name, but mods' other files all count, whatever their names, and so does every `rules.ron`.
    pub fn definitions(&self) -> impl Iterator<Item = DataFile> {
        let shipped = CONTENT_FOLDERS.iter().flat_map(|folder| Self::default().files(folder));
        let mut files: Vec<_> =
            shipped.chain(CONTENT_FILES.iter().map(|path| DataFile::shipped(path))).collect();
        for layer in &self.mods {
            let lone = CONTENT_FILES.iter().filter_map(|path| layer.file(path));
            let mut own: Vec<_> =
                CONTENT_FOLDERS.iter().flat_map(|folder| layer.files(folder)).chain(lone).collect();
            own.sort_by_key(|file| !file.is_shipped());
            // A list of floors with no campaign is a run of just those floors.
            if layer.file("floors.ron").is_some() && layer.file("campaigns/night.ron").is_none() {
                files.retain(|file| file.is_modded() || !needs_the_shipped_floors(file));
            }
            files.retain(|old| {
                old.path == "rules.ron" || !old.is_shipped() || own.iter().all(|new| new.path != old.path)
            });
            files.append(&mut own);
        }
        files.into_iter()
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
        let shipped = SHIPPED
            .get_dir(folder)
            .into_iter()
            .flat_map(shipped_below)
            .map(|file| DataFile::shipped(&file.path().to_string_lossy().replace('\\', "/")));
        let all = shipped.chain(self.mods.iter().flat_map(|layer| layer.files(folder)));
        all.map(|file| (file.path.clone(), file)).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// The file at a path such as `scenes/pillars.ron`.
    pub fn file(&self, path: &str) -> Option<DataFile> {
        self.mods
            .iter()
            .rev()
            .find_map(|layer| layer.file(path))
            .or_else(|| SHIPPED.get_file(path).map(|_| DataFile::shipped(path)))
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
        shipped_below(&SHIPPED).into_iter().map(|file| (file.path(), file.contents()))
    }
}

fn shipped_below(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(shipped_below)).collect()
}

/// One that has a folder which came later was written for the newer files, and must fit them.
fn could_be_of_the_first_release(layer: &Layer) -> bool {
    let is_old = |folder: &str| FIRST_RELEASE.iter().any(|path| path.starts_with(&format!("{folder}/")));
    CONTENT_FOLDERS.iter().all(|folder| is_old(folder) || layer.files(folder).is_empty())
}

fn needs_the_shipped_floors(file: &DataFile) -> bool {
    let is_generated =
        || file.read().and_then(|source| source.parse::<Campaign>()).is_ok_and(|it| it.is_generated());
    ["floors/", "twists/", "feats/"].iter().any(|folder| file.path.starts_with(folder))
        || (file.path.starts_with("campaigns/") && is_generated())
}

/// Whether two layers are one folder, or one is the other's packed copy.
fn is_same(one: &Layer, other: &Layer) -> bool {
    match (one.folder(), other.folder()) {
        (Some(one), Some(other)) => {
            fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
        }
        _ => id_of(one) == id_of(other),
    }
}

impl DataFile {
    fn shipped(path: &str) -> Self {
        Self { path: path.to_owned(), on_disk: None, zipped: None }
    }

    pub fn on_disk(path: &str, file: PathBuf) -> Self {
        Self { on_disk: Some(file), ..Self::shipped(path) }
    }

    pub(super) fn zipped(path: &str, zip: &Path, bytes: Arc<[u8]>) -> Self {
        Self { zipped: Some((zip.to_owned(), bytes)), ..Self::shipped(path) }
    }

    pub fn is_modded(&self) -> bool {
        self.on_disk.is_some() || self.zipped.is_some()
    }

    pub fn read(&self) -> Result<Source, Diagnostics> {
        if let Some((zip, bytes)) = &self.zipped {
            return Source::decode(&format!("{}/{}", zip.display(), self.path), bytes);
        }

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
    CONTENT_FILES.iter().chain([&super::layer::MANIFEST]).any(|file| folder.join(file).is_file())
        || CONTENT_FOLDERS
            .iter()
            .any(|name| ron_files(&folder.join(name)).is_ok_and(|files| !files.is_empty()))
}

/// The mod just above or below a folder in which the game would find nothing.
fn meant_for(folder: &Path) -> Option<PathBuf> {
    let has_data = |top: &Path| {
        is_mod(top)
            || shelves().any(|name| top.join(name).is_dir())
            || !Layer::open(top).files("maps").is_empty()
    };
    if has_data(folder) {
        None
    } else if shelves().any(|name| folder.ends_with(name)) {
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
