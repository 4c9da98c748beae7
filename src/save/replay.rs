//! The record of a run: every action with a checksum of the state after it, and keyframes.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checksum::checksum;
use super::format::{self, Begun, Format, RELEASE, VERSION, named};
use super::stored::{self, Flaw, Setting, Snapshot, Stores, ensure, field};
use crate::content::map::MOST_SIDE;
use crate::content::{Content, ContentFile, Diagnostics, Source, Text};
use crate::game::{Action, Game, Refusal};
use crate::grid::Size;

/// A finished replay has a keyframe after this many actions, or on a big map after one for this many cells.
const KEYFRAME_ACTIONS: usize = 100;
const KEYFRAME_CELLS: usize = 128;
/// A monster counts as so many cells, and each place on its round and its route as so many more.
const MONSTER_CELLS: usize = 64;
const PLACE_CELLS: usize = 4;

#[derive(Clone, Debug)]
pub struct Replay {
    start: Arc<Game>,
    release: Text,
    /// In order, and the first is the start.
    pub(super) keyframes: Vec<Arc<Keyframe>>,
    moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub action: Action,
    pub checksum: u32,
}

/// The whole state after so many actions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keyframe {
    pub after: usize,
    pub state: Snapshot,
}

/// The first action that no longer gives what it gave.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("turn {turn} of floor {floor} differs (action {number}, {action:?}): {difference}")]
pub struct Divergence {
    /// From 1.
    pub number: usize,
    pub action: Action,
    pub floor: u8,
    pub turn: i32,
    pub difference: Difference,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Difference {
    #[error("it is refused: {0}")]
    Refused(Refusal),
    #[error("the state after it does not have the recorded checksum")]
    Checksum,
    #[error("the state after it is not that of the recorded keyframe")]
    Keyframe,
}

impl Replay {
    /// Plays these actions from this start. Gives the first refusal, if there is one.
    pub fn of(mut game: Game, actions: impl IntoIterator<Item = Action>) -> Result<Self, Refusal> {
        let mut replay = Self::begin(&game);
        for action in actions {
            game.act(action)?;
            replay.note(action, &game);
        }
        Ok(replay.finished(&game))
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(&format::read(path)?)
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostics> {
        let ReplayFile { version: _, _begun, release, moves, keyframes, content } =
            ReplayFile::parse(source)?;
        let content = format::carried(source, &content)?;
        Self::restore(content, &release, keyframes, &moves).map_err(|flaw| format::damaged(source, &flaw))
    }

    /// The file's contents.
    pub fn text(&self) -> String {
        let (release, keyframes, moves) = self.store();
        let content = self.content().sources.clone();
        ReplayFile { version: VERSION, _begun: None, release, moves, keyframes, content }.text()
    }

    /// The release that began the recording.
    pub fn release(&self) -> &Text {
        &self.release
    }

    pub fn actions(&self) -> impl ExactSizeIterator<Item = Action> {
        self.moves.iter().map(|played| played.action)
    }

    /// Plays every action from the start under today's rules, and gives the game at the end.
    pub fn verify(&self) -> Result<Game, Divergence> {
        let mut game = self.start();
        for (number, &Move { action, checksum: recorded }) in (1..).zip(&self.moves) {
            let (floor, next_turn) = (game.world().briefing.floor, game.world().turn() + 1);
            let differs = |floor, turn, difference| Divergence { number, action, floor, turn, difference };
            game.act(action).map_err(|refusal| differs(floor, next_turn, Difference::Refused(refusal)))?;
            let (floor, turn) = (game.world().briefing.floor, game.world().turn());
            if checksum(&game) != recorded {
                return Err(differs(floor, turn, Difference::Checksum));
            }
            let keyframe = self.keyframe_by(number);
            if keyframe.after == number && !self.shows(keyframe, &game) {
                return Err(differs(floor, turn, Difference::Keyframe));
            }
        }
        Ok(game)
    }

    fn shows(&self, keyframe: &Keyframe, game: &Game) -> bool {
        let state = Snapshot::of(game);
        // An older file may write the same state in another way.
        let restored = || self.game_at(keyframe).map(|game| Snapshot::of(&game));
        keyframe.state == state || restored() == Some(state)
    }

    pub(crate) fn begin(game: &Game) -> Self {
        let start = Arc::new(game.clone());
        let mut replay =
            Self { start, release: Text::new(RELEASE), keyframes: Vec::new(), moves: Vec::new() };
        replay.pin(game);
        replay
    }

    /// Records an action that `game` has just taken. Each floor gets a keyframe, so that watching never
    /// depends on the generator.
    pub(crate) fn note(&mut self, action: Action, game: &Game) {
        self.moves.push(Move { action, checksum: checksum(game) });
        if action.enters_a_floor() {
            self.pin(game);
        }
    }

    /// Goes on recording from a loaded game, which earlier actions may not lead to if the rules have changed
    /// or the save was edited.
    pub fn resume(&mut self, game: &Game) {
        match self.moves.last() {
            None => *self = Self::begin(game),
            Some(last) if last.checksum == checksum(game) && self.release.as_str() == RELEASE => {}
            Some(_) => self.pin(game),
        }
    }

    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(crate) fn start(&self) -> Game {
        Game::clone(&self.start)
    }

    /// The last keyframe that needs no more than so many actions.
    pub(super) fn keyframe_by(&self, actions: usize) -> &Keyframe {
        &self.keyframes[self.keyframes.partition_point(|keyframe| keyframe.after <= actions) - 1]
    }

    /// Those read from a file were checked then. Only a game that an edited save led astray gives `None`.
    pub(super) fn game_at(&self, keyframe: &Keyframe) -> Option<Game> {
        keyframe.state.game(self.content()).ok()
    }

    pub(super) fn content(&self) -> &Arc<Content> {
        &self.start.view().content
    }

    pub(super) fn store(&self) -> (String, Vec<Arc<Keyframe>>, StoredMoves) {
        let store = |played: &Move| (Stores::store(&played.action, self.content()), played.checksum);
        (self.release.to_string(), self.keyframes.clone(), self.moves.iter().map(store).collect())
    }

    pub(super) fn restore(
        content: Arc<Content>,
        release: &str,
        keyframes: Vec<Arc<Keyframe>>,
        moves: &StoredMoves,
    ) -> Result<Self, Flaw> {
        let in_order = keyframes.first().is_some_and(|first| first.after == 0)
            && keyframes.is_sorted_by(|earlier, later| earlier.after < later.after);
        ensure(in_order, "keyframes", "they do not run in order from the start")?;
        let in_reach = keyframes.iter().all(|keyframe| keyframe.after <= moves.len());
        ensure(in_reach, "moves", "there are fewer than the keyframes need")?;
        let game = |index: usize| {
            keyframes[index].state.game(&content).map_err(|flaw| flaw.at(index).in_field("keyframes"))
        };
        let start = Arc::new(game(0)?);
        (1..keyframes.len()).try_for_each(|index| game(index).map(drop))?;
        // An action that is off its own floor is simply refused.
        let setting = Setting { content: &content, size: Size::new(MOST_SIDE as i32, MOST_SIDE as i32) };
        let restore = |(action, checksum): &(stored::Action, u32)| {
            Ok(Move { action: field("moves", action, setting)?, checksum: *checksum })
        };
        let moves = moves.iter().map(restore).collect::<Result<_, Flaw>>()?;
        Ok(Self { start, release: Text::new(release), keyframes, moves })
    }

    /// Makes this state the keyframe for the actions so far.
    pub(super) fn pin(&mut self, game: &Game) {
        let after = self.moves.len();
        self.keyframes.pop_if(|last| last.after == after);
        self.keyframes.push(Arc::new(Keyframe { after, state: Snapshot::of(game) }));
    }
}

pub(super) fn keyframe_interval(game: &Game) -> usize {
    let monsters = game.world().crowd.all().iter().map(|monster| {
        let steps = monster.route.as_ref().map_or(0, |route| route.steps.len());
        MONSTER_CELLS + PLACE_CELLS * (monster.beat.patrol.len() + steps)
    });
    KEYFRAME_ACTIONS.max((game.world().stage.size().area() + monsters.sum::<usize>()) / KEYFRAME_CELLS)
}

pub(super) type StoredMoves = Vec<(stored::Action, u32)>;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct ReplayFile {
    version: u32,
    #[serde(default, rename = "begun", skip_serializing)]
    _begun: Begun,
    release: String,
    moves: StoredMoves,
    keyframes: Vec<Arc<Keyframe>>,
    content: Vec<ContentFile>,
}

impl Format for ReplayFile {
    named!("Replay");
    const DEPTH: usize = 2;
}
