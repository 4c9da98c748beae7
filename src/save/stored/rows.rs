//! Grids as rows of text, which read and write far faster than lists of numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::values::{Name, Placed};
use super::{Flaw, Setting, Stores, ensure, field};
use crate::content::map::MOST_SIDE;
use crate::content::{Content, Kind, TerrainDef};
use crate::game::Recalled;
use crate::grid::{Grid, Pos, Size};

type Terrain = Grid<Kind<TerrainDef>>;
pub type Legend = BTreeMap<char, Name>;

const UNKNOWN: char = ' ';
/// Dark and then lit: for ground that he has seen, and then for ground that is only charted.
const KNOWN: [char; 4] = ['.', '*', ',', ';'];

/// Terrain keeps its glyph from map files, and borrows an unused one if it has none.
pub fn store_terrain(terrain: &Terrain, content: &Content) -> (Legend, Vec<String>) {
    let own = || content.terrain.iter().map(|(_, def)| def.glyph.map(|glyph| glyph.get()));
    let taken: BTreeSet<char> = own().flatten().collect();
    let mut spare = ('a'..='z').chain('\u{100}'..).filter(|glyph| !taken.contains(glyph));
    let glyphs: Vec<char> = own().filter_map(|glyph| glyph.or_else(|| spare.next())).collect();

    let mut used = vec![false; glyphs.len()];
    let mut glyph_of = |kind: &Kind<TerrainDef>| {
        used[kind.index()] = true;
        glyphs[kind.index()]
    };
    let rows = terrain.rows().map(|row| row.iter().map(&mut glyph_of).collect()).collect();
    let kinds = content.terrain.iter().map(|(kind, _)| kind).filter(|kind| used[kind.index()]);
    (kinds.map(|kind| (glyphs[kind.index()], Name::store(&kind, content))).collect(), rows)
}

pub fn restore_terrain(legend: &Legend, rows: &[String], content: &Content) -> Result<Terrain, Flaw> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    let fits = |side: usize| (1..=MOST_SIDE).contains(&side);
    ensure(
        fits(width) && fits(rows.len()),
        "terrain",
        &format!("a side is not from 1 to {MOST_SIDE} cells"),
    )?;
    let size = Size::new(width as i32, rows.len() as i32);

    let kind = |(&glyph, name)| Ok((glyph, field("legend", name, Setting { content, size })?));
    let kinds: BTreeMap<char, Kind<TerrainDef>> = legend.iter().map(kind).collect::<Result<_, Flaw>>()?;
    let mut cells = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let blame = |cause: String| Flaw::new(cause).at(y).in_field("terrain");
        for glyph in row.chars() {
            cells.push(*kinds.get(&glyph).ok_or_else(|| blame(format!("the legend has no {glyph:?}")))?);
        }
        if cells.len() != (y + 1) * width {
            return Err(blame(format!("the row is not {width} cells long, as the first is")));
        }
    }
    Ok(Grid::from_fn(size, |pos| cells[pos.y as usize * width + pos.x as usize]))
}

/// Which cells are remembered and whether as lit, and the few that have changed since they were seen.
pub fn store_known(
    cells: &Grid<Option<Recalled>>,
    terrain: &Terrain,
    content: &Content,
) -> (Vec<String>, Placed<Name>) {
    let mut stale = Placed::new();
    let mut rows = Vec::new();
    for (y, (recalled, truth)) in (0..).zip(cells.rows().zip(terrain.rows())) {
        let known = recalled.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let marks = (0..).zip(recalled[..known].iter().zip(truth)).map(|(x, (cell, truth))| {
            let Some(Recalled { terrain, lit, seen }) = cell else { return UNKNOWN };
            if terrain != truth {
                stale.insert(Pos::new(x, y), Name::store(terrain, content));
            }
            KNOWN[usize::from(*lit) + 2 * usize::from(!seen)]
        });
        rows.push(marks.collect());
    }
    (rows, stale)
}

pub fn restore_known(
    rows: &[String],
    stale: &Placed<Name>,
    terrain: &Terrain,
    setting: Setting,
) -> Result<Grid<Option<Recalled>>, Flaw> {
    let stale: Placed<Kind<TerrainDef>> = field("stale", stale, setting)?;
    let mut cells = Grid::filled(setting.size, None);
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(row.chars()).filter(|&(_, mark)| mark != UNKNOWN) {
            let pos = field("known", &Pos::new(x, y), setting)?;
            let unknown =
                || Flaw::new("a row holds more than spaces, `.`, `*`, `,` and `;`").in_field("known");
            let index = KNOWN.iter().position(|&it| it == mark).ok_or_else(unknown)?;
            let terrain = stale.get(&pos).copied().unwrap_or(terrain[pos]);
            cells[pos] = Some(Recalled { terrain, lit: index % 2 == 1, seen: index < 2 });
        }
    }
    Ok(cells)
}
