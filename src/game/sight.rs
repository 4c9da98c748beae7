//! The cells that the thief sees from where he stands.

use super::senses::Stealth;
use super::world::{Monster, World};
use crate::content::{Perk, SIGHT_RADIUS};
use crate::fov::{Field, Radius, symmetric_line};
use crate::grid::{Area, Dir, Pos, Size};

/// Even one who sees all sees no further than this.
const FURTHEST: i32 = 80;

/// The cells that an eye takes in, all of them inside `area`.
pub struct Sight {
    pub area: Area,
    /// Seen whatever is in the way.
    laid_bare: Area,
    field: Field,
    besides: Vec<Pos>,
}

impl Sight {
    /// As much of the area as is on a map of this size.
    pub fn of_area(area: Area, size: Size) -> Self {
        Self {
            area,
            laid_bare: area.within(Area { corner: Pos::default(), size }).unwrap_or_default(),
            field: Field::default(),
            besides: Vec::new(),
        }
    }

    pub fn of_field(eye: Pos, field: Field, besides: Vec<Pos>) -> Self {
        Self { area: Area::around(eye, SIGHT_RADIUS), laid_bare: Area::default(), field, besides }
    }

    pub fn of_thief(world: &World) -> Self {
        let (here, size) = (world.thief.pos, world.stage.size());
        if world.thief.has(world.content(), Perk::SeesAll) {
            let reach = size.width().max(size.height()).clamp(SIGHT_RADIUS, FURTHEST);
            return Self::of_area(Area::around(here, reach), size);
        }
        let (opacity, vision) = (world.stage.opacity(), world.vision);
        let radius = Radius::clamped(world.thief.sight(world.content()));
        let mut field = Field::default();
        field.compute(opacity, here, radius, vision.algorithm);

        // He can feel what is beside him, and whatever can see him fairly he can see.
        let mut besides: Vec<_> = here.neighbours().filter(|&pos| world.stage.is_beside(here, pos)).collect();
        let fair = |monster: &&Monster| {
            let pos = monster.pose.pos;
            vision.stealth == Stealth::Symmetric
                && here.is_within(pos, SIGHT_RADIUS)
                && !field.contains(pos)
                && symmetric_line(opacity, here, pos)
        };
        besides.extend(world.crowd.all().iter().filter(fair).map(|monster| monster.pose.pos));

        // He can look round the edge of a screen that he could push.
        for dir in Dir::ALL {
            let (load, beyond) = (here.step(dir), here.step(dir).step(dir));
            let is_load = world.stage.ground(load).is_some_and(|ground| ground.movable().is_some());
            if is_load && world.stage.is_beside(here, load) && world.stage.is_beside(load, beyond) {
                besides.push(beyond);
            }
        }

        if let Some(vantage) = world.thief.vantage {
            let mut peeped = Field::default();
            peeped.compute(opacity, vantage, radius, vision.algorithm);
            besides.extend(peeped.iter().filter(|&pos| here.is_within(pos, SIGHT_RADIUS)));
        }
        Self::of_field(here, field, besides)
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.laid_bare.contains(pos) || self.field.contains(pos) || self.besides.contains(&pos)
    }

    /// Some may come twice.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.laid_bare.positions().chain(&self.field).chain(self.besides.iter().copied())
    }
}
