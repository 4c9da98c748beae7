//! Styles for what stands on a map cell. Those that set no background leave the cell's own showing.

use ratatui::style::{Color, Style};

use super::colour::{hex, luma, mix};
use super::{Depth, Role, Theme};
use crate::content::Colour;

impl Theme {
    /// Text on a block of the role's colour, for whatever must be seen first.
    pub fn chip(self, role: Role) -> Style {
        let style = Style::new().bold().not_dim().not_italic();
        match self.style(role).fg {
            Some(colour) => style.bg(colour).fg(self.style(Role::Page).bg.unwrap_or(Color::Black)),
            None => style.reversed(),
        }
    }

    /// A creature of this colour, plain to see on any ground.
    pub fn token(self, colour: Colour) -> Style {
        let style = self.ink(colour).bold().not_reversed().not_italic();
        self.style(Role::Page).bg.map_or(style.underlined(), |page| style.bg(page))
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

    pub fn flame(self, colour: Colour) -> Style {
        if self.depth != Depth::TrueColour || self.is_paper() || luma(colour) < 100 {
            return self.ink(colour).bold();
        }
        self.ink(mix(colour, hex(0xffffff), 80)).bg(super::rgb(mix(hex(0x200c00), colour, 72))).bold()
    }
}
