//! The stealth check of one turn: who would notice the thief, on his own cell or on any other.

use super::senses::{Exposure, Figure, Notice, Situation, Watcher};
use super::world::{Monster, MonsterId, World};
use crate::content::Habit;
use crate::fov::Field;
use crate::grid::Pos;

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
    pub fn exposure(&self, pos: Pos, moved: bool, shone_on: bool) -> Option<Exposure> {
        let world = self.world;
        // One of a crowd who has stepped onto the cell would have been held up beside it.
        let is_held_up = world.crowd.standing_at(pos).map(|id| &world.crowd[id]).is_some_and(|monster| {
            monster.moved && world.content().monsters[monster.kind].has(&Habit::Throngs)
        });
        let thronged = is_held_up || world.throng_beside(pos).next().is_some();
        Some(self.exposure_at(&Situation {
            pos,
            ground: world.stage.ground(pos)?,
            shone_on,
            moved,
            thronged,
        }))
    }

    pub fn exposure_at(&self, situation: &Situation) -> Exposure {
        self.figure.exposure(situation, |pos| self.world.stage.is_wall(pos))
    }

    /// What one monster's senses make of him.
    pub fn notice(&self, id: MonsterId, exposure: &Exposure) -> Option<Notice> {
        let (world, field) = (self.world, &self.fields[id.0]);
        if !field.contains(exposure.pos) {
            return None;
        }
        watcher(world, &world.crowd[id]).check(field, world.stage.opacity(), world.vision.stealth, exposure)
    }
}

#[inline]
pub(super) fn watcher<'a>(world: &'a World, monster: &Monster) -> Watcher<'a> {
    Watcher::new(world.content(), monster.pose, monster.demeanour())
}

/// Casts every monster's own field of view.
pub(super) fn look_all(world: &World) -> Vec<Field> {
    look(world, &|_| true)
}

/// The same, leaving empty those that `matters` does not pick.
pub(super) fn look(world: &World, matters: &dyn Fn(&Watcher) -> bool) -> Vec<Field> {
    let mut fields = vec![Field::default(); world.crowd.all().len()];
    for (monster, field) in world.crowd.all().iter().zip(&mut fields) {
        let watcher = watcher(world, monster);
        if matters(&watcher) {
            watcher.look(field, world.stage.opacity(), world.vision.algorithm);
        }
    }
    fields
}
