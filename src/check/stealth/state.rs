//! When two moments of a night count as the same.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::content::{Blueprint, Content, Habit, Sense};
use crate::game::world::{Monster, World};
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
    let mut periods = kinds.flat_map(|def| {
        let habits = def.habits.iter().map(|habit| match habit {
            Habit::Sweeps(turns) => 8 * turns.get(),
            Habit::GlancesBack(turns) => turns.get(),
            Habit::Naps { awake, asleep } => awake.get() + asleep.get(),
            Habit::SeeksLight(_) => 16,
            _ => 1,
        });
        habits.chain(def.senses.iter().map(|sense| if matches!(sense, Sense::Smell { .. }) { 2 } else { 1 }))
    });
    periods.try_fold(1, |all, own| {
        (1..=own).map(|times| all * times).find(|both| both % own == 0).filter(|&both| both <= 100_000)
    })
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
    digest((world.turn() % period, thief, monsters, floor, scent))
}

/// What the thief has done to the floor and its watch, coarsely.
pub(super) fn disturbance(world: &World) -> u64 {
    let astir =
        world.crowd.all().iter().filter(|monster| !matches!(monster.stance(), Stance::Calm | Stance::Asleep));
    let felled: Vec<bool> = world.crowd.all().iter().map(Monster::is_standing).collect();
    let thief = &world.thief;
    digest((astir.count().min(1), felled, world.stage.lamps(), &thief.tools, thief.winded > 0))
}

/// Where a action leads, as far as can be told without playing it.
pub(super) fn rough(world: &World, situation: u64, action: Action, resolved: ResolvedAction) -> u64 {
    let (to, special) = match resolved {
        ResolvedAction::Wait => (world.thief.pos, None),
        ResolvedAction::Go { to, manner: Manner::Dash } => (to, Some(Action::Wait)),
        ResolvedAction::Go { to, .. } => (to, None),
        _ => (world.thief.pos, Some(action)),
    };
    // Standing still and arriving differ only to some senses and floors, but there they are everything.
    digest((world.turn(), situation, to, special, resolved == ResolvedAction::Wait))
}
