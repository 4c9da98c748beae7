//! The fields of a map file.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::placing::Placer;
use super::rows::{read_legend, read_rows};
use super::{Layout, MAP_VERSION, MOST_ITEMS, MOST_LIGHTS, MOST_MONSTERS, MOST_WAYPOINTS, MapFile, Thing};
use crate::content::files::{Reader, Span};
use crate::content::script::{BonusDef, GoalDef, MOST_TRIGGERS, MonsterSpec, Place, Trigger};
use crate::content::{
    Bonus, Content, Goal, Hint, Id, Num, PlacedLight, PlacedMonster, Prose, Puzzle, Severity, Sort, Text,
    Turns,
};
use crate::grid::Pos;

pub const FIELDS: [&str; 28] = [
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
    "briefing",
    "ending",
    "bonus",
    "rumour",
    "places",
    "triggers",
    "perks",
    "thief",
    "teaches",
    "par",
    "proved",
    "ideas",
    "answer",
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

    let (name, about) = (parser.value("name"), parser.value::<Prose>("about").unwrap_or_default());
    let (briefing, ending) = (parser.value("briefing"), parser.value("ending"));
    let bonuses = parser.bonuses();
    let places = parser.places();
    let triggers: Vec<(Span, Trigger)> = parser.values("triggers", MOST_TRIGGERS);
    let perks = parser.values("perks", MOST_LISTED);
    let rumour = parser.span("rumour").zip(parser.value::<Pos>("rumour"));
    let thief = parser
        .span("thief")
        .zip(parser.value::<Id>("thief"))
        .and_then(|(span, id)| parser.resolve(span, Sort::Thief, &id, content.thieves.find(&id)));
    let goals = parser.goals();
    let hints: Vec<(Span, WrittenHint)> = parser.values("hints", MOST_LISTED);
    let kit = parser.names("kit", Sort::Tool, |id| content.tools.find(id));
    let talents = parser.names("talents", Sort::Talent, |id| content.talents.find(id));
    for (span, id) in parser.values::<Id>("teaches", MOST_LISTED) {
        if let Some(meant) = content.teachable_instead(&id) {
            let message = format!("nothing is called \"{id}\", so the lesson is never offered for it");
            parser.reader.report(Severity::Warning, span, message).help(format!("did you mean \"{meant}\"?"));
        }
    }
    let bell = parser.value::<Turns>("bell");

    let (is_proved, ideas) = (parser.value("proved"), parser.values::<Text>("ideas", MOST_LISTED));
    let answer = parser.value("answer").unwrap_or_default();
    let puzzle = parser.value::<Num<1, 10_000>>("par").map(|par| Puzzle {
        par: par.get(),
        is_proved: is_proved.unwrap_or(false),
        ideas: ideas.into_iter().map(|(_, idea)| idea).collect(),
        answer,
    });

    let mut placer = placer?;
    for (span, WrittenHint { at, radius, text }) in hints {
        if placer.is_on_map(parser.reader, || outline.site(span, "at"), at) {
            placer.blueprint.hints.push(Hint { at, radius: radius.map_or(1, Num::get), text });
            placer.layout.hints.push(span);
        }
    }
    for (span, id, place) in places {
        if place.corners().all(|at| placer.is_on_map(parser.reader, || span, at)) {
            placer.blueprint.script.places.insert(id, place);
        }
    }
    placer.blueprint.rumour =
        rumour.filter(|&(span, at)| placer.is_on_map(parser.reader, || span, at)).map(|(_, at)| at);
    let Placer { mut blueprint, mut layout, .. } = placer;
    (layout.bonuses, blueprint.bonus) = bonuses.into_iter().unzip();
    (layout.triggers, blueprint.script.triggers) = triggers.into_iter().unzip();
    blueprint.perks = perks.into_iter().map(|(_, perk)| perk).collect();
    blueprint.thief = thief;
    blueprint.ending = ending.unwrap_or_default();
    (layout.goals, blueprint.objective) = goals.into_iter().unzip();
    blueprint.name = name.unwrap_or_default();
    blueprint.about = Text::new(&about.to_string());
    blueprint.briefing =
        briefing.or(Some(about).filter(|about| about.paragraphs().len() > 1)).unwrap_or_default();
    blueprint.kit = kit;
    blueprint.puzzle = puzzle;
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

    fn goal(&mut self, span: Span, goal: &GoalDef) -> Option<Goal> {
        let resolved = goal.resolve(self.content);
        if let GoalDef::Take(id) = goal { self.resolve(span, Sort::Item, id, resolved) } else { resolved }
    }

    fn goals(&mut self) -> Vec<(Span, Goal)> {
        let written: Vec<(Span, GoalDef)> = self.values("objective", MOST_LISTED);
        written.into_iter().filter_map(|(span, goal)| Some((span, self.goal(span, &goal)?))).collect()
    }

    fn bonuses(&mut self) -> Vec<(Span, Bonus)> {
        let written: Vec<(Span, BonusDef)> = self.values("bonus", MOST_LISTED);
        written
            .into_iter()
            .filter_map(|(span, it)| {
                Some((span, Bonus { goal: self.goal(span, &it.goal)?, gold: it.gold.get() }))
            })
            .collect()
    }

    fn places(&mut self) -> Vec<(Span, Id, Place)> {
        let entries = self
            .span("places")
            .and_then(|span| self.reader.accept(span, self.reader.outline().map(span)))
            .unwrap_or_default();
        if let Some(extra) = entries.get(MOST_TRIGGERS) {
            self.reader.error(extra.key, format!("too many places: the limit is {MOST_TRIGGERS}"));
            return Vec::new();
        }
        let mut given = BTreeSet::new();
        let read = entries.into_iter().filter_map(|entry| {
            let id: Id = self.reader.value(entry.key)?;
            if !given.insert(id.clone()) {
                self.reader.error(entry.key, format!("the place \"{id}\" is given twice"));
            }
            Some((entry.value, id, self.reader.value(entry.value)?))
        });
        read.collect()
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

    fn monster(&mut self, span: Span, written: MonsterSpec) -> Option<PlacedMonster> {
        let MonsterSpec { kind, patrol, holds, .. } = &written;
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
        for id in holds.iter().flatten() {
            self.resolve(span, Sort::Pickup, id, content.pickup(id));
        }
        self.resolve(span, Sort::Monster, kind, written.placed(content))
    }
}
