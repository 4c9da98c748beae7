use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Gold, Loudness, Range, Reference, Sort, Turns};
use crate::content::{Id, Num};

/// The figures that no single definition owns. `data/rules.ron` explains each.
///
/// A `rules.ron` that leaves a field out, in a mod or in an old save, gets the shipped value. A field that is
/// taken away goes into `load/retired.rs`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub kit: Vec<Id>,

    pub dash_cells: Num<2, 8>,
    pub dash_noise: Loudness,
    pub breath_turns: Turns,
    pub knock_out_turns: Turns,
    pub knock_out_noise: Loudness,
    pub lever_noise: Loudness,
    pub footsteps_range: Range,
    pub scent_turns: Num<0, 200>,
    pub breathing_range: Range,

    pub grace_beyond: Range,
    pub startle_turns: Num<0, 9>,
    pub wary_sight: Range,
    pub alarmed_sight: Range,
    pub patrol_pause: Turns,
    pub listen_turns: Turns,
    pub stoop_turns: Turns,
    pub look_turns: Turns,
    pub search_turns: Turns,
    pub recover_turns: Turns,
    pub bell_turns: Turns,
    pub most_reliefs: Num<0, 100>,

    pub fence_tools: Num<0, 9>,
    pub fence_talents: Num<0, 9>,
    pub healing_price: Gold,
    pub fence_contracts: Num<0, 9>,
    pub bribe_price: Gold,
    pub bribe_alert: Num<0, 99>,
    pub alert_bell: Num<0, 99>,
    pub alert_alarm: Num<0, 99>,
    pub alert_body: Num<0, 99>,
    pub alert_flight: Num<0, 99>,

    pub floor_score: Gold,
    pub unseen_score: Gold,
    pub escape_score: Gold,

    pub difficulties: Difficulties,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulties {
    pub easy: DifficultyRules,
    pub normal: DifficultyRules,
    pub hard: DifficultyRules,
}

type Percent = Num<10, 400>;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DifficultyRules {
    pub health: Num<1, 20>,
    pub monsters_percent: Percent,
    pub bell_percent: Percent,
    pub price_percent: Percent,
    pub score_percent: Percent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Rules {
    pub fn at(&self, difficulty: Difficulty) -> &DifficultyRules {
        match difficulty {
            Difficulty::Easy => &self.difficulties.easy,
            Difficulty::Normal => &self.difficulties.normal,
            Difficulty::Hard => &self.difficulties.hard,
        }
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.kit.iter().map(|tool| (Sort::Tool, tool))
    }
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name.trim()));
        known.ok_or("the difficulties are easy, normal and hard")
    }
}
