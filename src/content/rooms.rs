//! Hand-drawn rooms, which the generator turns, mirrors and stretches to fit.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::files::{Reader, Span};
use super::script::{Known, MonsterSpec, Name, Part, Place, Script, Trigger, builtin};
use super::{
    Content, Definition, Few, Glyph, Id, Kind, LightDef, Num, Pickup, PlacedMonster, Reference, Sort,
    TerrainDef, Text, Thing, Weight,
};
use crate::grid::{Dir, Grid, Pos, Size};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Room", deny_unknown_fields)]
pub struct RoomDef {
    pub id: Id,
    /// Floors ask for rooms by these, or by the id.
    #[serde(default)]
    pub tags: Vec<Id>,
    #[serde(default = "usual_weight")]
    pub weight: Weight,
    pub rows: Drawing,
    /// Runs of columns, first and last, that are repeated to make the room wider.
    #[serde(default)]
    pub wider: Few<Band>,
    /// The same for rows.
    #[serde(default)]
    pub taller: Few<Band>,
    /// Set at intervals into the walls that it shares with other rooms.
    #[serde(default)]
    pub windows: Option<Id>,
    /// A note for whoever reads or edits it.
    #[serde(default)]
    pub about: Text,
    #[serde(default)]
    pub legend: BTreeMap<Glyph, Id>,
    #[serde(default)]
    pub monsters: Vec<MonsterSpec>,
    #[serde(default)]
    pub places: BTreeMap<Id, Place>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// For a defence: places that lie in other rooms, each with the things that stand there in a row from a wall.
    #[serde(default)]
    pub weak_points: BTreeMap<Id, Few<Id>>,
}

fn usual_weight() -> Weight {
    Weight::clamped(10)
}

const LONGEST_SIDE: i32 = 64;

pub type Band = (Num<0, { LONGEST_SIDE - 1 }>, Num<0, { LONGEST_SIDE - 1 }>);

/// A rectangle of glyphs.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Drawing(Grid<char>);

impl TryFrom<Vec<String>> for Drawing {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        if [width, rows.len()].iter().any(|side| !(1..=LONGEST_SIDE as usize).contains(side)) {
            return Err(format!("a room is from 1 to {LONGEST_SIDE} cells on each side"));
        }
        if let Some(y) = rows.iter().position(|row| row.chars().count() != width) {
            let length = rows[y].chars().count();
            return Err(format!("row {y} of this room has {length} cells, but row 0 has {width}"));
        }
        let mut glyphs = rows.iter().flat_map(|row| row.chars());
        Ok(Self(Grid::from_fn(Size::new(width as i32, rows.len() as i32), |_| glyphs.next().unwrap_or(' '))))
    }
}

impl Drawing {
    pub fn glyphs(&self) -> &Grid<char> {
        &self.0
    }
}

/// What one glyph of a room stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// `?`: whatever the floor has there.
    Untouched,
    Terrain(Kind<TerrainDef>),
    Light(Kind<LightDef>),
    Pickup(Pickup),
    Mark(Mark),
}

/// A place that the generator may use. Unused, it is plain ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// `@`
    Start,
    /// `>`
    Exit,
    /// `A`
    Goal,
    /// `!`
    Loot,
    /// `P`
    Post,
    /// `1` to `9`: a round of the room, in that order.
    Waypoint(u8),
}

impl Piece {
    fn of(thing: Thing) -> Option<Self> {
        match thing {
            Thing::Terrain(kind) => Some(Self::Terrain(kind)),
            Thing::Light(kind) => Some(Self::Light(kind)),
            Thing::Pickup(pickup) => Some(Self::Pickup(pickup)),
            Thing::Start | Thing::Monster(_) => None,
        }
    }
}

/// A room's own watch and triggers, as they stand on a floor.
#[derive(Clone, Debug, Default)]
pub struct Fittings {
    pub monsters: Vec<PlacedMonster>,
    pub script: Script,
}

impl Fittings {
    pub fn append(&mut self, mut other: Self) {
        self.monsters.append(&mut other.monsters);
        self.script.append(other.script);
    }
}

impl Definition for RoomDef {
    fn id(&self) -> &Id {
        &self.id
    }
}

impl RoomDef {
    /// The names by which a floor can ask for it.
    pub fn names(&self) -> impl Iterator<Item = &Id> {
        self.tags.iter().chain([&self.id])
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        let held = self
            .monsters
            .iter()
            .flat_map(|monster| monster.holds.iter().flatten())
            .map(|held| (Sort::Pickup, held));
        self.windows
            .iter()
            .map(|terrain| (Sort::Terrain, terrain))
            .chain(self.monsters.iter().map(|monster| (Sort::Monster, &monster.kind)))
            .chain(held)
            .chain(self.weak_points.values().flat_map(|things| things.iter()).map(|id| (Sort::Target, id)))
    }

    /// What its legend gives a glyph, or else the mark, terrain or light that has it.
    pub fn piece(&self, glyph: char, content: &Content) -> Option<Piece> {
        if let Some((_, id)) = self.legend.iter().find(|(own, _)| own.get() == glyph) {
            return Piece::of(Thing::named(id, content)?);
        }
        Some(Piece::Mark(match glyph {
            '?' => return Some(Piece::Untouched),
            '@' => Mark::Start,
            '>' => Mark::Exit,
            'A' => Mark::Goal,
            '!' => Mark::Loot,
            'P' => Mark::Post,
            '1'..='9' => Mark::Waypoint(glyph as u8 - b'0'),
            _ => {
                return Thing::all(content)
                    .filter(|&(thing, own)| own == Some(glyph) && !matches!(thing, Thing::Pickup(_)))
                    .find_map(|(thing, _)| Piece::of(thing));
            }
        }))
    }

    pub fn marked(&self, mark: char) -> impl Iterator<Item = Pos> {
        let is_a_mark = self.legend.keys().all(|own| own.get() != mark);
        self.rows.glyphs().iter().filter(move |&(_, &glyph)| is_a_mark && glyph == mark).map(|(at, _)| at)
    }

    /// Each `@` in its outer wall, with the way out from it.
    pub fn entrances(&self) -> impl Iterator<Item = (Pos, Dir)> {
        let size = self.rows.glyphs().size();
        let outward = move |at: Pos| Dir::CARDINAL.into_iter().find(|&dir| !size.contains(at.step(dir)));
        self.marked('@').filter_map(move |at| Some((at, outward(at)?)))
    }

    pub fn holds_a_goal(&self) -> bool {
        self.marked('A').next().is_some()
    }

    /// Whether it is a vault with ways in of its own, which needs no defences.
    pub fn is_strongroom(&self) -> bool {
        self.holds_a_goal() && self.entrances().next().is_some()
    }

    /// Whether it can lead to a vault.
    pub fn is_defence(&self) -> bool {
        !self.holds_a_goal() && self.entrances().next().is_some()
    }

    /// Whether its first weak point is one thing that stays where it is put, and so can be given a keeper.
    pub fn has_a_fixed_weak_point(&self, content: &Content) -> bool {
        self.weak_points.values().next().is_some_and(|things| {
            matches!(&things[..], [only] if !matches!(Thing::named(only, content), Some(Thing::Monster(_))))
        })
    }

    /// Its watch and triggers with each cell moved and each facing turned. Its own places, names and counters
    /// have `suffix` added, to keep them apart from another room's.
    pub fn fittings(
        &self,
        content: &Content,
        to: impl Fn(Pos) -> Pos,
        turn: impl Fn(Dir) -> Dir,
        suffix: &str,
    ) -> Fittings {
        let own = self.known(&Known::default());
        let local = |id: &Id| Id::new(&format!("{id}{suffix}"));
        let mut visit = |part: Part| match part {
            Part::Cell(at) => *at = to(*at),
            Part::Facing(dir) => *dir = turn(*dir),
            Part::Name(Name::Defined(_), _) | Part::Words(_) => {}
            Part::Name(Name::CounterRead | Name::CounterWritten, id) => {
                if own.counters.contains(id) && id.as_str() != builtin::ALERT {
                    *id = local(id);
                }
            }
            Part::Name(_, id) => {
                if own.places.contains(id) || own.monsters.contains(id) {
                    *id = local(id);
                }
            }
        };
        let (mut monsters, mut triggers) = (self.monsters.clone(), self.triggers.clone());
        monsters.iter_mut().for_each(|monster| monster.visit(&mut visit));
        triggers.iter_mut().for_each(|trigger| trigger.visit(&mut visit));
        let places = self.places.iter().map(|(id, place)| (local(id), place.moved(&to))).collect();
        Fittings {
            monsters: monsters.iter().filter_map(|monster| monster.placed(content)).collect(),
            script: Script { places, triggers },
        }
    }

    /// What its triggers may name, beyond what any floor's may.
    pub(super) fn known(&self, around: &Known) -> Known {
        let mut known = around.clone();
        known.places.extend(self.places.keys().chain(self.weak_points.keys()).cloned());
        known.monsters.extend(self.monsters.iter().filter_map(|monster| monster.name.clone()));
        known.learn(self.triggers.iter().cloned());
        known
    }

    /// Reports glyphs that stand for nothing, and bands that the drawing does not have.
    pub(super) fn check(&self, content: &Content, span: Span, reader: &mut Reader) {
        let (outline, glyphs) = (reader.outline(), self.rows.glyphs());
        let rows = outline.children(outline.site(span, "rows"));
        let mut met = BTreeSet::new();
        for (at, &glyph) in glyphs.iter().filter(|&(_, &glyph)| met.insert(glyph)) {
            if self.piece(glyph, content).is_none() {
                let row = rows.get(at.y as usize).map_or(span, |row| row.value);
                reader.error(row, format!("{glyph:?} in column {} is no terrain, light or mark", at.x)).help(
                    "name it in the room's `legend`, or mark places for loot and monsters with ! and P",
                );
            }
        }
        let mut cells: Vec<Pos> = self.places.values().flat_map(|place| place.corners()).collect();
        let mut note = |part: Part| {
            if let Part::Cell(at) = part {
                cells.push(*at);
            }
        };
        self.monsters.clone().iter_mut().for_each(|monster| monster.visit(&mut note));
        self.triggers.clone().iter_mut().for_each(|trigger| trigger.visit(&mut note));
        if let Some(at) = cells.iter().find(|&&at| !glyphs.size().contains(at)) {
            reader.error(outline.site(span, "id"), format!("{at} is outside this room"));
        }
        let sides =
            [("wider", &self.wider, glyphs.size().width()), ("taller", &self.taller, glyphs.size().height())];
        for (field, bands, length) in sides {
            for (first, last) in bands.iter().filter(|(first, last)| first > last || last.get() >= length) {
                let message = format!("({first}, {last}) is not a run within 0 to {}", length - 1);
                reader.error(outline.site(span, field), message);
            }
        }
    }
}
