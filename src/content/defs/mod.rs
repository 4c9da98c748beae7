//! The definitions that modders write. Each is built from small parts (traits, senses, effects, perks), and
//! each part's `Display` says what it does, with its figures, for look mode.

mod item;
mod light;
mod monster;
mod night;
mod rules;
mod sense;
mod talent;
mod terrain;
mod tool;

pub use item::ItemDef;
pub use light::{Flame, LightDef};
pub use monster::{Habit, Lines, MonsterDef, Occasion};
pub use night::{ClueDef, ClueSource, ContractDef, FeatDef, FeatTime, JobDef, ThiefDef, TwistDef};
pub use rules::{Difficulties, Difficulty, DifficultyRules, Rules};
pub use sense::Sense;
pub use talent::{Knack, Perk, TalentDef, Verb};
pub use terrain::{Gait, Passage, TerrainDef, TerrainTrait};
pub use tool::{Aim, Effect, ToolDef};

use super::{Definition, Id, Num};

/// The thief sees this far, and no monster sees further.
pub const SIGHT_RADIUS: i32 = 16;
/// No light reaches further than this.
pub const LIGHT_RADIUS: i32 = 12;

/// A distance in cells, as far as anyone sees.
pub type Range = Num<0, SIGHT_RADIUS>;
/// How many steps a sound carries.
pub type Loudness = Num<0, 40>;
pub type Turns = Num<0, 10_000>;
pub type Degrees = Num<1, 360>;
pub type Gold = Num<0, 100_000>;

/// Which catalog a name must be found in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Terrain,
    Light,
    Item,
    Tool,
    /// An item or a tool.
    Pickup,
    Monster,
    Talent,
    /// A room's id or tag.
    Room,
    /// An item, a tool or a talent.
    Belonging,
    /// A terrain, a light or a monster.
    Changeable,
    /// An item, a tool, a terrain or a monster.
    Target,
    /// A thief, a campaign, a floor, a twist, a difficulty or an opponent's answer.
    Circumstance,
    /// A tool or a verb.
    Trick,
    Thief,
    Job,
    Twist,
    Campaign,
    /// A floor's name or tag.
    Floor,
}

/// A name that one definition uses for another.
pub type Reference<'a> = (Sort, &'a Id);

macro_rules! definitions {
    ($($def:ty),*) => {$(
        impl Definition for $def {
            fn id(&self) -> &Id {
                &self.id
            }
        }
    )*};
}

definitions!(
    TerrainDef,
    LightDef,
    ItemDef,
    ToolDef,
    TalentDef,
    MonsterDef,
    ThiefDef,
    TwistDef,
    JobDef,
    ContractDef,
    ClueDef,
    FeatDef
);

/// The figure in the first part of a list that fits a pattern.
macro_rules! part {
    ($parts:expr, $pattern:pat => $figure:expr) => {
        $parts.iter().find_map(|part| match part {
            $pattern => Some($figure),
            _ => None,
        })
    };
}

pub(crate) use part;
