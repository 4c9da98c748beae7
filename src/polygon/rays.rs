//! Casts three rays to each corner: one at it, and one a hair to each side.
//!
//! The rays are sorted by angle first. An edge then meets exactly the run of rays between its two
//! ends, so no ray is tested against an edge that it misses. That also makes the hair infinitely thin:
//! the three rays share a direction, and differ only in whether an edge that starts or ends there
//! counts. So no light slips between corners that touch, and no tolerance is needed.

use super::{Edge, Eye, Point};

/// A direction in each quadrant, clockwise from south-east.
pub const DIAGONALS: [Point; 4] =
    [Point::new(1.0, 1.0), Point::new(-1.0, 1.0), Point::new(-1.0, -1.0), Point::new(1.0, -1.0)];

const AXES: [Point; 4] =
    [Point::new(1.0, 0.0), Point::new(0.0, 1.0), Point::new(-1.0, 0.0), Point::new(0.0, -1.0)];

#[derive(Clone, Copy)]
pub struct Ray {
    pub direction: Point,
    /// How many times `direction` it goes before it meets an edge; infinite if it meets none in range.
    pub reach: f64,
}

impl Ray {
    pub fn is_stopped(self) -> bool {
        self.reach.is_finite()
    }
}

/// The rays in the eye's cone, clockwise. Every edge must face the eye; only `others` may cross an edge.
/// `blind` says which of the [`DIAGONALS`] the eye is pressed against.
pub fn cast(
    eye: Eye,
    tiles: impl Iterator<Item = Edge>,
    others: impl Iterator<Item = Edge>,
    blind: [bool; 4],
) -> Vec<Ray> {
    let in_range = |edge: Edge| clip(Edge { from: edge.from - eye.at, to: edge.to - eye.at }, eye.range);
    let mut edges: Vec<_> = others.filter_map(in_range).collect();
    let may_cross = edges.len();
    edges.extend(tiles.filter_map(in_range));
    let blinkers: Vec<_> =
        (0..4).filter(|&n| blind[n]).map(|n| Edge { from: AXES[n], to: AXES[(n + 1) % 4] }).collect();

    let mut corners: Vec<_> = edges.iter().chain(&blinkers).flat_map(|edge| [edge.from, edge.to]).collect();
    for (n, &edge) in edges[..may_cross].iter().enumerate() {
        corners.extend(edges[n + 1..].iter().filter_map(|&other| crossing(edge, other)));
    }
    let mut fan = Fan::new(corners, eye.sides());

    for (n, edge) in edges.iter().enumerate() {
        // This is the parametric ray–segment test for a segment along an axis. The limit catches rounding
        // in a ray that is all but parallel to it.
        let limit = edge.from.length().max(edge.to.length());
        let across = |point: Point| if edge.is_level() { point.y.abs() } else { point.x.abs() };
        fan.stop(n, |direction, length| (across(edge.from) / across(direction)).min(limit / length));
    }
    for n in 0..blinkers.len() {
        fan.stop(edges.len() + n, |_, _| 0.0);
    }
    fan.into_rays()
}

/// The part of an edge within `range` of the eye, which is at (0, 0).
fn clip(edge: Edge, range: f64) -> Option<Edge> {
    let distance = if edge.is_level() { edge.from.y } else { edge.from.x };
    let spare = range * range - distance * distance;
    let half_chord = (spare > 0.0).then(|| spare.sqrt())?;
    let cut = |point: Point| match edge.is_level() {
        true => Point::new(point.x.clamp(-half_chord, half_chord), point.y),
        false => Point::new(point.x, point.y.clamp(-half_chord, half_chord)),
    };
    Some(Edge { from: cut(edge.from), to: cut(edge.to) }).filter(|edge| edge.from != edge.to)
}

fn crossing(a: Edge, b: Edge) -> Option<Point> {
    let (level, upright) = if a.is_level() { (a, b) } else { (b, a) };
    let point = Point::new(upright.from.x, level.from.y);
    let between = |from: f64, value: f64, to: f64| (value - from) * (to - value) > 0.0;
    let crosses =
        between(level.from.x, point.x, level.to.x) && between(upright.from.y, point.y, upright.to.y);
    (crosses && level.is_level() && !upright.is_level()).then_some(point)
}

/// Grows with the angle from east, from 0 up to 4. Unlike an arctangent, it is the very same number for
/// all points in exactly the same direction.
fn turn(offset: Point) -> f64 {
    let share = offset.y / (offset.x.abs() + offset.y.abs());
    match (offset.x < 0.0, share < 0.0) {
        (true, _) => 2.0 - share,
        (false, true) => 4.0 + share,
        (false, false) => share.abs(),
    }
}

/// The directions in which a cast met nothing, as spans of [`turn`] in order.
pub struct Gaps(Vec<[f64; 2]>);

impl Gaps {
    pub fn between(rays: &[Ray]) -> Self {
        let pairs = rays.iter().zip(rays.iter().cycle().skip(1)).filter(|(ray, _)| !ray.is_stopped());
        let spans = pairs.map(|(ray, next)| [turn(ray.direction), turn(next.direction)]);
        let mut gaps: Vec<_> = spans.filter(|[from, to]| from != to).flat_map(unwrapped).collect();
        gaps.sort_by(|one, other| one[0].total_cmp(&other[0]));
        // With rays in one direction or none, all round is a gap.
        Self(if gaps.is_empty() { vec![[0.0, 4.0]] } else { gaps })
    }

    /// Whether any gap lies in the sweep clockwise from one offset to another.
    pub fn meet(&self, from: Point, to: Point) -> bool {
        unwrapped([turn(from), turn(to)]).any(|[low, high]| {
            self.0.get(self.0.partition_point(|gap| gap[1] < low)).is_some_and(|gap| gap[0] <= high)
        })
    }
}

/// A span that passes due east becomes two that do not.
fn unwrapped([from, to]: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    if from <= to { [Some([from, to]), None] } else { [Some([from, 4.0]), Some([0.0, to])] }
        .into_iter()
        .flatten()
}

/// The three rays in one direction.
struct Spoke {
    direction: Point,
    length: f64,
    turn: f64,
    /// A hair anticlockwise, straight at the corner, and a hair clockwise.
    reach: [f64; 3],
}

struct Fan {
    /// Clockwise, from the cone's first side if it has one.
    spokes: Vec<Spoke>,
    /// For each corner, its spoke. The ends of edge n are corners 2n and 2n + 1.
    spoke_of: Vec<usize>,
    /// The spoke along the cone's second side.
    cone_end: Option<usize>,
}

impl Fan {
    fn new(mut corners: Vec<Point>, sides: Option<[Point; 2]>) -> Self {
        corners.extend(sides.into_iter().flatten());
        // Numbers that are not negative sort as their bits do.
        let mut order: Vec<_> = corners.iter().map(|&corner| turn(corner).to_bits()).zip(0..).collect();
        order.sort_unstable();
        if let Some([first, _]) = sides {
            let before = order.partition_point(|&(bits, _)| bits < turn(first).to_bits());
            order.rotate_left(before);
        }
        let (mut spokes, mut spoke_of) = (Vec::new(), vec![0; corners.len()]);
        for same in order.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, corner): &(u64, usize)| spoke_of[corner] = spokes.len());
            let (turn, direction) = (f64::from_bits(same[0].0), corners[same[0].1]);
            spokes.push(Spoke { direction, length: direction.length(), turn, reach: [f64::INFINITY; 3] });
        }
        let cone_end = sides.and(spoke_of.last().copied());
        Self { spokes, spoke_of, cone_end }
    }

    /// Shortens the rays between the ends of an edge to `reach(direction, its length)`.
    fn stop(&mut self, edge: usize, reach: impl Fn(Point, f64) -> f64) {
        let (first, last) = (self.spoke_of[2 * edge], self.spoke_of[2 * edge + 1]);
        // An edge covers under half a turn, so more means that rounding swapped the ends of a sliver.
        if first == last || (self.spokes[last].turn - self.spokes[first].turn).rem_euclid(4.0) > 3.0 {
            return;
        }
        let in_cone = self.cone_end.map_or(self.spokes.len(), |end| end + 1);
        let runs = if first < last { [first..last + 1, 0..0] } else { [first..in_cone, 0..last + 1] };
        for n in runs.into_iter().flat_map(|run| run.start..run.end.min(in_cone)) {
            let spoke = &mut self.spokes[n];
            let reach = reach(spoke.direction, spoke.length);
            for ray in &mut spoke.reach[usize::from(n == first)..3 - usize::from(n == last)] {
                *ray = ray.min(reach);
            }
        }
    }

    fn into_rays(self) -> Vec<Ray> {
        let rays = self
            .spokes
            .iter()
            .flat_map(|spoke| spoke.reach.map(|reach| Ray { direction: spoke.direction, reach }));
        match self.cone_end {
            // Only the inner ray of each side is in the cone.
            Some(end) => rays.take(3 * end + 1).skip(2).collect(),
            None => rays.collect(),
        }
    }
}
