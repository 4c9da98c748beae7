use super::Point;
use crate::grid::Size;

/// Where someone stands, and how they look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// A point on the map or its border.
    pub at: Point,
    /// The middle of the cone, in degrees.
    pub facing: f64,
    /// The width of the cone: 20 to 360 degrees.
    pub angle: f64,
    /// How far it sees. This may be infinite.
    pub range: f64,
}

/// Why an [`Eye`] cannot look.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EyeError {
    /// The eye is not on the map, which is of this size.
    #[error("{0} is off the map, which runs from (0, 0) to ({width}, {height})", width = .1.width(), height = .1.height())]
    OffMap(Point, Size),
    /// The facing is infinite or not a number.
    #[error("the facing must be a number of degrees, not {0}")]
    Facing(f64),
    /// The angle is out of its range.
    #[error("the angle must be from 20 to 360 degrees, not {0}")]
    Angle(f64),
    /// The range is not positive.
    #[error("the range must be more than 0, not {0}")]
    Range(f64),
}

impl Eye {
    pub(crate) const ANGLES: std::ops::RangeInclusive<f64> = 20.0..=360.0;

    /// An eye that sees all round, without limit.
    pub const fn at(at: Point) -> Self {
        Self { at, facing: 0.0, angle: 360.0, range: f64::INFINITY }
    }

    pub(crate) fn check(self, map: Size) -> Result<(), EyeError> {
        if !super::world::bounds(map).contains(self.at) {
            Err(EyeError::OffMap(self.at, map))
        } else if !self.facing.is_finite() {
            Err(EyeError::Facing(self.facing))
        } else if !Self::ANGLES.contains(&self.angle) {
            Err(EyeError::Angle(self.angle))
        } else if self.range.is_nan() || self.range <= 0.0 {
            Err(EyeError::Range(self.range))
        } else {
            Ok(())
        }
    }

    /// The directions of the cone's two sides, in clockwise order, unless it is all round.
    pub(super) fn sides(self) -> Option<[Point; 2]> {
        let facing = self.facing.rem_euclid(360.0);
        // A gap any thinner could be turned inside out by rounding.
        (self.angle < 360.0 - 1e-6)
            .then(|| [-0.5, 0.5].map(|half| Point::heading(facing + half * self.angle)))
    }
}
