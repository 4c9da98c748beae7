//! One game as its player has it. Every action comes through [`Session::act`]: a screen turns a key into an
//! [`Action`], the game plays the turn, and the replay, the log and the autosave follow, in that order.

use std::time::{Duration, Instant};

use crate::content::Id;
use crate::content::script::Trigger;
use crate::game::{Action, Audit, Event, Game, Phase, PlayerView, Refusal, TriggerState};
use crate::save::{Autosaver, Opened, Playback, Replay, Saved, Saves, Slot, Trouble};
use crate::story::{Log, Pace, Steering, Tone, arrival, narrate};

/// A game is saved this often. Saving begins with a copy of the map, so a huge one is saved after an action
/// for this many cells.
const AUTOSAVE_ACTIONS: usize = 20;
const AUTOSAVE_CELLS: usize = 10_000;

/// A game as its player has it: the view, the log and the actions, and no way to the world.
pub struct Session {
    game: Game,
    replay: Replay,
    pub log: Log,
    /// For each floor so far.
    paces: Vec<Pace>,
    /// `None` for a game that leaves nothing on disk.
    autosaver: Option<Autosaver>,
    unsaved_actions: usize,
}

/// What the debug overlay shows.
pub struct VisionReport {
    pub audit: Audit,
    pub units: usize,
    /// To cast the field of view of every unit.
    pub time: Duration,
}

impl From<Saved> for Session {
    fn from(Saved { game, replay, log, paces }: Saved) -> Self {
        Self { game, replay, log, paces, autosaver: None, unsaved_actions: 0 }
    }
}

impl Session {
    /// A game with no save, replay file or score, such as a trial of a map that is being drawn.
    pub fn new(game: Game) -> Self {
        let mut log = Log::default();
        arrival(&mut log, game.view());
        narrate(&mut log, game.view(), game.opening());
        Saved { replay: Replay::begin(&game), game, log, paces: Vec::new() }.into()
    }

    /// A new game that is saved as it goes. Once `wake` is called, [`Session::listen`] has news.
    pub fn begin(game: Game, saves: &Saves, wake: impl Fn() + Send + 'static) -> Self {
        Self::new(game).kept_in(Slot::new(saves.clone()), wake)
    }

    pub fn resume(Opened { saved, slot }: Opened, wake: impl Fn() + Send + 'static) -> Self {
        Self::from(saved).kept_in(slot, wake)
    }

    /// Saves at once, so that a folder that cannot be written comes to light before there is much to lose.
    fn kept_in(mut self, slot: Slot, wake: impl Fn() + Send + 'static) -> Self {
        self.autosaver = Some(Autosaver::new(slot, wake));
        self.autosave();
        self
    }

    /// How the turns of each floor were spent.
    pub fn paces(&self) -> &[Pace] {
        &self.paces
    }

    pub fn view(&self) -> &PlayerView {
        self.game.view()
    }

    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        self.act_by(Steering::Hand, action)
    }

    pub fn act_by(&mut self, steering: Steering, action: Action) -> Result<Vec<Event>, Refusal> {
        let (floor, turn) = (self.view().run.record.len(), self.view().tally.turns);
        let events = self.game.act(action)?;
        if self.view().tally.turns > turn {
            self.paces.resize(floor + 1, Pace::default());
            self.paces[floor].count(action, steering);
        }
        self.replay.note(action, &self.game);
        self.log.age();
        narrate(&mut self.log, self.game.view(), &events);

        self.unsaved_actions += 1;
        let is_between_floors = action.enters_a_floor() || self.view().run.phase != Phase::Sneaking;
        let interval = AUTOSAVE_ACTIONS.max(self.view().memory.size().area() / AUTOSAVE_CELLS);
        if is_between_floors || self.unsaved_actions >= interval {
            self.autosave();
        }
        Ok(events)
    }

    pub fn saved(&self) -> Saved {
        Saved {
            game: self.game.clone(),
            replay: self.replay.clone(),
            log: self.log.clone(),
            paces: self.paces.clone(),
        }
    }

    /// A replay shows what the thief never saw, so there is none until the game is over.
    pub fn replay(&self) -> Option<Replay> {
        self.view().run.ending().map(|_| self.replay.clone())
    }

    /// The floor that the thief has just got out of, from its first turn. Nothing on it is a secret any more.
    pub fn finished_floor(&self) -> Option<Playback> {
        let run = &self.view().run;
        (run.phase != Phase::Sneaking && run.record.last()?.finished).then(|| self.last_floor())
    }

    /// The game as it was when he came to the floor on which it ended.
    pub fn second_try(&self) -> Option<Game> {
        self.view().run.ending().map(|_| self.last_floor().game().clone())
    }

    fn last_floor(&self) -> Playback {
        let entered = Vec::from_iter(self.replay.actions()).into_iter().rposition(Action::enters_a_floor);
        let mut playback = Playback::new(self.replay.clone());
        playback.seek(entered.map_or(0, |index| index + 1));
        playback
    }

    /// What came before the first turn of a new game.
    pub fn opening(&self) -> &[Event] {
        self.game.opening()
    }

    /// For the author of a map. A game that is kept has no such thing.
    pub fn trigger_report(&self) -> Vec<(Trigger, TriggerState)> {
        self.game
            .reveal_triggers()
            .filter(|_| !self.is_kept())
            .map(|(trigger, state)| (trigger.clone(), state))
            .collect()
    }

    /// The counters that are above 0, on the same terms.
    pub fn counter_report(&self) -> Vec<(Id, i32)> {
        self.game.reveal_counters().filter(|_| !self.is_kept()).collect()
    }

    /// Takes back the last action of a game that is not kept, and says whether it did.
    pub fn step_back(&mut self) -> bool {
        let mut actions: Vec<_> = self.replay.actions().collect();
        if self.is_kept() || actions.pop().is_none() {
            return false;
        }
        *self = Self::new(self.replay.start());
        actions.into_iter().for_each(|action| _ = self.act(action));
        true
    }

    pub fn is_kept(&self) -> bool {
        self.autosaver.is_some()
    }

    /// Why saving fails, if it does.
    pub fn trouble(&self) -> Option<&Trouble> {
        self.autosaver.as_ref()?.trouble()
    }

    /// Notes in the log whether saving has begun or ceased to fail.
    pub fn listen(&mut self) {
        let before = self.trouble().cloned();
        self.autosaver.iter_mut().for_each(Autosaver::listen);
        match self.trouble().cloned() {
            now if now == before => {}
            Some(trouble) => self.log.add(Tone::Danger, format!("Not saved: {trouble}.")),
            None => self.log.add(Tone::Good, "Saving works again."),
        }
    }

    /// Returns once every action so far is on the disk, or cannot be put there.
    pub fn save(&mut self) -> Result<(), Trouble> {
        self.autosaver.iter_mut().for_each(Autosaver::wait);
        if self.unsaved_actions > 0 || self.trouble().is_some() {
            self.autosave();
            self.autosaver.iter_mut().for_each(Autosaver::wait);
        }
        self.trouble().cloned().map_or(Ok(()), Err)
    }

    fn autosave(&mut self) {
        self.unsaved_actions = 0;
        if let Some(mut autosaver) = self.autosaver.take() {
            autosaver.save(self.saved());
            self.autosaver = Some(autosaver);
        }
    }

    pub fn vision_report(&mut self) -> VisionReport {
        let began = Instant::now();
        self.game.recast_vision();
        VisionReport { time: began.elapsed(), audit: self.game.audit(), units: self.game.units() }
    }
}
