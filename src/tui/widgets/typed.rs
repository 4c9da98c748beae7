use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthChar;

use super::wrap;
use crate::tui::{Key, KeyCode, Role, Theme};

/// Text that is being typed.
pub struct Typed {
    input: Input,
    /// Until the first key, typing replaces what was offered.
    is_selected: bool,
    longest: usize,
    /// The columns that it was last drawn in, by which Up and Down go.
    width: u16,
}

impl Typed {
    pub fn new(initial: &str, longest: usize) -> Self {
        Self { input: initial.into(), is_selected: true, longest, width: u16::MAX }
    }

    /// Typing adds to what was offered.
    pub fn unselected(self) -> Self {
        Self { is_selected: false, ..self }
    }

    pub fn text(&self) -> String {
        self.input.value().to_owned()
    }

    /// The key that does what Alt with this one does in a shell.
    pub fn with_alt(key: Key) -> Option<Key> {
        let code = match key.code {
            KeyCode::Left | KeyCode::Char('b') => KeyCode::Left,
            KeyCode::Right | KeyCode::Char('f') => KeyCode::Right,
            KeyCode::Delete | KeyCode::Char('d') => KeyCode::Delete,
            KeyCode::Backspace => KeyCode::Backspace,
            _ => return None,
        };
        Some(Key { ctrl: true, ..Key::plain(code) })
    }

    pub fn edit(&mut self, key: Key) {
        if let Some(letter) = key.char() {
            return self.insert(letter);
        }
        self.is_selected = false;
        let request = match (key.code, key.ctrl) {
            (KeyCode::Left, false) => InputRequest::GoToPrevChar,
            (KeyCode::Left, true) => InputRequest::GoToPrevWord,
            (KeyCode::Right, false) => InputRequest::GoToNextChar,
            (KeyCode::Right, true) => InputRequest::GoToNextWord,
            (KeyCode::Up, _) => InputRequest::SetCursor(self.caret_in_row(-1)),
            (KeyCode::Down, _) => InputRequest::SetCursor(self.caret_in_row(1)),
            (KeyCode::Home | KeyCode::Char('a'), _) => InputRequest::GoToStart,
            (KeyCode::End | KeyCode::Char('e'), _) => InputRequest::GoToEnd,
            (KeyCode::Backspace, false) => InputRequest::DeletePrevChar,
            (KeyCode::Backspace | KeyCode::Char('w'), true) => InputRequest::DeletePrevWord,
            (KeyCode::Delete, false) => InputRequest::DeleteNextChar,
            (KeyCode::Delete, true) => InputRequest::DeleteNextWord,
            (KeyCode::Char('u'), _) => InputRequest::DeleteFromStart,
            (KeyCode::Char('k'), _) => InputRequest::DeleteTillEnd,
            _ => return,
        };
        self.input.handle(request);
    }

    /// Of control characters, it takes only a line's end.
    pub fn insert(&mut self, letter: char) {
        if std::mem::take(&mut self.is_selected) {
            self.input.reset();
        }
        if self.input.value().chars().count() < self.longest && (letter == '\n' || !letter.is_control()) {
            self.input.handle(InputRequest::InsertChar(letter));
        }
    }

    /// As one line.
    pub fn paste(&mut self, text: &str) {
        for letter in text.trim().chars().take(self.longest) {
            self.insert(if letter.is_whitespace() { ' ' } else { letter });
        }
    }

    fn letters(&self) -> Vec<char> {
        self.input.value().chars().collect()
    }

    fn style(&self, theme: Theme) -> Style {
        theme.style(if self.is_selected { Role::Selected } else { Role::Strong })
    }

    /// As one line that is scrolled to the caret, and the caret's column in it.
    pub fn line(&self, width: u16, theme: Theme) -> (Span<'static>, u16) {
        let scroll = self.input.visual_scroll(usize::from(width.saturating_sub(1)));
        let mut hidden = 0;
        let shown = self.input.value().chars().skip_while(|letter| {
            let is_hidden = hidden < scroll;
            hidden += letter.width().unwrap_or(0);
            is_hidden
        });
        let column = self.input.visual_cursor().saturating_sub(scroll);
        (Span::styled(String::from_iter(shown), self.style(theme)), column as u16)
    }

    /// Where each row begins and ends among the letters, and the row that the caret is in.
    fn rows(&self) -> (Vec<(usize, usize)>, usize) {
        let (letters, mut rows, mut next) = (self.letters(), Vec::new(), 0);
        for line in letters.split(|&letter| letter == '\n') {
            let (mut start, end) = (next, next + line.len());
            for row in wrap(&Line::raw(String::from_iter(line)), self.width) {
                let stop = start + row.to_string().chars().count();
                rows.push((start, stop));
                start = stop + letters[stop..end].iter().take_while(|&&letter| letter == ' ').count();
            }
            next = end + 1;
        }
        let row = rows.iter().rposition(|&(start, _)| start <= self.input.cursor()).unwrap_or(0);
        (rows, row)
    }

    /// Where the caret would be, this many rows further down.
    fn caret_in_row(&self, by: isize) -> usize {
        let ((rows, row), caret) = (self.rows(), self.input.cursor());
        let next = row.checked_add_signed(by).and_then(|next| rows.get(next));
        next.map_or(caret, |&(start, end)| end.min(start + caret - rows[row].0))
    }

    /// Wraps it, and scrolls to the caret.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, theme: Theme) {
        self.width = area.width.saturating_sub(1);
        let (rows, row) = self.rows();
        let top = (row + 1).saturating_sub(usize::from(area.height).max(1));
        let (letters, style) = (self.letters(), self.style(theme));
        for (place, &(start, end)) in area.rows().zip(&rows[top..]) {
            frame.render_widget(Span::styled(String::from_iter(&letters[start..end]), style), place);
        }
        let column: usize = letters[rows[row].0..self.input.cursor()].iter().filter_map(|c| c.width()).sum();
        frame.set_cursor_position((
            area.x + column.min(self.width.into()) as u16,
            area.y + (row - top) as u16,
        ));
    }
}
