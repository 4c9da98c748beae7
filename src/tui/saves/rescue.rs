use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Text;

use crate::content::Diagnostics;
use crate::save::{Opened, SaveEntry};
use crate::tui::widgets::{Entry, Menu, Pager, centred, dialog, panel};
use crate::tui::{Command, Context, Input, Play, Scope, Screen, Transition};

/// Says why a save cannot be read, and offers the last good one.
pub struct Rescue {
    game: SaveEntry,
    last_good: Option<Box<Opened>>,
    cause: Pager,
    menu: Menu<Remedy>,
}

#[derive(Clone, Copy)]
enum Remedy {
    LastGood,
    Leave,
    Delete,
}

impl Rescue {
    pub fn new(game: SaveEntry, cause: &Diagnostics, last_good: Option<Box<Opened>>) -> Self {
        let offer = last_good.as_ref().map(|opened| {
            Entry::new(Remedy::LastGood, "Go on from the last good save")
                .note(opened.saved.label().progress.as_str())
        });
        let text = format!("{cause}\n\nThe file is left as it is, and a new game will not touch it.");
        let menu = Menu::new(offer.into_iter().chain(last_resorts()));
        Self { game, last_good, cause: Pager::new(Text::from(text).lines), menu }
    }

    fn delete(&mut self, _: &mut Context) -> Transition {
        // The spare holds the lock that deleting needs.
        self.last_good = None;
        self.menu.refill(last_resorts());
        match self.game.delete() {
            Ok(()) => Transition::Pop,
            Err(trouble) => dialog::message("Not deleted", trouble.to_string()),
        }
    }
}

fn last_resorts() -> [Entry<Remedy>; 2] {
    [Entry::new(Remedy::Leave, "Leave it"), Entry::new(Remedy::Delete, "Delete it")]
}

impl Screen for Rescue {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let remedy = match input {
            Input::Command(Command::Back) => Some(Remedy::Leave),
            Input::Command(Command::PageUp | Command::PageDown) => {
                self.cause.handle(input);
                None
            }
            _ => self.menu.handle(input).copied(),
        };
        match remedy {
            Some(Remedy::LastGood) => self.last_good.take().map_or(Transition::Stay, |opened| {
                Transition::switch(Play::resumed(context.resume(*opened), context))
            }),
            Some(Remedy::Leave) => Transition::Pop,
            Some(Remedy::Delete) => {
                dialog::confirm("Delete", "Delete this save and its spare copy for good?", Self::delete)
            }
            None => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let width = self.cause.width().min(100).min(frame.area().width - 4);
        let rows = self.menu.entries().len() as u16;
        let area = centred(frame.area(), width + 4, self.cause.height(width) + rows + 3);
        let inside = panel(frame, area, "This save cannot be opened", context.theme);
        let [cause, menu] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).spacing(1).areas(inside);
        self.cause.draw(frame, cause, context.theme);
        self.menu.draw(frame, menu, context.theme);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
