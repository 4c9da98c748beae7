//! Names in triggers and goals that stand for nothing, and triggers that can never fire.

use std::collections::BTreeSet;

use super::builtin::*;
use super::{Condition, Consequence, Firing, GoalDef, MonsterSpec, Name, Part, Trigger, When};
use crate::content::files::{Guess, guess};
use crate::content::{Blueprint, Content, Finding, Id, Reach, Severity, Subject, Thing};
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
        let mut learnt = Self { counters: [Id::new(ALERT)].into(), ..Self::default() };
        learnt.learn(content.triggers());
        Self {
            places: [EVERYWHERE, START, EXIT].map(Id::new).into(),
            monsters: [THIEF, ANYONE].map(Id::new).into(),
            counters: learnt.counters,
        }
    }

    pub fn on_generated_floors(content: &Content) -> Self {
        let mut known = Self::anywhere(content);
        known.places.extend(
            [
                GOAL,
                GOAL_DOOR,
                GOAL_ROOM,
                PRIZE,
                PRIZE_ROOM,
                SECOND_PRIZE,
                FIRST_DEFENCE,
                BACK_DOOR,
                HATCH,
                SIDE_DOOR,
                SIDE_ROOM,
                FAR_ROOM,
            ]
            .map(Id::new),
        );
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
        let watched = if let When::If(condition) = &trigger.when { Some(condition) } else { None };
        if trigger.given.iter().chain(watched).any(|condition| depth(condition) > DEEPEST_CONDITION) {
            let message = format!("conditions are nested more than {DEEPEST_CONDITION} deep");
            return vec![(Id::default(), message, "keep part of it in a counter".to_owned())];
        }
        trigger.names().into_iter().filter_map(mistake).take(8).collect()
    }
}

/// A save holds triggers deeper in its brackets than a map does, and must still be read.
const DEEPEST_CONDITION: usize = 12;

fn depth(condition: &Condition) -> usize {
    1 + match condition {
        Condition::Not(inner) => depth(inner),
        Condition::Any(several) | Condition::All(several) => several.iter().map(depth).max().unwrap_or(0),
        _ => 0,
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
    let (known, firing) = (Known::on_map(blueprint, content), Firing::new(blueprint, content, reach));
    let mut findings = Vec::new();
    let mentioning = goals.iter().map(|(_, goal)| goal).chain(&blueprint.script.triggers);
    let read = std::cell::LazyCell::new(|| counters_read(content, mentioning.cloned()));
    for (subject, trigger) in goals.iter().map(|(subject, goal)| (*subject, goal)).chain(triggers) {
        let mistakes = known.mistakes(trigger, content);
        let never = if mistakes.is_empty() { firing.hindrance(trigger) } else { None };
        // A campaign's triggers are on all its floors, and need not fire on each.
        let never = never.filter(|_| !content.campaigns.iter().any(|(_, it)| it.triggers.contains(trigger)));
        for consequence in trigger.then.iter().filter(|_| mistakes.is_empty()) {
            let Consequence::Assign(goal) = consequence else { continue };
            let why = firing.out_of_reach(goal).map(|why| format!("this goal can never be met: {why}"));
            findings.extend(why.map(|why| Finding::new(Severity::Error, subject, why)));
        }
        findings.extend(never.map(|why| {
            Finding::new(Severity::Warning, subject, format!("this trigger can never fire: {why}"))
        }));
        findings.extend(mistakes.into_iter().map(|(id, message, advice)| Finding {
            for_want_of_a_thing: trigger.names().contains(&(Name::Monster, id.clone())),
            word: Some(id),
            ..Finding::new(Severity::Error, subject, message).help(advice)
        }));
        findings.extend(
            misplaced(trigger, blueprint, content).map(|why| Finding::new(Severity::Error, subject, why)),
        );
        let written = trigger.names().into_iter().filter(|(role, _)| *role == Name::CounterWritten);
        for (_, id) in written.filter(|(_, id)| !read.contains(id)) {
            let advice = match guess(id.as_str(), read.iter().map(Id::as_str)) {
                Some(Guess::Likely(name)) => format!("did you mean \"{name}\"?"),
                _ => "ask for it with AtLeast, or with a Count goal".to_owned(),
            };
            let finding =
                Finding::new(Severity::Warning, subject, format!("nothing reads the counter \"{id}\""));
            findings.push(Finding { word: Some(id), ..finding.help(advice) });
        }
        if let (When::Every(turns), false, []) = (&trigger.when, trigger.repeat, &trigger.given[..]) {
            let finding =
                Finding::new(Severity::Warning, subject, format!("this fires only once, on turn {turns}"));
            findings.push(finding.help(format!("add `repeat: true`, or write Turn({turns})")));
        }
        if findings.len() > 100 {
            break;
        }
    }
    findings
}

/// The counters that these triggers or any part of the content asks for.
fn counters_read(content: &Content, own: impl Iterator<Item = Trigger>) -> BTreeSet<Id> {
    let scenes = content.campaigns.iter().flat_map(|(_, campaign)| campaign.mentions());
    let feats = content.feats.iter().flat_map(|(_, feat)| feat.script());
    let goals = content.jobs.iter().flat_map(|(_, job)| job.script());
    let goals = goals.chain(content.contracts.iter().flat_map(|(_, contract)| contract.script()));
    let all = own.chain(content.triggers()).chain(scenes).chain(feats).chain(goals);
    let read = all.flat_map(|trigger| trigger.names()).filter(|(role, _)| *role == Name::CounterRead);
    let answers = content.campaigns.iter().flat_map(|(_, campaign)| &campaign.opponent.answers);
    read.map(|(_, id)| id).chain(answers.map(|answer| answer.id.clone())).chain([Id::new(ALERT)]).collect()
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
    if let Some(at) = off_map {
        return Some(format!("{at} is off the map"));
    }
    let ground = |at: Pos| &content.terrain[blueprint.terrain[at]];
    let may_open = |at: Pos| blueprint.rebuilt().any(|area| area.contains(at));
    let walled_in = |stops: &[Pos]| {
        let is_shut = |&&at: &&Pos| ground(at).is_barrier() && !ground(at).can_change() && !may_open(at);
        stops.iter().find(is_shut).map(|&at| format!("no patrol can stop in the {} at {at}", ground(at).id))
    };
    trigger.then.iter().find_map(|consequence| match consequence {
        Consequence::Spawn(MonsterSpec { kind, at, patrol, .. }) => {
            let fits = Thing::Monster(content.monsters.find(kind)?).can_stand_in(ground(*at), content);
            (!fits && !may_open(*at))
                .then(|| format!("the {kind} at {at} cannot be in the {}", ground(*at).id))
                .or_else(|| walled_in(patrol))
        }
        Consequence::Patrol(_, stops) => walled_in(stops),
        Consequence::Change(_, from, to) => {
            let (from, to) = (Thing::named(from, content)?, Thing::named(to, content)?);
            (!from.can_become(to, content)).then(|| CHANGES.to_owned())
        }
        _ => None,
    })
}

const CHANGES: &str = "Change turns a terrain into a terrain, a monster into one of the same gait, or a light \
                       into one that has a body if the first has";
