use super::{Opacity, Radius};
use crate::grid::Pos;

/// What every algorithm is asked.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub opacity: &'a Opacity,
    pub origin: Pos,
    pub radius: Radius,
    /// The quadrants, and the axes, that hold a cell that matters. The rest may be left out.
    pub quadrants: [bool; 4],
    pub axes: [bool; 4],
}

impl<'a> Sight<'a> {
    #[inline]
    pub fn all_round(opacity: &'a Opacity, origin: Pos, radius: Radius) -> Self {
        Self { opacity, origin, radius, quadrants: [true; 4], axes: [true; 4] }
    }

    /// Whether anything matters in a quadrant that holds this offset, or on the axes that bound it.
    #[inline]
    pub fn wants(self, offset: Pos) -> bool {
        let (west, north) = (offset.x < 0, offset.y < 0);
        self.quadrants[super::tile::quadrant(west, north)]
            || self.axes[usize::from(west)]
            || self.axes[2 + usize::from(north)]
    }
}
