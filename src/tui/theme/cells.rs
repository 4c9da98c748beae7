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
    /// The faintest: in a cone, but to no effect.
    Gaze,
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
                Style::new().fg(rgb(self.figure(colour, shade, tint))).bg(rgb(self.ground(shade, tint)))
            }
            Depth::Ansi256 => {
                Style::new().fg(rgb(self.figure(colour, shade, tint))).bg(self.ground_of_256(shade, tint))
            }
            Depth::Ansi16 => self.cell_of_16(colour, shade, tint),
            Depth::NoColour => {
                let style = match shade {
                    Shade::Remembered => Style::new().dim(),
                    Shade::Dark => Style::new(),
                    Shade::Lit { .. } => Style::new().bold(),
                };
                match tint {
                    None | Some(Tint::Gaze) => style,
                    // Reversed, they would swallow the thief, who is drawn so.
                    Some(Tint::Warning | Tint::Danger) => style.underlined(),
                    Some(Tint::Good | Tint::Accent) => style.reversed(),
                }
            }
        }
    }

    /// A tint over a cell that is already drawn.
    pub fn wash(self, shade: Shade, tint: Tint) -> Style {
        let style = self.cell(hex(0xffffff), shade, Some(tint));
        Style { fg: style.fg.filter(|_| !self.is_rich()), ..style }
    }

    /// Solid wall, which shows the light on its face.
    pub fn wall(self, symbol: char, colour: Colour, shade: Shade) -> (char, Style) {
        if !self.is_rich() {
            let textures = match shade {
                Shade::Remembered => '░',
                Shade::Dark => '▒',
                // Without colour, a solid block would pass for a watched cell.
                Shade::Lit { .. } if !self.has_colour() => '▓',
                Shade::Lit { .. } => '█',
            };
            return (self.either(textures, symbol), self.cell(colour, shade, None));
        }
        let face = match (shade, self.is_paper()) {
            (Shade::Remembered, false) => hex(0x424248),
            (Shade::Remembered, true) => hex(0xc6c6c6),
            (Shade::Dark, false) => mix(colour, hex(0x1c2c66), 68),
            (Shade::Dark, true) => mix(colour, hex(0x4a62b0), 65),
            (Shade::Lit { colour: light, strength }, _) => {
                mix(hex(0x2a0c00), mix(colour, light, 62), 66 + i32::from(strength) / 7)
            }
        };
        let face = match (self.depth, shade) {
            (Depth::Ansi256, Shade::Dark) => hex(0x5f5f87),
            (Depth::Ansi256, Shade::Lit { .. }) if !self.is_paper() => hex(0xd7af5f),
            _ => face,
        };
        let (figure, ground) = match symbol {
            '█' => (face, face),
            _ if self.is_paper() => (face, mix(face, hex(0xffffff), 35)),
            _ => (mix(face, hex(0xffffff), if self.ascii { 25 } else { 4 }), mix(face, hex(0), 30)),
        };
        (symbol, Style::new().fg(rgb(figure)).bg(rgb(ground)))
    }

    /// A drop has no ground for light to fall on, which is what sets it apart from the ground beside it.
    pub fn abyss(self, colour: Colour, shade: Shade) -> Style {
        if !self.is_rich() {
            return self.cell(colour, shade, None);
        }
        let (figure, ground) = match (shade, self.is_paper()) {
            (Shade::Remembered, false) => (hex(0x26262a), hex(0)),
            (Shade::Remembered, true) => (hex(0xbcbcbc), hex(0x9e9e9e)),
            (_, false) => (mix(colour, hex(0), 25), hex(0)),
            (_, true) => (colour, hex(0x6c6c7c)),
        };
        Style::new().fg(rgb(figure)).bg(rgb(ground))
    }

    /// The symbol for ground with nothing on it. Where colour cannot tell shades and tints apart, this does.
    pub fn bare_ground(self, shade: Shade, tint: Option<Tint>) -> char {
        let is_hatched = !self.has_colour() || self.palette == Palette::ColourBlind;
        match (shade, tint) {
            (_, Some(Tint::Danger)) if is_hatched => self.either('╳', '!'),
            (_, Some(Tint::Warning)) if is_hatched => self.either('╱', '?'),
            (Shade::Dark | Shade::Remembered, Some(Tint::Gaze)) if !self.has_colour() => ',',
            (Shade::Remembered, _) if !self.is_rich() => ' ',
            (Shade::Lit { .. }, _) if !self.is_rich() => self.either('•', '.'),
            _ => self.either('·', '.'),
        }
    }

    /// The second column of a square cell, which without colour shows whether it is lit.
    pub fn filler(self, shade: Shade, tint: Option<Tint>) -> char {
        match (shade, tint) {
            _ if self.has_colour() => ' ',
            (Shade::Lit { .. }, Some(Tint::Warning | Tint::Danger)) => self.bare_ground(shade, tint),
            (Shade::Lit { .. }, _) => self.either('•', '.'),
            _ => ' ',
        }
    }

    fn figure(self, colour: Colour, shade: Shade, tint: Option<Tint>) -> Colour {
        if tint == Some(Tint::Gaze) {
            let blind = self.palette == Palette::ColourBlind;
            let gaze = if blind {
                0xffffff
            } else if self.is_paper() {
                0xe01030
            } else {
                0xff6a70
            };
            return mix(
                self.figure(colour, shade, None),
                hex(gaze),
                if self.depth == Depth::TrueColour { 30 } else { 70 },
            );
        }
        match (shade, self.is_paper()) {
            (Shade::Remembered, false) => Colour([(72 + luma(colour) / 4) as u8; 3]),
            (Shade::Remembered, true) => Colour([(180 - luma(colour) / 5) as u8; 3]),
            (Shade::Dark, false) => mix(colour, hex(0x4868d0), 45),
            (Shade::Dark, true) => mix(for_paper(colour), hex(0x3a55a8), 45),
            (Shade::Lit { colour: light, strength }, false) => {
                mix(mix(colour, light, 35), hex(0xfff4dc), i32::from(strength) / 7)
            }
            (Shade::Lit { .. }, true) => for_paper(colour),
        }
    }

    fn ground(self, shade: Shade, tint: Option<Tint>) -> Colour {
        let ground = match (shade, self.is_paper()) {
            (Shade::Remembered, false) => hex(0x17171a),
            (Shade::Remembered, true) => hex(0xf1f1f1),
            (Shade::Dark, false) => hex(0x0c1840),
            (Shade::Dark, true) => hex(0xcdd8f2),
            (Shade::Lit { colour, strength }, false) => {
                mix(hex(0x2a0e00), colour, 19 + i32::from(strength) / 7)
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
            Some(Tint::Gaze | Tint::Warning) if blind => 0xe8e8e8,
            Some(Tint::Gaze | Tint::Warning) => 0xff3860,
            Some(Tint::Danger) if blind => 0xd040ff,
            Some(Tint::Danger) if matches!(shade, Shade::Lit { .. }) => 0xf02818,
            Some(Tint::Danger) => 0xe00838,
            Some(Tint::Accent) => 0x30c0e0,
        };
        let strength = match tint {
            Some(Tint::Gaze) => 8,
            Some(Tint::Danger) => 62,
            Some(Tint::Warning) => 38,
            _ => 34,
        };
        mix(ground, hex(wash), strength)
    }

    /// The cube has hardly any dark colours, so the nearest would be the same grey for all of these.
    fn ground_of_256(self, shade: Shade, tint: Option<Tint>) -> Color {
        let blind = self.palette == Palette::ColourBlind;
        let lit = matches!(shade, Shade::Lit { .. });
        let (dusk, paper) = match (tint, shade) {
            (Some(Tint::Good), _) if blind => (25, 117),
            (Some(Tint::Good), _) => (22, 157),
            (Some(Tint::Warning), _) if blind => (if lit { 244 } else { 240 }, 250),
            (Some(Tint::Warning), _) if lit => (167, 216),
            (Some(Tint::Warning), _) => (89, 182),
            (Some(Tint::Danger), _) if blind => (91, 177),
            (Some(Tint::Danger), _) if lit => (160, 203),
            (Some(Tint::Danger), _) => (124, 204),
            (Some(Tint::Accent), _) => (24, 123),
            (None | Some(Tint::Gaze), Shade::Remembered) => (234, 255),
            (None | Some(Tint::Gaze), Shade::Dark) => (17, 189),
            (None | Some(Tint::Gaze), Shade::Lit { colour: Colour([red, _, blue]), .. }) if blue > red => {
                (60, 195)
            }
            (None | Some(Tint::Gaze), Shade::Lit { strength: 128.., .. }) => (130, 222),
            (None | Some(Tint::Gaze), Shade::Lit { .. }) => (94, 229),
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
            (Some(Tint::Gaze), _) => {
                self.cell_of_16(colour, shade, None).fg(if blind { Color::White } else { Color::Red })
            }
            (None, Shade::Remembered) => page.dim(),
            (None, Shade::Dark) => page.fg(if self.is_paper() { Color::Blue } else { Color::LightBlue }),
            (None, Shade::Lit { .. }) if self.is_paper() => {
                page.fg(self.legible(colour)).bg(Color::LightYellow)
            }
            (None, Shade::Lit { colour: light, .. }) => page.fg(self.legible(mix(colour, light, 50))).bold(),
        }
    }
}
