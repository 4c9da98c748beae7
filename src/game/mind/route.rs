//! Finding the way. A monster keeps its route while it serves, so most turns plan nothing.

use std::ops::ControlFlow;

use crate::content::Gait;
use crate::game::world::{Monster, Route, Stage};
use crate::grid::{Dir, PathSearch, Pos, line};

const STRAIGHT: u32 = 2;
const DIAGONAL: u32 = 3;
/// Monsters go round a bush if it is little trouble.
const THROUGH_COVER: u32 = 6;

/// The cells that one turn may search for monsters off their beat. Once it is spent the rest hesitate for
/// a turn, which bounds the cost of fifty hunters all losing their way at once.
const TURN_BUDGET: i32 = 600;
/// A monster off its patrol gives up on a way that takes more searching than this.
const OFF_PATROL_LIMIT: i32 = 900;
/// The same two for patrols. No floor of an ordinary size comes near them.
const PATROL_BUDGET: i32 = 100_000;
pub const PATROL_LIMIT: i32 = 30_000;
/// Of a route longer than this, only the first stretch is kept, since every save holds every route.
const LONGEST_ROUTE: usize = 256;
const STRETCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Step(Pos),
    /// It is there, or as near as it can get.
    Arrived,
    Hesitating,
}

pub struct Planner<'a> {
    stage: &'a Stage,
    /// The cells searched this turn.
    searched: i32,
    /// The cells of the straight lines tried this turn.
    traced: i32,
}

impl<'a> Planner<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self { stage, searched: 0, traced: 0 }
    }

    pub fn advance(&mut self, monster: &mut Monster, gait: Gait, goal: Pos) -> Progress {
        let here = monster.pose.pos;
        if here == goal || gait == Gait::Rooted {
            monster.route = None;
            return Progress::Arrived;
        }
        if let Some(route) = &mut monster.route {
            route.steps.pop_if(|step| *step == here);
            // A goal that has moved a little needs no new route until the monster is close.
            let near_enough = 3 * route.goal.steps_to(goal) as usize <= route.steps.len();
            match route.steps.last() {
                _ if route.goes_on && route.steps.len() <= 1 => {}
                None if route.goal == goal => {
                    monster.route = None;
                    return Progress::Arrived;
                }
                Some(&next)
                    if near_enough && here.steps_to(next) == 1 && self.stage.can_step(here, next, gait) =>
                {
                    return Progress::Step(next);
                }
                _ => {}
            }
        }
        let off_patrol =
            monster.ward.is_none() && (monster.belief().is_some() || monster.beat.is_elsewhere_than(goal));
        // Patrols are held back only when a turn would otherwise stall, or they could not be learned.
        if self.searched + self.traced >= PATROL_BUDGET && !off_patrol {
            return Progress::Hesitating;
        }
        let rationed = off_patrol || monster.wary;
        self.traced += here.steps_to(goal);
        let mut steps = match self.straight(here, gait, goal) {
            Some(steps) => steps,
            None if rationed && self.searched >= TURN_BUDGET => return Progress::Hesitating,
            None => self.search(here, gait, goal, if off_patrol { OFF_PATROL_LIMIT } else { PATROL_LIMIT }),
        };
        let goes_on = steps.len() > LONGEST_ROUTE;
        if goes_on {
            steps = steps.split_off(steps.len() - STRETCH);
        }
        let progress = steps.last().map_or(Progress::Arrived, |&next| Progress::Step(next));
        monster.route = (!steps.is_empty()).then_some(Route { goal, steps, goes_on });
        progress
    }

    /// Whether a patrol would give up the search for this way before finding it.
    pub fn is_too_far(&mut self, from: Pos, gait: Gait, goal: Pos) -> bool {
        let before = self.searched;
        self.traced += from.steps_to(goal);
        self.straight(from, gait, goal).is_none()
            && self.search(from, gait, goal, PATROL_LIMIT).first() != Some(&goal)
            && self.searched - before >= PATROL_LIMIT
    }

    /// The cells that it has looked at.
    pub fn effort(&self) -> i32 {
        self.searched + self.traced
    }

    fn straight(&self, from: Pos, gait: Gait, goal: Pos) -> Option<Vec<Pos>> {
        let mut steps = Vec::new();
        let mut last = from;
        for pos in line(from, goal).skip(1) {
            if !self.stage.can_step(last, pos, gait) || (pos != goal && self.stage.is_cover(pos)) {
                return None;
            }
            steps.push(pos);
            last = pos;
        }
        steps.reverse();
        Some(steps)
    }

    fn search(&mut self, from: Pos, gait: Gait, goal: Pos, limit: i32) -> Vec<Pos> {
        let stage = self.stage;
        let edge = |pos: Pos, dir: Dir| {
            let to = pos.step(dir);
            let stride = if dir.is_diagonal() { DIAGONAL } else { STRAIGHT };
            stage
                .can_step(pos, to, gait)
                .then(|| (to, stride + if stage.is_cover(to) { THROUGH_COVER } else { 0 }))
        };
        let estimate = |pos: Pos| {
            let (dx, dy) = (pos.x.abs_diff(goal.x), pos.y.abs_diff(goal.y));
            STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
        };
        let enterable = stage.admits(goal, gait);
        let (mut nearest, mut visited) = (from, 0);
        let search = PathSearch::run(stage.size(), [(from, 0)], edge, estimate, |pos, _| {
            visited += 1;
            let there = pos == goal || (!enterable && stage.is_beside(pos, goal));
            if there || estimate(pos) < estimate(nearest) {
                nearest = pos;
            }
            if there || visited >= limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.searched += visited;
        search.way_back(nearest)
    }
}
