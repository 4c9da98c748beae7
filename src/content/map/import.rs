//! A plain text drawing as a map file.

use std::collections::BTreeSet;

use super::{Legend, MOST_SIDE, quoted};
use crate::content::files::{Reader, Span};
use crate::content::{Content, Diagnostics, Glyph, Source};

/// Short rows are padded with rock. Blocks and box-drawing lines are walls, and any other glyph that means
/// nothing yet is put in the legend as floor, to be given its meaning there.
pub fn import(source: &Source, content: &Content) -> Result<String, Diagnostics> {
    let legend = Legend::standard(content);
    let mut reader = Reader::new(source);
    let mut rows: Vec<Vec<char>> = Vec::new();
    for line in source.text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')) {
        let start = line.as_ptr() as usize - source.text.as_ptr() as usize;
        let line = line.trim_end_matches([' ', '\t', '\0', '\u{1a}']);
        let glyph = |(index, glyph): (usize, char)| match glyph {
            '─'..='▟' => '#',
            '·' | '∙' => '.',
            '\0' | '\u{a0}' => ' ',
            '"' => 'w',
            '\\' => '/',
            _ => {
                if Glyph::try_from(glyph).is_err() && !reader.has_enough() {
                    let at = Span { start: start + index, end: start + index + glyph.len_utf8() };
                    reader
                        .error(at, format!("{glyph:?} does not fill exactly one column"))
                        .help("draw with narrow characters, and spaces in place of tabs");
                }
                glyph
            }
        };
        rows.push(line.char_indices().map(glyph).collect());
    }
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows.drain(..rows.iter().take_while(|row| row.is_empty()).count());
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if width == 0 || width.max(rows.len()) > MOST_SIDE {
        return Err(Diagnostics::about_file(
            &source.name,
            format!("a drawing is from 1 to {MOST_SIDE} cells on each side"),
        ));
    }
    reader.into_diagnostics().or_ok(Some(()))?;

    let strange: BTreeSet<char> =
        rows.iter().flatten().copied().filter(|&glyph| legend.meaning(glyph).is_none()).collect();
    let mut text = format!("Map(\n    name: {},\n    rows: [\n", quoted(source.stem().as_str()));
    text.extend(
        rows.iter()
            .map(|row| format!("        {},\n", quoted(&format!("{:width$}", String::from_iter(row))))),
    );
    text += "    ],\n";
    if !strange.is_empty() {
        let entries: Vec<_> = strange.iter().map(|glyph| format!("{glyph:?}: \"floor\"")).collect();
        text += &format!(
            "    // These glyphs have no standard meaning: say what each is.\n    legend: {{ {} }},\n",
            entries.join(", ")
        );
    }
    Ok(text + ")\n")
}
