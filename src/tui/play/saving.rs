//! Where play meets its save: coming back, leaving, and showing that saving fails.

use ratatui::Frame;
use ratatui::text::Span;

use super::{GameSetup, Play};
use crate::game::RunKind;
use crate::save::SaveGroup;
use crate::session::Session;
use crate::story::Tone;
use crate::tui::widgets::dialog;
use crate::tui::{Context, Role, Transition};

impl GameSetup {
    pub fn place(&self, context: &Context) -> Option<SaveGroup> {
        match self {
            Self::Keep(..) => Some(SaveGroup::Keep),
            Self::Map(map, _) => Some(SaveGroup::Map(map.name.clone())),
            Self::Lesson(number) => Some(SaveGroup::Map(
                context.data.files("tutorial").get(*number)?.read().ok()?.map_heading().name,
            )),
            Self::Trial(_) | Self::Watched(..) => None,
        }
    }
}

impl Play {
    /// Goes on with a saved game. A lesson still leads to the next.
    pub fn resumed(session: Session, context: &Context) -> Self {
        let mut lessons = (0..context.data.files("tutorial").len()).map(GameSetup::Lesson);
        let lesson = lessons.find(|lesson| lesson.place(context) == Some(SaveGroup::of(session.view())));
        Self::new(session, lesson)
    }

    /// For a game begun with no question asked, where another is saved.
    pub fn mention_earlier_game(&mut self) {
        self.session.log.add(Tone::Plain, "Your earlier game is kept, under Continue on the title screen.");
    }

    /// Saves, and then goes. If that would lose anything, it asks first.
    pub(super) fn save_then(&mut self, go: fn() -> Transition) -> Transition {
        let Err(trouble) = self.session.save() else { return go() };
        dialog::confirm("Not saved: leave anyway?", trouble.to_string(), move |_: &mut Self, _| go())
    }

    pub(super) fn farewell(&mut self) -> Option<String> {
        let (saved, run) = (self.session.save(), &self.session.view().run);
        let way_back = match run.kind {
            RunKind::Keep(_) => "`duskwalk play --continue`",
            RunKind::LoneMap => "Continue, on the title screen",
        };
        match saved {
            Err(trouble) => Some(format!("The game could not be saved: {trouble}")),
            Ok(()) if !self.session.is_kept() || run.ending().is_some() => None,
            Ok(()) => Some(format!("The game is saved. Go on with {way_back}.")),
        }
    }

    /// The log gives the cause once, and this stays for as long as it lasts.
    pub(super) fn draw_save_warning(&self, frame: &mut Frame, context: &Context) {
        if self.session.trouble().is_some() {
            let warning = Span::styled(" NOT SAVED ", context.theme.chip(Role::Danger));
            frame.render_widget(warning, frame.area());
        }
    }
}
