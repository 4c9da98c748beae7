//! The start, the goals, the prizes and the exit, each put where the thief can get to it.

use super::plan::{Plot, Role};
use super::site::{Claim, Site};
use super::ways::MoveGraph;
use crate::content::{Abilities, FloorGoal, Gait, Goal, Id, Kind, Mark, MonsterDef, Pickup};
use crate::grid::{Area, Flood, Pos};

pub struct Landmarks {
    pub start: Pos,
    pub goals: Vec<Target>,
    pub exit: Pos,
    pub prizes: Vec<Prize>,
}

pub struct Prize {
    pub pickup: Pickup,
    pub at: Pos,
    pub room: Area,
    pub room_name: Id,
}

pub struct Target {
    /// `None` for a weak point or a door of the vault, whose job gives the objective.
    pub goal: Option<Goal>,
    pub at: Pos,
    /// Who is to have it on a belt, if it does not lie on the ground.
    pub carrier: Option<(Kind<MonsterDef>, Vec<Pickup>)>,
}

pub fn place(site: &mut Site, plots: &[Plot], treasures: &[Pickup]) -> Landmarks {
    // With too few plots for every role, the last one serves for the rest.
    let plot = |role| plots.iter().find(|plot| plot.role == role).or(plots.last());
    let spot = |role, mark| {
        plot(role).map_or(Pos::new(1, 1), |plot| plot.marked(mark).next().unwrap_or(plot.anchor()))
    };
    // A patch may have put a pillar on the plot's anchor.
    let footing = |plot: &Plot| {
        let mut cells = plot.commons.iter().copied().chain(plot.anchor().neighbours());
        cells.find(|&at| site.is_walkable(at)).unwrap_or(plot.anchor())
    };
    let walked =
        MoveGraph::of_monster(site, Gait::Walks).flood(plot(Role::Start).map_or(Pos::new(1, 1), footing));
    // He begins across the room from a prize, behind its keepers.
    let across =
        plot(Role::Start).filter(|plot| plot.marked(Mark::Start).next().is_none()).and_then(|plot| {
            let prize = plot.marked(Mark::Goal).next()?;
            plot.commons.iter().copied().max_by_key(|at| at.distance_squared(prize))
        });
    let start = nearest(&walked, across.unwrap_or(spot(Role::Start, Mark::Start)), |pos| site.is_vacant(pos));
    site.reserved[start] = true;

    let content = site.content;
    let mut goals = Vec::new();
    for (index, floor_goal) in site.def.goals.iter().enumerate() {
        let wanted = spot(Role::Goal(index), Mark::Goal);
        let reached = ways_after(site, index).flood(start);
        let item = floor_goal.item().and_then(|item| content.items.find(item));
        goals.push(match (floor_goal, item) {
            (FloorGoal::Pull { lever, .. }, _) => {
                let at = nearest(&reached, wanted, |pos| site.room_to_block(pos).is_some());
                site.build(at, site.kind(lever), Claim::Drawn);
                Target { goal: Some(Goal::PullLever), at, carrier: None }
            }
            (FloorGoal::Rob { from, .. }, Some(item)) => {
                let at = nearest(&walked, wanted, |pos| site.is_vacant(pos));
                Target {
                    goal: Some(Goal::Take(item)),
                    at,
                    carrier: content.monsters.find(from).map(|kind| (kind, vec![Pickup::Item(item)])),
                }
            }
            (_, Some(item)) => {
                let at = nearest(&reached, wanted, |pos| site.is_vacant(pos));
                site.put(at, Pickup::Item(item));
                Target { goal: Some(Goal::Take(item)), at, carrier: None }
            }
            (_, None) => continue,
        });
    }

    let reached = ways_after(site, goals.len()).flood(start);
    let exit = nearest(&reached, spot(Role::Exit, Mark::Exit), |pos| site.is_vacant(pos));
    site.build(exit, site.kind(&site.def.palette.exit), Claim::Drawn);

    let mut prizes = Vec::new();
    for (index, &pickup) in treasures.iter().enumerate() {
        let has_a_place =
            |plot: &&Plot| plot.role == Role::Start && plot.marked(Mark::Goal).any(|at| site.is_vacant(at));
        let plot =
            plots.iter().find(|plot| plot.role == Role::Prize(index)).or(plots.iter().find(has_a_place));
        // Its room knows best where it lies, even if that takes a leap.
        let marked = plot.and_then(|plot| plot.marked(Mark::Goal).next()).filter(|&at| site.is_vacant(at));
        // With no room of its own, it is at least out of his way.
        let taken = Vec::from_iter(prizes.iter().map(|it: &Prize| it.at).chain([start, exit]));
        let remoteness = |at: &Pos| taken.iter().map(|other| other.distance_squared(*at)).min();
        let remote = || reached.cells.iter().copied().filter(|&at| site.is_vacant(at)).max_by_key(remoteness);
        let wanted = plot.map(|_| spot(Role::Prize(index), Mark::Loot)).or_else(remote).unwrap_or(exit);
        let at = marked.unwrap_or_else(|| nearest(&reached, wanted, |pos| site.is_vacant(pos)));
        site.put(at, pickup);
        let room = plot.map(|plot| plot.rect.area()).filter(|room| room.contains(at));
        let room_name = plot.and_then(|plot| plot.room.clone()).unwrap_or_else(|| Id::new("open"));
        prizes.push(Prize { pickup, at, room: room.unwrap_or(Area::around(at, 0)), room_name });
    }
    Landmarks { start, goals, exit, prizes }
}

/// The thief's ways once this many of the floor's goals are done.
pub fn ways_after(site: &Site, done: usize) -> MoveGraph {
    ways_with(site, done, &[])
}

/// The same, for a thief who has also come by these items.
pub fn ways_with(site: &Site, done: usize, items: &[&Id]) -> MoveGraph {
    let floor_goals = || site.def.goals.iter().take(done);
    let held = items.iter().copied().chain(floor_goals().filter_map(FloorGoal::item));
    let keys: Vec<_> = held.filter_map(|item| site.content.items.find(item)).collect();
    let gates_raised = floor_goals().any(|goal| matches!(goal, FloorGoal::Pull { .. }));
    MoveGraph::of_thief(site, Abilities { gates_raised, ..Abilities::new(site.content, &[], &keys) })
}

/// The cell in reach that is nearest to the one wanted, and suits if any does.
fn nearest(reached: &Flood, wanted: Pos, suits: impl Fn(Pos) -> bool) -> Pos {
    let mut cells = reached.cells.clone();
    cells.sort_by_key(|pos| pos.distance_squared(wanted));
    cells.iter().find(|&&pos| suits(pos)).or(cells.last()).copied().unwrap_or(wanted)
}
