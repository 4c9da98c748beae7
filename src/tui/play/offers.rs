//! Offering each lesson once in a night, when what it teaches is first met.

use super::Play;
use crate::story::Tone;
use crate::tui::lessons::Lesson;
use crate::tui::{Command, Context};

/// After an offer, the next waits this many turns, so that they never crowd the log.
const TURNS_BETWEEN: i32 = 30;

#[derive(Default)]
pub(super) struct Offers {
    waiting: Vec<Lesson>,
    pub latest: Option<Lesson>,
    /// The floor and the turn of the last one.
    made: Option<(usize, i32)>,
}

impl Play {
    /// Lessons are offered in campaigns alone, and not in those that are lessons themselves.
    pub(super) fn offering(mut self, context: &Context) -> Self {
        let view = self.session.view();
        if !view.run.route.is_empty() && !view.run.campaign(&view.content).is_a_lesson() {
            self.offers.waiting = context.lessons();
            self.offer_a_lesson(context);
        }
        self
    }

    pub(super) fn offer_a_lesson(&mut self, context: &Context) {
        let view = self.session.view();
        let (floor, turn) = (view.run.record.len(), view.tally.turns);
        if self.offers.made.is_some_and(|(on, at)| on == floor && turn - at < TURNS_BETWEEN) {
            return;
        }
        // The records are read only now, since a lesson can be finished in the middle of a night.
        let is_wanted = |lesson: &Lesson| !lesson.is_finished(&context.records());
        let wanted = self.offers.waiting.extract_if(.., |lesson| lesson.is_timely(view)).find(is_wanted);
        if let Some(lesson) = wanted {
            let (name, menu) = (&lesson.heading.name, context.keymap.label(Command::Back));
            let offer = format!("New to this? The lesson \"{name}\" is under {menu}, Lessons.");
            self.session.log.add(Tone::Good, offer);
            (self.offers.latest, self.offers.made) = (Some(lesson), Some((floor, turn)));
        }
    }
}
