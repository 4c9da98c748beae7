use super::{Depth, Palette, Theme};
use crate::fov::Algorithm;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub symmetric: bool,
    pub algorithm: Algorithm,
    pub theme: Palette,
    pub ascii: bool,
    pub animations: bool,
    pub mouse: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            symmetric: true,
            algorithm: Algorithm::default(),
            theme: Palette::Dusk,
            ascii: false,
            animations: true,
            mouse: true,
        }
    }
}

impl Settings {
    pub(super) fn theme(&self, terminal: Depth) -> Theme {
        Theme::new(self.theme, terminal, self.ascii)
    }
}
