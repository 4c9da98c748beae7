//! The coming turns as the thief pictures them, if he keeps out of everybody's way.

use super::{PlayerView, SeenMonster};
use crate::content::SIGHT_RADIUS;
use crate::fov::Field;
use crate::game::action::ResolvedAction;
use crate::game::check::{Check, look_all};
use crate::game::light;
use crate::game::senses::{Figure, Pose};
use crate::game::world::{Crowd, Tag, World};
use crate::grid::Pos;

pub(super) struct Foresight {
    /// The floor at the stealth check of each turn, with every monster's field of view.
    checks: Vec<(World, Vec<Field>)>,
    figure: Figure,
}

impl PlayerView {
    /// So many turns among those of whom he knows that are `wanted`. What the clock brings is left out.
    pub(super) fn foresee(&self, turns: usize, wanted: impl Fn(&SeenMonster) -> bool) -> Foresight {
        let figure = Figure::of(&self.thief, &self.content);
        let mut checks = Vec::with_capacity(turns);
        let tags: Vec<_> = self.known_monsters().filter(|it| wanted(it)).map(|it| Some(it.tag)).collect();
        if !tags.is_empty() {
            let mut world = self.imagine_world(SIGHT_RADIUS);
            world.crowd =
                Crowd::new(world.crowd.all().iter().filter(|it| tags.contains(&it.tag)).cloned().collect());
            (world.thief.pos, world.script) = (World::OFFSTAGE, Default::default());
            for _ in 0..turns {
                world.play_observed(ResolvedAction::Wait, &mut |world| {
                    checks.push((world.clone(), look_all(world)))
                });
            }
        }
        Foresight { checks, figure }
    }
}

impl Foresight {
    /// A monster's pose after each of the turns.
    pub fn poses(&self, tag: Tag) -> impl Iterator<Item = Pose> {
        self.checks
            .iter()
            .filter_map(move |(world, _)| Some(world.crowd.all().iter().find(|it| it.tag == Some(tag))?.pose))
    }

    /// The first who would notice him on a cell, in any of the turns.
    pub fn watcher(&self, pos: Pos) -> Option<Tag> {
        let mut turns = self.checks.iter().filter(|(_, fields)| fields.iter().any(|it| it.contains(pos)));
        turns.find_map(|(world, fields)| {
            let check = Check { world, fields, figure: self.figure };
            let exposure = check.exposure(pos, true, light::shines_on(world, pos))?;
            world.crowd.iter().find_map(|(id, monster)| check.notice(id, &exposure).and(monster.tag))
        })
    }
}
