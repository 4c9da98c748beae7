//! A replay at one moment, with the log as it stood then.

use crate::game::{Action, Event, Game};
use crate::save::{Playback, Replay};
use crate::story::{Log, arrival, narrate};

/// After a jump, the log is told again from this many actions back.
const RETOLD: usize = 20;

pub(super) struct ReplayCursor {
    playback: Playback,
    /// The position at which each floor after the first begins.
    pub floors: Vec<usize>,
    pub log: Log,
    /// What came of the last action.
    pub events: Vec<Event>,
}

impl ReplayCursor {
    pub fn new(replay: Replay) -> Self {
        let floors = (1..)
            .zip(replay.actions())
            .filter(|&(_, action)| Action::enters_a_floor(action))
            .map(|(position, _)| position)
            .collect();
        let mut cursor =
            Self { playback: Playback::new(replay), floors, log: Log::default(), events: Vec::new() };
        cursor.seek(0);
        cursor
    }

    pub fn game(&self) -> &Game {
        self.playback.game()
    }

    pub fn position(&self) -> usize {
        self.playback.position()
    }

    pub fn end(&self) -> usize {
        self.playback.end()
    }

    pub fn is_faithful(&self) -> bool {
        self.playback.is_faithful()
    }

    pub fn seek(&mut self, position: usize) {
        let position = position.min(self.end());
        let retold_from = position.saturating_sub(RETOLD);
        if position == 0 || !(retold_from..=position).contains(&self.position()) {
            self.playback.seek(retold_from);
            (self.log, self.events) = Default::default();
            if retold_from == 0 {
                arrival(&mut self.log, self.playback.game().view());
            }
        }
        while self.position() < position {
            self.events = self.playback.step().unwrap_or_default();
            self.log.age();
            narrate(&mut self.log, self.playback.game().view(), &self.events);
        }
    }

    /// The position at which the thief is next noticed, or else the end.
    pub fn next_notice(&self) -> usize {
        let mut scout = self.playback.clone();
        let is_notice = |event: &Event| matches!(event, Event::Noticed { .. });
        while scout.step().is_some_and(|events| !events.iter().any(is_notice)) {}
        scout.position()
    }
}
