//! What a bot wants next: each goal and then the way out, and before those, whatever may open the way.

use std::collections::{BTreeMap, BTreeSet};

use super::BotKind;
use super::aim::{Aim, Deed, NEAR};
use super::distances::{Distances, Shun};
use super::errands::{self, Errand, is_a_means};
use super::rehearsal::Rehearsal;
use super::scheme::Scheme;
use crate::content::script::When;
use crate::content::{Pickup, TerrainDef};
use crate::game::world::World;
use crate::game::{Action, Mechanism, PlayerView, Stance};
use crate::grid::Pos;

/// An errand is worth trying again after this many turns.
const ERRAND_TURNS: i32 = 45;
/// The turns that a heist with no errand is supposed to lose, to keepers whom he has not seen yet.
const DOUBT: i32 = 40;
/// How many steps it goes out of its way for loot, and for a prize.
const DETOUR: u32 = 2;
const PRIZE_DETOUR: u32 = 25;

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
    /// It has got to the end of an errand.
    has_opened: bool,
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
            has_opened: false,
        }
    }

    pub fn course(&mut self, view: &PlayerView, world: &World) -> Course {
        let is_exit = |&at: &Pos| world.stage.ground(at).is_some_and(TerrainDef::is_exit);
        let hatch = || view.devices_known().into_iter().find(is_exit);
        let cheapest = (self.kind == BotKind::Chancer).then(hatch).flatten();
        self.exit = cheapest.or(view.memory.exit).or(self.exit);
        self.take_a_gift(view);
        self.seen.extend(view.cells_in_view());
        if self.kind.is_careful() {
            if !self.has_a_way_in && self.errands.is_empty() && self.theft(view).is_some() {
                self.guess_at_errands(view, world, Errand::is_a_way_in);
            }
            self.look_for_loot(view, world);
        }
        if let Some(course) = self.errand(view, world).or_else(|| self.plot(world, self.goal(view)?)) {
            return course;
        }
        self.guess_at_errands(view, world, |_| true);
        self.errand(view, world).unwrap_or_else(|| self.explore(world))
    }

    /// Takes on the errands of the quickest whole heist that it can imagine, and says whether there is one.
    pub fn rehearse(&mut self, view: &PlayerView, world: &World, scheme: &Scheme) -> bool {
        let Some(goal) = self.theft(view) else { return false };
        let (release, ways_in) = errands::before(view, world, goal.at);
        let ways_in: Vec<_> = ways_in.into_iter().filter(Errand::is_a_way_in).collect();
        let doubt = if self.has_opened || self.seen.contains(&goal.at) { 0 } else { DOUBT };
        let Some(aims) = Rehearsal { scheme, goal, release, ways_in: &ways_in, doubt }.best(world) else {
            return false;
        };
        self.take_on(view, aims);
        true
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
                self.guess_at_errands(view, world, Errand::is_a_way_in);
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

    fn theft(&self, view: &PlayerView) -> Option<Aim> {
        self.goal(view).filter(|goal| matches!(goal.deed, Deed::Take(_)))
    }

    fn plot(&self, world: &World, aim: Aim) -> Option<Course> {
        let minds_cones = self.kind.is_careful();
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
            self.has_opened |= self.errands.pop().is_some_and(|it| it.deed == Deed::Approach);
        }
    }

    /// Takes on what frees the goal, and the likeliest wanted errand that it has not tried lately.
    fn guess_at_errands(&mut self, view: &PlayerView, world: &World, is_wanted: fn(&Errand) -> bool) {
        let goal = self.goal(view).map_or(view.thief.pos, |goal| goal.at);
        let (release, errands) = errands::before(view, world, goal);
        let is_fresh = |it: &Errand| {
            self.tried.get(&it.aim.at).is_none_or(|turn| view.tally.turns - turn > ERRAND_TURNS)
        };
        // The others run no errand but what they cannot do without.
        let next = errands
            .into_iter()
            .filter(is_wanted)
            .find(is_fresh)
            .filter(|_| release.is_none() || self.kind.is_careful());
        self.take_on(view, release.into_iter().chain(next.into_iter().flat_map(Errand::aims)).collect());
    }

    fn take_on(&mut self, view: &PlayerView, aims: Vec<Aim>) {
        self.tried.extend(aims.iter().map(|aim| (aim.at, view.tally.turns)));
        (self.errands, self.has_a_way_in) = (aims.into_iter().rev().collect(), true);
    }

    /// Before the first turn, since a floor's caches are by the start.
    fn take_a_gift(&mut self, view: &PlayerView) {
        if view.tally.turns == 0 && self.errands.is_empty() {
            let is_a_gift = |it: &Mechanism| it.gift().is_some() && it.price.is_free();
            let mut gifts = view.mechanisms().into_iter().filter(is_a_gift);
            let near = gifts.find(|it| it.at.steps_to(view.thief.pos) <= DETOUR as i32);
            self.errands.extend(near.map(|it| Aim { deed: Deed::Work, at: it.at }));
        }
    }

    fn look_for_loot(&mut self, view: &PlayerView, world: &World) {
        let is_at_leisure = !view.is_hunted()
            && view.known_monsters().all(|it| {
                it.demeanour.stance != Stance::Curious && !it.demeanour.stance.is_after_the_thief()
            });
        let is_unhurt = view.thief.wounds() == 0 && view.tally.alarms == 0;
        let is_prize = |it| matches!(it, Pickup::Item(item) if view.content.items[item].prize);
        // The clock says so, for as long as leaving with none would cost him.
        let wants_one = self.kind == BotKind::Greedy || view.clock.iter().any(|it| it.when == When::Escape);
        let detour = |it| match it {
            _ if is_prize(it) && wants_one && is_unhurt => Some(PRIZE_DETOUR),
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
