//! The goals that the thief's own state does not settle: the world judges them, and he is told.

use std::sync::Arc;

use crate::content::script::AT_HEEL;
use crate::content::{Gait, Goal, Pickup, Prose};
use crate::game::Event;
use crate::game::turn::Turn;
use crate::game::world::{Briefing, Verdict, Ward, World};
use crate::grid::Pos;

impl World {
    pub fn has_met(&self, goal: &Goal) -> bool {
        match goal {
            Goal::Take(_) | Goal::Steal(_) | Goal::PullLever => self.thief.has_done(goal),
            Goal::Reach(place) => {
                self.thief.met.contains(goal)
                    || self.place(place).is_some_and(|place| place.contains(self.thief.pos))
            }
            Goal::Escort(name) => {
                self.named(name)
                    .map(|(_, it)| {
                        let gait = self.content().monsters[it.kind].gait;
                        it.ward == Some(Ward::Following)
                            && it.is_standing()
                            && self.can_reach_thief(it.pose.pos, gait, AT_HEEL)
                    })
                    .reduce(|all, one| all && one)
                    == Some(true)
            }
            Goal::Count { counter, to, .. } => self.script.counter(counter) >= *to,
            Goal::Unseen => self.tally.alarms == 0,
            Goal::NoKnockOuts => self.tally.knockouts == 0,
            Goal::Within(turns) => self.turn() <= *turns,
        }
    }

    fn can_reach_thief(&self, from: Pos, gait: Gait, steps: i32) -> bool {
        let goes_on = |to| self.stage.can_step(from, to, gait) && self.can_reach_thief(to, gait, steps - 1);
        from.steps_to(self.thief.pos) <= steps
            && (self.stage.is_beside(from, self.thief.pos) || (steps > 1 && from.neighbours().any(goes_on)))
    }

    /// Where a goal truly is. A count points at the place or the monster that has its counter's name.
    pub fn whereabouts(&self, goal: &Goal) -> Option<Pos> {
        let nearest = |places: &mut dyn Iterator<Item = Pos>| {
            places.min_by_key(|pos| pos.distance_squared(self.thief.pos))
        };
        match goal {
            Goal::Take(item) => {
                let wanted = Pickup::Item(*item);
                let lying = self.items.iter().filter(|(_, pile)| pile.contains(&wanted)).map(|(&at, _)| at);
                let carried = self.crowd.all().iter().filter(|monster| monster.holds.contains(&wanted));
                nearest(&mut lying.chain(carried.map(|monster| monster.pose.pos)))
            }
            Goal::PullLever => self.nearest_terrain(|def| def.lever().is_some()),
            Goal::Reach(name) | Goal::Escort(name) | Goal::Count { counter: name, .. } => {
                let monster = nearest(&mut self.named(name).map(|(_, monster)| monster.pose.pos));
                let place = || self.place(name).map(|place| place.centre());
                if matches!(goal, Goal::Reach(_)) { place() } else { monster.or_else(place) }
            }
            Goal::Steal(_) | Goal::Unseen | Goal::NoKnockOuts | Goal::Within(_) => None,
        }
    }
}

impl Turn<'_> {
    /// Adds a goal to the objective, unless it is there already.
    pub(super) fn assign(&mut self, goal: Goal) {
        let World { briefing, crowd, thief, .. } = &mut *self.world;
        if briefing.objective.contains(&goal) {
            return;
        }
        let alone =
            Briefing { objective: vec![goal.clone()], bonus: Vec::new(), ..Briefing::clone(briefing) };
        for monster in crowd.all_mut().iter_mut().filter(|monster| monster.ward.is_none()) {
            *monster = alone.cast(monster.clone(), self.content);
        }
        self.goals_met.insert(briefing.objective.len(), thief.has_done(&goal));
        Arc::make_mut(briefing).objective.push(goal.clone());
        self.events.push(Event::Assigned(goal));
    }

    /// Brings `Thief::met` up to date, and tells him of each change.
    pub(in crate::game) fn judge_goals(&mut self) {
        let briefing = Arc::clone(&self.world.briefing);
        for (index, goal) in briefing.goals().enumerate() {
            let is_required = index < briefing.objective.len();
            let was_met = self.goals_met[index];
            let is_met = self.world.has_met(goal);
            self.goals_met[index] = is_met;
            if !matches!(goal, Goal::Take(_) | Goal::Steal(_) | Goal::PullLever) {
                self.world.thief.mark(goal, is_met);
            }
            match (was_met, is_met) {
                _ if matches!(goal, Goal::Escort(_)) => {}
                (false, true) => {
                    self.events
                        .push(if is_required { Event::GoalDone } else { Event::BonusDone }(goal.clone()))
                }
                (true, false) if goal.is_restraint() && is_required => {
                    self.world.script.verdict = Some(Verdict::Lost(Prose::default()))
                }
                (true, false) if !is_required => self.events.push(Event::BonusLost(goal.clone())),
                _ => {}
            }
        }
    }
}
