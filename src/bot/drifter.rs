//! The bot that only travels, waits and takes safe steps. It shows that a floor needs more than that.

use super::BotKind;
use super::costs::CostMap;
use super::targets::{Targets, at_hand};
use crate::game::{Action, Destination, Journey, PlayerView, ResolvedAction, Risk};
use crate::grid::{Dir, Pos};

pub struct Drifter {
    costs: CostMap,
    targets: Targets,
    journey: Option<(Pos, Journey)>,
}

impl Drifter {
    pub fn new(view: &PlayerView) -> Self {
        Self { costs: CostMap::new(view, BotKind::Reckless), targets: Targets::default(), journey: None }
    }

    pub fn choose(&mut self, view: &PlayerView) -> Action {
        self.costs.update(view);

        if let Some(action) = at_hand(view, &mut self.targets) {
            return action;
        }
        let Some(distances) = self.targets.distances(view, &mut self.costs, None) else {
            return Action::Wait;
        };
        self.journey.take_if(|(goal, _)| *goal != distances.target);
        let (_, journey) = self.journey.get_or_insert_with(|| {
            (distances.target, Journey::new(view, Destination::Cell(distances.target)))
        });
        match journey.next(view) {
            Ok(action) => return action,
            Err(_) => self.journey = None,
        }

        let moves = Dir::ALL.map(Action::Step).into_iter().chain([Action::Wait]).filter_map(|action| {
            let forecast = view
                .forecast(action)
                .filter(|it| matches!(it.resolved, ResolvedAction::Go { .. } | ResolvedAction::Wait))?;
            let risk = if view.is_hunted() { Risk::Safe } else { forecast.worst() };
            Some(((risk, distances.cost_from(forecast.to)?), action))
        });
        moves.min_by_key(|(cost, _)| *cost).map_or(Action::Wait, |(_, action)| action)
    }
}
