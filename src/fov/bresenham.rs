//! A line to every cell in range, which is seen if no opaque cell lies strictly between.

use super::sight::Sight;
use super::{Field, Opacity};
use crate::grid::{Pos, line};

pub fn scan(field: &mut Field, sight: Sight) {
    let Sight { opacity, origin, radius, .. } = sight;
    for target in radius.disc(origin).filter(|&target| opacity.size().contains(target)) {
        if sight.wants(target - origin) && reaches(opacity, origin, target) {
            field.show(target - origin);
        }
    }
}

pub fn reaches(opacity: &Opacity, origin: Pos, target: Pos) -> bool {
    line(origin, target).skip(1).all(|pos| pos == target || !opacity.is_opaque(pos))
}
