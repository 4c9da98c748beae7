//! The tiles' edges, filed by the grid line that they lie on. A checkerboard has two for every cell, so each
//! is kept as no more than its two ends along that line.

use std::ops::RangeInclusive;

use super::{Edge, Point, tile_edges};
use crate::fov::Opacity;
use crate::grid::{Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Level,
    Upright,
}

impl Axis {
    /// Turns `(x, y)` into `(along, across)`, and back.
    fn turned<T>(self, first: T, second: T) -> (T, T) {
        if self == Self::Level { (first, second) } else { (second, first) }
    }
}

#[derive(Clone, Debug)]
pub struct Lines {
    axis: Axis,
    /// For each line, in order along it, where each edge starts and ends.
    ends: Vec<Vec<[i32; 2]>>,
}

impl Lines {
    pub fn new(opacity: &Opacity, axis: Axis) -> Self {
        let (length, strips) = axis.turned(opacity.size().width(), opacity.size().height());
        let mut ends = vec![Vec::new(); strips as usize + 1];
        // A strip of cells at a time, so that what is being written stays in the cache.
        for strip in 0..strips {
            let ((x, y), (width, height)) = (axis.turned(0, strip), axis.turned(length, 1));
            let edges = tile_edges(opacity, Pos::new(x, y), Size::new(width, height));
            for edge in edges.into_iter().filter(|edge| edge.is_level() == (axis == Axis::Level)) {
                let [(from, line), (to, _)] = [edge.from, edge.to].map(|end| axis.turned(end.x, end.y));
                ends[line as usize].push([from as i32, to as i32]);
            }
            ends[strip as usize].sort_by_key(|&[from, to]| from.min(to));
        }
        Self { axis, ends }
    }

    pub fn len(&self) -> usize {
        self.ends.iter().map(Vec::len).sum()
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.near(Point::default(), f64::INFINITY)
    }

    /// The edges that are [`near`](Self::near) at this range, and were not at the `known` one.
    pub fn beyond(&self, at: Point, known: f64, range: f64) -> impl Iterator<Item = Edge> {
        let (along, across) = self.axis.turned(at.x, at.y);
        self.near(at, range).filter(move |edge| {
            let [(from, line), (to, _)] = [edge.from, edge.to].map(|end| self.axis.turned(end.x, end.y));
            !self.lines_near(across, known).contains(&(line as usize))
                || from.max(to) < along - known
                || from.min(to) > along + known
        })
    }

    fn lines_near(&self, across: f64, range: f64) -> RangeInclusive<usize> {
        (across - range) as usize..=((across + range) as usize).min(self.ends.len() - 1)
    }

    /// The edges that reach into the square of this range round a point.
    pub fn near(&self, at: Point, range: f64) -> impl Iterator<Item = Edge> {
        let (along, across) = self.axis.turned(at.x, at.y);
        self.lines_near(across, range).flat_map(move |line| {
            let point = move |end: i32| Point::from(self.axis.turned(f64::from(end), line as f64));
            let ends = &self.ends[line];
            let start = ends.partition_point(|&[from, to]| f64::from(from.max(to)) < along - range);
            ends[start..]
                .iter()
                .take_while(move |&&[from, to]| f64::from(from.min(to)) <= along + range)
                .map(move |&[from, to]| Edge { from: point(from), to: point(to) })
        })
    }
}
