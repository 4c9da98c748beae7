//! The files that are open in the editor, and what the checker makes of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::{Checker, review_for};
use crate::content::{CONTENT_FILES, CONTENT_FOLDERS, Content, Data, Diagnostics, Source};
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
    /// The content that was last loaded, with the definitions that it came from.
    loaded: Option<(Vec<Source>, Loaded)>,
}

#[derive(Clone)]
struct Loaded {
    content: Arc<Content>,
    is_sound: bool,
}

/// An open file, with all that it can name.
pub struct File {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub role: Role,
    pub data: Data,
    pub content: Arc<Content>,
    is_content_sound: bool,
}

impl Workspace {
    pub fn new(data: Data, commands: Vec<&'static str>) -> Self {
        Self { data, commands, open: BTreeMap::new(), loaded: None }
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

    pub fn file(&mut self, path: &Path) -> Option<File> {
        let (text, data) = (self.open.get(path)?.clone(), self.checker().data_for(path));
        let sources: Vec<_> = data.definitions().filter_map(|file| file.read().ok()).collect();
        self.loaded.take_if(|(before, _)| *before != sources);
        let (_, Loaded { content, is_sound }) = self.loaded.get_or_insert_with(|| {
            let (content, found) = data.check(None);
            (
                sources,
                Loaded {
                    content: content.map_or_else(Content::shipped, Arc::new),
                    is_sound: !found.has_errors(),
                },
            )
        });
        let (content, is_content_sound) = (content.clone(), *is_sound);
        Some(File { path: path.to_owned(), text, role: Role::of(path), data, content, is_content_sound })
    }

    /// What `duskwalk check` would say, were every open file saved. It may be about other files of the mod too.
    pub fn mistakes(&mut self, path: &Path) -> Diagnostics {
        let is_a_map =
            |text: &Arc<str>| Role::of(path) == Role::Map && text.contains("rows") && !text.contains("id:");
        match self.open.get(path).is_some_and(is_a_map).then(|| self.file(path)).flatten() {
            // The checker would go over the whole mod again at each key.
            Some(map) if map.is_content_sound => {
                review_for(&map.source(&map.text), &map.content, &self.commands).1
            }
            _ => self.checker().check(path).diagnostics,
        }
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
