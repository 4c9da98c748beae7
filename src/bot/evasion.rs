//! Getting out of trouble, by playing the best few lines some turns deep on the floor as the bot knows it.

use std::collections::BTreeSet;

use super::costs::{DistanceMap, STEP};
use crate::content::Aim;
use crate::game::world::World;
use crate::game::{Action, Ending, PlayerView, Stance};
use crate::grid::Dir;

const DEPTH: usize = 6;
const WIDTH: usize = 7;
/// What each mishap costs, where a step further from the target costs 1.
const WOUND: i32 = 400;
const ALARM: i32 = 500;
const GLIMPSE: i32 = 80;
const CHARGE: i32 = 60;
const WATCHED: i32 = 12;
const HUNTER: i32 = 4;
/// One who is after him costs the more for each step that it is nearer than this.
const TOO_NEAR: i32 = 6;

struct Line {
    world: World,
    first: Option<Action>,
    /// The sum of each turn's troubles.
    cost: i32,
}

/// Whether somebody near is after him, or coming to look.
pub fn is_threatened(view: &PlayerView) -> bool {
    let mut near = view.known_monsters().filter(|it| it.next.pos.steps_to(view.thief.pos) <= TOO_NEAR);
    view.is_hunted() || near.any(|it| it.is_standing() && it.demeanour.stance.is_after_the_thief())
}

pub fn evade(view: &PlayerView, distances: Option<&DistanceMap>) -> Option<Action> {
    let is_unhurt = |action| view.forecast(action).map(|it| !it.hurt);
    let mut lines = vec![Line { world: view.imagine(), first: None, cost: 0 }];
    for _ in 0..DEPTH {
        let mut next = Vec::new();
        for line in &lines {
            for action in actions(&line.world) {
                let mut world = line.world.clone();
                let Ok(outcome) = world.step(action) else { continue };
                // The forecast knows of dangers that the imagined floor lacks.
                let Some(is_safe) = line.first.map_or_else(|| is_unhurt(action), |_| Some(true)) else {
                    continue;
                };
                let first = line.first.or(Some(action));
                let cost = line.cost + trouble(&line.world, &world, distances) + WOUND * i32::from(!is_safe);
                match outcome.ending {
                    Some(Ending::Escaped) if is_safe => return first,
                    Some(_) => {}
                    None => next.push(Line { world, first, cost }),
                }
            }
        }
        if next.is_empty() {
            break;
        }
        next.sort_by_key(|line| line.cost);
        let mut met = BTreeSet::new();
        next.retain(|Line { world, .. }| {
            met.insert((world.thief.pos, world.thief.winded > 0, charges(world)))
        });
        next.truncate(WIDTH);
        lines = next;
    }
    lines[0].first
}

fn actions(world: &World) -> Vec<Action> {
    let here = world.thief.pos;
    let mut actions = vec![Action::Wait];
    actions.extend(
        Dir::ALL.into_iter().flat_map(|dir| [Action::Step, Action::Dash, Action::Close].map(|it| it(dir))),
    );
    let after_him = world.crowd.all().iter().filter(|it| it.stance().is_after_the_thief());
    let nearest = after_him.map(|it| it.pose.pos).min_by_key(|at| at.distance_squared(here));
    for (slot, tool) in world.thief.tools.iter().enumerate() {
        let is_thrown = matches!(world.content().tools[tool.kind].aim, Aim::Thrown(_));
        let targets = [here].into_iter().chain(nearest.filter(|_| is_thrown));
        actions.extend(targets.map(|target| Action::Use { slot, target }));
    }
    actions.retain(|&action| world.resolver().resolve(action).is_ok());
    actions
}

fn charges(world: &World) -> i32 {
    world.thief.tools.iter().map(|slot| slot.charges).sum()
}

fn trouble(before: &World, after: &World, distances: Option<&DistanceMap>) -> i32 {
    let here = after.thief.pos;
    let pursuers = after.crowd.all().iter().filter(|it| it.stance().is_after_the_thief());
    let pursuit = pursuers.map(|it| {
        let is_armed = after.content().monsters[it.kind].is_armed();
        WATCHED * i32::from(it.contact)
            + HUNTER * i32::from(it.stance() == Stance::Hunting)
            + (TOO_NEAR - it.pose.pos.steps_to(here)).max(0).pow(2) * i32::from(is_armed)
    });
    let way =
        distances.map_or(0, |it| it.cost_from(here).map_or(2 * TOO_NEAR.pow(2), |cost| (cost / STEP) as i32));
    WOUND * (before.thief.health - after.thief.health)
        + ALARM * (after.tally.alarms - before.tally.alarms)
        + GLIMPSE * (after.tally.glimpses - before.tally.glimpses)
        + CHARGE * (charges(before) - charges(after))
        + pursuit.sum::<i32>()
        + way
}
