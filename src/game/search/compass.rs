//! How far each cell is from the end of a way that has only one place to go. It draws the search that way, and
//! never rules anything out.

use std::ops::ControlFlow;

use super::cells::Cells;
use super::query::{Query, Until};
use crate::content::{Access, TerrainDef};
use crate::game::world::World;
use crate::grid::{Dir, Grid, PathSearch, Pos};

/// The steps that it is worth going round a cell that is watched as the search begins, and one that is shut.
const WATCHED: u32 = 4;
const SHUT: u32 = 20;
const FAR: u32 = 200;

pub struct Compass(Grid<u32>);

impl Compass {
    pub fn new(world: &World, query: &Query) -> Option<Self> {
        let ends = ends(world, &query.until).filter(|ends| !ends.is_empty() && !query.shortest)?;
        let (size, abilities) = (world.stage.size(), world.thief.abilities(world.content()));
        let watched = Cells::of(size, world.watched(true));
        let forbidden = Cells::of(size, query.forbidden.iter().copied());
        let cost = |at: Pos| {
            let ground = world.stage.ground(at).filter(|_| !forbidden.contains(at))?;
            match abilities.access(ground) {
                Access::Barrier if ground.is_wall() && !ground.can_change() => None,
                Access::Barrier | Access::Gap | Access::Obstacle => Some(SHUT),
                _ => Some(1 + WATCHED * u32::from(watched.contains(at))),
            }
        };
        let edge = |from: Pos, dir: Dir| Some((from.step(dir), cost(from.step(dir))?));
        let starts = ends.into_iter().filter(|&at| cost(at).is_some()).map(|at| (at, 0));
        let search = PathSearch::run(size, starts, edge, |_| 0, |_, _| ControlFlow::Continue(()));
        Some(Self(Grid::from_fn(size, |at| search.cost(at).unwrap_or(FAR).min(FAR))))
    }

    /// From the nearest of these cells.
    pub fn distance(&self, cells: impl Iterator<Item = Pos>) -> i32 {
        cells.filter_map(|at| self.0.get(at).copied()).min().unwrap_or(FAR) as i32
    }
}

fn ends(world: &World, until: &Until) -> Option<Vec<Pos>> {
    Some(match until {
        Until::On(cells) => cells.clone(),
        Until::Holding(pickup) => {
            let lying = world.items.iter().filter(|(_, pile)| pile.contains(pickup)).map(|(&at, _)| at);
            let carriers = world.crowd.all().iter().filter(|monster| monster.holds.contains(pickup));
            lying.chain(carriers.flat_map(|monster| monster.beat.stops().iter().copied())).collect()
        }
        Until::Escaped if world.briefing.may_leave(&world.thief) => {
            let is_exit = |&at: &Pos| world.stage.ground(at).is_some_and(TerrainDef::is_exit);
            world.stage.size().positions().filter(is_exit).collect()
        }
        Until::Escaped => return None,
    })
}
