//! The one account of where a thief can get to, with his kit and his load, if nobody watches. The checker asks it
//! of a blueprint, and the warning before a move that would strand him asks it of what he remembers.
//!
//! Walking, doors, keys, levers, vaults and dashes are exact. Tools are counted generously, so that no
//! heist built on one is refused: each charge opens every way that one charge could.

mod explorer;
mod kit;

pub use explorer::{Reach, ReachMap};
pub use kit::Kit;

use super::script::{Consequence, Firing, Trigger};
use super::{Blueprint, Content, Gait, Passage, Pickup, PlacedMonster};
use crate::grid::Pos;

impl ReachMap<'_> {
    pub fn of(blueprint: &Blueprint, content: &Content) -> Self {
        let mut kit = Kit::of(blueprint, content);
        for pickup in blueprint.promised(content) {
            kit.add(pickup, content);
        }
        let belts = blueprint.monsters.iter().map(|monster| {
            (monster.patrol.iter().copied().chain([monster.at]).collect(), belt(monster, content))
        });
        Self {
            terrain: blueprint.terrain.clone(),
            obstacles: obstacles(blueprint, content).collect(),
            items: blueprint.items.clone(),
            belts: belts.collect(),
            start: blueprint.start,
            kit,
            is_known: &|_| true,
            may_be_dark: &|_| true,
        }
    }
}

impl Reach {
    /// Triggers are counted generously too: whatever one could open, once it could fire, stays open.
    pub fn of(blueprint: &Blueprint, content: &Content) -> Self {
        let opens = |trigger: &&Trigger| {
            trigger.then.iter().any(|it| matches!(it, Consequence::Terrain(..) | Consequence::Change(..)))
        };
        let mut waiting: Vec<_> = blueprint.script.triggers.iter().filter(opens).collect();
        let (mut reach, mut opened) =
            (ReachMap::of(blueprint, content).explore(content), std::borrow::Cow::Borrowed(blueprint));
        for round in 1..=if waiting.is_empty() { 0 } else { MOST_ROUNDS } {
            let firing = Firing::new(blueprint, content, &reach);
            let fired: Vec<_> = waiting
                .extract_if(.., |trigger| round == MOST_ROUNDS || firing.is_possible(trigger))
                .collect();
            if fired.is_empty() {
                break;
            }
            fired
                .iter()
                .flat_map(|trigger| &trigger.then)
                .for_each(|consequence| _ = open(opened.to_mut(), consequence, content));
            reach = ReachMap::of(&opened, content).explore(content);
        }
        reach
    }
}

/// After this many rounds of one trigger opening the way to another, the rest are taken to fire.
const MOST_ROUNDS: usize = 8;

fn open(blueprint: &mut Blueprint, consequence: &Consequence, content: &Content) -> Option<()> {
    let (place, from, to) = match consequence {
        Consequence::Terrain(place, to) => (place, None, to),
        Consequence::Change(place, from, to) => (place, Some(content.terrain.find(from)?), to),
        _ => return None,
    };
    let to = content
        .terrain
        .find(to)
        .filter(|&to| content.terrain[to].passage != Passage::Solid || content.terrain[to].can_change())?;
    for at in blueprint.place(place)?.positions() {
        let old = blueprint.terrain[at];
        if from.is_none_or(|from| from == old)
            && (!content.terrain[old].holds_thief() || content.terrain[to].is_exit())
        {
            blueprint.terrain[at] = to;
        }
    }
    Some(())
}

/// What is on a monster's belt.
pub fn belt(monster: &PlacedMonster, content: &Content) -> Vec<Pickup> {
    let of_its_kind =
        || content.monsters[monster.kind].holds.iter().filter_map(|id| content.pickup(id)).collect();
    monster.holds.clone().unwrap_or_else(of_its_kind)
}

/// The cells where nobody can ever stand, for a light or a rooted monster is there.
pub(super) fn obstacles<'a>(
    blueprint: &'a Blueprint,
    content: &'a Content,
) -> impl Iterator<Item = Pos> + 'a {
    let lights = blueprint.lights.iter().filter(|light| content.lights[light.kind].blocks_the_way());
    let rooted =
        blueprint.monsters.iter().filter(|monster| content.monsters[monster.kind].gait == Gait::Rooted);
    lights.map(|light| light.at).chain(rooted.map(|monster| monster.at))
}
