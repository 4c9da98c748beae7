//! Getting out of trouble, by playing the best few lines some turns deep. Unlike the search, it accepts
//! being seen and hurt, and proves nothing.

use std::collections::BTreeSet;

use crate::content::Aim;
use crate::game::search::{Trick, Tricks};
use crate::game::world::World;
use crate::game::{Action, Ending, Stance};
use crate::grid::Dir;

/// How many turns it plays, and how many lines it keeps: with somebody after him, and with nobody.
const PRESSED: (usize, usize) = (7, 7);
const AT_EASE: (usize, usize) = (4, 3);
/// What each mishap costs, where a step further from the target costs 1.
const WOUND: i32 = 400;
const ALARM: i32 = 500;
const GLIMPSE: i32 = 80;
const CHARGE: i32 = 60;
const WATCHED: i32 = 12;
const SCORCH: i32 = 6;
const HUNTER: i32 = 4;
/// One who is after him costs the more for each step that it is nearer than this.
const TOO_NEAR: i32 = 6;

struct Line {
    world: World,
    first: Option<Action>,
    /// The sum of each turn's troubles.
    cost: i32,
}

/// The first action of the best line. `distance` is in steps to what he wants. `peril` says of a first action
/// whether it would hurt him after all, or `None` if it is not to be tried.
pub fn evade(
    world: World,
    tricks: &Tricks,
    distance: &dyn Fn(&World) -> i32,
    peril: &dyn Fn(Action) -> Option<bool>,
) -> Option<Action> {
    let is_pressed = world.crowd.all().iter().any(|it| it.stance().is_after_the_thief());
    let (depth, width) = if is_pressed { PRESSED } else { AT_EASE };
    let mut lines = vec![Line { world, first: None, cost: 0 }];
    for _ in 0..depth {
        let mut next = Vec::new();
        for line in &lines {
            for action in actions(&line.world, tricks) {
                let Some(hurts) = line.first.map_or_else(|| peril(action), |_| Some(false)) else { continue };
                let mut world = line.world.clone();
                let Ok(outcome) = world.step(action) else { continue };
                let first = line.first.or(Some(action));
                let cost =
                    line.cost + trouble(&line.world, &world) + distance(&world) + WOUND * i32::from(hurts);
                match outcome.ending {
                    Some(Ending::Escaped) if !hurts => return first,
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
            met.insert((world.thief.pos, world.thief.vantage, world.thief.winded > 0, charges(world)))
        });
        next.truncate(width);
        lines = next;
    }
    lines[0].first
}

fn actions(world: &World, tricks: &Tricks) -> Vec<Action> {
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
    let resolver = world.resolver();
    let is_allowed = |resolved| Trick::of(world, resolved).is_none_or(|trick| tricks.allows(trick));
    actions.retain(|&action| resolver.resolve(action).is_ok_and(is_allowed));
    actions
}

fn charges(world: &World) -> i32 {
    world.thief.tools.iter().map(|slot| slot.charges).sum()
}

fn trouble(before: &World, after: &World) -> i32 {
    let here = after.thief.pos;
    let pursuers = after.crowd.all().iter().filter(|it| it.stance().is_after_the_thief());
    let pursuit = pursuers.map(|it| {
        let is_armed = after.content().monsters[it.kind].is_armed();
        WATCHED * i32::from(it.contact)
            + HUNTER * i32::from(it.stance() == Stance::Hunting)
            + (TOO_NEAR - it.pose.pos.steps_to(here)).max(0).pow(2) * i32::from(is_armed)
    });
    WOUND * (before.thief.health - after.thief.health)
        + ALARM * (after.tally.alarms - before.tally.alarms)
        + GLIMPSE * (after.tally.glimpses - before.tally.glimpses)
        + SCORCH * after.thief.scorched
        + CHARGE * (charges(before) - charges(after))
        + pursuit.sum::<i32>()
}
