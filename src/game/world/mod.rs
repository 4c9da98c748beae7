//! The truth of one floor. Only the rules, saves and tests read it: screens and bots get a `PlayerView`.

mod crowd;
mod monster;
mod script;
mod stage;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

pub use crowd::{Crowd, MonsterId};
pub use monster::{Beat, Cause, Evidence, Mind, Monster, Route, Tag, Timers};
pub use script::{Holdings, ScriptState, Verdict};
pub use stage::{Flaming, Lamp, Stage};

pub use super::senses::Ward;
use super::{Thief, Vision};
use crate::content::script::{Consequence, Place, builtin};
use crate::content::{
    Blueprint, Bonus, Content, Gait, Goal, Habit, Hint, Id, Kind, LightDef, Pickup, Prose, Seed, TerrainDef,
    Text, ToolDef,
};
use crate::grid::{Area, Pos};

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
    pub script: ScriptState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FloorTally {
    pub turns: i32,
    pub glimpses: i32,
    /// Hunts begun while nobody was hunting.
    pub alarms: i32,
    pub knockouts: i32,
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
    pub opening: Prose,
    pub closing: Prose,
    pub bonus: Vec<Bonus>,
    /// The places at which a solid thing can be worked by hand.
    pub handles: Vec<Area>,
    /// The places where a trigger may open a wall, so that the forecast does not count on them to block sight.
    pub shifting: Vec<Area>,
    /// The names of the thief, the campaign, the floor and its twist.
    pub circumstances: Vec<Id>,
    pub origin: Text,
    /// The bell brings no more patrols.
    pub has_no_reliefs: bool,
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
    Sounds {
        loudness: i32,
    },
    Shines(Kind<LightDef>),
    /// When its time is up, the tool's effects go on from this one.
    Waits {
        effect: usize,
    },
}

impl Device {
    pub fn light(&self) -> Option<Kind<LightDef>> {
        match self.works {
            Works::Shines(light) => Some(light),
            Works::Sounds { .. } | Works::Waits { .. } => None,
        }
    }
}

impl Briefing {
    /// Whether an exit would let this thief out.
    pub fn may_leave(&self, thief: &Thief) -> bool {
        self.objective.iter().all(|goal| thief.has_done(goal))
    }

    /// The objective, and then the bonuses.
    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.objective.iter().chain(self.bonus.iter().map(|bonus| &bonus.goal))
    }

    pub fn of(content: &Content, blueprint: &Blueprint, bell: i32, seed: Seed, floor: u8) -> Self {
        let script = &blueprint.script;
        let places = |ids: BTreeSet<&Id>| {
            ids.into_iter().filter_map(|id| blueprint.place(id)).flat_map(Place::into_areas).collect()
        };
        let lasts = |def: &TerrainDef| def.is_opaque() && !def.can_change();
        let blocks = |id: &Id| content.terrain.find(id).map(|kind| lasts(&content.terrain[kind]));
        let shifting = script.consequences().filter_map(|consequence| match consequence {
            Consequence::Terrain(place, to) => (blocks(to) == Some(false)).then_some(place),
            Consequence::Change(place, from, _) => (blocks(from) == Some(true)).then_some(place),
            _ => None,
        });
        Self {
            name: blueprint.name.clone(),
            about: blueprint.about.clone(),
            objective: blueprint.objective.clone(),
            hints: blueprint.hints.clone(),
            bell,
            seed,
            floor,
            opening: blueprint.briefing.clone(),
            closing: blueprint.ending.clone(),
            bonus: blueprint.bonus.clone(),
            handles: places(script.handles().collect()),
            shifting: places(shifting.collect()),
            circumstances: Vec::new(),
            origin: blueprint.origin.clone(),
            has_no_reliefs: false,
        }
    }

    /// Nobody can foresee where a relief will come on, which goes by the seed.
    pub fn as_imagined(&self) -> Self {
        Self { seed: Seed::default(), has_no_reliefs: true, ..self.clone() }
    }

    /// The monster in the part that the goals give it: one to be escorted waits, and one to be shadowed is never
    /// lost from view.
    pub fn cast(&self, mut monster: Monster, content: &Content) -> Monster {
        for goal in self.goals() {
            let is_it =
                |name: &Id| monster.name.as_ref() == Some(name) || content.monsters[monster.kind].id == *name;
            match goal {
                Goal::Escort(name) if is_it(name) => monster.ward = Some(Ward::Waiting),
                Goal::Count { counter, .. } if is_it(counter) => monster.marked = true,
                _ => {}
            }
        }
        monster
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
        let mut script = blueprint.script.clone();
        if !script.triggers.is_empty() || briefing.goals().any(|goal| matches!(goal, Goal::Reach(_))) {
            let exit = blueprint
                .terrain
                .iter()
                .find(|&(_, &kind)| content.terrain[kind].is_exit())
                .map(|(at, _)| at);
            for (name, at) in [(builtin::START, blueprint.start), (builtin::EXIT, exit)] {
                if let Some(at) = at {
                    script.places.entry(Id::new(name)).or_insert(Place::cell(at));
                }
            }
        }
        Self {
            vision,
            crowd: Crowd::new(
                blueprint
                    .monsters
                    .iter()
                    .map(|placed| briefing.cast(Monster::new(&content, placed), &content))
                    .collect(),
            ),
            briefing: Arc::new(briefing),
            script: ScriptState::new(script),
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

    #[inline]
    pub fn content(&self) -> &Content {
        self.stage.content()
    }

    #[inline]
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
        match self.script.verdict {
            Some(Verdict::Won) => true,
            Some(Verdict::Lost(_)) => false,
            None => {
                self.stage.ground(self.thief.pos).is_some_and(|ground| ground.is_exit())
                    && self.briefing.may_leave(&self.thief)
            }
        }
    }

    pub fn nearest_terrain(&self, wanted: fn(&TerrainDef) -> bool) -> Option<Pos> {
        let fits: Vec<_> = self.content().terrain.iter().map(|(_, def)| wanted(def)).collect();
        let cells = self.stage.terrain().iter().filter(|(_, kind)| fits[kind.index()]);
        cells.map(|(pos, _)| pos).min_by_key(|pos| pos.distance_squared(self.thief.pos))
    }

    /// Whether light falls on a cell from anywhere but a lamp.
    pub fn has_ambient_light(&self, pos: Pos, turn: i32) -> bool {
        self.stage.has_stray_light(pos) || self.thief.lightning_in(self.content(), turn) == Some(0)
    }

    /// Those next to a cell whom a thief can hide beside.
    pub fn throng_beside(&self, pos: Pos) -> impl Iterator<Item = &Monster> {
        let beside = pos.neighbours().filter_map(|at| Some(&self.crowd[self.crowd.standing_at(at)?]));
        beside.filter(|monster| self.content().monsters[monster.kind].has(&Habit::Throngs))
    }
}
