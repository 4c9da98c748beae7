//! The first screen.

mod entries;
mod picture;
pub(super) mod puzzles;
mod starts;

use entries::{Open, entries, more};
use picture::Picture;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;

use super::widgets::{Menu, centred};
use super::{Context, Input, Role, Scope, Screen, Transition};

const MOTTO: &str = "One night. Eight floors. A lamp that cannot be put out.";

pub struct Title {
    menu: Menu<Open>,
}

impl Title {
    pub fn new(context: &Context) -> Self {
        let (entries, next) = entries(context);
        let mut menu = Menu::new(entries);
        menu.select(next);
        Self { menu }
    }
}

impl Screen for Title {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if input == Input::Wake {
            let (entries, next) = entries(context);
            let has_changed = entries.len() != self.menu.entries().len();
            self.menu.refill(entries);
            if has_changed {
                self.menu.select(next);
            }
        }
        let hidden = || Menu::new(more()).handle(input).copied().filter(|_| matches!(input, Input::Key(_)));
        self.menu.handle(input).copied().or_else(hidden).map_or(Transition::Stay, |open| open(context))
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let (screen, theme) = (frame.area(), context.theme);
        let logo_rows = if screen.width >= 114 && screen.height >= 34 { 8 } else { 4 };
        let above = Constraint::Length(1 + screen.height.saturating_sub(24) / 8);
        let rows = [
            above,
            Constraint::Length(logo_rows),
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
        ];
        let [_, logo, motto, body, footer] = Layout::vertical(rows).areas(screen);
        let columns = [
            Constraint::Fill(1),
            Constraint::Length(24),
            Constraint::Fill(1),
            Constraint::Percentage(54),
            Constraint::Fill(1),
        ];
        let [_, left, _, right, _] = Layout::horizontal(columns).areas(body);
        Picture::new(screen, logo, right).paint(frame.buffer_mut(), theme);

        let list = centred(left, left.width, self.menu.entries().len() as u16);
        let about = self.menu.selected().map_or("", |entry| &entry.about);
        for (text, area) in [(MOTTO, motto), (about, footer)] {
            let line = centred(area, Line::raw(text).width() as u16, 1);
            frame.render_widget(Line::styled(text, theme.style(Role::Text)), line);
        }
        list.positions()
            .for_each(|at| _ = frame.buffer_mut()[at].set_char(' ').set_style(theme.style(Role::Text)));
        self.menu.draw(frame, list, theme);
    }
}
