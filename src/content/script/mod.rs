//! Places, triggers and goals as they are written. They hold names, which the rules look up as they go.

mod firing;
mod parts;
mod place;
mod price;
mod review;

use std::collections::BTreeMap;

pub use firing::Firing;
pub use parts::{Name, Part};
pub use place::Place;
pub use price::Price;
pub use review::{Known, review_script};
use serde::{Deserialize, Serialize};

use super::{Content, Goal, Gold, Id, Loudness, Num, PlacedMonster, Prose, Repose, Text, Turns};
use crate::grid::{Area, Dir, Pos, Size};

/// The most triggers, and the most places, in one map.
pub const MOST_TRIGGERS: usize = 4096;
/// Somebody escorted leaves with the thief if he is within this many steps.
pub const AT_HEEL: i32 = 3;

/// The names that a script may use without defining them.
pub mod builtin {
    pub const EVERYWHERE: &str = "everywhere";
    pub const START: &str = "start";
    pub const EXIT: &str = "exit";
    /// These twelve are on generated floors alone.
    pub const GOAL: &str = "goal";
    pub const GOAL_DOOR: &str = "goal door";
    pub const GOAL_ROOM: &str = "goal room";
    pub const PRIZE: &str = "prize";
    pub const PRIZE_ROOM: &str = "prize room";
    pub const SECOND_PRIZE: &str = "second prize";
    /// The vault's door behind the defence whose weak point is nearest the start, if two others lead to it.
    pub const FIRST_DEFENCE: &str = "first defence";
    /// Between the vault and the room of the exit.
    pub const BACK_DOOR: &str = "back door";
    /// The second way out, in the vault.
    pub const HATCH: &str = "hatch";
    /// A door that the floor can do without.
    pub const SIDE_DOOR: &str = "side door";
    /// A lit room with neither the start nor a prize in it.
    pub const SIDE_ROOM: &str = "side room";
    /// Out of the way, for those who are sent for to come on in.
    pub const FAR_ROOM: &str = "far room";
    pub const THIEF: &str = "thief";
    /// Every monster.
    pub const ANYONE: &str = "anyone";
    /// The counter that bells, alarms and found bodies raise.
    pub const ALERT: &str = "alert";

    /// The place of a generated floor's cache, from 1.
    pub fn cache(number: usize) -> super::Id {
        super::Id::new(&format!("cache {number}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    pub places: BTreeMap<Id, Place>,
    pub triggers: Vec<Trigger>,
}

impl Script {
    /// What a name stands for on a map of this size.
    pub fn place(&self, name: &Id, size: Size) -> Option<Place> {
        let everywhere =
            || (name.as_str() == builtin::EVERYWHERE).then(|| Area { corner: Pos::default(), size }.into());
        self.places.get(name).cloned().or_else(everywhere)
    }

    /// The places whose use sets off a trigger.
    pub fn handles(&self) -> impl Iterator<Item = &Id> {
        self.triggers.iter().filter_map(|it| if let When::Use(place) = &it.when { Some(place) } else { None })
    }

    pub fn append(&mut self, mut other: Self) {
        self.places.append(&mut other.places);
        self.triggers.append(&mut other.triggers);
    }

    pub fn consequences(&self) -> impl Iterator<Item = &Consequence> {
        self.triggers.iter().flat_map(|trigger| &trigger.then)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub when: When,
    #[serde(default, skip_serializing_if = "is_default")]
    pub given: Vec<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: Turns,
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: bool,
    /// What the thief knows beforehand that it will do. With none, the trigger is hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub foretold: Text,
    pub then: Vec<Consequence>,
}

impl Trigger {
    pub fn once(when: When, then: Vec<Consequence>) -> Self {
        Self {
            when,
            given: Vec::new(),
            delay: Turns::default(),
            repeat: false,
            foretold: Text::default(),
            then,
        }
    }

    pub fn is_foretold(&self) -> bool {
        !self.foretold.as_str().is_empty()
    }
}

pub type Figure = Num<0, 1_000_000>;
pub type Positive = Num<1, 1_000_000>;

/// What a trigger waits for. The rules report what happened in the same terms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum When {
    Start,
    Turn(Figure),
    Every(Positive),
    Enter(Id),
    Leave(Id),
    Use(Id),
    Take(Id),
    Down(Id),
    /// Somebody finds such a monster lying felled.
    Found(Id),
    /// Such a monster newly glimpses or catches the thief.
    Saw(Id),
    /// The thief uses this tool or this verb.
    Trick(Id),
    Alarm,
    Alert(Positive),
    Bell,
    /// He steps onto the exit, and may leave.
    Escape,
    /// The same, by an exit in this place.
    EscapeBy(Id),
    /// The condition holds, and did not before.
    If(Condition),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Condition {
    /// An item, a tool with a charge left, or a talent.
    Has(Id),
    AtLeast(Id, Figure),
    In(Id, Id),
    Not(Box<Condition>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
    /// The thief is within so many steps of the monster, with a clear line to it.
    Near(Id, Figure),
    Calm(Id),
    /// Such a monster is after the thief, and has not yet lost him.
    Hunting(Id),
    /// Somebody stands or lies there, or something has been pushed there.
    Weighed(Id),
    Burning(Id),
    Done(GoalDef),
    Gold(Figure),
    /// The thief, the campaign, the floor, its twist, the difficulty or an answer in force has this name.
    Tonight(Id),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Consequence {
    Say(Prose),
    Read(Prose),
    Add(Id, Num<-1_000_000, 1_000_000>),
    Set(Id, Figure),
    Terrain(Id, Id),
    /// In a place, one kind of terrain, light or monster becomes another.
    Change(Id, Id, Id),
    Light(Id),
    Douse(Id),
    Noise(Id, Loudness),
    Spawn(MonsterSpec),
    Send(Patrol),
    Patrol(Id, Vec<Pos>),
    /// The monster takes up a post at a place, or as near to it as there is room.
    Post(Id, Id),
    Face(Id, Dir),
    /// The monster learns where the thief is.
    Rouse(Id),
    Give(Id),
    /// It never takes his last health.
    Hurt(Num<1, 99>),
    /// It takes all that he has, if that is less.
    Pay(Positive),
    Put(Id, Id),
    /// Takes away whatever lies in a place.
    Remove(Id),
    Reveal(Id),
    Chart(Id),
    Roster(Id),
    /// Adds a goal to the objective.
    Assign(GoalDef),
    Win,
    Lose(Prose),
}

/// A monster as a map, a room or a trigger lists it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Monster", deny_unknown_fields)]
pub struct MonsterSpec {
    pub kind: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Id>,
    pub at: Pos,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Dir>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrol: Vec<Pos>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds: Option<Vec<Id>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: Repose,
}

impl MonsterSpec {
    pub fn placed(&self, content: &Content) -> Option<PlacedMonster> {
        Some(PlacedMonster {
            kind: content.monsters.find(&self.kind)?,
            name: self.name.clone(),
            at: self.at,
            facing: self.facing.unwrap_or(Dir::South),
            patrol: self.patrol.clone(),
            holds: self.holds.as_ref().map(|held| held.iter().filter_map(|id| content.pickup(id)).collect()),
            state: self.state,
        })
    }
}

/// A monster that comes on near one place, out of the thief's sight, and walks between there and another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patrol {
    pub kind: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Id>,
    pub from: Id,
    pub to: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds: Option<Vec<Id>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GoalDef {
    Take(Id),
    Steal(Positive),
    PullLever,
    Reach(Id),
    Escort(Id),
    Count(Id, Positive, Text),
    Unseen,
    NoKnockOuts,
    Within(Positive),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Bonus", deny_unknown_fields)]
pub struct BonusDef {
    pub goal: GoalDef,
    #[serde(default)]
    pub gold: Gold,
}

impl GoalDef {
    /// `None` if it names an item that does not exist.
    pub fn resolve(&self, content: &Content) -> Option<Goal> {
        Some(match self {
            Self::Take(item) => Goal::Take(content.items.find(item)?),
            Self::Steal(worth) => Goal::Steal(worth.get()),
            Self::PullLever => Goal::PullLever,
            Self::Reach(place) => Goal::Reach(place.clone()),
            Self::Escort(name) => Goal::Escort(name.clone()),
            Self::Count(counter, to, text) => {
                Goal::Count { counter: counter.clone(), to: to.get(), text: text.clone() }
            }
            Self::Unseen => Goal::Unseen,
            Self::NoKnockOuts => Goal::NoKnockOuts,
            Self::Within(turns) => Goal::Within(turns.get()),
        })
    }

    pub fn of(goal: &Goal, content: &Content) -> Self {
        match goal {
            Goal::Take(item) => Self::Take(content.items[*item].id.clone()),
            Goal::Steal(worth) => Self::Steal(Num::clamped(*worth)),
            Goal::PullLever => Self::PullLever,
            Goal::Reach(place) => Self::Reach(place.clone()),
            Goal::Escort(name) => Self::Escort(name.clone()),
            Goal::Count { counter, to, text } => {
                Self::Count(counter.clone(), Num::clamped(*to), text.clone())
            }
            Goal::Unseen => Self::Unseen,
            Goal::NoKnockOuts => Self::NoKnockOuts,
            Goal::Within(turns) => Self::Within(Num::clamped(*turns)),
        }
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
