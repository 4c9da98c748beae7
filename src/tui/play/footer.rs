//! The rows under the map: the map's advice, the log or the question in hand, the pockets, and the keys that matter now.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph};

use super::aid::Aid;
use super::aiming::Answer;
use super::hints::hints;
use super::lines::{Button, log_span, with_keys};
use super::rashness::{Rash, rashness};
use super::status::icon;
use super::{Mode, Play, aiming, notices, timeline};
use crate::content::ItemDef;
use crate::game::{Action, PlayerView, Risk};
use crate::grid::{Dir, Pos};
use crate::story::{Log, bearing, capitalised, count, describe_cell, describe_tool, why_seen};
use crate::tui::widgets::{Rank, Strip, button_bar, letters, wrap};
use crate::tui::{Command, Context, Role, Theme};

/// One for the log, one for the pockets and one for the keys.
pub(super) const ROWS: u16 = 3;
const MOST_ADVICE_ROWS: usize = 4;
/// An answer to a key may cover part of the map, to be this long.
const MOST_ANSWER_ROWS: u16 = 6;

/// Room for the map's longest advice, so that the map keeps still as advice comes and goes.
pub(super) fn advice_rows(play: &Play, width: u16, context: &Context) -> u16 {
    let hints = play.view().briefing.hints.iter().map(|hint| hint.text.to_string());
    let texts = play.puzzle.iter().flat_map(|puzzle| puzzle.all_advice()).chain(hints).take(50);
    let rows = texts.map(|text| wrap(&with_keys(text.as_str(), context), width - 2).len());
    rows.max().unwrap_or(0).min(MOST_ADVICE_ROWS) as u16
}

/// `focus` is the cell that long text must not cover.
pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    advice_rows: u16,
    focus: Pos,
    play: &Play,
    context: &Context,
) -> Vec<(Rect, Button)> {
    let (view, theme) = (play.view(), context.theme);
    let inside = |area: Rect| area.inner(Margin::new(1, 0));
    let advice = play.puzzle.as_ref().map(|puzzle| puzzle.advice()).filter(|words| !words.is_empty());
    let advice = advice.or(play.advice.as_ref().map(|hint| hint.text.to_string()));
    let advice = advice.map(|words| wrap(&with_keys(&words, context), inside(area).width));
    let advice_rows = advice.as_ref().map_or(0, |lines| advice_rows.min(lines.len() as u16));
    let rows = [Constraint::Length(advice_rows), Constraint::Fill(1), Constraint::Length(1)];
    let [top, middle, bar] = Layout::vertical(rows).areas(area);
    frame.render_widget(Block::new().style(theme.style(Role::Panel)), bar);
    if let Some(lines) = advice {
        let role = if view.hint().is_some() || play.puzzle.is_some() { Role::Accent } else { Role::Faint };
        frame.render_widget(Paragraph::new(lines).style(theme.style(role)), inside(top));
    }

    let mut buttons = Vec::new();
    if let Some(plan) = play.plan.as_ref().filter(|_| play.shows_timeline()) {
        buttons = timeline::draw(frame, middle, advice_rows == 0, play, plan, context);
    } else {
        draw_words(frame, middle, advice_rows == 0, focus, play, context);
    }
    let keys = button_bar(frame, inside(bar), context, &hints(play));
    // A cursor follows the mouse on its way down here, so it would no longer be on what was meant.
    if !matches!(play.mode, Mode::Look(_) | Mode::Aim { .. }) {
        buttons.extend(keys.into_iter().map(|(place, command)| (place, Button::Key(command))));
    }
    buttons
}

/// The question or the log, over the pockets. Words that need more room take the pockets' row, and then the map's
/// last, which is seldom more than wall.
fn draw_words(frame: &mut Frame, area: Rect, touches_map: bool, focus: Pos, play: &Play, context: &Context) {
    let (theme, width) = (context.theme, area.width - 2);
    let (pockets, most) = (pockets(play.view(), context), area.height + u16::from(touches_map));
    let usual = area.height.saturating_sub(pockets.is_some().into());
    let has_news = play.session.log.latest().any(|line| line.is_fresh);
    let mut lines = match question(play, context) {
        Some(lines) => lines.iter().flat_map(|line| wrap(line, width)).collect(),
        None => match notices::at_hand(play.view(), theme).filter(|_| !has_news) {
            Some(notice) => wrap(&notice.into(), width),
            None => log_lines(&play.session.log, width, usual, most, theme),
        },
    };
    let is_asked_for = !matches!(play.mode, Mode::Walk);
    cut_short(&mut lines, if is_asked_for { most.max(MOST_ANSWER_ROWS) } else { most }.into());
    let height = lines.len() as u16;
    let has_pockets = height <= usual && usual < area.height;
    let mut place = Rect { y: area.bottom() - u16::from(has_pockets) - height, height, ..area };
    if play.viewport.place(focus).is_some_and(|cell| cell.intersects(place)) {
        place.y = play.viewport.area.y;
    }
    frame.render_widget(Clear, place);
    frame.render_widget(Block::new().style(theme.style(Role::Page)), place);
    frame.render_widget(Paragraph::new(lines), place.inner(Margin::new(1, 0)));
    if let Some((pockets, row)) = pockets.zip(area.rows().next_back()).filter(|_| has_pockets) {
        frame.render_widget(Block::new().style(theme.style(Role::Panel)), row);
        pockets.draw(frame, row.inner(Margin::new(1, 0)));
    }
}

/// Keeps so many rows, and ends on a whole sentence if the last of them has one.
fn cut_short(lines: &mut Vec<Line<'static>>, rows: usize) {
    if lines.len() <= rows {
        return;
    }
    lines.truncate(rows);
    let Some(Line { spans, .. }) = lines.last_mut() else { return };
    if let Some(last) = spans.iter().rposition(|span| span.content.contains('.')) {
        spans.truncate(last + 1);
        let text = spans[last].content.to_mut();
        text.truncate(text.rfind('.').map_or(text.len(), |stop| stop + 1));
    }
}

/// His tools, by the letters that pick them, and his keys. `None` if he has neither.
fn pockets(view: &PlayerView, context: &Context) -> Option<Strip> {
    let (content, theme) = (&*view.content, context.theme);
    let say = |text: String, role| Span::styled(text, theme.style(role));
    let held = view.thief.tools.iter().zip(letters()).filter(|(slot, _)| slot.charges > 0);
    let tools = held.map(|(slot, letter)| {
        let tool = &content.tools[slot.kind];
        let charges = if tool.breath { String::new() } else { format!(" ×{}", slot.charges) };
        let keys = format!("{} {letter}", context.keymap.label(Command::Tools));
        vec![
            say(keys, Role::Key),
            say(": ".to_owned(), Role::Faint),
            say(tool.id.to_string(), Role::Text),
            say(charges, Role::Faint),
        ]
    });
    let is_key = |item: &&ItemDef| {
        content.terrain.iter().any(|(_, door)| door.lock().is_some_and(|(key, _)| *key == item.id))
    };
    let keys = view.thief.satchel.iter().map(|&item| &content.items[item]).filter(is_key);
    let keys = keys.map(|key| vec![icon(&key.look, theme), say(key.id.to_string(), Role::Text)]);
    let mut strip = None;
    for spans in tools.chain(keys) {
        strip.get_or_insert_with(|| Strip::counting(theme.style(Role::Faint))).left(Rank::Useful, spans);
    }
    if let Some((strip, free @ 1..)) = strip.as_mut().zip(view.thief.free_pockets()) {
        strip.right(Rank::Spare, [say(count(free as i64, "empty pocket"), Role::Faint)]);
    }
    strip
}

pub fn draw_log(frame: &mut Frame, area: Rect, log: &Log, theme: Theme) {
    frame.render_widget(Paragraph::new(log_lines(log, area.width, area.height, area.height, theme)), area);
}

/// The end of the log, in the `usual` rows. What the last action brought runs on in one paragraph if it must, and
/// may take the `most`, so that none of it is missed.
fn log_lines(log: &Log, width: u16, usual: u16, most: u16, theme: Theme) -> Vec<Line<'static>> {
    let rows = usize::from(usual);
    let fresh: Vec<_> =
        log.latest().filter(|line| line.is_fresh).map(|line| log_span(line, theme, true)).collect();
    let mut shown: Vec<_> = fresh.iter().flat_map(|span| wrap(&span.clone().into(), width)).collect();
    if shown.len() > rows {
        shown = wrap(&Line::from_iter(fresh.into_iter().flat_map(|span| [span, Span::raw(" ")])), width);
    }
    let old = log.latest().rev().filter(|line| !line.is_fresh).take(rows.saturating_sub(shown.len()));
    for line in old.map(|line| wrap(&log_span(line, theme, false).into(), width)) {
        // The tail of an old message says nothing.
        if shown.len() + line.len() > rows {
            break;
        }
        shown.splice(..0, line);
    }
    shown.split_off(shown.len().saturating_sub(most.into()))
}

/// What takes the log's place in this mode.
fn question(play: &Play, context: &Context) -> Option<Vec<Line<'static>>> {
    let (view, theme) = (play.view(), context.theme);
    let said = |text: String, role| Line::styled(text, theme.style(role));
    Some(match &play.mode {
        Mode::Point(verb) => {
            let is_a_haul = matches!((verb.action)(Dir::North), Action::Haul(_));
            let how =
                if is_a_haul { " Toward a thing pushes it. Any other way, it follows you." } else { "" };
            vec![said(format!("{} which way?{how}", capitalised(verb.name)), Role::Accent)]
        }
        Mode::Confirm(action) => {
            let rash = rashness(view, *action)?;
            let hurts = matches!(rash, Rash::Fatal | Rash::Burns);
            let what = match (rash, *action == Action::Wait) {
                (Rash::Fatal, true) => "You will be killed if you stay.",
                (Rash::Fatal, false) => "That move will be your last.",
                (Rash::Caught, true) => "You will be caught if you stay.",
                (Rash::Caught, false) => "That move will be caught.",
                (Rash::Feared, _) => "That will be caught by somebody expected out of view.",
                (Rash::Burns, _) => "The light would burn you there.",
                (Rash::Strands, _) => "That may leave you with no way to finish the job.",
                (Rash::Strikes, _) => "That step would knock out the one that you are following.",
                (Rash::Kindles, _) => "That would light it.",
                (Rash::Costs(price), _) => &format!("That costs {price}."),
            };
            let escapes = |action: fn(Dir) -> Action| {
                let mut forecasts = Dir::ALL.into_iter().filter_map(|dir| view.forecast(action(dir)));
                forecasts.any(|next| if hurts { !next.hurt } else { next.worst() != Risk::Caught })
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
        Mode::Aim { slot, cursor, answers, .. } => {
            let mut lines = aiming::lines(view, *slot, cursor.pos, answers, theme);
            lines[0].extend(play.aid.as_ref().map(|_| Aid::words(theme)));
            if cursor.pos == view.thief.pos {
                let tool = describe_tool(&view.content.tools[view.thief.tools[*slot].kind]);
                lines.truncate(1);
                lines.push(said(tool.facts.join(" "), Role::Faint));
            }
            lines.extend(answers.get(1..).filter(|others| !others.is_empty()).map(|others| {
                let (coming, listening): (Vec<_>, Vec<_>) = others.iter().partition(|it| it.response.comes);
                let comes = |it: &&Answer| {
                    format!("the {} comes in {}", it.name(view), count(it.response.after, "turn"))
                };
                let listens = match listening[..] {
                    [] => None,
                    [one] => Some(format!(
                        "the {} only listens, for {}",
                        one.name(view),
                        count(one.response.stays, "turn")
                    )),
                    _ => Some(format!("{} others only listen", listening.len())),
                };
                said(
                    format!("Also, {}.", Vec::from_iter(coming.iter().map(comes).chain(listens)).join("; ")),
                    Role::Faint,
                )
            }));
            lines
        }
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
            if !found[0].facts.is_empty() {
                lines.insert(1, said(found[0].facts.join(" "), Role::Text));
            }
            lines
        }
    })
}
