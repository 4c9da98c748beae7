//! How far an algorithm strays from the reference.

use std::iter::Sum;

use rayon::prelude::*;

use crate::fov::inspect::{is_behind_solid_wall, shows};
use crate::fov::{Algorithm, Field, Opacity, Radius};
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

/// The pairs of clear cells in range that one origin is in, and in which at least one sees the other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pairs {
    pub mutual: usize,
    /// The other cell of each pair in which just one sees.
    pub one_way: Vec<Pos>,
}

impl Pairs {
    /// `view` is what `algorithm` shows from `origin`.
    pub fn find(opacity: &Opacity, origin: Pos, radius: Radius, algorithm: Algorithm, view: &Field) -> Self {
        let is_pair = |&pos: &Pos| pos != origin && !opacity.is_opaque(pos) && !opacity.is_opaque(origin);
        let others: Vec<_> = radius.disc(origin).filter(is_pair).collect();
        let sees_back =
            |scratch: &mut Field, &pos: &Pos| shows(scratch, opacity, (pos, origin), radius, algorithm);
        let back: Vec<_> = others.par_iter().map_init(Field::default, sees_back).collect();
        let mut pairs = Self::default();
        for (pos, back) in others.into_iter().zip(back) {
            match (view.contains(pos), back) {
                (true, true) => pairs.mutual += 1,
                (false, false) => {}
                _ => pairs.one_way.push(pos),
            }
        }
        pairs
    }
}
