//! The light that the thief sees falling on the cells in view.

use std::collections::BTreeSet;

use super::{Cell, PlayerView};
use crate::content::{Colour, TerrainTrait};
use crate::fov::Field;
use crate::game::light::{self, Holder, Source};
use crate::game::world::{Monster, MonsterId, World};
use crate::grid::Pos;

/// Light fades to this at its rim and then stops, so the line between lit and dark stays plain.
const RIM: i64 = 70;
/// The colour of a light that he only remembers.
const STRAY: Colour = Colour([255, 220, 170]);
const LIGHTNING: Colour = Colour([220, 230, 255]);

impl PlayerView {
    pub(super) fn see_light(&mut self, world: &World, seen: &[Pos], shown: &BTreeSet<MonsterId>) {
        let content = world.content();
        let mut field = Field::default();
        for source in light::sources(world, self.cells.area()) {
            source.cast(&mut field, content, world.stage.opacity(), world.vision.algorithm);
            let steady = match source.holder {
                Holder::Nobody => true,
                Holder::Thief => false,
                Holder::Monster(id, _) => !shown.contains(&id) && !self.is_on_schedule(&world.crowd[id]),
            };
            let (colour, reach) =
                (content.lights[source.kind].look.colour, i64::from(source.radius(content)).pow(2));
            field.for_each(|pos| {
                if let Some(cell) = self.cells.get_mut(pos).filter(|cell| cell.in_view) {
                    let left = reach - source.at.distance_squared(pos);
                    cell.shine(colour, (RIM + (255 - RIM) * left * left / (reach * reach).max(1)) as u8);
                    cell.steady |= steady;
                    cell.lit_next |= source.holder == Holder::Nobody;
                }
            });
        }
        for (id, monster) in world.crowd.iter() {
            let Some(kind) = monster.light(content) else { continue };
            let lantern =
                Source { at: monster.next.pos, kind, holder: Holder::Monster(id, monster.next.facing) };
            if self.cells.area().grown(lantern.radius(content)).contains(lantern.at) {
                lantern.cast(&mut field, content, world.stage.opacity(), world.vision.algorithm);
                field.for_each(|pos| {
                    if let Some(cell) = self.cells.get_mut(pos) {
                        cell.lit_next |= cell.in_view;
                    }
                });
            }
        }

        let [flashes, will_flash] =
            [0, 1].map(|ahead| world.thief.lightning_in(content, world.turn() + ahead) == Some(0));
        let mut walls = Vec::new();
        for &pos in seen {
            let (Some(ground), Some(cell)) = (world.stage.ground(pos), self.cells.get_mut(pos)) else {
                continue;
            };
            if flashes {
                cell.shine(LIGHTNING, RIM as u8);
            }
            cell.lit_next |= will_flash;
            if ground.is_wall() {
                (cell.lit, cell.steady, cell.brightness, cell.tint) = (false, false, 0, Colour::default());
                cell.lit_next = false;
                walls.push(pos);
            } else if ground.has(&TerrainTrait::Glows) {
                cell.shine(ground.look.colour, RIM as u8);
                (cell.steady, cell.lit_next) = (true, true);
            } else if world.stage.has_stray_light(pos) {
                cell.shine(STRAY, RIM as u8);
                (cell.steady, cell.lit_next) = (true, true);
            }
        }
        // A wall shows the light of the ground before it. Its own would give away a torch on its far side.
        let faces: Vec<_> = walls.iter().map(|&wall| self.brightest_beside(wall)).collect();
        for (wall, face) in walls.into_iter().zip(faces) {
            if let Some(cell) = self.cells.get_mut(wall) {
                (cell.lit, cell.brightness, cell.tint) = (face.lit, face.brightness, face.tint);
            }
        }

        for &pos in seen {
            let steady = self.cell(pos).steady;
            if let Some(recalled) = &mut self.memory.cells[pos] {
                recalled.lit = steady;
            }
        }
    }

    /// Whether it is where its schedule says, so that he knows whose light that is.
    fn is_on_schedule(&self, bearer: &Monster) -> bool {
        let image = bearer.tag.and_then(|tag| self.memory.known_monster(tag)?.image.as_ref());
        image.is_some_and(|image| image.on_schedule && image.monster.pose.pos == bearer.pose.pos)
    }

    fn brightest_beside(&self, wall: Pos) -> Cell {
        let beside = wall.neighbours().filter_map(|pos| self.cells.get(pos));
        beside.max_by_key(|cell| cell.brightness).copied().unwrap_or_default()
    }
}

impl Cell {
    fn shine(&mut self, colour: Colour, strength: u8) {
        let (old, new) = (u32::from(self.brightness), u32::from(strength));
        for (channel, added) in self.tint.0.iter_mut().zip(colour.0) {
            *channel = ((u32::from(*channel) * old + u32::from(added) * new) / (old + new).max(1)) as u8;
        }
        self.brightness = self.brightness.max(strength).saturating_add(self.brightness.min(strength) / 4);
        self.lit = true;
    }
}
