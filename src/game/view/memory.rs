//! What the thief remembers. Only looking changes it, so it goes stale out of sight.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::{
    Abilities, Access, Content, Kind, LightDef, MonsterDef, Pickup, Prose, TerrainDef, is_crack,
};
use crate::game::world::{Evidence, Lamp, Monster, Tag};
use crate::game::{Means, Pose, Risk, Stance};
use crate::grid::{Grid, Pos, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memory {
    /// `None` is unknown.
    pub cells: Grid<Option<Recalled>>,
    /// Lights with a body.
    pub lamps: BTreeMap<Pos, Lamp>,
    pub items: BTreeMap<Pos, Vec<Pickup>>,
    /// What he last saw amiss.
    pub evidence: BTreeMap<Pos, Evidence>,
    /// He has left something on this floor that would start a search, such as an empty shelf.
    pub left_traces: bool,
    /// Every monster that he has seen, in the order of their tags.
    pub acquaintances: Vec<KnownMonster>,
    pub sighting: Option<Sighting>,
    /// Where he last was when a hunter had him in sight, and on which turn.
    pub last_hunted: Option<(Pos, i32)>,
    /// He cased the floor beforehand: where each goal was at the start, and the nearest way out.
    pub leads: Vec<Option<Pos>>,
    pub exit: Option<Pos>,
    /// Where the goal is said to be, until he has been there.
    pub rumour: Option<Pos>,
    /// What he has read on this floor.
    pub notes: Vec<Prose>,
    /// The places of the hints that he has been given.
    pub advised: BTreeSet<Pos>,
    /// The triggers that he knows of, by their places in the script.
    pub wiring: BTreeSet<usize>,
    /// The turn on which one that he did not know of last spoke.
    pub last_told: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recalled {
    pub terrain: Kind<TerrainDef>,
    /// By a light that he did not see being carried.
    pub lit: bool,
    /// Otherwise he knows it only from a plan of the floor.
    pub seen: bool,
}

/// A monster as last seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownMonster {
    pub kind: Kind<MonsterDef>,
    pub pose: Pose,
    pub stance: Stance,
    pub holds: Vec<Pickup>,
    pub turn: i32,
    /// The cells that he has watched it walk while calm.
    pub patrol: BTreeSet<Pos>,
    pub study: Option<Study>,
    /// `None` once he has lost track of it.
    pub image: Option<Image>,
    /// Every cell that it could be in, for a few turns after it left view.
    pub whereabouts: Vec<Pos>,
}

/// How much of a monster's round he has watched.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Study {
    pub stops: BTreeSet<Pos>,
    pub last_stop: Option<Pos>,
    /// He knows its schedule.
    pub complete: bool,
}

/// A monster as the thief pictures it. Out of view it goes on by the real rules, over the floor that he remembers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub monster: Monster,
    /// Its beat is the true one, and nothing has thrown it off. Otherwise it is a guess.
    pub on_schedule: bool,
    /// The turn on which he last saw or heard it.
    pub traced: i32,
}

/// The answer to "why was I seen?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub turn: i32,
    pub by: Kind<MonsterDef>,
    pub from: Pose,
    pub at: Pos,
    pub risk: Risk,
    pub means: Means,
    pub lit: bool,
    /// The light that fell on him and where it was, if he could see it.
    pub light: Option<(Kind<LightDef>, Pos)>,
}

impl Memory {
    pub fn blank(size: Size) -> Self {
        Self {
            cells: Grid::filled(size, None),
            lamps: BTreeMap::new(),
            items: BTreeMap::new(),
            evidence: BTreeMap::new(),
            left_traces: false,
            acquaintances: Vec::new(),
            sighting: None,
            last_hunted: None,
            leads: Vec::new(),
            exit: None,
            rumour: None,
            notes: Vec::new(),
            advised: BTreeSet::new(),
            wiring: BTreeSet::new(),
            last_told: None,
        }
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> Option<Recalled> {
        *self.cells.get(pos)?
    }

    #[inline]
    pub fn ground<'a>(&self, content: &'a Content, pos: Pos) -> Option<&'a TerrainDef> {
        self.at(pos).map(|cell| &content.terrain[cell.terrain])
    }

    /// What a cell is to him, monsters aside. `None` is unknown.
    #[inline]
    pub fn access(&self, abilities: &Abilities, pos: Pos) -> Option<Access> {
        Some(
            abilities
                .access(self.ground(abilities.content, pos)?)
                .blocked_if(self.has_lamp_in_the_way(abilities.content, pos)),
        )
    }

    pub(super) fn has_lamp_in_the_way(&self, content: &Content, pos: Pos) -> bool {
        self.lamps.get(&pos).is_some_and(|lamp| content.lights[lamp.kind].blocks_the_way())
    }

    /// Whether the thief could stand there, monsters aside.
    pub fn has_room(&self, content: &Content, pos: Pos) -> bool {
        self.ground(content, pos).is_some_and(TerrainDef::holds_thief)
            && !self.has_lamp_in_the_way(content, pos)
    }

    pub fn is_crack(&self, content: &Content, from: Pos, to: Pos) -> bool {
        is_crack(from, to, |side| self.ground(content, side).is_some_and(TerrainDef::is_barrier))
    }

    /// The same, or it would be if the cells that he has not seen were walls.
    pub fn may_be_crack(&self, content: &Content, from: Pos, to: Pos) -> bool {
        is_crack(from, to, |side| self.ground(content, side).is_none_or(TerrainDef::is_barrier))
    }

    pub fn known_monster(&self, tag: Tag) -> Option<&KnownMonster> {
        self.acquaintances.get(tag.0)
    }
}
