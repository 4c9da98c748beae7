//! The bot that plays as the game is meant to be played: in shadow, by the forecast, and with tools.

use std::collections::BTreeSet;

use super::costs::CostMap;
use super::lookahead::Lookahead;
use super::rivals::rivals;
use super::targets::{Targets, at_hand, is_needed};
use super::{BotKind, flight, tricks};
use crate::game::{Action, PlayerView, Risk};
use crate::grid::Pos;

/// What it will go out of its way for loot, in the cost map's costs, and how long it will try for one piece.
const DETOUR: u32 = 260;
const DETOUR_TURNS: i32 = 35;
/// Turns without new ground before it reaches for a tool, and between one such tool and the next.
const STUMPED: u32 = 14;
const TRICK_TURNS: i32 = 14;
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
}

impl Careful {
    pub fn new(view: &PlayerView) -> Self {
        Self {
            costs: CostMap::new(view, BotKind::Careful),
            targets: Targets::default(),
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
        if let Some(action) = at_hand(view).filter(|&action| view.forecast(action).is_some_and(|f| !f.hurt)) {
            return action;
        }

        let detour = self.refuge(view).or_else(|| self.loot(view)).filter(|_| self.impatience < DESPERATE);
        let distances = self.targets.distances(view, &mut self.costs, detour);
        let rivals = rivals(view);
        let caution = 100 * 400 / (400 + self.impatience.min(1000).pow(2));
        let choice = Lookahead::new(view, &self.costs, distances, &rivals, caution).best();

        let calm = view.forecast(Action::Wait).is_some_and(|forecast| forecast.worst() == Risk::Safe);
        if calm
            && self.impatience >= STUMPED
            && detour.is_none()
            && view.tally.turns - self.last_trick >= TRICK_TURNS
            && let Some(trick) = distances.and_then(|distances| tricks::clear_the_way(view, distances))
        {
            self.last_trick = view.tally.turns;
            return trick;
        }
        let at_leisure =
            || tricks::opportunity(view, &choice).or_else(|| tricks::pick_lock(view, distances?));
        tricks::escape(view, &choice, distances)
            .or_else(|| calm.then(at_leisure).flatten())
            .unwrap_or(choice.action)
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
            if view.is_hunted() || now - since > DETOUR_TURNS || !view.memory.items.contains_key(&at) {
                self.given_up.insert(at);
                self.detour = None;
            }
        } else if now % 3 == 0 && !view.is_hunted() && view.thief.glow(&view.content).is_none() {
            let wanted = |pos: Pos| view.memory.items.contains_key(&pos) && !self.given_up.contains(&pos);
            if view.memory.items.keys().any(|&at| wanted(at) && at.steps_to(view.thief.pos) <= 16) {
                self.detour = self.costs.nearest(view, DETOUR, wanted).map(|at| (at, now));
            }
        }
        self.detour.map(|(at, _)| at)
    }
}
