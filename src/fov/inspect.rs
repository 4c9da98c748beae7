//! Looks inside the algorithms, for the lab.

use super::classic::{self, Guard, Observer, Octant};
pub use super::reference::is_behind_solid_wall;
use super::sight::Sight;
pub use super::slope::Slope;
use super::{Algorithm, Cone, Field, Opacity, Radius, bresenham};
use crate::grid::{Dir, Pos};

/// Whether `algorithm` shows a target that is in range, working out as little else as it can.
pub fn shows(
    scratch: &mut Field,
    opacity: &Opacity,
    (origin, target): (Pos, Pos),
    radius: Radius,
    algorithm: Algorithm,
) -> bool {
    let radius = match algorithm {
        Algorithm::Bresenham => return bresenham::reaches(opacity, origin, target),
        // Its lines are aimed at the edge of the view, so a smaller radius would move them.
        Algorithm::Perimeter => radius,
        _ => Radius::clamped(origin.distance_squared(target).isqrt() as i32 + 1).min(radius),
    };
    let toward = Cone::new(Dir::toward(origin, target).unwrap_or(Dir::East), 46);
    scratch.compute_cone(opacity, origin, radius, algorithm, toward);
    scratch.contains(target)
}

/// One wedge of a classic shadowcast, from where it begins to where its slopes next change.
#[derive(Clone, Debug)]
pub struct Wedge {
    pub octant: Octant,
    pub first_row: i32,
    pub low: Slope,
    pub high: Slope,
    /// The offsets of the cells that it shows.
    pub cells: Vec<Pos>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is a whole octant.
    Start,
    /// It is what was left above a run of walls.
    Above,
    /// It is what was left below a run of walls.
    Below,
    /// `high` has dropped below `low`. The guard ends the scan here.
    Inverted,
    /// It comes of an inverted wedge, so only the unguarded scan has it.
    Stray,
}

/// The wedges of the unguarded scan, in the order that they begin. The guarded scan is the same without
/// those that are inverted or stray.
pub fn wedges(opacity: &Opacity, origin: Pos, radius: Radius) -> Vec<Wedge> {
    let (mut field, mut wedges) = (Field::default(), Vec::new());
    if field.restart(opacity, origin, radius) {
        classic::scan(&mut field, Sight::all_round(opacity, origin, radius), Guard::Off, &mut wedges);
    }
    wedges
}

impl Wedge {
    pub fn passes_guard(&self) -> bool {
        !matches!(self.cause, Cause::Inverted | Cause::Stray)
    }
}

impl Observer for Vec<Wedge> {
    fn wedge(
        &mut self,
        parent: Option<usize>,
        octant: Octant,
        first_row: i32,
        [low, high]: [Slope; 2],
    ) -> usize {
        let cause = match parent.map(|parent| &self[parent]) {
            None => Cause::Start,
            Some(parent) if !parent.passes_guard() => Cause::Stray,
            Some(_) if high < low => Cause::Inverted,
            Some(parent) if parent.low == low => Cause::Below,
            Some(_) => Cause::Above,
        };
        self.push(Wedge { octant, first_row, low, high, cells: Vec::new(), cause });
        self.len() - 1
    }

    fn shows(&mut self, wedge: usize, offset: Pos) {
        self[wedge].cells.push(offset);
    }
}
