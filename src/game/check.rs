//! The stealth check of one turn: who would notice the thief, on his own cell or on any other.

use super::light;
use super::senses::{Figure, Notice, Quarry, Standpoint, Watcher};
use super::world::{Monster, MonsterId, World};
use crate::content::{Habit, TerrainDef};
use crate::fov::Field;
use crate::grid::{Area, Grid, Pos};

/// A world at the moment of the check: the monsters have stepped, and have yet to think.
#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub world: &'a World,
    /// Each monster's field of view.
    pub fields: &'a [Field],
    pub figure: Figure,
}

impl<'a> Check<'a> {
    pub fn new(world: &'a World, fields: &'a [Field]) -> Self {
        Self { world, fields, figure: Figure::of(&world.thief, world.content()) }
    }

    /// The thief as senses would find him on a cell. `None` where the floor is unknown.
    pub fn quarry(&self, pos: Pos, moved: bool, shone_on: bool) -> Option<Quarry> {
        let world = self.world;
        // One of a crowd who has stepped onto the cell would have been held up beside it.
        let is_held_up = world.crowd.standing_at(pos).map(|id| &world.crowd[id]).is_some_and(|monster| {
            monster.moved && world.content().monsters[monster.kind].has(&Habit::Throngs)
        });
        let thronged = is_held_up || world.throng_beside(pos).next().is_some();
        Some(self.quarry_from(&Standpoint {
            pos,
            ground: world.stage.ground(pos)?,
            shone_on,
            moved,
            thronged,
        }))
    }

    pub fn quarry_from(&self, standpoint: &Standpoint) -> Quarry {
        self.figure.quarry(standpoint, |pos| self.world.stage.ground(pos).is_some_and(TerrainDef::is_wall))
    }

    /// What one monster's senses make of him.
    pub fn notice(&self, id: MonsterId, quarry: &Quarry) -> Option<Notice> {
        let (world, field) = (self.world, &self.fields[id.0]);
        if !field.contains(quarry.pos) {
            return None;
        }
        watcher(world, &world.crowd[id]).check(field, world.stage.opacity(), world.vision.stealth, quarry)
    }

    /// Whether any light falls on each cell.
    pub fn light(&self) -> Grid<bool> {
        let (world, size) = (self.world, self.world.stage.size());
        let mut lit = Grid::filled(size, world.thief.lightning_in(world.content(), world.turn()) == Some(0));
        let mut field = Field::default();
        for source in light::sources(world, Area { corner: Pos::default(), size }) {
            source.cast(&mut field, world.content(), world.stage.opacity(), world.vision.algorithm);
            field.for_each(|pos| lit[pos] = true);
        }
        for pos in world.stage.stray_light() {
            lit[pos] = true;
        }
        lit
    }

    /// The cells, each once, on which he would be noticed if he had `moved` there, or had stood still.
    /// `lit` is what [`Self::light`] gave.
    pub fn watched(&self, lit: &Grid<bool>, moved: bool) -> Vec<Pos> {
        let (world, mut watched) = (self.world, Vec::new());
        let mut is_watched = Grid::filled(world.stage.size(), false);
        // Looking for a crowd round every cell is most of the cost, and few floors have one.
        let has_throng =
            world.crowd.all().iter().any(|it| world.content().monsters[it.kind].has(&Habit::Throngs));
        let quarry = |pos: Pos| {
            if has_throng {
                return self.quarry(pos, moved, lit[pos]);
            }
            let ground = world.stage.ground(pos)?;
            Some(self.quarry_from(&Standpoint { pos, ground, shone_on: lit[pos], moved, thronged: false }))
        };
        for (id, monster) in world.crowd.iter().filter(|(_, it)| !it.demeanour().is_harmless(world.content()))
        {
            let walks_into = |pos| monster.moved && pos == monster.pose.pos;
            let mut judge = |pos: Pos| {
                if !is_watched[pos]
                    && world.stage.ground(pos).is_some_and(TerrainDef::holds_thief)
                    && (walks_into(pos) || quarry(pos).is_some_and(|it| self.notice(id, &it).is_some()))
                {
                    is_watched[pos] = true;
                    watched.push(pos);
                }
            };
            self.fields[id.0].for_each(&mut judge);
            judge(monster.pose.pos);
        }
        watched
    }
}

pub(super) fn watcher<'a>(world: &'a World, monster: &Monster) -> Watcher<'a> {
    Watcher::new(world.content(), monster.pose, monster.demeanour())
}

/// Casts every monster's own field of view.
pub(super) fn look_all(world: &World) -> Vec<Field> {
    let look = |monster| {
        let mut field = Field::default();
        watcher(world, monster).look(&mut field, world.stage.opacity(), world.vision.algorithm);
        field
    };
    world.crowd.all().iter().map(look).collect()
}
