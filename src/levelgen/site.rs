//! The floor while it is being built.

use super::rect::Rect;
use crate::content::{Content, FloorDef, Gait, Id, Kind, LightDef, Passage, Pickup, PlacedLight, TerrainDef};
use crate::fov::Opacity;
use crate::grid::{Area, Dir, Grid, Pos, Size};

/// Which step made a cell, and so what later steps may do to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Free,
    /// Part of a hand-drawn room, or a way into one.
    Drawn,
    /// A wall round a room, which may take a door.
    Wall,
    /// The floor's outer wall, and the vault. Nothing is built on it.
    Edge,
}

#[derive(Clone)]
pub struct Site<'a> {
    pub content: &'a Content,
    pub def: &'a FloorDef,
    pub ground: Kind<TerrainDef>,
    pub wall: Kind<TerrainDef>,
    pub fill: Kind<TerrainDef>,
    pub terrain: Grid<Kind<TerrainDef>>,
    pub claims: Grid<Claim>,
    pub lights: Grid<Option<Kind<LightDef>>>,
    /// Cells that a monster which never moves fills.
    pub rooted: Grid<bool>,
    /// Cells that must stay clear: the start, goals, loot, posts and waypoints.
    pub reserved: Grid<bool>,
    pub items: Vec<(Pos, Pickup)>,
}

fn terrain_named(content: &Content, id: &Id) -> Kind<TerrainDef> {
    content.terrain.find(id).expect("loading has checked every name")
}

impl<'a> Site<'a> {
    pub fn new(content: &'a Content, def: &'a FloorDef, size: Size) -> Self {
        let inside = Rect { corner: Pos::default(), size }.inset(1, 1);
        let palette = &def.palette;
        let [ground, wall, fill] =
            [&palette.ground, &palette.wall, palette.fill.as_ref().unwrap_or(&palette.ground)]
                .map(|id| terrain_named(content, id));
        Self {
            content,
            def,
            ground,
            wall,
            fill,
            terrain: Grid::from_fn(size, |pos| if inside.contains(pos) { fill } else { wall }),
            claims: Grid::from_fn(size, |pos| if inside.contains(pos) { Claim::Free } else { Claim::Edge }),
            lights: Grid::filled(size, None),
            rooted: Grid::filled(size, false),
            reserved: Grid::filled(size, false),
            items: Vec::new(),
        }
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    pub fn area(&self) -> Area {
        Area { corner: Pos::default(), size: self.size() }
    }

    pub fn kind(&self, terrain: &Id) -> Kind<TerrainDef> {
        terrain_named(self.content, terrain)
    }

    /// `None` off the floor.
    pub fn at(&self, pos: Pos) -> Option<&'a TerrainDef> {
        self.terrain.get(pos).map(|&kind| &self.content.terrain[kind])
    }

    pub fn is(&self, pos: Pos, claim: Claim) -> bool {
        self.claims.get(pos) == Some(&claim)
    }

    pub fn is_buildable(&self, pos: Pos) -> bool {
        self.claims.get(pos).is_some_and(|&claim| claim != Claim::Edge)
    }

    pub fn build(&mut self, pos: Pos, terrain: Kind<TerrainDef>, claim: Claim) {
        if self.is_buildable(pos) {
            (self.terrain[pos], self.claims[pos], self.lights[pos]) = (terrain, claim, None);
        }
    }

    /// Whether a standing light or a rooted monster is in the way.
    pub fn is_obstructed(&self, pos: Pos) -> bool {
        self.rooted[pos] || self.lights[pos].is_some_and(|light| self.content.lights[light].blocks_the_way())
    }

    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.at(pos).is_some_and(|terrain| terrain.admits(Gait::Walks)) && !self.is_obstructed(pos)
    }

    /// Open ground with nothing standing on it.
    pub fn is_clear(&self, pos: Pos) -> bool {
        self.at(pos).is_some_and(TerrainDef::is_ground) && !self.is_obstructed(pos)
    }

    pub fn is_vacant(&self, pos: Pos) -> bool {
        self.is_clear(pos) && !self.reserved[pos]
    }

    /// How many open neighbours the cell has, if something solid could stand in it and shut no way: they
    /// form one unbroken arc, and none is a door, window or crawlway that is entered from here.
    pub fn room_to_block(&self, pos: Pos) -> Option<usize> {
        let is_a_way_in = |terrain: &TerrainDef| {
            matches!(terrain.passage, Passage::Vault | Passage::Crawl)
                || terrain.can_change()
                || terrain.is_exit()
        };
        let faces_a_way = Dir::CARDINAL.iter().any(|&dir| self.at(pos.step(dir)).is_some_and(is_a_way_in));
        let open = Dir::ALL.map(|dir| self.is_walkable(pos.step(dir)));
        let arcs = (0..8).filter(|&side| open[side] && !open[(side + 1) % 8]).count();
        let count = open.iter().filter(|&&open| open).count();
        (self.is_vacant(pos) && !faces_a_way && arcs <= 1 && count >= 3).then_some(count)
    }

    pub fn opacity(&self) -> Opacity {
        Opacity::from_fn(self.size(), |pos| self.at(pos).is_some_and(TerrainDef::is_opaque))
    }

    pub fn placed_lights(&self) -> impl Iterator<Item = PlacedLight> {
        self.lights.iter().filter_map(|(at, light)| light.map(|kind| PlacedLight { kind, at }))
    }

    pub fn put(&mut self, at: Pos, pickup: Pickup) {
        self.reserved[at] = true;
        self.items.push((at, pickup));
    }
}
