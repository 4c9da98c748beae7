//! The actions that the search tries.

use super::Repertoire;
use crate::content::{Aim, Effect, Kind, Passage, ToolDef};
use crate::game::{Action, Flaming, Manner, PlayerView, ResolvedAction};
use crate::grid::{Area, Dir, Pos, line};

/// Each action that the thief may take now, with what it comes to.
pub(super) fn choices(
    view: &PlayerView,
    repertoire: Repertoire,
    withheld: &[Trick],
) -> Vec<(Action, ResolvedAction)> {
    let mut actions = vec![Action::Wait];
    actions.extend(Dir::ALL.into_iter().flat_map(|dir| [Action::Step(dir), Action::Dash(dir)]));
    if repertoire == Repertoire::Tricks {
        actions.extend(
            Dir::ALL
                .into_iter()
                .flat_map(|dir| [Action::KnockOut(dir), Action::Close(dir), Action::Haul(dir)]),
        );
        actions.extend(tool_uses(view));
    }
    let resolved_actions =
        actions.into_iter().filter_map(|action| Some((action, view.resolve(action).ok()?)));
    resolved_actions
        .filter(|&(_, resolved)| {
            Trick::of(view, resolved)
                .is_none_or(|trick| repertoire == Repertoire::Tricks && !withheld.contains(&trick))
        })
        .collect()
}

/// Anything beyond moving and waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    Dash,
    Flame,
    Close,
    KnockOut,
    Haul,
    Drink,
    Tool(Kind<ToolDef>),
}

impl Trick {
    pub fn of(view: &PlayerView, resolved: ResolvedAction) -> Option<Self> {
        let is_gap = |at: Pos| {
            view.memory.ground(&view.content, at).is_some_and(|ground| ground.passage == Passage::Gap)
        };
        let is_a_handle = |at: Pos| view.briefing.handles.iter().any(|place| place.0.contains(at));
        Some(match resolved {
            ResolvedAction::Go { to, manner: Manner::Dash } if !line(view.thief.pos, to).any(is_gap) => {
                Self::Dash
            }
            ResolvedAction::Snuff(at) | ResolvedAction::Kindle(at) | ResolvedAction::Drink(at)
                if is_a_handle(at) =>
            {
                return None;
            }
            ResolvedAction::Snuff(_) | ResolvedAction::Kindle(_) => Self::Flame,
            ResolvedAction::Close(_) => Self::Close,
            ResolvedAction::KnockOut(_) => Self::KnockOut,
            ResolvedAction::Haul { .. } => Self::Haul,
            ResolvedAction::Drink(_) => Self::Drink,
            ResolvedAction::Use { slot, .. } => Self::Tool(view.thief.tools[slot].kind),
            // The search peeps only as a climber must, by walking into a wall.
            ResolvedAction::Wait
            | ResolvedAction::Go { .. }
            | ResolvedAction::PullLever(_)
            | ResolvedAction::Rob(_)
            | ResolvedAction::Operate(_)
            | ResolvedAction::Peep(_) => return None,
        })
    }
}

/// Each tool at a few likely targets: on whatever is in view, and in each direction as far as it goes.
fn tool_uses(view: &PlayerView) -> Vec<Action> {
    let here = view.thief.pos;
    let mut uses = Vec::new();
    for (slot, tool) in view.thief.tools.iter().enumerate().filter(|(_, tool)| tool.charges > 0) {
        let tool = &view.content.tools[tool.kind];
        let works = |target: &Pos| view.resolve(Action::Use { slot, target: *target }).is_ok();
        let needs_a_watcher = |effect: &Effect| {
            !matches!(effect, Effect::Unlock | Effect::Pull | Effect::Flit | Effect::Snatch)
        };
        if view.known_monsters().next().is_none() && tool.effects.iter().all(needs_a_watcher) {
            continue;
        }
        let mut targets: Vec<Pos> = match tool.aim {
            Aim::Here => vec![here],
            Aim::Beside => here.neighbours().collect(),
            Aim::Thrown(range) => {
                let near = Area::around(here, range.get());
                let burning =
                    near.select(&view.memory.lamps).filter(|(_, lamp)| lamp.flaming == Flaming::Burning);
                let things =
                    burning.map(|(at, _)| at).chain(near.select(&view.memory.items).map(|(at, _)| at));
                let furthest = Dir::ALL.into_iter().filter_map(|dir| {
                    let along = |steps| here + Pos::new(dir.offset().x * steps, dir.offset().y * steps);
                    (2..=range.get()).rev().map(along).find(works)
                });
                things.chain(view.monsters.iter().map(|monster| monster.pose.pos)).chain(furthest).collect()
            }
        };
        targets.sort_unstable();
        targets.dedup();
        uses.extend(targets.into_iter().map(|target| Action::Use { slot, target }));
    }
    uses
}
