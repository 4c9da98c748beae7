//! Edits to the rows: painting and resizing.

use std::collections::BTreeMap;

use super::Refusal;
use super::draft::{Draft, Outcome};
use super::splice::Splice;
use crate::content::map::quoted;
use crate::content::{Kind, TerrainDef, Thing, parse_ron};
use crate::grid::{Area, Grid, Pos};

impl Draft {
    /// The glyph for a thing, which is added to the legend if it has none.
    pub fn glyph_for(&mut self, thing: Thing) -> Result<char, Refusal> {
        if let Some(glyph) = self.map.legend.glyph(thing) {
            return Ok(glyph);
        }
        let glyph = self.map.legend.clone().invent(thing, &self.content);
        self.extend("legend", &[format!("'{glyph}': {}", quoted(thing.name(&self.content)))])?;
        Ok(glyph)
    }

    pub fn ground_glyph(&mut self) -> Result<char, Refusal> {
        self.glyph_for(Thing::Terrain(self.map.legend.ground.ok_or(Refusal::Unreadable)?))
    }

    /// The glyphs of a row as written, which a mistake may have made longer or shorter than the map is wide.
    pub fn row(&self, y: usize) -> Vec<char> {
        let literal = &self.source.text[self.map.layout.rows[y].range()];
        parse_ron::<String>("", literal).unwrap_or_default().chars().collect()
    }

    fn rewrite_row(&self, y: usize, glyphs: &[char]) -> Option<Splice> {
        (self.row(y) != glyphs)
            .then(|| Splice::replace(self.map.layout.rows[y], quoted(&String::from_iter(glyphs))))
    }

    pub fn draw(&self, cells: impl IntoIterator<Item = Pos>, glyph: char) -> Vec<Splice> {
        self.draw_each(cells.into_iter().map(|at| (at, glyph)))
    }

    /// Of two glyphs for one cell, the later counts.
    pub fn draw_each(&self, glyphs: impl IntoIterator<Item = (Pos, char)>) -> Vec<Splice> {
        let mut rows = BTreeMap::new();
        for (x, y, glyph) in glyphs.into_iter().map(|(at, glyph)| (at.x as usize, at.y as usize, glyph)) {
            let row = rows.entry(y).or_insert_with(|| self.row(y));
            row.resize(row.len().max(x + 1), glyph);
            row[x] = glyph;
        }
        rows.into_iter().filter_map(|(y, glyphs)| self.rewrite_row(y, &glyphs)).collect()
    }

    pub fn paint(&mut self, cells: &[Pos], terrain: Kind<TerrainDef>) -> Outcome {
        let mut covered = Grid::filled(self.map.blueprint.terrain.size(), false);
        for &at in cells {
            *covered.get_mut(at).ok_or(Refusal::OffMap)? = true;
        }
        let glyph = self.glyph_for(Thing::Terrain(terrain))?;
        let (mut splices, mut lifted) = (Vec::new(), Vec::new());
        let beneath: Vec<_> = self.standing().filter(|standing| covered[standing.at]).collect();
        for standing in beneath {
            let stays = standing.thing.can_stand_in(&self.content.terrain[terrain], &self.content);
            match (standing.is_drawn, stays) {
                (true, _) if self.map.legend.ground == Some(terrain) => covered[standing.at] = false,
                // A glyph always stands on the map's ground, so on anything else it must be listed.
                (true, true) if self.room.is_none() => lifted.push((standing.at, standing.thing)),
                (false, false) => splices.extend(self.unlist(&standing)),
                (true, _) | (false, true) => {}
            }
        }
        splices.extend(self.draw(cells.iter().copied().filter(|&at| covered[at]), glyph));
        self.splice(splices)?;
        self.list(&lifted)
    }

    /// Cuts and pads the rows to an area that overlaps them.
    pub fn reframe_rows(&mut self, area: Area) -> Outcome {
        let blank = match self.map.legend.meaning(' ') {
            Some(Thing::Terrain(_)) => ' ',
            _ => self.ground_glyph()?,
        };
        let (first, last, rows) = (area.corner, area.last(), &self.map.layout.rows);
        let blank_rows = |count: i32| {
            vec![quoted(&String::from(blank).repeat(area.size.width() as usize)); count.max(0) as usize]
        };
        let mut splices = vec![self.splicer().prepend(rows[0], &blank_rows(-first.y))];
        for (y, &span) in rows.iter().enumerate() {
            if (first.y..=last.y).contains(&(y as i32)) {
                let old = self.row(y);
                let glyph =
                    |x: i32| usize::try_from(x).ok().and_then(|x| old.get(x).copied()).unwrap_or(blank);
                splices.extend(self.rewrite_row(y, &(first.x..=last.x).map(glyph).collect::<Vec<_>>()));
            } else {
                splices.extend(self.splicer().remove(span));
            }
        }
        let below = blank_rows(last.y + 1 - rows.len() as i32);
        self.splice(splices)?;
        self.extend("rows", &below)
    }
}
