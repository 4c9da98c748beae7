//! What true colour adds to a cell's plain style. No rule rests on any of it.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use super::colour::{hex, mix, rgb};
use super::{Depth, Role, Stroke, Theme};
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
        ('▀', self.rebacked(style, |top| mix(top, hex(0x100c24), 24)))
    }

    /// Fades all that is drawn so far, for a box to stand out against.
    pub fn recede(self, frame: &mut Buffer) {
        let (Depth::TrueColour, Some(Color::Rgb(r, g, b))) = (self.depth, self.style(Role::Page).bg) else {
            return;
        };
        let page = Colour([r, g, b]);
        for colour in frame.content.iter_mut().flat_map(|cell| [&mut cell.fg, &mut cell.bg]) {
            if let Color::Rgb(r, g, b) = *colour {
                *colour = rgb(mix(Colour([r, g, b]), page, 55));
            }
        }
    }

    fn rebacked(self, style: Style, change: impl Fn(Colour) -> Colour) -> Style {
        match (self.depth, style.bg) {
            (Depth::TrueColour, Some(Color::Rgb(r, g, b))) => style.bg(rgb(change(Colour([r, g, b])))),
            _ => style,
        }
    }
}
