//! The cells that the thief sees from where he stands.

use super::senses::Stealth;
use super::world::{Monster, World};
use crate::content::{Perk, SIGHT_RADIUS};
use crate::fov::{Field, Radius, symmetric_line};
use crate::grid::{Area, Dir, Pos};

/// Even one who sees all sees no further than this.
const FURTHEST: i32 = 80;

/// The cells that an eye takes in, all of them inside `area`.
pub struct Sight {
    pub area: Area,
    pub cells: Vec<Pos>,
}

impl Sight {
    pub fn of_thief(world: &World) -> Self {
        let here = world.thief.pos;
        if world.thief.has(world.content(), Perk::SeesAll) {
            let size = world.stage.size();
            let area = Area::around(here, size.width().max(size.height()).clamp(SIGHT_RADIUS, FURTHEST));
            return Self { area, cells: area.positions().filter(|&pos| size.contains(pos)).collect() };
        }
        let (opacity, vision) = (world.stage.opacity(), world.vision);
        let radius = Radius::clamped(world.thief.sight(world.content()));
        let mut field = Field::default();
        field.compute(opacity, here, radius, vision.algorithm);
        let mut cells: Vec<_> = field.iter().collect();

        // He can feel what is beside him, and whatever can see him fairly he can see.
        let touched = here.neighbours().filter(|&pos| world.stage.is_beside(here, pos));
        let fair = |monster: &&Monster| {
            let pos = monster.pose.pos;
            vision.stealth == Stealth::Symmetric
                && here.is_within(pos, SIGHT_RADIUS)
                && !field.contains(pos)
                && symmetric_line(opacity, here, pos)
        };
        cells.extend(touched.chain(world.crowd.all().iter().filter(fair).map(|monster| monster.pose.pos)));

        // He can look round the edge of a screen that he could push.
        for dir in Dir::ALL {
            let (load, beyond) = (here.step(dir), here.step(dir).step(dir));
            let is_load = world.stage.ground(load).is_some_and(|ground| ground.movable().is_some());
            let is_open = || world.stage.is_beside(here, load) && world.stage.is_beside(load, beyond);
            cells.extend((is_load && is_open()).then_some(beyond));
        }

        if let Some(vantage) = world.thief.vantage {
            field.compute(opacity, vantage, radius, vision.algorithm);
            cells.extend(field.iter().filter(|&pos| here.is_within(pos, SIGHT_RADIUS)));
        }
        Self { area: Area::around(here, SIGHT_RADIUS), cells }
    }
}
