//! A floor before anyone has moved: what a map file and the generator both give.

use super::script::{Consequence, Place, Script};
use super::{
    Content, Id, ItemDef, Kind, LightDef, MonsterDef, Perk, Prose, TalentDef, TerrainDef, Text, ThiefDef,
    ToolDef,
};
use crate::grid::{Area, Dir, Grid, Pos};

#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    pub name: Text,
    /// A sentence or two that set the scene.
    pub about: Text,
    /// Shown before the first turn, and after the last.
    pub briefing: Prose,
    pub ending: Prose,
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
    pub bonus: Vec<Bonus>,
    /// Where the goal is said to be, if the thief knows it only roughly.
    pub rumour: Option<Pos>,
    pub script: Script,
    pub hints: Vec<Hint>,
    /// What the thief brings to a lone map. `None` is the kit in the rules.
    pub kit: Option<Vec<Kind<ToolDef>>>,
    pub talents: Vec<Kind<TalentDef>>,
    /// Changes to the thief's rules on this floor alone.
    pub perks: Vec<Perk>,
    pub thief: Option<Kind<ThiefDef>>,
    /// The file that it is played from, which keeps its saved games apart from those of a namesake.
    pub origin: Text,
    /// Turns between changes of the watch. `None` is the figure in the rules, and 0 is never.
    pub bell: Option<i32>,
    pub puzzle: Option<Puzzle>,
}

/// What makes a map a puzzle: the thief knows all of it, has one use of each entry in its kit, and may not be seen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzle {
    /// In turns.
    pub par: i32,
    /// No way is shorter than par.
    pub is_proved: bool,
    /// Hints, from the first to be given.
    pub ideas: Vec<Text>,
    /// A way to solve it as a list of moves, or nothing.
    pub answer: Text,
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
            puzzle: None,
            briefing: Prose::default(),
            ending: Prose::default(),
            bonus: Vec::new(),
            rumour: None,
            script: Script::default(),
            perks: Vec::new(),
            thief: None,
            origin: Text::default(),
        }
    }

    pub fn place(&self, name: &Id) -> Option<Place> {
        self.script.place(name, self.terrain.size())
    }

    /// The rectangles whose terrain its triggers can change.
    pub fn rebuilt(&self) -> impl Iterator<Item = Area> {
        let places = self.script.consequences().filter_map(|consequence| match consequence {
            Consequence::Terrain(place, _) | Consequence::Change(place, ..) => self.place(place),
            _ => None,
        });
        places.flat_map(Place::into_areas)
    }

    /// What its triggers can give, put down, or bring on a belt.
    pub fn promised(&self, content: &Content) -> Vec<Pickup> {
        let belt = |kind: &Id, holds: &Option<Vec<Id>>| {
            holds
                .clone()
                .or_else(|| Some(content.monsters[content.monsters.find(kind)?].holds.clone()))
                .unwrap_or_default()
        };
        let ids = self.script.consequences().flat_map(|consequence| match consequence {
            Consequence::Give(id) | Consequence::Put(_, id) => vec![id.clone()],
            Consequence::Spawn(monster) => belt(&monster.kind, &monster.holds),
            Consequence::Send(patrol) => belt(&patrol.kind, &patrol.holds),
            _ => Vec::new(),
        });
        ids.filter_map(|id| content.pickup(&id)).collect()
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
    /// What triggers and goals call it.
    pub name: Option<Id>,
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Repose {
    #[default]
    Awake,
    Asleep,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Take one of this item, from the ground or a belt.
    Take(Kind<ItemDef>),
    /// Steal loot worth this much on this floor.
    Steal(i32),
    /// Pull any lever.
    PullLever,
    Reach(Id),
    /// Bring the monster of this name to the exit.
    Escort(Id),
    Count {
        counter: Id,
        to: i32,
        text: Text,
    },
    /// Never be hunted.
    Unseen,
    NoKnockOuts,
    Within(i32),
}

impl Goal {
    /// Whether it holds until it is broken.
    pub fn is_restraint(&self) -> bool {
        matches!(self, Self::Unseen | Self::NoKnockOuts | Self::Within(_))
    }
}

/// A goal that the thief may ignore. It pays as he leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bonus {
    pub goal: Goal,
    pub gold: i32,
}

/// Advice, shown while the thief is within `radius` steps of `at`. Where several apply, the nearest wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    pub at: Pos,
    pub radius: i32,
    /// May name a command in braces, such as `{dash}`, which the screen replaces with its key.
    pub text: Text,
}
