//! The rule of each tool effect: when it can be used, what it would touch, and what it does.

use std::ops::ControlFlow;

use super::light::{Holder, Source};
use super::sound::{self, Noise};
use super::turn::Turn;
use super::view::{PlayerView, SeenMonster};
use super::world::{Device, Evidence, MonsterId, Works};
use super::{Event, Refusal};
use crate::content::{Aim, Effect, Habit, Kind, Passage, TerrainDef, ToolDef};
use crate::fov::{Algorithm, Field, Opacity, Radius, symmetric_line};
use crate::grid::{Pos, line};

/// What a tool would touch, as far as the thief can tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    pub struck: Vec<Pos>,
    pub sound: Vec<Pos>,
    pub light: Vec<Pos>,
}

/// The tool in a slot, if it can be used on that target.
pub fn aim(view: &PlayerView, slot: usize, target: Pos) -> Result<&ToolDef, Refusal> {
    let slot = view.thief.tools.get(slot).filter(|slot| slot.charges > 0).ok_or(Refusal::NoCharges)?;
    let tool = &view.content.tools[slot.kind];
    if tool.breath {
        view.breath()?;
    }
    let from = view.thief.pos;
    let in_reach = view.memory.size().contains(target)
        && match tool.aim {
            Aim::Here => target == from,
            Aim::Beside => from.steps_to(target) == 1,
            Aim::Thrown(range) => from.is_within(target, range.get()),
        };
    if !in_reach {
        Err(Refusal::OutOfReach)
    } else if !view.in_view(target) || !symmetric_line(view.opacity(), from, target) {
        Err(Refusal::NoLine)
    } else if tool.effects.iter().any(|effect| would_work(view, effect, target)) {
        Ok(tool)
    } else if tool.effects.contains(&Effect::Flit) && (view.cell(from).lit || view.cell(target).lit) {
        Err(Refusal::TooBright)
    } else {
        Err(Refusal::NoEffect(tool.id.clone()))
    }
}

fn would_work(view: &PlayerView, effect: &Effect, target: Pos) -> bool {
    let content = &*view.content;
    let Some(ground) = view.memory.ground(content, target) else { return false };
    let splash = splash(view.opacity(), effect, target);
    let mut struck = view.monsters.iter().filter(|monster| splash.contains(monster.pose.pos));
    match effect {
        Effect::Noise(_)
        | Effect::Lure { .. }
        | Effect::Smoke { .. }
        | Effect::Shine { .. }
        | Effect::Mask { .. } => ground.passage != Passage::Solid,
        Effect::Douse { .. } => {
            splash
                .iter()
                .any(|pos| view.memory.lamps.get(&pos).is_some_and(|lamp| lamp.can_be_doused(content)))
                || struck.any(|monster| monster.light.is_some())
        }
        Effect::Dazzle { .. } => struck.any(SeenMonster::is_standing),
        Effect::Sleep { .. } => struck.any(|monster| {
            monster.is_standing()
                && monster.demeanour.ward.is_none()
                && !content.monsters[monster.demeanour.kind].has(&Habit::Sleepless)
        }),
        Effect::Mark { .. } => struck.any(|monster| !monster.marked),
        Effect::Peer => target != view.thief.pos && !ground.is_opaque(),
        Effect::Unlock => ground.lock().is_some(),
        Effect::Wedge { .. } => {
            ground.opens().is_some() || (target != view.thief.pos && view.close(target).is_ok())
        }
        Effect::Pull => {
            let bars = |ground: &TerrainDef| ground.passage == Passage::Solid && !ground.is_opaque();
            let barred =
                line(view.thief.pos, target).any(|pos| view.memory.ground(content, pos).is_some_and(bars));
            target != view.thief.pos && view.is_free(target) && !barred
        }
        Effect::Snatch => {
            view.memory.items.contains_key(&target)
                || view.standing_at(target).is_some_and(|m| !m.holds.is_empty())
        }
        Effect::Heal(_) => view.thief.wounds() > 0,
        Effect::Flit => {
            target != view.thief.pos
                && view.is_free(target)
                && !view.cell(target).lit
                && !view.cell(view.thief.pos).lit
        }
        Effect::Breathe => view.thief.winded > 0,
        Effect::Lay { .. } => {
            splash.iter().any(|pos| view.memory.ground(content, pos).is_some_and(can_be_covered))
        }
    }
}

impl PlayerView {
    pub fn preview(&self, slot: usize, target: Pos) -> Result<Preview, Refusal> {
        let content = &*self.content;
        let mut preview = Preview::default();
        for effect in &aim(self, slot, target)?.effects {
            preview.struck.extend(splash(self.opacity(), effect, target).iter());
            match effect {
                Effect::Noise(loudness) | Effect::Lure { loudness, .. } => {
                    let resistance =
                        |pos| self.memory.ground(content, pos).map_or(Some(1), sound::resistance);
                    let noise = Noise { at: target, loudness: loudness.get() };
                    sound::flood(self.memory.size(), &[noise], 0, resistance, |pos, _| {
                        preview.sound.push(pos);
                        ControlFlow::Continue(())
                    });
                }
                Effect::Shine { light, .. } => {
                    let mut field = Field::default();
                    if let Some(kind) = content.lights.find(light) {
                        let source = Source { at: target, kind, holder: Holder::Nobody };
                        source.cast(&mut field, content, self.opacity(), self.vision.algorithm);
                    }
                    preview.light.extend(field.iter());
                }
                _ => {}
            }
        }
        Ok(preview)
    }
}

pub(super) fn apply(turn: &mut Turn, slot: usize, target: Pos) {
    let Some(slot) = turn.world.thief.tools.get_mut(slot) else { return };
    let (tool, is_innate) = (slot.kind, turn.content.tools[slot.kind].breath);
    if is_innate {
        turn.spend_breath()
    } else {
        slot.charges -= 1
    }
    turn.events.push(Event::Used { tool, from: turn.world.thief.pos, target });
    work(turn, tool, target);
}

pub(super) fn work(turn: &mut Turn, tool: Kind<ToolDef>, target: Pos) {
    for effect in &turn.content.tools[tool].effects {
        take_effect(turn, tool, effect, target);
    }
}

fn take_effect(turn: &mut Turn, tool: Kind<ToolDef>, effect: &Effect, target: Pos) {
    let content = turn.content;
    let splash = splash(turn.world.stage.opacity(), effect, target);
    let struck = turn.world.crowd.iter().filter(|(_, monster)| splash.contains(monster.pose.pos));
    let struck: Vec<MonsterId> = struck.map(|(id, _)| id).collect();
    let world = &mut *turn.world;
    let device = |works, turns| Device { at: target, tool, works, turns };
    match effect {
        Effect::Noise(loudness) => turn.make_noise(Noise { at: target, loudness: loudness.get() }),
        Effect::Lure { loudness, turns } => {
            world.devices.push(device(Works::Sounds { loudness: loudness.get() }, turns.get()));
        }
        Effect::Shine { light, turns } => {
            world
                .devices
                .extend(content.lights.find(light).map(|light| device(Works::Shines(light), turns.get())));
        }
        Effect::Douse { .. } => {
            struck.into_iter().for_each(|id| world.crowd[id].doused = true);
            for pos in splash.iter() {
                if turn.world.stage.lamps().get(&pos).is_some_and(|lamp| lamp.can_be_doused(content)) {
                    turn.douse(pos);
                }
            }
        }
        Effect::Smoke { turns, .. } => splash.iter().for_each(|pos| world.stage.add_smoke(pos, turns.get())),
        Effect::Dazzle { turns, .. } => {
            for id in struck {
                let monster = &mut world.crowd[id];
                (monster.timers.dazzled, monster.next) = (turns.get(), monster.pose);
            }
        }
        Effect::Sleep { turns, .. } => {
            for id in struck {
                let monster = &turn.world.crowd[id];
                if monster.is_standing()
                    && monster.ward.is_none()
                    && !content.monsters[monster.kind].has(&Habit::Sleepless)
                {
                    turn.fell(id, turns.get());
                }
            }
        }
        Effect::Mask { turns, .. } => {
            world.trail.clear();
            struck.into_iter().for_each(|id| world.crowd[id].timers.masked = turns.get());
        }
        Effect::Mark { .. } => struck.into_iter().for_each(|id| world.crowd[id].marked = true),
        Effect::Peer => world.thief.vantage = Some(target),
        Effect::Unlock => {
            if world.stage.transform(target, |door| door.lock().map(|(_, opened)| opened)) {
                world.evidence.insert(target, Evidence::OpenDoor);
                turn.events.push(Event::Unlocked);
            }
        }
        Effect::Wedge { turns } => {
            world.shut(target);
            if world.stage.ground(target).is_some_and(|door| door.opens().is_some()) {
                world.stage.add_wedge(target, turns.get());
            }
        }
        Effect::Breathe => world.thief.winded = 0,
        Effect::Pull | Effect::Flit => {
            let lamp = world
                .stage
                .lamps()
                .get(&target)
                .is_some_and(|lamp| content.lights[lamp.kind].blocks_the_way());
            let room = world.stage.ground(target).is_some_and(TerrainDef::holds_thief) && !lamp;
            if room && world.crowd.standing_at(target).is_none() {
                turn.arrive(target);
            }
        }
        Effect::Snatch => {
            turn.gather(target);
            turn.rob(target);
        }
        Effect::Heal(health) => turn.events.push(Event::Healed(world.thief.heal(health.get()))),
        Effect::Lay { terrain, .. } => {
            let Some(cover) = content.terrain.find(terrain) else { return };
            for pos in splash.iter() {
                let fits = content.terrain[cover].passage == Passage::Open || world.is_vacant(pos);
                if fits && world.stage.ground(pos).is_some_and(can_be_covered) {
                    world.stage.set_terrain(pos, cover);
                }
            }
        }
    }
}

/// The cells that an effect spreads to from its target. Walls shelter what is behind them.
fn splash(opacity: &Opacity, effect: &Effect, target: Pos) -> Field {
    let radius = match effect {
        Effect::Douse { radius }
        | Effect::Smoke { radius, .. }
        | Effect::Dazzle { radius, .. }
        | Effect::Sleep { radius, .. }
        | Effect::Mask { radius, .. }
        | Effect::Mark { radius }
        | Effect::Lay { radius, .. } => radius.get(),
        _ => 0,
    };
    let mut field = Field::default();
    field.compute(opacity, target, Radius::clamped(radius), Algorithm::Sealed);
    field
}

fn can_be_covered(ground: &TerrainDef) -> bool {
    ground.passage == Passage::Open && !ground.is_opaque() && !ground.is_exit() && ground.closes().is_none()
}
