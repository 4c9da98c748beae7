//! Campaigns: a graph of stages, each a drawn map or a generated floor.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::files::{Reader, Span, nearest};
use super::script::{Condition, Consequence, Positive, Trigger, When, builtin};
use super::{
    Content, Definition, FloorDef, Id, Num, Opponent, Percent, Prose, Reference, Severity, Sort, Text,
};

/// The campaign that is played when none is named.
pub const NIGHT: &str = "night";
const MOST_STAGES: usize = 99;
/// The fields of a stage that only a generated floor heeds.
const GENERATED_ONLY: [&str; 6] =
    ["choices", "twist_percent", "prizes", "clues", "rough", "monsters_percent"];

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct Campaign {
    /// The stem of its file.
    #[serde(skip)]
    pub id: Id,
    #[serde(default)]
    pub name: Text,
    #[serde(default)]
    pub about: Text,
    pub stages: Vec<Stage>,
    /// The only thief who may play it.
    #[serde(default)]
    pub thief: Option<Id>,
    /// Any thief begins it with these, beside his own.
    #[serde(default)]
    pub talents: Vec<Id>,
    /// How many kinds of tool the thief can carry. With none, there is no limit.
    #[serde(default)]
    pub pockets: Option<Num<1, 20>>,
    #[serde(default)]
    pub opponent: Opponent,
    /// Added to every stage.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub alerts: Vec<AlertLevel>,
    /// What the fence says: the first that holds and has not been said.
    #[serde(default)]
    pub remarks: Vec<Remark>,
    /// The first that holds.
    #[serde(default)]
    pub endings: Vec<Remark>,
    /// As for a map. With any, it is listed among the lessons.
    #[serde(default)]
    pub teaches: Vec<Id>,
    #[serde(default)]
    rules: RuleChanges,
}

/// Some fields of the rules, which hold in one campaign. The loader reads them over the rest, from the text.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
struct RuleChanges {}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub id: Id,
    #[serde(default)]
    pub map: Option<Id>,
    /// A floor's name, or a tag from which the seed draws.
    #[serde(default)]
    pub floor: Option<Id>,
    #[serde(default)]
    pub next: Vec<Id>,
    /// Whether a fence waits after it.
    #[serde(default)]
    pub fence: bool,
    /// Whether the opponent orders an answer after it.
    #[serde(default)]
    pub answer: bool,
    /// How many floors of that tag are on offer.
    #[serde(default)]
    pub choices: Num<1, 4>,
    /// The twist that it always has, even if it is drawn.
    #[serde(default)]
    pub twist: Option<Id>,
    #[serde(default)]
    pub twist_percent: Percent,
    #[serde(default)]
    pub prizes: Num<0, 2>,
    #[serde(default)]
    pub clues: Num<0, 4>,
    /// The goal is known only roughly.
    #[serde(default)]
    pub rough: bool,
    #[serde(default)]
    pub monsters_percent: Option<Num<10, 400>>,
    /// The places in `Content::floors` that it draws from.
    #[serde(skip)]
    pub pool: Vec<usize>,
}

/// A change that every floor has once the alert is this high.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlertLevel {
    pub at: Positive,
    pub name: Text,
    #[serde(default)]
    pub about: Text,
    #[serde(default)]
    pub begins: Onset,
    #[serde(default)]
    pub then: Vec<Consequence>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Onset {
    #[default]
    AtOnce,
    /// It breaks no plan, and a bribe can still forestall it.
    NextFloor,
}

impl AlertLevel {
    pub fn loses(&self) -> bool {
        self.then.iter().any(|it| matches!(it, Consequence::Lose(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Scene", deny_unknown_fields)]
pub struct Remark {
    #[serde(default)]
    pub given: Vec<Condition>,
    #[serde(default)]
    pub name: Text,
    pub text: Prose,
}

impl Definition for Campaign {
    fn id(&self) -> &Id {
        &self.id
    }
}

impl Campaign {
    /// Whether one of its stages asks for this floor.
    pub fn draws_on(&self, floor: &FloorDef) -> bool {
        self.stages.iter().filter_map(|stage| stage.floor.as_ref()).any(|name| floor.answers_to(name))
    }

    /// The first `floors` floors in order, with a fence after each.
    pub(super) fn in_order(floors: usize) -> Self {
        let id = |index: usize| Id::new(&(index + 1).to_string());
        let stage = |index| Stage {
            id: id(index),
            map: None,
            floor: None,
            next: Vec::from_iter((index + 1 < floors).then(|| id(index + 1))),
            fence: true,
            answer: false,
            choices: Num::default(),
            twist: None,
            twist_percent: Num::default(),
            prizes: Num::default(),
            clues: Num::default(),
            rough: false,
            monsters_percent: None,
            pool: vec![index],
        };
        Self {
            id: Id::new(NIGHT),
            name: Text::new("A night in the keep"),
            stages: (0..floors).map(stage).collect(),
            ..Self::default()
        }
    }

    pub fn stage(&self, id: &Id) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.id == *id)
    }

    pub fn is_a_lesson(&self) -> bool {
        !self.teaches.is_empty()
    }

    /// Whether the seed makes any difference to it.
    pub fn is_generated(&self) -> bool {
        self.stages.iter().any(|stage| stage.map.is_none())
    }

    /// How many stages there are to play after this one, taking the first way each time.
    pub fn stages_after(&self, stage: &Id) -> usize {
        std::iter::successors(self.stage(stage), |stage| self.stage(stage.next.first()?))
            .skip(1)
            .take(MOST_STAGES)
            .count()
    }

    /// Its own triggers, its opponent's, and one for each level of alert.
    pub fn script(&self) -> Vec<Trigger> {
        // A plan has to know of the level that ends the game.
        let levels = self.alerts.iter().map(|level| {
            let foretold = Text::new(if level.loses() { "all is lost" } else { "" });
            let is_reached = Condition::AtLeast(Id::new(builtin::ALERT), Num::clamped(level.at.get()));
            let (when, given) = match level.begins {
                Onset::AtOnce => (When::Alert(level.at), Vec::new()),
                Onset::NextFloor => (When::Start, vec![is_reached]),
            };
            Trigger { foretold, given, ..Trigger::once(when, level.then.clone()) }
        });
        levels.chain(self.triggers.clone()).chain(self.opponent.script()).collect()
    }

    /// The same, with triggers that stand for its remarks and endings.
    pub(super) fn mentions(&self) -> Vec<Trigger> {
        let scenes = self
            .remarks
            .iter()
            .chain(&self.endings)
            .map(|scene| Trigger { given: scene.given.clone(), ..Trigger::once(When::Start, Vec::new()) });
        scenes.chain(self.script()).collect()
    }

    pub(super) fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.stages
            .iter()
            .filter_map(|stage| Some((Sort::Floor, stage.floor.as_ref()?)))
            .chain(self.stages.iter().filter_map(|stage| Some((Sort::Twist, stage.twist.as_ref()?))))
            .chain(self.thief.iter().map(|thief| (Sort::Thief, thief)))
            .chain(self.talents.iter().map(|talent| (Sort::Talent, talent)))
            .chain(self.opponent.orders.iter().map(|item| (Sort::Item, item)))
    }

    /// Reports stages that cannot be played, lead nowhere, lead round in a circle, or cannot be reached.
    pub(super) fn check(&self, has_map: impl Fn(&Id) -> Result<(), String>, span: Span, reader: &mut Reader) {
        let outline = reader.outline();
        let list = outline.site(span, "stages");
        if !(1..=MOST_STAGES).contains(&self.stages.len()) {
            reader.error(list, format!("a campaign has from 1 to {MOST_STAGES} stages"));
            return;
        }
        let reached = self.reached_from(&self.stages[0]);
        let lists = [span, outline.site(span, "more")].map(|record| outline.field(record, "stages"));
        let written: Vec<_> = lists.iter().flatten().flat_map(|list| outline.children(list.value)).collect();
        for (index, stage) in self.stages.iter().enumerate() {
            let id = &stage.id;
            // Inherited stages come first, and are not written here.
            let entry = (index + written.len()).checked_sub(self.stages.len()).map(|own| written[own].value);
            let site = |field| entry.map_or(outline.site(span, "like"), |entry| outline.site(entry, field));
            if self.stages[..index].iter().any(|earlier| earlier.id == *id) {
                reader.error(site("id"), format!("two stages are called \"{id}\""));
            } else if index > 0 && !reached.contains(id) {
                reader
                    .error(site("id"), format!("the stage \"{id}\" cannot be reached"))
                    .help("name it in another stage's `next`");
            } else if self.reached_from(stage).contains(id) {
                reader.error(site("next"), format!("the stage \"{id}\" leads back to itself"));
            }
            if stage.map.is_some() == stage.floor.is_some() {
                reader.error(site("id"), "a stage has either a `map` or a `floor`");
            }
            for field in GENERATED_ONLY.iter().filter(|_| stage.floor.is_none()) {
                if let Some(given) = entry.and_then(|entry| outline.field(entry, field)) {
                    let message =
                        format!("`{field}` does nothing here, since a drawn map is played as it is drawn");
                    reader.report(Severity::Warning, given.key, message).help(match *field {
                        "twist_percent" => "name one twist under `twist`",
                        _ => "it is for a stage with a `floor`",
                    });
                }
            }
            if let Some(given) = entry.and_then(|entry| outline.field(entry, "fence"))
                && stage.fence
                && stage.next.is_empty()
            {
                reader.report(
                    Severity::Warning,
                    given.key,
                    "no fence waits here, since the campaign ends with this stage",
                );
            }
            if let Some((map, Err(advice))) = stage.map.as_ref().map(|map| (map, has_map(map))) {
                reader.error(site("map"), format!("there is no maps/{map}.ron")).help(advice);
            }
            for next in stage.next.iter().filter(|next| self.stage(next).is_none()) {
                let at = outline
                    .find_string(site("next"), &[], &|written| Id::new(written) == *next)
                    .unwrap_or(site("next"));
                let meant = nearest(next.as_str(), self.stages.iter().map(|stage| stage.id.as_str()))
                    .unwrap_or_default();
                reader
                    .error(at, format!("no stage is called \"{next}\""))
                    .help(format!("did you mean \"{meant}\"?"));
            }
        }
    }

    fn reached_from<'a>(&'a self, stage: &'a Stage) -> BTreeSet<&'a Id> {
        let (mut reached, mut frontier) = (BTreeSet::new(), vec![stage]);
        while let Some(stage) = frontier.pop() {
            frontier.extend(
                stage.next.iter().filter(|next| reached.insert(*next)).filter_map(|next| self.stage(next)),
            );
        }
        reached
    }
}

impl Content {
    /// The campaign of this id, or else the night in the keep.
    pub fn campaign(&self, id: Option<&Id>) -> &Campaign {
        let kind = id.and_then(|id| self.campaigns.find(id)).or_else(|| self.campaigns.named(NIGHT));
        &self.campaigns[kind.expect("loading makes a night if none is defined")]
    }

    /// Every trigger in the definitions and the campaigns' maps, but for those of rooms.
    pub fn triggers(&self) -> Vec<Trigger> {
        let mut all: Vec<Trigger> =
            self.campaigns.iter().flat_map(|(_, campaign)| campaign.script()).collect();
        all.extend(self.maps.values().flat_map(|map| map.script.triggers.clone()));
        all.extend(self.floors.iter().flat_map(super::FloorDef::script));
        all.extend(self.jobs.iter().flat_map(|(_, job)| job.triggers.clone()));
        all.extend(self.twists.iter().flat_map(|(_, twist)| twist.triggers.clone()));
        all.extend(self.contracts.iter().flat_map(|(_, contract)| contract.triggers.clone()));
        all.extend(self.clues.iter().flat_map(|(_, clue)| clue.script()));
        all
    }
}
