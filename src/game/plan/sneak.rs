//! The quickest way to a place unseen, by walking and waiting.

use super::pace;
use super::step::{LONGEST_PLAN, Order};
use crate::game::action::{Action, ResolvedAction};
use crate::game::search::{Query, Tricks, Until, search};
use crate::game::view::PlayerView;
use crate::game::world::World;
use crate::grid::{Area, Dir, Pos};

/// In turns played. It is spent again each time that the pointer moves.
const BUDGET: u64 = 400;
/// The same, for one key.
const DETOUR_BUDGET: u64 = 1500;

/// The orders that walk and wait their way to a cell, or with `is_thing` to beside it and then work it.
pub(super) fn sneak(world: &World, goal: Pos, is_thing: bool, laid: usize) -> Option<Vec<Order>> {
    if world.stage.ground(goal)?.is_exit() && world.briefing.may_leave(&world.thief) {
        return Some(walk(world, Until::Escaped, laid)?.0);
    } else if !is_thing {
        return Some(walk(world, Until::On(vec![goal]), laid)?.0);
    }
    // A flame may be safe to put out from one side and not from another. If none is, the nearest shows why.
    let (mut sides, mut nearest) =
        (Vec::from_iter(goal.neighbours().filter(|&at| world.stage.is_beside(at, goal))), None);
    while let Some((mut orders, at)) = walk(world, Until::On(sides.clone()), laid + 1) {
        let action = Action::Step(Dir::toward(at, goal)?);
        orders.push(Order { action, is_move: false, starts_leg: orders.is_empty() });
        let mut after = world.clone();
        if orders.iter().all(|order| order.play(&mut after).is_ok_and(|step| !step.goes_wrong())) {
            return Some(orders);
        }
        sides.retain(|&side| side != at);
        nearest = nearest.or(Some(orders));
    }
    nearest
}

/// The orders that get unseen as far along a way as any can, and how many of its cells are then behind him. What goes
/// wrong after that is the trouble which is still to be solved.
pub(super) fn sneak_along(world: &World, way: &[Pos], laid: usize) -> (Vec<Order>, usize) {
    let (mut best, mut beyond) = ((Vec::new(), 0), way.len());
    while best.1 < beyond {
        let middle = best.1.midpoint(beyond);
        match walk(world, Until::On(way[middle..].to_vec()), laid + way.len() - middle) {
            Some((orders, at)) => best = (orders, 1 + way.iter().rposition(|&it| it == at).unwrap_or(middle)),
            None => beyond = middle,
        }
    }
    best
}

/// Another way to where a leg that was pointed at ends, in at most so many turns. It makes no noise and takes
/// nothing, since a trick is the player's to think of.
pub(super) fn detour(view: &PlayerView, world: &World, leg: &[Order], most: usize) -> Option<Vec<Order>> {
    let (&last, mut goal) = (leg.last().filter(|it| !it.starts_leg)?, world.thief.pos);
    for order in leg {
        match order.action {
            Action::Step(dir) if order.is_move => goal = view.stride(goal, dir).unwrap_or(goal.step(dir)),
            Action::Step(_) | Action::Wait => {}
            _ => return None,
        }
    }
    let is_out = world.stage.ground(goal)?.is_exit() && world.briefing.may_leave(&world.thief);
    let near = Area::around(world.thief.pos, most as i32)
        .within(Area { corner: Pos::default(), size: world.stage.size() })?;
    let query = Query {
        until: if is_out { Until::Escaped } else { Until::On(vec![goal]) },
        forbidden: near
            .positions()
            .filter(|&at| at != goal && at != world.thief.pos && view.is_eventful(at))
            .collect(),
        ..Query::new(Tricks::NONE, DETOUR_BUDGET)
    };
    let deed = (!last.is_move).then_some(last);
    let (mut orders, _) = follow(world, query, most.checked_sub(deed.iter().len())?)?;
    orders.extend(deed);
    pace::with_pauses(world, &orders, most - orders.len())
}

/// The orders, and where they end. `other_turns` are those of the plan that it may not use.
pub(super) fn walk(world: &World, until: Until, other_turns: usize) -> Option<(Vec<Order>, Pos)> {
    follow(
        world,
        Query { until, ..Query::new(Tricks::NONE, BUDGET) },
        LONGEST_PLAN.saturating_sub(other_turns),
    )
}

fn follow(world: &World, query: Query, most_turns: usize) -> Option<(Vec<Order>, Pos)> {
    let mut actions = Vec::new();
    if !query.until.is_met(world) {
        let query = Query { most_turns: Some(most_turns as i32), shortest: true, ..query };
        actions = search(world, &query).verdict.way()?.actions;
    }
    let (mut world, mut orders) = (world.clone(), Vec::new());
    for action in actions {
        let order = Order { action, is_move: action != Action::Wait, starts_leg: orders.is_empty() };
        // A lever or a pocket is the player's to think of.
        let step = order.play(&mut world).ok()?;
        matches!(step.resolved, ResolvedAction::Wait | ResolvedAction::Go { .. }).then_some(())?;
        orders.push(order);
    }
    Some((orders, world.thief.pos))
}
