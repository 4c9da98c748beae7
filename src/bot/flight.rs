//! Where to run: somewhere dark that the thief can reach well before his hunters can.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::costs::{CostMap, DistanceMap, STEP};
use crate::content::{Gait, TerrainTrait};
use crate::fov::symmetric_line;
use crate::game::{Action, PlayerView, Stance, search};
use crate::grid::{Dir, PathSearch, Pos};

/// How many steps it looks ahead for itself, and for those after it.
const RUN: u32 = 14;
const PURSUIT: u32 = 22;
/// What a place gains by having a way on from it.
const WAY_ON: i32 = 30;
/// A hunter out of sight for longer than this is no longer where it was.
const STILL_ABOUT: i32 = 6;
/// One who is after him is a threat within this many steps.
const NEAR: i32 = 6;
/// The steps that a cell beyond the distances counts as.
const ASTRAY: i32 = 70;

/// Whether somebody near is after him, or coming to look.
pub fn is_threatened(view: &PlayerView) -> bool {
    let mut near = view.known_monsters().filter(|it| it.next.pos.steps_to(view.thief.pos) <= NEAR);
    view.is_hunted() || near.any(|it| it.is_standing() && it.demeanour.stance.is_after_the_thief())
}

pub fn evade(view: &PlayerView, distances: Option<&DistanceMap>) -> Option<Action> {
    let steps = |at| distances.map_or(0, |it| it.cost_from(at).map_or(ASTRAY, |cost| (cost / STEP) as i32));
    // The forecast knows of dangers that the imagined floor lacks.
    search::evade(view.imagine(), &steps, &|action| view.forecast(action).map(|it| it.hurt))
}

/// Where the armed monsters that are after him, or soon will be, were last seen.
pub fn hunters(view: &PlayerView) -> Vec<Pos> {
    let recent =
        view.memory.acquaintances.iter().filter(|known| view.tally.turns - known.turn <= STILL_ABOUT);
    let armed = recent.filter(|known| view.content.monsters[known.kind].is_armed());
    let near = armed.filter(|known| known.pose.pos.steps_to(view.thief.pos) <= 10);
    near.filter(|known| known.stance == Stance::Hunting).map(|known| known.pose.pos).collect()
}

/// `onward` is where he would be going if he were not running.
pub fn refuge(view: &PlayerView, costs: &CostMap, hunters: &[Pos], onward: Option<Pos>) -> Option<Pos> {
    let (content, size, here) = (&*view.content, view.memory.size(), view.thief.pos);
    let walk = |from: Pos, dir: Dir| {
        let to = from.step(dir);
        view.memory.ground(content, to).is_some_and(|ground| ground.admits(Gait::Walks)).then_some((to, 1))
    };
    let within = |limit| {
        move |_, steps| if steps < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let pursuit = PathSearch::run(size, hunters.iter().map(|&pos| (pos, 0)), walk, |_| 0, within(PURSUIT));
    let their_steps = |pos| pursuit.cost(pos).unwrap_or(PURSUIT) as i32;

    let others: Vec<_> = (view.memory.acquaintances.iter())
        .filter(|known| known.stance != Stance::Out && known.pose.pos.steps_to(here) <= RUN as i32 + 4)
        .map(|known| known.pose.pos)
        .collect();
    let worth = |pos: Pos, steps: i32| {
        let Some(cell) = view.memory.at(pos) else { return 0 };
        let unseen = hunters.iter().all(|&hunter| !symmetric_line(view.opacity(), hunter, pos));
        let hidden = content.terrain[cell.terrain].has(&TerrainTrait::Hides);
        let crowding = others.iter().filter(|other| other.steps_to(pos) <= 4).count() as i32;
        let progress = onward.map_or(0, |goal| here.steps_to(goal) - pos.steps_to(goal));
        6 * their_steps(pos) - 3 * steps + progress + 12 * i32::from(unseen) + 8 * i32::from(hidden && unseen)
            - 12 * i32::from(cell.lit)
            - 15 * crowding
    };

    let mut places = Vec::new();
    // He may only go where he gets to first.
    let run = |from: Pos, dir: Dir| {
        let to = costs.stride(from, dir).filter(|&to| view.memory.at(to).is_some())?;
        (their_steps(to) > here.steps_to(to)).then_some((to, 1))
    };
    let search = PathSearch::run(
        size,
        [(here, 0)],
        run,
        |_| 0,
        |pos, steps| {
            if their_steps(pos) > steps as i32 {
                places.push((pos, steps));
            }
            within(RUN)(pos, steps)
        },
    );
    // Anywhere else is a dead end.
    let furthest = places.iter().filter(|&&(_, steps)| steps + 1 >= RUN);
    let leading_on: BTreeSet<_> =
        furthest.flat_map(|&(pos, _)| search.way_back(pos).into_iter().chain([pos])).collect();
    let merit = |&(pos, steps): &(Pos, u32)| {
        (worth(pos, steps as i32) + WAY_ON * i32::from(leading_on.contains(&pos)), pos)
    };
    places.iter().map(merit).max().map(|(_, pos)| pos)
}
