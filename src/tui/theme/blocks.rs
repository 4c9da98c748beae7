//! What cannot be stood on. It is drawn as a block, whose colour light hardly changes.

use ratatui::style::Style;

use super::colour::{hex, mix, rgb};
use super::{Depth, Role, Shade, Stroke, Theme};
use crate::content::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// Its symbol is a texture, which fills the cell.
    Wall,
    /// A pillar or a shelf, whose symbol is cut into the same stone.
    Obstacle,
    /// A door, a window or a lever, which is used by walking into it. It has a colour of its own.
    Fitting,
}

impl Theme {
    pub fn block(self, block: Block, symbol: char, colour: Colour, shade: Shade) -> [Stroke; 2] {
        if !self.is_rich() {
            return self.hatched_block(block, symbol, colour, shade);
        }
        let stone = self.stone(colour, shade);
        let face = match block {
            Block::Fitting if shade.is_in_view() => {
                mix(mix(stone, colour, 80), hex(0xffffff), if self.is_paper() { 0 } else { 15 })
            }
            Block::Fitting => mix(stone, colour, 40),
            Block::Wall | Block::Obstacle => stone,
        };
        let is_dark_face = block != Block::Fitting && shade.is_in_view() == self.is_paper();
        let cut = match block {
            Block::Wall if symbol == '█' => face,
            Block::Wall => mix(face, hex(0), 22),
            _ if is_dark_face => mix(face, hex(0xffffff), 70),
            _ => mix(face, hex(0), 85),
        };
        let style = Style::new().fg(rgb(cut)).bg(rgb(face));
        match (block, symbol) {
            // Dense shading in the darker colour would hide the face.
            (Block::Wall, '▒' | '▓') => [('░', style); 2],
            (Block::Wall, _) => [(symbol, style); 2],
            _ => [(symbol, style.bold()), (' ', style)],
        }
    }

    /// The colour of wall.
    pub fn stone(self, colour: Colour, shade: Shade) -> Colour {
        let stone = hex(match (shade.is_in_view(), self.is_paper()) {
            (true, false) => 0x8488a8,
            (true, true) => 0x343a50,
            (false, false) => 0x55555a,
            (false, true) => 0xa0a0a2,
        });
        match (self.depth, shade) {
            (Depth::TrueColour, Shade::Lit { colour: light, strength }) => {
                mix(mix(stone, colour, 25), light, 6 + i32::from(strength) / 24)
            }
            (Depth::TrueColour, Shade::Dark) => mix(stone, colour, 25),
            _ => stone,
        }
    }

    fn hatched_block(self, block: Block, symbol: char, colour: Colour, shade: Shade) -> [Stroke; 2] {
        let (texture, style) = match (shade.is_in_view(), block) {
            (false, _) => ('░', self.cell(colour, shade)),
            (true, Block::Fitting) => ('▒', self.style(Role::Page).patch(self.ink(colour))),
            (true, _) => ('▓', self.style(Role::Page)),
        };
        match block {
            Block::Wall => [(self.either(texture, symbol), style); 2],
            _ => [(symbol, style.bold()), (self.either(texture, '#'), style)],
        }
    }

    /// A drop has no ground for light to fall on, which is what sets it apart from the ground beside it.
    pub fn abyss(self, symbol: char, letter: char, colour: Colour, shade: Shade) -> [Stroke; 2] {
        if !self.is_rich() {
            // Without backgrounds, its shading would pass for a remembered wall.
            return [(letter, self.cell(colour, if shade.is_in_view() { Shade::Dark } else { shade })); 2];
        }
        let (figure, ground) = match (shade.is_in_view(), self.is_paper()) {
            (false, false) => (hex(0x34343a), hex(0)),
            (false, true) => (hex(0x8a8a8a), hex(0x6c6c6c)),
            (true, false) => (mix(colour, hex(0xffffff), 15), hex(0)),
            (true, true) => (mix(colour, hex(0xffffff), 25), hex(0x14141c)),
        };
        [(self.either(symbol, letter), Style::new().fg(rgb(figure)).bg(rgb(ground))); 2]
    }
}
