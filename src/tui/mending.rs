//! A game that follows its files, and the screen that shows their mistakes until it can first be played.

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::widgets::{hint_bar, panel, wrap};
use super::{Command, Context, GameSetup, Input, Scope, Screen, Transition};
use crate::content::files::FileWatch;
use crate::content::{Content, Diagnostics, printable};
use crate::game::{Game, Vision};

/// A game that is begun anew whenever a file is saved.
#[derive(Clone)]
pub struct Subject {
    /// A map to watch, beside the files of the mods.
    pub file: Option<PathBuf>,
    /// The generator makes its floor, and most of its triggers.
    pub is_generated: bool,
    /// What the log opens with.
    pub note: String,
    pub begin: Arc<Begin>,
}

type Begin = dyn Fn(&Arc<Content>, Vision) -> Result<Game, Diagnostics>;

impl Subject {
    pub(super) fn watch(&self, context: &Context) -> FileWatch {
        let (data, own, waker) = (context.data.clone(), self.file.clone(), context.waker());
        let files = move || {
            let maps = if own.is_some() { Vec::new() } else { data.files("maps") };
            data.definitions().chain(maps).filter_map(|file| file.on_disk).chain(own.clone()).collect()
        };
        FileWatch::new(files, move || waker.wake())
    }
}

pub struct Mending {
    setup: GameSetup,
    vision: Vision,
    mistakes: Diagnostics,
    _watch: FileWatch,
}

impl Mending {
    pub fn new(subject: Subject, vision: Vision, mistakes: Diagnostics, context: &Context) -> Self {
        let _watch = subject.watch(context);
        // A save may have come since the mistakes were found.
        context.waker().wake();
        Self { setup: GameSetup::Watched(subject), vision, mistakes, _watch }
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
