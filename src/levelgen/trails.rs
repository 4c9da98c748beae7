//! Paths, tunnels and bridges, dug the cheapest way from one place to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dice::Dice;
use super::patches::Noise;
use super::plan::Plot;
use super::site::{Claim, Site};
use super::ways::MoveGraph;
use crate::content::{Abilities, Access, Gait, Kind, Layout, TerrainDef};
use crate::grid::{Dir, Grid, Pos, Size};

/// What a step costs. Existing ways are cheapest, so trails share doors and merge.
const ALONG_A_WAY: i32 = 4;
const OVER_OPEN_GROUND: i32 = 6;
const THROUGH_FILL: i32 = 8;
const THROUGH_A_WALL: i32 = 24;
/// On top of that, for a hole with an open side, which would make a row of doors or a wall with a piece gone.
const ALONG_A_WALL: i32 = 200;
const THROUGH_A_DRAWING: i32 = 2000;
const TURNING: i32 = 5;
/// A tunnel shorter than this has a door at one end only.
const DOOR_SPACING: i32 = 5;

pub struct Digger {
    trail: Kind<TerrainDef>,
    width: i32,
    /// Extra cost in smooth hills, which trails wind between.
    hills: Grid<i32>,
    turning: i32,
}

impl Digger {
    pub fn new(site: &Site, dice: &mut Dice) -> Self {
        let (width, winding) = match site.def.layout {
            Layout::Scattered { trail_width, winding, .. } => (trail_width.get(), winding.get()),
            _ => (1, 0),
        };
        let noise = Noise::new(8, dice);
        let height = |pos| if winding == 0 { 0 } else { (noise.at(pos) + 500).max(0) * winding / 1000 };
        Self {
            trail: site.def.palette.trail.as_ref().map_or(site.ground, |trail| site.kind(trail)),
            width,
            hills: Grid::from_fn(site.size(), height),
            turning: if winding == 0 { TURNING } else { 0 },
        }
    }

    pub fn dig(&self, site: &mut Site, from: Pos, to: Pos, dice: &mut Dice) {
        self.dig_round(site, from, to, |_, _| false, dice);
    }

    /// Digs nothing, and returns false, if every way is barred.
    pub fn dig_round(
        &self,
        site: &mut Site,
        from: Pos,
        to: Pos,
        is_barred: impl Fn(&Site, Pos) -> bool,
        dice: &mut Dice,
    ) -> bool {
        let mut last_door: Option<Pos> = None;
        let route = self.route(site, from, to, is_barred);
        for &pos in &route {
            match site.claims[pos] {
                Claim::Wall if !site.is_walkable(pos) => {
                    let door = dice
                        .draw(&site.def.palette.doors)
                        .filter(|_| last_door.is_none_or(|last| last.steps_to(pos) >= DOOR_SPACING))
                        .map_or(site.ground, |door| site.kind(door));
                    last_door = Some(pos);
                    site.build(pos, door, Claim::Drawn);
                }
                Claim::Drawn if !site.is_walkable(pos) => site.build(pos, site.ground, Claim::Drawn),
                Claim::Free => {
                    for cell in Size::new(self.width, self.width).positions().map(|offset| pos + offset) {
                        if site.is(cell, Claim::Free) {
                            site.terrain[cell] = self.trail;
                        }
                    }
                }
                _ => {}
            }
        }
        !route.is_empty()
    }

    fn cost(&self, site: &Site, pos: Pos, dir: Dir) -> Option<i32> {
        Some(match (site.claims.get(pos)?, site.is_walkable(pos)) {
            (Claim::Edge, _) => return None,
            (Claim::Drawn | Claim::Wall, true) => ALONG_A_WAY,
            (Claim::Drawn, false) => THROUGH_A_DRAWING,
            (Claim::Wall, false) => {
                let has_open_side = [2, -2].iter().any(|&side| site.is_walkable(pos.step(dir.turned(side))));
                THROUGH_A_WALL + ALONG_A_WALL * i32::from(has_open_side)
            }
            (Claim::Free, true) if site.terrain[pos] == self.trail => ALONG_A_WAY + self.hills[pos] / 2,
            (Claim::Free, true) => OVER_OPEN_GROUND + self.hills[pos],
            (Claim::Free, false) => THROUGH_FILL + self.hills[pos],
        })
    }

    /// A* along the axes only, so that no trail squeezes between corners.
    fn route(&self, site: &Site, from: Pos, to: Pos, is_barred: impl Fn(&Site, Pos) -> bool) -> Vec<Pos> {
        let estimate = |pos: Pos| ((pos.x - to.x).abs() + (pos.y - to.y).abs()) * ALONG_A_WAY;
        let mut entered: Grid<Option<Dir>> = Grid::filled(site.size(), None);
        let mut frontier = BinaryHeap::from([Reverse((0, 0, from, Dir::North))]);
        while let Some(Reverse((_, spent, pos, heading))) = frontier.pop() {
            if entered[pos].is_some() {
                continue;
            }
            entered[pos] = Some(heading);
            if pos == to {
                let back =
                    |&pos: &Pos| entered[pos].filter(|_| pos != from).map(|dir| pos.step(dir.opposite()));
                return std::iter::successors(Some(to), back).collect();
            }
            for (dir, next) in Dir::CARDINAL.map(|dir| (dir, pos.step(dir))) {
                if let Some(cost) =
                    self.cost(site, next, dir).filter(|_| entered[next].is_none() && !is_barred(site, next))
                {
                    let spent = spent + cost + if dir == heading { 0 } else { self.turning };
                    frontier.push(Reverse((spent + estimate(next), spent, next, dir)));
                }
            }
        }
        Vec::new()
    }
}

/// Digs to any plot that a guard still cannot walk to, then fills in the hollows that nobody can get to.
pub fn mend(site: &mut Site, plots: &[Plot], dice: &mut Dice) {
    let Some(first) = plots.first().map(Plot::anchor) else { return };
    let mut walked = MoveGraph::of_monster(site, Gait::Walks).flood(first);
    for anchor in plots.iter().map(Plot::anchor) {
        if !walked.reaches(anchor) {
            let nearest = walked.cells.iter().min_by_key(|pos| pos.distance_squared(anchor));
            Digger::new(site, dice).dig(site, anchor, *nearest.unwrap_or(&first), dice);
            walked = MoveGraph::of_monster(site, Gait::Walks).flood(first);
        }
    }
    let abilities = Abilities::new(site.content, &[], &[]);
    let in_the_end = |terrain: &TerrainDef| match abilities.access(terrain) {
        Access::Barrier if terrain.can_change() => Access::Door,
        access => access,
    };
    let reached = MoveGraph::new(site, in_the_end).flood(first);
    let is_hollow = |&pos: &Pos| site.is(pos, Claim::Free) && site.is_walkable(pos) && !reached.reaches(pos);
    for pos in site.size().positions().filter(is_hollow).collect::<Vec<_>>() {
        let beside =
            pos.neighbours().find(|&beside| site.is(beside, Claim::Free) && !site.is_walkable(beside));
        site.terrain[pos] = beside.map_or(site.wall, |beside| site.terrain[beside]);
    }
}
