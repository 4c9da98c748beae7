//! Arithmetic on colours.

use ratatui::style::Color;

use crate::content::Colour;

pub const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour([red, green, blue])
}

pub const fn rgb(Colour([red, green, blue]): Colour) -> Color {
    Color::Rgb(red, green, blue)
}

pub fn of_rgb(color: Color) -> Option<Colour> {
    if let Color::Rgb(red, green, blue) = color { Some(Colour([red, green, blue])) } else { None }
}

/// `from`, moved `percent` of the way to `to`.
#[inline]
pub fn mix(from: Colour, to: Colour, percent: i32) -> Colour {
    let part = |part: usize| {
        let (from, to) = (i32::from(from.0[part]), i32::from(to.0[part]));
        (from + (to - from) * percent.clamp(0, 100) / 100) as u8
    };
    // This runs several times a pixel, and an array's `map` is not inlined.
    Colour([part(0), part(1), part(2)])
}

/// Perceived brightness, from 0 to 255.
pub(super) fn luma(Colour([red, green, blue]): Colour) -> i32 {
    (30 * i32::from(red) + 59 * i32::from(green) + 11 * i32::from(blue)) / 100
}

/// The same hue, dark enough to read on white.
pub(super) fn for_paper(colour: Colour) -> Colour {
    let white = colour.0.into_iter().min().unwrap_or(0);
    let pure = Colour(colour.0.map(|part| part - white / 4 * 3));
    mix(hex(0), pure, 100 * 90 / luma(pure).max(90))
}

/// The nearest in xterm's colour cube or grey ramp. The first sixteen differ from terminal to terminal.
pub(super) fn nearest_of_256(colour: Colour) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps = colour.0.map(|part| if part < 115 { u8::from(part >= 48) } else { (part - 35) / 40 });
    let grey = ((luma(colour) - 3) / 10).clamp(0, 23) as u8;
    let error =
        |other: [u8; 3]| (0..3).map(|i| u32::from(other[i].abs_diff(colour.0[i])).pow(2)).sum::<u32>();
    if error([8 + 10 * grey; 3]) < error(steps.map(|step| LEVELS[usize::from(step)])) {
        Color::Indexed(232 + grey)
    } else {
        Color::Indexed(16 + 36 * steps[0] + 6 * steps[1] + steps[2])
    }
}

/// The basic colour of the same hue. Never dark grey, which some palettes draw as black.
pub(super) fn nearest_of_16(colour: Colour, on_white: bool) -> Color {
    let [red, green, blue] = colour.0.map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let strong = |part: i32| 5 * (part - least) > 2 * (most - least);
    let (dark, bright) = match (strong(red), strong(green), strong(blue)) {
        _ if most - least < 48 && on_white => return Color::Black,
        _ if most - least < 48 => (Color::Gray, Color::White),
        (true, false, false) => (Color::Red, Color::LightRed),
        (false, true, false) => (Color::Green, Color::LightGreen),
        (true, true, _) if on_white => return Color::Red,
        (true, true, _) => (Color::Yellow, Color::LightYellow),
        (true, false, true) => (Color::Magenta, Color::LightMagenta),
        (false, true, true) if 4 * (green - least) > 3 * (most - least) => (Color::Cyan, Color::LightCyan),
        (false, ..) if on_white => return Color::Blue,
        (false, ..) => return Color::LightBlue,
    };
    if most > 215 && !on_white { bright } else { dark }
}
