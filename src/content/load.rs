//! From the text of content files to verified [`Content`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{Reader, Span};
use super::{Catalog, Content, Data, Definition, Diagnostics, Glyph, Id, Reference, Rules, Severity, Source};

/// The folders, and the lone files, that make up [`Content`].
pub const CONTENT_FOLDERS: &[&str] = &["terrain", "lights", "items", "tools", "talents", "monsters", "rooms"];
pub const CONTENT_FILES: &[&str] = &["rules.ron", "floors.ron"];

/// One of the files that content was built from. Saves and replays carry these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContentFile {
    /// From the top of the data folder, such as `monsters/watch.ron`.
    pub path: String,
    pub text: Arc<str>,
}

impl Content {
    /// The content that is built into the program.
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Content>> = LazyLock::new(|| {
            let (content, diagnostics) = Data::default().check(None);
            Arc::new(diagnostics.or_ok(content).unwrap_or_else(|wrong| panic!("data/ is broken:\n{wrong}")))
        });
        SHIPPED.clone()
    }

    /// Builds again the content whose `sources` these were, from nothing else. It is not reviewed.
    pub fn from_sources(files: &[ContentFile]) -> Result<Self, Diagnostics> {
        let named = |file: &ContentFile| (file.path.clone(), Source::new(&file.path, &file.text));
        let (content, diagnostics) = load(&files.iter().map(named).collect::<Vec<_>>(), Scrutiny::Verify);
        diagnostics.or_ok(content)
    }
}

/// How hard content is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scrutiny {
    /// Only what the rules rely on. Saves carry content, so this never refuses what it once accepted.
    Verify,
    /// Also what an author should hear of. A new or stricter check belongs here.
    Review,
}

/// Where something is written: which of the loader's files, and where in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin {
    file: usize,
    pub span: Span,
}

/// A catalog, and where each of its definitions is written.
struct Defined<T> {
    catalog: Catalog<T>,
    origins: Vec<Origin>,
}

impl<T: Definition> Defined<T> {
    fn iter(&self) -> impl Iterator<Item = (Origin, &T)> {
        self.catalog.iter().map(|(kind, definition)| (self.origins[kind.index()], definition))
    }
}

pub(super) struct Loader<'a> {
    files: &'a [(String, Source)],
    readers: Vec<Reader<'a>>,
    /// Definitions that could not be read. Using one is no second mistake.
    broken: BTreeSet<Id>,
    /// A file could not be read at all, so it may define any name.
    lost_file: bool,
    scrutiny: Scrutiny,
}

/// `files` are paths from the top of the data folder with their text. Later ones outrank earlier ones.
pub(super) fn load(files: &[(String, Source)], scrutiny: Scrutiny) -> (Option<Content>, Diagnostics) {
    let readers = files.iter().map(|(_, source)| Reader::new(source)).collect();
    let mut loader = Loader { files, readers, broken: BTreeSet::new(), lost_file: false, scrutiny };
    let content = loader.content();
    let mut diagnostics = Diagnostics::default();
    loader.readers.into_iter().for_each(|reader| diagnostics.append(reader.into_diagnostics()));
    if content.is_none() && !diagnostics.has_errors() {
        let message = format!("it lacks one of {}", CONTENT_FILES.join(", "));
        diagnostics.append(Diagnostics::about_file("the content", message));
    }
    (content, diagnostics)
}

impl<'a> Loader<'a> {
    fn content(&mut self) -> Option<Content> {
        let terrain = self.folder::<super::TerrainDef>("terrain");
        let lights = self.folder::<super::LightDef>("lights");
        let items = self.folder::<super::ItemDef>("items");
        let tools = self.folder::<super::ToolDef>("tools");
        let talents = self.folder::<super::TalentDef>("talents");
        let monsters = self.folder::<super::MonsterDef>("monsters");
        let (rules_origin, rules) = match self.lone::<Rules>("rules.ron") {
            Some((origin, rules)) => (Some(origin), rules),
            None => (None, self.stand_in("rules.ron")?),
        };
        let rooms = self.folder::<super::RoomDef>("rooms");
        let (floors_origin, floors) = match self.lone::<super::Floors>("floors.ron") {
            Some((origin, floors)) => (Some(origin), floors),
            None => (None, self.stand_in("floors.ron")?),
        };
        let sources = self.files.iter();
        let content = Content {
            terrain: terrain.catalog.clone(),
            lights: lights.catalog.clone(),
            items: items.catalog.clone(),
            tools: tools.catalog.clone(),
            talents: talents.catalog,
            monsters: monsters.catalog.clone(),
            rooms: rooms.catalog.clone(),
            floors,
            rules,
            sources: sources
                .map(|(path, file)| ContentFile { path: path.clone(), text: file.text.clone() })
                .collect(),
        };

        terrain.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        items.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        tools.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        monsters.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        rules_origin.into_iter().for_each(|origin| self.verify(&content, origin, content.rules.references()));
        for (origin, room) in rooms.iter() {
            self.verify(&content, origin, room.references());
            if !self.lost_file && self.broken.is_empty() {
                room.check(&content, origin.span, self.reader(origin));
            }
        }
        if let Some(origin) = floors_origin {
            for (floor, entry) in
                content.floors.iter().zip(self.reader(origin).outline().children(origin.span))
            {
                let origin = Origin { span: entry.value, ..origin };
                self.verify(&content, origin, floor.references().into_iter());
                floor.check(&content, origin.span, self.reader(origin));
                if self.scrutiny == Scrutiny::Review {
                    floor.review(&content, origin.span, self.reader(origin));
                }
            }
        }

        let placeable = (terrain.iter().map(|(origin, def)| (origin, "terrain", &def.id, def.glyph)))
            .chain(lights.iter().map(|(origin, def)| (origin, "light", &def.id, def.glyph)))
            .chain(items.iter().map(|(origin, def)| (origin, "item", &def.id, def.glyph)))
            .chain(tools.iter().map(|(origin, def)| (origin, "tool", &def.id, def.glyph)))
            .chain(monsters.iter().map(|(origin, def)| (origin, "monster", &def.id, def.glyph)));
        self.refuse_clashes(placeable.collect());
        Some(content)
    }

    /// The shipped file in place of one that has mistakes, so that the others can still be verified. Nothing
    /// stands in for a file that is missing.
    fn stand_in<T: DeserializeOwned>(&self, path: &str) -> Option<T> {
        self.files.iter().find(|(own, _)| own == path)?;
        Data::default().file(path)?.read().ok()?.parse().ok()
    }

    /// The indices of the files in a folder.
    pub(super) fn files_in(&self, folder: &str) -> Vec<usize> {
        let is_inside = |path: &str| path.split_once('/').is_some_and(|(top, _)| top == folder);
        (0..self.files.len()).filter(|&file| is_inside(&self.files[file].0)).collect()
    }

    pub(super) fn reader(&mut self, origin: Origin) -> &mut Reader<'a> {
        &mut self.readers[origin.file]
    }

    /// A whole file as one value.
    pub(super) fn whole<T: DeserializeOwned>(&mut self, file: usize) -> Option<(Origin, T)> {
        let origin = Origin { file, span: self.files[file].1.whole() };
        Some((origin, self.reader(origin).value(origin.span)?))
    }

    pub(super) fn lone<T: DeserializeOwned>(&mut self, path: &str) -> Option<(Origin, T)> {
        self.whole(self.files.iter().rposition(|(own, _)| own == path)?)
    }

    /// The lists of definitions in a folder.
    fn folder<T: Definition + DeserializeOwned>(&mut self, folder: &str) -> Defined<T> {
        let mut defined = Defined { catalog: Catalog::default(), origins: Vec::new() };
        for file in self.files_in(folder) {
            let reader = &mut self.readers[file];
            let elements = reader.list(self.files[file].1.whole(), Catalog::<T>::MOST, "definitions");
            self.lost_file |= reader.errors() > 0;
            for span in elements {
                self.define(&mut defined, Origin { file, span });
            }
        }
        defined
    }

    fn define<T: Definition + DeserializeOwned>(&mut self, defined: &mut Defined<T>, origin: Origin) {
        let reader = &mut self.readers[origin.file];
        let outline = reader.outline();
        let id_span = || outline.site(origin.span, "id");
        let Some(definition) = reader.value::<T>(origin.span) else {
            self.broken.extend(ron::from_str::<Id>(reader.text(id_span())));
            return;
        };
        let id = definition.id().clone();
        if id.as_str().is_empty() {
            reader.error(id_span(), "an id cannot be empty");
            return;
        }
        match defined.catalog.define(definition).map(|kind| defined.origins.get_mut(kind.index())) {
            None => _ = reader.error(origin.span, format!("more than {} of one sort", Catalog::<T>::MOST)),
            Some(None) => defined.origins.push(origin),
            Some(Some(earlier)) => {
                let earlier = std::mem::replace(earlier, origin).file;
                let (path, source) = &self.files[earlier];
                let message = if earlier == origin.file {
                    format!("\"{id}\" is defined twice in this file, and this one wins")
                } else if Data::is_as_shipped(path, source) {
                    return;
                } else {
                    format!("\"{id}\" is also defined in {}, and this one wins", source.name)
                };
                reader.report(Severity::Warning, id_span(), message);
            }
        }
    }

    /// Reports each name that the value at `origin` uses and nothing defines.
    pub(super) fn verify<'r>(
        &mut self,
        content: &Content,
        origin: Origin,
        references: impl Iterator<Item = Reference<'r>>,
    ) {
        for (sort, id) in references {
            let reader = &mut self.readers[origin.file];
            if content.defines(sort, id)
                || self.lost_file
                || reader.has_enough()
                || !self.broken.insert(id.clone())
            {
                continue;
            }
            let is_it = |written: &str| Id::new(written) == *id;
            let span =
                reader.outline().find_string(origin.span, &["id", "about"], &is_it).unwrap_or(origin.span);
            reader.error(span, format!("no {sort} is called \"{id}\"")).help(content.advice_on(id, &[sort]));
        }
    }

    /// A map's legend and rows must mean one thing. The later of two definitions takes the blame.
    fn refuse_clashes(&mut self, mut placeable: Vec<(Origin, &str, &Id, Option<Glyph>)>) {
        placeable.sort();
        let (mut sorts, mut owners) = (BTreeMap::new(), BTreeMap::new());
        for (origin, sort, id, glyph) in placeable {
            let reader = self.reader(origin);
            let outline = reader.outline();
            if let Some(other) = sorts.insert(id, sort) {
                reader
                    .error(
                        outline.site(origin.span, "id"),
                        format!("the {other} \"{id}\" already has this name"),
                    )
                    .help("a map's legend could not tell them apart");
            }
            let Some(glyph) = glyph.map(Glyph::get) else { continue };
            let taken = match (glyph, owners.insert(glyph, id)) {
                ('@', _) => "'@' is the start".to_owned(),
                ('"' | '\\', _) => format!("{glyph} cannot be written in a map's rows"),
                (_, Some(owner)) => format!("'{glyph}' already stands for \"{owner}\""),
                _ => continue,
            };
            reader
                .error(outline.site(origin.span, "glyph"), taken)
                .help("choose another, or leave `glyph` out and name this in each map's legend");
        }
    }
}
