//! `play --watch` on files that cannot be played yet: their mistakes, until a save puts them right.

use std::path::Path;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::widgets::{hint_bar, panel, wrap};
use super::{Command, Context, GameSetup, Input, Scope, Screen, Transition};
use crate::content::files::FileWatch;
use crate::content::{Diagnostics, printable};
use crate::game::Vision;

pub struct Mending {
    setup: GameSetup,
    vision: Vision,
    mistakes: Diagnostics,
    _watch: FileWatch,
}

impl Mending {
    pub fn new(
        map: &Path,
        setup: GameSetup,
        vision: Vision,
        mistakes: Diagnostics,
        context: &Context,
    ) -> Self {
        let waker = context.waker();
        let _watch = context.data.watch_with(map, move || waker.wake());
        // A save may have come since the mistakes were found.
        context.waker().wake();
        Self { setup, vision, mistakes, _watch }
    }
}

impl Screen for Mending {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Back) => return Transition::Pop,
            Input::Wake => match self.setup.clone().begin(self.vision, context) {
                Ok(play) => {
                    context.content = play.view().content.clone();
                    return Transition::switch(play);
                }
                Err(mistakes) => self.mistakes = mistakes,
            },
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let inside = panel(frame, frame.area(), "Play starts when this is mended and saved", context.theme);
        let [page, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inside);
        let text = self.mistakes.to_string();
        let lines = text.lines().flat_map(|line| wrap(&Line::raw(printable(line)), page.width));
        frame.render_widget(Paragraph::new(Vec::from_iter(lines.take(page.height.into()))), page);
        hint_bar(frame, bar, context, &[(Command::Back, "quit")]);
    }
}
