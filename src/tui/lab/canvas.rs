//! Drawing finer than a character: two square pixels to each, and lines of braille dots over them.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::lens::Lens;
use crate::content::Colour;
use crate::polygon::{Point, Rect};
use crate::tui::Theme;
use crate::tui::theme::{mix, rgb};

/// The bit of each braille dot, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// How bright a pixel must be for each dot to be set, where colours cannot show light.
const DITHER: [[f32; 2]; 4] = [[0.08, 0.8], [0.55, 0.95], [0.88, 0.3], [0.99, 0.68]];

#[derive(Clone, Copy)]
pub struct Pixel {
    pub colour: Colour,
    /// Stands in for the colour where light cannot be painted.
    pub plain: Plain,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Plain {
    Solid,
    /// From 0 to 1.
    Glow(f32),
}

pub struct Canvas {
    lens: Lens,
    width: usize,
    /// For each character, its dots and their colour.
    dots: Vec<(u8, Colour)>,
}

impl Canvas {
    pub fn new(lens: Lens) -> Self {
        Self {
            lens,
            width: lens.area.width.into(),
            dots: vec![Default::default(); lens.area.area() as usize],
        }
    }

    /// How much of each pixel a polygon covers, from 0 to 1, by the even–odd rule.
    pub fn cover(&self, ring: &[Point]) -> Vec<f32> {
        const LINES_A_PIXEL: usize = 3;
        let lines_a_row = (2 * LINES_A_PIXEL) as f64;
        let mut crossings = vec![Vec::new(); usize::from(self.lens.area.height) * 2 * LINES_A_PIXEL];
        for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (a, b) = (self.lens.project(a), self.lens.project(b));
            let line_after = |y: f64| (y * lines_a_row - 0.5).ceil() as usize;
            let lines = crossings.iter_mut().enumerate().take(line_after(a.y.max(b.y)));
            for (line, crossings) in lines.skip(line_after(a.y.min(b.y))) {
                let y = (line as f64 + 0.5) / lines_a_row;
                crossings.push((a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)) as f32);
            }
        }
        let mut cover = vec![0.0; 2 * self.dots.len()];
        for (line, crossings) in crossings.iter_mut().enumerate() {
            crossings.sort_by(f32::total_cmp);
            let row = &mut cover[line / LINES_A_PIXEL * self.width..][..self.width];
            for &[left, right] in crossings.as_chunks().0 {
                for (x, pixel) in row.iter_mut().enumerate().take(right.ceil() as usize).skip(left as usize) {
                    *pixel += (right.min(x as f32 + 1.0) - left.max(x as f32)) / LINES_A_PIXEL as f32;
                }
            }
        }
        cover
    }

    /// Adds a box to a cover.
    pub fn cover_box(&self, rect: Rect, cover: &mut [f32]) {
        let (min, max) = (self.lens.project(rect.min()), self.lens.project(rect.max()));
        let shares = |from: f64, to: f64, pixels: usize| {
            let share = move |n: usize| (to.min(n as f64 + 1.0) - from.max(n as f64)) as f32;
            (from as usize..(to.ceil() as usize).min(pixels)).map(move |n| (n, share(n)))
        };
        for (y, down) in shares(2.0 * min.y, 2.0 * max.y, 2 * usize::from(self.lens.area.height)) {
            for (x, across) in shares(min.x, max.x, self.width) {
                let pixel = &mut cover[y * self.width + x];
                *pixel = (*pixel + across * down).min(1.0);
            }
        }
    }

    /// The pixels that share a side with this one.
    pub fn around(&self, pixel: usize) -> impl Iterator<Item = usize> {
        let (x, pixels) = (pixel % self.width, 2 * self.dots.len());
        let beside = [(x > 0).then(|| pixel - 1), (x + 1 < self.width).then_some(pixel + 1)];
        let stacked =
            [pixel.checked_sub(self.width), Some(pixel + self.width).filter(|&below| below < pixels)];
        beside.into_iter().chain(stacked).flatten()
    }

    pub fn line(&mut self, from: Point, to: Point, colour: Colour) {
        let in_dots = |point: Point| {
            let spot = self.lens.project(point);
            Point::new(2.0 * spot.x, 4.0 * spot.y)
        };
        let (start, along) = (in_dots(from), in_dots(to) - in_dots(from));
        let (width, height) = (2.0 * self.width as f64, 4.0 * f64::from(self.lens.area.height));
        // The shares of the line between which it is on the canvas along one axis.
        let within = |start: f64, along: f64, side: f64| {
            let (one, other) = (-start / along, (side - start) / along);
            if along == 0.0 { (0.0, 1.0) } else { (one.min(other).max(0.0), one.max(other).min(1.0)) }
        };
        let (x, y) = (within(start.x, along.x, width), within(start.y, along.y, height));
        let steps = along.x.abs().max(along.y.abs()).ceil().max(1.0);
        for step in (x.0.max(y.0) * steps) as i64..=(x.1.min(y.1) * steps) as i64 {
            let dot = start + along * (step as f64 / steps);
            if (0.0..width).contains(&dot.x) && (0.0..height).contains(&dot.y) {
                let (x, y) = (dot.x as usize, dot.y as usize);
                let character = &mut self.dots[y / 4 * self.width + x / 2];
                *character = (character.0 | DOTS[y % 4][x % 2], colour);
            }
        }
    }

    /// Draws the pixels under the lines. `pixel` gets each one's index in a [cover](Self::cover), and its centre.
    pub fn draw(
        &self,
        buffer: &mut Buffer,
        theme: Theme,
        glow: Style,
        pixel: impl Fn(usize, Point) -> Pixel,
    ) {
        for (index, (at, &(lines, ink))) in self.lens.area.positions().zip(&self.dots).enumerate() {
            let (x, y) = (index % self.width, index / self.width);
            let [upper, lower] = [0, 1].map(|half| {
                let centre = Point::new(x as f64 + 0.5, y as f64 + 0.25 + 0.5 * half as f64);
                pixel((2 * y + half) * self.width + x, self.lens.unproject(centre))
            });
            let cell = &mut buffer[at];
            if theme.is_cinematic() {
                match lines {
                    0 if upper.colour == lower.colour => cell.set_bg(rgb(upper.colour)),
                    0 => cell.set_char('▀').set_fg(rgb(upper.colour)).set_bg(rgb(lower.colour)),
                    _ => cell.set_char(braille(lines)).set_fg(rgb(ink)).set_bg(rgb(mix(
                        upper.colour,
                        lower.colour,
                        50,
                    ))),
                };
                continue;
            }
            match (upper.plain, lower.plain) {
                (Plain::Solid, Plain::Solid) => cell.set_char('█'),
                _ if lines != 0 => cell.set_char(braille(lines)).set_style(theme.ink(ink)),
                (Plain::Solid, _) => cell.set_char('▀'),
                (_, Plain::Solid) => cell.set_char('▄'),
                (Plain::Glow(upper), Plain::Glow(lower)) => {
                    let glows = [upper, upper, lower, lower];
                    let lit = (0..8).filter(|dot| glows[dot / 2] > DITHER[dot / 2][dot % 2]);
                    cell.set_char(braille(lit.map(|dot| DOTS[dot / 2][dot % 2]).sum())).set_style(glow)
                }
            };
        }
    }
}

fn braille(dots: u8) -> char {
    char::from_u32(0x2800 + u32::from(dots)).filter(|_| dots != 0).unwrap_or(' ')
}
