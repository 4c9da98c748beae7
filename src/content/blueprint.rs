//! A floor before anyone has moved: what a map file and the generator both give.

use super::{ItemDef, Kind, LightDef, MonsterDef, TalentDef, TerrainDef, Text, ToolDef};
use crate::grid::{Dir, Grid, Pos};

#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    pub name: Text,
    /// A sentence or two that set the scene.
    pub about: Text,
    pub terrain: Grid<Kind<TerrainDef>>,
    /// Needed to play, but not to look at a map.
    pub start: Option<Pos>,
    /// At most one to a cell.
    pub lights: Vec<PlacedLight>,
    pub items: Vec<(Pos, Pickup)>,
    /// At most one to a cell.
    pub monsters: Vec<PlacedMonster>,
    /// All of these must be done before the exit lets the thief out.
    pub objective: Vec<Goal>,
    pub hints: Vec<Hint>,
    /// What the thief brings to a lone map. `None` is the kit in the rules.
    pub kit: Option<Vec<Kind<ToolDef>>>,
    pub talents: Vec<Kind<TalentDef>>,
    /// Turns between changes of the watch. `None` is the figure in the rules, and 0 is never.
    pub bell: Option<i32>,
}

impl Blueprint {
    /// This ground with nothing on it.
    pub fn bare(terrain: Grid<Kind<TerrainDef>>) -> Self {
        Self {
            name: Text::default(),
            about: Text::default(),
            terrain,
            start: None,
            lights: Vec::new(),
            items: Vec::new(),
            monsters: Vec::new(),
            objective: Vec::new(),
            hints: Vec::new(),
            kit: None,
            talents: Vec::new(),
            bell: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedLight {
    pub kind: Kind<LightDef>,
    pub at: Pos,
}

/// Something that the thief takes by stepping on it, or from a pocket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pickup {
    Item(Kind<ItemDef>),
    Tool(Kind<ToolDef>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedMonster {
    pub kind: Kind<MonsterDef>,
    pub at: Pos,
    pub facing: Dir,
    /// Waypoints, walked in order and round again by the shortest way, with a pause at each.
    /// With none, the monster keeps its post.
    pub patrol: Vec<Pos>,
    /// What is on its belt. `None` is what its kind holds.
    pub holds: Option<Vec<Pickup>>,
    pub state: Repose,
}

/// How a monster starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub enum Repose {
    #[default]
    Awake,
    Asleep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Take one of this item, from the ground or a belt.
    Take(Kind<ItemDef>),
    /// Steal loot worth this much on this floor.
    Steal(i32),
    /// Pull any lever.
    PullLever,
}

/// Advice, shown while the thief is within `radius` steps of `at`. Where several apply, the nearest wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    pub at: Pos,
    pub radius: i32,
    /// May name a command in braces, such as `{dash}`, which the screen replaces with its key.
    pub text: Text,
}
