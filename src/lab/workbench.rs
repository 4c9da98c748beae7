//! A scene under a pointer. The mouse and the keyboard both come down to press, move and release.

use super::{Scene, View};
use crate::grid::{Pos, line};
use crate::polygon::{Eye, Point, Polygon, Rect, World};

/// Boxes and the watcher land on quarters of a cell, so that they can be set flush with walls and each other.
const SNAP: f64 = 4.0;

/// What a press does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Drags the watcher, the target or a box. On open ground it turns the watcher, or on the grid moves it.
    Move,
    Paint,
    /// Clears tiles and deletes boxes.
    Erase,
    DrawBox,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    Watcher,
    Target,
    Aim,
    Paint,
    Erase,
    /// The last box, by this offset from its top left corner.
    Box(Point),
    /// The last box, which is being drawn from this corner.
    NewBox(Point),
}

pub struct Workbench {
    scene: Scene,
    /// Built when it is next needed after a tile changes.
    world: Option<World>,
    pointer: Point,
    grip: Option<Grip>,
    /// Goes up whenever a tile changes.
    revision: u64,
    /// Tiles or boxes have changed since the scene was opened or saved.
    pub is_unsaved: bool,
}

impl Workbench {
    pub fn new(scene: Scene) -> Self {
        Self { pointer: scene.watcher.at, scene, world: None, grip: None, revision: 0, is_unsaved: false }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Changes anything but the walls and boxes, which only the pointer changes.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Scene)) {
        change(&mut self.scene);
    }

    pub fn pointer(&self) -> Point {
        self.pointer
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_pressed(&self) -> bool {
        self.grip.is_some()
    }

    pub fn world(&mut self) -> &World {
        let world = self.world.get_or_insert_with(|| World::new(&self.scene.walls));
        world.set_boxes(self.scene.boxes.iter().copied());
        world
    }

    /// What an eye on the map sees.
    pub fn look(&mut self, eye: Eye) -> Polygon {
        self.world().look(eye).expect("the workbench keeps its eyes on the map and its dials in range")
    }

    /// `reach` is how near, in cells, the pointer must be to the watcher or the target to take hold of it.
    pub fn press(&mut self, tool: Tool, reach: f64) {
        self.release();
        let pointer = self.pointer;
        let distance = |point: Point| (point - pointer).length();
        let (watcher, target) = (distance(self.scene.watcher.at), distance(self.scene.target));
        self.grip = match tool {
            Tool::Paint => Some(Grip::Paint),
            Tool::Erase => Some(Grip::Erase),
            _ if self.scene.view != View::Polygon => Some(Grip::Watcher),
            Tool::DrawBox if self.scene.boxes.len() >= Scene::MOST_BOXES => None,
            Tool::DrawBox => {
                self.scene.boxes.push(Rect::new(pointer, pointer));
                Some(Grip::NewBox(snapped(pointer)))
            }
            Tool::Move if watcher <= reach.min(target) => Some(Grip::Watcher),
            Tool::Move if target <= reach => Some(Grip::Target),
            Tool::Move => Some(self.lift_box().unwrap_or(Grip::Aim)),
        };
        self.move_to(pointer);
    }

    /// Moves the pointer, as near as the map allows, with whatever it holds.
    pub fn move_to(&mut self, point: Point) {
        let from = self.pointer.cell();
        self.pointer = self.on_map(point, Point::new(1e-6, 1e-6));
        let pointer = self.pointer;
        match self.grip {
            None => {}
            Some(Grip::Watcher) => self.place_watcher(),
            Some(Grip::Target) => self.place_target(),
            Some(Grip::Aim) => self.aim(),
            Some(Grip::Paint) => line(from, pointer.cell()).for_each(|cell| self.set_tile(cell, true)),
            Some(Grip::Erase) => line(from, pointer.cell()).for_each(|cell| self.erase(cell)),
            Some(Grip::NewBox(corner)) => self.reshape(|_, _| Rect::new(corner, snapped(pointer))),
            Some(Grip::Box(offset)) => self.reshape(|bench, rect| {
                let sides = rect.max() - rect.min();
                let corner = bench.on_map(snapped(pointer - offset), sides);
                Rect::new(corner, bench.on_map(corner + sides, Point::default()))
            }),
        }
    }

    pub fn release(&mut self) {
        if let Some(Grip::NewBox(_)) = self.grip.take() {
            self.scene.boxes.pop_if(|rect| rect.min().x == rect.max().x || rect.min().y == rect.max().y);
        }
    }

    pub fn place_watcher(&mut self) {
        let is_fine = self.scene.view == View::Polygon;
        self.scene.watcher.at =
            if is_fine { snapped(self.pointer) } else { Point::centre_of(self.pointer.cell()) };
    }

    pub fn place_target(&mut self) {
        self.scene.target = snapped(self.pointer);
    }

    /// Turns the watcher to the pointer, and stops it turning.
    pub fn aim(&mut self) {
        self.scene.turning = 0.0;
        if self.pointer != self.scene.watcher.at {
            self.scene.watcher.facing = (self.pointer - self.scene.watcher.at).bearing();
        }
    }

    pub fn turn(&mut self, seconds: f64) {
        self.scene.watcher.facing =
            (self.scene.watcher.facing + self.scene.turning * seconds).rem_euclid(360.0);
    }

    /// Brings the top box under the pointer to the end of the list.
    fn lift_box(&mut self) -> Option<Grip> {
        let boxes = &mut self.scene.boxes;
        let rect = boxes.remove(boxes.iter().rposition(|rect| rect.contains(self.pointer))?);
        boxes.push(rect);
        Some(Grip::Box(self.pointer - rect.min()))
    }

    fn reshape(&mut self, shape: impl FnOnce(&Self, Rect) -> Rect) {
        if let Some(old) = self.scene.boxes.pop() {
            let new = shape(self, old);
            self.scene.boxes.push(new);
            self.is_unsaved |= new != old;
        }
    }

    /// Deletes the boxes under the pointer, or if there are none, clears a tile.
    fn erase(&mut self, cell: Pos) {
        let before = self.scene.boxes.len();
        if self.scene.view == View::Polygon {
            self.scene.boxes.retain(|rect| !rect.contains(self.pointer));
        }
        if self.scene.boxes.len() == before {
            self.set_tile(cell, false);
        } else {
            self.is_unsaved = true;
        }
    }

    fn set_tile(&mut self, cell: Pos, opaque: bool) {
        if self.scene.walls.size().contains(cell) && self.scene.walls.is_opaque(cell) != opaque {
            self.scene.walls.set(cell, opaque);
            (self.world, self.revision, self.is_unsaved) = (None, self.revision + 1, true);
        }
    }

    /// The nearest point at which something of this size lies on the map.
    fn on_map(&self, point: Point, sides: Point) -> Point {
        let size = self.scene.walls.size();
        let within = |value: f64, side: f64, limit: i32| value.min(f64::from(limit) - side).max(0.0);
        Point::new(within(point.x, sides.x, size.width()), within(point.y, sides.y, size.height()))
    }
}

fn snapped(point: Point) -> Point {
    Point::new((point.x * SNAP).round() / SNAP, (point.y * SNAP).round() / SNAP)
}
