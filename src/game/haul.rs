//! Pushing and dragging: one verb for crates, screens and bodies.

use super::resolve::Load;
use super::turn::Turn;
use super::world::Evidence;
use super::{Event, PlayerView, Refusal, ResolvedAction, SeenMonster};
use crate::content::{Gait, TerrainDef, TerrainTrait};
use crate::grid::{Dir, Pos};

impl PlayerView {
    /// Pushes a load that lies that way. Otherwise he steps that way, and the load most nearly behind him
    /// takes his place.
    pub(super) fn haul(&self, dir: Dir) -> Result<ResolvedAction, Refusal> {
        let (here, to) = (self.thief.pos, self.reach(dir)?);
        if let Some(load) = self.load_at(to) {
            let onto = to.step(dir);
            let can_follow = match load {
                Load::Furniture => self.bare_ground(to).is_some_and(TerrainDef::holds_thief),
                Load::Body => self.is_free(to),
            };
            let has_room = self.is_free(onto)
                && !self.memory.is_crack(&self.content, to, onto)
                && self.takes(onto, load);
            return (can_follow && has_room)
                .then_some(ResolvedAction::Haul { to, load, from: to, onto })
                .ok_or(Refusal::LoadStuck);
        }
        let behind = [4, 3, 5, 2, 6, 1, 7].into_iter().filter_map(|turn| self.reach(dir.turned(turn)).ok());
        let (from, load) =
            behind.into_iter().find_map(|at| Some((at, self.load_at(at)?))).ok_or(Refusal::NoLoad)?;
        (self.is_free(to) && self.takes(here, load))
            .then_some(ResolvedAction::Haul { to, load, from, onto: here })
            .ok_or(Refusal::LoadStuck)
    }

    fn load_at(&self, at: Pos) -> Option<Load> {
        let is_furniture = self.memory.ground(&self.content, at)?.movable().is_some();
        let is_loose = |body: &SeenMonster| self.content.monsters[body.demeanour.kind].gait != Gait::Rooted;
        if is_furniture {
            Some(Load::Furniture)
        } else {
            self.body_at(at).filter(|it| is_loose(it)).map(|_| Load::Body)
        }
    }

    fn body_at(&self, at: Pos) -> Option<&SeenMonster> {
        self.monsters.iter().find(|monster| monster.pose.pos == at && !monster.is_standing())
    }

    fn takes(&self, at: Pos, load: Load) -> bool {
        let is_clear = || {
            self.memory.ground(&self.content, at).is_some_and(TerrainDef::takes_a_load)
                && !self.memory.items.contains_key(&at)
        };
        self.body_at(at).is_none() && (load == Load::Body || is_clear())
    }
}

impl Turn<'_> {
    pub(super) fn haul(&mut self, load: Load, from: Pos, onto: Pos) {
        let world = &mut *self.world;
        world.evidence.remove(&from);
        let evidence = match load {
            Load::Furniture => {
                world.stage.move_load(from, onto);
                Some(Evidence::Moved)
            }
            Load::Body => {
                let body = world
                    .crowd
                    .all_mut()
                    .iter_mut()
                    .find(|monster| monster.pose.pos == from && !monster.is_standing());
                body.into_iter()
                    .for_each(|body| (body.pose.pos, body.next.pos, body.route) = (onto, onto, None));
                world
                    .stage
                    .ground(onto)
                    .filter(|ground| !ground.has(&TerrainTrait::Hides))
                    .map(|_| Evidence::Body)
            }
        };
        world.evidence.extend(evidence.map(|evidence| (onto, evidence)));
        self.events.push(Event::Hauled);
    }
}
