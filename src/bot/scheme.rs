//! An unseen way to an aim, found by searching the floor as the bot imagines it.

use super::aim::{Aim, Deed, NEAR};
use super::distances::{Distances, STEP, Shun};
use super::evasion::charges;
use crate::game::Action;
use crate::game::search::{Tricks, Until, Walk};
use crate::game::world::World;
use crate::grid::Pos;

/// The turns that the search may play for a leg, and for one that it is stubborn about.
pub const BUDGET: u64 = 600;
const STUBBORN_BUDGET: u64 = 3000;
/// The last leg begins this many steps from the aim.
const LAST_LEG: u32 = 6;
/// Any other leg is worth making if it gains this many.
const LEAST_GAIN: u32 = 7;
/// A trick is sought this many steps further off than its leg begins.
const ELBOW_ROOM: u32 = 4;
const MOST_LEGS: usize = 5;
/// What a charge and a burn are worth, in turns.
const CHARGE: i32 = 8;
const BURN: i32 = 15;
/// A short leg or a long walk that costs this much more than its steps is tried again with dearer tricks.
const SLOW: i32 = 12;
const SLOW_WALK: i32 = 20;
/// One that costs this much more is no use.
const USELESS: i32 = 60;
/// Searches for a way round the light.
const DETOURS: usize = 2;
/// A way that falls short ends where he can stand for this many turns.
const REST: usize = 4;

pub struct Scheme<'a> {
    /// The sets of tricks to try, the cheapest first.
    pub tricks: &'a [Tricks],
    pub forbidden: &'a [Pos],
    pub resolve: Resolve,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resolve {
    Quick,
    /// A short leg that is not found is sought again, for longer.
    Stubborn,
}

/// One way of adding a leg to a walk, by some tricks and keeping off some cells.
type Leg<'a> = &'a dyn Fn(&mut Walk, &Tricks, &[Pos]) -> Option<()>;

impl Scheme<'_> {
    /// The whole way, or else as much of it as can be found.
    pub fn devise(&self, world: &World, aim: Aim) -> Result<Vec<Action>, Vec<Action>> {
        let mut walk = Walk::new(world, BUDGET);
        if self.pursue(&mut walk, aim).is_some() {
            Ok(walk.actions)
        } else {
            Err(up_to_a_rest(world, walk.actions))
        }
    }

    /// Takes the walk as far as it can, and says whether that does the deed.
    pub fn pursue(&self, walk: &mut Walk, aim: Aim) -> Option<()> {
        let steps = Distances::to(&walk.world, aim.at, Shun::Nothing);
        let near = Until::On(cells(&walk.world, &|at| steps.is_within(at, LAST_LEG)));
        for _ in 0..MOST_LEGS {
            let left = steps.cost_from(walk.world.thief.pos)? / STEP;
            // Walking alone is tried first, since each trick on the way is another night to search.
            let on_foot = |walk: &mut Walk, _: &Tricks, forbidden: &[Pos]| {
                walk.go(near.clone(), &Tricks::NONE, forbidden)
            };
            let fair = left.saturating_sub(LAST_LEG) as i32;
            let walked = unburnt(walk, &on_foot, &Tricks::NONE, self.forbidden.to_vec());
            let walked = walked.filter(|it| cost(walk, it) <= fair + USELESS);
            let is_slow = walked.as_ref().is_none_or(|it| cost(walk, it) > fair + SLOW_WALK);
            if left > LAST_LEG && is_slow && self.press_on(walk, aim).is_some() {
                continue;
            }
            if left > LAST_LEG {
                *walk = walked?;
            }
            return self.finish(walk, aim, &steps);
        }
        None
    }

    /// Goes well away from where he stands, in any direction.
    pub fn get_clear(&self, walk: &mut Walk) -> Option<()> {
        let around = Distances::to(&walk.world, walk.world.thief.pos, Shun::Nothing);
        let away = Until::On(cells(&walk.world, &|at| !around.is_within(at, LEAST_GAIN + ELBOW_ROOM)));
        self.add(walk, &|walk, tricks, forbidden| walk.go(away.clone(), tricks, forbidden), &[Vec::new()])
    }

    /// Gains some steps, by any trick.
    fn press_on(&self, walk: &mut Walk, aim: Aim) -> Option<()> {
        let (world, here) = (&walk.world, walk.world.thief.pos);
        let (costs, around) =
            (Distances::to(world, aim.at, Shun::Cones), Distances::to(world, here, Shun::Nothing));
        let left = costs.cost_from(here)? / STEP;
        let onward = Until::On(cells(world, &|at| costs.is_within(at, left.saturating_sub(LEAST_GAIN))));
        let beyond = cells(world, &|at| !around.is_within(at, LEAST_GAIN + ELBOW_ROOM));
        self.add(walk, &|walk, tricks, forbidden| walk.go(onward.clone(), tricks, forbidden), &[beyond])
    }

    fn finish(&self, walk: &mut Walk, aim: Aim, steps: &Distances) -> Option<()> {
        let (world, stands) = (&walk.world, aim.stands(&walk.world));
        let until = match aim.deed {
            Deed::Work | Deed::Push(_) => None,
            Deed::Take(pickup) => Some(Until::Holding(pickup)).filter(|it| !it.is_met(world)),
            Deed::Approach if steps.is_within(world.thief.pos, NEAR) => return Some(()),
            Deed::Approach => Some(Until::On(cells(world, &|at| steps.is_within(at, NEAR)))),
            // An exit that it has only been told of is imagined as plain ground.
            Deed::Leave => {
                Some(Until::Escaped).filter(|_| !world.stage.ground(aim.at).is_some_and(|it| it.is_ground()))
            }
            Deed::Visit => None,
        };
        let beyond = cells(world, &|at| !steps.is_within(at, LAST_LEG + ELBOW_ROOM));
        let leg = |walk: &mut Walk, tricks: &Tricks, forbidden: &[Pos]| match (&until, aim.action(aim.at)) {
            (Some(until), _) => walk.go(until.clone(), tricks, forbidden),
            (None, Some(_)) => walk.go_and(&stands, &|from| aim.action(from), tricks, forbidden),
            (None, None) => walk.go(Until::On(stands.clone()), tricks, forbidden),
        };
        // A keeper's answer is mostly in his room, where it is found far sooner.
        let outside = cells(world, &|at| {
            !steps.is_within(at, LAST_LEG + ELBOW_ROOM) || at.steps_to(aim.at) > LAST_LEG as i32
        });
        self.add(walk, &leg, &[outside, beyond])
    }

    /// Adds a short leg by the cheapest tricks that do it quickly, keeping off each set of cells in turn. Changes
    /// nothing if none do it.
    fn add(&self, walk: &mut Walk, leg: Leg, bounds: &[Vec<Pos>]) -> Option<()> {
        let fair = LEAST_GAIN as i32;
        let tries = bounds.iter().flat_map(|beyond| self.tricks.iter().map(move |tricks| (beyond, tricks)));
        let attempt = |budget, (beyond, tricks): (&Vec<Pos>, &Tricks)| {
            let mut from = Walk::new(&walk.world, budget);
            from.actions = walk.actions.clone();
            unburnt(&from, leg, tricks, [beyond, self.forbidden].concat())
        };
        let mut found = Vec::new();
        for way in tries.clone().filter_map(|it| attempt(BUDGET, it)) {
            let is_quick = cost(walk, &way) <= fair + SLOW;
            found.push(way);
            if is_quick {
                break;
            }
        }
        let harder = || {
            tries.filter(|_| self.resolve == Resolve::Stubborn).find_map(|it| attempt(STUBBORN_BUDGET, it))
        };
        let best = found.into_iter().min_by_key(|it| cost(walk, it)).or_else(harder);
        let best = best.filter(|it| cost(walk, it) <= fair + USELESS)?;
        (walk.world, walk.actions) = (best.world, best.actions);
        Some(())
    }
}

/// In turns, of the way from one point of a walk to a later one.
pub fn cost(from: &Walk, to: &Walk) -> i32 {
    (to.actions.len() - from.actions.len()) as i32
        + CHARGE * (charges(&from.world) - charges(&to.world)).max(0)
        + BURN * (from.world.thief.health - to.world.thief.health).max(0)
}

/// The search knows nothing of burns, so one whom light burns tries again without the cells that would.
fn unburnt(from: &Walk, leg: Leg, tricks: &Tricks, mut forbidden: Vec<Pos>) -> Option<Walk> {
    let mut found = Vec::new();
    for _ in 0..=DETOURS {
        let mut walk = from.clone();
        let Some(()) = leg(&mut walk, tricks, &forbidden) else { break };
        let glare = burning_cells(&from.world, &walk.actions[from.actions.len()..]);
        found.push(walk);
        let Some(glare) = glare else { break };
        forbidden.extend(glare);
    }
    found.into_iter().min_by_key(|it| cost(from, it))
}

/// The last few cells of a way before its first burn.
fn burning_cells(world: &World, way: &[Action]) -> Option<Vec<Pos>> {
    (world.thief.endurance(world.content()) > 0).then_some(())?;
    let (mut world, mut lit) = (world.clone(), Vec::new());
    for &action in way {
        if world.step(action).ok()?.is_hurt() {
            lit.push(world.thief.pos);
            return Some(lit.split_off(lit.len() / 2));
        } else if world.thief.scorched == 0 {
            lit.clear();
        } else {
            lit.push(world.thief.pos);
        }
    }
    None
}

fn up_to_a_rest(world: &World, mut way: Vec<Action>) -> Vec<Action> {
    let mut walk = Walk::new(world, 0);
    let stops: Vec<_> = way.iter().map_while(|&action| walk.act(action).map(|()| walk.clone())).collect();
    let can_rest = |stop: &Walk| {
        let mut waiting = stop.clone();
        (0..REST).all(|_| waiting.act(Action::Wait).is_some()) && waiting.world.thief.scorched == 0
    };
    way.truncate(stops.iter().rposition(can_rest).map_or(0, |last| last + 1));
    way
}

fn cells(world: &World, is_wanted: &dyn Fn(Pos) -> bool) -> Vec<Pos> {
    world.stage.size().positions().filter(|&at| is_wanted(at)).collect()
}
