//! What an action comes to. It is worked out from the view alone, so a refusal never gives away what the
//! thief does not know, and the forecast judges the very action that the turn will carry out.

use super::view::{PlayerView, SeenMonster};
use super::world::{Flaming, Lamp};
use super::{Action, Refusal, Stance, tools};
use crate::content::{
    Abilities, Access, Flame, Gait, Habit, Kind, Passage, Perk, TerrainDef, TerrainTrait, Verb, movement,
};
use crate::grid::{Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResolvedAction {
    Wait,
    Go {
        to: Pos,
        manner: Manner,
    },
    Peep(Pos),
    Close(Pos),
    Snuff(Pos),
    Kindle(Pos),
    PullLever(Pos),
    Drink(Pos),
    Rob(Pos),
    KnockOut(Pos),
    /// Works something solid that a trigger waits on.
    Operate(Pos),
    /// The thief steps to `to`, and the load goes from one cell to another.
    Haul {
        to: Pos,
        load: Load,
        from: Pos,
        onto: Pos,
    },
    Use {
        slot: usize,
        target: Pos,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    Furniture,
    Body,
}

impl ResolvedAction {
    /// Whether it is plain to see that the thief is up to something.
    pub fn is_exertion(self) -> bool {
        matches!(
            self,
            Self::Go { manner: Manner::Dash | Manner::Slip, .. } | Self::KnockOut(_) | Self::Haul { .. }
        )
    }

    /// Its verb, and the cell at which a knack follows it. `from` is where the thief began.
    pub(super) fn verb(self, from: Pos) -> Option<(Verb, Pos)> {
        Some(match self {
            Self::Go { manner: Manner::Dash, .. } => (Verb::Dash, from),
            Self::Go { manner: Manner::Vault, .. } => (Verb::Vault, from),
            Self::Go { manner: Manner::Slip, .. } => (Verb::Slip, from),
            Self::Haul { .. } => (Verb::Haul, from),
            Self::Peep(at) => (Verb::Peep, at),
            Self::Close(at) => (Verb::Close, at),
            Self::Snuff(at) => (Verb::Snuff, at),
            Self::Rob(at) => (Verb::Rob, at),
            Self::KnockOut(at) => (Verb::KnockOut, at),
            Self::Use { target, .. } if target.steps_to(from) > 1 => (Verb::Throw, target),
            Self::Wait
            | Self::Go { .. }
            | Self::Kindle(_)
            | Self::PullLever(_)
            | Self::Drink(_)
            | Self::Operate(_)
            | Self::Use { .. } => return None,
        })
    }

    /// The cell that counts as used, for a trigger.
    pub(super) fn used(self, from: Pos) -> Option<Pos> {
        match self {
            Self::Wait => Some(from),
            Self::Go { to: at, manner: Manner::Open(_) }
            | Self::Close(at)
            | Self::Snuff(at)
            | Self::Kindle(at)
            | Self::PullLever(at)
            | Self::Drink(at)
            | Self::Operate(at) => Some(at),
            Self::Go { .. }
            | Self::Peep(_)
            | Self::Rob(_)
            | Self::KnockOut(_)
            | Self::Haul { .. }
            | Self::Use { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Walk,
    /// Through a door, which becomes this.
    Open(Kind<TerrainDef>),
    Vault,
    Dash,
    /// Changing places with a pursuer.
    Slip,
    /// Changing places with somebody harmless.
    Swap,
}

impl PlayerView {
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
                tools::aim(self, slot, target).map(|_| ResolvedAction::Use { slot, target })
            }
            Action::Buy(_)
            | Action::GoOn
            | Action::GoBy(_)
            | Action::GiveUp
            | Action::SetAlgorithm(_)
            | Action::SetStealth(_) => Err(Refusal::NotNow),
        }
    }

    /// How far the action would be heard. At 0 only keen ears hear it, and `None` is silence.
    pub fn loudness(&self, resolved: ResolvedAction) -> Option<i32> {
        let (content, thief) = (&*self.content, &self.thief);
        match resolved {
            _ if thief.is_thunder_on(content, self.tally.turns + 1) => None,
            ResolvedAction::Haul { to, .. } => {
                self.bare_ground(to).and_then(|ground| thief.footfall(content, ground))
            }
            ResolvedAction::Go { to, manner } => {
                let ground = match manner {
                    Manner::Open(opened) => &content.terrain[opened],
                    _ => self.memory.ground(content, to)?,
                };
                let pounding = manner == Manner::Dash && !thief.has(content, Perk::SilentDash);
                let least = if pounding { content.rules.dash_noise.get() } else { 0 };
                thief.footfall(content, ground).map(|step| step.max(least))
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
            | ResolvedAction::Operate(_)
            | ResolvedAction::Use { .. } => None,
        }
    }

    /// Whether the thief can see that a cell is free to stand in.
    pub fn is_free(&self, pos: Pos) -> bool {
        self.in_view(pos) && self.memory.has_room(&self.content, pos) && self.standing_at(pos).is_none()
    }

    pub(super) fn reach(&self, dir: Dir) -> Result<Pos, Refusal> {
        let to = self.thief.pos.step(dir);
        if !self.memory.size().contains(to) {
            Err(Refusal::Edge)
        } else if self.memory.is_crack(&self.content, self.thief.pos, to) {
            Err(Refusal::Crack)
        } else {
            Ok(to)
        }
    }

    fn step(&self, dir: Dir) -> Result<ResolvedAction, Refusal> {
        let content = &*self.content;
        let to = self.reach(dir)?;
        let ground = self.memory.ground(content, to).ok_or(Refusal::Edge)?;
        if let Some(monster) = self.standing_at(to) {
            return self.meet(monster);
        }
        if let Some(lamp) = self.memory.lamps.get(&to) {
            return self.tend(to, lamp);
        }
        let abilities = self.thief.abilities(content);
        if let Some(opened) = abilities.opening(ground) {
            return Ok(ResolvedAction::Go { to, manner: Manner::Open(opened) });
        }
        if ground.passage == Passage::Solid
            && ground.lever().is_none()
            && self.briefing.handles.iter().any(|place| place.0.contains(to))
        {
            return self.handle(to, ground).or(Ok(ResolvedAction::Operate(to)));
        }
        let access = |pos| self.seen_access(&abilities, pos);
        let may_land = self.memory.size().contains(to.step(dir))
            && self.memory.access(&abilities, to.step(dir)).is_none_or(|it| it == Access::Open);
        let must_look = abilities.can_climb(ground)
            && !dir.is_diagonal()
            && may_land
            && self.thief.vantage != Some(to)
            && !self.in_view(to.step(dir));
        match (movement::step(access, self.thief.pos, dir), access(to)) {
            (Some(to), Access::Vault) => Ok(ResolvedAction::Go { to, manner: Manner::Vault }),
            (Some(to), _) => Ok(ResolvedAction::Go { to, manner: Manner::Walk }),
            (None, Access::Vault) if must_look => Ok(ResolvedAction::Peep(to)),
            (None, Access::Vault) => Err(Refusal::NoLanding),
            (None, Access::Gap) => Err(Refusal::Gap(ground.id.clone())),
            (None, _) => self.handle(to, ground),
        }
    }

    /// He trusts his weight only to what he sees to be free.
    fn seen_access(&self, abilities: &Abilities, pos: Pos) -> Access {
        let remembered = self.memory.access(abilities, pos).unwrap_or(Access::Obstacle);
        remembered.blocked_if(!self.in_view(pos) || self.standing_at(pos).is_some())
    }

    fn handle(&self, at: Pos, fixture: &TerrainDef) -> Result<ResolvedAction, Refusal> {
        let outcome = fixture.traits.iter().find_map(|feature| match feature {
            TerrainTrait::Lever(_) => Some(Ok(ResolvedAction::PullLever(at))),
            TerrainTrait::Heals { .. } if self.thief.wounds() == 0 => Some(Err(Refusal::Unhurt)),
            TerrainTrait::Heals { .. } => Some(Ok(ResolvedAction::Drink(at))),
            TerrainTrait::Locked { key, .. } => Some(Err(Refusal::Locked(key.clone()))),
            TerrainTrait::Gate(_) => Some(Err(Refusal::Gated(fixture.id.clone()))),
            _ => None,
        });
        outcome.unwrap_or_else(|| Err(Refusal::Blocked(fixture.id.clone())))
    }

    fn tend(&self, at: Pos, lamp: &Lamp) -> Result<ResolvedAction, Refusal> {
        let light = &self.content.lights[lamp.kind];
        match lamp.flaming {
            Flaming::Dead => Ok(ResolvedAction::Kindle(at)),
            Flaming::Burning
                if light.flame == Flame::Small || self.thief.has(&self.content, Perk::CleanSnuff) =>
            {
                Ok(ResolvedAction::Snuff(at))
            }
            Flaming::Burning => Err(Refusal::TooFierce(light.id.clone())),
        }
    }

    fn meet(&self, monster: &SeenMonster) -> Result<ResolvedAction, Refusal> {
        let (content, to) = (&*self.content, monster.pose.pos);
        let def = &content.monsters[monster.demeanour.kind];
        if monster.demeanour.is_harmless(content)
            && (monster.holds.is_empty() || monster.demeanour.ward.is_some())
        {
            let fits = def.gait != Gait::Rooted
                && self.memory.has_room(content, to)
                && self.memory.ground(content, self.thief.pos).is_some_and(|ground| ground.holds(def.gait));
            return fits
                .then_some(ResolvedAction::Go { to, manner: Manner::Swap })
                .ok_or_else(|| Refusal::Blocked(def.id.clone()));
        }
        if !monster.is_aware() {
            return if monster.holds.is_empty() { self.knock_out(monster) } else { self.rob(monster) };
        }
        if def.gait == Gait::Rooted || !self.memory.has_room(content, to) {
            return Err(Refusal::Blocked(def.id.clone()));
        }
        // It takes his place or, if it cannot, is shoved aside.
        let holds_it =
            |pos: Pos| self.memory.ground(content, pos).is_some_and(|ground| ground.holds(def.gait));
        let is_aside =
            |pos: Pos| self.is_free(pos) && holds_it(pos) && !self.memory.is_crack(content, to, pos);
        if !holds_it(self.thief.pos) && !to.neighbours().any(is_aside) {
            let overpowered = self.breath().map(|()| ResolvedAction::KnockOut(to));
            return if def.is_armed() { Err(Refusal::Blocked(def.id.clone())) } else { overpowered };
        }
        self.breath().map(|()| ResolvedAction::Go { to, manner: Manner::Slip })
    }

    fn rob(&self, monster: &SeenMonster) -> Result<ResolvedAction, Refusal> {
        if monster.holds.is_empty() {
            return Err(Refusal::EmptyBelt(self.content.monsters[monster.demeanour.kind].id.clone()));
        }
        self.surprise(monster).map(|()| ResolvedAction::Rob(monster.pose.pos))
    }

    fn knock_out(&self, monster: &SeenMonster) -> Result<ResolvedAction, Refusal> {
        let def = &self.content.monsters[monster.demeanour.kind];
        if self.thief.has(&self.content, Perk::NoStrikes) || monster.demeanour.ward.is_some() {
            return Err(Refusal::Gentle);
        }
        let helmet = def.has(&Habit::Armoured) && !self.thief.has(&self.content, Perk::HeavyHand);
        if helmet || def.has(&Habit::Sleepless) {
            return Err(Refusal::Armoured(def.id.clone()));
        }
        self.surprise(monster)?;
        self.breath().map(|()| ResolvedAction::KnockOut(monster.pose.pos))
    }

    fn surprise(&self, monster: &SeenMonster) -> Result<(), Refusal> {
        let name = || self.content.monsters[monster.demeanour.kind].id.clone();
        if monster.is_aware() {
            return Err(Refusal::Aware(name()));
        }
        let back = monster.pose.facing.opposite();
        let behind = (-1..=1).any(|turn| monster.pose.pos.step(back.turned(turn)) == self.thief.pos);
        let helpless = monster.demeanour.stance == Stance::Asleep
            || monster.demeanour.dazzled
            || monster.demeanour.is_harmless(&self.content);
        if behind || helpless || self.thief.has(&self.content, Perk::AnySide) {
            Ok(())
        } else {
            Err(Refusal::NotBehind(name()))
        }
    }

    fn dash(&self, dir: Dir) -> Result<ResolvedAction, Refusal> {
        if self.thief.has(&self.content, Perk::NoDash) {
            return Err(Refusal::Laden);
        }
        self.breath()?;
        let abilities = self.thief.abilities(&self.content);
        let access = |pos| self.seen_access(&abilities, pos);
        let landing = movement::dash(access, self.thief.pos, dir, abilities.dash_cells).last();
        landing.map(|to| ResolvedAction::Go { to, manner: Manner::Dash }).ok_or(Refusal::NoRunway)
    }

    /// Through a door or other screen, or round a corner by leaning into the open cell there.
    fn peep(&self, at: Pos) -> Result<ResolvedAction, Refusal> {
        let has_chink = |ground: &TerrainDef| {
            !ground.is_opaque()
                || ground.holds_thief()
                || ground.opens().is_some()
                || ground.lock().is_some()
                || self.thief.abilities(&self.content).can_climb(ground)
        };
        let screen = self.memory.ground(&self.content, at).filter(|ground| has_chink(ground));
        screen.map(|_| ResolvedAction::Peep(at)).ok_or(Refusal::NothingToPeep)
    }

    /// Without this, a door could be shut in a hunter's face for ever.
    fn slam(&self, at: Pos) -> Result<ResolvedAction, Refusal> {
        let has_foot_in = |monster: &&SeenMonster| {
            let (def, stance) = (&self.content.monsters[monster.demeanour.kind], monster.demeanour.stance);
            self.content.rules.dogged
                && monster.next.pos == at
                && def.gait == Gait::Walks
                && stance.is_after_the_thief()
        };
        let closing = self.close(at)?;
        match self.monsters.iter().find(has_foot_in) {
            Some(hunter) => Err(Refusal::FootInDoor(self.content.monsters[hunter.demeanour.kind].id.clone())),
            None => Ok(closing),
        }
    }

    pub(super) fn close(&self, at: Pos) -> Result<ResolvedAction, Refusal> {
        self.memory.ground(&self.content, at).and_then(TerrainDef::closes).ok_or(Refusal::NothingToClose)?;
        let busy =
            self.memory.items.contains_key(&at) || self.monsters.iter().any(|monster| monster.pose.pos == at);
        if busy { Err(Refusal::DoorwayBusy) } else { Ok(ResolvedAction::Close(at)) }
    }

    pub(super) fn breath(&self) -> Result<(), Refusal> {
        if self.thief.winded > 0 { Err(Refusal::Winded(self.thief.winded)) } else { Ok(()) }
    }
}
