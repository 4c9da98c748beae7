//! Where the thief can get to on a blueprint, with nobody watching.
//!
//! Walking, doors, keys, levers, vaults and dashes are exact. Tools are counted generously, so that no
//! heist built on one is refused: each charge opens every way that one charge could.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::defs::part;
use super::script::{Consequence, Firing};
use super::{
    Abilities, Access, Aim, Blueprint, Content, Effect, Gait, Id, ItemDef, Kind, Passage, Pickup,
    PlacedMonster, TerrainDef, ToolDef, is_crack, movement,
};
use crate::grid::{Dir, Flood, Grid, PathSearch, Pos};

pub struct Reach {
    flood: Flood,
    cells: Grid<Cell>,
    /// Beside the blueprint's `items`.
    pub items: Vec<bool>,
    /// Beside the blueprint's `monsters`: whether the belt can be robbed.
    pub belts: Vec<bool>,
    pub lever: bool,
    pub exit: bool,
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Throw {
    Pull,
    Snatch,
}

impl Reach {
    /// Triggers are counted generously too: whatever one could open, once it could fire, stays open.
    pub fn of(blueprint: &Blueprint, content: &Content) -> Self {
        let opens = |trigger: &&super::script::Trigger| {
            trigger.then.iter().any(|it| matches!(it, Consequence::Terrain(..) | Consequence::Change(..)))
        };
        let mut waiting: Vec<_> = blueprint.script.triggers.iter().filter(opens).collect();
        let (mut reach, mut opened) =
            (Self::as_drawn(blueprint, content), std::borrow::Cow::Borrowed(blueprint));
        for round in 1..=if waiting.is_empty() { 0 } else { MOST_ROUNDS } {
            let firing = Firing::new(blueprint, content, &reach);
            let fired: Vec<_> = waiting
                .extract_if(.., |trigger| round == MOST_ROUNDS || firing.is_possible(trigger))
                .collect();
            if fired.is_empty() {
                break;
            }
            fired
                .iter()
                .flat_map(|trigger| &trigger.then)
                .for_each(|consequence| _ = open(opened.to_mut(), consequence, content));
            reach = Self::as_drawn(&opened, content);
        }
        reach
    }

    pub fn touches(&self, at: Pos) -> bool {
        self.flood.touches(at)
    }

    fn as_drawn(blueprint: &Blueprint, content: &Content) -> Self {
        let mut explorer = Explorer::new(blueprint, content);
        blueprint.start.into_iter().for_each(|start| explorer.enter(start));
        explorer.spread();
        while explorer.charges > 0 && explorer.spend_charge() {
            explorer.charges -= 1;
        }
        let is_exit: Vec<bool> = content.terrain.iter().map(|(_, def)| def.is_exit()).collect();
        explorer.reach.exit =
            explorer.reach.flood.cells.iter().any(|&at| is_exit[blueprint.terrain[at].index()]);
        explorer.reach
    }

    /// Whether the thief can stand here.
    pub fn contains(&self, at: Pos) -> bool {
        self.flood.reaches(at)
    }
}

/// After this many rounds of one trigger opening the way to another, the rest are taken to fire.
const MOST_ROUNDS: usize = 8;

fn open(blueprint: &mut Blueprint, consequence: &Consequence, content: &Content) -> Option<()> {
    let (place, from, to) = match consequence {
        Consequence::Terrain(place, to) => (place, None, to),
        Consequence::Change(place, from, to) => (place, Some(content.terrain.find(from)?), to),
        _ => return None,
    };
    let to = content
        .terrain
        .find(to)
        .filter(|&to| content.terrain[to].passage != Passage::Solid || content.terrain[to].can_change())?;
    for at in blueprint.area(place)?.positions() {
        let old = blueprint.terrain[at];
        if from.is_none_or(|from| from == old)
            && (!content.terrain[old].holds_thief() || content.terrain[to].is_exit())
        {
            blueprint.terrain[at] = to;
        }
    }
    Some(())
}

/// What is on a monster's belt.
pub fn belt(monster: &PlacedMonster, content: &Content) -> Vec<Pickup> {
    let of_its_kind =
        || content.monsters[monster.kind].holds.iter().filter_map(|id| content.pickup(id)).collect();
    monster.holds.clone().unwrap_or_else(of_its_kind)
}

/// The cells where nobody can ever stand, for a light or a rooted monster is there.
pub(super) fn obstacles<'a>(
    blueprint: &'a Blueprint,
    content: &'a Content,
) -> impl Iterator<Item = Pos> + 'a {
    let lights = blueprint.lights.iter().filter(|light| content.lights[light.kind].blocks_the_way());
    let rooted =
        blueprint.monsters.iter().filter(|monster| content.monsters[monster.kind].gait == Gait::Rooted);
    lights.map(|light| light.at).chain(rooted.map(|monster| monster.at))
}

struct Explorer<'a> {
    blueprint: &'a Blueprint,
    content: &'a Content,
    /// With doors opened as they are met.
    terrain: Grid<Kind<TerrainDef>>,
    reach: Reach,
    prizes: BTreeMap<Pos, Vec<Prize>>,
    /// Locks and gates to try again.
    retry: Vec<Pos>,
    keys: Vec<Kind<ItemDef>>,
    /// With no keys, since each door is opened in `terrain` as he comes to it.
    abilities: Abilities<'a>,
    charges: i32,
    can_pick: bool,
    /// For a pull and for a snatch: its range, and how many of the cells reached it has been tried from.
    throws: [(u8, usize); 2],
}

impl<'a> Explorer<'a> {
    fn new(blueprint: &'a Blueprint, content: &'a Content) -> Self {
        let mut cells = Grid::filled(blueprint.terrain.size(), Cell::default());
        obstacles(blueprint, content).for_each(|at| cells[at].blocked = true);
        let items = blueprint.items.iter().enumerate().map(|(index, item)| (item.0, Prize::Item(index)));
        let belts = blueprint.monsters.iter().enumerate().flat_map(|(index, monster)| {
            monster.patrol.iter().chain([&monster.at]).map(move |&at| (at, Prize::Belt(index)))
        });
        let mut prizes = BTreeMap::<Pos, Vec<Prize>>::new();
        for (at, prize) in items.chain(belts) {
            cells[at].has_prize = true;
            prizes.entry(at).or_default().push(prize);
        }
        let calling = blueprint
            .thief
            .iter()
            .flat_map(|&thief| &content.thieves[thief].talents)
            .filter_map(|id| content.talents.find(id));
        let talents: Vec<_> = calling.chain(blueprint.talents.iter().copied()).collect();
        let (items, belts) = (vec![false; blueprint.items.len()], vec![false; blueprint.monsters.len()]);
        let mut explorer = Self {
            blueprint,
            content,
            terrain: blueprint.terrain.clone(),
            reach: Reach {
                flood: Flood::new(cells.size()),
                cells,
                items,
                belts,
                lever: false,
                exit: false,
                locks: BTreeMap::new(),
                gates: Vec::new(),
            },
            prizes,

            retry: Vec::new(),
            keys: Vec::new(),
            abilities: Abilities::new(content, &talents, &[]),
            charges: 0,
            can_pick: false,
            throws: [(0, 0); 2],
        };
        let usual_kit = || content.rules.kit.iter().filter_map(|id| content.tools.find(id)).collect();
        for tool in blueprint.kit.clone().unwrap_or_else(usual_kit) {
            explorer.gain_tool(&content.tools[tool]);
        }
        let innate = talents
            .iter()
            .flat_map(|&talent| &content.talents[talent].tools)
            .filter_map(|id| content.pickup(id));
        innate.chain(blueprint.promised(content)).for_each(|pickup| explorer.gain(pickup));
        explorer
    }

    fn def(&self, at: Pos) -> Option<&'a TerrainDef> {
        self.terrain.get(at).map(|&kind| &self.content.terrain[kind])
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
        self.def(at).map_or(Access::Barrier, |def| {
            self.abilities.access(def).blocked_if(self.reach.cells[at].blocked)
        })
    }

    fn is_crack(&self, from: Pos, to: Pos) -> bool {
        is_crack(from, to, |side| self.access(side).is_barrier())
    }

    fn step(&mut self, from: Pos, dir: Dir) {
        let beside = from.step(dir);
        if self.reach.contains(beside) || self.def(beside).is_none() || self.is_crack(from, beside) {
            return;
        }
        self.claim(beside, |prize| matches!(prize, Prize::Belt(_)));
        let to = movement::step_or_leap(|at| self.access(at), from, dir, self.abilities.dash_cells);
        self.walk_into(to.unwrap_or(beside));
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
                if self.content.items.find(key).is_none_or(|key| !self.keys.contains(&key)) {
                    self.reach.cells[at].waiting = true;
                    return self.reach.locks.entry(key.clone()).or_default().push(at);
                }
                Some(open)
            } else if def.gate().is_some() && !self.reach.lever {
                self.reach.cells[at].waiting = true;
                return self.reach.gates.push(at);
            } else {
                let drunk = part!(def.traits, super::TerrainTrait::Heals { leaves, .. } => leaves);
                def.gate()
                    .or(def.opens())
                    .or(drunk)
                    .or(def.movable().filter(|_| def.passage == Passage::Solid))
            };
            let Some(kind) = becomes.and_then(|id| self.content.terrain.find(id)) else { return };
            self.terrain[at] = kind;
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
                    vec![self.blueprint.items[item].1]
                }
                Prize::Belt(monster) if std::mem::replace(&mut self.reach.belts[monster], true) => continue,
                Prize::Belt(monster) => belt(&self.blueprint.monsters[monster], self.content),
            };
            pickups.into_iter().for_each(|pickup| self.gain(pickup));
        }
    }

    fn gain(&mut self, pickup: Pickup) {
        match pickup {
            Pickup::Tool(tool) => self.gain_tool(&self.content.tools[tool]),
            Pickup::Item(item) => {
                let key = &self.content.items[item].id;
                if !self.keys.contains(&item) {
                    self.keys.push(item);
                    self.retry.extend(self.reach.locks.remove(key).unwrap_or_default());
                }
            }
        }
    }

    fn gain_tool(&mut self, tool: &ToolDef) {
        let range = match tool.aim {
            Aim::Here => return,
            Aim::Beside => 1,
            Aim::Thrown(range) => range.get() as u8,
        };
        for effect in &tool.effects {
            let throw = match effect {
                Effect::Unlock => None,
                Effect::Pull | Effect::Flit => Some(Throw::Pull),
                Effect::Snatch => Some(Throw::Snatch),
                _ => continue,
            };
            self.charges = self.charges.saturating_add(if tool.breath { 99 } else { tool.charges.get() });
            match throw.map(|throw| &mut self.throws[throw as usize]) {
                None => self.can_pick = true,
                Some(best) if range > best.0 => *best = (range, 0),
                Some(_) => {}
            }
        }
    }

    /// Tells whether there was any use for it.
    fn spend_charge(&mut self) -> bool {
        let mut targets = [Throw::Pull, Throw::Snatch].map(|throw| self.targets(throw));
        let locks = if self.can_pick { std::mem::take(&mut self.reach.locks) } else { BTreeMap::new() };
        targets[0].retain(|&at| self.def(at).is_some_and(TerrainDef::holds_thief));
        targets[1].retain(|&at| self.reach.cells[at].has_prize);
        let is_of_use = !locks.is_empty() || targets.iter().any(|cells| !cells.is_empty());
        for at in locks.into_values().flatten() {
            let open =
                self.def(at).and_then(TerrainDef::lock).and_then(|(_, open)| self.content.terrain.find(open));
            self.terrain[at] = open.unwrap_or(self.terrain[at]);
            self.retry.push(at);
        }
        let [pulls, snatches] = targets;
        pulls.into_iter().for_each(|at| self.enter(at));
        snatches.into_iter().for_each(|at| self.claim(at, |_| true));
        self.spread();
        is_of_use
    }

    /// The cells not yet reached that a throw might get to. A throw is taken to bend round corners.
    fn targets(&mut self, throw: Throw) -> Vec<Pos> {
        let (range, tried) = self.throws[throw as usize];
        self.throws[throw as usize].1 = self.reach.flood.cells.len();
        let mut targets = Vec::new();
        if range == 0 {
            return targets;
        }
        let edge = |from: Pos, dir: Dir| {
            let to = Some(from.step(dir)).filter(|&to| !self.reach.contains(to))?;
            let stopped = throw == Throw::Pull && self.def(to)?.passage == Passage::Solid;
            let flies_on = self.reach.contains(from) || !self.def(from)?.is_opaque();
            (flies_on && !stopped && !self.is_crack(from, to)).then_some((to, 1))
        };
        let origins = self.reach.flood.cells[tried..].iter().copied();
        let origins = origins.filter(|&at| Dir::ALL.into_iter().any(|dir| edge(at, dir).is_some()));
        PathSearch::run(
            self.terrain.size(),
            origins.map(|at| (at, 0)),
            edge,
            |_| 0,
            |at, steps| {
                if steps > range.into() {
                    return ControlFlow::Break(());
                }
                targets.extend((steps > 0).then_some(at));
                ControlFlow::Continue(())
            },
        );
        targets
    }
}
