//! A line to every cell on the edge of the view square, showing the cells on the way.

use super::{Field, Opacity, Radius};
use crate::grid::{Pos, line};

pub fn scan(field: &mut Field, opacity: &Opacity, origin: Pos, radius: Radius) {
    let reach = radius.get();
    let edge = (-reach..reach).flat_map(|n| [(n, -reach), (reach, n), (-n, reach), (-reach, -n)]);
    for offset in edge {
        for pos in line(origin, origin + offset.into()).skip(1) {
            if !origin.is_within(pos, reach) || !opacity.size().contains(pos) {
                break;
            }
            field.show(pos - origin);
            if opacity.is_opaque(pos) {
                break;
            }
        }
    }
}
