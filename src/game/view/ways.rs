//! The darkest and quietest ways across what the thief remembers.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{Danger, Destination, PlayerView, Stop};
use crate::content::{Access, Goal, Id, Passage, Pickup, TerrainDef, TerrainTrait, movement};
use crate::game::Ward;
use crate::grid::{Dir, PathSearch, Pos};

/// What a cell costs to walk through, in tenths of a step.
const STEP: u32 = 10;
const DIAGONAL: u32 = 1;
const UNKNOWN: u32 = 10;
const DOOR: u32 = 15;
/// A long way round the light would lead through ground that he knows less well.
const LIT: u32 = 12;
const PATROLLED: u32 = 10;
/// A diagonal past a cell that he has not seen may be a crack, and a plan takes it for one.
const MAY_BE_SHUT: u32 = 100;
const PER_NOISE: u32 = 15;
const WATCHED: u32 = 200;
const OCCUPIED: u32 = 5 * WATCHED;
/// A wire, a weighty thing or a gap that loses a follower is on the way only if there is no other.
const HAZARD: u32 = 100_000;

/// A search that takes in more cells than this settles for a good way in place of the best.
const THOROUGH_CELLS: u32 = 12_000;
const HASTE: u32 = 4;

/// What a way may cross, besides the ground that he knows he can walk.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Over {
    Known,
    Unknown,
    Obstacles,
}

impl PlayerView {
    /// The darkest and quietest way to a cell, or to beside it if nobody can stand there, first step first.
    /// It risks unknown ground only to reach an unknown cell.
    pub fn way_to(&self, goal: Pos) -> Option<Vec<Pos>> {
        self.way_by(goal, if self.memory.cells.get(goal)?.is_some() { Over::Known } else { Over::Unknown })
    }

    /// The same, or else a way that is yet to be found, unless he knows what bars it.
    pub(super) fn way_toward(&self, goal: Pos) -> Option<Vec<Pos>> {
        self.way_to(goal)
            .or_else(|| self.way_by(goal, Over::Unknown).filter(|_| self.why_no_way(goal) == Stop::NoWay))
    }

    /// What keeps him from a cell to which he knows no way.
    pub fn why_no_way(&self, goal: Pos) -> Stop {
        let way = self.way_by(goal, Over::Obstacles).unwrap_or_default();
        let obstacle = way.into_iter().find(|&pos| !self.can_enter(pos));
        let Some((at, ground)) = obstacle.and_then(|at| Some((at, self.memory.ground(&self.content, at)?)))
        else {
            return Stop::NoWay;
        };
        let works_it = self.mechanisms().into_iter().filter(|it| it.targets.contains(&at)).map(|it| it.at);
        let at_hand = |it: Pos| self.way_to(it).map(|way| way.len());
        // Of those to which he knows no way, one just behind the barrier is the least use.
        let works_it =
            works_it.min_by_key(|&it| (at_hand(it).unwrap_or(usize::MAX), -it.distance_squared(at)));
        // A latch on his own side is better news than a key.
        let lock = ground.lock().filter(|_| works_it.and_then(at_hand).is_none());
        let device =
            works_it.and_then(|it| Some((self.name_at(it)?.clone(), Dir::toward(self.thief.pos, it)?)));
        match (lock, device) {
            (Some((key, _)), _) => Stop::Locked(key.clone()),
            (None, Some((device, side))) => Stop::Wired { barrier: ground.id.clone(), device, side },
            (None, None) => Stop::Barred(ground.id.clone()),
        }
    }

    /// Whether walking into a cell that he cannot enter does anything.
    pub fn can_be_worked(&self, pos: Pos) -> bool {
        let is_a_device = |ground: &TerrainDef| {
            ground.traits.iter().any(|it| matches!(it, TerrainTrait::Lever(_) | TerrainTrait::Heals { .. }))
        };
        self.memory.has_lamp_in_the_way(&self.content, pos)
            || self.briefing.handles.iter().any(|area| area.contains(pos))
            || self.memory.ground(&self.content, pos).is_some_and(is_a_device)
    }

    /// The lamp that he remembers on a cell, or else its ground.
    pub fn name_at(&self, pos: Pos) -> Option<&Id> {
        let lamp = self.memory.lamps.get(&pos).map(|lamp| &self.content.lights[lamp.kind].id);
        lamp.or(self.memory.ground(&self.content, pos).map(|ground| &ground.id))
    }

    /// Somebody who follows him and could not make this move, and the ground that is in her way.
    pub(super) fn leaves_behind(&self, from: Pos, to: Pos) -> Option<(&Id, &Id)> {
        let follower = self.known_monsters().find(|it| it.demeanour.ward == Some(Ward::Following))?;
        let def = &self.content.monsters[follower.demeanour.kind];
        let ground = self.memory.ground(&self.content, from.step(Dir::toward(from, to)?))?;
        let opens = self.thief.abilities(&self.content).opening(ground).is_some();
        (!ground.admits(def.gait) && !opens).then_some((&def.id, &ground.id))
    }

    fn way_by(&self, goal: Pos, over: Over) -> Option<Vec<Pos>> {
        let enterable = self.memory.cells.get(goal)?.is_none() || self.can_enter(goal);
        let is_beside = |pos: Pos| pos.steps_to(goal) == 1 && !self.memory.is_crack(&self.content, pos, goal);
        self.way(Some(goal), over, |pos| pos == goal || (!enterable && is_beside(pos)))
    }

    /// Where he should go next: to each goal not yet done, or else to the way out.
    pub fn aims(&self) -> Vec<Pos> {
        if self.goals().all(|status| status.done) {
            return Vec::from_iter(self.memory.exit);
        }
        self.goals().filter(|status| !status.done).filter_map(|status| status.lead).collect()
    }

    /// The nearest of them to which he knows a way. A lever comes before the rest, since they may lie behind its gate.
    pub fn first_aim(&self) -> Option<Pos> {
        let mut aims = self.aims();
        let is_lever = |aim: Pos| self.goals().any(|it| it.goal == Goal::PullLever && it.lead == Some(aim));
        aims.sort_by_key(|&aim| (!is_lever(aim), aim.distance_squared(self.thief.pos)));
        let keys =
            self.memory.items.iter().filter(|(_, pile)| pile.iter().any(|&pickup| self.is_key(pickup)));
        let means = keys.map(|(&at, _)| at).filter(|_| !aims.is_empty());
        aims.iter().copied().chain(means).find(|&aim| self.way_to(aim).is_some()).or(aims.first().copied())
    }

    /// How to travel to an aim. A rumour is no thing to take, and a count may point at somebody who moves.
    pub fn destination(&self, aim: Pos) -> Destination {
        let may_move = |goal: &Goal| matches!(goal, Goal::Count { .. }) && self.hazard(aim).is_none();
        let number = self
            .goals()
            .position(|it| !it.done && it.lead == Some(aim) && (it.is_rough || may_move(&it.goal)));
        number.map_or(Destination::Cell(aim), Destination::Goal)
    }

    /// To the nearest unknown ground or small loot.
    pub(super) fn way_to_explore(&self) -> Option<Vec<Pos>> {
        self.way(None, Over::Known, |pos| self.is_worth_exploring(pos))
    }

    pub(super) fn is_worth_exploring(&self, pos: Pos) -> bool {
        let borders_unknown = |pos: Pos| {
            let unknown = |next| self.memory.cells.get(next) == Some(&None);
            pos.neighbours().any(|next| unknown(next) && !self.memory.is_crack(&self.content, pos, next))
        };
        let has_small_loot = |pos: Pos| {
            let pile = self.memory.items.get(&pos);
            pile.is_some_and(|pile| {
                pile.iter().all(|&it| !self.is_weighty(it) && self.thief.has_room_for(it))
            })
        };
        pos != self.thief.pos && (borders_unknown(pos) || has_small_loot(pos))
    }

    /// What travel must not tread on unasked: a wire, or a thing whose taking has consequences.
    pub(super) fn hazard(&self, pos: Pos) -> Option<&Id> {
        let is_wire = |ground: &&TerrainDef| {
            let has = |is: fn(&TerrainTrait) -> bool| ground.traits.iter().any(is);
            has(|it| matches!(it, TerrainTrait::Loud(_))) && has(|it| matches!(it, TerrainTrait::Trodden(_)))
        };
        let wire = self.memory.ground(&self.content, pos).filter(is_wire).map(|ground| &ground.id);
        let weighty = || self.memory.items.get(&pos)?.iter().copied().find(|&pickup| self.is_weighty(pickup));
        wire.or_else(|| weighty().map(|pickup| self.content.pickup_id(pickup)))
    }

    /// Whether a step there would make a noise, take something weighty, work a plate or end the floor.
    pub(in crate::game) fn is_eventful(&self, pos: Pos) -> bool {
        let is_loud = |it: &TerrainTrait| matches!(it, TerrainTrait::Loud(_) | TerrainTrait::Creaks(_));
        let is_live =
            |it: &TerrainDef| it.is_exit() || it.has(&TerrainTrait::Wired) || it.traits.iter().any(is_loud);
        self.hazard(pos).is_some() || self.memory.ground(&self.content, pos).is_some_and(is_live)
    }

    /// Whether taking it has consequences, so that only the player may choose to.
    pub(super) fn is_weighty(&self, pickup: Pickup) -> bool {
        let Pickup::Item(item) = pickup else { return false };
        let def = &self.content.items[item];
        def.missed
            || def.guarded
            || !def.perks.is_empty()
            || def.glows.is_some()
            || self.briefing.objective.contains(&Goal::Take(item))
    }

    /// Where a step from a cell would lead, going by memory: the next cell, or the one beyond a window.
    pub fn stride(&self, from: Pos, dir: Dir) -> Option<Pos> {
        let abilities = self.thief.abilities(&self.content);
        movement::step(|pos| self.memory.access(&abilities, pos).unwrap_or(Access::Obstacle), from, dir)
    }

    pub(super) fn can_enter(&self, pos: Pos) -> bool {
        self.memory.access(&self.thief.abilities(&self.content), pos).is_some_and(Access::can_enter)
    }

    fn way(&self, goal: Option<Pos>, over: Over, there: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let estimate = |pos: Pos| goal.map_or(0, |goal| STEP * (pos.steps_to(goal) as u32).saturating_sub(1));
        let patrolled: BTreeSet<Pos> =
            self.memory.acquaintances.iter().flat_map(|known| &known.patrol).copied().collect();
        // Those who walk will have moved on by the time that he comes.
        let standing = self.known_monsters().filter(|it| it.is_standing() && it.next.pos == it.pose.pos);
        let (mut posts, mut stared_at) = (BTreeSet::new(), BTreeSet::new());
        for it in standing {
            posts.insert(it.pose.pos);
            stared_at.extend(it.gaze.iter().filter(|&pos| self.danger_from(it, pos) >= Danger::Glimpsed));
        }
        let is_followed = self.known_monsters().any(|it| it.demeanour.ward == Some(Ward::Following));
        let edge = |from: Pos, dir: Dir| {
            let stride = STEP + DIAGONAL * u32::from(dir.is_diagonal());
            if self.memory.cells.get(from.step(dir))?.is_none() {
                let open =
                    over == Over::Unknown && !self.memory.is_crack(&self.content, from, from.step(dir));
                return open.then(|| (from.step(dir), stride + UNKNOWN));
            }
            let Some(to) = self.stride(from, dir) else {
                let is_crossed =
                    over == Over::Obstacles && !dir.is_diagonal() && self.is_obstacle(from.step(dir));
                return is_crossed.then(|| (from.step(dir), stride + HAZARD));
            };
            let ground = self.memory.ground(&self.content, to)?;
            let cost = stride
                + DOOR * u32::from(!ground.holds_thief() || ground.is_opaque())
                + MAY_BE_SHUT * u32::from(self.memory.may_be_crack(&self.content, from, from.step(dir)))
                + PATROLLED * u32::from(patrolled.contains(&to))
                + PER_NOISE * self.loudest_footfall(ground)
                + HAZARD * u32::from(is_followed && self.leaves_behind(from, to).is_some())
                + LIT * u32::from(self.cell(to).lit || self.memory.at(to).is_some_and(|cell| cell.lit))
                + WATCHED * u32::from(stared_at.contains(&to))
                + OCCUPIED * u32::from(goal != Some(to) && posts.contains(&to))
                + HAZARD * u32::from(goal != Some(to) && self.hazard(to).is_some());
            (!self.would_leave_by(to, goal)).then_some((to, cost))
        };
        // Gives the way, if any, or else that it gave up.
        let search = |haste: u32, most_cells: u32| {
            let (mut end, mut cells) = (None, 0);
            let start = [(self.thief.pos, 0)];
            let search = PathSearch::run(
                self.memory.size(),
                start,
                edge,
                |pos| haste * estimate(pos),
                |pos, _| {
                    (end, cells) = (there(pos).then_some(pos), cells + 1);
                    if end.is_some() || cells == most_cells {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            let way = end.map(|end| search.way_back(end).into_iter().rev().collect());
            (way.is_some() || cells < most_cells).then_some(way)
        };
        let thorough = search(1, if goal.is_some() { THOROUGH_CELLS } else { u32::MAX });
        thorough.or_else(|| search(HASTE, u32::MAX)).flatten()
    }

    /// The floor is never left by accident.
    pub(super) fn would_leave_by(&self, pos: Pos, goal: Option<Pos>) -> bool {
        let is_exit = self.memory.ground(&self.content, pos).is_some_and(TerrainDef::is_exit);
        is_exit && goal != Some(pos) && self.briefing.may_leave(&self.thief)
    }

    /// Boards creak only under one who keeps moving, as a traveller does.
    fn loudest_footfall(&self, ground: &TerrainDef) -> u32 {
        self.thief.footfall_when(&self.content, ground, true).unwrap_or(0) as u32
    }

    /// Whether something other than walking might clear a cell: a key, a lever, a leap or a push.
    fn is_obstacle(&self, pos: Pos) -> bool {
        let may_give = |ground: &TerrainDef| ground.can_change() || ground.passage == Passage::Gap;
        self.memory.ground(&self.content, pos).is_some_and(|ground| {
            may_give(ground) || (!ground.is_wall() && !self.can_be_worked(pos) && !self.wires(pos).is_empty())
        })
    }
}
