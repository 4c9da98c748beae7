//! For the author of a map who is trying it: what its triggers have done, and a turn taken back.

use std::cmp::Reverse;

use ratatui::text::{Line, Span};

use super::{GameSetup, Play};
use crate::content::script::{Condition, Trigger, When};
use crate::editor::{Slot, in_words};
use crate::game::TriggerState;
use crate::story::Tone;
use crate::tui::widgets::{capitalised, dialog};
use crate::tui::{Context, Role, Subject, Transition};

/// A line of the log has room for the reasons of no more.
const MOST_REASONS: usize = 2;

fn denied(condition: &Condition) -> String {
    in_words(Slot::Condition, &Condition::Not(Box::new(condition.clone())))
}

fn unmet(trigger: &Trigger, condition: usize) -> String {
    trigger.given.get(condition).map(denied).unwrap_or_default()
}

/// The turn on which its consequences last came about.
fn last_run(trigger: &Trigger, state: TriggerState) -> Option<i32> {
    state.fired.filter(|_| state.due.is_none()).map(|turn| turn + trigger.delay.get())
}

fn standing(trigger: &Trigger, state: TriggerState) -> (Role, String) {
    let fired = last_run(trigger, state).map(|turn| format!("fired on turn {turn}"));
    let balked = state.balked.filter(|&(turn, _)| state.fired.is_none_or(|fired| fired < turn));
    match (state.due, balked, fired) {
        (Some(due), ..) => (Role::Accent, format!("is set off, and will fire on turn {due}")),
        (_, Some((turn, condition)), fired) => {
            let earlier = fired.map(|fired| format!("{fired}, but ")).unwrap_or_default();
            let unmet = unmet(trigger, condition);
            (Role::Warning, format!("{earlier}did not fire on turn {turn}, because {unmet}"))
        }
        (.., Some(fired)) if trigger.repeat => (Role::Good, format!("last {fired}")),
        (.., Some(fired)) => (Role::Good, format!("{fired}, and fires only once")),
        (.., None) if let When::If(condition) = &trigger.when => {
            (Role::Faint, format!("is waiting, because {}", denied(condition)))
        }
        (.., None) => (Role::Faint, "is waiting: its event has not come".to_owned()),
    }
}

impl Play {
    pub(super) fn show_triggers(&self, context: &Context) -> Transition {
        let (theme, mut lines) = (context.theme, Vec::new());
        let mut report: Vec<_> = (1..).zip(self.session.trigger_report()).collect();
        report.sort_by_key(|(_, (trigger, state))| {
            Reverse(last_run(trigger, *state).max(state.fired).max(state.balked.map(|(turn, _)| turn)))
        });
        for (number, (trigger, state)) in report {
            let (role, how) = standing(&trigger, state);
            let number = Span::styled(format!("Trigger {number} "), theme.style(Role::Heading));
            lines.push(Line::from(vec![number, Span::styled(how, theme.style(role))]));
            lines.extend([Line::raw(capitalised(&in_words(Slot::Trigger, &trigger))), Line::default()]);
        }
        lines.extend(
            lines
                .is_empty()
                .then(|| [Line::raw("This map has none."), Line::default()])
                .into_iter()
                .flatten(),
        );
        let counters: Vec<String> =
            self.session.counter_report().iter().map(|(name, value)| format!("{name} {value}")).collect();
        if counters.is_empty() {
            lines.pop();
        } else {
            lines.push(Line::styled(format!("Counters: {}", counters.join(", ")), theme.style(Role::Accent)));
        }
        dialog::message(
            format!("Triggers on turn {}, the latest first", self.session.view().tally.turns),
            lines,
        )
    }

    /// Says in passing which triggers this turn woke.
    pub(super) fn note_triggers(&mut self) {
        if !matches!(
            self.setup,
            Some(GameSetup::Trial(_) | GameSetup::Watched(Subject { is_generated: false, .. }))
        ) {
            return;
        }
        let now = self.session.view().tally.turns;
        let (mut fired, mut set_off, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
        for (number, (trigger, state)) in (1..).zip(self.session.trigger_report()) {
            match state.balked {
                _ if last_run(&trigger, state) == Some(now) => fired.push(format!("{number}")),
                _ if state.fired == Some(now) => set_off.push(format!("{number}")),
                Some((turn, condition)) if turn == now && reasons.len() < MOST_REASONS => {
                    reasons.push(format!("Trigger {number} did not fire: {}.", unmet(&trigger, condition)))
                }
                _ => {}
            }
        }
        let told = |numbers: &[String], what: &str| match numbers {
            [] => None,
            [only] => Some(format!("Trigger {only} {what}.")),
            several => Some(format!("Triggers {} {what}.", several.join(", "))),
        };
        let news = [told(&fired, "fired"), told(&set_off, "will fire later")].into_iter().flatten();
        let news: Vec<String> = news.chain(reasons).collect();
        if !news.is_empty() {
            self.session.log.add_passing(Tone::Plain, news.join(" "));
        }
    }

    /// Takes back a turn, if this game allows it.
    pub(super) fn step_back(&mut self) {
        if !self.session.step_back() {
            return;
        }
        (self.advice, self.page, self.broken_off) = (None, None, Vec::new());
        let turn = self.session.view().tally.turns;
        self.session.log.add_passing(Tone::Plain, format!("Back to turn {turn}."));
        self.catch_up();
    }
}
