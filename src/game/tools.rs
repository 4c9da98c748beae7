//! The rule of each tool effect: when it can be used, what it would touch, and what it does.

use super::action::Refusal;
use super::event::Event;
use super::knowledge::{Knowledge, Presence};
use super::sound::Noise;
use super::turn::{Disclosure, Turn};
use super::world::{Device, Evidence, MonsterId, Works};
use crate::content::{Aim, Effect, Habit, Kind, Passage, TerrainDef, ToolDef};
use crate::fov::{Algorithm, Field, Opacity, Radius, symmetric_line};
use crate::grid::{Area, Pos, line};

/// The cells that a throw passes through. An inexact field of view can show its target, and hide a wall among those.
fn crossed(from: Pos, target: Pos) -> impl Iterator<Item = Pos> {
    let way = target - from;
    let aside = move |at: Pos| ((at.x - from.x) * way.y - (at.y - from.y) * way.x).abs();
    Area::spanning(from, target).positions().filter(move |&at| 2 * aside(at) < way.x.abs() + way.y.abs())
}

/// A lure sounds once in this many turns.
const LURE_BEAT: i32 = 3;

impl dyn Knowledge + '_ {
    /// The tool in a slot, if it can be used on that target.
    pub fn aim(&self, slot: usize, target: Pos) -> Result<&ToolDef, Refusal> {
        let slot = self.thief().tools.get(slot).filter(|slot| slot.charges > 0).ok_or(Refusal::NoCharges)?;
        let tool = &self.content().tools[slot.kind];
        if tool.breath {
            self.breath()?;
        }
        let from = self.thief().pos;
        let in_reach = self.stage().size().contains(target)
            && match tool.aim {
                Aim::Here => target == from,
                Aim::Beside => from.steps_to(target) == 1,
                Aim::Thrown(range) => from.is_within(target, range.get()),
            };
        if !in_reach {
            Err(Refusal::OutOfReach)
        } else if !crossed(from, target).all(|at| self.sees(at))
            || !symmetric_line(self.opacity(), from, target)
        {
            Err(Refusal::NoLine)
        } else if tool.effects.iter().any(|it| matches!(it, Effect::Pull | Effect::Flit))
            && self.stage().ground(target).is_some_and(TerrainDef::is_exit)
        {
            // Leaving comes before the stealth check, so a leap onto the exit would pass any keeper.
            Err(Refusal::OnFoot)
        } else if tool.effects.iter().any(|effect| self.would_work(tool, effect, target)) {
            let is_outshone = tool.needs_dark && self.is_lit(target);
            if is_outshone { Err(Refusal::NeedsDark(tool.id.clone())) } else { Ok(tool) }
        } else if tool.effects.contains(&Effect::Flit) && (self.is_lit(from) || self.is_lit(target)) {
            Err(Refusal::TooBright)
        } else {
            Err(Refusal::NoEffect(tool.id.clone()))
        }
    }

    fn would_work(&self, tool: &ToolDef, effect: &Effect, target: Pos) -> bool {
        let content = self.content();
        let Some(ground) = self.stage().ground(target) else { return false };
        let splash = splash(self.opacity(), effect, target);
        let strikes = |wanted: &dyn Fn(&Presence) -> bool| {
            let is_struck = |it: &Presence| tool.strikes(&content.monsters[it.demeanour.kind]) && wanted(it);
            self.find(&|pos| splash.contains(pos), &is_struck).is_some()
        };
        match effect {
            Effect::Delay(_) => false,
            Effect::Noise(_)
            | Effect::Lure { .. }
            | Effect::Smoke { .. }
            | Effect::Shine { .. }
            | Effect::Mask { .. } => ground.passage != Passage::Solid,
            Effect::Douse { .. } => {
                splash
                    .iter()
                    .any(|pos| self.stage().lamps().get(&pos).is_some_and(|lamp| lamp.can_be_doused(content)))
                    || strikes(&|monster| monster.has_light)
            }
            Effect::Dazzle { .. } => strikes(&|monster| {
                monster.is_standing() && content.monsters[monster.demeanour.kind].has_eyes()
            }),
            Effect::Sleep { .. } => strikes(&|monster| {
                monster.is_standing()
                    && monster.demeanour.ward.is_none()
                    && !content.monsters[monster.demeanour.kind].has(&Habit::Sleepless)
            }),
            Effect::Mark { .. } => strikes(&|monster| !monster.marked),
            Effect::Peer => target != self.thief().pos && !ground.is_opaque(),
            Effect::Unlock => ground.lock().is_some(),
            Effect::Wedge { .. } => {
                ground.opens().is_some() || (target != self.thief().pos && self.close(target).is_ok())
            }
            Effect::Pull => {
                let bars = |ground: &TerrainDef| ground.passage == Passage::Solid && !ground.is_opaque();
                let barred =
                    line(self.thief().pos, target).any(|pos| self.stage().ground(pos).is_some_and(bars));
                target != self.thief().pos && self.is_free(target) && !barred
            }
            Effect::Snatch => {
                self.items().contains_key(&target)
                    || self.standing_at(target).is_some_and(|m| !m.holds.is_empty())
            }
            Effect::Heal(_) => self.thief().wounds() > 0,
            Effect::Flit => {
                target != self.thief().pos
                    && self.is_free(target)
                    && !self.is_lit(target)
                    && !self.is_lit(self.thief().pos)
            }
            Effect::Breathe => self.thief().winded > 0,
            Effect::Lay { .. } => {
                splash.iter().any(|pos| self.stage().ground(pos).is_some_and(can_be_covered))
            }
        }
    }
}

impl Turn<'_> {
    pub(super) fn use_tool(&mut self, slot: usize, target: Pos) {
        let Some(slot) = self.world.thief.tools.get_mut(slot) else { return };
        let tool = slot.kind;
        if self.content.tools[tool].breath {
            self.spend_breath()
        } else {
            slot.charges -= 1
        }
        self.events.push(Event::Used { tool, from: self.world.thief.pos, target });
        self.work_tool(tool, target);
    }

    pub(super) fn work_tool(&mut self, tool: Kind<ToolDef>, target: Pos) {
        self.work_from(0, tool, target);
    }

    fn work_from(&mut self, first: usize, tool: Kind<ToolDef>, target: Pos) {
        for (index, effect) in self.content.tools[tool].effects.iter().enumerate().skip(first) {
            if let Effect::Delay(turns) = effect {
                // One that is set by hand has its clock run once before the turn is out.
                let turns = turns.get() + i32::from(first == 0);
                return self.world.devices.push(Device {
                    at: target,
                    tool,
                    works: Works::Waits { effect: index + 1 },
                    turns,
                });
            }
            take_effect(self, tool, effect, target);
        }
    }

    /// Devices work after the stealth check, so the forecast need not foresee them.
    pub(super) fn run_devices(&mut self) {
        for mut device in std::mem::take(&mut self.world.devices) {
            match device.works {
                Works::Sounds { loudness } if device.turns % LURE_BEAT == 0 => {
                    self.make_noise(Noise { at: device.at, loudness })
                }
                Works::Waits { effect } if device.turns <= 1 => {
                    self.work_from(effect, device.tool, device.at)
                }
                _ => {}
            }
            device.turns -= 1;
            self.world.devices.extend((device.turns > 0).then_some(device));
        }
    }
}

fn take_effect(turn: &mut Turn, tool: Kind<ToolDef>, effect: &Effect, target: Pos) {
    let content = turn.content;
    let splash = splash(turn.world.stage.opacity(), effect, target);
    let struck = turn.world.crowd.iter().filter(|(_, monster)| {
        splash.contains(monster.pose.pos) && content.tools[tool].strikes(&content.monsters[monster.kind])
    });
    let struck: Vec<MonsterId> = struck.map(|(id, _)| id).collect();
    let world = &mut *turn.world;
    let device = |works, turns| Device { at: target, tool, works, turns };
    match effect {
        Effect::Delay(_) => {}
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
                    turn.disclosures.push(Disclosure::Doused(pos));
                }
            }
        }
        Effect::Smoke { turns, .. } => splash.iter().for_each(|pos| world.stage.add_smoke(pos, turns.get())),
        Effect::Dazzle { turns, .. } => {
            for id in struck {
                let monster = &mut world.crowd[id];
                if content.monsters[monster.kind].has_eyes() {
                    (monster.timers.dazzled, monster.next) = (turns.get(), monster.pose);
                }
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
            if world.stage.has_room(target) && world.crowd.standing_at(target).is_none() {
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
pub(super) fn splash(opacity: &Opacity, effect: &Effect, target: Pos) -> Field {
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
