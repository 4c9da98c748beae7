//! What a known mechanism does, in words.

use super::phrases::unnumbered;
use super::{bearing, count};
use crate::content::script::{Condition, Consequence, Place, Trigger, When, builtin};
use crate::content::{Id, Passage, TerrainDef};
use crate::game::{Mechanism, PlayerView, Wire};
use crate::grid::{Area, Dir, Pos};

/// A sentence for each known trigger that a cell sets off, or that changes it.
pub fn wiring_text(view: &PlayerView, pos: Pos) -> Vec<String> {
    let mut sentences = Vec::from_iter(view.wires(pos).iter().filter_map(|wire| sentence(view, wire, pos)));
    sentences.dedup();
    sentences
}

/// What a mechanism is for and what it costs, in a few words: "puts out the lamps".
pub fn purpose(view: &PlayerView, mechanism: &Mechanism) -> String {
    let is_an_exit = view.memory.ground(&view.content, mechanism.at).is_some_and(TerrainDef::is_exit);
    match (is_an_exit, mechanism.price) {
        (true, price) if !price.is_free() => format!("lets you out, for {price}"),
        (_, price) if price.is_free() => deed(view, mechanism),
        (_, price) if !mechanism.effect.price().is_free() => format!("costs {price}"),
        (_, price) => format!("{}, for {price}", deed(view, mechanism)),
    }
}

fn deed(view: &PlayerView, mechanism: &Mechanism) -> String {
    use Consequence::*;
    let (content, target) = (&*view.content, mechanism.targets.first().copied());
    let who = |name| name_of(view, name, target);
    let can_enter = |id| content.terrain.find(id).map(|kind| content.terrain[kind].holds_thief());
    match mechanism.effect {
        Terrain(_, kind) => {
            let is_a_way = can_enter(kind) == Some(true);
            match target.and_then(|at| view.memory.ground(content, at)).filter(|it| !it.holds_thief()) {
                Some(gap) if is_a_way && gap.passage == Passage::Gap => format!("bridges the {}", gap.id),
                Some(barrier) if is_a_way => format!("opens the {}", barrier.id),
                _ if is_a_way => "opens a way".to_owned(),
                _ => format!("shuts a way with a {kind}"),
            }
        }
        Change(_, from, to) if can_enter(from) == Some(false) && can_enter(to) == Some(true) => {
            format!("opens the {from}")
        }
        Change(_, from, to) => {
            // "Drowsy sentinel" names a state of a kind.
            let is_a_kind = |word| word == from.as_str() || content.monsters.find(&Id::new(word)).is_some();
            match to.as_str().split_once(' ').filter(|(_, rest)| is_a_kind(*rest)) {
                Some((state, _)) => format!("makes the {from} {state}"),
                None => format!("turns the {from} to {to}"),
            }
        }
        Light(_) => "lights the lamps".to_owned(),
        Douse(_) => "puts out the lamps".to_owned(),
        Spawn(monster) => format!("brings a {}", monster.kind),
        Send(patrol) => format!("brings a {}", patrol.kind),
        Patrol(name, _) => format!("moves the {}", who(name)),
        Post(name, _) => format!("calls the {} away", who(name)),
        Face(name, _) => format!("turns the {}", who(name)),
        Rouse(name) => format!("rouses the {}", spoken(name)),
        Give(thing) => format!("has the {thing}"),
        Put(_, thing) => format!("gives up the {thing}"),
        Remove(_) => "takes something away".to_owned(),
        Noise(..) => "makes a noise".to_owned(),
        Lose(_) => "loses the job".to_owned(),
        _ => "does the job".to_owned(),
    }
}

/// The gifts and the priced ways out that he knows of.
pub fn offers_text(view: &PlayerView) -> Option<String> {
    let mechanisms = view.mechanisms();
    let gift = |it: &Mechanism| {
        let price = if it.price.is_free() { String::new() } else { format!(" for {}", it.price) };
        Some(format!("the {}{price} ({})", it.gift()?, Dir::toward(view.thief.pos, it.at)?))
    };
    let gifts = mechanisms.iter().filter_map(gift).reduce(|one, other| format!("{one} or {other}"));
    let exits = mechanisms.iter().filter_map(|it| {
        let exit = view.memory.ground(&view.content, it.at).filter(|ground| ground.is_exit())?;
        Some(format!("A {} {}.", exit.id, purpose(view, it)))
    });
    gifts.map(|it| format!("Pick {it}.")).into_iter().chain(exits).reduce(|all, one| format!("{all} {one}"))
}

/// A mechanism's name and purpose, and where both ends are from the thief.
pub fn mechanism_text(view: &PlayerView, mechanism: &Mechanism) -> String {
    let (here, name) = (view.thief.pos, view.bare_ground(mechanism.at).map_or("", |it| it.id.as_str()));
    let there = mechanism.targets.first().map(|&at| format!(" ({})", bearing(here, at))).unwrap_or_default();
    format!("the {name} ({}) {}{there}", bearing(here, mechanism.at), purpose(view, mechanism))
}

/// The kind of the monster that is known to be there, or else the script's name for it, without its number.
fn name_of(view: &PlayerView, name: &Id, at: Option<Pos>) -> String {
    if let Some(monster) = view.known_monsters().find(|it| Some(it.pose.pos) == at) {
        let kind = view.content.monsters[monster.demeanour.kind].id.as_str();
        // A name that begins with the kind goes on to say which one.
        let is_fuller = spoken(name).strip_prefix(kind).is_some_and(|rest| rest.starts_with(' '));
        return if is_fuller { spoken(name) } else { kind }.to_owned();
    }
    spoken(name).to_owned()
}

/// A script's name for a monster, worded to follow "the".
fn spoken(name: &Id) -> &str {
    if name.as_str() == builtin::ANYONE { "watch" } else { unnumbered(name) }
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
        When::EscapeBy(_) => format!("Leave by {device}"),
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
    let who = |name| name_of(view, name, at);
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
        Consequence::Post(name, _) => format!("the {} is called away", who(name)),
        Consequence::Face(name, dir) => format!("the {} faces {dir}", who(name)),
        Consequence::Rouse(name) => format!("the {} is set after you", spoken(name)),
        Consequence::Give(thing) => format!("you get the {thing}"),
        Consequence::Put(_, thing) => format!("the {thing} is left{there}"),
        Consequence::Remove(_) => format!("what lies{there} is taken away"),
        Consequence::Hurt(_) | Consequence::Pay(_) => format!("you lose {}", consequence.price()),
        Consequence::Win => "the job is done".to_owned(),
        Consequence::Lose(_) => "the job is lost".to_owned(),
        _ => return None,
    })
}
