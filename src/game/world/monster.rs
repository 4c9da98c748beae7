//! One monster's body and state of mind.

use crate::content::script::builtin;
use crate::content::{Content, Id, Kind, LightDef, MonsterDef, Pickup, PlacedMonster, Repose};
use crate::game::{Demeanour, Pose, Stance, Ward};
use crate::grid::{Dir, Pos};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Monster {
    pub kind: Kind<MonsterDef>,
    pub pose: Pose,
    /// The step and facing to which it is committed for the coming turn.
    pub next: Pose,
    pub mind: Mind,
    pub beat: Beat,
    pub route: Option<Route>,
    pub holds: Vec<Pickup>,
    pub timers: Timers,
    /// Turns for which it has wanted to move and could not.
    pub held_up: i32,
    pub moved: bool,
    pub wary: bool,
    pub contact: bool,
    pub aiming: bool,
    /// Its own light is out until the watch changes.
    pub doused: bool,
    /// The thief sees it through walls.
    pub marked: bool,
    /// The number by which the thief knows it, once he has seen it.
    pub tag: Option<Tag>,
    pub name: Option<Id>,
    pub ward: Option<Ward>,
}

/// Monsters are numbered as the thief first sees them, which tells nothing of how many there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mind {
    Out {
        turns: i32,
    },
    Asleep,
    Calm,
    Listening {
        toward: Pos,
        turns: i32,
    },
    Suspicious {
        at: Pos,
        cause: Cause,
        turns: i32,
    },
    /// `heading` is the way the thief was last going.
    Hunting {
        at: Pos,
        heading: Option<Dir>,
        turns: i32,
    },
    Searching {
        around: Pos,
        spot: Pos,
        turns: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Glimpse,
    Noise,
    Scent,
    Evidence(Evidence),
}

/// Something amiss that the thief left behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Evidence {
    OpenDoor,
    DeadLight,
    Theft,
    Tracks,
    Body,
    Moved,
}

/// What it does when nothing is amiss.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Beat {
    pub post: Pose,
    pub patrol: Vec<Pos>,
    /// The waypoint to which it is walking.
    pub leg: usize,
    pub pause: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub goal: Pos,
    /// The next step is last. They end as near to the goal as it can get.
    pub steps: Vec<Pos>,
    /// The steps are only the first stretch of the way.
    pub goes_on: bool,
}

/// Turns left of each passing state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timers {
    /// Stands still and cannot attack.
    pub reeling: i32,
    pub dazzled: i32,
    pub masked: i32,
    /// Cannot shout again.
    pub hoarse: i32,
    /// Has come upon the thief by surprise, and notices nothing until it has collected itself.
    pub startled: i32,
    /// Waits at the mouth of a crawlway, and strikes whoever comes out at first sight.
    pub poised: i32,
}

impl Monster {
    pub fn new(content: &Content, placed: &PlacedMonster) -> Self {
        let pose = Pose { pos: placed.at, facing: placed.facing };
        let usual =
            || content.monsters[placed.kind].holds.iter().filter_map(|id| content.pickup(id)).collect();
        Self {
            kind: placed.kind,
            pose,
            next: pose,
            mind: if placed.state == Repose::Asleep { Mind::Asleep } else { Mind::Calm },
            beat: Beat { post: pose, patrol: placed.patrol.clone(), leg: 0, pause: 0 },
            route: None,
            holds: placed.holds.clone().unwrap_or_else(usual),
            timers: Timers::default(),
            held_up: 0,
            moved: false,
            wary: false,
            contact: false,
            aiming: false,
            doused: false,
            marked: false,
            tag: None,
            name: placed.name.clone(),
            ward: None,
        }
    }

    #[inline]
    pub fn stance(&self) -> Stance {
        match self.mind {
            Mind::Out { .. } => Stance::Out,
            Mind::Asleep => Stance::Asleep,
            Mind::Calm => Stance::Calm,
            Mind::Listening { .. } => Stance::Listening,
            Mind::Suspicious { cause: Cause::Glimpse, .. } => Stance::Suspicious,
            Mind::Suspicious { .. } => Stance::Curious,
            Mind::Hunting { .. } => Stance::Hunting,
            Mind::Searching { .. } => Stance::Searching,
        }
    }

    #[inline]
    pub fn demeanour(&self) -> Demeanour {
        Demeanour {
            kind: self.kind,
            stance: self.stance(),
            wary: self.wary,
            contact: self.contact,
            aiming: self.aiming,
            reeling: self.timers.reeling > 0,
            dazzled: self.timers.dazzled > 0,
            masked: self.timers.masked > 0,
            startled: self.timers.startled > 0,
            poised: self.timers.poised > 0,
            ward: self.ward,
        }
    }

    /// All that triggers may call it.
    pub fn names(&self, content: &Content) -> impl Iterator<Item = Id> + use<> {
        [content.monsters[self.kind].id.clone(), Id::new(builtin::ANYONE)]
            .into_iter()
            .chain(self.name.clone())
    }

    /// A body takes up no room.
    #[inline]
    pub fn is_standing(&self) -> bool {
        self.stance() != Stance::Out
    }

    pub fn light(&self, content: &Content) -> Option<Kind<LightDef>> {
        let light =
            content.monsters[self.kind].carried_light().filter(|_| !self.doused && self.is_standing())?;
        content.lights.find(light)
    }

    /// Where it thinks the thief, or the trouble, is.
    pub fn belief(&self) -> Option<Pos> {
        match self.mind {
            Mind::Suspicious { at, .. } | Mind::Hunting { at, .. } | Mind::Searching { around: at, .. } => {
                Some(at)
            }
            Mind::Out { .. } | Mind::Asleep | Mind::Calm | Mind::Listening { .. } => None,
        }
    }
}

impl Beat {
    /// Whether a goal is neither its post nor one of its waypoints.
    pub fn is_elsewhere_than(&self, goal: Pos) -> bool {
        goal != self.post.pos && !self.patrol.contains(&goal)
    }

    /// The cells at which it pauses. A sentry has one.
    pub fn stops(&self) -> &[Pos] {
        if self.patrol.is_empty() { std::slice::from_ref(&self.post.pos) } else { &self.patrol }
    }

    /// Makes for the next waypoint, after a pause.
    pub fn go_on(&mut self, pause: i32) {
        self.leg = (self.leg + 1) % self.patrol.len().max(1);
        self.pause = pause.max(0);
    }
}
