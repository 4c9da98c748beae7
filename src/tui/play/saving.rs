//! Where play meets its save: coming back, leaving, and showing that saving fails.

use ratatui::Frame;
use ratatui::text::Span;

use super::{GameSetup, Play};
use crate::content::NIGHT;
use crate::game::RunKind;
use crate::save::SaveGroup;
use crate::session::Session;
use crate::story::{Tone, boast};
use crate::tui::widgets::dialog;
use crate::tui::{Context, Role, Title, Transition};

impl GameSetup {
    pub fn place(&self, context: &Context) -> Option<SaveGroup> {
        match self {
            Self::Campaign(outset) => Some(
                outset
                    .campaign
                    .clone()
                    .filter(|id| id.as_str() != NIGHT)
                    .map_or(SaveGroup::Keep, SaveGroup::Campaign),
            ),
            Self::Map(map, _) => Some(SaveGroup::Map { name: map.name.clone(), origin: map.origin.clone() }),
            Self::Lesson(number) => {
                let source = context.data.files("tutorial").get(*number)?.read().ok()?;
                Some(SaveGroup::Map { name: source.map_heading().name, origin: source.origin() })
            }
            Self::Trial(_) | Self::Watched(..) => None,
        }
    }
}

impl Play {
    /// Goes on with a saved game. A lesson still leads to the next.
    pub fn resumed(session: Session, context: &Context) -> Self {
        let mut lessons = (0..context.data.files("tutorial").len()).map(GameSetup::Lesson);
        let briefing = &session.view().briefing;
        // Version 1 did not keep a game's origin.
        let is_it = |group| matches!(group, SaveGroup::Map { name, origin } if name == briefing.name && (origin == briefing.origin || briefing.origin.as_str().is_empty()));
        let lesson = lessons.find(|lesson| lesson.place(context).is_some_and(is_it));
        Self::new(session, lesson).offering(context)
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

    /// A game begun from the command line has no title screen beneath it.
    pub(super) fn leave_for_the_title(&mut self, context: &mut Context) -> Transition {
        if context.has_title || self.interrupts_a_game || self.session.save().is_err() {
            return self.leave();
        }
        context.has_title = true;
        Transition::switch(Title::new(context))
    }

    pub(super) fn farewell(&mut self) -> Option<String> {
        let (saved, run) = (self.session.save(), &self.session.view().run);
        let way_back = match run.kind {
            RunKind::Keep(_) => "`duskwalk play --continue`",
            RunKind::LoneMap => "Continue, on the title screen",
        };
        match saved {
            Err(trouble) => Some(format!("The game could not be saved: {trouble}")),
            Ok(()) if run.ending().is_some() => {
                Some(boast(self.session.view()).join("\n")).filter(|it| !it.is_empty())
            }
            Ok(()) if !self.session.is_kept() => None,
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
