//! The mechanisms that the thief knows: those foretold, those whose lever or plate he has seen, and those that he
//! has seen work. He knows how each of them stands, and when it works. The rest stay hidden.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::PlayerView;
use crate::content::script::{Condition, Consequence, Name, Place, Script, Trigger, When, builtin};
use crate::content::{Goal, Id, TerrainTrait, Thing};
use crate::game::sight::Sight;
use crate::game::turn::Firing;
use crate::game::world::{Briefing, Flaming, MonsterId, ScriptState, World};
use crate::grid::{Area, Pos};

/// A place of more cells than this is a room with a mechanism in it, and not the mechanism.
const LARGEST_DEVICE: usize = 16;

/// The known triggers as a script of their own, for imagined worlds to play.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Wiring {
    pub state: ScriptState,
    /// The counters that they read.
    counters: BTreeSet<Id>,
    /// He has come upon a lever or plate, or seen something work, since it was drawn up.
    pub is_stale: bool,
}

impl Wiring {
    pub fn stale() -> Self {
        Self { is_stale: true, ..Self::default() }
    }
}

/// One known trigger, from the cells that set it off to the cells that it changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wire<'a> {
    pub trigger: &'a Trigger,
    pub from: Vec<Area>,
    /// Where each of its consequences happens, if anywhere that he knows.
    pub to: Vec<Option<Place>>,
}

impl Wire<'_> {
    /// Each rectangle that it changes.
    pub fn effects(&self) -> impl Iterator<Item = Area> {
        self.to.iter().flatten().flat_map(Place::areas)
    }

    /// Those of the places that set it off that are small enough to be a lever or plate.
    pub(super) fn devices(&self) -> impl Iterator<Item = Area> {
        self.from.iter().copied().filter(|area| area.size.area() <= LARGEST_DEVICE)
    }
}

impl PlayerView {
    /// The known triggers that a cell sets off, or that change it.
    pub fn wires(&self, pos: Pos) -> Vec<Wire<'_>> {
        let is_here = |area: Area| area.contains(pos) && area.size.area() <= LARGEST_DEVICE;
        let mut wires = self.all_wires();
        wires.retain(|wire| wire.from.iter().copied().chain(wire.effects()).any(is_here));
        wires
    }

    /// The middle of each lever, plate or other place that sets off a known trigger.
    pub fn devices_known(&self) -> Vec<Pos> {
        self.all_wires().iter().flat_map(Wire::devices).map(Area::centre).collect()
    }

    /// The known triggers that can still run.
    pub(super) fn all_wires(&self) -> Vec<Wire<'_>> {
        let script = &self.wiring.state.script.written;
        let place = |id: &Id| script.places.get(id);
        let monster = |name: &Id| {
            let is_it = |tag| self.answers_to(tag, name);
            self.known_monsters().find(|it| is_it(it.tag)).map(|it| Place::cell(it.pose.pos))
        };
        let is_live = |&(index, trigger): &(usize, &Trigger)| {
            let state = &self.wiring.state;
            let is_past = match trigger.when {
                When::Start => true,
                When::Turn(turn) => turn.get() <= self.tally.turns,
                _ => !trigger.repeat && state.fired.contains_key(&index),
            };
            // The clock leaves out what cannot happen on this floor.
            let is_moot = trigger.is_foretold()
                && trigger.delay.get() == 0
                && self.clock.iter().all(|tick| tick.text != trigger.foretold);
            !(is_past || is_moot) || state.pending.contains_key(&index)
        };
        let wires = script.triggers.iter().enumerate().filter(is_live).map(|(_, trigger)| Wire {
            trigger,
            from: causes(trigger).into_iter().filter_map(place).flat_map(Place::areas).collect(),
            to: (trigger.then.iter())
                .map(|consequence| match consequence {
                    Consequence::Patrol(name, _)
                    | Consequence::Post(name, _)
                    | Consequence::Face(name, _) => monster(name),
                    Consequence::Spawn(monster) => Some(Place::cell(monster.at)),
                    _ => place(scene(consequence)?).cloned(),
                })
                .collect(),
        });
        wires.collect()
    }

    /// Whether a trigger that he did not know of has just spoken.
    pub fn was_just_told(&self) -> bool {
        self.memory.last_told == Some(self.tally.turns)
    }

    /// Learns the triggers that have just worked before his eyes. It must come before he looks round.
    pub(in crate::game) fn witness(&mut self, world: &World, sight: &Sight, firings: &[Firing]) {
        for firing in firings {
            if self.memory.wiring.contains(&firing.trigger) {
                continue;
            }
            let trigger = &world.script.script.written.triggers[firing.trigger];
            let is_altered = |&pos: &Pos| {
                self.memory.at(pos).is_some_and(|cell| Some(cell.terrain) != world.stage.kind_at(pos))
                    || self
                        .memory
                        .lamps
                        .get(&pos)
                        .is_some_and(|lamp| Some(lamp) != world.stage.lamps().get(&pos))
            };
            let mut places = trigger.then.iter().filter_map(|it| world.place(scene(it)?));
            let was_seen =
                places.any(|place| sight.cells().any(|pos| place.contains(pos) && is_altered(&pos)));
            if trigger.then.iter().any(|it| matches!(it, Consequence::Say(_))) {
                self.memory.last_told = Some(world.turn());
            }
            if trigger.repeat && (was_seen || firing.was_announced) {
                self.memory.wiring.insert(firing.trigger);
                self.wiring.is_stale = true;
            }
        }
    }

    /// Takes in what the known triggers have just done to the floor, in view or not. It must come before the images
    /// play their turn, or they would choose their ways by the floor as it was.
    pub(in crate::game) fn follow_firings(&mut self, world: &World, firings: &[Firing]) {
        for consequence in self.known_consequences(world, firings) {
            let Some(place) = scene(consequence).and_then(|place| world.place(place)) else { continue };
            match consequence {
                Consequence::Terrain(..) => self.learn_cells(world, place.positions()),
                Consequence::Change(_, from, _) => self.follow_change(world, place, from),
                Consequence::Light(_) => self.follow_lamps(&place, Flaming::Burning),
                Consequence::Douse(_) => self.follow_lamps(&place, Flaming::Dead),
                Consequence::Remove(_) => place.areas().for_each(|area| self.learn_items(world, area)),
                Consequence::Put(..) => self.learn_items(world, Area::around(place.centre(), 0)),
                _ => continue,
            }
            self.wiring.is_stale = true;
        }
    }

    /// Those whom the known triggers have just brought on, and those of his acquaintance to whom they gave orders.
    pub(super) fn newly_ordered(&self, world: &World, firings: &[Firing]) -> Vec<MonsterId> {
        let known = firings.iter().filter(|firing| self.memory.wiring.contains(&firing.trigger));
        let mut ids = Vec::from_iter(known.flat_map(|firing| firing.arrivals.clone().map(MonsterId)));
        for consequence in self.known_consequences(world, firings) {
            use Consequence::{Face, Patrol, Post, Rouse};
            if let Patrol(name, _) | Post(name, _) | Face(name, _) | Rouse(name) = consequence {
                ids.extend(world.named(name).filter(|(_, it)| it.tag.is_some()).map(|(id, _)| id));
            }
        }
        ids
    }

    fn known_consequences<'a>(&self, world: &'a World, firings: &[Firing]) -> Vec<&'a Consequence> {
        let known = firings.iter().filter(|firing| self.memory.wiring.contains(&firing.trigger));
        known.flat_map(|firing| &world.script.script.written.triggers[firing.trigger].then).collect()
    }

    fn follow_change(&mut self, world: &World, place: Place, from: &Id) {
        match Thing::named(from, &self.content) {
            Some(Thing::Terrain(from)) => {
                let was_it = |&pos: &Pos| self.memory.at(pos).is_some_and(|cell| cell.terrain == from);
                let cells: Vec<_> = place.positions().filter(was_it).collect();
                self.learn_cells(world, cells.into_iter());
            }
            Some(Thing::Light(from)) => {
                for (at, lamp) in
                    self.memory.lamps.iter_mut().filter(|(at, it)| place.contains(**at) && it.kind == from)
                {
                    lamp.kind = world.stage.lamps().get(at).map_or(from, |now| now.kind);
                }
            }
            Some(Thing::Monster(from)) => {
                for monster in world.crowd.all().iter().filter(|it| place.contains(it.pose.pos)) {
                    let known = monster.tag.and_then(|tag| self.memory.acquaintances.get_mut(tag.0));
                    if let Some(known) = known.filter(|known| known.kind == from) {
                        known.kind = monster.kind;
                        if let Some(image) = &mut known.image {
                            image.monster.kind = monster.kind;
                        }
                    }
                }
            }
            _ => {}
        }
    }

    fn follow_lamps(&mut self, place: &Place, flaming: Flaming) {
        let lamps: Vec<_> = place.select(&self.memory.lamps).map(|(at, _)| at).collect();
        for at in lamps {
            self.remember_flame(at, flaming);
        }
    }

    /// Brings the known triggers, and how they stand, up to date.
    pub(super) fn trace_wiring(&mut self, world: &World) {
        if self.wiring.is_stale {
            self.find_wiring(world);
            self.draw_up_wiring(world);
        }
        let (truth, Wiring { state, counters, .. }) = (&world.script, &mut self.wiring);
        let known = || self.memory.wiring.iter().enumerate();
        let turns = |all: &BTreeMap<usize, i32>| {
            known().filter_map(|(own, index)| Some((own, *all.get(index)?))).collect()
        };
        (state.fired, state.pending) = (turns(&truth.fired), turns(&truth.pending));
        state.holding =
            known().filter(|(_, index)| truth.holding.contains(index)).map(|(own, _)| own).collect();
        state.counters =
            counters.iter().filter_map(|id| Some((id.clone(), *truth.counters.get(id)?))).collect();
        let script = &state.script.written;
        let built = || script.consequences().filter_map(|it| script.places.get(scene(it)?));
        let jams = truth.jammed.iter().filter(|(at, _)| built().any(|place| place.contains(**at)));
        state.jammed = jams.map(|(&at, &kind)| (at, kind)).collect();
    }

    fn find_wiring(&mut self, world: &World) {
        let triggers = &world.script.script.written.triggers;
        let is_device = |place: &Id| {
            let is_wired = |pos| self.stage.bare_ground(pos).is_some_and(|it| it.has(&TerrainTrait::Wired));
            let mut areas = world.place(place).into_iter().flat_map(Place::into_areas);
            areas.any(|area| area.size.area() <= LARGEST_DEVICE && area.positions().any(is_wired))
        };
        let wired: Vec<_> =
            (0..triggers.len()).filter(|&it| causes(&triggers[it]).into_iter().any(is_device)).collect();
        // What waits on a count that a known lever keeps is part of the same machine.
        let names = |index: usize, role| {
            triggers[index].names().into_iter().filter(move |it| it.0 == role).map(|it| it.1)
        };
        let mut counts: BTreeSet<_> =
            wired.iter().flat_map(|&index| names(index, Name::CounterWritten)).collect();
        counts.remove(&Id::new(builtin::ALERT));
        let is_geared = |&index: &usize| {
            !counts.is_empty()
                && matches!(triggers[index].when, When::If(_))
                && names(index, Name::CounterRead).any(|counter| counts.contains(&counter))
        };
        self.memory.wiring.extend((0..triggers.len()).filter(is_geared));
        self.memory.wiring.extend(wired.iter().chain(&world.script.script.foretold));
        self.memory.wiring.retain(|&index| index < triggers.len());
    }

    fn draw_up_wiring(&mut self, world: &World) {
        use Consequence::{Chart, Read, Reveal, Roster, Say};
        let whole = &world.script.script.written;
        let (mut script, mut counters) = (Script::default(), BTreeSet::from([Id::new(builtin::ALERT)]));
        let mut note = |name: &Id| {
            script.places.extend(whole.places.get(name).map(|place| (name.clone(), place.clone())))
        };
        let mut triggers: Vec<_> =
            self.memory.wiring.iter().map(|&index| whole.triggers[index].clone()).collect();
        for trigger in &mut triggers {
            // What it would tell him, he does not know yet.
            trigger.then.retain(|it| !matches!(it, Say(_) | Read(_) | Reveal(_) | Chart(_) | Roster(_)));
            for (role, name) in trigger.names() {
                match role {
                    Name::Place | Name::Spot => note(&name),
                    Name::CounterRead => _ = counters.insert(name),
                    _ => {}
                }
            }
        }
        for (goal, lead) in world.briefing.goals().zip(&self.memory.leads) {
            match goal {
                Goal::Reach(place) if lead.is_some() => note(place),
                Goal::Count { counter, .. } => _ = counters.insert(counter.clone()),
                _ => {}
            }
        }
        script.triggers = triggers;

        // A secret door looks like any other wall.
        let uses = script
            .triggers
            .iter()
            .filter_map(|it| if let When::Use(place) = &it.when { script.places.get(place) } else { None });
        let is_secret =
            |area: &Area| self.stage.ground(area.centre()).is_none_or(|it| it.is_wall() && !it.can_change());
        let known: Vec<_> = uses.flat_map(Place::areas).collect();
        let handles = world.briefing.handles.iter().filter(|area| known.contains(area) || !is_secret(area));
        self.briefing =
            Arc::new(Briefing { handles: handles.copied().collect(), ..Briefing::clone(&world.briefing) });
        self.imagined_briefing = Arc::new(self.briefing.as_imagined());
        self.wiring = Wiring { state: ScriptState::new(script), counters, is_stale: false };
    }
}

/// The places at which something that is done sets a trigger off.
fn causes(trigger: &Trigger) -> Vec<&Id> {
    fn weighed(condition: &Condition) -> Vec<&Id> {
        match condition {
            Condition::Weighed(place) | Condition::In(_, place) => vec![place],
            Condition::Not(inner) => weighed(inner),
            Condition::Any(several) | Condition::All(several) => several.iter().flat_map(weighed).collect(),
            _ => Vec::new(),
        }
    }
    match &trigger.when {
        When::Use(place) | When::Enter(place) | When::Leave(place) | When::EscapeBy(place) => vec![place],
        When::If(condition) => weighed(condition),
        _ => Vec::new(),
    }
}

/// The place that a consequence acts on.
fn scene(consequence: &Consequence) -> Option<&Id> {
    use Consequence::*;
    match consequence {
        Terrain(place, _)
        | Change(place, ..)
        | Light(place)
        | Douse(place)
        | Noise(place, _)
        | Put(place, _)
        | Remove(place) => Some(place),
        Send(patrol) => Some(&patrol.from),
        _ => None,
    }
}
