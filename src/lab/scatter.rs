//! The standard scatter map. Its generator and seeds are fixed, so that anyone can reproduce its figures.

use crate::fov::Opacity;
use crate::grid::{Pos, Size};

const MAP_SEED: u32 = 256_017;
const ORIGIN_SEED: u32 = 256_018;

/// The Mulberry32 generator.
pub fn mulberry32(mut state: u32) -> impl FnMut() -> u32 {
    move || {
        state = state.wrapping_add(0x6D2B_79F5);
        let mixed = (state ^ state >> 15).wrapping_mul(state | 1);
        let mixed = mixed ^ mixed.wrapping_add((mixed ^ mixed >> 7).wrapping_mul(mixed | 61));
        mixed ^ mixed >> 14
    }
}

/// A map in which each cell is a wall with this chance in a hundred.
pub fn scatter(size: Size, percent: u32) -> Opacity {
    let mut next = mulberry32(MAP_SEED);
    Opacity::from_fn(size, |_| u64::from(next()) * 100 < u64::from(percent) << 32)
}

/// Random clear cells of a map, without end, unless it has none.
pub fn origins(opacity: &Opacity) -> impl Iterator<Item = Pos> {
    let size = opacity.size();
    let any_clear = size.positions().any(|pos| !opacity.is_opaque(pos));
    let mut next = mulberry32(ORIGIN_SEED);
    let mut below = move |limit: i32| ((u64::from(next()) * limit as u64) >> 32) as i32;
    std::iter::from_fn(move || any_clear.then(|| Pos::new(below(size.width()), below(size.height()))))
        .filter(|&pos| !opacity.is_opaque(pos))
}
