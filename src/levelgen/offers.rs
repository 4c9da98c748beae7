//! What a floor offers beside its heist: a choice of gifts as he comes in, and a second way out at a price.

use super::site::Site;
use super::vault::Vault;
use super::ways::MoveGraph;
use super::{Dice, Order};
use crate::content::script::{Condition, Consequence, Place, Script, Trigger, When, builtin};
use crate::content::{Gait, Id, Num, Purpose};
use crate::grid::{Dir, Pos};

/// He has no more steps than this to take, to reach a cache.
const CACHE_STEPS: i32 = 3;
/// The counter that says whether one has been opened.
const OPENED: &str = "cache opened";

/// Sets a cache for each shelf in the walls nearest the start. To open one is to lose the rest.
pub fn caches(site: &mut Site, start: Pos, order: &Order) -> Option<Script> {
    let (def, opened) = (site.def.caches.as_ref()?, Id::new(OPENED));
    let near = MoveGraph::of_monster(site, Gait::Walks).flood_within([start], CACHE_STEPS, |_| true);
    let is_masonry = |site: &Site, at| site.at(at).is_some_and(|it| it.is_wall() && !it.can_change());
    let mut walls = near.cells.iter().flat_map(|at| Dir::CARDINAL.map(|dir| at.step(dir)));
    let (mut script, mut niches) = (Script::default(), Vec::new());
    for _ in def.shelves.iter() {
        let at = walls.find(|&at| is_masonry(site, at) && !niches.contains(&at))?;
        niches.push(at);
    }
    let names = Vec::from_iter((1..=niches.len()).map(builtin::cache));
    let mut emptied = vec![Consequence::Set(opened.clone(), Num::clamped(1))];
    emptied.extend(names.iter().map(|name| Consequence::Terrain(name.clone(), def.empty.clone())));
    let mut cased = vec![Consequence::Set(opened.clone(), Num::default())];

    // One shuffle serves the whole night, so that each floor has the next thing on each shelf.
    let dice = &mut Dice::new(order.seed.stream(Purpose::Job, 0, 2));
    for ((shelf, name), at) in def.shelves.iter().zip(names).zip(niches) {
        let mut things = Vec::from_iter(&shelf.things);
        dice.shuffle(&mut things);
        let Some(thing) = things.into_iter().cycle().nth(order.depth.into()) else { continue };
        site.terrain[at] = site.kind(&def.terrain);
        let then = [&[Consequence::Give(thing.clone())], &shelf.then[..], &emptied].concat();
        let is_shut = Condition::Not(Box::new(Condition::AtLeast(opened.clone(), Num::clamped(1))));
        script
            .triggers
            .push(Trigger { given: vec![is_shut], ..Trigger::once(When::Use(name.clone()), then) });
        cased.push(Consequence::Chart(name.clone()));
        script.places.insert(name, Place::cell(at));
    }
    script.triggers.push(Trigger::once(When::Start, cased));
    Some(script)
}

/// Opens the floor's hatch where the vault has a place for one.
pub fn hatch(site: &mut Site, vault: &Vault) -> Option<Script> {
    let (def, room) = (site.def.hatch.as_ref()?, &vault.stamps[0]);
    let (name, at) = (Id::new(builtin::HATCH), room.cell(room.room.marked('>').next()?));
    site.terrain[at] = site.kind(&def.terrain);
    let toll = Trigger::once(When::EscapeBy(name.clone()), def.then.clone());
    Some(Script {
        places: [(name, Place::cell(at))].into(),
        triggers: vec![Trigger { foretold: def.foretold.clone(), ..toll }],
    })
}
