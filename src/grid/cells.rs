use std::ops::{Index, IndexMut};

use super::Pos;

/// The width and height of a rectangle whose top left cell is (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    width: i32,
    height: i32,
}

impl Size {
    /// A size. A negative side counts as 0.
    #[inline]
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width: if width < 0 { 0 } else { width }, height: if height < 0 { 0 } else { height } }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> i32 {
        self.height
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether the cell is inside the rectangle.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        (pos.x as u32) < self.width as u32 && (pos.y as u32) < self.height as u32
    }

    /// Every cell, row by row.
    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }

    #[inline]
    pub(super) fn index_of(self, pos: Pos) -> Option<usize> {
        self.contains(pos).then(|| pos.y as usize * self.width as usize + pos.x as usize)
    }
}

/// A value for every cell of a rectangle. Indexing outside it panics; [`Grid::get`] does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with the same value everywhere.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A grid filled row by row from a function.
    pub fn from_fn(size: Size, value_at: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.positions().map(value_at));
        Self { size, cells }
    }

    /// The grid's width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at a cell, or `None` outside the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.cells.get(self.size.index_of(pos)?)
    }

    /// The value at a cell, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.cells.get_mut(self.size.index_of(pos)?)
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.size.positions().zip(&self.cells)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.width.max(1) as usize)
    }

    /// The cells in which another grid of this size differs, row by row.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Pos>
    where
        T: PartialEq,
    {
        // With no early exit, a whole row is compared in a few instructions.
        let differ =
            |ours: &[T], theirs: &[T]| ours.iter().zip(theirs).fold(false, |any, (a, b)| any | (a != b));
        let rows = (0..).zip(self.rows().zip(other.rows())).filter(move |(_, (a, b))| differ(a, b));
        rows.flat_map(|(y, (ours, theirs))| {
            (0..).zip(ours.iter().zip(theirs)).filter(|(_, (a, b))| a != b).map(move |(x, _)| Pos::new(x, y))
        })
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        self.get(pos).expect("the position is inside the grid")
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        self.get_mut(pos).expect("the position is inside the grid")
    }
}
