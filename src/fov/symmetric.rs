use std::cmp::Ordering;

use super::Opacity;
use crate::grid::Pos;

/// Whether the line between the centres of two cells is clear, which is the same from either end.
///
/// The line is blocked when it crosses the inside of a wall, or grazes wall corners on both its left
/// and its right. The two end cells never block, but both must be on the map. For a clear cell `b` in
/// range, this is whether [`Algorithm::Symmetric`](super::Algorithm::Symmetric) shows `b` from `a`.
///
/// ```
/// use duskwalk::fov::{Opacity, symmetric_line};
/// use duskwalk::grid::{Pos, Size};
///
/// let (a, b) = (Pos::new(0, 0), Pos::new(2, 2));
/// let mut walls = Opacity::new(Size::new(3, 3));
/// walls.set(Pos::new(1, 0), true);
/// assert!(symmetric_line(&walls, a, b), "one corner is grazed");
/// walls.set(Pos::new(1, 2), true);
/// assert!(!symmetric_line(&walls, a, b), "and now one on the other side too");
/// ```
pub fn symmetric_line(opacity: &Opacity, a: Pos, b: Pos) -> bool {
    if !opacity.size().contains(a) || !opacity.size().contains(b) {
        return false;
    }
    let offset = b - a;
    let (along_x, along_y) = (Pos::new(offset.x.signum(), 0), Pos::new(0, offset.y.signum()));
    let (width, height) = (i64::from(offset.x.abs()), i64::from(offset.y.abs()));
    // Which side of the line the corner ahead lies on: the line leaves each cell by the other side.
    let mut corner = width - height;
    let mut grazed = (false, false);
    let mut pos = a;
    while pos != b {
        if pos != a && opacity.is_opaque(pos) {
            return false;
        }
        match corner.cmp(&0) {
            Ordering::Greater => (pos, corner) = (pos + along_x, corner - 2 * height),
            Ordering::Less => (pos, corner) = (pos + along_y, corner + 2 * width),
            Ordering::Equal => {
                grazed.0 |= opacity.is_opaque(pos + along_x);
                grazed.1 |= opacity.is_opaque(pos + along_y);
                (pos, corner) = (pos + along_x + along_y, 2 * (width - height));
            }
        }
    }
    grazed != (true, true)
}
