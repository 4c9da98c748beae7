use std::fmt;

use super::tile::{FIRST_COLUMN, SIDE};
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

    /// The 8 × 8 cells that start at `corner` and run the way of `signs`, flipped so that `corner` is
    /// bit 0. Cells outside the map read as clear.
    #[inline]
    pub(super) fn tile(&self, corner: Pos, (sign_x, sign_y): (i32, i32)) -> u64 {
        let (strips, x) = if sign_x > 0 {
            (&self.eastward, corner.x)
        } else {
            (&self.westward, self.size.width() - 1 - corner.x)
        };
        let top = if sign_y > 0 { corner.y } else { corner.y - (SIDE as i32 - 1) };
        let (byte, bit) = locate(self.size, x, top);
        let read = |at: usize| u64::from_le_bytes(strips[at..at + SIDE].try_into().expect("eight bytes"));
        let (near, far) = (read(byte), read(byte + strip_length(self.size)));
        let from_near = FIRST_COLUMN * (0xFF >> bit);
        let tile = (near >> bit) & from_near | (far << (SIDE - bit)) & !from_near;
        if sign_y > 0 { tile } else { tile.swap_bytes() }
    }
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
