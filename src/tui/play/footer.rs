//! The rows under the map: the map's advice, the log or the question in hand, and the keys that matter now.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph};

use super::acting::{Rash, rashness};
use super::lines::{Button, log_span, with_keys};
use super::verb::Verb;
use super::{Mode, Play, aiming, timeline};
use crate::game::{Action, PlayerView, Risk};
use crate::grid::Dir;
use crate::story::{Log, bearing, capitalised, describe_cell, why_seen};
use crate::tui::widgets::{button_bar, wrap};
use crate::tui::{Command, Context, Role, Theme};

const MOST_ADVICE_ROWS: usize = 4;

/// Room for the map's longest advice, so that the map keeps still as advice comes and goes.
pub(super) fn advice_rows(view: &PlayerView, width: u16, context: &Context) -> u16 {
    let rows = view
        .briefing
        .hints
        .iter()
        .take(50)
        .map(|hint| wrap(&with_keys(hint.text.as_str(), context), width - 2).len());
    rows.max().unwrap_or(0).min(MOST_ADVICE_ROWS) as u16
}

pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    advice_rows: u16,
    play: &Play,
    context: &Context,
) -> Vec<(Rect, Button)> {
    let (view, theme) = (play.view(), context.theme);
    let advice_rows = if play.advice.is_some() { advice_rows } else { 0 };
    let rows = [Constraint::Length(advice_rows), Constraint::Fill(1), Constraint::Length(1)];
    let [advice, middle, bar] = Layout::vertical(rows).areas(area);
    frame.render_widget(Block::new().style(theme.style(Role::Panel)), advice);
    frame.render_widget(Block::new().style(theme.style(Role::Panel)), bar);
    let [advice, middle, bar] = [advice, middle, bar].map(|area| area.inner(Margin::new(1, 0)));

    if let Some(hint) = &play.advice {
        let role = if view.hint().is_some() { Role::Accent } else { Role::Faint };
        let lines = wrap(&with_keys(hint.text.as_str(), context), advice.width);
        frame.render_widget(Paragraph::new(lines).style(theme.style(role)), advice);
    }
    let mut buttons = Vec::new();
    if let (Mode::Walk, Some(plan)) = (&play.mode, &play.plan) {
        buttons = timeline::draw(frame, middle, play, plan, context);
    } else if let Some(lines) = question(play, context) {
        let lines: Vec<_> = lines.iter().flat_map(|line| wrap(line, middle.width)).collect();
        frame.render_widget(Paragraph::new(lines), middle);
    } else {
        draw_log(frame, middle, &play.session.log, theme);
    }
    let keys = button_bar(frame, bar, context, &hints(play));
    // A cursor follows the mouse on its way down here, so it would no longer be on what was meant.
    if !matches!(play.mode, Mode::Look(_) | Mode::Aim { .. }) {
        buttons.extend(keys.into_iter().map(|(place, command)| (place, Button::Key(command))));
    }
    buttons
}

/// The end of the log. What the last action brought runs on in one paragraph, so that none of it is missed.
pub fn draw_log(frame: &mut Frame, area: Rect, log: &Log, theme: Theme) {
    let rows = usize::from(area.height);
    let fresh: Vec<_> =
        log.latest().filter(|line| line.is_fresh).map(|line| log_span(line, theme, true)).collect();
    let apart = fresh.iter().flat_map(|span| wrap(&span.clone().into(), area.width));
    let mut shown: Vec<_> = apart.collect();
    if shown.len() > rows {
        shown = wrap(&Line::from_iter(fresh.into_iter().flat_map(|span| [span, Span::raw(" ")])), area.width);
    }
    let old = log.latest().rev().filter(|line| !line.is_fresh).take(rows.saturating_sub(shown.len()));
    for line in old.map(|line| wrap(&log_span(line, theme, false).into(), area.width)) {
        // The tail of an old message says nothing.
        if shown.len() + line.len() > rows {
            break;
        }
        shown.splice(..0, line);
    }
    frame.render_widget(Paragraph::new(shown.split_off(shown.len().saturating_sub(rows))), area);
}

/// What takes the log's place in this mode.
fn question(play: &Play, context: &Context) -> Option<Vec<Line<'static>>> {
    let (view, theme) = (play.view(), context.theme);
    let said = |text: String, role| Line::styled(text, theme.style(role));
    Some(match &play.mode {
        Mode::Point(verb) => vec![said(format!("{} which way?", capitalised(verb.name)), Role::Accent)],
        Mode::Confirm(action) => {
            let rash = rashness(view, *action)?;
            let is_fatal = rash == Rash::Fatal;
            let what = match (rash, *action == Action::Wait) {
                (Rash::Fatal, true) => "You will be killed if you stay.",
                (Rash::Fatal, false) => "That move will be your last.",
                (Rash::Caught, true) => "You will be caught if you stay.",
                (Rash::Caught, false) => "That move will be caught.",
                (Rash::Feared, _) => {
                    "That will be caught by somebody out of view, if he is where you expect."
                }
                (Rash::Strands, _) => "That would leave you with no way to finish the job.",
                (Rash::Strikes, _) => "That step would knock out the one that you are following.",
                (Rash::Kindles, _) => "That would light it.",
            };
            let escapes = |action: fn(Dir) -> Action| {
                let mut forecasts = Dir::ALL.into_iter().filter_map(|dir| view.forecast(action(dir)));
                forecasts.any(|next| if is_fatal { !next.hurt } else { next.worst() != Risk::Caught })
            };
            let otherwise = match (escapes(Action::Step), escapes(Action::Dash)) {
                (true, _) => "choose another move",
                (false, true) => "dash away with {dash}",
                (false, false) => "try a tool with {tools}",
            };
            vec![
                said(what.to_owned(), Role::Danger),
                with_keys(&format!("Press {{accept}} to do it anyway, or {otherwise}."), context),
            ]
        }
        Mode::Why => vec![said(why_seen(view)?, Role::Strong)],
        Mode::Aim { slot, cursor, answers } => aiming::lines(view, *slot, cursor.pos, answers, theme),
        _ => {
            let pos = play.examined()?.pos;
            let found = describe_cell(view, pos);
            let mut lines = Vec::from_iter(found.iter().map(|thing| {
                let name = Span::styled(format!("{}. ", thing.name), theme.style(Role::Strong));
                let state = thing.state.iter().map(|state| Span::raw(format!("{state} ")));
                Line::from_iter(
                    [name]
                        .into_iter()
                        .chain(state)
                        .chain([Span::styled(thing.about.clone(), theme.style(Role::Faint))]),
                )
            }));
            lines[0].spans.insert(
                0,
                Span::styled(
                    format!("{}: ", capitalised(&bearing(view.thief.pos, pos))),
                    theme.style(Role::Faint),
                ),
            );
            lines
        }
    })
}

fn hints(play: &Play) -> Vec<(Command, &'static str)> {
    use Command::*;
    let view = play.view();
    match play.mode {
        Mode::Point(_) | Mode::Why => return vec![(Back, "back")],
        Mode::Confirm(_) => return vec![(Accept, "go ahead"), (Back, "think again")],
        Mode::Walk if play.plan.is_some() => {
            return vec![
                (Accept, "go"),
                (Undo, "undo"),
                (PlanEarlier, "earlier"),
                (PlanLater, "later"),
                (Tools, "tools"),
                (Wait, "wait"),
                (Dash, "dash"),
                (Look, "look"),
                (Back, "drop"),
            ];
        }
        Mode::Travel(_) | Mode::Execute(_) => return vec![(Back, "or any other key stops you")],
        Mode::Look(_) => {
            return vec![
                (CursorNext, "next"),
                (Details, "details"),
                (Accept, "travel there"),
                (Back, "back"),
            ];
        }
        Mode::Aim { .. } => {
            return vec![(Accept, "use"), (CursorNext, "next target"), (Back, "cancel")];
        }
        Mode::Over(ref ending) if ending.is_peeking => return vec![(Back, "back")],
        Mode::Fence(_) | Mode::Over(_) => return Vec::new(),
        Mode::Walk => {}
    }
    let possible = |command| {
        let verb = Verb::of(command)?;
        Dir::ALL
            .into_iter()
            .any(|dir| view.resolve((verb.action)(dir)).is_ok())
            .then_some((command, verb.name))
    };
    let was_just_seen = view.memory.sighting.is_some_and(|seen| view.tally.turns - seen.turn < 5);
    let (is_hunted, has_company) = (view.is_hunted(), !view.monsters.is_empty());
    let has_tools = view.thief.tools.iter().any(|slot| slot.charges > 0);
    let hints = [
        possible(Rob),
        possible(KnockOut),
        was_just_seen.then_some((Why, "why seen")),
        possible(Dash).filter(|_| is_hunted),
        possible(Peep).filter(|_| {
            view.thief.pos.neighbours().any(|at| {
                view.opacity().is_opaque(at)
                    && view
                        .memory
                        .ground(&view.content, at)
                        .is_some_and(|it| it.holds_thief() || it.opens().is_some() || it.lock().is_some())
            })
        }),
        possible(Close),
        possible(Haul),
        (has_company || !play.broken_off.is_empty())
            .then_some((Plan, if play.broken_off.is_empty() { "plan" } else { "rest of the plan" })),
        has_tools.then_some((Tools, "tools")),
        Some((Look, "look")),
        Some((Wait, "wait")),
        (has_company && !is_hunted).then_some((WaitClear, "let pass")),
        (!is_hunted).then_some((ToGoal, "to goal")),
        (!is_hunted).then_some((Explore, "explore")),
        Some((Back, "menu")),
        (!view.memory.notes.is_empty()).then_some((Read, "notes")),
        (!has_company && play.broken_off.is_empty()).then_some((Plan, "plan")),
        (!play.session.is_kept()).then_some((Undo, "step back")),
        (!play.session.is_kept()).then_some((Triggers, "triggers")),
        possible(Dash).filter(|_| !is_hunted),
        (!is_hunted).then_some((Travel, "travel")),
        Some((Chart, "map")),
        Some((Help, "help")),
    ];
    hints.into_iter().flatten().collect()
}
