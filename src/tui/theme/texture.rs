//! What true colour adds to a cell's plain style. No rule rests on any of it.

use ratatui::style::{Color, Style};

use super::colour::{hex, mix, rgb};
use super::{Depth, Theme};
use crate::content::Colour;
use crate::grid::Pos;

impl Theme {
    /// Ground in view takes on a little of its own colour, unevenly, as stone and turf do.
    pub fn mottled(self, style: Style, colour: Colour, pos: Pos) -> Style {
        let scramble = (pos.x.wrapping_mul(7919) ^ pos.y.wrapping_mul(104_729)).wrapping_mul(0x2c1b_3c6d);
        self.rebacked(style, |ground| mix(ground, colour, 3 + (scramble >> 20 & 3)))
    }

    /// Remembered ground is paler where the thief knows a light to fall.
    pub fn once_lit(self, style: Style) -> Style {
        self.rebacked(style, |ground| mix(ground, hex(0xc8b490), if self.is_paper() { 22 } else { 10 }))
    }

    /// A solid wall with open ground to its south shows its face, in the lower half of the cell.
    pub fn with_face(self, (symbol, style): (char, Style)) -> (char, Style) {
        if symbol != '█' || self.depth != Depth::TrueColour {
            return (symbol, style);
        }
        ('▀', self.rebacked(style, |top| mix(top, hex(0x080410), 28)))
    }

    fn rebacked(self, style: Style, change: impl Fn(Colour) -> Colour) -> Style {
        match (self.depth, style.bg) {
            (Depth::TrueColour, Some(Color::Rgb(r, g, b))) => style.bg(rgb(change(Colour([r, g, b])))),
            _ => style,
        }
    }
}
