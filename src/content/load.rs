//! From the text of content files to verified [`Content`].

mod campaigns;
mod definitions;
mod retired;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

pub use campaigns::OwnRules;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{Outline, Reader, Scope, Span};
use super::script::{Known, Trigger, builtin, is_default};
use super::{
    Campaign, Catalog, Content, Data, Definition, Diagnostics, FloorDef, Floors, Glyph, Id, NIGHT, Piece,
    Reference, RoomDef, Rules, Source, like,
};

/// The folders, and the lone files, that make up [`Content`].
pub const CONTENT_FOLDERS: &[&str] = &[
    "terrain",
    "lights",
    "items",
    "tools",
    "talents",
    "monsters",
    "rooms",
    "floors",
    "thieves",
    "jobs",
    "twists",
    "contracts",
    "clues",
    "feats",
    "campaigns",
];
pub const CONTENT_FILES: &[&str] = &["rules.ron", "floors.ron"];

/// One of the files that content was built from. Saves and replays carry these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContentFile {
    /// From the top of the data folder, such as `monsters/watch.ron`.
    pub path: String,
    pub text: Arc<str>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scope: Arc<Scope>,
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
        let named = |file: &ContentFile| {
            (file.path.clone(), Source { scope: file.scope.clone(), ..Source::new(&file.path, &file.text) })
        };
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
    map_mistakes: Diagnostics,
}

/// `files` are paths from the top of the data folder with their text. Later ones outrank earlier ones.
pub(super) fn load(files: &[(String, Source)], scrutiny: Scrutiny) -> (Option<Content>, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    let migrate = |(path, source): &(String, Source)| {
        let (source, warnings) = retired::migrated(path, source);
        diagnostics.append(warnings);
        (path.clone(), source)
    };
    let files = &files.iter().map(migrate).collect::<Vec<_>>();
    let readers = files.iter().map(|(_, source)| Reader::new(source)).collect();
    let mut loader = Loader {
        files,
        readers,
        broken: BTreeSet::new(),
        lost_file: false,
        scrutiny,
        map_mistakes: Diagnostics::default(),
    };
    let content = loader.content();
    loader.readers.into_iter().for_each(|reader| diagnostics.append(reader.into_diagnostics()));
    diagnostics.append(loader.map_mistakes);
    if content.is_none() && !diagnostics.has_errors() {
        diagnostics.append(Diagnostics::about_file("the content", "it lacks floors.ron"));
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
        let (rules_origin, rules, rules_text) = self.rules()?;
        let mut rooms = self.folder::<RoomDef>("rooms");
        let (floor_origins, floors, listed) = self.floors()?;
        let thieves = self.folder::<super::ThiefDef>("thieves");
        let jobs = self.folder::<super::JobDef>("jobs");
        let twists = self.folder::<super::TwistDef>("twists");
        let contracts = self.folder::<super::ContractDef>("contracts");
        let clues = self.folder::<super::ClueDef>("clues");
        let feats = self.folder::<super::FeatDef>("feats");
        let (campaigns, own_rules) = self.campaigns(&floors, &rules_text);
        let sources = self.files.iter().map(|(path, file)| ContentFile {
            path: path.clone(),
            text: file.text.clone(),
            scope: file.scope.clone(),
        });
        let mut content = Content {
            terrain: terrain.catalog.clone(),
            lights: lights.catalog.clone(),
            items: items.catalog.clone(),
            tools: tools.catalog.clone(),
            talents: talents.catalog.clone(),
            monsters: monsters.catalog.clone(),
            rooms: rooms.catalog.clone(),
            floors,
            thieves: thieves.catalog.clone(),
            jobs: jobs.catalog.clone(),
            twists: twists.catalog.clone(),
            contracts: contracts.catalog.clone(),
            clues: clues.catalog.clone(),
            feats: feats.catalog.clone(),
            campaigns: campaigns.catalog.clone(),
            maps: BTreeMap::new(),
            rules,
            sources: sources.collect(),
            own_rules,
            scopes: Default::default(),
        };
        self.lend_glyphs(&mut rooms, &mut content);
        if content.campaigns.named(NIGHT).is_none() {
            content.campaigns.define(Campaign::in_order(listed))?;
        }

        terrain.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        items.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        tools.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        talents.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        monsters.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        thieves.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        jobs.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        twists.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        clues.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        campaigns.iter().for_each(|(origin, def)| self.verify(&content, origin, def.references()));
        rules_origin.into_iter().for_each(|origin| self.verify(&content, origin, content.rules.references()));
        for (origin, campaign) in campaigns.iter() {
            let own = content.own_rules.get(&campaign.id).into_iter();
            self.verify(&content, origin, own.flat_map(|(rules, _)| rules.references()));
        }
        for (origin, room) in rooms.iter() {
            self.verify(&content, origin, room.references());
            if self.is_whole() {
                room.check(&content, origin.span, self.reader(origin));
            }
        }
        let floors = || {
            floor_origins
                .iter()
                .zip(content.floors.iter())
                .filter_map(|(origin, floor)| Some(((*origin)?, floor)))
        };
        for (origin, floor) in floors() {
            self.verify(&content, origin, floor.references().into_iter());
            floor.check(&content, origin.span, self.reader(origin));
            if self.scrutiny == Scrutiny::Review {
                floor.review(origin.span, self.reader(origin));
            }
        }
        let mut scripts: Vec<_> = floors().map(|(origin, floor)| (origin, floor.script())).collect();
        let placeable = (terrain.iter().map(|(origin, def)| (origin, "terrain", &def.id, def.glyph)))
            .chain(lights.iter().map(|(origin, def)| (origin, "light", &def.id, def.glyph)))
            .chain(items.iter().map(|(origin, def)| (origin, "item", &def.id, def.glyph)))
            .chain(tools.iter().map(|(origin, def)| (origin, "tool", &def.id, def.glyph)))
            .chain(monsters.iter().map(|(origin, def)| (origin, "monster", &def.id, def.glyph)));
        self.refuse_clashes(placeable.collect());
        self.maps(&mut content, &campaigns);

        if self.scrutiny == Scrutiny::Review && self.is_whole() {
            scripts.extend(jobs.iter().map(|(origin, def)| (origin, def.script())));
            scripts.extend(twists.iter().map(|(origin, def)| (origin, def.triggers.clone())));
            scripts.extend(contracts.iter().map(|(origin, def)| (origin, def.script())));
            scripts.extend(clues.iter().map(|(origin, def)| (origin, def.script())));
            scripts.extend(feats.iter().map(|(origin, def)| (origin, def.script())));
            scripts.extend(campaigns.iter().map(|(origin, def)| (origin, def.mentions())));
            let mut known = Known::on_generated_floors(&content);
            known.learn(content.triggers());
            known.monsters.insert(Id::new(builtin::GOAL));
            known.places.extend(content.maps.values().flat_map(|map| map.script.places.keys().cloned()));
            known.monsters.extend(
                content
                    .maps
                    .values()
                    .flat_map(|map| &map.monsters)
                    .filter_map(|monster| monster.name.clone()),
            );
            scripts
                .iter()
                .for_each(|(origin, triggers)| self.review_names(&content, &known, *origin, triggers));
            for (origin, room) in rooms.iter().filter(|(_, room)| !room.triggers.is_empty()) {
                self.review_names(&content, &room.known(&known), origin, &room.triggers);
            }
        }
        Some(content)
    }

    fn is_whole(&self) -> bool {
        !self.lost_file && self.broken.is_empty()
    }

    fn review_names(&mut self, content: &Content, known: &Known, origin: Origin, triggers: &[Trigger]) {
        let reader = self.reader(origin);
        for (id, message, advice) in
            triggers.iter().flat_map(|trigger| known.mistakes(trigger, content)).take(20)
        {
            let span = reader
                .outline()
                .find_string(origin.span, &["id", "about"], &|written| Id::new(written) == id);
            reader.error(span.unwrap_or(origin.span), message).help(advice);
        }
    }

    /// Today's shipped rules, with each `rules.ron` changing the fields that it gives.
    fn rules(&mut self) -> Option<(Option<Origin>, Rules, String)> {
        let shipped = Data::default().file("rules.ron")?.read().ok()?;
        let mut found = (None, shipped.parse().ok()?, shipped.text.to_string());
        for (file, (_, source)) in self.files.iter().enumerate().filter(|(_, (path, _))| path == "rules.ron")
        {
            let origin = Origin { file, span: source.whole() };
            if let Some((rules, text)) =
                self.changed_rules(origin, &found.2, &source.scope.apply(&source.text))
            {
                found = (Some(origin), rules, text);
            }
        }
        Some(found)
    }

    /// The rules in `base` as `own` changes them, and their text.
    fn changed_rules(&mut self, origin: Origin, base: &str, own: &str) -> Option<(Rules, String)> {
        let reader = self.reader(origin);
        if Outline(own).fields(like::whole(own), "Rules").is_err() {
            return reader.value(origin.span).map(|rules| (rules, own.to_owned()));
        }
        let merged = like::merged(base, own, &[]);
        Some((reader.inheriting(origin.span, &merged)?, merged))
    }

    /// Puts the glyphs of each room's mod into its legend.
    fn lend_glyphs(&self, rooms: &mut Defined<RoomDef>, content: &mut Content) {
        for (origin, room) in rooms.iter() {
            for (&glyph, id) in &self.files[origin.file].1.scope.glyphs {
                let is_drawn = room.rows.glyphs().iter().any(|(_, &drawn)| drawn == glyph);
                let is_a_mark = matches!(room.piece(glyph, content), Some(Piece::Mark(_) | Piece::Untouched));
                let (Some(kind), Ok(glyph)) = (content.rooms.find(&room.id), Glyph::try_from(glyph)) else {
                    continue;
                };
                if is_drawn && !is_a_mark {
                    let mut room = content.rooms[kind].clone();
                    room.legend.entry(glyph).or_insert_with(|| id.clone());
                    content.rooms.define(room);
                }
            }
        }
        rooms.catalog = content.rooms.clone();
    }

    /// With where each is written, and how many of them `floors.ron` lists.
    fn floors(&mut self) -> Option<(Vec<Option<Origin>>, Floors, usize)> {
        let (mut origins, mut floors, mut texts) = (Vec::new(), None::<Floors>, BTreeMap::new());
        if let Some((origin, listed)) = self.lone::<Floors>("floors.ron") {
            let reader = self.reader(origin);
            for (floor, entry) in listed.iter().zip(reader.outline().children(origin.span)) {
                origins.push(Some(Origin { span: entry.value, ..origin }));
                texts.insert(floor.id(), reader.scoped(entry.value).into_owned());
            }
            floors = Some(listed);
        } else {
            self.lost_file = true;
        }
        let mut floors = floors.or_else(|| self.stand_in("floors.ron"))?;
        let listed = floors.len();
        for (origin, floor) in self.definitions::<FloorDef>("floors", "name", texts) {
            let index = floors.define(floor);
            origins.resize(floors.len(), None);
            origins[index] = Some(origin);
        }
        Some((origins, floors, listed))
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

/// A path without its top folder or its ending.
pub(super) fn stem(path: &str) -> Id {
    let within = path.split_once('/').map_or(path, |(_, within)| within);
    Id::new(within.rsplit_once('.').map_or(within, |(stem, _)| stem))
}
