//! What cannot be stood on. It is drawn as a block, whose colour light hardly changes.

use ratatui::style::Style;

use super::colour::{hex, luma, mix, rgb};
use super::{Depth, Role, Shade, Stroke, Theme};
use crate::content::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// One solid colour.
    Wall,
    /// A pillar or a shelf, of the same stone. A pattern is cut into it.
    Obstacle,
    /// A door, a window or a lever, which is used by walking into it. It has a colour of its own.
    Fitting,
}

impl Theme {
    /// `symbols` fill its two columns.
    pub fn block(self, block: Block, symbols: [char; 2], colour: Colour, shade: Shade) -> [Stroke; 2] {
        if !self.is_rich() {
            return self.hatched_block(block, symbols, colour, shade);
        }
        let face = match block {
            Block::Fitting => self.shaded(colour, shade),
            Block::Wall | Block::Obstacle => self.stone(colour, shade),
        };
        let depth = if block == Block::Obstacle { 40 } else { 66 };
        let cut = mix(face, hex(if luma(face) < 75 { 0xffffff } else { 0 }), depth);
        match block {
            Block::Wall => [(self.either('█', '#'), Style::new().fg(rgb(face)).bg(rgb(face))); 2]
                .map(|(symbol, style)| (symbol, self.either(style, style.fg(rgb(cut))))),
            // One symbol in a corner of a block would look like a hole in it.
            Block::Obstacle if symbols[0] != symbols[1] && !self.ascii => {
                self.block(Block::Wall, symbols, colour, shade)
            }
            _ => symbols.map(|symbol| (symbol, Style::new().fg(rgb(cut)).bg(rgb(face)).bold())),
        }
    }

    /// The colour of wall. Only a strong colour of its own, such as a hedge's, shows in it.
    pub fn stone(self, Colour([red, green, blue]): Colour, shade: Shade) -> Colour {
        let is_leafy = green.saturating_sub(red.max(blue)) > 40;
        let [blended, indexed] = match (shade.in_view, self.is_paper(), is_leafy) {
            (true, false, false) => [0x7880b0, 0x8787af],
            (false, false, false) => [0x535978, 0x5f5f87],
            (true, false, true) => [0x2e8c78, 0x8787af],
            (false, false, true) => [0x1a6868, 0x5f5f87],
            (true, true, false) => [0x30344c, 0x303030],
            (false, true, false) => [0x787c94, 0x767676],
            (true, true, true) => [0x143c28, 0x005f00],
            (false, true, true) => [0x58887c, 0x5f8787],
        };
        hex(if self.depth == Depth::TrueColour { blended } else { indexed })
    }

    /// The side of a wall of this colour, which shows where there is open ground to its south.
    pub fn face(self, stone: Colour) -> Colour {
        mix(stone, hex(0x0c0a18), 38)
    }

    /// The rock under the northern edge of a drop.
    pub fn cliff(self, shade: Shade) -> Colour {
        self.shaded(hex(0x484058), shade)
    }

    fn hatched_block(self, block: Block, symbols: [char; 2], colour: Colour, shade: Shade) -> [Stroke; 2] {
        let page = self.style(Role::Page);
        let (hatching, page) = if shade.in_view { ('▓', page) } else { ('▒', page.dim()) };
        let hatching = (self.either(hatching, '#'), page);
        let ink = if block == Block::Fitting { page.patch(self.ink(colour)) } else { page };
        match block {
            Block::Wall => [hatching; 2],
            _ => [(symbols[0], ink.bold()), hatching],
        }
    }
}
