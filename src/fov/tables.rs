//! What the sealed scan looks up instead of working out. None of it depends on the map.

use std::sync::OnceLock;

use super::slope::Slope;
use super::tile::SIDE;

/// A slope through a cell's corner, as its place in the sorted list of all such slopes.
pub type Rank = u16;

/// The cells of one tile on either side of one slope.
#[derive(Clone, Copy, Default)]
pub struct Sides {
    pub above: u64,
    pub below: u64,
}

/// The tables for a quadrant that is a certain number of tiles a side.
pub struct Tables {
    pub tiles: usize,
    /// By rank, then tile: the cells with any part strictly on each side of the slope.
    pub any_part: Vec<Sides>,
    /// By rank, then tile: the cells whose centre is on each side of the slope, or on it.
    pub centre: Vec<Sides>,
    /// By tile, then bit: the lowest and highest slope that touch the cell.
    pub span: Vec<[(Rank, Rank); 64]>,
    /// By the clear cells along the axis: the slopes past a wall on the vertical and the horizontal axis.
    pub past_axis: Vec<(Rank, Rank)>,
    /// By radius, then tile: the cells in range.
    pub disc: Vec<u64>,
}

impl Tables {
    pub fn get(side: usize) -> &'static Self {
        static TABLES: [OnceLock<Tables>; 4] = [const { OnceLock::new() }; 4];
        TABLES[side.ilog2() as usize].get_or_init(|| Self::new(side))
    }

    fn new(side: usize) -> Self {
        let (tiles, cells) = (side * side, (side * SIDE) as i32);
        let mut slopes: Vec<_> =
            (0..=cells).flat_map(|x| (0..=cells).map(move |y| Slope::new(2 * x + 1, 2 * y + 1))).collect();
        slopes.sort();
        slopes.dedup();
        let rank = |slope: Slope| slopes.partition_point(|&other| other < slope) as Rank;
        let cell = |tile: usize, bit: usize| {
            ((tile % side * SIDE + bit % SIDE + 1) as i32, (tile / side * SIDE + bit / SIDE + 1) as i32)
        };
        let mask = |tile: usize, test: &dyn Fn(i32, i32) -> bool| {
            (0..64).map(|bit| u64::from(test(cell(tile, bit).0, cell(tile, bit).1)) << bit).sum::<u64>()
        };
        let by_rank = |sides: &dyn Fn(Slope, usize) -> Sides| {
            slopes.iter().flat_map(|&slope| (0..tiles).map(move |tile| sides(slope, tile))).collect()
        };
        Self {
            tiles,
            any_part: by_rank(&|slope, tile| Sides {
                above: mask(tile, &|x, y| Slope::high_corner(x, y) > slope),
                below: mask(tile, &|x, y| Slope::low_corner(x, y) < slope),
            }),
            centre: by_rank(&|slope, tile| Sides {
                above: mask(tile, &|x, y| Slope::new(x, y) >= slope),
                below: mask(tile, &|x, y| Slope::new(x, y) <= slope),
            }),
            span: (0..tiles)
                .map(|tile| {
                    std::array::from_fn(|bit| {
                        let (x, y) = cell(tile, bit);
                        (rank(Slope::low_corner(x, y)), rank(Slope::high_corner(x, y)))
                    })
                })
                .collect(),
            past_axis: (0..=cells)
                .map(|n| (rank(Slope::new(1, 2 * n + 1)), rank(Slope::new(2 * n + 1, 1))))
                .collect(),
            disc: (0..=cells)
                .flat_map(|r| (0..tiles).map(move |tile| mask(tile, &|x, y| x * x + y * y <= r * r)))
                .collect(),
        }
    }
}
