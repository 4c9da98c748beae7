//! How meanings become colours and symbols, on whatever terminal this is.
//!
//! Screens ask for a [`Role`] for text. A map cell answers three questions, each in a way of its own: a [`Block`]
//! cannot be stood on, a [`Shade`] is the light on the ground, and a [`Watch`] is a mark for who will see it. Any
//! other RGB colour or symbol is safe to draw too, since [`Theme::finish`] brings each frame within what the
//! terminal has.

mod ascii;
mod blocks;
mod cells;
mod colour;
mod figures;
mod roles;
mod texture;
mod watch;

pub use blocks::Block;
pub use cells::{Shade, Stroke, Tint};
pub(super) use colour::{hex, mix, rgb};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
pub use roles::Role;
use serde::{Deserialize, Serialize};
pub use watch::Watch;

use crate::content::{Colour, Look};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Palette {
    #[default]
    Dusk,
    /// Ink on a white background.
    Paper,
    /// Nothing rests on telling red from green.
    ColourBlind,
    Monochrome,
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Depth {
    TrueColour,
    Ansi256,
    Ansi16,
    NoColour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    palette: Palette,
    depth: Depth,
    ascii: bool,
}

impl Theme {
    pub fn new(palette: Palette, depth: Depth, ascii: bool) -> Self {
        let depth = if palette == Palette::Monochrome { Depth::NoColour } else { depth };
        Self { palette, depth, ascii }
    }

    /// Without colour, symbols must carry what a tint would.
    pub fn has_colour(self) -> bool {
        self.depth != Depth::NoColour
    }

    /// Whether a picture can be painted in light on darkness, with any colours.
    pub fn is_cinematic(self) -> bool {
        self.is_rich() && !self.is_paper() && !self.ascii
    }

    /// Whether it has enough colours for backgrounds that differ only a little.
    pub fn is_rich(self) -> bool {
        matches!(self.depth, Depth::TrueColour | Depth::Ansi256)
    }

    pub fn is_ascii(self) -> bool {
        self.ascii
    }

    fn is_paper(self) -> bool {
        self.palette == Palette::Paper
    }

    pub fn symbol(self, look: &Look) -> char {
        self.either(look.symbol.get(), look.ascii_symbol())
    }

    pub fn either<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    /// Text in a colour from the content, which is chosen for a dark background.
    pub fn ink(self, colour: Colour) -> Style {
        Style::new().fg(self.legible(colour))
    }

    fn legible(self, colour: Colour) -> Color {
        match self.depth {
            Depth::NoColour => Color::Reset,
            Depth::Ansi16 => colour::nearest_of_16(colour, self.is_paper()),
            _ if self.is_paper() => colour::rgb(colour::for_paper(colour)),
            _ => colour::rgb(colour),
        }
    }

    /// Replaces whatever the terminal cannot show with the nearest thing that it can.
    pub fn finish(self, frame: &mut Buffer) {
        for cell in &mut frame.content {
            if self.depth != Depth::TrueColour {
                (cell.fg, cell.bg) = (self.reduced(cell.fg), self.reduced(cell.bg));
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or('?', ascii::nearest));
            }
        }
    }

    fn reduced(self, color: Color) -> Color {
        match (self.depth, color) {
            // Under NO_COLOR any change of colour also wipes bold and reverse.
            (Depth::NoColour, _) => Color::Reset,
            (Depth::Ansi256, Color::Rgb(r, g, b)) => colour::nearest_of_256(Colour([r, g, b])),
            (Depth::Ansi16, Color::Rgb(r, g, b)) if r.max(g).max(b) < 64 => Color::Black,
            (Depth::Ansi16, Color::Rgb(r, g, b)) => colour::nearest_of_16(Colour([r, g, b]), false),
            _ => color,
        }
    }
}
