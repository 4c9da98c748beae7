//! The floor itself: terrain and what is fixed to it. Every change goes through here, which keeps what
//! sight, sound and paths read in step with it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::content::{
    Abilities, Access, Content, Flame, Gait, Id, Kind, LightDef, TerrainDef, TerrainTrait, is_crack,
};
use crate::fov::Opacity;
use crate::game::sound;
use crate::grid::{Grid, Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lamp {
    pub kind: Kind<LightDef>,
    pub flaming: Flaming,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flaming {
    Burning,
    Dead,
}

impl Lamp {
    pub fn can_be_doused(&self, content: &Content) -> bool {
        self.flaming == Flaming::Burning && content.lights[self.kind].flame != Flame::Bodiless
    }
}

/// What paths and sound need of one cell, so that their inner loops read no definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CellFlags {
    /// A bit for each gait that can pass.
    gaits: u8,
    barrier: bool,
    cover: bool,
    wall: bool,
    /// 0 where sound cannot enter.
    resistance: u8,
    known: bool,
}

impl CellFlags {
    /// Nobody is supposed to walk on unknown ground, but sight and sound may cross it.
    const UNKNOWN: Self =
        Self { gaits: 0, barrier: false, cover: false, wall: false, resistance: 1, known: false };

    fn of(terrain: &TerrainDef) -> Self {
        let gaits =
            [Gait::Walks, Gait::Creeps, Gait::Flies].map(|gait| u8::from(terrain.admits(gait)) << gait as u8);
        Self {
            gaits: gaits.iter().sum(),
            barrier: terrain.is_barrier(),
            cover: terrain.has(&TerrainTrait::Hides),
            wall: terrain.is_wall(),
            resistance: sound::resistance(terrain).unwrap_or(0),
            known: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Cells {
    terrain: Grid<Kind<TerrainDef>>,
    opacity: Opacity,
    flags: Grid<CellFlags>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    content: Arc<Content>,
    /// Copies of a stage share these until one of them changes.
    cells: Arc<Cells>,
    lamps: Arc<BTreeMap<Pos, Lamp>>,
    /// Turns left of each.
    smoke: BTreeMap<Pos, i32>,
    wedges: BTreeMap<Pos, i32>,
    /// The ground under each load that has been moved.
    under: BTreeMap<Pos, Kind<TerrainDef>>,
    rooted: Arc<BTreeSet<Pos>>,
    /// The cells of a remembered floor that were lit by something that he never saw.
    stray_light: Arc<BTreeSet<Pos>>,
}

impl Stage {
    /// `rooted` are the cells of monsters that never move.
    pub fn new(
        content: Arc<Content>,
        terrain: Grid<Kind<TerrainDef>>,
        lamps: BTreeMap<Pos, Lamp>,
        rooted: BTreeSet<Pos>,
    ) -> Self {
        let by_kind: Vec<_> =
            content.terrain.iter().map(|(_, def)| (CellFlags::of(def), def.is_opaque())).collect();
        let mut stage = Self {
            cells: Arc::new(Cells {
                flags: Grid::from_fn(terrain.size(), |pos| by_kind[terrain[pos].index()].0),
                opacity: Opacity::from_fn(terrain.size(), |pos| by_kind[terrain[pos].index()].1),
                terrain,
            }),
            content,
            lamps: Arc::new(lamps),
            smoke: BTreeMap::new(),
            wedges: BTreeMap::new(),
            under: BTreeMap::new(),
            rooted: Arc::new(rooted),
            stray_light: Arc::default(),
        };
        let taken: Vec<_> = stage.lamps.keys().chain(stage.rooted.iter()).copied().collect();
        taken.into_iter().for_each(|pos| stage.refresh(pos));
        stage
    }

    /// A floor of which nothing is known yet. [`Self::set_terrain`] makes a cell known.
    pub fn unknown(content: Arc<Content>, size: Size) -> Self {
        Self {
            cells: Arc::new(Cells {
                terrain: Grid::filled(size, Kind::FIRST),
                flags: Grid::filled(size, CellFlags::UNKNOWN),
                opacity: Opacity::new(size),
            }),
            content,
            lamps: Arc::default(),
            smoke: BTreeMap::new(),
            wedges: BTreeMap::new(),
            under: BTreeMap::new(),
            rooted: Arc::default(),
            stray_light: Arc::default(),
        }
    }

    #[inline]
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.cells.terrain.size()
    }

    #[inline]
    pub fn terrain(&self) -> &Grid<Kind<TerrainDef>> {
        &self.cells.terrain
    }

    /// `None` off the map, and where a remembered floor is unknown.
    #[inline]
    pub fn kind_at(&self, pos: Pos) -> Option<Kind<TerrainDef>> {
        self.cells.terrain.get(pos).copied().filter(|_| self.cells.flags[pos].known)
    }

    #[inline]
    pub fn ground(&self, pos: Pos) -> Option<&TerrainDef> {
        self.kind_at(pos).map(|kind| &self.content.terrain[kind])
    }

    /// Whether one is a copy of the other, and neither's terrain or smoke has changed since.
    pub fn shares_ground_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
    }

    /// The known cells whose terrain is not the same on another stage.
    pub fn differences(&self, other: &Self) -> Vec<Pos> {
        if self.shares_ground_with(other) {
            return Vec::new();
        }
        self.size()
            .positions()
            .filter(|&pos| self.kind_at(pos).is_some_and(|it| other.kind_at(pos) != Some(it)))
            .collect()
    }

    /// The ground there or, where a load stands, what it covers.
    pub fn bare_ground(&self, pos: Pos) -> Option<&TerrainDef> {
        let ground = self.ground(pos)?;
        let Some(usual) = ground.movable() else { return Some(ground) };
        let under = self.under.get(&pos).copied().or_else(|| self.content.terrain.find(usual))?;
        Some(&self.content.terrain[under])
    }

    pub fn lamp_in_the_way(&self, pos: Pos) -> Option<&Lamp> {
        self.lamps.get(&pos).filter(|lamp| self.content.lights[lamp.kind].blocks_the_way())
    }

    pub fn holds_thief(&self, pos: Pos) -> bool {
        self.ground(pos).is_some_and(TerrainDef::holds_thief)
    }

    /// Whether the thief could stand there, monsters aside.
    pub fn has_room(&self, pos: Pos) -> bool {
        self.holds_thief(pos) && self.lamp_in_the_way(pos).is_none()
    }

    pub fn shuts_out_light(&self, pos: Pos) -> bool {
        self.ground(pos).is_some_and(TerrainDef::shuts_out_light)
    }

    /// What a cell is to the thief, monsters aside. `None` is unknown, or off the map.
    pub fn access(&self, abilities: &Abilities, pos: Pos) -> Option<Access> {
        Some(abilities.access(self.ground(pos)?).blocked_if(self.lamp_in_the_way(pos).is_some()))
    }

    pub fn has_stray_light(&self, pos: Pos) -> bool {
        self.stray_light.contains(&pos)
    }

    pub fn stray_light(&self) -> impl Iterator<Item = Pos> {
        self.stray_light.iter().copied()
    }

    pub fn set_stray_light(&mut self, cells: BTreeSet<Pos>) {
        self.stray_light = Arc::new(cells);
    }

    /// Lets sight through a remembered cell until it next changes.
    pub fn suppose_clear(&mut self, pos: Pos) {
        Arc::make_mut(&mut self.cells).opacity.set(pos, false);
    }

    pub fn set_lamps(&mut self, lamps: &BTreeMap<Pos, Lamp>) {
        if *self.lamps != *lamps {
            let before = std::mem::replace(&mut self.lamps, Arc::new(lamps.clone()));
            before.keys().chain(lamps.keys()).for_each(|&pos| self.refresh(pos));
        }
    }

    pub fn add_rooted(&mut self, pos: Pos) {
        if !self.rooted.contains(&pos) {
            Arc::make_mut(&mut self.rooted).insert(pos);
            self.refresh(pos);
        }
    }

    #[inline]
    pub fn opacity(&self) -> &Opacity {
        &self.cells.opacity
    }

    pub fn lamps(&self) -> &BTreeMap<Pos, Lamp> {
        &self.lamps
    }

    pub fn smoke(&self) -> &BTreeMap<Pos, i32> {
        &self.smoke
    }

    pub fn wedges(&self) -> &BTreeMap<Pos, i32> {
        &self.wedges
    }

    pub fn under(&self) -> &BTreeMap<Pos, Kind<TerrainDef>> {
        &self.under
    }

    pub fn set_under(&mut self, under: BTreeMap<Pos, Kind<TerrainDef>>) {
        self.under = under;
    }

    pub fn move_load(&mut self, from: Pos, to: Pos) {
        let (Some(load), Some(covered)) = (self.kind_at(from), self.kind_at(to)) else { return };
        match self.under.remove(&from) {
            Some(ground) => self.set_terrain(from, ground),
            None => _ = self.transform(from, TerrainDef::movable),
        }
        self.set_terrain(to, load);
        self.under.insert(to, covered);
    }

    pub fn set_terrain(&mut self, pos: Pos, kind: Kind<TerrainDef>) {
        if self.size().contains(pos) {
            let cells = Arc::make_mut(&mut self.cells);
            (cells.terrain[pos], cells.flags[pos].known) = (kind, true);
            self.wedges.remove(&pos);
            self.refresh(pos);
        }
    }

    /// Turns a cell into what its terrain names, if it names anything, and says whether it did.
    pub fn transform(&mut self, pos: Pos, becomes: impl Fn(&TerrainDef) -> Option<&Id>) -> bool {
        let kind = self.ground(pos).and_then(becomes).and_then(|id| self.content.terrain.find(id));
        kind.inspect(|&kind| self.set_terrain(pos, kind)).is_some()
    }

    pub fn set_flaming(&mut self, pos: Pos, flaming: Flaming) {
        if let Some(lamp) = Arc::make_mut(&mut self.lamps).get_mut(&pos) {
            lamp.flaming = flaming;
        }
    }

    pub fn relight_all(&mut self) {
        Arc::make_mut(&mut self.lamps).values_mut().for_each(|lamp| lamp.flaming = Flaming::Burning);
    }

    pub fn add_smoke(&mut self, pos: Pos, turns: i32) {
        self.smoke.insert(pos, turns);
        self.refresh(pos);
    }

    pub fn add_wedge(&mut self, pos: Pos, turns: i32) {
        self.wedges.insert(pos, turns);
        self.refresh(pos);
    }

    /// Lets smoke thin and wedges slip.
    pub fn pass_turn(&mut self) {
        let mut expired = Vec::new();
        for timers in [&mut self.smoke, &mut self.wedges] {
            timers.retain(|&pos, turns| {
                *turns -= 1;
                expired.extend((*turns <= 0).then_some(pos));
                *turns > 0
            });
        }
        expired.into_iter().for_each(|pos| self.refresh(pos));
    }

    #[inline]
    pub fn admits(&self, pos: Pos, gait: Gait) -> bool {
        self.cells.flags.get(pos).is_some_and(|flags| flags.gaits >> gait as u8 & 1 == 1)
    }

    /// Whether a monster can go between two neighbouring cells, opening a door if need be.
    #[inline]
    pub fn can_step(&self, from: Pos, to: Pos, gait: Gait) -> bool {
        self.admits(to, gait) && !self.is_crack(from, to)
    }

    /// Whether two cells touch, with no crack between.
    #[inline]
    pub fn is_beside(&self, a: Pos, b: Pos) -> bool {
        a.steps_to(b) == 1 && !self.is_crack(a, b)
    }

    #[inline]
    pub fn is_cover(&self, pos: Pos) -> bool {
        self.cells.flags.get(pos).is_some_and(|flags| flags.cover)
    }

    #[inline]
    pub fn is_wall(&self, pos: Pos) -> bool {
        self.cells.flags.get(pos).is_some_and(|flags| flags.wall)
    }

    #[inline]
    pub fn resistance(&self, pos: Pos) -> Option<u8> {
        self.cells.flags.get(pos).map(|flags| flags.resistance).filter(|&steps| steps > 0)
    }

    #[inline]
    pub fn is_crack(&self, from: Pos, to: Pos) -> bool {
        is_crack(from, to, |side| self.cells.flags.get(side).is_none_or(|flags| flags.barrier))
    }

    fn refresh(&mut self, pos: Pos) {
        let Some(terrain) = self.ground(pos) else { return };
        let mut flags = CellFlags::of(terrain);
        if self.lamp_in_the_way(pos).is_some() || self.wedges.contains_key(&pos) || self.rooted.contains(&pos)
        {
            flags.gaits = 0;
        }
        let opaque = terrain.is_opaque() || self.smoke.contains_key(&pos);
        let cells = Arc::make_mut(&mut self.cells);
        cells.flags[pos] = flags;
        cells.opacity.set(pos, opaque);
    }
}
