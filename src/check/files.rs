//! Works out what each file is and which mod it belongs to, and checks it as that.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::floors::unplayable_floors;
use super::review_for;
use crate::content::files::{Outline, nearest};
use crate::content::{
    Blueprint, CONTENT_FILES, CONTENT_FOLDERS, Content, Data, Diagnostic, Diagnostics, Layer, MAP_FOLDERS,
    Severity, Source, is_mod, is_ron,
};
use crate::lab::Scene;

/// Fields that give away what a list defines, when its file is not in the folder that would say so.
const TELLTALES: [(&str, &[&str]); 13] = [
    ("jobs/", &["target"]),
    ("contracts/", &["stake"]),
    ("clues/", &["source"]),
    ("feats/", &["given"]),
    ("thieves/", &["kit", "talents"]),
    ("floors.ron", &["layout", "palette"]),
    ("rooms/", &["rows"]),
    ("monsters/", &["senses", "habits", "gait", "says"]),
    ("tools/", &["effects", "aim", "charges"]),
    ("talents/", &["perks"]),
    ("lights/", &["radius", "flame"]),
    ("terrain/", &["traits", "passage"]),
    ("items/", &["worth", "missed", "glows"]),
];

pub struct Checker {
    data: Data,
    /// The names that hints may put in braces.
    commands: Vec<&'static str>,
    /// By the folder of its mod. Its mistakes are told with the first file that needs it.
    contents: BTreeMap<Option<PathBuf>, Loaded>,
    told: BTreeSet<String>,
}

#[derive(Clone)]
struct Loaded {
    content: Option<Arc<Content>>,
    is_sound: bool,
}

#[derive(Default)]
pub struct Checked {
    pub diagnostics: Diagnostics,
    /// The file's map, if it is one and can be played.
    pub map: Option<CheckedMap>,
}

pub struct CheckedMap {
    pub source: Source,
    pub blueprint: Blueprint,
    pub content: Arc<Content>,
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

    fn examine(&mut self, file: &Path) -> Checked {
        let mut checked = Checked::default();
        let (folder, name) = (above(file), file.file_name().unwrap_or_default().to_string_lossy());
        let folder_name = name_of(&folder);
        let is_content = CONTENT_FOLDERS.contains(&folder_name.as_str());
        if file.is_file()
            && (is_content && is_ron(file) || CONTENT_FILES.contains(&&*name) || name == "mod.ron")
        {
            self.content(Some(if is_content { above(&folder) } else { folder }), &mut checked.diagnostics);
            return checked;
        }
        if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            return self.check_zip(file);
        }
        let source = match Source::read(file) {
            Ok(source) => source,
            Err(diagnostics) => return Checked { diagnostics, map: None },
        };
        let shelf = std::iter::successors(Some(folder.clone()), |folder| Some(above(folder)))
            .take(5)
            .find(|folder| MAP_FOLDERS.contains(&name_of(folder).to_lowercase().as_str()));
        let root = [folder.clone(), above(shelf.as_ref().unwrap_or(&folder))]
            .into_iter()
            .find(|folder| is_mod(folder));
        let too_deep = CONTENT_FOLDERS.contains(&name_of(&above(&folder)).as_str());
        match content_path(&source) {
            None if folder_name == "scenes" || opening_line(&source).starts_with("Scene") => {
                let content = self.content(root, &mut checked.diagnostics).content;
                let mistakes = content.and_then(|content| Scene::read(&source, &content).err());
                checked.diagnostics.append(mistakes.unwrap_or_default());
            }
            Some(path) => {
                let root = root.or(too_deep.then(|| above(&above(&folder))));
                self.check_stray(source, path, root, &mut checked.diagnostics);
            }
            None => {
                let is_shelved = shelf.is_some();
                if is_shelved && !is_ron(file) {
                    let message = "the game lists a map only if its name ends in .ron";
                    checked
                        .diagnostics
                        .append(Diagnostic::new(&source.name, Severity::Warning, message).into());
                }
                let root = root.filter(|root| is_shelved || *root == folder);
                let Loaded { content: Some(content), is_sound } =
                    self.content(root, &mut checked.diagnostics)
                else {
                    return checked;
                };
                // No turn can be played on definitions that have mistakes.
                let (blueprint, found) = if is_sound {
                    review_for(&source, &content, &self.commands)
                } else {
                    (None, source.playable_map(&content).err().unwrap_or_default())
                };
                let blueprint = blueprint.filter(|_| !found.has_errors());
                checked.map = blueprint.map(|blueprint| CheckedMap { source, blueprint, content });
                checked.diagnostics.append(found);
            }
        }
        checked
    }

    fn check_zip(&mut self, file: &Path) -> Checked {
        let mut checked = Checked::default();
        if let Loaded { content: Some(content), is_sound: true } =
            self.content(Some(file.to_owned()), &mut checked.diagnostics)
        {
            let layer = Layer::open(file);
            for map in MAP_FOLDERS.iter().flat_map(|folder| layer.files(folder)) {
                checked.diagnostics.append(
                    map.read().map_or_else(
                        |unread| unread,
                        |source| review_for(&source, &content, &self.commands).1,
                    ),
                );
            }
        }
        checked
    }

    fn data_under(&self, root: Option<&Path>) -> Data {
        root.into_iter().fold(self.data.clone(), Data::with_mod)
    }

    fn content(&mut self, root: Option<PathBuf>, diagnostics: &mut Diagnostics) -> Loaded {
        let data = self.data_under(root.as_deref());
        let key = root.as_ref().map(|root| fs::canonicalize(root).unwrap_or_else(|_| root.clone()));
        let load = || {
            let (content, found) = data.check(None);
            let loaded = Loaded { content: content.map(Arc::new), is_sound: !found.has_errors() };
            diagnostics.append(found);
            if let (Some(content), true, Some(_)) = (&loaded.content, loaded.is_sound, root) {
                diagnostics.append(spoiled_maps(&data, content));
                diagnostics.append(data.unused(content));
                diagnostics.append(unplayable_floors(&data, content));
            }
            loaded
        };
        self.contents.entry(key).or_insert_with(load).clone()
    }

    /// Definitions that lie where the game would not look for them are checked as if they were at `path`.
    fn check_stray(
        &mut self,
        source: Source,
        path: &str,
        root: Option<PathBuf>,
        diagnostics: &mut Diagnostics,
    ) {
        let name = source.name.clone();
        let file_name = Path::new(&*name).file_name().unwrap_or_default().to_string_lossy();
        let whole_path = if path.ends_with('/') { format!("{path}{file_name}") } else { path.to_owned() };
        let (_, found) = self.data_under(root.as_deref()).check(Some((whole_path, source)));
        let mut unread =
            Diagnostic::new(&name, Severity::Warning, "the game does not read definitions from here");
        match path.strip_suffix('/') {
            Some(folder) => {
                unread.help(format!("it must end in .ron, and lie directly in the mod's folder `{folder}`"))
            }
            None => unread.help(format!("it must be `{path}`, at the top of the mod")),
        };
        let told = self.content(root.clone(), diagnostics).is_sound;
        diagnostics.append(
            found
                .iter()
                .filter(|found| told && found.severity == Severity::Error || found.file == unread.file)
                .cloned()
                .collect(),
        );
        let folder = name_of(&above(Path::new(&*name)));
        let misspelt = nearest(&folder, CONTENT_FOLDERS.iter().copied())
            .is_some_and(|meant| strsim::damerau_levenshtein(meant, &folder.to_lowercase()) <= 2);
        if root.is_some() || misspelt {
            diagnostics.append(unread.into());
        }
    }
}

/// The shipped maps that a mod's definitions leave unplayable.
fn spoiled_maps(data: &Data, content: &Content) -> Diagnostics {
    // A campaign's maps, in folders of their own, are judged with the campaign.
    let shipped = MAP_FOLDERS
        .iter()
        .flat_map(|folder| data.files(folder))
        .filter(|file| !file.is_modded() && file.path.matches('/').count() == 1);
    let mistakes =
        shipped.filter_map(|file| file.read().and_then(|source| source.playable_map(content)).err());
    let first =
        mistakes.filter_map(|found| found.iter().find(|found| found.severity == Severity::Error).cloned());
    let warn = |mistake: Diagnostic| Diagnostic {
        severity: Severity::Warning,
        message: format!("the mod spoils this shipped map: {}", mistake.message),
        ..mistake
    };
    first.map(warn).collect()
}

/// Where in a mod this text belongs, unless it is a map.
fn content_path(source: &Source) -> Option<&'static str> {
    let outline = Outline(&source.text);
    let Ok(elements) = outline.list(source.whole()) else {
        let has = |field| source.text.contains(field) && outline.field(source.whole(), field).is_some();
        let opens = |word| opening_line(source).starts_with(word);
        return match () {
            () if opens("Rules") || has("difficulties") => Some("rules.ron"),
            () if opens("Campaign") || has("stages") => Some("campaigns/"),
            // A list that does not parse has the same mistake whatever it defines.
            () => opens("[").then_some("items/"),
        };
    };
    let fields: Vec<_> =
        elements.iter().take(20).flat_map(|&element| outline.children(element)).take(400).collect();
    let has = |name: &&str| fields.iter().any(|field| &source.text[field.key.range()] == *name);
    Some(TELLTALES.iter().find(|(_, names)| names.iter().any(has)).map_or("items/", |(path, _)| path))
}

fn opening_line(source: &Source) -> &str {
    source.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//")).unwrap_or("")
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
        // Notepad adds `.txt`, and Windows then hides it.
        } else if (is_ron(&path) || name.ends_with(".ron.txt")) && path.is_file() {
            files.push(path);
        }
    }
    Ok(())
}
