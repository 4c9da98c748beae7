//! Chooses among the drafts of a generated floor, by searching them for ways to finish unseen.

use std::sync::Arc;

use super::search::{Query, Trick, Tricks, Verdict, Way, search};
use super::world::World;
use super::{Action, Game, Vision};
use crate::content::{Blueprint, Content, Difficulty, Seed};
use crate::levelgen::{self, Approach, Draft, Itinerary, Order};

/// The thief can stand at the start for this long and not be glimpsed.
pub const SAFE_TURNS: usize = 12;
/// A fair floor can be finished unseen by this many of its approaches.
const WAYS: usize = 2;
/// The turns that the search may play for one approach, and for all the drafts of a floor.
const BUDGET: u64 = 100;
const WHOLE_BUDGET: u64 = 1000;
/// What making a draft counts as, in turns played.
const DRAFT_WORK: u64 = 300;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    /// The thief is noticed where he starts.
    Unsafe,
    /// The search found fewer ways than it should, and this many.
    Unproved(usize),
    /// A defence can be passed without its weak point.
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
        let merit = judge(content, &draft, &mut work);
        if merit > best.1 {
            best = (number, merit);
        }
        work += DRAFT_WORK.max(draft.blueprint.terrain.size().area() as u64 / 3);
        if merit == Merit::Fair || work >= WHOLE_BUDGET {
            break;
        }
    }
    best
}

fn judge(content: &Arc<Content>, draft: &Draft, work: &mut u64) -> Merit {
    let Some(world) = empty_handed(content, &draft.blueprint) else { return Merit::Unsafe };
    let mut waiting = world.clone();
    if !(0..SAFE_TURNS).all(|_| waiting.step(Action::Wait).is_ok_and(|outcome| outcome.notices.is_empty())) {
        return Merit::Unsafe;
    }
    let (wanted, mut found) = (WAYS.min(draft.approaches.len()), 0);
    for (index, approach) in draft.approaches.iter().enumerate() {
        if found == wanted || found + draft.approaches.len() - index < wanted {
            break;
        }
        let answer = search(&world, &query_by(draft, approach, BUDGET));
        *work += answer.work;
        if let Verdict::Found(way) = answer.verdict {
            if !goes_by_the_weak_points(&world, &way, approach) {
                return Merit::TooEasy;
            }
            found += 1;
        }
    }
    if found == wanted { Merit::Fair } else { Merit::Unproved(found) }
}

/// The floor as it begins for a thief with no tools and no gifts.
pub fn empty_handed(content: &Arc<Content>, blueprint: &Blueprint) -> Option<World> {
    let bare = Blueprint { kit: Some(Vec::new()), ..blueprint.clone() };
    Some(Game::on_map(content, &bare, Difficulty::Normal, Vision::default()).ok()?.world)
}

/// In and out by one approach, with only the tricks that every thief has.
pub fn query_by(draft: &Draft, approach: &Approach, budget: u64) -> Query {
    let others = draft.approaches.iter().map(|other| other.door).filter(|&door| door != approach.door);
    Query { forbidden: others.collect(), ..Query::new(Tricks::Only(vec![Trick::Flame, Trick::Haul]), budget) }
}

fn goes_by_the_weak_points(world: &World, way: &Way, approach: &Approach) -> bool {
    let (mut world, mut missed) = (world.clone(), approach.weak_points.clone());
    for &action in &way.actions {
        _ = world.step(action);
        missed.retain(|at| at.steps_to(world.thief.pos) > 1);
    }
    missed.is_empty()
}
