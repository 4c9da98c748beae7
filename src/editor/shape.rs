//! The cells that each drawing tool covers.

use crate::content::Blueprint;
use crate::grid::{Dir, Flood, Pos, line};

/// What is drawn between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Line,
    Outline,
    Block,
}

impl Shape {
    pub fn cells(self, from: Pos, to: Pos) -> Vec<Pos> {
        let (xs, ys) = (from.x.min(to.x)..=from.x.max(to.x), from.y.min(to.y)..=from.y.max(to.y));
        let block = ys.flat_map(|y| xs.clone().map(move |x| Pos::new(x, y)));
        match self {
            Self::Line => line(from, to).collect(),
            Self::Outline => {
                block.filter(|at| at.x == from.x || at.x == to.x || at.y == from.y || at.y == to.y).collect()
            }
            Self::Block => block.collect(),
        }
    }
}

/// The cells of the same terrain that join `seed` side to side, so a diagonal wall holds the flood in.
pub fn flood(blueprint: &Blueprint, seed: Pos) -> Vec<Pos> {
    let terrain = &blueprint.terrain;
    let Some(&kind) = terrain.get(seed) else { return Vec::new() };
    let mut flood = Flood::new(terrain.size());
    flood.reach(seed, 0);
    flood.spread(i32::MAX, |from| {
        let around = Dir::CARDINAL.into_iter().map(move |dir| from.step(dir));
        around.filter(move |&to| terrain.get(to) == Some(&kind))
    });
    flood.cells
}
