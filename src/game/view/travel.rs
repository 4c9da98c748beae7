//! Travel, exploring and waiting, a step at a time. They keep to shadow, stop before exposure, and say why.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{PlayerView, Tag, Watch};
use crate::content::{Id, Passage, Pickup, TerrainDef};
use crate::game::{Action, Phase, Risk, Stance};
use crate::grid::{Dir, Pos, Survey};

/// What a cell costs to walk through, in tenths of a step.
const STEP: u32 = 10;
const DIAGONAL: u32 = 1;
const UNKNOWN: u32 = 10;
const DOOR: u32 = 15;
const LIT: u32 = 40;
const PATROLLED: u32 = 10;
const PER_NOISE: u32 = 15;
const WATCHED: u32 = 200;

/// Waiting until clear minds the monsters this near, and gives up after this long.
const NEARBY: i32 = 8;
const LONGEST_WAIT: i32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Cell(Pos),
    /// Straight on, until something changes.
    Ahead(Dir),
    /// The nearest unknown ground, again and again.
    Unexplored,
    /// Nowhere: wait until those nearby have gone by.
    AllClear,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("You have arrived.")]
    Arrived,
    #[error("You have seen all that you can walk to.")]
    Explored,
    #[error("You know no way there.")]
    NoWay,
    #[error("You stop: the open ground ends here.")]
    DeadEnd,
    #[error("You stop at a side way.")]
    SideWay,
    #[error("You stop at the edge of the light.")]
    Light,
    #[error("You stop: the next step would be seen.")]
    Exposed,
    #[error("You stop: the next step would be heard.")]
    Noisy,
    #[error("You stop: the {0} is in the way.")]
    Obstructed(Id),
    #[error("You stop: the {0} comes into view.")]
    Sighted(Id),
    #[error("You stop: you spot the {0}.")]
    Found(Id),
    #[error("You stop: you have been noticed.")]
    Noticed,
    #[error("You stop to take in some advice.")]
    Advice,
    #[error("The way is clear.")]
    Clear,
    #[error("You stop waiting: you will be seen if you stay.")]
    UnsafeToWait,
    #[error("You stop waiting: they are not leaving.")]
    NeverClear,
    #[error("You have left the floor.")]
    Left,
}

#[derive(Clone, Debug)]
pub struct Journey {
    destination: Destination,
    start_turn: i32,
    met: BTreeSet<Tag>,
    known_items: BTreeSet<Pos>,
    advice_at: Option<Pos>,
}

impl Journey {
    pub fn new(view: &PlayerView, destination: Destination) -> Self {
        Self {
            destination,
            start_turn: view.tally.turns,
            met: view.monsters.iter().map(|monster| monster.tag).collect(),
            known_items: view.memory.items.keys().copied().collect(),
            advice_at: view.hint().map(|hint| hint.at),
        }
    }

    /// The next action, or why there is none.
    pub fn next(&self, view: &PlayerView) -> Result<Action, Stop> {
        if view.run.phase != Phase::Sneaking {
            return Err(Stop::Left);
        }
        if view.monsters.iter().any(|monster| monster.demeanour.contact) {
            return Err(Stop::Noticed);
        }
        let way = match self.destination {
            Destination::AllClear => return self.wait(view),
            Destination::Cell(goal) if goal == view.thief.pos => return Err(Stop::Arrived),
            Destination::Cell(goal) => view.way_to(goal).ok_or(Stop::NoWay),
            Destination::Ahead(dir) => self.ahead(view, dir).map(|next| vec![next]),
            Destination::Unexplored => view.way_to_unknown().ok_or(Stop::Explored),
        };
        self.news(view).map_or(Ok(()), Err)?;
        let next = *way?.first().ok_or(Stop::Arrived)?;
        if let Some(monster) = view.standing_at(next) {
            return Err(Stop::Obstructed(view.content.monsters[monster.demeanour.kind].id.clone()));
        }
        let action = Action::Step(Dir::toward(view.thief.pos, next).ok_or(Stop::Arrived)?);
        match view.forecast(action).filter(|forecast| forecast.to == next) {
            None => Err(Stop::NoWay),
            Some(forecast) if forecast.risk != Risk::Safe => Err(Stop::Exposed),
            // Setting out across loud ground is the player's choice, but coming to it is news.
            Some(forecast) if forecast.heard || (forecast.noise > 0 && self.comes_to_noise(view)) => {
                Err(Stop::Noisy)
            }
            Some(_) => Ok(action),
        }
    }

    fn ahead(&self, view: &PlayerView, dir: Dir) -> Result<Pos, Stop> {
        let (here, has_set_out) = (view.thief.pos, view.tally.turns > self.start_turn);
        let next = view
            .stride(here, dir)
            .filter(|&next| next == here.step(dir) && view.memory.has_room(&view.content, next));
        let next = next.ok_or(Stop::DeadEnd)?;
        let is_side_way = |side: Dir| {
            !dir.is_diagonal()
                && view.can_enter(here.step(side))
                && !view.can_enter(here.step(side).step(dir.opposite()))
        };
        match () {
            () if !has_set_out => Ok(next),
            () if view.memory.ground(&view.content, next).is_some_and(TerrainDef::is_exit) => {
                Err(Stop::DeadEnd)
            }
            () if view.cell(next).lit && !view.cell(here).lit => Err(Stop::Light),
            () if is_side_way(dir.turned(2)) || is_side_way(dir.turned(-2)) => Err(Stop::SideWay),
            () => Ok(next),
        }
    }

    fn comes_to_noise(&self, view: &PlayerView) -> bool {
        view.tally.turns > self.start_turn && view.footfall_at(view.thief.pos) == 0
    }

    fn news(&self, view: &PlayerView) -> Option<Stop> {
        let content = &view.content;
        let stranger =
            view.monsters.iter().find(|monster| monster.is_standing() && !self.met.contains(&monster.tag));
        let find = view.memory.items.iter().find(|(at, _)| !self.known_items.contains(at));
        let find: Option<&Pickup> = find.and_then(|(_, pile)| pile.first());
        (stranger.map(|monster| Stop::Sighted(content.monsters[monster.demeanour.kind].id.clone())))
            .or(find.map(|&pickup| Stop::Found(content.pickup_id(pickup).clone())))
            .or(view.hint().filter(|hint| Some(hint.at) != self.advice_at).map(|_| Stop::Advice))
    }

    fn wait(&self, view: &PlayerView) -> Result<Action, Stop> {
        let here = view.thief.pos;
        let on_the_move = view.monsters.iter().any(|monster| {
            let patrols = view.memory.acquaintance(monster.tag).is_some_and(|known| !known.patrol.is_empty());
            let stance = monster.demeanour.stance;
            stance.is_conscious()
                && (patrols || stance != Stance::Calm)
                && here.is_within(monster.pose.pos, NEARBY)
        });
        let hemmed_in = here.neighbours().any(|pos| view.cell(pos).watch >= Watch::Glimpsed);
        if view.forecast(Action::Wait).is_some_and(|forecast| forecast.risk != Risk::Safe) {
            Err(Stop::UnsafeToWait)
        } else if !on_the_move && !hemmed_in && view.footsteps.is_empty() {
            Err(Stop::Clear)
        } else if view.tally.turns - self.start_turn >= LONGEST_WAIT {
            Err(Stop::NeverClear)
        } else {
            Ok(Action::Wait)
        }
    }
}

impl PlayerView {
    /// The darkest and quietest way to a cell, or to beside it if nobody can stand there, first step first.
    /// It risks unknown ground only to reach an unknown cell.
    pub fn way_to(&self, goal: Pos) -> Option<Vec<Pos>> {
        let known = self.memory.cells.get(goal)?.is_some();
        let enterable = !known || self.can_enter(goal);
        let there = |pos: Pos| pos == goal || (!enterable && pos.steps_to(goal) == 1);
        self.way(Some(goal), there)
    }

    fn way_to_unknown(&self) -> Option<Vec<Pos>> {
        let borders_unknown = |pos: Pos| {
            let unknown = |next| self.memory.cells.get(next) == Some(&None);
            pos.neighbours().any(|next| unknown(next) && !self.memory.is_crack(&self.content, pos, next))
        };
        self.way(None, borders_unknown)
    }

    /// Where a step from a cell would lead, going by memory: the next cell, or the one beyond a window.
    pub fn stride(&self, from: Pos, dir: Dir) -> Option<Pos> {
        let (content, to) = (&*self.content, from.step(dir));
        if self.memory.ground(content, to)?.passage == Passage::Vault {
            Some(to.step(dir)).filter(|&landing| !dir.is_diagonal() && self.memory.has_room(content, landing))
        } else {
            (self.can_enter(to) && !self.memory.is_crack(content, from, to)).then_some(to)
        }
    }

    fn can_enter(&self, pos: Pos) -> bool {
        let opens = |door| self.thief.opening(&self.content, door).is_some();
        self.memory.has_room(&self.content, pos) || self.memory.ground(&self.content, pos).is_some_and(opens)
    }

    fn way(&self, goal: Option<Pos>, there: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let into_unknown = goal.is_some_and(|goal| self.memory.at(goal).is_none());
        let estimate = |pos: Pos| goal.map_or(0, |goal| STEP * (pos.steps_to(goal) as u32).saturating_sub(1));
        let patrolled: BTreeSet<Pos> =
            self.memory.acquaintances.iter().flat_map(|known| &known.patrol).copied().collect();
        let leaving = self.goals().all(|status| status.done);
        let edge = |from: Pos, dir: Dir| {
            let stride = STEP + DIAGONAL * u32::from(dir.is_diagonal());
            if self.memory.cells.get(from.step(dir))?.is_none() {
                let open = into_unknown && !self.memory.is_crack(&self.content, from, from.step(dir));
                return open.then(|| (from.step(dir), stride + UNKNOWN));
            }
            let to = self.stride(from, dir)?;
            let (cell, ground) = (self.cell(to), self.memory.ground(&self.content, to)?);
            let cost = stride
                + DOOR * u32::from(!ground.holds_thief())
                + LIT * u32::from(cell.lit || self.memory.at(to)?.lit)
                + PATROLLED * u32::from(patrolled.contains(&to))
                + PER_NOISE * self.footfall_at(to) as u32
                + WATCHED * u32::from(cell.watch >= Watch::Glimpsed || self.standing_at(to).is_some());
            // The floor is never left by accident.
            (!(leaving && ground.is_exit()) || goal == Some(to)).then_some((to, cost))
        };
        let mut end = None;
        let survey = Survey::run(self.memory.size(), [(self.thief.pos, 0)], edge, estimate, |pos, _| {
            end = there(pos).then_some(pos);
            if end.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        end.map(|end| survey.way_back(end).into_iter().rev().collect())
    }

    /// How far a step onto a remembered cell would be heard.
    pub fn footfall_at(&self, pos: Pos) -> i32 {
        let ground = self.memory.ground(&self.content, pos);
        ground.and_then(|ground| self.thief.footfall(&self.content, ground)).unwrap_or(0)
    }
}
