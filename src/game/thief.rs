//! The thief: body, belongings and talents. He knows all of it, so the view holds a copy.

use crate::content::{
    Abilities, Content, Goal, ItemDef, Kind, LightDef, Perk, Pickup, TalentDef, TerrainDef, TerrainTrait,
    ThiefDef, ToolDef, Verb,
};
use crate::grid::Pos;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thief {
    pub pos: Pos,
    pub health: i32,
    pub max_health: i32,
    /// Turns until he can dash, slip or knock out again.
    pub winded: i32,
    /// What he can spend.
    pub gold: i32,
    /// What he has stolen on this floor.
    pub haul: i32,
    /// The items taken on this floor, each kind once.
    pub satchel: Vec<Kind<ItemDef>>,
    /// A spent tool keeps its slot until another needs the pocket, so that the keys for the others never shift.
    pub tools: Vec<ToolSlot>,
    /// How many kinds of tool he can carry, if there is a limit. What he is given may go over it.
    pub pockets: Option<usize>,
    pub talents: Vec<Kind<TalentDef>>,
    pub pulled_lever: bool,
    /// Whether he changed cell on the last turn.
    pub moved: bool,
    /// A keyhole or mirror from which he also sees.
    pub vantage: Option<Pos>,
    pub calling: Option<Kind<ThiefDef>>,
    /// Changes to his rules that last for this floor.
    pub passing: Vec<Perk>,
    /// Of the goals that the world judges, those that he has met, and the restraints that he has broken.
    pub met: Vec<Goal>,
    pub broken: Vec<Goal>,
    /// Turns running for which light has burned him.
    pub scorched: i32,
}

/// Thunder lasts this many turns after each flash.
const THUNDER_TURNS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ToolSlot {
    pub kind: Kind<ToolDef>,
    pub charges: i32,
}

/// The sum of one perk's figures over the thief's talents.
macro_rules! perk_total {
    ($thief:expr, $content:expr, $perk:path) => {
        $thief
            .perks($content)
            .map(|perk| if let $perk(figure) = perk { figure.get() } else { 0 })
            .sum::<i32>()
    };
}

impl Thief {
    pub fn new(health: i32) -> Self {
        Self {
            pos: Pos::default(),
            health,
            max_health: health,
            winded: 0,
            gold: 0,
            haul: 0,
            satchel: Vec::new(),
            tools: Vec::new(),
            pockets: None,
            talents: Vec::new(),
            pulled_lever: false,
            moved: false,
            vantage: None,
            calling: None,
            passing: Vec::new(),
            met: Vec::new(),
            broken: Vec::new(),
            scorched: 0,
        }
    }

    /// The same thief at the start of another floor.
    pub(super) fn arriving(&self, content: &Content) -> Self {
        let mut bare = self.clone();
        bare.change_perks(content, |thief| (thief.satchel, thief.passing) = Default::default());
        let restocks = |slot: &ToolSlot| {
            self.has(content, Perk::Restock) && content.tools[slot.kind].price.get() < Perk::RESTOCKS_UNDER
        };
        let tools =
            self.tools.iter().map(|it| ToolSlot { charges: it.charges + i32::from(restocks(it)), ..*it });
        Self {
            health: bare.health,
            gold: self.gold,
            tools: tools.collect(),
            pockets: self.pockets,
            talents: self.talents.clone(),
            calling: self.calling,
            ..Self::new(bare.max_health)
        }
    }

    pub(super) fn take(&mut self, content: &Content, pickup: Pickup) {
        self.gold = self.gold.saturating_add(content.worth(pickup));
        self.haul = self.haul.saturating_add(content.worth(pickup));
        match pickup {
            Pickup::Item(item) if self.satchel.contains(&item) => {}
            Pickup::Item(item) => {
                self.change_perks(content, |thief| thief.satchel.push(item));
                content.items[item]
                    .grants
                    .iter()
                    .filter_map(|id| content.talents.find(id))
                    .for_each(|talent| self.learn(content, talent));
            }
            Pickup::Tool(kind) => {
                let charges = content.tools[kind].charges.get();
                if let Some(slot) = self.tools.iter_mut().find(|slot| slot.kind == kind) {
                    slot.charges += charges;
                } else if self.pockets.is_some_and(|pockets| self.tools.len() >= pockets)
                    && let Some(spent) = self.tools.iter_mut().find(|slot| slot.charges == 0)
                {
                    *spent = ToolSlot { kind, charges };
                } else {
                    self.tools.push(ToolSlot { kind, charges });
                }
            }
        }
    }

    /// `None` if pockets are not counted.
    pub fn free_pockets(&self) -> Option<usize> {
        Some(self.pockets?.saturating_sub(self.tools.iter().filter(|slot| slot.charges > 0).count()))
    }

    /// Only a tool of a new kind needs a pocket.
    pub fn has_room_for(&self, pickup: Pickup) -> bool {
        let Pickup::Tool(kind) = pickup else { return true };
        self.free_pockets() != Some(0) || self.tools.iter().any(|slot| slot.kind == kind && slot.charges > 0)
    }

    /// A tool that costs breath is part of him.
    pub fn can_drop(&self, content: &Content, slot: usize) -> bool {
        let is_loose = |slot: &ToolSlot| slot.charges > 0 && !content.tools[slot.kind].breath;
        self.pockets.is_some() && self.tools.get(slot).is_some_and(is_loose)
    }

    pub(super) fn learn(&mut self, content: &Content, talent: Kind<TalentDef>) {
        if self.talents.contains(&talent) {
            return;
        }
        self.change_perks(content, |thief| thief.talents.push(talent));
        content.talents[talent]
            .tools
            .iter()
            .filter_map(|id| content.pickup(id))
            .for_each(|tool| self.take(content, tool));
    }

    fn hardiness(&self, content: &Content) -> i32 {
        perk_total!(self, content, Perk::Health) - perk_total!(self, content, Perk::Frail)
    }

    /// How long somebody whom he fells for so many turns stays down.
    pub fn stun_turns(&self, content: &Content, turns: i32) -> i32 {
        let limit = |perk| if let Perk::LightSleep(most) = perk { Some(most.get()) } else { None };
        self.perks(content).filter_map(limit).fold(turns, i32::min)
    }

    /// Keeps his health in step with whatever a change gives him or takes away.
    pub(super) fn change_perks(&mut self, content: &Content, change: impl FnOnce(&mut Self)) {
        let before = self.hardiness(content);
        change(self);
        let gained = self.hardiness(content) - before;
        self.max_health = (self.max_health + gained).max(1);
        self.health = (self.health + gained.max(0)).min(self.max_health);
    }

    /// Gives the health gained.
    pub(super) fn heal(&mut self, health: i32) -> i32 {
        let gained = health.min(self.wounds());
        self.health += gained;
        gained
    }

    pub fn wounds(&self) -> i32 {
        self.max_health - self.health
    }

    pub fn has_done(&self, goal: &Goal) -> bool {
        match goal {
            Goal::Take(item) => self.satchel.contains(item),
            Goal::Steal(gold) => self.haul >= *gold,
            Goal::PullLever => self.pulled_lever,
            Goal::Reach(_) | Goal::Escort(_) | Goal::Count { .. } => self.met.contains(goal),
            Goal::Unseen | Goal::NoKnockOuts | Goal::Within(_) => !self.broken.contains(goal),
        }
    }

    pub(super) fn mark(&mut self, goal: &Goal, is_met: bool) {
        if self.has_done(goal) != is_met {
            let list = if goal.is_restraint() { &mut self.broken } else { &mut self.met };
            if list.contains(goal) { list.retain(|other| other != goal) } else { list.push(goal.clone()) }
        }
    }

    /// The tools that work by themselves after a verb.
    pub fn knacks<'a>(&'a self, content: &'a Content, verb: Verb) -> impl Iterator<Item = Kind<ToolDef>> {
        let knacks = self.talents.iter().flat_map(|&talent| &content.talents[talent].knacks);
        knacks.filter(move |knack| knack.after == verb).filter_map(|knack| content.tools.find(&knack.tool))
    }

    /// Turns from this one until lightning next lights everything, if there is a storm.
    pub fn lightning_in(&self, content: &Content, turn: i32) -> Option<i32> {
        let period = self
            .perks(content)
            .find_map(|perk| if let Perk::Lightning(period) = perk { Some(period.get()) } else { None })?;
        Some(if turn == 0 { period } else { (-turn).rem_euclid(period) })
    }

    pub fn is_thunder_on(&self, content: &Content, turn: i32) -> bool {
        (1..=THUNDER_TURNS).any(|ago| turn > ago && self.lightning_in(content, turn - ago) == Some(0))
    }

    /// Whether one more turn in light would cost him health.
    pub fn would_burn(&self, content: &Content) -> bool {
        self.health > 1 && (1..=self.scorched + 1).contains(&self.endurance(content))
    }

    /// How many turns of light burn him, or 0 if none do.
    pub fn endurance(&self, content: &Content) -> i32 {
        perk_total!(self, content, Perk::LightBurns)
    }

    pub fn conspicuousness(&self, content: &Content) -> i32 {
        perk_total!(self, content, Perk::Conspicuous)
    }

    pub fn haze(&self, content: &Content) -> i32 {
        perk_total!(self, content, Perk::Haze)
    }

    pub fn sight(&self, content: &Content) -> i32 {
        (crate::content::SIGHT_RADIUS - perk_total!(self, content, Perk::ShortSight)).max(2)
    }

    /// The light that something he carries gives off.
    pub fn glow(&self, content: &Content) -> Option<Kind<LightDef>> {
        self.satchel.iter().find_map(|&item| content.lights.find(content.items[item].glows.as_ref()?))
    }

    pub fn abilities<'a>(&'a self, content: &'a Content) -> Abilities<'a> {
        Abilities::with_perks(content, self.perks(content), &self.satchel)
    }

    /// How far his step onto this ground carries. At 0 only keen ears hear it, and `None` is silence.
    pub fn footfall(&self, content: &Content, ground: &TerrainDef) -> Option<i32> {
        self.footfall_when(content, ground, self.moved)
    }

    pub fn footfall_when(&self, content: &Content, ground: &TerrainDef, moving: bool) -> Option<i32> {
        let loudness = ground.traits.iter().map(|feature| match feature {
            TerrainTrait::Loud(steps) => steps.get(),
            TerrainTrait::Creaks(steps) if moving => steps.get(),
            _ => 0,
        });
        let softened = loudness.max().unwrap_or(0) + perk_total!(self, content, Perk::HeavyStep)
            - perk_total!(self, content, Perk::SoftStep);
        (!ground.has(&TerrainTrait::Silent)).then_some(softened.max(0))
    }

    pub fn has(&self, content: &Content, wanted: Perk) -> bool {
        self.perks(content).any(|perk| perk == wanted)
    }

    pub fn breath_turns(&self, content: &Content) -> i32 {
        let later =
            perk_total!(self, content, Perk::ShortBreath) - perk_total!(self, content, Perk::QuickBreath);
        (content.rules.breath_turns.get() + later).max(0)
    }

    pub fn earshot(&self, content: &Content) -> i32 {
        content.rules.footsteps_range.get() + perk_total!(self, content, Perk::KeenEars)
    }

    pub fn wall_shadow(&self, content: &Content) -> i32 {
        perk_total!(self, content, Perk::WallShadow)
    }

    #[inline]
    pub(super) fn perks<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = Perk> + 'a {
        let carried = self.satchel.iter().flat_map(|&item| &content.items[item].perks);
        self.talents
            .iter()
            .flat_map(|&talent| &content.talents[talent].perks)
            .chain(carried)
            .chain(&self.passing)
            .copied()
    }
}
