//! What is on the lab's table.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::content::{Blueprint, Content, TerrainDef, Text};
use crate::fov::{Algorithm, Opacity, Radius};
use crate::game::PlayerView;
use crate::grid::{Pos, Size};
use crate::polygon::{Eye, Point, Rect, World};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub name: Text,
    /// What to notice.
    pub about: Text,
    pub view: View,
    pub walls: Opacity,
    pub boxes: Vec<Rect>,
    pub watcher: Eye,
    /// Degrees a second, clockwise.
    pub turning: f64,
    pub target: Point,
    /// The algorithm on the left of the grid view.
    pub algorithm: Algorithm,
    /// The one on the right, or `None` for the reference.
    pub against: Option<Algorithm>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum View {
    #[default]
    Polygon,
    Grid,
    Wedges,
}

impl View {
    pub const ALL: [Self; 3] = [Self::Polygon, Self::Grid, Self::Wedges];
}

/// A number that a slider sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Angle,
    Range,
    Turning,
}

impl Dial {
    pub fn limits(self) -> RangeInclusive<f64> {
        match self {
            Self::Angle => Eye::ANGLES,
            Self::Range => 1.0..=Radius::MAX.get().into(),
            Self::Turning => 0.0..=180.0,
        }
    }

    pub fn step(self) -> f64 {
        if self == Self::Range { 1.0 } else { 10.0 }
    }
}

impl Scene {
    pub const MOST_BOXES: usize = 256;

    /// These walls with nothing else, watched from a cell or else from the clear one nearest the middle.
    pub fn new(name: Text, walls: Opacity, watcher: Option<Pos>) -> Self {
        let size = walls.size();
        let clear_near = |spot: Pos| {
            let clear = size.positions().filter(|&pos| !walls.is_opaque(pos));
            clear.min_by_key(|&pos| pos.distance_squared(spot)).unwrap_or_default()
        };
        let watcher = watcher.unwrap_or_else(|| clear_near(Pos::new(size.width() / 2, size.height() / 2)));
        let target = Point::centre_of(clear_near(watcher + Pos::new(5, 2)));
        Self {
            name,
            about: Text::default(),
            view: View::default(),
            walls,
            boxes: Vec::new(),
            watcher: Eye { range: 16.0, ..Eye::at(Point::centre_of(watcher)) },
            turning: 0.0,
            target,
            algorithm: Algorithm::Guarded,
            against: None,
        }
    }

    pub fn of_map(map: &Blueprint, content: &Content) -> Self {
        let walls = Opacity::from_fn(map.terrain.size(), |pos| content.terrain[map.terrain[pos]].is_opaque());
        Self { about: map.about.clone(), ..Self::new(map.name.clone(), walls, map.start) }
    }

    /// The part of the floor that the thief knows, watched from where he stands. The rest is wall.
    pub fn of_view(view: &PlayerView) -> Self {
        let (memory, here) = (&view.memory, view.thief.pos);
        let known = memory.cells.iter().filter(|(_, cell)| cell.is_some());
        let (first, last) = known.fold((here, here), |(first, last), (Pos { x, y }, _)| {
            (Pos::new(first.x.min(x), first.y.min(y)), Pos::new(last.x.max(x), last.y.max(y)))
        });
        let walls = Opacity::from_fn(Size::new(last.x - first.x + 1, last.y - first.y + 1), |offset| {
            let pos = first + offset;
            view.cell(pos).smoke || memory.ground(&view.content, pos).is_none_or(TerrainDef::is_opaque)
        });
        let scene = Self::new(view.briefing.name.clone(), walls, Some(here - first));
        let nearest = view.monsters.first().map(|monster| Point::centre_of(monster.pose.pos - first));
        Self {
            about: Text::new("A copy of what you know, with the unknown as wall. The game waits, unchanged."),
            target: nearest.unwrap_or(scene.target),
            algorithm: view.vision.algorithm,
            ..scene
        }
    }

    pub fn world(&self) -> World {
        let mut world = World::new(&self.walls);
        world.set_boxes(self.boxes.iter().copied());
        world
    }

    /// The watcher's cell and radius, for the grid algorithms.
    pub fn viewpoint(&self) -> (Pos, Radius) {
        let (cell, size) = (self.watcher.at.cell(), self.walls.size());
        let on_map = Pos::new(cell.x.min(size.width() - 1), cell.y.min(size.height() - 1));
        (on_map, Radius::clamped(self.watcher.range as i32))
    }

    pub fn dial(&self, dial: Dial) -> f64 {
        match dial {
            Dial::Angle => self.watcher.angle,
            Dial::Range => self.watcher.range,
            Dial::Turning => self.turning,
        }
    }

    /// Sets a dial to the step nearest to `value`.
    pub fn set_dial(&mut self, dial: Dial, value: f64) {
        let (least, most) = dial.limits().into_inner();
        let value = ((value / dial.step()).round() * dial.step()).clamp(least, most);
        match dial {
            Dial::Angle => self.watcher.angle = value,
            Dial::Range => self.watcher.range = value,
            Dial::Turning => self.turning = value,
        }
    }
}
