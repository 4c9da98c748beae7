//! A rectangle anywhere on a map, and a grid that covers only that rectangle.

use std::collections::BTreeMap;

use super::{Grid, Pos, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub corner: Pos,
    pub size: Size,
}

impl Area {
    pub fn around(centre: Pos, reach: i32) -> Self {
        Self { corner: centre - Pos::new(reach, reach), size: Size::new(2 * reach + 1, 2 * reach + 1) }
    }

    pub fn spanning(one: Pos, other: Pos) -> Self {
        let corner = Pos::new(one.x.min(other.x), one.y.min(other.y));
        Self { corner, size: Size::new((one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1) }
    }

    pub fn grown(self, margin: i32) -> Self {
        let size = Size::new(self.size.width() + 2 * margin, self.size.height() + 2 * margin);
        Self { corner: self.corner - Pos::new(margin, margin), size }
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        self.size.contains(pos - self.corner)
    }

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
