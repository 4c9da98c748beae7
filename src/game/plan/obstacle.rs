//! The watcher who keeps a puzzle's thief from his next goal, and what would get him past.

use super::step::Order;
use super::{Plan, PlannedStep, sneak};
use crate::content::{Kind, MonsterDef};
use crate::game::action::{Action, ResolvedAction};
use crate::game::search::{Trick, Tricks, Until, Walk};
use crate::game::view::{Danger, SeenMonster};
use crate::game::world::World;
use crate::grid::Pos;

/// In turns played: to walk past after a throw, and to find a way past with one trick.
const TO_PASS: u64 = 400;
const TO_USE_A_TRICK: u64 = 1500;
/// The most ways past that are followed up, in asking whether the job can be finished.
const MOST_LEGS: usize = 12;
/// Only the quickest throws are followed up. All of them could cover a room.
const MOST_THROWS: usize = 5;

pub struct Obstacle {
    pub watcher: Kind<MonsterDef>,
    /// As far as the point shown.
    plan: Plan,
    /// The way on, past the ground that he watches.
    beyond: Until,
}

/// What a tool can do about an obstacle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counsel {
    /// The targets that serve, the quickest first.
    Throw(Vec<Pos>),
    /// It serves only from this cell.
    Stand(Pos),
    /// The mechanism or flame on this cell comes before it.
    First(Pos),
    /// The job was finished only by keeping it.
    Keep,
    NoAnswer,
}

impl Plan {
    /// The first watcher on the way from the point shown whom walking and waiting will not pass.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let (laid, view) = (self.shown(), &self.view);
        let (world, goal) = (&self.worlds[laid], view.first_aim()?);
        let way = view.way_to(goal).filter(|_| sneak::sneak(world, goal, false, laid).is_none())?;
        let rest = &way[sneak::sneak_along(world, &way, laid).1..];
        let watches = |monster: &SeenMonster, pos| view.danger_from(monster, pos) >= Danger::Glimpsed;
        let watcher_of = |pos| view.known_monsters().find(|it| watches(it, pos));
        let (first, watcher) = (0..rest.len()).find_map(|index| Some((index, watcher_of(rest[index])?)))?;
        let end = first + rest[first..].iter().take_while(|&&pos| watches(watcher, pos)).count();
        let beyond = match rest.get(end) {
            _ if end + 1 >= rest.len() && world.briefing.may_leave(&world.thief) => Until::Escaped,
            Some(&next) if watcher_of(next).is_none() => Until::On(rest[end..].to_vec()),
            _ => Until::On(rest[end - 1..].to_vec()),
        };
        Some(Obstacle { watcher: watcher.demeanour.kind, plan: self.cut_at(laid), beyond })
    }

    /// The last use of a tool before which a way to finish is found, if none is found from the point shown.
    pub fn misstep(&self) -> Option<usize> {
        let finishes = |steps| self.cut_at(steps).can_finish(&mut { MOST_LEGS });
        let sound = self.first_trouble().unwrap_or(usize::MAX).min(self.shown());
        let mut uses = (0..sound).rev().filter(|&index| self.steps[index].tool.is_some()).peekable();
        uses.peek().filter(|_| !finishes(sound))?;
        // A throw that was right may have been spoilt by what came after it.
        let last = uses.find(|&index| finishes(index))?;
        (!finishes(last + 1)).then_some(last)
    }

    fn cut_at(&self, steps: usize) -> Self {
        let mut plan = self.clone();
        plan.splice(steps, self.orders.len() - steps, []);
        plan.scrub(steps);
        plan
    }

    /// Whether the rest can be done one watcher at a time. It can miss a way.
    fn can_finish(mut self, legs: &mut usize) -> bool {
        if self.steps.iter().any(PlannedStep::goes_wrong) {
            return false;
        } else if self.steps.last().is_some_and(|step| step.is_last) {
            return true;
        } else if let Some(obstacle) = self.obstacle() {
            return obstacle.tricks().into_iter().any(|trick| obstacle.finishes_by(trick, legs));
        }
        let before = self.steps.len();
        let has_gone = self.view.first_aim().is_some_and(|goal| self.head_for(goal).is_ok());
        has_gone && self.steps.len() > before && self.can_finish(legs)
    }
}

impl Obstacle {
    pub fn counsel(&self, slot: usize, targets: impl Iterator<Item = Pos>) -> Counsel {
        let tool = Trick::Tool(self.world().thief.tools[slot].kind);
        let finishes = |way: &[Action]| self.followed_by(way).can_finish(&mut { MOST_LEGS });
        let throw = |target| Some((self.way_after(Action::Use { slot, target })?, target));
        let mut throws = Vec::from_iter(targets.filter_map(throw));
        throws.sort_by_key(|(way, target)| (way.len(), *target));
        throws.truncate(MOST_THROWS);
        let sure = Vec::from_iter(throws.iter().filter(|(way, _)| finishes(way)).map(|&(_, target)| target));
        if !sure.is_empty() {
            return Counsel::Throw(sure);
        }
        let elsewhere = self.way_by(&[tool], TO_USE_A_TRICK);
        if let Some(way) = elsewhere.as_ref().filter(|way| finishes(way)) {
            return self.first_of(way);
        }
        let mut others = self.tricks().into_iter().filter(|&other| other != Some(tool));
        if others.any(|other| self.finishes_by(other, &mut { MOST_LEGS })) {
            return Counsel::Keep;
        } else if !throws.is_empty() {
            return Counsel::Throw(throws.into_iter().map(|(_, target)| target).collect());
        }
        let far = || self.way_by(&[tool, Trick::Dash, Trick::Flame], 10 * TO_USE_A_TRICK);
        elsewhere.or_else(far).map_or(Counsel::NoAnswer, |way| self.first_of(&way))
    }

    /// What a way has him do first, up to its throw.
    fn first_of(&self, way: &[Action]) -> Counsel {
        use ResolvedAction::{Kindle, Operate, Snuff};
        if !way.iter().any(|action| matches!(action, Action::Use { .. })) {
            return Counsel::Keep;
        }
        let plan = self.followed_by(way);
        let first = plan.steps[self.plan.steps.len()..].iter().enumerate().find_map(|(index, step)| {
            match (step.action, step.resolved) {
                (Action::Use { target, .. }, _) if index == 0 => Some(Counsel::Throw(vec![target])),
                (Action::Use { .. }, _) => {
                    Some(Counsel::Stand(plan.worlds[self.plan.steps.len() + index].thief.pos))
                }
                (_, Operate(at) | Snuff(at) | Kindle(at)) => Some(Counsel::First(at)),
                _ => None,
            }
        });
        first.unwrap_or(Counsel::NoAnswer)
    }

    fn world(&self) -> &World {
        &self.plan.worlds[self.plan.steps.len()]
    }

    /// `None` stands for the mechanisms, which are no trick to the search.
    fn tricks(&self) -> Vec<Option<Trick>> {
        let tools =
            self.world().thief.tools.iter().filter(|it| it.charges > 0).map(|it| Trick::Tool(it.kind));
        let by_hand = [Trick::Flame, Trick::KnockOut, Trick::Dash, Trick::Haul];
        [None].into_iter().chain(by_hand.into_iter().chain(tools).map(Some)).collect()
    }

    fn way_after(&self, action: Action) -> Option<Vec<Action>> {
        let mut walk = Walk::new(self.world(), TO_PASS);
        walk.act(action)?;
        if !self.beyond.is_met(&walk.world) {
            walk.go(self.beyond.clone(), &Tricks::NONE, &[])?;
        }
        Some(walk.actions)
    }

    fn way_by(&self, tricks: &[Trick], budget: u64) -> Option<Vec<Action>> {
        let mut walk = Walk::new(self.world(), budget);
        walk.go(self.beyond.clone(), &Tricks::Only(tricks.to_vec()), &[])?;
        Some(walk.actions)
    }

    fn finishes_by(&self, trick: Option<Trick>, legs: &mut usize) -> bool {
        let Some(way) = (*legs > 0).then(|| self.way_by(trick.as_slice(), TO_USE_A_TRICK)).flatten() else {
            return false;
        };
        *legs -= 1;
        self.followed_by(&way).can_finish(legs)
    }

    fn followed_by(&self, way: &[Action]) -> Plan {
        let mut plan = self.plan.clone();
        let orders = way.iter().map(|&action| Order { action, is_move: false, starts_leg: true });
        plan.splice(plan.orders.len(), 0, orders);
        plan.scrub(plan.steps.len());
        plan
    }
}
