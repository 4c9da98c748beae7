//! A floor's clock, and what taking the goal sets off. Both are foretold triggers.

use std::collections::BTreeMap;

use super::SAFE_TURNS;
use super::dice::Dice;
use super::words::Subjects;
use crate::content::script::{Name, Place, Trigger, When, builtin};
use crate::content::{Content, FloorDef, Id, Num, Step};

/// One tick for each number that the floor has any for, in order. `percent` stretches the time between them.
pub fn ticks(def: &FloorDef, setting: &Setting, percent: i32, dice: &mut Dice) -> Vec<Trigger> {
    let (mut triggers, mut unused, mut turn) = (Vec::new(), Vec::from_iter(def.clock.iter()), 0);
    dice.shuffle(&mut unused);
    // One that can be only one tick has first claim on it.
    unused.sort_by_key(|tick| tick.on.len() > 1);
    let last = def.clock.iter().flat_map(|tick| &tick.on).map(|number| number.get()).max().unwrap_or(0);
    for number in 1..=last {
        let due = turn + dice.between(def.tick_turns.0.get(), def.tick_turns.1.get()).max(1);
        // The start is judged safe by normal's clock, so a faster one brings no tick forward into those turns.
        let when = When::Turn(Num::clamped((due * percent / 100).max(due.min(SAFE_TURNS as i32 + 1))));
        let found = unused.iter().enumerate().find_map(|(index, tick)| {
            tick.on.iter().any(|on| on.get() == number).then_some(())?;
            let setup = (!tick.setup.is_empty()).then(|| Trigger::once(When::Start, tick.setup.clone()));
            let steps =
                foretell(&tick.steps, &when).map(|it| setting.subjects.until_taken(it, setting.content));
            Some((index, setting.admit(setup.into_iter().chain(steps))?))
        });
        if let Some((index, mut admitted)) = found {
            unused.remove(index);
            triggers.append(&mut admitted);
            turn = due;
        }
    }
    triggers
}

/// The steps of the floor's back door and of one of its getaways, set off by `when`.
pub fn getaway(def: &FloorDef, setting: &Setting, when: &When, dice: &mut Dice) -> Vec<Trigger> {
    let mut getaways = Vec::from_iter(def.getaways.iter());
    dice.shuffle(&mut getaways);
    let admit = |steps: &Vec<Step>| setting.admit(foretell(steps, when));
    let back_door = def.back_door.as_ref().and_then(|door| admit(&door.steps));
    back_door.into_iter().chain(getaways.into_iter().find_map(admit)).flatten().collect()
}

fn foretell(steps: &[Step], when: &When) -> impl Iterator<Item = Trigger> {
    steps.iter().map(|step| Trigger {
        delay: step.delay,
        foretold: step.foretold.clone(),
        ..Trigger::once(when.clone(), step.then.clone())
    })
}

/// What this floor has for a tick to speak of.
pub struct Setting<'a> {
    pub content: &'a Content,
    pub places: &'a BTreeMap<Id, Place>,
    pub subjects: &'a Subjects,
}

impl Setting<'_> {
    /// The triggers with their words filled in, unless one speaks of something that the floor lacks.
    fn admit(&self, triggers: impl Iterator<Item = Trigger>) -> Option<Vec<Trigger>> {
        let is_here = |(role, id): &(Name, Id)| {
            *role != Name::Place || id.as_str() == builtin::EVERYWHERE || self.places.contains_key(id)
        };
        triggers
            .map(|trigger| self.subjects.fill(trigger).filter(|it| it.names().iter().all(is_here)))
            .collect()
    }
}
