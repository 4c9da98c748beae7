//! How a player spent his turns. The rules never ask, so it is kept beside the game and not in it.

use crate::game::{Action, PlayerView};

/// Who chose an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    Hand,
    Travel,
    Plan,
}

/// The turns of one floor. A wait in a plan belongs to the plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    pub travelling: i32,
    pub waiting: i32,
    pub planned: i32,
    pub by_hand: i32,
    /// Those of the planned turns that were waits.
    pub planned_waits: i32,
}

impl Pace {
    pub fn count(&mut self, action: Action, steering: Steering) {
        self.planned_waits += i32::from((steering, action) == (Steering::Plan, Action::Wait));
        *match (steering, action) {
            (Steering::Plan, _) => &mut self.planned,
            (_, Action::Wait) => &mut self.waiting,
            (Steering::Travel, _) => &mut self.travelling,
            (Steering::Hand, _) => &mut self.by_hand,
        } += 1;
    }
}

/// A row of headings, and then a row for each floor on which turns were counted.
pub fn pace_table(view: &PlayerView, paces: &[Pace]) -> Vec<String> {
    let width = super::record::name_width(view);
    let row = |name: &str, [travelling, waiting, planned, waits, by_hand]: [String; 5]| {
        format!("{name:<width$} {travelling:>10} {waiting:>8} {planned:>10} {waits:>7} {by_hand:>8}")
    };
    let headings = row("", ["travelling", "waiting", "in a plan", "(waits)", "by hand"].map(str::to_owned));
    let counted = view.run.record.iter().zip(paces).filter(|(_, pace)| **pace != Pace::default());
    let rows = counted.map(|(floor, it)| {
        let [travelling, waiting, planned, by_hand] =
            [it.travelling, it.waiting, it.planned, it.by_hand].map(|it| it.to_string());
        row(floor.name.as_str(), [travelling, waiting, planned, format!("({})", it.planned_waits), by_hand])
    });
    [headings].into_iter().chain(rows).collect()
}
