//! Which way to try first. It only orders the search, so a wrong guess costs time and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::rc::Rc;

use super::Repertoire;
use super::state::digest;
use crate::check::Heatmap;
use crate::content::script::{Condition, Consequence, Place, When};
use crate::content::{
    Abilities, Access, Blueprint, Content, Effect, Goal, Id, Pickup, SIGHT_RADIUS, TerrainDef, movement,
};
use crate::game::Ward;
use crate::game::world::World;
use crate::grid::{Grid, PathSearch, Pos};

/// The cost of reaching a target from each cell.
pub(super) type Distances = Rc<Grid<u32>>;

pub(super) const FAR: u32 = u32::MAX;
/// The most cells in all the distances that are kept.
const MOST_KEPT: usize = 8_000_000;
/// The most cells whose distance is worked out. Further ones are guessed as the crow flies.
const MOST_SPREAD: usize = 250_000;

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
        let goals = world.briefing.objective.iter().map(|goal| match goal {
            Goal::Steal(worth) => thief.haul.min(*worth),
            Goal::Count { counter, to, .. } => world.script.counter(counter).min(*to),
            Goal::Escort(name) => {
                world.named(name).filter(|(_, it)| it.ward == Some(Ward::Following)).count() as i32
            }
            _ => i32::from(thief.has_done(goal)),
        });
        let keys = thief.satchel.iter().filter(|&&item| self.keys.contains(&content.items[item].id));
        digest((goals.collect::<Vec<_>>(), keys.count(), thief.pulled_lever, mechanisms(world).count()))
    }

    /// The distances to whatever the thief should make for next.
    pub fn distances(&mut self, world: &World) -> Distances {
        let (thief, content) = (&world.thief, world.content());
        let undone: Vec<Goal> =
            world.briefing.objective.iter().filter(|goal| !thief.has_done(goal)).cloned().collect();
        let mut wanted = holders(world, |pickup| {
            undone.iter().any(|goal| match *goal {
                Goal::Take(item) => pickup == Pickup::Item(item),
                Goal::Steal(_) => content.worth(pickup) > 0,
                _ => false,
            })
        });
        wanted.extend(self.levers.iter().filter(|_| undone.contains(&Goal::PullLever)));
        let is_led = |goal: &Goal| matches!(goal, Goal::Escort(name) if world.named(name).all(|(_, it)| it.ward == Some(Ward::Following)));
        let pointed = undone.iter().filter(|goal| {
            matches!(goal, Goal::Reach(_) | Goal::Escort(_) | Goal::Count { .. }) && !is_led(goal)
        });
        wanted.extend(pointed.filter_map(|goal| world.whereabouts(goal)));
        let made = world.script.script.written.consequences().filter_map(|it| {
            if let Consequence::Terrain(place, _) = it {
                Some(Place(world.area(place)?).centre())
            } else {
                None
            }
        });
        let exits = self
            .exits
            .iter()
            .copied()
            .chain(made)
            .filter(|&at| world.stage.ground(at).is_some_and(TerrainDef::is_exit));
        wanted.extend(exits.filter(|_| undone.iter().all(is_led)));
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
        means.extend(mechanisms(world));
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
        let key = digest((self.progress(world), targets, picks, flies, &world.script.holding));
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

/// The cost of each cell, outward from the targets.
fn spread(world: &World, tolls: &Grid<u8>, targets: &[Pos], picks_locks: bool, flies: bool) -> Grid<u32> {
    let (stage, content) = (&world.stage, world.content());
    let abilities = Abilities { picks_locks, ..world.thief.abilities(content) };
    let access = |at: Pos| {
        let has_lamp = stage.lamps().get(&at).is_some_and(|lamp| content.lights[lamp.kind].blocks_the_way());
        stage.ground(at).map_or(Access::Barrier, |def| {
            if def.movable().is_some() && def.is_opaque() {
                Access::Open
            } else {
                abilities.access(def).blocked_if(has_lamp)
            }
        })
    };
    let leap = if flies { SIGHT_RADIUS / 2 } else { abilities.dash_cells };
    let edge = |from, dir| Some((movement::step_or_leap(access, from, dir, leap)?, u32::from(tolls[from])));
    let starts = targets.iter().map(|&at| (at, 0));
    let (mut visited, mut rim) = (0, 0);
    let search = PathSearch::run(
        stage.size(),
        starts,
        edge,
        |_| 0,
        |_, cost| {
            (visited, rim) = (visited + 1, cost);
            if visited < MOST_SPREAD { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    let guess = |at: Pos| if visited < MOST_SPREAD { FAR } else { rim + at.steps_to(targets[0]) as u32 };
    Grid::from_fn(stage.size(), |at| search.cost(at).unwrap_or_else(|| guess(at)))
}

/// Where the thief could set off a trigger that has not fired, and that does more than speak.
fn mechanisms(world: &World) -> impl Iterator<Item = Pos> {
    let triggers = world.script.script.written.triggers.iter().enumerate();
    let helps = |it: &Consequence| {
        matches!(
            it,
            Consequence::Terrain(..)
                | Consequence::Win
                | Consequence::Give(_)
                | Consequence::Douse(_)
                | Consequence::Add(..)
        )
    };
    let waiting = triggers.filter(move |(index, trigger)| {
        !world.script.fired.contains_key(index) && trigger.then.iter().any(helps)
    });
    waiting.filter_map(|(_, trigger)| match &trigger.when {
        When::Enter(place) | When::Use(place) | When::If(Condition::Weighed(place)) => {
            Some(Place(world.area(place)?).centre())
        }
        _ => None,
    })
}
