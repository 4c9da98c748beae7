//! Chooses among the drafts of a generated floor, by searching them for ways to finish unseen.
//!
//! A search of a whole floor is too slow for a player to wait for, so a way is sought one leg at a time: to the weak
//! point, to the goal, and out.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rayon::prelude::*;

use super::Action;
pub use super::opening::empty_handed;
use super::search::{Trick, Tricks, Until, Walk, estimate, replay};
use super::world::World;
use crate::content::script::builtin;
use crate::content::{Blueprint, Content, Difficulty, Goal, Id, Pickup, Seed, TerrainDef, playability};
use crate::grid::{Area, Dir, Pos};
use crate::levelgen::{self, Approach, Draft, Errand, Itinerary, Order, SAFE_TURNS, WeakPoint};

/// A fair floor can be finished unseen by this many approaches.
pub const WAYS: usize = 2;
/// The turns that the search may play for one leg and for a way past no weak point.
const LEG_BUDGET: u64 = 400;
const CHEAP_BUDGET: u64 = 120;
/// The work that judging drafts may take in all, in turns played.
const FLOOR_BUDGET: u64 = 10_000;
/// What it is worth to set one up, for each hundred cells.
const SETTING_UP: u64 = 10;
/// So many drafts are drawn that they have about this many cells in all, within these bounds.
const CELLS_DRAWN: i32 = 7_000;
const DRAFTS: (i32, i32) = (4, 16);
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

/// The most compact draft that is fair, or else the best of those tried. It is judged on normal and without what the
/// night has added, so that everyone gets the same ground.
pub fn best_draft(content: &Arc<Content>, order: &Order) -> (u8, Merit) {
    let cells = order.floor.size.0.get() * order.floor.size.1.get();
    let drawn = (0..(CELLS_DRAWN / cells).clamp(DRAFTS.0, DRAFTS.1) as u8).into_par_iter().map(|number| {
        let plain = Order { draft: number, triggers: Vec::new(), ..order.clone() };
        let draft = levelgen::draft(content, &plain, Difficulty::Normal);
        (number, empty_handed(content, &draft.blueprint), draft)
    });
    let mut drawn: Vec<_> = drawn.map(|it| (it.1.as_ref().map(|world| legwork(&it.2, world)), it)).collect();
    drawn.sort_by_key(|(legwork, _)| *legwork);

    // Drafts are judged side by side, so a few may be begun that one after another would not have been.
    let (spent, first_fair) = (AtomicU64::new(0), AtomicUsize::new(usize::MAX));
    let ranked = drawn.into_iter().enumerate().map(|it| (it, spent.load(Relaxed)));
    let is_moot = |rank, work| work > FLOOR_BUDGET || first_fair.load(Relaxed) < rank;
    let due = ranked.take_while(|&((rank, _), before)| !is_moot(rank, before));
    let judged = due.par_bridge().map(|((rank, (_, (number, world, draft))), before)| {
        let mut work = SETTING_UP * cells as u64 / 100;
        let goes_on = |work| !is_moot(rank, before + work);
        let merit = world.map_or(Merit::Unsafe, |world| judge(content, &draft, &world, &mut work, &goes_on));
        spent.fetch_add(work, Relaxed);
        if merit == Merit::Fair {
            first_fair.fetch_min(rank, Relaxed);
        }
        (rank, number, merit, work)
    });
    let mut judged: Vec<_> = judged.collect();
    judged.sort_unstable();
    // Those are left out, so that the choice is always the same.
    let in_time = judged.into_iter().scan(0, |spent, (rank, number, merit, work)| {
        *spent += work;
        (rank == 0 || *spent <= FLOOR_BUDGET).then_some((merit, Reverse(rank), number))
    });
    in_time.max().map_or((0, Merit::Unsafe), |(merit, _, number)| (number, merit))
}

/// About how far he must walk by the nearest two approaches together. The less it is, the fewer turns are only
/// walking, and the likelier the floor is to be fair.
fn legwork(draft: &Draft, world: &World) -> u32 {
    let room = |at| kept_room(draft, at).unwrap_or(Area::around(at, ELBOW_ROOM));
    let exit = draft.blueprint.place(&Id::new(builtin::EXIT)).map(|it| room(it.centre()));
    let exit = exit.filter(|_| !has_a_back_door(draft));
    let by = |approach: &Approach| {
        let kept = [draft.errand.kept_at, approach.errand.kept_at].into_iter().flatten().map(room);
        let stops = kept.chain([approach.area.grown(-1)]).chain(exit);
        estimate(world, &doors_of(draft), &Vec::from_iter(stops.map(|room| room.positions().collect())))
    };
    let mut lengths = Vec::from_iter(draft.approaches.iter().map(by));
    lengths.sort_unstable();
    lengths.iter().take(WAYS).sum::<u32>() / lengths.len().clamp(1, WAYS) as u32
}

/// Adds the turns that it plays to `work`, and tries no more approaches unless it `goes_on` after so many.
fn judge(
    content: &Arc<Content>,
    draft: &Draft,
    whole: &World,
    work: &mut u64,
    goes_on: &dyn Fn(u64) -> bool,
) -> Merit {
    let mut world = whole.clone();
    sweep_up(&mut world);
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
    let mut opened = Walk::prudent(&world, LEG_BUDGET);
    let is_open = opened.run(draft, &draft.errand).is_some();
    *work += opened.work;
    if !is_open {
        return Merit::Unproved(0);
    }
    let Walk { world, actions: errand, .. } = opened;
    let (wanted, mut lifted, mut left) = (WAYS.min(draft.approaches.len()), 0, 0);
    for (tried, approach) in draft.approaches.iter().enumerate() {
        if left < wanted && left + draft.approaches.len() - tried >= wanted && goes_on(*work) {
            let mut walk = Walk::prudent(&world, LEG_BUDGET);
            if walk.lift_by(draft, approach).is_some() {
                lifted += 1;
                // The loot that was swept up may catch a magpie's eye, or stop a screen.
                let holds =
                    |way: &[Action]| replay(whole, [&errand, way].concat(), &Until::Escaped).is_some();
                left += usize::from(walk.leave(draft, approach).is_some() && holds(&walk.actions));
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

/// Takes away the coins and the gifts, since each one picked up would be another night to search, and the hatch,
/// since a fair floor can be left for nothing.
pub fn sweep_up(world: &mut World) {
    let content = Arc::clone(world.stage.content());
    let cache = |number| world.place(&builtin::cache(number)).map(|it| it.first());
    let caches = Vec::from_iter((1..).map_while(cache));
    Arc::make_mut(&mut world.briefing).handles.retain(|it| !caches.contains(it));
    let plain = content.terrain.iter().find(|(_, def)| def.is_ground());
    if let Some((hatch, (plain, _))) = world.place(&Id::new(builtin::HATCH)).zip(plain) {
        world.stage.set_terrain(hatch.centre(), plain);
    }
    let matters = |pickup: &Pickup| match *pickup {
        Pickup::Item(item) => content.items[item].missed || content.worth(*pickup) == 0,
        Pickup::Tool(_) => false,
    };
    world.items.retain(|_, pile| pile.iter().any(matters));
}

pub fn goal_of(blueprint: &Blueprint) -> Option<Pickup> {
    let Some(&Goal::Take(item)) = blueprint.objective.last() else { return None };
    Some(Pickup::Item(item))
}

fn vault_of(draft: &Draft) -> Option<Area> {
    Some(draft.blueprint.place(&Id::new(builtin::GOAL_ROOM))?.first())
}

fn has_a_back_door(draft: &Draft) -> bool {
    draft.blueprint.place(&Id::new(builtin::BACK_DOOR)).is_some()
}

fn doors_of(draft: &Draft) -> Vec<Pos> {
    draft.approaches.iter().map(|approach| approach.door).collect()
}

fn kept_room(draft: &Draft, at: Pos) -> Option<Area> {
    draft.kept.iter().copied().find(|room| room.contains(at))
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
        let inside = [approach.area, vault_of(draft)?];
        if !has_a_back_door(draft) || self.enter(room, &self.far_from(&inside[1..])).is_none() {
            // The way that he came is the likeliest way out and the cheapest to try. If it fails, any will do.
            let near = approach.area.grown(1).positions();
            let outside = near.filter(|&at| inside.iter().all(|area| !area.contains(at))).collect();
            self.go(Until::On(outside), &by_hand(), &self.far_from(&inside));
            self.enter(room, &[])?;
        }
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
