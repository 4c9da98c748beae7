//! The colours of map cells. Remembered, dark, lit and tinted cells differ in every theme.

use ratatui::style::{Color, Style};

use super::colour::{for_paper, hex, luma, mix, rgb};
use super::{Depth, Palette, Role, Theme};
use crate::content::Colour;

/// How well a cell is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// Out of view: grey and flat.
    Remembered,
    /// In view, with no light on it.
    Dark,
    /// In view and lit. `strength` falls from 255 at the flame to 0 at the rim, which is still plainly lit.
    Lit { colour: Colour, strength: u8 },
}

impl Shade {
    /// Even torchlight, for pictures that have no lights of their own.
    pub const LIT: Self = Self::Lit { colour: hex(0xffb454), strength: 60 };
}

/// A wash over a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    Good,
    Warning,
    Danger,
    /// Neither good nor bad: a route, a sound, a selection.
    Accent,
}

impl Theme {
    /// The style of a map cell whose symbol has this colour.
    pub fn cell(self, colour: Colour, shade: Shade, tint: Option<Tint>) -> Style {
        match self.depth {
            Depth::TrueColour => {
                Style::new().fg(rgb(self.figure(colour, shade))).bg(rgb(self.ground(shade, tint)))
            }
            Depth::Ansi256 => {
                Style::new().fg(rgb(self.figure(colour, shade))).bg(self.ground_of_256(shade, tint))
            }
            Depth::Ansi16 => self.cell_of_16(colour, shade, tint),
            Depth::NoColour => {
                let style = match shade {
                    Shade::Remembered => Style::new().dim(),
                    Shade::Dark => Style::new(),
                    Shade::Lit { .. } => Style::new().bold(),
                };
                if tint.is_some() { style.reversed() } else { style }
            }
        }
    }

    /// The symbol for ground with nothing on it. Where colour cannot tell shades and tints apart, this does.
    pub fn bare_ground(self, shade: Shade, tint: Option<Tint>) -> char {
        let is_rich = matches!(self.depth, Depth::TrueColour | Depth::Ansi256);
        match (shade, tint) {
            (_, Some(Tint::Danger)) if !self.has_colour() => '!',
            (Shade::Remembered, _) if !is_rich => ' ',
            (Shade::Lit { .. }, _) if !is_rich => self.either('•', 'o'),
            _ => self.either('·', '.'),
        }
    }

    fn figure(self, colour: Colour, shade: Shade) -> Colour {
        match (shade, self.is_paper()) {
            (Shade::Remembered, false) => Colour([(58 + luma(colour) / 5) as u8; 3]),
            (Shade::Remembered, true) => Colour([(200 - luma(colour) / 5) as u8; 3]),
            (Shade::Dark, false) => mix(colour, hex(0x3550a8), 52),
            (Shade::Dark, true) => mix(for_paper(colour), hex(0x3a55a8), 45),
            (Shade::Lit { colour: light, strength }, false) => {
                mix(mix(colour, light, 35), hex(0xfff4dc), i32::from(strength) / 7)
            }
            (Shade::Lit { .. }, true) => for_paper(colour),
        }
    }

    fn ground(self, shade: Shade, tint: Option<Tint>) -> Colour {
        let ground = match (shade, self.is_paper()) {
            (Shade::Remembered, false) => hex(0x101013),
            (Shade::Remembered, true) => hex(0xf6f6f6),
            (Shade::Dark, false) => hex(0x101a38),
            (Shade::Dark, true) => hex(0xcdd8f2),
            (Shade::Lit { colour, strength }, false) => {
                mix(hex(0x140a08), colour, 22 + i32::from(strength) / 8)
            }
            (Shade::Lit { colour, strength }, true) => {
                mix(hex(0xfff8d8), colour, 25 + i32::from(strength) / 6)
            }
        };
        let blind = self.palette == Palette::ColourBlind;
        let wash = match tint {
            None => return ground,
            Some(Tint::Good) if blind => 0x2090ff,
            Some(Tint::Good) => 0x20c070,
            Some(Tint::Warning) if blind => 0xe8e8e8,
            Some(Tint::Warning) => 0xff5a50,
            Some(Tint::Danger) if blind => 0xd040ff,
            Some(Tint::Danger) => 0xff1030,
            Some(Tint::Accent) => 0x30c0e0,
        };
        mix(ground, hex(wash), if tint == Some(Tint::Danger) { 48 } else { 30 })
    }

    /// The cube has hardly any dark colours, so the nearest would be the same grey for all of these.
    fn ground_of_256(self, shade: Shade, tint: Option<Tint>) -> Color {
        let blind = self.palette == Palette::ColourBlind;
        let lit = matches!(shade, Shade::Lit { .. });
        let (dusk, paper) = match (tint, shade) {
            (Some(Tint::Good), _) if blind => (25, 117),
            (Some(Tint::Good), _) => (22, 157),
            (Some(Tint::Warning), _) if blind => (if lit { 244 } else { 240 }, 250),
            (Some(Tint::Warning), _) if lit => (130, 216),
            (Some(Tint::Warning), _) => (52, 182),
            (Some(Tint::Danger), _) if blind => (91, 177),
            (Some(Tint::Danger), _) => (124, 210),
            (Some(Tint::Accent), _) => (24, 123),
            (None, Shade::Remembered) => (233, 255),
            (None, Shade::Dark) => (17, 189),
            (None, Shade::Lit { colour: Colour([red, _, blue]), .. }) if blue > red => (60, 195),
            (None, Shade::Lit { strength: 128.., .. }) => (94, 222),
            (None, Shade::Lit { .. }) => (58, 229),
        };
        Color::Indexed(if self.is_paper() { paper } else { dusk })
    }

    fn cell_of_16(self, colour: Colour, shade: Shade, tint: Option<Tint>) -> Style {
        let blind = self.palette == Palette::ColourBlind;
        let page = self.style(Role::Page);
        let on = |ground| {
            page.bg(ground).fg(if matches!(shade, Shade::Lit { .. }) {
                Color::LightYellow
            } else {
                Color::White
            })
        };
        match (tint, shade) {
            (Some(Tint::Good), _) => on(if blind { Color::Blue } else { Color::Green }),
            (Some(Tint::Warning), _) => on(Color::Magenta),
            (Some(Tint::Danger), _) if blind => page.bg(Color::White).fg(Color::Black),
            (Some(Tint::Danger), _) => on(Color::Red),
            (Some(Tint::Accent), _) => page.bg(Color::Cyan).fg(Color::Black),
            (None, Shade::Remembered) => page.dim(),
            (None, Shade::Dark) => page.fg(if self.is_paper() { Color::Blue } else { Color::LightBlue }),
            (None, Shade::Lit { .. }) if self.is_paper() => {
                page.fg(self.legible(colour)).bg(Color::LightYellow)
            }
            (None, Shade::Lit { colour: light, .. }) => page.fg(self.legible(mix(colour, light, 50))).bold(),
        }
    }
}
