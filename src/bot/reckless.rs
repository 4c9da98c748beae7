//! The bot that takes the shortest way and minds nobody. It shows that stealth is needed.

use super::costs::CostMap;
use super::targets::{Targets, at_hand};
use super::{BotKind, tricks};
use crate::game::{Action, PlayerView, ResolvedAction};
use crate::grid::Dir;

pub struct Reckless {
    costs: CostMap,
    targets: Targets,
}

impl Reckless {
    pub fn new(view: &PlayerView) -> Self {
        Self { costs: CostMap::new(view, BotKind::Reckless), targets: Targets::default() }
    }

    pub fn choose(&mut self, view: &PlayerView) -> Action {
        self.costs.update(view);
        if let Some(action) = at_hand(view, &mut self.targets) {
            return action;
        }
        let Some(distances) = self.targets.distances(view, &mut self.costs, None) else {
            return Action::Wait;
        };
        if let Some(pick) =
            tricks::pick_lock(view, distances).or_else(|| tricks::shift_a_load(view, distances))
        {
            return pick;
        }
        let here = view.thief.pos;
        let moves = Dir::ALL.into_iter().filter_map(|dir| {
            let action =
                if self.costs.stride(here, dir).is_some() { Action::Step(dir) } else { Action::Dash(dir) };
            match view.resolve(action).ok()? {
                ResolvedAction::Go { to, .. } | ResolvedAction::KnockOut(to) | ResolvedAction::Rob(to) => {
                    Some((action, distances.cost_from(to)?))
                }
                _ => None,
            }
        });
        let wait = (Action::Wait, distances.cost_from(here).unwrap_or(u32::MAX));
        std::iter::once(wait)
            .chain(moves)
            .min_by_key(|&(_, cost)| cost)
            .map_or(Action::Wait, |(action, _)| action)
    }
}
