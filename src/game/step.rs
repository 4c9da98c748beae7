//! The one simulation: [`World::step`] plays a turn, on the true floor or on a copy or an imagined one alike.
//!
//! Between the thief's action and the stealth check, monsters do nothing but the step
//! to which they were committed. Doors, lights, smoke and minds all change after the check and before the
//! thief next looks, and that is what lets the forecast be exact.

use std::sync::Arc;

use super::action::{Action, Refusal, ResolvedAction};
use super::check::{Check, look, look_all, watcher};
use super::event::Event;
use super::knowledge::Knowledge;
use super::light::{self, Source};
use super::run::Ending;
use super::senses::{Attack, Exposure, Notice, Risk, Situation, Stance};
use super::sound::Noise;
use super::turn::{Disclosure, Discovery, Firing, Foreknown, Remark, Turn};
use super::watch::Watch;
use super::world::{MonsterId, Verdict, Works, World};
use super::{bell, mind};
use crate::content::script::When;
use crate::fov::Field;
use crate::grid::Pos;

/// What came of a turn.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Who noticed the thief, and how.
    pub notices: Vec<(MonsterId, Notice)>,
    pub events: Vec<Event>,
    /// The floor is over. `Escaped` is from this floor, whatever comes after it.
    pub ending: Option<Ending>,
    pub(super) discovery: Option<Discovery>,
    pub(super) remarks: Vec<Remark>,
    pub(super) known_noises: Vec<Noise>,
    pub(super) doused: Vec<Pos>,
    pub(super) disclosures: Vec<Disclosure>,
    pub(super) firings: Vec<Firing>,
}

impl Outcome {
    /// The worst that anybody made of him.
    pub fn risk(&self) -> Risk {
        self.notices.iter().map(|(_, notice)| notice.risk).max().unwrap_or_default()
    }

    pub fn is_hurt(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Hurt { .. } | Event::Burned))
    }

    /// How far the loudest noise that he knows of carried.
    pub fn noise(&self) -> i32 {
        self.known_noises.iter().map(|noise| noise.loudness).max().unwrap_or(0)
    }
}

impl World {
    /// Plays a turn. A refused action changes nothing.
    pub fn step(&mut self, action: Action) -> Result<Outcome, Refusal> {
        let resolved = self.resolver().resolve(action)?;
        Ok(self.play(resolved))
    }

    /// The same for an action that is already resolved.
    pub fn play(&mut self, resolved: ResolvedAction) -> Outcome {
        self.play_with(resolved, None, &mut |_| {})
    }

    /// The same, showing `observe` the moment of the stealth check. A turn that ends the floor at once has none.
    pub fn play_observed(&mut self, resolved: ResolvedAction, observe: &mut dyn FnMut(&World)) -> Outcome {
        self.play_with(resolved, None, observe)
    }

    /// The cells, each once, on which the thief would be noticed in the coming turn, if he had just `moved` there
    /// or had stood still.
    pub fn watched(&self, moved: bool) -> Vec<Pos> {
        let mut world = self.clone();
        world.thief.pos = Self::OFFSTAGE;
        world.tally.turns += 1;
        mind::take_steps(&mut Turn::new(self.content(), &mut world));
        Watch::new(&world).watched(&world, moved).iter().collect()
    }

    pub(super) fn play_with(
        &mut self,
        resolved: ResolvedAction,
        foresight: Option<Foreknown>,
        observe: &mut dyn FnMut(&World),
    ) -> Outcome {
        let loudness = <dyn Knowledge>::loudness(&self.resolver(), resolved);
        let content = Arc::clone(self.stage.content());
        let mut turn = Turn { foresight, ..Turn::new(&content, self) };
        let notices = turn.play(resolved, loudness, observe);
        let Turn { events, discovery, remarks, known_noises, doused, disclosures, firings, slayer, .. } =
            turn;
        let ending = match slayer {
            Some(slayer) => Some(Ending::Slain(slayer)),
            None if self.has_escaped() => Some(Ending::Escaped),
            None => matches!(self.script.verdict, Some(Verdict::Lost(_))).then_some(Ending::Failed),
        };
        Outcome { notices, events, ending, discovery, remarks, known_noises, doused, disclosures, firings }
    }
}

impl Turn<'_> {
    fn play(
        &mut self,
        resolved: ResolvedAction,
        loudness: Option<i32>,
        observe: &mut dyn FnMut(&World),
    ) -> Vec<(MonsterId, Notice)> {
        let (from, alert) = (self.world.thief.pos, self.world.script.alert());
        self.world.tally.turns += 1;
        self.perform(resolved);
        self.judge_goals();
        if self.world.has_escaped() {
            // The step onto the exit may itself have met the last goal.
            self.events.retain(|event| *event != Event::ExitBarred);
            self.note_escape();
            self.run_triggers(from, alert);
            self.judge_goals();
            return Vec::new();
        }
        if let Some(loudness) = loudness {
            self.make_noise(Noise { at: self.world.thief.pos, loudness });
        }
        let left = mind::take_steps(self);

        observe(self.world);
        let fields = &self.look_where_it_matters();
        let light = light::falling_on(self.world, self.world.thief.pos);
        let shone_on =
            light.is_some() || self.world.has_ambient_light(self.world.thief.pos, self.world.turn());
        let notices = self.check_stealth(fields, light, shone_on);
        self.lift_guarded(fields);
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
        // A way out that opens under him has the same price as one that he steps onto.
        if self.world.script.verdict.is_none() && self.world.has_escaped() {
            self.note_escape();
            self.run_chain(self.world.script.alert());
        }
        mind::hear(self);
        mind::commit_steps(self);
        notices
    }

    fn note_escape(&mut self) {
        let places = self.world.script.script.places_at(self.world.thief.pos).cloned();
        self.facts.extend([When::Escape].into_iter().chain(places.map(When::EscapeBy)));
    }

    /// The fields of view that may hold the thief, what he reaches for, or something amiss. The rest are left empty.
    fn look_where_it_matters(&self) -> Vec<Field> {
        let world = &*self.world;
        // A device may yet leave something amiss, anywhere.
        if world.devices.iter().any(|device| matches!(device.works, Works::Waits { .. })) {
            return look_all(world);
        }
        let own = [world.thief.pos, self.reached.unwrap_or(world.thief.pos)];
        look(world, &|watcher| watcher.faces_any(own.into_iter().chain(world.evidence.keys().copied())))
    }

    /// What comes before the first turn.
    pub fn open(&mut self) {
        self.run_triggers(World::OFFSTAGE, 0);
        self.judge_goals();
        mind::hear(self);
        mind::commit_steps(self);
    }

    /// A turn of the monsters alone, in which they perceive nothing but the noises already made and what is amiss.
    pub fn play_unwatched(&mut self) {
        self.world.tally.turns += 1;
        let left = mind::take_steps(self);
        let fields = if self.world.evidence.is_empty() { Vec::new() } else { self.look_where_it_matters() };
        mind::think(self, &[], &fields, &left);
        mind::commit_steps(self);
    }

    /// The turn as far as the stealth check, which [`Self::notices`] can then make in either light.
    pub fn play_until_check(&mut self, resolved: ResolvedAction) -> Vec<Field> {
        self.perform(resolved);
        self.judge_goals();
        mind::take_steps(self);
        look_all(self.world)
    }

    /// The thief as senses find him, and those who notice him.
    pub fn notices(&self, fields: &[Field], situation: &Situation) -> (Exposure, Vec<(MonsterId, Notice)>) {
        let world = &*self.world;
        let mut check = Check::new(world, fields);
        check.figure.exerted = self.exerted;
        let exposure = check.exposure_at(situation);
        let notices = world.crowd.iter().filter_map(|(id, monster)| {
            let touches = self.touching.contains(&id) && !monster.demeanour().is_harmless(self.content);
            Some((id, if touches { Notice::TOUCH } else { check.notice(id, &exposure)? }))
        });
        (exposure, notices.collect())
    }

    /// Attackers get in each other's way, so at most one lands in a turn.
    pub fn attack(&self, notices: &[(MonsterId, Notice)]) -> Option<(MonsterId, Attack)> {
        let world = &*self.world;
        notices.iter().find_map(|&(id, _)| {
            Some((id, watcher(world, &world.crowd[id]).attack(world.stage.opacity(), world.thief.pos)?))
        })
    }

    /// One that the thief had no way to know of is as surprised as he is.
    fn forbid_ambush(&mut self, notices: &mut [(MonsterId, Notice)]) {
        let turns = self.content.rules.startle_turns.get();
        let Some(foresaw) = self.foresight else { return };
        for (id, notice) in notices {
            let monster = &mut self.world.crowd[*id];
            if !foresaw(monster) {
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
        let Some(situation) = Situation::of_thief(self.world, shone_on) else { return Vec::new() };
        let (exposure, mut notices) = self.notices(fields, &situation);
        self.forbid_ambush(&mut notices);

        let world = &*self.world;
        let on_his_heels =
            |id: MonsterId| world.crowd[id].contact && world.crowd[id].stance() == Stance::Hunting;
        let new = notices.iter().filter(|&&(id, _)| !on_his_heels(id));
        // A glimpse that he could not foresee sets off nothing, or it would be an ambush after all.
        let is_foreseen = |(id, notice): &&(MonsterId, Notice)| {
            notice.risk == Risk::Caught || world.crowd[*id].timers.startled == 0
        };
        for &(id, _) in new.clone().filter(is_foreseen) {
            self.facts.extend(world.crowd[id].names(self.content).map(When::Saw));
        }
        let nearness = |id: MonsterId| -world.crowd[id].pose.pos.distance_squared(pos);
        if let Some(&(by, notice)) = new.max_by_key(|&&(id, notice)| (notice.risk, nearness(id))) {
            // One that a trigger has roused hunts too, but the first to catch sight of him still raises the alarm.
            let hunted = world.tally.alarms > 0
                && world.crowd.all().iter().any(|monster| monster.stance() == Stance::Hunting);
            self.discovery = Some(Discovery { by, notice, exposure, light });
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
        let is_searching = self.world.crowd.all().iter().any(|monster| monster.stance() == Stance::Searching);
        if self.world.tally.alarms == 1 || !is_searching {
            self.world.script.raise_alert(self.content.rules.alert_alarm.get());
        }
    }

    fn suffer_light(&mut self, is_lit: bool) {
        let is_lit = is_lit && !self.world.stage.shuts_out_light(self.world.thief.pos);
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
}

impl<'a> Situation<'a> {
    /// `None` where an imagined floor is unknown.
    pub fn of_thief(world: &'a World, shone_on: bool) -> Option<Self> {
        let (pos, moved) = (world.thief.pos, world.thief.moved);
        let thronged = world.throng_beside(pos).next().is_some();
        Some(Self { pos, ground: world.stage.ground(pos)?, shone_on, moved, thronged })
    }
}
