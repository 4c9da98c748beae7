//! Sets a map's start, lights, items and monsters down, and refuses those that cannot stand where they are.

use std::collections::BTreeMap;

use super::rows::Drawing;
use super::{Layout, MOST_ITEMS, MOST_LIGHTS, MOST_MONSTERS, Thing};
use crate::content::files::{Reader, Span};
use crate::content::{Blueprint, Content, PlacedLight, PlacedMonster, Repose, TerrainDef};
use crate::grid::{Dir, Pos};

pub(super) struct Placer<'c> {
    pub blueprint: Blueprint,
    pub layout: Layout,
    content: &'c Content,
    /// The thief, monsters and standing lights, of which a cell holds one.
    bodies: BTreeMap<Pos, Thing>,
    lit: BTreeMap<Pos, Thing>,
    /// A limit was passed, and one error says so.
    overfull: bool,
}

impl<'c> Placer<'c> {
    pub fn new(reader: &mut Reader<'_>, drawing: Drawing, layout: Layout, content: &'c Content) -> Self {
        let blueprint = Blueprint::bare(drawing.terrain);
        let (bodies, lit) = Default::default();
        let mut placer = Self { blueprint, layout, content, bodies, lit, overfull: false };
        for (at, thing) in drawing.things {
            if placer.overfull || reader.has_enough() {
                break;
            }
            placer.place(reader, placer.layout.glyph(at, reader.outline()), at, thing);
        }
        placer
    }

    pub fn place(&mut self, reader: &mut Reader<'_>, span: Span, at: Pos, thing: Thing) {
        match thing {
            Thing::Terrain(kind) => self.blueprint.terrain[at] = kind,
            Thing::Light(kind) => self.place_light(reader, span, PlacedLight { kind, at }),
            Thing::Monster(kind) => {
                let (facing, patrol, state) = (Dir::South, Vec::new(), Repose::Awake);
                self.place_monster(
                    reader,
                    span,
                    PlacedMonster { kind, name: None, at, facing, patrol, holds: None, state },
                );
            }
            Thing::Pickup(pickup) => {
                if self.has_room(reader, span, self.blueprint.items.len(), MOST_ITEMS, "items")
                    && self.fits(reader, span, at, thing)
                {
                    self.blueprint.items.push((at, pickup));
                    self.layout.items.push(span);
                }
            }
            Thing::Start => {
                if self.fits(reader, span, at, thing) {
                    (self.blueprint.start, self.layout.start) = (Some(at), Some(span));
                }
            }
        }
    }

    pub fn place_light(&mut self, reader: &mut Reader<'_>, span: Span, light: PlacedLight) {
        if self.has_room(reader, span, self.blueprint.lights.len(), MOST_LIGHTS, "lights")
            && self.fits(reader, span, light.at, Thing::Light(light.kind))
        {
            self.blueprint.lights.push(light);
            self.layout.lights.push(span);
        }
    }

    pub fn place_monster(&mut self, reader: &mut Reader<'_>, span: Span, mut monster: PlacedMonster) {
        let outline = reader.outline();
        let waypoint = |index: usize| {
            outline.children(outline.site(span, "patrol")).get(index).map_or(span, |entry| entry.value)
        };
        let off_map = (0..monster.patrol.len())
            .filter(|&index| !self.is_on_map(reader, || waypoint(index), monster.patrol[index]));
        if off_map.count() > 0 {
            monster.patrol.clear();
        }
        if self.has_room(reader, span, self.blueprint.monsters.len(), MOST_MONSTERS, "monsters")
            && self.fits(reader, span, monster.at, Thing::Monster(monster.kind))
        {
            self.blueprint.monsters.push(monster);
            self.layout.monsters.push(span);
        }
    }

    pub fn is_on_map(&self, reader: &mut Reader<'_>, site: impl FnOnce() -> Span, at: Pos) -> bool {
        let size = self.blueprint.terrain.size();
        if !size.contains(at) && !reader.has_enough() {
            let corner = Pos::new(size.width() - 1, size.height() - 1);
            let help = format!("cells are (x, y), from (0, 0) at the top left to {corner}");
            reader.error(site(), format!("{at} is off the map")).help(help);
        }
        size.contains(at)
    }

    fn has_room(
        &mut self,
        reader: &mut Reader<'_>,
        span: Span,
        count: usize,
        most: usize,
        what: &str,
    ) -> bool {
        if count >= most && !std::mem::replace(&mut self.overfull, true) {
            reader.error(span, format!("too many {what}: the limit is {most}"));
        }
        count < most
    }

    /// Claims the cell for the thing, or reports why not.
    fn fits(&mut self, reader: &mut Reader<'_>, span: Span, at: Pos, thing: Thing) -> bool {
        let (content, outline) = (self.content, reader.outline());
        let drawn = self.layout.is_drawn(span);
        let site = || if drawn { span } else { outline.site(span, "at") };
        if !self.is_on_map(reader, site, at) {
            return false;
        }
        let terrain = &content.terrain[self.blueprint.terrain[at]];
        let name = thing.name(content);
        let (has_body, is_light) = (thing.has_body(content), matches!(thing, Thing::Light(_)));
        let rival = self.bodies.get(&at).filter(|_| has_body).or(self.lit.get(&at).filter(|_| is_light));
        let trouble = match (self.blueprint.start, rival) {
            (Some(first), _) if thing == Thing::Start => {
                Some(format!("a second start: the first is at {first}"))
            }
            _ if !thing.can_stand_in(terrain, content) => {
                Some(format!("the {name} at {at} cannot be in the {}", terrain.id))
            }
            (_, Some(rival)) => {
                Some(format!("the {name} cannot share {at} with the {}", rival.name(content)))
            }
            _ => None,
        };
        if let Some(trouble) = trouble {
            let diagnostic = reader.error(site(), trouble).cell(at);
            if !drawn {
                diagnostic.help("cells are (x, y), counted from 0 at the top left");
            }
            self.layout.misplaced.push((at, thing, span));
            return false;
        }
        self.bodies.extend(has_body.then_some((at, thing)));
        self.lit.extend(is_light.then_some((at, thing)));
        true
    }
}

impl Thing {
    pub fn can_stand_in(self, terrain: &TerrainDef, content: &Content) -> bool {
        match self {
            Self::Terrain(_) => true,
            Self::Start => terrain.holds_thief(),
            Self::Monster(kind) => terrain.holds(content.monsters[kind].gait),
            Self::Light(_) | Self::Pickup(_) => !terrain.is_wall(),
        }
    }

    /// Whether it fills its cell, leaving no room for another that does.
    pub fn has_body(self, content: &Content) -> bool {
        match self {
            Self::Start | Self::Monster(_) => true,
            Self::Light(kind) => content.lights[kind].blocks_the_way(),
            Self::Terrain(_) | Self::Pickup(_) => false,
        }
    }
}
