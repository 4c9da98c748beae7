//! Carries out the thief's action on the world.

use std::ops::ControlFlow;

use super::action::{Load, Manner, ResolvedAction};
use super::check::Check;
use super::event::Event;
use super::light;
use super::turn::Turn;
use super::world::{Evidence, Flaming, Mind, MonsterId};
use crate::content::script::When;
use crate::content::{Access, Gait, Id, Perk, Pickup, TerrainDef, TerrainTrait, Verb, movement, part};
use crate::fov::Field;
use crate::grid::{Dir, PathSearch, Pos};

/// Turns for which water leaves the thief with no scent.
const WASHED_TURNS: i32 = 6;
/// A belt that falls more steps away than this counts as out of reach.
const LONGEST_FETCH: u32 = 100;

impl Turn<'_> {
    pub(super) fn perform(&mut self, resolved: ResolvedAction) {
        (self.exerted, self.used) = (resolved.is_exertion(), resolved.used(self.world.thief.pos));
        let thief = &mut self.world.thief;
        thief.moved = false;
        thief.winded = (thief.winded - 1).max(0);
        thief.vantage = thief.vantage.filter(|_| resolved == ResolvedAction::Wait);
        self.note_trick(resolved);
        let thief = &mut self.world.thief;
        match resolved {
            ResolvedAction::Wait => self.pocket_what_is_underfoot(),
            ResolvedAction::Go { to, manner } => self.go(to, manner),
            ResolvedAction::Peep(at) => {
                thief.vantage = Some(at);
                self.events.push(Event::Peeped);
            }
            ResolvedAction::Close(at) => self.events.extend(self.world.shut(at).then_some(Event::Closed)),
            ResolvedAction::Snuff(at) => {
                self.douse(at);
                self.events.extend(self.world.stage.lamps().get(&at).map(|lamp| Event::Snuffed(lamp.kind)));
            }
            ResolvedAction::Kindle(at) => {
                self.world.relight(at);
                self.events.extend(self.world.stage.lamps().get(&at).map(|lamp| Event::Kindled(lamp.kind)));
            }
            ResolvedAction::PullLever(at) => {
                thief.pulled_lever = true;
                self.world.stage.transform(at, TerrainDef::lever);
                self.events.push(Event::LeverPulled);
            }
            ResolvedAction::Drink(at) => self.drink(at),
            ResolvedAction::Operate(at) => {
                self.events.extend(self.world.stage.kind_at(at).map(Event::Operated))
            }
            ResolvedAction::Haul { to, load, from, onto } => {
                self.haul(load, from, onto);
                self.arrive(to);
            }
            ResolvedAction::Rob(at) => self.rob(at),
            ResolvedAction::KnockOut(at) => {
                self.rob(at);
                self.spend_breath();
                if let Some(id) = self.world.crowd.standing_at(at) {
                    self.fell(id, self.content.rules.knock_out_turns.get());
                }
            }
            ResolvedAction::Use { slot, target } => self.use_tool(slot, target),
        }
    }

    fn note_trick(&mut self, resolved: ResolvedAction) {
        let thief = &self.world.thief;
        if let ResolvedAction::Use { slot, .. } = resolved {
            self.facts.push(When::Trick(self.content.tools[thief.tools[slot].kind].id.clone()));
        }
        self.facts.extend(resolved.verb(thief.pos).map(|(verb, _)| When::Trick(Id::new(verb.name()))));
    }

    /// A tool that he had no room for, now that he has.
    fn pocket_what_is_underfoot(&mut self) {
        let (here, thief) = (self.world.thief.pos, &self.world.thief);
        let fits = |&pickup: &Pickup| matches!(pickup, Pickup::Tool(_)) && thief.has_room_for(pickup);
        if self.world.items.get(&here).is_some_and(|pile| pile.iter().any(fits)) {
            self.gather(here);
        }
    }

    /// What an action changes only once the stealth check is over, so that the forecast need not foresee it.
    pub(super) fn leave_traces(&mut self, resolved: ResolvedAction, from: Pos) {
        let (content, world) = (self.content, &mut *self.world);
        let here = world.thief.pos;
        let scentless = world.thief.has(content, Perk::Scentless);
        if world.thief.moved {
            world.stage.transform(here, |ground| part!(ground.traits, TerrainTrait::Trodden(id) => id));
            if !scentless
                && world.stage.transform(here, |mud| part!(mud.traits, TerrainTrait::Tracks(id) => id))
            {
                world.evidence.insert(here, Evidence::Tracks);
            }
            if world.thief.has(content, Perk::ShutsDoors) {
                world.shut(from);
            }
        }
        if let ResolvedAction::PullLever(_) = resolved {
            for pos in world.stage.size().positions() {
                world.stage.transform(pos, TerrainDef::gate);
            }
        }

        let washing = world.stage.ground(here).is_some_and(|ground| ground.has(&TerrainTrait::Washes));
        world.washed = if washing { WASHED_TURNS } else { (world.washed - 1).max(0) };
        world.trail.push_front((world.washed == 0 && !scentless).then_some(here));
        world.trail.truncate(content.rules.scent_turns.get() as usize);
    }

    fn go(&mut self, to: Pos, manner: Manner) {
        let from = self.world.thief.pos;
        match manner {
            Manner::Walk => {}
            Manner::Open(opened) => {
                let was_locked = self.world.stage.ground(to).is_some_and(|door| door.lock().is_some());
                self.events.extend(was_locked.then_some(Event::Unlocked));
                self.world.stage.set_terrain(to, opened);
                self.world.evidence.insert(to, Evidence::OpenDoor);
            }
            Manner::Vault => {
                let between = Pos::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
                self.events.push(Event::Vaulted { over: self.world.stage.terrain()[between] });
            }
            Manner::Dash => {
                self.spend_breath();
                self.events.push(Event::Dashed { from, to });
            }
            Manner::Slip => self.slip(to),
            Manner::Swap => _ = self.displace(to),
        }
        self.arrive(to);
    }

    /// Whoever stands where he is going takes his place or, if it cannot, steps aside.
    fn displace(&mut self, to: Pos) -> Option<MonsterId> {
        let (from, world) = (self.world.thief.pos, &mut *self.world);
        let id = world.crowd.standing_at(to)?;
        let gait = self.content.monsters[world.crowd[id].kind].gait;
        let holds_it = |&pos: &Pos| world.stage.ground(pos).is_some_and(|ground| ground.holds(gait));
        let is_aside =
            |&pos: &Pos| world.stage.can_step(to, pos, gait) && world.crowd.standing_at(pos).is_none();
        let aside = || to.neighbours().filter(holds_it).find(is_aside);
        let pos =
            Some(from).filter(|from| from.steps_to(to) == 1 && holds_it(from)).or_else(aside).unwrap_or(from);
        (world.crowd[id].pose.pos, world.crowd[id].next.pos) = (pos, pos);
        world.crowd.take_places();
        Some(id)
    }

    fn slip(&mut self, to: Pos) {
        let Some(id) = self.displace(to) else { return };
        let monster = &mut self.world.crowd[id];
        monster.pose.facing = Dir::toward(monster.pose.pos, to).unwrap_or(monster.pose.facing);
        monster.next = monster.pose;
        monster.timers.reeling = self.content.rules.recover_turns.get().max(1);
        self.events.push(Event::Slipped { past: monster.kind });
        self.touching.push(id);
        self.spend_breath();
    }

    pub(super) fn arrive(&mut self, to: Pos) {
        self.world.thief.pos = to;
        self.world.thief.moved = true;
        self.gather(to);
        let on_exit = self.world.stage.ground(to).is_some_and(TerrainDef::is_exit);
        self.events.extend((on_exit && !self.world.has_escaped()).then_some(Event::ExitBarred));
    }

    /// What is guarded waits for the stealth check, which says whether it is watched.
    pub(super) fn gather(&mut self, at: Pos) {
        let is_guarded =
            |pickup: &Pickup| matches!(*pickup, Pickup::Item(item) if self.content.items[item].guarded);
        let pile = self.world.items.remove(&at).unwrap_or_default();
        let (guarded, loose): (Vec<_>, Vec<_>) = pile.into_iter().partition(is_guarded);
        if !guarded.is_empty() {
            self.world.items.insert(at, guarded);
            self.reached = Some(at);
        }
        self.lift(at, loose);
    }

    /// Lifts what he reached for, or stands over, unless he is hunted or would be noticed on its cell.
    pub(super) fn lift_guarded(&mut self, fields: &[Field]) {
        let world = &*self.world;
        let at = self.reached.unwrap_or(world.thief.pos);
        let Some(&first) = world.items.get(&at).and_then(|pile| pile.first()) else { return };
        if !matches!(first, Pickup::Item(item) if self.content.items[item].guarded) {
            return;
        }
        let check = Check::new(world, fields);
        let is_lit = light::falling_on(world, at).is_some() || world.has_ambient_light(at, world.turn());
        let Some(figure) = check.exposure(at, self.reached.is_some(), is_lit) else { return };
        if world.crowd.ids().any(|id| check.notice(id, &figure).is_some()) {
            self.events.push(Event::Watched(first));
        } else if world.crowd.is_hunting() {
            self.events.push(Event::Pursued(first));
        } else {
            let pile = self.world.items.remove(&at).unwrap_or_default();
            self.lift(at, pile);
        }
    }

    fn lift(&mut self, at: Pos, pile: Vec<Pickup>) {
        for pickup in pile {
            if matches!(pickup, Pickup::Item(item) if self.content.items[item].missed) {
                self.world.evidence.insert(at, Evidence::Theft);
            }
            self.take(pickup);
        }
    }

    pub(super) fn rob(&mut self, at: Pos) {
        let Some(id) = self.world.crowd.standing_at(at) else { return };
        self.robbed = Some(id);
        let belt = std::mem::take(&mut self.world.crowd[id].holds);
        self.events.extend((!belt.is_empty()).then_some(Event::Robbed(self.world.crowd[id].kind)));
        belt.into_iter().for_each(|pickup| self.take(pickup));
    }

    pub(super) fn fell(&mut self, id: MonsterId, turns: i32) {
        let drops_belt = !self.world.crowd[id].holds.is_empty() && self.can_fetch_from(id);
        let turns = self.world.thief.stun_turns(self.content, turns);
        let monster = &mut self.world.crowd[id];
        monster.mind = Mind::Out { turns };
        (monster.next, monster.contact, monster.aiming) = (monster.pose, false, false);
        let at = monster.pose.pos;
        if drops_belt {
            self.world.items.entry(at).or_default().append(&mut monster.holds);
        }
        self.events.push(Event::Felled(monster.kind));
        self.facts.extend(monster.names(self.content).map(When::Down));
        self.world.crowd.take_places();
        self.world.evidence.insert(at, Evidence::Body);
        self.world.tally.knockouts += 1;
    }

    /// A flier keeps its belt over a chasm or on a ledge, so that no key is ever lost.
    fn can_fetch_from(&self, id: MonsterId) -> bool {
        let (world, monster) = (&*self.world, &self.world.crowd[id]);
        if self.content.monsters[monster.kind].gait != Gait::Flies {
            return world.stage.ground(monster.pose.pos).is_some_and(TerrainDef::holds_thief);
        }
        let (at, abilities) = (monster.pose.pos, world.thief.abilities(self.content));
        let access =
            |pos| world.stage.ground(pos).map_or(Access::Obstacle, |ground| abilities.access(ground));
        let edge = |from, dir| Some((movement::step_or_leap(access, from, dir, abilities.dash_cells)?, 1));
        let search = PathSearch::run(
            world.stage.size(),
            [(world.thief.pos, 0)],
            edge,
            |pos| pos.steps_to(at) as u32,
            |pos, steps| {
                if pos == at || steps > LONGEST_FETCH {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        search.cost(at).is_some()
    }

    pub(super) fn douse(&mut self, at: Pos) {
        self.world.stage.set_flaming(at, Flaming::Dead);
        if !self.world.thief.has(self.content, Perk::CleanSnuff) {
            self.world.evidence.insert(at, Evidence::DeadLight);
            self.doused.push(at);
        }
    }

    fn haul(&mut self, load: Load, from: Pos, onto: Pos) {
        let world = &mut *self.world;
        world.evidence.remove(&from);
        let evidence = match load {
            Load::Furniture => {
                world.stage.move_load(from, onto);
                Some(Evidence::Moved)
            }
            Load::Body => {
                let body = world
                    .crowd
                    .all_mut()
                    .iter_mut()
                    .find(|monster| monster.pose.pos == from && !monster.is_standing());
                if let Some(body) = body {
                    (body.pose.pos, body.next.pos, body.route) = (onto, onto, None);
                }
                world
                    .stage
                    .ground(onto)
                    .filter(|ground| !ground.has(&TerrainTrait::Hides))
                    .map(|_| Evidence::Body)
            }
        };
        world.evidence.extend(evidence.map(|evidence| (onto, evidence)));
        self.events.push(Event::Hauled);
    }

    fn drink(&mut self, at: Pos) {
        let stage = &mut self.world.stage;
        let health = stage
            .ground(at)
            .and_then(|font| part!(font.traits, TerrainTrait::Heals { health, .. } => health.get()));
        stage.transform(at, |font| part!(font.traits, TerrainTrait::Heals { leaves, .. } => leaves));
        self.events.push(Event::Healed(self.world.thief.heal(health.unwrap_or(0))));
    }

    pub(super) fn take(&mut self, pickup: Pickup) {
        if let Pickup::Tool(tool) = pickup
            && !self.world.thief.has_room_for(pickup)
        {
            self.world.items.entry(self.world.thief.pos).or_default().push(pickup);
            return self.events.push(Event::NoPocket(tool));
        }
        let known = self.world.thief.talents.len();
        self.world.thief.take(self.content, pickup);
        self.events.push(Event::Took(pickup));
        self.events.extend(self.world.thief.talents[known..].iter().copied().map(Event::Learned));
        if let Pickup::Item(item) = pickup
            && !self.content.items[item].reads.is_empty()
        {
            self.events.push(Event::Read(self.content.items[item].reads.clone()));
        }
        self.facts.push(When::Take(self.content.pickup_id(pickup).clone()));
    }

    /// Knacks follow the stealth check, so the forecast need not foresee them.
    pub(super) fn use_knacks(&mut self, resolved: ResolvedAction, from: Pos) {
        let is_innate = matches!(resolved, ResolvedAction::Use { slot, .. } if self.content.tools[self.world.thief.tools[slot].kind].breath);
        let was_hurt = self.events.iter().any(|event| matches!(event, Event::Hurt { .. }));
        for (verb, at) in resolved
            .verb(from)
            .filter(|_| !is_innate)
            .into_iter()
            .chain(was_hurt.then_some((Verb::Hurt, self.world.thief.pos)))
        {
            // The one robbed may have walked on since.
            let at = self.robbed.filter(|_| verb == Verb::Rob).map_or(at, |id| self.world.crowd[id].pose.pos);
            let tools: Vec<_> = self.world.thief.knacks(self.content, verb).collect();
            for tool in tools {
                self.work_tool(tool, at);
            }
        }
    }

    pub(super) fn spend_breath(&mut self) {
        self.world.thief.winded = self.world.thief.breath_turns(self.content);
    }
}
