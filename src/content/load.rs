//! From the text of content files to verified [`Content`].

mod campaigns;
mod definitions;
mod retired;
mod verify;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

pub use campaigns::OwnRules;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{Outline, Reader, Scope, Span};
use super::script::is_default;
use super::{
    Campaign, Catalog, ClueDef, Content, ContractDef, Data, Definition, Diagnostics, FeatDef, FloorDef,
    Floors, Glyph, Id, ItemDef, JobDef, LightDef, MonsterDef, NIGHT, Piece, RoomDef, Rules, Source,
    TalentDef, TerrainDef, ThiefDef, ToolDef, TwistDef, like,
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

/// Every definition, with where it is written.
struct Written {
    terrain: Defined<TerrainDef>,
    lights: Defined<LightDef>,
    items: Defined<ItemDef>,
    tools: Defined<ToolDef>,
    talents: Defined<TalentDef>,
    monsters: Defined<MonsterDef>,
    rooms: Defined<RoomDef>,
    thieves: Defined<ThiefDef>,
    jobs: Defined<JobDef>,
    twists: Defined<TwistDef>,
    contracts: Defined<ContractDef>,
    clues: Defined<ClueDef>,
    feats: Defined<FeatDef>,
    campaigns: Defined<Campaign>,
    /// Beside the content's floors. A shipped one that stands in for a broken file has none.
    floors: Vec<Option<Origin>>,
    rules: Option<Origin>,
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
    for reader in loader.readers {
        diagnostics.append(reader.into_diagnostics());
    }
    diagnostics.append(loader.map_mistakes);
    if content.is_none() && !diagnostics.has_errors() {
        diagnostics.append(Diagnostics::about_file("the content", "it lacks floors.ron"));
    }
    (content, diagnostics)
}

impl<'a> Loader<'a> {
    fn content(&mut self) -> Option<Content> {
        let terrain = self.folder("terrain");
        let lights = self.folder("lights");
        let items = self.folder("items");
        let tools = self.folder("tools");
        let talents = self.folder("talents");
        let monsters = self.folder("monsters");
        let (rules_origin, rules, rules_text) = self.rules()?;
        let mut rooms = self.folder::<RoomDef>("rooms");
        let (floor_origins, floors, listed) = self.floors()?;
        let thieves = self.folder("thieves");
        let jobs = self.folder("jobs");
        let twists = self.folder("twists");
        let contracts = self.folder("contracts");
        let clues = self.folder("clues");
        let feats = self.folder("feats");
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

        let written = Written {
            terrain,
            lights,
            items,
            tools,
            talents,
            monsters,
            rooms,
            thieves,
            jobs,
            twists,
            contracts,
            clues,
            feats,
            campaigns,
            floors: floor_origins,
            rules: rules_origin,
        };
        self.verify(&content, &written);
        self.maps(&mut content, &written.campaigns);
        if self.scrutiny == Scrutiny::Review && self.is_whole() {
            self.review_scripts(&content, &written);
        }
        Some(content)
    }

    fn is_whole(&self) -> bool {
        !self.lost_file && self.broken.is_empty()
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
}

/// A path without its top folder or its ending.
pub(super) fn stem(path: &str) -> Id {
    let within = path.split_once('/').map_or(path, |(_, within)| within);
    Id::new(within.rsplit_once('.').map_or(within, |(stem, _)| stem))
}
