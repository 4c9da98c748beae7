//! What a floor offers beside its heist: one of two tools as he comes in, and a second way out at a price.

use super::Order;
use super::site::Site;
use super::vault::Vault;
use super::ways::MoveGraph;
use crate::content::script::{Consequence, Place, Script, Trigger, When, builtin};
use crate::content::{Gait, Id, Purpose, TerrainDef};
use crate::grid::{Dir, Pos};

/// He has no more steps than this to take, to reach a cache.
const CACHE_STEPS: i32 = 3;
const CACHES: [&str; 2] = ["cache 1", "cache 2"];

/// Sets two caches in the walls nearest the start. To open one is to lose the other.
pub fn caches(site: &mut Site, start: Pos, order: &Order) -> Option<Script> {
    let def = site.def.caches.as_ref()?;
    let is_masonry = |at: &Pos| site.at(*at).is_some_and(|it: &TerrainDef| it.is_wall() && !it.can_change());
    let near = MoveGraph::of_monster(site, Gait::Walks).flood_within([start], CACHE_STEPS, |_| true);
    let mut walls = near.cells.iter().flat_map(|at| Dir::CARDINAL.map(|dir| at.step(dir))).filter(is_masonry);
    let first = walls.next()?;
    let niches = [first, walls.find(|&at| at != first)?];

    // One shuffle serves the whole night, so that each floor has the next two.
    let mut things = Vec::from_iter(&def.things);
    super::Dice::new(order.seed.stream(Purpose::Job, 0, 2)).shuffle(&mut things);
    let things = things.into_iter().cycle().skip(niches.len() * usize::from(order.depth));

    let names = CACHES.map(Id::new);
    let wall_up = |(name, at): (&Id, Pos)| Some(Consequence::Terrain(name.clone(), site.at(at)?.id.clone()));
    let shut = Vec::from_iter(names.iter().zip(niches).filter_map(wall_up));
    let mut script = Script::default();
    for ((name, at), thing) in names.iter().zip(niches).zip(things) {
        site.terrain[at] = site.kind(&def.terrain);
        script.places.insert(name.clone(), Place::cell(at));
        let then = [Consequence::Give(thing.clone())].into_iter().chain(shut.clone()).collect();
        script.triggers.push(Trigger::once(When::Use(name.clone()), then));
        script.triggers.push(Trigger::once(When::Start, vec![Consequence::Chart(name.clone())]));
    }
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
