use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};

use super::{age, describe, give_up, open};
use crate::content::printable;
use crate::save::{Label, SaveEntry};
use crate::tui::widgets::{Entry, Menu, centred, dialog, hint_bar, panel};
use crate::tui::{Command, Context, Input, Scope, Screen, Transition};

/// Every game that can be continued.
pub struct SavedGames {
    menu: Menu<SaveEntry>,
}

impl SavedGames {
    pub fn new(context: &Context) -> Self {
        Self { menu: Menu::new(entries(context)) }
    }
}

fn entries(context: &Context) -> Vec<Entry<SaveEntry>> {
    let entry = |game: SaveEntry| {
        let (label, when) = (game.label(), age(&game));
        let text = match &label {
            Ok(Label { game, progress }) => format!("{game:<24.24} {progress}"),
            Err(_) => format!("{:<24.24} cannot be read", printable(&game.name)),
        };
        Entry::new(game, text).note(when).muted(label.is_err())
    };
    context.saves_folder().games().into_iter().map(entry).collect()
}

impl Screen for SavedGames {
    fn scope(&self) -> Scope {
        Scope::Saves
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if input == Input::Wake {
            self.menu.refill(entries(context));
        }
        let Some(selected) = self.menu.selected().map(|entry| entry.value.clone()) else {
            return Transition::Pop;
        };
        match input {
            Input::Command(Command::Back) => Transition::Pop,
            Input::Command(Command::GiveUp) => {
                let question = format!("{}\nThis ends it for good. Give it up?", describe(&selected));
                dialog::confirm("Give up", question, move |_: &mut Self, context| {
                    give_up(&selected, context).err().unwrap_or(Transition::Stay)
                })
            }
            _ => self
                .menu
                .handle(input)
                .map_or(Transition::Stay, |game| open(game, Transition::switch, context)),
        }
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let rows = self.menu.entries().len().min(100) as u16;
        let inside = panel(frame, centred(frame.area(), 72, rows + 4), "Continue", context.theme);
        let [list, bar] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1).areas(inside);
        self.menu.draw(frame, list, context.theme);
        let hints = [(Command::Accept, "continue"), (Command::GiveUp, "give up"), (Command::Back, "back")];
        hint_bar(frame, bar, context, &hints);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
