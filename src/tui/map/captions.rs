//! A few words beside a place, written only where they hide nothing: on unknown ground, or along a wall.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::MapPainter;
use crate::grid::Pos;
use crate::tui::theme::of_rgb;
use crate::tui::widgets::wrap;
use crate::tui::{Role, Shade};

/// It is tried on one line, and then in narrower columns.
const WIDTHS: [u16; 3] = [48, 22, 14];

impl MapPainter<'_> {
    /// Writes beside the first of these cells that has room, and tells whether one had.
    pub fn caption(self, buffer: &mut Buffer, cells: &[Pos], words: &Line<'static>) -> bool {
        let (window, page) = (self.viewport.area, self.theme.style(Role::Page).bg.unwrap_or_default());
        let is_free = |place: &Rect| {
            let is_known =
                |at| self.viewport.to_map(at).is_some_and(|pos| self.view.memory.at(pos).is_some());
            window.intersection(*place) == *place
                && place
                    .positions()
                    .all(|at| buffer[at].symbol() == " " && buffer[at].bg == page && !is_known(at))
        };
        let shapes = WIDTHS.map(|width| wrap(words, width));
        let sizes =
            shapes.each_ref().map(|lines| lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 2);
        let fitted = cells.iter().filter_map(|&pos| self.viewport.place(pos)).find_map(|cell| {
            let fit = |(lines, width): (&Vec<_>, u16)| beside(cell, width, lines.len() as u16).find(is_free);
            shapes.iter().zip(sizes).find_map(|shape| Some((cell, shape.0, fit(shape)?)))
        });
        let Some((cell, lines, place)) = fitted else { return false };
        for (line, row) in lines.iter().cloned().zip(place.rows()) {
            let row = Rect { x: row.x + 1, width: row.width - 2, ..row };
            if place.right() <= cell.right() { line.right_aligned() } else { line }.render(row, buffer);
        }
        true
    }

    /// Writes along a wall, beside a cell or over it, and tells whether there was room.
    pub fn engrave(self, buffer: &mut Buffer, pos: Pos, words: &str, role: Role) -> bool {
        let colour = self.theme.style(role).fg.and_then(of_rgb).filter(|_| self.theme.has_pixels());
        let Some((cell, colour)) = self.viewport.place(pos).zip(colour) else { return false };
        let is_blank_wall = |at| {
            self.viewport.to_map(at).is_some_and(|pos| self.is_wall(pos))
                && matches!(buffer[at].symbol(), " " | "█" | "▀")
        };
        let width = words.width().min(1000) as u16 + 2;
        let Some(place) = beside(cell, width, 1).find(|place| place.positions().all(is_blank_wall)) else {
            return false;
        };
        let ground = buffer[place.as_position()].bg;
        let style = self.theme.on_ground(colour, Shade::LIT, Some(ground)).bg(ground);
        buffer.set_string(place.x + 1, place.y, words, style);
        true
    }
}

/// Every place of this size that touches a side of a cell, those level with it first.
fn beside(cell: Rect, width: u16, height: u16) -> impl Iterator<Item = Rect> {
    let (left, right) = (cell.x.checked_sub(width), Some(cell.right()));
    let (above, below) = (cell.y.checked_sub(height), Some(cell.bottom()));
    let sides = (0..height).flat_map(move |rise| [right, left].map(|x| (x, cell.y.checked_sub(rise))));
    let spare = width.saturating_sub(cell.width);
    let outward =
        (0..spare).map(move |n| if n % 2 == 0 { spare / 2 + n / 2 } else { spare / 2 - n.div_ceil(2) });
    let shifts = outward.filter(move |shift| (1..spare).contains(shift));
    let ends = shifts.flat_map(move |shift| [above, below].map(|y| (cell.x.checked_sub(shift), y)));
    sides.chain(ends).filter_map(move |(x, y)| Some(Rect::new(x?, y?, width, height)))
}
