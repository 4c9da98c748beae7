//! What the sealed scan looks up instead of working out. None of it depends on the map.

use std::sync::OnceLock;

use super::slope::Slope;
use super::tile::SIDE;
use crate::grid::Pos;

/// A slope through a cell's corner, as its place in the sorted list of all such slopes. The place is
/// in the top 12 bits, and the scan keeps a wedge's quadrant in the spare ones.
pub type Rank = u16;
const SPARE_BITS: u32 = 4;
const PLACES: usize = 1 << (Rank::BITS - SPARE_BITS);

/// For each slope, the cells of a tile that are above it and those that are below it.
pub struct Cuts(Box<[[u64; 2]; PLACES]>);

impl Cuts {
    /// `limits` has, for each cell, the first place that it is not above, and the first that it is below.
    fn new(limits: [(usize, usize); 64], places: usize) -> Self {
        let mut cuts = vec![[0; 2]; PLACES];
        for (bit, (not_above, below)) in limits.into_iter().enumerate() {
            cuts[not_above][0] ^= 1 << bit;
            cuts[below][1] ^= 1 << bit;
        }
        let mut sides = [!0, 0];
        for cut in &mut cuts[..places] {
            sides = [sides[0] ^ cut[0], sides[1] ^ cut[1]];
            *cut = sides;
        }
        Self(cuts.try_into().expect("there is a cut for every place"))
    }

    /// The cells above `low` and below `high`.
    #[inline]
    pub fn between(&self, low: Rank, high: Rank) -> u64 {
        self.0[usize::from(low >> SPARE_BITS)][0] & self.0[usize::from(high >> SPARE_BITS)][1]
    }

    /// The cells that are not above the last slope before `high`.
    #[inline]
    pub fn short_of(&self, high: Rank) -> u64 {
        !self.0[usize::from(high.wrapping_sub(1) >> SPARE_BITS)][0]
    }
}

/// How the slopes cut one tile of a quadrant.
pub struct Tile {
    /// The cells between the axes and the tile, across and out.
    pub offset: Pos,
    /// A cell is on one side of a slope if any part of it is strictly so.
    pub any_part: Cuts,
    /// A cell is on one side of a slope if its centre is, or lies on the slope.
    pub centre: Cuts,
    /// By bit: the lowest and highest slope that touch the cell. The last entry, for no cell, spans all.
    pub span: [(Rank, Rank); 65],
    /// By radius: the cells in range.
    pub disc: [u64; 65],
}

/// The tables for a quadrant that is a certain number of tiles a side.
pub struct Tables {
    /// Row by row outward, which puts every wall before the cells that it hides.
    pub tiles: Vec<Tile>,
    /// By the clear cells before it: the slope past a wall on the vertical and on the horizontal axis.
    pub past_axis: [(Rank, Rank); 65],
}

impl Tables {
    /// `side` is 1, 2, 4 or 8. Each is built when it is first needed.
    #[inline]
    pub fn get(side: usize) -> &'static Self {
        static TABLES: [OnceLock<Tables>; 4] = [const { OnceLock::new() }; 4];
        TABLES[side.ilog2() as usize].get_or_init(|| Self::new((side * SIDE) as i32))
    }

    fn new(reach: i32) -> Self {
        let mut slopes: Vec<_> =
            (0..=reach).flat_map(|x| (0..=reach).map(move |y| Slope::new(2 * x + 1, 2 * y + 1))).collect();
        slopes.sort();
        slopes.dedup();
        let offsets = || (0..reach).step_by(SIDE);
        Self {
            tiles: offsets()
                .flat_map(|y| offsets().map(move |x| Pos::new(x, y)))
                .map(|at| Tile::new(at, &slopes))
                .collect(),
            past_axis: std::array::from_fn(|clear| {
                let far = 2 * clear as i32 + 1;
                (rank(&slopes, Slope::new(1, far)), rank(&slopes, Slope::new(far, 1)))
            }),
        }
    }
}

impl Tile {
    fn new(offset: Pos, slopes: &[Slope]) -> Self {
        let cells: [_; 64] = std::array::from_fn(|bit| {
            (offset.x + (bit % SIDE) as i32 + 1, offset.y + (bit / SIDE) as i32 + 1)
        });
        let under = |slope| slopes.partition_point(|&other| other < slope);
        let up_to = |slope| slopes.partition_point(|&other| other <= slope);
        let any_part = |(x, y)| (under(Slope::high_corner(x, y)), up_to(Slope::low_corner(x, y)));
        let centre = |(x, y)| (up_to(Slope::new(x, y)), under(Slope::new(x, y)));
        Self {
            offset,
            any_part: Cuts::new(cells.map(any_part), slopes.len()),
            centre: Cuts::new(cells.map(centre), slopes.len()),
            span: std::array::from_fn(|bit| {
                cells.get(bit).map_or((Rank::MIN, Rank::MAX), |&(x, y)| {
                    (rank(slopes, Slope::low_corner(x, y)), rank(slopes, Slope::high_corner(x, y)))
                })
            }),
            disc: std::array::from_fn(|radius| {
                let in_range = |&(x, y): &(i32, i32)| x * x + y * y <= (radius * radius) as i32;
                cells.iter().rev().fold(0, |mask, cell| mask << 1 | u64::from(in_range(cell)))
            }),
        }
    }
}

fn rank(slopes: &[Slope], slope: Slope) -> Rank {
    (slopes.partition_point(|&other| other < slope) as Rank) << SPARE_BITS
}
