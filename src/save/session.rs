use std::time::{Duration, Instant};

use crate::game::{Action, Audit, Event, Game, PlayerView, Refusal};
use crate::story::{Log, arrival, narrate};

/// A game as its player has it: the view, the log and the actions, and no way to the world.
pub struct Session {
    game: Game,
    pub log: Log,
}

/// What the debug overlay shows.
pub struct VisionReport {
    pub audit: Audit,
    pub units: usize,
    /// To cast the field of view of every unit.
    pub time: Duration,
}

impl Session {
    pub fn new(game: Game) -> Self {
        let mut log = Log::default();
        arrival(&mut log, game.view());
        Self { game, log }
    }

    pub fn view(&self) -> &PlayerView {
        self.game.view()
    }

    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let events = self.game.act(action)?;
        self.log.age();
        narrate(&mut self.log, self.game.view(), &events);
        Ok(events)
    }

    pub fn vision_report(&mut self) -> VisionReport {
        let began = Instant::now();
        self.game.recast_vision();
        VisionReport { time: began.elapsed(), audit: self.game.audit(), units: self.game.units() }
    }
}
