//! Which way to try first. It only orders the search, so a wrong guess costs time and nothing else.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::rc::Rc;

use super::Repertoire;
use super::state::digest;
use crate::check::Heatmap;
use crate::content::{Blueprint, Content, Effect, Goal, Id, Passage, Pickup, SIGHT_RADIUS, TerrainDef};
use crate::game::world::{World, is_crack};
use crate::grid::{Dir, Grid, Pos};

/// The cost of reaching a target from each cell.
pub(super) type Distances = Rc<Grid<u32>>;

pub(super) const FAR: u32 = u32::MAX;
/// The most cells in all the distances that are kept.
const MOST_KEPT: usize = 8_000_000;

pub(super) struct Guide {
    /// The cost of each cell: more for being watched.
    tolls: Grid<u8>,
    exits: Vec<Pos>,
    levers: Vec<Pos>,
    keys: BTreeSet<Id>,
    repertoire: Repertoire,
    kept: BTreeMap<u64, Distances>,
}

impl Guide {
    pub fn new(blueprint: &Blueprint, content: &Content, heat: &Heatmap, repertoire: Repertoire) -> Self {
        let cells = || blueprint.terrain.iter().map(|(at, &kind)| (at, &content.terrain[kind]));
        let where_is = |wanted: fn(&TerrainDef) -> bool| {
            cells().filter(|(_, def)| wanted(def)).map(|(at, _)| at).collect()
        };
        let tolls = Grid::from_fn(blueprint.terrain.size(), |at| 1 + heat.percent(at) / 15);
        Self {
            tolls,
            exits: where_is(TerrainDef::is_exit),
            levers: where_is(|def| def.lever().is_some()),
            keys: cells().filter_map(|(_, def)| Some(def.lock()?.0.clone())).collect(),
            repertoire,
            kept: BTreeMap::new(),
        }
    }

    /// Changes each time that the thief gains something which the way out may need.
    pub fn progress(&self, world: &World) -> u64 {
        let (thief, content) = (&world.thief, world.content());
        let goals = world.briefing.objective.iter().map(|&goal| match goal {
            Goal::Steal(worth) => thief.haul.min(worth),
            _ => i32::from(thief.has_done(goal)),
        });
        let keys = thief.satchel.iter().filter(|&&item| self.keys.contains(&content.items[item].id));
        digest((goals.collect::<Vec<_>>(), keys.count(), thief.pulled_lever))
    }

    /// The distances to whatever the thief should make for next.
    pub fn distances(&mut self, world: &World) -> Distances {
        let (thief, content) = (&world.thief, world.content());
        let undone: Vec<Goal> =
            world.briefing.objective.iter().copied().filter(|&goal| !thief.has_done(goal)).collect();
        let mut wanted = holders(world, |pickup| {
            undone.iter().any(|&goal| match goal {
                Goal::Take(item) => pickup == Pickup::Item(item),
                Goal::Steal(_) => content.worth(pickup) > 0,
                Goal::PullLever => false,
            })
        });
        wanted.extend(self.levers.iter().filter(|_| undone.contains(&Goal::PullLever)));
        wanted.extend(self.exits.iter().filter(|_| undone.is_empty()));
        let direct = self.toward(world, &wanted);
        if direct[thief.pos] != FAR {
            return direct;
        }
        let mut means = holders(world, |pickup| match pickup {
            Pickup::Item(item) => {
                self.keys.contains(&content.items[item].id) && !thief.satchel.contains(&item)
            }
            Pickup::Tool(_) => self.repertoire == Repertoire::Tricks,
        });
        means.extend(self.levers.iter().filter(|_| !thief.pulled_lever));
        self.toward(world, &means)
    }

    fn toward(&mut self, world: &World, targets: &[Pos]) -> Distances {
        if self.kept.len() * self.tolls.size().area() > MOST_KEPT {
            self.kept.clear();
        }
        let has = |wanted: Effect| {
            let mut tools = world.thief.tools.iter().filter(|_| self.repertoire == Repertoire::Tricks);
            tools.any(|tool| world.content().tools[tool.kind].effects.contains(&wanted))
        };
        let (picks, flies) = (has(Effect::Unlock), has(Effect::Pull) || has(Effect::Snatch));
        let key = digest((self.progress(world), targets, picks, flies));
        let tolls = &self.tolls;
        self.kept.entry(key).or_insert_with(|| Rc::new(spread(world, tolls, targets, picks, flies))).clone()
    }
}

/// Where the wanted things are, on the ground or on belts.
fn holders(world: &World, wanted: impl Fn(Pickup) -> bool) -> Vec<Pos> {
    let piles = world.items.iter().map(|(&at, pile)| (at, pile));
    let belts = world.crowd.all().iter().map(|monster| (monster.pose.pos, &monster.holds));
    piles
        .chain(belts)
        .filter(|(_, things)| things.iter().any(|&pickup| wanted(pickup)))
        .map(|(at, _)| at)
        .collect()
}

/// Dijkstra's algorithm, outward from the targets.
fn spread(world: &World, tolls: &Grid<u8>, targets: &[Pos], picks: bool, flies: bool) -> Grid<u32> {
    let (stage, thief, content) = (&world.stage, &world.thief, world.content());
    let can_enter = |at: Pos| {
        let opens =
            |def: &TerrainDef| thief.opening(content, def).is_some() || (picks && def.lock().is_some());
        let has_lamp = stage.lamps().get(&at).is_some_and(|lamp| content.lights[lamp.kind].blocks_the_way());
        !has_lamp && stage.ground(at).is_some_and(|def| def.holds_thief() || opens(def))
    };
    let passage = |at: Pos| stage.ground(at).map(|def| def.passage);
    let leap = if flies { SIGHT_RADIUS / 2 } else { thief.dash_cells(content) };

    let mut distances = Grid::filled(stage.size(), FAR);
    let mut queue: BinaryHeap<_> = targets.iter().map(|&at| Reverse((0, at))).collect();
    targets.iter().for_each(|&at| distances[at] = 0);
    while let Some(Reverse((distance, from))) = queue.pop() {
        if distance > distances[from] {
            continue;
        }
        for dir in Dir::ALL {
            let mut run =
                std::iter::successors(Some(from.step(dir)), |at| Some(at.step(dir))).take(leap as usize);
            let to = match passage(from.step(dir)) {
                Some(Passage::Vault) if !dir.is_diagonal() => run.nth(1),
                _ => run.find(|&at| passage(at) != Some(Passage::Gap)),
            };
            let squeezes =
                is_crack(from, from.step(dir), |side| stage.ground(side).is_none_or(TerrainDef::is_barrier));
            let Some(to) = to.filter(|&to| !squeezes && can_enter(to)) else { continue };
            let further = distance + u32::from(tolls[from]);
            if further < distances[to] {
                distances[to] = further;
                queue.push(Reverse((further, to)));
            }
        }
    }
    distances
}
