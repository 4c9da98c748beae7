//! Whether somebody who is to be escorted can be fetched, and can follow the thief out.

use std::ops::ControlFlow;

use super::Inspection;
use crate::content::script::AT_HEEL;
use crate::content::{Gait, Id, PlacedMonster, TerrainDef};
use crate::grid::{Area, Dir, PathSearch, Pos};

/// What stands in the way, worded to follow "who". A misspelt name is reported with the script's others.
pub(super) fn hindrance(map: &Inspection, name: &Id) -> Option<&'static str> {
    let kind = map.content.monsters.find(name);
    if kind.is_some() && map.firing.absent(name).is_some() {
        return Some("is not on the map");
    }
    let is_ward = |it: &&PlacedMonster| it.name.as_ref() == Some(name) || Some(it.kind) == kind;
    let wards: Vec<_> = map.blueprint.monsters.iter().filter(is_ward).collect();
    if wards.iter().any(|ward| !ward.patrol.iter().chain([&ward.at]).any(|&at| map.reach.touches(at))) {
        Some("cannot be reached")
    } else {
        wards.first().filter(|ward| !can_follow(map, ward)).map(|_| "has no way to walk to the exit")
    }
}

/// Whatever could ever open is taken to be open.
fn can_follow(map: &Inspection, ward: &PlacedMonster) -> bool {
    let (terrain, gait) = (&map.blueprint.terrain, map.content.monsters[ward.kind].gait);
    if map.first(TerrainDef::is_exit).is_none() || map.is_won_by_a_trigger() {
        return true;
    }
    let rebuilt: Vec<_> = map.blueprint.rebuilt().collect();
    let is_open = |&at: &Pos| {
        let ground = map.terrain(at);
        ground.admits(gait) || ground.can_change() || rebuilt.iter().any(|area| area.contains(at))
    };
    let edge = |from: Pos, dir: Dir| {
        let to = Some(from.step(dir)).filter(|&to| gait != Gait::Rooted && terrain.size().contains(to));
        to.filter(is_open).map(|to| (to, 1))
    };
    let walked =
        PathSearch::run(terrain.size(), [(ward.at, 0)], edge, |_| 0, |_, _| ControlFlow::Continue(()));
    let exits = terrain.size().positions().filter(|&at| map.terrain(at).is_exit());
    exits.flat_map(|exit| Area::around(exit, AT_HEEL).positions()).any(|at| walked.cost(at).is_some())
}
