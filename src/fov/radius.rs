use std::fmt;

use crate::grid::Pos;

/// How far an eye sees: 0 to 60 cells.
///
/// ```
/// use duskwalk::fov::Radius;
///
/// assert_eq!(Radius::new(61), None);
/// assert_eq!(Radius::clamped(61), Radius::MAX);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Radius(u8);

impl Radius {
    /// The largest radius.
    pub const MAX: Self = Self(60);

    /// This radius, or `None` if it is negative or over [`MAX`](Self::MAX).
    #[inline]
    pub const fn new(cells: i32) -> Option<Self> {
        if 0 <= cells && cells <= Self::MAX.get() { Some(Self(cells as u8)) } else { None }
    }

    /// The valid radius nearest to this one.
    #[inline]
    pub const fn clamped(cells: i32) -> Self {
        match Self::new(cells) {
            Some(radius) => radius,
            None if cells < 0 => Self(0),
            None => Self::MAX,
        }
    }

    /// The radius in cells.
    #[inline]
    pub const fn get(self) -> i32 {
        self.0 as i32
    }

    /// The cells in range of `centre`, row by row.
    pub(crate) fn disc(self, centre: Pos) -> impl Iterator<Item = Pos> {
        let radius = self.get();
        (-radius..=radius).flat_map(move |dy| {
            let half = (radius * radius - dy * dy).isqrt();
            (-half..=half).map(move |dx| centre + Pos::new(dx, dy))
        })
    }
}

impl fmt::Display for Radius {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
