//! A tile is 8 × 8 cells in one `u64`: a byte for each row, a bit for each column.

/// The cells along a tile's side.
pub const SIDE: usize = 8;

/// The first column of every row.
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The signs of x and y in each quadrant round an origin.
pub const QUADRANTS: [(i32, i32); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

/// The index in [`QUADRANTS`] of the one on these sides of the origin.
#[inline]
pub fn quadrant(west: bool, north: bool) -> usize {
    usize::from(west) + 2 * usize::from(north)
}
