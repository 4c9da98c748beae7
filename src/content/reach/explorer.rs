//! Spreads from the start over all that the thief can open, pick up and throw himself across.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Kit;
use crate::content::defs::part;
use crate::content::{
    Abilities, Access, Content, Effect, Id, Kind, Passage, Pickup, TerrainDef, TerrainTrait, is_crack,
    movement,
};
use crate::fov::{Opacity, symmetric_line};
use crate::grid::{Area, Dir, Flood, Grid, PathSearch, Pos};

/// A floor, as far as it bears on where a thief can go.
pub struct ReachMap<'a> {
    pub terrain: Grid<Kind<TerrainDef>>,
    /// Standing lights and rooted monsters.
    pub obstacles: Vec<Pos>,
    pub items: Vec<(Pos, Pickup)>,
    /// For each monster: where it can be met, and what it holds.
    pub belts: Vec<(Vec<Pos>, Vec<Pickup>)>,
    pub start: Option<Pos>,
    pub kit: Kit,
    pub is_known: &'a dyn Fn(Pos) -> bool,
    pub may_be_dark: &'a dyn Fn(Pos) -> bool,
}

pub struct Reach {
    flood: Flood,
    cells: Grid<Cell>,
    /// With every door and gate open that he can open.
    pub terrain: Grid<Kind<TerrainDef>>,
    /// Beside the map's `items`.
    pub items: Vec<bool>,
    /// Beside the map's `belts`: whether it can be robbed.
    pub belts: Vec<bool>,
    pub lever: bool,
    pub exit: bool,
    /// He comes to ground that is not known, which may lead anywhere.
    pub unknown: bool,
    /// Locked doors that the thief comes to and cannot open, by the key that they need.
    pub locks: BTreeMap<Id, Vec<Pos>>,
    /// Gates that the thief comes to and cannot raise.
    pub gates: Vec<Pos>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// A standing light or a rooted monster is here.
    blocked: bool,
    has_prize: bool,
    /// It is on a list of locks or gates.
    waiting: bool,
}

#[derive(Clone, Copy)]
enum Prize {
    Item(usize),
    Belt(usize),
}

/// The effects that carry him or his hand over a distance.
const THROWS: [Effect; 3] = [Effect::Pull, Effect::Flit, Effect::Snatch];

impl Reach {
    /// Whether the thief can stand here.
    pub fn contains(&self, at: Pos) -> bool {
        self.flood.reaches(at)
    }

    pub fn touches(&self, at: Pos) -> bool {
        self.flood.touches(at)
    }

    pub fn cells(&self) -> &[Pos] {
        &self.flood.cells
    }
}

impl ReachMap<'_> {
    pub fn explore(self, content: &Content) -> Reach {
        let mut explorer = Explorer::new(self, content);
        explorer.spread();
        let mut round = 0;
        while explorer.spend_charge(round) {
            round += 1;
        }
        let mut reach = explorer.reach;
        let is_exit: Vec<bool> = content.terrain.iter().map(|(_, def)| def.is_exit()).collect();
        reach.exit = reach.flood.cells.iter().any(|&at| is_exit[reach.terrain[at].index()]);
        reach
    }
}

struct Explorer<'a> {
    content: &'a Content,
    is_known: &'a dyn Fn(Pos) -> bool,
    may_be_dark: &'a dyn Fn(Pos) -> bool,
    items: Vec<(Pos, Pickup)>,
    belts: Vec<(Vec<Pos>, Vec<Pickup>)>,
    reach: Reach,
    prizes: BTreeMap<Pos, Vec<Prize>>,
    /// Locks and gates to try again.
    retry: Vec<Pos>,
    kit: Kit,
    /// With no keys, since each door is opened in the terrain as he comes to it.
    abilities: Abilities<'a>,
    /// Beside [`THROWS`]: the range that it was last tried with, and from how many of the cells reached.
    tried: [(i32, usize); 3],
    /// Made for the first throw.
    opacity: Option<Opacity>,
}

impl<'a> Explorer<'a> {
    fn new(map: ReachMap<'a>, content: &'a Content) -> Self {
        let ReachMap { terrain, obstacles, items, belts, start, kit, is_known, may_be_dark } = map;
        let mut cells = Grid::filled(terrain.size(), Cell::default());
        for at in obstacles {
            cells[at].blocked = true;
        }
        let lying = items.iter().enumerate().map(|(index, item)| (item.0, Prize::Item(index)));
        let carried = belts
            .iter()
            .enumerate()
            .flat_map(|(index, belt)| belt.0.iter().map(move |&at| (at, Prize::Belt(index))));
        let mut prizes = BTreeMap::<Pos, Vec<Prize>>::new();
        for (at, prize) in lying.chain(carried) {
            cells[at].has_prize = true;
            prizes.entry(at).or_default().push(prize);
        }
        let abilities = Abilities::with_perks(content, kit.perks.iter().copied(), &[]);
        let reach = Reach {
            flood: Flood::new(cells.size()),
            cells,
            terrain,
            items: vec![false; items.len()],
            belts: vec![false; belts.len()],
            lever: kit.has_pulled_lever,
            exit: false,
            unknown: false,
            locks: BTreeMap::new(),
            gates: Vec::new(),
        };
        let mut explorer = Self {
            content,
            is_known,
            may_be_dark,
            items,
            belts,
            reach,
            prizes,
            retry: Vec::new(),
            abilities: Abilities { gates_raised: kit.has_pulled_lever, ..abilities },
            kit,
            tried: [(0, 0); 3],
            opacity: None,
        };
        if let Some(start) = start {
            explorer.enter(start);
        }
        explorer
    }

    fn def(&self, at: Pos) -> Option<&'a TerrainDef> {
        self.reach.terrain.get(at).filter(|_| (self.is_known)(at)).map(|&kind| &self.content.terrain[kind])
    }

    fn set(&mut self, at: Pos, kind: Kind<TerrainDef>) {
        self.reach.terrain[at] = kind;
        if let Some(opacity) = &mut self.opacity {
            opacity.set(at, self.content.terrain[kind].is_opaque());
        }
    }

    fn spread(&mut self) {
        loop {
            if let Some(at) = self.retry.pop() {
                self.reach.cells[at].waiting = false;
                self.walk_into(at);
            } else if let Some((from, _)) = self.reach.flood.advance() {
                Dir::ALL.into_iter().for_each(|dir| self.step(from, dir));
            } else {
                return;
            }
        }
    }

    fn access(&self, at: Pos) -> Access {
        match self.def(at) {
            Some(def) => self.abilities.access(def).blocked_if(self.reach.cells[at].blocked),
            None if self.reach.terrain.size().contains(at) => Access::Obstacle,
            None => Access::Barrier,
        }
    }

    fn is_crack(&self, from: Pos, to: Pos) -> bool {
        is_crack(from, to, |side| self.access(side).is_barrier())
    }

    fn step(&mut self, from: Pos, dir: Dir) {
        let beside = from.step(dir);
        if self.reach.contains(beside)
            || !self.reach.terrain.size().contains(beside)
            || self.is_crack(from, beside)
        {
            return;
        }
        let Some(def) = self.def(beside) else {
            self.reach.unknown = true;
            return;
        };
        self.claim(beside, |prize| matches!(prize, Prize::Belt(_)));
        if let Some(under) = def.movable().and_then(|id| self.content.terrain.find(id))
            && self.can_clear(from, dir)
        {
            self.set(beside, under);
        }
        let to = movement::step_or_leap(|at| self.access(at), from, dir, self.abilities.dash_cells);
        self.walk_into(to.unwrap_or(beside));
    }

    /// Whether the load that way can be pushed on, or dragged to where there is room to get round it.
    fn can_clear(&self, from: Pos, dir: Dir) -> bool {
        let (load, beyond) = (from.step(dir), from.step(dir).step(dir));
        let can_push = self.reach.terrain.size().contains(beyond)
            && self.def(beyond).is_none_or(TerrainDef::takes_a_load)
            && !self.is_crack(load, beyond);
        can_push || from.neighbours().filter(|&at| self.access(at) == Access::Open).count() > 1
    }

    fn walk_into(&mut self, at: Pos) {
        // A mod's terrain may give way in stages, or turn round in a circle.
        for _ in 0..8 {
            let Some(def) = self.def(at).filter(|_| !self.reach.cells[at].waiting) else { return };
            let becomes = if let Some(pulled) = def.lever() {
                if !self.reach.lever {
                    // A vault or a leap may now land under a gate.
                    self.reach.flood.rewind();
                }
                (self.reach.lever, self.abilities.gates_raised) = (true, true);
                self.retry.append(&mut self.reach.gates);
                Some(pulled)
            } else if (Abilities { gates_raised: false, ..self.abilities }).access(def) == Access::Open {
                return self.enter(at);
            } else if let Some((key, open)) = def.lock() {
                if self.content.items.find(key).is_none_or(|key| !self.kit.items.contains(&key)) {
                    self.reach.cells[at].waiting = true;
                    return self.reach.locks.entry(key.clone()).or_default().push(at);
                }
                Some(open)
            } else if def.gate().is_some() && !self.reach.lever {
                self.reach.cells[at].waiting = true;
                return self.reach.gates.push(at);
            } else {
                let drunk = part!(def.traits, TerrainTrait::Heals { leaves, .. } => leaves);
                def.gate().or(def.opens()).or(drunk)
            };
            let Some(kind) = becomes.and_then(|id| self.content.terrain.find(id)) else { return };
            self.set(at, kind);
        }
    }

    fn enter(&mut self, at: Pos) {
        if !self.reach.cells[at].blocked && self.reach.flood.reach(at, 0) {
            self.claim(at, |_| true);
        }
    }

    fn claim(&mut self, at: Pos, within_reach: impl Fn(&Prize) -> bool) {
        if !self.reach.cells[at].has_prize {
            return;
        }
        let here = self.prizes.entry(at).or_default();
        let claimed: Vec<Prize> = here.extract_if(.., |prize| within_reach(prize)).collect();
        for prize in claimed {
            let pickups = match prize {
                Prize::Item(item) => {
                    self.reach.items[item] = true;
                    vec![self.items[item].1]
                }
                Prize::Belt(monster) if std::mem::replace(&mut self.reach.belts[monster], true) => continue,
                Prize::Belt(monster) => self.belts[monster].1.clone(),
            };
            for pickup in pickups {
                self.gain(pickup);
            }
        }
    }

    fn gain(&mut self, pickup: Pickup) {
        let perks = self.kit.perks.len();
        self.kit.add(pickup, self.content);
        self.retry.extend(self.reach.locks.remove(self.content.pickup_id(pickup)).unwrap_or_default());
        if self.kit.perks.len() > perks {
            let Abilities { dash_cells, climbs, .. } =
                Abilities::with_perks(self.content, self.kit.perks.iter().copied(), &[]);
            self.abilities.dash_cells = self.abilities.dash_cells.max(dash_cells);
            self.abilities.climbs = climbs;
            self.reach.flood.rewind();
        }
    }

    /// Uses a charge of any tool that has more than `round`, and tells whether there was any use for it.
    fn spend_charge(&mut self, round: i32) -> bool {
        let uses = |effect| self.kit.uses(effect, self.content).0;
        let can_pick = uses(&Effect::Unlock) > 0;
        if round >= THROWS.iter().chain([&Effect::Unlock]).map(uses).fold(0, i32::saturating_add) {
            return false;
        }
        let [pulls, flits, snatches] = [0, 1, 2].map(|throw| self.targets(throw));
        let locks = if can_pick { std::mem::take(&mut self.reach.locks) } else { BTreeMap::new() };
        let is_of_use = !locks.is_empty() || pulls.len() + flits.len() + snatches.len() > 0;
        for at in locks.into_values().flatten() {
            let open =
                self.def(at).and_then(TerrainDef::lock).and_then(|(_, open)| self.content.terrain.find(open));
            self.set(at, open.unwrap_or(self.reach.terrain[at]));
            self.retry.push(at);
        }
        for at in pulls.into_iter().chain(flits) {
            self.enter(at);
        }
        for at in snatches {
            self.claim(at, |_| true);
        }
        self.spread();
        is_of_use
    }

    /// The cells not yet reached at which one of [`THROWS`] would be of use.
    fn targets(&mut self, throw: usize) -> Vec<Pos> {
        let (effect, size) = (&THROWS[throw], self.reach.terrain.size());
        let range = self.kit.uses(effect, self.content).1;
        let (last_range, tried) =
            std::mem::replace(&mut self.tried[throw], (range, self.reach.flood.cells.len()));
        if range == 0 {
            return Vec::new();
        }
        // A spread that bends round corners finds the few cells for which a line is worth tracing.
        let edge = |from: Pos, dir: Dir| {
            let to = Some(from.step(dir)).filter(|&to| !self.reach.contains(to))?;
            let stopped = self.def(to)?.passage == Passage::Solid && *effect == Effect::Pull;
            let flies_on = self.reach.contains(from) || !self.def(from)?.is_opaque();
            (flies_on && !stopped).then_some((to, 1))
        };
        let origins = self.reach.flood.cells[if range > last_range { 0 } else { tried }..].iter().copied();
        let origins = origins.filter(|&at| Dir::ALL.into_iter().any(|dir| edge(at, dir).is_some()));
        let mut targets = Vec::new();
        let visit = |at, steps| {
            if steps > range as u32 {
                return ControlFlow::Break(());
            }
            if steps > 0 {
                targets.push(at);
            }
            ControlFlow::Continue(())
        };
        PathSearch::run(size, origins.map(|at| (at, 0)), edge, |_| 0, visit);
        targets.retain(|&at| match effect {
            Effect::Snatch => self.prizes.get(&at).is_some_and(|prizes| !prizes.is_empty()),
            _ => self.access(at) == Access::Open && self.def(at).is_some_and(TerrainDef::holds_thief),
        });
        if self.opacity.is_none() && !targets.is_empty() {
            self.opacity = Some(Opacity::from_fn(size, |at| self.def(at).is_some_and(TerrainDef::is_opaque)));
        }
        let suits = |at| *effect != Effect::Flit || (self.may_be_dark)(at);
        targets.retain(|&at| {
            let has_line =
                |from| self.opacity.as_ref().is_some_and(|opacity| symmetric_line(opacity, from, at));
            let serves = |from| {
                self.reach.contains(from) && from.is_within(at, range) && suits(from) && has_line(from)
            };
            suits(at) && Area::around(at, range).positions().any(serves)
        });
        targets
    }
}
