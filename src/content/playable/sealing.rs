//! Loads and triggers that leave the thief with no way out.

use super::mechanisms::resumed;
use crate::content::script::{Condition, Consequence, Firing, Place, Trigger, When};
use crate::content::{
    Blueprint, Content, Effect, Finding, Goal, Kit, Perk, Pickup, Reach, ReachMap, Severity, Subject,
};
use crate::grid::{Area, Pos};

/// How many separate places he is tried in before a trigger is given the benefit of the doubt.
const MOST_TRIED: usize = 4;
/// Each try explores the whole map, so only this many cells are explored in all.
const MOST_EXPLORED: usize = 2_000_000;
/// He can drag a load off a plate and be through the gate from this far away.
const ARM: i32 = 3;

/// Something that must be taken, and is too heavy for the leap between it and the exit.
pub(super) fn too_heavy(blueprint: &Blueprint, content: &Content, reach: &Reach) -> Option<Finding> {
    blueprint.objective.iter().enumerate().find_map(|(index, goal)| {
        let Goal::Take(item) = *goal else { return None };
        let def = Some(&content.items[item]).filter(|def| def.perks.contains(&Perk::NoDash))?;
        let can_fish = |map: &Blueprint| {
            let lying = map
                .items
                .iter()
                .filter_map(|item| if let Pickup::Tool(tool) = item.1 { Some(tool) } else { None });
            let mut tools = lying.chain(Kit::of(map, content).tools.into_iter().map(|(tool, _)| tool));
            tools.any(|tool| content.tools[tool].effects.contains(&Effect::Snatch))
        };
        let lying = blueprint.items.iter().filter(|it| it.1 == Pickup::Item(item));
        let cells: Vec<Pos> = lying.map(|it| it.0).collect();
        let is_stuck = |&at: &Pos| {
            let mut laden = resumed(
                &Blueprint { terrain: reach.terrain.clone(), ..blueprint.clone() },
                content,
                reach,
                at,
            );
            laden.perks.push(Perk::NoDash);
            !Reach::of(&laden, content).exit
        };
        let is_sure = reach.exit && (1..=MOST_TRIED).contains(&cells.len()) && !can_fish(blueprint);
        (is_sure && cells.iter().all(is_stuck)).then(|| {
            let message = format!(
                "the objective is to take the {}, but it is too heavy for the leap to the exit",
                def.id
            );
            let finding = Finding::new(Severity::Error, Subject::Goal(index), message);
            finding.help("whoever carries it cannot dash: bridge the gap, or add a way round")
        })
    })
}

/// The triggers that can shut the thief in for good, with no word beforehand.
pub fn sealing_triggers(blueprint: &Blueprint, content: &Content) -> Vec<Finding> {
    let can_win = blueprint.script.consequences().any(|it| *it == Consequence::Win);
    if can_win || blueprint.rebuilt().next().is_none() {
        return Vec::new();
    }
    let reach = Reach::of(blueprint, content);
    let firing = Firing::new(blueprint, content, &reach);
    let mut tries = 0..MOST_EXPLORED / blueprint.terrain.size().area().max(1);
    let triggers = blueprint.script.triggers.iter().enumerate().filter(|(_, trigger)| {
        let ends_the_game = trigger.then.iter().any(|it| matches!(it, Consequence::Lose(_)));
        reach.exit && !trigger.is_foretold() && !ends_the_game && firing.is_possible(trigger)
    });
    let findings = triggers.filter_map(|(index, trigger)| {
        tries.clone().next()?;
        let shut = shut_by(trigger, blueprint, content, &reach)?;
        let mut cells = whereabouts(trigger, blueprint, content, &reach);
        cells.retain(|&at| shut.terrain[at] == reach.terrain[at]);
        for _ in tries.by_ref().take(MOST_TRIED) {
            let at = cells.pop()?;
            let from_there = resumed(&shut, content, &reach, at);
            if !Reach::of(&from_there, content).exit {
                let message =
                    format!("this trigger can seal the thief in: from {at} there is then no way out");
                let finding = Finding::new(Severity::Warning, Subject::Trigger(index), message);
                return Some(finding.help("add a way round or a winch inside, or warn him with `foretold`"));
            }
            // What he could open from here may be shut to one on its other side.
            let this_side = ReachMap::of(&from_there, content).explore(content);
            cells.retain(|&other| !this_side.contains(other));
        }
        None
    });
    findings.collect()
}

/// The map with all open that he can open, and then with what the trigger shuts, if it shuts anything.
fn shut_by(trigger: &Trigger, blueprint: &Blueprint, content: &Content, reach: &Reach) -> Option<Blueprint> {
    let mut changes = Vec::new();
    for consequence in &trigger.then {
        let (place, from, to) = match consequence {
            Consequence::Terrain(place, to) => (place, None, to),
            Consequence::Change(place, from, to) => (place, Some(content.terrain.find(from)), to),
            _ => continue,
        };
        let Some(to) = content.terrain.find(to).filter(|&to| !content.terrain[to].holds_thief()) else {
            continue;
        };
        let is_hit = |&at: &Pos| {
            reach.contains(at)
                && from.is_none_or(|from| {
                    [&reach.terrain, &blueprint.terrain].iter().any(|it| from == Some(it[at]))
                })
        };
        changes.extend(
            blueprint.place(place).into_iter().flat_map(Place::positions).filter(is_hit).map(|at| (at, to)),
        );
    }
    if changes.is_empty() {
        return None;
    }
    let mut shut = Blueprint { terrain: reach.terrain.clone(), ..blueprint.clone() };
    for (at, kind) in changes {
        shut.terrain[at] = kind;
    }
    // He cannot count on anybody else to stand on a plate.
    for trigger in &mut shut.script.triggers {
        if let When::If(Condition::Weighed(place)) = &trigger.when {
            trigger.when = When::Enter(place.clone());
        }
    }
    Some(shut)
}

/// Where he can be as the trigger runs.
fn whereabouts(trigger: &Trigger, blueprint: &Blueprint, content: &Content, reach: &Reach) -> Vec<Pos> {
    let kit = Kit::of(blueprint, content);
    let stride = [Effect::Pull, Effect::Flit].iter().map(|it| kit.uses(it, content).1).fold(ARM, i32::max);
    let around = |place, margin| {
        blueprint.place(place).map(|place| place.areas().map(|area| area.grown(margin)).collect())
    };
    let near = match &trigger.when {
        _ if trigger.delay.get() > 0 => None,
        When::Start => Some(blueprint.start.map(|at| Area::around(at, 0)).into_iter().collect()),
        When::Enter(place) | When::If(Condition::Weighed(place)) => around(place, 0),
        When::Use(place) => around(place, 1),
        When::Leave(place) => around(place, stride),
        When::If(Condition::Not(inner)) if let Condition::Weighed(place) = &**inner => around(place, stride),
        When::Take(id) => {
            let lying = blueprint.items.iter().filter(|item| content.pickup_id(item.1) == id);
            Some(lying.map(|item| Area::around(item.0, 0)).collect())
        }
        _ => None,
    };
    let is_near =
        |at: &Pos| near.as_ref().is_none_or(|areas: &Vec<Area>| areas.iter().any(|area| area.contains(*at)));
    reach.cells().iter().copied().filter(is_near).collect()
}
