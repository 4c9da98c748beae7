//! What the player chose, the file that keeps it, and the screens that change it.

mod bindings;
mod file;
mod rebind;
mod screen;

pub use bindings::Bindings;
pub(super) use file::{load, store};
pub use screen::SettingsScreen;
use serde::{Deserialize, Serialize};

use super::{Depth, Palette, Theme};
use crate::fov::Algorithm;

/// Stored as it is here, so a field may be added but never renamed or removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Settings", default, deny_unknown_fields)]
pub struct Settings {
    pub version: u32,
    pub symmetric: bool,
    pub algorithm: Algorithm,
    pub ask_before_exposure: bool,
    pub theme: Palette,
    /// `None` trusts what the terminal says of itself.
    pub colours: Option<Depth>,
    pub ascii: bool,
    pub cells: CellShape,
    pub animations: bool,
    pub mouse: bool,
    pub keys: Bindings,
}

/// How many columns a map cell takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CellShape {
    /// Square wherever the window has room.
    #[default]
    Auto,
    Square,
    Narrow,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: file::VERSION,
            symmetric: true,
            algorithm: Algorithm::default(),
            ask_before_exposure: true,
            theme: Palette::default(),
            colours: None,
            ascii: false,
            cells: CellShape::default(),
            animations: true,
            mouse: true,
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    pub(super) fn theme(&self, terminal: Depth, is_ascii_only: bool) -> Theme {
        Theme::new(self.theme, self.colours.unwrap_or(terminal), self.ascii || is_ascii_only)
    }
}
