//! What makes one night differ from another: the thief, and each floor's job, twist, contracts and clues.

use serde::Deserialize;

use super::{Gold, Perk, Reference, Sort};
use crate::content::script::{Condition, Consequence, GoalDef, Trigger, When};
use crate::content::{FloorDef, Id, Num, Posting, Text};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Thief", deny_unknown_fields)]
pub struct ThiefDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    /// Added to the difficulty's.
    #[serde(default)]
    pub health: Num<-19, 19>,
    /// `None` is the kit in the rules.
    #[serde(default)]
    pub kit: Option<Vec<Id>>,
    #[serde(default)]
    pub talents: Vec<Id>,
}

/// What the thief has come to a generated floor to do.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Job", deny_unknown_fields)]
pub struct JobDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    /// The item, terrain or monster at the heart of the strongroom. A monster takes the name "goal".
    pub target: Id,
    /// Tags or ids of the strongrooms to choose from, if not the floor's.
    #[serde(default)]
    pub rooms: Vec<Id>,
    pub objective: Vec<GoalDef>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Twist", deny_unknown_fields)]
pub struct TwistDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    /// Names or tags of the floors that it suits. With none, it suits all.
    #[serde(default)]
    pub floors: Vec<Id>,
    /// The campaigns in which it is dealt. With none, it is dealt in all.
    #[serde(default)]
    pub campaigns: Vec<Id>,
    #[serde(default)]
    pub perks: Vec<Perk>,
    /// How many more monsters there are, shared out among `watch`.
    #[serde(default)]
    pub monsters: Num<0, 50>,
    #[serde(default)]
    pub watch: Vec<Posting>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

/// A wager with the fence on the next floor.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Contract", deny_unknown_fields)]
pub struct ContractDef {
    pub id: Id,
    #[serde(default)]
    pub about: Text,
    pub goal: GoalDef,
    #[serde(default)]
    pub stake: Gold,
    pub gold: Gold,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Clue", deny_unknown_fields)]
pub struct ClueDef {
    pub id: Id,
    pub source: ClueSource,
    pub then: Vec<Consequence>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum ClueSource {
    /// An item, left lying.
    Found(Id),
    /// Two monsters of this kind, who talk while they are calm.
    Overheard(Id),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Feat", deny_unknown_fields)]
pub struct FeatDef {
    pub id: Id,
    pub about: Text,
    #[serde(default)]
    pub after: FeatTime,
    pub given: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum FeatTime {
    /// On leaving any floor of a campaign.
    #[default]
    Floor,
    /// On winning a campaign.
    Night,
}

impl ThiefDef {
    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.kit
            .iter()
            .flatten()
            .map(|tool| (Sort::Tool, tool))
            .chain(self.talents.iter().map(|talent| (Sort::Talent, talent)))
    }
}

impl JobDef {
    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.rooms.iter().map(|tag| (Sort::Room, tag)).chain([(Sort::Target, &self.target)])
    }

    pub fn script(&self) -> Vec<Trigger> {
        self.objective.iter().map(GoalDef::as_trigger).chain(self.triggers.clone()).collect()
    }
}

impl TwistDef {
    pub fn suits(&self, floor: &FloorDef) -> bool {
        self.floors.is_empty() || self.floors.iter().any(|name| floor.answers_to(name))
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.floors
            .iter()
            .map(|floor| (Sort::Floor, floor))
            .chain(self.campaigns.iter().map(|campaign| (Sort::Campaign, campaign)))
            .chain(self.watch.iter().flat_map(Posting::references))
    }
}

impl ContractDef {
    pub fn script(&self) -> Vec<Trigger> {
        self.triggers.iter().cloned().chain([self.goal.as_trigger()]).collect()
    }
}

impl ClueDef {
    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        std::iter::once(match &self.source {
            ClueSource::Found(item) => (Sort::Item, item),
            ClueSource::Overheard(kind) => (Sort::Monster, kind),
        })
    }

    pub fn script(&self) -> Vec<Trigger> {
        vec![Trigger::once(When::Start, self.then.clone())]
    }
}

impl FeatDef {
    pub fn script(&self) -> Vec<Trigger> {
        vec![Trigger { given: self.given.clone(), ..Trigger::once(When::Start, Vec::new()) }]
    }
}
