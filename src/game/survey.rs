//! What the checker asks of a whole night at once. The cost follows the monsters and lights, not the map.

use super::Simulation;
use super::mind::{PATROL_LIMIT, Planner};
use crate::grid::Pos;

/// The most cells that are searched to find patrols that go too far.
const MOST_EFFORT: i32 = 10_000_000;

impl Simulation {
    /// A patrol gives up on a way that it has not found among this many cells.
    pub const PATROL_LIMIT: usize = PATROL_LIMIT as usize;

    /// The cells, each once, to which [`Self::reveal`] gives a danger of being noticed.
    pub fn watched(&self) -> Vec<Pos> {
        self.world.watched(true)
    }

    /// Each monster, and the number of its waypoint, for which it would give up looking for the way.
    pub fn distant_waypoints(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut planner = Planner::new(&self.world.stage);
        self.world.crowd.all().iter().enumerate().filter_map(move |(number, monster)| {
            let (round, gait) = (&monster.beat.patrol, self.world.content().monsters[monster.kind].gait);
            let starts = [&monster.beat.post.pos].into_iter().chain(round);
            let mut legs = starts.zip(round.iter().chain(round.first()));
            let leg = legs.position(|(&from, &to)| {
                planner.effort() < MOST_EFFORT && planner.is_too_far(from, gait, to)
            })?;
            Some((number, leg % round.len()))
        })
    }
}
