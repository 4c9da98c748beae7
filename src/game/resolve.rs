//! What an action comes to, or why it is refused.

use super::action::{Action, Load, Manner, Refusal, ResolvedAction};
use super::knowledge::{Knowledge, Presence, Resolver};
use super::senses::Stance;
use super::world::{Flaming, Lamp};
use crate::content::{
    Abilities, Access, Effect, Flame, Gait, Habit, Passage, Perk, TerrainDef, TerrainTrait, is_crack,
    movement,
};
use crate::grid::{Dir, Pos};

impl Resolver<'_> {
    pub fn resolve(&self, action: Action) -> Result<ResolvedAction, Refusal> {
        <dyn Knowledge>::resolve(self, action)
    }
}

impl dyn Knowledge + '_ {
    /// What an action on the floor would come to, or why it would be refused.
    pub fn resolve(&self, action: Action) -> Result<ResolvedAction, Refusal> {
        match action {
            Action::Wait => Ok(ResolvedAction::Wait),
            Action::Step(dir) => self.step(dir),
            Action::Dash(dir) => self.dash(dir),
            Action::Haul(dir) => self.haul(dir),
            Action::Peep(dir) => self.peep(self.reach(dir)?),
            Action::Close(dir) => self.slam(self.reach(dir)?),
            Action::Rob(dir) => self.rob(self.standing_at(self.reach(dir)?).ok_or(Refusal::Nobody)?),
            Action::KnockOut(dir) => {
                self.knock_out(self.standing_at(self.reach(dir)?).ok_or(Refusal::Nobody)?)
            }
            Action::Use { slot, target } => {
                self.aim(slot, target).map(|_| ResolvedAction::Use { slot, target })
            }
            Action::Drop(_)
            | Action::Buy(_)
            | Action::GoOn
            | Action::GoBy(_)
            | Action::GiveUp
            | Action::SetAlgorithm(_)
            | Action::SetStealth(_) => Err(Refusal::NotNow),
        }
    }

    /// How far the action would be heard. At 0 only keen ears hear it, and `None` is silence.
    pub fn loudness(&self, resolved: ResolvedAction) -> Option<i32> {
        let (content, thief) = (self.content(), self.thief());
        match resolved {
            _ if thief.is_thunder_on(content, self.turn() + 1) => None,
            ResolvedAction::Haul { to, .. } => {
                self.stage().bare_ground(to).and_then(|ground| thief.footfall(content, ground))
            }
            ResolvedAction::Go { to, manner } => {
                let ground = match manner {
                    Manner::Open(opened) => &content.terrain[opened],
                    _ => self.stage().ground(to)?,
                };
                let pounding = manner == Manner::Dash && !thief.has(content, Perk::SilentDash);
                let least = if pounding { content.rules.dash_noise.get() } else { 0 };
                thief.footfall(content, ground).map(|step| step.max(least))
            }
            ResolvedAction::Use { slot, target } => {
                let mut effects = content.tools[thief.tools.get(slot)?.kind].effects_at_once();
                let lands = effects.any(|effect| matches!(effect, Effect::Pull | Effect::Flit));
                thief.footfall(content, self.stage().ground(target).filter(|_| lands)?)
            }
            ResolvedAction::PullLever(_) => Some(content.rules.lever_noise.get()),
            ResolvedAction::KnockOut(_) => {
                (!thief.has(content, Perk::HeavyHand)).then(|| content.rules.knock_out_noise.get())
            }
            ResolvedAction::Wait
            | ResolvedAction::Peep(_)
            | ResolvedAction::Close(_)
            | ResolvedAction::Snuff(_)
            | ResolvedAction::Kindle(_)
            | ResolvedAction::Drink(_)
            | ResolvedAction::Rob(_)
            | ResolvedAction::Operate(_) => None,
        }
    }

    fn reach(&self, dir: Dir) -> Result<Pos, Refusal> {
        let to = self.thief().pos.step(dir);
        if !self.stage().size().contains(to) {
            Err(Refusal::Edge)
        } else if self.stage().is_crack(self.thief().pos, to) {
            Err(Refusal::Crack)
        } else {
            Ok(to)
        }
    }

    fn step(&self, dir: Dir) -> Result<ResolvedAction, Refusal> {
        let content = self.content();
        let to = self.reach(dir)?;
        let ground = self.stage().ground(to).ok_or(Refusal::Edge)?;
        if let Some(monster) = self.standing_at(to) {
            return self.meet(monster);
        }
        if let Some(lamp) = self.stage().lamp_in_the_way(to) {
            return self.tend(to, lamp);
        }
        let abilities = self.thief().abilities(content);
        if let Some(opened) = abilities.opening(ground) {
            return Ok(ResolvedAction::Go { to, manner: Manner::Open(opened) });
        }
        if ground.passage == Passage::Solid
            && ground.lever().is_none()
            && self.briefing().handles.iter().any(|area| area.contains(to))
        {
            return self.handle(to, ground).or(Ok(ResolvedAction::Operate(to)));
        }
        let access = |pos| self.seen_access(&abilities, pos);
        let may_land = self.stage().size().contains(to.step(dir))
            && self.stage().access(&abilities, to.step(dir)).is_none_or(|it| it == Access::Open);
        let must_look = abilities.can_climb(ground)
            && !dir.is_diagonal()
            && may_land
            && self.thief().vantage != Some(to)
            && !self.sees(to.step(dir));
        match (movement::step(access, self.thief().pos, dir), access(to)) {
            (Some(to), Access::Vault) => Ok(ResolvedAction::Go { to, manner: Manner::Vault }),
            (Some(to), _) => Ok(ResolvedAction::Go { to, manner: Manner::Walk }),
            (None, Access::Vault) if must_look => Ok(ResolvedAction::Peep(to)),
            (None, Access::Vault) => {
                let friend = self
                    .standing_at(to.step(dir))
                    .filter(|it| !dir.is_diagonal() && it.demeanour.is_harmless(content));
                friend.and_then(|friend| self.swap(friend).ok()).ok_or(Refusal::NoLanding)
            }
            (None, Access::Gap) => Err(Refusal::Gap(ground.id.clone())),
            (None, Access::Open | Access::Door) => Err(Refusal::Crack),
            (None, _) => self.handle(to, ground),
        }
    }

    /// He trusts his weight only to what he sees to be free, and takes what he cannot see for a wall.
    fn seen_access(&self, abilities: &Abilities, pos: Pos) -> Access {
        let seen = self.stage().access(abilities, pos).filter(|_| self.sees(pos));
        seen.map_or(Access::Barrier, |access| access.blocked_if(self.standing_at(pos).is_some()))
    }

    fn handle(&self, at: Pos, fixture: &TerrainDef) -> Result<ResolvedAction, Refusal> {
        let outcome = fixture.traits.iter().find_map(|feature| match feature {
            TerrainTrait::Lever(_) => Some(Ok(ResolvedAction::PullLever(at))),
            TerrainTrait::Heals { .. } if self.thief().wounds() == 0 => Some(Err(Refusal::Unhurt)),
            TerrainTrait::Heals { .. } => Some(Ok(ResolvedAction::Drink(at))),
            TerrainTrait::Locked { key, .. } => Some(Err(Refusal::Locked(key.clone()))),
            TerrainTrait::Gate(_) => Some(Err(Refusal::Gated(fixture.id.clone()))),
            _ => None,
        });
        outcome.unwrap_or_else(|| Err(Refusal::Blocked(fixture.id.clone())))
    }

    fn tend(&self, at: Pos, lamp: &Lamp) -> Result<ResolvedAction, Refusal> {
        let light = &self.content().lights[lamp.kind];
        match lamp.flaming {
            Flaming::Dead => Ok(ResolvedAction::Kindle(at)),
            Flaming::Burning
                if light.flame == Flame::Small || self.thief().has(self.content(), Perk::CleanSnuff) =>
            {
                Ok(ResolvedAction::Snuff(at))
            }
            Flaming::Burning => Err(Refusal::TooFierce(light.id.clone())),
        }
    }

    fn meet(&self, monster: Presence) -> Result<ResolvedAction, Refusal> {
        let (content, to) = (self.content(), monster.pose.pos);
        let def = &content.monsters[monster.demeanour.kind];
        if monster.demeanour.is_harmless(content)
            && (monster.holds.is_empty() || monster.demeanour.ward.is_some())
        {
            return self.swap(monster);
        }
        if !monster.demeanour.is_aware() {
            return if monster.holds.is_empty() { self.knock_out(monster) } else { self.rob(monster) };
        }
        if def.gait == Gait::Rooted || !self.stage().has_room(to) {
            return Err(Refusal::Blocked(def.id.clone()));
        }
        if !self.can_make_way(monster) {
            let overpowered = self.breath().map(|()| ResolvedAction::KnockOut(to));
            return if def.is_armed() { Err(Refusal::Blocked(def.id.clone())) } else { overpowered };
        }
        self.breath().map(|()| ResolvedAction::Go { to, manner: Manner::Slip })
    }

    fn swap(&self, monster: Presence) -> Result<ResolvedAction, Refusal> {
        let (def, to) = (&self.content().monsters[monster.demeanour.kind], monster.pose.pos);
        let fits = def.gait != Gait::Rooted && self.stage().has_room(to) && self.can_make_way(monster);
        fits.then_some(ResolvedAction::Go { to, manner: Manner::Swap })
            .ok_or_else(|| Refusal::Blocked(def.id.clone()))
    }

    /// Whether it can take his place, or else step aside.
    fn can_make_way(&self, monster: Presence) -> bool {
        let (gait, at) = (self.content().monsters[monster.demeanour.kind].gait, monster.pose.pos);
        let holds_it = |pos: Pos| self.stage().ground(pos).is_some_and(|ground| ground.holds(gait));
        let is_aside = |pos: Pos| holds_it(pos) && !self.stage().is_crack(at, pos) && self.is_free(pos);
        (at.steps_to(self.thief().pos) == 1 && holds_it(self.thief().pos)) || at.neighbours().any(is_aside)
    }

    fn rob(&self, monster: Presence) -> Result<ResolvedAction, Refusal> {
        if monster.holds.is_empty() {
            return Err(Refusal::EmptyBelt(self.content().monsters[monster.demeanour.kind].id.clone()));
        }
        self.surprise(monster).map(|()| ResolvedAction::Rob(monster.pose.pos))
    }

    fn knock_out(&self, monster: Presence) -> Result<ResolvedAction, Refusal> {
        let def = &self.content().monsters[monster.demeanour.kind];
        if self.thief().has(self.content(), Perk::NoStrikes) || monster.demeanour.ward.is_some() {
            return Err(Refusal::Gentle);
        }
        let helmet = def.has(&Habit::Armoured) && !self.thief().has(self.content(), Perk::HeavyHand);
        if helmet || def.has(&Habit::Sleepless) {
            return Err(Refusal::Armoured(def.id.clone()));
        }
        self.surprise(monster)?;
        self.breath().map(|()| ResolvedAction::KnockOut(monster.pose.pos))
    }

    fn surprise(&self, monster: Presence) -> Result<(), Refusal> {
        let name = || self.content().monsters[monster.demeanour.kind].id.clone();
        if monster.demeanour.is_aware() {
            return Err(Refusal::Aware(name()));
        }
        let back = monster.pose.facing.opposite();
        let behind = (-1..=1).any(|turn| monster.pose.pos.step(back.turned(turn)) == self.thief().pos);
        let helpless = monster.demeanour.stance == Stance::Asleep
            || monster.demeanour.dazzled
            || monster.demeanour.is_harmless(self.content());
        if behind || helpless || self.thief().has(self.content(), Perk::AnySide) {
            Ok(())
        } else {
            Err(Refusal::NotBehind(name()))
        }
    }

    fn dash(&self, dir: Dir) -> Result<ResolvedAction, Refusal> {
        if self.thief().has(self.content(), Perk::NoDash) {
            return Err(Refusal::Laden);
        }
        self.breath()?;
        let abilities = self.thief().abilities(self.content());
        let access = |pos| self.seen_access(&abilities, pos);
        let landing = movement::dash(access, self.thief().pos, dir, abilities.dash_cells).last();
        landing.map(|to| ResolvedAction::Go { to, manner: Manner::Dash }).ok_or(Refusal::NoRunway)
    }

    /// Through a door or other screen, or round a corner by leaning into the open cell there.
    fn peep(&self, at: Pos) -> Result<ResolvedAction, Refusal> {
        let has_chink = |ground: &TerrainDef| {
            !ground.is_opaque()
                || ground.holds_thief()
                || ground.opens().is_some()
                || ground.lock().is_some()
                || self.thief().abilities(self.content()).can_climb(ground)
        };
        let screen = self.stage().ground(at).filter(|ground| has_chink(ground));
        screen.map(|_| ResolvedAction::Peep(at)).ok_or(Refusal::NothingToPeep)
    }

    /// Without this, a door could be shut in a hunter's face for ever.
    fn slam(&self, at: Pos) -> Result<ResolvedAction, Refusal> {
        let has_foot_in = |monster: &Presence| {
            let (def, stance) = (&self.content().monsters[monster.demeanour.kind], monster.demeanour.stance);
            monster.next.pos == at && def.gait == Gait::Walks && stance.is_after_the_thief()
        };
        let closing = self.close(at)?;
        match self.find(&|pos| pos.steps_to(at) <= 1, &has_foot_in) {
            Some(hunter) => {
                Err(Refusal::FootInDoor(self.content().monsters[hunter.demeanour.kind].id.clone()))
            }
            None => Ok(closing),
        }
    }

    pub(super) fn close(&self, at: Pos) -> Result<ResolvedAction, Refusal> {
        self.stage().ground(at).and_then(TerrainDef::closes).ok_or(Refusal::NothingToClose)?;
        let busy = self.items().contains_key(&at) || self.find(&|pos| pos == at, &|_| true).is_some();
        if busy { Err(Refusal::DoorwayBusy) } else { Ok(ResolvedAction::Close(at)) }
    }

    pub(super) fn breath(&self) -> Result<(), Refusal> {
        if self.thief().winded > 0 { Err(Refusal::Winded(self.thief().winded)) } else { Ok(()) }
    }

    /// Pushes a load that lies that way. Otherwise he steps that way, and the load most nearly behind him
    /// takes his place.
    fn haul(&self, dir: Dir) -> Result<ResolvedAction, Refusal> {
        let (here, to) = (self.thief().pos, self.reach(dir)?);
        if let Some(load) = self.load_at(to) {
            let onto = to.step(dir);
            let can_follow = match load {
                Load::Furniture => self.stage().bare_ground(to).is_some_and(TerrainDef::holds_thief),
                Load::Body => self.is_free(to),
            };
            let may_bar =
                |side| !self.sees(side) || self.stage().ground(side).is_none_or(TerrainDef::is_barrier);
            let has_room = self.is_free(onto) && !is_crack(to, onto, may_bar) && self.takes(onto, load);
            return (can_follow && has_room)
                .then_some(ResolvedAction::Haul { to, load, from: to, onto })
                .ok_or_else(|| self.stuck_at(onto));
        }
        let behind = [4, 3, 5, 2, 6, 1, 7].into_iter().filter_map(|turn| self.reach(dir.turned(turn)).ok());
        let loads = behind.filter_map(|at| Some((at, self.load_at(at)?)));
        let (from, load) = loads.min_by_key(|&(_, load)| load == Load::Body).ok_or(Refusal::NoLoad)?;
        (self.is_free(to) && self.takes(here, load))
            .then_some(ResolvedAction::Haul { to, load, from, onto: here })
            .ok_or_else(|| self.stuck_at(to))
    }

    fn stuck_at(&self, at: Pos) -> Refusal {
        let name = |it: Presence| self.content().monsters[it.demeanour.kind].id.clone();
        self.standing_at(at).map(name).map_or(Refusal::LoadStuck, Refusal::Blocked)
    }

    fn load_at(&self, at: Pos) -> Option<Load> {
        let is_furniture = self.stage().ground(at)?.movable().is_some();
        let is_loose = |body: &Presence| self.content().monsters[body.demeanour.kind].gait != Gait::Rooted;
        if is_furniture {
            Some(Load::Furniture)
        } else {
            self.body_at(at).filter(|it| is_loose(it)).map(|_| Load::Body)
        }
    }

    fn body_at(&self, at: Pos) -> Option<Presence<'_>> {
        self.find(&|pos| pos == at, &|monster| !monster.is_standing())
    }

    fn takes(&self, at: Pos, load: Load) -> bool {
        let is_clear = || {
            self.stage().ground(at).is_some_and(TerrainDef::takes_a_load) && !self.items().contains_key(&at)
        };
        self.body_at(at).is_none() && (load == Load::Body || is_clear())
    }
}
