//! The cheap ways through a floor, which need no trick. A floor that falls to them is too easy.

use super::costs::DistanceMap;
use super::kit::try_tool;
use super::targets::is_needed;
use super::tricks;
use crate::content::Effect;
use crate::game::{Action, PlayerView, ResolvedAction, Risk};
use crate::grid::Dir;

/// `nerve` is the worst that it will risk to gain ground, if it is held up.
pub fn take(view: &PlayerView, distances: &DistanceMap, nerve: Option<Risk>) -> Option<Action> {
    let is_cheap =
        |action: &Action| view.forecast(*action).is_some_and(|it| it.worst() <= Risk::Glimpsed && !it.hurt);
    let leap = || {
        let is_leap = |effect: &Effect| matches!(effect, Effect::Pull | Effect::Flit);
        try_tool(view, is_leap, tricks::shortcuts(view, distances))
    };
    let gamble = |nerve| leap().filter(is_cheap).or_else(|| press_on(view, distances, nerve));
    let at_once = reach(view).or_else(|| tricks::pick_lock(view, distances)).filter(is_cheap);
    at_once.or_else(|| nerve.and_then(gamble))
}

/// Takes what it needs from afar.
fn reach(view: &PlayerView) -> Option<Action> {
    let lying = view.memory.items.iter().map(|(&at, pile)| (at, pile));
    let worn = view.monsters.iter().map(|monster| (monster.pose.pos, &monster.holds));
    let needed = lying.chain(worn).filter(|(_, pile)| pile.iter().any(|&pickup| is_needed(view, pickup)));
    try_tool(view, |effect| *effect == Effect::Snatch, needed.map(|(at, _)| at))
}

/// The step or dash that gains most ground at no more than this risk. The bot's usual care then gets it out.
fn press_on(view: &PlayerView, distances: &DistanceMap, nerve: Risk) -> Option<Action> {
    let here = distances.cost_from(view.thief.pos)?;
    let moves = Dir::ALL.into_iter().flat_map(|dir| [Action::Step(dir), Action::Dash(dir)]);
    let gains = moves.filter_map(|action| {
        let forecast = view.forecast(action).filter(|it| it.worst() <= nerve && !it.hurt)?;
        let ResolvedAction::Go { to, .. } = forecast.resolved else { return None };
        Some((distances.cost_from(to).filter(|&cost| cost < here)?, action))
    });
    gains.min_by_key(|&(cost, _)| cost).map(|(_, action)| action)
}
