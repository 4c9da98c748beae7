//! Players that are programs. A bot is handed the `PlayerView` and answers with an `Action`, as a person
//! would, so its wins say something about the game.

mod careful;
mod chart;
mod errand;
mod flight;
mod lookahead;
mod reckless;
mod report;
mod rivals;
mod shopping;
mod trial;
mod tricks;

pub use report::Report;
pub use trial::{Fate, Trial};

use crate::game::{Action, Phase, PlayerView};
use careful::Careful;
use reckless::Reckless;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    Careful,
    Reckless,
}

pub struct Bot {
    temper: Temper,
    /// Begun anew on each floor.
    plan: Option<Plan>,
}

enum Plan {
    Careful(Box<Careful>),
    Reckless(Box<Reckless>),
}

impl Bot {
    pub fn new(temper: Temper) -> Self {
        Self { temper, plan: None }
    }

    /// An action that will not be refused, while the game lasts.
    pub fn choose(&mut self, view: &PlayerView) -> Action {
        if let Phase::Fence(stock) = &view.run.phase {
            self.plan = None;
            return shopping::choose(view, stock, self.temper);
        }
        let plan = self.plan.get_or_insert_with(|| match self.temper {
            Temper::Careful => Plan::Careful(Box::new(Careful::new(view))),
            Temper::Reckless => Plan::Reckless(Box::new(Reckless::new(view))),
        });
        match plan {
            Plan::Careful(careful) => careful.choose(view),
            Plan::Reckless(reckless) => reckless.choose(view),
        }
    }
}
