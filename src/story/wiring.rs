//! What a known mechanism does, in words.

use super::{bearing, count};
use crate::content::Id;
use crate::content::script::{Condition, Consequence, Place, Trigger, When};
use crate::game::{PlayerView, Wire};
use crate::grid::{Area, Pos};

/// A sentence for each known trigger that a cell sets off, or that changes it.
pub fn wiring_text(view: &PlayerView, pos: Pos) -> Vec<String> {
    let mut sentences: Vec<_> = view.wires(pos).iter().filter_map(|wire| sentence(view, wire, pos)).collect();
    sentences.dedup();
    sentences
}

fn sentence(view: &PlayerView, wire: &Wire, pos: Pos) -> Option<String> {
    let Trigger { when, delay, foretold, then, .. } = wire.trigger;
    let effects: Vec<_> =
        then.iter().zip(&wire.to).filter_map(|(it, place)| effect(view, it, place.as_ref(), pos)).collect();
    let effects = if wire.trigger.is_foretold() { foretold.to_string() } else { effects.join(", and ") };
    let device = match wire.from.iter().find(|area| area.contains(pos)).or(wire.from.first()) {
        Some(area) if !area.contains(pos) => {
            let at = area.centre();
            format!("the {} {} of it", view.name_at(at).map_or("place", Id::as_str), bearing(pos, at))
        }
        _ => "it".to_owned(),
    };
    let cause = match when {
        _ if wire.from.is_empty() => "In time".to_owned(),
        When::Use(_) => format!("Work {device}"),
        When::Enter(_) => format!("Step on {device}"),
        When::Leave(_) => format!("Step off {device}"),
        When::If(condition) if wants_weight(condition) == Some(false) => {
            format!("With no weight on {device}")
        }
        _ => format!("With weight on {device}"),
    };
    let later =
        if delay.get() > 0 { format!("{} later, ", count(delay.get(), "turn")) } else { String::new() };
    (!effects.is_empty()).then(|| format!("{cause}: {later}{effects}."))
}

/// Whether the first plate in a condition must be down for it to hold.
fn wants_weight(condition: &Condition) -> Option<bool> {
    match condition {
        Condition::Weighed(_) | Condition::In(..) => Some(true),
        Condition::Not(inner) => wants_weight(inner).map(|wants| !wants),
        Condition::Any(several) | Condition::All(several) => several.iter().find_map(wants_weight),
        _ => None,
    }
}

fn effect(view: &PlayerView, consequence: &Consequence, place: Option<&Place>, pos: Pos) -> Option<String> {
    let area = place.and_then(|place| place.areas().min_by_key(|area| !area.contains(pos)));
    let at = area.map(Area::centre);
    let there = match (area, at) {
        (Some(area), Some(at)) if !area.contains(pos) => format!(" {}", bearing(pos, at)),
        (Some(_), _) => " here".to_owned(),
        _ => String::new(),
    };
    let who = |name: &Id| {
        let monster = view.known_monsters().find(|it| Some(it.pose.pos) == at);
        monster.map_or(name, |it| &view.content.monsters[it.demeanour.kind].id).to_string()
    };
    Some(match consequence {
        Consequence::Terrain(_, kind) => format!("{kind}{there}"),
        Consequence::Change(_, from, to) => format!("each {from}{there} becomes {to}"),
        Consequence::Light(_) => format!("lamps{there} are lit"),
        Consequence::Douse(_) => format!("lamps{there} go out"),
        Consequence::Noise(_, loudness) => format!("a noise{there} carries {loudness} steps"),
        Consequence::Spawn(monster) => format!("a {} comes on{there}", monster.kind),
        Consequence::Send(patrol) => format!("a {} comes on{there}", patrol.kind),
        Consequence::Patrol(name, stops) => match stops.first() {
            Some(&stop) => format!("the {} goes {} of here", who(name), bearing(pos, stop)),
            None => format!("the {} stands still", who(name)),
        },
        Consequence::Post(name, place) => format!("the {} goes to the {place}", who(name)),
        Consequence::Face(name, dir) => format!("the {} faces {dir}", who(name)),
        Consequence::Rouse(name) => format!("the {name} is set after you"),
        Consequence::Give(thing) => format!("you get the {thing}"),
        Consequence::Put(_, thing) => format!("the {thing} is left{there}"),
        Consequence::Remove(_) => format!("what lies{there} is taken away"),
        Consequence::Win => "the job is done".to_owned(),
        Consequence::Lose(_) => "the job is lost".to_owned(),
        _ => return None,
    })
}
