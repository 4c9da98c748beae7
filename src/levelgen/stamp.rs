//! A room that is drawn with its own walls, and set down whole: turned and mirrored, but never stretched.

use super::furnish::ground_under;
use crate::content::script::{Place, builtin};
use crate::content::{
    Blueprint, Content, Fittings, Goal, Id, Kind, Mark, Pickup, Piece, PlacedLight, RoomDef, TerrainDef, Text,
};
use crate::grid::{Area, Dir, Grid, Pos};

#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub room: &'a RoomDef,
    /// The way that the top of its drawing points.
    top: Dir,
    mirrored: bool,
    /// Where the drawing's first cell is.
    origin: Pos,
}

/// One cell of a stamp, as it lies on the floor.
pub struct Tile {
    pub at: Pos,
    pub terrain: Kind<TerrainDef>,
    pub piece: Piece,
}

impl<'a> Stamp<'a> {
    pub fn new(room: &'a RoomDef, top: Dir, mirrored: bool) -> Self {
        Self { room, top, mirrored, origin: Pos::default() }
    }

    pub fn moved_by(self, offset: Pos) -> Self {
        Self { origin: self.origin + offset, ..self }
    }

    pub fn cell(&self, drawn: Pos) -> Pos {
        let times = |dir: Dir, count: i32| Pos::new(dir.offset().x * count, dir.offset().y * count);
        self.origin + times(self.facing(Dir::East), drawn.x) + times(self.facing(Dir::South), drawn.y)
    }

    fn facing(&self, dir: Dir) -> Dir {
        self.top.turned(if self.mirrored { -(dir as i32) } else { dir as i32 })
    }

    pub fn area(&self) -> Area {
        let drawn = Area { corner: Pos::default(), size: self.room.rows.glyphs().size() };
        drawn.moved(|at| self.cell(at))
    }

    /// The middle of its wall on one side.
    pub fn socket(&self, side: Dir) -> Pos {
        let ([first, last], middle) = (self.area().corners(), self.area().centre());
        match side {
            Dir::North => Pos::new(middle.x, first.y),
            Dir::South => Pos::new(middle.x, last.y),
            Dir::West => Pos::new(first.x, middle.y),
            _ => Pos::new(last.x, middle.y),
        }
    }

    /// Each way in, with the cell just outside it.
    pub fn entrances(&self) -> impl Iterator<Item = (Pos, Pos)> {
        self.room.entrances().map(|(at, outward)| (self.cell(at), self.cell(at.step(outward))))
    }

    pub fn porches(&self) -> impl Iterator<Item = Pos> {
        self.entrances().map(|(_, porch)| porch)
    }

    /// One of its `A` marks.
    pub fn heart(&self, variant: usize) -> Pos {
        let marks: Vec<_> = self.room.marked('A').collect();
        self.cell(marks.get(variant % marks.len().max(1)).copied().unwrap_or_default())
    }

    /// Every cell but those that it leaves as they are. `ground` goes under a mark with none around it.
    pub fn tiles(&self, content: &Content, ground: Kind<TerrainDef>) -> Vec<Tile> {
        let glyphs = self.room.rows.glyphs();
        let piece = |at| self.room.piece(glyphs[at], content).unwrap_or(Piece::Untouched);
        let pieces = Grid::from_fn(glyphs.size(), piece);
        let tile = |(drawn, &piece): (Pos, &Piece)| {
            let terrain = match piece {
                Piece::Untouched => return None,
                Piece::Terrain(kind) => kind,
                _ => ground_under(content, ground, &pieces, drawn),
            };
            Some(Tile { at: self.cell(drawn), terrain, piece })
        };
        pieces.iter().filter_map(tile).collect()
    }

    pub fn fittings(&self, content: &Content, suffix: &str) -> Fittings {
        self.room.fittings(content, |at| self.cell(at), |dir| self.facing(dir), suffix)
    }
}

/// A strongroom as a map of its own: the thief must take `item` from one of its `A` marks, and leave as he came.
pub fn alone(
    content: &Content,
    room: &RoomDef,
    variant: usize,
    item: &Id,
    ground: &Id,
    exit: &Id,
) -> Option<Blueprint> {
    let (stamp, item) = (Stamp::new(room, Dir::North, false), content.items.find(item)?);
    let (ground, exit) = (content.terrain.find(ground)?, content.terrain.find(exit)?);
    let Fittings { monsters, mut script } = stamp.fittings(content, "");
    script.places.insert(Id::new(builtin::GOAL), Place::cell(stamp.heart(variant)));
    let mut blueprint = Blueprint {
        name: Text::new(&format!("The {}", room.id)),
        objective: vec![Goal::Take(item)],
        items: vec![(stamp.heart(variant), Pickup::Item(item))],
        kit: Some(Vec::new()),
        bell: Some(0),
        start: stamp.entrances().next().map(|(door, _)| door),
        monsters,
        script,
        ..Blueprint::bare(Grid::filled(stamp.area().size, ground))
    };
    for Tile { at, terrain, piece } in stamp.tiles(content, ground) {
        blueprint.terrain[at] = if piece == Piece::Mark(Mark::Start) { exit } else { terrain };
        match piece {
            Piece::Light(kind) => blueprint.lights.push(PlacedLight { kind, at }),
            Piece::Pickup(pickup) => blueprint.items.push((at, pickup)),
            _ => {}
        }
    }
    Some(blueprint)
}
