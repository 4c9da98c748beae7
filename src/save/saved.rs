//! A game in progress, and the file that holds it.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Replay;
use super::format::{self, Begun, Format, VERSION, named};
use super::replay::{Keyframe, StoredMoves};
use super::stored::{self, Flaw, Setting, Snapshot, Stores, field};
use crate::content::{ContentFile, Diagnostics, Source, Text};
use crate::game::{Game, Phase, PlayerView, RunKind};
use crate::story::{Log, LogLine, Pace};

/// All that is needed to go on with a game. It goes on from `game`, never by playing `replay` again.
#[derive(Clone, Debug)]
pub struct Saved {
    pub(crate) game: Game,
    pub(crate) replay: Replay,
    pub(crate) log: Log,
    pub(crate) paces: Vec<Pace>,
}

/// What a list of saves shows of one, and can read without loading it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub game: Text,
    pub progress: Text,
}

impl Label {
    fn of(view: &PlayerView) -> Self {
        let (floor, turn, difficulty) = (view.briefing.floor, view.tally.turns, view.run.difficulty);
        let (game, stage) = match view.run.kind {
            RunKind::Keep(_) => (
                format!("{}, {difficulty}", crate::story::venue(view)),
                format!("floor {floor}, turn {turn}"),
            ),
            RunKind::LoneMap => (view.briefing.name.to_string(), format!("turn {turn}")),
        };
        let progress = match view.run.phase {
            Phase::Sneaking => stage,
            Phase::Fence(_) => format!("past floor {floor}"),
            Phase::Over(_) => "ended, not yet scored".to_owned(),
        };
        Self { game: game.into(), progress: progress.into() }
    }

    pub(super) fn read(path: &Path) -> Result<Self, Diagnostics> {
        #[derive(Deserialize)]
        #[serde(rename = "Save")]
        struct Labelled {
            label: Label,
        }
        format::read(path)?.parse().map(|Labelled { label }| label)
    }
}

impl Saved {
    pub fn label(&self) -> Label {
        Label::of(self.game.view())
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(&format::read(path)?)
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostics> {
        let SaveFile { version: _, _begun, label: _, release, state, log, paces, moves, keyframes, content } =
            SaveFile::parse(source)?;
        let content = format::carried(source, &content)?;
        let restore = || {
            let game = state.game(&content).map_err(|flaw| flaw.in_field("state"))?;
            let setting = Setting { content: &content, size: game.world().stage.size() };
            let log: Vec<LogLine> = field("log", &log, setting)?;
            let paces = field("paces", &paces, setting)?;
            let mut replay = Replay::restore(Arc::clone(&content), &release, keyframes, &moves)?;
            replay.resume(&game);
            Ok(Self { game, replay, log: log.into_iter().collect(), paces })
        };
        restore().map_err(|flaw: Flaw| format::damaged(source, &flaw))
    }

    /// The file's contents.
    pub fn text(&self) -> String {
        self.text_with(&self.content_text())
    }

    /// The file's last field. It is most of the file and never changes, so one who saves often keeps it.
    pub(super) fn content_text(&self) -> String {
        format::field("content", &self.replay.content().sources, SaveFile::DEPTH)
    }

    pub(super) fn text_with(&self, content_text: &str) -> String {
        let content = self.replay.content();
        let (release, keyframes, moves) = self.replay.store();
        let file = SaveFile {
            version: VERSION,
            _begun: None,
            label: self.label(),
            release,
            state: Snapshot::of(&self.game),
            log: self.log.lines().map(|line| Stores::store(line, content)).collect(),
            paces: Stores::store(&self.paces, content),
            moves,
            keyframes,
            content: Vec::new(),
        };
        let mut text = file.text();
        text.insert_str(text.len() - ")\n".len(), content_text);
        text
    }

    /// Whether its state would pass the checks that loading makes.
    pub(super) fn is_sound(&self) -> bool {
        Snapshot::of(&self.game).game(self.replay.content()).is_ok()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct SaveFile {
    version: u32,
    #[serde(default, rename = "begun", skip_serializing)]
    _begun: Begun,
    label: Label,
    release: String,
    state: Snapshot,
    log: Vec<stored::LogLine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    paces: Vec<stored::Pace>,
    moves: StoredMoves,
    keyframes: Vec<Arc<Keyframe>>,
    #[serde(skip_serializing)]
    content: Vec<ContentFile>,
}

impl Format for SaveFile {
    named!("Save");
    const DEPTH: usize = 3;
}
