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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Step(Pos),
    /// It is there, or as near as it can get.
    Arrived,
    Hesitating,
}

pub struct Planner<'a> {
    stage: &'a Stage,
    budget: i32,
}

impl<'a> Planner<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self { stage, budget: TURN_BUDGET }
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
        // Patrols are never held back, or they could not be learned.
        let rationed = off_patrol || monster.wary;
        let steps = match self.straight(here, gait, goal) {
            Some(steps) => steps,
            None if rationed && self.budget <= 0 => return Progress::Hesitating,
            None => self.search(here, gait, goal, if off_patrol { OFF_PATROL_LIMIT } else { i32::MAX }),
        };
        let progress = steps.last().map_or(Progress::Arrived, |&next| Progress::Step(next));
        monster.route = (!steps.is_empty()).then_some(Route { goal, steps });
        progress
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
        self.budget = self.budget.saturating_sub(visited);
        search.way_back(nearest)
    }
}
