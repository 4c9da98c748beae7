//! A campaign's opponent, who answers the tricks that the thief leans on.

use serde::Deserialize;

use super::script::{Condition, Consequence, Trigger, When};
use super::{Id, Num, Perk, Text};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub name: Text,
    /// An item. Carried off the floor on which an answer is only ordered, it cancels that answer.
    #[serde(default)]
    pub orders: Option<Id>,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// Also the counter of its tricks, and a name for `Tonight` while it is in force.
    pub id: Id,
    pub about: Text,
    /// Tools and verbs.
    pub to: Vec<Id>,
    #[serde(default)]
    pub perks: Vec<Perk>,
    /// Run at the start of each floor.
    #[serde(default)]
    pub then: Vec<Consequence>,
}

impl Opponent {
    pub fn answer(&self, id: &Id) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.id == *id)
    }

    /// The triggers that count each answer's tricks, and that carry it out.
    pub(super) fn script(&self) -> Vec<Trigger> {
        let mut triggers = Vec::new();
        for Answer { id, to, then, .. } in &self.answers {
            for trick in to {
                let count = vec![Consequence::Add(id.clone(), Num::clamped(1))];
                triggers.push(Trigger { repeat: true, ..Trigger::once(When::Trick(trick.clone()), count) });
            }
            let given = vec![Condition::Tonight(id.clone()), Condition::AtLeast(id.clone(), Num::clamped(1))];
            triggers.push(Trigger { given, ..Trigger::once(When::Start, then.clone()) });
        }
        triggers
    }
}
