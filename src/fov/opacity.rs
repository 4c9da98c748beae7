use std::fmt;

use super::tile::{FIRST_COLUMN, SIDE, four};
use crate::grid::{Pos, Size};

/// Clear cells kept round the map, so that a tile within any radius can be read without clipping.
const MARGIN: usize = 64;

/// Which cells of a map block sight.
///
/// ```
/// use duskwalk::fov::Opacity;
/// use duskwalk::grid::{Pos, Size};
///
/// let mut walls = Opacity::from_fn(Size::new(5, 5), |pos| pos.x == 2);
/// walls.set(Pos::new(2, 3), false); // A door opens.
/// assert!(walls.is_opaque(Pos::new(2, 2)) && !walls.is_opaque(Pos::new(2, 3)));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Opacity {
    size: Size,
    /// The map in strips 8 cells wide, a byte for each row, so that 8 bytes in a run are a tile.
    eastward: Vec<u8>,
    /// The same for the map's mirror image, so that looking west is no different from looking east.
    westward: Vec<u8>,
}

impl Opacity {
    /// A map with every cell clear.
    pub fn new(size: Size) -> Self {
        let strips = (size.width() as usize + MARGIN) / SIDE + 2;
        let clear = vec![0; strips * strip_length(size)];
        Self { size, eastward: clear.clone(), westward: clear }
    }

    /// A map filled row by row from a function that says which cells are opaque.
    pub fn from_fn(size: Size, mut is_opaque: impl FnMut(Pos) -> bool) -> Self {
        let mut opacity = Self::new(size);
        size.positions().filter(|&pos| is_opaque(pos)).for_each(|pos| opacity.set(pos, true));
        opacity
    }

    /// The map's width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Makes a cell opaque or clear. A cell outside the map is ignored.
    #[inline]
    pub fn set(&mut self, pos: Pos, opaque: bool) {
        if self.size.contains(pos) {
            let mirrored = self.size.width() - 1 - pos.x;
            for (strips, x) in [(&mut self.eastward, pos.x), (&mut self.westward, mirrored)] {
                let (byte, bit) = locate(self.size, x, pos.y);
                strips[byte] = strips[byte] & !(1 << bit) | u8::from(opaque) << bit;
            }
        }
    }

    /// Whether a cell blocks sight, as every cell outside the map does.
    #[inline]
    pub fn is_opaque(&self, pos: Pos) -> bool {
        !self.size.contains(pos) || {
            let (byte, bit) = locate(self.size, pos.x, pos.y);
            self.eastward[byte] >> bit & 1 == 1
        }
    }

    /// The tile in each quadrant that lies `offset` cells clear of the axes through `origin`, flipped so
    /// that its nearest corner is bit 0. Cells outside the map read as clear.
    #[inline(always)]
    pub(super) fn tiles(&self, origin: Pos, offset: Pos) -> [u64; 4] {
        let east = self.south_and_north(&self.eastward, origin.x + 1 + offset.x, origin.y, offset.y);
        let west =
            self.south_and_north(&self.westward, self.size.width() - origin.x + offset.x, origin.y, offset.y);
        [east[0], west[0], east[1], west[1]]
    }

    #[inline(always)]
    fn south_and_north(&self, strips: &[u8], left: i32, middle: i32, gap: i32) -> [u64; 2] {
        let (top, bit) = locate(self.size, left, middle - gap - SIDE as i32);
        let south = SIDE + 1 + 2 * gap as usize;
        let strip = |top| &strips[top..][..south + SIDE];
        let (near, far) = (strip(top), strip(top + strip_length(self.size)));
        let from_near = FIRST_COLUMN * (0xFF >> bit);
        let join = |near: u64, far: u64| (near >> bit) & from_near | (far << (SIDE - bit)) & !from_near;
        [join(read(near, south), read(far, south)), join(read(near, 0), read(far, 0)).swap_bytes()]
    }

    /// The clear cells before the first wall due east, west, south and north, looking `TILES` tiles far.
    #[inline(always)]
    pub(super) fn clear_runs<const TILES: usize>(&self, origin: Pos) -> [usize; 4] {
        let row = |strips: &[u8], x: i32| {
            let (byte, bit) = locate(self.size, x + 1, origin.y);
            let strip = |n: usize| u128::from(strips[byte + n * strip_length(self.size)]) << (SIDE * n);
            ((0..=TILES).map(strip).sum::<u128>() >> bit) as u64
        };
        let (byte, bit) = locate(self.size, origin.x, origin.y);
        // The product gathers the first bit of each byte into the top byte, in one order or the other.
        let gather =
            |at, order: u64| (read(&self.eastward, at) >> bit & FIRST_COLUMN).wrapping_mul(order) >> 56;
        let south = |n: usize| gather(byte + 1 + SIDE * n, 0x0102_0408_1020_4080) << (SIDE * n);
        let north = |n: usize| gather(byte - SIDE * (n + 1), 0x8040_2010_0804_0201) << (SIDE * n);
        let axes = [
            row(&self.eastward, origin.x),
            row(&self.westward, self.size.width() - 1 - origin.x),
            (0..TILES).map(south).sum(),
            (0..TILES).map(north).sum(),
        ];
        four(|axis| (axes[axis].trailing_zeros() as usize).min(TILES * SIDE))
    }
}

#[inline]
fn read(strips: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(strips[at..at + SIDE].try_into().expect("eight bytes"))
}

#[inline]
fn strip_length(size: Size) -> usize {
    size.height() as usize + 2 * MARGIN
}

/// The byte and the bit that hold a cell.
#[inline]
fn locate(size: Size, x: i32, y: i32) -> (usize, usize) {
    (x as usize / SIDE * strip_length(size) + (y + MARGIN as i32) as usize, x as usize % SIDE)
}

impl fmt::Debug for Opacity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let glyph = |x, y| if self.is_opaque(Pos::new(x, y)) { '#' } else { '.' };
        let row = |y| (0..self.size.width()).map(|x| glyph(x, y)).collect::<String>();
        f.debug_list().entries((0..self.size.height()).map(row)).finish()
    }
}
