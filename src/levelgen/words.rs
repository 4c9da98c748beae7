//! Fills in `{goal}`, `{prize room}` and the like, in the words of clues and ticks.

use crate::content::script::{Condition, Part, Trigger, builtin};
use crate::content::{Content, Id, Prose, Text};
use crate::grid::Dir;

/// Stands for "the one or the other".
const PRIZES: &str = "{prizes}";

/// A goal, a prize or a defence, and where it is.
pub struct Subject {
    /// What stands in the braces.
    pub key: &'static str,
    pub name: Id,
    pub room: Id,
    /// The side of the floor that it is on.
    pub side: Dir,
}

#[derive(Default)]
pub struct Subjects(pub Vec<Subject>);

impl Subjects {
    fn prizes(&self) -> impl Iterator<Item = &Subject> {
        self.0.iter().filter(|it| [builtin::PRIZE, builtin::SECOND_PRIZE].contains(&it.key))
    }

    /// `None` if it speaks of something which this floor lacks.
    pub fn fill(&self, mut trigger: Trigger) -> Option<Trigger> {
        let mut is_true = true;
        let mut fill = |mut text: String| {
            for Subject { key, name, room, side } in &self.0 {
                text = text
                    .replace(&format!("{{{key}}}"), name.as_str())
                    .replace(&format!("{{{key} room}}"), room.as_str())
                    .replace(&format!("{{{key} side}}"), &side.to_string());
            }
            if let Some(prizes) =
                self.prizes().map(|it| format!("the {}", it.name)).reduce(|a, b| a + " or " + &b)
            {
                text = text.replace(PRIZES, &prizes);
            }
            is_true &=
                ["{goal", "{prize", "{second prize", "{first defence"].iter().all(|gap| !text.contains(gap));
            text
        };
        trigger.foretold = Text::new(&fill(trigger.foretold.to_string()));
        trigger.visit(&mut |part| {
            if let Part::Words(words) = part {
                *words = Prose::new(&fill(words.to_string()));
            }
        });
        is_true.then_some(trigger)
    }

    /// The trigger, which is yet to be filled in, for only as long as the thief lacks the things that it speaks of.
    pub fn until_taken(&self, mut trigger: Trigger, content: &Content) -> Trigger {
        let mut text = trigger.foretold.to_string();
        trigger.visit(&mut |part| {
            if let Part::Words(words) = part {
                text += &words.to_string();
            }
        });
        let named = self.0.iter().filter(|subject| text.contains(&format!("{{{}}}", subject.key)));
        let named = named.chain(self.prizes().filter(|_| text.contains(PRIZES)));
        let things = named.map(|subject| subject.name.clone()).filter(|id| content.pickup(id).is_some());
        trigger.given.extend(things.map(|id| Condition::Not(Box::new(Condition::Has(id)))));
        trigger
    }
}
