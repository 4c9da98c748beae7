//! A bot's reading of the remembered map: what each cell costs, and the cost from any cell to a target.
//! Unknown ground is taken for passable, so heading for a target is also how a bot explores.

use std::ops::ControlFlow;

use super::BotKind;
use super::kit::slot_with;
use crate::content::{Abilities, Access, Effect, Perk, SIGHT_RADIUS, is_crack, movement};
use crate::game::{Danger, PlayerView};
use crate::grid::{Area, Dir, Grid, PathSearch, Pos};

/// Costs are in tenths of a step.
pub const STEP: u32 = 10;
const UNKNOWN: u32 = 12;
const DOOR: u32 = 6;
const PICKED_LOCK: u32 = 80;
const LEAP: u32 = 60;
const CLIMB: u32 = 25;
const BURNING: u32 = 25;
const LIT: u32 = 14;
const PER_NOISE: u32 = 5;
/// Heat rises while a cell is seen to be watched, and falls while it is seen not to be.
const PER_HEAT: u32 = 7;
const MOST_HEAT: u8 = 24;
const TEDIUM: u32 = 10;
/// The field is worked out this far past the thief, so that stepping aside has a cost too.
const MARGIN: u32 = 160;

#[derive(Clone, Copy, Debug)]
struct Tile {
    access: Access,
    toll: u32,
    heat: u8,
    tedium: u32,
    /// By something that never moves.
    is_taken: bool,
    /// With his own eyes: a plan of the floor does not show what lies on it.
    is_seen: bool,
}

pub struct CostMap {
    kind: BotKind,
    tiles: Grid<Tile>,
    dash_cells: i32,
    /// What the thief could open when the whole map was last read.
    means: (usize, bool, bool),
}

/// The cost of getting from the cells around the thief to one target.
pub struct DistanceMap {
    pub target: Pos,
    search: PathSearch,
}

impl CostMap {
    pub fn new(view: &PlayerView, kind: BotKind) -> Self {
        let unknown =
            Tile { access: Access::Open, toll: UNKNOWN, heat: 0, tedium: 0, is_taken: false, is_seen: false };
        let tiles = Grid::filled(view.memory.size(), unknown);
        let mut costs = Self {
            kind,
            tiles,
            dash_cells: view.thief.abilities(&view.content).dash_cells,
            means: means(view),
        };
        view.memory.size().positions().for_each(|pos| costs.read(view, pos));
        costs
    }

    pub fn update(&mut self, view: &PlayerView) {
        // What it has picked up may be too heavy to leap with.
        self.dash_cells = view.thief.abilities(&view.content).dash_cells;
        // A clue may have shown ground that is out of view.
        if std::mem::replace(&mut self.means, means(view)) != self.means || view.tally.turns % 16 == 0 {
            view.memory.size().positions().for_each(|pos| self.read(view, pos));
        }
        for pos in Area::around(view.thief.pos, SIGHT_RADIUS).positions().filter(|&pos| view.in_view(pos)) {
            let heat = &mut self.tiles[pos].heat;
            let watched = view.cell(pos).danger.max(view.cell(pos).feared) >= Danger::Glimpsed;
            *heat = if watched { (*heat + 1).min(MOST_HEAT) } else { heat.saturating_sub(1) };
            self.tiles[pos].is_seen = true;
            self.read(view, pos);
        }
    }

    fn read(&mut self, view: &PlayerView, pos: Pos) {
        let content = &*view.content;
        let Some(recalled) = view.memory.at(pos) else { return };
        let ground = &content.terrain[recalled.terrain];
        let (_, gates_raised, picks_locks) = self.means;
        let abilities = Abilities { gates_raised, picks_locks, ..view.thief.abilities(content) };
        let Some(access) = view.memory.access(&abilities, pos) else { return };
        let access =
            if access == Access::Barrier && ground.movable().is_some() { Access::Door } else { access };
        let mut toll = match access {
            Access::Vault if abilities.can_climb(ground) => CLIMB,
            Access::Door if abilities.opening(ground).is_some() => DOOR,
            Access::Door => PICKED_LOCK,
            _ => 0,
        };
        let tile = &mut self.tiles[pos];
        if self.kind == BotKind::Careful && access == Access::Open {
            let is_shunned = recalled.lit != view.thief.has(content, Perk::Disguise);
            toll += (LIT + BURNING * u32::from(view.thief.endurance(content) > 0)) * u32::from(is_shunned)
                + PER_NOISE * view.footfall_at(pos) as u32
                + PER_HEAT * u32::from(tile.heat);
        }
        if !tile.is_taken {
            (tile.access, tile.toll) = (access, toll);
        }
    }

    pub fn is_unseen(&self, pos: Pos) -> bool {
        self.tiles.get(pos).is_some_and(|tile| !tile.is_seen)
    }

    /// For a statue, which stays where it is.
    pub fn block(&mut self, pos: Pos) {
        (self.tiles[pos].access, self.tiles[pos].is_taken) = (Access::Obstacle, true);
    }

    /// Makes a cell dearer for good, so that a bot that gets nowhere tries another way and in the end moves on.
    pub fn tire_of(&mut self, pos: Pos) {
        self.tiles[pos].tedium += TEDIUM;
    }

    /// What it costs to be in a cell for a turn.
    pub fn cost(&self, pos: Pos) -> u32 {
        STEP + self.tiles.get(pos).map_or(0, |tile| tile.toll + tile.tedium)
    }

    /// Where a step or vault from a cell would lead.
    #[inline]
    pub fn stride(&self, from: Pos, dir: Dir) -> Option<Pos> {
        movement::step(|pos| self.access(pos), from, dir).filter(|&to| self.goes_both_ways(from, to))
    }

    /// Where a stride or a leap from a cell would lead, and what it costs beyond being there.
    #[inline]
    pub fn edge(&self, from: Pos, dir: Dir) -> Option<(Pos, u32)> {
        let to = movement::step_or_leap(|pos| self.access(pos), from, dir, self.dash_cells)?;
        let leaps = self.access(from.step(dir)) == Access::Gap;
        self.goes_both_ways(from, to).then_some((
            to,
            if leaps {
                LEAP
            } else if from.steps_to(to) > 1 {
                self.tiles[from.step(dir)].toll
            } else {
                dir.is_diagonal().into()
            },
        ))
    }

    /// Distances are taken backwards, so a vault or a leap needs open ground at both ends.
    #[inline]
    fn goes_both_ways(&self, from: Pos, to: Pos) -> bool {
        from.steps_to(to) == 1 || self.access(from) == Access::Open
    }

    /// Distances to a cell, or to beside it if it cannot be entered. `None` if there can be no way.
    pub fn distances(&self, target: Pos, thief: Pos) -> Option<DistanceMap> {
        let enterable = |pos| self.access(pos).can_enter();
        let beside = target
            .neighbours()
            .filter(|&pos| enterable(pos) && !is_crack(pos, target, |side| self.access(side).is_barrier()));
        let ends: Vec<_> = if enterable(target) { vec![target] } else { beside.collect() };
        // The search runs backwards, so the cell that it leaves is the one that the thief would enter.
        let edge = |pos, dir| self.edge(pos, dir).map(|(to, extra)| (to, self.cost(pos) + extra));
        let estimate = |pos: Pos| STEP * pos.steps_to(thief) as u32;
        let mut enough = u32::MAX;
        let search = PathSearch::run(
            self.tiles.size(),
            ends.into_iter().map(|pos| (pos, 0)),
            edge,
            estimate,
            |pos, cost| {
                if pos == thief {
                    enough = cost + MARGIN;
                }
                if cost + estimate(pos) > enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        search.cost(thief).map(|_| DistanceMap { target, search })
    }

    /// The cheapest known cell to get to, within a budget, that `wanted` picks.
    pub fn nearest(&self, view: &PlayerView, budget: u32, wanted: impl Fn(Pos) -> bool) -> Option<Pos> {
        let edge = |pos, dir| {
            let (to, extra) = self.edge(pos, dir).filter(|_| view.memory.at(pos).is_some())?;
            Some((to, self.cost(to) + extra))
        };
        let mut found = None;
        PathSearch::run(
            self.tiles.size(),
            [(view.thief.pos, 0)],
            edge,
            |_| 0,
            |pos, cost| {
                found = (cost <= budget && wanted(pos)).then_some(pos);
                if found.is_some() || cost > budget {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        found
    }

    #[inline]
    fn access(&self, pos: Pos) -> Access {
        self.tiles.get(pos).map_or(Access::Obstacle, |tile| tile.access)
    }
}

impl DistanceMap {
    pub fn cost_from(&self, pos: Pos) -> Option<u32> {
        self.search.cost(pos)
    }

    /// The cells between one and the target, in the order that the thief would walk them.
    pub fn way_from(&self, pos: Pos) -> Vec<Pos> {
        self.search.way_back(pos)
    }
}

fn means(view: &PlayerView) -> (usize, bool, bool) {
    let lockpick = slot_with(view, |effect| *effect == Effect::Unlock).is_some();
    (view.thief.satchel.len(), view.thief.pulled_lever, lockpick)
}
