//! The whole floor in miniature, two dots to a character.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use super::{MapPainter, aims, signs};
use crate::grid::Pos;
use crate::tui::theme::hex;
use crate::tui::{Role, Shade};

impl MapPainter<'_> {
    /// The room that the minimap takes within this much. It has none if the window shows the whole floor, or
    /// if the theme lacks the colours.
    pub fn minimap_size(self, room: Size) -> Option<Size> {
        let (floor, shown) = (self.view.memory.size(), self.viewport.size());
        let scrolls = floor.width() > shown.width() || floor.height() > shown.height();
        let scale = self.chart_scale(room);
        let cut = |cells: i32, per_character: i32| ((cells + per_character - 1) / per_character) as u16;
        (scrolls && self.theme.is_rich() && !self.theme.is_ascii() && room.height >= 5)
            .then(|| Size::new(cut(floor.width(), scale), cut(floor.height(), 2 * scale)))
    }

    /// Paints on an area of [`MapPainter::minimap_size`].
    pub fn paint_minimap(self, buffer: &mut Buffer, area: Rect) {
        let (view, scale) = (self.view, self.chart_scale(area.as_size()));
        let ink = |role| self.theme.style(role).fg;
        let monsters = view.monsters.iter().filter(|monster| monster.is_standing());
        let pins: Vec<_> = [(view.thief.pos, ink(Role::Strong))]
            .into_iter()
            .chain(aims(view).into_iter().map(|aim| (aim, ink(signs::GOAL.1))))
            .chain(monsters.map(|monster| (monster.pose.pos, ink(Role::Danger))))
            .map(|(pos, colour)| (Pos::new(pos.x / scale, pos.y / scale), colour))
            .collect();
        let dot = |x: u16, y: u16| {
            let dot = Pos::new(x.into(), y.into());
            let pin = pins.iter().find(|(at, _)| *at == dot).and_then(|(_, colour)| *colour);
            pin.or_else(|| self.chart_ground(Pos::new(dot.x * scale, dot.y * scale), scale))
        };
        for at in area.positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            buffer[at].set_char('▀').set_style(Style { fg: dot(x, y), bg: dot(x, y + 1), ..Style::new() });
        }
    }

    /// Cells to the side of a dot.
    fn chart_scale(self, room: Size) -> i32 {
        let floor = self.view.memory.size();
        let needed = |cells: i32, dots: u16| (cells - 1) / i32::from(dots.max(1)) + 1;
        needed(floor.width(), room.width).max(needed(floor.height(), 2 * room.height))
    }

    /// Open ground wins over wall, so that no corridor vanishes. A huge dot is judged by nine of its cells.
    fn chart_ground(self, corner: Pos, scale: i32) -> Option<Color> {
        let view = self.view;
        let offsets = (0..scale).step_by((scale as usize).div_ceil(3));
        let cells = offsets.clone().flat_map(|y| offsets.clone().map(move |x| corner + Pos::new(x, y)));
        let open =
            cells.filter(|&pos| view.memory.ground(&view.content, pos).is_some_and(|def| !def.is_wall()));
        let shade = match open.map(|pos| (view.in_view(pos), view.cell(pos).lit)).max() {
            None => return self.theme.style(Role::Page).bg,
            Some((false, _)) => Shade::Remembered,
            Some((true, false)) => Shade::Dark,
            Some((true, true)) => Shade::LIT,
        };
        self.theme.wall('█', hex(0x8c8578), shade).1.fg
    }
}
