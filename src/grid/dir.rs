use std::fmt;

use serde::{Deserialize, Serialize};

use super::Pos;

/// One of the eight compass directions. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Dir {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Dir {
    /// Every direction, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// The four directions along the axes, clockwise from north.
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The offset of one step this way.
    #[inline]
    pub const fn offset(self) -> Pos {
        const X: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        const Y: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        Pos::new(X[self as usize], Y[self as usize])
    }

    /// This direction turned clockwise by eighths of a circle; negative turns anticlockwise.
    #[inline]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as usize + eighths.rem_euclid(8) as usize) % 8]
    }

    /// The reverse of this direction.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// Whether a step this way changes both coordinates.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// The direction nearest to the line from one cell to another, or `None` for the same cell.
    pub fn toward(from: Pos, to: Pos) -> Option<Self> {
        let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
        // 12/29 is within 0.001 of tan 22.5°, where one direction gives way to the next.
        let part = |along: i64, across: i64| {
            if 29 * along.abs() > 12 * across.abs() { along.signum() as i32 } else { 0 }
        };
        let offset = Pos::new(part(dx, dy), part(dy, dx));
        Self::ALL.into_iter().find(|dir| dir.offset() == offset)
    }
}

impl Pos {
    /// The neighbouring cell in a direction.
    #[inline]
    pub fn step(self, dir: Dir) -> Self {
        self + dir.offset()
    }

    /// The eight neighbouring cells, clockwise from north.
    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Dir::ALL.into_iter().map(move |dir| self.step(dir))
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 8] =
            ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
        f.write_str(NAMES[*self as usize])
    }
}
