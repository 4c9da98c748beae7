use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::colour::{mix, rgb};
use super::{Depth, Role, Theme};
use crate::content::Colour;

impl Theme {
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
}
