//! The one movement model. [`Abilities::access`] says what a terrain is to the thief, and the functions here
//! say where he can go over such cells. Turns, travel, the bots, the checker and the generator all ask them,
//! each of its own knowledge of the floor, so a new way of moving is added here alone.

use super::{Content, Gait, ItemDef, Kind, Passage, Perk, TalentDef, TerrainDef, TerrainTrait};
use crate::grid::{Dir, Pos};

/// What a cell is to whoever is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Open,
    /// Entered by opening it, and a barrier until then.
    Door,
    Vault,
    Gap,
    /// Nobody enters it, but one can pass it diagonally.
    Obstacle,
    Barrier,
}

impl Access {
    pub fn for_monster(gait: Gait, terrain: &TerrainDef) -> Self {
        match (terrain.admits(gait), terrain.is_barrier()) {
            (true, false) => Self::Open,
            (true, true) => Self::Door,
            (false, false) => Self::Obstacle,
            (false, true) => Self::Barrier,
        }
    }

    /// The same cell with something standing in it.
    #[inline]
    pub fn blocked_if(self, is_blocked: bool) -> Self {
        match (is_blocked, self.is_barrier()) {
            (false, _) => self,
            (true, false) => Self::Obstacle,
            (true, true) => Self::Barrier,
        }
    }

    #[inline]
    pub fn can_enter(self) -> bool {
        matches!(self, Self::Open | Self::Door)
    }

    #[inline]
    pub fn is_barrier(self) -> bool {
        matches!(self, Self::Door | Self::Vault | Self::Barrier)
    }
}

/// All of a thief that bears on where he can go.
#[derive(Clone, Copy)]
pub struct Abilities<'a> {
    pub content: &'a Content,
    pub keys: &'a [Kind<ItemDef>],
    pub dash_cells: i32,
    pub climbs: bool,
    /// For planning: he is willing to spend a tool on a lock.
    pub picks_locks: bool,
    /// For planning: the gates have risen, though the ground asked about may still show them.
    pub gates_raised: bool,
}

impl<'a> Abilities<'a> {
    pub fn new(content: &'a Content, talents: &[Kind<TalentDef>], keys: &'a [Kind<ItemDef>]) -> Self {
        let perks = talents.iter().flat_map(|&talent| &content.talents[talent].perks);
        Self::with_perks(content, perks.copied(), keys)
    }

    pub fn with_perks(
        content: &'a Content,
        perks: impl Iterator<Item = Perk>,
        keys: &'a [Kind<ItemDef>],
    ) -> Self {
        let (mut dash_cells, mut can_dash, mut climbs) = (content.rules.dash_cells.get(), true, false);
        perks.for_each(|perk| match perk {
            Perk::LongDash(cells) => dash_cells = dash_cells.saturating_add(cells.get()),
            Perk::NoDash => can_dash = false,
            Perk::Climbs => climbs = true,
            _ => {}
        });
        dash_cells *= i32::from(can_dash);
        Self { content, keys, dash_cells, climbs, picks_locks: false, gates_raised: false }
    }

    #[inline]
    pub fn access(&self, terrain: &TerrainDef) -> Access {
        match terrain.passage {
            Passage::Open | Passage::Crawl => Access::Open,
            Passage::Vault => Access::Vault,
            Passage::Gap => Access::Gap,
            Passage::Solid if self.opening(terrain).is_some() => Access::Door,
            Passage::Solid if self.gates_raised && terrain.gate().is_some() => Access::Open,
            Passage::Solid if self.picks_locks && terrain.lock().is_some() => Access::Door,
            Passage::Solid if self.can_climb(terrain) => Access::Vault,
            Passage::Solid => Access::Barrier,
        }
    }

    #[inline]
    pub fn can_climb(&self, terrain: &TerrainDef) -> bool {
        self.climbs
            && terrain.passage == Passage::Solid
            && !terrain.can_change()
            && !terrain.has(&TerrainTrait::Sheer)
    }

    /// What a door becomes when he walks into it, if he can open it by hand or with a key.
    pub fn opening(&self, door: &TerrainDef) -> Option<Kind<TerrainDef>> {
        let holds = |key| self.content.items.find(key).is_some_and(|key| self.keys.contains(&key));
        let unlocked = || door.lock().filter(|(key, _)| holds(key)).map(|(_, opened)| opened);
        let opened = self.content.terrain.find(door.opens().or_else(unlocked)?)?;
        self.content.terrain[opened].holds_thief().then_some(opened)
    }
}

/// Whether a step between neighbouring cells would squeeze diagonally between two barriers.
#[inline]
pub fn is_crack(from: Pos, to: Pos, is_barrier: impl Fn(Pos) -> bool) -> bool {
    from.x != to.x
        && from.y != to.y
        && is_barrier(Pos::new(from.x, to.y))
        && is_barrier(Pos::new(to.x, from.y))
}

/// Where a step leads: to the next cell, or over it in a vault.
#[inline]
pub fn step(access: impl Fn(Pos) -> Access, from: Pos, dir: Dir) -> Option<Pos> {
    let to = from.step(dir);
    match access(to) {
        Access::Open | Access::Door => (!is_crack(from, to, |side| access(side).is_barrier())).then_some(to),
        Access::Vault => {
            Some(to.step(dir)).filter(|&beyond| !dir.is_diagonal() && access(beyond) == Access::Open)
        }
        Access::Gap | Access::Obstacle | Access::Barrier => None,
    }
}

/// The cells on which a dash could end, nearest first. It does end on the last.
#[inline]
pub fn dash(
    access: impl Fn(Pos) -> Access + Copy,
    from: Pos,
    dir: Dir,
    cells: i32,
) -> impl Iterator<Item = Pos> {
    let onward = move |&pos: &Pos| {
        let next = pos.step(dir);
        let is_clear = matches!(access(next), Access::Open | Access::Gap);
        (is_clear && !is_crack(pos, next, |side| access(side).is_barrier())).then_some(next)
    };
    let run = std::iter::successors(onward(&from), onward).take(cells as usize);
    run.skip(1).filter(move |&pos| access(pos) == Access::Open)
}

/// The nearest cell that any move this way reaches: a step, or else a dash over a gap.
#[inline]
pub fn step_or_leap(
    access: impl Fn(Pos) -> Access + Copy,
    from: Pos,
    dir: Dir,
    dash_cells: i32,
) -> Option<Pos> {
    if access(from.step(dir)) == Access::Gap {
        dash(access, from, dir, dash_cells).next()
    } else {
        step(access, from, dir)
    }
}
