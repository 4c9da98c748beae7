//! What a file defines, read off its text before anything is loaded.

use std::sync::LazyLock;

use serde::de::DeserializeOwned;

use super::{Data, DataFile};
use crate::content::files::{Outline, Span};
use crate::content::layer::top_of;
use crate::content::load::stem;
use crate::content::{Diagnostics, Id, Layer, Source};

/// The folders whose definitions a map's legend may name, and which so share their ids and glyphs.
pub const PLACEABLE: [&str; 5] = ["terrain", "lights", "items", "tools", "monsters"];

#[derive(Clone)]
pub struct Indexed {
    pub path: String,
    pub source: Source,
    pub entries: Vec<Entry>,
}

/// One definition.
#[derive(Clone)]
pub struct Entry {
    pub id: Id,
    pub span: Span,
    /// Where its name is written.
    pub site: Span,
    /// It is `like` the one of its own name, which it only changes.
    pub is_change: bool,
    pub glyph: Option<(char, Span)>,
    pub tags: Vec<Id>,
}

impl Indexed {
    pub fn new(path: &str, source: Source) -> Self {
        let outline = Outline(&source.text);
        let entry = |span| {
            let fields = outline.children(span);
            let site =
                |name| fields.iter().find(|it| &source.text[it.key.range()] == name).map(|it| it.value);
            let (id, site_of_id) = match top_folder_of(path) {
                "campaigns" => (stem(path), Span::default()),
                "floors" => value(outline, site("name"))?,
                _ => value(outline, site("id"))?,
            };
            Some(Entry {
                is_change: value(outline, site("like")).is_some_and(|(model, _): (Id, _)| model == id),
                glyph: value(outline, site("glyph")),
                tags: value(outline, site("tags")).unwrap_or_default().0,
                id,
                span,
                site: site_of_id,
            })
        };
        let spans = match top_folder_of(path) {
            "campaigns" => vec![source.whole()],
            _ => outline.list(source.whole()).unwrap_or_default(),
        };
        Self { path: path.to_owned(), entries: spans.into_iter().filter_map(entry).collect(), source }
    }

    pub fn shipped() -> &'static [Self] {
        static SHIPPED: LazyLock<Vec<Indexed>> = LazyLock::new(|| {
            let index = |file: DataFile| Some(Indexed::new(&file.path, file.read().ok()?));
            Data::default().definitions().filter_map(index).collect()
        });
        &SHIPPED
    }

    /// A mod's own definitions. An unchanged copy of a shipped file is not its own, and its new files come last.
    pub fn of(layer: &Layer, unread: &mut Diagnostics) -> Vec<Self> {
        let mut files = Vec::new();
        for file in super::definitions_of(layer) {
            match file.read() {
                Ok(source) if source.is_as_shipped(&file.path) => {}
                Ok(source) => files.push(Self::new(&file.path, source)),
                Err(why) => unread.append(why),
            }
        }
        files
    }

    pub fn top_folder(&self) -> &str {
        top_folder_of(&self.path)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source.text[span.range()]
    }

    /// The shipped definition of this name in this folder, and its file.
    pub fn find_shipped(top_folder: &str, id: &Id) -> Option<(&'static Self, &'static Entry)> {
        let mut files = Self::shipped().iter().filter(|file| file.top_folder() == top_folder);
        files.find_map(|file| Some((file, file.entries.iter().find(|entry| entry.id == *id)?)))
    }
}

fn top_folder_of(path: &str) -> &str {
    if path == "floors.ron" { "floors" } else { top_of(path) }
}

fn value<T: DeserializeOwned>(outline: Outline, span: Option<Span>) -> Option<(T, Span)> {
    let span = outline.given(span?)?;
    Some((ron::from_str(&outline.0[span.range()]).ok()?, span))
}
