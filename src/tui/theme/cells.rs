//! Ground, and the light on it. Brightness says lit, and out of view the same picture is dimmer. Where there are
//! too few colours for that, lit ground is dotted more thickly.

use ratatui::style::{Color, Style};

use super::colour::{for_paper, hex, luma, mix, of_rgb, rgb};
use super::{Depth, Role, Theme, Watch};
use crate::content::Colour;

/// One column of a map cell.
pub type Stroke = (char, Style);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    pub colour: Colour,
    /// From 255 at the flame to 0 at the rim, which is still plainly lit.
    pub strength: u8,
}

impl Light {
    pub const RIM: Self = Self { colour: hex(0xffd070), strength: 0 };
}

/// How well a cell is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shade {
    pub in_view: bool,
    pub light: Option<Light>,
}

impl Shade {
    pub const LIT: Self = Self { in_view: true, light: Some(Light::RIM) };
    pub const DARK: Self = Self { in_view: true, light: None };
    pub const REMEMBERED_LIT: Self = Self { in_view: false, light: Some(Light::RIM) };
    pub const REMEMBERED: Self = Self { in_view: false, light: None };
}

/// What the light falls on, with its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Plain(Colour),
    /// Gravel, boards or carpet.
    Textured(Colour),
    Water(Colour),
    /// Nothing, for a long way down.
    Drop(Colour),
}

impl Surface {
    pub const STONE: Self = Self::Plain(hex(0x9a948a));
}

/// A passing wash over a cell, for aiming, animations and the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    /// The faintest.
    Gaze,
    Good,
    Warning,
    Danger,
    /// Neither good nor bad: a route, a sound, a selection.
    Accent,
    /// The inside of a sound, whose rim is the accent. Only true colour has it.
    Hush,
    /// The last of a light.
    Glow,
}

impl Theme {
    /// The colour of ground, for a theme that [is rich](Self::is_rich).
    #[inline]
    pub fn ground(self, surface: Surface, shade: Shade, watch: Watch) -> Colour {
        let bare = match self.depth {
            Depth::TrueColour => self.blended_ground(surface, shade),
            _ => self.indexed_ground(surface, shade),
        };
        self.watched(bare, surface, shade, watch)
    }

    fn blended_ground(self, surface: Surface, Shade { in_view, light }: Shade) -> Colour {
        let [dark, rim, flame] = match (in_view, self.is_paper()) {
            (true, false) => [0x302e4c, 0x96763e, 0xdcb468],
            (false, false) => [0x15161d, 0x4e3c20, 0x6c5228],
            (true, true) => [0xb0b2c8, 0xffdc68, 0xffe27c],
            (false, true) => [0xdedee2, 0xfff8d8, 0xfff8d8],
        };
        let (dark, rim, flame) = (hex(dark), hex(rim), hex(flame));
        // A light only tinges its ground, so that all lights are of one family.
        let tinge = if in_view { 5 } else { 0 };
        let lit =
            |light: Light| mix(mix(rim, flame, i32::from(light.strength) * 100 / 255), light.colour, tinge);
        let (ground, dimmer) = (light.map_or(dark, lit), if in_view { 1 } else { 2 });
        match surface {
            Surface::Plain(own) => mix(ground, own, 5 / dimmer),
            Surface::Textured(own) => mix(ground, own, 10 / dimmer),
            Surface::Water(own) if light.is_some() => mix(ground, mix(own, hex(0xa0e0ff), 12), 68 / dimmer),
            Surface::Water(own) => mix(ground, own, 30 / dimmer),
            Surface::Drop(own) if self.is_paper() => {
                mix(hex(if in_view { 0x101018 } else { 0x606064 }), own, 30)
            }
            Surface::Drop(own) if is_deep_water(own) => {
                let glint = light.map_or(0, |light| 24 + i32::from(light.strength) / 10);
                mix(mix(hex(0x001418), own, if in_view { 50 } else { 28 }), hex(0xb0d0ff), glint / dimmer)
            }
            Surface::Drop(own) => mix(hex(0), own, 30 / dimmer),
        }
    }

    /// xterm's cube has hardly any dark colours, so these are chosen from it: the nearest would all be grey.
    fn indexed_ground(self, surface: Surface, Shade { in_view, light }: Shade) -> Colour {
        let [dusk, paper] = match (surface, in_view, light) {
            (Surface::Drop(own), ..) if is_deep_water(own) => [0x00005f, 0x005f87],
            (Surface::Drop(_), true, _) => [0x000000, 0x121212],
            (Surface::Drop(_), false, _) => [0x000000, 0x626262],
            (Surface::Water(_), true, Some(_)) => [0x5f87af, 0xafd7ff],
            (Surface::Water(_), true, None) => [0x005f87, 0x5f87d7],
            (Surface::Water(_), false, Some(_)) => [0x5f5f87, 0xd7ffff],
            (Surface::Water(_), false, None) => [0x00005f, 0xafafd7],
            (_, true, Some(Light { strength: 110.., .. })) => [0xd7af5f, 0xffd787],
            (_, true, Some(_)) => [0xaf875f, 0xffd75f],
            (_, true, None) => [0x3a3a3a, 0xa8a8a8],
            (_, false, Some(_)) => [0x875f00, 0xffffd7],
            (_, false, None) => [0x121212, 0xe4e4e4],
        };
        hex(if self.is_paper() { paper } else { dusk })
    }

    /// Ground with nothing on it. Its second column has the mark of who will see it, if the theme draws one.
    pub fn floor(self, surface: Surface, shade: Shade, watch: Watch) -> [Stroke; 2] {
        let (symbols, style) = if self.is_rich() {
            ([' '; 2], Style::new().bg(rgb(self.ground(surface, shade, watch))))
        } else {
            let dots = match (shade.in_view, shade.light.is_some()) {
                (true, true) => [':', ':'],
                (true, false) => ['.', ' '],
                (false, true) => [':', ' '],
                (false, false) => [' ', '.'],
            };
            (dots, self.poor_ground(shade).patch(self.poor_watch(watch)))
        };
        let mark = self.watch(watch).filter(|_| self.marks_cones());
        [(symbols[0], style), mark.map_or((symbols[1], style), |(mark, ink)| (mark, style.patch(ink)))]
    }

    fn poor_ground(self, shade: Shade) -> Style {
        let page = self.style(Role::Page);
        match (shade.in_view, shade.light, self.has_colour()) {
            (false, Some(_), true) if !self.is_paper() => page.fg(Color::Yellow).dim(),
            (false, ..) => page.dim(),
            (true, None, _) => page,
            (true, Some(_), false) => page.bold(),
            (true, Some(_), true) if self.is_paper() => page.bg(Color::LightYellow),
            (true, Some(_), true) => page.fg(Color::LightYellow),
        }
    }

    /// The colour of a thing in this shade.
    pub fn shaded(self, colour: Colour, shade: Shade) -> Colour {
        let (colour, page) =
            if self.is_paper() { (mix(colour, hex(0), 25), 0xffffff) } else { (colour, 0x0c0c10) };
        match (shade.in_view, shade.light) {
            (true, Some(_)) => colour,
            // The cube has no dark colours, so a thing that is much dimmed turns grey.
            (in_view, _) if self.depth == Depth::Ansi256 => {
                mix(colour, hex(page), if in_view { 0 } else { 16 })
            }
            (true, None) => mix(colour, hex(page), 14),
            (false, _) => mix(colour, hex(page), 48),
        }
    }

    /// The ink of a symbol on this background, which it leaves showing.
    pub fn on_ground(self, colour: Colour, shade: Shade, ground: Option<Color>) -> Style {
        let ink = match ground.and_then(of_rgb).map(luma) {
            None => return self.ink(colour).bold(),
            Some(115..) => mix(for_paper(colour), hex(0), if self.is_paper() { 0 } else { 35 }),
            Some(55..) => mix(colour, hex(0xffffff), 25),
            Some(_) if self.is_paper() => colour,
            Some(_) => mix(colour, self.shaded(colour, shade), 60),
        };
        Style::new().fg(rgb(ink)).bold()
    }

    /// The colour of a texture on this ground, which should not draw the eye.
    pub fn grain(self, colour: Colour, ground: Colour) -> Colour {
        let is_bright = luma(ground) > 100;
        let colour = mix(colour, hex(if is_bright { 0 } else { 0xffffff }), if is_bright { 55 } else { 10 });
        mix(ground, colour, if self.depth == Depth::TrueColour { 17 } else { 45 })
    }

    /// Every other cell of ground differs a little, so that steps can be counted.
    pub fn chequered(self, ground: Colour, is_odd: bool) -> Colour {
        match luma(ground) {
            _ if !is_odd || self.depth != Depth::TrueColour => ground,
            // Black cannot be darkened.
            ..30 => mix(ground, hex(0x8088c0), 4),
            _ => mix(ground, hex(0), if self.is_paper() { 4 } else { 9 }),
        }
    }

    /// The hatching on ground that is known only from a plan of the floor, and so may be lit or dark.
    pub fn hatched(self, ground: Colour) -> Colour {
        mix(ground, hex(0x7880a8), if self.depth == Depth::TrueColour { 10 } else { 13 })
    }

    /// One colour with a little of another, for soft edges and shadows. Only true colour has the steps between.
    pub fn softened(self, colour: Colour, toward: Colour, percent: i32) -> Colour {
        if self.depth == Depth::TrueColour { mix(colour, toward, percent) } else { colour }
    }

    /// The colour of a tint, and the percentage of it that is mixed in, for a rich theme.
    pub fn tint(self, tint: Tint) -> (Colour, i32) {
        let is_coarse = self.depth != Depth::TrueColour;
        let (colour, strength) = match tint {
            Tint::Hush if is_coarse => return (hex(0), 0),
            Tint::Gaze => (self.alarm(), 20),
            Tint::Warning => (self.alarm(), 48),
            Tint::Danger => (self.alarm(), 78),
            Tint::Good => (hex(0x70f0c8), 52),
            Tint::Hush => (hex(0x9ff0e0), 9),
            Tint::Accent => (hex(if self.is_paper() { 0x10a898 } else { 0x9ff0e0 }), 34),
            Tint::Glow => (hex(0xe0c070), 45),
        };
        (colour, strength + if is_coarse { 15 } else { 0 })
    }

    /// A tint for any other theme.
    pub fn poor_tint(self, tint: Tint) -> Style {
        let on = |colour, ink| Style::new().bg(colour).fg(ink);
        match (tint, self.has_colour()) {
            (Tint::Hush, _) | (Tint::Gaze | Tint::Warning, false) => Style::new(),
            (Tint::Glow, _) => self.poor_ground(Shade::LIT),
            (_, false) => Style::new().reversed(),
            (Tint::Gaze, true) => on(Color::Blue, Color::White),
            (Tint::Good, true) => on(Color::Green, Color::White),
            (Tint::Warning, true) => on(Color::Magenta, Color::White),
            (Tint::Danger, true) => on(Color::Red, Color::White),
            (Tint::Accent, true) => on(Color::Cyan, Color::Black),
        }
    }
}

pub(super) fn is_deep_water(Colour([red, _, blue]): Colour) -> bool {
    blue.saturating_sub(red) > 60
}
