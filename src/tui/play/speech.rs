//! What was just said, written beside whoever said it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use crate::game::Event;
use crate::grid::Pos;
use crate::tui::Role;
use crate::tui::map::MapPainter;

/// Cells this near the thief decide his next move, and are never covered.
const CLEARING: i32 = 2;

pub fn paint(buffer: &mut Buffer, map: MapPainter, events: &[Event]) {
    let window = map.viewport.area;
    let mut taken: Vec<Rect> = Vec::new();
    for event in events {
        let Event::Said { at, line, .. } = event else { continue };
        let Some(speaker) = map.viewport.to_screen(*at) else { continue };
        let words = Line::styled(
            format!(" {line} "),
            map.theme.style(Role::Panel).patch(map.theme.style(Role::Speech)).italic(),
        );
        let width = words.width().min(1000) as u16;

        let matters = |cell: Pos| map.is_occupied(cell) || cell.steps_to(map.view.thief.pos) <= CLEARING;
        let is_free = |place: &Rect| {
            window.intersection(*place) == *place
                && !taken.iter().any(|other| other.intersects(*place))
                && !place.positions().filter_map(|at| map.viewport.to_map(at)).any(matters)
        };
        let lefts = [width / 2, 0, width.saturating_sub(2)].map(|back| speaker.x.saturating_sub(back));
        let rows = [speaker.y.checked_sub(1), Some(speaker.y + 1)].into_iter().flatten();
        let found = rows.flat_map(|y| lefts.map(|x| Rect::new(x, y, width, 1))).find(is_free);
        if let Some(place) = found {
            Clear.render(place, buffer);
            words.render(place, buffer);
            taken.push(place);
        }
    }
}
