//! How meanings become colours and symbols, on whatever terminal this is.
//!
//! Screens ask for a [`Role`] for text. A map cell is a [`Block`], which cannot be stood on, or a [`Surface`],
//! whose colour comes from its [`Shade`] and its [`Watch`]: how it is lit, and who will see it. Any
//! other RGB colour or symbol is safe to draw too, since [`Theme::finish`] brings each frame within what the
//! terminal has.

mod blocks;
mod cells;
mod colour;
mod figures;
mod recede;
mod roles;
mod stand_ins;
mod watch;

pub use blocks::Block;
pub use cells::{Light, Shade, Stroke, Surface, Tint};
pub(super) use colour::{hex, mix, of_rgb, rgb};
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
    /// It is the Linux console, whose font has 256 signs.
    console: bool,
}

impl Theme {
    pub fn new(palette: Palette, depth: Depth, ascii: bool) -> Self {
        let depth = if palette == Palette::Monochrome { Depth::NoColour } else { depth };
        Self { palette, depth, ascii, console: false }
    }

    /// The same, on the Linux console.
    pub fn on_console(self) -> Self {
        Self { console: true, ..self }
    }

    /// Whether pictures can be painted in pixels half a row high.
    pub fn has_pixels(self) -> bool {
        self.is_rich() && !self.ascii
    }

    /// Without colour, symbols must carry what a tint would.
    pub fn has_colour(self) -> bool {
        self.depth != Depth::NoColour
    }

    /// Whether a picture can be painted in light on darkness, with any colours.
    pub fn is_cinematic(self) -> bool {
        self.has_pixels() && !self.is_paper()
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
        let symbol = look.symbol.get();
        if self.ascii || (self.console && !stand_ins::is_on_console(symbol)) {
            look.ascii_symbol()
        } else {
            symbol
        }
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
        if self.depth == Depth::TrueColour && !self.ascii && !self.console {
            return;
        }
        for cell in &mut frame.content {
            if self.depth != Depth::TrueColour {
                (cell.fg, cell.bg) = (self.reduced(cell.fg), self.reduced(cell.bg));
            }
            if (self.ascii || self.console) && !cell.symbol().is_ascii() {
                let nearest = if self.ascii { stand_ins::in_ascii } else { stand_ins::on_console };
                cell.set_char(cell.symbol().chars().next().map_or('?', nearest));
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
