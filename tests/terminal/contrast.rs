//! Measures how far apart the map's answers look, by CIEDE2000, with usual eyes and with red-green blindness.

use std::collections::{BTreeMap, HashMap, HashSet};

use duskwalk::content::Colour;
use duskwalk::game::Danger;
use duskwalk::tui::{Block, Depth, Light, Palette, Shade, Stroke, Surface, Theme, Watch};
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

type Eyes = (&'static str, [[f32; 3]; 3]);

/// Linear RGB as it is seen, by Machado, Oliveira and Fernandes's model at full severity.
const EYES: [Eyes; 3] = [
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
        Color::Yellow => [205, 205, 0],
        Color::LightYellow => [255, 255, 0],
        other => panic!("{other:?} is not expected on the ground or in a mark"),
    }
}

/// The difference for whichever of these eyes find it least.
fn difference(one: Color, other: Color, eyes: &[Eyes]) -> (f32, &'static str) {
    let by_eyes = eyes.iter().map(|&(eyes, matrix)| {
        let [one, other] = [one, other].map(|colour| {
            let LinSrgb { red, green, blue, .. } = Srgb::<u8>::from(shown(colour)).into_linear::<f32>();
            let seen = matrix.map(|[r, g, b]| (r * red + g * green + b * blue).clamp(0.0, 1.0));
            Lab::from_color(LinSrgb::from(seen))
        });
        (one.difference(other), eyes)
    });
    by_eyes.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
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
fn lights_and_walls() -> (Vec<Light>, Vec<Colour>) {
    let content = USUAL.map(STARE).view().content.clone();
    let lights = content.lights.iter().map(|(_, light)| light.look.colour);
    let walls = content.terrain.iter().filter(|(_, def)| def.is_wall() && !def.can_change());
    (
        lights.flat_map(|colour| [0, 109, 110, 255].map(|strength| Light { colour, strength })).collect(),
        walls.map(|(_, def)| def.look.colour).collect(),
    )
}

/// The least difference met in each comparison, and where.
#[derive(Default)]
struct Least(BTreeMap<(&'static str, String), (f32, String)>);

impl Least {
    fn note(&mut self, what: &'static str, (one, other): (Color, Color), theme: Theme, eyes: &[Eyes]) {
        let (difference, eyes) = difference(one, other, eyes);
        let what = (what, format!("{theme:?}"));
        if self.0.get(&what).is_none_or(|least| difference < least.0) {
            self.0.insert(what, (difference, format!("{one:?} and {other:?}, {eyes} eyes, {theme:?}")));
        }
    }

    fn is_above(&self, floor: f32) {
        for ((what, _), (least, place)) in &self.0 {
            println!("{what}: {least:.1} ({place})");
        }
        assert!(self.0.values().all(|(least, _)| *least >= floor), "something is below {floor}");
    }
}

/// The shades in view or out of it: each lit one, and then the dark one.
fn shades(lights: &[Light], in_view: bool) -> Vec<Shade> {
    lights.iter().copied().map(Some).chain([None]).map(|light| Shade { in_view, light }).collect()
}

fn floors(theme: Theme, shades: &[Shade], watch: Watch) -> Vec<[Cell; 2]> {
    distinct(shades.iter().map(|&shade| drawn(theme, theme.floor(Surface::STONE, shade, watch))))
}

fn distinct(cells: impl Iterator<Item = [Cell; 2]>) -> Vec<[Cell; 2]> {
    cells.collect::<HashSet<_>>().into_iter().collect()
}

fn pairs<'a, T>(these: &'a [T], those: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    these.iter().flat_map(move |one| those.iter().map(move |other| (one, other)))
}

#[test]
fn wall_light_and_memory_differ_in_colour_or_else_in_shape() {
    let ((lights, walls), mut least) = (lights_and_walls(), Least::default());
    let (in_view, out_of_view) = (shades(&lights, true), shades(&lights, false));
    let every = [&in_view[..], &out_of_view].concat();
    let (lit, dark): (Vec<_>, Vec<_>) = every.iter().partition(|shade| shade.light.is_some());
    for theme in themes() {
        let floors = |shades: &[Shade]| floors(theme, shades, Watch::NOBODY);
        let blocks = |shades: &[Shade]| {
            let wall = |shade, colour| drawn(theme, theme.block(Block::Wall, [' '; 2], colour, shade));
            distinct(shades.iter().flat_map(|&shade| walls.iter().map(move |&colour| wall(shade, colour))))
        };
        let mut kinds = vec![
            ("wall and floor", blocks(&every), floors(&every)),
            ("lit and dark, in view or not", floors(&lit), floors(&dark)),
            ("floor in view and remembered", floors(&in_view), floors(&out_of_view)),
        ];
        // ASCII has one sign for wall.
        if theme.is_rich() || !theme.is_ascii() {
            kinds.push(("wall in view and remembered", blocks(&in_view), blocks(&out_of_view)));
        }
        for (what, these, those) in kinds {
            for (one, other) in pairs(&these, &those) {
                if theme.is_rich() {
                    least.note(what, (one[0].bg, other[0].bg), theme, &EYES);
                } else {
                    assert_ne!(shape(one), shape(other), "{what} in {theme:?}");
                }
            }
        }
    }
    least.is_above(GROUND_FLOOR);
}

/// Red on lit ground is for usual eyes. The themes for others have marks.
#[test]
fn watched_ground_differs_in_colour_from_safe_ground_and_caught_from_glimpsed() {
    use Danger::*;
    let ((lights, _), mut least) = (lights_and_walls(), Least::default());
    let every = [shades(&lights, true), shades(&lights, false)].concat();
    for theme in themes().filter(|theme| theme.is_rich()) {
        let floors =
            |watches: &[Watch]| distinct(watches.iter().flat_map(|&watch| floors(theme, &every, watch)));
        let both = |danger| [Watch::Certain(danger), Watch::Feared(danger)];
        let [safe, watched] =
            [[Unwatched, Overlooked], [Glimpsed, Caught]].map(|it| floors(it.map(both).as_flattened()));
        for (one, other) in pairs(&safe, &watched) {
            least.note("watched and safe", (one[0].bg, other[0].bg), theme, &EYES[..1]);
        }
        for (&shade, watch) in
            every.iter().flat_map(|shade| [Watch::Certain, Watch::Feared].map(|it| (shade, it)))
        {
            let ground = |danger| drawn(theme, theme.floor(Surface::STONE, shade, watch(danger)))[0].bg;
            least.note("glimpsed and caught", (ground(Glimpsed), ground(Caught)), theme, &EYES[..1]);
        }
    }
    least.is_above(GROUND_FLOOR);
}

#[test]
fn where_colour_cannot_tell_each_danger_has_its_own_mark_which_shows_on_any_ground() {
    use Danger::*;
    let ((lights, _), mut least) = (lights_and_walls(), Least::default());
    let every = [shades(&lights, true), shades(&lights, false)].concat();
    assert!(Theme::new(Palette::ColourBlind, Depth::TrueColour, false).marks_cones());
    for theme in themes().filter(|theme| !theme.is_rich() || theme.marks_cones()) {
        let mut meanings = HashMap::new();
        for danger in [Unwatched, Overlooked, Glimpsed, Caught] {
            let watches = [Watch::Certain(danger), Watch::Feared(danger)];
            for [_, mark] in watches.into_iter().flat_map(|watch| floors(theme, &every, watch)) {
                assert_eq!(
                    *meanings.entry(mark.symbol().to_owned()).or_insert(danger),
                    danger,
                    "in {theme:?}"
                );
                if theme.has_colour() && danger >= Glimpsed {
                    least.note("a mark and its ground", (mark.fg, mark.bg), theme, &EYES);
                }
            }
        }
    }
    least.is_above(MARK_FLOOR);
}
