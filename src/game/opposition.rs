//! How far a campaign's opponent has got. An answer is ordered on one landing and in force from the next, so the
//! thief has a floor in which to change his ways or steal the orders.

use super::world::World;
use crate::content::script::Condition;
use crate::content::{Answer, Id, Opponent};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opposition {
    pub ordered: Option<Id>,
    /// Oldest first.
    pub in_force: Vec<Id>,
    /// What became, on the last floor, of the answer that was ordered before it.
    pub enforced: Option<Id>,
    pub foiled: Option<Id>,
}

impl Opposition {
    pub fn answers<'a>(&'a self, opponent: &'a Opponent) -> impl Iterator<Item = &'a Answer> {
        self.in_force.iter().filter_map(|id| opponent.answer(id))
    }

    /// As the thief leaves a floor.
    pub(super) fn advance(&mut self, opponent: &Opponent, world: &World, gives_an_order: bool) {
        let is_foiled = opponent.orders.clone().is_some_and(|orders| world.holds(&Condition::Has(orders)));
        let ordered = self.ordered.take();
        (self.enforced, self.foiled) = if is_foiled { (None, ordered) } else { (ordered, None) };
        self.in_force.extend(self.enforced.clone());
        if gives_an_order {
            let uses = |id: &&Id| world.script.counter(id);
            let open =
                opponent.answers.iter().map(|answer| &answer.id).filter(|id| !self.in_force.contains(id));
            // Among equals, the first that is written.
            self.ordered = open.filter(|id| uses(id) > 0).rev().max_by_key(uses).cloned();
        }
    }
}
