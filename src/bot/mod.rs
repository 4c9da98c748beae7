//! Players that are programs. A bot is handed the `PlayerView` and answers with an `Action`, as a person
//! would, so its wins say something about the game.

mod agenda;
mod aim;
mod distances;
mod errands;
mod evasion;
mod rehearsal;
mod report;
mod scheme;
mod shopping;
mod sneak;
mod trial;
mod walker;

use std::ops::ControlFlow;

use agenda::Agenda;
pub use report::Report;
use sneak::Sneak;
pub use trial::{Fate, Trial};

use crate::game::world::World;
use crate::game::{Action, Phase, PlayerView};
use crate::grid::{Dir, PathSearch, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotKind {
    Careful,
    Reckless,
    Drifter,
    Greedy,
    Chancer,
}

impl BotKind {
    fn is_careful(self) -> bool {
        matches!(self, Self::Careful | Self::Greedy)
    }
}

pub struct Bot {
    kind: BotKind,
    agenda: Agenda,
    sneak: Sneak,
}

impl Bot {
    pub fn new(kind: BotKind) -> Self {
        Self { kind, agenda: Agenda::new(kind), sneak: Sneak::new(kind) }
    }

    /// An action that will not be refused, while the game lasts.
    pub fn choose(&mut self, view: &PlayerView) -> Action {
        if let Phase::Fence(stock) = &view.run.phase {
            *self = Self::new(self.kind);
            return shopping::choose(view, stock, self.kind);
        }
        let world = imagine_hopefully(view);
        let course = self.agenda.course(view, &world);
        let action = match self.kind {
            BotKind::Reckless => walker::rush(view, &world, &course),
            BotKind::Drifter => walker::drift(view, &world, &course),
            BotKind::Careful | BotKind::Greedy | BotKind::Chancer => {
                self.sneak.choose(view, &world, &course, &mut self.agenda)
            }
        };
        let action = if view.resolve(action).is_ok() { action } else { Action::Wait };
        self.agenda.note(view, &world, action);
        action
    }
}

/// The floor as he knows it, with open ground wherever he knows of none, so that a way to any place is also a way to
/// explore. Once he knows the way out, what walls shut off on all sides is left as rock.
fn imagine_hopefully(view: &PlayerView) -> World {
    let (mut world, size) = (view.imagine(), view.memory.size());
    let is_wall = |at: Pos| {
        view.memory
            .at(at)
            .map(|cell| &view.content.terrain[cell.terrain])
            .map(|it| it.is_wall() && !it.can_change())
    };
    let heard_of = view.memory.leads.iter().chain([&view.memory.exit]).flatten().copied();
    let known = size.positions().filter(|&at| is_wall(at) == Some(false)).chain(heard_of).map(|at| (at, 0));
    let into_the_unknown =
        |from: Pos, dir: Dir| Some((from.step(dir), 1)).filter(|&(to, _)| is_wall(to).is_none());
    let beyond = PathSearch::run(size, known, into_the_unknown, |_| 0, |_, _| ControlFlow::Continue(()));
    let may_be_open =
        |&at: &Pos| is_wall(at).is_none() && (view.memory.exit.is_none() || beyond.cost(at).is_some());
    if let Some((plain, _)) = view.content.terrain.iter().find(|(_, def)| def.is_ground()) {
        size.positions().filter(may_be_open).for_each(|at| world.stage.set_terrain(at, plain));
    }
    world
}
