//! When a bot reaches for a tool.

use super::costs::DistanceMap;
use super::kit::try_tool;
use super::lookahead::Choice;
use super::targets::is_needed;
use crate::content::{Effect, Gait, Sense};
use crate::game::{Action, Danger, PlayerView, ResolvedAction, Risk, SeenMonster, Stance};
use crate::grid::{Area, Dir, Pos};

/// How many cells of the way ahead count as being in the way.
const WAY_AHEAD: usize = 8;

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

/// For a quiet moment: healing, and taking things the easy way.
pub fn opportunity(view: &PlayerView, choice: &Choice) -> Option<Action> {
    let here = view.thief.pos;
    let bearers = || {
        let bears = |monster: &&SeenMonster| monster.holds.iter().any(|&pickup| is_needed(view, pickup));
        view.monsters.iter().filter(bears).map(|monster| monster.pose.pos)
    };
    let guarded_prizes = view.memory.items.iter().filter(|&(&at, pile)| {
        let prized = pile.iter().any(|&pickup| is_needed(view, pickup) || view.content.worth(pickup) >= 50);
        prized && view.cell(at).danger >= Danger::Glimpsed
    });
    let loud_step =
        choice.forecast.filter(|forecast| forecast.heard && matches!(choice.action, Action::Step(_)));
    let by_hand =
        Dir::ALL.into_iter().flat_map(|dir| [Action::Step(dir), Action::Rob(dir)]).find(|&action| {
            view.forecast(action).is_some_and(|f| {
                matches!(f.resolved, ResolvedAction::Drink(_) | ResolvedAction::Rob(_))
                    && f.risk == Risk::Safe
            })
        });
    by_hand
        .or_else(|| try_tool(view, |effect| matches!(effect, Effect::Heal(_)), [here]))
        .or_else(|| {
            try_tool(
                view,
                |effect| *effect == Effect::Snatch,
                bearers().chain(guarded_prizes.map(|(&at, _)| at)),
            )
        })
        .or_else(|| try_tool(view, |effect| matches!(effect, Effect::Sleep { .. }), bearers()))
        .or_else(|| {
            try_tool(
                view,
                |effect| matches!(effect, Effect::Mark { .. }),
                bearers().filter(|&at| view.standing_at(at).is_some_and(|m| !m.marked)),
            )
        })
        .or_else(|| {
            try_tool(
                view,
                |effect| matches!(effect, Effect::Lay { .. }),
                loud_step.map(|f| f.to).filter(|&to| view.footfall_at(to) > 0),
            )
        })
}

/// For when waiting has not opened the way.
pub fn clear_the_way(view: &PlayerView, distances: &DistanceMap) -> Option<Action> {
    let here = view.thief.pos;
    let mut way = distances.way_from(here);
    way.push(distances.target);
    way.truncate(WAY_AHEAD);
    let watched = |monster: &SeenMonster| {
        way.iter().copied().find(|&pos| view.danger_from(monster, pos) >= Danger::Glimpsed)
    };
    let calm = view.monsters.iter().filter(|monster| monster.demeanour.stance == Stance::Calm);
    let (blocker, spot) = calm.filter_map(|monster| Some((monster, watched(monster)?))).next()?;
    let (post, def) = (blocker.pose.pos, &view.content.monsters[blocker.demeanour.kind]);

    let lights_it = |at: &Pos| {
        view.memory.lamps.get(at).is_some_and(|lamp| {
            lamp.can_be_doused(&view.content)
                && at.is_within(spot, view.content.lights[lamp.kind].radius.get())
        })
    };
    let lamps = || view.memory.lamps.keys().copied().filter(lights_it).filter(|_| !post.is_within(spot, 2));
    let pinch = || {
        let step = |at| Dir::toward(here, at).filter(|_| here.steps_to(at) == 1).map(Action::Step);
        lamps().filter_map(step).find(|&action| view.resolve(action).is_ok())
    };
    let lure = || {
        let from_the_way = |at: &Pos| way.iter().map(|pos| pos.distance_squared(*at)).min().unwrap_or(0);
        let mut spots: Vec<_> = Area::around(post, 5)
            .positions()
            .filter(|at| view.in_view(*at) && from_the_way(at) >= 16)
            .collect();
        spots.sort_by_key(|at| -from_the_way(at));
        try_tool(
            view,
            |effect| {
                matches!(effect, Effect::Noise(steps) if steps.get() > 5)
                    || matches!(effect, Effect::Lure { .. })
            },
            spots,
        )
    };
    pinch()
        .or_else(|| try_tool(view, |effect| matches!(effect, Effect::Douse { .. }), lamps()))
        .or_else(|| def.keenness().and_then(|_| lure()))
        .or_else(|| try_tool(view, |effect| matches!(effect, Effect::Sleep { .. }), [post]))
        .or_else(|| try_tool(view, |effect| *effect == Effect::Pull, shortcuts(view, distances)))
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
