//! Levers, gates and locks that do not do what their author meant.

use super::can_be_finished;
use crate::content::{
    Blueprint, Content, Finding, Goal, Id, Passage, Reach, Severity, Subject, TerrainDef, TerrainTrait, belt,
};
use crate::grid::{Dir, Pos};

/// How many separate places beside a lever are tried before the map is given the benefit of the doubt.
const MOST_TRIED: usize = 4;

/// Why one of a terrain's traits never takes effect, if so.
pub(super) fn idle_trait(at: Pos, def: &TerrainDef) -> Option<String> {
    let fault = def.traits.iter().find_map(|feature| match feature {
        TerrainTrait::Lever(_) if def.lever().is_none() => Some("is never pulled"),
        TerrainTrait::Heals { .. } if !def.is_handled() => Some("never heals"),
        TerrainTrait::Locked { .. } if def.holds_thief() => Some("stops nobody"),
        _ => None,
    })?;
    let cause = if def.passage == Passage::Solid {
        "it opens as a door instead"
    } else {
        "its `passage` is not Solid"
    };
    Some(format!("the {} at {at} {fault}, because {cause}", def.id))
}

/// A lever also changes gates that stood open. This finds one that must be pulled, and then shuts the way.
pub(super) fn dropped_gate(
    blueprint: &Blueprint,
    content: &Content,
    present: &[(Pos, &TerrainDef)],
) -> Option<Finding> {
    let (at, gate, dropped) = present.iter().find_map(|&(at, gate)| {
        let dropped = &content.terrain[content.terrain.find(gate.gate()?)?];
        (gate.passage != Passage::Solid && !dropped.holds_thief()).then_some((at, gate, dropped))
    })?;
    let unpulled = changed(blueprint, content, TerrainDef::lever);
    let before = Reach::of(&unpulled, content);
    if can_be_finished(&unpulled, content, &before) {
        return None;
    }

    let mut pulled = changed(blueprint, content, TerrainDef::gate);
    pulled.objective.retain(|goal| *goal != Goal::PullLever);
    let levers = blueprint.terrain.iter().filter(|&(_, &kind)| content.terrain[kind].lever().is_some());
    let sides = levers.flat_map(|(lever, _)| Dir::ALL.map(|dir| lever.step(dir)));
    let mut sides: Vec<Pos> = sides.filter(|&side| before.contains(side)).collect();
    for _ in 0..MOST_TRIED {
        let Some(side) = sides.pop() else { break };
        let after = resumed(&pulled, content, &before, side);
        let reach = Reach::of(&after, content);
        if can_be_finished(&after, content, &reach) {
            return None;
        }
        sides.retain(|&other| !reach.contains(other));
    }
    let message = format!(
        "a lever must be pulled, but that turns the {} at {at} into {} and shuts the way",
        gate.id, dropped.id
    );
    let finding = Finding::new(Severity::Error, Subject::Cell(at), message);
    let finding =
        finding.help("a lever changes every gate on the floor: put it beyond this one, or add a way round");
    sides.is_empty().then_some(Finding { for_want_of_a_thing: true, ..finding })
}

/// The map with each terrain turned into what `becomes` names.
fn changed(blueprint: &Blueprint, content: &Content, becomes: fn(&TerrainDef) -> Option<&Id>) -> Blueprint {
    let next = |(kind, def)| becomes(def).and_then(|id| content.terrain.find(id)).unwrap_or(kind);
    let by_kind: Vec<_> = content.terrain.iter().map(next).collect();
    let mut changed = blueprint.clone();
    blueprint.terrain.iter().for_each(|(at, kind)| changed.terrain[at] = by_kind[kind.index()]);
    changed
}

/// The map for a thief who starts at `from`, with all that he could have gathered `before`.
pub(super) fn resumed(blueprint: &Blueprint, content: &Content, before: &Reach, from: Pos) -> Blueprint {
    let mut resumed = Blueprint { start: Some(from), ..blueprint.clone() };
    for (item, _) in resumed.items.iter_mut().zip(&before.items).filter(|(_, reached)| **reached) {
        item.0 = from;
    }
    for (monster, _) in resumed.monsters.iter_mut().zip(&before.belts).filter(|(_, reached)| **reached) {
        resumed.items.extend(belt(monster, content).into_iter().map(|pickup| (from, pickup)));
        monster.holds = Some(Vec::new());
    }
    resumed
}
