use std::fmt;

use super::classic::{self, Guard};
use super::sealed::{self, Shown};
use super::tile::{SIDE, quadrant};
use super::{Algorithm, Cone, Opacity, Radius, bresenham, perimeter, reference};
use crate::grid::Pos;

/// The cells that one eye sees. Keep it and compute into it again: it allocates only to grow.
///
/// Two fields are equal when they hold the same cells.
///
/// ```
/// use duskwalk::fov::{Algorithm, Cone, Field, Opacity, Radius};
/// use duskwalk::grid::{Dir, Pos, Size};
///
/// let hall = Opacity::new(Size::new(20, 20));
/// let mut view = Field::default();
/// view.compute(&hall, Pos::new(9, 9), Radius::clamped(1), Algorithm::Sealed);
/// assert_eq!(view.len(), 5);
///
/// view.compute_cone(&hall, Pos::new(9, 9), Radius::clamped(1), Algorithm::Sealed, Cone::new(Dir::East, 90));
/// assert!(view.iter().eq([Pos::new(9, 9), Pos::new(10, 9)]));
/// ```
#[derive(Clone, Default)]
pub struct Field {
    /// `None` when nothing is seen, since an eye on the map always sees its own cell.
    origin: Option<Pos>,
    radius: Radius,
    /// The tiles along the side of a quadrant.
    side: usize,
    /// The cells due east, west, south and north of the origin, the nearest in bit 0.
    pub(super) axes: [u64; 4],
    /// The tiles between the axes, row by row outward, each for the four quadrants.
    pub(super) tiles: Vec<[u64; 4]>,
}

impl Field {
    /// Replaces the field with what `algorithm` shows from `origin`.
    pub fn compute(&mut self, opacity: &Opacity, origin: Pos, radius: Radius, algorithm: Algorithm) {
        if !self.restart(opacity, origin, radius) {
            return;
        }
        match algorithm {
            Algorithm::Sealed => sealed::scan(self, opacity, origin, radius, Shown::AnyPart),
            Algorithm::Symmetric => sealed::scan(self, opacity, origin, radius, Shown::Centre),
            Algorithm::Guarded => classic::scan(self, opacity, origin, radius, Guard::On),
            Algorithm::Unguarded => classic::scan(self, opacity, origin, radius, Guard::Off),
            Algorithm::Bresenham => bresenham::scan(self, opacity, origin, radius),
            Algorithm::Perimeter => perimeter::scan(self, opacity, origin, radius),
        }
    }

    /// Like [`compute`](Self::compute), keeping only the cells that the cone contains.
    pub fn compute_cone(
        &mut self,
        opacity: &Opacity,
        origin: Pos,
        radius: Radius,
        algorithm: Algorithm,
        cone: Cone,
    ) {
        self.compute(opacity, origin, radius, algorithm);
        for pos in self.clone().iter().filter(|&pos| !cone.contains(pos - origin)) {
            let (word, bit) = self.word_mut(pos - origin);
            *word &= !bit;
        }
    }

    /// Replaces the field with the cells that a wedge of light of some width reaches from the centre of
    /// `origin`. This is the slow definition of sight, against which the algorithms are judged.
    pub fn compute_reference(&mut self, opacity: &Opacity, origin: Pos, radius: Radius) {
        if self.restart(opacity, origin, radius) {
            reference::scan(self, opacity, origin, radius);
        }
    }

    /// Empties the field and keeps its storage.
    pub fn clear(&mut self) {
        self.origin = None;
    }

    /// Whether a cell is seen.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        let Some(origin) = self.origin else { return false };
        let (dx, dy) = (pos.x.abs_diff(origin.x) as usize, pos.y.abs_diff(origin.y) as usize);
        if dx.max(dy) > self.radius.get() as usize {
            return false;
        }
        let (west, north) = (pos.x < origin.x, pos.y < origin.y);
        let bits = match (dx.checked_sub(1), dy.checked_sub(1)) {
            (Some(x), Some(y)) => {
                self.tiles[y / SIDE * self.side + x / SIDE][quadrant(west, north)]
                    >> (y % SIDE * SIDE + x % SIDE)
            }
            (Some(x), None) => self.axes[usize::from(west)] >> x,
            (None, Some(y)) => self.axes[2 + usize::from(north)] >> y,
            (None, None) => 1,
        };
        bits & 1 == 1
    }

    /// The cells seen, row by row from the top left.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        let radius = self.radius.get();
        self.origin.into_iter().flat_map(move |origin| {
            (-radius..=radius).flat_map(move |dy| {
                let mut row = self.row(dy);
                std::iter::from_fn(move || {
                    (row != 0).then(|| {
                        let dx = row.trailing_zeros() as i32 - 64;
                        row &= row - 1;
                        origin + Pos::new(dx, dy)
                    })
                })
            })
        })
    }

    /// The number of cells seen.
    pub fn len(&self) -> usize {
        let words = self.tiles.iter().flatten().chain(&self.axes);
        self.origin.map_or(0, |_| 1 + words.map(|word| word.count_ones() as usize).sum::<usize>())
    }

    /// Whether no cell is seen.
    pub fn is_empty(&self) -> bool {
        self.origin.is_none()
    }

    /// Leaves only the origin seen, and says whether it is on the map.
    #[inline]
    fn restart(&mut self, opacity: &Opacity, origin: Pos, radius: Radius) -> bool {
        self.origin = opacity.size().contains(origin).then_some(origin);
        self.radius = radius;
        self.side = (radius.get() as usize).div_ceil(SIDE).next_power_of_two();
        self.axes = [0; 4];
        self.tiles.clear();
        self.tiles.resize(self.side * self.side, [0; 4]);
        self.origin.is_some()
    }

    /// Marks the cell at an offset from the origin as seen. It must be in range and on the map.
    #[inline]
    pub(super) fn show(&mut self, offset: Pos) {
        let (word, bit) = self.word_mut(offset);
        *word |= bit;
    }

    #[inline]
    fn word_mut(&mut self, offset: Pos) -> (&mut u64, u64) {
        let (west, north) = (offset.x < 0, offset.y < 0);
        let (dx, dy) = (offset.x.unsigned_abs() as usize, offset.y.unsigned_abs() as usize);
        match (dx.checked_sub(1), dy.checked_sub(1)) {
            (Some(x), Some(y)) => (
                &mut self.tiles[y / SIDE * self.side + x / SIDE][quadrant(west, north)],
                1 << (y % SIDE * SIDE + x % SIDE),
            ),
            (Some(x), None) => (&mut self.axes[usize::from(west)], 1 << x),
            (None, Some(y)) => (&mut self.axes[2 + usize::from(north)], 1 << y),
            (None, None) => (&mut self.axes[0], 0),
        }
    }

    /// One row of the field, with the origin's column in bit 64.
    #[inline]
    fn row(&self, dy: i32) -> u128 {
        let (east, west, middle) = match (dy.unsigned_abs() as usize).checked_sub(1) {
            None => (self.axes[0], self.axes[1], 1),
            Some(y) => {
                let tiles = &self.tiles[y / SIDE * self.side..][..self.side];
                let half = |west| {
                    let bytes = tiles
                        .iter()
                        .rev()
                        .map(|tile| tile[quadrant(west, dy < 0)] >> (y % SIDE * SIDE) & 0xFF);
                    bytes.fold(0, |row, byte| row << SIDE | byte)
                };
                (half(false), half(true), self.axes[2 + usize::from(dy < 0)] >> y & 1)
            }
        };
        u128::from(east << 1 | middle) << 64 | u128::from(west.reverse_bits())
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Field {}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(<(i32, i32)>::from)).finish()
    }
}
