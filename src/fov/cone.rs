use crate::grid::{Dir, Pos};

/// The part of the plane that a viewer faces.
///
/// ```
/// use duskwalk::fov::Cone;
/// use duskwalk::grid::{Dir, Pos};
///
/// let cone = Cone::new(Dir::East, 90);
/// assert!(cone.contains(Pos::new(5, -5)), "its edges count");
/// assert!(!cone.contains(Pos::new(5, -6)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cone {
    pub(super) facing: Dir,
    pub(super) degrees: u16,
}

impl Cone {
    /// A cone this wide about a facing. 360° and over is all round.
    pub const fn new(facing: Dir, degrees: u16) -> Self {
        Self { facing, degrees: if degrees > 360 { 360 } else { degrees } }
    }

    /// Whether the centre of the cell at this offset from the viewer is within half the cone's angle
    /// of its facing. The edges and the viewer's own cell are inside.
    #[inline]
    pub fn contains(self, offset: Pos) -> bool {
        let facing = self.facing.offset();
        let [x, y, fx, fy] = [offset.x, offset.y, facing.x, facing.y].map(i64::from);
        let (ahead, aside) = (x * fx + y * fy, (x * fy - y * fx).abs());
        // The cone's whole angle in degrees is its half angle in half degrees.
        let half = usize::from(self.degrees);
        let sine = SINES[half.min(360 - half)];
        let cosine = if half <= 180 { SINES[180 - half] } else { -SINES[half - 180] };
        ahead * sine >= aside * cosine && (half > 0 || ahead >= 0)
    }
}

/// The sine of each half degree from 0° to 90°, times 2²⁹. Cosines are read from the same table, so
/// an edge at a multiple of 45° is exact, and no other edge passes through a cell's centre.
const SINES: [i64; 181] = {
    const ONE: i128 = 1 << 60;
    const PI: i128 = 0x3243_F6A8_885A_308D;
    let mut sines = [0; 181];
    let mut step = 0;
    while step < sines.len() {
        let angle = PI * step as i128 / 360;
        let (mut sum, mut term, mut power) = (0, angle, 1);
        while term != 0 {
            sum += term;
            term = -term * angle / ONE * angle / ONE / ((power + 1) * (power + 2));
            power += 2;
        }
        sines[step] = (sum >> 31) as i64;
        step += 1;
    }
    sines
};
