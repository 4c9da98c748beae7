//! What is where in the saves folder. Each game has a folder of its own, so a new game never takes the
//! place of another, be that damaged, newer or in play elsewhere.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Label;
use crate::content::{Diagnostics, Id, Text};
use crate::game::{PlayerView, RunKind};

pub(super) const SAVE: &str = "save.ron";
/// A second copy of the last save that passed the checks that loading makes.
pub(super) const SPARE: &str = "spare.ron";
pub(super) const LOCK: &str = "lock";

#[derive(Clone, Debug)]
pub struct Saves(PathBuf);

impl Saves {
    pub fn new(folder: &Path) -> Self {
        Self(folder.to_owned())
    }

    /// Runs in the keep, and then games on lone maps, each with the last played first.
    pub fn games(&self) -> Vec<SaveEntry> {
        let save_entry = |entry: fs::DirEntry| {
            let modified = |file| fs::metadata(entry.path().join(file)).and_then(|file| file.modified());
            let saved_at = modified(SAVE).or_else(|_| modified(SPARE)).ok()?;
            Some(SaveEntry { saves: self.clone(), name: entry.file_name().into_string().ok()?, saved_at })
        };
        let entries = fs::read_dir(self.games_folder()).into_iter().flatten().flatten();
        let mut games: Vec<_> = entries.filter_map(save_entry).collect();
        games.sort_by_cached_key(|game| {
            Reverse((
                !game.name.splitn(3, '-').nth(2).is_some_and(|slug| slug.starts_with("map")),
                game.saved_at,
                game.name.clone(),
            ))
        });
        games
    }

    /// The game there that was played last.
    pub fn latest(&self, place: &SaveGroup) -> Option<SaveEntry> {
        self.games().into_iter().find(|game| game.is_at(place))
    }

    /// A name from the scores is anyone's text, so it is never taken for a path.
    pub fn replay(&self, name: &str) -> PathBuf {
        let name = name.replace(['/', '\\', ':'], "-");
        self.0.join("replays").join(format!("{name}.ron"))
    }

    pub fn summary(&self, name: &str) -> PathBuf {
        self.replay(name).with_extension("txt")
    }

    pub(super) fn scores(&self) -> PathBuf {
        self.0.join("scores.ron")
    }

    pub(super) fn puzzles(&self) -> PathBuf {
        self.0.join("puzzles.ron")
    }

    pub(super) fn games_folder(&self) -> PathBuf {
        self.0.join("games")
    }
}

/// Where a game is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveGroup {
    Keep,
    /// Another campaign than the night in the keep.
    Campaign(Id),
    Map {
        name: Text,
        origin: Text,
    },
}

impl SaveGroup {
    const LONGEST_NAME: usize = 40;

    pub fn of(view: &PlayerView) -> Self {
        match view.run.kind {
            RunKind::Keep(_) => view.run.campaign.clone().map_or(Self::Keep, Self::Campaign),
            RunKind::LoneMap => {
                Self::Map { name: view.briefing.name.clone(), origin: view.briefing.origin.clone() }
            }
        }
    }

    /// The name of a game begun here at that time, such as `20261031-213000-map-gatehouse`.
    pub(super) fn name_at(&self, time: SystemTime) -> String {
        format!("{}-{}", timestamp(time).replace(['-', ':', 'Z'], "").replace('T', "-"), self.slug())
    }

    /// Readable words, and a number that tells apart all that the words lose.
    fn slug(&self) -> String {
        let whole = match self {
            Self::Keep => return self.words(),
            Self::Campaign(id) => id.to_string(),
            Self::Map { name, origin } => format!("{name}\n{origin}"),
        };
        let number = whole
            .bytes()
            .fold(0x811c_9dc5_u32, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        format!("{}_{number:08x}", self.words())
    }

    fn words(&self) -> String {
        let (sort, name) = match self {
            Self::Keep => return "keep".to_owned(),
            Self::Campaign(id) => ("campaign", id.as_str()),
            Self::Map { name, .. } => ("map", name.as_str()),
        };
        let name: String = name.to_lowercase().chars().take(Self::LONGEST_NAME).collect();
        let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        words.fold(sort.to_owned(), |slug, word| slug + "-" + word)
    }
}

/// In UTC, such as `2026-10-31T21:30:00Z`.
pub(super) fn timestamp(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time.max(SystemTime::UNIX_EPOCH)).to_string()
}

/// A saved game that has not been opened, and so may be damaged or in play.
#[derive(Clone, Debug)]
pub struct SaveEntry {
    pub(super) saves: Saves,
    pub name: String,
    pub saved_at: SystemTime,
}

impl SaveEntry {
    /// Goes by the name, which even a damaged save has.
    pub fn is_at(&self, place: &SaveGroup) -> bool {
        let slug = self.name.splitn(3, '-').nth(2);
        // Version 1 named a folder by the words alone.
        let is_namesake = || matches!(place, SaveGroup::Map { name, .. } if self.label().map_or(true, |label| label.game == *name));
        slug == Some(&place.slug()) || (slug == Some(&place.words()) && is_namesake())
    }

    pub fn path(&self) -> PathBuf {
        self.folder().join(SAVE)
    }

    pub fn label(&self) -> Result<Label, Diagnostics> {
        Label::read(&self.path())
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.saves.games_folder().join(&self.name)
    }
}
