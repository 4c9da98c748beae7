//! The bots that only walk. They show that a floor needs more than that.

use super::agenda::Course;
use crate::content::Effect;
use crate::game::world::World;
use crate::game::{Action, Destination, Journey, PlayerView, ResolvedAction, Risk};
use crate::grid::Dir;

/// Takes the shortest way, and minds nobody.
pub fn rush(view: &PlayerView, world: &World, course: &Course) -> Action {
    let moves = Dir::ALL.into_iter().filter_map(|dir| {
        let action =
            [Action::Step(dir), Action::Dash(dir)].into_iter().find(|&it| view.resolve(it).is_ok())?;
        match view.resolve(action).ok()? {
            ResolvedAction::Go { to, .. } | ResolvedAction::KnockOut(to) | ResolvedAction::Rob(to) => {
                Some((course.distances.cost_from(to)?, action))
            }
            // A climber looks over a wall, and is across it a turn later.
            ResolvedAction::Peep(wall) => Some((course.distances.cost_from(wall.step(dir))?, action)),
            _ => None,
        }
    });
    let wait = course.distances.cost_from(view.thief.pos).map(|cost| (cost, Action::Wait));
    let onward = || wait.into_iter().chain(moves).min_by_key(|&(cost, _)| cost).map(|(_, action)| action);
    course
        .aim
        .at_hand(view, world)
        .or_else(|| clear_the_way(view, course))
        .or_else(onward)
        .unwrap_or(Action::Wait)
}

/// Travels, waits and takes safe steps.
pub fn drift(view: &PlayerView, world: &World, course: &Course) -> Action {
    let travel = || Journey::new(view, Destination::Cell(course.aim.at)).next(view).ok();
    let moves = Dir::ALL.map(Action::Step).into_iter().chain([Action::Wait]).filter_map(|action| {
        let is_a_move = |it: &_| matches!(it, ResolvedAction::Go { .. } | ResolvedAction::Wait);
        let forecast = view.forecast(action).filter(|it| is_a_move(&it.resolved))?;
        let risk = if view.is_hunted() { Risk::Safe } else { forecast.worst() };
        Some(((risk, course.distances.cost_from(forecast.to)?), action))
    });
    let safest = || moves.min_by_key(|&(cost, _)| cost).map(|(_, action)| action);
    course.aim.at_hand(view, world).or_else(travel).or_else(safest).unwrap_or(Action::Wait)
}

/// Picks the lock or shifts the load that is next on the way.
pub fn clear_the_way(view: &PlayerView, course: &Course) -> Option<Action> {
    let target = course.distances.next_from(view.thief.pos)?;
    let dir = Dir::toward(view.thief.pos, target).filter(|&dir| view.resolve(Action::Step(dir)).is_err())?;
    let tools = view.thief.tools.iter().enumerate();
    let picks = tools.filter(|(_, it)| view.content.tools[it.kind].effects.contains(&Effect::Unlock));
    let is_a_load = view.memory.ground(&view.content, target)?.movable().is_some();
    let hauls =
        [0, 3, 5, 2, 6, 4].into_iter().filter(|_| is_a_load).map(|turn| Action::Haul(dir.turned(turn)));
    picks.map(|(slot, _)| Action::Use { slot, target }).chain(hauls).find(|&it| view.resolve(it).is_ok())
}
