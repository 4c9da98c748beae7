//! The order of a turn. Between the thief's action and the stealth check, monsters do nothing but the step
//! to which they were committed. Doors, lights, smoke and minds all change after the check and before the
//! thief next looks, and that is what lets the forecast be exact.

use super::light::{self, Source};
use super::mind::{self, Remark};
use super::resolve::ResolvedAction;
use super::script::Disclosure;
use super::senses::{Figure, Notice, Quarry, Standpoint, Watcher};
use super::sound::Noise;
use super::world::{MonsterId, Works, World};
use super::{Attack, Event, PlayerView, Risk, Stance, bell};
use crate::content::script::When;
use crate::content::{Content, Kind, MonsterDef, TerrainDef};
use crate::fov::Field;
use crate::grid::Pos;

/// A lure sounds once in this many turns.
const LURE_BEAT: i32 = 3;

/// A turn being played, and what has come of it so far.
pub struct Turn<'a> {
    pub content: &'a Content,
    pub world: &'a mut World,
    pub events: Vec<Event>,
    pub remarks: Vec<Remark>,
    /// Those that the monsters have yet to take in.
    pub noises: Vec<Noise>,
    /// Every noise that the thief knows of, even a step so soft that only keen ears catch it.
    pub known_noises: Vec<Noise>,
    /// Monsters that ran into the thief, or he into them.
    pub touching: Vec<MonsterId>,
    /// The worst new sighting of the thief.
    pub discovery: Option<Discovery>,
    pub slayer: Option<Kind<MonsterDef>>,
    /// What the thief knew as he acted. Without it, nothing counts as an ambush.
    pub foresight: Option<&'a PlayerView>,
    /// What has happened, for triggers to hear.
    pub facts: Vec<When>,
    /// The cell that the thief used.
    pub used: Option<Pos>,
    /// The one whose pocket he picked.
    pub robbed: Option<MonsterId>,
    pub disclosures: Vec<Disclosure>,
    pub exerted: bool,
    /// Beside `Briefing::goals`.
    pub goals_met: Vec<bool>,
}

#[derive(Clone, Copy)]
pub struct Discovery {
    pub by: MonsterId,
    pub notice: Notice,
    pub quarry: Quarry,
    pub light: Option<Source>,
}

impl<'a> Turn<'a> {
    pub fn new(content: &'a Content, world: &'a mut World) -> Self {
        Self {
            goals_met: world.briefing.goals().map(|goal| world.thief.has_done(goal)).collect(),
            facts: Vec::new(),
            used: None,
            robbed: None,
            disclosures: Vec::new(),
            exerted: false,
            content,
            world,
            events: Vec::new(),
            remarks: Vec::new(),
            noises: Vec::new(),
            known_noises: Vec::new(),
            touching: Vec::new(),
            discovery: None,
            slayer: None,
            foresight: None,
        }
    }

    /// `fields` is room for each monster's field of view.
    pub fn play(&mut self, resolved: ResolvedAction, loudness: Option<i32>, fields: &mut Vec<Field>) {
        let (from, alert) = (self.world.thief.pos, self.world.script.alert());
        self.world.tally.turns += 1;
        self.perform(resolved);
        self.judge_goals();
        if self.world.has_escaped() {
            // The step onto the exit may itself have met the last goal.
            self.events.retain(|event| *event != Event::ExitBarred);
            self.run_triggers(from, alert);
            return self.judge_goals();
        }
        if let Some(loudness) = loudness {
            self.make_noise(Noise { at: self.world.thief.pos, loudness });
        }
        let left = mind::take_steps(self);

        look_all(self.world, fields);
        let light = light::falling_on(self.world, self.world.thief.pos);
        let shone_on =
            light.is_some() || self.world.has_ambient_light(self.world.thief.pos, self.world.turn());
        let notices = self.check_stealth(fields, light, shone_on);
        self.suffer_attack(&notices);
        // A burn comes last, since some senses find the wounded and it must never cost the last health.
        self.suffer_light(shone_on && light.is_none_or(|source| source.holder != light::Holder::Thief));

        self.leave_traces(resolved, from);
        self.run_devices();
        self.world.stage.pass_turn();
        if bell::ring_if_due(self.world) {
            self.events.push(Event::Bell);
            self.facts.push(When::Bell);
        }
        mind::think(self, &notices, fields, &left);
        self.use_knacks(resolved, from);
        self.run_triggers(from, alert);
        self.judge_goals();
        mind::hear(self);
        mind::commit_steps(self);
    }

    /// What comes before the first turn.
    pub fn open(&mut self) {
        self.run_triggers(World::OFFSTAGE, 0);
        self.judge_goals();
        mind::hear(self);
        mind::commit_steps(self);
    }

    /// A turn of the monsters alone, in which they perceive nothing but the noises already made.
    pub fn play_unwatched(&mut self) {
        self.world.tally.turns += 1;
        let left = mind::take_steps(self);
        mind::think(self, &[], &[], &left);
        mind::commit_steps(self);
    }

    /// The turn as far as the stealth check, which [`Self::notices`] can then make in either light.
    pub fn play_until_check(&mut self, resolved: ResolvedAction, fields: &mut Vec<Field>) {
        self.perform(resolved);
        self.judge_goals();
        mind::take_steps(self);
        look_all(self.world, fields);
    }

    pub fn make_noise(&mut self, noise: Noise) {
        self.noises.push(noise);
        self.known_noises.push(noise);
        self.events
            .extend((noise.loudness > 0).then_some(Event::Noise { at: noise.at, loudness: noise.loudness }));
    }

    /// The thief as senses find him, and those who notice him.
    pub fn notices(&self, fields: &[Field], standpoint: &Standpoint) -> (Quarry, Vec<(MonsterId, Notice)>) {
        let world = &*self.world;
        let is_wall = |pos| world.stage.ground(pos).is_some_and(TerrainDef::is_wall);
        let mut figure = Figure::of(&world.thief, self.content);
        figure.exerted = self.exerted;
        let quarry = figure.quarry(standpoint, is_wall);

        let notices = world.crowd.iter().zip(fields).filter_map(|((id, monster), field)| {
            let watcher = Watcher::new(self.content, monster.pose, monster.demeanour());
            let touch = (self.touching.contains(&id) && !monster.demeanour().is_harmless(self.content))
                .then_some(Notice::TOUCH);
            Some((
                id,
                touch
                    .or_else(|| watcher.check(field, world.stage.opacity(), world.vision.stealth, &quarry))?,
            ))
        });
        (quarry, notices.collect())
    }

    /// Attackers get in each other's way, so at most one lands in a turn.
    pub fn attack(&self, notices: &[(MonsterId, Notice)]) -> Option<(MonsterId, Attack)> {
        let world = &*self.world;
        notices.iter().find_map(|&(id, _)| {
            let watcher = Watcher::new(self.content, world.crowd[id].pose, world.crowd[id].demeanour());
            Some((id, watcher.attack(world.stage.opacity(), world.thief.pos)?))
        })
    }

    /// One that the thief had no way to know of is as surprised as he is.
    fn forbid_ambush(&mut self, notices: &mut [(MonsterId, Notice)]) {
        let turns = self.content.rules.startle_turns.get();
        let Some(view) = self.foresight.filter(|view| turns > 0 && !view.is_hunted()) else { return };
        for (id, notice) in notices {
            let monster = &mut self.world.crowd[*id];
            if !view.foresaw(monster) {
                notice.risk = Risk::Glimpsed;
                // Its clock runs once more before the thief moves.
                (monster.timers.startled, monster.timers.poised) = (turns + 1, 0);
            }
        }
    }

    fn check_stealth(
        &mut self,
        fields: &[Field],
        light: Option<Source>,
        shone_on: bool,
    ) -> Vec<(MonsterId, Notice)> {
        let pos = self.world.thief.pos;
        let Some(standpoint) = Standpoint::of_thief(self.world, shone_on) else { return Vec::new() };
        let (quarry, mut notices) = self.notices(fields, &standpoint);
        self.forbid_ambush(&mut notices);

        let world = &*self.world;
        let on_his_heels =
            |id: MonsterId| world.crowd[id].contact && world.crowd[id].stance() == Stance::Hunting;
        let new = notices.iter().filter(|&&(id, _)| !on_his_heels(id));
        let nearness = |id: MonsterId| -world.crowd[id].pose.pos.distance_squared(pos);
        if let Some(&(by, notice)) = new.max_by_key(|&&(id, notice)| (notice.risk, nearness(id))) {
            // One that a trigger has roused hunts too, but the first to catch sight of him still raises the alarm.
            let hunted = world.tally.alarms > 0
                && world.crowd.all().iter().any(|monster| monster.stance() == Stance::Hunting);
            self.discovery = Some(Discovery { by, notice, quarry, light });
            if !notices.iter().any(|&(id, _)| on_his_heels(id)) {
                self.events.push(Event::Noticed { by: world.crowd[by].kind, risk: notice.risk });
            }
            self.world.tally.glimpses += i32::from(notice.risk == Risk::Glimpsed);
            if notice.risk == Risk::Caught && !hunted {
                self.world.tally.alarms += 1;
                self.facts.push(When::Alarm);
                self.raise_alert_for_alarm();
            }
        }
        notices
    }

    /// One chase raises it once, however often the hunters lose him and find him again.
    fn raise_alert_for_alarm(&mut self) {
        if self.world.crowd.all().iter().all(|monster| monster.stance() != Stance::Searching) {
            self.world.script.raise_alert(self.content.rules.alert_alarm.get());
        }
    }

    fn suffer_light(&mut self, is_lit: bool) {
        let thief = &mut self.world.thief;
        if is_lit && thief.would_burn(self.content) {
            (thief.health, thief.scorched) = (thief.health - 1, 0);
            self.events.push(Event::Burned);
        } else {
            thief.scorched = if is_lit { (thief.scorched + 1).min(thief.endurance(self.content)) } else { 0 };
        }
    }

    fn suffer_attack(&mut self, notices: &[(MonsterId, Notice)]) {
        let Some((id, attack)) = self.attack(notices) else { return };
        let world = &mut *self.world;
        let attacker = &mut world.crowd[id];
        attacker.timers.reeling = self.content.rules.recover_turns.get();
        world.thief.health = (world.thief.health - attack.harm()).max(0);
        self.events.push(Event::Hurt { by: attacker.kind, from: attacker.pose.pos, attack });
        self.slayer = (world.thief.health == 0).then_some(attacker.kind);
    }

    fn run_devices(&mut self) {
        let mut devices = std::mem::take(&mut self.world.devices);
        devices.retain_mut(|device| {
            if let Works::Sounds { loudness } = device.works
                && device.turns % LURE_BEAT == 0
            {
                self.make_noise(Noise { at: device.at, loudness });
            }
            device.turns -= 1;
            device.turns > 0
        });
        self.world.devices = devices;
    }
}

/// Casts every monster's own field of view.
pub fn look_all(world: &World, fields: &mut Vec<Field>) {
    fields.resize_with(world.crowd.all().len(), Field::default);
    for (monster, field) in world.crowd.all().iter().zip(fields) {
        let watcher = Watcher::new(world.content(), monster.pose, monster.demeanour());
        watcher.look(field, world.stage.opacity(), world.vision.algorithm);
    }
}
