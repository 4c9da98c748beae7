use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Scrollbar, ScrollbarOrientation, ScrollbarState};

use super::wrap;
use crate::tui::{Command, Input, Mouse, MouseAction, Role, Theme};

/// Text that wraps and scrolls, in a screen of [`Scope::Menu`](crate::tui::Scope::Menu).
#[derive(Default)]
pub struct Pager {
    lines: Vec<Line<'static>>,
    top: usize,
    page: usize,
    has_ended: bool,
}

impl Pager {
    pub fn new(lines: Vec<Line<'static>>) -> Self {
        Self { lines, ..Self::default() }
    }

    pub fn at_end(self) -> Self {
        Self { top: usize::MAX, ..self }
    }

    /// The columns that its longest line needs.
    pub fn width(&self) -> u16 {
        self.lines.iter().map(Line::width).max().unwrap_or(0).min(1000) as u16
    }

    /// The rows that it needs at this width.
    pub fn height(&self, width: u16) -> u16 {
        self.rows(width).len().min(1000) as u16
    }

    fn rows(&self, width: u16) -> Vec<Line<'static>> {
        self.lines.iter().flat_map(|line| wrap(line, width)).collect()
    }

    /// Whether its last line was on show when it was last drawn.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn handle(&mut self, input: Input) {
        let page = self.page.saturating_sub(1).max(1) as isize;
        self.top = self.top.saturating_add_signed(match input {
            Input::Command(Command::Up) => -1,
            Input::Command(Command::Down) => 1,
            Input::Command(Command::PageUp) => -page,
            Input::Command(Command::PageDown) => page,
            Input::Command(Command::First) => isize::MIN,
            Input::Command(Command::Last) => isize::MAX,
            Input::Mouse(Mouse { action: MouseAction::ScrollUp, .. }) => -3,
            Input::Mouse(Mouse { action: MouseAction::ScrollDown, .. }) => 3,
            _ => 0,
        });
    }

    /// If it scrolls, its bar takes the column to the right of `area`, where a panel has its padding.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, theme: Theme) {
        let mut rows = self.rows(area.width);
        self.page = usize::from(area.height);
        let hidden = rows.len().saturating_sub(self.page);
        self.top = self.top.min(hidden);
        self.has_ended = self.top == hidden;
        frame.render_widget(Paragraph::new(rows.split_off(self.top)), area);

        let track = Rect { x: area.right(), width: 1, ..area }.intersection(frame.area());
        if hidden > 0 && !track.is_empty() {
            let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .track_symbol(None)
                .thumb_symbol("▐")
                .begin_symbol(Some("↑"))
                .end_symbol(Some("↓"))
                .style(theme.style(Role::Faint));
            frame.render_stateful_widget(bar, track, &mut ScrollbarState::new(hidden + 1).position(self.top));
        }
    }
}
