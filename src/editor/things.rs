//! Edits to the start, lights, items and monsters, each of which is a glyph in the rows or listed in a field.

use std::collections::BTreeMap;

use super::draft::{Draft, Outcome};
use super::splice::Splice;
use super::{MonsterChange, Refusal};
use crate::content::files::Span;
use crate::content::map::{MOST_ITEMS, MOST_LIGHTS, MOST_MONSTERS, MOST_WAYPOINTS, placed_text, quoted};
use crate::content::{Repose, Thing};
use crate::grid::Pos;

pub(super) struct PlacedThing {
    pub at: Pos,
    pub thing: Thing,
    pub span: Span,
    pub is_drawn: bool,
}

pub(super) fn field_for(thing: Thing) -> &'static str {
    match thing {
        Thing::Start => "start",
        Thing::Terrain(_) => "rows",
        Thing::Light(_) => "lights",
        Thing::Pickup(_) => "items",
        Thing::Monster(_) => "monsters",
    }
}

/// How many of its sort a map can hold.
pub(super) fn most(thing: Thing) -> usize {
    match thing {
        Thing::Start => 1,
        Thing::Terrain(_) => usize::MAX,
        Thing::Light(_) => MOST_LIGHTS,
        Thing::Pickup(_) => MOST_ITEMS,
        Thing::Monster(_) => MOST_MONSTERS,
    }
}

impl Draft {
    /// Everything on the map but terrain, topmost first. That includes what cannot be where it is.
    pub fn standing(&self) -> impl Iterator<Item = PlacedThing> {
        let (blueprint, layout) = (&self.map.blueprint, &self.map.layout);
        let start = blueprint.start.map(|at| (at, Thing::Start)).zip(layout.start);
        let monsters = blueprint.monsters.iter().map(|monster| (monster.at, Thing::Monster(monster.kind)));
        let items = blueprint.items.iter().map(|&(at, pickup)| (at, Thing::Pickup(pickup)));
        let lights = blueprint.lights.iter().map(|light| (light.at, Thing::Light(light.kind)));
        (layout.misplaced.iter().map(|&(at, thing, span)| ((at, thing), span)))
            .chain(monsters.zip(layout.monsters.iter().copied()))
            .chain(start)
            .chain(items.zip(layout.items.iter().copied()))
            .chain(lights.zip(layout.lights.iter().copied()))
            .map(|((at, thing), span)| PlacedThing { at, thing, span, is_drawn: layout.is_drawn(span) })
    }

    pub fn unlist(&self, standing: &PlacedThing) -> Vec<Splice> {
        match standing.thing {
            Thing::Start => self.splicer().set_field(&self.map.layout.fields, "start", None),
            _ => self.splicer().remove(standing.span),
        }
    }

    pub fn list(&mut self, things: &[(Pos, Thing)]) -> Outcome {
        for field in ["lights", "items", "monsters"] {
            let own = things.iter().filter(|(_, thing)| field_for(*thing) == field);
            // A room draws its lights and loot, in place of whatever was there.
            if !self.may_have(field) {
                for &(at, thing) in own {
                    let glyph = self.glyph_for(thing)?;
                    self.splice(self.draw([at], glyph))?;
                }
                continue;
            }
            let elements: Vec<String> =
                own.map(|&(at, thing)| placed_text(thing, at, &self.content)).collect();
            self.extend(field, &elements)?;
        }
        let start = things.iter().find(|(_, thing)| *thing == Thing::Start);
        start.map_or(Ok(()), |(at, _)| self.set_map_field("start", Some(at.to_string())))
    }

    /// Removes the first thing that fits, and tells whether there was one.
    pub fn remove(&mut self, wanted: impl Fn(&PlacedThing) -> bool) -> Result<bool, Refusal> {
        let Some(standing) = self.standing().find(wanted) else { return Ok(false) };
        let splices = if standing.is_drawn {
            let ground = self.ground_glyph()?;
            self.draw([standing.at], ground)
        } else {
            self.unlist(&standing)
        };
        self.splice(splices).map(|()| true)
    }

    pub fn erase(&mut self, at: Pos) -> Outcome {
        if self.remove(|standing| standing.at == at)? {
            return Ok(());
        }
        self.paint(&[at], self.map.legend.ground.ok_or(Refusal::Unreadable)?)
    }

    fn room_for(&self, thing: Thing, at: Pos, there: &[PlacedThing]) -> Outcome {
        let content = &*self.content;
        let terrain = &content.terrain[*self.map.blueprint.terrain.get(at).ok_or(Refusal::OffMap)?];
        if !thing.can_stand_in(terrain, content) {
            return Err(Refusal::Unfit {
                thing: thing.name(content).to_owned(),
                terrain: terrain.id.to_string(),
            });
        }
        let clashes = |other: Thing| {
            let both_lights = matches!((thing, other), (Thing::Light(_), Thing::Light(_)));
            other == thing || both_lights || (thing.has_body(content) && other.has_body(content))
        };
        let rival = there.iter().find(|other| clashes(other.thing));
        rival.map_or(Ok(()), |rival| Err(Refusal::Occupied(rival.thing.name(content).to_owned())))
    }

    pub fn place(&mut self, cells: &[Pos], thing: Thing) -> Outcome {
        let blueprint = &self.map.blueprint;
        let most = most(thing);
        let (cells, count) = match thing {
            Thing::Terrain(kind) => return self.paint(cells, kind),
            Thing::Start => (&cells[cells.len().saturating_sub(1)..], 0),
            Thing::Light(_) => (cells, blueprint.lights.len()),
            Thing::Pickup(_) => (cells, blueprint.items.len()),
            Thing::Monster(_) => (cells, blueprint.monsters.len()),
        };
        let mut by_cell = BTreeMap::<Pos, Vec<PlacedThing>>::new();
        self.standing().for_each(|standing| by_cell.entry(standing.at).or_default().push(standing));
        let there = |at: Pos| by_cell.get(&at).map_or(&[][..], Vec::as_slice);
        let free = cells.iter().copied().filter(|&at| self.room_for(thing, at, there(at)).is_ok());
        let free: Vec<Pos> = free.take(most + 1).collect();
        if free.is_empty() {
            return cells.last().map_or(Ok(()), |&at| self.room_for(thing, at, there(at)));
        } else if count + free.len() > most {
            return Err(Refusal::TooMany(most, field_for(thing)));
        }

        // A monster is always listed, since it will want a facing.
        let glyph = self.map.legend.glyph(thing).filter(|_| !matches!(thing, Thing::Monster(_)));
        let (drawn, listed): (Vec<Pos>, Vec<Pos>) = free.into_iter().partition(|&at| {
            let on_ground = Some(blueprint.terrain[at]) == self.map.legend.ground;
            glyph.is_some() && on_ground && there(at).iter().all(|other| !other.is_drawn)
        });
        while thing == Thing::Start && self.remove(|standing| standing.thing == Thing::Start)? {}
        self.splice(glyph.map(|glyph| self.draw(drawn, glyph)).unwrap_or_default())?;
        self.list(&listed.into_iter().map(|at| (at, thing)).collect::<Vec<_>>())
    }

    pub fn change_monster(&mut self, at: Pos, change: &MonsterChange) -> Outcome {
        let is_it = |standing: &PlacedThing| standing.at == at && matches!(standing.thing, Thing::Monster(_));
        let monster = self.standing().find(is_it).ok_or(Refusal::NoMonster)?;
        match change {
            MonsterChange::Move(to) if *to == at => return Ok(()),
            MonsterChange::Move(to) => {
                let there: Vec<_> = self.standing().filter(|standing| standing.at == *to).collect();
                self.room_for(monster.thing, *to, &there)?;
            }
            MonsterChange::Patrol(patrol) if patrol.len() > MOST_WAYPOINTS => {
                return Err(Refusal::TooMany(MOST_WAYPOINTS, "waypoints in a patrol"));
            }
            _ => {}
        }
        if monster.is_drawn {
            self.remove(is_it)?;
            self.list(&[(at, monster.thing)])?;
        }
        let listed = self.standing().find(is_it).ok_or(Refusal::Unreadable)?;
        let round =
            self.map.blueprint.monsters.iter().find(|placed| placed.at == at).map(|it| it.patrol.clone());
        self.splice(self.rewrite_monster(listed.span, change))?;
        // A round that begins at the post goes on doing so.
        match (change, round) {
            (&MonsterChange::Move(to), Some(mut round)) if round.first() == Some(&at) => {
                round[0] = to;
                self.change_monster(to, &MonsterChange::Patrol(round))
            }
            _ => Ok(()),
        }
    }

    pub fn rewrite_monster(&self, element: Span, change: &MonsterChange) -> Vec<Splice> {
        let (name, value) = match change {
            MonsterChange::Move(to) => ("at", Some(to.to_string())),
            MonsterChange::Name(name) => ("name", name.as_ref().map(|name| quoted(name.as_str()))),
            MonsterChange::Face(facing) => ("facing", Some(format!("{facing:?}"))),
            MonsterChange::State(state) => ("state", (*state != Repose::Awake).then(|| format!("{state:?}"))),
            MonsterChange::Patrol(patrol) => {
                let waypoints: Vec<String> = patrol.iter().map(Pos::to_string).collect();
                ("patrol", (!patrol.is_empty()).then(|| format!("[{}]", waypoints.join(", "))))
            }
        };
        self.splicer().set_field(&self.outline().children(element), name, value)
    }
}
