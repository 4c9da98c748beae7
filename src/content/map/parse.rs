//! The fields of a map file.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::placing::Placer;
use super::rows::{read_legend, read_rows};
use super::{Layout, MAP_VERSION, MOST_ITEMS, MOST_LIGHTS, MOST_MONSTERS, MOST_WAYPOINTS, MapFile, Thing};
use crate::content::files::{Reader, Span};
use crate::content::{Content, Goal, Hint, Id, Num, PlacedLight, PlacedMonster, Repose, Sort, Text, Turns};
use crate::grid::{Dir, Pos};

pub const FIELDS: [&str; 15] = [
    "version",
    "name",
    "about",
    "rows",
    "legend",
    "ground",
    "start",
    "lights",
    "items",
    "monsters",
    "objective",
    "hints",
    "kit",
    "talents",
    "bell",
];
/// The most goals, hints, tools in a kit, talents, or things on one belt.
pub const MOST_LISTED: usize = 256;

/// How far the blueprint of a map with mistakes can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Soundness {
    Whole,
    LostThings,
    BadGround,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Placed {
    kind: Id,
    at: Pos,
}

#[derive(Deserialize)]
#[serde(rename = "Monster", deny_unknown_fields)]
struct WrittenMonster {
    kind: Id,
    at: Pos,
    facing: Option<Dir>,
    #[serde(default)]
    patrol: Vec<Pos>,
    holds: Option<Vec<Id>>,
    #[serde(default)]
    state: Repose,
}

#[derive(Deserialize)]
enum WrittenGoal {
    Take(Id),
    Steal(Num<1, 1_000_000>),
    PullLever,
}

#[derive(Deserialize)]
#[serde(rename = "Hint", deny_unknown_fields)]
struct WrittenHint {
    at: Pos,
    radius: Option<Num<0, 2048>>,
    text: Text,
}

struct Parser<'r, 'a> {
    reader: &'r mut Reader<'a>,
    content: &'r Content,
    fields: Layout,
}

pub(super) fn parse(reader: &mut Reader<'_>, whole: Span, content: &Content) -> Option<(MapFile, Soundness)> {
    let outline = reader.outline();
    let fields = reader.accept(whole, outline.fields(whole, "Map"))?;
    let mut parser = Parser { reader, content, fields: Layout { fields, ..Layout::default() } };
    parser.refuse_other_versions()?;
    let written = std::mem::take(&mut parser.fields.fields);
    parser.fields.fields = parser.reader.known_fields(&written, &FIELDS);
    let misnamed = parser.reader.errors();
    if misnamed == 0 && parser.fields.field("rows", outline).is_none() {
        let first = written.first().map(|field| field.key).unwrap_or_default();
        parser
            .reader
            .error(first, "the field `rows` is missing")
            .help("a map needs rows: [\"#@.>#\"] at least");
    }

    let mut layout = parser.fields.clone();
    let (legend, excused) = read_legend(parser.reader, &layout, content);
    let drawing = read_rows(parser.reader, &mut layout, &legend, excused, content);
    let bad_ground = parser.reader.errors() > misnamed;
    let mut placer = drawing.map(|drawing| Placer::new(parser.reader, drawing, layout, content));
    parser.place_lists(placer.as_mut());

    let (name, about) = (parser.value("name"), parser.value("about"));
    let goals = parser.goals();
    let hints: Vec<(Span, WrittenHint)> = parser.values("hints", MOST_LISTED);
    let kit = parser.names("kit", Sort::Tool, |id| content.tools.find(id));
    let talents = parser.names("talents", Sort::Talent, |id| content.talents.find(id));
    let bell = parser.value::<Turns>("bell");

    let mut placer = placer?;
    for (span, WrittenHint { at, radius, text }) in hints {
        if placer.is_on_map(parser.reader, || outline.site(span, "at"), at) {
            placer.blueprint.hints.push(Hint { at, radius: radius.map_or(1, Num::get), text });
            placer.layout.hints.push(span);
        }
    }
    let Placer { mut blueprint, mut layout, .. } = placer;
    (layout.goals, blueprint.objective) = goals.into_iter().unzip();
    blueprint.name = name.unwrap_or_default();
    blueprint.about = about.unwrap_or_default();
    blueprint.kit = kit;
    blueprint.talents = talents.unwrap_or_default();
    blueprint.bell = bell.map(Num::get);
    let soundness = match parser.reader.errors() {
        _ if bad_ground => Soundness::BadGround,
        0 => Soundness::Whole,
        _ => Soundness::LostThings,
    };
    Some((MapFile { blueprint, layout, legend }, soundness))
}

impl Parser<'_, '_> {
    fn span(&self, field: &str) -> Option<Span> {
        let outline = self.reader.outline();
        outline.given(self.fields.field(field, outline)?.value)
    }

    fn value<T: DeserializeOwned>(&mut self, field: &str) -> Option<T> {
        self.reader.value(self.span(field)?)
    }

    fn values<T: DeserializeOwned>(&mut self, field: &str, most: usize) -> Vec<(Span, T)> {
        self.span(field).map(|list| self.reader.values(list, most, field)).unwrap_or_default()
    }

    /// A newer map may use fields that are unknown here, so nothing else is said of it.
    fn refuse_other_versions(&mut self) -> Option<()> {
        let Some(span) = self.span("version") else { return Some(()) };
        let message = match self.reader.value::<i64>(span)? {
            1..=MAP_VERSION => return Some(()),
            ..=0 => "versions count from 1".to_owned(),
            newer => format!(
                "this map is version {newer}, and needs a newer Duskwalk: this one reads {MAP_VERSION}"
            ),
        };
        self.reader.error(span, message);
        None
    }

    /// What a name written somewhere in `within` stands for.
    fn resolve<T>(&mut self, within: Span, sort: Sort, id: &Id, found: Option<T>) -> Option<T> {
        if found.is_none() && !self.reader.has_enough() {
            let span = self.reader.outline().find_string(within, &[], &|written| Id::new(written) == *id);
            let help = self.content.advice_on(id, &[sort]);
            self.reader.error(span.unwrap_or(within), format!("no {sort} is called \"{id}\"")).help(help);
        }
        found
    }

    fn names<T>(&mut self, field: &str, sort: Sort, find: impl Fn(&Id) -> Option<T>) -> Option<Vec<T>> {
        let written: Vec<(Span, Id)> = self.reader.values(self.span(field)?, MOST_LISTED, "names");
        Some(written.iter().filter_map(|(span, id)| self.resolve(*span, sort, id, find(id))).collect())
    }

    fn goals(&mut self) -> Vec<(Span, Goal)> {
        let written = self.values("objective", MOST_LISTED).into_iter();
        let resolved = written.filter_map(|(span, goal)| match goal {
            WrittenGoal::Take(id) => {
                Some((span, Goal::Take(self.resolve(span, Sort::Item, &id, self.content.items.find(&id))?)))
            }
            WrittenGoal::Steal(worth) => Some((span, Goal::Steal(worth.get()))),
            WrittenGoal::PullLever => Some((span, Goal::PullLever)),
        });
        resolved.collect()
    }

    /// With no ground to place them on, the lists' names are still verified.
    fn place_lists(&mut self, mut placer: Option<&mut Placer<'_>>) {
        let content = self.content;
        let start = self.fields.field("start", self.reader.outline()).map(|field| field.value);
        if let (Some(span), Some(at), Some(placer)) = (start, self.value("start"), &mut placer) {
            placer.place(self.reader, span, at, Thing::Start);
        }
        for (span, Placed { kind, at }) in self.values("lights", MOST_LIGHTS) {
            if let (Some(kind), Some(placer)) =
                (self.resolve(span, Sort::Light, &kind, content.lights.find(&kind)), &mut placer)
            {
                placer.place_light(self.reader, span, PlacedLight { kind, at });
            }
        }
        for (span, Placed { kind, at }) in self.values("items", MOST_ITEMS) {
            if let (Some(pickup), Some(placer)) =
                (self.resolve(span, Sort::Pickup, &kind, content.pickup(&kind)), &mut placer)
            {
                placer.place(self.reader, span, at, Thing::Pickup(pickup));
            }
        }
        for (span, written) in self.values("monsters", MOST_MONSTERS) {
            if let (Some(monster), Some(placer)) = (self.monster(span, written), &mut placer) {
                placer.place_monster(self.reader, span, monster);
            }
        }
    }

    fn monster(&mut self, span: Span, written: WrittenMonster) -> Option<PlacedMonster> {
        let WrittenMonster { kind, at, facing, patrol, holds, state } = written;
        let content = self.content;
        let lengths = [
            ("patrol", patrol.len(), MOST_WAYPOINTS),
            ("holds", holds.as_ref().map_or(0, Vec::len), MOST_LISTED),
        ];
        if let Some((field, length, most)) = lengths.into_iter().find(|(_, length, most)| length > most) {
            let site = self.reader.outline().site(span, field);
            self.reader.error(site, format!("this list has {length} entries, and the limit is {most}"));
            return None;
        }
        let holds = holds.map(|held| {
            held.iter().filter_map(|id| self.resolve(span, Sort::Pickup, id, content.pickup(id))).collect()
        });
        let kind = self.resolve(span, Sort::Monster, &kind, content.monsters.find(&kind))?;
        Some(PlacedMonster { kind, at, facing: facing.unwrap_or(Dir::South), patrol, holds, state })
    }
}
