//! When two moments of a night count as the same.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::content::script::{Condition, Consequence, GoalDef, Trigger, When, builtin};
use crate::content::{Blueprint, Content, Goal, Habit, Perk, Sense};
use crate::game::world::{Evidence, Monster, ScriptState, World};
use crate::game::{Action, Manner, ResolvedAction, Stance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// The same cell, turn and belongings, with about as much amiss.
    Rough,
    /// The same in all that bears on what happens next, with the turn counted round a period.
    Exact { period: i32 },
}

pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// After how many turns the habits that go by the clock all come round together, if that is soon.
pub(super) fn period(blueprint: &Blueprint, content: &Content) -> Option<i32> {
    let kinds = blueprint.monsters.iter().map(|monster| &content.monsters[monster.kind]);
    let periods = kinds.flat_map(|def| {
        let habits = def.habits.iter().map(|habit| match habit {
            Habit::Sweeps(turns) => 8 * turns.get(),
            Habit::GlancesBack(turns) => turns.get(),
            Habit::Naps { awake, asleep } => awake.get() + asleep.get(),
            Habit::SeeksLight(_) => 16,
            _ => 1,
        });
        habits.chain(def.senses.iter().map(|sense| if matches!(sense, Sense::Smell { .. }) { 2 } else { 1 }))
    });
    let script = blueprint
        .script
        .triggers
        .iter()
        .map(|trigger| if let When::Every(turns) = trigger.when { turns.get() } else { 1 });
    let perks = content.items.iter().flat_map(|(_, def)| &def.perks);
    let perks = perks.chain(content.talents.iter().flat_map(|(_, def)| &def.perks)).chain(&blueprint.perks);
    let storms = perks.map(|perk| if let Perk::Lightning(turns) = perk { turns.get() } else { 1 });
    let newcomers = blueprint
        .script
        .consequences()
        .any(|it| matches!(it, Consequence::Spawn(_) | Consequence::Send(_) | Consequence::Change(..)));
    // The exact search has no bell, and knows the clocks of the drawn monsters alone.
    if newcomers || minds_the_bell(blueprint, content) {
        return None;
    }
    periods.chain(script).chain(storms).try_fold(1i32, |all, own| {
        (1..=own)
            .map(|times| all.saturating_mul(times))
            .find(|both| both % own == 0)
            .filter(|&both| both <= 100_000)
    })
}

/// Whether a trigger or a goal could be met by the bell, or by the light, the relief or the alert that it brings.
fn minds_the_bell(blueprint: &Blueprint, content: &Content) -> bool {
    fn minds(condition: &Condition, has_reliefs: bool) -> bool {
        match condition {
            Condition::AtLeast(counter, _) | Condition::Done(GoalDef::Count(counter, ..)) => {
                counter.as_str() == builtin::ALERT
            }
            Condition::Burning(_) => true,
            Condition::In(name, _) => has_reliefs && name.as_str() != builtin::THIEF,
            Condition::Weighed(_) | Condition::Near(..) | Condition::Calm(_) => has_reliefs,
            Condition::Not(inner) => minds(inner, has_reliefs),
            Condition::Any(several) => several.iter().any(|inner| minds(inner, has_reliefs)),
            Condition::Has(_) | Condition::Done(_) | Condition::Gold(_) | Condition::Tonight(_) => false,
        }
    }
    let has_reliefs = blueprint.monsters.iter().any(|monster| monster.patrol.len() > 1)
        || blueprint.script.consequences().any(|it| matches!(it, Consequence::Patrol(..)));
    let goals: Vec<_> =
        blueprint.objective.iter().map(|goal| GoalDef::of(goal, content).as_trigger()).collect();
    let is_minding = |trigger: &Trigger| {
        matches!(trigger.when, When::Bell | When::Alert(_))
            || matches!(&trigger.when, When::If(condition) if minds(condition, has_reliefs))
            || trigger.given.iter().any(|condition| minds(condition, has_reliefs))
    };
    blueprint.bell != Some(0) && blueprint.script.triggers.iter().chain(&goals).any(is_minding)
}

/// The last turn that a trigger or a goal speaks of. Until then, no two turns are alike.
fn horizon(world: &World) -> i32 {
    fn of(condition: &Condition) -> i32 {
        match condition {
            Condition::Done(GoalDef::Within(turns)) => turns.get(),
            Condition::Not(inner) => of(inner),
            Condition::Any(several) => several.iter().map(of).max().unwrap_or(0),
            _ => 0,
        }
    }
    let triggers = world.script.script.written.triggers.iter().map(|trigger| {
        let own = match &trigger.when {
            When::Turn(turn) => turn.get(),
            When::If(condition) => of(condition),
            _ => 0,
        };
        trigger.given.iter().map(of).fold(own, i32::max)
    });
    triggers
        .chain(
            world
                .briefing
                .objective
                .iter()
                .map(|goal| if let Goal::Within(turns) = goal { *turns } else { 0 }),
        )
        .max()
        .unwrap_or(0)
}

fn script(world: &World) -> u64 {
    let ScriptState {
        script,
        fired,
        pending,
        holding,
        jammed,
        counters,
        verdict: _,
        balked: _,
        looked_at: _,
    } = &world.script;
    let spent: Vec<_> = fired.keys().filter(|&&index| !script.written.triggers[index].repeat).collect();
    let due: Vec<_> = pending.iter().map(|(index, turn)| (index, turn - world.turn())).collect();
    digest((spent, due, holding, jammed, counters, world.stage.under()))
}

pub(super) fn exact(world: &World, period: i32) -> u64 {
    // Every field is named, so that a new one stops the build here. The first two never change, the tally
    // bears on nothing but the turn, and only tools, which an exact search does not use, leave devices.
    let World {
        briefing: _,
        vision: _,
        tally: _,
        devices: _,
        stage,
        thief,
        crowd,
        items,
        evidence,
        trail,
        washed,
        script: _,
    } = world;
    let content = world.content();
    let has_nose = |monster: &Monster| {
        content.monsters[monster.kind].senses.iter().any(|sense| matches!(sense, Sense::Smell { .. }))
    };
    let scent = crowd.all().iter().any(has_nose).then_some((trail, washed));
    // A tag is only the number by which the thief knows a monster.
    let monsters: Vec<Monster> =
        crowd.all().iter().map(|monster| Monster { tag: None, ..monster.clone() }).collect();
    let floor = (stage.terrain(), stage.lamps(), items, evidence);
    digest((
        world.turn() % period,
        world.turn().min(horizon(world) + 1),
        script(world),
        thief,
        monsters,
        floor,
        scent,
    ))
}

/// What the thief has done to the floor and its watch, coarsely.
pub(super) fn disturbance(world: &World) -> u64 {
    let astir =
        world.crowd.all().iter().filter(|monster| !matches!(monster.stance(), Stance::Calm | Stance::Asleep));
    let felled: Vec<bool> = world.crowd.all().iter().map(Monster::is_standing).collect();
    let thief = &world.thief;
    let moved: Vec<_> =
        world.evidence.iter().filter(|(_, it)| **it == Evidence::Moved).map(|(at, _)| at).collect();
    digest((
        astir.count().min(1),
        felled,
        moved,
        world.stage.lamps(),
        &thief.tools,
        thief.winded > 0,
        script(world),
    ))
}

/// Where a action leads, as far as can be told without playing it.
pub(super) fn rough(world: &World, situation: u64, action: Action, resolved: ResolvedAction) -> u64 {
    let (to, special) = match resolved {
        ResolvedAction::Wait => (world.thief.pos, None),
        ResolvedAction::Go { to, manner: Manner::Dash } => (to, Some(Action::Wait)),
        ResolvedAction::Go { to, .. } => (to, None),
        ResolvedAction::Haul { to, .. } => (to, Some(action)),
        _ => (world.thief.pos, Some(action)),
    };
    // Standing still and arriving differ only to some senses and floors, but there they are everything.
    digest((world.turn(), situation, to, special, resolved == ResolvedAction::Wait))
}
