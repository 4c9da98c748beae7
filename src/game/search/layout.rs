//! The thief's moves over one state of the ground, as masks that move a whole set of cells at once.

use std::rc::Rc;

use crate::content::script::{Place, Trigger, When};
use crate::content::{Access, Kind, Passage, Perk, TerrainDef, TerrainTrait, movement};
use crate::game::Action;
use crate::game::cell_set::CellSet;
use crate::game::table::{Table, digest};
use crate::game::world::World;
use crate::grid::{Dir, Grid, Pos};

/// The plain moves, straight ones first: a step in each direction, and then the vaults.
pub const STRIDES: [(Dir, Pos); 12] = {
    use Dir::*;
    const fn by(cells: i32, dir: Dir) -> (Dir, Pos) {
        (dir, Pos::new(cells * dir.offset().x, cells * dir.offset().y))
    }
    [
        by(1, North),
        by(1, East),
        by(1, South),
        by(1, West),
        by(1, NorthEast),
        by(1, SouthEast),
        by(1, SouthWest),
        by(1, NorthWest),
        by(2, North),
        by(2, East),
        by(2, South),
        by(2, West),
    ]
};

#[derive(Clone)]
pub struct Layout {
    /// Beside [`STRIDES`]: the cells from which that move changes nothing but where the thief is.
    pub plain: Vec<CellSet>,
    /// The cells from which an action opens, works, treads down, leaps or sets off something.
    pub eventful: Vec<(Action, CellSet)>,
    /// Ground by how far a step onto it carries: after a rest, and after another step.
    pub loud: [Vec<(i32, CellSet)>; 2],
    pub lets_sound: CellSet,
    /// Where a line of sight can begin or pass, smoke aside.
    pub lets_sight: CellSet,
    pub not_solid: CellSet,
    pub fonts: CellSet,
    pub exits: CellSet,
    /// Open, shut and locked.
    pub doors: CellSet,
    pub loads: CellSet,
    /// Where a wait sets off a trigger.
    pub usable: CellSet,
    /// What each cell is to the thief, monsters aside.
    access: Grid<Access>,
    kinds: Rc<[Ground]>,
    /// The places whose edge sets off a trigger, each with whether it is on the way in.
    pub edges: Vec<(Place, bool)>,
}

/// What one kind of terrain is to the thief.
struct Ground {
    access: Access,
    /// After a rest, and after another step.
    footfalls: [Option<i32>; 2],
    is_trodden: bool,
    is_font: bool,
    is_door: bool,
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
        let mut near = CellSet::none(terrain.size());
        for at in self.terrain.differences(terrain).chain(self.smoke.iter().chain(smoke).copied()) {
            // A cell bears on the steps beside it, the vaults that land on it, and the leaps across it.
            let is_gap =
                [&self.terrain, terrain].iter().any(|it| layout.kinds[it[at].index()].access == Access::Gap);
            layout.access[at] = access(&layout.kinds, world, at);
            let reach = if is_gap { world.thief.abilities(world.content()).dash_cells.max(2) } else { 2 };
            for dir in Dir::ALL {
                near.extend(
                    std::iter::successors(Some(at), |at| Some(at.step(dir))).take(1 + reach as usize),
                );
            }
        }
        layout.survey(world, &near);
        layout
    }
}

impl Layouts {
    /// `terrain` is the digest of the world's terrain.
    pub fn of(&mut self, world: &World, terrain: u64) -> Rc<Layout> {
        let (stage, thief) = (&world.stage, &world.thief);
        let smoke: Vec<Pos> = stage.smoke().keys().copied().collect();
        let mut family = digest((&thief.satchel, &thief.talents));
        for (index, trigger) in live_triggers(world) {
            if matches!(trigger.when, When::Enter(_) | When::Leave(_) | When::Use(_)) {
                family = digest((family, index));
            }
        }
        for (at, lamp) in stage.lamps() {
            family = digest((family, at, lamp.kind));
        }
        let layout = self.made.entry(digest((family, terrain, &smoke))).or_insert_with(|| {
            let layout = Rc::new(match self.latest.get(&family) {
                Some(latest) => latest.patched(world, &smoke),
                None => Layout::new(world),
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

impl Layout {
    fn new(world: &World) -> Self {
        let (size, content, thief) = (world.stage.size(), world.content(), &world.thief);
        let (none, abilities) = (CellSet::none(size), thief.abilities(content));
        let ground = |(_, def): (_, &TerrainDef)| Ground {
            access: abilities.access(def),
            footfalls: [false, true]
                .map(|moving| thief.footfall_when(content, def, moving).filter(|_| def.holds_thief())),
            is_trodden: def
                .traits
                .iter()
                .any(|it| matches!(it, TerrainTrait::Trodden(_) | TerrainTrait::Tracks(_))),
            is_font: def.traits.iter().any(|it| matches!(it, TerrainTrait::Heals { .. })),
            is_door: def.opens().or(def.closes()).is_some() || def.lock().is_some(),
        };
        let kinds: Rc<[_]> = content.terrain.iter().map(ground).collect();
        let (mut edges, mut usable) = (Vec::new(), none.clone());
        for (_, trigger) in live_triggers(world) {
            match &trigger.when {
                When::Enter(place) => edges.extend(world.place(place).map(|place| (place, true))),
                When::Leave(place) => edges.extend(world.place(place).map(|place| (place, false))),
                When::Use(place) => usable.extend(world.place(place).into_iter().flat_map(Place::positions)),
                _ => {}
            }
        }
        let actions = Dir::ALL.map(Action::Step).into_iter().chain(Dir::ALL.map(Action::Dash));
        let mut layout = Self {
            plain: vec![none.clone(); STRIDES.len()],
            eventful: actions.map(|action| (action, none.clone())).collect(),
            loud: Default::default(),
            lets_sound: none.clone(),
            lets_sight: none.clone(),
            not_solid: none.clone(),
            fonts: none.clone(),
            exits: none.clone(),
            doors: none.clone(),
            loads: none,
            usable,
            access: Grid::from_fn(size, |at| access(&kinds, world, at)),
            kinds,
            edges,
        };
        layout.survey(world, &CellSet::all(size));
        layout
    }

    /// What a cell is to the thief, monsters aside.
    #[inline]
    pub fn access(&self, at: Pos) -> Access {
        self.access.get(at).copied().unwrap_or(Access::Barrier)
    }

    fn survey(&mut self, world: &World, cells: &CellSet) {
        let (stage, content, thief) = (&world.stage, world.content(), &world.thief);
        let (dash_cells, kinds) = (thief.abilities(content).dash_cells, Rc::clone(&self.kinds));
        let shuts_doors = thief.has(content, Perk::ShutsDoors);
        let is_gap = |kind: &Kind<TerrainDef>| kinds[kind.index()].access == Access::Gap;
        let has_gaps = stage.terrain().rows().any(|row| row.iter().any(is_gap));
        for mask in self.plain.iter_mut().chain(self.eventful.iter_mut().map(|(_, mask)| mask)) {
            *mask -= cells;
        }
        for from in cells.iter() {
            let Some(kind) = stage.kind_at(from) else { continue };
            let (def, ground) = (&content.terrain[kind], &kinds[kind.index()]);
            self.lets_sound.set(from, stage.resistance(from).is_some());
            self.not_solid.set(from, def.passage != Passage::Solid);
            self.lets_sight.set(from, def.holds_thief() || !def.is_opaque());
            self.fonts.set(from, ground.is_font);
            self.exits.set(from, def.is_exit());
            self.doors.set(from, ground.is_door);
            self.loads.set(from, def.movable().is_some());
            for (loud, own) in self.loud.iter_mut().zip(ground.footfalls) {
                if let Some(own) = own.filter(|own| loud.iter().all(|(level, _)| level != own)) {
                    loud.push((own, CellSet::none(stage.size())));
                }
                for (level, cells) in loud {
                    cells.set(from, own == Some(*level));
                }
            }
            if !def.holds_thief() {
                continue;
            }
            for (stride, (dir, _)) in STRIDES.into_iter().enumerate().take(Dir::ALL.len()) {
                let landing = movement::step(|at| self.access(at), from, dir);
                let shuts = shuts_doors && def.closes().is_some() && landing.is_some();
                if shuts || self.is_eventful(world, from, from.step(dir), landing) {
                    self.eventful[dir as usize].1.set(from, true);
                } else if let Some(to) = landing {
                    let is_vault = to != from.step(dir);
                    self.plain[stride + Dir::ALL.len() * usize::from(is_vault)].set(from, true);
                }
                let mut runway =
                    (1..dash_cells).map(|n| from + Pos::new(n * dir.offset().x, n * dir.offset().y));
                if has_gaps && runway.any(|at| stage.kind_at(at).as_ref().is_some_and(is_gap)) {
                    self.eventful[Dir::ALL.len() + dir as usize].1.set(from, true);
                }
            }
        }
    }

    /// Whether a step toward `next`, which lands him on `landing`, does more than move him.
    #[inline]
    fn is_eventful(&self, world: &World, from: Pos, next: Pos, landing: Option<Pos>) -> bool {
        let stage = &world.stage;
        let Some(to) = landing else {
            let is_handle = || world.briefing.handles.iter().any(|area| area.contains(next));
            return stage.ground(next).is_some_and(|ground| ground.lever().is_some() || is_handle());
        };
        let crosses = |(place, inward): &(Place, bool)| {
            place.contains(to) == *inward && place.contains(from) != *inward
        };
        let is_blind_vault = || {
            stage.opacity().is_opaque(next)
                || stage.ground(next).is_some_and(|it| it.passage == Passage::Solid)
        };
        self.access(next) == Access::Door
            || (to != next && is_blind_vault())
            || self.kinds[stage.terrain()[to].index()].is_trodden
            || self.edges.iter().any(crosses)
    }

    /// Where plain moves from these cells lead.
    pub fn spread(&self, from: &CellSet, into: &mut CellSet) {
        for (mask, (_, offset)) in self.plain.iter().zip(STRIDES) {
            into.add_moved(from, mask, offset);
        }
    }
}

fn access(kinds: &[Ground], world: &World, at: Pos) -> Access {
    match world.stage.kind_at(at).map(|kind| kinds[kind.index()].access) {
        None | Some(Access::Barrier) => Access::Barrier,
        Some(access) => access.blocked_if(world.stage.lamp_in_the_way(at).is_some()),
    }
}
