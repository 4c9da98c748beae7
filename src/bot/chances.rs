//! The cheap ways through a floor, which need no trick. A floor that falls to them is too easy.

use super::costs::DistanceMap;
use super::kit::try_tool;
use super::targets::is_needed;
use super::tricks;
use crate::content::Effect;
use crate::game::{Action, PlayerView, ResolvedAction, Risk};
use crate::grid::Dir;

pub fn take(view: &PlayerView, distances: &DistanceMap, is_held_up: bool) -> Option<Action> {
    let is_cheap =
        |action: &Action| view.forecast(*action).is_some_and(|it| it.worst() <= Risk::Glimpsed && !it.hurt);
    let leap = || {
        let is_leap = |effect: &Effect| matches!(effect, Effect::Pull | Effect::Flit);
        try_tool(view, is_leap, tricks::shortcuts(view, distances))
    };
    let gamble = || leap().filter(is_cheap).or_else(|| brave_a_glimpse(view, distances));
    let at_once = reach(view).or_else(|| tricks::pick_lock(view, distances)).filter(is_cheap);
    at_once.or_else(|| is_held_up.then(gamble).flatten())
}

/// Takes what it needs from afar.
fn reach(view: &PlayerView) -> Option<Action> {
    let lying = view.memory.items.iter().map(|(&at, pile)| (at, pile));
    let worn = view.monsters.iter().map(|monster| (monster.pose.pos, &monster.holds));
    let needed = lying.chain(worn).filter(|(_, pile)| pile.iter().any(|&pickup| is_needed(view, pickup)));
    try_tool(view, |effect| *effect == Effect::Snatch, needed.map(|(at, _)| at))
}

/// The step or dash that gains most ground for no more than a glimpse. The bot's usual care then gets it out.
fn brave_a_glimpse(view: &PlayerView, distances: &DistanceMap) -> Option<Action> {
    let here = distances.cost_from(view.thief.pos)?;
    let moves = Dir::ALL.into_iter().flat_map(|dir| [Action::Step(dir), Action::Dash(dir)]);
    let gains = moves.filter_map(|action| {
        let forecast = view.forecast(action).filter(|it| it.worst() <= Risk::Glimpsed && !it.hurt)?;
        let ResolvedAction::Go { to, .. } = forecast.resolved else { return None };
        Some((distances.cost_from(to).filter(|&cost| cost < here)?, action))
    });
    gains.min_by_key(|&(cost, _)| cost).map(|(_, action)| action)
}
