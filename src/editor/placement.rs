//! Where a rectangle of a map is set down, and which way round.

use crate::grid::{Area, Dir, Pos, Size};

/// The rectangle is mirrored left to right, then turned, and its top left cell then lies at `corner`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub corner: Pos,
    is_mirrored: bool,
    /// Quarters, clockwise.
    turns: i32,
}

impl Placement {
    pub fn at(corner: Pos) -> Self {
        Self { corner, ..Self::default() }
    }

    /// A quarter clockwise, as it now appears.
    pub fn turned(self) -> Self {
        Self { turns: (self.turns + 1) % 4, ..self }
    }

    /// Left to right, as it now appears.
    pub fn mirrored(self) -> Self {
        Self { is_mirrored: !self.is_mirrored, turns: (4 - self.turns) % 4, ..self }
    }

    /// What a rectangle of this size covers.
    pub fn area(self, size: Size) -> Area {
        let size = if self.turns % 2 == 0 { size } else { Size::new(size.height(), size.width()) };
        Area { corner: self.corner, size }
    }

    /// Where one of its cells lands.
    pub fn cell(self, size: Size, at: Pos) -> Pos {
        let (right, bottom) = (size.width() - 1, size.height() - 1);
        let (x, y) = (if self.is_mirrored { right - at.x } else { at.x }, at.y);
        self.corner
            + Pos::from(
                [(x, y), (bottom - y, x), (right - x, bottom - y), (y, right - x)][self.turns as usize],
            )
    }

    pub fn facing(self, facing: Dir) -> Dir {
        let facing = if self.is_mirrored { Dir::North.turned(-(facing as i32)) } else { facing };
        facing.turned(2 * self.turns)
    }
}
