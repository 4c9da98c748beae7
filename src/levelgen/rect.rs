use crate::grid::{Area, Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub corner: Pos,
    pub size: Size,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { corner: Pos::new(x, y), size: Size::new(width, height) }
    }

    pub fn width(self) -> i32 {
        self.size.width()
    }

    pub fn height(self) -> i32 {
        self.size.height()
    }

    pub fn area(self) -> Area {
        Area { corner: self.corner, size: self.size }
    }

    /// On an even side it rounds up, where an `Area` rounds down.
    pub fn centre(self) -> Pos {
        self.corner + Pos::new(self.width() / 2, self.height() / 2)
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.size.contains(pos - self.corner)
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        self.size.positions().map(move |offset| self.corner + offset)
    }

    /// Smaller by this much on each side, or larger if it is negative.
    pub fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.corner.x + x, self.corner.y + y, self.width() - 2 * x, self.height() - 2 * y)
    }

    /// Reflected in the diagonal, so that code written for columns serves for rows.
    pub fn transposed_if(self, transpose: bool) -> Self {
        if transpose { Self::new(self.corner.y, self.corner.x, self.height(), self.width()) } else { self }
    }

    /// `count` columns from `first`, counted from its own left edge.
    pub fn columns(self, first: i32, count: i32) -> Self {
        Self::new(self.corner.x + first, self.corner.y, count, self.height())
    }

    /// All its columns from `first` on.
    pub fn columns_from(self, first: i32) -> Self {
        self.columns(first, self.width() - first)
    }
}
