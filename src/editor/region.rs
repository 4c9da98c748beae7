//! Edits to a rectangle of the map and all that is in it: clearing, pasting, moving and resizing.

use std::collections::BTreeSet;

use super::clip::Part;
use super::draft::{Draft, Outcome};
use super::mechanisms::with_names;
use super::relocate::Relocation;
use super::things::{field_for, most};
use super::{Clip, MonsterChange, Placement, Refusal, Slot};
use crate::content::Thing;
use crate::content::files::Span;
use crate::content::map::{MOST_LISTED, MOST_SIDE};
use crate::grid::{Area, Dir, Grid, Pos, Size};

impl Draft {
    pub fn whole(&self) -> Area {
        Area { corner: Pos::default(), size: self.map.blueprint.terrain.size() }
    }

    pub fn hints(&self) -> impl Iterator<Item = (Pos, Span)> {
        self.map.blueprint.hints.iter().map(|hint| hint.at).zip(self.map.layout.hints.iter().copied())
    }

    fn must_hold(&self, area: Area) -> Outcome {
        let whole = self.whole();
        (whole.contains(area.corner) && whole.contains(area.last())).then_some(()).ok_or(Refusal::OffMap)
    }

    fn unlist_things(&mut self, is_removed: impl Fn(Pos) -> bool) -> Outcome {
        let removed = self.standing().filter(|standing| !standing.is_drawn && is_removed(standing.at));
        self.splice(removed.flat_map(|standing| self.unlist(&standing)).collect())
    }

    fn unlist_hints(&mut self, is_removed: impl Fn(Pos) -> bool) -> Outcome {
        let removed = self.hints().filter(|&(at, _)| is_removed(at));
        self.splice(removed.flat_map(|(_, span)| self.splicer().remove(span)).collect())
    }

    fn relocate(&mut self, from: Area, to: Placement) -> Outcome {
        let (text, monsters) = (&self.source.text, &self.names_within(from));
        let relocation = Relocation { from, to, content: &self.content, monsters };
        let fields = self.map.layout.fields.iter();
        let fields = fields.filter(|field| !["rows", "places"].contains(&&text[field.key.range()]));
        // A place that is only partly inside would be pulled out of shape, so it stays.
        let places = self.places_within(from).into_iter().filter_map(|(node, ..)| node.field("cells"));
        let values = fields.map(|field| field.value).chain(places.map(|cells| cells.span));
        let splices = values.flat_map(|value| relocation.splices(text, value)).collect();
        self.splice(splices)
    }

    /// Grows at the right and the bottom, if it must.
    fn make_room(&mut self, area: Area) -> Outcome {
        if area.corner.x.min(area.corner.y) < 0 {
            return Err(Refusal::OffMap);
        }
        let (old, new) = (self.whole().last(), area.last());
        self.resize(Area::spanning(Pos::default(), Pos::new(old.x.max(new.x), old.y.max(new.y))))
    }

    pub fn clear(&mut self, area: Area) -> Outcome {
        self.must_hold(area)?;
        self.clear_mechanisms(area)?;
        self.unlist_things(|at| area.contains(at))?;
        self.unlist_hints(|at| area.contains(at))?;
        let ground = self.ground_glyph()?;
        self.splice(self.draw(area.positions(), ground))
    }

    pub fn paste(&mut self, clip: &Clip, to: Placement) -> Outcome {
        let (content, area) = (self.content.clone(), to.area(clip.size()));
        let (from, monsters) = (Area { corner: Pos::default(), size: clip.size() }, &clip.monster_names());
        let outward = Relocation { from, to, content: &content, monsters };
        self.make_room(area)?;
        let mut glyphs = Grid::filled(self.whole().size, None);
        for (at, kind) in clip.terrain.iter().filter_map(|(at, kind)| Some((at, (*kind)?))) {
            glyphs[outward.cell(at)] = Some(self.glyph_for(Thing::Terrain(kind))?);
        }
        self.unlist_things(|at| glyphs.get(at).is_some_and(Option::is_some))?;
        self.splice(self.draw_each(glyphs.iter().filter_map(|(at, glyph)| Some((at, (*glyph)?)))))?;

        for list in ["lights", "items", "monsters"] {
            let there = self.standing().map(|standing| standing.thing);
            let mut own =
                there.chain(clip.things().map(|(_, thing)| thing)).filter(|&thing| field_for(thing) == list);
            if let Some(most) = own.next().map(most).filter(|&most| own.count() >= most) {
                return Err(Refusal::TooMany(most, list));
            }
        }
        let plain = clip.parts.iter().filter_map(|part| match *part {
            Part::Plain(at, thing) => Some((outward.cell(at), thing)),
            Part::Written { .. } => None,
        });
        self.set_down(plain.collect())?;
        let renamings = self.renamings(&clip.mechanisms, monsters);
        for (wanted, slot) in [("monsters", Slot::Monster), ("hints", Slot::Hint)] {
            let written = clip.parts.iter().filter_map(|part| match part {
                Part::Written { list, text, .. } if *list == wanted => {
                    Some(with_names(&outward.rewrite(text), slot, &renamings))
                }
                _ => None,
            });
            let written: Vec<String> = written.collect();
            if wanted == "hints" && self.hints().count() + written.len() > MOST_LISTED {
                return Err(Refusal::TooMany(MOST_LISTED, wanted));
            }
            self.extend(wanted, &written)?;
        }
        self.paste_mechanisms(&clip.mechanisms, outward, &renamings)
    }

    /// On cells that have just been emptied. Of several starts, the last counts.
    fn set_down(&mut self, mut things: Vec<(Pos, Thing)>) -> Outcome {
        if let Some((start, _)) = things.iter().copied().rfind(|(_, thing)| *thing == Thing::Start) {
            things.retain(|&(at, thing)| thing != Thing::Start || at == start);
            while self.remove(|standing| standing.thing == Thing::Start)? {}
        }
        let (mut drawn, mut listed, mut taken) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (at, thing) in things {
            let is_on_ground = Some(self.map.blueprint.terrain[at]) == self.map.legend.ground;
            match self.map.legend.glyph(thing).filter(|_| is_on_ground && taken.insert(at)) {
                Some(glyph) => drawn.push((at, glyph)),
                None => listed.push((at, thing)),
            }
        }
        self.splice(self.draw_each(drawn))?;
        self.list(&listed)
    }

    /// Unlike a cut and a paste, this leaves each line of the file where it is, and takes along every cell
    /// that is named in the area, such as the stops of a guard who is posted outside it.
    pub fn shift(&mut self, from: Area, to: Placement) -> Outcome {
        self.must_hold(from)?;
        let target = to.area(from.size);
        self.make_room(target)?;
        self.unlist_things(|at| target.contains(at) && !from.contains(at))?;
        let must_turn = |thing| matches!(thing, Thing::Monster(_)) && to.facing(Dir::South) != Dir::South;
        let turning = self.standing().filter(|it| it.is_drawn && from.contains(it.at) && must_turn(it.thing));
        let turning: Vec<(Pos, Thing)> = turning.map(|it| (it.at, it.thing)).collect();
        let ground = self.ground_glyph()?;
        self.splice(self.draw(turning.iter().map(|&(at, _)| at), ground))?;
        self.list(&turning)?;

        let rows: Vec<Vec<char>> = (from.corner.y..=from.last().y).map(|y| self.row(y as usize)).collect();
        let carried = from.size.positions().map(|at| {
            let glyph = rows[at.y as usize].get((from.corner.x + at.x) as usize);
            (to.cell(from.size, at), glyph.copied().unwrap_or(ground))
        });
        self.splice(self.draw_each(from.positions().map(|at| (at, ground)).chain(carried)))?;
        self.relocate(from, to)
    }

    /// The map becomes this area, which may reach past any of its sides.
    pub fn resize(&mut self, area: Area) -> Outcome {
        let whole = self.whole();
        let (first, last) = (area.corner, area.last());
        if [area.size.width(), area.size.height()].iter().any(|side| !(1..=MOST_SIDE as i32).contains(side)) {
            return Err(Refusal::BadSize);
        } else if last.x.min(last.y) < 0 || !whole.contains(Pos::new(first.x.max(0), first.y.max(0))) {
            return Err(Refusal::NothingLeft);
        } else if area == whole {
            return Ok(());
        }
        self.unlist_things(|at| !area.contains(at))?;
        self.unlist_hints(|at| !area.contains(at))?;
        self.shorten_rounds(area)?;
        self.crop_mechanisms(area)?;
        self.reframe_rows(area)?;
        self.relocate(area, Placement::default())
    }

    fn shorten_rounds(&mut self, area: Area) -> Outcome {
        let mut splices = Vec::new();
        for (monster, &span) in self.map.blueprint.monsters.iter().zip(&self.map.layout.monsters) {
            let inside: Vec<Pos> = monster.patrol.iter().copied().filter(|&at| area.contains(at)).collect();
            if inside.len() < monster.patrol.len() {
                splices.extend(self.rewrite_monster(span, &MonsterChange::Patrol(inside)));
            }
        }
        self.splice(splices)
    }
}

/// What is typed to resize a map: a size such as `40x20`, or sides such as `left 3 top -1`.
pub fn resized(size: Size, typed: &str) -> Result<Area, String> {
    let advice = || "Write a size, such as 40x20, or cells to add and cut, such as left 3 top -1.".to_owned();
    let typed = typed.to_lowercase().replace('−', "-").replace('+', " ").replace('-', " -");
    let words: Vec<&str> =
        typed.split([' ', ',', 'x', '×', '*']).filter(|word| !["", "by"].contains(word)).collect();
    let number = |word: &str| word.parse::<i16>().map(i32::from).map_err(|_| advice());
    let [mut left, mut top, mut width, mut height] = [0, 0, size.width(), size.height()];
    for pair in words.chunks(2) {
        let &[side, cells] = pair else { return Err(advice()) };
        let cells = number(cells)?;
        match side {
            "left" | "west" => (left, width) = (left - cells, width + cells),
            "top" | "north" => (top, height) = (top - cells, height + cells),
            "right" | "east" => width += cells,
            "bottom" | "south" => height += cells,
            "all" => {
                (left, top, width, height) =
                    (left - cells, top - cells, width + 2 * cells, height + 2 * cells)
            }
            _ if words.len() == 2 => (width, height) = (number(side)?, cells),
            _ => return Err(advice()),
        }
    }
    match [width, height].iter().all(|side| (1..=MOST_SIDE as i32).contains(side)) {
        _ if words.is_empty() => Err(advice()),
        true => Ok(Area { corner: Pos::new(left, top), size: Size::new(width, height) }),
        false => Err(Refusal::BadSize.to_string()),
    }
}
