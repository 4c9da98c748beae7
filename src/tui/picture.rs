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
use crate::content::{Blueprint, Content, printable};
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
    let rounds = rounds(night);
    let width = (size.width() * CELL + 2 * MARGIN).max(NARROWEST);
    let (key, lines) = key(map, content, theme, !rounds.is_empty(), width - 2 * MARGIN);
    let foot = HEADING + size.height() * CELL + LINE;
    let height = foot + lines * LINE;

    let ink = |role| code(theme.style(role).fg.unwrap_or_default());
    let (name, left) = (escaped(map.name.as_str()), (width - size.width() * CELL) / 2);
    let room = f64::from(width - 2 * MARGIN) / (0.62 * map.name.as_str().width().max(1) as f64);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace">
<title>{name}</title>
<desc>{}</desc>
<rect width="{width}" height="{height}" fill="{}"/>
<text x="{MARGIN}" y="6" font-size="{:.2}" font-weight="bold" fill="{}">{name}</text>
<g transform="translate({left} {HEADING})">
<g shape-rendering="crispEdges">
{ground}</g>
<path d="{rounds}" fill="none" stroke="{}" stroke-width="0.4" stroke-dasharray="0 0.8" stroke-linecap="round"/>
<g font-size="1.7" font-weight="bold" text-anchor="middle">
{letters}</g>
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
        ink(Role::Strong),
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

/// What the colours and the monsters' letters mean, and how many lines that takes.
fn key(map: &Blueprint, content: &Content, theme: Theme, has_rounds: bool, width: i32) -> (String, i32) {
    let ground = |shade, watch| rgb(theme.ground(Surface::STONE, shade, watch));
    let mut entries = vec![
        (ground(Shade::LIT, Watch::NOBODY), ' ', "lit"),
        (ground(Shade::LIT, Watch::Certain(Danger::Glimpsed)), ' ', "glimpsed"),
        (ground(Shade::LIT, Watch::Certain(Danger::Caught)), ' ', "caught"),
    ];
    entries.extend(has_rounds.then_some((theme.style(Role::Strong).fg.unwrap_or_default(), '∙', "a round")));
    entries.extend(map.start.map(|_| (theme.chip(Role::Thief).bg.unwrap_or_default(), '@', "the thief")));
    for (kind, monster) in content.monsters.iter() {
        if map.monsters.iter().any(|placed| placed.kind == kind) {
            entries.push((rgb(monster.look.colour), theme.symbol(&monster.look), monster.id.as_str()));
        }
    }
    let (mut key, mut x, mut line) = (String::new(), 0.0, 0);
    for (colour, symbol, name) in entries {
        let length = 5.5 + LETTER * name.width() as f32;
        if x > 0.0 && x + length > width as f32 {
            (x, line) = (0.0, line + 1);
        }
        let (y, colour) = (line * LINE, code(colour));
        key += &match symbol {
            ' ' => format!(
                "<rect x=\"{x}\" y=\"{}\" width=\"2\" height=\"2\" fill=\"{colour}\"/>",
                y as f32 - 1.7
            ),
            _ => {
                let symbol = escaped(&symbol.to_string());
                format!(
                    "<text x=\"{}\" y=\"{y}\" font-weight=\"bold\" fill=\"{colour}\">{symbol}</text>",
                    x + 0.5
                )
            }
        };
        key += &format!("<text x=\"{}\" y=\"{y}\">{}</text>\n", x + 2.8, escaped(name));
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
