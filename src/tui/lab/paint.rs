//! The colours that the lab's views share.

use ratatui::style::Style;

use crate::content::Colour;
use crate::grid::Pos;
use crate::tui::theme::{hex, rgb};
use crate::tui::{Role, Theme};

pub const VOID: Colour = hex(0x07080f);
pub const WALL: Colour = hex(0x363e63);
pub const LIT_WALL: Colour = hex(0xc9a473);
pub const SIGHT: Colour = hex(0x58d6e8);
pub const LAMP: Colour = hex(0xffa845);
pub const WRONG: Colour = hex(0xe8404f);

/// A faint chequer, so that cells can be counted.
pub fn floor(cell: Pos) -> Colour {
    hex(if (cell.x + cell.y) % 2 == 0 { 0x101426 } else { 0x141930 })
}

/// Light of a colour falling on a surface, at a strength from 0 to 1. Lights add up, but never past white.
pub fn lit(surface: Colour, light: Colour, strength: f32) -> Colour {
    Colour([0, 1, 2].map(|part| {
        let (surface, light) = (f32::from(surface.0[part]), f32::from(light.0[part]));
        (surface + (255.0 - surface) * light / 255.0 * strength) as u8
    }))
}

/// A symbol that must stand out from anything under it.
pub fn badge(theme: Theme, colour: Colour, role: Role) -> Style {
    if theme.is_cinematic() {
        Style::new().fg(rgb(VOID)).bg(rgb(colour)).bold()
    } else {
        theme.style(role).reversed()
    }
}

pub fn watcher(theme: Theme) -> Style {
    badge(theme, hex(0xffffff), Role::Strong)
}
