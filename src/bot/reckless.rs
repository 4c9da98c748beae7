//! The bot that takes the shortest way and minds nobody. It shows that stealth is needed.

use super::Temper;
use super::chart::Chart;
use super::errand::{Errands, at_hand};
use super::tricks;
use crate::game::{Action, Deed, PlayerView};
use crate::grid::Dir;

pub struct Reckless {
    chart: Chart,
    errands: Errands,
}

impl Reckless {
    pub fn new(view: &PlayerView) -> Self {
        Self { chart: Chart::new(view, Temper::Reckless), errands: Errands::default() }
    }

    pub fn choose(&mut self, view: &PlayerView) -> Action {
        self.chart.update(view);
        if let Some(action) = at_hand(view) {
            return action;
        }
        let Some(bearings) = self.errands.bearings(view, &mut self.chart, None) else { return Action::Wait };
        if let Some(pick) = tricks::pick_lock(view, bearings) {
            return pick;
        }
        let here = view.thief.pos;
        let moves = Dir::ALL.into_iter().filter_map(|dir| {
            let action =
                if self.chart.stride(here, dir).is_some() { Action::Step(dir) } else { Action::Dash(dir) };
            match view.deed(action).ok()? {
                Deed::Go { to, .. } | Deed::KnockOut(to) | Deed::Rob(to) => {
                    Some((action, bearings.cost_from(to)?))
                }
                _ => None,
            }
        });
        let wait = (Action::Wait, bearings.cost_from(here).unwrap_or(u32::MAX));
        std::iter::once(wait)
            .chain(moves)
            .min_by_key(|&(_, cost)| cost)
            .map_or(Action::Wait, |(action, _)| action)
    }
}
