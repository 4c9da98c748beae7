//! Whether an action would leave the floor unwinnable, as far as the thief can tell.

use super::PlayerView;
use crate::content::script::{Consequence, When};
use crate::content::{Abilities, Access, Aim, Effect, Gait, Passage, Pickup, TerrainDef, movement};
use crate::fov::symmetric_line;
use crate::game::{Action, Ending, Manner, ResolvedAction};
use crate::grid::{Area, Dir, Flood, Pos, line};

impl PlayerView {
    /// Whether the way out, or something that he needs, is within his reach now and would not be afterwards.
    pub fn would_strand(&self, action: Action) -> bool {
        let Ok(resolved) = self.resolve(action) else { return false };
        let is_burden = |pickup: &Pickup| matches!(*pickup, Pickup::Item(item) if !self.content.items[item].perks.is_empty());
        let can_be_undone = match resolved {
            ResolvedAction::Wait | ResolvedAction::Peep(_) => true,
            ResolvedAction::Go { to, manner: Manner::Walk | Manner::Open(_) | Manner::Swap } => {
                !self.memory.items.get(&to).is_some_and(|pile| pile.iter().any(is_burden))
            }
            // What is pushed can always be dragged back.
            ResolvedAction::Haul { to, from, .. } => to == from,
            _ => false,
        };
        let builds = |it: &Consequence| matches!(it, Consequence::Terrain(..) | Consequence::Change(..));
        if can_be_undone && !self.wiring.state.script.written.consequences().any(builds) {
            return false;
        }
        let mut world = self.imagine_world(0);
        if let Some(ending) = world.play(resolved).ending {
            return ending == Ending::Failed;
        }
        let is_shut = |&pos: &Pos| {
            self.can_enter(pos)
                && !world.stage.ground(pos).is_some_and(|it| it.holds_thief() || it.opens().is_some())
        };
        if can_be_undone && !world.stage.differences(&self.stage).iter().any(is_shut) {
            return false;
        }
        let after = self.picture_of(&world);
        let undone = after.goals().filter(|status| !status.done).filter_map(|status| status.lead);
        let needs: Vec<_> = undone.chain(after.memory.exit).collect();
        after.needs_in_reach(&needs) < self.needs_in_reach(&needs)
    }

    /// Unknown ground may lead anywhere, so if he can get to any, all count.
    fn needs_in_reach(&self, needs: &[Pos]) -> usize {
        let picks_locks = self.charges_of(&Effect::Unlock).0 > 0 || self.knows_of_a_key();
        let abilities = Abilities { picks_locks, gates_raised: true, ..self.thief.abilities(&self.content) };
        let access = |pos| self.memory.access(&abilities, pos).unwrap_or(Access::Obstacle);
        let [(throws, rope), (flits, step)] = [Effect::Pull, Effect::Flit].map(|it| self.charges_of(&it));
        let bars = |ground: &TerrainDef| ground.passage == Passage::Solid && !ground.is_opaque();
        let is_barred = |from, to| line(from, to).any(|pos| self.stage.ground(pos).is_some_and(bars));
        let is_dark = |pos| self.memory.at(pos).is_some_and(|cell| !cell.lit);
        let mut flood = Flood::new(self.memory.size());
        flood.reach(self.thief.pos, 0);
        let mut thrown_from = 0;
        let mut round = -1;
        loop {
            while let Some((from, _)) = flood.advance() {
                for dir in Dir::ALL {
                    let next = from.step(dir);
                    if self.memory.cells.get(next) == Some(&None)
                        && !self.memory.is_crack(&self.content, from, next)
                    {
                        return needs.len();
                    }
                    let leap = movement::dash(access, from, dir, abilities.dash_cells).last();
                    movement::step(access, from, dir)
                        .into_iter()
                        .chain(leap)
                        .chain(self.can_push(from, dir).then_some(next))
                        .for_each(|to| _ = flood.reach(to, 0));
                }
            }
            if self.open_wired_ways(&mut flood) {
                continue;
            }
            round += 1;
            let ashore = std::mem::replace(&mut thrown_from, flood.cells.len())..flood.cells.len();
            if round >= throws.saturating_add(flits)
                || ashore.is_empty()
                || needs.iter().all(|&need| flood.touches(need))
            {
                break;
            }
            let shore = flood.cells[ashore].to_vec();
            for from in shore {
                for to in Area::around(from, rope.max(step)).positions() {
                    let is_in_range = || {
                        (round < throws && self.can_throw(from, to, rope) && !is_barred(from, to))
                            || (is_dark(from) && is_dark(to) && self.can_throw(from, to, step))
                    };
                    if !flood.reaches(to) && access(to) == Access::Open && is_in_range() {
                        flood.reach(to, 0);
                    }
                }
            }
        }
        let (casts, length) = self.charges_of(&Effect::Snatch);
        let can_fish = |need: Pos| {
            let from_the_bank = |from| flood.reaches(from) && self.can_throw(from, need, length);
            casts > 0
                && self.memory.exit != Some(need)
                && Area::around(need, length).positions().any(from_the_bank)
        };
        needs.iter().filter(|&&need| flood.touches(need) || can_fish(need)).count()
    }

    /// Lets a flood onto the cells beside it that a known mechanism, which it has come to, could clear.
    fn open_wired_ways(&self, flood: &mut Flood) -> bool {
        let (before, mut cleared) = (flood.cells.len(), Vec::new());
        for wire in self.all_wires() {
            let can_be_worked = match wire.trigger.when {
                When::Use(_) => {
                    wire.from.iter().flat_map(|area| area.positions()).any(|pos| flood.touches(pos))
                }
                _ => {
                    wire.from.is_empty()
                        || wire.from.iter().flat_map(|area| area.positions()).any(|pos| flood.reaches(pos))
                }
            };
            for (consequence, area) in wire.trigger.then.iter().zip(wire.to).filter(|_| can_be_worked) {
                if let Consequence::Terrain(_, kind) | Consequence::Change(_, _, kind) = consequence
                    && self
                        .content
                        .terrain
                        .find(kind)
                        .is_some_and(|kind| self.content.terrain[kind].admits(Gait::Walks))
                {
                    cleared
                        .extend(area.into_iter().flat_map(Area::positions).filter(|&pos| flood.touches(pos)));
                }
            }
        }
        for pos in cleared.into_iter().filter(|&pos| self.memory.size().contains(pos)) {
            flood.reach(pos, 0);
        }
        flood.cells.len() > before
    }

    fn can_push(&self, from: Pos, dir: Dir) -> bool {
        let (ground, load) = (|pos| self.memory.ground(&self.content, pos), from.step(dir));
        ground(load).is_some_and(|it| it.movable().is_some())
            && ground(load.step(dir)).is_none_or(TerrainDef::takes_a_load)
            && self.memory.size().contains(load.step(dir))
            && !self.memory.is_crack(&self.content, from, load)
    }

    fn can_throw(&self, from: Pos, to: Pos, range: i32) -> bool {
        from.is_within(to, range) && symmetric_line(&self.opacity, from, to)
    }

    /// How many times he can have this effect, and from how far off.
    fn charges_of(&self, effect: &Effect) -> (i32, i32) {
        let slots = self.thief.tools.iter().map(|slot| (slot.charges, &self.content.tools[slot.kind]));
        slots.filter(|(charges, tool)| *charges > 0 && tool.effects.contains(effect)).fold(
            (0, 0),
            |(all, far), (charges, tool)| {
                (
                    if tool.breath { i32::MAX } else { all.saturating_add(charges) },
                    far.max(if let Aim::Thrown(range) = tool.aim { range.get() } else { 1 }),
                )
            },
        )
    }

    fn knows_of_a_key(&self) -> bool {
        let belts = self.memory.acquaintances.iter().flat_map(|known| &known.holds);
        self.memory.items.values().flatten().chain(belts).any(|&pickup| self.is_key(pickup))
    }

    /// Whether it opens some lock, and he has none like it.
    pub fn is_key(&self, pickup: Pickup) -> bool {
        let Pickup::Item(item) = pickup else { return false };
        let id = &self.content.items[item].id;
        self.content.worth(pickup) == 0
            && !self.thief.satchel.contains(&item)
            && self
                .content
                .terrain
                .iter()
                .any(|(_, terrain)| terrain.lock().is_some_and(|(key, _)| key == id))
    }
}
