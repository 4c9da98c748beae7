//! Guarded recursive shadowcasting with sealed corners, 64 cells at a time.
//!
//! Each quadrant is cut into tiles of 8 × 8 cells, a `u64` each. Inside a tile, and from tile to tile,
//! reading order puts every wall before the cells that it hides. A wedge of light is two slopes, and
//! a table gives the cells of a tile that lie between them. With the eye at the top left, a step is:
//!
//! ```text
//!  1. the cells   2. the walls   3. light up to    4. the light either side
//!  in the wedge   among them     the first wall    of it is two new wedges
//!  ooo.....       ........       ooo.....          ........
//!  oooo....       ........       oooo....          ........
//!  oooooo..       ........       oooooo..          ........
//!  .ooooooo       ...#....       .oo#....          ....bbbb
//!  .ooooooo       ........       ........          .aaa.bbb
//!  .ooooooo       ..#.....       ........          .aaaa.bb
//!  ..oooooo       ........       ........          ..aaaa.b
//!  ..oooooo       ........       ........          ..aaaaa.
//! ```
//!
//! The cost is per wall seen, not per cell. The guard is that a wedge with no width is dropped. That
//! also seals corners: two walls that touch diagonally leave a wedge of no width between them, and a
//! cell behind the wall beside it comes later in reading order.
//!
//! The recursion runs from a queue that all four quadrants share, with no branch that depends on the
//! map: a wedge is always written to the queue, and the queue grows only if the wedge has some width.

use super::Field;
use super::sight::Sight;
use super::tables::{Rank, Tables, Tile};
use super::tile::{FIRST_COLUMN, SIDE};

/// The open interval of slopes from `low` to `high`. The spare bits of `low` hold its quadrant.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
struct Wedge {
    low: Rank,
    high: Rank,
}

/// Fills in the axes and the wanted quadrants. With `CENTRES`, the light must reach a clear cell's
/// centre, which is the symmetric line; without, any part of the cell will do.
#[inline]
pub fn scan<const CENTRES: bool>(field: &mut Field, sight: &Sight) {
    // A whole wall's shadow lies between any two wedges, and a wall n cells away covers over 1/(n + 1)
    // radians, so the four quadrants never hold more than 2π(n + 1) + 4 wedges at once.
    match field.side() {
        1 => scan_tiles::<CENTRES, 1, 64>(field, sight),
        2 => scan_tiles::<CENTRES, 2, 128>(field, sight),
        4 => scan_tiles::<CENTRES, 4, 256>(field, sight),
        _ => scan_tiles::<CENTRES, 8, 512>(field, sight),
    }
}

fn scan_tiles<const CENTRES: bool, const TILES: usize, const WEDGES: usize>(
    field: &mut Field,
    sight: &Sight,
) {
    let &Sight { opacity, origin, radius, .. } = sight;
    let tables = Tables::get(TILES);
    let size = opacity.size();
    let room = [size.width() - 1 - origin.x, origin.x, size.height() - 1 - origin.y, origin.y]
        .map(|cells| cells.min(radius.get()));

    // An axis is seen up to its first wall, and that wall's shadow is all that it does to the quadrants.
    let clear = opacity.clear_runs::<TILES>(origin);
    field.axes = std::array::from_fn(|axis| (1 << room[axis].min(clear[axis] as i32 + 1)) - 1);
    let mut queues = [[Wedge::default(); WEDGES]; 2];
    let [mut here, mut onward] = queues.each_mut();
    let mut wedges = 0;
    for quadrant in 0..4 {
        let (low, high) =
            (tables.past_axis[clear[2 + quadrant / 2]].0, tables.past_axis[clear[quadrant % 2]].1);
        here[wedges] = Wedge { low: low | quadrant as Rank, high };
        wedges += usize::from(sight.quadrants[quadrant] & (low < high));
    }

    for (tile, seen) in tables.tiles.iter().zip(&mut field.tiles) {
        let disc = tile.disc[radius.get() as usize];
        if wedges == 0 {
            break;
        } else if disc != 0 {
            let walls = opacity.tiles(origin, tile.offset).map(|walls| walls & disc);
            let lit;
            (lit, wedges) = cross::<CENTRES, WEDGES>(tile, walls, here, wedges, onward);
            *seen = lit.map(|lit| lit & disc);
            std::mem::swap(&mut here, &mut onward);
        }
    }

    if room.iter().any(|&cells| cells < radius.get()) {
        clip_to_map(field, tables, room);
    }
}

/// Takes the first `wedges` of `queue` across one tile of each quadrant. Returns the cells lit, and the
/// number of wedges that came out the other side, into `onward`.
#[inline(never)]
fn cross<const CENTRES: bool, const WEDGES: usize>(
    tile: &Tile,
    walls: [u64; 4],
    queue: &mut [Wedge; WEDGES],
    wedges: usize,
    onward: &mut [Wedge; WEDGES],
) -> ([u64; 4], usize) {
    let mut lit = [0; 4];
    let (mut head, mut tail, mut passed) = (0, wedges, 0);
    while head < tail {
        let wedge @ Wedge { low, high } = queue[head % WEDGES];
        head += 1;
        let quadrant = low % 4;
        let touched = tile.any_part.between(low, high);
        onward[passed % WEDGES] = wedge;
        // In a long view most wedges miss most tiles, so this branch is one that pays.
        if WEDGES > 128 && touched == 0 {
            passed += 1;
            continue;
        }
        let hit = touched & walls[usize::from(quadrant)];
        passed += usize::from(hit == 0);

        let shown = if CENTRES { tile.centre.between(low, high) | hit } else { touched };
        let up_to_first_wall = hit ^ hit.wrapping_sub(1);
        lit[usize::from(quadrant)] |= shown & up_to_first_wall;

        let (wall_low, wall_high) = tile.span[hit.trailing_zeros() as usize];
        queue[tail % WEDGES] = Wedge { low, high: wall_low };
        tail += usize::from(low < wall_low);
        queue[tail % WEDGES] = Wedge { low: wall_high | quadrant, high };
        tail += usize::from(wall_high < high);
    }
    (lit, passed)
}

/// The scan takes what is outside the map as clear, which changes nothing inside it.
fn clip_to_map(field: &mut Field, tables: &Tables, room: [i32; 4]) {
    for (tile, seen) in tables.tiles.iter().zip(&mut field.tiles) {
        let inside = |room: i32, offset: i32| (room - offset).clamp(0, SIDE as i32) as u32;
        let columns = [0, 1].map(|axis| FIRST_COLUMN * ((1 << inside(room[axis], tile.offset.x)) - 1));
        let rows =
            [2, 3].map(|axis| !u64::MAX.unbounded_shl(SIDE as u32 * inside(room[axis], tile.offset.y)));
        for (quadrant, seen) in seen.iter_mut().enumerate() {
            *seen &= columns[quadrant % 2] & rows[quadrant / 2];
        }
    }
}
