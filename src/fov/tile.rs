//! A tile is 8 × 8 cells in one `u64`: a byte for each row, a bit for each column.

use crate::grid::Pos;

/// The cells along a tile's side.
pub const SIDE: usize = 8;

/// The first column of every row.
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The quadrants round an origin are numbered south-east, south-west, north-east, north-west.
#[inline]
pub fn quadrant(west: bool, north: bool) -> usize {
    usize::from(west) + 2 * usize::from(north)
}

/// The way that each axis runs, and each quadrant.
pub const AXES: [Pos; 4] = [Pos::new(1, 0), Pos::new(-1, 0), Pos::new(0, 1), Pos::new(0, -1)];
pub const OUTWARD: [Pos; 4] = [Pos::new(1, 1), Pos::new(-1, 1), Pos::new(1, -1), Pos::new(-1, -1)];

/// For each quadrant, where each bit of its first tile lies from the origin.
pub static OFFSETS: [[Pos; SIDE * SIDE]; 4] = {
    let mut offsets = [[Pos::new(0, 0); SIDE * SIDE]; 4];
    let mut n = 0;
    while n < 4 * SIDE * SIDE {
        let (quadrant, bit) = (n % 4, n / 4);
        let Pos { x, y } = OUTWARD[quadrant];
        offsets[quadrant][bit] = Pos::new(x * (bit % SIDE + 1) as i32, y * (bit / SIDE + 1) as i32);
        n += 1;
    }
    offsets
};

/// The places of the bits that are set, from the lowest.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// A value for each axis or quadrant. Without link-time optimisation, an array's `map` and `from_fn` are left as calls.
#[inline(always)]
pub fn four<T>(each: impl Fn(usize) -> T) -> [T; 4] {
    [each(0), each(1), each(2), each(3)]
}
