//! The floor and the thief as they are before the first turn.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::event::Event;
use super::run::{Run, RunKind};
use super::senses::Vision;
use super::thief::Thief;
use super::turn::{Disclosure, Firing, Turn};
use super::world::{Briefing, World};
use crate::content::script::builtin;
use crate::content::{Blueprint, Content, Difficulty, Id, Kind, Perk, Pickup, ThiefDef};

/// What a floor's triggers did before the first turn, for the thief to learn of.
pub struct Opening {
    pub events: Vec<Event>,
    pub disclosures: Vec<Disclosure>,
    pub firings: Vec<Firing>,
}

/// A map as it begins for a thief with no tools and no gifts.
pub fn empty_handed(content: &Arc<Content>, blueprint: &Blueprint) -> Option<World> {
    blueprint.start?;
    let (bare, run) =
        (Blueprint { kit: None, ..blueprint.clone() }, Run::new(RunKind::LoneMap, Difficulty::Normal));
    let thief = equipped(content, bare.thief, false, run.difficulty);
    Some(open(content, &bare, &run, thief, BTreeMap::new(), Vision::default()).0)
}

pub fn open(
    content: &Arc<Content>,
    blueprint: &Blueprint,
    run: &Run,
    thief: Thief,
    counters: BTreeMap<Id, i32>,
    vision: Vision,
) -> (World, Opening) {
    let mut thief = Thief { pos: blueprint.start.unwrap_or_default(), ..thief };
    let answers = run.opposition.answers(&run.campaign(content).opponent);
    let perks = blueprint.perks.iter().chain(answers.flat_map(|answer| &answer.perks));
    thief.change_perks(content, |thief| thief.passing.extend(perks));
    blueprint.kit.iter().flatten().for_each(|&tool| thief.take(content, Pickup::Tool(tool)));
    blueprint.talents.iter().for_each(|&talent| thief.learn(content, talent));

    let period = blueprint.bell.unwrap_or(content.rules.bell_turns.get());
    let bell = period * content.rules.at(run.difficulty).bell_percent.get() / 100;
    let mut briefing = Briefing::of(content, blueprint, bell, run.seed(), run.floor_ahead());
    let stage = run
        .route
        .last()
        .into_iter()
        .flat_map(|leg| leg.names(content).into_iter().chain([run.campaign(content).id.clone()]));
    briefing.circumstances =
        thief.calling.map(|kind| content.thieves[kind].id.clone()).into_iter().chain(stage).collect();
    briefing.circumstances.push(Id::new(run.difficulty.name()));
    briefing.circumstances.extend(run.opposition.in_force.iter().cloned());
    let mut world = World::new(Arc::clone(content), blueprint, briefing, thief, vision);
    world.script.counters = counters;

    let mut turn = Turn::new(content, &mut world);
    turn.open();
    let Turn { events, mut disclosures, firings, .. } = turn;
    if blueprint.puzzle.is_some() {
        disclosures.push(set_puzzle(&mut world, blueprint));
    }
    (world, Opening { events, disclosures, firings })
}

/// Leaves the thief one use of each entry in the kit, and gives all that there is to know.
fn set_puzzle(world: &mut World, blueprint: &Blueprint) -> Disclosure {
    for slot in &mut world.thief.tools {
        slot.charges =
            blueprint.kit.iter().flatten().filter(|&&tool| tool == slot.kind).count().max(1) as i32;
    }
    world.thief.passing.push(Perk::SeesAll);
    Disclosure::Schedules(Id::new(builtin::ANYONE))
}

/// A new thief, who has his usual kit unless the map gives him another.
pub fn equipped(
    content: &Content,
    calling: Option<Kind<ThiefDef>>,
    has_usual_kit: bool,
    difficulty: Difficulty,
) -> Thief {
    let def = calling.map(|kind| &content.thieves[kind]);
    let health = content.rules.at(difficulty).health.get() + def.map_or(0, |def| def.health.get());
    let mut thief = Thief { calling, ..Thief::new(health.max(1)) };
    def.iter()
        .flat_map(|def| &def.talents)
        .filter_map(|id| content.talents.find(id))
        .for_each(|talent| thief.learn(content, talent));
    let kit =
        def.and_then(|def| def.kit.as_ref()).unwrap_or(&content.rules.kit).iter().filter(|_| has_usual_kit);
    kit.filter_map(|id| content.pickup(id)).for_each(|tool| thief.take(content, tool));
    thief
}
