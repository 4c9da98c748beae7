//! The commands that ask for a direction.

use crate::game::Action;
use crate::grid::Dir;
use crate::tui::Command;

/// A move that needs a direction.
#[derive(Clone, Copy)]
pub(super) struct Verb {
    pub action: fn(Dir) -> Action,
    pub name: &'static str,
}

impl Verb {
    pub fn of(command: Command) -> Option<Self> {
        let (action, name): (fn(Dir) -> Action, _) = match command {
            Command::Dash => (Action::Dash, "dash"),
            Command::Peep => (Action::Peep, "peep"),
            Command::Close => (Action::Close, "close"),
            Command::Rob => (Action::Rob, "rob"),
            Command::KnockOut => (Action::KnockOut, "knock out"),
            Command::Haul => (Action::Haul, "push or drag"),
            _ => return None,
        };
        Some(Self { action, name })
    }
}
