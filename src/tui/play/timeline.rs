//! A plan under the map: its legs and tricks in a row, and what it comes to.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph};

use super::lines::{Button, with_keys};
use super::trail::outcome;
use super::{Mode, Play, Repeat};
use crate::game::{Action, LONGEST_PLAN, Plan, PlannedStep, Risk};
use crate::story::plan::{
    Verdict, aftermath, burden, fallout, leg_name, legs, missed, pauses, tolls, verdict,
};
use crate::tui::widgets::wrap;
use crate::tui::{Context, Role};

/// Gives the place of each leg, for the mouse.
pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    touches_map: bool,
    play: &Play,
    plan: &Plan,
    context: &Context,
) -> Vec<(Rect, Button)> {
    let (theme, steps) = (context.theme, play.sketch.as_deref().unwrap_or(plan.steps()));
    let lines = words(play, plan, steps, area, context);
    // Words that need another row take the map's last, which is seldom more than wall.
    let more = u16::from(touches_map && lines.len() >= area.height.into());
    let area = Rect { y: area.y - more, height: area.height + more, ..area };
    frame.render_widget(Clear, area);
    frame.render_widget(Block::new().style(theme.style(Role::Page)), area);
    let [row, rest] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area.inner(Margin::new(1, 0)));
    frame.render_widget(Paragraph::new(lines), rest);
    // A puzzle counts its turns against par, until the limit is near.
    let shows_limit = play.puzzle.is_none() || steps.len() > LONGEST_PLAN * 3 / 4;
    let used = if shows_limit { format!(" {} of {LONGEST_PLAN} turns", steps.len()) } else { String::new() };
    let used = Span::styled(used, theme.style(Role::Faint));
    let [row, end] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(used.width() as u16)]).areas(row);
    frame.render_widget(used, end);

    let mut chips = chips(play, plan, steps, context);
    // A long plan is cut at its start, as far as the point shown.
    let width = |chips: &[(Span, usize)]| chips.iter().map(|(chip, _)| chip.width() + 1).sum::<usize>();
    while width(&chips) > row.width.into() && chips.get(2).is_some_and(|&(_, end)| end <= plan.shown()) {
        let (_, end) = chips.remove(1);
        chips[0] = (Span::styled(" … ", theme.style(Role::Faint)), end);
    }
    let (mut buttons, mut x) = (Vec::new(), row.x);
    for (chip, turn) in chips {
        let place = Rect::new(x, row.y, chip.width() as u16, 1).intersection(row);
        x = x.saturating_add(chip.width() as u16 + 1);
        frame.render_widget(chip, place);
        buttons.push((place, Button::Turn(turn)));
    }
    buttons
}

/// What the steps come to, what they cost, and what to try next if there is room for that.
fn words(
    play: &Play,
    plan: &Plan,
    steps: &[PlannedStep],
    area: Rect,
    context: &Context,
) -> Vec<Line<'static>> {
    let (theme, width, rows) = (context.theme, area.width - 2, usize::from(area.height.saturating_sub(1)));
    let stuck = plan.stuck().filter(|_| play.sketch.is_none());
    let (kind, mut words) = verdict(play.session.view(), steps, stuck);
    if play.sketch.is_some() {
        words.insert_str(
            0,
            if matches!(play.mode, Mode::Walk) { "If you click there: " } else { "That way: " },
        );
    }
    let said = match &play.plan_note {
        Some((note, role)) => Span::styled(note.clone(), theme.style(*role)),
        None => Span::styled(words, theme.style(role_of(kind))),
    };
    let is_weighed = play.puzzle.is_none() && play.sketch.is_none() && play.repeat != Some(Repeat::Asked);
    let view = play.session.view();
    let warnings = [
        missed(view, steps),
        aftermath(view, plan),
        fallout(view, steps),
        tolls(view, steps),
        burden(view, steps),
    ]
    .into_iter()
    .flatten();
    let warnings = warnings.filter(|_| is_weighed && kind != Verdict::Wrong(Risk::Caught));
    let warnings = warnings.map(|it| Line::from(Span::styled(it, theme.style(Role::Warning))));
    let mut parts = Vec::from_iter([said.into()].into_iter().chain(warnings));

    let apart = |parts: &[Line<'static>]| Vec::from_iter(parts.iter().flat_map(|part| wrap(part, width)));
    let run_on = |parts: &[Line<'static>]| {
        let spans = parts.iter().flat_map(|part| part.iter().cloned().chain([Span::raw(" ")]));
        wrap(&Line::from_iter(spans), width)
    };
    let plain = if apart(&parts).len() <= rows { apart(&parts) } else { run_on(&parts) };
    parts.extend(matches!(play.mode, Mode::Walk).then(|| with_keys(advice(play, plan, kind), context)));
    [apart(&parts), run_on(&parts)].into_iter().find(|lines| lines.len() <= rows).unwrap_or(plain)
}

/// Each leg as it is drawn, with the turn on which it ends.
fn chips(play: &Play, plan: &Plan, steps: &[PlannedStep], context: &Context) -> Vec<(Span<'static>, usize)> {
    let (theme, shown) = (context.theme, plan.shown());
    let now = if shown == 0 { theme.chip(Role::Accent) } else { theme.style(Role::Faint) };
    let chip = |leg: Range<usize>| {
        let worst = steps[leg.clone()]
            .iter()
            .max_by_key(|it| (it.hurts(), it.risk, it.goes_wrong(), it.doubt.is_some(), it.noise));
        let (sign, role) = worst.map_or((' ', Role::Good), outcome);
        // What follows a failure is no success.
        let is_too_late = role == Role::Good && steps[..leg.start].iter().any(PlannedStep::goes_wrong);
        let role = if is_too_late { Role::Faint } else { role };
        let part = (leg.start < shown && shown < leg.end).then(|| format!("{}/", shown - leg.start));
        let length =
            if leg.len() > 1 { format!(" {}{}", part.unwrap_or_default(), leg.len()) } else { String::new() };
        let length = match pauses(&steps[leg.clone()]) {
            0 => length,
            waits => format!("{length} ({waits} waiting)"),
        };
        let name = leg_name(play.session.view(), &steps[leg.clone()]);
        let style = match () {
            () if shown <= leg.start => theme.style(role),
            () if shown <= leg.end => theme.chip(role).underlined(),
            () => theme.ribbon(role),
        };
        (Span::styled(format!(" {} ", format!("{name}{length} {sign}").trim_end()), style), leg.end)
    };
    let stuck = plan.stuck().filter(|_| play.sketch.is_none());
    let stuck = stuck.map(|(orders, _)| {
        (Span::styled(format!(" {orders} stuck "), theme.style(Role::Danger)), steps.len())
    });
    [(Span::styled(" now ", now), 0)].into_iter().chain(legs(steps).map(chip)).chain(stuck).collect()
}

pub(super) fn role_of(verdict: Verdict) -> Role {
    match verdict {
        Verdict::Empty => Role::Accent,
        Verdict::Clear => Role::Good,
        Verdict::Doubtful => Role::Patrol,
        Verdict::Wrong(Risk::Glimpsed) | Verdict::Stuck => Role::Warning,
        Verdict::Wrong(_) => Role::Danger,
    }
}

/// What to try next.
fn advice(play: &Play, plan: &Plan, verdict: Verdict) -> &'static str {
    // A refusal or a question has said what to do, and the usual advice may be just what failed.
    let is_answered = play.plan_note.as_ref().is_some_and(|(_, role)| *role == Role::Warning);
    let is_puzzle = play.puzzle.is_some();
    let is_hinted = play.puzzle.as_ref().is_some_and(|it| it.help.was_asked) && play.plan_note.is_some();
    match verdict {
        _ if play.repeat == Some(Repeat::Asked) || is_hinted => "",
        Verdict::Wrong(_) | Verdict::Stuck if is_answered && plan.bad_end().is_some() => {
            "Try a trick, or another way. {undo_turn} goes back to the last safe turn."
        }
        Verdict::Wrong(_) | Verdict::Stuck if is_answered => {
            "Try a trick, or another way. {undo} takes the last back."
        }
        Verdict::Clear | Verdict::Doubtful if is_answered => "",
        Verdict::Empty => "Point with {look} or the mouse, or move.",
        _ if plan.shown() < plan.steps().len() => "A move goes in here, and the later ones are tried again.",
        Verdict::Stuck if !is_puzzle => {
            "{wait_clear} waits until it is clear. {undo_turn} drops what is stuck."
        }
        // There, pointing has already waited if waiting helps.
        Verdict::Wrong(_) | Verdict::Stuck if is_puzzle => {
            "{undo} takes that back, to try another trick first. {idea} gives a hint."
        }
        Verdict::Wrong(_) | Verdict::Stuck => "{wait_clear} waits until it is clear, if waiting helps.",
        Verdict::Clear if is_puzzle && !plan.steps().iter().any(|step| step.is_last) => {
            "Add a trick, point with {look}, or head for the goal with {to_goal}."
        }
        Verdict::Doubtful if !play.session.view().forecast(Action::Wait).is_some_and(|it| it.is_safe()) => {
            "Standing still may be seen too. Draw back, or risk it with {accept}."
        }
        Verdict::Doubtful => "Watch and listen a while longer, or risk it with {accept}.",
        Verdict::Clear => "{accept} carries it out.",
    }
}
