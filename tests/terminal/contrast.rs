//! Measures how far apart the map's answers look, by CIEDE2000, with usual eyes and with red-green blindness.

use std::collections::{BTreeMap, HashMap};

use duskwalk::content::Colour;
use duskwalk::game::Danger;
use duskwalk::grid::Dir;
use duskwalk::tui::{Block, Depth, Palette, Shade, Stroke, Theme, Watch};
use palette::color_difference::Ciede2000;
use palette::{FromColor, Lab, LinSrgb, Srgb};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use crate::games::{STARE, USUAL};

/// The least difference between two backgrounds. About 2 can just be seen.
const GROUND_FLOOR: f32 = 12.0;
/// The least difference between a mark and the ground under it.
const MARK_FLOOR: f32 = 20.0;

/// Linear RGB as it is seen, by Machado, Oliveira and Fernandes's model at full severity.
const EYES: [(&str, [[f32; 3]; 3]); 3] = [
    ("usual", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protan", [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]]),
    ("deutan", [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]),
];

/// As xterm shows it.
fn shown(colour: Color) -> [u8; 3] {
    let grey = |level| [level; 3];
    match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(index @ 232..) => grey(8 + 10 * (index - 232)),
        Color::Indexed(index @ 16..) => {
            [36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)])
        }
        Color::Black => grey(0),
        Color::Gray => grey(229),
        Color::White => grey(255),
        Color::Red => [205, 0, 0],
        Color::LightRed => [255, 0, 0],
        Color::Magenta => [205, 0, 205],
        Color::LightMagenta => [255, 0, 255],
        Color::LightYellow => [255, 255, 0],
        other => panic!("{other:?} is not expected on the ground or in a mark"),
    }
}

/// The difference for whichever eyes find it least.
fn difference(one: Color, other: Color) -> (f32, &'static str) {
    let by_eyes = EYES.map(|(eyes, matrix)| {
        let [one, other] = [one, other].map(|colour| {
            let LinSrgb { red, green, blue, .. } = Srgb::<u8>::from(shown(colour)).into_linear::<f32>();
            let seen = matrix.map(|[r, g, b]| (r * red + g * green + b * blue).clamp(0.0, 1.0));
            Lab::from_color(LinSrgb::from(seen))
        });
        (one.difference(other), eyes)
    });
    by_eyes.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// As it reaches the terminal.
fn drawn(theme: Theme, strokes: [Stroke; 2]) -> [Cell; 2] {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 2, 1));
    for (cell, (symbol, style)) in buffer.content.iter_mut().zip(strokes) {
        cell.set_char(symbol).set_style(style);
    }
    theme.finish(&mut buffer);
    buffer.content.try_into().unwrap()
}

/// What is left with no colour, on a terminal that draws neither dim nor bold.
fn shape(cells: &[Cell; 2]) -> [(&str, bool); 2] {
    cells.each_ref().map(|cell| (cell.symbol(), cell.modifier.contains(Modifier::UNDERLINED)))
}

fn themes() -> impl Iterator<Item = Theme> {
    let palettes = [Palette::Dusk, Palette::Paper, Palette::ColourBlind, Palette::Monochrome];
    let depths = [Depth::TrueColour, Depth::Ansi256, Depth::Ansi16, Depth::NoColour];
    let pairs = palettes.into_iter().flat_map(move |palette| depths.map(|depth| (palette, depth)));
    pairs.flat_map(|(palette, depth)| [false, true].map(|ascii| Theme::new(palette, depth, ascii)))
}

/// Every shipped light from its rim to its flame, and the colour of every shipped wall.
fn lights_and_walls() -> (Vec<Shade>, Vec<Colour>) {
    let content = USUAL.map(STARE).view().content.clone();
    let lights = content.lights.iter().map(|(_, light)| light.look.colour);
    let walls = content.terrain.iter().filter(|(_, def)| def.is_wall() && !def.can_change());
    (
        lights
            .flat_map(|colour| [0, 127, 128, 255].map(|strength| Shade::Lit { colour, strength }))
            .collect(),
        walls.map(|(_, def)| def.look.colour).collect(),
    )
}

/// The least difference met in each comparison, and where.
#[derive(Default)]
struct Least(BTreeMap<&'static str, (f32, String)>);

impl Least {
    fn note(&mut self, what: &'static str, (one, other): (Color, Color), theme: Theme) {
        let (difference, eyes) = difference(one, other);
        if self.0.get(what).is_none_or(|least| difference < least.0) {
            self.0.insert(what, (difference, format!("{one:?} and {other:?}, {eyes} eyes, {theme:?}")));
        }
    }

    fn is_above(&self, floor: f32) {
        self.0.iter().for_each(|(what, (least, place))| println!("{what}: {least:.1} ({place})"));
        assert!(self.0.values().all(|(least, _)| *least >= floor), "something is below {floor}");
    }
}

#[test]
fn wall_light_and_memory_differ_in_colour_or_else_in_shape() {
    let ((lights, walls), mut least) = (lights_and_walls(), Least::default());
    let (in_view, out_of_view) =
        ([&lights[..], &[Shade::Dark]].concat(), [Shade::Remembered, Shade::OnceLit]);
    for theme in themes() {
        let floors =
            |shades: &[Shade]| Vec::from_iter(shades.iter().map(|&it| drawn(theme, theme.floor(it))));
        let blocks = |shades: &[Shade]| {
            let wall =
                |shade, colour| drawn(theme, theme.block(Block::Wall, theme.either('█', '#'), colour, shade));
            Vec::from_iter(
                shades.iter().flat_map(|&shade| walls.iter().map(move |&colour| wall(shade, colour))),
            )
        };
        let every = [&in_view[..], &out_of_view].concat();
        let mut pairs = vec![
            ("wall and floor", blocks(&every), floors(&every)),
            ("lit and dark", floors(&lights), floors(&[Shade::Dark])),
            ("floor in view and remembered", floors(&in_view), floors(&out_of_view)),
        ];
        // ASCII has one sign for wall.
        if theme.is_rich() || !theme.is_ascii() {
            pairs.push(("wall in view and remembered", blocks(&in_view), blocks(&out_of_view)));
        }
        for (what, mut these, mut those) in pairs {
            these.dedup();
            those.dedup();
            for (one, other) in these.iter().flat_map(|one| those.iter().map(move |other| (one, other))) {
                if theme.is_rich() {
                    least.note(what, (one[0].bg, other[0].bg), theme);
                } else {
                    assert_ne!(shape(one), shape(other), "{what} in {theme:?}");
                }
            }
        }
    }
    least.is_above(GROUND_FLOOR);
}

#[test]
fn each_danger_has_its_own_shape_which_shows_on_any_ground_and_leaves_the_light_alone() {
    use Danger::*;
    let ((lights, _), mut least) = (lights_and_walls(), Least::default());
    let shades = [&lights[..], &[Shade::Dark, Shade::Remembered, Shade::OnceLit]].concat();
    let certain = |danger| Dir::ALL.map(|dir| Watch::Certain(danger, dir)).to_vec();
    let answers = [
        ("unwatched", certain(Unwatched)),
        ("overlooked", certain(Overlooked)),
        ("glimpsed", certain(Glimpsed)),
        ("caught", certain(Caught)),
        ("maybe glimpsed", vec![Watch::Feared(Glimpsed)]),
        ("maybe caught", vec![Watch::Feared(Caught)]),
        // A plan's guesses keep the shapes, since all of a plan is a prediction.
        ("glimpsed", vec![Watch::Guessed(Glimpsed, Dir::North)]),
        ("caught", vec![Watch::Guessed(Caught, Dir::North)]),
    ];
    for (theme, &shade) in themes().flat_map(|theme| shades.iter().map(move |shade| (theme, shade))) {
        let (bare, mut meanings) = (drawn(theme, theme.floor(shade)), HashMap::new());
        for &(what, ref watches) in &answers {
            for &watch in watches {
                let [ground, mark] = drawn(theme, theme.watched_floor(shade, watch));
                assert_eq!((&ground, mark.bg), (&bare[0], bare[1].bg), "{what} in {theme:?}");
                assert_eq!(*meanings.entry(mark.symbol().to_owned()).or_insert(what), what, "in {theme:?}");
                if theme.has_colour() && watch.danger() >= Glimpsed {
                    least.note(what, (mark.fg, mark.bg), theme);
                }
            }
        }
    }
    least.is_above(MARK_FLOOR);
}

#[test]
fn glimpsed_and_caught_differ_in_colour_too() {
    let mut least = Least::default();
    for theme in themes().filter(|theme| theme.has_colour()) {
        let ink =
            |danger| drawn(theme, theme.watched_floor(Shade::Dark, Watch::Certain(danger, Dir::North)))[1].fg;
        least.note("glimpsed and caught", (ink(Danger::Glimpsed), ink(Danger::Caught)), theme);
    }
    least.is_above(GROUND_FLOOR);
}
