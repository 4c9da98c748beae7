//! Whether a trigger could ever fire on a map. It has the benefit of every doubt.

use std::collections::BTreeSet;

use super::builtin::{ANYONE, THIEF};
use super::{Condition, Consequence, GoalDef, Trigger, When};
use crate::content::{Blueprint, Content, Id, Pickup, Reach, belt};
use crate::grid::Pos;

pub struct Firing<'a> {
    blueprint: &'a Blueprint,
    content: &'a Content,
    reach: &'a Reach,
    present: BTreeSet<&'a Id>,
    within_reach: BTreeSet<&'a Id>,
    /// The names and kinds of the monsters that are there or may come on, and what they may learn to be.
    cast: BTreeSet<&'a Id>,
}

impl<'a> Firing<'a> {
    pub fn new(blueprint: &'a Blueprint, content: &'a Content, reach: &'a Reach) -> Self {
        let lying = blueprint.items.iter().zip(&reach.items).map(|(item, &reached)| (item.1, reached));
        let held = blueprint.monsters.iter().zip(&reach.belts).flat_map(|(monster, &reached)| {
            belt(monster, content).into_iter().map(move |pickup| (pickup, reached))
        });
        let promised = blueprint.promised(content).into_iter().map(|pickup| (pickup, true));
        let pickups: Vec<(Pickup, bool)> = lying.chain(held).chain(promised).collect();
        let id = |&(pickup, _): &(Pickup, bool)| content.pickup_id(pickup);

        let drawn = blueprint.monsters.iter().map(|it| (&content.monsters[it.kind].id, it.name.as_ref()));
        let cast = drawn
            .chain(newcomers(blueprint, content))
            .flat_map(|(kind, name)| name.into_iter().chain([kind]));
        let mut waiting: Vec<&Id> = cast.collect();
        let mut cast = BTreeSet::new();
        while let Some(id) = waiting.pop() {
            if cast.insert(id) {
                waiting.extend(content.monsters.find(id).and_then(|it| content.monsters[it].once_warned()));
            }
        }
        Self {
            blueprint,
            content,
            reach,
            present: pickups.iter().map(id).collect(),
            within_reach: pickups.iter().filter(|it| it.1 || blueprint.start.is_none()).map(id).collect(),
            cast,
        }
    }

    pub fn is_possible(&self, trigger: &Trigger) -> bool {
        self.hindrance(trigger).is_none()
    }

    /// Why it can never fire, if so.
    pub fn hindrance(&self, trigger: &Trigger) -> Option<String> {
        let event = match &trigger.when {
            When::Enter(place) | When::Leave(place) | When::EscapeBy(place) => {
                self.cut_off(place, Reach::contains)
            }
            When::Use(place) => self.cut_off(place, Reach::touches),
            When::Take(pickup) => self.lacking(pickup),
            When::Down(name) | When::Found(name) | When::Saw(name) => self.absent(name),
            When::If(condition) => self.never_holds(condition),
            When::Bell => (self.blueprint.bell == Some(0)).then(|| "this map has no bell".to_owned()),
            When::Alarm => self.cast.is_empty().then(|| "there is nobody to raise an alarm".to_owned()),
            When::Start | When::Turn(_) | When::Every(_) | When::Alert(_) | When::Trick(_) | When::Escape => {
                None
            }
        };
        let is_denied = |it: &Condition| matches!(it, Condition::Not(inner) if trigger.given.contains(inner));
        event.or_else(|| trigger.given.iter().find_map(|condition| self.never_holds(condition))).or_else(
            || trigger.given.iter().any(is_denied).then(|| "its conditions rule each other out".into()),
        )
    }

    /// Why a goal that a trigger assigns can never be met, if so.
    pub fn out_of_reach(&self, goal: &GoalDef) -> Option<String> {
        match goal {
            GoalDef::Take(item) => self.lacking(item),
            GoalDef::Reach(place) => self.cut_off(place, Reach::contains),
            GoalDef::Escort(name) => self.absent(name),
            _ => None,
        }
    }

    /// Why no monster can ever answer to this name, if so.
    pub fn absent(&self, name: &Id) -> Option<String> {
        let is_there = if name.as_str() == ANYONE { !self.cast.is_empty() } else { self.cast.contains(name) };
        (!is_there).then(|| format!("no monster on the map answers to \"{name}\""))
    }

    fn never_holds(&self, condition: &Condition) -> Option<String> {
        match condition {
            // Tools and talents may come with the thief.
            Condition::Has(id) => self.content.items.find(id).and_then(|_| self.lacking(id)),
            Condition::In(name, place) if name.as_str() == THIEF => self.cut_off(place, Reach::contains),
            Condition::In(name, _)
            | Condition::Near(name, _)
            | Condition::Calm(name)
            | Condition::Hunting(name) => self.absent(name),
            Condition::All(several) => several.iter().find_map(|it| self.never_holds(it)),
            Condition::Any(several) => {
                let reasons: Option<Vec<_>> = several.iter().map(|it| self.never_holds(it)).collect();
                Some(reasons?.into_iter().next().unwrap_or_else(|| "Any([]) never holds".to_owned()))
            }
            Condition::AtLeast(..)
            | Condition::Not(_)
            | Condition::Weighed(_)
            | Condition::Burning(_)
            | Condition::Done(_)
            | Condition::Gold(_)
            | Condition::Tonight(_) => None,
        }
    }

    fn cut_off(&self, place: &Id, gets_to: fn(&Reach, Pos) -> bool) -> Option<String> {
        let cells = self.blueprint.start.and(self.blueprint.place(place))?;
        (!cells.positions().any(|at| gets_to(self.reach, at)))
            .then(|| format!("the thief cannot get to \"{place}\""))
    }

    fn lacking(&self, pickup: &Id) -> Option<String> {
        match (self.present.contains(pickup), self.within_reach.contains(pickup)) {
            (false, _) => Some(format!("there is no {pickup} on the map")),
            (true, false) => Some(format!("the thief cannot get to the {pickup}")),
            (true, true) => None,
        }
    }
}

/// The kind and the name of each monster that a trigger may bring on, or turn another into.
fn newcomers<'a>(
    blueprint: &'a Blueprint,
    content: &Content,
) -> impl Iterator<Item = (&'a Id, Option<&'a Id>)> {
    blueprint.script.consequences().filter_map(|consequence| match consequence {
        Consequence::Spawn(monster) => Some((&monster.kind, monster.name.as_ref())),
        Consequence::Send(patrol) => Some((&patrol.kind, patrol.name.as_ref())),
        Consequence::Change(_, _, to) => content.monsters.find(to).map(|_| (to, None)),
        _ => None,
    })
}
