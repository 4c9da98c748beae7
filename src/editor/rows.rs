//! Edits to the rows: painting and resizing.

use std::collections::BTreeMap;

use super::draft::{Draft, Outcome};
use super::splice::Splice;
use super::{MonsterChange, Refusal};
use crate::content::map::{MOST_SIDE, quoted};
use crate::content::{Kind, TerrainDef, Thing, parse_ron};
use crate::grid::{Grid, Pos, Size};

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
    fn row(&self, y: usize) -> Vec<char> {
        let literal = &self.source.text[self.map.layout.rows[y].range()];
        parse_ron::<String>("", literal).unwrap_or_default().chars().collect()
    }

    fn rewrite_row(&self, y: usize, glyphs: &[char]) -> Option<Splice> {
        (self.row(y) != glyphs)
            .then(|| Splice::replace(self.map.layout.rows[y], quoted(&String::from_iter(glyphs))))
    }

    pub fn draw(&self, cells: impl IntoIterator<Item = Pos>, glyph: char) -> Vec<Splice> {
        let mut rows = BTreeMap::new();
        for (x, y) in cells.into_iter().map(|at| (at.x as usize, at.y as usize)) {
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
                (true, true) => lifted.push((standing.at, standing.thing)),
                (false, false) => splices.extend(self.unlist(&standing)),
                (true, false) | (false, true) => {}
            }
        }
        splices.extend(self.draw(cells.iter().copied().filter(|&at| covered[at]), glyph));
        self.splice(splices)?;
        self.list(&lifted)
    }

    pub fn resize(&mut self, size: Size) -> Outcome {
        let (width, height) = (size.width() as usize, size.height() as usize);
        if [width, height].iter().any(|side| !(1..=MOST_SIDE).contains(side)) {
            return Err(Refusal::BadSize);
        }
        self.clear_outside(size)?;
        let blank = match self.map.legend.meaning(' ') {
            Some(Thing::Terrain(_)) => ' ',
            _ => self.ground_glyph()?,
        };
        let rows = self.map.layout.rows.iter().enumerate();
        let splices = rows.flat_map(|(y, &span)| {
            let mut glyphs = self.row(y);
            glyphs.resize(width, blank);
            if y < height {
                Vec::from_iter(self.rewrite_row(y, &glyphs))
            } else {
                self.splicer().remove(span)
            }
        });
        self.splice(splices.collect())?;
        let added = height.saturating_sub(self.map.layout.rows.len());
        self.extend("rows", &vec![quoted(&String::from(blank).repeat(width)); added])
    }

    /// Drops the listed things, hints and waypoints that a smaller map would leave outside.
    fn clear_outside(&mut self, size: Size) -> Outcome {
        let outside = self.standing().filter(|standing| !standing.is_drawn && !size.contains(standing.at));
        let mut splices: Vec<_> = outside.flat_map(|standing| self.unlist(&standing)).collect();
        let (blueprint, layout) = (&self.map.blueprint, &self.map.layout);
        let hints = blueprint.hints.iter().zip(&layout.hints).filter(|(hint, _)| !size.contains(hint.at));
        splices.extend(hints.flat_map(|(_, &span)| self.splicer().remove(span)));
        for (monster, &span) in blueprint.monsters.iter().zip(&layout.monsters) {
            let inside: Vec<Pos> = monster.patrol.iter().copied().filter(|&at| size.contains(at)).collect();
            if size.contains(monster.at) && inside.len() < monster.patrol.len() {
                splices.extend(self.rewrite_monster(span, &MonsterChange::Patrol(inside)));
            }
        }
        self.splice(splices)
    }
}
