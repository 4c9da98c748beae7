//! What each glyph of a map stands for.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::{Content, Glyph, Id, Kind, LightDef, Look, MonsterDef, Pickup, TerrainDef};

/// Anything that a glyph can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Start,
    Terrain(Kind<TerrainDef>),
    Light(Kind<LightDef>),
    Pickup(Pickup),
    Monster(Kind<MonsterDef>),
}

impl Thing {
    /// Whether a trigger can turn it into another where it stands.
    pub fn can_become(self, other: Self, content: &Content) -> bool {
        match (self, other) {
            (Self::Terrain(_), Self::Terrain(_)) => true,
            (Self::Light(from), Self::Light(to)) => {
                content.lights[from].blocks_the_way() == content.lights[to].blocks_the_way()
            }
            (Self::Monster(from), Self::Monster(to)) => {
                content.monsters[from].gait == content.monsters[to].gait
            }
            _ => false,
        }
    }

    /// Everything that can be put on a map, with its standard glyph if it has one.
    pub fn all(content: &Content) -> impl Iterator<Item = (Self, Option<char>)> {
        let defined = (content.terrain.iter().map(|(kind, def)| (Self::Terrain(kind), def.glyph)))
            .chain(content.lights.iter().map(|(kind, def)| (Self::Light(kind), def.glyph)))
            .chain(content.items.iter().map(|(kind, def)| (Self::Pickup(Pickup::Item(kind)), def.glyph)))
            .chain(content.tools.iter().map(|(kind, def)| (Self::Pickup(Pickup::Tool(kind)), def.glyph)))
            .chain(content.monsters.iter().map(|(kind, def)| (Self::Monster(kind), def.glyph)));
        defined.map(|(thing, glyph)| (thing, glyph.map(Glyph::get))).chain([(Self::Start, Some('@'))])
    }

    pub fn named(id: &Id, content: &Content) -> Option<Self> {
        (content.terrain.find(id).map(Self::Terrain))
            .or_else(|| content.lights.find(id).map(Self::Light))
            .or_else(|| content.pickup(id).map(Self::Pickup))
            .or_else(|| content.monsters.find(id).map(Self::Monster))
            .or_else(|| (id.as_str() == "start").then_some(Self::Start))
    }

    pub fn name(self, content: &Content) -> &str {
        match self {
            Self::Start => "start",
            Self::Terrain(kind) => content.terrain[kind].id.as_str(),
            Self::Light(kind) => content.lights[kind].id.as_str(),
            Self::Pickup(pickup) => content.pickup_id(pickup).as_str(),
            Self::Monster(kind) => content.monsters[kind].id.as_str(),
        }
    }

    /// `None` for the start, which is drawn as the thief.
    pub fn look(self, content: &Content) -> Option<Look> {
        match self {
            Self::Start => None,
            Self::Terrain(kind) => Some(content.terrain[kind].look),
            Self::Light(kind) => Some(content.lights[kind].look),
            Self::Pickup(pickup) => Some(content.pickup_look(pickup)),
            Self::Monster(kind) => Some(content.monsters[kind].look),
        }
    }
}

/// The standard glyphs, with a map's own laid over them.
#[derive(Clone, Debug)]
pub struct Legend {
    glyphs: BTreeMap<char, Thing>,
    own: BTreeSet<char>,
    /// What lies under a glyph that is not terrain.
    pub ground: Option<Kind<TerrainDef>>,
}

impl Legend {
    pub fn standard(content: &Content) -> Self {
        let mut glyphs = BTreeMap::new();
        for (glyph, thing) in Thing::all(content).filter_map(|(thing, glyph)| Some((glyph?, thing))) {
            // The start comes last, and gives way to a room's mark.
            glyphs.entry(glyph).or_insert(thing);
        }
        Self { glyphs, own: BTreeSet::new(), ground: content.terrain.named("floor") }
    }

    pub fn define(&mut self, glyph: char, thing: Thing) {
        self.glyphs.insert(glyph, thing);
        self.own.insert(glyph);
    }

    /// Gives a glyph the meaning that it has throughout the map's mod.
    pub fn assume(&mut self, glyph: char, thing: Option<Thing>) {
        self.glyphs.extend(thing.map(|thing| (glyph, thing)));
    }

    pub fn meaning(&self, glyph: char) -> Option<Thing> {
        self.glyphs.get(&glyph).copied()
    }

    /// The map's own, if it has one.
    pub fn glyph(&self, thing: Thing) -> Option<char> {
        self.own.iter().chain(self.glyphs.keys()).copied().find(|&glyph| self.meaning(glyph) == Some(thing))
    }

    /// Gives a thing a glyph that means nothing yet: one that resembles it, if that is free.
    pub fn invent(&mut self, thing: Thing, content: &Content) -> char {
        let likeness = thing.look(content).map(|look| look.ascii_symbol());
        let candidates = likeness.into_iter().chain('0'..='9').chain('!'..='~').chain('À'..=char::MAX);
        let mut free = candidates.filter(|&c| !"\"\\'".contains(c) && Glyph::try_from(c).is_ok());
        let glyph = free.find(|glyph| self.meaning(*glyph).is_none()).unwrap_or('?');
        self.define(glyph, thing);
        glyph
    }
}
