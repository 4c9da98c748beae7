//! Each contender, called in its fastest fair way: buffers are reused, no more than the last view is
//! wiped, and every call leaves a result that can be asked about any cell.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point, field_of_view_set};
use coord_2d::{ICoord, UCoord};
use doryen_fov::{FovAlgorithm, MapData};
use duskwalk::fov::{Algorithm, Field, Opacity, Radius};
use duskwalk::grid::Pos;
use std::collections::HashSet;

pub trait Contender {
    fn compute(&mut self, origin: Pos, radius: i32);
    fn contains(&self, pos: Pos) -> bool;
}

pub struct Ours(pub Algorithm, pub Opacity, pub Field);

impl Contender for Ours {
    fn compute(&mut self, origin: Pos, radius: i32) {
        self.2.compute(&self.1, origin, Radius::clamped(radius), self.0);
    }

    fn contains(&self, pos: Pos) -> bool {
        self.2.contains(pos)
    }
}

/// How the cells of a field are visited.
#[derive(Clone, Copy)]
pub enum Order {
    Any,
    Reading,
}

/// `sealed`, and then the same work for each visible cell as the peers with callbacks do.
pub struct Visited(pub Order, pub Ours, pub Walls, pub Stamps);

impl Contender for Visited {
    fn compute(&mut self, origin: Pos, radius: i32) {
        let Self(order, ours, walls, stamps) = self;
        ours.compute(origin, radius);
        stamps.call += 1;
        let (call, cells) = (stamps.call, &mut stamps.cells[..]);
        let stamp = |at: Pos| cells[walls.index(at.x, at.y)] = call;
        match order {
            Order::Any => ours.2.for_each(stamp),
            Order::Reading => ours.2.iter().for_each(stamp),
        }
    }

    fn contains(&self, pos: Pos) -> bool {
        self.3.cells[self.2.index(pos.x, pos.y)] == self.3.call
    }
}

/// A square map with a byte for each cell.
#[derive(Default)]
pub struct Walls {
    side: i32,
    opaque: Vec<bool>,
}

impl Walls {
    pub fn new(map: &Opacity) -> Self {
        Self {
            side: map.size().width(),
            opaque: map.size().positions().map(|pos| map.is_opaque(pos)).collect(),
        }
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y * self.side + x) as usize
    }

    fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.side as u32 && (y as u32) < self.side as u32
    }

    fn blocks(&self, x: i32, y: i32) -> bool {
        !self.contains(x, y) || self.opaque[self.index(x, y)]
    }
}

/// The number of the last call that showed each cell, so that nothing needs wiping between calls.
pub struct Stamps {
    call: u32,
    cells: Vec<u32>,
}

impl Stamps {
    pub fn new(map: &Opacity) -> Self {
        Self { call: 0, cells: vec![0; map.size().area()] }
    }
}

pub struct Shadowcast(pub Walls, pub Stamps, pub shadowcast::Context<u8>);

/// `shadowcast` scans past its radius unless the cells out of range are opaque.
struct InRange {
    origin: Pos,
    radius_squared: i32,
}

impl shadowcast::InputGrid for InRange {
    type Grid = Walls;
    type Opacity = u8;

    fn size(&self, walls: &Walls) -> UCoord {
        UCoord::new(walls.side as u32, walls.side as u32)
    }

    fn get_opacity(&self, walls: &Walls, at: ICoord) -> u8 {
        let (dx, dy) = (at.x - self.origin.x, at.y - self.origin.y);
        u8::from(walls.opaque[walls.index(at.x, at.y)] | (dx * dx + dy * dy > self.radius_squared))
    }
}

impl Contender for Shadowcast {
    fn compute(&mut self, origin: Pos, radius: i32) {
        let Self(walls, stamps, context) = self;
        stamps.call += 1;
        let (call, cells) = (stamps.call, &mut stamps.cells[..]);
        context.for_each_visible(
            ICoord::new(origin.x, origin.y),
            &InRange { origin, radius_squared: radius * radius },
            walls,
            shadowcast::vision_distance::Circle::new(radius as u32),
            1,
            |at, _, _| cells[walls.index(at.x, at.y)] = call,
        );
    }

    fn contains(&self, pos: Pos) -> bool {
        self.1.cells[self.0.index(pos.x, pos.y)] == self.1.call
    }
}

pub struct Adam(pub Walls, pub Stamps);

impl Contender for Adam {
    fn compute(&mut self, origin: Pos, radius: i32) {
        let Self(walls, stamps) = self;
        stamps.call += 1;
        adam_fov_rs::compute_fov(
            [origin.x, origin.y],
            radius as usize,
            [walls.side as u32; 2],
            |at| walls.blocks(at.x, at.y),
            |at| stamps.cells[walls.index(at.x, at.y)] = stamps.call,
        );
    }

    fn contains(&self, pos: Pos) -> bool {
        self.1.cells[self.0.index(pos.x, pos.y)] == self.1.call
    }
}

pub struct Doryen<A> {
    algorithm: A,
    map: MapData,
    last: (Pos, i32),
}

impl<A> Doryen<A> {
    pub fn new(algorithm: A, walls: Walls) -> Self {
        let mut map = MapData::new(walls.side as usize, walls.side as usize);
        map.transparent = walls.opaque.iter().map(|opaque| !opaque).collect();
        Self { algorithm, map, last: Default::default() }
    }
}

impl<A: FovAlgorithm> Contender for Doryen<A> {
    fn compute(&mut self, origin: Pos, radius: i32) {
        let (last, reach) = std::mem::replace(&mut self.last, (origin, radius));
        let side = self.map.width;
        let near = |middle: i32| (middle - reach).max(0) as usize..side.min((middle + reach + 1) as usize);
        for y in near(last.y) {
            self.map.fov[y * side..][near(last.x)].fill(false);
        }
        self.algorithm.compute_fov(
            &mut self.map,
            origin.x as usize,
            origin.y as usize,
            radius as usize,
            true,
        );
    }

    fn contains(&self, pos: Pos) -> bool {
        self.map.is_in_fov(pos.x as usize, pos.y as usize)
    }
}

pub struct Bracket(pub Walls, pub HashSet<Point>);

impl BaseMap for Walls {
    fn is_opaque(&self, index: usize) -> bool {
        self.opaque[index]
    }
}

impl Algorithm2D for Walls {
    fn dimensions(&self) -> Point {
        Point::new(self.side, self.side)
    }
}

impl Contender for Bracket {
    fn compute(&mut self, origin: Pos, radius: i32) {
        self.1 = field_of_view_set(Point::new(origin.x, origin.y), radius, &self.0);
    }

    fn contains(&self, pos: Pos) -> bool {
        self.1.contains(&Point::new(pos.x, pos.y))
    }
}

/// `gametools` wipes its whole grid for each view, so it is given only the square round the eye.
pub struct Gametools {
    walls: Walls,
    square: gametools::Grid<()>,
    seen: gametools::Grid<bool>,
    radius: i32,
    corner: Pos,
}

impl Gametools {
    pub fn new(walls: Walls, radius: i32) -> Self {
        let side = 2 * radius as usize + 1;
        let size = gametools::GridSize::new(side, side).unwrap();
        let (square, seen) =
            (gametools::Grid::new(size, ()).unwrap(), gametools::Grid::new(size, false).unwrap());
        Self { walls, square, seen, radius, corner: Pos::default() }
    }
}

impl Contender for Gametools {
    fn compute(&mut self, origin: Pos, radius: i32) {
        if radius != self.radius {
            *self = Self::new(std::mem::take(&mut self.walls), radius);
        }
        self.corner = origin - Pos::new(radius, radius);
        // Its range is a square, which the cells out of range cut to a disc.
        let blocks = |at: gametools::Point, _: &()| {
            let (dx, dy) = (at.col - radius, at.row - radius);
            dx * dx + dy * dy > radius * radius || self.walls.blocks(origin.x + dx, origin.y + dy)
        };
        let eye = gametools::Point::new(radius, radius);
        gametools::fov::recursive_shadowcasting_into(
            &self.square,
            &mut self.seen,
            eye,
            Some(radius as u32),
            blocks,
        );
    }

    fn contains(&self, pos: Pos) -> bool {
        let at = pos - self.corner;
        self.seen.get(gametools::Point::new(at.x, at.y)) == Some(&true)
    }
}

/// `symmetric-shadowcasting` has no range and no edge, so the cells beyond either are opaque.
pub struct Symmetric(pub Walls, pub Stamps);

impl Contender for Symmetric {
    fn compute(&mut self, origin: Pos, radius: i32) {
        let Self(walls, stamps) = self;
        stamps.call += 1;
        symmetric_shadowcasting::compute_fov(
            (origin.x as isize, origin.y as isize),
            &mut |(x, y)| {
                let (dx, dy) = (x as i32 - origin.x, y as i32 - origin.y);
                dx * dx + dy * dy > radius * radius || walls.blocks(x as i32, y as i32)
            },
            &mut |(x, y)| {
                if walls.contains(x as i32, y as i32) {
                    stamps.cells[walls.index(x as i32, y as i32)] = stamps.call;
                }
            },
        );
    }

    fn contains(&self, pos: Pos) -> bool {
        self.1.cells[self.0.index(pos.x, pos.y)] == self.1.call
    }
}
