//! A line for every finished game.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::disk::{lock, write};
use super::folder::timestamp;
use super::format::{self, Format, RELEASE, VERSION, named};
use super::{Saves, Trouble};
use crate::content::script::is_default;
use crate::content::{Data, Diagnostics, Id, Source, Text};
use crate::game::{Ending, PlayerView, RunKind};
use crate::story::{Star, stars};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scored {
    pub score: i64,
    pub venue: Venue,
    pub difficulty: Text,
    pub fate: Fate,
    pub floor: u8,
    pub turns: i64,
    /// The algorithm was changed in play.
    pub debugged: bool,
    /// The release in which it ended, since scores under other rules do not compare.
    pub release: Text,
    /// In UTC, such as `2026-10-31T21:30:00Z`.
    pub ended: Text,
    /// The name of its replay and its summary.
    pub name: Text,
    /// The campaign's name, unless it is the night in the keep.
    #[serde(default, skip_serializing_if = "is_default")]
    pub campaign: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub thief: Option<Id>,
    /// The name of the ending that it came to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finale: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub medals: Vec<Medal>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub feats: Vec<Id>,
    /// The kinds of monster that the thief saw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub met: Vec<Id>,
    /// The mods that it was played with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mods: Vec<Text>,
    /// It was on a map that the game does not ship, whatever that calls itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub custom: bool,
}

/// For a game on one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Medal {
    Finished,
    Unseen,
    /// Every bonus but for that of time, where there is any.
    Thorough,
    /// The bonus for being out in time.
    Swift,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Venue {
    Keep(u64),
    Map(Text),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Escaped,
    Slain(Text),
    GaveUp,
    Failed,
}

impl Scored {
    pub fn of(name: &str, view: &PlayerView, ending: Ending) -> Self {
        let (run, content) = (&view.run, &*view.content);
        let (mods, is_a_map) = (content.mods(), run.kind == RunKind::LoneMap);
        let custom = is_a_map && Data::default().file(view.briefing.origin.as_str()).is_none();
        let heist =
            run.record.last().filter(|floor| floor.finished && is_a_map && !custom && mods.is_empty());
        let medal = |star| match star {
            Star::Unseen => Medal::Unseen,
            Star::Par => Medal::Swift,
            Star::Loot => Medal::Thorough,
        };
        let stars = stars(view).into_iter().map(|(star, is_won)| (medal(star), is_won));
        let medals = [(Medal::Finished, true)].into_iter().chain(stars).filter(|_| heist.is_some());
        Self {
            campaign: run.campaign.as_ref().map(|_| run.campaign(content).name.clone()),
            thief: view.thief.calling.map(|kind| content.thieves[kind].id.clone()),
            finale: run.passage.name.clone(),
            medals: medals.filter(|&(_, is_won)| is_won).map(|(medal, _)| medal).collect(),
            feats: run.feats.iter().filter(|feat| content.awards(feat)).cloned().collect(),
            mods,
            custom,
            met: run.met.iter().map(|&kind| content.monsters[kind].id.clone()).collect(),
            score: view.run.score(&view.content.rules).total(),
            venue: match view.run.kind {
                // A lesson is ticked off by its name, and is no part of a thief's career.
                RunKind::Keep(_) if run.campaign(content).is_a_lesson() => {
                    Venue::Map(run.campaign(content).name.clone())
                }
                RunKind::Keep(seed) => Venue::Keep(seed.0),
                RunKind::LoneMap => Venue::Map(view.briefing.name.clone()),
            },
            difficulty: Text::new(view.run.difficulty.name()),
            fate: match ending {
                Ending::Escaped => Fate::Escaped,
                Ending::Slain(by) => Fate::Slain(Text::new(view.content.monsters[by].id.as_str())),
                Ending::GaveUp => Fate::GaveUp,
                Ending::Failed => Fate::Failed,
            },
            floor: view.briefing.floor,
            turns: view.run.record.iter().map(|floor| i64::from(floor.tally.turns)).sum(),
            debugged: view.run.debugged,
            release: Text::new(RELEASE),
            ended: timestamp(SystemTime::now()).into(),
            name: Text::new(name),
        }
    }

    /// Whether it was the shipped game or a shipped map, which alone count in the records.
    pub fn is_official(&self) -> bool {
        self.mods.is_empty() && !self.custom
    }

    pub fn parse_all(source: &Source) -> Result<Vec<Self>, Diagnostics> {
        ScoresFile::parse(source).map(|file| file.games)
    }

    /// How it ended, in a few words.
    pub fn outcome(&self) -> String {
        let floor =
            if let Venue::Keep(_) = self.venue { format!(" on floor {}", self.floor) } else { String::new() };
        match &self.fate {
            Fate::Escaped => "got away".to_owned(),
            Fate::Slain(by) => format!("fell to the {by}{floor}"),
            Fate::GaveUp => format!("gave up{floor}"),
            Fate::Failed => format!("failed{floor}"),
        }
    }

    pub fn date(&self) -> &str {
        self.ended.as_str().split('T').next().unwrap_or_default()
    }
}

impl Saves {
    /// Every finished game, in the order that they ended.
    pub fn scored(&self) -> Result<Vec<Scored>, Diagnostics> {
        match self.scores().try_exists() {
            Ok(false) => Ok(Vec::new()),
            _ => Scored::parse_all(&format::read(&self.scores())?),
        }
    }
}

pub(super) fn add(saves: &Saves, scored: Scored) -> Result<(), Trouble> {
    let _lock = lock(&saves.scores())?;
    let mut games = saves.scored().map_err(Trouble::Scores)?;
    games.retain(|earlier| earlier.name != scored.name);
    games.push(scored);
    write(&saves.scores(), &ScoresFile { version: VERSION, games }.text())
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Scores", deny_unknown_fields)]
struct ScoresFile {
    version: u32,
    games: Vec<Scored>,
}

impl Format for ScoresFile {
    named!("Scores");
    const DEPTH: usize = 2;
}
