//! Who will see a cell, as a mark in its second column. Each answer has a shape of its own, so colour only helps.

use ratatui::style::{Color, Style};

use super::colour::hex;
use super::{Depth, Palette, Shade, Stroke, Theme};
use crate::game::Danger;
use crate::grid::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// By a monster in view, which looks this way.
    Certain(Danger, Dir),
    /// By one that is only remembered or predicted.
    Feared(Danger),
    /// In a plan, by one who would be in view, but whose moves until then are a guess.
    Guessed(Danger, Dir),
}

impl Watch {
    pub fn danger(self) -> Danger {
        match self {
            Self::Certain(danger, _) | Self::Feared(danger) | Self::Guessed(danger, _) => danger,
        }
    }
}

/// A mark's colour on a dark page and on a white one, at each depth.
struct Inks([u32; 2], [u8; 2], [Color; 2]);

impl Theme {
    /// The mark, which leaves the ground's background showing. An unwatched cell has none.
    pub fn watch(self, watch: Watch) -> Option<Stroke> {
        use Danger::*;
        let symbol = match watch {
            Watch::Certain(Glimpsed, dir) | Watch::Guessed(Glimpsed, dir) => {
                self.either(['△', '◹', '▷', '◿', '▽', '◺', '◁', '◸'][dir as usize], '?')
            }
            Watch::Certain(Caught, dir) | Watch::Guessed(Caught, dir) => {
                self.either(['▲', '◥', '▶', '◢', '▼', '◣', '◀', '◤'][dir as usize], '!')
            }
            Watch::Feared(Glimpsed) => '/',
            Watch::Feared(Caught) => self.either('✕', 'X'),
            _ if watch.danger() == Unwatched => return None,
            _ if self.is_rich() => self.either('·', ','),
            _ => ',',
        };
        let (Inks(exact, indexed, basic), page) = (self.inks(watch), usize::from(self.is_paper()));
        let style = Style::new().not_dim().not_bold();
        let style = match self.depth {
            Depth::NoColour => style,
            Depth::Ansi16 => style.fg(basic[page]),
            _ => style.fg(self.exactly(hex(exact[page]), indexed)),
        };
        Some((symbol, if matches!(watch, Watch::Certain(Caught, _)) { style.bold() } else { style }))
    }

    /// Bare ground with its mark, for legends.
    pub fn watched_floor(self, shade: Shade, watch: Watch) -> [Stroke; 2] {
        let [first, second] = self.floor(shade);
        [first, self.watch(watch).map_or(second, |(symbol, style)| (symbol, second.1.patch(style)))]
    }

    fn inks(self, watch: Watch) -> Inks {
        use Color::*;
        use Danger::*;
        let blind = self.palette == Palette::ColourBlind;
        match watch {
            Watch::Certain(Caught, _) if blind => Inks([0xffffff; 2], [231; 2], [LightYellow; 2]),
            Watch::Certain(Caught, _) => Inks([0xff6e80, 0xd0081e], [204, 160], [LightRed, Red]),
            Watch::Certain(Glimpsed, _) => Inks([0xffe066, 0x1c1408], [227, 233], [White, Black]),
            Watch::Certain(..) if blind => Inks([0xa8a890; 2], [248; 2], [Gray; 2]),
            Watch::Certain(..) => Inks([0xa06874, 0xb05868], [174, 131], [Red, Red]),
            Watch::Feared(Glimpsed | Caught) | Watch::Guessed(Glimpsed | Caught, _) => {
                Inks([0xc8a0ff, 0x6a28c8], [183, 56], [LightMagenta, Magenta])
            }
            Watch::Feared(_) | Watch::Guessed(..) => {
                Inks([0x7a64a8, 0x9070c0], [140, 97], [Magenta, Magenta])
            }
        }
    }
}
