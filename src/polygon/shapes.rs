use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::grid::Pos;

/// A point in the plane, or the offset between two. It is serialised as the pair `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "(f64, f64)", into = "(f64, f64)")]
pub struct Point {
    /// Cells from the left of the map.
    pub x: f64,
    /// Cells from the top of the map.
    pub y: f64,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The centre of a cell.
    pub fn centre_of(cell: Pos) -> Self {
        Self::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5)
    }

    /// The cell that holds this point. A cell holds its top and left sides.
    pub fn cell(self) -> Pos {
        Pos::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    /// The length of this offset.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The offset of length 1 in a direction, exact along the axes and even on the diagonals.
    pub(crate) fn heading(degrees: f64) -> Self {
        let degrees = degrees.rem_euclid(360.0);
        let within = degrees % 90.0;
        let (x, y) = ((90.0 - within).to_radians().sin(), within.to_radians().sin());
        [Self::new(x, y), Self::new(-y, x), Self::new(-x, -y), Self::new(y, -x)]
            [(degrees / 90.0) as usize % 4]
    }

    /// The direction of this offset, from 0° up to 360°.
    pub(crate) fn bearing(self) -> f64 {
        self.y.atan2(self.x).to_degrees().rem_euclid(360.0)
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` is clockwise of this offset.
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, offset: Self) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, scale: f64) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self::new(x, y)
    }
}

impl From<Point> for (f64, f64) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A straight side of something solid. Seen from the open side, it runs clockwise round the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
}

impl Edge {
    pub(super) fn is_level(self) -> bool {
        self.from.y == self.to.y
    }

    /// Whether `eye` is strictly on the open side.
    pub(super) fn faces(self, eye: Point) -> bool {
        (self.to - self.from).cross(eye - self.from) > 0.0
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// A solid box whose sides run along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    min: Point,
    max: Point,
}

impl Rect {
    /// The box with these opposite corners, in either order.
    pub fn new(a: Point, b: Point) -> Self {
        Self { min: Point::new(a.x.min(b.x), a.y.min(b.y)), max: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The top left corner.
    pub fn min(self) -> Point {
        self.min
    }

    /// The bottom right corner.
    pub fn max(self) -> Point {
        self.max
    }

    /// Whether a point is inside the box or on its sides.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The west, south, east and north sides.
    pub(super) fn edges(self) -> [Edge; 4] {
        let corners =
            [self.min, Point::new(self.min.x, self.max.y), self.max, Point::new(self.max.x, self.min.y)];
        std::array::from_fn(|side| Edge { from: corners[side], to: corners[(side + 1) % 4] })
    }

    /// Whether the box holds the points just beside `point`, the way of `diagonal`.
    pub(super) fn fills(self, point: Point, diagonal: Point) -> bool {
        let far_x = if diagonal.x > 0.0 { self.max.x } else { self.min.x };
        let far_y = if diagonal.y > 0.0 { self.max.y } else { self.min.y };
        self.contains(point) && point.x != far_x && point.y != far_y
    }
}
