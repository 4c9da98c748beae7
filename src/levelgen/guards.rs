//! Chooses a floor's monsters, and gives each a patrol or a post.

use super::beats::{Beats, Station};
use super::dice::Dice;
use super::landmarks::{Landmarks, ways_after};
use super::plan::Plot;
use super::site::Site;
use super::ways::MoveGraph;
use crate::content::{
    Duty, Gait, Kind, Mark, MonsterDef, Pickup, PlacedMonster, Posting, Repose, SIGHT_RADIUS, Sense,
};
use crate::fov::{Algorithm, Cone, Field, Opacity, Radius};
use crate::grid::{Dir, Grid, Pos};

/// How many of the best stations a monster tries before it settles for any place at all.
const TRIES: usize = 12;
/// Draws a sentry to a post that a room's drawing marks, and a round to a room that numbers one.
const MARKED: i32 = 40;
/// Those who keep a post stand at least this many steps apart.
const POST_SPACING: i32 = 4;

struct Recruit {
    kind: Kind<MonsterDef>,
    duty: Duty,
    holds: Option<Vec<Pickup>>,
    /// The goal that it carries, which it must stay near.
    near: Option<Pos>,
}

pub fn post(
    site: &mut Site,
    plots: &[Plot],
    landmarks: &Landmarks,
    lit: &Grid<bool>,
    count: i32,
    (extra_watch, extra): (&[Posting], i32),
    dice: &mut Dice,
) -> Vec<PlacedMonster> {
    let mut recruits = carriers(landmarks);
    recruits.extend(roster(site, &site.def.watch, (count as usize).saturating_sub(recruits.len())));
    recruits.extend(roster(site, extra_watch, extra as usize));
    // Those that block their cell come first, so that the routes of the rest go round them.
    recruits.sort_by_key(|recruit| site.content.monsters[recruit.kind].gait != Gait::Rooted);
    let mut sergeant = Sergeant {
        beats: Beats::new(site, plots, landmarks, dice),
        opacity: site.opacity(),
        thief: ways_after(site, landmarks.goals.len()),
        ways: Vec::new(),
        posts: Vec::new(),
        stared_at: Grid::filled(site.size(), false),
        site,
        plots,
        landmarks,
        lit,
    };
    recruits.into_iter().filter_map(|recruit| sergeant.place(recruit, dice)).collect()
}

fn carriers(landmarks: &Landmarks) -> Vec<Recruit> {
    let carriers = landmarks.goals.iter().filter_map(|target| {
        let (kind, belt) = target.carrier.clone()?;
        Some(Recruit { kind, duty: Duty::Patrol, holds: Some(belt), near: Some(target.at) })
    });
    carriers.collect()
}

/// Postings shared out by weight as seats are by votes: the mix is the same for every seed, and any kind with a
/// fair share is sure to appear.
fn roster(site: &Site, watch: &[Posting], count: usize) -> Vec<Recruit> {
    let (content, mut recruits) = (site.content, Vec::new());
    let postings = watch.iter().filter(|posting| posting.weight.get() > 0);
    let mut seats: Vec<(&Posting, i32)> = postings.map(|posting| (posting, 0)).collect();
    for _ in 0..count {
        let claim =
            |(posting, seats): &&mut (&Posting, i32)| -posting.weight.get() * 100_000 / (2 * seats + 1);
        let Some((posting, seats)) = seats.iter_mut().min_by_key(claim) else { break };
        *seats += 1;
        let holds =
            posting.holds.as_ref().map(|ids| ids.iter().filter_map(|id| content.pickup(id)).collect());
        let kind = content.monsters.find(&posting.kind);
        recruits.extend(kind.map(|kind| Recruit { kind, duty: posting.duty, holds, near: None }));
    }
    recruits
}

struct Sergeant<'s, 'c> {
    site: &'s mut Site<'c>,
    plots: &'s [Plot],
    landmarks: &'s Landmarks,
    lit: &'s Grid<bool>,
    beats: Beats,
    opacity: Opacity,
    thief: MoveGraph,
    ways: Vec<(Gait, MoveGraph)>,
    posts: Vec<Pos>,
    /// The cells that some sentry never takes its eyes off.
    stared_at: Grid<bool>,
}

impl Sergeant<'_, '_> {
    fn place(&mut self, recruit: Recruit, dice: &mut Dice) -> Option<PlacedMonster> {
        let def = &self.site.content.monsters[recruit.kind];
        let duty = if def.gait == Gait::Rooted { Duty::Post } else { recruit.duty };
        let stations = self.best_stations(duty, recruit.near);
        let route = match duty {
            Duty::Patrol | Duty::Round => {
                stations.iter().find_map(|station| self.route(def.gait, duty, station, dice))
            }
            Duty::Post | Duty::Sleep => None,
        };
        let (at, facing) = match &route {
            Some(route) => (route[0], Dir::toward(route[0], route[1])?),
            None => {
                let asleep = duty == Duty::Sleep;
                let marked =
                    stations.iter().map(|station| station.at).find_map(|at| self.stand(def, at, asleep));
                marked.or_else(|| self.stand_anywhere(def, asleep, dice))?
            }
        };
        self.posts.extend(route.is_none().then_some(at));
        let patrol = route.unwrap_or_default();
        let beat = if patrol.is_empty() { &[at][..] } else { &patrol };
        beat.iter().for_each(|&pos| self.site.reserved[pos] = true);
        self.beats.occupy(beat);
        if def.gait == Gait::Rooted {
            self.site.rooted[at] = true;
        }
        let state = if duty == Duty::Sleep { Repose::Asleep } else { Repose::Awake };
        Some(PlacedMonster {
            kind: recruit.kind,
            name: None,
            at,
            facing,
            patrol,
            holds: recruit.holds,
            state,
        })
    }

    fn best_stations(&self, duty: Duty, near: Option<Pos>) -> Vec<Station> {
        let mut stations = self.beats.stations.clone();
        stations.retain(|station| self.site.is_vacant(station.at));
        stations.sort_by_key(|station| {
            let suits = match (duty, station.mark) {
                (Duty::Post | Duty::Sleep, Some(Mark::Post)) | (Duty::Round, Some(Mark::Waypoint(1))) => {
                    MARKED
                }
                (Duty::Post | Duty::Sleep, Some(_)) | (Duty::Patrol | Duty::Round, Some(Mark::Post)) => {
                    -MARKED
                }
                _ => 0,
            };
            near.map_or(-station.appeal - suits, |goal| station.at.steps_to(goal))
        });
        stations.truncate(TRIES);
        stations
    }

    fn route(&mut self, gait: Gait, duty: Duty, station: &Station, dice: &mut Dice) -> Option<Vec<Pos>> {
        if self.ways.iter().all(|(known, _)| *known != gait) {
            self.ways.push((gait, MoveGraph::of_monster(self.site, gait)));
        }
        let (_, ways) = self.ways.iter().find(|(known, _)| *known == gait)?;
        let room = station.plot.filter(|_| duty == Duty::Round).map(|plot| &self.plots[plot]);
        let round = room.and_then(|room| self.beats.round(self.site, ways, room));
        round.or_else(|| self.beats.patrol(self.site, ways, station.at, dice))
    }

    fn stand_anywhere(&mut self, def: &MonsterDef, asleep: bool, dice: &mut Dice) -> Option<(Pos, Dir)> {
        let mut cells = self.thief.flood(self.landmarks.start).cells;
        cells.retain(|&pos| self.site.is_vacant(pos) && !self.beats.quiet[pos]);
        dice.shuffle(&mut cells);
        cells.retain(|&at| self.has_room(at));
        cells.into_iter().take(4 * TRIES).find_map(|at| self.stand(def, at, asleep))
    }

    fn has_room(&self, at: Pos) -> bool {
        self.site.room_to_block(at).is_some()
            && self.posts.iter().all(|post| post.steps_to(at) >= POST_SPACING)
    }

    /// Takes this post, unless the monster would be in the way, crowd another, see the start, or shut the
    /// thief's last unwatched way to a goal.
    fn stand(&mut self, def: &MonsterDef, at: Pos, asleep: bool) -> Option<(Pos, Dir)> {
        if !self.has_room(at) {
            return None;
        }
        let mut view = Field::default();
        view.compute(&self.opacity, at, Radius::clamped(SIGHT_RADIUS), Algorithm::Sealed);
        let start = self.landmarks.start;
        let sees = |sense: &Sense, pos: Pos, facing: Dir, lit: bool| {
            reach(sense, lit).is_some_and(|(degrees, range)| {
                at.is_within(pos, range) && Cone::new(facing, degrees as u16).contains(pos - at)
            })
        };
        // The start is dark, but lightning or a lantern may come.
        let mut ranges =
            def.senses.iter().flat_map(|sense| [true, false].map(|lit| reach(sense, lit))).flatten();
        if view.contains(start) && ranges.any(|(_, range)| at.is_within(start, range)) {
            return None;
        }

        let facing = self.best_facing(at, &view);
        if !asleep && !def.relents() {
            let mut stared_at = self.stared_at.clone();
            for pos in view.iter() {
                stared_at[pos] |= def.senses.iter().any(|sense| sees(sense, pos, facing, self.lit[pos]));
            }
            let unseen = self.thief.flood_within([start], i32::MAX, |pos| !stared_at[pos]);
            let gets_to = |pos: Pos| unseen.touches(pos) && !stared_at[pos];
            if !gets_to(self.landmarks.exit) || !self.landmarks.goals.iter().all(|target| gets_to(target.at))
            {
                return None;
            }
            self.stared_at = stared_at;
        }
        Some((at, facing))
    }

    /// Toward the most open ground, and above all toward places for loot.
    fn best_facing(&self, at: Pos, view: &Field) -> Dir {
        let prizes =
            self.plots.iter().flat_map(|plot| plot.marked(Mark::Loot)).filter(|&pos| view.contains(pos));
        let ground = view.iter().filter(|&pos| self.site.is_clear(pos));
        let mut interest = [0; 8];
        for (pos, worth) in prizes.map(|pos| (pos, 12)).chain(ground.map(|pos| (pos, 1))) {
            if let Some(dir) = Dir::toward(at, pos).filter(|_| at.is_within(pos, 7)) {
                for (side, share) in [(-1, 1), (0, 2), (1, 1)] {
                    interest[dir.turned(side) as usize] += worth * share;
                }
            }
        }
        Dir::ALL.into_iter().max_by_key(|&dir| interest[dir as usize]).unwrap_or(Dir::South)
    }
}

/// The angle and range within which a sense catches any thief who walks through.
fn reach(sense: &Sense, in_light: bool) -> Option<(i32, i32)> {
    match *sense {
        Sense::Sight { angle, lit, dark } => Some((angle.get(), if in_light { lit } else { dark }.get())),
        Sense::Motion { angle, range }
        | Sense::Warmth { angle, range }
        | Sense::Distant { angle, range, .. }
        | Sense::Openness { angle, range } => Some((angle.get(), range.get())),
        Sense::Smell { range } => Some((360, range.get())),
        _ => None,
    }
}
