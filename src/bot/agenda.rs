//! What a bot wants next: each goal and then the way out, and before those, whatever may open the way.

use std::collections::{BTreeMap, BTreeSet};

use super::BotKind;
use super::aim::{Aim, Deed};
use super::distances::{Distances, STEP, Shun};
use crate::content::Pickup;
use crate::game::world::World;
use crate::game::{Action, PlayerView, Stance};
use crate::grid::{Dir, Pos};

/// An errand is worth trying again after this many turns.
const ERRAND_TURNS: i32 = 45;
/// A place is approached when it is this many steps off.
pub const NEAR: u32 = 2;
/// A mechanism that works on something this near is for its own room, and the search finds it there.
const SAME_ROOM: i32 = 4;
/// One that works on something far from the goal is seldom the one, so those steps count this many times.
const OPENING_WEIGHT: i32 = 4;
/// How many steps it goes out of its way for loot, and a greedy bot for a prize.
const DETOUR: u32 = 2;
const GREEDY_DETOUR: u32 = 25;

/// An aim to which a way is known or may yet be found.
pub struct Course {
    pub aim: Aim,
    pub distances: Distances,
}

pub struct Agenda {
    kind: BotKind,
    /// What comes before the goal, the next last.
    errands: Vec<Aim>,
    /// The turn on which the errand to each place was last taken on.
    tried: BTreeMap<Pos, i32>,
    /// Where the way out last was. One that is shut may open again.
    exit: Option<Pos>,
    /// The ground that has come into view since it last knew nowhere to look.
    seen: BTreeSet<Pos>,
    /// It has chosen a defence to undo, or found none.
    has_a_way_in: bool,
}

impl Agenda {
    pub fn new(kind: BotKind) -> Self {
        Self {
            kind,
            errands: Vec::new(),
            tried: BTreeMap::new(),
            exit: None,
            seen: BTreeSet::new(),
            has_a_way_in: false,
        }
    }

    pub fn course(&mut self, view: &PlayerView, world: &World) -> Course {
        self.exit = view.memory.exit.or(self.exit);
        self.seen.extend(view.cells_in_view());
        if matches!(self.kind, BotKind::Careful | BotKind::Greedy) {
            let is_a_theft = self.goal(view).is_some_and(|goal| matches!(goal.deed, Deed::Take(_)));
            if !self.has_a_way_in && self.errands.is_empty() && is_a_theft {
                self.take_on_an_errand(view, world, SAME_ROOM);
            }
            self.look_for_loot(view, world);
        }
        if let Some(course) = self.errand(view, world).or_else(|| self.plot(world, self.goal(view)?)) {
            return course;
        }
        self.take_on_an_errand(view, world, 0);
        self.errand(view, world).unwrap_or_else(|| self.explore(world))
    }

    /// Gives up the errand in hand, or the plain way to the goal, for another.
    pub fn try_another_way(&mut self, view: &PlayerView, world: &World, is_desperate: bool) {
        let is_loot = |aim: &mut Aim| matches!(aim.deed, Deed::Take(it) if !is_a_means(view, it));
        if self.errands.pop_if(is_loot).is_none() && self.kind != BotKind::Chancer {
            self.errands.clear();
            // From beside the goal, it is seldom worth going back to fetch anything.
            let is_far =
                |goal: Aim| !Distances::to(world, goal.at, Shun::Nothing).is_within(view.thief.pos, 2 * NEAR);
            if !view.briefing.may_leave(&view.thief) && (is_desperate || self.goal(view).is_none_or(is_far)) {
                self.take_on_an_errand(view, world, SAME_ROOM);
            }
        }
    }

    /// Strikes off an errand that this action does.
    pub fn note(&mut self, view: &PlayerView, world: &World, action: Action) {
        self.errands.pop_if(|aim| aim.at_hand(view, world) == Some(action));
    }

    fn goal(&self, view: &PlayerView) -> Option<Aim> {
        let leave = || Some(Aim { deed: Deed::Leave, at: self.exit? });
        if view.briefing.may_leave(&view.thief) { leave() } else { Aim::goal(view) }
    }

    fn plot(&self, world: &World, aim: Aim) -> Option<Course> {
        let minds_cones = matches!(self.kind, BotKind::Careful | BotKind::Greedy);
        let distances = Distances::to(world, aim.at, if minds_cones { Shun::Cones } else { Shun::Nothing });
        distances.cost_from(world.thief.pos).map(|_| Course { aim, distances })
    }

    fn errand(&mut self, view: &PlayerView, world: &World) -> Option<Course> {
        loop {
            let aim = *self.errands.last()?;
            let is_wanted = |aim: &Aim| match aim.deed {
                Deed::Approach => {
                    !Distances::to(world, aim.at, Shun::Nothing).is_within(view.thief.pos, NEAR)
                }
                Deed::Take(pickup @ Pickup::Item(item)) if is_a_means(view, pickup) => {
                    !view.thief.satchel.contains(&item)
                }
                _ => true,
            };
            let aim = match aim.deed {
                Deed::Take(pickup) if is_a_means(view, pickup) => Aim::take(view, pickup),
                Deed::Take(_) => view.memory.items.contains_key(&aim.at).then_some(aim),
                _ => Some(aim),
            };
            if let Some(course) = aim.filter(is_wanted).and_then(|aim| self.plot(world, aim)) {
                return Some(course);
            }
            self.errands.pop();
        }
    }

    /// Chooses what makes the shortest way to the goal, of the things that work on something over `least` steps off.
    fn take_on_an_errand(&mut self, view: &PlayerView, world: &World, least: i32) {
        let (here, now) = (view.thief.pos, view.tally.turns);
        let goal = self.goal(view).map_or(here, |goal| goal.at);
        let is_fresh = |at: Pos| self.tried.get(&at).is_none_or(|turn| now - turn > ERRAND_TURNS);
        let costs = means(view, world).into_iter().filter_map(|(aim, opening)| {
            let by = opening.unwrap_or(goal.step(Dir::North).step(Dir::North));
            let onward = aim.at.steps_to(by) + OPENING_WEIGHT * by.steps_to(goal).max(SAME_ROOM);
            let is_worth_it = is_fresh(aim.at) && opening.is_none_or(|it| it.steps_to(aim.at) >= least);
            let cost = self.plot(world, Some(aim).filter(|_| is_worth_it)?)?.distances.cost_from(here)?;
            // What frees the goal itself is needed whichever way he goes in.
            let is_a_way_in = opening.is_none_or(|it| it.steps_to(goal) > NEAR as i32);
            Some(((is_a_way_in, cost + STEP * onward as u32), aim, opening.filter(|_| is_a_way_in)))
        });
        let best = costs.min_by_key(|&(cost, ..)| cost);
        self.has_a_way_in = best.is_none_or(|((is_a_way_in, _), ..)| is_a_way_in);
        if let Some((_, aim, opening)) = best {
            self.tried.insert(aim.at, now);
            self.errands =
                opening.map(|at| Aim { deed: Deed::Approach, at }).into_iter().chain([aim]).collect();
        }
    }

    fn look_for_loot(&mut self, view: &PlayerView, world: &World) {
        let is_at_leisure = !view.is_hunted()
            && view.known_monsters().all(|it| {
                it.demeanour.stance != Stance::Curious && !it.demeanour.stance.is_after_the_thief()
            });
        let is_unhurt = view.thief.wounds() == 0 && view.tally.alarms == 0;
        let is_prize = |it| matches!(it, Pickup::Item(item) if view.content.items[item].prize);
        let detour = |it| match it {
            _ if is_prize(it) && self.kind == BotKind::Greedy && is_unhurt => Some(GREEDY_DETOUR),
            Pickup::Item(item) if view.content.items[item].guarded || view.content.worth(it) == 0 => None,
            _ => view.thief.has_room_for(it).then_some(DETOUR),
        };
        let loot = view.memory.items.iter().find_map(|(&at, pile)| {
            let (pickup, here) = (*pile.first()?, view.thief.pos);
            let steps = detour(pickup).filter(|&steps| here.steps_to(at) as u32 <= steps)?;
            let is_worth_it = !self.tried.contains_key(&at) && is_at_leisure;
            (is_worth_it && Distances::to(world, at, Shun::Cones).is_within(here, steps))
                .then_some(Aim { deed: Deed::Take(pickup), at })
        });
        if let Some(aim) = loot {
            self.tried.insert(aim.at, view.tally.turns);
            self.errands.push(aim);
        }
    }

    /// To the nearest ground that it has not seen. Once it has seen all, it looks everywhere again.
    fn explore(&mut self, world: &World) -> Course {
        let here = world.thief.pos;
        let around = Distances::to(world, here, Shun::Nothing);
        let unseen = world.stage.size().positions().filter(|at| !self.seen.contains(at));
        let nearest = unseen.filter_map(|at| Some((around.cost_from(at)?, at))).min();
        if nearest.is_none() {
            self.seen = BTreeSet::from([here]);
        }
        let course = nearest.and_then(|(_, at)| self.plot(world, Aim { deed: Deed::Visit, at }));
        course.unwrap_or(Course { aim: Aim { deed: Deed::Visit, at: here }, distances: around })
    }
}

/// A key, a bone or the like: it is of no use but to open a way.
fn is_a_means(view: &PlayerView, pickup: Pickup) -> bool {
    let Pickup::Item(item) = pickup else { return false };
    let def = &view.content.items[item];
    view.content.worth(pickup) == 0 && !def.guarded && !def.prize && def.reads.is_empty()
}

/// What he knows of that may open a way, each with the cell that it works on if he knows that.
fn means(view: &PlayerView, world: &World) -> Vec<(Aim, Option<Pos>)> {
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
    means
}
