//! The reference's line on a field or a choice.

use super::syntax::{Spot, slot};
use crate::editor::Slot;

const REFERENCE: &str = include_str!("../../../docs/reference.md");

/// One row of one of the reference's tables.
struct Row {
    section: &'static str,
    headings: Vec<&'static str>,
    cells: Vec<&'static str>,
    /// The first cell that is not empty, among this row's first and those above it.
    group: &'static str,
}

fn rows() -> Vec<Row> {
    let (mut rows, mut section, mut headings, mut group) = (Vec::new(), "", Vec::new(), "");
    for line in REFERENCE.lines() {
        section = line.strip_prefix("## ").unwrap_or(section);
        let Some(inside) = line.strip_prefix('|').and_then(|line| line.strip_suffix('|')) else {
            headings.clear();
            continue;
        };
        let cells: Vec<_> = inside.split(" |").map(str::trim).collect();
        if headings.is_empty() {
            headings = cells;
        } else if !inside.starts_with('-') {
            group = if cells[0].is_empty() { group } else { cells[0] };
            rows.push(Row { section, headings: headings.clone(), cells, group });
        }
    }
    rows
}

/// Finds what the manual says of the words that may stand at one spot.
pub struct Manual {
    rows: Vec<Row>,
    /// Words that the right row has in its section's title, its table's heading or its group. Later ones count more.
    clues: Vec<String>,
}

impl Manual {
    /// `folder` is where a file of this sort lies in a mod.
    pub fn at(spot: &Spot, folder: &str) -> Self {
        let mut clues = vec!["mod", folder];
        for (depth, frame) in spot.frames.iter().enumerate() {
            clues.extend([frame.name, frame.key.unwrap_or_default()]);
            clues.extend(match slot(&spot.frames[..=depth]) {
                Some(Slot::When) => Some("event"),
                Some(Slot::Condition) => Some("condition"),
                Some(Slot::Consequence) => Some("action"),
                Some(Slot::Goal) => Some("goal"),
                _ => None,
            });
        }
        let stem = |clue: &str| clue.to_lowercase().trim_end_matches('s').to_owned();
        // A room's or a map's `monsters` are placed, and the section of that name is about defining them.
        let placed = |clue: &str| {
            if clue == "monsters" && folder != clue { "monster'".to_owned() } else { stem(clue) }
        };
        Self { rows: rows(), clues: clues.into_iter().filter(|clue| !clue.is_empty()).map(placed).collect() }
    }

    /// In Markdown.
    pub fn on(&self, word: &str) -> Option<String> {
        let (alone, called) = (format!("`{word}`"), format!("`{word}("));
        let fitness = |row: &Row| {
            let column = row.cells.iter().position(|cell| cell.contains(&alone) || cell.contains(&called))?;
            let is_its_own = column == 0 || row.headings.get(column) == Some(&"field");
            let around =
                format!("{} {} {}", row.section, row.headings[0], row.group.trim_matches('`')).to_lowercase();
            let clue = self.clues.iter().rposition(|clue| clue != word && around.contains(clue));
            Some((is_its_own, clue))
        };
        let (_, row) =
            self.rows.iter().rev().filter_map(|row| Some((fitness(row)?, row))).max_by_key(|it| it.0)?;
        let mut text = format!("**{}** {}\n", row.section, row.cells[0]);
        for (heading, cell) in
            row.headings.iter().zip(&row.cells).skip(1).filter(|(_, cell)| !cell.is_empty())
        {
            text += &format!("\n- {heading}: {}", without_links(cell));
        }
        Some(text)
    }
}

/// A link into the page would lead nowhere from an editor.
fn without_links(mut cell: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = cell.split_once("](")
        && let Some((lead, words)) = before.rsplit_once('[')
    {
        plain.extend([lead, words]);
        cell = after.split_once(')').map_or("", |(_, rest)| rest);
    }
    plain + cell
}
