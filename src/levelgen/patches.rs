//! Terrain shaped by noise: cave walls, ponds, thickets, moss.

use bracket_noise::prelude::{FastNoise, NoiseType};

use super::dice::Dice;
use super::site::{Claim, Site};
use crate::content::{Gait, Passage, Patch};
use crate::grid::{Dir, Pos};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    BeforeTrails,
    AfterTrails,
}

/// Smooth noise, from about -1000 to 1000.
pub struct Noise(FastNoise);

impl Noise {
    /// `scale` is about how far one peak is from the next.
    pub fn new(scale: i32, dice: &mut Dice) -> Self {
        let mut noise = FastNoise::seeded(dice.noise_seed());
        noise.set_noise_type(NoiseType::SimplexFractal);
        noise.set_fractal_octaves(2);
        noise.set_fractal_gain(0.35);
        noise.set_fractal_lacunarity(2.0);
        noise.set_frequency(1.0 / scale as f32);
        Self(noise)
    }

    pub fn at(&self, pos: Pos) -> i32 {
        (self.0.get_noise(pos.x as f32, pos.y as f32) * 1000.0) as i32
    }
}

pub fn lay(site: &mut Site, when: When, dice: &mut Dice) {
    for patch in site.def.patches.iter().filter(|patch| patch.over.is_some() == (when == When::AfterTrails)) {
        lay_one(site, patch, &Noise::new(patch.scale.get(), dice));
    }
}

fn lay_one(site: &mut Site, patch: &Patch, noise: &Noise) {
    let terrain = site.kind(&patch.terrain);
    let under = patch.over.as_ref().map_or(site.fill, |over| site.kind(over));
    let blocks = !site.content.terrain[terrain].admits(Gait::Walks);
    let size = site.size();
    // Walls close in toward the edge, so that a cave is not cut off square.
    let rim = |pos: Pos| {
        let inset = pos.x.min(pos.y).min(size.width() - 1 - pos.x).min(size.height() - 1 - pos.y);
        if terrain == site.wall { (4 - inset).max(0) * 200 } else { 0 }
    };
    let is_a_doorstep = |pos: Pos| {
        Dir::CARDINAL.iter().map(|&dir| pos.step(dir)).any(|beside| {
            site.is(beside, Claim::Drawn)
                && site.at(beside).is_some_and(|way| way.passage != Passage::Solid || way.can_change())
        })
    };
    let mut cells: Vec<_> = size
        .positions()
        .filter(|&pos| site.is(pos, Claim::Free) && site.terrain[pos] == under)
        .filter(|&pos| !(blocks && is_a_doorstep(pos)))
        .map(|pos| (-noise.at(pos) - rim(pos), pos))
        .collect();
    cells.sort_unstable();
    // Taking the peaks by rank gives the share asked for, whatever the noise's range.
    cells.truncate(cells.len() * patch.percent.get() as usize / 100);
    for (_, pos) in cells {
        // Once the trails are dug, nothing may cut them.
        if !(blocks && patch.over.is_some()) || site.room_to_block(pos).is_some() || !site.is_walkable(pos) {
            site.terrain[pos] = terrain;
        }
    }
}
