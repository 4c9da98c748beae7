use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::tile::quadrant;
use super::{Field, Opacity, Radius};
use crate::grid::Pos;

/// A way to work out a field of view. It is serialised as its [name](Self::name).
///
/// ```
/// use duskwalk::fov::Algorithm;
///
/// assert_eq!("guarded".parse(), Ok(Algorithm::Guarded));
/// assert_eq!(Algorithm::default().to_string(), "sealed");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Guarded recursive shadowcasting with sealed corners: exactly what the reference shows.
    #[default]
    Sealed,
    /// Classic recursive shadowcasting. It peeks between walls that touch diagonally.
    Guarded,
    /// Classic recursive shadowcasting without its guard, which can show cells behind solid wall.
    Unguarded,
    /// Clear cells that [`symmetric_line`](super::symmetric_line) reaches, and the walls of `Sealed`.
    Symmetric,
    /// A Bresenham line to every cell in range.
    Bresenham,
    /// A Bresenham line to every cell on the edge of the view square, showing the cells on the way.
    Perimeter,
}

impl Algorithm {
    /// Every algorithm, the default first.
    pub const ALL: [Self; 6] =
        [Self::Sealed, Self::Guarded, Self::Unguarded, Self::Symmetric, Self::Bresenham, Self::Perimeter];

    /// Whether a [`Field`] from `eye` would hold `target`. Only the target's quadrant is cast.
    pub fn sees(self, opacity: &Opacity, eye: Pos, target: Pos, radius: Radius) -> bool {
        let size = opacity.size();
        if !size.contains(eye) || !size.contains(target) || !eye.is_within(target, radius.get()) {
            return false;
        }
        let (west, north) = (target.x < eye.x, target.y < eye.y);
        let quadrants = std::array::from_fn(|each| each == quadrant(west, north));
        let mut field = Field::default();
        field.scan(
            &Sight { opacity, origin: eye, radius, quadrants, axes: [!west, west, !north, north] },
            self,
        );
        field.contains(target)
    }

    /// The name used on the command line and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sealed => "sealed",
            Self::Guarded => "guarded",
            Self::Unguarded => "unguarded",
            Self::Symmetric => "symmetric",
            Self::Bresenham => "bresenham",
            Self::Perimeter => "perimeter",
        }
    }

    /// The algorithm after this one in [`ALL`](Self::ALL), wrapping round.
    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// What to expect of it, in one line.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Sealed => "exact shadowcasting: no leaks, no gaps",
            Self::Guarded => "classic shadowcasting: peeks through diagonal cracks",
            Self::Unguarded => "shadowcasting with a much-copied bug: leaks behind walls",
            Self::Symmetric => "centre to centre: if you see it, it sees you",
            Self::Bresenham => "a line to every cell: both misses and leaks",
            Self::Perimeter => "lines to the edge of the view: leaks the most",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The error from parsing a name that no [`Algorithm`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no algorithm is called {0:?}; choose from {names}", names = Algorithm::ALL.map(Algorithm::name).join(", "))]
pub struct UnknownAlgorithm(String);

impl FromStr for Algorithm {
    type Err = UnknownAlgorithm;

    /// Letter case and surrounding spaces do not matter.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|algorithm| algorithm.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| UnknownAlgorithm(name.to_owned()))
    }
}
