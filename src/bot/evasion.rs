//! Getting out of trouble, by playing the best few lines some turns deep. Unlike the search, it accepts
//! being seen and hurt, and proves nothing.

use std::collections::{BTreeSet, VecDeque};

use crate::content::{Aim, Effect};
use crate::game::search::{Trick, Tricks};
use crate::game::world::World;
use crate::game::{Action, Ending, PlayerView, Stance};
use crate::grid::Dir;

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

/// How many turns it plays, and how many lines it keeps.
#[derive(Clone, Copy)]
pub struct Effort {
    depth: usize,
    width: usize,
}

impl Effort {
    pub const AT_EASE: Self = Self { depth: 4, width: 3 };
    pub const BREAKING_OUT: Self = Self { depth: 14, width: 10 };
    pub const PURSUED: Self = Self { depth: 10, width: 24 };
}

/// What is left of the line that it chose: each action, with the trouble that it should bring.
#[derive(Clone, Default)]
pub struct Evasion(VecDeque<(Action, i32)>);

struct Line {
    world: World,
    moves: Evasion,
    /// The sum of each turn's troubles and distance.
    cost: i32,
    /// The same at the last turn, if he came no nearer.
    outlook: i32,
}

impl Evasion {
    /// It keeps to a line for half its length, unless that turns out worse. `distance` is in steps to what he wants.
    pub fn next(
        &mut self,
        view: &PlayerView,
        world: &World,
        tricks: &Tricks,
        effort: Effort,
        distance: &dyn Fn(&World) -> i32,
    ) -> Option<Action> {
        // The forecast knows of dangers that the imagined floor lacks.
        let peril = |action| view.forecast(action).map(|it| it.hurt);
        if self.0.len() <= effort.depth / 2 || peril(self.0[0].0) != Some(false) || !self.holds(world) {
            *self = best_line(world, tricks, effort, distance, &peril);
        }
        self.0.pop_front().map(|(action, _)| action)
    }

    fn holds(&self, world: &World) -> bool {
        let mut now = world.clone();
        self.0.iter().all(|&(action, expected)| {
            let before = now.clone();
            now.step(action).is_ok() && trouble(&before, &now) <= expected
        })
    }
}

/// `peril` says of a first action whether it would hurt him after all, or `None` if it is not to be tried.
fn best_line(
    world: &World,
    tricks: &Tricks,
    Effort { depth, width }: Effort,
    distance: &dyn Fn(&World) -> i32,
    peril: &dyn Fn(Action) -> Option<bool>,
) -> Evasion {
    let mut lines = vec![Line { world: world.clone(), moves: Evasion::default(), cost: 0, outlook: 0 }];
    for left in (0..depth as i32).rev() {
        let mut next = Vec::new();
        for line in &lines {
            for action in actions(&line.world, tricks) {
                let hurts = if line.moves.0.is_empty() { peril(action) } else { Some(false) };
                let mut world = line.world.clone();
                let (Some(hurts), Ok(outcome)) = (hurts, world.step(action)) else { continue };
                let (trouble, distance) = (trouble(&line.world, &world), distance(&world));
                let mut moves = line.moves.clone();
                moves.0.push_back((action, trouble));
                let cost = line.cost + trouble + distance + WOUND * i32::from(hurts);
                match outcome.ending {
                    Some(Ending::Escaped) if !hurts => return moves,
                    Some(_) => {}
                    None => next.push(Line { world, moves, cost, outlook: cost + left * distance }),
                }
            }
        }
        if next.is_empty() {
            break;
        }
        next.sort_by_key(|line| line.outlook);
        let mut met = BTreeSet::new();
        next.retain(|Line { world, .. }| {
            met.insert((world.thief.pos, world.thief.vantage, world.thief.winded > 0, charges(world)))
        });
        next.truncate(width);
        lines = next;
    }
    lines.swap_remove(0).moves
}

fn actions(world: &World, tricks: &Tricks) -> Vec<Action> {
    let (here, resolver) = (world.thief.pos, world.resolver());
    let mut actions = vec![Action::Wait];
    actions.extend(
        Dir::ALL.into_iter().flat_map(|dir| [Action::Step, Action::Dash, Action::Close].map(|it| it(dir))),
    );
    let after_him = world.crowd.all().iter().filter(|it| it.stance().is_after_the_thief());
    let nearest = after_him.map(|it| it.pose.pos).min_by_key(|at| at.distance_squared(here));
    for (slot, tool) in world.thief.tools.iter().enumerate() {
        let (def, at) = (&world.content().tools[tool.kind], |target| Action::Use { slot, target });
        match def.aim {
            Aim::Thrown(range) if def.effects.iter().any(|it| matches!(it, Effect::Pull | Effect::Flit)) => {
                let furthest = |dir: Dir| {
                    let ray = std::iter::successors(Some(here), |it| Some(it.step(dir)))
                        .skip(2)
                        .take(range.get() as usize - 1);
                    ray.map(at).filter(|&it| resolver.resolve(it).is_ok()).last()
                };
                actions.extend(Dir::ALL.into_iter().filter_map(furthest));
            }
            Aim::Thrown(_) => actions.extend([here].into_iter().chain(nearest).map(at)),
            Aim::Here | Aim::Beside => actions.push(at(here)),
        }
    }
    let is_allowed = |resolved| Trick::of(world, resolved).is_none_or(|trick| tricks.allows(trick));
    actions.retain(|&action| resolver.resolve(action).is_ok_and(is_allowed));
    actions
}

pub fn charges(world: &World) -> i32 {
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
