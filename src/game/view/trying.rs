//! Trying a trick in the head: what it would open up, by the real rules, on an imagined floor.

use super::PlayerView;
use crate::game::world::{Crowd, World};
use crate::game::{Action, Manner, ResolvedAction};
use crate::grid::{Dir, Pos};

/// Those further off than this have no part in it.
const NEAR: i32 = 12;
const MOST_WAITS: usize = 9;

/// A world and the turns in which the thief has gone unnoticed there.
pub struct Trial<'a> {
    view: &'a PlayerView,
    world: World,
}

impl PlayerView {
    pub fn trial(&self) -> Trial<'_> {
        let mut world = self.imagine_world(NEAR);
        let near =
            world.crowd.all().iter().filter(|monster| monster.pose.pos.steps_to(self.thief.pos) <= NEAR);
        world.crowd = Crowd::new(near.cloned().collect());
        Trial { view: self, world }
    }
}

impl Trial<'_> {
    /// How many cells of a way he would get along unnoticed after one action, waiting where he must. Gives the
    /// moves too.
    pub fn along(&self, first: Action, way: &[Pos]) -> Option<(usize, Vec<Action>)> {
        let resolved = self.view.resolve(first).ok()?;
        let mut world = self.unnoticed(&self.world, resolved)?;
        let mut passed = way.iter().rposition(|&at| at == world.thief.pos).map_or(0, |index| index + 1);
        let (mut moves, mut waits, mut useful) = (vec![first], 0, 1);
        while let Some(&to) = way.get(passed) {
            let step = self.step(&world, to).and_then(|step| self.unnoticed(&world, step));
            match step {
                Some(next) => {
                    moves.extend(Dir::toward(world.thief.pos, to).map(Action::Step));
                    (world, passed, useful) = (next, passed + 1, moves.len());
                }
                None => {
                    waits += 1;
                    let Some(next) =
                        (waits <= MOST_WAITS).then(|| self.unnoticed(&world, ResolvedAction::Wait)).flatten()
                    else {
                        break;
                    };
                    world = next;
                    moves.push(Action::Wait);
                }
            }
        }
        moves.truncate(useful);
        Some((passed, moves))
    }

    fn step(&self, world: &World, to: Pos) -> Option<ResolvedAction> {
        let (abilities, here) = (world.thief.abilities(world.content()), world.thief.pos);
        let ground = world.stage.ground(to).filter(|_| {
            world.crowd.standing_at(to).is_none()
                && self.view.stride(here, Dir::toward(here, to).unwrap_or(Dir::North)) == Some(to)
        })?;
        let manner = abilities
            .opening(ground)
            .map_or(if here.steps_to(to) > 1 { Manner::Vault } else { Manner::Walk }, Manner::Open);
        (ground.holds_thief() || manner != Manner::Walk).then_some(ResolvedAction::Go { to, manner })
    }

    fn unnoticed(&self, world: &World, resolved: ResolvedAction) -> Option<World> {
        let mut world = world.clone();
        world.play(resolved).notices.is_empty().then_some(world)
    }
}
