use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::tui::{Command, Input, Mouse, MouseAction, Role, Theme};

pub struct Entry<T> {
    pub value: T,
    label: Line<'static>,
    hotkey: Option<char>,
    note: String,
    is_muted: bool,
    /// A sentence or two, for whoever draws the menu to show while this is selected.
    pub about: String,
}

impl<T> Entry<T> {
    pub fn new(value: T, label: impl Into<Line<'static>>) -> Self {
        Self {
            value,
            label: label.into(),
            hotkey: None,
            note: String::new(),
            is_muted: false,
            about: String::new(),
        }
    }

    /// Chooses it at once. `h`, `j`, `k` and `l` move the selection instead.
    pub fn hotkey(self, hotkey: char) -> Self {
        Self { hotkey: Some(hotkey), ..self }
    }

    /// A few words at the right of its row.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Greys it out. It can still be chosen, so that the screen can say what is wrong.
    pub fn muted(self, is_muted: bool) -> Self {
        Self { is_muted, ..self }
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }
}

/// A list to choose from by key or mouse, in a screen of [`Scope::Menu`](crate::tui::Scope::Menu).
pub struct Menu<T> {
    entries: Vec<Entry<T>>,
    selected: usize,
    top: usize,
    drawn: Rect,
}

impl<T> Menu<T> {
    pub fn new(entries: impl IntoIterator<Item = Entry<T>>) -> Self {
        Self { entries: entries.into_iter().collect(), selected: 0, top: 0, drawn: Rect::ZERO }
    }

    /// Gives the entries hotkeys in order, for as long as letters last.
    pub fn lettered(mut self) -> Self {
        self.entries.iter_mut().zip(letters()).for_each(|(entry, letter)| entry.hotkey = Some(letter));
        self
    }

    /// Replaces the entries, and keeps the selection in its row.
    pub fn refill(&mut self, entries: impl IntoIterator<Item = Entry<T>>) {
        self.entries = entries.into_iter().collect();
        self.select(self.selected);
    }

    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    pub fn selected(&self) -> Option<&Entry<T>> {
        self.entries.get(self.selected)
    }

    /// The number of the selected row.
    pub fn row(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, row: usize) {
        self.selected = row.min(self.entries.len().saturating_sub(1));
    }

    /// The columns that its widest row needs.
    pub fn width(&self) -> u16 {
        let widths = self.entries.iter().map(|entry| entry.label.width() + Span::raw(&entry.note).width());
        widths.max().unwrap_or(0).min(200) as u16 + 8
    }

    /// Moves the selection, and gives the value if this input chose one.
    pub fn handle(&mut self, input: Input) -> Option<&T> {
        let (len, page) = (self.entries.len().max(1), usize::from(self.drawn.height).max(1));
        let (row, chosen) = match input {
            Input::Command(Command::Accept) => (self.selected, true),
            Input::Command(Command::Up) => ((self.selected + len - 1) % len, false),
            Input::Command(Command::Down) => ((self.selected + 1) % len, false),
            Input::Command(Command::PageUp) => (self.selected.saturating_sub(page), false),
            Input::Command(Command::PageDown) => (self.selected + page, false),
            Input::Command(Command::First) => (0, false),
            Input::Command(Command::Last) => (len, false),
            Input::Key(key) => {
                let typed = key.char()?.to_ascii_lowercase();
                (self.entries.iter().position(|entry| entry.hotkey == Some(typed))?, true)
            }
            Input::Mouse(Mouse { action: MouseAction::ScrollUp, .. }) => {
                (self.selected.saturating_sub(1), false)
            }
            Input::Mouse(Mouse { action: MouseAction::ScrollDown, .. }) => (self.selected + 1, false),
            Input::Mouse(Mouse { action, at }) if self.drawn.contains(at) => {
                let row = Some(self.top + usize::from(at.y - self.drawn.y)).filter(|&row| row < len)?;
                (row, action == MouseAction::Click)
            }
            _ => return None,
        };
        self.select(row);
        self.selected().filter(|_| chosen).map(|entry| &entry.value)
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, theme: Theme) {
        self.drawn = area;
        let rows = usize::from(area.height).max(1);
        let lowest_top = self.selected.min(self.entries.len().saturating_sub(rows));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(rows), lowest_top);

        let indent = if self.entries.iter().any(|entry| entry.hotkey.is_some()) { "    " } else { " " };
        for (row, (index, entry)) in area.rows().zip(self.entries.iter().enumerate().skip(self.top)) {
            let is_edge = |edge: u16, more: bool| row.y == edge && more;
            let more = match () {
                () if is_edge(area.y, self.top > 0) => "↑",
                () if is_edge(area.bottom() - 1, index + 1 < self.entries.len()) => "↓",
                () => " ",
            };
            let note = Line::from(Span::styled(format!(" {} {more}", entry.note), theme.style(Role::Faint)));
            let hotkey = entry.hotkey.map_or(indent.to_owned(), |hotkey| format!(" {hotkey}  "));
            let mut label = entry.label.clone();
            label.spans.insert(0, Span::styled(hotkey, theme.style(Role::Key)));
            frame.render_widget(label, row);
            frame.render_widget(note.right_aligned(), row);
            if entry.is_muted {
                frame.buffer_mut().set_style(row, theme.style(Role::Faint));
            }
            if index == self.selected {
                frame.buffer_mut().set_style(row, theme.style(Role::Selected));
                frame.set_cursor_position(row.as_position());
            }
        }
    }
}

/// The hotkeys of a lettered menu, in order.
pub fn letters() -> impl Iterator<Item = char> {
    ('a'..='z').filter(|letter| !"hjkl".contains(*letter))
}
