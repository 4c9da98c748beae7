//! Gives each plot a purpose.

use super::dice::Dice;
use super::furnish::fits;
use super::plan::{Plot, Role};
use super::site::Site;
use super::vault::Vault;
use crate::grid::Pos;

/// From the middle of a defence to the middle of the room that keeps its weak point, and the least that is no
/// next-door neighbour.
const POST_STEPS: i32 = 10;
const LEAST_POST_STEPS: i32 = 7;

/// Puts the start toward the edge, each goal and the exit far from it, each weak point a little way from its defence,
/// and the prizes in what is left.
pub fn assign(site: &Site, plots: &mut [Plot], vault: Option<&Vault>, prizes: usize, dice: &mut Dice) {
    let goals = (0..site.def.goals.len()).map(Role::Goal);
    for role in [Role::Start].into_iter().chain(goals).chain([Role::Exit]) {
        put_far(site, plots, role, dice);
    }
    for (index, stamp) in vault.iter().flat_map(|vault| &vault.stamps).enumerate() {
        if stamp.room.has_a_fixed_weak_point(site.content) {
            put_near(site, plots, Role::Post(index), stamp.area().centre(), dice);
        }
    }
    for index in 0..prizes {
        put_far(site, plots, Role::Prize(index), dice);
    }
}

fn is_spare(plot: &Plot) -> bool {
    matches!(plot.role, Role::Room | Role::Clearing)
}

fn put_far(site: &Site, plots: &mut [Plot], role: Role, dice: &mut Dice) {
    if plots.iter().any(|plot| plot.role == role) {
        return;
    }
    let middle = site.area().centre();
    let is_landmark = |plot: &&Plot| matches!(plot.role, Role::Start | Role::Goal(_) | Role::Prize(_));
    let taken: Vec<_> = plots.iter().filter(is_landmark).map(|plot| plot.rect.centre()).collect();
    let remoteness = |at: Pos| {
        let nearest = taken.iter().map(|&other| at.distance_squared(other)).min();
        nearest.unwrap_or(at.distance_squared(middle))
    };
    let mut spare: Vec<_> = plots.iter_mut().filter(|plot| is_spare(plot)).collect();
    let has_room = |plot: &Plot| !fits(site, role, plot.rect.size).is_empty();
    if spare.iter().any(|plot| has_room(plot)) {
        spare.retain(|plot| has_room(plot));
    }
    spare.sort_by_key(|plot| -remoteness(plot.rect.centre()));
    let choice = dice.between(0, spare.len() as i32 / 4);
    if let Some(plot) = spare.get_mut(choice as usize) {
        plot.role = role;
    }
}

fn put_near(site: &Site, plots: &mut [Plot], role: Role, defence: Pos, dice: &mut Dice) {
    let spare =
        plots.iter_mut().filter(|plot| is_spare(plot) && !fits(site, role, plot.rect.size).is_empty());
    let best = spare.min_by_key(|plot| {
        let (middle, off) = (plot.rect.centre(), plot.rect.centre() - defence);
        let is_next_door = middle.steps_to(defence) < LEAST_POST_STEPS && off.x.abs().min(off.y.abs()) < 3;
        (is_next_door, (off.x.abs() + off.y.abs() - POST_STEPS).abs() + dice.between(0, 3))
    });
    if let Some(plot) = best {
        plot.role = role;
    }
}
