//! Second ways round the narrows, so that no one guard can bar the way to a goal.

use std::collections::BTreeSet;

use super::dice::Dice;
use super::landmarks::{Landmarks, Target, ways_after};
use super::site::Site;
use super::trails::Digger;
use super::ways::MoveGraph;
use crate::grid::{Flood, Pos};

/// Every way must end at the start and at the goal, so narrows this near to either are left.
const DOORSTEP: i32 = 3;
/// A guard bars the cells beside it too.
const GUARDED: i32 = 1;
const MOST_BYPASSES: usize = 10;

/// Where a guard would bar every way, and the cells of the shortest one on either side.
struct Narrows {
    at: Pos,
    before: Pos,
    after: Pos,
}

pub fn dig(site: &mut Site, landmarks: &Landmarks, dice: &mut Dice) {
    for (done, goal) in landmarks.goals.iter().enumerate() {
        for _ in 0..MOST_BYPASSES {
            let ways = ways_after(site, done);
            let reached = ways.flood(landmarks.start);
            let Some(narrows) = narrows(&ways, &reached, landmarks.start, goal.at) else { break };
            let is_locked_away = |site: &Site, pos| site.is_walkable(pos) && !reached.reaches(pos);
            let is_barred = |site: &Site, pos: Pos| {
                pos.steps_to(narrows.at) <= GUARDED
                    || site.is_obstructed(pos)
                    || site.at(pos).is_some_and(|terrain| !site.is_walkable(pos) && terrain.can_change())
                    || (!reached.reaches(pos) && pos.neighbours().any(|beside| is_locked_away(site, beside)))
            };
            let digger = Digger::new(site, dice);
            // The cell beyond the narrows may be a nook that can only be vaulted out of.
            if !digger.dig_round(site, narrows.before, narrows.after, is_barred, dice) {
                digger.dig_round(site, narrows.before, goal.at, is_barred, dice);
            }
        }
    }
}

/// How many goals one guard could bar every way to.
pub fn goals_behind_narrows(site: &Site, landmarks: &Landmarks) -> usize {
    let is_behind_narrows = |(done, goal): &(usize, &Target)| {
        let ways = ways_after(site, *done);
        narrows(&ways, &ways.flood(landmarks.start), landmarks.start, goal.at).is_some()
    };
    landmarks.goals.iter().enumerate().filter(is_behind_narrows).count()
}

fn narrows(ways: &MoveGraph, reached: &Flood, start: Pos, goal: Pos) -> Option<Narrows> {
    let way = ways.shortest(start, goal)?;
    // A guard who bars every way stands on this one or beside it.
    let posts: BTreeSet<_> = way.iter().flat_map(|&at| at.neighbours().chain([at])).collect();
    let is_midway = |at: &Pos| reached.reaches(*at) && at.steps_to(start).min(at.steps_to(goal)) > DOORSTEP;
    posts.into_iter().filter(is_midway).find_map(|at| {
        let is_guarded = |pos: &Pos| pos.steps_to(at) <= GUARDED;
        let before = *way.get(way.iter().position(is_guarded)?.checked_sub(1)?)?;
        let after = *way.get(way.iter().rposition(is_guarded)? + 1)?;
        // Most guards can be walked round in a few steps, which spares a flood of the whole floor.
        let gets_round = |steps| {
            let flood = ways.flood_within([before], steps, |pos| !is_guarded(&pos));
            flood.reaches(after) || flood.touches(goal)
        };
        (!gets_round(8) && !gets_round(i32::MAX)).then_some(Narrows { at, before, after })
    })
}
