//! Names in triggers and goals that stand for nothing, and triggers that can never fire.

use std::collections::BTreeSet;

use super::builtin::*;
use super::{Condition, Consequence, GoalDef, Name, Part, Trigger, When};
use crate::content::files::{Guess, guess};
use crate::content::{Blueprint, Content, Finding, Id, Reach, Severity, Subject, Thing, belt};
use crate::grid::Pos;

/// The places, monsters' names and counters that triggers may speak of.
#[derive(Clone, Debug, Default)]
pub struct Known {
    pub places: BTreeSet<Id>,
    pub monsters: BTreeSet<Id>,
    pub counters: BTreeSet<Id>,
}

impl Known {
    /// What there is on any floor, with every counter that some part of the content sets.
    pub fn anywhere(content: &Content) -> Self {
        let mut known = Self {
            places: [EVERYWHERE, START, EXIT].map(Id::new).into(),
            monsters: [THIEF, ANYONE].map(Id::new).into(),
            counters: [Id::new(ALERT)].into(),
        };
        known.learn(content.triggers());
        known.monsters = [THIEF, ANYONE].map(Id::new).into();
        known
    }

    pub fn on_generated_floors(content: &Content) -> Self {
        let mut known = Self::anywhere(content);
        known.places.extend([GOAL, GOAL_DOOR, GOAL_ROOM, PRIZE, PRIZE_ROOM].map(Id::new));
        known
    }

    pub fn on_map(blueprint: &Blueprint, content: &Content) -> Self {
        let mut known = Self::anywhere(content);
        known.places.extend(blueprint.script.places.keys().cloned());
        known.monsters.extend(blueprint.monsters.iter().filter_map(|monster| monster.name.clone()));
        known.learn(blueprint.script.triggers.iter().cloned());
        known
    }

    /// Adds the names and counters that these triggers bring about.
    pub fn learn(&mut self, triggers: impl IntoIterator<Item = Trigger>) {
        for (role, id) in triggers.into_iter().flat_map(|trigger| trigger.names()) {
            match role {
                Name::NewMonster => _ = self.monsters.insert(id),
                Name::CounterWritten => _ = self.counters.insert(id),
                _ => {}
            }
        }
    }

    /// Each name in the trigger that stands for nothing, with a message and advice.
    pub fn mistakes(&self, trigger: &Trigger, content: &Content) -> Vec<(Id, String, String)> {
        let kinds = || content.monsters.iter().map(|(_, def)| &def.id);
        let mistake = |(role, id): (Name, Id)| {
            let is_monster = self.monsters.contains(&id) || content.monsters.find(&id).is_some();
            let (message, valid, otherwise): (_, Vec<&Id>, _) = match role {
                Name::Defined(sort) if !content.defines(sort, &id) => {
                    let advice = content.advice_on(&id, &[sort]);
                    return Some((id.clone(), format!("no {sort} is called \"{id}\""), advice));
                }
                Name::Place | Name::Spot
                    if !(self.places.contains(&id) || role == Name::Spot && is_monster) =>
                {
                    (
                        format!("no place is called \"{id}\""),
                        self.places.iter().collect(),
                        "name it under `places`",
                    )
                }
                Name::Monster if !is_monster => (
                    format!("no monster has the name \"{id}\""),
                    self.monsters.iter().chain(kinds()).collect(),
                    "give a monster that `name`",
                ),
                Name::CounterRead if !self.counters.contains(&id) => (
                    format!("nothing adds to the counter \"{id}\""),
                    self.counters.iter().collect(),
                    "raise it in a trigger, with Add",
                ),
                _ => return None,
            };
            let advice = match guess(id.as_str(), valid.into_iter().map(Id::as_str)) {
                Some(Guess::Likely(name)) => format!("did you mean \"{name}\"?"),
                _ => otherwise.to_owned(),
            };
            Some((id, message, advice))
        };
        trigger.names().into_iter().filter_map(mistake).take(8).collect()
    }
}

pub fn review_script(blueprint: &Blueprint, content: &Content, reach: &Reach) -> Vec<Finding> {
    let goals = blueprint.objective.iter().enumerate().map(|(index, goal)| (Subject::Goal(index), goal));
    let goals = goals
        .chain(blueprint.bonus.iter().enumerate().map(|(index, bonus)| (Subject::Bonus(index), &bonus.goal)));
    let goals: Vec<_> =
        goals.map(|(subject, goal)| (subject, GoalDef::of(goal, content).as_trigger())).collect();
    let triggers = blueprint
        .script
        .triggers
        .iter()
        .enumerate()
        .map(|(index, trigger)| (Subject::Trigger(index), trigger));
    let known = Known::on_map(blueprint, content);
    let mut findings = Vec::new();
    for (subject, trigger) in goals.iter().map(|(subject, goal)| (*subject, goal)).chain(triggers) {
        let mistakes = known.mistakes(trigger, content);
        let never = if mistakes.is_empty() { never_fires(trigger, blueprint, content, reach) } else { None };
        findings.extend(never.map(|why| {
            Finding::new(Severity::Warning, subject, format!("this trigger can never fire: {why}"))
        }));
        findings.extend(mistakes.into_iter().map(|(id, message, advice)| Finding {
            word: Some(id),
            ..Finding::new(Severity::Error, subject, message).help(advice)
        }));
        findings.extend(
            misplaced(trigger, blueprint, content).map(|why| Finding::new(Severity::Error, subject, why)),
        );
        if findings.len() > 100 {
            break;
        }
    }
    findings
}

fn misplaced(trigger: &Trigger, blueprint: &Blueprint, content: &Content) -> Option<String> {
    let mut off_map: Option<Pos> = None;
    trigger.clone().visit(&mut |part| {
        if let Part::Cell(at) = part
            && !blueprint.terrain.size().contains(*at)
        {
            off_map = Some(*at);
        }
    });
    off_map.map(|at| format!("{at} is off the map")).or_else(|| trigger.then.iter().find_map(|consequence| match consequence {
Consequence::Spawn(monster) => {
let ground = &content.terrain[blueprint.terrain[monster.at]];
let may_open = blueprint.script.consequences().any(|it| matches!(it, Consequence::Terrain(place, _) if blueprint.area(place).is_some_and(|area| area.contains(monster.at))));
let fits = may_open || Thing::Monster(content.monsters.find(&monster.kind)?).can_stand_in(ground, content);
(!fits).then(|| format!("the {} at {} cannot be in the {}", monster.kind, monster.at, ground.id)) }
Consequence::Change(_, from, to) => {
let [from, to] = [from, to].map(|id| Thing::named(id, content).map(|thing| std::mem::discriminant(&thing)));
(from != to).then(|| "Change turns a terrain into a terrain, a light into a light, or a monster into a monster".to_owned()) }
_ => None }))
}

fn never_fires(trigger: &Trigger, blueprint: &Blueprint, content: &Content, reach: &Reach) -> Option<String> {
    let exists = |id: &Id| {
        let Some(pickup) = content.pickup(id) else { return true };
        blueprint.items.iter().any(|&(_, lying)| lying == pickup)
            || blueprint.monsters.iter().any(|monster| belt(monster, content).contains(&pickup))
            || blueprint.promised(content).contains(&pickup)
    };
    let contradicts =
        |condition: &Condition| matches!(condition, Condition::Not(inner) if trigger.given.contains(inner));
    let lacking = trigger.given.iter().find_map(|condition| match condition {
        Condition::Has(item) if content.items.find(item).is_some() && !exists(item) => Some(item),
        _ => None,
    });
    match &trigger.when {
        _ if trigger.given.iter().any(contradicts) => Some("its conditions rule each other out".to_owned()),
        When::Enter(place) | When::Leave(place) | When::Use(place)
            if blueprint.start.is_some() && !reach.sets_off(&trigger.when, blueprint) =>
        {
            Some(format!("the thief cannot get to \"{place}\""))
        }
        When::Take(item) if !exists(item) => Some(format!("there is no {item} on the map")),
        When::Bell if blueprint.bell == Some(0) => Some("this map has no bell".to_owned()),
        When::Alarm
            if blueprint.monsters.is_empty()
                && !blueprint
                    .script
                    .consequences()
                    .any(|it| matches!(it, Consequence::Spawn(_) | Consequence::Send(_))) =>
        {
            Some("there is nobody to raise an alarm".to_owned())
        }
        _ => lacking.map(|item| format!("there is no {item} on the map")),
    }
}
