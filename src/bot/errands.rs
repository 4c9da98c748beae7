//! What a bot knows of that may open the way to its goal.

use super::aim::{Aim, Deed, NEAR};
use super::distances::{Distances, STEP, Shun};
use crate::content::Pickup;
use crate::content::script::Consequence;
use crate::game::PlayerView;
use crate::game::world::World;
use crate::grid::{Dir, Pos};

/// A mechanism that works on something this near is for its own room, and the search finds it there.
const SAME_ROOM: i32 = 4;
/// One that works on something far from the goal is seldom the one, so those steps count this many times.
const OPENING_WEIGHT: i32 = 4;

/// Something to do, and the cell that it works on if he knows that.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub aim: Aim,
    pub opening: Option<Pos>,
}

impl Errand {
    pub fn aims(self) -> impl Iterator<Item = Aim> {
        [self.aim].into_iter().chain(self.opening.map(|at| Aim { deed: Deed::Approach, at }))
    }

    /// It is a thing to fetch, or a mechanism that works on another room.
    pub fn is_a_way_in(&self) -> bool {
        self.opening.map_or(self.aim.deed != Deed::Work, |it| it.steps_to(self.aim.at) >= SAME_ROOM)
    }
}

/// What frees the goal itself, and so is needed whichever way he goes in. Then the other errands that he can get to,
/// the likeliest first.
pub fn before(view: &PlayerView, world: &World, goal: Pos) -> (Option<Aim>, Vec<Errand>) {
    let (mut errands, mechanisms) = (means(view, world), view.mechanisms());
    let rebuilds = |at| {
        let is_building =
            |effect: &Consequence| matches!(effect, Consequence::Change(..) | Consequence::Terrain(..));
        mechanisms.iter().any(|it| it.at == at && is_building(it.effect))
    };
    let is_shut = Distances::to(world, goal, Shun::Nothing).cost_from(view.thief.pos).is_none();
    let frees = |it: &Errand| {
        is_shut
            && it.is_a_way_in()
            && rebuilds(it.aim.at)
            && it.opening.is_some_and(|at| at.steps_to(goal) <= NEAR as i32)
    };
    let release = errands.iter().position(frees).map(|index| errands.remove(index).aim);
    let from = release.and_then(|it| it.stands(world).first().copied()).unwrap_or(view.thief.pos);
    let mut costed: Vec<_> = (errands.into_iter())
        .filter_map(|it| {
            let by = it.opening.unwrap_or(goal);
            let onward = it.aim.at.steps_to(by) + OPENING_WEIGHT * by.steps_to(goal).max(SAME_ROOM);
            Some((Distances::to(world, it.aim.at, Shun::Cones).cost_from(from)? + STEP * onward as u32, it))
        })
        .collect();
    costed.sort_by_key(|&(cost, _)| cost);
    (release, costed.into_iter().map(|(_, it)| it).collect())
}

/// A key, a bone or the like: it is of no use but to open a way.
pub fn is_a_means(view: &PlayerView, pickup: Pickup) -> bool {
    let Pickup::Item(item) = pickup else { return false };
    let def = &view.content.items[item];
    view.content.worth(pickup) == 0 && !def.guarded && !def.prize && def.reads.is_empty()
}

fn means(view: &PlayerView, world: &World) -> Vec<Errand> {
    let (stage, mechanisms) = (&world.stage, view.mechanisms());
    let opening = |at| mechanisms.iter().find(|it| it.at == at)?.targets.first().copied();
    let is_lever =
        |&at: &Pos| !view.thief.pulled_lever && stage.ground(at).is_some_and(|it| it.lever().is_some());
    let handles = view.briefing.handles.iter().map(|place| place.centre()).filter(|&at| !stage.has_room(at));
    let is_done = |at| view.goals().any(|it| it.done && it.lead == Some(at));
    let handles = handles.filter(|&at| !is_done(at));
    let worked = handles.chain(stage.size().positions().filter(is_lever));
    let mut means: Vec<_> = worked.map(|at| (Aim { deed: Deed::Work, at }, opening(at))).collect();

    for plate in mechanisms.iter().map(|it| it.at).filter(|&at| stage.has_room(at)) {
        let has_load = |dir: &Dir| stage.ground(plate.step(*dir)).is_some_and(|it| it.movable().is_some());
        let push = |dir: Dir| Aim { deed: Deed::Push(dir.opposite()), at: plate.step(dir).step(dir) };
        means.extend(Dir::CARDINAL.into_iter().filter(has_load).map(|dir| (push(dir), opening(plate))));
    }

    let belts = view.memory.acquaintances.iter().flat_map(|known| &known.holds);
    let is_held = |it| matches!(it, Pickup::Item(item) if view.thief.satchel.contains(&item));
    let things = view.memory.items.values().flatten().chain(belts).copied();
    let things = things.filter(|&it| is_a_means(view, it) && !is_held(it));
    means.extend(things.filter_map(|it| Some((Aim::take(view, it)?, None))));
    means.into_iter().map(|(aim, opening)| Errand { aim, opening }).collect()
}
