//! Players that are programs. A bot is handed the `PlayerView` and answers with an `Action`, as a person
//! would, so its wins say something about the game.

mod careful;
mod chances;
mod costs;
mod drifter;
mod flight;
mod kit;
mod lookahead;
mod reckless;
mod report;
mod rivals;
mod scheme;
mod shopping;
mod targets;
mod trial;
mod tricks;

use careful::Careful;
use reckless::Reckless;
pub use report::Report;
pub use trial::{Fate, Trial};

use crate::game::{Action, Phase, PlayerView};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotKind {
    Careful,
    Reckless,
    Drifter,
    Greedy,
    Chancer,
}

pub struct Bot {
    kind: BotKind,
    /// Begun anew on each floor.
    plan: Option<Plan>,
}

enum Plan {
    Careful(Box<Careful>),
    Reckless(Box<Reckless>),
    Drifter(Box<drifter::Drifter>),
}

impl Bot {
    pub fn new(kind: BotKind) -> Self {
        Self { kind, plan: None }
    }

    /// An action that will not be refused, while the game lasts.
    pub fn choose(&mut self, view: &PlayerView) -> Action {
        if let Phase::Fence(stock) = &view.run.phase {
            self.plan = None;
            return shopping::choose(view, stock, self.kind);
        }
        let plan = self.plan.get_or_insert_with(|| match self.kind {
            BotKind::Careful | BotKind::Greedy | BotKind::Chancer => {
                Plan::Careful(Box::new(Careful::new(view, self.kind)))
            }
            BotKind::Drifter => Plan::Drifter(Box::new(drifter::Drifter::new(view))),
            BotKind::Reckless => Plan::Reckless(Box::new(Reckless::new(view))),
        });
        match plan {
            Plan::Careful(careful) => careful.choose(view),
            Plan::Reckless(reckless) => reckless.choose(view),
            Plan::Drifter(drifter) => drifter.choose(view),
        }
    }
}
