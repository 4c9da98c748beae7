//! A map as an SVG to share: the game's own large cells with everything revealed, and each round drawn over them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::map::MapPainter;
use super::theme::{of_rgb, rgb};
use super::widgets::{Scale, Viewport};
use super::{Depth, Palette, Role, Shade, Surface, Theme, Watch};
use crate::check::Heatmap;
use crate::content::{Blueprint, Content, TerrainDef, printable};
use crate::game::{Danger, Simulation, Vision};
use crate::grid::{Area, Pos};

/// A larger map would make a file too big to share.
const LONGEST_SIDE: i32 = 256;
/// In the picture's units, which are the pixels of a large cell.
const CELL: i32 = 4;
const MARGIN: i32 = 3;
const HEADING: i32 = 9;
const LINE: i32 = 4;
const NARROWEST: i32 = 110;
/// The width of a letter of the key.
const LETTER: f32 = 1.25;
/// Slanting lines across a cell, from its top left.
const HATCH: &str = "m0 2l2 -2m-2 4l4 -4m-2 4l2 -2";
/// Screen pixels to a unit.
const ZOOM: i32 = 8;

#[derive(Debug, thiserror::Error)]
#[error("a picture shows a map of at most {LONGEST_SIDE} cells on each side")]
pub struct TooLarge;

pub fn picture(map: &Blueprint, content: &Arc<Content>) -> Result<String, TooLarge> {
    let size = map.terrain.size();
    if size.width().max(size.height()) > LONGEST_SIDE {
        return Err(TooLarge);
    }
    let theme = Theme::new(Palette::Dusk, Depth::TrueColour, false);
    let night = Simulation::new(content, map, Vision::default());
    let (ground, letters) = as_shapes(&painted(map, &night, theme));
    let heat = Heatmap::of(map, content);
    let (rounds, watched) = (rounds(night), watched_cells(map, &heat));

    let ink = |role| code(theme.style(role).fg.unwrap_or_default());
    let pen = |role, style: &str| format!(r#"fill="none" stroke="{}" {style}"#, ink(role));
    let dots = pen(Role::Strong, r#"stroke-width="0.4" stroke-dasharray="0 0.8" stroke-linecap="round""#);
    let thin = pen(Role::Danger, r#"stroke-width="0.15" stroke-opacity="0.6""#);
    let lit = |watch| Sample::Colour(rgb(theme.ground(Surface::STONE, Shade::LIT, watch)));
    let mut entries = vec![
        (lit(Watch::NOBODY), "lit"),
        (lit(Watch::Certain(Danger::Glimpsed)), "glimpsed"),
        (lit(Watch::Certain(Danger::Caught)), "caught"),
    ];
    if !watched.is_empty() {
        entries.push((Sample::Lines(HATCH, thin.clone()), "watched at times"));
    }
    if !rounds.is_empty() {
        entries.push((Sample::Lines("m0.4 2h3.6", dots.clone()), "a round"));
    }
    entries.extend(samples(map, content, &heat));

    let width = (size.width() * CELL + 2 * MARGIN).max(NARROWEST);
    let (key, lines) = key(entries, width - 2 * MARGIN);
    let foot = HEADING + size.height() * CELL + LINE;
    let height = foot + lines * LINE;

    let (name, left) = (escaped(map.name.as_str()), (width - size.width() * CELL) / 2);
    let room = f64::from(width - 2 * MARGIN) / (0.62 * map.name.as_str().width().max(1) as f64);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="0 0 {width} {height}" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace">
<title>{name}</title>
<desc>{}</desc>
<rect width="{width}" height="{height}" fill="{}"/>
<text x="{MARGIN}" y="6" font-size="{:.2}" font-weight="bold" fill="{}">{name}</text>
<g transform="translate({left} {HEADING})">
<g id="map">
<g shape-rendering="crispEdges">
{ground}</g>
<g font-size="1.7" font-weight="bold" text-anchor="middle">
{letters}</g>
</g>
<path d="{watched}" {thin}/>
<path d="{rounds}" {dots}/>
</g>
<g transform="translate({MARGIN} {foot})" font-size="2" fill="{}">
{key}</g>
</svg>
"#,
        width * ZOOM,
        height * ZOOM,
        escaped(map.about.as_str()),
        code(theme.style(Role::Page).bg.unwrap_or_default()),
        room.min(3.6),
        ink(Role::Heading),
        ink(Role::Text),
    ))
}

fn painted(map: &Blueprint, night: &Simulation, theme: Theme) -> Buffer {
    let (size, scale) = (map.terrain.size(), Scale::Large);
    let area = Rect::new(0, 0, size.width() as u16 * scale.columns(), size.height() as u16 * scale.rows());
    let view = night.reveal(Area { corner: Pos::default(), size });
    let painter = MapPainter::new(&view, Viewport { area, corner: Pos::default(), scale }, theme);
    let mut buffer = Buffer::empty(area);
    buffer.set_style(area, theme.style(Role::Page));
    painter.paint(&mut buffer);
    if let Some(start) = map.start {
        painter.paint_thief(&mut buffer, start, ' ', theme.chip(Role::Thief));
    }
    buffer
}

/// A path for each colour, and the letters that lie on them. A character is one unit wide and two high.
fn as_shapes(buffer: &Buffer) -> (String, String) {
    let (mut paths, mut letters) = (BTreeMap::<String, String>::new(), String::new());
    for (row, cells) in buffer.content.chunks(buffer.area.width.into()).enumerate() {
        for (y, inked) in [(2 * row, ["▀", "█"]), (2 * row + 1, ["▄", "█"])] {
            let pixel =
                |cell: &ratatui::buffer::Cell| if inked.contains(&cell.symbol()) { cell.fg } else { cell.bg };
            let mut x = 0;
            for run in cells.chunk_by(|one, next| pixel(one) == pixel(next)) {
                *paths.entry(code(pixel(&run[0]))).or_default() +=
                    &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                x += run.len();
            }
        }
        for (x, cell) in cells.iter().enumerate().filter(|(_, cell)| !" ▀▄█".contains(cell.symbol())) {
            let (y, ink, symbol) = (2 * row + 1, code(cell.fg), escaped(cell.symbol()));
            letters += &format!("<text x=\"{x}.5\" y=\"{y}.6\" fill=\"{ink}\">{symbol}</text>\n");
        }
    }
    (paths.iter().map(|(fill, path)| format!("<path fill=\"{fill}\" d=\"{path}\"/>\n")).collect(), letters)
}

/// Each step that a monster takes while the night goes by undisturbed.
fn rounds(mut night: Simulation) -> String {
    let (mut steps, mut places) = (BTreeSet::new(), Vec::from_iter(night.places()));
    for _ in 0..Heatmap::TURNS {
        night.advance();
        for (from, to) in places.iter_mut().zip(night.places()).filter(|(from, to)| **from != *to) {
            steps.insert([to.min(*from), to.max(*from)]);
            *from = to;
        }
    }
    let middle = |at: Pos| format!("{} {}", at.x * CELL + CELL / 2, at.y * CELL + CELL / 2);
    steps.into_iter().map(|[from, to]| format!("M{}L{}", middle(from), middle(to))).collect()
}

/// Hatches all that is watched at some time, which shows how far sentries turn.
fn watched_cells(map: &Blueprint, heat: &Heatmap) -> String {
    let watched = map.terrain.size().positions().filter(|&at| heat.percent(at) > 0);
    watched.map(|at| format!("M{} {}{HATCH}", at.x * CELL, at.y * CELL)).collect()
}

/// What an entry of the key shows.
enum Sample {
    Colour(Color),
    /// A path within a cell, and its attributes.
    Lines(&'static str, String),
    Cell(Pos),
}

/// One cell for each sort of thing on the map. Walls and plain ground need no explaining.
fn samples<'a>(map: &Blueprint, content: &'a Content, heat: &Heatmap) -> Vec<(Sample, &'a str)> {
    let monsters =
        map.monsters.iter().map(|monster| (monster.at, content.monsters[monster.kind].id.as_str()));
    let items = map.items.iter().map(|&(at, pickup)| (at, content.pickup_id(pickup).as_str()));
    let lights = map.lights.iter().map(|light| (light.at, content.lights[light.kind].id.as_str()));
    let things = Vec::from_iter(
        map.start.map(|at| (at, "the thief")).into_iter().chain(monsters).chain(items).chain(lights),
    );

    let taken = BTreeSet::from_iter(things.iter().map(|&(at, _)| at));
    let is_plain =
        |def: &TerrainDef| def.is_wall() && !def.can_change() || def.is_ground() && def.traits.is_empty();
    let terrain = map.terrain.iter().map(|(at, &kind)| (at, &content.terrain[kind]));
    let mut terrain =
        Vec::from_iter(terrain.filter(|(_, def)| !is_plain(def)).map(|(at, def)| (at, def.id.as_str())));
    terrain.sort_by_key(|&(at, _)| (taken.contains(&at), heat.percent(at) > 0));

    let mut named = BTreeSet::new();
    let firsts = things.into_iter().chain(terrain).filter(|&(_, name)| named.insert(name));
    firsts.map(|(at, name)| (Sample::Cell(at), name)).collect()
}

/// The key, and how many lines it takes.
fn key(entries: Vec<(Sample, &str)>, width: i32) -> (String, i32) {
    let (mut key, mut x, mut line) = (String::new(), 0.0, 0);
    for (sample, name) in entries {
        let length = 6.5 + LETTER * name.width() as f32;
        if x > 0.0 && x + length > width as f32 {
            (x, line) = (0.0, line + 1);
        }
        let y = line * LINE;
        let square = format!(r#"x="{x}" y="{:.1}" width="3" height="3""#, y as f32 - 2.2);
        key += &match sample {
            Sample::Colour(colour) => format!(r#"<rect {square} fill="{}"/>"#, code(colour)),
            Sample::Lines(path, pen) => {
                format!(r#"<svg {square} viewBox="0 0 {CELL} {CELL}"><path d="M0 0{path}" {pen}/></svg>"#)
            }
            Sample::Cell(at) => format!(
                r##"<svg {square} viewBox="{} {} {CELL} {CELL}"><use xlink:href="#map"/></svg>"##,
                at.x * CELL,
                at.y * CELL
            ),
        };
        key += &format!("<text x=\"{}\" y=\"{y}\">{}</text>\n", x + 3.8, escaped(name));
        x += length;
    }
    (key, line + 1)
}

fn code(colour: Color) -> String {
    let [red, green, blue] = of_rgb(colour).unwrap_or_default().0;
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Anybody's words as XML text. XML has no way to write control characters, nor the last two of the basic plane.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
