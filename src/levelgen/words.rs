//! Fills in `{goal}`, `{prize room}` and the like, in the words of clues and ticks.

use crate::content::script::{Part, Trigger};
use crate::content::{Id, Prose, Text};
use crate::grid::Dir;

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

    /// The names of those that a trigger mentions, before it is filled in.
    pub fn spoken_of(&self, trigger: &Trigger) -> Vec<Id> {
        let mut names = Vec::new();
        trigger.clone().visit(&mut |part| {
            if let Part::Words(words) = part {
                let is_named =
                    |subject: &&Subject| words.to_string().contains(&format!("{{{}}}", subject.key));
                names.extend(self.0.iter().filter(is_named).map(|subject| subject.name.clone()));
            }
        });
        names
    }
}
