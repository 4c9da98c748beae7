//! The worst maps that are legal, as text. The benchmark of the limits includes this too.

use std::fmt::Write;

use duskwalk::grid::{Grid, Pos, Size};
use duskwalk::lab::scatter::mulberry32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Empty,
    /// One way between any two cells, and patrols from side to side.
    Maze,
    /// Walls that touch at their corners, round a clear rim.
    Checkerboard,
    /// Open ground with a wall across it, round whose end every patrol must go.
    DistantPatrols,
    /// Everyone in sight of the start.
    CrowdedRoom,
}

impl Shape {
    pub const ALL: [Self; 5] =
        [Self::Empty, Self::Maze, Self::Checkerboard, Self::DistantPatrols, Self::CrowdedRoom];

    /// The start is at the top left, and the exit at the bottom right. `side` is even.
    pub fn map(self, side: i32, monsters: i32) -> String {
        let (size, last) = (Size::new(side, side), side - 2);
        let walls = match self {
            Self::Empty | Self::CrowdedRoom => Grid::filled(size, false),
            Self::Maze => maze(size),
            Self::Checkerboard => Grid::from_fn(size, |at| at.y > 0 && at.x < last && (at.x + at.y) % 2 == 0),
            Self::DistantPatrols => Grid::from_fn(size, |at| at.y == side / 2 + 1 && at.x < last),
        };
        let mut text = format!("Map(name: \"{self:?}\", rows: [\n");
        for y in 0..side {
            let glyph = |x| match (x, y) {
                (0, 0) => '@',
                _ if x == last && y == last => '>',
                _ if walls[Pos::new(x, y)] => '#',
                _ => '.',
            };
            writeln!(text, "\"{}\",", String::from_iter((0..side).map(glyph))).unwrap();
        }
        text += "], monsters: [\n";
        for number in 0..monsters {
            let (column, row, gap) = (number % 40, number / 40, side / 100 * 2);
            let (post, far) = match self {
                Self::Empty | Self::Checkerboard => break,
                Self::CrowdedRoom => ((8 + column, 8 + row), (47 - column, 32 - row)),
                Self::Maze | Self::DistantPatrols => {
                    let (x, y) = (20 + column * gap, 20 + row * 2);
                    ((x, y), (last - x, last - y))
                }
            };
            writeln!(text, "(kind: \"guard\", at: {post:?}, facing: South, patrol: [{post:?}, {far:?}]),")
                .unwrap();
        }
        text + "])\n"
    }
}

/// Dug depth first, through the cells whose coordinates are both even.
fn maze(size: Size) -> Grid<bool> {
    let (mut walls, mut path, mut draw) = (Grid::filled(size, true), vec![Pos::default()], mulberry32(1));
    walls[path[0]] = false;
    while let Some(&here) = path.last() {
        let ways = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| Pos::new(x, y));
        let undug: Vec<_> =
            ways.into_iter().filter(|&way| walls.get(here + way + way) == Some(&true)).collect();
        match undug.get(draw() as usize % undug.len().max(1)) {
            Some(&way) => {
                (walls[here + way], walls[here + way + way]) = (false, false);
                path.push(here + way + way);
            }
            None => _ = path.pop(),
        }
    }
    walls
}
