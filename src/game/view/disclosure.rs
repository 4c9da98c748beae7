//! What the thief learns by reading or overhearing, and not by looking.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{PlayerView, Study};
use crate::content::{Habit, Kind, LightDef, Perk, part};
use crate::fov::Field;
use crate::game::light::{Holder, Source};
use crate::game::sight::Sight;
use crate::game::turn::{Disclosure, Firing, Turn};
use crate::game::world::{Flaming, Mind, Monster, MonsterId, World};
use crate::game::{Event, Stance};
use crate::grid::{Area, Pos};

/// A roster covers the ground that is walked in this many turns.
const ROSTER_TURNS: usize = 120;
/// He keeps no more than this many things that he has read.
const MOST_NOTES: usize = 50;

impl PlayerView {
    pub(in crate::game) fn learn(
        &mut self,
        world: &mut World,
        disclosures: &[Disclosure],
        firings: &[Firing],
        events: &[Event],
    ) {
        for event in events {
            if let Event::Read(note) = event
                && self.memory.notes.len() < MOST_NOTES
                && !self.memory.notes.contains(note)
            {
                self.memory.notes.push(note.clone());
            }
        }
        for disclosure in disclosures {
            match disclosure {
                Disclosure::Ground(area) => {
                    self.learn_cells(world, area.positions());
                    // Charted ground is not explored, so a goal that he has still to find is marked on it.
                    for (goal, lead) in world.briefing.goals().zip(&mut self.memory.leads) {
                        *lead = lead.or(world.whereabouts(goal).filter(|&at| area.contains(at)));
                    }
                }
                Disclosure::Things(area) => self.learn_things(world, *area),
                Disclosure::Schedules(name) => {
                    let on_duty = world.named(name).filter(|(_, monster)| monster.stance() == Stance::Calm);
                    let ids: Vec<_> = on_duty.map(|(id, _)| id).collect();
                    self.learn_schedules(world, &ids);
                }
                Disclosure::Doused(at) => self.remember_flame(*at, Flaming::Dead),
                Disclosure::Pursuit => self.memory.left_traces = true,
            }
        }
        let recognised = self.recognised(world);
        self.learn_schedules(world, &recognised);
        if disclosures.iter().any(|it| matches!(it, Disclosure::Ground(_))) || !recognised.is_empty() {
            self.chart_light();
        }
        let ordered = self.newly_ordered(world, firings);
        self.learn_schedules(world, &ordered);
        if self.wiring.is_stale || !(disclosures.is_empty() && recognised.is_empty() && ordered.is_empty()) {
            self.wiring.is_stale = true;
            let sight = Sight::of_thief(world);
            self.perceive(world, &sight);
        }
    }

    /// Those in view whose rounds he can tell at a glance. One that follows the light has none.
    fn recognised(&self, world: &World) -> Vec<MonsterId> {
        if !self.thief.has(&self.content, Perk::ReadsRounds) {
            return Vec::new();
        }
        let is_new = |monster: &Monster| {
            monster.mind == Mind::Calm
                && self.in_view(monster.pose.pos)
                && monster.tag.is_some_and(|tag| !self.knows_schedule(tag))
                && part!(self.content.monsters[monster.kind].habits, Habit::SeeksLight(_) => ()).is_none()
        };
        world.crowd.iter().filter(|(_, monster)| is_new(monster)).map(|(id, _)| id).collect()
    }

    /// A plan does not show the inside of the rock.
    pub(super) fn learn_cells(&mut self, world: &World, cells: impl Iterator<Item = Pos>) {
        for pos in cells.filter(|pos| pos.neighbours().any(|near| world.stage.resistance(near).is_some())) {
            let Some(terrain) = world.stage.kind_at(pos) else { continue };
            self.learn_ground(pos, terrain);
            let is_exit =
                |at| self.memory.ground(&self.content, at).is_none_or(|ground| ground.is_main_exit());
            if is_exit(pos) && !self.memory.exit.is_some_and(is_exit) {
                self.memory.exit = Some(pos);
            }
        }
    }

    pub(super) fn learn_items(&mut self, world: &World, area: Area) {
        self.memory.items.retain(|&at, _| !area.contains(at));
        self.memory.items.extend(area.select(&world.items).map(|(at, pile)| (at, pile.clone())));
    }

    /// Takes a lamp to have been lit or put out, with the light that it casts.
    pub(super) fn remember_flame(&mut self, at: Pos, flaming: Flaming) {
        let Some(lamp) = self.memory.lamps.get_mut(&at).filter(|lamp| lamp.flaming != flaming) else {
            return;
        };
        lamp.flaming = flaming;
        let kind = lamp.kind;
        for pos in self.light_of(at, kind).iter() {
            if let Some(cell) = &mut self.memory.cells[pos] {
                cell.lit = flaming == Flaming::Burning;
            }
        }
    }

    /// Ground that he has not seen is lit by the lamps that he knows of.
    fn chart_light(&mut self) {
        let burning = self.memory.lamps.iter().filter(|(_, lamp)| lamp.flaming == Flaming::Burning);
        let fields: Vec<_> = burning.map(|(&at, lamp)| self.light_of(at, lamp.kind)).collect();
        for pos in fields.iter().flat_map(Field::iter) {
            let is_open = self.memory.ground(&self.content, pos).is_some_and(|ground| !ground.is_wall());
            if let Some(cell) = self.memory.cells[pos].as_mut().filter(|cell| !cell.seen) {
                cell.lit = is_open;
            }
        }
    }

    fn light_of(&self, at: Pos, kind: Kind<LightDef>) -> Field {
        let (source, mut field) = (Source { at, kind, holder: Holder::Nobody }, Field::default());
        source.cast(&mut field, &self.content, self.stage.opacity(), self.vision.algorithm);
        field
    }

    fn learn_things(&mut self, world: &World, area: Area) {
        self.learn_items(world, area);
        let lamps = area
            .select(world.stage.lamps())
            .filter(|(_, lamp)| self.content.lights[lamp.kind].blocks_the_way());
        self.memory.lamps.extend(lamps.map(|(at, lamp)| (at, *lamp)));
        for (goal, lead) in world.briefing.goals().zip(&mut self.memory.leads) {
            *lead = world.whereabouts(goal).filter(|&at| area.contains(at)).or(*lead);
        }
    }

    /// He knows the ground that those who are foretold will walk, or a plan would show them standing still.
    pub(in crate::game) fn learn_rounds_to_come(&mut self, world: &World) {
        if let Some(later) = world.with_those_foretold() {
            let ids = Vec::from_iter(later.crowd.ids().skip(world.crowd.all().len()));
            self.learn_cells(world, ground_walked(later, &ids).into_iter());
        }
    }

    pub(super) fn learn_schedules(&mut self, world: &mut World, ids: &[MonsterId]) {
        if ids.is_empty() {
            return;
        }
        self.learn_cells(world, ground_walked(world.clone(), ids).into_iter());
        self.note_rooted(world, ids);
        for &id in ids {
            let monster = &mut world.crowd[id];
            let tag = self.get_to_know(monster);
            self.memory.acquaintances[tag.0].study = Some(Study {
                stops: monster.beat.stops().iter().copied().collect(),
                last_stop: None,
                complete: true,
            });
            self.get_to_know(monster);
        }
    }
}

/// With the cells beside it.
fn ground_walked(mut later: World, ids: &[MonsterId]) -> BTreeSet<Pos> {
    let (content, mut walked) = (Arc::clone(later.stage.content()), BTreeSet::new());
    later.thief.pos = World::OFFSTAGE;
    for _ in 0..ROSTER_TURNS {
        walked.extend(ids.iter().flat_map(|&id| Area::around(later.crowd[id].pose.pos, 1).positions()));
        Turn::new(&content, &mut later).play_unwatched();
    }
    walked
}
