use std::cmp::Ordering;
use std::fmt;

/// A direction from the eye as an exact fraction: columns across for each row out.
#[derive(Clone, Copy, Debug)]
pub struct Slope {
    pub across: i32,
    pub out: i32,
}

impl Slope {
    /// `out` must be positive.
    pub(super) const fn new(across: i32, out: i32) -> Self {
        Self { across, out }
    }

    /// The lowest slope that touches a cell: the one through its far, inner corner.
    pub(super) const fn low_corner(column: i32, row: i32) -> Self {
        Self::new(2 * column - 1, 2 * row + 1)
    }

    /// The highest slope that touches a cell: the one through its near, outer corner.
    pub(super) const fn high_corner(column: i32, row: i32) -> Self {
        Self::new(2 * column + 1, 2 * row - 1)
    }
}

impl fmt::Display for Slope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.out == 1 { write!(f, "{}", self.across) } else { write!(f, "{}/{}", self.across, self.out) }
    }
}

impl Ord for Slope {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.across * other.out).cmp(&(other.across * self.out))
    }
}

impl PartialOrd for Slope {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Slope {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Slope {}
