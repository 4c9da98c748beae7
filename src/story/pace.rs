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
}

impl Pace {
    pub fn count(&mut self, action: Action, steering: Steering) {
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
    let headings =
        format!("{:<width$} {:>10} {:>8} {:>10} {:>8}", "", "travelling", "waiting", "in a plan", "by hand");
    let counted = view.run.record.iter().zip(paces).filter(|(_, pace)| **pace != Pace::default());
    let rows = counted.map(|(floor, Pace { travelling, waiting, planned, by_hand })| {
        format!("{:<width$} {travelling:>10} {waiting:>8} {planned:>10} {by_hand:>8}", floor.name.as_str())
    });
    [headings].into_iter().chain(rows).collect()
}
