//! The thief's moves over one state of the ground, as masks that move a whole set of cells at once.

use std::rc::Rc;

use super::cells::Cells;
use super::key::{Table, digest};
use crate::content::script::{Place, Trigger, When};
use crate::content::{Access, Kind, Passage, Perk, TerrainDef, TerrainTrait, movement};
use crate::game::Action;
use crate::game::world::World;
use crate::grid::{Dir, Grid, Pos};

/// The plain moves, straight ones first: a step in each direction, and then the vaults.
pub fn strides() -> impl Iterator<Item = (Dir, Pos)> {
    let diagonal = Dir::CARDINAL.map(|dir| dir.turned(1));
    let steps = Dir::CARDINAL.into_iter().chain(diagonal).map(|dir| (dir, dir.offset()));
    steps.chain(Dir::CARDINAL.map(|dir| (dir, dir.offset() + dir.offset())))
}

#[derive(Clone)]
pub struct Layout {
    /// Beside [`strides`]: the cells from which that move changes nothing but where the thief is.
    pub plain: Vec<Cells>,
    /// The cells from which an action opens, works, treads down, leaps or sets off something.
    pub eventful: Vec<(Action, Cells)>,
    /// Ground by how far a step onto it carries: after a rest, and after another step.
    pub loud: [Vec<(i32, Cells)>; 2],
    pub lets_sound: Cells,
    /// Where a line of sight can begin or pass, smoke aside.
    pub lets_sight: Cells,
    pub not_solid: Cells,
    pub fonts: Cells,
    pub exits: Cells,
    /// Open, shut and locked.
    pub doors: Cells,
    pub loads: Cells,
    /// What each kind of terrain is to the thief.
    access: Vec<Access>,
    /// The places whose edge sets off a trigger, each with whether it is on the way in.
    pub edges: Vec<(Place, bool)>,
}

/// The last layout made for a thief and a set of live triggers, from which the next is patched.
struct Latest {
    layout: Rc<Layout>,
    terrain: Grid<Kind<TerrainDef>>,
    smoke: Vec<Pos>,
}

#[derive(Default)]
pub struct Layouts {
    made: Table<u64, Rc<Layout>>,
    latest: Table<u64, Latest>,
}

impl Latest {
    fn patched(&self, world: &World, smoke: &[Pos]) -> Layout {
        let (mut layout, terrain) = (Layout::clone(&self.layout), world.stage.terrain());
        let mut near = Cells::none(terrain.size());
        for at in changed(&self.terrain, terrain).chain(self.smoke.iter().chain(smoke).copied()) {
            // A cell bears on the steps beside it, the vaults that land on it, and the leaps across it.
            let is_gap =
                [&self.terrain, terrain].iter().any(|it| layout.access[it[at].index()] == Access::Gap);
            let reach = if is_gap { world.thief.abilities(world.content()).dash_cells.max(2) } else { 2 };
            for dir in Dir::ALL {
                near.extend(
                    std::iter::successors(Some(at), |at| Some(at.step(dir))).take(1 + reach as usize),
                );
            }
        }
        layout.survey(world, near.iter());
        layout
    }
}

impl Layouts {
    /// `terrain` is the digest of the world's terrain.
    pub fn of(&mut self, world: &World, terrain: u64) -> Rc<Layout> {
        let (stage, thief) = (&world.stage, &world.thief);
        let smoke: Vec<Pos> = stage.smoke().keys().copied().collect();
        let edges: Vec<_> = live_triggers(world)
            .filter_map(|(_, trigger)| match &trigger.when {
                When::Enter(place) => Some((world.place(place)?, true)),
                When::Leave(place) => Some((world.place(place)?, false)),
                _ => None,
            })
            .collect();
        let mut family = digest((&thief.satchel, &thief.talents));
        for (place, inward) in &edges {
            family = digest((family, Vec::from_iter(place.corners()), inward));
        }
        for (at, lamp) in stage.lamps() {
            family = digest((family, at, lamp.kind));
        }
        let layout = self.made.entry(digest((family, terrain, &smoke))).or_insert_with(|| {
            let layout = Rc::new(match self.latest.get(&family) {
                Some(latest) => latest.patched(world, &smoke),
                None => Layout::new(world, edges),
            });
            self.latest.insert(
                family,
                Latest { layout: Rc::clone(&layout), terrain: stage.terrain().clone(), smoke },
            );
            layout
        });
        Rc::clone(layout)
    }
}

/// The triggers that can still be set off.
pub fn live_triggers(world: &World) -> impl Iterator<Item = (usize, &Trigger)> {
    let triggers = world.script.script.written.triggers.iter().enumerate();
    triggers.filter(|(index, trigger)| trigger.repeat || !world.script.fired.contains_key(index))
}

pub fn changed<'a, T: PartialEq>(one: &'a Grid<T>, other: &'a Grid<T>) -> impl Iterator<Item = Pos> {
    let rows = (0..).zip(one.rows().zip(other.rows())).filter(|(_, (one, other))| one != other);
    rows.flat_map(|(y, (one, other))| {
        (0..).zip(one.iter().zip(other)).filter(|(_, (a, b))| a != b).map(move |(x, _)| Pos::new(x, y))
    })
}

impl Layout {
    fn new(world: &World, edges: Vec<(Place, bool)>) -> Self {
        let (size, abilities) = (world.stage.size(), world.thief.abilities(world.content()));
        let none = Cells::none(size);
        let actions = Dir::ALL.map(Action::Step).into_iter().chain(Dir::ALL.map(Action::Dash));
        let mut layout = Self {
            plain: strides().map(|_| none.clone()).collect(),
            eventful: actions.map(|action| (action, none.clone())).collect(),
            loud: Default::default(),
            lets_sound: none.clone(),
            lets_sight: none.clone(),
            not_solid: none.clone(),
            fonts: none.clone(),
            exits: none.clone(),
            doors: none.clone(),
            loads: none,
            access: world.content().terrain.iter().map(|(_, def)| abilities.access(def)).collect(),
            edges,
        };
        layout.survey(world, size.positions());
        layout
    }

    /// What a cell is to the thief, monsters aside.
    pub fn access(&self, world: &World, at: Pos) -> Access {
        access(&self.access, world, at)
    }

    fn survey(&mut self, world: &World, cells: impl Iterator<Item = Pos>) {
        let (stage, content, thief) = (&world.stage, world.content(), &world.thief);
        let (dash_cells, shuts_doors) =
            (thief.abilities(content).dash_cells, thief.has(content, Perk::ShutsDoors));
        let access = |at| access(&self.access, world, at);
        let is_handle = |at| world.briefing.handles.iter().any(|area| area.contains(at));
        let is_trodden = |at| {
            let mut traits = stage.ground(at).into_iter().flat_map(|ground| &ground.traits);
            traits.any(|it| matches!(it, TerrainTrait::Trodden(_) | TerrainTrait::Tracks(_)))
        };
        for from in cells {
            let Some(ground) = stage.ground(from) else { continue };
            self.lets_sound.set(from, stage.resistance(from).is_some());
            self.not_solid.set(from, ground.passage != Passage::Solid);
            self.lets_sight.set(from, !ground.is_opaque() || ground.holds_thief());
            self.fonts.set(from, ground.traits.iter().any(|it| matches!(it, TerrainTrait::Heals { .. })));
            self.exits.set(from, ground.is_exit());
            self.doors.set(from, ground.opens().or(ground.closes()).is_some() || ground.lock().is_some());
            self.loads.set(from, ground.movable().is_some());
            for (loud, moving) in self.loud.iter_mut().zip([false, true]) {
                let own = thief.footfall_when(content, ground, moving).filter(|_| ground.holds_thief());
                if let Some(own) = own.filter(|own| loud.iter().all(|(level, _)| level != own)) {
                    loud.push((own, Cells::none(stage.size())));
                }
                for (level, cells) in loud {
                    cells.set(from, own == Some(*level));
                }
            }

            let mut offsets = [None; 8];
            for dir in Dir::ALL {
                let (next, can_stand) = (from.step(dir), ground.holds_thief());
                let landing = can_stand.then(|| movement::step(access, from, dir)).flatten();
                let is_eventful = match landing {
                    Some(to) => {
                        let crosses = |(place, inward): &(Place, bool)| {
                            place.contains(to) == *inward && place.contains(from) != *inward
                        };
                        let is_blind_vault = || {
                            stage.opacity().is_opaque(next)
                                || stage.ground(next).is_some_and(|it| it.passage == Passage::Solid)
                        };
                        access(next) == Access::Door
                            || (to != next && is_blind_vault())
                            || is_trodden(to)
                            || self.edges.iter().any(crosses)
                            || (shuts_doors && ground.closes().is_some())
                    }
                    None => {
                        can_stand
                            && stage.ground(next).is_some_and(|it| it.lever().is_some() || is_handle(next))
                    }
                };
                let mut runway =
                    (1..dash_cells).map(|n| from + Pos::new(n * dir.offset().x, n * dir.offset().y));
                let leaps = can_stand
                    && runway.any(|at| {
                        stage.kind_at(at).is_some_and(|kind| self.access[kind.index()] == Access::Gap)
                    });
                self.eventful[dir as usize].1.set(from, is_eventful);
                self.eventful[8 + dir as usize].1.set(from, leaps);
                offsets[dir as usize] = landing.filter(|_| !is_eventful).map(|to| to - from);
            }
            for (mask, (dir, offset)) in self.plain.iter_mut().zip(strides()) {
                mask.set(from, offsets[dir as usize] == Some(offset));
            }
        }
    }

    /// Where plain moves from these cells lead.
    pub fn spread(&self, from: &Cells, into: &mut Cells) {
        for (mask, (_, offset)) in self.plain.iter().zip(strides()) {
            into.add_moved(from, mask, offset);
        }
    }
}

fn access(by_kind: &[Access], world: &World, at: Pos) -> Access {
    match world.stage.kind_at(at).map(|kind| by_kind[kind.index()]) {
        None | Some(Access::Barrier) => Access::Barrier,
        Some(access) => access.blocked_if(world.stage.lamp_in_the_way(at).is_some()),
    }
}
