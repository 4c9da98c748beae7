//! What the names in a script stand for on this floor, and whether its conditions hold.

use crate::content::script::{Condition, Place, builtin};
use crate::content::{Gait, Id, Pickup};
use crate::fov::symmetric_line;
use crate::game::world::{Monster, World};
use crate::game::{Flaming, MonsterId, Stance};

impl World {
    pub fn place(&self, name: &Id) -> Option<Place> {
        self.script.script.written.place(name, self.stage.size())
    }

    /// Those with this name, or of this kind.
    pub fn named<'a>(&'a self, name: &'a Id) -> impl Iterator<Item = (MonsterId, &'a Monster)> {
        let (kind, is_anyone) = (self.content().monsters.find(name), name.as_str() == builtin::ANYONE);
        self.crowd.iter().filter(move |(_, monster)| {
            is_anyone || Some(monster.kind) == kind || monster.name.as_ref() == Some(name)
        })
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        let (content, thief) = (self.content(), &self.thief);
        match condition {
            Condition::Has(id) => match content.pickup(id) {
                Some(Pickup::Item(item)) => thief.satchel.contains(&item),
                Some(Pickup::Tool(tool)) => {
                    thief.tools.iter().any(|slot| slot.kind == tool && slot.charges > 0)
                }
                None => content.talents.find(id).is_some_and(|talent| thief.talents.contains(&talent)),
            },
            Condition::AtLeast(counter, least) => self.script.counter(counter) >= least.get(),
            Condition::In(name, place) => self.place(place).is_some_and(|place| {
                if name.as_str() == builtin::THIEF {
                    place.contains(thief.pos)
                } else {
                    self.named(name).any(|(_, monster)| place.contains(monster.pose.pos))
                }
            }),
            Condition::Not(inner) => !self.holds(inner),
            Condition::Any(several) => several.iter().any(|inner| self.holds(inner)),
            Condition::All(several) => several.iter().all(|inner| self.holds(inner)),
            Condition::Near(name, steps) => {
                self.named(name).any(|(_, monster)| self.is_near(monster, steps.get()))
            }
            Condition::Calm(name) => {
                self.named(name)
                    .map(|(_, monster)| monster.stance() == Stance::Calm)
                    .reduce(|all, one| all && one)
                    == Some(true)
            }
            Condition::Hunting(name) => self.named(name).any(|(_, it)| it.stance() == Stance::Hunting),
            Condition::Weighed(place) => self.place(place).is_some_and(|place| {
                let weighs = |monster: &Monster| {
                    place.contains(monster.pose.pos)
                        && (!monster.is_standing() || content.monsters[monster.kind].gait != Gait::Flies)
                };
                place.contains(thief.pos)
                    || self.crowd.all().iter().any(weighs)
                    || place.select(self.stage.under()).next().is_some()
            }),
            Condition::Burning(place) => self.place(place).is_some_and(|place| {
                place.select(self.stage.lamps()).any(|(_, lamp)| lamp.flaming == Flaming::Burning)
            }),
            Condition::Done(goal) => goal.resolve(content).is_some_and(|goal| self.has_met(&goal)),
            Condition::Gold(least) => thief.gold >= least.get(),
            Condition::Tonight(name) => self.briefing.circumstances.contains(name),
        }
    }

    pub(super) fn is_near(&self, monster: &Monster, steps: i32) -> bool {
        let (here, there) = (self.thief.pos, monster.pose.pos);
        here.steps_to(there) <= steps && symmetric_line(self.stage.opacity(), here, there)
    }
}
