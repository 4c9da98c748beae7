//! Whether an action would leave the floor unwinnable, as far as the thief can tell.

use super::PlayerView;
use crate::content::script::{Consequence, When};
use crate::content::{Gait, Goal, Kit, Pickup, Reach, ReachMap};
use crate::game::world::World;
use crate::game::{Action, Ending, Manner, ResolvedAction};
use crate::grid::Pos;

impl PlayerView {
    /// Whether the way out, or something that he needs, is within his reach now and would not be afterwards,
    /// or he would be left with no way back and only unknown ground to hope for.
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
        let before = self.imagine_world(0);
        let mut world = before.clone();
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
        let (needs, reach) = self.needs_in_reach(&world);
        let is_a_leap_in_the_dark = reach.unknown && !reach.exit && !reach.touches(self.thief.pos);
        is_a_leap_in_the_dark || needs < self.needs_in_reach(&before).0
    }

    /// How many of the goals and the way out he has, or can get to. Unknown ground may lead to them all.
    fn needs_in_reach(&self, world: &World) -> (usize, Reach) {
        let items: Vec<_> =
            world.items.iter().flat_map(|(&at, pile)| pile.iter().map(move |&it| (at, it))).collect();
        let reach = self.reach(world, &items);
        let can_take = |item| {
            let belts = self.memory.acquaintances.iter().zip(&reach.belts);
            let mut sources =
                (items.iter().zip(&reach.items).map(|((_, it), &got)| (*it == Pickup::Item(item), got)))
                    .chain(belts.map(|(known, &got)| (known.holds.contains(&Pickup::Item(item)), got)));
            sources.any(|(is_it, is_reached)| is_it && is_reached)
        };
        let goals = self.goals().filter(|status| {
            reach.unknown
                || world.thief.has_done(&status.goal)
                || status.lead.is_none_or(|at| reach.touches(at))
                || matches!(status.goal, Goal::Take(item) if can_take(item))
        });
        (goals.count() + usize::from(reach.unknown || reach.exit), reach)
    }

    /// A known mechanism that he can get to is taken to clear whatever it can.
    fn reach(&self, world: &World, items: &[(Pos, Pickup)]) -> Reach {
        let (thief, stage, content) = (&world.thief, &world.stage, &*self.content);
        let kit = Kit {
            perks: thief.perks(content).collect(),
            items: thief.satchel.clone(),
            tools: thief.tools.iter().map(|slot| (slot.kind, slot.charges)).collect(),
            has_pulled_lever: thief.pulled_lever,
        };
        let (mut terrain, mut wires) = (stage.terrain().clone(), self.all_wires());
        loop {
            let map = ReachMap {
                terrain: terrain.clone(),
                obstacles: stage
                    .lamps()
                    .keys()
                    .copied()
                    .filter(|&at| stage.lamp_in_the_way(at).is_some())
                    .collect(),
                items: items.to_vec(),
                belts: self
                    .memory
                    .acquaintances
                    .iter()
                    .map(|it| (vec![it.pose.pos], it.holds.clone()))
                    .collect(),
                start: Some(thief.pos),
                kit: kit.clone(),
                is_known: &|pos| stage.kind_at(pos).is_some(),
                may_be_dark: &|pos| self.memory.at(pos).is_some_and(|cell| !cell.lit),
            };
            let (reach, mut has_cleared) = (map.explore(content), false);
            let worked = wires.extract_if(.., |wire| {
                let is_by_hand = matches!(wire.trigger.when, When::Use(_));
                let mut cells = wire.from.iter().flat_map(|area| area.positions());
                wire.from.is_empty()
                    || cells.any(|pos| if is_by_hand { reach.touches(pos) } else { reach.contains(pos) })
            });
            for (consequence, place) in worked.flat_map(|wire| wire.trigger.then.iter().zip(wire.to)) {
                let (from, to) = match consequence {
                    Consequence::Terrain(_, to) => (None, to),
                    Consequence::Change(_, from, to) => (Some(from), to),
                    _ => continue,
                };
                let Some(to) = content.terrain.find(to).filter(|&to| content.terrain[to].admits(Gait::Walks))
                else {
                    continue;
                };
                for pos in place.into_iter().flat_map(|place| place.positions()) {
                    let old = stage.ground(pos).filter(|old| from.is_none_or(|from| old.id == *from));
                    if old.is_some_and(|old| !old.holds_thief() || content.terrain[to].is_exit()) {
                        (terrain[pos], has_cleared) = (to, true);
                    }
                }
            }
            if !has_cleared || reach.unknown {
                return reach;
            }
        }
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
