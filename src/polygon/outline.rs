use super::rays::Ray;
use super::{Eye, Point};

/// Points nearer than this, in cells, are the same point.
const SAME: f64 = 1e-9;

/// The most degrees between two vertices of the arc at the range.
const ARC_STEP: f64 = 1.0;

/// What an [`Eye`] sees. Make one with [`World::look`](super::World::look).
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    eye: Eye,
    vertices: Vec<Point>,
    /// The vertices with the arcs pushed out, so that their chords cut off nothing that is in range.
    generous: Vec<Point>,
    hits: Vec<Point>,
    rays_kept: usize,
}

impl Polygon {
    pub(super) fn new(eye: Eye, rays: &[Ray]) -> Self {
        let hits: Vec<_> = rays.iter().map(|&ray| end_of(ray, eye, eye.range)).collect();
        let ring = outline(eye, rays, eye.range);
        Self {
            eye,
            vertices: ring.iter().map(|vertex| vertex.at).collect(),
            generous: outline(eye, rays, eye.range * 1.01).iter().map(|vertex| vertex.at).collect(),
            hits,
            rays_kept: ring.iter().filter(|vertex| vertex.is_hit).count(),
        }
    }

    /// The corners, clockwise. The arc at the range has a vertex every degree.
    pub fn vertices(&self) -> &[Point] {
        &self.vertices
    }

    /// Where each ray that was cast stopped, clockwise.
    pub fn hits(&self) -> &[Point] {
        &self.hits
    }

    /// The rays left once duplicates, and those that only stop part of the way along an edge, are dropped.
    pub fn rays_kept(&self) -> usize {
        self.rays_kept
    }

    /// The area inside the vertices, in cells.
    pub fn area(&self) -> f64 {
        sides(&self.vertices).map(|(a, b)| (a - self.eye.at).cross(b - self.eye.at)).sum::<f64>().abs() / 2.0
    }

    /// Whether a target is in range, within half the angle of the facing, and inside the polygon by the
    /// even–odd rule. A target on the outline is seen.
    pub fn sees(&self, target: Point) -> bool {
        let offset = target - self.eye.at;
        let (ahead, distance) = (offset.dot(Point::heading(self.eye.facing)), offset.length());
        let in_cone = ahead >= distance * Point::heading(self.eye.angle / 2.0).x - SAME;
        let crosses = |&(a, b): &(Point, Point)| {
            (a.y > target.y) != (b.y > target.y) && ((b - a).cross(target - a) > 0.0) == (b.y > a.y)
        };
        distance <= self.eye.range + SAME
            && in_cone
            && (sides(&self.generous).filter(crosses).count() % 2 == 1
                || sides(&self.generous).any(|(a, b)| lies_on(target, a, b)))
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    at: Point,
    is_hit: bool,
}

/// The ends of the rays, joined by an arc at `range` wherever they met nothing.
fn outline(eye: Eye, rays: &[Ray], range: f64) -> Vec<Vertex> {
    let is_cone = eye.sides().is_some();
    let between_hits = |at| Vertex { at, is_hit: false };
    let mut ring = Vec::from_iter(is_cone.then(|| between_hits(eye.at)));
    if rays.is_empty() {
        ring.extend(arc(eye, -ARC_STEP, 360.0 + ARC_STEP, range).map(between_hits));
    }
    for (n, &ray) in rays.iter().enumerate() {
        ring.push(Vertex { at: end_of(ray, eye, range), is_hit: true });
        let next = rays.get(n + 1).or(rays.first().filter(|_| !is_cone));
        if let Some(next) = next.filter(|next| !ray.is_stopped() && next.direction != ray.direction) {
            let degrees = sweep(ray.direction, next.direction);
            ring.extend(arc(eye, ray.direction.bearing(), degrees, range).map(between_hits));
        }
    }
    simplified(ring)
}

fn end_of(ray: Ray, eye: Eye, range: f64) -> Point {
    eye.at + ray.direction * if ray.is_stopped() { ray.reach } else { range / ray.direction.length() }
}

/// The degrees clockwise from one direction to the next, which rounding must not turn into a full circle.
fn sweep(from: Point, to: Point) -> f64 {
    let degrees = from.cross(to).atan2(from.dot(to)).to_degrees();
    if degrees < -SAME { degrees + 360.0 } else { degrees }
}

/// The vertices strictly between the ends of an arc.
fn arc(eye: Eye, start: f64, degrees: f64, range: f64) -> impl Iterator<Item = Point> {
    let steps = (degrees / ARC_STEP).ceil();
    (1..steps as u32)
        .map(move |step| eye.at + Point::heading(start + degrees * f64::from(step) / steps) * range)
}

fn sides(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn lies_on(point: Point, a: Point, b: Point) -> bool {
    let along = b - a;
    let share = (point - a).dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
    let miss = point - a - along * share.clamp(0.0, 1.0);
    miss.dot(miss) <= SAME * SAME
}

/// A ring without the points that lie on the side between their neighbours.
fn simplified(vertices: Vec<Vertex>) -> Vec<Vertex> {
    let is_between = |before: Vertex, vertex: Vertex, after: Vertex| lies_on(vertex.at, before.at, after.at);
    let mut ring = Vec::new();
    for vertex in vertices {
        match ring[..] {
            [.., last] if is_between(last, vertex, last) => {}
            [.., before, ref mut last] if is_between(before, *last, vertex) => *last = vertex,
            _ => ring.push(vertex),
        }
    }
    while matches!(ring[..], [first, .., before, last] if is_between(before, last, first)) {
        ring.pop();
    }
    if matches!(ring[..], [first, second, .., last] if is_between(last, first, second)) {
        ring.remove(0);
    }
    ring
}
