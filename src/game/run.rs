//! What lasts from floor to floor: where the run stands, its record and its score.

use super::{FloorTally, Offer, Opposition};
use crate::content::{
    Campaign, Content, ContractDef, Difficulty, Id, Kind, MonsterDef, Prose, Rules, Seed, Text,
};
use crate::levelgen::{Itinerary, Leg};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub kind: RunKind,
    pub difficulty: Difficulty,
    pub phase: Phase,
    /// The floors left behind. When the run ends, the last floor joins them.
    pub record: Vec<FloorRecord>,
    /// The algorithm was changed during play.
    pub debugged: bool,
    /// `None` is the night in the keep.
    pub campaign: Option<Id>,
    /// The stages of a campaign so far, the present one last.
    pub route: Vec<Leg>,
    /// Those taken for the next floor.
    pub contracts: Vec<Kind<ContractDef>>,
    /// The gold paid to the fence, and the bribes among it.
    pub spent: i32,
    pub bribes: i32,
    pub opposition: Opposition,
    /// What is said on this landing, or at the end.
    pub passage: Passage,
    /// The fence's remarks so far, by their places in the campaign.
    pub remarks: Vec<usize>,
    pub feats: Vec<Id>,
    /// Every kind of monster that he has seen.
    pub met: Vec<Kind<MonsterDef>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub name: Text,
    pub text: Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunKind {
    /// A campaign, and the seed of its generated floors.
    Keep(Seed),
    LoneMap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Sneaking,
    Fence(Vec<Offer>),
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Escaped,
    Slain(Kind<MonsterDef>),
    GaveUp,
    /// By a trigger, or by breaking a restraint in the objective.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FloorRecord {
    pub name: Text,
    pub tally: FloorTally,
    pub haul: i32,
    /// The thief left it by the exit.
    pub finished: bool,
    pub bonuses_won: usize,
    pub bonuses: usize,
}

/// The parts of a score, before the difficulty's share is taken of their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Stolen and not spent.
    pub loot: i64,
    pub floors: i64,
    pub unseen: i64,
    pub escape: i64,
    pub percent: i64,
}

impl Score {
    pub fn total(&self) -> i64 {
        (self.loot + self.floors + self.unseen + self.escape) * self.percent / 100
    }
}

impl Run {
    pub fn new(kind: RunKind, difficulty: Difficulty) -> Self {
        Self {
            kind,
            difficulty,
            phase: Phase::Sneaking,
            record: Vec::new(),
            debugged: false,
            campaign: None,
            route: Vec::new(),
            contracts: Vec::new(),
            spent: 0,
            bribes: 0,
            opposition: Opposition::default(),
            passage: Passage::default(),
            remarks: Vec::new(),
            feats: Vec::new(),
            met: Vec::new(),
        }
    }

    pub fn campaign<'a>(&self, content: &'a Content) -> &'a Campaign {
        content.campaign(self.campaign.as_ref())
    }

    pub fn itinerary<'a>(&self, content: &'a Content) -> Itinerary<'a> {
        Itinerary { content, campaign: self.campaign(content), seed: self.seed() }
    }

    /// The stages that can follow the present one.
    pub fn ways_on(&self, content: &Content) -> Vec<Leg> {
        if self.kind == RunKind::LoneMap { Vec::new() } else { self.itinerary(content).ways_on(&self.route) }
    }

    /// How many floors the campaign has, going by the first way at each landing to come.
    pub fn length(&self, content: &Content) -> usize {
        self.route.len() + self.route.last().map_or(0, |leg| self.campaign(content).stages_after(&leg.stage))
    }

    pub fn seed(&self) -> Seed {
        match self.kind {
            RunKind::Keep(seed) => seed,
            RunKind::LoneMap => Seed::default(),
        }
    }

    /// The number of the first floor that is not yet in the record.
    pub(super) fn floor_ahead(&self) -> u8 {
        u8::try_from(self.record.len() + 1).unwrap_or(u8::MAX)
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            Phase::Sneaking | Phase::Fence(_) => None,
        }
    }

    pub fn score(&self, rules: &Rules) -> Score {
        let mut score =
            Score { percent: rules.at(self.difficulty).score_percent.get().into(), ..Score::default() };
        for floor in &self.record {
            score.loot += i64::from(floor.haul);
            if floor.finished {
                score.floors += i64::from(rules.floor_score.get());
                score.unseen += i64::from(rules.unseen_score.get()) * i64::from(floor.tally.alarms == 0);
            }
        }
        score.loot = (score.loot - i64::from(self.spent)).max(0);
        if self.ending() == Some(Ending::Escaped) && self.kind != RunKind::LoneMap {
            score.escape = rules.escape_score.get().into();
        }
        score
    }
}
