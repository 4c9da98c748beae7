//! Ground, and the light on it. Light alone decides the background of a cell that can be stood on. Where
//! there are too few colours for that, lit ground is dotted and underlined.

use ratatui::style::{Color, Style};

use super::colour::{for_paper, hex, luma, mix, rgb};
use super::{Depth, Palette, Role, Theme};
use crate::content::Colour;

/// One column of a map cell.
pub type Stroke = (char, Style);

/// How well a cell is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// Out of view: grey and flat.
    Remembered,
    /// Out of view, where the thief knows a light to fall.
    OnceLit,
    /// In view, with no light on it.
    Dark,
    /// In view and lit. `strength` falls from 255 at the flame to 0 at the rim, which is still plainly lit.
    Lit { colour: Colour, strength: u8 },
}

impl Shade {
    /// Even torchlight, for pictures that have no lights of their own.
    pub const LIT: Self = Self::Lit { colour: hex(0xffb454), strength: 60 };

    pub fn is_in_view(self) -> bool {
        matches!(self, Self::Dark | Self::Lit { .. })
    }
}

/// A passing wash over a cell, for aiming, animations and the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    /// The faintest.
    Gaze,
    Good,
    Warning,
    Danger,
    /// Neither good nor bad: a route, a sound, a selection.
    Accent,
    /// The inside of a sound, whose rim is the accent. Only true colour has it.
    Hush,
}

fn is_cold(Colour([red, _, blue]): Colour) -> bool {
    blue > red
}

impl Theme {
    /// The style of a symbol of this colour that lies on the ground.
    pub fn cell(self, colour: Colour, shade: Shade) -> Style {
        match self.depth {
            Depth::TrueColour | Depth::Ansi256 => {
                Style::new().fg(rgb(self.figure(colour, shade))).bg(self.backdrop(shade))
            }
            Depth::Ansi16 => self.cell_of_16(colour, shade),
            Depth::NoColour => match shade {
                Shade::Remembered | Shade::OnceLit => Style::new().dim(),
                Shade::Dark => Style::new(),
                Shade::Lit { .. } => Style::new().bold().underlined(),
            },
        }
    }

    /// The same for a texture, which should not draw the eye.
    pub fn quiet_cell(self, colour: Colour, shade: Shade) -> Style {
        let style = self.cell(colour, shade);
        match self.depth {
            Depth::TrueColour => style.fg(rgb(mix(self.figure(colour, shade), self.ground(shade), 66))),
            _ => style.not_bold(),
        }
    }

    /// Ground with nothing on it.
    pub fn floor(self, shade: Shade) -> [Stroke; 2] {
        let symbols = match shade {
            _ if self.is_rich() => [' ', ' '],
            Shade::Remembered | Shade::OnceLit => [' ', '.'],
            Shade::Dark => [self.either('·', '.'), ' '],
            Shade::Lit { .. } => self.either(['•', ' '], ['.', '.']),
        };
        symbols.map(|symbol| (symbol, self.quiet_cell(hex(0x9a948a), shade)))
    }

    /// A tint over a cell that is already drawn.
    pub fn wash(self, shade: Shade, tint: Tint) -> Style {
        let blind = self.palette == Palette::ColourBlind;
        let (colour, strength, [dusk, paper], basic) = match tint {
            Tint::Gaze => (0xff3860, 14, [53, 225], Color::Blue),
            Tint::Good if blind => (0x2090ff, 40, [25, 117], Color::Blue),
            Tint::Good => (0x20c070, 36, [22, 157], Color::Green),
            Tint::Warning if blind => (0xe8e8e8, 38, [240, 250], Color::Magenta),
            Tint::Warning => (0xff3860, 38, [89, 182], Color::Magenta),
            Tint::Danger if blind => (0xd040ff, 62, [91, 177], Color::Red),
            Tint::Danger => (0xe81830, 62, [124, 204], Color::Red),
            Tint::Hush if self.depth != Depth::TrueColour => return Style::new(),
            Tint::Hush => (0x30c0e0, 8, [30, 123], Color::Cyan),
            Tint::Accent => (0x30c0e0, 30, [30, 123], Color::Cyan),
        };
        match self.depth {
            Depth::TrueColour => Style::new().bg(rgb(mix(self.ground(shade), hex(colour), strength))),
            Depth::Ansi256 => Style::new().bg(Color::Indexed(if self.is_paper() { paper } else { dusk })),
            Depth::Ansi16 => {
                Style::new().bg(basic).fg(if tint == Tint::Accent { Color::Black } else { Color::White })
            }
            Depth::NoColour if matches!(tint, Tint::Gaze | Tint::Warning) => Style::new(),
            Depth::NoColour => Style::new().reversed(),
        }
    }

    fn figure(self, colour: Colour, shade: Shade) -> Colour {
        match (shade, self.is_paper()) {
            (Shade::Remembered | Shade::OnceLit, false) => Colour([(84 + luma(colour) / 4) as u8; 3]),
            (Shade::Remembered | Shade::OnceLit, true) => Colour([(150 - luma(colour) / 5) as u8; 3]),
            (Shade::Dark, false) => mix(colour, hex(0x6888e0), 25),
            (Shade::Dark, true) => mix(for_paper(colour), hex(0x3a55a8), 25),
            (Shade::Lit { strength, .. }, false) => mix(colour, hex(0xfff4dc), 30 + i32::from(strength) / 8),
            (Shade::Lit { .. }, true) => for_paper(colour),
        }
    }

    /// A light only tinges its ground, so that one of any colour is plainly light, and none is as bright as wall.
    fn ground(self, shade: Shade) -> Colour {
        match (shade, self.is_paper()) {
            (Shade::Remembered, false) => hex(0x1b1b1d),
            (Shade::Remembered, true) => hex(0xe9e9e9),
            (Shade::OnceLit, false) => hex(0x2a2622),
            (Shade::OnceLit, true) => hex(0xeeeae0),
            (Shade::Dark, false) => hex(0x0e1a46),
            (Shade::Dark, true) => hex(0xb4c6f4),
            (Shade::Lit { colour, strength }, false) => {
                let base = if is_cold(colour) { 0x1c5878 } else { 0x553806 };
                mix(hex(base), colour, 6 + i32::from(strength) / if is_cold(colour) { 32 } else { 16 })
            }
            (Shade::Lit { colour, strength }, true) => {
                mix(hex(0xffe27a), colour, 8 + i32::from(strength) / 12)
            }
        }
    }

    fn backdrop(self, shade: Shade) -> Color {
        // The cube has hardly any dark colours, so the nearest would be the same grey for all of these.
        let indexed = match shade {
            Shade::Remembered => [234, 254],
            Shade::OnceLit => [236, 255],
            Shade::Dark => [17, 153],
            Shade::Lit { colour, .. } if is_cold(colour) => [24, 229],
            Shade::Lit { strength: 128.., .. } => [94, 222],
            Shade::Lit { .. } => [94, 228],
        };
        self.exactly(self.ground(shade), indexed)
    }

    /// A colour, or at 256 colours the index that was chosen for it on a dark page and on a white one.
    pub(super) fn exactly(self, colour: Colour, [dusk, paper]: [u8; 2]) -> Color {
        match self.depth {
            Depth::Ansi256 => Color::Indexed(if self.is_paper() { paper } else { dusk }),
            _ => rgb(colour),
        }
    }

    fn cell_of_16(self, colour: Colour, shade: Shade) -> Style {
        let page = self.style(Role::Page);
        match shade {
            Shade::Remembered | Shade::OnceLit => page.dim(),
            Shade::Dark => page.fg(if self.is_paper() { Color::Blue } else { Color::LightBlue }),
            Shade::Lit { .. } if self.is_paper() => page.fg(self.legible(colour)).bg(Color::LightYellow),
            Shade::Lit { .. } => page.fg(Color::Yellow).underlined(),
        }
    }
}
