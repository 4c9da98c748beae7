//! Triggers. The rules report what happened as facts, and the triggers that wait for those run in the order in
//! which they are written, after the stealth check.

mod clock;
mod conditions;
mod consequences;
mod goals;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use clock::Tick;

use super::Event;
use super::turn::{Firing, Turn};
use super::world::Holdings;
use crate::content::Num;
use crate::content::script::{Trigger, When};
use crate::grid::Pos;

/// A trigger runs at most once a turn, and one may set off another this many times over.
pub const LONGEST_CHAIN: usize = 16;

impl Turn<'_> {
    /// `from` and `alert` are where the thief was, and how high the alert, as the turn began.
    pub(super) fn run_triggers(&mut self, from: Pos, alert: i32) {
        if !self.world.script.script.written.triggers.is_empty() {
            self.note_the_hour_and_place(from);
        }
        self.run_chain(alert);
    }

    /// Runs what waits for the facts so far, and what that sets off.
    pub(super) fn run_chain(&mut self, mut alert: i32) {
        let (script, now, alert_at_first) = (Arc::clone(&self.world.script.script), self.world.turn(), alert);
        let mut ran = BTreeSet::new();
        let mut due = BTreeSet::new();
        due.extend(self.world.script.pending.extract_if(.., |_, turn| *turn <= now).map(|(index, _)| index));
        for link in 0..LONGEST_CHAIN {
            // `Start` may reset a counter that an earlier floor has left, so conditions wait for it.
            let is_setting_up = link == 0 && now == 0 && script.by_event.contains_key(&When::Start);
            let was = std::mem::replace(&mut alert, self.world.script.alert());
            let level = |level| When::Alert(Num::clamped(level));
            let risen = (alert > was).then(|| script.by_event.range(level(was + 1)..=level(alert)));
            let levels = risen.into_iter().flatten().map(|(_, triggers)| triggers);
            let heard = self.facts.drain(..).filter_map(|fact| script.by_event.get(&fact));
            let mut woken = BTreeSet::new();
            heard.chain(levels).for_each(|triggers| woken.extend(triggers));
            if !is_setting_up {
                self.watch(&ran, &mut woken);
            }
            if woken.is_empty() && due.is_empty() {
                break;
            }
            let before = ran.len();
            for &index in woken.union(&due.clone()) {
                let is_due = due.remove(&index);
                let sets_off = woken.contains(&index) && !ran.contains(&index) && self.set_off(index);
                if (is_due || sets_off) && ran.insert(index) {
                    self.run(index, &script.written.triggers[index]);
                }
            }
            if ran.len() == before && !is_setting_up {
                break;
            }
        }
        self.clear_jams();
        let to = self.world.script.alert();
        self.events.extend(
            (to > alert_at_first && now > 0).then_some(Event::AlertRose { from: alert_at_first, to }),
        );
    }

    fn run(&mut self, index: usize, trigger: &Trigger) {
        if trigger.is_foretold() {
            self.events.push(Event::CameTrue(trigger.foretold.clone()));
        }
        let (events, noises, crowd) = (self.events.len(), self.noises.len(), self.world.crowd.all().len());
        for consequence in &trigger.then {
            self.bring_about(consequence);
        }
        self.firings.push(Firing {
            trigger: index,
            arrivals: crowd..self.world.crowd.all().len(),
            far_noises: self.noises[noises..]
                .iter()
                .copied()
                .filter(|it| !self.known_noises.contains(it))
                .collect(),
            was_announced: self.events.len() > events,
        });
    }

    /// Wakes each trigger whose condition has come to hold. One that has run this turn waits for the next.
    fn watch(&mut self, ran: &BTreeSet<usize>, woken: &mut BTreeSet<usize>) {
        let script = Arc::clone(&self.world.script.script);
        let mut holdings = (!script.settled.is_empty()).then(|| self.holdings());
        let stirred = if holdings == self.world.script.looked_at { &[] } else { &script.settled[..] };
        for &index in stirred.iter().chain(&script.watching) {
            let (trigger, state) = (&script.written.triggers[index], &self.world.script);
            let When::If(condition) = &trigger.when else { continue };
            if !trigger.repeat && state.fired.contains_key(&index) {
                continue;
            } else if ran.contains(&index) {
                holdings = None;
            } else if !self.world.holds(condition) {
                self.world.script.holding.remove(&index);
            } else if self.world.script.holding.insert(index) {
                woken.insert(index);
            }
        }
        self.world.script.looked_at = holdings;
    }

    fn holdings(&self) -> Holdings {
        let (thief, state) = (&self.world.thief, &self.world.script);
        Holdings {
            counters: state.counters.clone(),
            satchel: thief.satchel.clone(),
            tools: thief.tools.clone(),
            talents: thief.talents.clone(),
            gold: thief.gold,
            places: state.script.places_at(thief.pos).cloned().collect(),
        }
    }

    /// Tells whether the trigger is to run at once.
    fn set_off(&mut self, index: usize) -> bool {
        let (now, script) = (self.world.turn(), Arc::clone(&self.world.script.script));
        let (trigger, state) = (&script.written.triggers[index], &self.world.script);
        if state.pending.contains_key(&index) || (!trigger.repeat && state.fired.contains_key(&index)) {
            return false;
        }
        if let Some(failed) = trigger.given.iter().position(|condition| !self.world.holds(condition)) {
            self.world.script.unmet.insert(index, (now, failed));
            return false;
        }
        self.world.script.fired.insert(index, now);
        self.world
            .script
            .pending
            .extend((trigger.delay.get() > 0).then(|| (index, now + trigger.delay.get())));
        trigger.delay.get() == 0
    }

    fn note_the_hour_and_place(&mut self, from: Pos) {
        let (script, now, here) = (&self.world.script.script, self.world.turn(), self.world.thief.pos);
        self.facts.extend((now == 0).then_some(When::Start));
        self.facts.extend(i64::from(now).try_into().ok().map(When::Turn));
        self.facts.extend(
            script
                .periods
                .iter()
                .take_while(|&&period| period <= now)
                .filter(|&&period| now % period == 0)
                .map(|&period| When::Every(Num::clamped(period))),
        );
        let only_at =
            |one, other| script.places_at(one).filter(move |&id| script.places_at(other).all(|it| it != id));
        if from != here {
            self.facts.extend(only_at(here, from).cloned().map(When::Enter));
            self.facts.extend(only_at(from, here).cloned().map(When::Leave));
        }
        self.facts.extend(self.used.into_iter().flat_map(|at| script.places_at(at)).cloned().map(When::Use));
    }
}
