//! One game played by a bot from start to finish.

use std::collections::BTreeMap;

use super::{Bot, BotKind};
use crate::content::Id;
use crate::game::{Action, Ending, Event, FloorRecord, Game, Phase};

/// A bot that spends longer than this on one floor is stuck.
const LONGEST_FLOOR: i32 = 3000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    Won,
    Slain(Id),
    Stuck,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub fate: Fate,
    /// The floor on which it ended.
    pub floor: u8,
    pub turns: i32,
    pub alarms: i32,
    pub tools_used: BTreeMap<Id, u32>,
    pub score: i64,
    pub alert: i32,
    pub climbs: u32,
    pub floors: Vec<FloorRecord>,
    /// The health lost on each floor.
    pub wounds: Vec<i32>,
}

impl Trial {
    /// Plays the game out, after letting `dawdle` turns go by, which varies a map that has no seed.
    pub fn play(mut game: Game, kind: BotKind, dawdle: i32) -> Self {
        let mut bot = Bot::new(kind);
        let (mut tools_used, mut climbs, mut wounds) = (BTreeMap::new(), 0, Vec::new());
        let fate = loop {
            let view = game.view();
            match view.run.phase {
                Phase::Over(Ending::Escaped) => break Fate::Won,
                Phase::Over(Ending::Slain(slayer)) => {
                    break Fate::Slain(view.content.monsters[slayer].id.clone());
                }
                Phase::Over(Ending::GaveUp) => break Fate::Stuck,
                Phase::Over(Ending::Failed) => break Fate::Slain(Id::new("a failed job")),
                Phase::Sneaking | Phase::Fence(_) => {}
            }
            let action = match view.tally.turns {
                turns if turns >= LONGEST_FLOOR && view.run.phase == Phase::Sneaking => Action::GiveUp,
                turns if turns < dawdle => Action::Wait,
                _ => bot.choose(view),
            };
            let (floor, health) = (view.run.record.len(), view.thief.health);
            let Ok(events) = game.act(action) else { break Fate::Stuck };
            wounds.resize(floor + 1, 0);
            wounds[floor] += (health - game.view().thief.health).max(0);
            for event in events {
                climbs += u32::from(
                    matches!(event, Event::Vaulted { over } if game.view().content.terrain[over].is_handled()),
                );
                if let Event::Used { tool, .. } = event {
                    *tools_used.entry(game.view().content.tools[tool].id.clone()).or_default() += 1;
                }
            }
        };
        let view = game.view();
        let tallies = || view.run.record.iter().map(|floor| floor.tally);
        Self {
            fate,
            floor: view.briefing.floor,
            turns: tallies().map(|tally| tally.turns).sum(),
            alarms: tallies().map(|tally| tally.alarms).sum(),
            tools_used,
            score: view.run.score(&view.content.rules).total(),
            alert: view.alert,
            climbs,
            floors: view.run.record.clone(),
            wounds,
        }
    }
}
