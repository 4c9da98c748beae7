//! Where a bot goes next: to each goal, then to the exit, and for keys and levers when the way is barred.

use std::collections::{BTreeMap, BTreeSet};

use super::costs::{CostMap, DistanceMap, STEP};
use crate::content::{Gait, Goal, Pickup};
use crate::game::{Action, PlayerView, ResolvedAction, SeenMonster};
use crate::grid::{Dir, Pos};

/// Distances go stale as the map is uncovered.
const FRESH_FOR: i32 = 5;
/// A handle is worth trying again after this many turns.
const HANDLE_TURNS: i32 = 40;
/// It has come to what a handle opened when it is this many steps off.
const AT_THE_OPENING: i32 = 2;
/// A handle that works on something far from the goal is seldom the one, so those steps count this many times.
const OPENING_WEIGHT: i32 = 4;
/// It looks for a rumoured goal within these distances of the rumour, in turn.
const RINGS: [i32; 3] = [14, 22, i32::MAX];

#[derive(Default)]
pub struct Targets {
    distances: Option<DistanceMap>,
    taken_on: i32,
    /// Where the main target last led.
    target: Option<Pos>,
    /// Places where a goal was last known to be, and was not.
    cold_leads: BTreeSet<(Pos, i32)>,
    /// The turn on which it last worked each handle.
    worked: BTreeMap<Pos, i32>,
    /// Where the way out last was. One that is shut may open again.
    exit: Option<Pos>,
    /// The handle that it has gone to work, in the hope that it opens the way.
    errand: Option<Pos>,
    /// What the last handle worked on. It goes there next, so as to come to the goal by that way.
    opening: Option<Pos>,
    /// It knows no way to its target.
    is_barred: bool,
    /// Where the goal was said to be, and the unknown cell that it has set out to see.
    rumour: Option<Pos>,
    unknown: Option<Pos>,
    /// How many of the rings it has seen all of.
    rings_seen: usize,
}

impl Targets {
    /// Distances for the main target, or for `detour` if there is one.
    pub fn distances(
        &mut self,
        view: &PlayerView,
        costs: &mut CostMap,
        detour: Option<Pos>,
    ) -> Option<&DistanceMap> {
        for monster in &view.monsters {
            if view.content.monsters[monster.demeanour.kind].gait == Gait::Rooted {
                costs.block(monster.pose.pos);
            }
        }
        let (here, now) = (view.thief.pos, view.tally.turns);
        self.exit = view.memory.exit.or(self.exit);
        self.rumour = view.memory.rumour.or(self.rumour);
        let may_leave = view.briefing.may_leave(&view.thief);
        self.opening = self.opening.filter(|at| at.steps_to(here) > AT_THE_OPENING && !may_leave);
        self.target = self.errand.or(self.opening).or_else(|| self.main_target(view));
        let target = detour.or(self.target);
        let serves = self.distances.as_ref().is_some_and(|old| {
            let is_seen = target.is_none() && self.unknown.is_some_and(|at| !costs.is_unseen(at));
            let drift = target.map_or(0, |target| 4 * old.target.steps_to(target));
            !is_seen
                && now - self.taken_on < FRESH_FOR
                && drift < here.steps_to(old.target)
                && old.cost_from(here).is_some()
        });
        if !serves {
            self.taken_on = now;
            self.distances = None;
            self.distances = target.and_then(|target| costs.distances(target, here));

            self.distances =
                self.distances.take().or_else(|| target.is_none().then(|| self.explore(view, costs))?);
            self.is_barred = self.distances.is_none();
            if self.is_barred {
                self.distances = self.search(view, costs);
            }
        }
        self.distances.as_ref()
    }

    pub fn target(&self) -> Option<Pos> {
        self.target
    }

    /// Gives up its errand for the handle that makes the shortest way to the goal, or to the way out.
    pub fn seek_a_weak_point(&mut self, view: &PlayerView, costs: &CostMap) {
        if let Some(errand) = self.errand.take() {
            self.worked.insert(errand, view.tally.turns);
        }
        let (here, goal) = (view.thief.pos, self.main_target(view));
        let walk = |at: Pos| {
            let opening = opened_by(view, at)?;
            let onward = at.steps_to(opening) + OPENING_WEIGHT * opening.steps_to(goal?);
            Some((costs.distances(at, here)?.cost_from(here)? + STEP * onward as u32, at))
        };
        self.errand = self.untried_handles(view).filter_map(walk).min().map(|(_, at)| at);
        (self.distances, self.opening) = (None, None);
    }

    fn main_target(&mut self, view: &PlayerView) -> Option<Pos> {
        if view.briefing.may_leave(&view.thief) {
            return self.exit;
        }
        let mut undone: Vec<_> = view.goals().filter(|status| !status.done).collect();
        // What is listed before a thing to take may be what frees it.
        let is_to_take = |goal: &Goal| matches!(goal, Goal::Take(_));
        if undone.first().is_some_and(|first| !is_to_take(&first.goal) && first.lead.is_some()) {
            undone.retain(|status| !is_to_take(&status.goal));
        }
        let leads = undone.iter().filter_map(|status| match status.goal {
            _ if status.is_rough => status.lead,
            Goal::Take(item) => self.trail_of(view, Pickup::Item(item), status.lead?),
            Goal::Count { .. } => status
                .lead
                .map(|lead| view.standing_at(lead).map_or(lead, |quarry| well_behind(view, quarry))),
            Goal::PullLever | Goal::Reach(_) | Goal::Escort(_) => status.lead,
            Goal::Unseen | Goal::NoKnockOuts | Goal::Within(_) => None,
            Goal::Steal(_) => {
                view.memory.items.keys().copied().min_by_key(|at| at.distance_squared(view.thief.pos))
            }
        });
        leads.min_by_key(|lead| lead.distance_squared(view.thief.pos))
    }

    /// Where to look for a thing: behind whoever has it, where it lies, or where it last was.
    fn trail_of(&mut self, view: &PlayerView, wanted: Pickup, lead: Pos) -> Option<Pos> {
        if let Some(bearer) = view.monsters.iter().find(|monster| monster.holds.contains(&wanted)) {
            return Some(behind(view, bearer));
        }
        let bearer = view.memory.acquaintances.iter().find(|known| known.holds.contains(&wanted));
        let lies_there = view.memory.items.get(&lead).is_some_and(|pile| pile.contains(&wanted));
        // A patrol comes round again, so its route is worth walking until each cell of it has been tried.
        let sighting = bearer.map_or(0, |known| known.turn);
        let round = bearer.into_iter().flat_map(|known| known.patrol.iter().copied());
        let places: Vec<_> = std::iter::once(lead).chain(round).collect();
        let tried = places
            .iter()
            .filter(|&&pos| !lies_there && view.in_view(pos) && view.thief.pos.steps_to(pos) <= 4);
        self.cold_leads.extend(tried.map(|&pos| (pos, sighting)));
        places.into_iter().find(|&pos| lies_there || !self.cold_leads.contains(&(pos, sighting)))
    }

    fn untried_handles<'a>(&'a self, view: &'a PlayerView) -> impl Iterator<Item = Pos> + 'a {
        let is_fresh =
            |at: &Pos| self.worked.get(at).is_none_or(|turn| view.tally.turns - turn > HANDLE_TURNS);
        let is_solid =
            |at: &Pos| view.memory.ground(&view.content, *at).is_some_and(|ground| ground.is_handled());
        view.briefing.handles.iter().map(|place| place.centre()).filter(is_solid).filter(is_fresh)
    }

    /// To unknown ground, that near the rumour first. It keeps to its choice until it has seen it.
    fn explore(&mut self, view: &PlayerView, costs: &CostMap) -> Option<DistanceMap> {
        let (here, is_unknown) = (view.thief.pos, |at: Pos| costs.is_unseen(at));
        let kept = self.unknown.filter(|&at| is_unknown(at)).and_then(|at| costs.distances(at, here));
        kept.or_else(|| {
            let centre = self.rumour.unwrap_or(here);
            let within =
                |ring| costs.nearest(view, u32::MAX, |at| is_unknown(at) && at.steps_to(centre) <= ring);
            let (ring, at) =
                (self.rings_seen..RINGS.len()).find_map(|ring| Some((ring, within(RINGS[ring])?)))?;
            (self.rings_seen, self.unknown) = (ring, Some(at));
            costs.distances(at, here)
        })
    }

    /// With no way to the target: keys, levers and handles first, then unknown ground, then the old leads again.
    fn search(&mut self, view: &PlayerView, costs: &CostMap) -> Option<DistanceMap> {
        let (content, here) = (&*view.content, view.thief.pos);
        let lying =
            view.memory.items.iter().filter(|(_, pile)| pile.iter().any(|&pickup| view.is_key(pickup)));
        let belts =
            view.monsters.iter().filter(|monster| monster.holds.iter().any(|&pickup| view.is_key(pickup)));
        let is_lever =
            |pos: &Pos| view.memory.ground(content, *pos).is_some_and(|ground| ground.lever().is_some());
        let levers = view.memory.size().positions().filter(|_| !view.thief.pulled_lever).filter(is_lever);
        let mut means = lying
            .map(|(&at, _)| at)
            .chain(belts.map(|monster| behind(view, monster)))
            .chain(levers)
            .chain(self.untried_handles(view));

        let found = means.find_map(|at| costs.distances(at, here));
        drop(means);
        let found = found.or_else(|| self.explore(view, costs));
        if found.is_none() {
            self.cold_leads.clear();
        }
        found
    }
}

/// The step that pulls a lever, or the robbery of something needed, if one is at hand.
pub fn at_hand(view: &PlayerView, targets: &mut Targets) -> Option<Action> {
    let is_goal = |at: Pos| {
        view.goals().any(|it| !it.done && matches!(it.goal, Goal::Count { .. }) && it.lead == Some(at))
    };
    let is_worth_working = |at: Pos| {
        targets.untried_handles(view).any(|handle| handle == at)
            && (targets.is_barred || targets.errand == Some(at) || is_goal(at))
    };
    let handle = Dir::ALL.into_iter().find(|&dir| matches!(view.resolve(Action::Step(dir)), Ok(ResolvedAction::Operate(at)) if is_worth_working(at)));
    if let Some(dir) = handle {
        targets.worked.insert(view.thief.pos.step(dir), view.tally.turns);
        targets.opening = targets.errand.take().and_then(|errand| opened_by(view, errand));
        targets.distances = None;
        return Some(Action::Step(dir));
    }
    let is_used_here = is_goal(view.thief.pos)
        && targets.worked.get(&view.thief.pos).is_none_or(|turn| view.tally.turns - turn > 2);
    if is_used_here {
        targets.worked.insert(view.thief.pos, view.tally.turns);
        return Some(Action::Wait);
    }
    Dir::ALL.into_iter().find_map(|dir| {
        let needed = |monster: &SeenMonster| monster.holds.iter().any(|&pickup| is_needed(view, pickup));
        let rob = view.standing_at(view.thief.pos.step(dir)).is_some_and(needed)
            && view.resolve(Action::Rob(dir)).is_ok();
        let pull = !view.thief.pulled_lever
            && matches!(view.resolve(Action::Step(dir)), Ok(ResolvedAction::PullLever(_)));
        if rob { Some(Action::Rob(dir)) } else { pull.then_some(Action::Step(dir)) }
    })
}

fn opened_by(view: &PlayerView, handle: Pos) -> Option<Pos> {
    let mechanism = view.mechanisms().into_iter().find(|mechanism| mechanism.at == handle)?;
    Some(mechanism.targets.first().copied().unwrap_or(handle))
}

pub fn is_needed(view: &PlayerView, pickup: Pickup) -> bool {
    let is_goal = |item| {
        view.briefing.goals().any(|goal| *goal == Goal::Take(item)) && !view.thief.satchel.contains(&item)
    };
    matches!(pickup, Pickup::Item(item) if is_goal(item)) || view.is_key(pickup)
}

fn behind(view: &PlayerView, monster: &SeenMonster) -> Pos {
    let back = [0, 1, -1].map(|turn| monster.next.pos.step(monster.next.facing.opposite().turned(turn)));
    let room = back.into_iter().filter(|&pos| view.memory.has_room(&view.content, pos));
    room.min_by_key(|pos| pos.distance_squared(view.thief.pos)).unwrap_or(monster.pose.pos)
}

fn well_behind(view: &PlayerView, monster: &SeenMonster) -> Pos {
    let near = behind(view, monster);
    Some(near.step(monster.next.facing.opposite()))
        .filter(|&at| view.memory.has_room(&view.content, at))
        .unwrap_or(near)
}
