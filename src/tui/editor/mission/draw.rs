//! How the mission's panel looks: its tabs and rows, or the question that is being asked.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::asking::{Asking, Reply};
use crate::content::Diagnostic;
use crate::content::script::Name;
use crate::editor::{Choice, Offer, Row, Slot, Step};
use crate::tui::editor::canvas::symbol;
use crate::tui::editor::{Button, Editor, footer};
use crate::tui::widgets::{Entry, capitalised, wrap};
use crate::tui::{Command, Context, Role, Theme};

/// From this width on, the panel stands beside a map that leaves no room beneath it.
const WIDE: u16 = 110;
const COLUMNS: u16 = 54;
const LEAST_ROWS: u16 = 13;
/// While cells are given on the map, the panel makes way for it.
const PICKING_ROWS: u16 = 4;

fn clipped(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 1;
    let fitting = text.chars().take_while(|letter| {
        used += letter.width().unwrap_or(0);
        used <= width
    });
    fitting.chain(['…']).collect()
}

fn draw_lines(frame: &mut Frame, area: Rect, lines: &[Line]) {
    let mut rows: Vec<_> = lines.iter().flat_map(|line| wrap(line, area.width.saturating_sub(1))).collect();
    if rows.len() > area.height.into() && area.height > 0 {
        rows[usize::from(area.height) - 1].push_span("…");
    }
    frame.render_widget(Paragraph::new(rows), area);
}

/// The value so far, with what is being asked for standing out.
fn sentence(asking: &Asking, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let (before, after) = asking.interview.sentence();
    let label =
        asking.interview.question().map(|question| format!("‹{}›", question.label.replace(' ', "\u{a0}")));
    let spans = [
        Span::styled(capitalised(before), theme.style(Role::Strong)),
        Span::styled(label.unwrap_or_default(), theme.chip(Role::Accent)),
        Span::styled(after, theme.style(Role::Faint)),
    ];
    wrap(&Line::from_iter(spans), width)
}

impl Editor {
    /// The map's window, and the panel.
    pub(in crate::tui::editor) fn mission_layout(&self, area: Rect) -> [Rect; 2] {
        let size = self.document.whole().size;
        let spare = area.height.saturating_sub(size.height() as u16);
        if area.width >= WIDE && spare < LEAST_ROWS {
            // The map has square cells if that leaves the panel enough.
            let left = |cell: u16| area.width.saturating_sub(cell * size.width() as u16);
            let columns = if left(2) >= COLUMNS { left(2) } else { left(1) }.clamp(COLUMNS, area.width / 2);
            return Layout::horizontal([Constraint::Fill(1), Constraint::Length(columns)]).areas(area);
        }
        let rows = match self.mission.picked() {
            Some(_) => PICKING_ROWS,
            // A row or two is worth giving up, to show the whole map.
            None if spare >= LEAST_ROWS - 2 => spare,
            None => LEAST_ROWS,
        };
        let rows = rows.max(spare.min(2 * LEAST_ROWS)).min(area.height - 4);
        Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(area)
    }

    pub(in crate::tui::editor) fn draw_mission(&mut self, frame: &mut Frame, area: Rect, context: &Context) {
        frame.buffer_mut().set_style(area, context.theme.style(Role::Panel));
        let [body, keys] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)])
            .areas(area.inner(Margin::new(1, 0)));
        match self.mission.asking.take() {
            Some(mut asking) => {
                self.draw_question(frame, [body, keys], &mut asking, context);
                self.mission.asking = Some(asking);
            }
            None => self.draw_sheet(frame, [body, keys], context),
        }
    }

    fn finding_in(&self, row: &Row) -> Option<&Diagnostic> {
        let span = row.span?.range();
        let inside = self
            .findings
            .iter()
            .map(|finding| (finding, finding.place.as_ref().map(|place| place.span.start)));
        let inside = inside.filter(|(_, offset)| offset.is_some_and(|offset| span.contains(&offset)));
        inside.map(|(finding, _)| finding).min_by_key(|finding| finding.severity)
    }

    fn draw_sheet(&mut self, frame: &mut Frame, [body, keys]: [Rect; 2], context: &Context) {
        let theme = context.theme;
        let told = (body.height / 4).clamp(2, 5);
        let [top, list, rule, detail] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(told),
        ])
        .areas(body);
        self.draw_mission_tabs(frame, top, theme);
        frame.render_widget(Span::styled("─".repeat(rule.width.into()), theme.style(Role::Border)), rule);

        let rows = &self.mission.rows;
        let labels = rows.iter().filter(|row| row.depth == 0).map(|row| row.label.width()).max().unwrap_or(0);
        let lead = |row: &Row| {
            let gap = if labels == 0 { 0 } else { labels + 2 };
            match row.depth {
                0 => format!("{:gap$}", row.label),
                depth => format!("{}{:8}", " ".repeat(gap + 2 * (depth - 1)), row.label),
            }
        };
        let room = |row: &Row| usize::from(list.width).saturating_sub(lead(row).width() + 5);
        let wrapped = |row: &Row| wrap(&Line::raw(&row.words), room(row) as u16);
        // Rows take as many lines each as leave all of them in sight.
        let heights: Vec<usize> =
            rows.iter().take(list.height.into()).map(|row| wrapped(row).len()).collect();
        let fits =
            |most: &usize| heights.iter().map(|height| height.min(most)).sum::<usize>() <= list.height.into();
        let most = (1..=list.height.into()).take_while(fits).last().filter(|_| rows.len() == heights.len());
        let most = most.unwrap_or(1);
        let entries = |(index, row): (usize, &Row)| {
            let finding = self.finding_in(row);
            let role = match (finding, &row.choice, row.span) {
                (Some(finding), ..) => footer::role(finding.severity),
                (_, Choice::Add(_), _) => Role::Accent,
                (_, Choice::ListMonster(_), _) | (.., Some(_)) => Role::Text,
                (.., None) => Role::Faint,
            };
            let opens = matches!(row.choice, Choice::Open | Choice::ListMonster(_)).then_some("›");
            let (mut lead, mut note) = (lead(row), finding.map(|_| "×").or(opens));
            let mut lines: Vec<String> = wrapped(row).iter().map(Line::to_string).collect();
            if lines.len() > most {
                let rest = lines.split_off(most - 1).join(" ");
                lines.push(clipped(&rest, room(row)));
            }
            let role = if index == self.mission.selected && lines.len() > 1 { Role::Strong } else { role };
            lines.into_iter().map(move |words| {
                let blank = " ".repeat(lead.width());
                let lead = Span::styled(std::mem::replace(&mut lead, blank), theme.style(Role::Heading));
                let line = Line::from(vec![lead, Span::styled(words, theme.style(role))]);
                Entry::new(index, line).note(note.take().unwrap_or_default())
            })
        };
        let entries: Vec<_> = rows.iter().enumerate().flat_map(entries).collect();

        let row = self.mission.row();
        let finding = row.and_then(|row| self.finding_in(row)).map(footer::finding_text);
        let whole =
            row.filter(|row| wrapped(row).len() > most).map(|row| (Role::Text, capitalised(&row.words)));
        let about = row.map(|row| (Role::Faint, row.about.clone()));
        let lines = [self.notice.clone().or(finding), whole.or(about)].into_iter().flatten();
        let lines: Vec<_> = lines.map(|(role, text)| Line::styled(text, theme.style(role))).collect();
        draw_lines(frame, detail, &lines);
        let hints = self.sheet_hints();
        self.draw_hints(frame, keys, &hints, 2, context);
        self.draw_list(frame, list, entries, self.mission.selected, theme);
    }

    fn sheet_hints(&self) -> Vec<(Command, &'static str)> {
        let (row, is_element) = (self.mission.row(), self.mission.element().is_some());
        let does = match row.map(|row| &row.choice) {
            Some(Choice::Open | Choice::ListMonster(_)) => "open",
            Some(Choice::Add(_)) => "add",
            _ => "change",
        };
        let hints = [
            Some((Command::Accept, does)),
            Some((Command::Back, if self.mission.opened.is_empty() { "close" } else { "back" })),
            row.and_then(|row| row.span).map(|_| (Command::EditDelete, "remove")),
            Some((Command::EditUndo, "undo")),
            Some((Command::EditPlay, "play")),
            Some((Command::EditSave, "save")),
            is_element.then_some((Command::EditCopy, "copy")),
            is_element.then_some((Command::EditFarNorth, "up")),
            is_element.then_some((Command::EditFarSouth, "down")),
            Some((Command::EditNextShelf, "next tab")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn draw_list(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        entries: Vec<Entry<usize>>,
        selected: usize,
        theme: Theme,
    ) {
        let row = entries.iter().position(|entry| entry.value == selected);
        self.mission.list.refill(entries);
        self.mission.list.select(row.unwrap_or(0));
        self.mission.list.draw(frame, area, theme);
    }

    /// The tabs, or the way to the value that is open.
    fn draw_mission_tabs(&mut self, frame: &mut Frame, area: Rect, theme: Theme) {
        if let Some(address) = self.mission.opened.last() {
            let noun =
                self.document.node(address).map(|node| capitalised(&node.slot.noun())).unwrap_or_default();
            let number = if let Some(Step::Index(index)) = address.0.last() {
                format!(" {}", index + 1)
            } else {
                String::new()
            };
            let back = Span::styled(format!("‹ {:?}  ", self.mission.tab), theme.style(Role::Faint));
            self.buttons.push((Rect { width: back.width() as u16, ..area }, Button::Command(Command::Back)));
            let title = Span::styled(noun + &number, theme.style(Role::Heading).underlined());
            return frame.render_widget(Line::from(vec![back, title]), area);
        }
        let tabs = self.document.tabs();
        let names: Vec<_> = tabs.iter().map(|tab| format!("{tab:?}")).collect();
        let widths = Layout::horizontal(names.iter().map(|name| name.len() as u16));
        let places = widths.spacing(if area.width < 56 { 1 } else { 2 }).split(area);
        for ((&tab, name), &place) in tabs.iter().zip(names).zip(&*places) {
            let is_open = tab == self.mission.tab;
            let style =
                if is_open { theme.style(Role::Heading).underlined() } else { theme.style(Role::Faint) };
            frame.render_widget(Span::styled(name, style), place);
            self.buttons.push((place, Button::Tab(tab)));
        }
    }

    fn draw_question(
        &mut self,
        frame: &mut Frame,
        [body, keys]: [Rect; 2],
        asking: &mut Asking,
        context: &Context,
    ) {
        let theme = context.theme;
        let mut heading = sentence(asking, body.width, theme);
        heading.drain(..heading.len().saturating_sub(usize::from(body.height / 3).max(1)));
        let [top, rest] =
            Layout::vertical([Constraint::Length(heading.len() as u16), Constraint::Fill(1)]).areas(body);
        frame.render_widget(Paragraph::new(heading), top);
        let (slot, back) =
            (asking.slot(), (Command::Back, if asking.is_first() { "cancel" } else { "back" }));
        let [above, detail] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(rest);
        let [mark, input] = Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(above);
        let prompt = Span::styled(">", theme.style(Role::Key));
        self.mission.list.refill([]);
        let (advice, detail) = match &mut asking.reply {
            Reply::Listed { shown, selected, typed, .. } => {
                let [_, list] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(above);
                let entries = shown
                    .iter()
                    .enumerate()
                    .map(|(index, offer)| self.offer_entry(index, offer, list, theme));
                self.draw_list(frame, list, entries.collect(), *selected, theme);
                frame.render_widget(prompt, mark);
                if typed.text().is_empty() {
                    frame
                        .render_widget(Span::styled(narrowing_advice(slot), theme.style(Role::Faint)), input);
                }
                typed.draw(frame, Rect { height: 1, ..input }, theme);
                let about = shown.get(*selected).map(|offer| offer.about.clone());
                (about.unwrap_or_else(|| "Nothing is called that.".to_owned()), detail)
            }
            Reply::Typed(typed) => {
                frame.render_widget(prompt, mark);
                typed.draw(frame, input, theme);
                let about = self.mission.row().filter(|_| asking.is_first()).map_or("", |row| &row.about);
                let paragraphs =
                    if matches!(slot, Some(Slot::Prose)) { "Tab begins a new paragraph. " } else { "" };
                (format!("{paragraphs}{about}"), detail)
            }
            Reply::Cells(cells) => {
                let [press, erase] =
                    [Command::EditPress, Command::EditDelete].map(|it| context.keymap.label(it));
                let does = match (slot, cells.is_empty()) {
                    (Some(Slot::Area), true) => "at one corner, or twice on a single cell".to_owned(),
                    (Some(Slot::Area), false) => {
                        "at the far corner, or here again for this cell alone".to_owned()
                    }
                    (Some(Slot::Round), _) => {
                        format!("at each stop, and again on the last to finish. {erase} takes a stop away")
                    }
                    _ => "on the cell".to_owned(),
                };
                (format!("{} On the map, click or press {press} {does}.", self.cursor), rest)
            }
        };
        let (role, text) = self.notice.clone().unwrap_or((Role::Faint, advice));
        draw_lines(frame, detail, &[Line::styled(text, theme.style(role))]);
        self.draw_hints(frame, keys, &[(Command::Accept, "accept"), back], 2, context);
    }

    fn offer_entry(&self, index: usize, offer: &Offer, list: Rect, theme: Theme) -> Entry<usize> {
        let content = self.document.content();
        let icon = offer.thing.and_then(|thing| {
            Some(Span::styled(
                format!("{} ", symbol(thing, content, theme)),
                theme.ink(thing.look(content)?.colour),
            ))
        });
        let room = usize::from(list.width).saturating_sub(offer.note.width() + 6);
        let role = if offer.label.starts_with('+') { Role::Accent } else { Role::Text };
        let label = Span::styled(clipped(&offer.label, room), theme.style(role));
        Entry::new(index, Line::from_iter(icon.into_iter().chain([label]))).note(&offer.note)
    }
}

fn narrowing_advice(slot: Option<Slot>) -> &'static str {
    match slot {
        Some(Slot::Name(Name::Place | Name::Spot | Name::CounterRead | Name::CounterWritten)) => {
            "type to narrow the list, or to name a new one"
        }
        _ => "type to narrow the list",
    }
}
