//! Classic recursive shadowcasting, cell by cell in eight octants, with or without the guard.

use super::Field;
use super::sight::Sight;
use super::slope::Slope;
use crate::grid::{Dir, Pos};

/// Whether a scan ends when its wedge turns inside out in the middle of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    On,
    Off,
}

/// An eighth of the view, as the step to the next row and the step to the next column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Octant {
    outward: Pos,
    across: Pos,
}

impl Octant {
    #[inline]
    pub fn offset(self, row: i32, column: i32) -> Pos {
        Pos::new(row * self.outward.x + column * self.across.x, row * self.outward.y + column * self.across.y)
    }
}

/// Clockwise from east.
const OCTANTS: [Octant; 8] = {
    const fn octant(outward: Dir, across: Dir) -> Octant {
        Octant { outward: outward.offset(), across: across.offset() }
    }
    use Dir::{East, North, South, West};
    [
        octant(East, South),
        octant(South, East),
        octant(South, West),
        octant(West, South),
        octant(West, North),
        octant(North, West),
        octant(North, East),
        octant(East, North),
    ]
};

/// Follows a scan wedge by wedge. A plain scan is followed by `()`, which costs nothing.
pub trait Observer {
    /// A wedge begins, split or narrowed from `parent`. Returns a number to know it by.
    fn wedge(&mut self, _parent: Option<usize>, _octant: Octant, _row: i32, _slopes: [Slope; 2]) -> usize {
        0
    }

    fn shows(&mut self, _wedge: usize, _offset: Pos) {}
}

impl Observer for () {}

pub fn scan(field: &mut Field, sight: Sight, guard: Guard, observer: &mut impl Observer) {
    for octant in OCTANTS.into_iter().filter(|octant| sight.wants(octant.offset(1, 1))) {
        Scan { field, sight, guard, octant, observer }.cast(None, 1, Slope::new(0, 1), Slope::new(1, 1));
    }
}

struct Scan<'a, O> {
    field: &'a mut Field,
    sight: Sight<'a>,
    guard: Guard,
    octant: Octant,
    observer: &'a mut O,
}

impl<O: Observer> Scan<'_, O> {
    fn cast(&mut self, parent: Option<usize>, first_row: i32, low: Slope, mut high: Slope) {
        let Sight { opacity, origin, radius, .. } = self.sight;
        let radius = radius.get();
        if high < low || first_row > radius {
            return;
        }
        let mut wedge = self.observer.wedge(parent, self.octant, first_row, [low, high]);
        for row in first_row..=radius {
            // While in a run of walls, the lower slope of the last one.
            let mut run = None;
            for column in (0..=row).rev() {
                let (cell_low, cell_high) = (Slope::low_corner(column, row), Slope::high_corner(column, row));
                if cell_low > high {
                    continue;
                }
                if cell_high < low {
                    break;
                }
                let offset = self.octant.offset(row, column);
                if row * row + column * column <= radius * radius && opacity.size().contains(origin + offset)
                {
                    self.field.show(offset);
                    self.observer.shows(wedge, offset);
                }
                if opacity.is_opaque(origin + offset) {
                    if run.is_none() {
                        self.cast(Some(wedge), row + 1, cell_high, high);
                    }
                    run = Some(cell_low);
                } else if let Some(below_run) = run.take() {
                    high = below_run;
                    wedge = self.observer.wedge(Some(wedge), self.octant, row, [low, high]);
                    if self.guard == Guard::On && high < low {
                        return;
                    }
                }
            }
            if run.is_some() {
                return;
            }
        }
    }
}
