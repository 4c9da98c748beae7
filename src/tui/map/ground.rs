//! Terrain, light and cones in cells of one or two columns.

use ratatui::buffer::Buffer;

use super::scene::{Form, Scene, Tile, own_shade};
use super::{MapPainter, signs};
use crate::content::TerrainDef;
use crate::game::Danger;
use crate::grid::{Dir, Pos};
use crate::tui::theme::{mix, of_rgb, rgb};
use crate::tui::widgets::Scale;
use crate::tui::{Role, Shade, Stroke, Theme, Watch};

/// Whether a symbol is repeated across a square cell, and is not a picture of one thing.
fn repeats(symbol: char) -> bool {
    matches!(symbol, '─' | '═'..='▟' | '≈' | '~' | '"' | '≡' | '♣' | '♠' | '§' | '^')
}

/// The two columns of a cell of this terrain.
pub fn strokes(terrain: &TerrainDef, shade: Shade, watch: Watch, theme: Theme) -> [Stroke; 2] {
    let (form, symbol, colour) = (Form::of(terrain), theme.symbol(&terrain.look), terrain.look.colour);
    let [(dot, style), beside] = theme.floor(form.surface(terrain), shade, watch);
    let ground = style.bg.and_then(of_rgb);
    let shade = own_shade(terrain, shade);
    let first = match (form, ground) {
        (Form::Block(block), _) => {
            return theme.block(block, [symbol, if repeats(symbol) { symbol } else { ' ' }], colour, shade);
        }
        (Form::Plain, _) => (dot, style),
        // A drop has no ground for light to fall on.
        (Form::Drop, None) => {
            let [(_, style), mark] =
                theme.floor(form.surface(terrain), Shade { light: None, ..shade }, watch);
            let letter = (terrain.look.ascii_symbol(), style);
            return [letter, if watch.danger() == Danger::Unwatched { letter } else { mark }];
        }
        (Form::Drop, Some(ground)) if !repeats(symbol) => (':', style.fg(rgb(theme.grain(colour, ground)))),
        (Form::Texture | Form::Drop, Some(ground)) => (symbol, style.fg(rgb(theme.grain(colour, ground)))),
        (Form::Texture, None) => (symbol, style),
        (Form::Thing, _) if terrain.is_exit() => {
            let chip = theme.ribbon(if terrain.is_main_exit() { signs::EXIT.1 } else { Role::Mechanism });
            return [(symbol, chip), if beside.0 == ' ' { (' ', chip) } else { beside }];
        }
        (Form::Thing, _) => (symbol, style.patch(theme.on_ground(colour, shade, style.bg))),
    };
    let is_doubled = repeats(first.0) && theme.is_rich() && beside.0 == ' ';
    [first, if is_doubled { first } else { beside }]
}

impl MapPainter<'_> {
    pub(super) fn paint_ground(self, buffer: &mut Buffer, scene: &Scene) {
        for pos in self.viewport.cells() {
            let Some(tile @ &Tile { terrain, form, shade, watch, .. }) = scene.at(pos) else { continue };
            let mut strokes = strokes(terrain, shade, watch, self.theme);
            if matches!(form, Form::Plain | Form::Texture | Form::Thing) && !terrain.is_exit() {
                for (column, stroke) in (0..).zip(&mut strokes) {
                    self.finish(stroke, tile, pos, column);
                }
            }
            let is_brink =
                form == Form::Drop && scene.at(pos.step(Dir::North)).is_some_and(|it| it.form != form);
            for (symbol, style) in strokes.iter_mut().filter(|_| is_brink && self.theme.has_pixels()) {
                if let Some(ground) = style.bg.and_then(of_rgb).filter(|_| *symbol != '!' && *symbol != '?') {
                    (*symbol, style.fg) = ('▀', Some(rgb(mix(ground, self.theme.cliff(shade), 50))));
                }
            }
            // A narrow cell has room for one sign, and who will see it matters most.
            let is_marked = self.theme.marks_cones() && watch.danger() >= Danger::Glimpsed;
            if self.viewport.scale == Scale::Narrow && is_marked {
                strokes.swap(0, 1);
            }
            self.lay(buffer, pos, strokes);
        }
    }

    /// Varies one column of ground by where it is.
    fn finish(self, (symbol, style): &mut Stroke, tile: &Tile, pos: Pos, column: i32) {
        let Some(ground) = style.bg.and_then(of_rgb) else {
            // With few colours, dots are the light, so there are none where that is unknown.
            *symbol = if tile.is_hatched && *symbol == '.' { ' ' } else { *symbol };
            return;
        };
        let ground = tile.finish(ground, Pos::new(4 * pos.x + 2, 4 * pos.y + 2), self.theme);
        style.bg = Some(rgb(ground));
        let crossed =
            (0..2).position(|half| tile.is_hatched_at(Pos::new(2 * pos.x + column, 2 * pos.y + half)));
        if let Some(half) = crossed.filter(|_| *symbol == ' ') {
            *symbol = self.theme.either(['▀', '▄'], ['`', '.'])[half];
            style.fg = Some(rgb(self.theme.hatched(ground)));
        }
    }

    /// Draws both columns of a cell, in place of whatever was there.
    pub(super) fn lay(self, buffer: &mut Buffer, pos: Pos, strokes: [Stroke; 2]) {
        let Some(at) = self.viewport.to_screen(pos) else { return };
        for (x, (symbol, style)) in (at.x..at.x + self.viewport.symbols()).zip(strokes) {
            if let Some(cell) = buffer.cell_mut((x, at.y)) {
                cell.modifier = style.add_modifier;
                cell.set_char(symbol).set_style(self.theme.style(Role::Page).patch(style));
            }
        }
    }
}
