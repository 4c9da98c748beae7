//! The ways to begin a game.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Play;
use crate::content::{Blueprint, Content, Diagnostics, Difficulty, Seed};
use crate::game::{Game, Outset, Stealth, Vision};
use crate::session::Session;
use crate::tui::widgets::dialog;
use crate::tui::{Context, Settings, Subject, Transition};

#[derive(Clone)]
pub enum GameSetup {
    Campaign(Outset),
    Map(Arc<Blueprint>, Difficulty),
    /// The file at this place in `tutorial/`, in order of name.
    Lesson(usize),
    /// The map in the editor.
    Trial(Arc<Blueprint>),
    Watched(Subject),
}

impl GameSetup {
    /// The night in the keep, for the usual thief.
    pub fn keep(seed: Seed, difficulty: Difficulty) -> Self {
        Self::Campaign(Outset { seed, difficulty, ..Outset::default() })
    }

    pub fn begin(self, vision: Vision, context: &Context) -> Result<Play, Diagnostics> {
        let content = &context.content;
        let on_map = |map: &Blueprint, difficulty| {
            Game::on_map(content, map, difficulty, vision)
                .map_err(|error| Diagnostics::about_file(map.name.as_str(), error))
        };
        let game = match &self {
            Self::Campaign(outset) => Game::set_out(content, outset, vision),
            Self::Map(map, _) if let Some(terms) = &map.puzzle => {
                // Par holds for the usual rules of sight alone.
                let game = Game::on_map(content, map, Difficulty::Normal, Vision::default());
                let game = game.map_err(|error| Diagnostics::about_file(map.name.as_str(), error))?;
                return Ok(Play::solving(game, map, terms, context));
            }
            Self::Map(map, difficulty) => on_map(map, *difficulty)?,
            Self::Trial(map) => return Play::trial(map, self.clone(), vision, context),
            Self::Watched(subject) => return Play::watching(subject, vision, context),
            Self::Lesson(number) => {
                let lesson = context.data.files("tutorial").into_iter().nth(*number);
                let lesson =
                    lesson.ok_or_else(|| Diagnostics::about_file("tutorial", "there is no such lesson"))?;
                on_map(&lesson.read()?.playable_map(content)?, Difficulty::Normal)?
            }
        };
        Ok(Play::kept(game, Some(self), context))
    }

    /// Begins it from another screen: `by` is [`Transition::push`] or [`Transition::switch`].
    pub fn open(self, by: fn(Play) -> Transition, context: &Context) -> Transition {
        match self.begin(context.settings.vision(), context) {
            Ok(play) => by(play),
            Err(mistakes) => dialog::message("This cannot be played", mistakes.to_string()),
        }
    }
}

impl Play {
    /// A game that is saved as it goes.
    pub(super) fn kept(game: Game, setup: Option<GameSetup>, context: &Context) -> Self {
        let waker = context.waker();
        Self::new(Session::begin(game, &context.saves_folder(), move || waker.wake()), setup)
            .offering(context)
    }
}

impl Settings {
    /// How a new game sees.
    pub fn vision(&self) -> Vision {
        Vision {
            algorithm: self.algorithm,
            stealth: if self.symmetric { Stealth::Symmetric } else { Stealth::OneWay },
        }
    }
}

/// Short enough to read out to a friend.
pub fn random_seed() -> Seed {
    Seed(RandomState::new().hash_one(SystemTime::now()) % 1_000_000)
}

/// The date in UTC as a number, such as 20261031, so that everyone has the same keep that day.
pub fn daily_seed(now: SystemTime) -> Seed {
    let stamp = humantime::format_rfc3339_seconds(now.max(UNIX_EPOCH)).to_string();
    Seed(stamp[..10].replace('-', "").parse().expect("a date is digits"))
}

/// The day fixes the thief as well as the seed.
pub fn daily(now: SystemTime, content: &Content, outset: Outset) -> Outset {
    let day = now.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() / 86_400) as usize;
    let thief = content.thieves.iter().nth(day % content.thieves.iter().count().max(1));
    Outset { seed: daily_seed(now), thief: thief.map(|(kind, _)| kind), ..outset }
}
