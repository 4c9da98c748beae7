//! What true colour adds to a cell's plain style. No rule rests on any of it.

use ratatui::style::{Color, Style};

use super::colour::{hex, mix, rgb};
use super::{Depth, Stroke, Theme};
use crate::content::Colour;
use crate::grid::Pos;

impl Theme {
    /// Ground in view takes on a little of its own colour, in a chequer by which steps can be counted.
    pub fn chequered(self, style: Style, colour: Colour, pos: Pos) -> Style {
        self.rebacked(style, |ground| mix(ground, colour, 2 + 3 * ((pos.x ^ pos.y) & 1)))
    }

    /// A solid wall with open ground to its south shows its face, in the lower half of the cell.
    pub fn with_face(self, (symbol, style): Stroke) -> Stroke {
        if symbol != '█' || self.depth != Depth::TrueColour {
            return (symbol, style);
        }
        ('▀', self.rebacked(style, |top| mix(top, hex(0x080410), 14)))
    }

    fn rebacked(self, style: Style, change: impl Fn(Colour) -> Colour) -> Style {
        match (self.depth, style.bg) {
            (Depth::TrueColour, Some(Color::Rgb(r, g, b))) => style.bg(rgb(change(Colour([r, g, b])))),
            _ => style,
        }
    }
}
