//! A piece of a map that is held apart from it: a copy, a room, or a pasted drawing.

use super::draft::Draft;
use super::relocate::{self, Relocation};
use super::splice::{self, Splicer};
use super::{Mechanisms, Placement, Refusal};
use crate::content::files::{Outline, Span};
use crate::content::map::{Legend, MOST_SIDE, quoted, value_text};
use crate::content::{Content, Id, Kind, Mark, Piece, RoomDef, TerrainDef, Thing};
use crate::grid::{Area, Grid, Pos, Size};

/// Its cells count from its own top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// `None` leaves what the map has there.
    pub terrain: Grid<Option<Kind<TerrainDef>>>,
    pub(super) parts: Vec<Part>,
    pub mechanisms: Mechanisms,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// There is no more to say of it than what and where it is.
    Plain(Pos, Thing),
    /// An element of one of the map's lists, as it was written. A hint has no thing.
    Written { list: &'static str, at: Pos, thing: Option<Thing>, text: String },
}

impl Part {
    fn monster(thing: Thing, at: Pos, round: &[Pos], content: &Content) -> Self {
        let stops: Vec<String> = round.iter().map(Pos::to_string).collect();
        let patrol =
            if round.len() < 2 { String::new() } else { format!(", patrol: [{}]", stops.join(", ")) };
        let text = format!("(kind: {}, at: {at}{patrol})", quoted(thing.name(content)));
        Self::Written { list: "monsters", at, thing: Some(thing), text }
    }

    /// A monster is always written out, since turning gives it a facing.
    fn of(thing: Thing, at: Pos, content: &Content) -> Self {
        match thing {
            Thing::Monster(_) => Self::monster(thing, at, &[], content),
            _ => Self::Plain(at, thing),
        }
    }

    fn standing(&self) -> Option<(Pos, Thing)> {
        match *self {
            Self::Plain(at, thing) => Some((at, thing)),
            Self::Written { at, thing, .. } => Some((at, thing?)),
        }
    }
}

impl Clip {
    fn blank(size: Size) -> Self {
        Self { terrain: Grid::filled(size, None), parts: Vec::new(), mechanisms: Mechanisms::default() }
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    pub fn things(&self) -> impl DoubleEndedIterator<Item = (Pos, Thing)> {
        self.parts.iter().filter_map(Part::standing)
    }

    pub(super) fn monster_names(&self) -> Vec<Id> {
        let monsters = self.parts.iter().filter_map(|part| match part {
            Part::Written { list: "monsters", text, .. } => Some(text.as_str()),
            _ => None,
        });
        self.mechanisms.monster_names(&monsters.collect::<Vec<_>>())
    }

    /// A map has one start, so a copy leaves it where it is.
    pub fn without_start(mut self) -> Self {
        self.parts.retain(|part| !matches!(part, Part::Plain(_, Thing::Start)));
        self
    }

    fn put(&mut self, at: Pos, thing: Thing, legend: &Legend, content: &Content) {
        if let Thing::Terrain(kind) = thing {
            self.terrain[at] = Some(kind);
        } else {
            self.terrain[at] = legend.ground;
            self.parts.push(Part::of(thing, at, content));
        }
    }

    /// Text in a map's own glyphs. Rows copied out of a map file may keep their quotes.
    pub fn of_text(text: &str, legend: &Legend, content: &Content) -> Result<Self, Refusal> {
        let rows = drawn_rows(text);
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if width == 0 {
            return Err(Refusal::NoDrawing);
        } else if width.max(rows.len()) > MOST_SIDE {
            return Err(Refusal::BadSize);
        }
        let mut clip = Self::blank(Size::new(width as i32, rows.len() as i32));
        for at in clip.size().positions() {
            let Some(&glyph) = rows[at.y as usize].get(at.x as usize) else { continue };
            let thing = legend.meaning(glyph).ok_or(Refusal::NoSuchGlyph { glyph, row: at.y + 1 })?;
            clip.put(at, thing, legend, content);
        }
        Ok(clip)
    }

    /// Its marks become what the standard glyphs draw: a guard for a post or a round, coins, a jewel, a stair.
    pub fn of_room(room: &RoomDef, legend: &Legend, content: &Content) -> Self {
        let (glyphs, standard) = (room.rows.glyphs(), Legend::standard(content));
        let (mut clip, mut round) = (Self::blank(glyphs.size()), Vec::new());
        for (at, &glyph) in glyphs.iter() {
            let thing = match room.piece(glyph, content) {
                None | Some(Piece::Untouched) => continue,
                Some(Piece::Terrain(kind)) => Some(Thing::Terrain(kind)),
                Some(Piece::Light(kind)) => Some(Thing::Light(kind)),
                Some(Piece::Pickup(pickup)) => Some(Thing::Pickup(pickup)),
                Some(Piece::Mark(Mark::Exit)) => standard.meaning('>'),
                Some(Piece::Mark(Mark::Goal)) => standard.meaning('j'),
                Some(Piece::Mark(Mark::Loot)) => standard.meaning('$'),
                Some(Piece::Mark(Mark::Post)) => standard.meaning('g'),
                Some(Piece::Mark(Mark::Start)) => None,
                Some(Piece::Mark(Mark::Waypoint(number))) => {
                    round.push((number, at));
                    None
                }
            };
            clip.terrain[at] = legend.ground;
            if let Some(thing) = thing {
                clip.put(at, thing, legend, content);
            }
        }
        for monster in &room.monsters {
            let (at, thing) = (monster.at, content.monsters.find(&monster.kind).map(Thing::Monster));
            clip.parts.push(Part::Written { list: "monsters", at, thing, text: value_text(monster) });
        }
        clip.mechanisms = Mechanisms::of_room(room);
        round.sort();
        let round: Vec<Pos> = round.into_iter().map(|(_, at)| at).collect();
        if let (Some(&post), Some(guard @ Thing::Monster(_))) = (round.first(), standard.meaning('g')) {
            clip.parts.push(Part::monster(guard, post, &round, content));
        }
        clip
    }
}

/// Without the blank lines round them, or the margin that they share.
fn drawn_rows(text: &str) -> Vec<Vec<char>> {
    // Terminals paste a line's end as a bare carriage return.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let is_blank = |line: &&str| line.trim().is_empty();
    let lines: Vec<&str> = text.trim_end().lines().skip_while(is_blank).map(str::trim_end).collect();
    let unquoted = lines.iter().map(|line| Some(line.trim_start().strip_prefix('"')?.split_once('"')?.0));
    let margins = lines
        .iter()
        .filter(|line| !is_blank(line))
        .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len());
    let margin = margins.min().unwrap_or(0);
    let rows = unquoted
        .collect::<Option<Vec<&str>>>()
        .unwrap_or_else(|| lines.iter().map(|line| line.get(margin..).unwrap_or_default()).collect());
    rows.into_iter().map(|row| row.chars().take(MOST_SIDE + 1).collect()).collect()
}

impl Draft {
    pub fn copy(&self, area: Area) -> Clip {
        let (blueprint, content) = (&self.map.blueprint, &*self.content);
        let terrain = Grid::from_fn(area.size, |at| blueprint.terrain.get(area.corner + at).copied());
        let inward = Relocation { from: area, to: Placement::default(), content, monsters: &[] };
        let written = |list, at, thing, span: Span| {
            let text = inward.rewrite(&with_round_inside(&self.source.text[span.range()], area));
            Part::Written { list, at: inward.cell(at), thing, text }
        };
        let things = self.standing().filter(|standing| area.contains(standing.at)).map(|standing| {
            match standing.thing {
                Thing::Monster(_) if !standing.is_drawn => {
                    written("monsters", standing.at, Some(standing.thing), standing.span)
                }
                thing => Part::of(thing, inward.cell(standing.at), content),
            }
        });
        let hints = self.hints().filter(|&(at, _)| area.contains(at));
        Clip {
            terrain,
            mechanisms: self.copy_mechanisms(inward),
            parts: things.chain(hints.map(|(at, span)| written("hints", at, None, span))).collect(),
        }
    }
}

/// A copy has nowhere to put the stops that lie outside it.
fn with_round_inside(element: &str, area: Area) -> String {
    let (outline, whole) = (Outline(element), relocate::all_of(element));
    let Some(patrol) = outline.field(whole, "patrol") else { return element.to_owned() };
    let stops = outline.children(patrol.value);
    let inside =
        stops.iter().filter_map(|stop| relocate::cell(element, stop.value)).filter(|&at| area.contains(at));
    let inside: Vec<String> = inside.map(|at| at.to_string()).collect();
    if inside.len() == stops.len() {
        return element.to_owned();
    }
    let round = (inside.len() > 1).then(|| format!("[{}]", inside.join(", ")));
    splice::apply(element, Splicer(element).set_field(&outline.children(whole), "patrol", round))
}
