//! Players that are programs. A bot is handed the `PlayerView` and answers with an `Action`, as a person
//! would, so its wins say something about the game.

mod agenda;
mod aim;
mod distances;
mod evasion;
mod report;
mod scheme;
mod shopping;
mod sneak;
mod trial;
mod walker;

use agenda::Agenda;
pub use report::Report;
use sneak::Sneak;
pub use trial::{Fate, Trial};

use crate::game::{Action, Phase, PlayerView};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotKind {
    Careful,
    Reckless,
    Drifter,
    Greedy,
    Chancer,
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
        let world = view.imagine_hopefully();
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
