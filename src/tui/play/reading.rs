//! A briefing or a note, laid over the map.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::Play;
use crate::content::Prose;
use crate::game::{Event, PlayerView};
use crate::story::{briefing, capitalised, tick_text};
use crate::tui::widgets::{Pager, centred, dialog, hint_bar, panel};
use crate::tui::{Command, Context, Input, MouseAction, Role, Transition};

/// The columns of text.
const WIDTH: u16 = 66;
/// A briefing of no more rows fits the smallest window, so play can simply begin.
const SHORT: u16 = 12;

pub(super) struct Page {
    title: String,
    text: Pager,
    holds_keys: bool,
}

pub(super) fn paragraphs(prose: &Prose) -> Vec<Line<'static>> {
    let mut lines: Vec<_> = prose
        .paragraphs()
        .iter()
        .flat_map(|paragraph| [Line::raw(paragraph.to_string()), Line::default()])
        .collect();
    lines.pop();
    lines
}

impl Page {
    /// What these events give to read. `is_new_floor` puts the briefing first.
    pub fn of(view: &PlayerView, events: &[Event], is_new_floor: bool) -> Option<Self> {
        let notes = events
            .iter()
            .filter_map(|event| if let Event::Read(note) = event { Some(note.clone()) } else { None });
        let parts: Vec<_> = briefing(view)
            .filter(|_| is_new_floor)
            .into_iter()
            .chain(notes)
            .map(|prose| paragraphs(&prose))
            .collect();
        let taken = events.iter().filter(|_| !is_new_floor).find_map(|event| match *event {
            Event::Took(pickup) => Some(capitalised(view.content.pickup_id(pickup).as_str())),
            _ => None,
        });
        let title = taken.unwrap_or_else(|| view.briefing.name.to_string());
        let text = Pager::new(parts.join(&Line::default()));
        let holds_keys = !is_new_floor || text.height(WIDTH) > SHORT;
        (!parts.is_empty()).then_some(Self { title, text, holds_keys })
    }

    /// Whether the keys scroll it and do not move the thief: it is long, or it came when a key may be held.
    pub fn holds_keys(&self) -> bool {
        self.holds_keys
    }

    /// It lies within the map's `window` or else spans the screen, so that it cuts no word of the panel.
    pub fn draw(&mut self, frame: &mut Frame, window: Rect, context: &Context) {
        context.theme.recede(frame.buffer_mut());
        let (width, room) = match frame.area() {
            screen if window.width >= WIDTH + 4 => (WIDTH, Rect { width: window.width, ..screen }),
            screen => (screen.width - 4, screen),
        };
        let area = centred(room, width + 4, self.text.height(width) + 4);
        let inside = panel(frame, Rect { y: area.y / 2, ..area }, &self.title, context.theme);
        let [text, hints] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(1).areas(inside);
        self.text.draw(frame, text, context.theme);
        hint_bar(
            frame,
            hints,
            context,
            &[
                (Command::Accept, if self.text.has_ended() { "close" } else { "read on" }),
                (Command::Read, "reads it again later"),
            ],
        );
    }
}

impl Play {
    /// Tells whether the page took the input.
    pub(super) fn turn_page(&mut self, input: Input) -> bool {
        let Some(page) = &mut self.page else { return false };
        match input {
            Input::Mouse(mouse) if mouse.action != MouseAction::Click => page.text.handle(input),
            Input::Command(Command::Accept) | Input::Mouse(_) if !page.text.has_ended() => {
                page.text.handle(Input::Command(Command::PageDown))
            }
            Input::Command(Command::Accept) | Input::Mouse(_) => self.page = None,
            Input::Command(Command::Back) => self.page = None,
            Input::Command(_) | Input::Key(_) if page.holds_keys => page.text.handle(input),
            Input::Command(_) | Input::Key(_) => {
                self.page = None;
                return false;
            }
            Input::Tick | Input::Wake => return false,
        }
        true
    }
}

/// The briefing, the levels of alert, and all that he has read on this floor.
pub(super) fn journal(view: &PlayerView, context: &Context) -> Transition {
    let heading = |text: String| [Line::default(), Line::styled(text, context.theme.style(Role::Heading))];
    let mut lines = paragraphs(&briefing(view).unwrap_or_else(|| Prose::new(view.briefing.about.as_str())));
    lines.extend(heading("To do".to_owned()));
    lines.extend(view.goals_and_bonuses().map(|status| Line::raw(super::status::goal_line(view, &status))));
    if !view.clock.is_empty() {
        lines.extend(heading("To come".to_owned()));
        lines.extend(view.clock.iter().map(|tick| Line::raw(tick_text(tick))));
        lines.extend(view.bell.filter(|_| !view.run.campaign(&view.content).alerts.is_empty()).map(
            |turns| {
                let when = crate::story::count(turns, "turn");
                Line::raw(format!(
                    "In {when} the bell relights the lamps, and the alert rises by {}.",
                    view.bell_toll()
                ))
            },
        ));
    }
    let answers = crate::story::opponent_report(view);
    if !answers.is_empty() {
        lines.extend(heading(capitalised(view.run.campaign(&view.content).opponent.name.as_str())));
        lines.extend(answers.into_iter().map(Line::raw));
    }
    let levels = view.run.campaign(&view.content).alerts.iter().filter(|_| !view.run.route.is_empty());
    for (index, level) in levels.enumerate() {
        lines.extend(
            heading(format!("Alert {}: bells, alarms, found bodies and fleeing a hunt raise it", view.alert))
                .into_iter()
                .filter(|_| index == 0),
        );
        lines.push(Line::styled(
            format!("{:>3}  {}. {}", level.at, level.name, level.about),
            context.theme.style(if view.alert >= level.at.get() { Role::Danger } else { Role::Text }),
        ));
    }
    for note in &view.memory.notes {
        lines.extend(heading("Noted".to_owned()).into_iter().chain(paragraphs(note)));
    }
    dialog::message(view.briefing.name.to_string(), lines)
}
