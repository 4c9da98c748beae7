//! Playing a map that is still being made: from the editor, or as its file is saved. Such a game leaves no
//! save and no score.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::{GameSetup, Play};
use crate::check::unplayable_rooms;
use crate::content::files::{FileWatch, Location};
use crate::content::{Blueprint, Diagnostic, Diagnostics, Difficulty, Severity, printable};
use crate::game::{Game, NoStart, Vision};
use crate::session::Session;
use crate::story::{Tone, briefing};
use crate::tui::widgets::{capitalised, count, panel, wrap};
use crate::tui::{Command, Context, Role, Subject, Theme};

pub(super) struct Watched {
    watch: FileWatch,
    /// Why the files as they are now cannot be played.
    mistakes: Diagnostics,
}

fn unplayable(map: &Blueprint, error: NoStart) -> Diagnostics {
    Diagnostics::about_file(map.name.as_str(), error)
}

impl Play {
    fn unkept(game: Game, setup: GameSetup, note: String) -> Self {
        let mut play = Self::new(Session::new(game), Some(setup));
        play.session.log.add(Tone::Good, note);
        play
    }

    pub(super) fn trial(
        map: &Blueprint,
        setup: GameSetup,
        vision: Vision,
        context: &Context,
    ) -> Result<Self, Diagnostics> {
        let game = Game::on_map(&context.content, map, Difficulty::Normal, vision);
        let [back, undo, triggers] =
            [Command::Back, Command::Undo, Command::Triggers].map(|it| context.keymap.label(it));
        let mut note = format!("{back} goes back to the editor. {undo} takes back a turn.");
        note.extend((!map.script.triggers.is_empty()).then(|| format!(" {triggers} lists the triggers.")));
        Ok(Self::unkept(game.map_err(|error| unplayable(map, error))?, setup, note))
    }

    pub(super) fn is_trial(&self) -> bool {
        matches!(self.setup, Some(GameSetup::Trial(_)))
    }

    pub(super) fn watching(
        subject: &Subject,
        vision: Vision,
        context: &Context,
    ) -> Result<Self, Diagnostics> {
        // The watch begins before the reading, so that no save falls between the two.
        let watch = subject.watch(context);
        let content = context.data.content()?;
        if subject.is_generated {
            unplayable_rooms(&context.data, &content).or_ok(Some(()))?;
        }
        let game = (subject.begin)(&content, vision)?;
        let play = Self::unkept(game, GameSetup::Watched(subject.clone()), printable(&subject.note));
        Ok(Self { watched: Some(Watched { watch, mistakes: Diagnostics::default() }), ..play })
    }

    /// Starts again if the map, or a definition, has been saved and can be played.
    pub(super) fn follow_files(&mut self, context: &mut Context) {
        let has_news = self.watched.as_ref().is_some_and(|watched| watched.watch.has_news());
        let Some(setup) = self.setup.clone().filter(|_| has_news) else { return };
        match setup.begin(self.view().vision, context) {
            Ok(mut play) => {
                // It would hide what was just changed.
                if briefing(play.view()) == briefing(self.view()) {
                    play.page = None;
                }
                context.content = play.view().content.clone();
                *self = play;
            }
            Err(mistakes) => {
                if let Some(watched) = &mut self.watched {
                    watched.mistakes = mistakes;
                }
            }
        }
    }

    pub(super) fn draw_mistakes(&self, frame: &mut Frame, context: &Context) {
        let Some(Watched { mistakes, .. }) = &self.watched else { return };
        let Some(first) = mistakes.iter().find(|mistake| mistake.severity == Severity::Error) else { return };
        let (screen, theme) = (frame.area(), context.theme);
        let lines = account(first, screen.width - 4, theme);
        let height = (lines.len() as u16 + 2).min(screen.height / 2);
        let covers_thief = self.viewport.to_screen(self.view().thief.pos).is_some_and(|at| at.y < height);
        let area = Rect { y: if covers_thief { screen.height - height } else { 0 }, height, ..screen };
        let errors = count(mistakes.count(Severity::Error) as i64, "error");
        let inside = panel(frame, area, &format!("{errors}: this is the last good map"), theme);
        frame.render_widget(Paragraph::new(lines), inside);
    }
}

/// A mistake for a narrow box: of its line, the part that is wrong always shows.
fn account(mistake: &Diagnostic, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let Diagnostic { file, place, message, help, .. } = mistake;
    let at = place.as_ref().map(|place| format!(":{}:{}", place.line, place.column)).unwrap_or_default();
    let mut lines = wrap(&Line::styled(format!("{file}{at}: {message}"), theme.style(Role::Danger)), width);
    lines.extend(place.iter().map(|Location { excerpt: [before, marked, after], .. }| {
        let cut = before.char_indices().nth_back(usize::from(width) / 2);
        let before = cut.map_or(before.clone(), |(start, _)| format!("…{}", &before[start..]));
        let marked = Span::styled(format!("{marked:1}"), theme.chip(Role::Danger));
        Line::from(vec![Span::raw(format!("  {}", before.trim_start())), marked, Span::raw(after.clone())])
    }));
    lines.extend(help.iter().flat_map(|help| wrap(&Line::raw(capitalised(help)), width)));
    lines
}
