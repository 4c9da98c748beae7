//! Pixels half a row high, which a large cell has four by four of.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use super::MapPainter;
use crate::content::{Colour, Pixel, Sprite};
use crate::grid::Pos;
use crate::tui::theme::{hex, mix, of_rgb, rgb};

pub(super) const SIDE: usize = Sprite::SIDE;
/// Its ink is the upper pixel, and its background the lower.
const HALF: &str = "▀";

/// The way out, which must not outshine the thief.
pub(super) const DOORWAY: Sprite = sprite("-##- -@#- ---- ----");

pub(super) type Pixels = [[Colour; SIDE]; SIDE];

/// For constants, so that a slip stops the build.
pub(super) const fn sprite(text: &str) -> Sprite {
    Sprite::read(text).expect("four rows of four")
}

/// Lays a sprite of this colour over some pixels. `blend` takes the sprite's colour and the one beneath.
pub(super) fn overlay(
    pixels: &mut Pixels,
    sprite: &Sprite,
    colour: Colour,
    blend: impl Fn(Colour, Colour) -> Colour,
) {
    for (pixel, part) in pixels.as_flattened_mut().iter_mut().zip(sprite.0.as_flattened()) {
        let colour = match part {
            Pixel::Clear => continue,
            Pixel::Dark => mix(colour, hex(0x0c0a18), 52),
            Pixel::Plain | Pixel::Symbol => colour,
            Pixel::Light => mix(colour, hex(0xffffff), 40),
        };
        *pixel = blend(colour, *pixel);
    }
}

fn halves(cell: &Cell) -> [Colour; 2] {
    let upper = if cell.symbol() == HALF { cell.fg } else { cell.bg };
    [of_rgb(upper).unwrap_or_default(), of_rgb(cell.bg).unwrap_or_default()]
}

fn set_halves(cell: &mut Cell, [upper, lower]: [Colour; 2]) {
    cell.modifier = Modifier::empty();
    cell.set_symbol(if upper == lower { " " } else { HALF });
    // A blank's ink is unseen, and to leave it the same all along a row spares the terminal a code.
    (cell.fg, cell.bg) = (if upper == lower { Color::Reset } else { rgb(upper) }, rgb(lower));
}

/// Gives a character one background, that of its upper pixel, for a sign to be written on.
pub(super) fn flatten(cell: &mut Cell) {
    if cell.symbol() == HALF {
        cell.bg = cell.fg;
    }
}

/// Mixes a colour into the background of a character, or into both its pixels.
pub(super) fn tint(cell: &mut Cell, colour: Colour, percent: i32) {
    let is_picture = matches!(cell.symbol(), HALF | "█");
    for color in [Some(&mut cell.bg), is_picture.then_some(&mut cell.fg)].into_iter().flatten() {
        *color = of_rgb(*color).map_or(*color, |own| rgb(mix(own, colour, percent)));
    }
}

impl MapPainter<'_> {
    /// Fills a large cell.
    pub(super) fn blit(self, buffer: &mut Buffer, pos: Pos, pixels: &Pixels) {
        let Some(place) = self.viewport.place(pos) else { return };
        for (row, halves) in place.intersection(buffer.area).rows().zip(pixels.chunks(2)) {
            let first = buffer.index_of(row.x, row.y);
            for (x, cell) in buffer.content[first..][..row.width.into()].iter_mut().enumerate() {
                set_halves(cell, [halves[0][x], halves[1][x]]);
            }
        }
    }

    /// Draws over a large cell. Only the characters that the sprite touches change.
    pub(super) fn draw_sprite(
        self,
        buffer: &mut Buffer,
        pos: Pos,
        sprite: &Sprite,
        colour: Colour,
        symbol: char,
    ) {
        let Some(place) = self.viewport.place(pos) else { return };
        let mut own = Pixels::default();
        overlay(&mut own, sprite, colour, |colour, _| colour);
        for at in place.positions() {
            let (x, y) = (usize::from(at.x - place.x), 2 * usize::from(at.y - place.y));
            let parts = [sprite.0[y][x], sprite.0[y + 1][x]];
            let Some(cell) = buffer.cell_mut(at).filter(|_| parts != [Pixel::Clear; 2]) else { continue };
            let under = halves(cell);
            set_halves(
                cell,
                [0, 1].map(|half| if parts[half] == Pixel::Clear { under[half] } else { own[y + half][x] }),
            );
            if parts.contains(&Pixel::Symbol) {
                cell.set_char(symbol).set_bg(rgb(colour)).set_fg(rgb(mix(colour, hex(0), 80)));
                cell.modifier = Modifier::BOLD;
            }
        }
    }

    /// Joins the middles of two neighbouring large cells with a line two pixels thick.
    pub(super) fn join(self, buffer: &mut Buffer, from: Pos, to: Pos, colour: Colour) {
        let (Some(start), Some(_)) = (self.viewport.place(from), self.viewport.place(to)) else { return };
        let way = to - from;
        for (along, corner) in (1..SIDE as i32).flat_map(|along| [1, 2].map(|x| (along, x))) {
            for down in [1, 2] {
                let x = i32::from(start.x) + corner + along * way.x;
                self.dab(buffer, Pos::new(x, 2 * i32::from(start.y) + down + along * way.y), colour, 100);
            }
        }
    }

    /// A short diagonal line that fades away from a corner of a cell.
    pub(super) fn beam(self, buffer: &mut Buffer, from: Pos, way: Pos, colour: Colour) {
        let Some(place) = self.viewport.place(from) else { return };
        let x = if way.x < 0 { place.x } else { place.right() - 1 };
        let y = if way.y < 0 { 2 * place.y } else { 2 * place.bottom() - 1 };
        for (along, percent) in (0..).zip([100, 100, 70]).skip(usize::from(!self.is_large())) {
            let at = Pos::new(i32::from(x) + along * way.x, i32::from(y) + along * way.y);
            self.dab(buffer, at, colour, percent);
        }
    }

    /// Mixes a colour into one pixel of the screen, unless that would spoil a thing on the ground.
    fn dab(self, buffer: &mut Buffer, at: Pos, colour: Colour, percent: i32) {
        let (Ok(x), Ok(y)) = (u16::try_from(at.x), u16::try_from(at.y)) else { return };
        let Some(pos) = self.viewport.to_map(Position::new(x, y / 2)) else { return };
        let Some(cell) = buffer.cell_mut((x, y / 2)) else { return };
        let is_picture = matches!(cell.symbol(), " " | HALF) || !self.is_large();
        if is_picture && (self.is_background(pos) || self.is_doorway(pos) || self.is_occupied(pos)) {
            let (mut pixels, half) = (halves(cell), usize::from(y % 2));
            pixels[half] = mix(pixels[half], colour, percent);
            set_halves(cell, pixels);
        }
    }
}
