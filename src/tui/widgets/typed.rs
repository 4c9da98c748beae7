use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use super::wrap;
use crate::tui::{Key, Role, Theme};

/// Text that is being typed.
pub struct Typed {
    pub(super) letters: Vec<char>,
    pub(super) caret: usize,
    /// Until the first key, typing replaces what was offered.
    pub(super) is_selected: bool,
    longest: usize,
    /// The columns that it was last drawn in, by which Up and Down go.
    width: u16,
}

impl Typed {
    pub fn new(initial: &str, longest: usize) -> Self {
        let letters: Vec<char> = initial.chars().collect();
        Self { caret: letters.len(), letters, is_selected: true, longest, width: u16::MAX }
    }

    /// Typing adds to what was offered.
    pub fn unselected(self) -> Self {
        Self { is_selected: false, ..self }
    }

    pub fn text(&self) -> String {
        String::from_iter(&self.letters)
    }

    pub fn edit(&mut self, key: Key) {
        if let Some(letter) = key.char() {
            return self.insert(letter);
        }
        self.is_selected = false;
        match key.code {
            KeyCode::Left => self.caret = self.caret.saturating_sub(1),
            KeyCode::Right => self.caret = (self.caret + 1).min(self.letters.len()),
            KeyCode::Up => self.change_row(-1),
            KeyCode::Down => self.change_row(1),
            KeyCode::Home => self.caret = 0,
            KeyCode::End => self.caret = self.letters.len(),
            KeyCode::Backspace if self.caret > 0 => {
                self.caret -= 1;
                self.letters.remove(self.caret);
            }
            KeyCode::Delete if self.caret < self.letters.len() => _ = self.letters.remove(self.caret),
            KeyCode::Char('u') if key.ctrl => {
                self.letters.drain(..self.caret);
                self.caret = 0;
            }
            _ => {}
        }
    }

    /// Of control characters, it takes only a line's end.
    pub fn insert(&mut self, letter: char) {
        if std::mem::take(&mut self.is_selected) {
            (self.letters, self.caret) = (Vec::new(), 0);
        }
        if self.letters.len() < self.longest && (letter == '\n' || !letter.is_control()) {
            self.letters.insert(self.caret, letter);
            self.caret += 1;
        }
    }

    /// As one line.
    pub fn paste(&mut self, text: &str) {
        text.trim().chars().for_each(|letter| self.insert(if letter.is_whitespace() { ' ' } else { letter }));
    }

    /// Where each row begins and ends among the letters, and the row that the caret is in.
    fn rows(&self) -> (Vec<(usize, usize)>, usize) {
        let (mut rows, mut next) = (Vec::new(), 0);
        for line in self.letters.split(|&letter| letter == '\n') {
            let (mut start, end) = (next, next + line.len());
            for row in wrap(&Line::raw(String::from_iter(line)), self.width) {
                let stop = start + row.to_string().chars().count();
                rows.push((start, stop));
                start = stop + self.letters[stop..end].iter().take_while(|&&letter| letter == ' ').count();
            }
            next = end + 1;
        }
        let row = rows.iter().rposition(|&(start, _)| start <= self.caret).unwrap_or(0);
        (rows, row)
    }

    fn change_row(&mut self, by: isize) {
        let (rows, row) = self.rows();
        if let Some(&(start, end)) = row.checked_add_signed(by).and_then(|next| rows.get(next)) {
            self.caret = end.min(start + self.caret - rows[row].0);
        }
    }

    /// Wraps it, and scrolls to the caret.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, theme: Theme) {
        self.width = area.width.saturating_sub(1);
        let (rows, row) = self.rows();
        let top = (row + 1).saturating_sub(usize::from(area.height).max(1));
        let style = theme.style(if self.is_selected { Role::Selected } else { Role::Strong });
        for (place, &(start, end)) in area.rows().zip(&rows[top..]) {
            frame.render_widget(Span::styled(String::from_iter(&self.letters[start..end]), style), place);
        }
        let column: usize = self.letters[rows[row].0..self.caret].iter().filter_map(|c| c.width()).sum();
        frame.set_cursor_position((
            area.x + column.min(self.width.into()) as u16,
            area.y + (row - top) as u16,
        ));
    }
}
