//! What the checker asks of a whole night at once. The cost follows the monsters and lights, not the map.

use super::Simulation;
use super::light::{self, Holder, Source};
use super::mind::{PATROL_LIMIT, Planner};
use super::senses::{Figure, Standpoint, Watcher, will_be_beside};
use crate::content::{Habit, TerrainDef};
use crate::fov::Field;
use crate::grid::{Area, Grid, Pos};

/// The most cells that are searched to find patrols that go too far.
const MOST_EFFORT: i32 = 10_000_000;

impl Simulation {
    /// A patrol gives up on a way that it has not found among this many cells.
    pub const PATROL_LIMIT: usize = PATROL_LIMIT as usize;

    /// The cells, each once, to which [`Self::reveal`] gives a danger of being noticed.
    pub fn watched(&self) -> Vec<Pos> {
        let world = &self.world;
        let (content, stage, vision) = (world.content(), &world.stage, world.vision);
        let (lit, figure) = (self.lit_next(), Figure::of(&world.thief, content));
        let is_wall = |pos| stage.ground(pos).is_some_and(TerrainDef::is_wall);
        let (mut is_watched, mut watched) = (Grid::filled(stage.size(), false), Vec::new());
        let throng = world
            .crowd
            .all()
            .iter()
            .filter(|it| it.is_standing() && content.monsters[it.kind].has(&Habit::Throngs));
        let throng: Vec<_> = throng.map(|it| [it.pose.pos, it.next.pos]).collect();
        let mut gaze = Field::default();
        for monster in world.crowd.all().iter().filter(|it| !it.demeanour().is_harmless(content)) {
            let watcher = Watcher::new(content, monster.next, monster.demeanour());
            watcher.look(&mut gaze, stage.opacity(), vision.algorithm);
            for pos in gaze.iter().chain([monster.next.pos]) {
                let is_noticed = |ground: &TerrainDef| {
                    let standpoint = Standpoint {
                        pos,
                        ground,
                        shone_on: lit[pos],
                        moved: true,
                        thronged: throng.iter().any(|&steps| will_be_beside(steps, pos)),
                    };
                    let quarry = figure.quarry(&standpoint, is_wall);
                    (pos == monster.next.pos && pos != monster.pose.pos)
                        || watcher.check(&gaze, stage.opacity(), vision.stealth, &quarry).is_some()
                };
                if !is_watched[pos] && stage.ground(pos).is_some_and(|it| it.holds_thief() && is_noticed(it))
                {
                    is_watched[pos] = true;
                    watched.push(pos);
                }
            }
        }
        watched
    }

    fn lit_next(&self) -> Grid<bool> {
        let (world, size) = (&self.world, self.world.stage.size());
        let (mut lit, mut field) = (Grid::filled(size, false), Field::default());
        for source in light::sources(world, Area { corner: Pos::default(), size }) {
            let at =
                if let Holder::Monster(id) = source.holder { world.crowd[id].next.pos } else { source.at };
            Source { at, ..source }.cast(
                &mut field,
                world.content(),
                world.stage.opacity(),
                world.vision.algorithm,
            );
            field.for_each(|pos| lit[pos] = true);
        }
        lit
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
