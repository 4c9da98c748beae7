//! What is foretold: the triggers that the thief knows of from the start, and when each is due.

use crate::content::Text;
use crate::content::script::{Condition, Consequence, Trigger, When};
use crate::game::turn::Turn;
use crate::game::world::World;
use crate::grid::Area;

/// He knows the rounds of no more than this many who are yet to come.
const MOST_SENT: usize = 16;

/// Something that is still to happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tick {
    /// How many more turns are played before it has happened. `None` while it waits for its event.
    pub turns: Option<i32>,
    pub when: When,
    /// A clause, such as "the porter locks the garden door".
    pub text: Text,
    pub place: Option<Area>,
}

impl Tick {
    pub fn coincides(&self, other: &Self) -> bool {
        self.turns == other.turns && (self.turns.is_some() || self.when == other.when)
    }
}

impl World {
    /// Soonest first, and then those that wait for an event.
    pub fn clock(&self) -> Vec<Tick> {
        let (state, now) = (&self.script, self.turn());
        let mut ticks = Vec::new();
        for &index in &state.script.foretold {
            let trigger = &state.script.written.triggers[index];
            let delay = trigger.delay.get();
            let due = match (state.pending.get(&index), &trigger.when) {
                (Some(&due), _) => Some(due),
                _ if !trigger.repeat && state.fired.contains_key(&index) => continue,
                (_, When::Turn(turn)) if turn.get() <= now => continue,
                _ if trigger.given.iter().any(|it| self.is_forestalled(it)) => continue,
                (_, When::Turn(turn)) => Some(turn.get() + delay),
                (_, When::Every(period)) => Some((now / period.get() + 1) * period.get() + delay),
                // A countdown is announced as it begins.
                _ if delay > 0 => continue,
                _ => None,
            };
            ticks.push(Tick {
                turns: due.map(|due| due - now),
                when: trigger.when.clone(),
                text: trigger.foretold.clone(),
                place: self.scene_of(trigger),
            });
        }
        ticks.sort_by_key(|tick| tick.turns.unwrap_or(i32::MAX));
        ticks
    }

    /// A copy without the thief, and with everybody whom it is foretold will be sent.
    pub fn with_those_foretold(&self) -> Option<Self> {
        let script = &self.script.script;
        let foretold = script.foretold.iter().flat_map(|&index| &script.written.triggers[index].then);
        let mut sendings =
            foretold.filter(|it| matches!(it, Consequence::Send(_))).take(MOST_SENT).peekable();
        sendings.peek()?;
        let mut later = self.clone();
        later.thief.pos = Self::OFFSTAGE;
        let mut turn = Turn::new(self.content(), &mut later);
        sendings.for_each(|it| _ = turn.bring_about(it));
        Some(later)
    }

    /// Whether it fails now, and nothing that he can go and do would change that. A thing that he has yet to find
    /// forestalls nothing.
    fn is_forestalled(&self, condition: &Condition) -> bool {
        let is_settled = |it: &Condition| matches!(it, Condition::AtLeast(..) | Condition::Tonight(_));
        match condition {
            Condition::Not(it) => (is_settled(it) || matches!(**it, Condition::Has(_))) && self.holds(it),
            it => is_settled(it) && !self.holds(it),
        }
    }

    /// The first place that it changes, unless that is the whole floor.
    fn scene_of(&self, trigger: &Trigger) -> Option<Area> {
        let area = trigger.then.iter().find_map(|consequence| match consequence {
            Consequence::Terrain(place, _)
            | Consequence::Change(place, ..)
            | Consequence::Light(place)
            | Consequence::Douse(place)
            | Consequence::Noise(place, _)
            | Consequence::Post(_, place)
            | Consequence::Put(place, _)
            | Consequence::Remove(place) => Some(self.place(place)?.first()),
            Consequence::Send(patrol) => Some(self.place(&patrol.from)?.first()),
            Consequence::Spawn(monster) => Some(Area::around(monster.at, 0)),
            Consequence::Patrol(_, stops) => Some(Area::around(*stops.first()?, 0)),
            _ => None,
        });
        area.filter(|area| area.size != self.stage.size())
    }
}
