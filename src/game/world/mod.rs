//! The truth of one floor. Only the rules, saves and tests read it: screens and bots get a `PlayerView`.

mod crowd;
mod monster;
mod stage;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub use crowd::{Crowd, MonsterId};
pub use monster::{Beat, Cause, Evidence, Mind, Monster, Route, Timers};
pub use stage::{Flaming, Lamp, Stage};

use super::{FloorTally, Thief, Vision};
use crate::content::{Blueprint, Content, Gait, Goal, Hint, Kind, LightDef, Pickup, Seed, Text, ToolDef};
use crate::grid::Pos;

#[derive(Clone, Debug)]
pub struct World {
    pub briefing: Arc<Briefing>,
    pub vision: Vision,
    pub stage: Stage,
    pub thief: Thief,
    pub crowd: Crowd,
    pub items: BTreeMap<Pos, Vec<Pickup>>,
    pub devices: Vec<Device>,
    /// What is amiss, until a monster takes it up.
    pub evidence: BTreeMap<Pos, Evidence>,
    /// Where the thief stood on each recent turn, latest first, or `None` where he left no scent.
    pub trail: VecDeque<Option<Pos>>,
    /// Turns until he leaves a scent again.
    pub washed: i32,
    pub tally: FloorTally,
}

/// What never changes on a floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Briefing {
    pub name: Text,
    pub about: Text,
    pub objective: Vec<Goal>,
    pub hints: Vec<Hint>,
    /// Turns between changes of the watch, or 0 for never.
    pub bell: i32,
    /// With the floor's number, it decides where searchers look.
    pub seed: Seed,
    /// From 1.
    pub floor: u8,
}

/// Something that a tool left working on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Device {
    pub at: Pos,
    pub tool: Kind<ToolDef>,
    pub works: Works,
    pub turns: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Works {
    Sounds { loudness: i32 },
    Shines(Kind<LightDef>),
}

impl Device {
    pub fn light(&self) -> Option<Kind<LightDef>> {
        match self.works {
            Works::Shines(light) => Some(light),
            Works::Sounds { .. } => None,
        }
    }
}

impl Briefing {
    /// Whether an exit would let this thief out.
    pub fn may_leave(&self, thief: &Thief) -> bool {
        self.objective.iter().all(|&goal| thief.has_done(goal))
    }

    pub fn of(blueprint: &Blueprint, bell: i32, seed: Seed, floor: u8) -> Self {
        Self {
            name: blueprint.name.clone(),
            about: blueprint.about.clone(),
            objective: blueprint.objective.clone(),
            hints: blueprint.hints.clone(),
            bell,
            seed,
            floor,
        }
    }
}

impl World {
    /// Where the thief is put when the monsters are to play alone.
    pub const OFFSTAGE: Pos = Pos::new(-1000, -1000);

    /// The floor as drawn, before any monster has chosen its first step.
    pub fn new(
        content: Arc<Content>,
        blueprint: &Blueprint,
        briefing: Briefing,
        thief: Thief,
        vision: Vision,
    ) -> Self {
        let burning = |kind| Lamp { kind, flaming: Flaming::Burning };
        let lamps = blueprint.lights.iter().map(|light| (light.at, burning(light.kind))).collect();
        let rooted =
            blueprint.monsters.iter().filter(|placed| content.monsters[placed.kind].gait == Gait::Rooted);
        let rooted = rooted.map(|placed| placed.at).collect();
        let mut items = BTreeMap::<Pos, Vec<Pickup>>::new();
        for &(at, pickup) in &blueprint.items {
            items.entry(at).or_default().push(pickup);
        }
        Self {
            briefing: Arc::new(briefing),
            vision,
            crowd: Crowd::new(
                blueprint.monsters.iter().map(|placed| Monster::new(&content, placed)).collect(),
            ),
            stage: Stage::new(content, blueprint.terrain.clone(), lamps, rooted),
            thief,
            items,
            devices: Vec::new(),
            evidence: BTreeMap::new(),
            trail: VecDeque::new(),
            washed: 0,
            tally: FloorTally::default(),
        }
    }

    pub fn content(&self) -> &Content {
        self.stage.content()
    }

    pub fn turn(&self) -> i32 {
        self.tally.turns
    }

    /// Whether a door could swing shut on this cell.
    pub fn is_vacant(&self, pos: Pos) -> bool {
        self.thief.pos != pos
            && !self.items.contains_key(&pos)
            && self.crowd.all().iter().all(|monster| monster.pose.pos != pos)
    }

    /// Shuts an open door, unless something is in it, and says whether it did.
    pub fn shut(&mut self, pos: Pos) -> bool {
        let open = self.stage.ground(pos).is_some_and(|ground| ground.closes().is_some());
        let shut = open && self.is_vacant(pos) && self.stage.transform(pos, |door| door.closes());
        if shut {
            self.evidence.remove(&pos);
        }
        shut
    }

    pub fn relight(&mut self, pos: Pos) {
        self.stage.set_flaming(pos, Flaming::Burning);
        self.evidence.remove(&pos);
    }

    pub fn has_escaped(&self) -> bool {
        self.stage.ground(self.thief.pos).is_some_and(|ground| ground.is_exit())
            && self.briefing.may_leave(&self.thief)
    }
}
