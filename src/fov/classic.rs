//! Classic recursive shadowcasting, cell by cell in eight octants, with or without the guard.

use super::slope::Slope;
use super::{Field, Opacity, Radius};
use crate::grid::Pos;

/// Whether a scan ends when its wedge turns inside out in the middle of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    On,
    Off,
}

/// For each octant, the step to the next row and the step to the next column.
const OCTANTS: [(Pos, Pos); 8] = {
    let (east, south, west, north) = (Pos::new(1, 0), Pos::new(0, 1), Pos::new(-1, 0), Pos::new(0, -1));
    [
        (east, south),
        (south, east),
        (south, west),
        (west, south),
        (west, north),
        (north, west),
        (north, east),
        (east, north),
    ]
};

pub fn scan(field: &mut Field, opacity: &Opacity, origin: Pos, radius: Radius, guard: Guard) {
    for (outward, across) in OCTANTS {
        let mut octant = Octant { field, opacity, origin, radius: radius.get(), guard, outward, across };
        octant.cast(1, Slope::new(0, 1), Slope::new(1, 1));
    }
}

struct Octant<'a> {
    field: &'a mut Field,
    opacity: &'a Opacity,
    origin: Pos,
    radius: i32,
    guard: Guard,
    outward: Pos,
    across: Pos,
}

impl Octant<'_> {
    fn cast(&mut self, first_row: i32, low: Slope, mut high: Slope) {
        if high < low {
            return;
        }
        for row in first_row..=self.radius {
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
                let offset = Pos::new(
                    row * self.outward.x + column * self.across.x,
                    row * self.outward.y + column * self.across.y,
                );
                let pos = self.origin + offset;
                if row * row + column * column <= self.radius * self.radius
                    && self.opacity.size().contains(pos)
                {
                    self.field.show(offset);
                }
                if self.opacity.is_opaque(pos) {
                    if run.is_none() {
                        self.cast(row + 1, cell_high, high);
                    }
                    run = Some(cell_low);
                } else if let Some(below_run) = run.take() {
                    high = below_run;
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
