//! Getting past a watch that waiting will not shift, by trying every trick to hand on what the bot knows.

use std::collections::VecDeque;

use super::costs::DistanceMap;
use crate::content::{Aim, Effect};
use crate::game::{Action, Danger, Flaming, PlayerView, ResolvedAction};
use crate::grid::{Dir, Pos};

/// How many cells of the way a trick is judged on.
const WAY_AHEAD: usize = 10;
/// A trick must open this many more cells than patience would.
const WORTHWHILE: usize = 2;

/// The moves of the best trick, with the way on after it.
pub fn devise(view: &PlayerView, distances: &DistanceMap) -> Option<VecDeque<Action>> {
    let mut way = distances.way_from(view.thief.pos);
    way.push(distances.target);
    way.retain(|&at| at != view.thief.pos);
    way.dedup();
    way.truncate(WAY_AHEAD);
    way.truncate(
        way.iter()
            .take_while(|&&at| {
                view.memory.has_room(&view.content, at)
                    || view.memory.ground(&view.content, at).is_some_and(|it| it.opens().is_some())
            })
            .count(),
    );
    let trial = view.trial();
    let patience = trial.along(Action::Wait, &way);
    let opened = patience.as_ref().map_or(0, |(cells, _)| *cells);
    if opened == way.len() {
        return patience.map(|(_, moves)| moves.into()).filter(|_| opened > 0);
    }

    let mut best = (opened + WORTHWHILE - 1).min(way.len() - 1);
    let mut chosen = None;
    for trick in tricks(view, &way) {
        if let Some((cells, moves)) = trial.along(trick, &way).filter(|(cells, _)| *cells > best) {
            (best, chosen) = (cells, Some(moves.into()));
            if cells == way.len() {
                break;
            }
        }
    }
    chosen
}

/// Those that cost nothing come first.
fn tricks(view: &PlayerView, way: &[Pos]) -> Vec<Action> {
    let here = view.thief.pos;
    let by_hand = Dir::ALL
        .into_iter()
        .flat_map(|dir| [Action::Step(dir), Action::Dash(dir), Action::Close(dir), Action::Haul(dir)]);
    let mut tricks: Vec<_> = by_hand
        .filter(|&action| match view.resolve(action) {
            Ok(ResolvedAction::Go { to, .. }) => matches!(action, Action::Dash(_)) && way.contains(&to),
            Ok(resolved) => !matches!(
                resolved,
                ResolvedAction::Peep(_) | ResolvedAction::Operate(_) | ResolvedAction::PullLever(_)
            ),
            Err(_) => false,
        })
        .collect();

    let watchers = || {
        view.monsters
            .iter()
            .filter(|monster| way.iter().any(|&at| view.danger_from(monster, at) >= Danger::Glimpsed))
            .map(|monster| monster.pose.pos)
    };
    let watched = || way.iter().copied().filter(|&at| view.cell(at).danger >= Danger::Glimpsed);
    let lamps = || {
        view.memory
            .lamps
            .iter()
            .filter(|(at, lamp)| {
                lamp.flaming == Flaming::Burning
                    && watched().any(|cell| cell.is_within(**at, view.content.lights[lamp.kind].radius.get()))
            })
            .map(|(&at, _)| at)
    };
    let mut slots: Vec<_> = view
        .thief
        .tools
        .iter()
        .enumerate()
        .filter(|(_, slot)| slot.charges > 0)
        .map(|(index, slot)| (index, &view.content.tools[slot.kind]))
        .collect();
    slots.sort_by_key(|(_, tool)| (!tool.breath, tool.price.get() / tool.charges.get()));
    for (slot, tool) in slots {
        let works = |&target: &Pos| view.resolve(Action::Use { slot, target }).is_ok();
        let targets: Vec<Pos> = match (tool.aim, tool.effects.first()) {
            (Aim::Here, Some(Effect::Dazzle { .. } | Effect::Mask { .. })) => vec![here],
            (Aim::Thrown(range), Some(Effect::Noise(_) | Effect::Lure { .. })) => {
                let furthest = |dir: Dir| {
                    (2..=range.get())
                        .rev()
                        .map(|far| here + Pos::new(dir.offset().x * far, dir.offset().y * far))
                        .find(works)
                };
                let behind =
                    watchers().take(1).flat_map(|at| Dir::CARDINAL.map(|dir| at.step(dir).step(dir)));
                Dir::ALL.into_iter().filter_map(furthest).chain(behind).collect()
            }
            (_, Some(Effect::Douse { .. })) => lamps().chain(watchers()).collect(),
            (_, Some(Effect::Smoke { .. } | Effect::Shine { .. } | Effect::Lay { .. })) => {
                watched().step_by(2).take(2).chain(watchers().take(2)).collect()
            }
            (_, Some(Effect::Dazzle { .. } | Effect::Sleep { .. })) => watchers().take(3).collect(),
            (_, Some(Effect::Pull | Effect::Flit)) => {
                way.iter().rev().copied().filter(works).take(3).collect()
            }
            _ => Vec::new(),
        };
        tricks.extend(targets.into_iter().filter(works).map(|target| Action::Use { slot, target }));
    }
    tricks
}
