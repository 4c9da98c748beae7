//! The floors of a run, as `floors.ron` describes them. `docs/reference.md` explains each field.

use serde::Deserialize;

use super::files::{self, Reader};
use super::script::{Consequence, Trigger, When};
use super::{Content, Gait, Gold, Id, Num, Perk, Reference, Sort, TerrainDef, Text, Turns};

pub type Percent = Num<0, 100>;
pub type Weight = Num<0, 1000>;
/// A distance across a floor, in cells.
type Span<const LEAST: i32> = Num<LEAST, 200>;
/// Names to draw from, each as often as its weight says.
pub type Table = Vec<(Id, Weight)>;

/// Those that `floors.ron` lists, from 1 to 99 of them, and then any that `floors/` adds.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<FloorDef>")]
pub struct Floors(Vec<FloorDef>);

impl TryFrom<Vec<FloorDef>> for Floors {
    type Error = String;

    fn try_from(floors: Vec<FloorDef>) -> Result<Self, String> {
        match floors.len() {
            1..=99 => Ok(Self(floors)),
            count => Err(format!("a run has from 1 to 99 floors, and this lists {count}")),
        }
    }
}

impl std::ops::Deref for Floors {
    type Target = [FloorDef];

    fn deref(&self) -> &[FloorDef] {
        &self.0
    }
}

impl Floors {
    /// Adds a floor, or replaces the one of that name, and gives its place.
    pub(super) fn define(&mut self, floor: FloorDef) -> usize {
        let index = self.iter().position(|old| old.id() == floor.id()).unwrap_or(self.len());
        self.0.splice(index..self.len().min(index + 1), [floor]);
        index
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Floor", deny_unknown_fields)]
pub struct FloorDef {
    pub name: Text,
    /// Campaigns and twists ask for floors by these, or by the name.
    #[serde(default)]
    pub tags: Vec<Id>,
    #[serde(default)]
    pub about: Text,
    pub size: (Span<12>, Span<12>),
    pub layout: Layout,
    pub palette: Palette,
    #[serde(default)]
    pub patches: Few<Patch>,

    /// Tags or ids of the rooms to choose from, here and in the next three.
    #[serde(default)]
    pub rooms: Vec<Id>,
    #[serde(default)]
    pub halls: Vec<Id>,
    #[serde(default)]
    pub start_rooms: Vec<Id>,
    #[serde(default)]
    pub exit_rooms: Vec<Id>,
    #[serde(default)]
    pub goals: Few<FloorGoal>,
    /// The seed chooses one of these.
    #[serde(default)]
    pub jobs: Vec<Id>,
    /// Tags or ids of the rooms in which the job lies, of those that lead to it, and of those for prizes.
    #[serde(default)]
    pub strongrooms: Vec<Id>,
    #[serde(default)]
    pub defences: Vec<Id>,
    #[serde(default)]
    pub prize_rooms: Vec<Id>,
    /// The same for the rooms in which the defences' weak points are kept.
    #[serde(default)]
    pub posts: Vec<Id>,
    /// How many defences lead to the vault.
    #[serde(default = "usual_approaches")]
    pub approaches: Num<1, 4>,
    /// The stage's prizes are made up to this many from `treasures`.
    #[serde(default)]
    pub prizes: Num<0, 4>,
    #[serde(default)]
    pub treasures: Vec<Id>,
    #[serde(default)]
    pub clock: Vec<TickDef>,
    /// The least and most turns from one tick to the next.
    #[serde(default = "usual_tick_turns")]
    pub tick_turns: (Turns, Turns),
    /// Taking the goal sets off one of these.
    #[serde(default)]
    pub getaways: Vec<Vec<Step>>,
    #[serde(default)]
    pub back_door: Option<BackDoor>,
    #[serde(default)]
    pub hatch: Option<Hatch>,
    #[serde(default)]
    pub caches: Option<Caches>,
    #[serde(default)]
    pub perks: Vec<Perk>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,

    /// Lights are added until this much of the open ground is lit.
    #[serde(default)]
    pub lit_percent: Percent,
    #[serde(default)]
    pub lights: Table,
    /// How many at normal difficulty, counting those who carry a goal.
    #[serde(default)]
    pub monsters: Num<0, 200>,
    #[serde(default)]
    pub watch: Vec<Posting>,
    #[serde(default)]
    pub gold: Gold,
    #[serde(default)]
    pub loot: Table,
    #[serde(default)]
    pub finds: Few<Find>,
    #[serde(default)]
    pub bell: Option<Turns>,
}

fn usual_approaches() -> Num<1, 4> {
    Num::clamped(2)
}

fn usual_tick_turns() -> (Turns, Turns) {
    (Turns::clamped(15), Turns::clamped(25))
}

/// Something that a floor's clock may bring.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename = "Tick", deny_unknown_fields)]
pub struct TickDef {
    /// Which ticks it may be, counted from 1.
    pub on: Vec<Num<1, 20>>,
    /// What is done to the floor beforehand, if it is chosen.
    #[serde(default)]
    pub setup: Vec<Consequence>,
    pub steps: Vec<Step>,
}

/// A way from the vault straight into the room of the exit.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackDoor {
    pub terrain: Id,
    /// Taking the goal sets these off, as well as a getaway.
    #[serde(default)]
    pub steps: Vec<Step>,
}

/// A second way out, from the vault itself, and what leaving by it sets off.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hatch {
    pub terrain: Id,
    #[serde(default)]
    pub foretold: Text,
    #[serde(default)]
    pub then: Vec<Consequence>,
}

/// One thing from each shelf lies in the wall by the start, and he can have one of them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caches {
    pub terrain: Id,
    /// What they all become.
    pub empty: Id,
    pub shelves: Few<Shelf>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shelf {
    pub things: Vec<Id>,
    /// Its price.
    #[serde(default)]
    pub then: Vec<Consequence>,
}

/// A trigger whose event the generator supplies.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    #[serde(default)]
    pub delay: Turns,
    #[serde(default)]
    pub foretold: Text,
    #[serde(default)]
    pub then: Vec<Consequence>,
}

/// A list in which every entry costs a pass over the floor.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Few<T>(Vec<T>);

impl<T> Default for Few<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> TryFrom<Vec<T>> for Few<T> {
    type Error = String;

    fn try_from(entries: Vec<T>) -> Result<Self, String> {
        match entries.len() {
            0..=16 => Ok(Self(entries)),
            count => Err(format!("this list takes at most 16 entries, and has {count}")),
        }
    }
}

impl<T> std::ops::Deref for Few<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Layout {
    /// Rooms that stand apart in the palette's `fill`, joined by trails.
    Scattered {
        /// The space that each room has to itself, roughly.
        spacing: (Span<6>, Span<6>),
        /// The least and most fill on each side of a room.
        margin: (Num<0, 20>, Num<0, 20>),
        /// The rest are clearings.
        rooms_percent: Percent,
        /// Builds a wall round each room.
        #[serde(default)]
        walled: bool,
        trail_width: Num<1, 5>,
        /// At 0 trails run straight.
        #[serde(default)]
        winding: Num<0, 40>,
    },
    /// One building, cut by halls of these widths in turn and then into rooms.
    Building {
        halls: Few<Num<1, 30>>,
        largest_room: (Span<4>, Span<4>),
        /// The wings on each side of the first hall have the same plan.
        #[serde(default)]
        mirrored: bool,
    },
    /// Rings one inside another, round a room that holds the first goal.
    Rings { rings: Few<Ring>, largest_room: (Span<4>, Span<4>) },
}

/// One ring, with its thickness at the sides and at the top and bottom.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Ring {
    Rooms(Span<1>, Span<1>),
    Hall(Span<1>, Span<1>),
}

/// The terrain that the generator builds with.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub ground: Id,
    /// Also the floor's outer edge.
    pub wall: Id,
    pub exit: Id,
    /// What lies between scattered rooms; `ground` if left out.
    #[serde(default)]
    pub fill: Option<Id>,
    /// What joins them; `ground` if left out.
    #[serde(default)]
    pub trail: Option<Id>,
    /// Ways through a wall, for the watch as well as the thief.
    #[serde(default)]
    pub doors: Table,
    /// How many neighbouring rooms are joined though there is already a way round.
    #[serde(default)]
    pub loops_percent: Percent,
    /// Ways through a wall that the watch need not be able to follow.
    #[serde(default)]
    pub shortcuts: Table,
    #[serde(default)]
    pub shortcuts_percent: Percent,
}

/// Terrain laid in blots of noise.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub terrain: Id,
    /// Replaces this, once the trails are dug. If left out, it replaces the fill before they are.
    #[serde(default)]
    pub over: Option<Id>,
    pub percent: Percent,
    /// About how far one blot is from the next.
    pub scale: Span<1>,
}

/// Something to be done before the exit lets the thief out, and the rooms in which to put it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum FloorGoal {
    Take { item: Id, rooms: Vec<Id> },
    Rob { item: Id, from: Id, rooms: Vec<Id> },
    Pull { lever: Id, rooms: Vec<Id> },
}

impl FloorGoal {
    pub fn rooms(&self) -> &[Id] {
        let (Self::Take { rooms, .. } | Self::Rob { rooms, .. } | Self::Pull { rooms, .. }) = self;
        rooms
    }

    pub fn item(&self) -> Option<&Id> {
        match self {
            Self::Take { item, .. } | Self::Rob { item, .. } => Some(item),
            Self::Pull { .. } => None,
        }
    }
}

/// A share of a floor's monsters.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posting {
    pub kind: Id,
    pub weight: Weight,
    #[serde(default)]
    pub duty: Duty,
    /// What is on its belt, if not what its kind holds.
    #[serde(default)]
    pub holds: Option<Vec<Id>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Duty {
    /// Walks a loop through several rooms.
    #[default]
    Patrol,
    /// Walks round one room.
    Round,
    /// Stands still and faces what it guards.
    Post,
    /// Sleeps beside what it should guard.
    Sleep,
}

/// One thing that a floor has only by chance: an item, a tool or a terrain.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Find {
    Pickup { one_of: Vec<Id>, percent: Percent },
    Fixture { terrain: Id, percent: Percent },
}

impl Posting {
    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        std::iter::once((Sort::Monster, &self.kind))
            .chain(self.holds.iter().flatten().map(|held| (Sort::Pickup, held)))
    }
}

impl FloorDef {
    pub fn id(&self) -> Id {
        Id::new(self.name.as_str())
    }

    pub fn answers_to(&self, name: &Id) -> bool {
        self.tags.contains(name) || self.id() == *name
    }

    /// The tags and ids by which it asks for rooms, but for those of its goals.
    pub fn room_names(&self) -> impl Iterator<Item = &Id> {
        let Self { rooms, halls, start_rooms, exit_rooms, strongrooms, defences, prize_rooms, posts, .. } =
            self;
        [rooms, halls, start_rooms, exit_rooms, strongrooms, defences, prize_rooms, posts]
            .into_iter()
            .flatten()
    }

    /// Its triggers, and others that stand for its ticks, getaways, back door, hatch and caches.
    pub fn script(&self) -> Vec<Trigger> {
        let steps = self.clock.iter().flat_map(|tick| &tick.steps).chain(self.getaways.iter().flatten());
        let steps = steps.chain(self.back_door.iter().flat_map(|door| &door.steps));
        let actions = steps.map(|step| &step.then).chain(self.clock.iter().map(|tick| &tick.setup));
        let actions = actions.chain(self.hatch.iter().map(|hatch| &hatch.then));
        let actions = actions.chain(self.shelves().map(|shelf| &shelf.then));
        actions.map(|then| Trigger::once(When::Start, then.clone())).chain(self.triggers.clone()).collect()
    }

    fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.caches.iter().flat_map(|caches| caches.shelves.iter())
    }

    pub fn references(&self) -> Vec<Reference<'_>> {
        fn names(sort: Sort, table: &Table) -> impl Iterator<Item = Reference<'_>> {
            table.iter().map(move |(id, _)| (sort, id))
        }
        let Palette { ground, wall, exit, fill, trail, doors, shortcuts, .. } = &self.palette;
        let laid = self.patches.iter().flat_map(|patch| patch.over.iter().chain([&patch.terrain]));
        let terrain = [ground, wall, exit].into_iter().chain(fill).chain(trail).chain(laid);
        let terrain = terrain.chain(self.back_door.iter().map(|door| &door.terrain));
        let terrain = terrain.chain(self.hatch.iter().map(|hatch| &hatch.terrain));
        let terrain = terrain.chain(self.caches.iter().flat_map(|caches| [&caches.terrain, &caches.empty]));
        let mut all: Vec<_> = terrain.map(|id| (Sort::Terrain, id)).collect();
        all.extend(names(Sort::Terrain, doors).chain(names(Sort::Terrain, shortcuts)));
        all.extend(names(Sort::Light, &self.lights).chain(names(Sort::Item, &self.loot)));
        let cached = self.shelves().flat_map(|shelf| &shelf.things);
        all.extend(self.treasures.iter().chain(cached).map(|id| (Sort::Pickup, id)));
        all.extend(
            self.room_names()
                .chain(self.goals.iter().flat_map(FloorGoal::rooms))
                .map(|tag| (Sort::Room, tag)),
        );
        for floor_goal in self.goals.iter() {
            all.extend(floor_goal.item().map(|item| (Sort::Item, item)));
            match floor_goal {
                FloorGoal::Take { .. } => {}
                FloorGoal::Rob { from, .. } => all.push((Sort::Monster, from)),
                FloorGoal::Pull { lever, .. } => all.push((Sort::Terrain, lever)),
            }
        }
        all.extend(
            self.watch
                .iter()
                .flat_map(Posting::references)
                .chain(self.jobs.iter().map(|job| (Sort::Job, job))),
        );
        for find in self.finds.iter() {
            match find {
                Find::Pickup { one_of, .. } => all.extend(one_of.iter().map(|id| (Sort::Pickup, id))),
                Find::Fixture { terrain, .. } => all.push((Sort::Terrain, terrain)),
            }
        }
        all
    }

    /// Reports terrain that cannot do the job that the floor gives it.
    pub(super) fn check(&self, content: &Content, span: files::Span, reader: &mut Reader) {
        let mut require = |field, id: &Id, can: fn(&TerrainDef) -> bool, lack| {
            if content.terrain.find(id).is_some_and(|kind| !can(&content.terrain[kind])) {
                let (outline, is_it) = (reader.outline(), |written: &str| Id::new(written) == *id);
                let field = outline.site(span, field);
                reader.error(
                    outline.find_string(field, &[], &is_it).unwrap_or(field),
                    format!("\"{id}\" {lack}"),
                );
            }
        };
        let palette = &self.palette;
        for ground in palette.trail.iter().chain([&palette.ground]) {
            require("palette", ground, TerrainDef::is_ground, "is not plain ground that anyone can stand on");
        }
        for (door, _) in &palette.doors {
            require("palette", door, |door| door.admits(Gait::Walks), "is no way through for a guard");
        }
        let hatch = self.hatch.iter().map(|hatch| ("hatch", &hatch.terrain));
        for (field, exit) in hatch.chain([("palette", &palette.exit)]) {
            require(field, exit, |exit| exit.is_exit() && exit.holds_thief(), "is not an exit");
        }
        for cache in self.caches.iter().flat_map(|caches| [&caches.terrain, &caches.empty]) {
            require("caches", cache, TerrainDef::is_wall, "would leave a hole in the wall");
        }
        for floor_goal in self.goals.iter() {
            if let FloorGoal::Pull { lever, .. } = floor_goal {
                require("goals", lever, |lever| lever.lever().is_some(), "is not a lever");
            }
        }
    }

    /// Reports what an author should mend, though a game that has already begun can go on with it.
    pub(super) fn review(&self, span: files::Span, reader: &mut Reader) {
        let carriers =
            self.goals.iter().filter(|floor_goal| matches!(floor_goal, FloorGoal::Rob { .. })).count();
        let idle = [
            ("monsters", "watch", self.monsters.get() as usize > carriers && self.watch.is_empty()),
            ("gold", "loot", self.gold.get() > 0 && self.loot.is_empty()),
            ("lit_percent", "lights", self.lit_percent.get() > 0 && self.lights.is_empty()),
        ];
        for (field, list, _) in idle.into_iter().filter(|&(.., is_idle)| is_idle) {
            let message = format!("`{field}` does nothing without a list of `{list}`");
            reader.report(super::Severity::Warning, reader.outline().site(span, field), message);
        }
    }
}
