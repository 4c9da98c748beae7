//! A plan on the map: the ribbon of its steps, and the frame that sets it apart from the present.

use ratatui::buffer::Buffer;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use crate::game::{Action, Plan, PlannedStep, Risk};
use crate::grid::{Pos, line};
use crate::story::count;
use crate::tui::Role;
use crate::tui::map::{MapPainter, signs};

/// What is done in a step.
pub(super) fn deed(step: &PlannedStep) -> char {
    match step.action {
        Action::Step(dir) | Action::Dash(dir) | Action::Haul(dir) => signs::arrow(dir),
        Action::Wait => signs::SAFE.0,
        _ => signs::DEED,
    }
}

/// What comes of it. A safe and silent step has a blank for its sign.
pub(super) fn outcome(step: &PlannedStep) -> signs::Sign {
    match step.risk {
        _ if step.hurt => signs::STRUCK,
        Risk::Caught => signs::CAUGHT,
        Risk::Glimpsed => signs::GLIMPSED,
        Risk::Safe if step.unsure => signs::UNSURE,
        Risk::Safe if step.noise > 0 => signs::LOUD,
        Risk::Safe => (' ', Role::Good),
    }
}

fn gravity(step: &PlannedStep) -> (bool, Risk, bool) {
    (step.hurt, step.risk, step.unsure)
}

/// Draws steps that set out from `start`. The first `solid` are a ribbon, and the rest are only marks.
pub(super) fn paint_steps(
    buffer: &mut Buffer,
    map: MapPainter,
    start: Pos,
    steps: &[PlannedStep],
    solid: usize,
) {
    let origins = [start].into_iter().chain(steps.iter().map(|step| step.to));
    let mut strides: Vec<_> = steps.iter().zip(origins).enumerate().collect();
    // A cell shows the worst that happens on it, and among equals how the thief came there.
    strides.sort_by_key(|&(index, (step, from))| (gravity(step), index < solid, from != step.to));
    for (index, (step, from)) in strides {
        let (sign, role) = outcome(step);
        let style = match role {
            Role::Warning | Role::Danger => map.theme.chip(role),
            _ if index < solid => map.theme.ribbon(role),
            _ => map.theme.mark(role),
        };
        let pauses = steps.windows(2).filter(|pair| pair.iter().all(|it| it.to == step.to)).count();
        let pauses = char::from_digit(pauses.min(9) as u32, 10).filter(|&digit| digit != '0');
        let passed = line(from, step.to).filter(|&pos| pos != from && pos != step.to).map(|pos| (pos, ' '));
        let sign = pauses.filter(|_| step.risk == Risk::Safe && !step.hurt).unwrap_or(sign);
        for (pos, sign) in passed.chain([(step.to, sign)]).filter(|&(pos, _)| !map.is_occupied(pos)) {
            let most = if sign == ' ' { deed(step) } else { sign };
            map.viewport.restyle(buffer, pos, style);
            if map.viewport.cell_width > 1 && map.is_mere_ground(pos) {
                map.viewport.put(buffer, pos, [deed(step), sign], style);
            } else {
                map.annotate(buffer, pos, most, style);
            }
        }
    }
    for step in steps {
        if let Action::Use { target, .. } = step.action {
            map.flag(buffer, target, signs::DEED, map.theme.chip(Role::Accent));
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
    paint_steps(buffer, map, start, sketch.unwrap_or(plan.steps()), plan.shown());
    if !map.is_occupied(start) {
        map.viewport.put(
            buffer,
            start,
            ['@', ' '],
            map.theme.style(Role::Page).patch(map.theme.mark(Role::Thief)),
        );
    }
    if let Some(step) = plan.steps()[..plan.shown()].last() {
        let (sign, role) = outcome(step);
        if matches!(role, Role::Warning | Role::Danger) {
            map.viewport.put(buffer, step.to, ['@', sign], map.theme.chip(role));
        } else {
            map.viewport.restyle(buffer, step.to, map.theme.chip(Role::Accent));
        }
    }
}

pub(super) fn paint_frame(buffer: &mut Buffer, map: MapPainter, plan: &Plan, takes_the_mouse: bool) {
    let theme = map.theme;
    let when = match plan.shown() {
        0 => " The floor as it is now ".to_owned(),
        turns => format!(" The floor as you expect it in {} ", count(turns as i64, "turn")),
    };
    let title =
        [Span::styled(" PLAN ", theme.chip(Role::Accent)), Span::styled(when, theme.style(Role::Strong))];
    let mouse = if takes_the_mouse { " click: go there  right-click: undo  wheel: scrub " } else { "" };
    let mouse = Line::styled(mouse, theme.style(Role::Faint));
    let plain = Style::reset().patch(theme.style(Role::Page)).remove_modifier(Modifier::all());
    Block::bordered()
        .border_type(BorderType::Double)
        .border_style(Style { fg: theme.style(Role::Accent).fg, ..plain })
        .title_top(Line::from_iter(title))
        .title_bottom(mouse.right_aligned())
        .render(map.viewport.area, buffer);
}
