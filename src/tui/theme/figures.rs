//! Styles for what stands on a map cell. Those that set no background leave the cell's own showing.

use ratatui::style::{Color, Style};

use super::colour::{hex, mix, rgb};
use super::{Depth, Role, Theme, Watch};
use crate::content::Colour;
use crate::game::Danger;

impl Theme {
    /// Text on a block of the role's colour, for whatever must be seen first.
    pub fn chip(self, role: Role) -> Style {
        let style = Style::new().bold().not_dim().not_italic().not_underlined();
        match self.style(role).fg {
            Some(colour) => style.bg(colour).fg(self.style(Role::Page).bg.unwrap_or(Color::Black)),
            None => style.reversed(),
        }
    }

    /// A softer chip, for a long run of them.
    pub fn ribbon(self, role: Role) -> Style {
        let colours = [self.style(role).fg, self.style(Role::Page).bg, self.style(Role::Strong).fg];
        let [Some(ink), Some(page), Some(strong)] = colours.map(|colour| match colour {
            Some(Color::Rgb(r, g, b)) => Some(Colour([r, g, b])),
            _ => None,
        }) else {
            return self.chip(role);
        };
        self.chip(role).bg(rgb(mix(ink, page, 50))).fg(rgb(mix(ink, strong, 75)))
    }

    /// A creature of this colour, plain to see on any ground.
    pub fn token(self, colour: Colour) -> Style {
        let style = self.ink(colour).bold().not_reversed().not_italic();
        self.style(Role::Page).bg.map_or(style, |page| style.bg(page)).not_underlined()
    }

    /// A creature's letter. With no colour to pick it out from the marks round it, it is reversed.
    pub fn initial(self, style: Style) -> Style {
        if self.has_colour() { style } else { style.reversed() }
    }

    /// A creature that is not in view, in the colour of the cones that are only feared.
    pub fn phantom(self) -> Style {
        let ink = self.watch(Watch::Feared(Danger::Caught)).map(|(_, ink)| ink).unwrap_or_default();
        Style { bg: self.style(Role::Page).bg, ..ink }.italic().not_underlined()
    }

    /// A small sign on ground of any tint.
    pub fn mark(self, role: Role) -> Style {
        match (self.depth, role) {
            (Depth::NoColour, _) => Style::new().bold(),
            (Depth::Ansi16, Role::Warning | Role::Danger) => Style::new().fg(Color::White).bold(),
            (_, Role::Warning | Role::Danger) => self.style(Role::Strong),
            _ => self.style(role).bold(),
        }
    }

    /// Something remembered that is worth finding again.
    pub fn faded(self, colour: Colour) -> Style {
        match self.depth {
            Depth::TrueColour | Depth::Ansi256 if !self.is_paper() => {
                self.ink(mix(colour, hex(0x404048), 35))
            }
            _ => self.ink(colour),
        }
    }
}
