use std::fmt;
use std::sync::OnceLock;

use super::cells::Cells;
use super::classic::{self, Guard};
use super::cone::Facing;
use super::sight::Sight;
use super::tile::{AXES, OFFSETS, OUTWARD, SIDE, four, quadrant, set_bits};
use super::{Algorithm, Cone, Opacity, Radius, bresenham, perimeter, reference, sealed};
use crate::grid::{Dir, Pos};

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
    pub(super) origin: Option<Pos>,
    pub(super) radius: Radius,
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
        self.scan(&Sight::all_round(opacity, origin, radius), algorithm);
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
        let Facing::Compass(facing) = cone.facing else {
            self.compute(opacity, origin, radius, algorithm);
            return self.retain(|offset| cone.contains(offset));
        };
        let faced = Self::filling(facing, cone.degrees, radius);
        let quadrants = four(|quadrant| faced.tiles.iter().any(|tile| tile[quadrant] != 0));
        let axes = faced.axes.map(|cells| cells != 0);
        self.scan(&Sight { opacity, origin, radius, quadrants, axes }, algorithm);
        for (seen, faced) in self.tiles.iter_mut().zip(&faced.tiles).chain([(&mut self.axes, &faced.axes)]) {
            *seen = four(|n| seen[n] & faced[n]);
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
    #[inline]
    pub fn iter(&self) -> Cells<'_> {
        Cells::new(self)
    }

    /// Where the eye is, or `None` if nothing is seen.
    #[inline]
    pub fn origin(&self) -> Option<Pos> {
        self.origin
    }

    /// The cells that either field holds, each once: this one's, and then the rest of the other's.
    pub fn union<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Pos> {
        self.iter().chain(other.iter().filter(|&pos| !self.contains(pos)))
    }

    /// Calls `visit` once for each cell seen, in no stated order, which is quicker than [`iter`](Self::iter).
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Pos)) {
        let Some(origin) = self.origin else { return };
        visit(origin);
        for (cells, way) in self.axes.into_iter().zip(AXES) {
            set_bits(cells)
                .for_each(|bit| visit(origin + Pos::new(way.x * (bit as i32 + 1), way.y * (bit as i32 + 1))));
        }
        for (y, row) in (0..).step_by(SIDE).zip(self.tiles.chunks_exact(self.side)) {
            for (x, tile) in (0..).step_by(SIDE).zip(row) {
                for ((&cells, way), offsets) in tile.iter().zip(OUTWARD).zip(&OFFSETS) {
                    let corner = origin + Pos::new(x * way.x, y * way.y);
                    set_bits(cells).for_each(|bit| visit(corner + offsets[bit]));
                }
            }
        }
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

    /// Keeps the origin, and the cells at the offsets that `keeps`.
    fn retain(&mut self, keeps: impl Fn(Pos) -> bool) {
        let cut = |cells: &mut u64, offset: &dyn Fn(usize) -> Pos| {
            *cells = set_bits(*cells).filter(|&bit| keeps(offset(bit))).fold(0, |kept, bit| kept | 1 << bit);
        };
        for (cells, way) in self.axes.iter_mut().zip(AXES) {
            cut(cells, &|bit| Pos::new(way.x * (bit as i32 + 1), way.y * (bit as i32 + 1)));
        }
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            let (x, y) = ((index % self.side * SIDE) as i32, (index / self.side * SIDE) as i32);
            for ((cells, way), offsets) in tile.iter_mut().zip(OUTWARD).zip(&OFFSETS) {
                cut(cells, &|bit| Pos::new(x * way.x, y * way.y) + offsets[bit]);
            }
        }
    }

    pub(super) fn scan(&mut self, sight: &Sight, algorithm: Algorithm) {
        if !self.restart(sight.opacity, sight.origin, sight.radius) {
            return;
        }
        match algorithm {
            Algorithm::Sealed => sealed::scan::<false>(self, sight),
            Algorithm::Symmetric => sealed::scan::<true>(self, sight),
            Algorithm::Guarded => classic::scan(self, *sight, Guard::On, &mut ()),
            Algorithm::Unguarded => classic::scan(self, *sight, Guard::Off, &mut ()),
            Algorithm::Bresenham => bresenham::scan(self, *sight),
            Algorithm::Perimeter => perimeter::scan(self, *sight),
        }
    }

    /// Leaves only the origin seen, and says whether it is on the map.
    #[inline]
    pub(super) fn restart(&mut self, opacity: &Opacity, origin: Pos, radius: Radius) -> bool {
        self.origin = opacity.size().contains(origin).then_some(origin);
        self.resize(radius);
        self.origin.is_some()
    }

    #[inline]
    fn resize(&mut self, radius: Radius) {
        self.radius = radius;
        self.side = tiles_a_side(radius);
        self.axes = [0; 4];
        self.tiles.clear();
        self.tiles.resize(self.side * self.side, [0; 4]);
    }

    /// Every offset in a cone, laid out like a field of this radius. Each is made when first needed.
    fn filling(facing: Dir, degrees: u16, radius: Radius) -> &'static Self {
        type ByFacing = OnceLock<Box<[Field; 8]>>;
        static FILLED: [[ByFacing; 361]; 4] = [const { [const { OnceLock::new() }; 361] }; 4];
        let side = tiles_a_side(radius);
        let fill = |facing| {
            let (mut field, turned) = (Self::default(), Cone::new(facing, degrees));
            field.resize(Radius::clamped((side * SIDE) as i32));
            field.radius.disc(Pos::default()).filter(|&at| turned.contains(at)).for_each(|at| field.show(at));
            field
        };
        let by_facing = &FILLED[side.ilog2() as usize][usize::from(degrees)];
        &by_facing.get_or_init(|| Box::new(Dir::ALL.map(fill)))[facing as usize]
    }

    #[inline]
    pub(super) fn side(&self) -> usize {
        self.side
    }

    /// Marks the cell at an offset from the origin as seen. It must be in range and on the map.
    #[inline]
    pub(super) fn show(&mut self, offset: Pos) {
        let (west, north) = (offset.x < 0, offset.y < 0);
        let (dx, dy) = (offset.x.unsigned_abs() as usize, offset.y.unsigned_abs() as usize);
        match (dx.checked_sub(1), dy.checked_sub(1)) {
            (Some(x), Some(y)) => {
                self.tiles[y / SIDE * self.side + x / SIDE][quadrant(west, north)] |=
                    1 << (y % SIDE * SIDE + x % SIDE);
            }
            (Some(x), None) => self.axes[usize::from(west)] |= 1 << x,
            (None, Some(y)) => self.axes[2 + usize::from(north)] |= 1 << y,
            (None, None) => {}
        }
    }
}

/// 1, 2, 4 or 8, so that there are few sets of tables.
#[inline]
fn tiles_a_side(radius: Radius) -> usize {
    (radius.get() as usize).div_ceil(SIDE).next_power_of_two()
}

impl<'a> IntoIterator for &'a Field {
    type Item = Pos;
    type IntoIter = Cells<'a>;

    #[inline]
    fn into_iter(self) -> Cells<'a> {
        self.iter()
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
