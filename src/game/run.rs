//! What lasts from floor to floor: where the run stands, its record and its score.

use super::Offer;
use crate::content::{Difficulty, Kind, MonsterDef, Rules, Seed, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub kind: RunKind,
    pub difficulty: Difficulty,
    pub phase: Phase,
    /// The floors left behind. When the run ends, the last floor joins them.
    pub record: Vec<FloorRecord>,
    /// The algorithm was changed during play.
    pub debugged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunKind {
    /// The whole keep, generated from a seed.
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FloorTally {
    pub turns: i32,
    pub glimpses: i32,
    /// Hunts begun while nobody was hunting.
    pub alarms: i32,
    pub knockouts: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FloorRecord {
    pub name: Text,
    pub tally: FloorTally,
    pub haul: i32,
    /// The thief left it by the exit.
    pub finished: bool,
}

/// The parts of a score, before the difficulty's share is taken of their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub loot: i64,
    pub floors: i64,
    pub unseen: i64,
    pub speed: i64,
    pub escape: i64,
    pub percent: i64,
}

impl Score {
    pub fn total(&self) -> i64 {
        (self.loot + self.floors + self.unseen + self.speed + self.escape) * self.percent / 100
    }
}

impl Run {
    pub fn new(kind: RunKind, difficulty: Difficulty) -> Self {
        Self { kind, difficulty, phase: Phase::Sneaking, record: Vec::new(), debugged: false }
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
                score.speed += i64::from((rules.par_turns.get() - floor.tally.turns).max(0) / 2);
            }
        }
        if self.ending() == Some(Ending::Escaped) && self.kind != RunKind::LoneMap {
            score.escape = rules.escape_score.get().into();
        }
        score
    }
}
