//! A field's cells in reading order.

use std::ops::Range;

use super::Field;
use super::tile::{SIDE, quadrant, set_bits};
use crate::grid::Pos;

/// Each byte with its bits in the other order. Many processors have no instruction for that.
static MIRRORED: [u8; 256] = {
    let (mut mirrored, mut byte) = ([0; 256], 0);
    while byte < 256 {
        mirrored[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    mirrored
};

/// The cells of a [`Field`], row by row from the top left.
#[derive(Clone, Debug)]
pub struct Cells<'a> {
    field: &'a Field,
    origin: Pos,
    /// The rows still to come, counted from the origin's.
    rows: Range<i32>,
    /// What is left of this row: its first 64 cells, and in a wide field the rest.
    words: [u64; 2],
    /// The cell in bit 0 of the first word.
    start: Pos,
}

impl<'a> Cells<'a> {
    #[inline]
    pub(super) fn new(field: &'a Field) -> Self {
        let rows = field.origin.map_or(0..0, |_| -reach(field, true)..reach(field, false) + 1);
        Self { field, origin: field.origin.unwrap_or_default(), rows, words: [0; 2], start: Pos::default() }
    }

    /// Moves on to the next word, which may be empty.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        if self.words[1] != 0 {
            self.words = [self.words[1], 0];
            self.start.x += 64;
        } else {
            let dy = self.rows.next()?;
            let row = match self.field.side() {
                1 => row::<1>(self.field, dy),
                2 => row::<2>(self.field, dy),
                4 => row::<4>(self.field, dy),
                _ => row::<8>(self.field, dy),
            };
            self.words = [row as u64, (row >> 64) as u64];
            self.start = self.origin + Pos::new(-((self.field.side() * SIDE) as i32), dy);
        }
        Some(())
    }
}

impl Iterator for Cells<'_> {
    type Item = Pos;

    #[inline(always)]
    fn next(&mut self) -> Option<Pos> {
        while self.words[0] == 0 {
            self.advance()?;
        }
        let dx = self.words[0].trailing_zeros() as i32;
        self.words[0] &= self.words[0] - 1;
        Some(self.start + Pos::new(dx, 0))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Pos) -> B>(mut self, mut sum: B, mut add: F) -> B {
        loop {
            sum = set_bits(self.words[0]).fold(sum, |sum, dx| add(sum, self.start + Pos::new(dx as i32, 0)));
            if self.advance().is_none() {
                return sum;
            }
        }
    }
}

/// How many rows north or south of the origin hold a cell.
#[inline]
fn reach(field: &Field, north: bool) -> i32 {
    let bands = (0..).step_by(SIDE).zip(field.tiles.chunks_exact(field.side()));
    let farthest = |(y, band): (u32, &[[u64; 4]])| {
        let cells =
            band.iter().fold(0, |all, tile| all | tile[quadrant(false, north)] | tile[quadrant(true, north)]);
        if cells == 0 { 0 } else { y + (u64::BITS - cells.leading_zeros()).div_ceil(SIDE as u32) }
    };
    bands.map(farthest).fold(u64::BITS - field.axes[2 + usize::from(north)].leading_zeros(), u32::max) as i32
}

/// One row of the field, with the origin's column in bit `TILES * SIDE`.
#[inline(always)]
fn row<const TILES: usize>(field: &Field, dy: i32) -> u128 {
    let middle = TILES * SIDE;
    let join = |east: [u8; TILES], west: [u8; TILES], seen: u64| {
        let east = east.iter().rev().fold(0, |row, &byte| row << SIDE | u64::from(byte));
        let west = west.iter().fold(0, |row, &byte| row << SIDE | u64::from(MIRRORED[usize::from(byte)]));
        u128::from(east << 1 | seen) << middle | u128::from(west)
    };
    match (dy.unsigned_abs() as usize).checked_sub(1) {
        None => {
            let half = |axis: usize| std::array::from_fn(|n| field.axes[axis].to_le_bytes()[n]);
            join(half(0), half(1), 1)
        }
        Some(y) => {
            let tiles = &field.tiles[y / SIDE * TILES..][..TILES];
            let half =
                |west| std::array::from_fn(|n| tiles[n][quadrant(west, dy < 0)].to_le_bytes()[y % SIDE]);
            join(half(false), half(true), field.axes[2 + usize::from(dy < 0)] >> y & 1)
        }
    }
}
