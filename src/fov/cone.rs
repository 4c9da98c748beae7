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
    pub(super) facing: Facing,
    pub(super) degrees: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Facing {
    Compass(Dir),
    /// An offset that lies on no compass line.
    Toward(Pos),
}

impl Cone {
    /// A cone this wide about a facing. 360° and over is all round.
    #[inline]
    pub const fn new(facing: Dir, degrees: u16) -> Self {
        Self { facing: Facing::Compass(facing), degrees: if degrees > 360 { 360 } else { degrees } }
    }

    /// A cone this wide about any offset from the viewer, such as that of a target or the mouse. The offset
    /// (0, 0) gives all round. Off the eight compass lines, a field of view costs one more test for each cell seen.
    ///
    /// ```
    /// use duskwalk::fov::Cone;
    /// use duskwalk::grid::Pos;
    ///
    /// let torch = Cone::toward(Pos::new(5, 2), 20);
    /// assert!(torch.contains(Pos::new(7, 3)) && !torch.contains(Pos::new(7, 0)));
    /// ```
    pub fn toward(offset: Pos, degrees: u16) -> Self {
        let is_on_compass =
            offset.x == 0 || offset.y == 0 || offset.x.unsigned_abs() == offset.y.unsigned_abs();
        let signs = Pos::new(offset.x.signum(), offset.y.signum());
        match Dir::ALL.into_iter().find(|dir| dir.offset() == signs) {
            None => Self::new(Dir::East, 360),
            Some(dir) if is_on_compass => Self::new(dir, degrees),
            Some(dir) => Self { facing: Facing::Toward(offset), ..Self::new(dir, degrees) },
        }
    }

    /// Whether the centre of the cell at this offset from the viewer is within half the cone's angle
    /// of its facing. The edges and the viewer's own cell are inside.
    #[inline]
    pub fn contains(self, offset: Pos) -> bool {
        // The cone's whole angle in degrees is its half angle in half degrees.
        let half = usize::from(self.degrees);
        let sine = SINES[half.min(360 - half)];
        let cosine = if half <= 180 { SINES[180 - half] } else { -SINES[half - 180] };
        // The same sums in each arm, but a compass point's need only half the bits.
        match self.facing {
            Facing::Compass(dir) => {
                let [x, y, fx, fy] = [offset.x, offset.y, dir.offset().x, dir.offset().y].map(i64::from);
                let (ahead, aside) = (x * fx + y * fy, (x * fy - y * fx).abs());
                ahead * sine >= aside * cosine && (half > 0 || ahead >= 0)
            }
            Facing::Toward(facing) => {
                let [x, y, fx, fy] = [offset.x, offset.y, facing.x, facing.y].map(i128::from);
                let (ahead, aside) = (x * fx + y * fy, (x * fy - y * fx).abs());
                ahead * i128::from(sine) >= aside * i128::from(cosine) && (half > 0 || ahead >= 0)
            }
        }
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
