//! What an action is judged on. The game judges on what the thief remembers and sees, so that a refusal gives
//! nothing away, and a world that is played by itself on what he would see there.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::light;
use super::senses::{Demeanour, Pose, Stance};
use super::sight::Sight;
use super::thief::Thief;
use super::world::{Briefing, Stage, World};
use crate::content::{Content, Pickup, TerrainTrait};
use crate::fov::Opacity;
use crate::grid::Pos;

/// A monster in view.
#[derive(Clone, Copy)]
pub struct Presence<'a> {
    pub pose: Pose,
    pub next: Pose,
    pub demeanour: Demeanour,
    pub holds: &'a [Pickup],
    pub has_light: bool,
    pub marked: bool,
}

impl Presence<'_> {
    pub fn is_standing(&self) -> bool {
        self.demeanour.stance != Stance::Out
    }
}

pub trait Knowledge {
    fn stage(&self) -> &Stage;
    fn opacity(&self) -> &Opacity;
    fn items(&self) -> &BTreeMap<Pos, Vec<Pickup>>;
    fn thief(&self) -> &Thief;
    fn briefing(&self) -> &Briefing;
    fn turn(&self) -> i32;
    fn sees(&self, pos: Pos) -> bool;
    fn is_lit(&self, pos: Pos) -> bool;
    /// A monster in view, on one of the cells that `near` accepts, that is `wanted`.
    fn find(&self, near: &dyn Fn(Pos) -> bool, wanted: &dyn Fn(&Presence) -> bool) -> Option<Presence<'_>>;
}

impl dyn Knowledge + '_ {
    pub fn content(&self) -> &Content {
        self.stage().content()
    }

    pub fn standing_at(&self, at: Pos) -> Option<Presence<'_>> {
        self.find(&|pos| pos == at, &|monster| monster.is_standing())
    }

    /// Whether the thief can see that a cell is free to stand in.
    pub fn is_free(&self, pos: Pos) -> bool {
        self.stage().has_room(pos) && self.sees(pos) && self.standing_at(pos).is_none()
    }
}

/// Judges actions in a world. It casts the thief's sight at most once, and only for an action that needs it.
pub struct Resolver<'a> {
    world: &'a World,
    sight: OnceCell<Sight>,
}

impl World {
    pub fn resolver(&self) -> Resolver<'_> {
        Resolver { world: self, sight: OnceCell::new() }
    }
}

impl Knowledge for Resolver<'_> {
    fn stage(&self) -> &Stage {
        &self.world.stage
    }

    fn opacity(&self) -> &Opacity {
        self.world.stage.opacity()
    }

    fn items(&self) -> &BTreeMap<Pos, Vec<Pickup>> {
        &self.world.items
    }

    fn thief(&self) -> &Thief {
        &self.world.thief
    }

    fn briefing(&self) -> &Briefing {
        &self.world.briefing
    }

    fn turn(&self) -> i32 {
        self.world.turn()
    }

    fn sees(&self, pos: Pos) -> bool {
        self.world.stage.is_beside(self.world.thief.pos, pos)
            || self.sight.get_or_init(|| Sight::of_thief(self.world)).contains(pos)
    }

    fn is_lit(&self, pos: Pos) -> bool {
        let glows = self.world.stage.ground(pos).is_some_and(|ground| ground.has(&TerrainTrait::Glows));
        glows || light::shines_on(self.world, pos)
    }

    fn find(&self, near: &dyn Fn(Pos) -> bool, wanted: &dyn Fn(&Presence) -> bool) -> Option<Presence<'_>> {
        let monsters = self.world.crowd.all().iter().filter(|monster| near(monster.pose.pos));
        let mut presences = monsters.map(|monster| Presence {
            pose: monster.pose,
            next: monster.next,
            demeanour: monster.demeanour(),
            holds: &monster.holds,
            has_light: monster.light(self.world.content()).is_some(),
            marked: monster.marked,
        });
        presences.find(|it| wanted(it) && (it.marked || self.sees(it.pose.pos)))
    }
}
