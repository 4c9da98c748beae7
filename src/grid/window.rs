//! A rectangle anywhere on a map, and a grid that covers only that rectangle.

use std::collections::BTreeMap;

use super::{Grid, Pos, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub corner: Pos,
    pub size: Size,
}

impl Area {
    #[inline]
    pub fn around(centre: Pos, reach: i32) -> Self {
        Self { corner: centre - Pos::new(reach, reach), size: Size::new(2 * reach + 1, 2 * reach + 1) }
    }

    pub fn spanning(one: Pos, other: Pos) -> Self {
        let corner = Pos::new(one.x.min(other.x), one.y.min(other.y));
        Self { corner, size: Size::new((one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1) }
    }

    #[inline]
    pub fn grown(self, margin: i32) -> Self {
        let size = Size::new(self.size.width() + 2 * margin, self.size.height() + 2 * margin);
        Self { corner: self.corner - Pos::new(margin, margin), size }
    }

    /// The top left and the bottom right.
    pub fn corners(self) -> [Pos; 2] {
        [self.corner, self.last()]
    }

    /// The cell at the bottom right.
    pub fn last(self) -> Pos {
        self.corner + Pos::new(self.size.width() - 1, self.size.height() - 1)
    }

    pub fn centre(self) -> Pos {
        let [first, last] = self.corners();
        Pos::new(first.x.midpoint(last.x), first.y.midpoint(last.y))
    }

    /// The part of it that lies in another.
    pub fn within(self, other: Self) -> Option<Self> {
        let ([first, last], [from, to]) = (self.corners(), other.corners());
        let first = Pos::new(first.x.max(from.x), first.y.max(from.y));
        let last = Pos::new(last.x.min(to.x), last.y.min(to.y));
        (first.x <= last.x && first.y <= last.y).then(|| Self::spanning(first, last))
    }

    /// The rectangle between the cells that its corners are taken to.
    pub fn moved(self, to: impl Fn(Pos) -> Pos) -> Self {
        let [first, last] = self.corners().map(to);
        Self::spanning(first, last)
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        self.size.contains(pos - self.corner)
    }

    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        self.size.positions().map(move |offset| self.corner + offset)
    }

    /// The entries of a map keyed by position that lie inside. Positions sort by column, so only the
    /// area's columns are read.
    pub fn select<T>(self, map: &BTreeMap<Pos, T>) -> impl Iterator<Item = (Pos, &T)> {
        let columns =
            Pos::new(self.corner.x, i32::MIN)..Pos::new(self.corner.x + self.size.width(), i32::MIN);
        map.range(columns).map(|(&pos, value)| (pos, value)).filter(move |(pos, _)| self.contains(*pos))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window<T> {
    corner: Pos,
    cells: Grid<T>,
}

impl<T: Clone + Default> Window<T> {
    pub fn new(area: Area) -> Self {
        Self { corner: area.corner, cells: Grid::filled(area.size, T::default()) }
    }

    pub fn area(&self) -> Area {
        Area { corner: self.corner, size: self.cells.size() }
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.cells.get(pos - self.corner)
    }

    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.cells.get_mut(pos - self.corner)
    }
}
