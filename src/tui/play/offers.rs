//! Offering each lesson once in a night, when what it teaches is first met.

use super::Play;
use crate::story::Tone;
use crate::tui::lessons::Lesson;
use crate::tui::{Command, Context};

#[derive(Default)]
pub(super) struct Offers {
    waiting: Vec<Lesson>,
    pub latest: Option<Lesson>,
    /// The floor of the last one. There is one a floor at most, so that they do not nag.
    made: Option<usize>,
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
        let floor = view.run.record.len();
        if self.offers.made == Some(floor) {
            return;
        }
        // The records are read only now, since a lesson can be finished in the middle of a night.
        let is_wanted = |lesson: &Lesson| !lesson.is_finished(&context.records());
        let wanted = self.offers.waiting.extract_if(.., |lesson| lesson.is_timely(view)).find(is_wanted);
        if let Some(lesson) = wanted {
            let (name, menu) = (&lesson.heading.name, context.keymap.label(Command::Back));
            let offer = format!("New to this? The lesson \"{name}\" is under {menu}, Lessons.");
            self.session.log.add(Tone::Good, offer);
            (self.offers.latest, self.offers.made) = (Some(lesson), Some(floor));
        }
    }
}
