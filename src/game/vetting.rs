//! Chooses among the drafts of a generated floor, by searching them for ways to finish unseen.
//!
//! A search of a whole floor is too slow for a player to wait for, so a way is sought one leg at a time: to the weak
//! point, to the goal, and out. That can miss a way, but never finds a false one.

use std::sync::Arc;

use super::search::{Query, Trick, Tricks, Until, search};
use super::world::World;
use super::{Action, Game, Vision};
use crate::content::script::builtin;
use crate::content::{Blueprint, Content, Difficulty, Goal, Id, Pickup, Seed};
use crate::grid::{Area, Dir, Pos};
use crate::levelgen::{self, Approach, Draft, Itinerary, Order, WeakPoint};

/// The thief can stand at the start for this long and not be glimpsed.
pub const SAFE_TURNS: usize = 12;
/// On a fair floor the goal can be lifted unseen by this many approaches, and then carried out unseen after one.
pub const WAYS: usize = 2;
/// The turns that the search may play for one leg, for a way past no weak point, and for all the drafts of a floor.
const LEG_BUDGET: u64 = 300;
const CHEAP_BUDGET: u64 = 120;
const WHOLE_BUDGET: u64 = 10_000;
/// Making a draft counts as a turn played for each this many of its cells.
const CELLS_A_TURN: usize = 8;
/// How far outside a keeper's room he may go while dealing with him.
const ELBOW_ROOM: i32 = 2;
/// How often a thief who would be seen at a weak point goes round and tries again.
const TRIES: usize = 4;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    /// The thief is noticed where he starts.
    Unsafe,
    /// The search found fewer ways in and out than it should, and this many.
    Unproved(usize),
    /// The goal can be had with no weak point.
    TooEasy,
    Fair,
}

/// The floor of this number in the night, counted from 1, by the first way at each landing. A number out of range
/// gives the nearest floor.
pub fn generate(content: &Arc<Content>, seed: Seed, floor: u8, difficulty: Difficulty) -> Blueprint {
    let night = Itinerary { content, campaign: content.campaign(None), seed };
    let route = night.follow(&[], floor.max(1).into());
    night.blueprint(&route, &[], |order| fair_floor(content, &order, difficulty).blueprint)
}

pub fn fair_floor(content: &Arc<Content>, order: &Order, difficulty: Difficulty) -> Draft {
    levelgen::draft(content, &Order { draft: best_draft(content, order).0, ..order.clone() }, difficulty)
}

/// The first draft that is fair, or else the best of those tried. It is judged on normal and without what the night
/// has added, so that everyone gets the same ground.
pub fn best_draft(content: &Arc<Content>, order: &Order) -> (u8, Merit) {
    let (mut best, mut work) = ((0, Merit::Unsafe), 0);
    for number in 0..=u8::MAX {
        let plain = Order { draft: number, triggers: Vec::new(), ..order.clone() };
        let draft = levelgen::draft(content, &plain, Difficulty::Normal);
        work += (draft.blueprint.terrain.size().area() / CELLS_A_TURN) as u64;
        let merit = judge(content, &draft, &mut work);
        if merit > best.1 {
            best = (number, merit);
        }
        if merit == Merit::Fair || work >= WHOLE_BUDGET {
            break;
        }
    }
    best
}

fn judge(content: &Arc<Content>, draft: &Draft, work: &mut u64) -> Merit {
    let Some(mut world) = empty_handed(content, &draft.blueprint) else { return Merit::Unsafe };
    // Each coin picked up would be another night to search, and is missed by nobody.
    let matters = |pickup: &Pickup| match *pickup {
        Pickup::Item(item) => content.items[item].missed || content.worth(*pickup) == 0,
        Pickup::Tool(_) => false,
    };
    world.items.retain(|_, pile| pile.iter().any(matters));
    let mut waiting = Walk::new(&world, 0);
    if (0..SAFE_TURNS).any(|_| waiting.act(Action::Wait).is_none()) {
        return Merit::Unsafe;
    }
    // A goal that is no item, such as a prisoner, makes every turn of the search too slow.
    let Some(goal) = goal_of(&draft.blueprint).filter(|_| !draft.approaches.is_empty()) else {
        return Merit::Fair;
    };
    let (wanted, mut found, mut has_left) = (WAYS.min(draft.approaches.len()), 0, false);
    for (tried, approach) in draft.approaches.iter().enumerate() {
        if (found < wanted || !has_left) && found + draft.approaches.len() - tried >= wanted {
            let mut walk = Walk::new(&world, LEG_BUDGET);
            if walk.lift_by(draft, approach).is_some() {
                found += 1;
                has_left = has_left || walk.leave(draft, approach).is_some();
            }
            *work += walk.work;
        }
    }
    if found < wanted || !has_left {
        return Merit::Unproved(found.min(wanted) + usize::from(has_left));
    }
    let mut walk = Walk::new(&world, CHEAP_BUDGET);
    let is_cheap = walk.go(Until::Holding(goal), Tricks::NONE, shunning_weak_points(draft)).is_some();
    *work += walk.work;
    if is_cheap { Merit::TooEasy } else { Merit::Fair }
}

pub fn goal_of(blueprint: &Blueprint) -> Option<Pickup> {
    let Some(&Goal::Take(item)) = blueprint.objective.last() else { return None };
    Some(Pickup::Item(item))
}

fn vault_of(draft: &Draft) -> Option<Area> {
    Some(draft.blueprint.place(&Id::new(builtin::GOAL_ROOM))?.first())
}

fn kept_room(draft: &Draft, at: Pos) -> Option<Area> {
    draft.kept.iter().copied().find(|room| room.contains(at))
}

/// The floor as it begins for a thief with no tools and no gifts.
pub fn empty_handed(content: &Arc<Content>, blueprint: &Blueprint) -> Option<World> {
    let bare = Blueprint { kit: Some(Vec::new()), ..blueprint.clone() };
    Some(Game::on_map(content, &bare, Difficulty::Normal, Vision::default()).ok()?.world)
}

/// The cells to keep off, for a way that owes nothing to any weak point.
pub fn shunning_weak_points(draft: &Draft) -> Vec<Pos> {
    let mut cells = Vec::new();
    for approach in &draft.approaches {
        for weak_point in &approach.weak_points {
            match *weak_point {
                WeakPoint::Worked(at) => cells.extend(at.neighbours()),
                WeakPoint::Pushed { .. } | WeakPoint::Taken(_) => cells.push(approach.door),
            }
        }
    }
    cells
}

/// Not every thief has a tool or can strike, but any can pinch out a flame.
fn by_hand() -> Tricks {
    Tricks::Only(vec![Trick::Flame])
}

/// An unnoticed thief's way so far.
#[derive(Clone)]
pub struct Walk {
    pub world: World,
    pub actions: Vec<Action>,
    /// The turns that have been played to find it.
    pub work: u64,
    budget: u64,
}

impl Walk {
    /// `budget` is for each leg.
    pub fn new(world: &World, budget: u64) -> Self {
        Self { world: world.clone(), actions: Vec::new(), work: 0, budget }
    }

    /// Finishes the floor, going in by this approach and out by any.
    pub fn by(&mut self, draft: &Draft, approach: &Approach) -> Option<()> {
        self.lift_by(draft, approach)?;
        self.leave(draft, approach)
    }

    fn lift_by(&mut self, draft: &Draft, approach: &Approach) -> Option<()> {
        let doors: Vec<_> = draft.approaches.iter().map(|approach| approach.door).collect();
        for weak_point in &approach.weak_points {
            self.undo(weak_point, approach.kept_at.and_then(|at| kept_room(draft, at)), &doors)?;
        }
        self.enter(approach.area.grown(-1), &doors)?;
        let mut shunned = self.far_from(&[approach.area, vault_of(draft)?]);
        shunned.extend(doors.into_iter().filter(|&door| door != approach.door));
        self.go(Until::Holding(goal_of(&draft.blueprint)?), by_hand(), shunned)
    }

    fn leave(&mut self, draft: &Draft, approach: &Approach) -> Option<()> {
        let exit = draft.blueprint.place(&Id::new(builtin::EXIT))?.centre();
        let Some(room) = kept_room(draft, exit) else {
            return self.go(Until::Escaped, by_hand(), Vec::new());
        };
        // The way that he came is the likeliest way out and the cheapest to try. If it fails, any will do.
        let (inside, near) = ([approach.area, vault_of(draft)?], approach.area.grown(1));
        let outside = near.positions().filter(|&at| inside.iter().all(|area| !area.contains(at))).collect();
        self.go(Until::On(outside), by_hand(), self.far_from(&inside));
        self.enter(room, &[])?;
        self.go(Until::Escaped, by_hand(), self.far_from(&[room]))
    }

    /// `room` is that of its keeper, if it has one.
    fn undo(&mut self, weak_point: &WeakPoint, room: Option<Area>, doors: &[Pos]) -> Option<()> {
        let mut shunned = doors.to_vec();
        if let Some(room) = room {
            self.enter(room, doors)?;
            shunned.extend(self.far_from(&[room]));
        }
        let (stands, work): (Vec<Pos>, &dyn Fn(Pos) -> Option<Action>) = match *weak_point {
            WeakPoint::Taken(pickup) => return self.go(Until::Holding(pickup), by_hand(), shunned),
            WeakPoint::Worked(at) => {
                (at.neighbours().collect(), &move |from| Dir::toward(from, at).map(Action::Step))
            }
            WeakPoint::Pushed { from, way } => (vec![from], &move |_| Some(Action::Haul(way))),
        };
        (0..TRIES).find_map(|_| match self.go(Until::On(stands.clone()), by_hand(), shunned.clone()) {
            Some(()) => self.act(work(self.world.thief.pos)?).map(Some),
            None => Some(None),
        })?
    }

    /// Goes to a room by walking and waiting alone, since each flame on the way is another night to search.
    fn enter(&mut self, room: Area, shunned: &[Pos]) -> Option<()> {
        let until = Until::On(room.positions().collect());
        if until.is_met(&self.world) {
            return Some(());
        }
        self.go(until, Tricks::NONE, shunned.to_vec())
    }

    /// A keeper's answer is in his room, so the search for it is kept there.
    fn far_from(&self, rooms: &[Area]) -> Vec<Pos> {
        let is_far = |&at: &Pos| rooms.iter().all(|room| !room.grown(ELBOW_ROOM).contains(at));
        self.world.stage.size().positions().filter(is_far).collect()
    }

    /// Changes nothing but `work` if it finds no way.
    pub fn go(&mut self, until: Until, tricks: Tricks, forbidden: Vec<Pos>) -> Option<()> {
        let answer = search(&self.world, &Query { until, forbidden, ..Query::new(tricks, self.budget) });
        self.work += answer.work;
        for action in answer.verdict.way()?.actions {
            self.world.step(action).ok()?;
            self.actions.push(action);
        }
        Some(())
    }

    /// Changes nothing if he would be noticed.
    fn act(&mut self, action: Action) -> Option<()> {
        let mut after = self.world.clone();
        after.step(action).ok().filter(|outcome| outcome.notices.is_empty())?;
        self.world = after;
        self.actions.push(action);
        Some(())
    }
}
