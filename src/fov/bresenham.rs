//! A line to every cell in range, which is seen if no opaque cell lies strictly between.

use super::{Field, Opacity, Radius};
use crate::grid::{Pos, line};

pub fn scan(field: &mut Field, opacity: &Opacity, origin: Pos, radius: Radius) {
    for target in radius.disc(origin).filter(|&target| opacity.size().contains(target)) {
        if line(origin, target).skip(1).all(|pos| pos == target || !opacity.is_opaque(pos)) {
            field.show(target - origin);
        }
    }
}
