//! The keep at dusk, in pixels half a row high.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::content::Colour;
use crate::tui::theme::{hex, mix, rgb};
use crate::tui::{Role, Theme};

const LOGO: [&str; 8] = [
    "#####..##..##..#####.##..##.##...##..####..##....##..##",
    "##..##.##..##.##.....##.##..##...##.##..##.##....##.##.",
    "##..##.##..##.##.....####...##...##.##..##.##....####..",
    "##..##.##..##..####..###....##.#.##.######.##....###...",
    "##..##.##..##.....##.####...#######.##..##.##....####..",
    "##..##.##..##.....##.##.##..###.###.##..##.##....##.##.",
    "#####...####..#####..##..##.##...##.##..##.#####.##..##",
    ".......................................................",
];

/// `#` stone, `o` a lit window, `*` the Everlamp, `@` the thief.
const KEEP: [&str; 30] = [
    "....................#...................",
    "...................###..................",
    "..................#####.................",
    ".................#######................",
    "..................#***#.................",
    "..................#***#.................",
    "................#########...............",
    ".................#######........#.......",
    ".................#######.......###......",
    ".......#.#.#.#...###o###.......###......",
    ".......#######...###o###......#####.....",
    "........#####....#######.....#######....",
    "........##o##....#######......#####.....",
    "........##o##..#.#######.#....##o##.....",
    "........#####..###########....##o##.....",
    "........#####...#########.....#####.....",
    "........#####.#.##o###o##.#.#.#####.....",
    "........##########o###o############.....",
    "...@....###########################.....",
    "..@@....###########################.#.#.",
    "#.#.#.#.####o######################.###.",
    "############o###########o##############.",
    "########################o######o#######.",
    ".##############################o#######.",
    ".##################ooo#################.",
    ".#################ooooo################.",
    ".#################ooooo################.",
    "##################ooooo#################",
    "########################################",
    "########################################",
];
const LAMP: (i32, i32) = (20, 5);

/// Where things stand, in pixels from the top left of the screen.
pub(super) struct Picture {
    logo: (i32, i32),
    logo_scale: i32,
    keep: (i32, i32),
    keep_scale: i32,
    height: i32,
}

impl Picture {
    /// The logo centred in one part of the screen, and the keep standing at the foot of another.
    pub fn new(screen: Rect, logo: Rect, keep: Rect) -> Self {
        let place = |area: Rect, art: &[&str]| {
            let (width, height) = (art[0].len() as i32, art.len() as i32);
            let scale = (i32::from(area.width) / width).min(2 * i32::from(area.height) / height).max(1);
            let left = i32::from(area.x) + (i32::from(area.width) - scale * width).max(0) / 2;
            ((left, (2 * i32::from(area.bottom()) - scale * height).max(2 * i32::from(area.y))), scale)
        };
        let ((logo, logo_scale), (keep, keep_scale)) = (place(logo, &LOGO), place(keep, &KEEP));
        Self { logo, logo_scale, keep, keep_scale, height: 2 * i32::from(screen.height) }
    }

    pub fn paint(&self, buffer: &mut Buffer, theme: Theme) {
        for at in buffer.area.positions() {
            let (x, y) = (i32::from(at.x), 2 * i32::from(at.y));
            let cell = &mut buffer[at];
            if theme.is_cinematic() {
                let (upper, lower) = (self.colour(x, y), self.colour(x, y + 1));
                let differs = (0..3).any(|part| upper.0[part].abs_diff(lower.0[part]) > 4);
                cell.set_char(if differs { '▀' } else { ' ' }).set_fg(rgb(upper)).set_bg(rgb(lower));
                if !differs && is_star(x, y) && upper.0[0] < 36 && upper.0[2] > 24 {
                    let glint = mix(upper, hex(0xdde6ff), 30 + (x * 7 + y * 13) % 60);
                    cell.set_char(if x % 7 == 0 { '+' } else { '·' }).set_fg(rgb(glint));
                }
            } else {
                let (symbol, role) = self.sketch(x, y, theme);
                cell.set_char(symbol).set_style(theme.style(role));
            }
        }
    }

    fn is_logo(&self, x: i32, y: i32) -> bool {
        pixel(&LOGO, self.logo, self.logo_scale, x, y) == b'#'
    }

    fn keep_at(&self, x: i32, y: i32) -> u8 {
        pixel(&KEEP, self.keep, self.keep_scale, x, y)
    }

    fn colour(&self, x: i32, y: i32) -> Colour {
        let scale = self.keep_scale;
        if self.is_logo(x, y) {
            let (across, down) = ((x - self.logo.0) / self.logo_scale, (y - self.logo.1) / self.logo_scale);
            return mix(mix(hex(0xfff0b8), hex(0xff8a30), down * 15), hex(0x7f9cff), (across - 18) * 5 / 2);
        }
        let from_lamp = (x - self.keep.0 - LAMP.0 * scale, y - self.keep.1 - LAMP.1 * scale);
        let halo = 2600 / (from_lamp.0.pow(2) / scale.pow(2) + from_lamp.1.pow(2) / scale.pow(2) + 36);
        let horizon = (self.keep.1 + 27 * scale).min(self.height - 4);
        let swell = (1.5 * scale as f32 * ((x as f32 / (9 * scale) as f32).sin() - 0.4)) as i32;
        let night = hex(0x05060c);
        match self.keep_at(x, y) {
            b'*' => hex(0xfffbe0),
            b'o' => hex(0xffa640),
            b'@' => hex(0xbff4ff),
            b'#' => mix(night, hex(0xa06030), halo / 2),
            _ if y >= horizon + swell => night,
            _ => {
                // The last of the sun is behind the keep.
                let glow = (from_lamp.0.pow(2) / 3 + (horizon - y).pow(2) * 2).isqrt() * 3 / scale;
                let sky = match glow {
                    ..45 => mix(hex(0xf08a3c), hex(0x8a3a5c), glow * 100 / 45),
                    45..90 => mix(hex(0x8a3a5c), hex(0x1e1e4c), (glow - 45) * 100 / 45),
                    _ => mix(hex(0x1e1e4c), hex(0x080a1c), glow - 90),
                };
                mix(sky, hex(0xffd98a), halo)
            }
        }
    }

    /// The same in symbols, for terminals and themes that cannot paint.
    fn sketch(&self, x: i32, y: i32, theme: Theme) -> (char, Role) {
        let halves = |upper, lower| match (upper, lower) {
            (true, true) => Some(theme.either('█', '#')),
            (true, false) => Some(theme.either('▀', '"')),
            (false, true) => Some(theme.either('▄', 'm')),
            (false, false) => None,
        };
        if let Some(symbol) = halves(self.is_logo(x, y), self.is_logo(x, y + 1)) {
            return (symbol, Role::Heading);
        }
        match (self.keep_at(x, y), self.keep_at(x, y + 1)) {
            (b'*', _) => ('*', Role::Key),
            (b'@', b'@') => ('@', Role::Strong),
            (b'o', _) => (' ', Role::Key),
            (upper, lower) => (halves(upper == b'#', lower == b'#').unwrap_or(' '), Role::Border),
        }
    }
}

fn pixel(art: &[&str], corner: (i32, i32), scale: i32, x: i32, y: i32) -> u8 {
    let index = |offset: i32| usize::try_from(offset.div_euclid(scale)).ok();
    let found = index(y - corner.1)
        .zip(index(x - corner.0))
        .and_then(|(row, column)| art.get(row)?.as_bytes().get(column));
    found.copied().unwrap_or(b'.')
}

fn is_star(x: i32, y: i32) -> bool {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 27 == 0
}
