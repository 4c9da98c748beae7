//! Guarded recursive shadowcasting with sealed corners, a tile of 64 cells at a time.

use super::tables::{Rank, Tables};
use super::tile::{FIRST_COLUMN, QUADRANTS, SIDE};
use super::{Field, Opacity, Radius};
use crate::grid::Pos;

/// What the light must reach for a clear cell to be shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    AnyPart,
    Centre,
}

pub fn scan(field: &mut Field, opacity: &Opacity, origin: Pos, radius: Radius, shown: Shown) {
    let side = field.tiles.len().isqrt();
    let tables = Tables::get(side);
    let size = opacity.size();
    let room = [size.width() - 1 - origin.x, origin.x, size.height() - 1 - origin.y, origin.y]
        .map(|cells| cells.min(radius.get()));
    let mut clear = [0; 4];
    for (axis, (dx, dy)) in [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().enumerate() {
        let is_clear = |&n: &i32| !opacity.is_opaque(origin + Pos::new(dx * n, dy * n));
        clear[axis] = (1..=room[axis]).take_while(is_clear).count();
        field.axes[axis] = (1 << room[axis].min(clear[axis] as i32 + 1)) - 1;
    }
    for (quadrant, signs) in QUADRANTS.into_iter().enumerate() {
        let (across, out) = (quadrant % 2, 2 + quadrant / 2);
        let (mut walls, mut within, mut lit) = ([0; 64], [0; 64], [0; 64]);
        for tile in 0..tables.tiles {
            let (x, y) = ((tile % side * SIDE) as i32, (tile / side * SIDE) as i32);
            let (columns, rows) = ((room[across] - x).clamp(0, 8), (room[out] - y).clamp(0, 8));
            let on_map = (FIRST_COLUMN * ((1 << columns) - 1)) & ((1u128 << (8 * rows)) - 1) as u64;
            within[tile] = on_map & tables.disc[radius.get() as usize * tables.tiles + tile];
            walls[tile] =
                within[tile] & opacity.tile(origin + Pos::new(signs.0 * (x + 1), signs.1 * (y + 1)), signs);
        }
        let (low, high) = (tables.past_axis[clear[out]].0, tables.past_axis[clear[across]].1);
        cast(tables, &walls, &mut lit, shown, (low, high), 0);
        for tile in 0..tables.tiles {
            field.tiles[tile][quadrant] = lit[tile] & within[tile];
        }
    }
}

fn cast(
    tables: &Tables,
    walls: &[u64],
    lit: &mut [u64],
    shown: Shown,
    (low, high): (Rank, Rank),
    from: usize,
) {
    if low >= high {
        return;
    }
    for tile in from..tables.tiles {
        let (at_low, at_high) =
            (usize::from(low) * tables.tiles + tile, usize::from(high) * tables.tiles + tile);
        let touched = tables.any_part[at_low].above & tables.any_part[at_high].below;
        let hit = touched & walls[tile];
        let reached = match shown {
            Shown::AnyPart => touched,
            Shown::Centre => tables.centre[at_low].above & tables.centre[at_high].below | hit,
        };
        lit[tile] |= reached & (hit ^ hit.wrapping_sub(1));
        if hit != 0 {
            let wall = tables.span[tile][hit.trailing_zeros() as usize];
            cast(tables, walls, lit, shown, (low, wall.0), tile);
            return cast(tables, walls, lit, shown, (wall.1, high), tile);
        }
    }
}
