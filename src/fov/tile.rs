//! A tile is 8 × 8 cells in one `u64`: a byte for each row, a bit for each column.

/// The cells along a tile's side.
pub const SIDE: usize = 8;

/// The first column of every row.
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The quadrants round an origin are numbered south-east, south-west, north-east, north-west.
#[inline]
pub fn quadrant(west: bool, north: bool) -> usize {
    usize::from(west) + 2 * usize::from(north)
}
