//! The screen that shows all that is known of the floor, at the largest scale that fits.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};

use super::MapPainter;
use super::miniature::miniature_size;
use crate::game::PlayerView;
use crate::grid::{Area, Pos};
use crate::tui::widgets::{Scale, Viewport, centred};
use crate::tui::{CellShape, Context, Input, Role, Scope, Screen, Transition};

pub struct Chart {
    view: PlayerView,
    /// Holds all known ground, and the goals.
    known: Area,
}

impl Chart {
    pub fn new(view: &PlayerView) -> Self {
        let known = view.memory.size().positions().filter(|&pos| view.memory.at(pos).is_some());
        let cells = known.chain(view.aims()).chain(view.memory.exit);
        let (least, most) = cells.fold((view.thief.pos, view.thief.pos), |(least, most), pos| {
            (Pos::new(least.x.min(pos.x), least.y.min(pos.y)), Pos::new(most.x.max(pos.x), most.y.max(pos.y)))
        });
        Self { known: Area::spanning(least, most), view: view.clone() }
    }
}

impl Screen for Chart {
    fn scope(&self) -> Scope {
        Scope::Typing
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        if input.is_press() { Transition::Pop } else { Transition::Stay }
    }

    fn draw(&mut self, frame: &mut Frame, context: &Context) {
        let (theme, size) = (context.theme, self.known.size);
        let [window, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        let scales: &[Scale] = match context.settings.cells {
            CellShape::Auto if theme.has_pixels() => &[Scale::Large, Scale::Square, Scale::Narrow],
            CellShape::Auto | CellShape::Square => &[Scale::Square, Scale::Narrow],
            CellShape::Narrow => &[Scale::Narrow],
        };
        let fitting = scales.iter().find_map(|&scale| {
            let mut viewport = Viewport { area: window, corner: self.known.corner, scale };
            let spare =
                Pos::new(viewport.size().width() - size.width(), viewport.size().height() - size.height());
            viewport.corner = viewport.corner - Pos::new(spare.x / 2, spare.y / 2);
            (spare.x >= 0 && spare.y >= 0).then_some(viewport)
        });
        let map = MapPainter::new(&self.view, fitting.unwrap_or_default(), theme);
        if fitting.is_some() {
            map.paint(frame.buffer_mut());
            map.paint_markers(frame.buffer_mut());
        } else {
            let room = miniature_size(size, window.as_size());
            map.paint_miniature(frame.buffer_mut(), centred(window, room.width, room.height), self.known);
        }
        let name = Span::styled(format!(" {}", self.view.briefing.name), theme.style(Role::Heading));
        let words = Line::from(vec![name, Span::raw(", as far as you know it. Any key goes back.")]);
        frame.render_widget(words.style(theme.style(Role::Panel)), foot);
    }
}
