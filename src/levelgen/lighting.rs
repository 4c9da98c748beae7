//! Adds lights between those of the hand-drawn rooms, keeping dark ground between their pools.

use super::dice::Dice;
use super::landmarks::Landmarks;
use super::plan::Plot;
use super::site::{Claim, Site};
use super::ways::MoveGraph;
use crate::content::{Gait, PlacedLight, TerrainTrait};
use crate::fov::{Algorithm, Field, Radius};
use crate::grid::{Grid, Pos};

/// The dark reaches at least this many steps from the start.
const DARK_START: i32 = 1;
/// An added light is refused if more than one in this many of its cells is lit already.
const OVERLAP: usize = 12;

/// Gives the cells that are lit at the start of play.
pub fn light(site: &mut Site, plots: &[Plot], landmarks: &Landmarks, dice: &mut Dice) -> Grid<bool> {
    let (content, opacity) = (site.content, site.opacity());
    let mut field = Field::default();
    let mut pool = |light: PlacedLight| -> Vec<Pos> {
        field.compute(
            &opacity,
            light.at,
            Radius::clamped(content.lights[light.kind].radius.get()),
            Algorithm::Sealed,
        );
        field.iter().collect()
    };
    let shows_the_start = |cells: &[Pos]| cells.iter().any(|pos| pos.steps_to(landmarks.start) <= DARK_START);

    // A keeper's room is a puzzle with just the lights that it was drawn with.
    let is_kept = |at: Pos| plots.iter().any(|plot| plot.has_keeper && plot.rect.contains(at));

    let mut lit =
        Grid::from_fn(site.size(), |pos| site.at(pos).is_some_and(|at| at.has(&TerrainTrait::Glows)));
    if std::mem::take(&mut lit[landmarks.start]) {
        site.build(landmarks.start, site.ground, Claim::Drawn);
    }
    for light in site.placed_lights().collect::<Vec<_>>() {
        let cells = pool(light);
        let is_needed = site.is(light.at, Claim::Edge) || is_kept(light.at);
        if is_needed || !shows_the_start(&cells) {
            cells.into_iter().for_each(|pos| lit[pos] = true);
        } else {
            site.lights[light.at] = None;
        }
    }

    let walked = MoveGraph::of_monster(site, Gait::Walks).flood(landmarks.start);
    let mut spots = walked.cells.clone();
    let wanted = spots.len() * site.def.lit_percent.get() as usize / 100;
    let mut lit_ground = spots.iter().filter(|&&pos| lit[pos]).count();
    dice.shuffle(&mut spots);
    for at in spots {
        if lit_ground >= wanted {
            break;
        }
        let Some(kind) = dice.draw(&site.def.lights).and_then(|id| content.lights.find(id)) else { break };
        // A standing light looks placed, not dropped, when it has its back to something.
        let stands_well = !content.lights[kind].blocks_the_way() || site.room_to_block(at) == Some(5);
        if lit[at] || is_kept(at) || !site.is_vacant(at) || !stands_well {
            continue;
        }
        let cells = pool(PlacedLight { kind, at });
        let (old, new): (Vec<Pos>, Vec<Pos>) =
            cells.iter().filter(|&&pos| walked.reaches(pos)).partition(|&&pos| lit[pos]);
        if old.len() * OVERLAP <= new.len() && !shows_the_start(&cells) {
            site.lights[at] = Some(kind);
            lit_ground += new.len();
            cells.iter().for_each(|&pos| lit[pos] = true);
        }
    }
    lit
}
