use super::Pos;

/// The cells of Bresenham's line, both ends included.
///
/// ```
/// use duskwalk::grid::{Pos, line};
///
/// let cells: Vec<_> = line(Pos::new(0, 0), Pos::new(3, 1)).map(<(i32, i32)>::from).collect();
/// assert_eq!(cells, [(0, 0), (1, 0), (2, 1), (3, 1)]);
/// ```
pub fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
    let mut error = dx.abs() - dy.abs();
    std::iter::successors(Some(from), move |&(mut pos)| {
        if pos == to {
            return None;
        }
        let doubled = 2 * error;
        if doubled > -dy.abs() {
            pos.x += dx.signum() as i32;
            error -= dy.abs();
        }
        if doubled < dx.abs() {
            pos.y += dy.signum() as i32;
            error += dx.abs();
        }
        Some(pos)
    })
}
