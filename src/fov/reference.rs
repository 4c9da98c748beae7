//! The definition of sight, worked out for each target alone. It judges the algorithms, so it shares
//! no logic with them: no octants, no slopes, no order of scanning.

use std::cmp::Ordering;

use super::{Field, Opacity, Radius};
use crate::grid::Pos;

/// Lengths are in hundredths of a cell, measured from the eye.
const CELL: i64 = 100;

pub fn scan(field: &mut Field, opacity: &Opacity, origin: Pos, radius: Radius) {
    let reach = radius.get();
    for offset in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Pos::new(x, y))) {
        let target = origin + offset;
        if origin.is_within(target, reach)
            && opacity.size().contains(target)
            && sees(opacity, origin, target, 0)
        {
            field.show(offset);
        }
    }
}

/// Whether `target` would stay hidden even if every wall shrank by 0.02 of a cell on each side.
pub fn is_behind_solid_wall(opacity: &Opacity, origin: Pos, target: Pos) -> bool {
    !sees(opacity, origin, target, 2)
}

/// Whether a wedge of some width reaches `target` when every wall is shrunk on each side by `shrink`
/// hundredths of a cell.
fn sees(opacity: &Opacity, origin: Pos, target: Pos, shrink: i64) -> bool {
    if target == origin {
        return true;
    }
    let (mut reached, end) = directions(target - origin, CELL / 2);
    let mut shadows = Vec::new();
    for y in origin.y.min(target.y)..=origin.y.max(target.y) {
        for x in origin.x.min(target.x)..=origin.x.max(target.x) {
            let wall = Pos::new(x, y);
            if wall != origin && wall != target && opacity.is_opaque(wall) {
                let (from, to) = directions(wall - origin, CELL / 2 - shrink);
                if turn(reached, to).is_lt() && turn(from, end).is_lt() {
                    shadows.push((from, to));
                }
            }
        }
    }
    shadows.sort_by(|a, b| turn(a.0, b.0));
    for (from, to) in shadows {
        if turn(reached, from).is_lt() {
            return true;
        }
        reached = std::cmp::max_by(reached, to, |&a, &b| turn(a, b));
    }
    turn(reached, end).is_lt()
}

type Direction = (i64, i64);

/// Orders two directions clockwise. All that are compared lie within half a turn of each other.
fn turn(a: Direction, b: Direction) -> Ordering {
    (a.1 * b.0).cmp(&(a.0 * b.1))
}

/// The first and last direction that touch a square about the centre of the cell at `offset`.
fn directions(offset: Pos, half_side: i64) -> (Direction, Direction) {
    let (x, y) = (i64::from(offset.x) * CELL, i64::from(offset.y) * CELL);
    let mut corners =
        [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(sx, sy)| (x + sx * half_side, y + sy * half_side));
    corners.sort_by(|&a, &b| turn(a, b));
    (corners[0], corners[3])
}
