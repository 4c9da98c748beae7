//! Part of a floor in miniature, two dots to a character.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::figures::monster_badge;
use super::{Form, MapPainter, signs};
use crate::game::SeenMonster;
use crate::grid::{self, Area, Pos};
use crate::tui::theme::{hex, rgb};
use crate::tui::{Role, Shade, Surface, Watch};

/// Cells to the side of a dot, for so many cells to fit in this room.
fn scale_to_fit(cells: grid::Size, room: Size) -> i32 {
    let needed = |cells: i32, dots: u16| (cells - 1) / i32::from(dots.max(1)) + 1;
    needed(cells.width(), room.width).max(needed(cells.height(), room.height.saturating_mul(2))).max(1)
}

/// The characters that so many cells take in miniature, within this room.
pub(super) fn miniature_size(cells: grid::Size, room: Size) -> Size {
    let scale = scale_to_fit(cells, room);
    let cut = |cells: i32, per_character: i32| ((cells + per_character - 1) / per_character) as u16;
    Size::new(cut(cells.width(), scale), cut(cells.height(), 2 * scale))
}

#[derive(Clone, Copy)]
enum Dot {
    Unknown,
    Wall(Shade),
    Open(Shade),
}

impl MapPainter<'_> {
    pub(super) fn paint_miniature(self, buffer: &mut Buffer, area: Rect, cells: Area) {
        let (view, theme, scale) = (self.view, self.theme, scale_to_fit(cells.size, area.as_size()));
        for at in area.positions() {
            let (x, y) = (i32::from(at.x - area.x), 2 * i32::from(at.y - area.y));
            let dots = [y, y + 1].map(|y| self.dot(cells.corner + Pos::new(x * scale, y * scale), scale));
            let (symbol, style) = if theme.has_pixels() {
                ('▀', Style { fg: self.dot_colour(dots[0]), bg: self.dot_colour(dots[1]), ..Style::new() })
            } else {
                let symbol = match dots {
                    [Dot::Wall(_), Dot::Wall(_)] => theme.either('█', '#'),
                    [Dot::Wall(_), _] => theme.either('▀', '"'),
                    [_, Dot::Wall(_)] => theme.either('▄', '_'),
                    [Dot::Unknown, Dot::Unknown] => ' ',
                    _ => '.',
                };
                (symbol, theme.style(Role::Faint))
            };
            buffer[at].set_char(symbol).set_style(style);
        }

        let monsters = view.known_monsters().filter(|monster| monster.is_standing());
        let badge = |monster: &SeenMonster| {
            (
                theme.symbol(&view.content.monsters[monster.demeanour.kind].look),
                monster_badge(view, monster, theme).1,
            )
        };
        let prizes = view.prizes().map(|(at, look)| (at, (theme.symbol(&look), theme.chip(Role::Gold))));
        let pins = prizes
            .chain(view.memory.exit.map(|exit| (exit, (signs::EXIT.0, theme.chip(signs::EXIT.1)))))
            .chain(monsters.map(|monster| (monster.pose.pos, badge(monster))))
            .chain(view.aims().into_iter().map(|aim| (aim, (signs::GOAL.0, theme.chip(signs::GOAL.1)))))
            .chain([(view.thief.pos, ('@', theme.chip(Role::Thief)))]);
        for (pos, (symbol, style)) in pins.filter(|&(pos, _)| cells.contains(pos)) {
            let offset = pos - cells.corner;
            let at =
                Position::new(area.x + (offset.x / scale) as u16, area.y + (offset.y / scale / 2) as u16);
            if let Some(cell) = buffer.cell_mut(at).filter(|_| area.contains(at)) {
                cell.set_char(symbol).set_style(theme.style(Role::Page).patch(style));
            }
        }
    }

    /// In a small dot a wall wins, so that rooms keep their shapes. In a larger one open ground does, so that
    /// they do not vanish, and only nine cells are asked.
    fn dot(self, corner: Pos, scale: i32) -> Dot {
        let view = self.view;
        let offsets = (0..scale).step_by((scale as usize).div_ceil(3));
        let cells = offsets.clone().flat_map(|y| offsets.clone().map(move |x| corner + Pos::new(x, y)));
        let (mut walls, mut wall, mut open) = (0, None, None);
        for pos in cells {
            let Some(ground) = view.memory.ground(&view.content, pos) else { continue };
            let sight = Some((view.in_view(pos), view.cell(pos).lit));
            if matches!(Form::of(ground), Form::Block(_)) {
                (walls, wall) = (walls + 1, wall.max(sight));
            } else {
                open = open.max(sight);
            }
        }
        let shade = |sight| match sight {
            (false, _) => Shade::REMEMBERED,
            (true, false) => Shade::DARK,
            (true, true) => Shade::LIT,
        };
        match (wall, open) {
            (Some(wall), None) => Dot::Wall(shade(wall)),
            (Some(wall), _) if scale <= 2 && walls >= scale => Dot::Wall(shade(wall)),
            (_, Some(open)) => Dot::Open(shade(open)),
            (None, None) => Dot::Unknown,
        }
    }

    fn dot_colour(self, dot: Dot) -> Option<Color> {
        match dot {
            Dot::Unknown => self.theme.style(Role::Page).bg,
            Dot::Wall(shade) => Some(rgb(self.theme.stone(hex(0x8c8578), shade))),
            Dot::Open(shade) => Some(rgb(self.theme.ground(Surface::STONE, shade, Watch::NOBODY))),
        }
    }
}
