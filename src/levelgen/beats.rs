//! Where the watch stands and walks: drawn to what is worth guarding, spread out, and clear of the start.

use super::dice::Dice;
use super::landmarks::{Landmarks, ways_after};
use super::plan::{Plot, Role};
use super::site::Site;
use super::ways::MoveGraph;
use crate::content::{Gait, Mark};
use crate::fov::{Algorithm, Field, Radius};
use crate::grid::{Flood, Grid, Pos};

/// No monster starts or patrols within this many steps of the start,
const QUIET_STEPS: i32 = 5;
/// nor within this many cells of it with a clear view, nor within twice that in the same room.
const QUIET_SIGHT: i32 = 8;
/// A patrol's way may be this much longer than the shortest and still miss the quiet ground.
const DETOUR: i32 = 2;
/// The shortest and longest walk between two waypoints of a patrol. A long round makes for long waits.
const LEG: (i32, i32) = (5, 12);
/// Stations are added wherever the rooms leave a gap wider than this.
const STATION_SPACING: i32 = 4;
/// A monster makes stations within this many steps less appealing to the next.
const ELBOW_ROOM: i32 = 9;

/// A place to stand, or to pause on a patrol.
#[derive(Clone, Copy)]
pub struct Station {
    pub at: Pos,
    /// The plot that it is in, if any.
    pub plot: Option<usize>,
    pub mark: Option<Mark>,
    /// How much it wants watching, less what the monsters so far have given it.
    pub appeal: i32,
}

pub struct Beats {
    pub stations: Vec<Station>,
    pub quiet: Grid<bool>,
    walkers: MoveGraph,
    /// Steps from the quiet ground, for anything that a monster of any gait could pass.
    from_quiet: Flood,
}

impl Beats {
    pub fn new(site: &Site, plots: &[Plot], landmarks: &Landmarks, dice: &mut Dice) -> Self {
        let walkers = MoveGraph::of_monster(site, Gait::Walks);
        let walked = walkers.flood(landmarks.start);
        let mut view = Field::default();
        view.compute(&site.opacity(), landmarks.start, Radius::clamped(QUIET_SIGHT), Algorithm::Sealed);
        let room = plots.iter().find(|plot| plot.role == Role::Start).map(|plot| plot.rect);
        let shares_the_room = |pos| {
            room.is_some_and(|room| room.contains(pos)) && landmarks.start.steps_to(pos) <= 2 * QUIET_SIGHT
        };
        let quiet = Grid::from_fn(site.size(), |pos| {
            view.contains(pos)
                || shares_the_room(pos)
                || walked.steps(pos).is_some_and(|steps| steps <= QUIET_STEPS)
        });
        let quiet_cells = quiet.iter().filter(|(_, quiet)| **quiet).map(|(pos, _)| pos);
        let from_quiet = MoveGraph::of_any_monster(site).flood_within(quiet_cells, i32::MAX, |_| true);

        let mut spots: Vec<(Pos, Option<Mark>)> = Vec::new();
        for &(at, mark) in plots.iter().flat_map(|plot| &plot.marks) {
            // Stretching a room copies its marks, and a monster on each copy would make a huddle.
            let is_a_copy =
                |&(other, same): &(Pos, _)| same == Some(mark) && at.steps_to(other) <= STATION_SPACING;
            if matches!(mark, Mark::Post | Mark::Waypoint(_)) && !spots.iter().any(is_a_copy) {
                spots.push((at, Some(mark)));
            }
        }
        let mut open = walked.cells.clone();
        dice.shuffle(&mut open);
        open.sort_by_cached_key(|&pos| pos.neighbours().filter(|&beside| !site.is_clear(beside)).count());
        let mut covered = Grid::filled(site.size(), false);
        let cover = |covered: &mut Grid<bool>, at: Pos| {
            let around = super::rect::Rect::new(at.x, at.y, 1, 1).inset(-STATION_SPACING, -STATION_SPACING);
            for pos in around.cells() {
                if let Some(cell) = covered.get_mut(pos) {
                    *cell = true;
                }
            }
        };
        spots.iter().for_each(|&(at, _)| cover(&mut covered, at));
        for at in open {
            if !covered[at] && site.is_vacant(at) {
                cover(&mut covered, at);
                spots.push((at, None));
            }
        }
        spots.retain(|&(at, _)| walked.reaches(at) && site.is_vacant(at) && !quiet[at]);

        let off_route = detours(site, landmarks);
        let station = |(at, mark): (Pos, Option<Mark>)| {
            let plot = plots.iter().position(|plot| plot.rect.contains(at));
            let worth = plot.map_or(0, |plot| match plots[plot].role {
                Role::Goal(_) => 70,
                // One who stopped there would spoil its keeper's puzzle.
                _ if plots[plot].has_keeper => -100,
                Role::Prize(_) => -20,
                Role::Exit | Role::Hall => 15,
                _ => 10 * i32::from(plots[plot].marked(Mark::Loot).next().is_some()),
            });
            let is_near_a_goal =
                landmarks.goals.iter().any(|target| target.at.steps_to(at) <= STATION_SPACING);
            let worth = worth + 30 * i32::from(is_near_a_goal);
            Station { at, plot, mark, appeal: worth + (30 - 2 * off_route(at)).max(0) + dice.between(0, 15) }
        };
        Self { stations: spots.into_iter().map(station).collect(), quiet, walkers, from_quiet }
    }

    /// Whether every short way between two cells this many steps apart misses the quiet ground.
    fn misses_the_start(&self, a: Pos, b: Pos, steps: i32) -> bool {
        let through_it = self.from_quiet.steps(a).zip(self.from_quiet.steps(b)).map(|(a, b)| a + b);
        through_it.is_none_or(|detour| detour > steps + DETOUR)
    }

    /// A loop of two or three stations, beginning at `first`.
    pub fn patrol(&self, site: &Site, ways: &MoveGraph, first: Pos, dice: &mut Dice) -> Option<Vec<Pos>> {
        let mut route = vec![first];
        let mut onward: Vec<_> = self.stations.iter().filter(|station| site.is_vacant(station.at)).collect();
        onward.retain(|station| station.mark != Some(Mark::Post));
        while route.len() < 3 {
            let last = route[route.len() - 1];
            let flood = ways.flood_within([last], LEG.1, |_| true);
            let is_a_leg = |to: Pos, steps: i32| steps >= LEG.0 && self.misses_the_start(last, to, steps);
            onward.retain(|station| flood.steps(station.at).is_some_and(|steps| is_a_leg(station.at, steps)));
            let Some(next) = onward.iter().max_by_key(|station| station.appeal + dice.between(0, 30)) else {
                break;
            };
            route.push(next.at);
        }
        (route.len() > 1).then_some(route)
    }

    /// The round that a room's drawing numbers, if it can be walked.
    pub fn round(&self, site: &Site, ways: &MoveGraph, plot: &Plot) -> Option<Vec<Pos>> {
        let route: Vec<_> = (1..=9).filter_map(|number| plot.marked(Mark::Waypoint(number)).next()).collect();
        let can_walk = |(&from, &to): (&Pos, &Pos)| {
            let steps = ways.flood_within([from], 2 * from.steps_to(to) + LEG.1, |_| true).steps(to);
            site.is_vacant(from) && steps.is_some_and(|steps| self.misses_the_start(from, to, steps))
        };
        (route.len() > 1 && route.iter().zip(route.iter().cycle().skip(1)).all(can_walk)).then_some(route)
    }

    /// Makes the stations near a monster's route less appealing to the next monster.
    pub fn occupy(&mut self, route: &[Pos]) {
        let near = self.walkers.flood_within(route.iter().copied(), ELBOW_ROOM, |_| true);
        for station in &mut self.stations {
            station.appeal -= near.steps(station.at).map_or(0, |steps| 15 + 4 * (ELBOW_ROOM - steps));
        }
    }
}

/// For any cell, how many steps it adds to the thief's shortest way from the start by each goal to the exit.
fn detours(site: &Site, landmarks: &Landmarks) -> impl Fn(Pos) -> i32 + use<> {
    let ways = ways_after(site, landmarks.goals.len());
    let goals = landmarks.goals.iter().map(|target| target.at);
    let stops = [landmarks.start].into_iter().chain(goals).chain([landmarks.exit]);
    let flood_around = |stop: Pos| {
        ways.flood_within(stop.neighbours().filter(|&pos| site.is_walkable(pos)), i32::MAX, |_| true)
    };
    let floods: Vec<_> = stops.map(flood_around).collect();
    fn by_way_of(leg: &[Flood], pos: Pos) -> Option<i32> {
        Some(leg[0].steps(pos)? + leg[1].steps(pos)?)
    }
    let direct = |leg: &[Flood]| leg[1].cells.first().and_then(|&end| by_way_of(leg, end)).unwrap_or(0);
    move |pos| {
        floods
            .windows(2)
            .filter_map(|leg| Some(by_way_of(leg, pos)? - direct(leg)))
            .min()
            .unwrap_or(100)
            .max(0)
    }
}
