//! A map's legend and rows, which give its terrain and whatever is drawn on it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Layout, Legend, MOST_ITEMS, MOST_LIGHTS, MOST_MONSTERS, MOST_SIDE, Thing};
use crate::content::files::{Reader, Span};
use crate::content::{Content, Diagnostic, Glyph, Id, Kind, Sort, TerrainDef};
use crate::grid::{Grid, Pos, Size};

pub(super) struct Drawing {
    pub terrain: Grid<Kind<TerrainDef>>,
    /// Every glyph that is not terrain, in reading order.
    pub things: Vec<(Pos, Thing)>,
}

/// The legend, and the glyphs that it failed to define.
pub(super) fn read_legend(
    reader: &mut Reader<'_>,
    layout: &Layout,
    content: &Content,
) -> (Legend, BTreeSet<char>) {
    let (mut legend, outline) = (Legend::standard(content), reader.outline());
    for (&glyph, id) in &reader.scope().glyphs {
        legend.assume(glyph, Thing::named(id, content));
    }
    if let Some(field) = layout.field("ground", outline)
        && let Some(id) = reader.value::<Option<Id>>(field.value).flatten()
    {
        match content.terrain.find(&id) {
            Some(ground) => legend.ground = Some(ground),
            None => {
                let help = content.advice_on(&id, &[Sort::Terrain]);
                reader.error(field.value, format!("no terrain is called \"{id}\"")).help(help);
            }
        }
    }
    let field = layout.field("legend", outline);
    let entries = field.and_then(|field| reader.accept(field.value, outline.map(field.value)));
    let mut given = BTreeSet::new();
    for entry in entries.unwrap_or_default() {
        let Some(glyph) = reader.value::<Glyph>(entry.key).map(Glyph::get) else { continue };
        if !given.insert(glyph) {
            reader.error(entry.key, format!("the legend gives '{glyph}' twice"));
        } else if matches!(glyph, '"' | '\\') {
            reader.error(entry.key, format!("{glyph} cannot be a glyph, since a row cannot hold it plainly"));
        }
        let Some(id) = reader.value::<Id>(entry.value) else { continue };
        match Thing::named(&id, content) {
            Some(thing) => legend.define(glyph, thing),
            None => {
                let help = content.advice_on(&id, &[Sort::Terrain, Sort::Light, Sort::Pickup, Sort::Monster]);
                reader
                    .error(entry.value, format!("no terrain, light, item or monster is called \"{id}\""))
                    .help(help);
            }
        }
    }
    (legend, given)
}

/// `excused` glyphs have had their error already.
pub(super) fn read_rows(
    reader: &mut Reader<'_>,
    layout: &mut Layout,
    legend: &Legend,
    mut excused: BTreeSet<char>,
    content: &Content,
) -> Option<Drawing> {
    let outline = reader.outline();
    let field = layout.field("rows", outline)?;
    let errors = reader.errors();
    layout.rows = reader.list(field.value, MOST_SIDE, "rows");
    let rows: Vec<Option<String>> = layout.rows.iter().map(|&row| reader.value(row)).collect();
    let rows: Vec<String> = rows.into_iter().collect::<Option<_>>()?;
    if reader.errors() > errors {
        return None;
    }
    let width = usual_width(reader, &layout.rows, &rows, field.key)?;

    let filler = legend.ground.or_else(|| content.terrain.iter().next().map(|(kind, _)| kind));
    let Some(filler) = filler else {
        reader.error(field.key, "no terrain is defined");
        return None;
    };
    let mut drawing = Drawing {
        terrain: Grid::filled(Size::new(width as i32, rows.len() as i32), filler),
        things: Vec::new(),
    };
    let mut last = (' ', legend.meaning(' '));
    for (y, row) in (0..).zip(&rows) {
        for (x, glyph) in (0..).zip(row.chars()) {
            let at = Pos::new(x, y);
            if glyph != last.0 {
                last = (glyph, legend.meaning(glyph));
            }
            match (last.1, drawing.terrain.get_mut(at)) {
                (Some(Thing::Terrain(kind)), Some(cell)) => *cell = kind,
                (Some(thing), Some(_)) => drawing.things.push((at, thing)),
                (None, _) if !reader.has_enough() && excused.insert(glyph) => {
                    refuse_glyph(reader, layout.glyph(at, outline), glyph, legend, content).cell(at);
                }
                _ => {}
            }
        }
        // Some sort is past its limit by now, and is reported as its glyphs are placed.
        drawing.things.truncate(MOST_ITEMS + MOST_LIGHTS + MOST_MONSTERS + 2);
    }
    if let (None, Some(&(at, _))) = (legend.ground, drawing.things.first()) {
        reader
            .error(layout.glyph(at, outline), "this has no \"floor\" to stand on")
            .help("name a terrain in `ground`");
    }
    Some(drawing)
}

/// The length that most rows have, so that the odd one out takes the blame even if it is the first.
fn usual_width(reader: &mut Reader<'_>, spans: &[Span], rows: &[String], key: Span) -> Option<usize> {
    let widths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
    if let Some(y) = widths.iter().position(|&width| width > MOST_SIDE) {
        reader.error(spans[y], format!("this row is {} cells long, and the limit is {MOST_SIDE}", widths[y]));
        return None;
    }
    let mut counts = BTreeMap::<usize, usize>::new();
    widths.iter().for_each(|&width| *counts.entry(width).or_default() += 1);
    // Of equals, `max_by_key` keeps the last, which is the topmost row.
    let Some(&usual) = widths.iter().rev().filter(|&&width| width > 0).max_by_key(|width| counts[width])
    else {
        reader
            .error(key, "the map has no cells")
            .help("write a string of glyphs for each row, such as \"#@.>#\"");
        return None;
    };
    for (y, &width) in widths.iter().enumerate() {
        // A tab or a wide character explains the wrong length better.
        if width != usual && rows[y].chars().all(|glyph| Glyph::try_from(glyph).is_ok()) {
            reader
                .error(spans[y], format!("this row is {width} cells long, but the map is {usual} wide"))
                .help("every row must be the same length; a space is solid rock");
        }
    }
    Some(usual)
}

fn refuse_glyph<'r>(
    reader: &'r mut Reader<'_>,
    span: Span,
    glyph: char,
    legend: &Legend,
    content: &Content,
) -> &'r mut Diagnostic {
    let (message, help) = match glyph {
        '\t' => ("a row cannot hold a tab".to_owned(), "write a space for each cell of rock".to_owned()),
        '\n' | '\r' => {
            ("this row runs over the end of its line".to_owned(), "close each row with \",".to_owned())
        }
        _ if Glyph::try_from(glyph).is_err() => (
            format!("{glyph:?} does not fill exactly one column of a terminal"),
            "choose a narrow character, and name its meaning in the legend".to_owned(),
        ),
        _ => {
            let twin =
                if glyph.is_uppercase() { glyph.to_ascii_lowercase() } else { glyph.to_ascii_uppercase() };
            let twin = if glyph.is_whitespace() { ' ' } else { twin };
            let guess = legend
                .meaning(twin)
                .map(|thing| format!("did you mean '{twin}' ({})? Or ", thing.name(content)));
            (
                format!("the glyph {glyph:?} means nothing"),
                format!(
                    "{}give it a meaning, as in legend: {{ {glyph:?}: \"table\" }}",
                    guess.unwrap_or_default()
                ),
            )
        }
    };
    reader.error(span, message).help(help)
}
