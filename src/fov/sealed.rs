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
//! Walls side by side in a row count as one, so the cost is per piece of wall seen, not per cell. The
//! guard is that a wedge with no width is dropped. That also seals corners: two walls that touch
//! diagonally leave a wedge of no width between them, and a cell behind the wall beside it comes later
//! in reading order.
//!
//! The recursion runs from a queue that all four quadrants share, with no branch that depends on the
//! map: a wedge is always written to the queue, and the queue grows only if the wedge has some width.
//! A step has to wait for what the last one wrote, so two are taken at a time.

use std::hint::select_unpredictable;

use super::Field;
use super::sight::Sight;
use super::tables::{Rank, Tables, Tile};
use super::tile::{FIRST_COLUMN, SIDE, four};

/// The open interval of slopes from `low` to `high`. The spare bits of `low` hold its quadrant.
/// It is one word, because a load that spans two recent stores stalls. The default has no width.
#[derive(Clone, Copy, Default)]
struct Wedge(u32);

impl Wedge {
    #[inline]
    fn new(low: Rank, high: Rank) -> Self {
        Self(u32::from(low) | u32::from(high) << Rank::BITS)
    }

    #[inline]
    fn ends(self) -> (Rank, Rank) {
        (self.0 as Rank, (self.0 >> Rank::BITS) as Rank)
    }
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
    let to_edge = [size.width() - 1 - origin.x, origin.x, size.height() - 1 - origin.y, origin.y];
    let room = four(|axis| to_edge[axis].min(radius.get()));

    // An axis is seen up to its first wall, and that wall's shadow is all that it does to the quadrants.
    let clear = opacity.clear_runs::<TILES>(origin);
    field.axes = four(|axis| (1 << room[axis].min(clear[axis] as i32 + 1)) - 1);
    let (mut here, mut onward) = (&mut [Wedge::default(); WEDGES], &mut [Wedge::default(); WEDGES]);
    let mut wedges = 0;
    for quadrant in 0..4 {
        let (low, high) =
            (tables.past_axis[clear[2 + quadrant / 2]].0, tables.past_axis[clear[quadrant % 2]].1);
        here[wedges] = Wedge::new(low | quadrant as Rank, high);
        wedges += usize::from(sight.quadrants[quadrant] & (low < high));
    }

    for (tile, seen) in tables.tiles.iter().zip(&mut field.tiles) {
        let disc = tile.disc[radius.get() as usize];
        if wedges == 0 {
            break;
        } else if disc != 0 {
            let walls = opacity.tiles(origin, tile.offset);
            let walls = four(|quadrant| walls[quadrant] & disc);
            let lit;
            (lit, wedges) = cross::<CENTRES, WEDGES>(tile, walls, here, wedges, onward);
            *seen = four(|quadrant| lit[quadrant] & disc);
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
        let next = queue[head % WEDGES];
        // In a long view most wedges miss most tiles, so this branch is one that pays.
        if WEDGES > 128 && tile.any_part.between(next.ends().0, next.ends().1) == 0 {
            onward[passed % WEDGES] = next;
            (head, passed) = (head + 1, passed + 1);
            continue;
        }
        let is_pair = head + 1 < tail;
        let pair = [next, select_unpredictable(is_pair, queue[(head + 1) % WEDGES], Wedge::default())];
        head += 1 + usize::from(is_pair);
        let steps = [step::<CENTRES>(tile, &walls, pair[0]), step::<CENTRES>(tile, &walls, pair[1])];
        for (wedge, Step { shown, is_blocked, shadow }) in pair.into_iter().zip(steps) {
            let (low, high) = wedge.ends();
            let quadrant = low % 4;
            lit[usize::from(quadrant)] |= shown;
            onward[passed % WEDGES] = wedge;
            passed += usize::from(!is_blocked & (low < high));
            queue[tail % WEDGES] = Wedge::new(low, shadow.0);
            tail += usize::from(low < shadow.0);
            queue[tail % WEDGES] = Wedge::new(shadow.1 | quadrant, high);
            tail += usize::from(shadow.1 < high);
        }
    }
    (lit, passed)
}

/// What a wedge does in a tile, up to the first piece of wall that it meets.
struct Step {
    shown: u64,
    is_blocked: bool,
    /// The slopes that the wall hides. With no wall it is all of them, so that nothing is left either side.
    shadow: (Rank, Rank),
}

#[inline(always)]
fn step<const CENTRES: bool>(tile: &Tile, walls: &[u64; 4], wedge: Wedge) -> Step {
    let (low, high) = wedge.ends();
    let touched = tile.any_part.between(low, high);
    let hit = touched & walls[usize::from(low % 4)];
    let shown = if CENTRES { tile.centre.between(low, high) | hit } else { touched };

    // The next wall in the row is lit if the wedge reaches past the one before it.
    let up_to_first = hit ^ hit.wrapping_sub(1);
    let joined = up_to_first | (hit & (tile.any_part.short_of(high) << 1) & !FIRST_COLUMN);
    let up_to_last = joined & !joined.wrapping_add(1);
    let (first, last) =
        (hit.trailing_zeros() as usize, joined.trailing_ones() as usize - usize::from(hit != 0));
    Step { shown: shown & up_to_last, is_blocked: hit != 0, shadow: (tile.span[first].0, tile.span[last].1) }
}

/// The scan takes what is outside the map as clear, which changes nothing inside it.
fn clip_to_map(field: &mut Field, tables: &Tables, room: [i32; 4]) {
    for (tile, seen) in tables.tiles.iter().zip(&mut field.tiles) {
        let inside = |room: i32, offset: i32| (room - offset).clamp(0, SIDE as i32) as u32;
        let columns = |axis: usize| FIRST_COLUMN * ((1 << inside(room[axis], tile.offset.x)) - 1);
        let rows = |axis: usize| !u64::MAX.unbounded_shl(SIDE as u32 * inside(room[axis], tile.offset.y));
        *seen = four(|quadrant| seen[quadrant] & columns(quadrant % 2) & rows(2 + quadrant / 2));
    }
}
