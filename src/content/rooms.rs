//! Hand-drawn rooms, which the generator turns, mirrors and stretches to fit.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::files::{Reader, Span};
use super::{Content, Definition, Few, Id, Kind, LightDef, Num, Reference, Sort, TerrainDef, Weight};
use crate::grid::{Grid, Size};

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
    /// The mark, or else the terrain or light, that has this glyph.
    pub fn of(glyph: char, content: &Content) -> Option<Self> {
        let mark = match glyph {
            '?' => return Some(Self::Untouched),
            '@' => Mark::Start,
            '>' => Mark::Exit,
            'A' => Mark::Goal,
            '!' => Mark::Loot,
            'P' => Mark::Post,
            '1'..='9' => Mark::Waypoint(glyph as u8 - b'0'),
            _ => {
                let is_it = |own: Option<super::Glyph>| own.is_some_and(|own| own.get() == glyph);
                let terrain = content.terrain.iter().find(|(_, def)| is_it(def.glyph));
                let light = || content.lights.iter().find(|(_, def)| is_it(def.glyph));
                return terrain
                    .map(|(kind, _)| Self::Terrain(kind))
                    .or_else(|| light().map(|(kind, _)| Self::Light(kind)));
            }
        };
        Some(Self::Mark(mark))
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
        self.windows.iter().map(|terrain| (Sort::Terrain, terrain))
    }

    /// Reports glyphs that stand for nothing, and bands that the drawing does not have.
    pub(super) fn check(&self, content: &Content, span: Span, reader: &mut Reader) {
        let (outline, glyphs) = (reader.outline(), self.rows.glyphs());
        let rows = outline.children(outline.site(span, "rows"));
        let mut met = BTreeSet::new();
        for (at, &glyph) in glyphs.iter().filter(|&(_, &glyph)| met.insert(glyph)) {
            if Piece::of(glyph, content).is_none() {
                let row = rows.get(at.y as usize).map_or(span, |row| row.value);
                reader
                    .error(row, format!("{glyph:?} in column {} is no terrain, light or mark", at.x))
                    .help("floors.ron chooses loot and monsters: mark their places with ! and P");
            }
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
