//! What was just said, written beside whoever said it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use crate::game::{Danger, Event, SeenMonster, Stance};
use crate::grid::Pos;
use crate::tui::Role;
use crate::tui::map::MapPainter;

/// Cells this near the thief decide his next move.
const CLEARING: i32 = 2;

/// Whether a cell must never be covered. Those beside an alerted monster show where it will go and look.
fn is_vital(map: MapPainter, cell: Pos) -> bool {
    let is_alerted = |monster: &&SeenMonster| {
        monster.is_aware() || !matches!(monster.demeanour.stance, Stance::Calm | Stance::Asleep | Stance::Out)
    };
    map.is_occupied(cell)
        || cell.steps_to(map.view.thief.pos) <= CLEARING
        || map.view.monsters.iter().filter(is_alerted).any(|monster| monster.pose.pos.steps_to(cell) <= 1)
}

/// How much is lost by covering a column of any other cell.
fn worth(map: MapPainter, pos: Pos) -> u32 {
    let cell = map.view.cell(pos);
    u32::from(!map.is_bare(pos)) + 2 * u32::from(cell.danger.max(cell.feared) >= Danger::Glimpsed)
}

pub fn paint(buffer: &mut Buffer, map: MapPainter, events: &[Event]) {
    let style = map.theme.style(Role::Panel).patch(map.theme.style(Role::Speech)).italic();
    let mut taken = Vec::new();
    for event in events {
        if let Event::Said { at, line, .. } = event {
            taken
                .extend(label(buffer, map, *at, Line::styled(format!(" {line} "), style), &taken, |_| false));
        }
    }
}

/// Writes near a cell, wherever that hides least, and gives the place if there was one. It keeps off the places
/// that are `taken`, and the cells that are `spared`.
pub(super) fn label(
    buffer: &mut Buffer,
    map: MapPainter,
    at: Pos,
    words: Line,
    taken: &[Rect],
    spared: impl Fn(Pos) -> bool,
) -> Option<Rect> {
    let (window, anchor) = (map.viewport.area, map.viewport.to_screen(at)?);
    let width = words.width().min(1000) as u16;
    let cells = |place: Rect| place.positions().filter_map(|at| map.viewport.to_map(at));
    let is_free = |place: &Rect| {
        window.intersection(*place) == *place
            && !taken.iter().any(|other| other.intersects(*place))
            && !cells(*place).any(|cell| is_vital(map, cell) || spared(cell))
    };
    let cost = |place: &Rect| {
        let hidden: u32 = cells(*place).map(|cell| worth(map, cell)).sum();
        hidden + u32::from(place.y.abs_diff(anchor.y)) * u32::from(width)
    };
    let lefts = [width / 2, 0, width.saturating_sub(2)].map(|back| anchor.x.saturating_sub(back));
    let rows = [-1, 1, -2, 2, -3, 3].into_iter().filter_map(|rise| anchor.y.checked_add_signed(rise));
    let place =
        rows.flat_map(|y| lefts.map(|x| Rect::new(x, y, width, 1))).filter(is_free).min_by_key(cost)?;
    Clear.render(place, buffer);
    words.render(place, buffer);
    Some(place)
}
