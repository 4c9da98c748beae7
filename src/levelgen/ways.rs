//! Who can get where, and in how many steps.

use super::site::Site;
use crate::content::{Gait, Passage, TerrainDef};
use crate::grid::{Dir, Grid, Pos};

/// The moves open to one kind of traveller. In each cell, bit `dir` is a step and bit `8 + dir` a vault.
pub struct Ways(Grid<u16>);

impl Ways {
    pub fn of_monster(site: &Site, gait: Gait) -> Self {
        Self::new(site, false, |terrain| terrain.admits(gait))
    }

    /// For whichever monster could pass each cell.
    pub fn of_any_monster(site: &Site) -> Self {
        Self::new(site, false, |terrain| terrain.admits(Gait::Walks) || terrain.admits(Gait::Flies))
    }

    /// For a thief who can also get through whatever `unlocks` allows.
    pub fn of_thief(site: &Site, unlocks: impl Fn(&TerrainDef) -> bool) -> Self {
        Self::new(site, true, |terrain| {
            terrain.holds_thief() || terrain.opens().is_some() || unlocks(terrain)
        })
    }

    fn new(site: &Site, vaults: bool, admits: impl Fn(&TerrainDef) -> bool) -> Self {
        let kinds: Vec<_> = site.content.terrain.iter().map(|(_, def)| (admits(def), def)).collect();
        let kind = |pos| kinds[site.terrain[pos].index()];
        let open = Grid::from_fn(site.size(), |pos| kind(pos).0 && !site.is_obstructed(pos));
        let is_open = |pos| open.get(pos) == Some(&true);
        Self(Grid::from_fn(site.size(), |from| {
            let mut moves = 0;
            for dir in Dir::ALL.into_iter().filter(|_| open[from]) {
                let to = from.step(dir);
                if is_open(to) {
                    let is_barrier = |side| kind(from.step(dir.turned(side))).1.is_barrier();
                    moves |= u16::from(!(dir.is_diagonal() && is_barrier(1) && is_barrier(-1))) << dir as u16;
                } else if vaults && !dir.is_diagonal() && is_open(to.step(dir)) {
                    moves |= u16::from(kind(to).1.passage == Passage::Vault) << (8 + dir as u16);
                }
            }
            moves
        }))
    }

    pub fn flood(&self, from: Pos) -> Flood {
        self.flood_within([from], i32::MAX, |_| true)
    }

    /// Spreads from several cells at once, no further than `most` steps, and only into `allowed` cells.
    pub fn flood_within(
        &self,
        from: impl IntoIterator<Item = Pos>,
        most: i32,
        allowed: impl Fn(Pos) -> bool,
    ) -> Flood {
        let mut flood = Flood { steps: Grid::filled(self.0.size(), UNREACHED), cells: Vec::from_iter(from) };
        for &pos in &flood.cells {
            flood.steps[pos] = 0;
        }
        let mut next = 0;
        while let Some(&pos) = flood.cells.get(next).filter(|&&pos| flood.steps[pos] < most) {
            next += 1;
            let steps = flood.steps[pos] + 1;
            for to in self.moves_from(pos) {
                if flood.steps[to] == UNREACHED && allowed(to) {
                    flood.steps[to] = steps;
                    flood.cells.push(to);
                }
            }
        }
        flood
    }

    /// The cells of a shortest way to the target, or to beside it, from first to last.
    pub fn shortest(&self, from: Pos, target: Pos) -> Option<Vec<Pos>> {
        let flood = self.flood(from);
        let end = flood.cells.iter().copied().find(|pos| pos.steps_to(target) <= 1);
        let back = |&pos: &Pos| self.moves_from(pos).find(|&before| flood.steps[before] < flood.steps[pos]);
        let mut way: Vec<_> = std::iter::successors(Some(end?), back).collect();
        way.reverse();
        Some(way)
    }

    fn moves_from(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let mut moves = self.0[pos];
        std::iter::from_fn(move || {
            let bit = (moves != 0).then(|| moves.trailing_zeros() as usize)?;
            moves &= moves - 1;
            let dir = Dir::ALL[bit % 8];
            Some(if bit < 8 { pos.step(dir) } else { pos.step(dir).step(dir) })
        })
    }
}

const UNREACHED: i32 = -1;

pub struct Flood {
    steps: Grid<i32>,
    /// Every cell reached, nearest first.
    pub cells: Vec<Pos>,
}

impl Flood {
    pub fn steps(&self, to: Pos) -> Option<i32> {
        self.steps.get(to).copied().filter(|&steps| steps != UNREACHED)
    }

    pub fn reaches(&self, to: Pos) -> bool {
        self.steps(to).is_some()
    }

    /// Whether it gets into the cell or beside it, as is enough for a lever or a belt.
    pub fn touches(&self, to: Pos) -> bool {
        self.reaches(to) || to.neighbours().any(|beside| self.reaches(beside))
    }
}
