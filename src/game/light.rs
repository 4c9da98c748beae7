//! Light is cast afresh wherever it is asked about, so there is no light map to fall out of date, and its
//! cost follows the lights nearby and not the size of the floor.

use super::world::{Flaming, MonsterId, World};
use crate::content::{Content, Kind, LIGHT_RADIUS, LightDef, Pickup};
use crate::fov::{Algorithm, Cone, Field, Opacity, Radius};
use crate::grid::{Area, Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub at: Pos,
    pub kind: Kind<LightDef>,
    pub holder: Holder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Nobody,
    Thief,
    /// With the way that it faces.
    Monster(MonsterId, Dir),
}

impl Source {
    pub fn cast(&self, field: &mut Field, content: &Content, opacity: &Opacity, algorithm: Algorithm) {
        let (def, radius) = (&content.lights[self.kind], Radius::clamped(self.radius(content)));
        let Some(angle) = def.angle else { return field.compute(opacity, self.at, radius, algorithm) };
        let facing = match self.holder {
            Holder::Monster(_, facing) => facing,
            Holder::Nobody | Holder::Thief => def.facing.unwrap_or(Dir::South),
        };
        field.compute_cone(opacity, self.at, radius, algorithm, Cone::new(facing, angle.get() as u16));
    }

    pub fn radius(&self, content: &Content) -> i32 {
        content.lights[self.kind].radius.get()
    }
}

/// Every burning light whose radius touches the area.
pub fn sources(world: &World, area: Area) -> Vec<Source> {
    let content = world.content();
    let near = area.grown(LIGHT_RADIUS);
    let placed = |at, kind| Source { at, kind, holder: Holder::Nobody };

    let burning = near.select(world.stage.lamps()).filter(|(_, lamp)| lamp.flaming == Flaming::Burning);
    let mut found: Vec<_> = burning.map(|(at, lamp)| placed(at, lamp.kind)).collect();
    found.extend(world.devices.iter().filter_map(|device| Some(placed(device.at, device.light()?))));
    for (at, pile) in near.select(&world.items) {
        found.extend(pile.iter().filter_map(|pickup| match *pickup {
            Pickup::Item(item) => Some(placed(at, content.lights.find(content.items[item].glows.as_ref()?)?)),
            Pickup::Tool(_) => None,
        }));
    }
    found.extend(world.crowd.iter().filter(|(_, monster)| near.contains(monster.pose.pos)).filter_map(
        |(id, monster)| {
            Some(Source {
                at: monster.pose.pos,
                kind: monster.light(content)?,
                holder: Holder::Monster(id, monster.pose.facing),
            })
        },
    ));
    let glow = world.thief.glow(content);
    found.extend(glow.map(|kind| Source { at: world.thief.pos, kind, holder: Holder::Thief }));

    found.retain(|source| area.grown(source.radius(content)).contains(source.at));
    found
}

/// The nearest light that falls on a cell.
pub fn falling_on(world: &World, pos: Pos) -> Option<Source> {
    world.stage.size().contains(pos).then_some(())?;
    let mut near = sources(world, Area::around(pos, 0));
    near.sort_by_key(|source| source.at.distance_squared(pos));
    let mut field = Field::default();
    near.into_iter().find(|source| {
        source.cast(&mut field, world.content(), world.stage.opacity(), world.vision.algorithm);
        field.contains(pos)
    })
}

/// Whether any light falls on a cell.
pub fn shines_on(world: &World, pos: Pos) -> bool {
    world.has_ambient_light(pos, world.turn()) || falling_on(world, pos).is_some()
}
