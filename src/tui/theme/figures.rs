//! Styles for what stands on a map cell. Those that set no background leave the cell's own showing.

use ratatui::style::{Color, Style};

use super::colour::{hex, luma, mix, of_rgb, rgb};
use super::{Role, Theme};
use crate::content::Colour;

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
        let [Some(ink), Some(page), Some(strong)] = colours.map(|colour| colour.and_then(of_rgb)) else {
            return self.chip(role);
        };
        self.chip(role).bg(rgb(mix(ink, page, 50))).fg(rgb(mix(ink, strong, 75)))
    }

    /// A creature of this colour, as a block that is plain to see on any ground.
    pub fn token(self, colour: Colour) -> Style {
        let chip = self.chip(Role::Strong);
        match self.is_paper() {
            _ if !self.is_rich() => chip,
            true => chip.bg(rgb(mix(colour, hex(0), 75))),
            false => chip.bg(rgb(mix(colour, hex(0xffffff), 75))),
        }
    }

    /// A creature that is only expected, or asleep.
    pub fn phantom(self) -> Style {
        if self.is_rich() {
            self.chip(Role::Strong).bg(rgb(hex(if self.is_paper() { 0x74747c } else { 0xa0a4b4 })))
        } else {
            self.style(Role::Page).patch(self.style(Role::Strong)).not_dim().italic().underlined()
        }
    }

    /// A thin line over this background, which it should not outshine.
    pub fn line_on(self, role: Role, ground: Color) -> Style {
        let style = self.style(role).not_bold().not_dim();
        match (style.fg.and_then(of_rgb), of_rgb(ground)) {
            (Some(ink), Some(ground)) if luma(ink).abs_diff(luma(ground)) > 110 => {
                style.fg(rgb(mix(ink, ground, 25)))
            }
            _ => style,
        }
    }

    /// A small sign on ground of any tint.
    pub fn mark(self, role: Role) -> Style {
        match role {
            Role::Warning | Role::Danger => self.style(Role::Strong),
            _ => self.style(role).bold(),
        }
    }
}
