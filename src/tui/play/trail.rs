//! A plan on the map: the line of its steps, and what comes of each.

use ratatui::buffer::Buffer;

use crate::game::{Action, Plan, PlannedStep, Risk};
use crate::grid::{Pos, line};
use crate::tui::Role;
use crate::tui::map::{MapPainter, signs};

/// What comes of it. A safe and silent step has a blank for its sign.
pub(super) fn outcome(step: &PlannedStep) -> signs::Sign {
    match step.risk {
        _ if step.hurts() => signs::STRUCK,
        Risk::Caught => signs::CAUGHT,
        Risk::Glimpsed => signs::GLIMPSED,
        Risk::Safe if step.goes_wrong() => signs::GLIMPSED,
        Risk::Safe if step.doubt.is_some() => signs::UNSURE,
        Risk::Safe if step.noise > 0 => signs::LOUD,
        Risk::Safe => (' ', Role::Good),
    }
}

fn gravity(step: &PlannedStep) -> (bool, Risk, bool) {
    (step.hurts(), step.risk, step.doubt.is_some())
}

/// Draws steps that set out from `start`. The first `solid` are bright, and the rest faint.
pub(super) fn paint_steps(
    buffer: &mut Buffer,
    map: MapPainter,
    start: Pos,
    steps: &[PlannedStep],
    solid: usize,
) {
    let way = |from: Pos, steps: &[PlannedStep]| {
        steps.iter().fold(vec![from], |mut way, step| {
            way.extend(line(way[way.len() - 1], step.to).skip(1));
            way
        })
    };
    let (done, later) = steps.split_at(solid.min(steps.len()));
    map.trace(buffer, &way(done.last().map_or(start, |step| step.to), later), Role::Faint);
    map.trace(buffer, &way(start, done), signs::SAFE.1);

    // A cell shows the worst that happens on it.
    let mut by_gravity = Vec::from_iter(steps.iter().enumerate());
    by_gravity.sort_by_key(|(_, step)| gravity(step));
    let caught = steps.iter().position(|step| step.risk == Risk::Caught);
    for (index, step) in by_gravity {
        let pauses = steps.iter().filter(|it| it.to == step.to && it.action == Action::Wait).count();
        match (outcome(step), char::from_digit(pauses.min(9) as u32, 10)) {
            // To stay caught is no news.
            ((sign, _), _) if sign == signs::CAUGHT.0 && caught != Some(index) => {}
            ((sign, role @ (Role::Warning | Role::Danger)), _) => {
                map.flag(buffer, step.to, sign, map.theme.chip(role))
            }
            (_, Some(digit @ '1'..)) => map.flag(buffer, step.to, digit, map.theme.ribbon(signs::SAFE.1)),
            ((' ', _), _) => {}
            ((sign, role), _) => map.flag(buffer, step.to, sign, map.theme.mark(role)),
        }
    }
    for step in steps {
        if let Action::Use { target, .. } = step.action {
            map.flag(buffer, target, signs::TOOL, map.theme.chip(Role::Accent));
        }
    }
}

/// The plan, or the `sketch` of what a click would make of it. The thief really stands at `start`.
pub(super) fn paint(
    buffer: &mut Buffer,
    map: MapPainter,
    plan: &Plan,
    sketch: Option<&[PlannedStep]>,
    start: Pos,
) {
    let steps = sketch.unwrap_or(plan.steps());
    paint_steps(buffer, map, start, steps, plan.shown());
    if !map.is_occupied(start) {
        map.paint_thief(buffer, start, ' ', map.theme.ribbon(signs::THIEF.1).not_reversed());
    }
    if let Some(step) = plan.steps()[..plan.shown()].last()
        && let (sign, role @ (Role::Warning | Role::Danger)) = outcome(step)
    {
        map.stamp(buffer, step.to, 1, sign, map.theme.chip(role));
    }
}
