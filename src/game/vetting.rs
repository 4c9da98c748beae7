//! Chooses among the drafts of a generated floor, by searching them for ways to finish unseen.
//!
//! A search of a whole floor is too slow for a player to wait for, so a way is sought one leg at a time: to the weak
//! point, to the goal, and out.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rayon::prelude::*;

use super::search::{Trick, Tricks, Until, Walk};
use super::world::World;
use super::{Action, Game, Vision};
use crate::content::script::builtin;
use crate::content::{Blueprint, Content, Difficulty, Goal, Id, Pickup, Seed, TerrainDef, playability};
use crate::grid::{Area, Dir, Pos};
use crate::levelgen::{self, Approach, Draft, Errand, Itinerary, Order, SAFE_TURNS, WeakPoint};

/// A fair floor can be finished unseen by this many approaches.
pub const WAYS: usize = 2;
/// The turns that the search may play for one leg and for a way past no weak point.
const LEG_BUDGET: u64 = 400;
const CHEAP_BUDGET: u64 = 120;
/// No draft is begun once those before it have taken this much work, in turns played.
const FLOOR_BUDGET: u64 = 16_000;
/// What it is worth to draw one and set it up, for each hundred cells.
const DRAFTING: u64 = 30;
/// How far outside a keeper's room he may go while dealing with him.
const ELBOW_ROOM: i32 = 2;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    /// The thief is noticed where he starts, or starts on the way out.
    Unsafe,
    /// Nobody patrols, or something is missing or out of reach.
    Flawed,
    /// The search found fewer ways than it should. It counts those in and those out.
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
    let cells = order.floor.size.0.get() as u64 * order.floor.size.1.get() as u64;
    let (spent, is_found) = (AtomicU64::new(0), AtomicBool::new(false));
    // Drafts are judged side by side, so a few may be begun that one after another would not have been.
    let numbers = (0..=u8::MAX).take_while(|_| spent.load(Relaxed) < FLOOR_BUDGET && !is_found.load(Relaxed));
    let judged = numbers.par_bridge().map(|number| {
        let (plain, mut work) =
            (Order { draft: number, triggers: Vec::new(), ..order.clone() }, DRAFTING * cells / 100);
        let merit = judge(content, &levelgen::draft(content, &plain, Difficulty::Normal), &mut work);
        spent.fetch_add(work, Relaxed);
        is_found.fetch_or(merit == Merit::Fair, Relaxed);
        (number, merit, work)
    });
    let mut judged: Vec<_> = judged.collect();
    judged.sort_unstable();
    // Those are left out, so that the choice is always the same.
    let in_time = judged.into_iter().scan(0, |spent, (number, merit, work)| {
        (std::mem::replace(spent, *spent + work) < FLOOR_BUDGET).then_some((number, merit))
    });
    in_time.max_by_key(|&(number, merit)| (merit, Reverse(number))).unwrap_or((0, Merit::Unsafe))
}

/// Adds the turns that it plays to `work`.
fn judge(content: &Arc<Content>, draft: &Draft, work: &mut u64) -> Merit {
    let Some(mut world) = empty_handed(content, &draft.blueprint) else { return Merit::Unsafe };
    // Each coin picked up would be another night to search, and is missed by nobody.
    let matters = |pickup: &Pickup| match *pickup {
        Pickup::Item(item) => content.items[item].missed || content.worth(*pickup) == 0,
        Pickup::Tool(_) => false,
    };
    world.items.retain(|_, pile| pile.iter().any(matters));
    let mut waiting = Walk::new(&world, 0);
    let is_on_the_exit = world.stage.ground(world.thief.pos).is_some_and(TerrainDef::is_exit);
    if is_on_the_exit || (0..SAFE_TURNS).any(|_| waiting.act(Action::Wait).is_none()) {
        return Merit::Unsafe;
    }
    if draft.has_lost_a_handle || draft.blueprint.monsters.iter().all(|monster| monster.patrol.len() < 2) {
        return Merit::Flawed;
    }
    // A goal that is no item, such as a prisoner, makes every turn of the search too slow.
    let Some(goal) = goal_of(&draft.blueprint).filter(|_| !draft.approaches.is_empty()) else {
        return Merit::Fair;
    };
    let mut opened = Walk::new(&world, LEG_BUDGET);
    let is_open = opened.run(draft, &draft.errand).is_some();
    *work += opened.work;
    if !is_open {
        return Merit::Unproved(0);
    }
    let world = opened.world;
    let (wanted, mut lifted, mut left) = (WAYS.min(draft.approaches.len()), 0, 0);
    for (tried, approach) in draft.approaches.iter().enumerate() {
        if left < wanted && left + draft.approaches.len() - tried >= wanted {
            let mut walk = Walk::new(&world, LEG_BUDGET);
            if walk.lift_by(draft, approach).is_some() {
                lifted += 1;
                left += usize::from(walk.leave(draft, approach).is_some());
            }
            *work += walk.work;
        }
    }
    if left < wanted {
        return Merit::Unproved(lifted.min(wanted) + left);
    }
    let mut walk = Walk::new(&world, CHEAP_BUDGET);
    let is_cheap = walk.go(Until::Holding(goal), &Tricks::NONE, &shunning_weak_points(draft)).is_some();
    *work += walk.work;
    match () {
        () if is_cheap => Merit::TooEasy,
        () if !playability(&draft.blueprint, content).is_empty() => Merit::Flawed,
        () => Merit::Fair,
    }
}

pub fn goal_of(blueprint: &Blueprint) -> Option<Pickup> {
    let Some(&Goal::Take(item)) = blueprint.objective.last() else { return None };
    Some(Pickup::Item(item))
}

fn vault_of(draft: &Draft) -> Option<Area> {
    Some(draft.blueprint.place(&Id::new(builtin::GOAL_ROOM))?.first())
}

fn doors_of(draft: &Draft) -> Vec<Pos> {
    draft.approaches.iter().map(|approach| approach.door).collect()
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
        for weak_point in &approach.errand.weak_points {
            match *weak_point {
                WeakPoint::Worked(at) => cells.extend(at.neighbours()),
                WeakPoint::Pushed { .. } | WeakPoint::Taken(_) => cells.push(approach.door),
            }
        }
    }
    cells
}

/// Not every thief has a tool or can strike, but any can pinch out a flame, dash and push.
fn by_hand() -> Tricks {
    Tricks::Only(vec![Trick::Flame, Trick::Dash, Trick::Haul])
}

impl Walk {
    /// Finishes the floor, going in by this approach and out by any.
    pub fn by(&mut self, draft: &Draft, approach: &Approach) -> Option<()> {
        self.run(draft, &draft.errand)?;
        self.lift_by(draft, approach)?;
        self.leave(draft, approach)
    }

    fn run(&mut self, draft: &Draft, errand: &Errand) -> Option<()> {
        let room = errand.kept_at.and_then(|at| kept_room(draft, at));
        errand.weak_points.iter().try_for_each(|weak_point| self.undo(weak_point, room, &doors_of(draft)))
    }

    fn lift_by(&mut self, draft: &Draft, approach: &Approach) -> Option<()> {
        let doors = doors_of(draft);
        self.run(draft, &approach.errand)?;
        self.enter(approach.area.grown(-1), &doors)?;
        let mut shunned = self.far_from(&[approach.area, vault_of(draft)?]);
        shunned.extend(doors.into_iter().filter(|&door| door != approach.door));
        self.go(Until::Holding(goal_of(&draft.blueprint)?), &by_hand(), &shunned)
    }

    fn leave(&mut self, draft: &Draft, approach: &Approach) -> Option<()> {
        let exit = draft.blueprint.place(&Id::new(builtin::EXIT))?.centre();
        let Some(room) = kept_room(draft, exit) else {
            return self.go(Until::Escaped, &by_hand(), &[]);
        };
        // The way that he came is the likeliest way out and the cheapest to try. If it fails, any will do.
        let (inside, near) = ([approach.area, vault_of(draft)?], approach.area.grown(1));
        let outside = near.positions().filter(|&at| inside.iter().all(|area| !area.contains(at))).collect();
        self.go(Until::On(outside), &by_hand(), &self.far_from(&inside));
        self.enter(room, &[])?;
        self.go(Until::Escaped, &by_hand(), &self.far_from(&[room]))
    }

    /// `room` is that of its keeper, if it has one.
    fn undo(&mut self, weak_point: &WeakPoint, room: Option<Area>, doors: &[Pos]) -> Option<()> {
        let mut shunned = doors.to_vec();
        if let Some(room) = room {
            self.enter(room, doors)?;
            shunned.extend(self.far_from(&[room]));
        }
        match *weak_point {
            WeakPoint::Taken(pickup) => self.go(Until::Holding(pickup), &by_hand(), &shunned),
            WeakPoint::Worked(at) => {
                let work = |from| Dir::toward(from, at).map(Action::Step);
                self.go_and(&Vec::from_iter(at.neighbours()), &work, &by_hand(), &shunned)
            }
            WeakPoint::Pushed { from, way } => {
                self.go_and(&[from], &|_| Some(Action::Haul(way)), &by_hand(), &shunned)
            }
        }
    }

    fn enter(&mut self, room: Area, shunned: &[Pos]) -> Option<()> {
        let until = Until::On(room.positions().collect());
        if until.is_met(&self.world) {
            return Some(());
        }
        self.go(until, &by_hand(), shunned)
    }

    /// A keeper's answer is in his room, so the search for it is kept there.
    fn far_from(&self, rooms: &[Area]) -> Vec<Pos> {
        let is_far = |&at: &Pos| rooms.iter().all(|room| !room.grown(ELBOW_ROOM).contains(at));
        self.world.stage.size().positions().filter(is_far).collect()
    }
}
