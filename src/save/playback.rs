//! Moving to and fro through a replay, whether or not today's rules still agree with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::checksum::checksum;
use super::replay::{Keyframe, Replay, keyframe_interval};
use super::stored::Snapshot;
use crate::game::{Event, Game};

/// A copy of the game is kept after this many actions, so that a step back replays no more than that.
const BOOKMARK_ACTIONS: usize = 25;
/// The copies hold no more cells than this between them.
const BOOKMARK_CELLS: usize = 1 << 20;

/// Where the rules have changed, the recorded actions still play, with what comes of them now, and the next
/// keyframe sets everything back as it was.
#[derive(Clone)]
pub struct Playback {
    replay: Replay,
    position: usize,
    now: Moment,
    bookmarks: BTreeMap<usize, Moment>,
}

#[derive(Clone)]
struct Moment {
    game: Game,
    is_faithful: bool,
}

impl Moment {
    fn recorded(game: Game) -> Self {
        Self { game, is_faithful: true }
    }
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        let now = Moment::recorded(replay.start());
        Self { replay, position: 0, now, bookmarks: BTreeMap::new() }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn game(&self) -> &Game {
        &self.now.game
    }

    /// How many actions have been played.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The position after the last action.
    pub fn end(&self) -> usize {
        self.replay.moves().len()
    }

    /// Whether the game is as it was recorded.
    pub fn is_faithful(&self) -> bool {
        self.now.is_faithful
    }

    /// Plays the next action, unless this is the end.
    pub fn step(&mut self) -> Option<Vec<Event>> {
        let next = *self.replay.moves().get(self.position)?;
        self.position += 1;
        let events = self.now.game.act(next.action).unwrap_or_default();
        self.now.is_faithful &= checksum(&self.now.game) == next.checksum;
        let keyframe = self.replay.keyframe_by(self.position);
        if keyframe.after == self.position
            && let Some(game) = self.replay.game_at(keyframe)
        {
            let happened = self.now.is_faithful;
            self.now = Moment::recorded(game);
            return Some(if happened { events } else { Vec::new() });
        }
        Some(events)
    }

    pub fn seek(&mut self, position: usize) {
        let position = position.min(self.end());
        let keyframe = self.replay.keyframe_by(position);
        let bookmark = self.bookmarks.range(keyframe.after..=position).next_back();
        let nearest = bookmark.map_or(keyframe.after, |(&marked, _)| marked);
        if !(nearest..=position).contains(&self.position) {
            let kept = bookmark.map(|(_, moment)| moment.clone());
            (self.position, self.now) =
                match kept.or_else(|| self.replay.game_at(keyframe).map(Moment::recorded)) {
                    Some(moment) => (nearest, moment),
                    None => (0, Moment::recorded(self.replay.start())),
                };
        }
        let room = (BOOKMARK_CELLS / self.game().world().stage.size().area()).clamp(2, 64);
        while self.position < position {
            self.step();
            let will_last = position - self.position < room * BOOKMARK_ACTIONS;
            if self.position.is_multiple_of(BOOKMARK_ACTIONS) && will_last {
                self.bookmark(room);
            }
        }
    }

    fn bookmark(&mut self, room: usize) {
        self.bookmarks.insert(self.position, self.now.clone());
        while self.bookmarks.len() > room {
            let furthest = self.bookmarks.keys().copied().max_by_key(|marked| marked.abs_diff(self.position));
            if let Some(marked) = furthest {
                self.bookmarks.remove(&marked);
            }
        }
    }
}

impl Replay {
    /// Adds keyframes at intervals and at the end, by playing it through. Leaving them until now keeps them
    /// out of every autosave.
    pub(super) fn finished(mut self, end: &Game) -> Self {
        self.pin(end);
        let mut playback = Playback::new(self.clone());
        let mut last = 0;
        while playback.step().is_some() {
            let (after, game) = (playback.position(), playback.game());
            last = last.max(playback.replay().keyframe_by(after).after);
            if after - last >= keyframe_interval(game) && playback.is_faithful() {
                self.keyframes.push(Arc::new(Keyframe { after, state: Snapshot::of(game) }));
                last = after;
            }
        }
        self.keyframes.sort_by_key(|keyframe| keyframe.after);
        self
    }
}
