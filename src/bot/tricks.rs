//! What a bot does by rote: picking locks, shaking off hunters and shifting furniture.

use super::costs::DistanceMap;
use super::kit::try_tool;
use super::lookahead::Choice;
use crate::content::{Effect, Gait, Sense};
use crate::game::{Action, Danger, PlayerView, ResolvedAction, Risk, SeenMonster, Stance};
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

/// For when a blow is coming, or hunters are close.
pub fn escape(view: &PlayerView, choice: &Choice, distances: Option<&DistanceMap>) -> Option<Action> {
    let here = view.thief.pos;
    let def = |monster: &SeenMonster| &view.content.monsters[monster.demeanour.kind];
    let after_him = |monster: &&SeenMonster| {
        def(monster).is_armed() && monster.demeanour.stance == Stance::Hunting && monster.demeanour.contact
    };
    let hunters: Vec<_> = view.monsters.iter().filter(after_him).collect();
    let places = || hunters.iter().map(|monster| monster.pose.pos);
    let gap = places().map(|pos| pos.steps_to(here)).min()?;
    let desperate = choice.forecast.is_none_or(|forecast| forecast.hurt);
    let can_pause = view.forecast(Action::Wait).is_some_and(|forecast| !forecast.hurt);
    let pressed =
        hunters.len() > 1 || view.thief.health <= 2 || hunters.iter().any(|monster| monster.demeanour.aiming);

    let dazzle = || {
        try_tool(
            view,
            |effect| matches!(effect, Effect::Dazzle { .. }),
            places().filter(|pos| pos.steps_to(here) <= 3),
        )
    };
    let sleep = || try_tool(view, |effect| matches!(effect, Effect::Sleep { .. }), places());
    let smoke = || {
        try_tool(view, |effect| matches!(effect, Effect::Smoke { .. }), [here])
            .filter(|_| gap >= 3 && !view.cell(here).smoke)
    };
    let grapple = || {
        try_tool(view, |effect| matches!(effect, Effect::Pull | Effect::Flit), shortcuts(view, distances?))
    };
    if desperate {
        return dazzle().or_else(sleep).or_else(grapple).or_else(smoke);
    }
    let by_nose = |monster: &&SeenMonster| {
        def(monster).senses.iter().any(|s| matches!(s, Sense::Smell { .. } | Sense::Blood { .. }))
    };
    let in_dark_only = |monster: &&SeenMonster| {
        def(monster).senses.iter().any(|s| matches!(s, Sense::Sight { lit, .. } if lit.get() == 0))
    };
    let pepper = || {
        try_tool(view, |effect| matches!(effect, Effect::Mask { .. }), [here])
            .filter(|_| hunters.iter().any(by_nose))
    };
    let shine = || {
        try_tool(view, |effect| matches!(effect, Effect::Shine { .. }), [here])
            .filter(|_| hunters.iter().all(in_dark_only))
    };
    let bar_door = || {
        let between =
            |door: &Pos| places().all(|pos| pos.distance_squared(*door) < pos.distance_squared(here));
        let door = Dir::ALL
            .into_iter()
            .find(|&dir| view.resolve(Action::Close(dir)).is_ok() && between(&here.step(dir)))?;
        let no_hands = hunters.iter().all(|monster| def(monster).gait != Gait::Walks);
        let wedge = || try_tool(view, |effect| matches!(effect, Effect::Wedge { .. }), [here.step(door)]);
        no_hands.then_some(Action::Close(door)).or_else(wedge)
    };
    let urgent =
        || (pressed && gap <= 6).then(|| (hunters.len() > 1).then(dazzle).flatten().or_else(smoke)).flatten();
    pepper().or_else(shine).or_else(|| can_pause.then(|| bar_door().or_else(urgent)).flatten())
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
