//! Fits a drawing to a plot: turned, mirrored, and with some of its rows and columns repeated.

use crate::content::{Band, RoomDef};
use crate::grid::{Dir, Grid, Pos, Size};

/// One way to fit one room.
pub struct Fit<'a> {
    pub room: &'a RoomDef,
    transposed: bool,
    /// The drawing's column for each column of the stretched drawing, and the same for rows.
    columns: Vec<i32>,
    rows: Vec<i32>,
    /// Rows and columns that break its pattern, or that it leaves empty.
    pub slack: i32,
}

impl<'a> Fit<'a> {
    /// The fits of a room, as drawn and on its side, that are no larger than `space`.
    pub fn all(room: &'a RoomDef, space: Size) -> impl Iterator<Item = Self> {
        let drawn = room.rows.glyphs().size();
        [false, true].into_iter().filter_map(move |transposed| {
            let space = if transposed { Size::new(space.height(), space.width()) } else { space };
            let (columns, spare_columns) = stretch(drawn.width(), &room.wider, space.width())?;
            let (rows, spare_rows) = stretch(drawn.height(), &room.taller, space.height())?;
            Some(Self { room, transposed, columns, rows, slack: spare_columns + spare_rows })
        })
    }

    /// A direction of the drawing as it lies once mirrored and turned.
    pub fn facing(&self, dir: Dir, [mirror_columns, mirror_rows]: [bool; 2]) -> Dir {
        let Pos { x, y } = dir.offset();
        let (x, y) = (if mirror_columns { -x } else { x }, if mirror_rows { -y } else { y });
        Dir::toward(Pos::default(), if self.transposed { Pos::new(y, x) } else { Pos::new(x, y) })
            .unwrap_or(dir)
    }

    /// For each cell, the cell of the drawing that it copies.
    pub fn sources(&self, mirror_columns: bool, mirror_rows: bool) -> Grid<Pos> {
        let (width, height) = (self.columns.len() as i32, self.rows.len() as i32);
        let size = if self.transposed { Size::new(height, width) } else { Size::new(width, height) };
        let source = |lines: &[i32], index: i32, mirror: bool| {
            lines[if mirror { lines.len() - 1 - index as usize } else { index as usize }]
        };
        Grid::from_fn(size, |at| {
            let (x, y) = if self.transposed { (at.y, at.x) } else { (at.x, at.y) };
            Pos::new(source(&self.columns, x, mirror_columns), source(&self.rows, y, mirror_rows))
        })
    }
}

/// Which of `length` drawn lines fills each line of the space, and how many lines were left over. Bands
/// repeat together, so that a symmetric room stays so; what is left takes copies of each band's first line.
fn stretch(length: i32, bands: &[Band], space: i32) -> Option<(Vec<i32>, i32)> {
    let extra = Some(space - length).filter(|&extra| extra >= 0)?;
    let bands = bands.iter().map(|(first, last)| (first.get(), last.get()));
    let bands: Vec<_> = bands.filter(|&(first, last)| first <= last && last < length).collect();
    let stride: i32 = bands.iter().map(|(first, last)| last - first + 1).sum();
    let (repeats, spare) = if stride == 0 { (0, extra) } else { (extra / stride, extra % stride) };
    let mut lines = Vec::new();
    for line in 0..length {
        for (index, &(first, last)) in (0..).zip(&bands).filter(|(_, band)| band.0 == line) {
            let share = spare / bands.len() as i32 + i32::from(index < spare % bands.len() as i32);
            lines.extend((0..share).map(|_| first));
            lines.extend((0..repeats).flat_map(|_| first..=last));
        }
        lines.push(line);
    }
    Some((lines, spare))
}
