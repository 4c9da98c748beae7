//! The files that are open in the editor, and what the checker makes of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::{Checker, Loaded};
use crate::content::{CONTENT_FILES, CONTENT_FOLDERS, Content, Data, Diagnostics, Severity, Source, is_ron};
use crate::lab::Scene;

/// What a file is for, which its place in a mod tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Map,
    Scene,
    /// With the name of its folder, or of the file itself at the top of a mod.
    Definitions(&'static str),
}

impl Role {
    fn of(path: &Path) -> Self {
        let is_in = |folder: &&str| path.parent().is_some_and(|parent| parent.ends_with(folder));
        let lone = CONTENT_FILES.iter().chain(&["mod.ron"]).find(|name| path.ends_with(name));
        match CONTENT_FOLDERS.iter().copied().find(is_in).or(lone.map(|name| name.trim_end_matches(".ron"))) {
            Some(folder) => Self::Definitions(folder),
            None if is_in(&"scenes") => Self::Scene,
            None => Self::Map,
        }
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Map => "maps",
            Self::Scene => "scenes",
            Self::Definitions(folder) => folder,
        }
    }
}

pub struct Workspace {
    /// The installed mods, and those named on the command line.
    data: Data,
    /// The names that hints may put in braces.
    commands: Vec<&'static str>,
    open: BTreeMap<PathBuf, Arc<str>>,
    last_loaded: Option<Definitions>,
}

/// Kept for as long as their text is the same.
struct Definitions {
    sources: Vec<Source>,
    loaded: Loaded,
    errors: Diagnostics,
}

impl Definitions {
    fn load(data: &Data, sources: Vec<Source>) -> Self {
        let mut errors = Diagnostics::default();
        let content = Loaded::of(data, &mut errors).content;
        // A campaign's maps are loaded too, but they change while this is kept, and each is checked by itself.
        let is_a_map = |file: &Path| is_ron(file) && Role::of(file) == Role::Map;
        errors.retain(|it| it.severity == Severity::Error && !is_a_map(Path::new(&it.file)));
        Self { sources, loaded: Loaded { content, is_sound: errors.is_empty() }, errors }
    }
}

/// An open file, with all that it can name.
pub struct File {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub role: Role,
    pub data: Data,
    pub content: Arc<Content>,
}

impl Workspace {
    pub fn new(data: Data, commands: Vec<&'static str>) -> Self {
        Self { data, commands, open: BTreeMap::new(), last_loaded: None }
    }

    pub fn change(&mut self, path: &Path, text: &str) {
        self.open.insert(path.to_owned(), Source::new("", text).text);
    }

    pub fn close(&mut self, path: &Path) {
        self.open.remove(path);
    }

    /// As it stands in the editor, or else on disk.
    pub fn text(&self, path: &Path) -> Option<Arc<str>> {
        self.open.get(path).cloned().or_else(|| Some(Source::read(path).ok()?.text))
    }

    /// The open files whose mistakes may change when this one does.
    pub fn affected_by(&self, path: &Path) -> Vec<PathBuf> {
        let is_shared = matches!(Role::of(path), Role::Definitions(_));
        self.open.keys().filter(|&other| is_shared || other == path).cloned().collect()
    }

    fn checker(&self) -> Checker {
        let unsaved = |data: Data, (path, text): (&PathBuf, &Arc<str>)| data.with_unsaved(path, text.clone());
        Checker::new(self.open.iter().fold(self.data.clone(), unsaved)).knowing(self.commands.clone())
    }

    fn definitions(&mut self, data: &Data) -> &Definitions {
        let sources: Vec<_> = data.definitions().filter_map(|file| file.read().ok()).collect();
        self.last_loaded.take_if(|before| before.sources != sources);
        self.last_loaded.get_or_insert_with(|| Definitions::load(data, sources))
    }

    pub fn file(&mut self, path: &Path) -> Option<File> {
        let (text, data) = (self.open.get(path)?.clone(), self.checker().data_for(path));
        let content = self.definitions(&data).loaded.content.clone().unwrap_or_else(Content::shipped);
        Some(File { path: path.to_owned(), text, role: Role::of(path), data, content })
    }

    /// What `duskwalk check` would say, were every open file saved. It may be about other files of the mod too.
    pub fn mistakes(&mut self, path: &Path) -> Diagnostics {
        let is_a_map =
            |text: &&Arc<str>| Role::of(path) == Role::Map && text.contains("rows") && !text.contains("id:");
        let Some(text) = self.open.get(path).filter(is_a_map) else {
            return self.checker().check(path).diagnostics;
        };
        // The checker would go over the whole mod again at each key.
        let (map, commands) = (Source::new(&path.to_string_lossy(), text), self.commands.clone());
        let Definitions { loaded, errors, .. } = self.definitions(&self.checker().data_for(path));
        let mut found = errors.clone();
        found.append(loaded.review_map(map, &commands).diagnostics);
        found
    }
}

impl File {
    pub fn source(&self, text: &str) -> Source {
        Source::new(&self.path.to_string_lossy(), text)
    }

    /// What could not be read, if the file held this text.
    pub fn mistakes_if(&self, text: &str) -> Diagnostics {
        let source = self.source(text);
        let found = match self.role {
            Role::Map => source.review_map(&self.content, |_| Vec::new()).1,
            Role::Scene => Scene::read(&source, &self.content).err().unwrap_or_default(),
            Role::Definitions(_) => self.data.clone().with_unsaved(&self.path, source.text).check(None).1,
        };
        found.iter().filter(|mistake| Path::new(&mistake.file) == self.path).cloned().collect()
    }
}
