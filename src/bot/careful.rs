//! The bot that plays as the game is meant to be played: in shadow, by the forecast, and with tools.

use std::collections::BTreeSet;

use super::costs::CostMap;
use super::lookahead::Lookahead;
use super::rivals::rivals;
use super::scheme::Scheme;
use super::targets::{Targets, at_hand, is_needed};
use super::{BotKind, chances, flight, tricks};
use crate::content::{Goal, Pickup};
use crate::game::{Action, PlayerView, Risk};
use crate::grid::Pos;

/// What it will go out of its way for loot, in the cost map's costs, and how long it will try for one piece.
const DETOUR: u32 = 45;
const DETOUR_TURNS: i32 = 6;
/// Turns without new ground before it searches for a way, and between one search and the next.
const STUMPED: u32 = 3;
const TRICK_TURNS: i32 = 3;
/// Searches in vain before it tries another weak point.
const ERRAND_TRIES: i32 = 2;
/// How long a greedy bot tries for a prize.
const PRIZE_TURNS: i32 = 60;
/// Turns without new ground before a chancer accepts an alarm, and how long it then runs on.
const RASH: u32 = 12;
const CHARGE_TURNS: i32 = 15;
/// Turns without new ground before it looks for another way, and before it would sooner bleed than stay.
const BALKED: u32 = 40;
const DESPERATE: u32 = 120;
/// Turns for which it keeps away from a key's bearer who was last seen alarmed.
const LIE_LOW: i32 = 10;
/// This near to an open way out, it runs for that and no hiding place.
const LAST_SPRINT: i32 = 12;

pub struct Careful {
    costs: CostMap,
    targets: Targets,
    /// Where it is running to, and since when.
    bolt_hole: Option<(Pos, i32)>,
    trodden: BTreeSet<Pos>,
    goals_done: usize,
    /// Grows while it gets nowhere, and wears down its caution.
    impatience: u32,
    last_trick: i32,
    /// The loot that it is making for, and since when.
    detour: Option<(Pos, i32)>,
    given_up: BTreeSet<Pos>,
    kind: BotKind,
    /// What is left of a way that it has thought through.
    scheme: Scheme,
    /// The searches in a row that have found nothing.
    failures: i32,
    /// The turn until which a chancer runs through whatever sees it.
    charging: i32,
}

impl Careful {
    pub fn new(view: &PlayerView, kind: BotKind) -> Self {
        let (costs, mut targets) = (CostMap::new(view, BotKind::Careful), Targets::default());
        let first = view.goals().next();
        if kind != BotKind::Chancer && first.is_some_and(|it| matches!(it.goal, Goal::Take(_))) {
            targets.seek_a_weak_point(view, &costs);
        }
        Self {
            kind,
            scheme: Scheme::default(),
            failures: 0,
            charging: 0,
            costs,
            targets,
            bolt_hole: None,
            trodden: BTreeSet::new(),
            goals_done: 0,
            impatience: 0,
            last_trick: -TRICK_TURNS,
            detour: None,
            given_up: BTreeSet::new(),
        }
    }

    pub fn choose(&mut self, view: &PlayerView) -> Action {
        self.costs.update(view);
        self.take_stock(view);
        if let Some(peep) = self.scheme.peep(view) {
            self.last_trick = -TRICK_TURNS;
            return peep;
        }
        if let Some(action) = self.scheme.next(view) {
            return action;
        }
        if let Some(action) =
            at_hand(view, &mut self.targets).filter(|&action| view.forecast(action).is_some_and(|f| !f.hurt))
        {
            return action;
        }

        let now = view.tally.turns;
        if self.kind == BotKind::Chancer && self.impatience >= RASH && !view.is_hunted() {
            self.charging = now + CHARGE_TURNS;
        }
        let is_charging = now < self.charging;
        let detour = self.refuge(view).or_else(|| self.loot(view));
        let detour = detour.filter(|_| self.impatience < DESPERATE && !is_charging);
        let distances = self.targets.distances(view, &mut self.costs, detour);
        if let Some(action) = distances.and_then(|distances| tricks::shift_a_load(view, distances)) {
            return action;
        }
        let rivals = rivals(view);
        let caution = 100 * 400 / (400 + self.impatience.saturating_sub(BALKED).min(1000).pow(2));
        let choice = Lookahead::new(view, &self.costs, distances, &rivals, caution).best();

        let calm = view.forecast(Action::Wait).is_some_and(|forecast| forecast.worst() == Risk::Safe);
        let is_held_up = self.impatience >= STUMPED && self.bolt_hole.is_none();
        if self.kind == BotKind::Chancer {
            let nerve = if is_charging { Some(Risk::Caught) } else { is_held_up.then_some(Risk::Glimpsed) };
            return distances.and_then(|distances| chances::take(view, distances, nerve)).unwrap_or(choice);
        }
        let is_due = now - self.last_trick >= TRICK_TURNS * (1 + self.failures / 4);
        let is_threatened = flight::is_threatened(view);
        if (calm || is_threatened)
            && is_due
            && !view.is_hunted()
            && (is_held_up || (self.failures == 0 && !rivals.all.is_empty()))
        {
            self.last_trick = now;
            let found = distances.and_then(|distances| Scheme::devise(view, distances, self.failures));
            self.failures = if found.is_some() { 0 } else { self.failures + 1 };
            self.scheme = found.unwrap_or_default();
            if let Some(action) = self.scheme.next(view) {
                return action;
            }
            if is_threatened {
                return flight::evade(view, distances).unwrap_or(choice);
            } else if let Some((at, _)) = self.detour.take() {
                self.given_up.insert(at);
            } else if is_held_up && self.failures > 0 && self.failures % ERRAND_TRIES == 0 {
                self.targets.seek_a_weak_point(view, &self.costs);
            }
            return choice;
        }
        let at_leisure = || tricks::opportunity(view).or_else(|| tricks::pick_lock(view, distances?));
        is_threatened
            .then(|| flight::evade(view, distances))
            .flatten()
            .or_else(|| calm.then(at_leisure).flatten())
            .unwrap_or(choice)
    }

    fn take_stock(&mut self, view: &PlayerView) {
        let done = view.goals().filter(|status| status.done).count();
        if std::mem::replace(&mut self.goals_done, done) != done {
            self.trodden.clear();
        }
        let new_ground = self.trodden.insert(view.thief.pos);
        self.impatience = if new_ground { self.impatience * 3 / 4 } else { self.impatience + 1 };
        if self.impatience >= BALKED {
            self.costs.tire_of(view.thief.pos);
        }
    }

    /// Somewhere to run from hunters, or to lie low while the one that it must rob is on guard.
    fn refuge(&mut self, view: &PlayerView) -> Option<Pos> {
        let now = view.tally.turns;
        let bearer_on_guard = view.memory.acquaintances.iter().filter(|known| {
            let needed = || known.holds.iter().any(|&pickup| is_needed(view, pickup));
            now - known.turn < LIE_LOW && known.stance.is_alarmed() && needed()
        });
        let mut threats = flight::hunters(view);
        threats.extend(bearer_on_guard.map(|known| known.pose.pos));
        let onward = self.targets.target();
        let way_out = |exit: &Pos| onward == Some(*exit) && exit.steps_to(view.thief.pos) <= LAST_SPRINT;
        if threats.is_empty() || view.memory.exit.is_some_and(|exit| way_out(&exit)) {
            self.bolt_hole = None;
        } else if self
            .bolt_hole
            .is_none_or(|(at, since)| now - since >= 3 || at.steps_to(view.thief.pos) <= 2)
        {
            self.bolt_hole = flight::refuge(view, &self.costs, &threats, onward).map(|at| (at, now));
        }
        self.bolt_hole.map(|(at, _)| at)
    }

    fn loot(&mut self, view: &PlayerView) -> Option<Pos> {
        let now = view.tally.turns;
        if let Some((at, since)) = self.detour {
            let is_prize =
                view.memory.items.get(&at).is_some_and(|pile| pile.iter().any(|&it| is_prize(view, it)));
            let has_had_enough = if is_prize {
                now - since > PRIZE_TURNS || !can_afford_a_prize(view)
            } else {
                view.is_hunted() || now - since > DETOUR_TURNS
            };
            if has_had_enough || !view.memory.items.contains_key(&at) {
                self.given_up.insert(at);
                self.detour = None;
            }
        } else if now % 3 == 0 && !view.is_hunted() && (self.kind == BotKind::Greedy || self.goals_done == 0)
        {
            let is_greedy = self.kind == BotKind::Greedy;
            let holds_prize = |pile: &Vec<Pickup>| pile.iter().any(|&it| is_prize(view, it));
            let wanted = |pos: Pos| {
                view.memory.items.get(&pos).is_some_and(|pile| {
                    (is_greedy || !holds_prize(pile)) && pile.iter().all(|&it| view.thief.has_room_for(it))
                }) && !self.given_up.contains(&pos)
            };
            if view.memory.items.keys().any(|&at| wanted(at) && at.steps_to(view.thief.pos) <= 16) {
                self.detour = self.costs.nearest(view, DETOUR, wanted).map(|at| (at, now));
            }
            let prize = view
                .memory
                .items
                .iter()
                .find(|&(&at, pile)| holds_prize(pile) && wanted(at) && can_afford_a_prize(view));
            self.detour = self.detour.or(prize.map(|(&at, _)| (at, now)));
        }
        self.detour.map(|(at, _)| at)
    }
}

fn is_prize(view: &PlayerView, pickup: Pickup) -> bool {
    matches!(pickup, Pickup::Item(item) if view.content.items[item].prize)
}

fn can_afford_a_prize(view: &PlayerView) -> bool {
    view.thief.wounds() == 0 && view.tally.alarms == 0
}
