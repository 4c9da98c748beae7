//! Breadth-first spread over a grid, which can be resumed when new ways open.

use super::{Grid, Pos, Size};

const UNREACHED: i32 = -1;

pub struct Flood {
    steps: Grid<i32>,
    /// Every cell reached, in order, and so nearest first.
    pub cells: Vec<Pos>,
    /// How many of `cells` it has spread from.
    spread: usize,
}

impl Flood {
    pub fn new(size: Size) -> Self {
        Self { steps: Grid::filled(size, UNREACHED), cells: Vec::new(), spread: 0 }
    }

    /// Reaches a cell, unless it is off the grid or already reached, and says whether it did.
    #[inline]
    pub fn reach(&mut self, pos: Pos, steps: i32) -> bool {
        let Some(cell) = self.steps.get_mut(pos).filter(|cell| **cell == UNREACHED) else { return false };
        *cell = steps;
        self.cells.push(pos);
        true
    }

    /// The next cell to spread from, with its distance.
    #[inline]
    pub fn advance(&mut self) -> Option<(Pos, i32)> {
        let &pos = self.cells.get(self.spread)?;
        self.spread += 1;
        Some((pos, self.steps[pos]))
    }

    /// Spreads as far as `most` steps. `moves` gives the cells one step from a cell.
    pub fn spread<I: Iterator<Item = Pos>>(&mut self, most: i32, moves: impl Fn(Pos) -> I) {
        while let Some((from, steps)) = self.advance().filter(|&(_, steps)| steps < most) {
            moves(from).for_each(|to| _ = self.reach(to, steps + 1));
        }
    }

    /// Has `advance` go through every cell again, because the moves have changed.
    pub fn rewind(&mut self) {
        self.spread = 0;
    }

    #[inline]
    pub fn steps(&self, to: Pos) -> Option<i32> {
        self.steps.get(to).copied().filter(|&steps| steps != UNREACHED)
    }

    #[inline]
    pub fn reaches(&self, to: Pos) -> bool {
        self.steps(to).is_some()
    }

    /// Whether it gets into the cell or beside it.
    pub fn touches(&self, to: Pos) -> bool {
        self.reaches(to) || to.neighbours().any(|beside| self.reaches(beside))
    }
}
