//! Who will see a cell. Red says watched, in two strengths. Where colour cannot say it, a mark does.

use ratatui::style::{Color, Style};

use super::cells::is_deep_water;
use super::colour::{hex, mix, rgb};
use super::{Depth, Palette, Shade, Stroke, Surface, Theme};
use crate::content::Colour;
use crate::game::Danger;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// By a monster in view.
    Certain(Danger),
    /// By one that is only remembered or predicted.
    Feared(Danger),
}

impl Watch {
    pub const NOBODY: Self = Self::Certain(Danger::Unwatched);

    pub fn danger(self) -> Danger {
        let (Self::Certain(danger) | Self::Feared(danger)) = self;
        danger
    }

    /// The graver of the two. What is certain wins a tie with what is feared.
    pub fn or_worse(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |watch| (watch.danger(), matches!(watch, Self::Certain(_))))
    }
}

impl Default for Watch {
    fn default() -> Self {
        Self::NOBODY
    }
}

impl Theme {
    /// Whether cones have marks as well as, or in place of, their colour.
    pub fn marks_cones(self) -> bool {
        !self.is_rich() || self.palette == Palette::ColourBlind
    }

    /// The mark of a watched cell, which leaves the ground's background showing.
    pub fn watch(self, watch: Watch) -> Option<Stroke> {
        let symbol = match watch.danger() {
            Danger::Unwatched => return None,
            Danger::Overlooked => ',',
            Danger::Glimpsed => '?',
            Danger::Caught => '!',
        };
        let style = match watch {
            _ if self.is_rich() && self.is_paper() => Style::new().fg(rgb(hex(0x200008))),
            _ if self.is_rich() && watch.danger() >= Danger::Glimpsed => Style::new().fg(rgb(hex(0xffffff))),
            _ if self.is_rich() => Style::new().fg(rgb(hex(0xd7afd7))),
            Watch::Certain(Danger::Caught) => self.poor_watch(watch).bold().not_dim(),
            Watch::Certain(_) => self.poor_watch(watch).not_bold().not_dim(),
            Watch::Feared(_) => self.poor_watch(watch).not_bold().italic(),
        };
        Some((symbol, style))
    }

    pub(super) fn poor_watch(self, watch: Watch) -> Style {
        match watch {
            _ if !self.has_colour() || watch.danger() == Danger::Unwatched => Style::new(),
            Watch::Certain(Danger::Glimpsed | Danger::Caught) => Style::new().bg(Color::Red).fg(Color::White),
            _ => Style::new().fg(if self.is_paper() { Color::Red } else { Color::LightRed }),
        }
    }

    /// A quiet sign on watched ground.
    pub fn on_red(self) -> Style {
        Style::new().fg(rgb(hex(if self.is_paper() { 0x400010 } else { 0xffd7d7 }))).not_bold()
    }

    /// The colour that says watched.
    pub(super) fn alarm(self) -> Colour {
        hex(if self.palette == Palette::ColourBlind { 0xe040ff } else { 0xff3344 })
    }

    /// Ground on which he would be caught burns brighter near the watcher's face, so that a cone shows its source.
    /// The distance is in quarters of a cell.
    pub fn glare(self, ground: Colour, distance: i32) -> Colour {
        let hot = if self.palette == Palette::ColourBlind { 0xffc0ff } else { 0xff8868 };
        self.softened(ground, hex(hot), (18 - distance) * 3)
    }

    /// Ground of this colour, as it is watched.
    pub(super) fn watched(self, ground: Colour, surface: Surface, shade: Shade, watch: Watch) -> Colour {
        use Danger::*;
        let is_drop = matches!(surface, Surface::Drop(_));
        // Each as the dusk, the paper and the colour-blind palettes have it.
        let (blended, percent, indexed) = match watch {
            Watch::Certain(Unwatched) | Watch::Feared(Unwatched) => return ground,
            Watch::Certain(Caught) => ([0xea263a, 0xe01828, 0xe850ff], 86, [0xff5f5f, 0xd70000, 0xd75fff]),
            Watch::Certain(Glimpsed) if shade.light.is_some() && self.depth != Depth::TrueColour => {
                ([0; 3], 0, [0xaf0000, 0xff875f, 0xaf00ff])
            }
            // Light still shows through it.
            Watch::Certain(Glimpsed) if self.palette == Palette::Dusk => ([0x92102a; 3], 72, [0x870000; 3]),
            Watch::Certain(Glimpsed) => ([0, 0xff7878, 0x8c1ccc], 80, [0, 0xff5f5f, 0x8700d7]),
            Watch::Feared(Caught) => ([0xb63440, 0xe04850, 0xc048e8], 88, [0xd75f5f, 0xd70000, 0xd75fd7]),
            Watch::Feared(Glimpsed) => ([0x6c1828, 0xff8c94, 0x7c18b8], 84, [0x5f0000, 0xff8787, 0x5f00af]),
            // The rest of the cone is faintly there, so that it keeps its shape where it does no harm.
            _ if self.depth == Depth::TrueColour => {
                let percent = match surface {
                    // A shore must stay plain.
                    Surface::Drop(own) if is_deep_water(own) => 8,
                    Surface::Drop(_) => 17,
                    _ => 11,
                };
                return mix(ground, self.alarm(), percent - 3 * i32::from(matches!(watch, Watch::Feared(_))));
            }
            _ if is_drop => ([0; 3], 0, [0x5f0000, 0x5f0000, 0x5f005f]),
            _ if shade.light.is_some() || matches!(surface, Surface::Water(_)) => return ground,
            // The cube has no faint red.
            _ if shade.in_view => ([0; 3], 0, [0x4e4e4e, 0x949494, 0x4e4e4e]),
            _ => ([0; 3], 0, [0x262626, 0xd0d0d0, 0x262626]),
        };
        let palette = match self.palette {
            Palette::Dusk | Palette::Monochrome => 0,
            Palette::Paper => 1,
            Palette::ColourBlind => 2,
        };
        match self.depth {
            Depth::TrueColour => mix(ground, hex(blended[palette]), percent),
            _ => hex(indexed[palette]),
        }
    }
}
