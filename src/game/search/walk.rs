//! A long way, sought one leg at a time. That is far quicker than one search. It can miss a way, but never finds a
//! false one.

use super::query::Leeway;
use super::{Query, Tricks, Until, search};
use crate::game::Action;
use crate::game::world::World;
use crate::grid::Pos;

/// How often a thief who would be seen at his work goes round and tries again.
const TRIES: usize = 4;

/// An unnoticed thief's way so far.
#[derive(Clone)]
pub struct Walk {
    pub world: World,
    pub actions: Vec<Action>,
    /// The turns that have been played to find it.
    pub work: u64,
    budget: u64,
    leeway: Leeway,
}

impl Walk {
    /// `budget` is for each leg.
    pub fn new(world: &World, budget: u64) -> Self {
        Self { world: world.clone(), actions: Vec::new(), work: 0, budget, leeway: Leeway::None }
    }

    /// One that ends no leg in a corner from which the next could not begin.
    pub fn prudent(world: &World, budget: u64) -> Self {
        Self { leeway: Leeway::ToLeave, ..Self::new(world, budget) }
    }

    /// Changes nothing but `work` if it finds no way.
    pub fn go(&mut self, until: Until, tricks: &Tricks, forbidden: &[Pos]) -> Option<()> {
        self.go_with(self.leeway, until, tricks, forbidden)
    }

    fn go_with(&mut self, leeway: Leeway, until: Until, tricks: &Tricks, forbidden: &[Pos]) -> Option<()> {
        let query =
            Query { until, leeway, forbidden: forbidden.to_vec(), ..Query::new(tricks.clone(), self.budget) };
        let answer = search(&self.world, &query);
        self.work += answer.work;
        for action in answer.verdict.way()?.actions {
            self.world.step(action).ok()?;
            self.actions.push(action);
        }
        Some(())
    }

    /// Goes to one of some cells, and there does what `deed` gives for that cell.
    pub fn go_and(
        &mut self,
        stands: &[Pos],
        deed: &dyn Fn(Pos) -> Option<Action>,
        tricks: &Tricks,
        forbidden: &[Pos],
    ) -> Option<()> {
        let leeway = if self.leeway == Leeway::None { Leeway::None } else { Leeway::ToActAndLeave };
        for _ in 0..TRIES {
            self.go_with(leeway, Until::On(stands.to_vec()), tricks, forbidden)?;
            if self.act(deed(self.world.thief.pos)?).is_some() {
                return Some(());
            }
        }
        None
    }

    /// Changes nothing if he would be noticed.
    pub fn act(&mut self, action: Action) -> Option<()> {
        let mut after = self.world.clone();
        after.step(action).ok().filter(|outcome| outcome.notices.is_empty())?;
        self.world = after;
        self.actions.push(action);
        Some(())
    }
}
