//! Sound floods along paths: a step for each cell, more through what muffles, and never through stone.

use std::ops::ControlFlow;

use crate::content::{TerrainDef, TerrainTrait};
use crate::grid::{Dir, PathSearch, Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Noise {
    pub at: Pos,
    pub loudness: i32,
}

/// The steps that sound spends to enter this terrain, or `None` if it cannot.
pub fn resistance(terrain: &TerrainDef) -> Option<u8> {
    terrain.traits.iter().try_fold(1u8, |steps, feature| match feature {
        TerrainTrait::Soundproof => None,
        TerrainTrait::Muffles(more) => Some(steps.saturating_add(more.get() as u8)),
        _ => Some(steps),
    })
}

/// Floods from the noises at once, and tells `reached` of each cell and of the loudness left there, loudest
/// first, down to `-keen`.
pub fn flood(
    size: Size,
    noises: &[Noise],
    keen: i32,
    resistance: impl Fn(Pos) -> Option<u8>,
    mut reached: impl FnMut(Pos, i32) -> ControlFlow<()>,
) {
    let loudest = noises.iter().map(|noise| noise.loudness).max().unwrap_or(0);
    let edge = |from: Pos, dir: Dir| {
        let to = from.step(dir);
        let steps = resistance(to)?;
        // Going diagonally is no way round a door, nor through a crack.
        let side = |pos| resistance(pos).unwrap_or(u8::MAX);
        let past = if dir.is_diagonal() {
            side(Pos::new(to.x, from.y)).min(side(Pos::new(from.x, to.y)))
        } else {
            1
        };
        Some((to, u32::from(steps.max(past))))
    };
    let starts = noises.iter().map(|noise| (noise.at, (loudest - noise.loudness) as u32));
    PathSearch::run(
        size,
        starts,
        edge,
        |_| 0,
        |pos, spent| match loudest - spent as i32 {
            left if left < -keen => ControlFlow::Break(()),
            left => reached(pos, left),
        },
    );
}
