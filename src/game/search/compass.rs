//! How far each cell is from the end of a way. It draws the search that way, and never rules anything out.

use std::ops::ControlFlow;

use super::moments::{MomentId, Moments};
use super::query::{Query, Tricks, Until};
use crate::content::{Access, Goal, TerrainDef};
use crate::game::cell_set::CellSet;
use crate::game::table::Table;
use crate::game::world::World;
use crate::grid::{Dir, Grid, PathSearch, Pos};

/// The steps that it is worth going round a cell that is watched, and one that is shut.
const WATCHED: u32 = 4;
const SHUT: u32 = 20;
/// The same for a watched cell, in an estimate that allows for no waits.
const SHUNNED: u32 = 12;
const FAR: u32 = 200;
/// The steps that are supposed to be left while some goal is at no one place.
const GUESS: u32 = 60;
/// What a step that is left costs. Goals draw less, since the way to one often begins elsewhere.
const TO_THE_END: u32 = 4;
const TO_A_GOAL: u32 = 3;
/// What each stare at the end costs, if that has no more cells than a spot.
const STARE: u32 = 120;
const SPOT: usize = 8;
/// The most distances that are kept, which bounds the cost on a huge map.
const MOST_CELLS: usize = 1 << 22;

pub enum Compass {
    /// The shortest way is sought turn by turn.
    None,
    /// There is only one place to go. If it is small, its cells are here too, so that stares at it can be counted.
    Fixed(Grid<u32>, Vec<Pos>),
    /// By way of the goals, for each stage of the job. The thief began on this cell.
    Staged(Pos, Table<u64, Option<Grid<u32>>>),
}

impl Compass {
    pub fn new(world: &World, query: &Query) -> Self {
        let ends = match &query.until {
            _ if query.shortest => return Self::None,
            Until::Escaped if !world.briefing.may_leave(&world.thief) => {
                return Self::Staged(world.thief.pos, Table::default());
            }
            Until::Escaped => exits(world),
            Until::On(cells) => cells.clone(),
            Until::Holding(pickup) => {
                let lying = world.items.iter().filter(|(_, pile)| pile.contains(pickup)).map(|(&at, _)| at);
                let carriers = world.crowd.all().iter().filter(|monster| monster.holds.contains(pickup));
                lying.chain(carriers.flat_map(|monster| monster.beat.stops().iter().copied())).collect()
            }
        };
        if ends.is_empty() {
            return Self::None;
        }
        let mut spot =
            if ends.len() <= SPOT && query.tricks != Tricks::NONE { ends.clone() } else { Vec::new() };
        spot.retain(|&at| world.stage.holds_thief(at));
        Self::Fixed(distances(world, &query.forbidden, WATCHED, &[ends]), spot)
    }

    /// The cost of what is left, from the nearest of these cells.
    pub fn pull(
        &mut self,
        moments: &mut Moments,
        moment: MomentId,
        query: &Query,
        cells: impl Iterator<Item = Pos>,
    ) -> i32 {
        let nearest = |steps: &Grid<u32>| cells.filter_map(|at| steps.get(at).copied()).min().unwrap_or(FAR);
        (match self {
            Self::None => 0,
            Self::Fixed(steps, spot) => {
                let stares = if spot.is_empty() { 0 } else { moments.stares(moment, spot) as u32 };
                TO_THE_END * nearest(steps).min(FAR) + STARE * stares
            }
            Self::Staged(start, stages) => {
                let kept = stages.len();
                let steps = stages.entry(moments[moment].progress.stage).or_insert_with(|| {
                    let world = moments.world(moment);
                    let stops =
                        tour(&world, *start).filter(|_| kept * world.stage.size().area() < MOST_CELLS)?;
                    Some(distances(&world, &query.forbidden, WATCHED, &stops))
                });
                TO_A_GOAL * steps.as_ref().map_or(GUESS, nearest)
            }
        }) as i32
    }
}

/// Each goal that is still to be met, the nearest first, and then the exits. A lever comes before the rest, which
/// may lie behind its gate.
fn tour(world: &World, mut from: Pos) -> Option<Vec<Vec<Pos>>> {
    let (mut left, mut stops) = (Vec::new(), Vec::new());
    for goal in world.briefing.objective.iter().filter(|goal| !world.thief.has_done(goal)) {
        left.push((*goal != Goal::PullLever, world.whereabouts(goal)?));
    }
    while let Some(next) = (0..left.len()).min_by_key(|&it| (left[it].0, from.steps_to(left[it].1))) {
        from = left.remove(next).1;
        stops.push(vec![from]);
    }
    stops.push(exits(world));
    Some(stops)
}

fn exits(world: &World) -> Vec<Pos> {
    let is_exit = |&at: &Pos| world.stage.ground(at).is_some_and(TerrainDef::is_exit);
    world.stage.size().positions().filter(is_exit).collect()
}

/// About how long a way is from where the thief stands through one cell of each stop, if he shuns the cones that
/// there are now.
pub fn estimate(world: &World, forbidden: &[Pos], stops: &[Vec<Pos>]) -> u32 {
    distances(world, forbidden, SHUNNED, stops)[world.thief.pos]
}

/// The length of a way from each cell through one cell of each stop, in order.
fn distances(world: &World, forbidden: &[Pos], toll: u32, stops: &[Vec<Pos>]) -> Grid<u32> {
    let (size, abilities) = (world.stage.size(), world.thief.abilities(world.content()));
    let watched = CellSet::of(size, world.watched(true));
    let forbidden = CellSet::of(size, forbidden.iter().copied());
    let costs = Grid::from_fn(size, |at| {
        let ground = world.stage.ground(at).filter(|_| !forbidden.contains(at))?;
        match abilities.access(ground) {
            Access::Barrier if ground.is_wall() && !ground.can_change() => None,
            Access::Barrier | Access::Gap | Access::Obstacle => Some(SHUT),
            _ => Some(1 + toll * u32::from(watched.contains(at))),
        }
    });
    let cost = |at: Pos| *costs.get(at)?;
    let edge = |from: Pos, dir: Dir| Some((from.step(dir), cost(from.step(dir))?));
    let mut left = Grid::filled(size, 0);
    for cells in stops.iter().rev() {
        let starts = cells.iter().filter(|&&at| cost(at).is_some()).map(|&at| (at, left[at]));
        let search = PathSearch::run(size, starts, edge, |_| 0, |_, _| ControlFlow::Continue(()));
        left = Grid::from_fn(size, |at| search.cost(at).unwrap_or(FAR));
    }
    left
}
