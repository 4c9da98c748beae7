//! The places that every generated floor has for triggers to name.

use std::collections::BTreeMap;

use super::dice::Dice;
use super::landmarks::Landmarks;
use super::plan::{Plot, Role};
use super::site::{Claim, Site};
use super::vault::{Approach, Vault};
use super::ways::MoveGraph;
use super::words::{Subject, Subjects};
use crate::content::script::{Place, builtin};
use crate::content::{Gait, Id, TerrainDef};
use crate::grid::{Area, Dir, Pos};

const PRIZES: [&str; 2] = [builtin::PRIZE, builtin::SECOND_PRIZE];

/// `door` is the cell outside a way to the goal.
pub fn name(
    site: &mut Site,
    plots: &[Plot],
    landmarks: &Landmarks,
    vault: Option<&Vault>,
    door: Pos,
    dice: &mut Dice,
) -> BTreeMap<Id, Place> {
    let goal =
        vault.map_or([door; 2].map(Place::cell), |it| [Place::cell(it.heart), it.stamps[0].area().into()]);
    let prize =
        landmarks.prizes.first().map_or(goal.clone(), |prize| [Place::cell(prize.at), prize.room.into()]);
    let ([goal, goal_room], [prize, prize_room]) = (goal, prize);
    let places = [
        (builtin::GOAL, Some(goal)),
        (builtin::GOAL_ROOM, Some(goal_room)),
        (builtin::GOAL_DOOR, Some(Place::cell(door))),
        (builtin::PRIZE, Some(prize)),
        (builtin::PRIZE_ROOM, Some(prize_room)),
        (builtin::SECOND_PRIZE, landmarks.prizes.get(1).map(|prize| Place::cell(prize.at))),
        (builtin::BACK_DOOR, vault.and_then(|it| it.back_room).map(|room| Place::cell(room.door))),
        (builtin::SIDE_DOOR, side_door(site, landmarks, dice).map(Place::cell)),
        (builtin::SIDE_ROOM, side_room(site, plots, dice).map(Place::from)),
        (builtin::FAR_ROOM, Some(Place::cell(far_room(site, plots, landmarks, door)))),
        (builtin::START, Some(Place::cell(landmarks.start))),
        (builtin::EXIT, Some(Place::cell(landmarks.exit))),
    ];
    places.into_iter().filter_map(|(name, place)| Some((Id::new(name), place?))).collect()
}

/// The approach that tempts most, if the floor can do without it.
pub fn first_defence<'a>(approaches: &'a [Approach], landmarks: &Landmarks) -> Option<&'a Approach> {
    let walk = |approach: &&Approach| {
        approach.errand.kept_at.map(|at| landmarks.start.steps_to(at) + at.steps_to(approach.door))
    };
    approaches.iter().min_by_key(walk).filter(|_| approaches.len() > 2)
}

pub fn subjects(
    site: &Site,
    landmarks: &Landmarks,
    vault: Option<&Vault>,
    first: Option<&Approach>,
) -> Subjects {
    let side = |at: Pos| Dir::toward(site.area().centre(), at).unwrap_or(Dir::North);
    let goal = vault.map(|vault| Subject {
        key: builtin::GOAL,
        name: Id::new(vault.target.name(site.content)),
        room: vault.stamps[0].room.id.clone(),
        side: side(vault.heart),
    });
    let prizes = PRIZES.into_iter().zip(&landmarks.prizes).map(|(key, prize)| Subject {
        key,
        name: site.content.pickup_id(prize.pickup).clone(),
        room: prize.room_name.clone(),
        side: side(prize.at),
    });
    let first = first.map(|Approach { room, door, .. }| Subject {
        key: builtin::FIRST_DEFENCE,
        name: room.clone(),
        room: room.clone(),
        side: side(*door),
    });
    Subjects(goal.into_iter().chain(prizes).chain(first).collect())
}

/// A door outside the vault that can be locked with nothing lost but time.
fn side_door(site: &mut Site, landmarks: &Landmarks, dice: &mut Dice) -> Option<Pos> {
    /// Each costs a flood of the floor.
    const MOST_TRIED: usize = 6;
    let is_a_door =
        |&at: &Pos| !site.is(at, Claim::Edge) && site.at(at).and_then(TerrainDef::opens).is_some();
    let mut doors: Vec<Pos> = site.size().positions().filter(is_a_door).collect();
    dice.shuffle(&mut doors);
    let outside = |site: &Site| {
        let ways = MoveGraph::of_monster(site, Gait::Walks);
        ways.flood_within([landmarks.start], i32::MAX, |at| !site.is(at, Claim::Edge)).cells.len()
    };
    let whole = outside(site);
    doors.into_iter().take(MOST_TRIED).find(|&door| {
        let was = std::mem::replace(&mut site.terrain[door], site.wall);
        let without = outside(site);
        site.terrain[door] = was;
        without + 1 == whole
    })
}

/// A round that begins here is long, so whoever walks it is seldom in the way for long.
fn far_room(site: &Site, plots: &[Plot], landmarks: &Landmarks, door: Pos) -> Pos {
    let walked = MoveGraph::of_monster(site, Gait::Walks).flood(door);
    let is_kept = |at: Pos| plots.iter().any(|plot| plot.has_keeper && plot.rect.contains(at));
    let remoteness = |at: Pos| {
        let near = [landmarks.start, landmarks.exit, door].map(|it| it.steps_to(at));
        (!is_kept(at), near.into_iter().min(), walked.steps(at))
    };
    let free = walked.cells.iter().copied().filter(|&at| site.is_clear(at) && !site.is(at, Claim::Edge));
    free.max_by_key(|&at| remoteness(at)).unwrap_or(landmarks.exit)
}

fn side_room(site: &Site, plots: &[Plot], dice: &mut Dice) -> Option<Area> {
    let has_a_flame =
        |at: Pos| site.lights[at].is_some_and(|light| site.content.lights[light].blocks_the_way());
    let rooms = plots.iter().filter(|plot| matches!(plot.role, Role::Room | Role::Hall | Role::Exit));
    let lit: Vec<_> =
        rooms.map(|plot| plot.rect.area()).filter(|room| room.positions().any(has_a_flame)).collect();
    dice.one_of(&lit).copied()
}
