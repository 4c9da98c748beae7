//! A plain text drawing as a map file.

use std::collections::BTreeMap;

use super::{Legend, MOST_SIDE, Thing, quoted};
use crate::content::files::{Reader, Span};
use crate::content::{Content, Diagnostics, Glyph, Source};

pub struct Imported {
    pub text: String,
    /// The commonest first.
    pub signs: Vec<Sign>,
}

/// What one character of a drawing became.
pub struct Sign {
    pub drawn: char,
    pub cells: usize,
    /// `None` if it has no meaning, and so is in the legend as floor.
    pub thing: Option<Thing>,
}

/// `meanings` outrank the standard glyphs. Short rows are padded with spaces.
pub fn import(
    source: &Source,
    meanings: &BTreeMap<char, Thing>,
    content: &Content,
) -> Result<Imported, Diagnostics> {
    let rows = read_rows(source, meanings)?;
    let mut counts = BTreeMap::new();
    for &sign in rows.iter().flatten() {
        *counts.entry(sign).or_insert(0) += 1;
    }
    let standard = Legend::standard(content);
    let meaning = |drawn| meanings.get(&drawn).copied().or_else(|| standard.meaning(usual_glyph(drawn)));
    let mut signs: Vec<_> =
        counts.into_iter().map(|(drawn, cells)| Sign { drawn, cells, thing: meaning(drawn) }).collect();
    signs.sort_by_key(|sign| std::cmp::Reverse(sign.cells));

    // A sign with no meaning keeps its own glyph, so no invented glyph may be one of those.
    let (mut legend, mut glyphs, mut entries) = (standard.clone(), BTreeMap::new(), Vec::new());
    for sign in signs.iter().filter(|sign| sign.thing.is_none()) {
        legend.define(sign.drawn, Thing::Start);
        entries.push(format!("{:?}: \"floor\"", sign.drawn));
    }
    for &Sign { drawn, thing, .. } in &signs {
        let glyph = match thing {
            None => drawn,
            Some(Thing::Start) => '@',
            Some(thing) => legend.glyph(thing).unwrap_or_else(|| {
                let glyph = legend.invent(thing, content);
                entries.push(format!("{glyph:?}: {}", quoted(thing.name(content))));
                glyph
            }),
        };
        glyphs.insert(drawn, glyph);
    }

    let mut text = format!("Map(\n    name: {},\n    rows: [\n", quoted(source.stem().as_str()));
    for row in rows {
        text += &format!("        {},\n", quoted(&String::from_iter(row.iter().map(|sign| glyphs[sign]))));
    }
    text += "    ],\n";
    if !entries.is_empty() {
        text += &format!("    legend: {{ {} }},\n", entries.join(", "));
    }
    Ok(Imported { text: text + ")\n", signs })
}

/// Blocks and box-drawing lines are walls, and what a row cannot hold has a stand-in.
fn usual_glyph(sign: char) -> char {
    match sign {
        '─'..='▟' => '#',
        '·' | '∙' => '.',
        '"' => 'w',
        '\\' => '/',
        _ => sign,
    }
}

fn read_rows(source: &Source, meanings: &BTreeMap<char, Thing>) -> Result<Vec<Vec<char>>, Diagnostics> {
    let mut reader = Reader::new(source);
    let mut rows: Vec<Vec<char>> = Vec::new();
    for line in source.text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')) {
        let start = line.as_ptr() as usize - source.text.as_ptr() as usize;
        let mut row = Vec::new();
        for (index, sign) in line.trim_end_matches([' ', '\t', '\0', '\u{1a}']).char_indices() {
            let sign = if matches!(sign, '\0' | '\u{a0}') { ' ' } else { sign };
            let is_cell = meanings.contains_key(&sign) || Glyph::try_from(usual_glyph(sign)).is_ok();
            if !is_cell && !reader.has_enough() {
                let at = Span { start: start + index, end: start + index + sign.len_utf8() };
                reader
                    .error(at, format!("{sign:?} does not fill exactly one column"))
                    .help("draw with narrow characters and no tabs, or say what this one is with --as");
            }
            row.push(sign);
        }
        rows.push(row);
    }
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows.drain(..rows.iter().take_while(|row| row.is_empty()).count());
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if width == 0 || width.max(rows.len()) > MOST_SIDE {
        let message = format!("a drawing is from 1 to {MOST_SIDE} cells on each side");
        return Err(Diagnostics::about_file(&source.name, message));
    }
    for row in &mut rows {
        row.resize(width, ' ');
    }
    reader.into_diagnostics().or_ok(Some(rows))
}
