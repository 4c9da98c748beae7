//! What a bot does by rote: picking locks, picking pockets and shifting furniture.

use super::costs::DistanceMap;
use super::kit::try_tool;
use crate::content::Effect;
use crate::game::{Action, Danger, PlayerView, ResolvedAction, Risk};
use crate::grid::{Dir, Pos};

pub fn pick_lock(view: &PlayerView, distances: &DistanceMap) -> Option<Action> {
    let next = *distances.way_from(view.thief.pos).get(1)?;
    view.thief
        .abilities(&view.content)
        .opening(view.memory.ground(&view.content, next)?)
        .is_none()
        .then_some(())?;
    try_tool(view, |effect| *effect == Effect::Unlock, [next])
}

/// For a quiet moment: healing, and a pocket that is there to be picked.
pub fn opportunity(view: &PlayerView) -> Option<Action> {
    let is_free_gain = |&action: &Action| {
        view.forecast(action).is_some_and(|it| {
            matches!(it.resolved, ResolvedAction::Drink(_) | ResolvedAction::Rob(_)) && it.risk == Risk::Safe
        })
    };
    let by_hand =
        Dir::ALL.into_iter().flat_map(|dir| [Action::Step(dir), Action::Rob(dir)]).find(is_free_gain);
    by_hand.or_else(|| try_tool(view, |effect| matches!(effect, Effect::Heal(_)), [view.thief.pos]))
}

/// Unwatched cells well along the way, furthest first.
pub fn shortcuts(view: &PlayerView, distances: &DistanceMap) -> Vec<Pos> {
    let way = distances.way_from(view.thief.pos).into_iter().take(12).skip(4);
    let mut landings: Vec<_> = way.filter(|&pos| view.cell(pos).danger < Danger::Glimpsed).collect();
    landings.reverse();
    landings
}

/// Pushes a screen out of the way, or else drags it back.
pub fn shift_a_load(view: &PlayerView, distances: &DistanceMap) -> Option<Action> {
    let (here, next) = (view.thief.pos, *distances.way_from(view.thief.pos).get(1)?);
    view.memory.ground(&view.content, next).filter(|_| here.steps_to(next) == 1)?.movable()?;
    let dir = Dir::toward(here, next)?;
    [0, 3, 5, 2, 6, 4]
        .into_iter()
        .map(|turn| Action::Haul(dir.turned(turn)))
        .find(|&action| view.forecast(action).is_some_and(|it| !it.hurt))
}
