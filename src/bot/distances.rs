//! The cost of getting from each cell to one place, by a thief's moves over an imagined floor.

use std::ops::ControlFlow;

use crate::content::{Abilities, Access, Effect, Gait, is_crack, movement};
use crate::game::world::World;
use crate::grid::{Dir, Grid, PathSearch, Pos};

/// Costs are in tenths of a step.
pub const STEP: u32 = 10;
const LEAP: u32 = 60;
const WATCHED: u32 = 40;

/// What a way keeps clear of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shun {
    Nothing,
    Cones,
}

pub struct Distances(PathSearch);

impl Distances {
    /// To a cell, or to beside it if it cannot be entered. A load counts as a door, and so does a lock that he can pick.
    pub fn to(world: &World, target: Pos, shun: Shun) -> Self {
        let (stage, content, thief) = (&world.stage, world.content(), &world.thief);
        let mut tools = thief.tools.iter().filter(|slot| slot.charges > 0);
        let picks_locks = tools.any(|slot| content.tools[slot.kind].effects.contains(&Effect::Unlock));
        let abilities = Abilities { picks_locks, ..thief.abilities(content) };
        let mut cells = Grid::from_fn(stage.size(), |at| match stage.access(&abilities, at) {
            Some(Access::Barrier) if stage.ground(at).is_some_and(|it| it.movable().is_some()) => {
                (Access::Door, STEP + LEAP)
            }
            access => (access.unwrap_or(Access::Barrier), STEP),
        });
        for statue in world.crowd.all().iter().filter(|it| content.monsters[it.kind].gait == Gait::Rooted) {
            cells[statue.pose.pos].0 = Access::Obstacle;
        }
        if shun == Shun::Cones {
            for at in world.watched(true) {
                cells[at].1 += WATCHED;
            }
        }
        let access = |at| cells.get(at).map_or(Access::Barrier, |cell| cell.0);
        let is_beside =
            |&at: &Pos| access(at).can_enter() && !is_crack(at, target, |it| access(it).is_barrier());
        let ends: Vec<_> = if access(target).can_enter() {
            vec![target]
        } else {
            target.neighbours().filter(is_beside).collect()
        };
        // It runs backwards, so the cell that it leaves is the one that he would enter, and a vault or a leap needs
        // open ground at both ends.
        let edge = |from: Pos, dir: Dir| {
            let to = movement::step_or_leap(access, from, dir, abilities.dash_cells)?;
            let leap = LEAP * u32::from(access(from.step(dir)) == Access::Gap);
            let cost = cells[from].1 + leap + u32::from(dir.is_diagonal());
            (from.steps_to(to) == 1 || access(from) == Access::Open).then_some((to, cost))
        };
        let starts = ends.into_iter().map(|at| (at, 0));
        Self(PathSearch::run(stage.size(), starts, edge, |_| 0, |_, _| ControlFlow::Continue(())))
    }

    pub fn cost_from(&self, pos: Pos) -> Option<u32> {
        self.0.cost(pos)
    }

    pub fn is_within(&self, pos: Pos, steps: u32) -> bool {
        self.cost_from(pos).is_some_and(|cost| cost / STEP <= steps)
    }

    /// The next cell on the way from one.
    pub fn next_from(&self, pos: Pos) -> Option<Pos> {
        let way = self.0.way_back(pos);
        way.get(1)
            .copied()
            .or_else(|| pos.neighbours().find(|&at| !way.is_empty() && self.cost_from(at) == Some(0)))
    }
}
