//! What must hold between the parts of a state. Each part has already been checked alone.

use std::collections::HashSet;
use std::hash::Hash;

use super::{Flaw, ensure};
use crate::content::Content;
use crate::content::map::MOST_MONSTERS;
use crate::game::world::{Monster, MonsterId, World};
use crate::game::{KnownMonster, Memory, Phase, Run, RunKind, Tag, Thief};
use crate::levelgen::Leg;

/// Each change of the watch may add a patrol, up to the most that `rules.ron` can ask for.
const MOST_RELIEFS: usize = 100;

pub fn check(world: &World, run: &Run, memory: &Memory) -> Result<(), Flaw> {
    check_progress(run, world.briefing.floor.into(), world.content())?;
    check_thief(&world.thief, run).map_err(|flaw| flaw.in_field("thief"))?;
    let monsters = world.crowd.all();
    ensure(monsters.len() <= MOST_MONSTERS + MOST_RELIEFS, "monsters", "there are too many")?;
    ensure(are_distinct(monsters.iter().filter_map(|monster| monster.tag)), "monsters", "two share a tag")?;
    let moving = monsters.iter().filter(|monster| monster.next.pos != monster.pose.pos);
    ensure(are_distinct(moving.map(|monster| monster.next.pos)), "monsters", "two step into one cell")?;
    let is_own = |(known, tag): (&KnownMonster, usize)| {
        known.image.as_ref().is_none_or(|image| image.monster.tag == Some(Tag(tag)))
    };
    ensure(memory.acquaintances.iter().zip(0..).all(is_own), "acquaintances", "an image has another's tag")?;
    world.crowd.iter().try_for_each(|(id, monster)| {
        check_monster(id, monster, world, memory).map_err(|flaw| flaw.at(id.0).in_field("monsters"))
    })
}

fn check_progress(run: &Run, floor: usize, content: &Content) -> Result<(), Flaw> {
    ensure(
        run.campaign.as_ref().is_none_or(|id| content.campaigns.find(id).is_some()),
        "run.campaign",
        "there is no such campaign",
    )?;
    let is_staged = |leg: &Leg| {
        run.campaign(content)
            .stage(&leg.stage)
            .is_some_and(|stage| leg.floor.map_or(stage.map.is_some(), |floor| stage.pool.contains(&floor)))
    };
    ensure(run.route.iter().all(is_staged), "run.route", "the campaign has no such stage")?;
    ensure(
        floor == run.route.len().max(1) && (run.kind == RunKind::LoneMap) == run.route.is_empty(),
        "briefing.floor",
        "there is no such floor",
    )?;
    let left_behind = floor - usize::from(run.phase == Phase::Sneaking);
    ensure(run.record.len() == left_behind, "run.record", "the floors left behind do not lead to this one")?;
    ensure(
        !run.ways_on(content).is_empty() || !matches!(run.phase, Phase::Fence(_)),
        "run.phase",
        "no fence follows this floor",
    )
}

fn check_thief(thief: &Thief, run: &Run) -> Result<(), Flaw> {
    ensure(thief.health <= thief.max_health, "health", "there is more than `max_health`")?;
    ensure(thief.health > 0 || run.ending().is_some(), "health", "there is none, yet the run goes on")?;
    ensure(are_distinct(&thief.satchel), "satchel", "an item is listed twice")?;
    ensure(are_distinct(thief.tools.iter().map(|slot| slot.kind)), "tools", "a tool is listed twice")?;
    ensure(are_distinct(&thief.talents), "talents", "a talent is listed twice")
}

fn check_monster(id: MonsterId, monster: &Monster, world: &World, memory: &Memory) -> Result<(), Flaw> {
    let here = monster.pose.pos;
    let alone = world.crowd.standing_at(here) == Some(id) && world.thief.pos != here;
    ensure(alone || !monster.is_standing(), "pose", "somebody else stands in that cell")?;
    ensure(here.steps_to(monster.next.pos) <= 1, "next", "that is more than a step away")?;
    ensure(monster.beat.leg < monster.beat.patrol.len().max(1), "beat.leg", "there is no such waypoint")?;
    let is_known = monster.tag.is_none_or(|tag| memory.known_monster(tag).is_some());
    ensure(is_known, "tag", "there is no such acquaintance")
}

fn are_distinct<T: Hash + Eq>(values: impl IntoIterator<Item = T>) -> bool {
    let mut met = HashSet::new();
    values.into_iter().all(|value| met.insert(value))
}
