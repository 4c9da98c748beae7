use std::sync::Arc;

use crate::content::{Blueprint, Content};
use crate::game::{Simulation, Vision};
use crate::grid::{Grid, Pos};

/// How much of the time a thief who stepped on each cell would be noticed, on a night with no alarm.
#[derive(Clone, Debug)]
pub struct Heatmap {
    simulation: Simulation,
    /// For each cell: the turns on which it was watched.
    watched: Grid<u16>,
    turns: u16,
}

impl Heatmap {
    /// Several rounds of all but the longest patrols.
    pub const TURNS: u16 = 240;

    pub fn of(blueprint: &Blueprint, content: &Arc<Content>) -> Self {
        let mut heatmap = Self::begin(blueprint, content);
        while !heatmap.is_done() {
            heatmap.advance();
        }
        heatmap
    }

    /// One with no turns counted yet, for a caller that cannot wait for them all.
    pub fn begin(blueprint: &Blueprint, content: &Arc<Content>) -> Self {
        let simulation = Simulation::new(content, blueprint, Vision::default());
        Self { simulation, watched: Grid::filled(blueprint.terrain.size(), 0), turns: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.turns == Self::TURNS
    }

    pub fn advance(&mut self) {
        self.turns += 1;
        self.simulation.watched().into_iter().for_each(|at| self.watched[at] += 1);
        self.simulation.advance();
    }

    /// 0 only if it is never watched, and 100 only if it always is.
    pub fn percent(&self, at: Pos) -> u8 {
        match self.watched.get(at).copied().unwrap_or(0) {
            0 => 0,
            watched => (watched * 100 / self.turns).max(1) as u8,
        }
    }

    /// `1` to `9` for tenths of the time, rounded up, and `!` for always.
    pub fn digit(&self, at: Pos) -> Option<char> {
        match self.percent(at) {
            0 => None,
            100 => Some('!'),
            percent => Some(char::from(b'0' + percent.div_ceil(10).min(9))),
        }
    }
}
