//! Picks a move by searching a few turns of time and place: the forecast for the first, and the real rules on
//! what he knows for the rest.

use super::costs::{CostMap, DistanceMap, STEP};
use super::rivals::{HORIZON, Rivals};
use crate::content::TerrainTrait;
use crate::fov::symmetric_line;
use crate::game::{Action, Forecast, Manner, PlayerView, ResolvedAction, Risk, Stance};
use crate::grid::{Area, Dir, Pos, Window};

/// What each mishap is worth going round, in the cost map's costs.
const GLIMPSED: u32 = 350;
const CAUGHT: u32 = 900;
const CHASED: u32 = 45;
const HURT: u32 = 2500;
const HEARD: u32 = 160;
const CORNERED: u32 = 500;
const NEAR_A_WALKER: u32 = 25;
const NEAR_FOOTSTEPS: u32 = 60;
const BREATH: u32 = 45;
const KNOCK_OUT: u32 = 60;
/// For a cell beyond the distances.
const ASTRAY: u32 = 250;

pub struct Lookahead<'a> {
    view: &'a PlayerView,
    costs: &'a CostMap,
    distances: Option<&'a DistanceMap>,
    rivals: &'a Rivals,
    /// The share, out of 100, that it still cares about being noticed.
    caution: u32,
    /// For each turn ahead, the least cost of going on from each cell.
    values: [Window<Option<u32>>; HORIZON],
    /// For each turn ahead, the danger in each cell, standing and moving.
    dangers: [Window<[Option<u32>; 2]>; HORIZON],
}

impl<'a> Lookahead<'a> {
    pub fn new(
        view: &'a PlayerView,
        costs: &'a CostMap,
        distances: Option<&'a DistanceMap>,
        rivals: &'a Rivals,
        caution: u32,
    ) -> Self {
        let area = |ahead: usize| {
            Area::around(view.thief.pos, view.thief.abilities(&view.content).dash_cells + ahead as i32 + 1)
        };
        Self {
            view,
            costs,
            distances,
            rivals,
            caution,
            values: std::array::from_fn(|ahead| Window::new(area(ahead))),
            dangers: std::array::from_fn(|ahead| Window::new(area(ahead))),
        }
    }

    pub fn best(&mut self) -> Action {
        let here = self.view.thief.pos;
        let threatened = self.rivals.all.iter().any(|rival| rival.poses[0].pos.steps_to(here) <= 10);
        let dashes = Dir::ALL.into_iter().filter(|&dir| threatened || self.costs.stride(here, dir).is_none());
        let actions: Vec<_> = [Action::Wait]
            .into_iter()
            .chain(Dir::ALL.map(Action::Step))
            .chain(dashes.map(Action::Dash))
            .collect();
        let scored = actions.into_iter().filter_map(|action| {
            let forecast = self.view.forecast(action)?;
            Some((self.score(&forecast, action)?, action))
        });
        scored.min_by_key(|(score, _)| *score).map_or(Action::Wait, |(_, action)| action)
    }

    fn score(&mut self, forecast: &Forecast, action: Action) -> Option<u32> {
        let (effort, onward_from) = match forecast.resolved {
            ResolvedAction::Go { manner: Manner::Dash | Manner::Slip, to } => {
                (BREATH + self.cared(8 * forecast.noise as u32), to)
            }
            ResolvedAction::Wait | ResolvedAction::Go { .. } => (0, forecast.to),
            // The way goes on over the body.
            ResolvedAction::KnockOut(at) => (KNOCK_OUT, at),
            // A climber looks over a wall, and is across it a turn later.
            ResolvedAction::Peep(wall) => match action {
                Action::Step(dir) => (2 * STEP, wall.step(dir)),
                _ => return None,
            },
            ResolvedAction::Operate(_)
            | ResolvedAction::Haul { .. }
            | ResolvedAction::Close(_)
            | ResolvedAction::Snuff(_)
            | ResolvedAction::Kindle(_)
            | ResolvedAction::PullLever(_)
            | ResolvedAction::Drink(_)
            | ResolvedAction::Rob(_)
            | ResolvedAction::Use { .. } => return None,
        };
        let hunted =
            self.view.monsters.iter().any(|m| m.demeanour.contact && m.demeanour.stance == Stance::Hunting);
        let exposure = match forecast.worst() {
            Risk::Safe => 0,
            Risk::Caught if hunted => CHASED,
            Risk::Glimpsed => self.cared(GLIMPSED),
            Risk::Caught => self.cared(CAUGHT),
        };
        let heard = if forecast.heard && !hunted { self.cared(HEARD) } else { 0 };
        let hurt = HURT * u32::from(forecast.hurt);
        let exposure = exposure + self.footsteps_near(forecast.to, false);
        Some(effort + exposure + heard + hurt + self.costs.cost(forecast.to) + self.value(0, onward_from))
    }

    /// The least cost of going on from a cell in which the thief stands after this many further turns.
    fn value(&mut self, ahead: usize, pos: Pos) -> u32 {
        let remaining = self.remaining(pos);
        let leaves = remaining == 0 && self.view.memory.exit == Some(pos);
        if ahead + 1 == HORIZON || self.rivals.all.is_empty() || leaves {
            return remaining;
        }
        if remaining == 0 {
            // The target is done, and all that matters is having somewhere to go next.
            let onward = Dir::ALL.map(|dir| self.costs.stride(pos, dir)).into_iter().flatten().chain([pos]);
            return onward.map(|to| self.danger(ahead + 1, to, to != pos)).min().unwrap_or(0);
        }
        match self.values[ahead].get(pos) {
            Some(&Some(known)) => return known,
            None => return remaining + ASTRAY,
            Some(None) => {}
        }
        let mut next: [_; 9] = std::array::from_fn(|index| {
            let to = Dir::ALL.get(index).map_or(Some((pos, 0)), |&dir| self.costs.edge(pos, dir));
            to.map(|(to, extra)| (extra + self.costs.cost(to) + self.remaining(to), to))
        });
        next.sort_unstable();
        let mut best = u32::MAX;
        // Danger only adds to the cost map's cost, so the rest cannot win once that alone is too much.
        for (least, to) in next.into_iter().flatten() {
            if least >= best {
                break;
            }
            let at_least = least + self.danger(ahead + 1, to, to != pos);
            if at_least < best {
                best = best.min(at_least - self.remaining(to) + self.value(ahead + 1, to));
            }
        }
        self.values[ahead].get_mut(pos).into_iter().for_each(|value| *value = Some(best));
        best
    }

    fn remaining(&self, pos: Pos) -> u32 {
        let Some(distances) = self.distances else { return STEP };
        distances
            .cost_from(pos)
            .unwrap_or_else(|| distances.cost_from(self.view.thief.pos).unwrap_or(0) + ASTRAY)
    }

    fn danger(&mut self, ahead: usize, pos: Pos, moved: bool) -> u32 {
        if let Some(known) = self.dangers[ahead].get(pos).and_then(|both| both[usize::from(moved)]) {
            return known;
        }
        let danger = self.reckon_danger(ahead, pos, moved);
        self.dangers[ahead].get_mut(pos).into_iter().for_each(|both| both[usize::from(moved)] = Some(danger));
        danger
    }

    fn reckon_danger(&self, ahead: usize, pos: Pos, moved: bool) -> u32 {
        let (view, content) = (self.view, &*self.view.content);
        let Some(ground) = view.memory.ground(content, pos) else { return 0 };
        let is_hidden = ground.has(&TerrainTrait::Hides);
        let is_lit = view.memory.at(pos).is_some_and(|cell| cell.lit);
        let notices = self.rivals.foresight.notices(ahead, pos, moved);

        let mut worst = self.footsteps_near(pos, is_hidden);
        for rival in &self.rivals.all {
            let (pose, stance) = (rival.poses[ahead], rival.demeanour.stance);
            let def = &content.monsters[rival.demeanour.kind];
            let hunting = stance == Stance::Hunting;
            let notice = notices.iter().find(|(tag, _)| *tag == rival.tag);
            let gains_on_him = || {
                rival.poses[0].pos.steps_to(pos) <= ahead as i32 + 1
                    && symmetric_line(view.opacity(), pose.pos, pos)
            };
            let danger = if hunting && rival.demeanour.contact && def.blow().is_some() && gains_on_him() {
                CORNERED
            } else if pose.pos == pos {
                self.cared(CAUGHT)
            } else if let Some((_, notice)) = notice {
                match notice.risk {
                    _ if hunting && def.shot_range().is_some() => CORNERED / 2,
                    _ if hunting && rival.demeanour.contact => CHASED,
                    Risk::Caught => self.cared(CAUGHT),
                    _ => self.cared(GLIMPSED),
                }
            } else if !rival.settled && !is_hidden && pose.pos.steps_to(pos) <= if is_lit { 5 } else { 2 } {
                self.cared(NEAR_A_WALKER * if stance.is_alarmed() { 3 } else { 1 })
            } else {
                0
            };
            worst = worst.max(if rival.in_view || rival.settled { danger } else { danger / 2 });
        }
        // Guesses further ahead are worth less.
        worst * (2 * HORIZON - ahead) as u32 / (2 * HORIZON) as u32
    }

    fn footsteps_near(&self, pos: Pos, hidden: bool) -> u32 {
        let near = !hidden && self.view.heard().any(|at| at.steps_to(pos) <= 2);
        self.cared(NEAR_FOOTSTEPS * u32::from(near))
    }

    fn cared(&self, cost: u32) -> u32 {
        cost * self.caution / 100
    }
}
