//! The fewest turns in which a floor could be finished from each cell, if nobody watched. The search drops
//! the cells that cannot make it in time, so this must never be too high.

use std::ops::ControlFlow;

use super::query::{Query, Trick, Until};
use crate::content::script::Consequence;
use crate::content::{Access, Effect, Goal, Habit, Id, Passage, Pickup, TerrainDef, ToolDef};
use crate::game::cell_set::CellSet;
use crate::game::table::{Table, digest};
use crate::game::world::World;
use crate::grid::{Dir, Grid, PathSearch, Pos};

pub struct Bound {
    /// What each cell can come to be, at best. `None` if the floor or the kit allows of short cuts.
    ground: Option<Grid<Access>>,
    exits: Vec<Pos>,
    /// A dash gains so many cells on a step, once in so many turns.
    dash: (i32, i32),
    /// Crates can be pushed to where a vault gains a cell.
    moves_vaults: bool,
    distances: Table<u64, Grid<u32>>,
    within: Table<(u64, i32), CellSet>,
}

fn has_short_cuts(world: &World, query: &Query) -> bool {
    let (content, thief) = (world.content(), &world.thief);
    let is_quick = |tool: &ToolDef| {
        tool.effects.iter().any(|it| {
            matches!(it, Effect::Pull | Effect::Flit | Effect::Snatch | Effect::Breathe | Effect::Lay { .. })
        })
    };
    let belts = world.crowd.all().iter().flat_map(|monster| &monster.holds);
    let kit = thief.tools.iter().map(|slot| Pickup::Tool(slot.kind));
    let quickens = |pickup| match pickup {
        Pickup::Tool(tool) => query.tricks.allows(Trick::Tool(tool)) && is_quick(&content.tools[tool]),
        Pickup::Item(item) => content.items[item].grants.is_some() || !content.items[item].perks.is_empty(),
    };
    let rebuilds_the_way = |id: &Id| {
        let made = content.terrain.find(id).map(|kind| &content.terrain[kind]);
        made.is_some_and(|def| def.is_exit() || matches!(def.passage, Passage::Vault | Passage::Gap))
    };
    let upsets = |consequence: &Consequence| match consequence {
        Consequence::Terrain(_, to) | Consequence::Change(_, _, to) => rebuilds_the_way(to),
        Consequence::Win | Consequence::Give(_) | Consequence::Put(..) => true,
        Consequence::Spawn(_) | Consequence::Send(_) => true,
        _ => false,
    };
    let references = content.terrain.iter().flat_map(|(_, def)| def.references());
    world.items.values().flatten().chain(belts).copied().chain(kit).any(quickens)
        || thief.abilities(content).climbs
        || thief.talents.iter().any(|&talent| !content.talents[talent].knacks.is_empty())
        || world.script.script.written.consequences().any(upsets)
        || references.map(|(_, id)| id).any(rebuilds_the_way)
        || world.crowd.all().iter().any(|monster| content.monsters[monster.kind].has(&Habit::Pilfers))
}

impl Bound {
    pub fn new(world: &World, query: &Query) -> Self {
        let (stage, content) = (&world.stage, world.content());
        let def = |at: Pos| &content.terrain[stage.terrain()[at]];
        let has = |wanted: fn(&TerrainDef) -> bool| stage.size().positions().any(|at| wanted(def(at)));
        let mut rebuilt = CellSet::none(stage.size());
        for consequence in world.script.script.written.consequences() {
            if let Consequence::Terrain(place, _) | Consequence::Change(place, ..) = consequence {
                rebuilt.extend(world.place(place).into_iter().flat_map(|place| place.positions()));
            }
        }
        let at_best = |at| match def(at).passage {
            Passage::Vault => Access::Vault,
            Passage::Solid if !def(at).can_change() && !rebuilt.contains(at) => Access::Barrier,
            _ => Access::Open,
        };
        let dashes = query.tricks.allows(Trick::Dash) || has(|def| def.passage == Passage::Gap);
        let gain = (world.thief.abilities(content).dash_cells - 1).max(0) * i32::from(dashes);
        Self {
            ground: (query.until == Until::Escaped && !has_short_cuts(world, query))
                .then(|| Grid::from_fn(stage.size(), at_best)),
            exits: stage.size().positions().filter(|&at| def(at).is_exit()).collect(),
            dash: (gain, world.thief.breath_turns(content) + 1),
            moves_vaults: query.tricks.allows(Trick::Haul)
                && has(|def| def.passage == Passage::Vault && def.movable().is_some()),
            distances: Table::default(),
            within: Table::default(),
        }
    }

    /// For each thing that he must still take and that nobody carries, the cells on which it lies.
    pub fn errands(world: &World) -> Vec<Vec<Pos>> {
        let lying = |goal: &Goal| {
            let Goal::Take(item) = *goal else { return None };
            let has_it = |things: &Vec<Pickup>| things.contains(&Pickup::Item(item));
            let is_carried = world.crowd.all().iter().any(|monster| has_it(&monster.holds));
            let piles = world.items.iter().filter(|(_, pile)| has_it(pile));
            (!is_carried && !world.thief.has_done(goal)).then(|| piles.map(|(&at, _)| at).collect())
        };
        world.briefing.objective.iter().filter_map(lying).collect()
    }

    /// The cells from which these errands might be run in so many turns, or `None` for any.
    pub fn within(&mut self, errands: &[Vec<Pos>], turns: i32) -> Option<&CellSet> {
        let (ground, key) = (self.ground.as_ref()?, digest(errands));
        let (gain, breath) = self.dash;
        let steps = turns * (1 + i32::from(self.moves_vaults)) + gain * ((turns + breath - 1) / breath);
        let distances = self.distances.entry(key).or_insert_with(|| {
            let out = distances(ground, self.exits.iter().map(|&at| (at, 0)));
            let by = |cells: &Vec<Pos>| distances(ground, cells.iter().map(|&at| (at, out[at])));
            let each: Vec<_> = errands.iter().map(by).collect();
            Grid::from_fn(ground.size(), |at| each.iter().map(|it| it[at]).fold(out[at], u32::max))
        });
        Some(self.within.entry((key, steps)).or_insert_with(|| {
            let near = distances.iter().filter(|&(_, &distance)| i64::from(distance) <= i64::from(steps));
            CellSet::of(ground.size(), near.map(|(at, _)| at))
        }))
    }
}

/// A cell that can be vaulted counts as open too, since its crate may be gone.
fn distances(ground: &Grid<Access>, starts: impl Iterator<Item = (Pos, u32)>) -> Grid<u32> {
    let open = |at: Pos| ground.get(at).is_some_and(|&access| access != Access::Barrier);
    // The step out of a vaulted cell is free.
    let edge = |from: Pos, dir: Dir| {
        let is_free = ground[from] == Access::Vault && !dir.is_diagonal();
        open(from.step(dir)).then(|| (from.step(dir), u32::from(!is_free)))
    };
    let starts = starts.filter(|&(_, cost)| cost != u32::MAX);
    let search = PathSearch::run(ground.size(), starts, edge, |_| 0, |_, _| ControlFlow::Continue(()));
    Grid::from_fn(ground.size(), |at| search.cost(at).unwrap_or(u32::MAX))
}
