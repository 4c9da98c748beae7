//! A line to every cell on the edge of the view square, showing the cells on the way.

use super::Field;
use super::sight::Sight;
use crate::grid::{Pos, line};

pub fn scan(field: &mut Field, sight: Sight) {
    let Sight { opacity, origin, radius, .. } = sight;
    let reach = radius.get();
    let edge = (-reach..reach).flat_map(|n| [(n, -reach), (reach, n), (-n, reach), (-reach, -n)]);
    for offset in edge.map(Pos::from).filter(|&offset| sight.wants(offset)) {
        for pos in line(origin, origin + offset).skip(1) {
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
