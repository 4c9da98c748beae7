//! How far an algorithm strays from the reference.

use std::iter::Sum;

use crate::fov::{Field, Opacity, is_behind_solid_wall};
use crate::grid::Pos;

/// The mistakes in one view, or in several added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mistakes {
    /// Cells that the reference shows and the view does not.
    pub missed: usize,
    /// Cells that the view shows and the reference does not.
    pub shown: usize,
    /// Of those shown, the ones that no crack between corners can excuse.
    pub through_walls: usize,
}

impl Mistakes {
    pub fn count(opacity: &Opacity, origin: Pos, view: &Field, reference: &Field) -> Self {
        let leaked = || view.iter().filter(|&pos| !reference.contains(pos));
        Self {
            missed: reference.iter().filter(|&pos| !view.contains(pos)).count(),
            shown: leaked().count(),
            through_walls: leaked().filter(|&pos| is_behind_solid_wall(opacity, origin, pos)).count(),
        }
    }
}

impl Sum for Mistakes {
    fn sum<I: Iterator<Item = Self>>(views: I) -> Self {
        views.fold(Self::default(), |total, view| Self {
            missed: total.missed + view.missed,
            shown: total.shown + view.shown,
            through_walls: total.through_walls + view.through_walls,
        })
    }
}
